//! Joins a level to what its mods declare, and checks that they fit.

use std::sync::Arc;

use super::{Level, Practice};
use crate::rules::{ModContent, Mode, Overrides, Rng, Settings, Setup, Step};
use crate::text::Problem;
use crate::text::words::counted;

impl Level {
    /// All that a game on one board starts from. `from_mods` are the settings that the mods ask for.
    pub fn setup(
        &self,
        board: usize,
        from_mods: &Overrides,
        mut content: ModContent,
        seed: &str,
    ) -> Result<Setup, Problem> {
        self.check_fit(board, from_mods)?;
        self.check_parts(board, &content)?;
        content.allot_actions(&self.boards[board].actions, &self.boards[board].queue, self.mode());
        let settings = Settings {
            has_mod_pieces: !content.pieces.is_empty(),
            deals_no_pieces: content.deals_no_pieces,
            is_practice: self.is_practice(),
            ..self.settings_of(board, from_mods)
        };
        Ok(Setup {
            settings,
            mode: self.mode(),
            opening: self.opening,
            goals: self.goals_under(&content)?,
            grid: self.grid_of(board, from_mods),
            queue: self.boards[board].queue.clone(),
            held: self.boards[board].held.clone(),
            content: Arc::new(content),
            dealer: settings.family().dealer(&settings, seed),
            dice: Rng::stream(seed, "garbage"),
        })
    }

    /// Whether a board's cells and drops fit its size. A mod may set that size, so reading the
    /// file cannot tell.
    pub fn check_fit(&self, index: usize, from_mods: &Overrides) -> Result<(), Problem> {
        let board = &self.boards[index];
        let settings = self.settings_of(index, from_mods);
        let width = settings.width;
        let fail =
            |path: &str, cause: String| Err(self.origin.problem(&format!("board.{index}.{path}"), cause));
        if self.mode() == Mode::Versus && self.boards.len() > 2 {
            let cause =
                t!("versus is for one or two boards, but the level has %{count}", count = self.boards.len());
            return Err(self.origin.problem("mode", cause));
        }
        if let Some(found) = board.cells.0.first().map(Vec::len).filter(|&found| found != width) {
            let cells = counted(found, "cell");
            let cause = t!(
                "each row has %{cells}, but the board's `width` is %{width}; change one of them",
                cells,
                width
            );
            return fail("cells.0", cause);
        }
        if board.cells.0.len() > settings.rows() {
            let found = board.cells.0.len();
            let room = settings.rows();
            let cause = t!(
                "`cells` has %{found} rows, but the board's `height` leaves room for %{room}",
                found,
                room
            );
            return fail("cells", cause);
        }
        let mut ghost = self.practice.iter().flat_map(Practice::squares);
        if ghost.any(|(pos, _)| pos.x >= width || pos.y >= settings.height) {
            return Err(self.origin.problem("practice", t!("the ghost does not fit on the board")));
        }
        for (number, step) in board.queue.iter().enumerate() {
            if let Step::Garbage(counts) = step
                && counts.len() != width
            {
                let found = counted(counts.len(), "column");
                let cause =
                    t!("this garbage drop has %{found}, but the board's `width` is %{width}", found, width);
                return fail(&format!("queue.{number}"), cause);
            }
        }
        Ok(())
    }
}
