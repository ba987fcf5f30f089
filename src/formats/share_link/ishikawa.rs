//! Ishikawa and IPS puzzle links: `pn.html?FIELD_STEPS__GOAL`.

use super::cells::{ROWS, WIDTH, code_of, read_cells, value_of};
use super::contents::{Contents, PlayedStep, goal_name};
use super::digits::{self, CELLS, Digits, UNKNOWN_CELLS};
use super::read::query_without_keys;
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Count, Facing, Filter, Goal, GoalKind, Grid, Move, Placement, Step};

const DIGITS: Digits = Digits(".-");
/// The second digit of a pair that has no move.
const UNPLACED: usize = 1;

// The codes of the goals that are not just one of `KINDS`.
const NO_GOAL: usize = 0;
const CLEAR: usize = 2;
const CHAIN_AND_CLEAR: usize = 32;

/// A first digit of this value or more marks something other than a step, and is skipped.
const NO_STEP: usize = 62;

/// After a `~`, a cell may be a letter in place of each digit from 1 on.
const LETTERS: [&str; 9] = ["r", "g", "b", "y", "p", "oj", "w", "ti", "k"];

/// The code of each kind of goal with "exactly". The next code is the same kind with "at least".
const KINDS: [(usize, GoalKind); 8] = [
    (10, GoalKind::TotalColors),
    (12, GoalKind::TotalCount),
    (30, GoalKind::Chain),
    (CHAIN_AND_CLEAR, GoalKind::Chain),
    (40, GoalKind::ColorsAtOnce),
    (42, GoalKind::CountAtOnce),
    (44, GoalKind::GroupsAtOnce),
    (52, GoalKind::GroupSize),
];

pub const FILTERS: [(usize, Filter); 8] = [
    (0, Filter::All),
    (1, Filter::Color(Cell::RED)),
    (2, Filter::Color(Cell::GREEN)),
    (3, Filter::Color(Cell::BLUE)),
    (4, Filter::Color(Cell::YELLOW)),
    (5, Filter::Color(Cell::PURPLE)),
    (6, Filter::Garbage),
    (7, Filter::AnyColor),
];

pub fn read(url: &url::Url) -> Result<Contents, String> {
    let query = query_without_keys(url)?.replace('‾', "~");
    let (field, steps, goal) = match query.split('_').collect::<Vec<_>>()[..] {
        [field] => (field, "", ""),
        [field, steps] | [field, steps, ""] => (field, steps, ""),
        [field, "", goal] => (field, "", goal),
        [field, steps, "", goal] => (field, steps, goal),
        _ => return Err(t!("the link's parts are not FIELD_STEPS__GOAL; count its underscores").into()),
    };
    let grid = match field.strip_prefix('~') {
        Some(cells) => read_extended(cells)?,
        None => DIGITS.read_field(field)?,
    };
    let values = DIGITS.values(steps, "steps")?;
    let (steps, []) = values.as_chunks() else {
        return Err(t!("its steps have an odd number of digits; is its end cut off?").into());
    };
    // The lowest bit of the first digit changes where another line of play begins.
    let mut lines = steps.chunk_by(|[a, _], [b, _]| a % 2 == b % 2);
    let first_line = lines.next().unwrap_or_default().iter().filter(|[what, _]| *what < NO_STEP);
    let mut steps = Vec::new();
    for (number, &[what, place]) in (1..).zip(first_line) {
        let step = read_step(what, place);
        steps.push(step.map_err(|cause| t!("step %{number} of the link %{cause}", cause, number))?);
    }
    let mut contents = Contents::new(grid, steps, read_goal(goal)?);
    if lines.next().is_some() {
        contents.left_out.push(t!("the lines of play after the first").into());
    }
    Ok(contents)
}

/// Reads the field after a `~`: one digit a cell, where a row ends after six cells or at a dot.
fn read_extended(text: &str) -> Result<Grid, String> {
    let digit = |code: char| {
        let mut named =
            ('1'..).zip(LETTERS).filter(|(_, letters)| letters.contains(code.to_ascii_lowercase()));
        named.next().map_or(code, |(digit, _)| digit)
    };
    let digits: String = text.chars().map(digit).collect();
    let mut rows = Vec::new();
    for part in digits.split('.') {
        let cells = read_cells(part, &CELLS, &UNKNOWN_CELLS)?;
        if cells.is_empty() {
            rows.push(Vec::new());
        }
        rows.extend(cells.chunks(WIDTH).map(<[Cell]>::to_vec));
    }
    if rows.len() > ROWS {
        return Err(t!(
            "the link's field has %{count} rows, but there is room for %{rows}",
            rows = ROWS,
            count = rows.len()
        ));
    }
    Ok(Grid::from_rows(WIDTH, ROWS, &rows))
}

/// Reads the two digits of a step. A pair has its colors in `what` and its column and facing in `place`.
/// A garbage drop has its full rows in `what`, and in `place` a bit for each column that gets one more.
fn read_step(what: usize, place: usize) -> Result<PlayedStep, String> {
    if what % 12 >= 10 {
        let counts = (0..WIDTH).map(|x| (what / 12 + (place >> (WIDTH - 1 - x) & 1)) as u8);
        return Ok((Step::Garbage(counts.collect()), Some(Move::Garbage)));
    }
    let colors = digits::color(what % 12 / 2).zip(digits::color(what / 12));
    let (pivot, satellite) = colors.ok_or_else(|| {
        t!("starts with `%{what}`, which is neither a pair nor a drop", what = DIGITS.digit(what))
    })?;
    let placement = Facing::ALL.get(place / 12).map(|&facing| Placement { column: place % 12 / 2, facing });
    let placement =
        placement.filter(|placement| place.is_multiple_of(2) && placement.satellite_column() < WIDTH);
    if placement.is_none() && place % 2 != UNPLACED {
        return Err(t!("ends with `%{place}`, which is not a placement", place = DIGITS.digit(place)));
    }
    Ok((Step::Pair(Pair { pivot, satellite }), placement.map(Move::from)))
}

