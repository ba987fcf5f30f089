//! The kinds of mistake that a review can name, and their words.

use std::fmt;

use crate::text::words::counted;

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mistake {
    LostTheGame,
    LostThePuzzle,
    /// Garbage was coming, and the move did not set off a chain of this many links.
    Unanswered(usize),
    /// The board was near its end, and the move did not set off a chain of this many links.
    HeldTooLong(usize),
    /// The move stacked the column that loses the game to this height.
    LosingColumn(usize),
    /// The move popped this many blobs for little.
    Wasted(usize),
    /// The move did not set off a chain of this many links.
    MissedChain(usize),
    /// The move `fired` only some links of those that the board `held`.
    PoppedEarly {
        fired: usize,
        held: usize,
    },
    /// The piece landed where a chain of this many links would have been set off.
    CoveredTrigger(usize),
    /// The move shortened the chain that the board held.
    CutChain {
        from: usize,
        to: usize,
    },
    /// The best move would have built more links than the played one.
    MissedLinks {
        best: usize,
        played: usize,
    },
    /// The best move would have put more blobs beside their own color.
    Scattered,
    /// The move left a much rougher top than the best one.
    Uneven,
    /// Under the rules for blobs, the move was worse in no way that is easy to name.
    PoorShape,
    /// The move left this many more holes than the best one.
    Holes(usize),
    /// The move did not make a clear of this many lines.
    MissedLines(usize),
    /// The move raised a stack of blocks to this height, which is near the top.
    TooHigh(usize),
    /// The piece in hand was played where the hold's was better, or the other way round.
    WrongPiece,
    /// Under the tetromino rules, the move was worse in no way that is easy to name.
    PoorStack,
}

impl Mistake {
    /// The mistake's name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::LostTheGame => "lost_the_game",
            Self::LostThePuzzle => "lost_the_puzzle",
            Self::Unanswered(_) => "unanswered",
            Self::MissedChain(_) => "missed_chain",
            Self::PoppedEarly { .. } => "popped_early",
            Self::CoveredTrigger(_) => "covered_trigger",
            Self::CutChain { .. } => "cut_chain",
            Self::MissedLinks { .. } => "missed_links",
            Self::HeldTooLong(_) => "held_too_long",
            Self::LosingColumn(_) => "losing_column",
            Self::Wasted(_) => "wasted",
            Self::Scattered => "scattered",
            Self::Uneven => "uneven",
            Self::TooHigh(_) => "too_high",
            Self::WrongPiece => "wrong_piece",
            Self::PoorShape => "poor_shape",
            Self::Holes(_) => "holes",
            Self::MissedLines(_) => "missed_lines",
            Self::PoorStack => "poor_stack",
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let links = |count: usize| counted(count, "link");
        f.write_str(&match *self {
            Self::LostTheGame => t!("This lost the game, which another move would have kept going.").into(),
            Self::LostThePuzzle => t!("After this, the puzzle could no longer be solved.").into(),
            Self::Unanswered(count) => t!(
                "Garbage was coming, and a chain of %{links} was there to answer it.",
                links = links(count)
            ),
            Self::MissedChain(count) => t!("This missed a chain of %{links}.", links = links(count)),
            Self::PoppedEarly { fired, held } => t!(
                "This set off only %{fired} of a chain of %{links}.",
                fired = links(fired),
                links = links(held)
            ),
            Self::CoveredTrigger(count) => {
                t!("This covered the trigger of a chain of %{links}.", links = links(count))
            }
            Self::CutChain { from, to: 0 } => t!("This spoiled a chain of %{links}.", links = links(from)),
            Self::CutChain { from, to } => {
                t!("This cut a chain of %{links} down to %{left}.", links = links(from), left = links(to))
            }
            Self::MissedLinks { best, played: 0 } => {
                t!("Another place would have built a chain of %{links}.", links = links(best))
            }
            Self::MissedLinks { best, played } => t!(
                "Another place would have built %{links}, not %{built}.",
                links = links(best),
                built = links(played)
            ),
            Self::HeldTooLong(count) => t!(
                "The board was in danger, and this piece could have set off a chain of %{links}.",
                links = links(count)
            ),
            Self::LosingColumn(rows) => {
                t!("This stacked the column that loses the game %{rows} high, with room elsewhere.", rows)
            }
            Self::Wasted(count) => {
                t!("This popped %{count} blobs that could have been part of a longer chain.", count)
            }
            Self::Scattered => t!("Another place would have joined more blobs to their own color.").into(),
            Self::Uneven => t!("This left a tower or a pit, which the next pieces fit badly.").into(),
            Self::TooHigh(rows) => t!("This raised the stack to row %{rows}, close to the top.", rows),
            Self::WrongPiece => {
                t!("The hold gave a choice of two pieces, and the other one fitted better.").into()
            }
            Self::PoorShape => t!("This left the next pieces less to build on.").into(),
            Self::Holes(count) => {
                t!("This left %{holes} that another move would not have.", holes = counted(count, "hole"))
            }
            Self::MissedLines(count) => {
                t!("This missed a clear of %{lines}.", lines = counted(count, "line"))
            }
            Self::PoorStack => t!("This left no good place for the next pieces.").into(),
        })
    }
}
