//! Why a move cannot be read or played.

use crate::rules::{Aim, Illegal, Move, State, parse_token};
use crate::text::language::tr;
use crate::text::words::{clip, suggestion};

/// Splits `text` at spaces and commas, but not at the comma inside a target such as `pluck:1,2`.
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

/// Reads a token such as `3N`, or `3N@120` for one that is made at that frame.
fn timed(token: &str, width: usize) -> Option<Move> {
    let (token, frame) = token.split_once('@').unwrap_or((token, "0"));
    Some(parse_token(token, width)?.at(frame.parse().ok()?))
}

/// Reads tokens that are separated by spaces or commas, in either case.
pub fn parse_moves(text: &str, width: usize) -> Result<Vec<Move>, String> {
    let moves = tokens(text).into_iter().enumerate().map(|(index, token)| {
        timed(&token, width).ok_or_else(|| {
            let number = index + 1;
            let token = clip(&token, 24);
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
        text += &self.explain(tr(state.settings().rules.labels().piece));
        if let (Self::UnknownAction, Move::Act { action, .. }) = (self, played) {
            let known: Vec<&str> = state.content().actions.iter().map(|kind| kind.name.as_str()).collect();
            text += &match known.is_empty() {
                true => t!("expected a column and N, E, S or W, such as `3N`, or `--`").into(),
                false => suggestion(action.as_str(), &known),
            };
        }
        text
    }

    /// The reason alone. `piece` is what the rule set calls a piece.
    fn explain(self, piece: &str) -> String {
        match self {
            Self::Over(status) => {
                t!("the game is already %{status}", status = tr(status.name()))
            }
            Self::PieceIsNext => t!("the next step is a %{piece}, not a garbage drop", piece),
            Self::GarbageIsNext => t!("the next step is a garbage drop, written `--`").into(),
            Self::ActionIsNext(name) => t!("the next step is the action `%{name}`", name),
            Self::NoPiece => t!("there is no %{piece} to place", piece),
            Self::UnknownAction => t!("no mod has this action; ").into(),
            Self::NoUseLeft => t!("the action is not the next step, and has no use left").into(),
            Self::WrongTarget(Aim::None) => t!("the action has no target, so write its name alone").into(),
            Self::WrongTarget(Aim::Column) => t!("the action takes a column, as in `NAME:2`").into(),
            Self::WrongTarget(Aim::Cell) => {
                t!("the action takes a column and a row, as in `NAME:1,2`").into()
            }
            Self::TargetOffTheBoard => t!("its target is outside the board").into(),
            Self::Declined => t!("the action's mod does not allow it here").into(),
            Self::PickIsNext => t!("a card has to be picked first, as in `pick:1`").into(),
            Self::NoOffer => t!("no cards are on offer").into(),
            Self::NoSuchCard => t!("fewer cards than that are on offer").into(),
            Self::NoTimer => t!("no timer is running").into(),
            Self::NoHold => t!("the %{piece} cannot be held", piece),
            Self::OffTheBoard => t!("the %{piece} would be outside the board", piece),
            Self::OutOfReach => t!("the %{piece} cannot reach that place", piece),
            Self::WrongSpin => t!(
                "the %{piece} gets there only with another spin: `t` for full, `m` for mini, or neither",
                piece
            ),
        }
    }
}
