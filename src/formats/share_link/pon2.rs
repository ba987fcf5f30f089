//! Pon2 puzzle links: `?field=RULE_CELLS&steps=…&goal=…`.
//!
//! Up to version 0.26 the rule was a letter, and colors had Ishikawa's order. Up to 0.25 the kinds of goal did too.
//! Up to 0.23 the steps were `pairs`, and the goal was three keys. Up to 0.12 the `positions` stood apart.

use std::collections::BTreeMap;

use url::Url;

use super::cells::{ROWS, WIDTH, code_of, grid_from_end, read_cells, too_many_cells, value_of, write_cells};
use super::contents::{Contents, PlayedStep, goal_name};
use super::ishikawa;
use super::pasted::is_tracking;
use crate::rules::labels::parse_moves;
use crate::rules::level::MAX_DROP;
use crate::rules::puyo::Pair;
use crate::rules::{
    ActionName, Cell, Count, Filter, Goal, GoalKind, Grid, Move, RuleSet, Settings, Step, Target,
};
use crate::text::words::clip;

const CELLS: [(char, Cell); 8] = [
    ('.', Cell::EMPTY),
    ('r', Cell::RED),
    ('g', Cell::GREEN),
    ('b', Cell::BLUE),
    ('y', Cell::YELLOW),
    ('p', Cell::PURPLE),
    ('o', Cell::GARBAGE),
    ('h', Cell::HARD),
];

/// The mod for both rules that turn the board over, and its action for each of their steps.
const SPINNER: &str = "spinner";
const SPINS: [(char, &str); 2] = [('R', "spin"), ('C', "cross")];

const WATER: &str = "water";
/// The rows under its surface, which is the default of the mod too.
const WATER_ROWS: usize = 8;

const KINDS: [(&str, GoalKind); 7] = [
    ("0", GoalKind::Chain),
    ("1", GoalKind::ColorsAtOnce),
    ("2", GoalKind::CountAtOnce),
    ("3", GoalKind::GroupsAtOnce),
    ("4", GoalKind::GroupSize),
    ("5", GoalKind::TotalColors),
    ("6", GoalKind::TotalCount),
];

const FILTERS: [(&str, Filter); 8] = [
    ("0", Filter::All),
    ("1", Filter::Garbage),
    ("2", Filter::AnyColor),
    ("3", Filter::Color(Cell::RED)),
    ("4", Filter::Color(Cell::GREEN)),
    ("5", Filter::Color(Cell::BLUE)),
    ("6", Filter::Color(Cell::YELLOW)),
    ("7", Filter::Color(Cell::PURPLE)),
];

const IS_EXACT: [(&str, bool); 2] = [("0", true), ("1", false)];

const KEYS: [&str; 11] = [
    "mode",
    "field",
    "steps",
    "goal",
    "editor",
    "kind",
    "pairs",
    "positions",
    "req-kind",
    "req-color",
    "req-number",
];

pub fn read(url: &Url) -> Result<Contents, String> {
    let parts = query_parts(url)?;
    let part = |key: &str| parts.get(key).map_or("", String::as_str);
    let has_old_colors = part("field").starts_with(['t', 'w']);
    let goals = match part("goal").split('_').collect::<Vec<_>>()[..] {
        [kind, color, number] => read_listed_goal([kind, color, number])?,
        [""] if parts.contains_key("req-kind") => {
            read_listed_goal(["req-kind", "req-color", "req-number"].map(part))?
        }
        ref goal => read_goal(goal, has_old_colors)?,
    };
    let (grid, rule_mod) = read_field(part("field"))?;
    let old_steps = with_positions(part("pairs"), part("positions"));
    let steps = read_steps(&[part("steps"), &old_steps].concat())?;
    if rule_mod == Some(WATER) && steps.iter().any(|(step, _)| overflows_the_air(step)) {
        let cause = t!("the link drops over 5 garbage on one column of water, which this game does not do");
        return Err(cause.into());
    }
    let has_spins = steps.iter().any(|(step, _)| step.action().is_some());
    if has_spins && rule_mod != Some(SPINNER) {
        return Err(t!("the link turns the board over, but its rule is not one of the Spinners").into());
    }
    let mut contents = Contents { rule_mod, ..Contents::new(grid, steps, goals) };
    if rule_mod == Some(SPINNER) && !has_spins {
        // A board that names no action would be offered all of them.
        contents.actions.extend(ActionName::parse(SPINS[0].1).map(|name| (name, 0)));
    }
    Ok(contents)
}

