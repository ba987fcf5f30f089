//! Why a move cannot be read or played.

use std::fmt;

use crate::language::tr;
use crate::rules::{Illegal, Move, State, parse_token};
use crate::words::clip;

/// Reads tokens that are separated by spaces or commas, in either case.
pub fn parse_moves(text: &str, width: usize) -> Result<Vec<Move>, String> {
    let tokens = text.split(|c: char| c.is_whitespace() || c == ',').filter(|token| !token.is_empty());
    let moves = tokens.enumerate().map(|(index, token)| {
        parse_token(token, width).ok_or_else(|| {
            let (number, token) = (index + 1, clip(token, 12));
            t!(
                "move %{number} (%{token}): expected a column and N, E, S or W, such as `3N`, or `--`",
                number,
                token
            )
        })
    });
    moves.collect()
}

impl Illegal {
    /// The reason, with the move that it is about.
    pub fn about(self, played: Move, state: &State) -> String {
        let mut text = t!(
            "move %{number} (%{token}): ",
            number = state.turn + 1,
            token = played.token(state.settings())
        );
        let _ = self.explain(&mut text, tr(state.settings().rules.labels().piece));
        text
    }

    fn explain(self, f: &mut impl fmt::Write, piece: &str) -> fmt::Result {
        match self {
            Self::Over(status) => {
                f.write_str(&t!("the game is already %{status}", status = tr(status.name())))
            }
            Self::PieceIsNext => f.write_str(&t!("the next step is a %{piece}, not a garbage drop", piece)),
            Self::GarbageIsNext => f.write_str(t!("the next step is a garbage drop, written `--`")),
            Self::NoHold => f.write_str(&t!("the %{piece} cannot be held", piece)),
            Self::OffTheBoard => f.write_str(&t!("the %{piece} would be outside the board", piece)),
            Self::OutOfReach => f.write_str(&t!("the %{piece} cannot reach that place", piece)),
            Self::WrongSpin => f.write_str(&t!(
                "the %{piece} gets there only with another spin: `t` for full, `m` for mini, or neither",
                piece
            )),
        }
    }
}
