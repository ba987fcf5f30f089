//! Reads `mod.pieces`.

use mlua::{Table, Value};

use super::Warnings;
use super::cells::cell_name;
use super::fields::Fields;
use crate::rules::Facing;
use crate::rules::parts::PieceKind;
use crate::rules::tetromino::{MAX_KICK_REACH, MAX_KICKS, MAX_SPAN, Offset, Rotation};
use crate::text::Problem;

const PIECE_KEYS: [&str; 4] = ["shape", "cell", "turn", "kicks"];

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
    let rows = piece.table("shape")?.and_then(|rows| rows.texts());
    let Some(squares) = rows.as_deref().and_then(squares) else {
        let complaint = t!(
            "must be up to %{max_span} rows of up to %{max_span} characters, %{example}",
            max_span = MAX_SPAN,
            example = t!("with a dot for each gap, as in `{ \".#.\", \"###\" }`")
        );
        return Err(piece.problem("shape", complaint));
    };
    let rotation = piece.named("turn")?.unwrap_or(Rotation::Rotate);
    if rotation == Rotation::Cycle && squares.len() > Facing::ALL.len() {
        return Err(piece.problem("turn", t!("can cycle up to 4 squares, one for each of N, E, S and W")));
    }
    Ok(PieceKind { id, squares, cell: cell_name(piece, "cell", own_cells)?, rotation, kicks })
}

fn read_kicks(piece: &Fields<'_>) -> Result<Option<Vec<Offset>>, Problem> {
    let Some(list) = piece.table("kicks")? else { return Ok(None) };
    let problem = || {
        let complaint =
            t!("must be up to 8 shifts of up to 4 columns and rows, as in `{ { -1, 0 }, { 0, 1 } }`");
        piece.problem("kicks", complaint)
    };
    let count = list.table.raw_len();
    if count > MAX_KICKS || !list.keys.is_empty() {
        return Err(problem());
    }
    let kicks: Option<Vec<Offset>> = (1..=count).map(|index| kick(&list.table, index)).collect();
    kicks.map(Some).ok_or_else(problem)
}

fn kick(list: &Table, index: usize) -> Option<Offset> {
    let shift: Table = list.raw_get(index).ok()?;
    let distance = |index: usize| {
        let distance = shift.raw_get::<Value>(index).ok()?.as_i32()?;
        (-MAX_KICK_REACH..=MAX_KICK_REACH).contains(&distance).then_some(distance)
    };
    Some((distance(1)?, distance(2)?))
}

/// The squares of a drawn shape, as offsets from its pivot. That is the square nearest to the middle of them all.
fn squares(rows: &[String]) -> Option<Vec<Offset>> {
    if rows.len() > MAX_SPAN || rows.iter().any(|row| row.trim_end().chars().count() > MAX_SPAN) {
        return None;
    }
    let mut squares: Vec<Offset> = Vec::new();
    for (row, down) in rows.iter().zip(0_i32..) {
        let filled = row.chars().zip(0..).filter(|&(mark, _)| mark != '.' && mark != ' ');
        squares.extend(filled.map(|(_, x)| (x, -down)));
    }
    let spread = |&(x, y): &Offset| squares.iter().map(|(a, b)| (a - x).pow(2) + (b - y).pow(2)).sum::<i32>();
    let (pivot_x, pivot_y) = squares.iter().copied().min_by_key(|square| (spread(square), square.1))?;
    Some(squares.iter().map(|(x, y)| (x - pivot_x, y - pivot_y)).collect())
}
