//! Decides which arrays of a source file are boards, and makes a level of them.

use super::Numbering;
use super::scan::{ScannedArray, scan};
use crate::formats::text::{Lines, common_length};
use crate::rules::level::{Board, Level, MAX_BOARDS, Rows};
use crate::rules::{Cell, Overrides, RuleSet, Setting};
use crate::text::Problem;
use crate::text::words::counted;

/// Beside a board at least this wide, a narrower array is a piece's shape or a lookup table.
const CLEARLY_A_BOARD: usize = 5;

/// An endless level that holds every board in `source`.
pub fn import(file: &str, source: &str, rules: RuleSet, numbering: Numbering) -> Result<Level, Problem> {
    let lines = Lines::new(source);
    let problem = |(offset, cause): Fault| Problem::new(file, Some(lines.at(offset)), cause);
    let tables = choose(scan(source), rules);
    if tables.is_empty() {
        return Err(Problem::in_file(
            file,
            t!(
                "no board found: expected an array of rows of numbers from 0 to %{count}",
                count = rules.facts().cells.len() - 1
            ),
        ));
    }
    let boards = tables.iter().map(|table| board(table, rules, numbering).map_err(problem));
    let mut boards: Vec<Board> = boards.collect::<Result<_, _>>()?;
    if let Some(extra) = tables.get(MAX_BOARDS) {
        let cause = t!(
            "there are %{count} boards; the limit of a level is %{max_boards}",
            max_boards = MAX_BOARDS,
            count = tables.len()
        );
        return Err(problem((extra.offset, cause)));
    }
    let mut settings = Overrides::new();
    if boards.iter().all(|board| board.settings == boards[0].settings) {
        boards.iter_mut().for_each(|board| settings = std::mem::take(&mut board.settings));
    }
    Ok(Level { rules, settings, boards, ..Level::blank(file) })
}

/// The tables that were meant as boards, broken or not. If none looks like one, then the largest,
/// so that the message can say what is wrong with it.
fn choose(tables: Vec<ScannedArray>, rules: RuleSet) -> Vec<ScannedArray> {
    let (mut boards, others): (Vec<_>, Vec<_>) =
        tables.into_iter().partition(|table| looks_like_a_board(table, rules));
    if boards.iter().any(|table| width(table) >= CLEARLY_A_BOARD) {
        boards.retain(|table| width(table) >= CLEARLY_A_BOARD);
    }
    if boards.is_empty() {
        boards.extend(others.into_iter().max_by_key(|table| cells(table).count()));
    }
    boards
}

/// A few slips do not stop an array from looking like a board; they are reported instead.
fn looks_like_a_board(table: &ScannedArray, rules: RuleSet) -> bool {
    let width = width(table);
    let even_rows = table.rows.iter().filter(|row| row.cells.len() == width).count();
    let known =
        cells(table).filter(|cell| cell.and_then(|number| rules.facts().cell(number)).is_some()).count();
    Setting::Width.range().contains(&width)
        && 2 * even_rows >= table.rows.len()
        && 10 * known >= 9 * cells(table).count()
}

fn cells(table: &ScannedArray) -> impl Iterator<Item = Option<i64>> + '_ {
    table.rows.iter().flat_map(|row| row.cells.iter().copied())
}

fn width(table: &ScannedArray) -> usize {
    common_length(table.rows.iter().map(|row| row.cells.len()), Setting::Width.default_value())
}

/// A place in the source, and what is wrong there.
type Fault = (usize, String);

fn board(table: &ScannedArray, rules: RuleSet, numbering: Numbering) -> Result<Board, Fault> {
    if !table.closed {
        return Err((table.offset, t!("this array is never closed; is its end missing?").into()));
    }
    let width = width(table);
    let height = table.rows.len().saturating_sub(rules.hidden_rows()).max(rules.default_of(Setting::Height));
    let mut settings = Overrides::new();
    for (setting, value) in [(Setting::Width, width), (Setting::Height, height)] {
        if setting.accept(value as i64).map_err(|cause| (table.offset, cause))? != rules.default_of(setting) {
            settings.insert(setting, value);
        }
    }
    let rows = table.rows.iter().enumerate().map(|(index, row)| {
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
