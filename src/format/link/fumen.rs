//! Fumen v115, in which tetromino players pass boards around. Only the first page is read.

use percent_encoding::percent_decode_str;

use super::fit::goal_name;
use super::{Shared, code_of, lookup};
use crate::rules::tetromino::Shape;
use crate::rules::{Cell, Grid, Pos, RuleSet, Settings, Step};
use crate::words::{Named, clip};

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const WIDTH: usize = 10;
const ROWS: usize = 23;
/// With the garbage row under the floor.
const SQUARES: usize = WIDTH * (ROWS + 1);
/// A run gives the change from the page before, with this added.
const UNCHANGED: usize = 8;

/// What a page's flags are multiplied by, and two of them.
const FLAGS: usize = 7680;
const STANDARD_COLORS: usize = 4;
const HAS_COMMENT: usize = 8;

const QUIZ: &str = "#Q=";
const LONGEST_COMMENT: usize = 4095;

fn cells() -> Vec<(usize, Cell)> {
    let shapes = [Shape::I, Shape::L, Shape::O, Shape::Z, Shape::T, Shape::J, Shape::S].map(Shape::cell);
    [Cell::EMPTY].into_iter().chain(shapes).chain([Cell::GRAY]).enumerate().collect()
}

/// The rest of `text` from the version on, if its first word is a fumen or a link with one in it.
pub fn find(text: &str) -> Option<&str> {
    let word = text.split_whitespace().next().filter(|word| !word.starts_with(['#', '/']))?;
    let is_start = |&at: &usize| match word.as_bytes()[at..] {
        [b'v' | b'm' | b'd' | b'V' | b'M' | b'D', b'1', b'0'..=b'9', b'0'..=b'9', ref rest @ ..] => {
            rest.starts_with(b"@") || rest.starts_with(b"%40")
        }
        _ => false,
    };
    (0..word.len()).find(is_start).map(|at| &text[at + 1..])
}

/// Numbers in base 64, lowest digit first.
struct Reader(std::vec::IntoIter<usize>);

impl Reader {
    fn number(&mut self, digits: u32, part: &str) -> Result<usize, String> {
        (0..digits).try_fold(0, |sum, place| {
            let digit = self.0.next().ok_or_else(|| {
                t!("the fumen ends in the middle of its %{part}; is its end cut off?", part)
            })?;
            Ok(sum + digit * 64_usize.pow(place))
        })
    }

    fn field(&mut self) -> Result<Vec<Cell>, String> {
        let mut squares = Vec::new();
        while squares.len() < SQUARES {
            let run = self.number(2, t!("field"))?;
            let cell = (run / SQUARES).checked_sub(UNCHANGED).and_then(|value| lookup(&cells(), value));
            squares.extend(vec![
                cell.ok_or(t!("the fumen's field has a cell of no known kind"))?;
                run % SQUARES + 1
            ]);
            // A page with nothing new says how many more like it follow.
            if run == UNCHANGED * SQUARES + SQUARES - 1 {
                self.number(1, t!("field"))?;
            }
        }
        Some(squares)
            .filter(|squares| squares.len() == SQUARES)
            .ok_or_else(|| t!("the fumen's field has over %{squares} cells", squares = SQUARES))
    }

    /// Four characters to five digits.
    fn comment(&mut self) -> Result<String, String> {
        let (length, mut text) = (self.number(2, t!("comment"))?, String::new());
        while text.len() < length {
            let four = self.number(5, t!("comment"))?;
            text.extend((0..4).map(|place| char::from(b' ' + (four / 96_usize.pow(place) % 96) as u8)));
        }
        Ok(unescape(&text[..length]))
    }
}

pub fn read(text: &str) -> Result<Shared, String> {
    let text = percent_decode_str(text.split(['&', '#']).next().unwrap_or(text)).decode_utf8_lossy();
    let data = text
        .strip_prefix("115@")
        .ok_or_else(|| t!("this is fumen version %{text}, and only 115 can be read", text = &text[..3]))?;
    let value =
        |digit: char| DIGITS.find(digit).ok_or_else(|| t!("`%{digit}` in the fumen is not a digit", digit));
    let values: Vec<usize> =
        data.chars().filter(|&c| c != '?' && !c.is_whitespace()).map(value).collect::<Result<_, _>>()?;
    let mut reader = Reader(values.into_iter());
    let squares = reader.field()?;
    let action = reader.number(3, t!("first page"))?;
    let comment = if (action / FLAGS) & HAS_COMMENT != 0 { reader.comment()? } else { String::new() };

    let (field, garbage) = squares.split_at(WIDTH * ROWS);
    let rows: Vec<Vec<Cell>> = field.chunks(WIDTH).map(<[Cell]>::to_vec).collect();
    let grid = Grid::from_rows(WIDTH, Settings::new(RuleSet::Tetromino, &[]).rows(), &rows);
    let mut shared = Shared::new(grid, Vec::new(), Vec::new());
    read_comment(&comment, &mut shared)?;
    let others = [
        (!action.is_multiple_of(8), t!("the first page's piece")),
        (garbage.iter().any(|cell| !cell.is_empty()), t!("the garbage row")),
        (reader.0.len() > 0, t!("the later pages")),
    ];
    shared.left_out = others.into_iter().filter_map(|(is_there, name)| is_there.then_some(name)).collect();
    Ok(shared)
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

/// Undoes JavaScript's `escape`, whose `%XX` and `%uXXXX` are units of UTF-16.
fn unescape(mut text: &str) -> String {
    let mut units = Vec::new();
    while let Some(&first) = text.as_bytes().first() {
        let escaped = |mark: &str, digits: usize| {
            Some((
                u16::from_str_radix(text.strip_prefix(mark)?.get(..digits)?, 16).ok()?,
                mark.len() + digits,
            ))
        };
        let (unit, length) = escaped("%u", 4).or_else(|| escaped("%", 2)).unwrap_or((first.into(), 1));
        units.push(unit);
        text = &text[length..];
    }
    String::from_utf16_lossy(&units)
}

fn escape(text: &str) -> String {
    let escaped = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => {
            char::from(byte).to_string()
        }
        Ok(byte) => format!("%{byte:02X}"),
        Err(_) => format!("%u{unit:04X}"),
    };
    text.encode_utf16().map(escaped).collect()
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
    push(FLAGS * (STANDARD_COLORS + if comment.is_empty() { 0 } else { HAS_COMMENT }), 3);
    push(comment.len(), if comment.is_empty() { 0 } else { 2 });
    for four in comment.as_bytes().chunks(4) {
        push(four.iter().rev().fold(0, |sum, byte| 96 * sum + usize::from(byte - b' ')), 5);
    }
    // Every writer breaks the text at the same places.
    let text = [b"v115@", &data[..]].concat();
    text.chunks(47).map(String::from_utf8_lossy).collect::<Vec<_>>().join("?")
}
