//! puyop.com board links: `/s/BOARD_MOVES`.

use super::cells::{ROWS, WIDTH, grid_from_end, read_cells, write_cells};
use super::contents::{Contents, PlayedStep, goal_name};
use super::digits::{self, Digits};
use super::read::percent_decoded;
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Facing, Move, Placement, Step};

const DIGITS: Digits = Digits("[]");

/// A field that starts with `=` has a digit to a cell.
const CELLS: [(char, Cell); 8] = [
    ('0', Cell::EMPTY),
    ('1', Cell::RED),
    ('2', Cell::GREEN),
    ('3', Cell::BLUE),
    ('4', Cell::YELLOW),
    ('5', Cell::PURPLE),
    ('6', Cell::GARBAGE),
    ('7', Cell::HARD),
];

/// The site's cells that this game does not have.
const UNKNOWN_CELLS: [(char, &str); 2] = [('8', text!("an iron")), ('9', text!("a wall"))];

/// The second digit of a garbage drop. The first has a bit for each column, lowest on the left.
const DROP: usize = 56;

pub fn read(url: &url::Url) -> Result<Contents, String> {
    let path = percent_decoded(url.path().split('&').next().unwrap_or_default());
    let data = path
        .strip_prefix("/s/")
        .ok_or(t!("the link's path does not start with `/s/`, so it holds no board"))?
        .trim_end_matches('/');
    let (field, moves) = data.split_once('_').unwrap_or((data, ""));
    let grid = match field.strip_prefix('=') {
        Some(cells) => grid_from_end(&read_cells(cells, &CELLS, &UNKNOWN_CELLS)?, WIDTH, ROWS)?,
        None => DIGITS.read_field(field)?,
    };
    let values = DIGITS.values(moves, "moves")?;
    let (moves, []) = values.as_chunks() else {
        return Err(t!("its moves have an odd number of digits; is its end cut off?").into());
    };
    let step = |(index, &[low, high]): (usize, &[usize; 2])| {
        read_move(low, high).ok_or_else(|| {
            let digits = String::from_iter([low, high].map(|value| DIGITS.digit(value)));
            t!(
                "move %{number} of the link is `%{digits}`, which is neither a pair nor a row of garbage",
                digits,
                number = index + 1
            )
        })
    };
    Ok(Contents::new(grid, moves.iter().enumerate().map(step).collect::<Result<_, _>>()?, Vec::new()))
}

/// Reads the two digits of a pair with its move, or of a row of garbage.
fn read_move(low: usize, high: usize) -> Option<PlayedStep> {
    if high == DROP {
        return Some((
            Step::Garbage((0..WIDTH).map(|x| (low >> x & 1) as u8).collect()),
            Some(Move::Garbage),
        ));
    }
    let colors = low + 64 * (high % 2);
    let place = high / 2;
    let pair = Step::Pair(Pair { pivot: digits::color(colors / 5)?, satellite: digits::color(colors % 5)? });
    // Columns count from 1, and a pair that is not placed has none.
    let Some(column) = (place / 4).checked_sub(1) else { return Some((pair, None)) };
    let placement = Placement { column, facing: Facing::ALL[place % 4] };
    if column.max(placement.satellite_column()) >= WIDTH {
        return None;
    }
    Some((pair, Some(placement.into())))
}

/// The link to `contents`. What the site cannot hold is named in `unsupported`.
pub fn write(contents: &Contents, unsupported: &mut Vec<String>) -> String {
    unsupported.extend(contents.goals.iter().map(goal_name));
    let mut moves = String::new();
    for (step, played) in &contents.steps {
        match move_values(step, *played) {
            Some(values) => moves.extend(values.map(|value| DIGITS.digit(value))),
            None => unsupported.push(t!("a garbage drop of more than one row").into()),
        }
    }
    let field = if contents.grid.filled().any(|(_, cell)| cell == Cell::HARD) {
        format!("={}", write_cells(&contents.grid, &CELLS))
    } else {
        DIGITS.write_field(&contents.grid)
    };
    let separator = if moves.is_empty() { "" } else { "_" };
    format!("https://www.puyop.com/s/{field}{separator}{moves}")
}

/// The two digits of a step, as [`read_move`] reads them, or `None` if the site has no such step.
fn move_values(step: &Step, played: Option<Move>) -> Option<[usize; 2]> {
    match step {
        Step::Pair(pair) => {
            let place = match played {
                Some(Move::Place { placement, .. }) => 4 * (placement.column + 1) + placement.facing as usize,
                _ => 0,
            };
            Some([5 * digits::color_index(pair.pivot) + digits::color_index(pair.satellite), 2 * place])
        }
        Step::Garbage(counts) if counts.iter().all(|&count| count <= 1) => {
            Some([counts.iter().rev().fold(0, |mask, &count| mask << 1 | usize::from(count)), DROP])
        }
        _ => None,
    }
}
