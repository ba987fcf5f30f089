//! Reads `mod.pieces`.

use mlua::{Table, Value};

use super::Warnings;
use super::cells::cell_name;
use super::fields::Fields;
use crate::rules::Facing;
use crate::rules::parts::PieceKind;
use crate::rules::tetromino::{
    FacingShape, Kicks, MAX_KICK_REACH, MAX_KICKS, MAX_SPAN, Offset, Rotation, Turns,
};
use crate::text::Problem;

const PIECE_KEYS: [&str; 5] = ["shape", "shapes", "cell", "turn", "kicks"];

/// The keys of `kicks`: the letter of the facing that a turn leaves, and that of the one that it comes to.
const TURNS: [&str; 10] = ["NE", "ES", "SW", "WN", "NW", "WS", "SE", "EN", "SN", "NS"];

/// `own_cells` has the names of the mod's cells.
pub fn read(
    top: &Fields<'_>,
    own_cells: &[String],
    warnings: &mut Warnings,
) -> Result<Vec<PieceKind>, Problem> {
    top.parts("pieces", &PIECE_KEYS, warnings, |id, piece, _| read_piece(id, piece, own_cells))
}

fn read_piece(id: String, piece: &Fields<'_>, own_cells: &[String]) -> Result<PieceKind, Problem> {
    let kicks = read_kicks(piece)?;
    let shapes = read_shapes(piece)?;
    let squares = match shapes.first() {
        Some(north) => north.squares.clone(),
        None => read_shape(piece, "shape", piece.table("shape")?)?.squares,
    };
    let rotation = piece.named("turn")?.unwrap_or(Rotation::Rotate);
    if rotation == Rotation::Cycle && squares.len() > Facing::ALL.len() {
        return Err(piece.problem("turn", t!("can cycle up to 4 squares, one for each of N, E, S and W")));
    }
    let has_own_turns = !shapes.is_empty() || kicks != Kicks::Usual;
    let turns = has_own_turns.then(|| Turns { shapes, kicks }.into());
    Ok(PieceKind { id, squares, cell: cell_name(piece, "cell", own_cells)?, rotation, turns })
}

/// Reads the `rows` of a shape that is under `key`.
fn read_shape(piece: &Fields<'_>, key: &str, rows: Option<Fields<'_>>) -> Result<FacingShape, Problem> {
    rows.and_then(|rows| rows.texts()).as_deref().and_then(drawn_shape).ok_or_else(|| {
        let complaint = t!(
            "must be up to %{max_span} rows of up to %{max_span} characters, %{example}",
            max_span = MAX_SPAN,
            example = t!("with a dot for each gap, as in `{ \".#.\", \"###\" }`")
        );
        piece.problem_at(key.split('[').next().unwrap_or(key), format!("`{}.{key}` {complaint}", piece.path))
    })
}

fn read_shapes(piece: &Fields<'_>) -> Result<Vec<FacingShape>, Problem> {
    let Some(list) = piece.table("shapes")? else { return Ok(Vec::new()) };
    if !piece.get("shape").is_nil() || !piece.get("turn").is_nil() {
        return Err(piece.problem("shapes", t!("takes the place of `shape` and `turn`, so leave those out")));
    }
    let count = list.table.raw_len();
    if !(1..=Facing::ALL.len()).contains(&count) {
        return Err(piece.problem("shapes", t!("must be a list of 1 to 4 shapes, for N, E, S and W")));
    }
    let mut shapes: Vec<FacingShape> = Vec::new();
    for index in 1..=count {
        let rows =
            Fields::of(piece.script, list.path.clone(), list.table.raw_get(index).unwrap_or(Value::Nil));
        let shape = read_shape(piece, &format!("shapes[{index}]"), rows.ok().flatten())?;
        let size = shapes.first().unwrap_or(&shape).squares.len();
        if shape.squares.len() != size || shape.cells.iter().any(|&cell| cell >= size) {
            let complaint = t!("must all have %{size} squares, and no digit above that", size);
            return Err(piece.problem("shapes", complaint));
        }
        shapes.push(shape);
    }
    Ok(shapes)
}

fn read_kicks(piece: &Fields<'_>) -> Result<Kicks, Problem> {
    let Some(kicks) = piece.table("kicks")? else { return Ok(Kicks::Usual) };
    if kicks.keys.is_empty() || kicks.has_list_items() {
        return read_kick_list(piece, "kicks").map(Kicks::Mirrored);
    }
    kicks.refuse_unknown_keys(&TURNS)?;
    let facing = |letter: u8| Facing::ALL[b"NESW".iter().position(|&known| known == letter).unwrap_or(0)];
    let list =
        |turn: &String| Ok(([0, 1].map(|at| facing(turn.as_bytes()[at])), read_kick_list(&kicks, turn)?));
    kicks.keys.iter().map(list).collect::<Result<_, _>>().map(Kicks::ByTurn)
}

fn read_kick_list(fields: &Fields<'_>, key: &str) -> Result<Vec<Offset>, Problem> {
    let list = fields.table(key)?.filter(|list| list.table.raw_len() <= MAX_KICKS && list.keys.is_empty());
    let kicks =
        list.and_then(|list| (1..=list.table.raw_len()).map(|index| kick(&list.table, index)).collect());
    kicks.ok_or_else(|| {
        fields.problem(
            key,
            t!("must be up to 8 shifts of up to 4 columns and rows, as in `{ { -1, 0 }, { 0, 1 } }`"),
        )
    })
}

fn kick(list: &Table, index: usize) -> Option<Offset> {
    let shift: Table = list.raw_get(index).ok()?;
    let distance = |index: usize| {
        let distance = shift.raw_get::<Value>(index).ok()?.as_i32()?;
        (-MAX_KICK_REACH..=MAX_KICK_REACH).contains(&distance).then_some(distance)
    };
    Some((distance(1)?, distance(2)?))
}

/// The shape that some rows draw. Its pivot is the square nearest to the middle of them all.
///
/// A square that is a digit has the cell with that number. Any other has the cell of its place in reading order.
fn drawn_shape(rows: &[String]) -> Option<FacingShape> {
    if rows.len() > MAX_SPAN || rows.iter().any(|row| row.trim_end().chars().count() > MAX_SPAN) {
        return None;
    }
    let mut squares: Vec<Offset> = Vec::new();
    let mut cells = Vec::new();
    for (row, down) in rows.iter().zip(0_i32..) {
        for (mark, x) in row.chars().zip(0..).filter(|&(mark, _)| mark != '.' && mark != ' ') {
            let numbered = mark.to_digit(10).and_then(|digit| (digit as usize).checked_sub(1));
            cells.push(numbered.unwrap_or(squares.len()));
            squares.push((x, -down));
        }
    }
    let spread = |&(x, y): &Offset| squares.iter().map(|(a, b)| (a - x).pow(2) + (b - y).pow(2)).sum::<i32>();
    let pivot = squares.iter().copied().min_by_key(|square| (spread(square), square.1))?;
    Some(FacingShape {
        squares: squares.iter().map(|(x, y)| (x - pivot.0, y - pivot.1)).collect(),
        cells,
        pivot,
    })
}
