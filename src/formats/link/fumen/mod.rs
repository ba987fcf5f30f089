//! Fumen, in which tetromino players pass boards and lines of play around.

pub(super) mod pages;

use std::sync::Arc;

use super::fit::goal_name;
use super::{Shared, code_of, percent_decoded};
use crate::rules::level::Level;
use crate::rules::tetromino::{Piece, Shape, Spin, Well};
use crate::rules::{
    Cell, Finesse, Grid, ModContent, Move, NoMods, Overrides, Pos, RuleSet, Settings, State, Step,
};
use crate::text::words::{Named, clip};
use pages::{
    DIGITS, HAS_COMMENT, PIECE_CODES, Page, Pages, STANDARD_COLORS, UNCHANGED, WIDTH, cells, escape,
};

/// Of version 115, which is the one that is written.
const ROWS: usize = 23;
/// With the garbage row under the floor.
const SQUARES: usize = WIDTH * (ROWS + 1);

const QUIZ: &str = "#Q=";
const LONGEST_COMMENT: usize = 4095;

/// Where in `word` a fumen starts.
pub fn start(word: &str) -> Option<usize> {
    (0..word.len()).find(|&at| match word.as_bytes()[at..] {
        [b'v' | b'm' | b'd' | b'V' | b'M' | b'D', b'1', b'0'..=b'9', b'0'..=b'9', ref rest @ ..] => {
            rest.starts_with(b"@") || rest.starts_with(b"%40") || rest.starts_with(b"%2540")
        }
        _ => false,
    })
}

/// Reads a fumen that `text` starts with.
pub fn read(text: &str) -> Result<Shared, String> {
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
    let mut shared = Shared::new(grid, Vec::new(), Vec::new());
    read_comment(first.comment.as_deref().unwrap_or_default(), &mut shared)?;
    shared.left_out.extend(first.has_garbage_row.then(|| t!("the garbage row").into()));
    read_locks(first, pages, &mut shared)?;
    if shared.steps.is_empty() && shared.held.is_none() {
        shared.steps = shared.locks.iter().map(|piece| (Step::Tetromino(piece.shape), None)).collect();
    }
    Ok(shared)
}

/// Follows the pieces for as long as the field changes by them alone.
fn read_locks(mut page: Page, mut pages: Pages, shared: &mut Shared) -> Result<(), String> {
    let (mut expected, mut redrawn, mut has_comments) = (page.field.clone(), None, false);
    loop {
        // Authors gray out or recolor what has been placed, which changes nothing.
        if !page.field.iter().map(|cell| cell.is_empty()).eq(expected.iter().map(|cell| cell.is_empty())) {
            redrawn.get_or_insert(page.number);
        }
        if let (Some(piece), None) = (page.lock, redrawn) {
            shared.locks.push(piece);
            pages::lock(&mut expected, Some(piece));
        }
        if pages.is_done() {
            break;
        }
        page = pages.next()?;
        has_comments |=
            page.comment.as_ref().is_some_and(|words| !words.is_empty() && !words.starts_with(QUIZ));
    }
    shared.left_out.extend(match redrawn {
        Some(number) => Some(t!("the pages from %{number} on, where the field is drawn anew", number)),
        None => has_comments.then(|| t!("the later pages' comments").into()),
    });
    Ok(())
}

/// The moves that lock each piece in its place, as far as the rules allow.
pub fn line_of(level: &Level, locks: &[Piece], left_out: &mut Vec<String>) -> Vec<Move> {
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

/// A fumen does not say how a piece came, so it is spun in if it can be, and held only if it must be.
fn move_to(state: &State, piece: Piece) -> Option<Move> {
    let well = Well::new(&state.grid, state.settings());
    let leads_there = |played: &Move| {
        let Move::Place { placement, finesse, .. } = *played else { return false };
        state.hand().play(state, finesse.hold).is_some_and(|(step, _)| step.shape() == Some(piece.shape))
            && well.place(piece.shape, placement, finesse.row).usual() == piece.usual()
    };
    state.moves().into_iter().filter(leads_there).min_by_key(|played| {
        let Finesse { hold, spin, .. } = played.finesse();
        (hold, spin != Some(Spin::Full), spin.is_none())
    })
}

/// A quiz is `#Q=[hold](current)next`, and words may follow after a `;`.
fn read_comment(comment: &str, shared: &mut Shared) -> Result<(), String> {
    let Some(quiz) = comment.strip_prefix(QUIZ) else {
        shared.comment = comment.to_owned();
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
    shared.held = (!held.trim().is_empty()).then(|| shape(held)).transpose()?;
    for letter in queue.chars().filter(|&letter| !"()".contains(letter) && !letter.is_whitespace()) {
        shared.steps.push((Step::Tetromino(shape(&letter.to_string())?), None));
    }
    shared.comment = words.to_owned();
    Ok(())
}

fn write_comment(shared: &Shared, unfit: &mut Vec<String>) -> String {
    let letter =
        |(step, _): &(Step, _)| if let Step::Tetromino(shape) = step { Some(shape.name()) } else { None };
    let queue: String = shared.steps.iter().filter_map(letter).collect();
    unfit.extend((queue.len() < shared.steps.len()).then(|| t!("a garbage drop").into()));
    // Words that start like a quiz stay words behind an empty one.
    if queue.is_empty() && shared.held.is_none() && !shared.comment.starts_with(QUIZ) {
        return shared.comment.clone();
    }
    let ((current, next), joint) =
        (queue.split_at(queue.len().min(1)), if shared.comment.is_empty() { "" } else { ";" });
    format!("{QUIZ}[{}]({current}){next}{joint}{}", shared.held.map_or("", Shape::name), shared.comment)
}

pub fn write(shared: &Shared, unfit: &mut Vec<String>) -> String {
    unfit.extend(shared.goals.iter().map(goal_name));
    unfit.extend(
        shared
            .grid
            .filled()
            .any(|(pos, _)| pos.y >= ROWS)
            .then(|| t!("cells above row %{rows}", rows = ROWS)),
    );
    let comment = escape(&write_comment(shared, unfit));
    unfit.extend((comment.len() > LONGEST_COMMENT).then(|| t!("a hint and queue that are so long").into()));

    let mut data = Vec::new();
    let mut push = |number: usize, digits: u32| {
        data.extend((0..digits).map(|place| DIGITS.as_bytes()[number / 64_usize.pow(place) % 64]))
    };
    let mut squares: Vec<Cell> =
        (0..ROWS).rev().flat_map(|y| (0..WIDTH).map(move |x| shared.grid[Pos::new(x, y)])).collect();
    squares.resize(SQUARES, Cell::EMPTY);
    for run in squares.chunk_by(|a, b| a == b) {
        push((UNCHANGED + code_of(&cells(), run[0]).unwrap_or(0)) * SQUARES + run.len() - 1, 2);
        push(0, u32::from(run.len() == SQUARES));
    }
    push(PIECE_CODES * SQUARES * (STANDARD_COLORS + if comment.is_empty() { 0 } else { HAS_COMMENT }), 3);
    push(comment.len(), if comment.is_empty() { 0 } else { 2 });
    for four in comment.as_bytes().chunks(4) {
        push(four.iter().rev().fold(0, |sum, byte| 96 * sum + usize::from(byte - b' ')), 5);
    }
    // Every writer breaks the text at the same places.
    let text = [b"v115@", &data[..]].concat();
    text.chunks(47).map(String::from_utf8_lossy).collect::<Vec<_>>().join("?")
}
