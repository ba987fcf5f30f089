//! Generates puzzles in the background, under the rules and the mods of a level.

use std::sync::Arc;
use std::time::Duration;

use super::spare_cores;
use crate::ai::generator::{Generator, MAX_PIECES, Request};
use crate::host::clock::Stopwatch;
use crate::mods::game::{GameConfig, new_seed};
use crate::rules::level::Board;
use crate::rules::{ModContent, Mode, Settings, Step};
use crate::text::words::grouped;

/// How long it looks for one puzzle.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// Asks for a puzzle with the goals, the colors, the actions and the number of pieces of the board in `config`.
pub fn request_like(config: GameConfig, settings: &Settings, content: &ModContent) -> Request {
    let board = &config.level.boards[config.board];
    let mut actions = board.actions.clone();
    for name in board.queue.iter().filter_map(Step::action) {
        *actions.entry(name).or_default() += 1;
    }
    actions.retain(|&name, uses| *uses > 0 && content.action(name).is_some());
    actions.values_mut().for_each(|uses| *uses = (*uses).min(MAX_PIECES as u16));
    let pieces = board.queue.iter().filter(|step| step.is_piece()).count();
    let pieces = pieces.clamp(actions.is_empty().into(), MAX_PIECES);
    let mut request =
        Request { pieces, actions, colors: settings.colors, seed: new_seed(), ..Request::new(config) };
    request.replace_pieces(content);
    request
}

/// A running search for the puzzles of one [`Request`]. Dropping it stops its job.
pub struct Generation {
    generator: Generator,
    /// How many of the next puzzles the user has seen before.
    to_skip: usize,
    /// How long it has looked for the next puzzle.
    stopwatch: Stopwatch,
}

impl Generation {
    /// A seed always gives the same puzzles, so `to_skip` says how many of them the user has already seen.
    pub fn start(mut request: Request, to_skip: usize) -> Self {
        Arc::make_mut(&mut request.config.level).set_mode(Mode::Puzzle);
        Self { generator: Generator::start(request, spare_cores()), to_skip, stopwatch: Stopwatch::start() }
    }

    /// The next puzzle, if it has been found. An error, which is text for the user, ends the search. It never waits.
    pub fn poll(&mut self) -> Result<Option<Board>, String> {
        while let Some(board) = self.generator.poll()? {
            self.stopwatch = Stopwatch::start();
            if self.to_skip == 0 {
                return Ok(Some(board));
            }
            self.to_skip -= 1;
        }
        if self.time_left().is_zero() {
            return Err(t!(
                "Nothing came of %{count} tries: %{advice}.",
                count = self.tries(),
                advice = self.generator.advice()
            ));
        }
        Ok(None)
    }

    /// How many boards have been tried and how much time is left, for the user.
    pub fn status(&self) -> String {
        t!("%{count} tried, %{seconds} s left", count = self.tries(), seconds = self.time_left().as_secs())
    }

    fn tries(&self) -> String {
        grouped(self.generator.attempts() as i64)
    }

    fn time_left(&self) -> Duration {
        TIME_LIMIT.saturating_sub(self.stopwatch.elapsed())
    }
}
