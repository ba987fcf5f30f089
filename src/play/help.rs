//! Hints by degrees, and the solution played out, for a player who is stuck.

use std::time::Duration;

use super::playthrough::Playthrough;
use super::records::Records;
use crate::ai::solver::{Advice, Hint, Line};
use crate::mods::game::{GameConfig, Session};
use crate::play::realtime::PlayerSlot;
use crate::rules::{Cell, Mode, Move, Status, Target, Turn};
use crate::store::Best;

/// What a hint has to say.
#[derive(Clone, Debug, PartialEq)]
pub enum Clue {
    Searching,
    /// After this many moves that pop nothing, the trigger goes off.
    Idea {
        quiet_moves: usize,
        trigger: Trigger,
    },
    /// Where some of the piece goes, from 0.
    Column(usize),
    /// The column that an action is aimed at, from 0.
    Aim(usize),
    Move(Move),
    /// There is no way on until this many moves are undone.
    Undo(usize),
    Unsolvable,
    Failed(String),
}

/// The first thing to go in a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Color(Cell),
    Rows {
        count: usize,
        is_spin: bool,
    },
    /// A mod's doing, which has no words here.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Degree {
    Idea,
    Column,
    Move,
    Solution,
}

/// A question about one position, which lapses when the position changes.
pub(super) struct Help {
    board: usize,
    position: (GameConfig, Line),
    degree: Degree,
    search: Option<Hint>,
    answer: Option<Result<Advice, String>>,
    /// The game with the winning line played on under its mods, to see what that does.
    rehearsal: Option<Session>,
}

fn position(slot: &PlayerSlot) -> Option<(GameConfig, Line)> {
    let mut config = slot.session.config().clone();
    config.scripts.retain(|script| script.is_of_the_game());
    Some((config, slot.session.record()?.moves()))
}

fn idea(turns: &[Turn]) -> Clue {
    let chosen = turns.iter().filter(|turn| turn.played != Some(Move::Garbage));
    let quiet_moves = chosen.take_while(|turn| turn.links().next().is_none()).count();
    let trigger = turns.iter().flat_map(Turn::links).next().and_then(|link| match link.feat {
        Some(feat) => Some(Trigger::Rows { count: feat.lines, is_spin: feat.spin.is_some() }),
        None => {
            link.groups.iter().map(|group| group.color).find(|color| color.is_color()).map(Trigger::Color)
        }
    });
    Clue::Idea { quiet_moves, trigger: trigger.unwrap_or(Trigger::Other) }
}

impl Help {
    fn start(board: usize, position: (GameConfig, Line), degree: Degree) -> Self {
        let played = if degree == Degree::Solution { Line::new() } else { position.1.clone() };
        let search = Some(Hint::start(position.0.clone(), played));
        Self { board, position, degree, search, answer: None, rehearsal: None }
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some() || self.rehearsal.as_ref().is_some_and(Session::is_busy)
    }

    fn way_on(&self) -> Option<&Line> {
        if let Some(Ok(Advice::Way { undo: 0, line })) = &self.answer { Some(line) } else { None }
    }

    fn poll(&mut self) {
        if let Some(search) = &mut self.search {
            self.answer = search.poll().map_err(|failure| failure.to_string()).transpose();
            self.search.take_if(|_| self.answer.is_some());
            let (config, played) = &self.position;
            let line = self.way_on().filter(|_| self.degree == Degree::Idea);
            self.rehearsal = line.map(|line| Session::new(config.clone(), [&played[..], line].concat()));
        }
        if let Some(rehearsal) = &mut self.rehearsal {
            rehearsal.poll(Duration::ZERO);
        }
    }

    fn clue(&self, slot: &PlayerSlot) -> Option<Clue> {
        let line = match self.answer.as_ref()? {
            Ok(Advice::Way { undo: 0, line }) => line,
            Ok(Advice::Way { undo, .. }) => return Some(Clue::Undo(*undo)),
            Ok(Advice::Unsolvable) => return Some(Clue::Unsolvable),
            Err(cause) => return Some(Clue::Failed(cause.clone())),
        };
        let played = *line.iter().find(|played| **played != Move::Garbage)?;
        let column = || slot.session.record()?.state.landing(played).ok()?.iter().map(|fall| fall.to.x).min();
        match self.degree {
            Degree::Idea => {
                Some(idea(self.rehearsal.as_ref()?.record()?.turns.get(self.position.1.len() + 1..)?))
            }
            Degree::Column => Some(match played {
                Move::Act { target: Target::Square(x, _), .. } => Clue::Aim(x.into()),
                _ => column().map_or(Clue::Move(played), Clue::Column),
            }),
            Degree::Move | Degree::Solution => Some(Clue::Move(played)),
        }
    }
}

impl Playthrough {
    pub fn offers_help(&self) -> bool {
        self.level.mode() == Mode::Puzzle && !self.level.goals.is_empty() && !self.is_in_a_run()
    }

    /// The hint that has been asked for, and the board that it is about.
    pub fn clue(&self) -> Option<(usize, Clue)> {
        let help = self.help.as_ref()?;
        Some((help.board, help.clue(&self.simulation.slots[help.board]).unwrap_or(Clue::Searching)))
    }

    pub(super) fn ask_for_hint(&mut self) {
        if !self.offers_help() || self.slot().ending() == Some(Status::Won) {
            return;
        }
        self.was_hinted = true;
        match &mut self.help {
            Some(help) if help.board == self.active => {
                help.degree = match help.degree {
                    Degree::Idea => Degree::Column,
                    Degree::Column | Degree::Move => Degree::Move,
                    Degree::Solution => Degree::Solution,
                }
            }
            _ => self.help = position(self.slot()).map(|at| Help::start(self.active, at, Degree::Idea)),
        }
    }

    pub(super) fn ask_for_solution(&mut self) {
        self.help = position(self.slot()).map(|at| Help::start(self.active, at, Degree::Solution));
    }

    pub(super) fn tend_help(&mut self, records: &mut Records) {
        self.help
            .take_if(|help| position(&self.simulation.slots[help.board]).as_ref() != Some(&help.position));
        let Some(help) = &mut self.help else { return };
        help.poll();
        let (board, degree) = (help.board, help.degree);
        let Some(line) = help.way_on().filter(|_| matches!(degree, Degree::Move | Degree::Solution)).cloned()
        else {
            return;
        };
        if !std::mem::replace(&mut self.attempt.to_beat.seen, true) {
            self.keep(Best { seen: true, ..Best::default() }, records);
        }
        if degree == Degree::Solution {
            self.simulation.show(board, line);
            (self.help, self.attempt.was_shown) = (None, true);
            self.attempt.judged.clear();
        }
    }
}
