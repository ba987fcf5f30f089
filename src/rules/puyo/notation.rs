//! Moves as text: `3N`, `34` and `--`.

use super::{Facing, Move, Placement};
use crate::words::clip;

const LETTERS: [char; 4] = ['N', 'E', 'S', 'W'];

/// On a wider board, `12` could be one column or two.
const WIDEST_WITH_TWO_COLUMN_TOKENS: usize = 9;

impl Move {
    /// The move's token on a board of this width.
    pub fn token(self, width: usize) -> String {
        let Self::Place { placement, .. } = self else {
            return "--".to_owned();
        };
        let (pivot, satellite) = (placement.column, placement.satellite_column());
        if pivot != satellite && pivot.max(satellite) < width && width <= WIDEST_WITH_TWO_COLUMN_TOKENS {
            format!("{}{}", pivot + 1, satellite + 1)
        } else {
            format!("{}{}", pivot + 1, LETTERS[placement.facing as usize])
        }
    }
}

pub fn write_moves(moves: &[Move], width: usize) -> String {
    moves.iter().map(|played| played.token(width)).collect::<Vec<_>>().join(" ")
}

/// Reads tokens that are separated by spaces or commas, in either case.
pub fn parse_moves(text: &str, width: usize) -> Result<Vec<Move>, String> {
    let tokens = text.split(|c: char| c.is_whitespace() || c == ',').filter(|token| !token.is_empty());
    let moves = tokens.enumerate().map(|(index, token)| {
        parse_token(token, width).ok_or_else(|| {
            let (number, token) = (index + 1, clip(token, 12));
            format!("move {number} ({token}): expected a column and N, E, S or W, such as `3N`, or `--`")
        })
    });
    moves.collect()
}

fn parse_token(token: &str, width: usize) -> Option<Move> {
    if token == "--" {
        return Some(Move::Garbage);
    }
    let mut chars = token.chars();
    let last = chars.next_back()?.to_ascii_uppercase();
    let pivot: u8 = chars.as_str().parse().ok()?;
    let facing = match last.to_digit(10) {
        None => Facing::ALL[LETTERS.iter().position(|&letter| letter == last)?],
        Some(_) if width > WIDEST_WITH_TWO_COLUMN_TOKENS => return None,
        Some(satellite) if satellite == u32::from(pivot) + 1 => Facing::East,
        Some(satellite) if satellite + 1 == u32::from(pivot) => Facing::West,
        Some(_) => return None,
    };
    Some(Placement { column: usize::from(pivot.checked_sub(1)?), facing }.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str, width: usize) -> String {
        write_moves(&parse_moves(text, width).unwrap(), width)
    }

    #[test]
    fn a_flat_pair_is_two_columns_up_to_nine_wide() {
        assert_eq!(rewritten(" 3n, 3E\t32 -- 6S", 6), "3N 34 32 -- 6S");
        assert_eq!(rewritten("3E 12W", 12), "3E 12W");
    }

    #[test]
    fn a_bad_token_is_named_with_its_number() {
        for token in ["0N", "35", "33", "N", "3", "3X", "999N", "３Ｎ", "-"] {
            let cause = parse_moves(&format!("1N {token}"), 6).unwrap_err();
            assert!(cause.starts_with(&format!("move 2 ({token})")), "{cause}");
        }
        assert!(parse_moves("12", 12).is_err());
    }
}