/// The query's values by their keys.
fn query_parts(url: &Url) -> Result<BTreeMap<String, String>, String> {
    let mut parts = BTreeMap::new();
    let query = url.query().unwrap_or_default().replace('?', "&");
    for (key, value) in url::form_urlencoded::parse(query.as_bytes()).filter(|(key, _)| !is_tracking(key)) {
        if !KEYS.contains(&&*key) {
            return Err(t!(
                "the link has the unknown key `%{key}`; expected mode, field, steps or goal",
                key = clip(&key, 20)
            ));
        }
        if parts.insert(key.to_string(), value.into_owned()).is_some() {
            return Err(t!("the link gives `%{key}` twice", key));
        }
    }
    if parts.is_empty() {
        return Err(t!("the link has no `?`, so it holds no puzzle").into());
    }
    Ok(parts)
}

/// Whether a garbage drop is taller than the air above the water. In Pon2 each blob sinks before the next
/// comes, while here they land together.
fn overflows_the_air(step: &Step) -> bool {
    let Step::Garbage(counts) = step else { return false };
    counts.iter().any(|&count| usize::from(count) > ROWS - WATER_ROWS)
}

/// The oldest links' pairs as steps. They write `F` for south, and `..` for a pair that is not placed.
fn with_positions(pairs: &str, positions: &str) -> String {
    let [pairs, positions] = [pairs, positions].map(|text| text.chars().collect::<Vec<_>>());
    let mut positions = positions.chunks(2);
    let steps = pairs.chunks(2).flat_map(|pair| [pair, positions.next().unwrap_or_default()]);
    steps.flatten().collect::<String>().replace('F', "S").replace("..", "")
}

/// Reads an old link's goal, whose kind is a place in Ishikawa's list.
fn read_listed_goal(parts: [&str; 3]) -> Result<Vec<Goal>, String> {
    let numbers = parts.map(|part| if part.is_empty() { Some(0) } else { part.parse::<u16>().ok() });
    let goals = match numbers {
        [Some(kind), Some(color), Some(number)] => {
            ishikawa::listed_goals(kind.into(), color.into(), number.into())
        }
        _ => None,
    };
    goals
        .ok_or_else(|| t!("the link's goal `%{goal}` is of no known kind", goal = clip(&parts.join("_"), 20)))
}

/// The board, and the bundled mod that has its rule.
fn read_field(text: &str) -> Result<(Grid, Option<&'static str>), String> {
    let (rule, cells) =
        if text.is_empty() { ("0", "") } else { text.split_once(['_', '-']).unwrap_or((text, "")) };
    let on_the_floor = || grid_from_end(&read_cells(cells, &CELLS, &[])?, WIDTH, ROWS);
    match rule {
        "0" | "t" => Ok((on_the_floor()?, None)),
        "1" | "2" => Ok((on_the_floor()?, Some(SPINNER))),
        "3" | "w" => Ok((read_water(cells)?, Some(WATER))),
        _ => Err(t!("the link's field has the unknown rule `%{rule}`", rule = clip(rule, 20))),
    }
}

/// Reads `AIR~WATER`. The cells of the air end at the surface, and those of the water start there.
fn read_water(text: &str) -> Result<Grid, String> {
    let (air, water) =
        text.split_once('~').ok_or(t!("the link's field has no `~` between the air and the water"))?;
    let mut cells = read_cells(air, &CELLS, &[])?;
    let water = read_cells(water, &CELLS, &[])?;
    let room = WIDTH * WATER_ROWS;
    let missing = room.checked_sub(water.len()).ok_or_else(|| too_many_cells(water.len(), room))?;
    cells.extend(water.into_iter().chain(std::iter::repeat_n(Cell::EMPTY, missing)));
    grid_from_end(&cells, WIDTH, ROWS)
}

fn read_steps(mut text: &str) -> Result<Vec<PlayedStep>, String> {
    let mut steps = Vec::new();
    while !text.is_empty() {
        let step = read_step(&mut text)
            .map_err(|cause| t!("step %{count} of the link %{cause}", cause, count = steps.len() + 1))?;
        steps.push(step);
    }
    Ok(steps)
}

