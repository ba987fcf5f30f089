//! The cells, pieces and goals of the `mod` table.

use mlua::Value;

use super::declare_data;
use super::fields::Fields;
use super::manifest::{label_of, read_options};
use super::moves;
use super::skin;
use crate::rules::parts::{
    CellKind, Emblem, Figure, GoalSpec, Joins, Look, Paint, Parts, PieceKind, short_name,
};
use crate::rules::tetromino::{MAX_KICK_REACH, MAX_KICKS, MAX_SPAN, Offset, Rotation};
use crate::rules::{Cell, Facing};
use crate::text::Problem;
use crate::text::words::{clip, plain, suggestion};

const CELL_KEYS: [&str; 8] = ["look", "letter", "falls", "joins", "breaks", "data", "links", "shows"];
const LOOK_KEYS: [&str; 5] = ["shape", "color", "mark", "holds", "image"];
const PIECE_KEYS: [&str; 4] = ["shape", "cell", "turn", "kicks"];
const GOAL_KEYS: [&str; 4] = ["label", "count", "params", "test"];

/// Of each sort, in one mod.
const MAX_PARTS: usize = 64;

/// A level's `[[goal]]` has these beside the parameters.
const GOAL_TABLE_KEYS: [&str; 3] = ["kind", "exactly", "at_least"];

type Warnings = Vec<Problem>;

pub fn parts(top: &Fields<'_>, api: i64, warnings: &mut Warnings) -> Result<Parts, Problem> {
    let own_cells = top.table("cells")?.map(|cells| cells.keys).unwrap_or_default();
    let cells = each(top, "cells", &CELL_KEYS, warnings, |id, spec, warnings| {
        let has_data = spec.reads_new(&["data", "links", "shows"], api, warnings);
        let data = if has_data { declare_data::read(spec, warnings)? } else { Default::default() };
        let kind = cell(id, spec, &own_cells, warnings)?;
        let look = spec.table("look")?.filter(|look| look.reads_new(&["image"], api, warnings));
        let image = look.map_or(Ok(None), |look| skin::image(&look, "image"))?;
        Ok(CellKind { data: data.into(), image, ..kind })
    })?;
    declare_data::check_count(top, &cells)?;
    for (index, kind) in cells.iter().enumerate() {
        let twin = cells[..index].iter().find(|other| other.letter == kind.letter);
        warnings.extend(twin.map(|other| top.script.shared_letter(kind, other)));
    }
    // A mod of the first API may keep values of its own under these keys.
    let is_new = api >= 2;
    let unread = ["cards", "run"].into_iter().filter(|key| !is_new && !top.get(key).is_nil());
    warnings.extend(unread.map(|key| top.problem(key, t!("is ignored without `api = 2`"))));
    Ok(Parts {
        cells,
        pieces: each(top, "pieces", &PIECE_KEYS, warnings, |id, spec, warnings| {
            let kicks = if spec.reads_new(&["kicks"], api, warnings) { kicks(spec)? } else { None };
            Ok(PieceKind { kicks, ..piece(id, spec, &own_cells)? })
        })?,
        goals: each(top, "goals", &GOAL_KEYS, warnings, goal)?,
        lands_whole: top.switch("lands_whole")?.unwrap_or(false),
        actions: moves::actions(top, warnings)?,
        cards: if is_new { moves::cards(top, warnings)? } else { Vec::new() },
        deals_no_pieces: top.switch("deals_pieces")? == Some(false),
        is_run: is_new && top.switch("run")? == Some(true),
    })
}

pub fn built_in() -> impl Iterator<Item = Cell> {
    Cell::BLOBS.into_iter().chain(Cell::BLOCKS).filter(|cell| !cell.is_empty())
}

/// Reads each entry of `mod[sort]`, given its id.
pub fn each<T>(
    top: &Fields<'_>,
    sort: &str,
    keys: &[&str],
    warnings: &mut Warnings,
    read: impl Fn(String, &Fields<'_>, &mut Warnings) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    let Some(all) = top.table(sort)? else { return Ok(Vec::new()) };
    if all.table.raw_len() > 0 || all.keys.len() > MAX_PARTS {
        return Err(top.problem(
            sort,
            t!("holds up to %{max_parts} by name, as in `{ my_name = { ... } }`", max_parts = MAX_PARTS),
        ));
    }
    let mut taken: Vec<String> = built_in().map(Cell::name).chain(["empty", "pair"]).map(plain).collect();
    let mut found = Vec::new();
    for name in &all.keys {
        if !(1..=32).contains(&name.len()) || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(all.problem(name, t!("needs a name of up to 32 letters, digits and underscores")));
        } else if taken.contains(&plain(name)) {
            return Err(
                all.problem(name, t!("needs another name; that one is taken, whatever its letter case"))
            );
        }
        taken.push(plain(name));
        let Some(spec) = all.table(name)? else { continue };
        found.push(read(format!("{}.{name}", top.script.name), &spec, warnings)?);
        spec.warn_of_others(keys, warnings);
    }
    Ok(found)
}

