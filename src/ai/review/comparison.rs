//! Compares a played move with a better one, and names the mistake that the two boards show.

use super::Mistake;
use super::standing::{
    Measure, Outcome, Trigger, column_danger, danger, has_room, holes, joins, losing_column, roughness,
};
use crate::ai::cpu::is_lost;
use crate::rules::{Event, Link};

/// The least danger, in thousandths of a link, that is named as a mistake's cause.
const MIN_NAMED_DANGER: i32 = 500;

/// By how many rows of steps a stack has to be rougher than another, for that to be named.
const MIN_NAMED_ROUGHNESS: usize = 3;

/// A played move, beside a clearly better one.
pub struct Comparison {
    /// The trigger of the chain that the board held before either move.
    pub trigger_before: Option<Trigger>,
    pub played: Outcome,
    pub best: Outcome,
    pub is_under_attack: bool,
    /// Whether the game is known to have been lost a few moves later.
    pub is_about_to_overflow: bool,
}

impl Comparison {
    fn measure(&self) -> Measure {
        Measure::of(self.played.after.state.settings().rules)
    }

    /// Names the mistake. Returns `None` for the last move of a game that was lost before it.
    pub fn mistake(&self) -> Option<Mistake> {
        if is_lost(&self.played.after.state) {
            return if has_room(&self.best.after.state) { Some(Mistake::LostTheGame) } else { None };
        }
        Some(match self.measure() {
            Measure::Chain => self.mistake_in_firing().unwrap_or_else(|| self.mistake_in_building()),
            Measure::Room => self.mistake_with_lines(),
        })
    }

    fn links_held_before(&self) -> usize {
        self.trigger_before.map_or(0, |trigger| trigger.links)
    }

    /// A chain that should have been set off, or one that should not.
    fn mistake_in_firing(&self) -> Option<Mistake> {
        let held = self.links_held_before();
        let fired = self.played.links_fired();
        let left = self.played.links_held();
        let best_fired = self.best.links_fired();

        if best_fired > fired.max(1) {
            if self.is_under_attack {
                return Some(Mistake::Unanswered(best_fired));
            }
            if self.is_about_to_overflow || danger(&self.played.after.state) >= MIN_NAMED_DANGER {
                return Some(Mistake::HeldTooLong(best_fired));
            }
            if best_fired > left {
                return Some(Mistake::MissedChain(best_fired));
            }
        }
        if fired <= best_fired {
            None
        } else if held > fired.max(left) {
            Some(Mistake::PoppedEarly { fired, held })
        } else {
            Some(Mistake::Wasted(self.played.turn.links().map(Link::erased).sum()))
        }
    }

    fn mistake_in_building(&self) -> Mistake {
        let [played, best] = [&self.played, &self.best].map(|outcome| &outcome.after.state);
        let held = self.links_held_before();
        let left = self.played.links_held();
        let builds_less = self.best.links_held() > left.max(1);
        let has_shortened_the_chain = builds_less && held > left.max(1) && self.played.links_fired() == 0;
        let has_raised_the_column = self.lands_in(played.settings().spawn_column());

        if has_raised_the_column && column_danger(played) >= column_danger(best) + MIN_NAMED_DANGER {
            Mistake::LosingColumn(losing_column(played))
        } else if has_shortened_the_chain && self.trigger_before.is_some_and(|it| self.lands_in(it.column)) {
            Mistake::CoveredTrigger(held)
        } else if has_shortened_the_chain {
            Mistake::CutChain { from: held, to: left }
        } else if builds_less {
            Mistake::MissedLinks { best: self.best.links_held(), played: left }
        } else if joins(best) > joins(played) {
            Mistake::Scattered
        } else if self.is_rougher() {
            Mistake::Uneven
        } else {
            Mistake::PoorShape
        }
    }

    fn is_rougher(&self) -> bool {
        roughness(&self.played.after.state) >= roughness(&self.best.after.state) + MIN_NAMED_ROUGHNESS
    }

    /// Whether the played piece has landed in this column.
    fn lands_in(&self, column: usize) -> bool {
        self.played.turn.events.iter().any(|event| match event {
            Event::Land(cells) => cells.iter().any(|cell| cell.to.x == column),
            _ => false,
        })
    }

    fn mistake_with_lines(&self) -> Mistake {
        let Self { played, best, .. } = self;
        let extra_holes = holes(&played.after.state).saturating_sub(holes(&best.after.state));
        let missed_lines = best.lines_cleared().saturating_sub(played.lines_cleared());
        let [top, best_top] = [played, best].map(|outcome| outcome.after.state.grid.stack_height());
        let is_near_the_top = 4 * top >= 3 * played.after.state.settings().height;
        match (missed_lines, extra_holes) {
            (2.., _) | (1, 0) => Mistake::MissedLines(best.lines_cleared()),
            _ if is_near_the_top && top > best_top + 1 => Mistake::TooHigh(top),
            (_, 1..) => Mistake::Holes(extra_holes),
            _ if self.is_rougher() => Mistake::Uneven,
            _ if played.played.finesse().hold != best.played.finesse().hold => Mistake::WrongPiece,
            _ => Mistake::PoorStack,
        }
    }
}
