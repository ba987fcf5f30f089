//! The review of a recorded round, which is worked out in the background.

mod search;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::search::{MoveSearch, Steer, Verdict};
use super::realtime::Simulation;
use crate::ai::cpu::Observation;
use crate::ai::review::{
    self, Blame, JudgedMove, MatchView, Measure, NoAccuracy, Pace, PlayedGame, is_chosen, judge_game,
};
use crate::formats::replay::{MAX_FRAMES, Round};
use crate::host::{Context, Job, JobError, Task, Watchdog};
use crate::mods::game::{Failure, GameConfig};
use crate::mods::lua::Script;
use crate::rules::Move;
use crate::rules::level::Level;

/// About how many frames a person takes to play one piece.
const FRAMES_PER_PIECE: u32 = 90;

/// The review of one side of one round, as far as it has got. Dropping it stops the work.
pub struct Review {
    /// The moves that have been judged so far, in order.
    pub moves: Vec<JudgedMove>,
    /// How many moves there are to judge.
    pub total: usize,
    pub measure: Measure,
    /// Why it could not go on to the end.
    pub failure: Option<Failure>,
    /// The moves that have been judged before an earlier one, by their numbers.
    early_moves: BTreeMap<usize, JudgedMove>,
    /// What is being reviewed.
    request: ReviewRequest,
    /// `None` once the review is done.
    job: Option<Job<ReviewRequest>>,
}

impl Review {
    pub fn start(level: &Arc<Level>, scripts: &[Script], round: &Round, side: usize) -> Self {
        let board = level.sides()[side];
        let config = GameConfig::of_round(level, side, round, scripts);
        let request = ReviewRequest { config, round: round.clone(), side, trial: None };
        Self {
            moves: Vec::new(),
            total: round.sides[side].moves.iter().filter(|&&played| is_chosen(played)).count(),
            measure: Measure::of(level.rules_of(board)),
            failure: None,
            early_moves: BTreeMap::new(),
            job: Some(Job::start(request.clone())),
            request,
        }
    }

    /// Takes in the moves that have been judged. It never waits.
    pub fn poll(&mut self) {
        while let Some(answer) = self.job.as_ref().and_then(Job::poll) {
            self.take_in(answer);
        }
        self.job.take_if(|job| job.is_done());
    }

    /// Waits for the end, and tells `progress` how many moves have been judged meanwhile.
    pub fn finished(mut self, mut progress: impl FnMut(usize)) -> Self {
        while let Some(answer) = self.job.as_ref().and_then(Job::wait_for_next) {
            self.take_in(answer);
            progress(self.judged());
        }
        self.job = None;
        self
    }

    fn take_in(&mut self, answer: Result<Result<JudgedMove, Failure>, JobError>) {
        match answer.map_err(Failure::from).flatten() {
            Ok(judged) => {
                self.early_moves.insert(judged.number, judged);
                while let Some(next) = self.early_moves.remove(&(self.moves.len() + 1)) {
                    self.moves.push(next);
                }
            }
            Err(failure) => {
                self.failure = Some(failure);
                self.job = None;
            }
        }
    }

    pub fn is_done(&self) -> bool {
        self.job.is_none()
    }

    /// How many moves have been judged, in any order.
    pub fn judged(&self) -> usize {
        self.moves.len() + self.early_moves.len()
    }

    /// The moves that were mistakes, in order.
    pub fn blamed(&self) -> impl Iterator<Item = (&JudgedMove, &Blame)> {
        review::mistakes(&self.moves)
    }

    /// The few mistakes that mattered most, worst first. Each teaches another lesson.
    pub fn moments(&self) -> Vec<(&JudgedMove, &Blame)> {
        review::key_moments(&self.moves)
    }

    /// How well the game was played, from 0 to 100.
    pub fn accuracy(&self) -> Result<f64, NoAccuracy> {
        review::accuracy(self.moves.iter())
    }

    /// One sentence on what to work on. `None` if too little could be judged.
    pub fn advice(&self) -> Option<&'static str> {
        review::advice(&self.moves, self.measure, self.pace().as_ref())
    }

    /// Where the time went, if the game is a race.
    pub fn pace(&self) -> Option<Pace> {
        let is_race = self.request.config.level.is_time_trial(self.moves.first()?.before.settings());
        if is_race { Pace::of(&self.moves, self.measure) } else { None }
    }

    /// Lets the player look for a better move than the one with this index. `None` unless that is a mistake
    /// whose better move places a piece.
    pub fn search(&self, index: usize) -> Option<MoveSearch> {
        MoveSearch::new(self.moves.get(index)?, &self.request)
    }
}

/// Asks for a judgment of each move of one side. A failure is the last answer.
#[derive(Clone, Serialize, Deserialize)]
struct ReviewRequest {
    config: GameConfig,
    round: Round,
    side: usize,
    /// See [`PlayedGame::trial`].
    trial: Option<(usize, Move)>,
}

impl Task for ReviewRequest {
    type Answer = Result<JudgedMove, Failure>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        let game = PlayedGame {
            config: self.config.clone(),
            moves: self.round.sides[self.side].moves.clone(),
            trial: self.trial,
            match_views: self.match_views(context.watchdog()),
        };
        if let Err(failure) = judge_game(&game, context.watchdog(), |judged| context.send(Ok(judged))) {
            context.send(Err(failure));
        }
    }
}

impl ReviewRequest {
    /// Plays a match again, to see what the other board was doing when each piece came. It stops early if a mod
    /// fails, which the review then finds for itself.
    fn match_views(&self, watchdog: &Watchdog) -> BTreeMap<usize, MatchView> {
        let GameConfig { level, scripts, .. } = &self.config;
        let mut views = BTreeMap::new();
        if !level.mode().has_rival() {
            return views;
        }
        let mut simulation = Simulation::replaying(level, scripts, &self.round);
        simulation.is_unseen = true;
        while simulation.step_blocking().is_ok()
            && !simulation.is_over()
            && simulation.frame < MAX_FRAMES
            && !watchdog.is_canceled()
        {
            let Some(board) = &simulation.slots[self.side].board_loop else { continue };
            if !views.contains_key(&board.state.turn)
                && let Some(round) = &simulation.round
                && let Some(Observation { rival: Some(rival), target, .. }) =
                    round.observation(&simulation.slots, self.side, FRAMES_PER_PIECE)
            {
                views.insert(board.state.turn, MatchView { rival, target });
            }
        }
        views
    }
}
