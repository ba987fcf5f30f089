//! Fumen, in which tetromino players pass boards and lines of play around.

pub(super) mod pages;

use std::sync::Arc;

use super::cells::code_of;
use super::contents::{Contents, goal_name};
use super::read::percent_decoded;
use crate::rules::level::Level;
use crate::rules::tetromino::{Piece, Shape, Spin, Well};
use crate::rules::{
    Cell, Grid, ModContent, Move, NoMods, Overrides, PlacementDetails, Pos, RuleSet, Settings, State, Step,
};
use crate::text::words::{Named, clip};
use pages::{
    DIGITS, HAS_COMMENT, PIECE_CODES, Page, Pages, STANDARD_COLORS, UNCHANGED, WIDTH, cells, escape,
};

/// The rows of a field in version 115, which is the one that is written.
const ROWS: usize = 23;
/// The squares of such a field, with the garbage row under the floor.
const SQUARES: usize = WIDTH * (ROWS + 1);

/// How a comment starts that holds a queue.
const QUIZ: &str = "#Q=";
const MAX_COMMENT_BYTES: usize = 4095;

/// Where in `word` a fumen starts.
pub fn find_start(word: &str) -> Option<usize> {
    (0..word.len()).find(|&at| match word.as_bytes()[at..] {
        [b'v' | b'm' | b'd' | b'V' | b'M' | b'D', b'1', b'0'..=b'9', b'0'..=b'9', ref rest @ ..] => {
            rest.starts_with(b"@") || rest.starts_with(b"%40") || rest.starts_with(b"%2540")
        }
        _ => false,
    })
}

/// Reads a fumen that `text` starts with.
pub fn read(text: &str) -> Result<Contents, String> {
    let data = text.split(['&', '#']).next().unwrap_or(text);
    let mut pages = Pages::new(&percent_decoded(data.split("?utm_").next().unwrap_or(data))[1..])?;
    let mut first = pages.next()?;
    // A title page shows nothing.
    while first.is_blank() && !pages.is_done() {
        let next = pages.next()?;
        first = Page { comment: next.comment.clone().or(first.comment), ..next };
    }
    let rows: Vec<Vec<Cell>> = first.field.chunks(WIDTH).map(<[Cell]>::to_vec).collect();
    let grid = Grid::from_rows(WIDTH, Settings::new(RuleSet::Tetromino, &[]).rows(), &rows);
    let mut contents = Contents::new(grid, Vec::new(), Vec::new());
    read_comment(first.comment.as_deref().unwrap_or_default(), &mut contents)?;
    if first.has_garbage_row {
        contents.left_out.push(t!("the garbage row").into());
    }
    read_locks(first, pages, &mut contents)?;
    if contents.steps.is_empty() && contents.held.is_none() {
        contents.steps = contents.locks.iter().map(|piece| (Step::Tetromino(piece.shape), None)).collect();
    }
    Ok(contents)
}

/// Follows the pieces for as long as the field changes by them alone.
fn read_locks(mut page: Page, mut pages: Pages, contents: &mut Contents) -> Result<(), String> {
    let mut expected = page.field.clone();
    // The first page whose field is not what the pieces so far have made.
    let mut redrawn = None;
    let mut has_comments = false;
    loop {
        // Authors gray out or recolor what has been placed, which changes nothing.
        if !page.field.iter().map(|cell| cell.is_empty()).eq(expected.iter().map(|cell| cell.is_empty())) {
            redrawn.get_or_insert(page.number);
        }
        if let (Some(piece), None) = (page.lock, redrawn) {
            contents.locks.push(piece);
            pages::lock(&mut expected, Some(piece));
        }
        if pages.is_done() {
            break;
        }
        page = pages.next()?;
        has_comments |=
            page.comment.as_ref().is_some_and(|words| !words.is_empty() && !words.starts_with(QUIZ));
    }
    if let Some(number) = redrawn {
        contents.left_out.push(t!("the pages from %{number} on, where the field is drawn anew", number));
    } else if has_comments {
        contents.left_out.push(t!("the later pages' comments").into());
    }
    Ok(())
}

/// The moves that lock each piece in its place, as far as the rules allow.
pub fn moves_to(locks: &[Piece], level: &Level, left_out: &mut Vec<String>) -> Vec<Move> {
    let Ok(setup) = level.setup(0, &Overrides::new(), ModContent::plain(level.rules), "") else {
        return Vec::new();
    };
    let Ok((mut state, _)) = State::open(Arc::new(setup), &mut NoMods);
    let mut line = Vec::new();
    for &piece in locks {
        let played = move_to(&state, piece);
        let Some((played, (next, _))) =
            played.and_then(|played| Some((played, state.apply(played, &mut NoMods).ok()?)))
        else {
            left_out.push(t!(
                "the places from piece %{number} on, which cannot be played there",
                number = line.len() + 1
            ));
            break;
        };
        line.push(played);
        state = next;
    }
    line
}