/// The name of one of the rule sets' cells, or of `own`.
fn cell_name(spec: &Fields<'_>, key: &str, own: &[String]) -> Result<Option<String>, Problem> {
    let known: Vec<&str> = own.iter().map(String::as_str).chain(built_in().map(|cell| cell.name())).collect();
    let check = |name: String| match known.iter().find(|known| plain(known) == plain(&name)) {
        Some(known) => Ok((*known).to_owned()),
        None => Err(spec.problem(
            key,
            t!("is the unknown cell `%{name}`; %{advice}", name, advice = suggestion(&name, &known)),
        )),
    };
    spec.text(key, 40)?.map(check).transpose()
}

fn color(spec: &Fields<'_>, key: &str) -> Result<Option<Cell>, Problem> {
    let find = |name: String| {
        let advice = || suggestion(&name, &Cell::COLORS.map(Cell::name));
        let found = Cell::COLORS.into_iter().find(|color| color.name() == plain(&name));
        found.ok_or_else(|| {
            spec.problem(key, t!("is `%{name}`, which is not a color; %{advice}", name, advice = advice()))
        })
    };
    spec.text(key, 40)?.map(find).transpose()
}

pub fn character(spec: &Fields<'_>, key: &str) -> Result<Option<char>, Problem> {
    let one = |text: String| {
        let letter = text.parse().ok().filter(|c: &char| !c.is_control() && !c.is_whitespace());
        letter.ok_or_else(|| spec.problem(key, t!("must be one character")))
    };
    spec.text(key, 2)?.map(one).transpose()
}

fn cell(id: String, spec: &Fields<'_>, own: &[String], warnings: &mut Warnings) -> Result<CellKind, Problem> {
    let initial = short_name(&id).chars().next().unwrap_or('?');
    let joins = match spec.get("joins").as_boolean() {
        Some(true) => Joins::ItsOwnKind,
        Some(false) => Joins::Nothing,
        None => color(spec, "joins")?.map_or(Joins::Nothing, Joins::Color),
    };
    let breaks = match spec.get("breaks").as_boolean() {
        Some(breaks) => breaks.then(|| Cell::EMPTY.name().to_owned()),
        None => cell_name(spec, "breaks", own)?,
    };
    let paint = Paint::Like(if let Joins::Color(color) = joins { color } else { Cell::GARBAGE });
    let usual =
        Look { figure: Figure::Gem, paint, emblem: Emblem::Mark(initial.to_ascii_uppercase()), links: 0 };
    let letter = character(spec, "letter")?;
    let twin = built_in().find(|cell| Some(cell.letter()) == letter);
    warnings.extend(twin.map(|cell| {
        spec.problem(
            "letter",
            t!("is that of `%{cell}` too; take a lower-case letter or a sign", cell = cell.name()),
        )
    }));
    Ok(CellKind {
        letter: letter.unwrap_or(initial.to_ascii_lowercase()),
        look: spec.table("look")?.map_or(Ok(usual), |given| look(&given, usual, warnings))?,
        falls: spec.switch("falls")?.unwrap_or(true),
        joins,
        breaks,
        image: None,
        data: Default::default(),
        form: 0,
        id,
    })
}

fn look(spec: &Fields<'_>, usual: Look, warnings: &mut Warnings) -> Result<Look, Problem> {
    spec.warn_of_others(&LOOK_KEYS, warnings);
    let misfit =
        || spec.problem("color", t!("must be like \"#ff8800\", or green, blue, purple, red or yellow"));
    let paint = match spec.text("color", 40)?.as_deref().and_then(|text| text.trim().strip_prefix('#')) {
        None => color(spec, "color").map_err(|_| misfit())?.map_or(usual.paint, Paint::Like),
        Some(digits) => {
            let number = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
            let [_, rgb @ ..] = number.ok_or_else(misfit)?.to_be_bytes();
            Paint::Rgb(rgb)
        }
    };
    let emblem = color(spec, "holds")?.map(Emblem::Holds).or(character(spec, "mark")?.map(Emblem::Mark));
    Ok(Look {
        figure: spec.named("shape")?.unwrap_or(usual.figure),
        paint,
        emblem: emblem.unwrap_or(Emblem::Face),
        links: 0,
    })
}

