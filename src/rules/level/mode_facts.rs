//! A level's mode, and all that follows from it.
//!
//! Code in `play` reads these facts, and never compares one mode with another.

use super::{Level, MatchSettings};
use crate::rules::{GoalKind, Mode, Overrides, RuleSet, Setting, Settings};

impl Mode {
    /// Whether the game has only the pieces that its level names.
    pub fn has_fixed_queue(self) -> bool {
        match self {
            Self::Puzzle => true,
            Self::Endless | Self::Versus => false,
        }
    }

    /// Whether two boards attack each other, in rounds.
    pub fn has_rival(self) -> bool {
        match self {
            Self::Versus => true,
            Self::Puzzle | Self::Endless => false,
        }
    }
}

impl Level {
    /// The mode that the level names, or else a puzzle if it has a goal and an endless game if not.
    pub fn mode(&self) -> Mode {
        self.mode.unwrap_or(if self.goals.is_empty() { Mode::Endless } else { Mode::Puzzle })
    }

    /// Sets the mode, and names it only if the goals do not already imply it.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode() {
            self.contest = MatchSettings::default();
            self.mode = None;
            self.mode = Some(mode).filter(|&mode| mode != self.mode());
        }
    }

    /// Whether it is a practice board or a lesson. A match cannot wait for one side, so it never is.
    pub fn is_practice(&self) -> bool {
        self.practice.is_some() && !self.mode().has_rival()
    }

    /// Whether it is a practice board that gives a tetromino back after a finesse fault.
    pub fn trains_finesse(&self) -> bool {
        let is_asked_for = self.practice.as_ref().is_some_and(|practice| practice.finesse);
        is_asked_for && self.is_practice() && self.rules_of(0) == RuleSet::Tetromino
    }

    /// Whether its pieces wait for the player.
    pub fn is_untimed(&self) -> bool {
        self.mode().has_fixed_queue() || self.is_practice()
    }

    /// Whether its pieces fall by themselves, with no opponent.
    pub fn is_timed_solo(&self) -> bool {
        !self.is_untimed() && !self.mode().has_rival()
    }

    /// Whether a board with these `settings` has a goal to reach at a steady speed, so that only the time counts.
    pub fn is_time_trial(&self, settings: &Settings) -> bool {
        self.is_timed_solo() && !self.goals.is_empty() && settings.speed_up == 0
    }

    /// Whether a replay of it can be raced, which takes one board in an endless game.
    pub fn can_be_raced(&self) -> bool {
        self.is_timed_solo() && self.boards.len() == 1
    }

    /// Whether it is a puzzle with a goal, which has hints and an answer that can be given away.
    pub fn has_solutions(&self) -> bool {
        self.mode().has_fixed_queue() && !self.goals.is_empty()
    }

    /// Whether one player can win it, and so earn its tick.
    pub fn can_be_won(&self) -> bool {
        if self.mode().has_rival() { self.lone_player().is_some() } else { !self.goals.is_empty() }
    }

    /// Whether points can change who wins: as a goal, or as the garbage that they send.
    pub fn is_decided_by_points(&self) -> bool {
        self.mode().has_rival() || self.goals.iter().any(|goal| goal.kind == GoalKind::Score)
    }

    /// Who steers a side, as an entry of [`MatchSettings::cpu`]. Outside a match it is always a player.
    pub fn cpu_of(&self, side: usize) -> u8 {
        if self.mode().has_rival() { self.contest.cpu[side] } else { 0 }
    }

    /// The sides that people play, as opposed to the CPU.
    pub fn players(&self) -> Vec<usize> {
        (0..self.sides().len()).filter(|&side| self.cpu_of(side) == 0).collect()
    }

    /// The only side that a person plays, if there is just one.
    pub fn lone_player(&self) -> Option<usize> {
        if let [side] = self.players()[..] { Some(side) } else { None }
    }

    /// The index of each side's board. In versus, one board may serve both sides.
    pub fn sides(&self) -> Vec<usize> {
        if self.mode().has_rival() {
            vec![0, 1.min(self.boards.len() - 1)]
        } else {
            (0..self.boards.len()).collect()
        }
    }

    /// The defaults that the mode gives to settings.
    /// In versus it is the margin time that brings an end, not the speed, and both sides have the same.
    pub fn mode_settings(&self) -> Overrides {
        let margins =
            (0..self.boards.len()).map(|board| self.rules_of(board).default_of(Setting::MarginTime));
        match margins.max() {
            Some(margin) if self.mode().has_rival() => {
                [(Setting::SpeedUp, 0), (Setting::MarginTime, margin)].into_iter().collect()
            }
            _ => Overrides::new(),
        }
    }
}