/// The move that locks `piece` in its place.
/// A fumen does not say how a piece came, so it is spun in if it can be, and held only if it must be.
fn move_to(state: &State, piece: Piece) -> Option<Move> {
    let well = Well::new(&state.grid, state.settings());
    let leads_there = |played: &Move| {
        let Move::Place { placement, finesse, .. } = *played else { return false };
        state.hand().play(state, finesse.hold).is_some_and(|(step, _)| step.shape() == Some(piece.shape))
            && well.place(piece.shape, placement, finesse.row).usual() == piece.usual()
    };
    state.moves().into_iter().filter(leads_there).min_by_key(|played| {
        let PlacementDetails { hold, spin, .. } = played.finesse();
        (hold, spin != Some(Spin::Full), spin.is_none())
    })
}

/// A quiz is `#Q=[hold](current)next`, and words may follow after a `;`.
fn read_comment(comment: &str, contents: &mut Contents) -> Result<(), String> {
    let Some(quiz) = comment.strip_prefix(QUIZ) else {
        contents.comment = comment.to_owned();
        return Ok(());
    };
    let (quiz, words) = quiz.split_once(';').unwrap_or((quiz, ""));
    let bad = || {
        t!(
            "the fumen's quiz `%{quiz}` is not `[hold](current)next`, in the letters IOTSZJL",
            quiz = clip(quiz, 30)
        )
    };
    let (held, queue) =
        quiz.trim().strip_prefix('[').and_then(|rest| rest.split_once(']')).ok_or_else(bad)?;
    let shape = |letter: &str| Shape::parse(letter).map_err(|_| bad());
    contents.held = (!held.trim().is_empty()).then(|| shape(held)).transpose()?;
    for letter in queue.chars().filter(|&letter| !"()".contains(letter) && !letter.is_whitespace()) {
        contents.steps.push((Step::Tetromino(shape(&letter.to_string())?), None));
    }
    contents.comment = words.to_owned();
    Ok(())
}

/// The hint, after a quiz if there is a queue or a held piece.
fn write_comment(contents: &Contents, unsupported: &mut Vec<String>) -> String {
    let shapes = contents.steps.iter().filter_map(|(step, _)| match step {
        Step::Tetromino(shape) => Some(shape.name()),
        _ => None,
    });
    let queue: String = shapes.collect();
    if queue.len() < contents.steps.len() {
        unsupported.push(t!("a garbage drop").into());
    }
    let words = &contents.comment;
    // Words that start like a quiz stay words behind an empty one.
    if queue.is_empty() && contents.held.is_none() && !words.starts_with(QUIZ) {
        return words.clone();
    }
    let held = contents.held.map_or("", Shape::name);
    let (current, next) = queue.split_at(queue.len().min(1));
    let separator = if words.is_empty() { "" } else { ";" };
    format!("{QUIZ}[{held}]({current}){next}{separator}{words}")
}

/// A fumen of one page. What it cannot hold is named in `unsupported`.
pub fn write(contents: &Contents, unsupported: &mut Vec<String>) -> String {
    unsupported.extend(contents.goals.iter().map(goal_name));
    if contents.grid.filled().any(|(pos, _)| pos.y >= ROWS) {
        unsupported.push(t!("cells above row %{rows}", rows = ROWS));
    }
    let comment = escape(&write_comment(contents, unsupported));
    if comment.len() > MAX_COMMENT_BYTES {
        unsupported.push(t!("a hint and queue that are so long").into());
    }
    let mut text = b"v115@".to_vec();
    push_field(&mut text, &contents.grid);
    let flags = if comment.is_empty() { STANDARD_COLORS } else { STANDARD_COLORS + HAS_COMMENT };
    push_number(&mut text, PIECE_CODES * SQUARES * flags, 3);
    if !comment.is_empty() {
        push_number(&mut text, comment.len(), 2);
    }
    for four in comment.as_bytes().chunks(4) {
        let packed = four.iter().rev().fold(0, |sum, byte| 96 * sum + usize::from(byte - b' '));
        push_number(&mut text, packed, 5);
    }
    // Every writer breaks the text at the same places.
    text.chunks(47).map(String::from_utf8_lossy).collect::<Vec<_>>().join("?")
}

/// Adds the field as runs of one cell, from the top left.
fn push_field(text: &mut Vec<u8>, grid: &Grid) {
    let mut squares: Vec<Cell> =
        (0..ROWS).rev().flat_map(|y| (0..WIDTH).map(move |x| grid[Pos::new(x, y)])).collect();
    squares.resize(SQUARES, Cell::EMPTY);
    for run in squares.chunk_by(|a, b| a == b) {
        let change = UNCHANGED + code_of(&cells(), run[0]).unwrap_or(0);
        push_number(text, change * SQUARES + run.len() - 1, 2);
        // An unchanged field is followed by the number of later pages that are unchanged too.
        if run.len() == SQUARES {
            push_number(text, 0, 1);
        }
    }
}

/// Adds a number in base 64, lowest digit first.
fn push_number(text: &mut Vec<u8>, number: usize, digits: u32) {
    text.extend((0..digits).map(|place| DIGITS.as_bytes()[number / 64_usize.pow(place) % 64]));
}