/// Reads the step that `text` starts with, and moves `text` past it.
fn read_step(text: &mut &str) -> Result<PlayedStep, String> {
    if text.starts_with('h') {
        return Err(t!("is a drop of hard garbage, which this game does not have").into());
    }
    if let Some(action) = text.chars().next().and_then(|letter| ActionName::parse(value_of(&SPINS, letter)?))
    {
        *text = &text[1..];
        return Ok((Step::Action(action), Some(Move::act(action, Target::None))));
    }
    if let Some(rest) = text.strip_prefix('o') {
        let malformed =
            || t!("is not six garbage counts from 0 to %{max_drop} between two `o`", max_drop = MAX_DROP);
        let (counts, rest) = rest.split_once('o').ok_or_else(malformed)?;
        let counts: Option<Vec<u8>> = counts
            .split('_')
            .map(|count| count.parse::<u8>().ok().filter(|&count| count <= MAX_DROP))
            .collect();
        *text = rest;
        return Ok((
            Step::Garbage(counts.filter(|counts| counts.len() == WIDTH).ok_or_else(malformed)?),
            Some(Move::Garbage),
        ));
    }
    let mut chars = text.chars();
    let mut color = || value_of(&CELLS, chars.next()?).filter(|cell| cell.is_color());
    let (pivot, satellite) = color()
        .zip(color())
        .ok_or_else(|| t!("starts `%{text}`, which is not two colors", text = clip(text, 2)))?;
    *text = chars.as_str();
    let mut played = None;
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        let token = text.get(..2).unwrap_or_default();
        let on_board = |played: &Move| match played {
            Move::Place { placement, .. } => placement.column.max(placement.satellite_column()) < WIDTH,
            _ => false,
        };
        let found = parse_moves(token, WIDTH).ok().and_then(|mut moves| moves.pop()).filter(on_board);
        played =
            Some(found.ok_or_else(|| t!("has `%{text}`, which is not a placement", text = clip(text, 2)))?);
        *text = &text[2..];
    }
    Ok((Step::Pair(Pair { pivot, satellite }), played))
}

fn read_goal(parts: &[&str], has_old_colors: bool) -> Result<Vec<Goal>, String> {
    let unknown = |what: &str, found: &str| {
        t!("the link's goal has the unknown %{what} `%{found}`", what, found = clip(found, 20))
    };
    let filter = |code: &str| {
        let old = || value_of(&ishikawa::FILTERS, code.parse().ok()?);
        if has_old_colors { old() } else { value_of(&FILTERS, code) }.ok_or_else(|| unknown("color", code))
    };
    let mut goals = Vec::new();
    let clear = match *parts {
        [""] => "",
        ["", clear] => clear,
        [kind, color, number, operator, clear] => {
            let count = Count {
                number: number.parse().map_err(|_| unknown("number", number))?,
                exact: value_of(&IS_EXACT, operator).ok_or_else(|| unknown("operator", operator))?,
            };
            let kind = value_of(&KINDS, kind).ok_or_else(|| unknown("kind", kind))?;
            goals.push(Goal::new(kind, count, filter(color)?));
            clear
        }
        _ => return Err(t!("the link's goal is not KIND_COLOR_NUMBER_OPERATOR_CLEAR").into()),
    };
    if !clear.is_empty() {
        goals.push(Goal::new(GoalKind::Clear, Count::default(), filter(clear)?));
    }
    Ok(goals)
}

/// The link to `contents`. What the site cannot hold is named in `unsupported`.
pub fn write(contents: &Contents, unsupported: &mut Vec<String>) -> String {
    let field = write_cells(&contents.grid, &CELLS);
    let steps: String = contents.steps.iter().map(write_step).collect();
    let goal = write_goal(contents, unsupported);
    format!("https://24ik.github.io/pon2/stable/studio/?mode=0&field=0_{field}&steps={steps}&goal={goal}")
}

fn write_step((step, played): &PlayedStep) -> String {
    match step {
        Step::Pair(pair) => {
            let colors = [pair.pivot, pair.satellite].map(|cell| code_of(&CELLS, cell));
            let mut text: String = colors.into_iter().flatten().collect();
            if let Some(played) = played.filter(|played| *played != Move::Garbage) {
                text += &played.token(&Settings::new(RuleSet::Tsu, &[]));
            }
            text
        }
        Step::Garbage(counts) => {
            let counts: Vec<String> = counts.iter().map(u8::to_string).collect();
            format!("o{}o", counts.join("_"))
        }
        Step::Tetromino(_) | Step::Modded(_) | Step::Action(_) => String::new(),
    }
}

fn write_goal(contents: &Contents, unsupported: &mut Vec<String>) -> String {
    let (main, clear) = contents.main_and_clear_goals(unsupported);
    let color = |goal: &Goal| code_of(&FILTERS, goal.filter).unwrap_or_default();
    let clear = clear.map(color).unwrap_or_default();
    let Some(main) = main else { return format!("_{clear}") };
    let Some(kind) = code_of(&KINDS, main.kind) else {
        unsupported.push(goal_name(main));
        return String::new();
    };
    let operator = u8::from(!main.count.exact);
    format!("{kind}_{}_{}_{operator}_{clear}", color(main), main.count.number)
}
