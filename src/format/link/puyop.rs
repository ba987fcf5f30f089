//! puyop.com board links: `/s/BOARD_MOVES`.

use super::digits::{self, Digits};
use super::fit::goal_name;
use super::{Shared, WIDTH};
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Facing, Move, Placement, Step};

const DIGITS: Digits = Digits("[]");

pub fn read(path: &str) -> Result<Shared, String> {
    let data = path
        .strip_prefix("/s/")
        .ok_or(t!("the link's path does not start with `/s/`, so it holds no board"))?;
    let (field, moves) = data.split_once('_').unwrap_or((data, ""));
    if field.starts_with('=') {
        return Err(t!(
            "the link's field is in the `=` form for hard garbage and walls, which cannot be read"
        )
        .into());
    }
    let values = DIGITS.values(moves, "moves")?;
    let (moves, []) = values.as_chunks() else {
        return Err(t!("the link's moves have an odd number of digits; is its end cut off?").into());
    };
    let step = |(index, &[low, high]): (usize, &[usize; 2])| {
        read_move(low + 64 * high)
            .ok_or_else(|| t!("move %{number} of the link is not a pair and a place", number = index + 1))
    };
    let steps = moves.iter().enumerate().map(step).collect::<Result<_, _>>()?;
    Ok(Shared::new(DIGITS.read_field(field)?, steps, Vec::new()))
}

fn read_move(code: usize) -> Option<(Step, Option<Move>)> {
    let (colors, place) = (code % 128, code / 128);
    let pair = Pair { pivot: digits::color(colors / 5)?, satellite: digits::color(colors % 5)? };
    let placement = Placement { column: (place / 4).checked_sub(1)?, facing: Facing::ALL[place % 4] };
    (placement.column.max(placement.satellite_column()) < WIDTH)
        .then(|| (Step::Pair(pair), Some(placement.into())))
}

pub fn write(shared: &Shared, unfit: &mut Vec<String>) -> String {
    unfit.extend(shared.goals.iter().map(goal_name));
    unfit.extend(shared.grid.filled().any(|(_, cell)| cell == Cell::HARD).then(|| t!("hard garbage").into()));
    let mut moves = String::new();
    for step in &shared.steps {
        match step {
            (Step::Pair(pair), Some(Move::Place { placement, .. })) => {
                let colors = 5 * digits::color_index(pair.pivot) + digits::color_index(pair.satellite);
                let code = colors + 128 * (4 * (placement.column + 1) + placement.facing as usize);
                moves.extend([code % 64, code / 64].map(|value| DIGITS.digit(value)));
            }
            (Step::Pair(_) | Step::Tetromino(_) | Step::Modded(_), _) => {
                unfit.push(t!("a queue of pairs that are not placed").into())
            }
            (Step::Garbage(_), _) => unfit.push(t!("a garbage drop").into()),
        }
    }
    let joint = if moves.is_empty() { "" } else { "_" };
    format!("https://www.puyop.com/s/{}{joint}{moves}", DIGITS.write_field(&shared.grid))
}
