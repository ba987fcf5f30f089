//! Hints that tell more and more, and the solution played out, for a player who is stuck in a puzzle.

use std::time::Duration;

use crate::ai::solver::{Advice, Hint, Line};
use crate::mods::game::{GameConfig, Session};
use crate::play::live_game::LiveGame;
use crate::play::realtime::PlayerSlot;
use crate::play::results::Records;
use crate::rules::level::Level;
use crate::rules::{Cell, Link, Move, Status, Target, Turn};

/// What a hint says.
#[derive(Clone, Debug, PartialEq)]
pub enum Clue {
    Searching,
    /// After this many moves that clear nothing, the trigger goes off.
    Idea {
        quiet_moves: usize,
        trigger: Trigger,
    },
    /// A column, from 0, in which some of the next piece goes.
    Column(usize),
    /// The column, from 0, at which the next action is aimed.
    Aim(usize),
    Move(Move),
    /// The puzzle cannot be won until this many moves are undone.
    Undo(usize),
    Unsolvable,
    /// The search has failed, for this reason.
    Failed(String),
}

/// The first thing that is cleared in a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Color(Cell),
    Rows {
        count: usize,
        is_spin: bool,
    },
    /// Something that a mod does, which a hint has no words for.
    Other,
}

impl Trigger {
    fn of(link: &Link) -> Self {
        if let Some(feat) = link.feat {
            return Self::Rows { count: feat.lines, is_spin: feat.spin.is_some() };
        }
        match link.groups.iter().find(|group| group.color.is_color()) {
            Some(group) => Self::Color(group.color),
            None => Self::Other,
        }
    }
}

/// How much the player has asked to be told.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Idea,
    Column,
    Move,
    Solution,
}

/// A game and the moves that have been played in it.
#[derive(PartialEq)]
struct Position {
    config: GameConfig,
    moves: Line,
}

impl Position {
    fn of(slot: &PlayerSlot) -> Option<Self> {
        let mut config = slot.session.config().clone();
        config.scripts.retain(|script| script.is_of_the_game());
        Some(Self { config, moves: slot.session.record()?.moves() })
    }
}

/// A request for help in one position. It is dropped when the position changes.
struct HelpRequest {
    board: usize,
    position: Position,
    detail: Detail,
    search: Option<Hint>,
    answer: Option<Result<Advice, String>>,
    /// A copy of the game in which the winning moves are played, to see what they clear.
    won_copy: Option<Session>,
    /// Whether the records know that a winning move has been shown.
    is_noted: bool,
}

impl HelpRequest {
    /// Starts to search from where the active board stands, or for a solution from its start.
    fn ask(game: &LiveGame, detail: Detail) -> Option<Self> {
        let position = Position::of(game.slot())?;
        let played = if detail == Detail::Solution { Line::new() } else { position.moves.clone() };
        let search = Some(Hint::start(position.config.clone(), played));
        Some(Self {
            board: game.active,
            position,
            detail,
            search,
            answer: None,
            won_copy: None,
            is_noted: false,
        })
    }

    /// The moves that win from here with nothing undone, once they have been found.
    fn winning_line(&self) -> Option<&Line> {
        if let Some(Ok(Advice::Way { undo: 0, line })) = &self.answer { Some(line) } else { None }
    }

    fn poll(&mut self) {
        if let Some(search) = &mut self.search
            && let Some(answer) = search.poll().transpose()
        {
            self.search = None;
            self.answer = Some(answer.map_err(|failure| failure.to_string()));
            if self.detail == Detail::Idea
                && let Some(line) = self.winning_line()
            {
                let moves = [&self.position.moves[..], line].concat();
                self.won_copy = Some(Session::new(self.position.config.clone(), moves));
            }
        }
        if let Some(won_copy) = &mut self.won_copy {
            won_copy.poll(Duration::ZERO);
        }
    }

