//! Why a move cannot be read or played.

use std::fmt;

use crate::rules::{Aim, Illegal, Move, State, parse_token};
use crate::text::language::tr;
use crate::text::words::{clip, suggestion};

/// Those that spaces or commas part. The comma of `pluck:1,2` parts nothing.
fn tokens(text: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    for (index, part) in text.split_whitespace().flat_map(|word| word.split(',').enumerate()) {
        let is_a_row = index > 0 && part.split('@').next().is_some_and(|row| row.parse::<u32>().is_ok());
        match tokens.last_mut() {
            Some(last) if is_a_row && last.contains(':') && !last.contains(',') => last.extend([",", part]),
            _ if part.is_empty() => {}
            _ => tokens.push(part.to_owned()),
        }
    }
    tokens
}

/// Such as `3N`, or `3N@120` for one that is made at that frame.
fn timed(token: &str, width: usize) -> Option<Move> {
    let (token, frame) = token.split_once('@').unwrap_or((token, "0"));
    Some(parse_token(token, width)?.at(frame.parse().ok()?))
}

/// Reads tokens that are separated by spaces or commas, in either case.
pub fn parse_moves(text: &str, width: usize) -> Result<Vec<Move>, String> {
    let moves = tokens(text).into_iter().enumerate().map(|(index, token)| {
        timed(&token, width).ok_or_else(|| {
            let (number, token) = (index + 1, clip(&token, 24));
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
        if let (Self::UnknownAction, Move::Act { action, .. }) = (self, played) {
            let known: Vec<&str> = state.content().actions.iter().map(|kind| kind.name.as_str()).collect();
            text += &match known.is_empty() {
                true => t!("expected a column and N, E, S or W, such as `3N`, or `--`").into(),
                false => suggestion(action.as_str(), &known),
            };
        }
        text
    }

    fn explain(self, f: &mut impl fmt::Write, piece: &str) -> fmt::Result {
        match self {
            Self::Over(status) => {
                f.write_str(&t!("the game is already %{status}", status = tr(status.name())))
            }
            Self::PieceIsNext => f.write_str(&t!("the next step is a %{piece}, not a garbage drop", piece)),
            Self::GarbageIsNext => f.write_str(t!("the next step is a garbage drop, written `--`")),
            Self::ActionIsNext(name) => f.write_str(&t!("the next step is the action `%{name}`", name)),
            Self::NoPiece => f.write_str(&t!("there is no %{piece} to place", piece)),
            Self::UnknownAction => f.write_str(t!("no mod has this action; ")),
            Self::NoUseLeft => f.write_str(t!("the action is not the next step, and has no use left")),
            Self::WrongTarget(Aim::None) => {
                f.write_str(t!("the action has no target, so write its name alone"))
            }
            Self::WrongTarget(Aim::Column) => f.write_str(t!("the action takes a column, as in `NAME:2`")),
            Self::WrongTarget(Aim::Cell) => {
                f.write_str(t!("the action takes a column and a row, as in `NAME:1,2`"))
            }
            Self::TargetOffTheBoard => f.write_str(t!("its target is outside the board")),
            Self::Declined => f.write_str(t!("the action's mod does not allow it here")),
            Self::PickIsNext => f.write_str(t!("a card has to be picked first, as in `pick:1`")),
            Self::NoOffer => f.write_str(t!("no cards are on offer")),
            Self::NoSuchCard => f.write_str(t!("fewer cards than that are on offer")),
            Self::NoTimer => f.write_str(t!("no timer is running")),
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
