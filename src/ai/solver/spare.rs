//! The cells of a puzzle's board that no solution needs.

use std::time::Duration;

use super::probe::{Prober, edited};
use super::{Limits, Search};
use crate::host::{Context, Task};
use crate::mods::game::{GameConfig, Record};
use crate::rules::level::Rows;
use crate::rules::{Cell, Grid, Pos, Status};

/// Asks which cells can be cleared with no change to the list of solutions. Each is answered as it is found,
/// and can be cleared together with all those before it.
#[derive(Serialize, Deserialize)]
pub struct FindSpareCells {
    pub config: GameConfig,
    /// The whole count of its solutions, all of which are held in memory.
    pub count: usize,
    pub threads: usize,
    pub time_limit: Option<Duration>,
}

impl Task for FindSpareCells {
    type Answer = Pos;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Pos>) {
        let prober = Prober::new(context.watchdog(), self.threads, self.time_limit);
        self.find(&prober, |pos| context.send(pos));
    }
}

impl FindSpareCells {
    fn find(&self, prober: &Prober<'_>, answer: impl Fn(Pos)) -> Option<()> {
        let solutions_of = |config: &GameConfig| {
            let (tally, _) = prober.search(config, Search::split(Limits::first(self.count + 1)))?;
            Some(tally.lines)
        };
        let solutions = solutions_of(&self.config)?;
        let first = solutions.first()?;
        let won = prober.play(&self.config, first)?;
        let mut grid = won.state.setup.grid.clone();
        let mut opened = after_opening(&won);
        let mut squares: Vec<Pos> = grid.filled().map(|(pos, _)| pos).collect();
        // From the top, since a cell that holds others up can go only after them.
        squares.sort_by_key(|pos| std::cmp::Reverse(pos.y));
        for pos in squares.into_iter().take_while(|_| !prober.must_stop()) {
            let mut without = grid.clone();
            without[pos] = Cell::EMPTY;
            let cells = Rows(without.to_rows());
            let config = edited(&self.config, |level| level.boards[self.config.board].cells = cells);
            let Some(game) = prober.play(&config, first) else { continue };
            let opened_without = after_opening(&game);
            let changed = opened.filled().filter(|&(pos, cell)| opened_without[pos] != cell).count();
            let may_be_spare = changed <= 1 && game.state.status == Status::Won;
            if may_be_spare && solutions_of(&config).as_ref() == Some(&solutions) {
                grid = without;
                opened = opened_without;
                answer(pos);
            }
        }
        None
    }
}

/// The board that a game's first move is played on.
fn after_opening(game: &Record) -> Grid {
    let mut grid = game.state.setup.grid.clone();
    game.turns[0].events.iter().for_each(|event| event.apply_to(&mut grid));
    grid
}
