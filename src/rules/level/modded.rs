//! The parts of a level that only its mods can make sense of. Reading the file keeps them by name.

use std::collections::BTreeSet;

use super::{Board, Level};
use crate::rules::data::split_form;
use crate::rules::parts::owner_of;
use crate::rules::{Cell, Goal, ModContent, Step};
use crate::text::Problem;
use crate::text::words::{clip, normalize_name, suggestion};

impl Board {
    /// The cells of mods that it has, on the board or in its pieces.
    pub fn mod_cells(&self) -> BTreeSet<Cell> {
        let in_pieces = self.queue.iter().chain(&self.held).flat_map(Step::cells);
        self.cells.0.iter().flatten().copied().chain(in_pieces).filter(|cell| cell.is_modded()).collect()
    }
}

impl Level {
    /// Gives the legend each cell of `content` that a board has come to use.
    pub fn extend_legend(&mut self, content: &ModContent) {
        for cell in self.boards.iter().flat_map(Board::mod_cells) {
            if let Some(kind) = content.kind(cell) {
                self.legend.entry(cell).or_insert_with(|| kind.id.clone());
            }
        }
    }

    /// Stops carrying a mod, which is then looked up like any other.
    pub fn drop_script(&mut self, name: &str) {
        self.scripts.retain(|other, _| normalize_name(other) != normalize_name(name));
    }

    /// The problem with the part `id` at `path`. It has this `cause`, unless the whole mod is missing.
    fn missing_part(
        &self,
        path: &str,
        id: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
        cause: String,
    ) -> Problem {
        let owner = owner_of(id);
        let is_running =
            known.into_iter().any(|other| normalize_name(owner_of(other.as_ref())) == normalize_name(owner));
        let id = clip(id, 80);
        let owner = clip(owner, 60);
        let cause = match self.has_mod(&owner) {
            _ if is_running || owner.is_empty() => cause,
            true => t!("the mod `%{owner}` is missing, has stopped, or has no `%{id}`", owner, id),
            false => t!("`%{id}` needs the mod `%{owner}`; add it to `mods`", id, owner),
        };
        self.origin.problem(path, cause)
    }

    /// Fails unless the running mods declare each cell, action and piece that a board names.
    pub(super) fn check_parts(&self, index: usize, content: &ModContent) -> Result<(), Problem> {
        let board = &self.boards[index];
        if let Some(cell) = board.mod_cells().into_iter().find(|&cell| content.kind(cell).is_none()) {
            let id = self.legend.get(&cell).map_or("", String::as_str);
            let known: Vec<&str> = content.declared().map(|(_, kind)| &*kind.id).collect();
            let cause = match content.find_cell(split_form(id).0).map(|_| content.cell_named(id)) {
                Some(Ok(_)) => t!("the legend already has this number or this cell").into(),
                Some(Err(cause)) => cause,
                None => {
                    t!("unknown cell `%{id}`; %{advice}", id = clip(id, 80), advice = suggestion(id, &known))
                }
            };
            return Err(self.missing_part(&format!("legend.{}", cell.number()), id, known, cause));
        }
        let in_queue = board
            .queue
            .iter()
            .enumerate()
            .filter_map(|(at, step)| Some((step.action()?, format!("queue.{at}"))));
        for (name, key) in in_queue.chain(board.actions.keys().map(|&name| (name, "actions".into()))) {
            content
                .check_action(name)
                .map_err(|cause| self.origin.problem(&format!("board.{index}.{key}"), cause))?;
        }
        let queued = board.queue.iter().enumerate().map(|(number, step)| (step, Some(number)));
        for (step, number) in queued.chain(board.held.iter().map(|step| (step, None))) {
            if let Step::Modded(piece) = step
                && let Err(cause) = content.piece_shape(step)
            {
                let key = number.map_or("held".into(), |number| format!("queue.{number}"));
                let known = content.pieces.iter().map(|kind| &kind.id);
                return Err(self.missing_part(&format!("board.{index}.{key}"), &piece.id, known, cause));
            }
        }
        Ok(())
    }

    /// The level's goals, with the defaults of the mods' goals filled in.
    pub(super) fn goals_under(&self, content: &ModContent) -> Result<Vec<Goal>, Problem> {
        let complete = |(index, goal): (usize, &Goal)| {
            let known = content.goals.iter().map(|spec| &spec.id);
            content
                .complete_goal(goal)
                .map_err(|cause| self.missing_part(&format!("goal.{index}"), goal.kind_name(), known, cause))
        };
        self.goals.iter().enumerate().map(complete).collect()
    }
}