fn piece(id: String, spec: &Fields<'_>, own_cells: &[String]) -> Result<PieceKind, Problem> {
    let rows = spec.table("shape")?.and_then(|rows| rows.texts());
    let squares = rows.as_deref().and_then(squares).ok_or_else(|| {
        let example = t!("with a dot for each gap, as in `{ \".#.\", \"###\" }`");
        spec.problem(
            "shape",
            t!(
                "must be up to %{max_span} rows of up to %{max_span} characters, %{example}",
                max_span = MAX_SPAN,
                example
            ),
        )
    })?;
    let rotation = spec.named("turn")?.unwrap_or(Rotation::Rotate);
    if rotation == Rotation::Cycle && squares.len() > Facing::ALL.len() {
        return Err(spec.problem("turn", t!("can cycle up to 4 squares, one for each of N, E, S and W")));
    }
    Ok(PieceKind { id, squares, cell: cell_name(spec, "cell", own_cells)?, rotation, kicks: None })
}

fn kicks(spec: &Fields<'_>) -> Result<Option<Vec<Offset>>, Problem> {
    let Some(Fields { table, keys, .. }) = spec.table("kicks")? else { return Ok(None) };
    let kick = |index: usize| {
        let shift: Value = table.raw_get(index).ok()?;
        let part = |at: usize| shift.as_table()?.raw_get::<Value>(at).ok()?.as_i32();
        part(1)
            .zip(part(2))
            .filter(|(x, y)| [x, y].iter().all(|by| (-MAX_KICK_REACH..=MAX_KICK_REACH).contains(by)))
    };
    let count = Some(table.raw_len()).filter(|&count| count <= MAX_KICKS && keys.is_empty());
    let cause = t!("must be up to 8 shifts of up to 4 columns and rows, as in `{ { -1, 0 }, { 0, 1 } }`");
    count
        .and_then(|count| (1..=count).map(kick).collect())
        .map(Some)
        .ok_or_else(|| spec.problem("kicks", cause))
}

/// From the pivot, which is the square nearest to the middle of them all.
fn squares(rows: &[String]) -> Option<Vec<Offset>> {
    if rows.len() > MAX_SPAN || rows.iter().any(|row| row.trim_end().chars().count() > MAX_SPAN) {
        return None;
    }
    let marks = rows
        .iter()
        .zip(0_i32..)
        .flat_map(|(row, down)| row.chars().zip(0..).map(move |(mark, x)| (mark, (x, -down))));
    let squares: Vec<Offset> = marks.filter(|(mark, _)| !". ".contains(*mark)).map(|(_, at)| at).collect();
    let spread = |&(x, y): &Offset| squares.iter().map(|(a, b)| (a - x).pow(2) + (b - y).pow(2)).sum::<i32>();
    let (x, y) = squares.iter().copied().min_by_key(|square| (spread(square), square.1))?;
    Some(squares.iter().map(|square| (square.0 - x, square.1 - y)).collect())
}

fn goal(id: String, spec: &Fields<'_>, warnings: &mut Warnings) -> Result<GoalSpec, Problem> {
    if !spec.get("test").is_function() {
        return Err(
            spec.problem("test", t!("must be a function, as in `test = function(game) return ... end`"))
        );
    }
    let count = match spec.get("count") {
        Value::Nil => None,
        count => Some(count.as_integer().ok_or_else(|| spec.problem("count", t!("must be a whole number")))?),
    };
    let params = spec.table("params")?.map_or(Ok(Vec::new()), |params| read_options(&params, warnings))?;
    if let Some(param) = params.iter().find(|param| GOAL_TABLE_KEYS.contains(&&*plain(&param.name))) {
        return Err(spec.problem(
            "params",
            t!("cannot have `%{param}`, which level files use", param = clip(&param.name, 40)),
        ));
    }
    let label = spec.text("label", 200)?.unwrap_or_else(|| label_of(short_name(&id)));
    Ok(GoalSpec { id, label, count, params })
}