fn read_goal(text: &str) -> Result<Vec<Goal>, String> {
    match DIGITS.values(text, "goal")?[..] {
        [] | [NO_GOAL, _, _] => Ok(Vec::new()),
        [code, filter, number] => goals_of(code, filter, number),
        _ => Err(t!("the link's goal must be three digits: kind, color and number").into()),
    }
}

/// The goals of the kind that has this place in the site's own list.
pub fn listed_goals(place: usize, filter: usize, number: usize) -> Option<Vec<Goal>> {
    let mut codes = [CLEAR].into_iter().chain(KINDS.iter().flat_map(|&(code, _)| [code, code + 1]));
    goals_of(codes.nth(place)?, filter, number).ok()
}

fn goals_of(code: usize, filter: usize, number: usize) -> Result<Vec<Goal>, String> {
    let filter = value_of(&FILTERS, filter).ok_or_else(|| {
        t!("the link's goal has the unknown color `%{filter}`", filter = DIGITS.digit(filter))
    })?;
    let clear = Goal::new(GoalKind::Clear, Count::default(), filter);
    if code == CLEAR {
        return Ok(vec![clear]);
    }
    let exact_code = code & !1;
    let kind = value_of(&KINDS, exact_code)
        .ok_or_else(|| t!("the link's goal has the unknown kind `%{code}`", code = DIGITS.digit(code)))?;
    let main = Goal::new(kind, Count { number: number as i64, exact: code == exact_code }, filter);
    Ok(if exact_code == CHAIN_AND_CLEAR { vec![main, clear] } else { vec![main] })
}

/// The link to `contents`. What the site cannot hold is named in `unsupported`.
pub fn write(contents: &Contents, unsupported: &mut Vec<String>) -> String {
    let has_hard = contents.grid.filled().any(|(_, cell)| cell == Cell::HARD);
    let field = if has_hard { write_extended(&contents.grid) } else { DIGITS.write_field(&contents.grid) };
    let mut steps = String::new();
    for (index, (step, played)) in contents.steps.iter().enumerate() {
        match step_values(step, *played) {
            Some(values) => steps.extend(values.map(|value| DIGITS.digit(value))),
            None => unsupported.push(t!(
                "the garbage drop at step %{number}, whose columns differ by over 1 or hold over 5",
                number = index + 1
            )),
        }
    }
    let goal: String =
        goal_values(contents, unsupported).into_iter().flatten().map(|value| DIGITS.digit(value)).collect();
    let query = format!("{field}_{steps}__{goal}");
    let page = if goal.is_empty() { "ps" } else { "pn" };
    format!("https://ishikawapuyo.net/simu/{page}.html?{}", query.trim_end_matches('_'))
}

fn write_extended(grid: &Grid) -> String {
    let rows = grid.to_rows().into_iter().skip_while(|row| row.iter().all(|cell| cell.is_empty()));
    let mut text = String::from("~");
    for row in rows {
        let codes: String = row.into_iter().filter_map(|cell| code_of(&CELLS, cell)).collect();
        // An empty row keeps a digit, since a dot straight after a full row would add nothing.
        let used = codes.trim_end_matches('0').len().max(1);
        text.extend([&codes[..used], if used < WIDTH { "." } else { "" }]);
    }
    text.trim_end_matches('.').to_owned()
}

/// The two digits of a step, as [`read_step`] reads them, or `None` if the site has no such step.
fn step_values(step: &Step, played: Option<Move>) -> Option<[usize; 2]> {
    match step {
        Step::Pair(pair) => {
            let place = match played {
                Some(Move::Place { placement, .. }) => 2 * placement.column + 12 * placement.facing as usize,
                _ => UNPLACED,
            };
            Some([2 * digits::color_index(pair.pivot) + 12 * digits::color_index(pair.satellite), place])
        }
        Step::Tetromino(_) | Step::Modded(_) | Step::Action(_) => None,
        Step::Garbage(counts) => {
            let counts: Vec<usize> = counts.iter().copied().map(usize::from).collect();
            let highest = counts.iter().copied().max()?.max(1);
            if highest > 5 || counts.iter().any(|&count| count + 1 < highest) {
                return None;
            }
            let highest_columns =
                counts.iter().fold(0, |bits, &count| bits << 1 | usize::from(count == highest));
            Some([12 * highest - 2, highest_columns])
        }
    }
}

/// The three digits of the goal: its kind, its color and its number.
fn goal_values(contents: &Contents, unsupported: &mut Vec<String>) -> Option<[usize; 3]> {
    let (main, clear) = contents.main_and_clear_goals(unsupported);
    let filter = code_of(&FILTERS, clear.or(main)?.filter)?;
    let Some(main) = main else { return Some([CLEAR, filter, 0]) };
    if clear.is_some() && main.kind != GoalKind::Chain {
        unsupported.push(t!("a clear beside any goal but a chain").into());
    }
    let code = code_of(&KINDS, main.kind).filter(|_| (0..64).contains(&main.count.number));
    if code.is_none() {
        unsupported.push(goal_name(main));
    }
    let code = if clear.is_some() { CHAIN_AND_CLEAR } else { code? };
    Some([code + usize::from(!main.count.exact), filter, main.count.number as usize])
}