    /// `None` until the answer is known.
    fn clue(&self, slot: &PlayerSlot) -> Option<Clue> {
        let line = match self.answer.as_ref()? {
            Ok(Advice::Way { undo: 0, line }) => line,
            Ok(Advice::Way { undo, .. }) => return Some(Clue::Undo(*undo)),
            Ok(Advice::Unsolvable) => return Some(Clue::Unsolvable),
            Err(cause) => return Some(Clue::Failed(cause.clone())),
        };
        let next = *line.iter().find(|played| **played != Move::Garbage)?;
        match self.detail {
            Detail::Idea => {
                let turns = &self.won_copy.as_ref()?.record()?.turns;
                // The first turn is the opening, which has no move.
                Some(idea_clue(turns.get(self.position.moves.len() + 1..)?))
            }
            Detail::Column => Some(column_clue(next, slot).unwrap_or(Clue::Move(next))),
            Detail::Move | Detail::Solution => Some(Clue::Move(next)),
        }
    }
}

fn idea_clue(winning_turns: &[Turn]) -> Clue {
    let chosen = winning_turns.iter().filter(|turn| turn.played != Some(Move::Garbage));
    let quiet_moves = chosen.take_while(|turn| turn.links().next().is_none()).count();
    let first_link = winning_turns.iter().flat_map(Turn::links).next();
    Clue::Idea { quiet_moves, trigger: first_link.map_or(Trigger::Other, Trigger::of) }
}

/// `None` for a move that has no column.
fn column_clue(next: Move, slot: &PlayerSlot) -> Option<Clue> {
    if let Move::Act { target: Target::Square(x, _), .. } = next {
        return Some(Clue::Aim(x.into()));
    }
    let landing = slot.session.record()?.state.landing(next).ok()?;
    landing.iter().map(|fall| fall.to.x).min().map(Clue::Column)
}

/// The hints of a puzzle.
pub struct Hints {
    request: Option<HelpRequest>,
}

impl Hints {
    /// `None` unless the level is a puzzle with a goal.
    pub(in crate::play) fn for_level(level: &Level) -> Option<Self> {
        if level.has_solutions() { Some(Self { request: None }) } else { None }
    }

    /// The hint that has been asked for, with the board that it is about.
    pub fn clue(&self, game: &LiveGame) -> Option<(usize, Clue)> {
        let request = self.request.as_ref()?;
        let clue = request.clue(&game.simulation.slots[request.board]);
        Some((request.board, clue.unwrap_or(Clue::Searching)))
    }

    pub(in crate::play) fn is_busy(&self) -> bool {
        let Some(request) = &self.request else { return false };
        request.search.is_some() || request.won_copy.as_ref().is_some_and(Session::is_busy)
    }

    pub(in crate::play) fn clear(&mut self) {
        self.request = None;
    }

    pub(in crate::play) fn ask_for_hint(&mut self, game: &mut LiveGame) {
        if game.slot().ending() == Some(Status::Won) {
            return;
        }
        game.was_hinted = true;
        match &mut self.request {
            Some(request) if request.board == game.active => {
                request.detail = match request.detail {
                    Detail::Idea => Detail::Column,
                    Detail::Column | Detail::Move => Detail::Move,
                    Detail::Solution => Detail::Solution,
                };
            }
            _ => self.request = HelpRequest::ask(game, Detail::Idea),
        }
    }

    pub(in crate::play) fn ask_for_solution(&mut self, game: &LiveGame) {
        self.request = HelpRequest::ask(game, Detail::Solution);
    }

    /// Takes in the search's answer, and starts to play the solution if that was asked for.
    pub(in crate::play) fn update(&mut self, game: &mut LiveGame, records: &mut Records) {
        let Some(request) = &mut self.request else { return };
        if Position::of(&game.simulation.slots[request.board]).as_ref() != Some(&request.position) {
            return self.clear();
        }
        request.poll();
        let Some(line) = request.winning_line().cloned() else { return };
        let shows_answer = matches!(request.detail, Detail::Move | Detail::Solution);
        if shows_answer && !game.is_play_test && !request.is_noted {
            request.is_noted = true;
            records.note_answer_seen(&game.file.level);
        }
        if request.detail == Detail::Solution {
            game.simulation.show(request.board, line);
            game.attempt.was_shown = true;
            game.attempt.forget_standings();
            self.clear();
        }
    }
}
