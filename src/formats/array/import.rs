//! Decides which arrays of a source file are boards, and makes a level of them.

use super::Numbering;
use super::scan::{ScannedArray, scan};
use crate::formats::text::{Lines, common_length};
use crate::rules::level::{Board, Level, MAX_BOARDS, Rows};
use crate::rules::{Cell, Overrides, RuleSet, Setting};
use crate::text::Problem;
use crate::text::words::counted;

/// Beside a board at least this wide, a narrower array is a piece's shape or a lookup array.
const CLEARLY_A_BOARD: usize = 5;

/// An endless level that holds every board in `source`.
pub fn import(file: &str, source: &str, rules: RuleSet, numbering: Numbering) -> Result<Level, Problem> {
    let lines = Lines::new(source);
    let problem = |(offset, cause): Fault| Problem::new(file, Some(lines.at(offset)), cause);
    let arrays = choose_boards(scan(source), rules);
    if arrays.is_empty() {
        return Err(Problem::in_file(
            file,
            t!(
                "no board found: expected an array of rows of numbers from 0 to %{count}",
                count = rules.facts().cells.len() - 1
            ),
        ));
    }
    let boards = arrays.iter().map(|array| board(array, rules, numbering).map_err(problem));
    let mut boards: Vec<Board> = boards.collect::<Result<_, _>>()?;
    if let Some(extra) = arrays.get(MAX_BOARDS) {
        let cause = t!(
            "there are %{count} boards; the limit of a level is %{max_boards}",
            max_boards = MAX_BOARDS,
            count = arrays.len()
        );
        return Err(problem((extra.offset, cause)));
    }
    // A size that all the boards share is the level's.
    let mut settings = Overrides::new();
    if boards.iter().all(|board| board.settings == boards[0].settings) {
        for board in &mut boards {
            settings = std::mem::take(&mut board.settings);
        }
    }
    Ok(Level { rules, settings, boards, ..Level::blank(file) })
}

/// The arrays that were meant as boards, broken or not. If none looks like one, then the largest,
/// so that the message can say what is wrong with it.
fn choose_boards(arrays: Vec<ScannedArray>, rules: RuleSet) -> Vec<ScannedArray> {
    let (mut boards, others): (Vec<_>, Vec<_>) =
        arrays.into_iter().partition(|array| looks_like_a_board(array, rules));
    if boards.iter().any(|array| width(array) >= CLEARLY_A_BOARD) {
        boards.retain(|array| width(array) >= CLEARLY_A_BOARD);
    }
    if boards.is_empty() {
        boards.extend(others.into_iter().max_by_key(|array| cells(array).count()));
    }
    boards
}

/// Whether most of an array is like a board. A few slips do not count against it, so that they can be reported.
fn looks_like_a_board(array: &ScannedArray, rules: RuleSet) -> bool {
    let width = width(array);
    let even_rows = array.rows.iter().filter(|row| row.cells.len() == width).count();
    let known =
        cells(array).filter(|cell| cell.and_then(|number| rules.facts().cell(number)).is_some()).count();
    Setting::Width.range().contains(&width)
        && 2 * even_rows >= array.rows.len()
        && 10 * known >= 9 * cells(array).count()
}

fn cells(array: &ScannedArray) -> impl Iterator<Item = Option<i64>> + '_ {
    array.rows.iter().flat_map(|row| row.cells.iter().copied())
}

/// The length that most of the rows have.
fn width(array: &ScannedArray) -> usize {
    common_length(array.rows.iter().map(|row| row.cells.len()), Setting::Width.default_value())
}

/// A place in the source, and what is wrong there.
type Fault = (usize, String);

/// The board that an array stands for, with any size that differs from the usual.
fn board(array: &ScannedArray, rules: RuleSet, numbering: Numbering) -> Result<Board, Fault> {
    if !array.closed {
        return Err((array.offset, t!("this array is never closed; is its end missing?").into()));
    }
    let width = width(array);
    let height = array.rows.len().saturating_sub(rules.hidden_rows()).max(rules.default_of(Setting::Height));
    let mut settings = Overrides::new();
    for (setting, value) in [(Setting::Width, width), (Setting::Height, height)] {
        if setting.accept(value as i64).map_err(|cause| (array.offset, cause))? != rules.default_of(setting) {
            settings.insert(setting, value);
        }
    }
    let rows = array.rows.iter().enumerate().map(|(index, row)| {
        row_cells(&row.cells, width, rules, numbering)
            .map_err(|cause| (row.offset, t!("row %{number} %{cause}", cause, number = index + 1)))
    });
    Ok(Board { settings, cells: Rows(rows.collect::<Result<_, _>>()?), ..Board::default() })
}

fn row_cells(
    numbers: &[Option<i64>],
    width: usize,
    rules: RuleSet,
    numbering: Numbering,
) -> Result<Vec<Cell>, String> {
    let cells = numbers.iter().map(|number| {
        let number = number.ok_or(t!("holds something that is not a whole number"))?;
        numbering.cell(rules, number).ok_or_else(|| {
            t!(
                "has the unknown cell number %{number}; cells are 0 to %{count}",
                number,
                count = rules.facts().cells.len() - 1
            )
        })
    });
    let cells: Vec<Cell> = cells.collect::<Result<_, _>>()?;
    match cells.len() {
        0 => Err(t!("is not a plain list of numbers").into()),
        found if found != width => {
            Err(t!("has %{count}, but the others have %{width}", width, count = counted(found, "cell")))
        }
        _ => Ok(cells),
    }
}
