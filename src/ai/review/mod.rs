//! Judges each move of a recorded game against the CPU's best, from what the player could see.

mod mistake;
#[cfg(any(test, feature = "bench"))]
pub mod planted;
mod reviewer;
mod standing;
#[cfg(test)]
mod tests;
mod ways;

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

pub use mistake::Mistake;
pub use standing::Measure;
pub use ways::Way;

use self::reviewer::{Job, Share};
use crate::formats::replay::Round;
use crate::mods::game::{Failure, GameConfig};
use crate::mods::lua::{Script, Supervised};
use crate::rules::level::Level;
use crate::rules::{Move, State};

/// A fixed number, since what a CPU has learned of the mods depends on the moves that it has been given.
const THREADS: usize = 2;

/// How many mistakes are picked out.
const MOMENTS: usize = 3;

pub struct JudgedMove {
    /// Among the moves that the player chose, from 1.
    pub number: usize,
    pub before: State,
    pub played: Move,
    /// The board after it, by the review's [`Measure`].
    pub standing: i32,
    /// `None` where nothing was clearly better.
    pub blame: Option<Blame>,
}

impl JudgedMove {
    pub fn best(&self) -> Move {
        self.blame.as_ref().map_or(self.played, |blame| blame.best)
    }
}

pub struct Blame {
    pub best: Move,
    /// How much worse the move was, in thousandths of a link or their like.
    pub loss: i32,
    pub mistake: Mistake,
    /// Where the move led, and where the best one would have.
    pub ways: [Way; 2],
    /// The position as a puzzle that the best move solves, with its solution.
    pub puzzle: Option<Level>,
}

/// Of one side of one round. It works in the background, and dropping it stops that.
pub struct Review {
    /// In order, as far as they have been judged.
    pub moves: Vec<JudgedMove>,
    /// How many there are to judge.
    pub total: usize,
    pub measure: Measure,
    /// Why it could not go on to the end.
    pub failure: Option<Failure>,
    /// They take the moves in turn, and send `None` at the end of the game.
    workers: Vec<Supervised<Result<Option<JudgedMove>, Failure>>>,
}

fn is_chosen(played: Move) -> bool {
    played.frame().is_some() && !matches!(played, Move::End(..) | Move::Timer(_))
}

impl Review {
    pub fn start(level: &Arc<Level>, scripts: &[Script], round: &Round, side: usize) -> Self {
        let (board, seed) = (level.sides()[side], round.seed.clone());
        let config = GameConfig { level: level.clone(), board, seed, scripts: scripts.to_vec() };
        let job = Arc::new(Job::new(config, round.clone(), side));
        let worker = |first| {
            let job = job.clone();
            Supervised::spawn(move |watchdog, results| {
                // A send fails only when nobody waits for it any more.
                let send = |judged| drop(results.send(Ok(Some(judged))));
                let ending = job.work(Share { first, every: THREADS }, &watchdog, send);
                drop(results.send(ending.map(|()| None)));
            })
        };
        Self {
            moves: Vec::new(),
            total: round.sides[side].moves.iter().filter(|played| is_chosen(**played)).count(),
            measure: Measure::of(level.rules_of(board)),
            failure: None,
            workers: (0..THREADS).map(worker).collect(),
        }
    }

    /// Takes in what has been judged, waiting up to `patience` for one move.
    pub fn poll(&mut self, mut patience: Duration) {
        while let Some(message) =
            self.workers.get(self.moves.len() % THREADS).and_then(|it| it.poll(patience))
        {
            match message.map_err(Failure::Mod).flatten() {
                Ok(Some(judged)) => self.moves.push(judged),
                ending => (self.failure, self.workers) = (ending.err(), Vec::new()),
            }
            patience = Duration::ZERO;
        }
    }

    pub fn is_done(&self) -> bool {
        self.workers.is_empty()
    }

    /// Waits for the end, and tells `progress` of the moves that have been judged meanwhile.
    pub fn finished(mut self, mut progress: impl FnMut(usize)) -> Self {
        while !self.is_done() {
            self.poll(Duration::from_millis(20));
            progress(self.moves.len());
        }
        self
    }

    pub fn blamed(&self) -> impl Iterator<Item = (&JudgedMove, &Blame)> {
        self.moves.iter().filter_map(|judged| Some((judged, judged.blame.as_ref()?)))
    }

    /// The few mistakes that mattered most, worst first.
    pub fn moments(&self) -> Vec<(&JudgedMove, &Blame)> {
        let mut moments: Vec<_> = self.blamed().collect();
        moments.sort_by_key(|(_, blame)| Reverse(blame.loss));
        moments.truncate(MOMENTS);
        moments
    }
}
