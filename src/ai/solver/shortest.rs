//! The solution with the fewest steps, which shows whether a puzzle needs all of its pieces.

use std::time::Duration;

use super::probe::{Prober, edited};
use super::{Limits, Line, Search, Tally, steps_in};
use crate::host::{Context, Task};
use crate::mods::game::GameConfig;
use crate::rules::write_moves;
use crate::text::words::counted;

/// The shortest solution that is known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortest {
    pub line: Line,
    /// The line as a level's file writes it.
    pub moves: String,
    pub steps: usize,
    /// How many pieces it leaves in the queue and in the hold box.
    pub unused_pieces: usize,
}

impl Shortest {
    /// Such as `2 pieces unused`. `None` if it uses every piece.
    pub fn waste(&self) -> Option<String> {
        (self.unused_pieces > 0)
            .then(|| t!("%{pieces} unused", pieces = counted(self.unused_pieces, "piece")))
    }
}

/// Asks for the shortest solution. The shortest of the listed ones is answered at once, and a shorter one may
/// follow.
#[derive(Serialize, Deserialize)]
pub struct FindShortest {
    pub config: GameConfig,
    /// What is known of the solutions. With none listed there is no answer.
    pub tally: Tally,
    pub threads: usize,
    pub time_limit: Option<Duration>,
}

impl Task for FindShortest {
    type Answer = Shortest;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Shortest>) {
        let prober = Prober::new(context.watchdog(), self.threads, self.time_limit);
        self.find(&prober, |shortest| context.send(shortest));
    }
}

impl FindShortest {
    fn find(&self, prober: &Prober<'_>, answer: impl Fn(Shortest)) -> Option<()> {
        let answer_with = |line: &Line| {
            let state = prober.play(&self.config, line)?.state;
            let moves = write_moves(line, state.settings());
            answer(Shortest {
                line: line.clone(),
                moves,
                steps: steps_in(line),
                unused_pieces: state.pieces_left(),
            });
            Some(*state.settings())
        };
        let listed = self.tally.lines.iter().min_by_key(|line| steps_in(line))?;
        let settings = answer_with(listed)?;
        if self.tally.complete && self.tally.count == self.tally.lines.len() as u64 {
            return None;
        }
        // A shorter queue is far quicker to search. But a hold reaches further into it, and mods can see it.
        let may_cut_queue = !settings.hold && self.config.scripts.is_empty();
        let fewest_steps = usize::from(may_cut_queue);
        for steps in fewest_steps..steps_in(listed) {
            let search = Search::split(Limits::first(1));
            let (tally, _) = if may_cut_queue {
                let cut = edited(&self.config, |level| level.boards[self.config.board].queue.truncate(steps));
                prober.search(&cut, search)?
            } else {
                prober.search(&self.config, search.within(steps))?
            };
            if let Some(line) = tally.lines.first() {
                return answer_with(line).map(drop);
            }
        }
        None
    }
}
