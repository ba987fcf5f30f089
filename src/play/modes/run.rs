//! A run: an endless game over many boards, which is saved as it goes and can be resumed later.
//!
//! A run goes on under the level and the mods that it began with, and its saved form carries both.
//! So neither a ticked mod nor an update of its pack can change or end it.

use std::sync::Arc;

use super::{BoardEnding, Endless, ModeRules};
use crate::formats::replay::Replay;
use crate::mods::game::Record;
use crate::mods::lua::Script;
use crate::play::aids::Coaching;
use crate::play::live_game::LiveGame;
use crate::play::realtime::Simulation;
use crate::play::results::{Credit, Outcome, Records, record_unfinished, solo_replay};
use crate::rules::level::Level;
use crate::rules::{State, Status};
use crate::store::{Activity, Best, RunId, SavedRun, ScriptFile};
use crate::text::Problem;

/// How often a run that the disk has refused is saved again.
const RETRY_SECONDS: f64 = 5.0;

/// The mode of an endless level whose mod declares `run = true`.
#[derive(Default)]
pub struct Run {
    /// A run is scored like any endless game.
    endless: Endless,
    stage: Stage,
    /// The run as it was when a trial began, until that has been saved.
    before_trial: Option<(RunId, SavedRun)>,
    seconds_since_retry: f64,
}

#[derive(Default)]
enum Stage {
    /// No move has been made, so the mods can still change.
    #[default]
    NotBegun,
    /// The saved moves are being played again.
    Resuming(Underway),
    Underway(Underway),
    /// The saved run could not be played again. It stays saved until the player restarts.
    Unplayable {
        id: RunId,
        moves: usize,
    },
    /// The player is trying changed mods. The saved run is left alone, and nothing counts.
    Trial,
}

#[derive(Clone)]
struct Underway {
    id: RunId,
    /// The credit that the run began with. With `None`, it follows from the mods like that of any game.
    credit: Option<Credit>,
    /// Where the run was when it was last saved.
    checkpoint: Option<Checkpoint>,
    /// The number of moves that it had when it was resumed.
    resumed_moves: Option<usize>,
}

/// A run is saved whenever this changes, which is at each new board and each pick of a card.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Checkpoint {
    boards_done: usize,
    offers: usize,
}

/// Something that the player should know about the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunNotice {
    /// The chosen mods are not those of the run, and apply only to the next one.
    KeepsItsMods,
    /// This game only tries out changed mods.
    Trial,
    /// The saved run cannot be played again.
    Unplayable,
}

fn states(game: &LiveGame) -> impl Iterator<Item = &State> {
    game.simulation.slots.iter().filter_map(|slot| Some(&slot.session.record()?.state))
}

fn move_count(game: &LiveGame) -> usize {
    states(game).map(|state| state.turn).sum()
}

fn checkpoint(game: &LiveGame) -> Option<Checkpoint> {
    let agenda = &states(game).next()?.agenda;
    Some(Checkpoint { boards_done: agenda.boards_done, offers: agenda.offers.len() })
}

/// Whether every board has played all of its moves, with no mod of the game failing.
fn is_intact(game: &LiveGame) -> bool {
    let is_whole = |record: &Record| record.cut_short.is_none();
    !game.is_flawed() && game.simulation.slots.iter().all(|slot| slot.session.record().is_some_and(is_whole))
}

/// Full credit, if the game deserves it now. A run keeps that even if its level's mods are updated later.
fn full_credit(game: &LiveGame, records: &Records) -> Option<Credit> {
    Some(game.credit(&records.store)).filter(|&credit| credit == Credit::Full)
}

/// The mods of a saved run. A run in format 1 carries none, so they are taken from where the level finds its mods.
fn saved_scripts(level: &Level, game: &LiveGame) -> Option<Vec<Script>> {
    let carried = ScriptFile::carried_by(level);
    let find = |name: &String| match carried.iter().find(|file| file.name == *name) {
        Some(file) => file.read().ok(),
        None => {
            let entry = game.mods.catalog.get(name)?;
            entry.file.as_in_first_runs().or_else(|| entry.script.clone().ok())
        }
    };
    level.mods.iter().map(find).collect()
}

/// Whether the game runs its level's own mods, each as release 0.2.0 bundled it.
fn has_first_bundled_mods(game: &LiveGame) -> bool {
    let is_first = |script: &Script| {
        let first = game.mods.catalog.get(&script.name).and_then(|entry| entry.file.as_in_first_runs());
        first.is_some_and(|first| first.same_source(script))
    };
    game.running_level().mods == game.file.level.mods && game.running_scripts().iter().all(is_first)
}

impl Underway {
    /// The run as it stands, in the form that is saved. A failing mod must not spoil what is on the disk,
    /// so there is then nothing to save.
    fn snapshot(&self, game: &LiveGame) -> Option<Result<SavedRun, Problem>> {
        if !is_intact(game) || game.attempt.outcome.is_some() {
            return None;
        }
        Some(solo_replay(game).map(|replay| SavedRun {
            moves: move_count(game),
            frames: game.slot().clock,
            coached: game.attempt.was_shown,
            as_designed: self.credit == Some(Credit::Full),
            replay,
        }))
    }

    fn save(&mut self, game: &mut LiveGame, records: &mut Records) {
        if let Some(snapshot) = self.snapshot(game) {
            self.checkpoint = checkpoint(game);
            game.report(snapshot.and_then(|run| records.runs.save(&self.id, run)));
        }
    }
}

impl Run {
    /// Whether the game's mods make it a run, in a level under which a run can be saved.
    pub(super) fn suits(game: &LiveGame, records: &Records) -> bool {
        !game.is_play_test
            && states(game).any(|state| state.content().is_run)
            && records.progress.key(&game.file).is_some()
    }

    /// Puts the run that the player has left in this level on the boards, if there is one.
    pub(in crate::play) fn resume(game: &mut LiveGame, records: &Records) -> Option<Self> {
        if !game.level.is_timed_solo() {
            return None;
        }
        let level_key = records.progress.key(&game.file)?;
        let found = records.runs.find(&level_key, game.place());
        let (id, saved) = game.report(found)??;
        let Some(moves) = Self::load(&saved, game, records) else {
            return Some(Self { stage: Stage::Unplayable { id, moves: saved.moves }, ..Self::default() });
        };
        let credit = if id.level != level_key {
            // An update has changed the level, so this run's score cannot be compared with later ones.
            Some(Credit::Altered)
        } else if saved.as_designed {
            Some(Credit::Full)
        } else {
            None
        };
        let underway = Underway { id, credit, checkpoint: None, resumed_moves: Some(moves) };
        Some(Self { stage: Stage::Resuming(underway), ..Self::default() })
    }

    /// Starts to play the saved moves again, and returns how many they are.
    fn load(saved: &SavedRun, game: &mut LiveGame, records: &Records) -> Option<usize> {
        let Replay { level, rounds } = game.report(records.runs.replay_of(saved))?;
        let round = rounds.first()?;
        let scripts = Script::starting_from(&saved_scripts(&level, game)?, &round.saved);
        game.mods.saved.resume(&round.saved);
        game.simulation = Simulation::new(&Arc::new(level), &round.seed, &scripts);
        game.simulation.resume_paused(round, saved.frames);
        game.attempt.was_shown = saved.coached;

        // Older progress holds the score at which this very run was left, which is not a best to beat.
        let own_score = round.sides.iter().map(|side| side.score).max();
        if Some(game.attempt.to_beat.score) == own_score {
            let finished = records.best_game(&game.file).unwrap_or_default();
            game.attempt.to_beat.score = finished.score;
            game.attempt.to_beat.chain = finished.best_chain;
        }
        Some(round.sides.iter().map(|side| side.moves.len()).sum())
    }

    pub(super) fn has_begun(&self) -> bool {
        !matches!(self.stage, Stage::NotBegun)
    }

    /// The part of the run that it shares with any endless game.
    pub fn endless(&self) -> &Endless {
        &self.endless
    }

    /// Whether leaving keeps the game, to go on with later.
    pub fn is_kept(&self) -> bool {
        matches!(self.stage, Stage::NotBegun | Stage::Resuming(_) | Stage::Underway(_))
    }

    /// Whether the run has been resumed, and no move has been made since.
    pub fn is_just_resumed(&self, game: &LiveGame) -> bool {
        matches!(&self.stage, Stage::Underway(run) if run.resumed_moves == Some(move_count(game)))
    }

    pub fn notice(&self, game: &LiveGame) -> Option<RunNotice> {
        match self.stage {
            Stage::Underway(_) if !Self::runs_chosen_mods(game) => Some(RunNotice::KeepsItsMods),
            Stage::Trial => Some(RunNotice::Trial),
            Stage::Unplayable { .. } => Some(RunNotice::Unplayable),
            _ => None,
        }
    }

    fn runs_chosen_mods(game: &LiveGame) -> bool {
        let chosen = game.mods.game_scripts(&game.level);
        let running = game.running_scripts();
        game.mods.catalog.mods_agree(&game.level, game.running_level())
            && chosen.len() == running.len()
            && chosen.iter().zip(&running).all(|(chosen, running)| chosen.same_source(running))
    }

    /// Saves the run as it is, and plays its moves again under the chosen mods, as a game that does not count.
    pub fn try_chosen_mods(&mut self, game: &mut LiveGame) {
        if let Stage::Underway(run) = &self.stage {
            let snapshot = run.snapshot(game).and_then(|snapshot| game.report(snapshot));
            self.before_trial = snapshot.map(|saved| (run.id.clone(), saved));
        }
        self.stage = Stage::Trial;
        game.attempt.forget_standings();
        game.rescore();
    }

    /// Moves on from a stage that has passed.
    fn update_stage(&mut self, game: &mut LiveGame, records: &mut Records) {
        if let Some((id, saved)) = self.before_trial.take() {
            game.report(records.runs.save(&id, saved));
        }
        if game.is_resolving() {
            return;
        }
        match &self.stage {
            Stage::NotBegun if move_count(game) > 0 => self.stage = Self::begin(game, records),
            Stage::Resuming(run) => self.stage = Self::check_resumed(run.clone(), game, records),
            _ => {}
        }
    }

    fn begin(game: &LiveGame, records: &Records) -> Stage {
        let level_key = records.progress.key(&game.file);
        // In the workshop, every save of a mod must play the game again.
        let Some(level_key) = level_key.filter(|_| !game.mods.is_traced) else { return Stage::Trial };
        Stage::Underway(Underway {
            id: records.runs.new_id(level_key, game.place()),
            credit: full_credit(game, records),
            checkpoint: None,
            resumed_moves: None,
        })
    }

    /// The stage that follows once the saved moves have been played again.
    fn check_resumed(run: Underway, game: &LiveGame, records: &Records) -> Stage {
        let moves = run.resumed_moves.unwrap_or(0);
        if is_intact(game) && move_count(game) == moves && game.attempt.outcome.is_none() {
            let first_credit = has_first_bundled_mods(game).then_some(Credit::Full);
            let credit = run.credit.or(first_credit).or(full_credit(game, records));
            Stage::Underway(Underway { credit, ..run })
        } else {
            Stage::Unplayable { id: run.id, moves }
        }
    }

    /// Marks the saved run as over, so that it is not resumed.
    fn end_saved_run(&self, game: &mut LiveGame, records: &mut Records) {
        let (id, moves) = match &self.stage {
            Stage::Resuming(run) => (&run.id, run.resumed_moves.unwrap_or(0)),
            Stage::Underway(run) => (&run.id, move_count(game)),
            Stage::Unplayable { id, moves } => (id, *moves),
            Stage::NotBegun | Stage::Trial => return,
        };
        game.report(records.runs.end(id, moves));
    }

    fn has_saved_run(game: &LiveGame, records: &Records) -> bool {
        let Some(level_key) = records.progress.key(&game.file) else { return false };
        matches!(records.runs.find(&level_key, game.place()), Ok(Some(_)))
    }

    fn counts(&self) -> bool {
        matches!(self.stage, Stage::NotBegun | Stage::Underway(_))
    }
}

impl ModeRules for Run {
    fn coaching(&self, game: &LiveGame) -> Option<Coaching> {
        self.endless.coaching(game)
    }

    fn status(&self, game: &LiveGame, ending: BoardEnding) -> Option<Status> {
        self.endless.status(game, ending)
    }

    fn activity(&self, game: &LiveGame) -> Option<Activity> {
        if self.counts() { self.endless.activity(game) } else { None }
    }

    fn result_label(&self, game: &LiveGame, outcome: &Outcome) -> String {
        self.endless.result_label(game, outcome)
    }

    fn counts_for_bests(&self, game: &LiveGame, status: Status) -> bool {
        self.endless.counts_for_bests(game, status)
    }

    fn credit(&self, game: &LiveGame, records: &Records) -> Credit {
        let is_unspoiled = !game.attempt.was_shown && !game.is_flawed();
        match self.stage {
            _ if !self.counts() => Credit::Altered,
            Stage::Underway(Underway { credit: Some(credit), .. }) if is_unspoiled => credit,
            _ => game.credit(&records.store),
        }
    }

    fn is_new_best(&self, game: &LiveGame, achieved: Best) -> bool {
        self.endless.is_new_best(game, achieved)
    }

    fn has_game_to_lose(&self, game: &LiveGame) -> bool {
        self.endless.has_game_to_lose(game)
    }

    fn is_long_game(&self, game: &LiveGame) -> bool {
        self.is_just_resumed(game) || self.endless.is_long_game(game)
    }

    fn advance(&mut self, seconds: f64, game: &mut LiveGame, records: &mut Records) {
        self.update_stage(game, records);
        if let Stage::Underway(run) = &mut self.stage
            && !game.is_resolving()
            && run.checkpoint != checkpoint(game)
        {
            run.save(game, records);
        }
        self.seconds_since_retry += seconds;
        if self.seconds_since_retry >= RETRY_SECONDS {
            self.seconds_since_retry = 0.0;
            // The player was told when the save first failed.
            drop(records.runs.retry());
        }
    }

    fn on_ending(&mut self, outcome: &Outcome, game: &mut LiveGame, records: &mut Records) {
        // If a mod has failed, the run can be resumed from where it was last saved.
        if self.counts() && is_intact(game) {
            self.end_saved_run(game, records);
        }
        self.endless.on_ending(outcome, game, records);
    }

    fn restart(&mut self, game: &mut LiveGame, records: &mut Records) {
        self.update_stage(game, records);
        record_unfinished(self, game, records);
        self.end_saved_run(game, records);
        let is_still_trial = matches!(self.stage, Stage::Trial) && Self::has_saved_run(game, records);
        self.stage = if is_still_trial { Stage::Trial } else { Stage::NotBegun };
        game.restart(records);
    }

    fn apply_mods(&mut self, game: &mut LiveGame) {
        match self.stage {
            Stage::NotBegun | Stage::Trial => game.rescore(),
            _ if game.mods.is_traced => self.try_chosen_mods(game),
            Stage::Resuming(_) | Stage::Underway(_) | Stage::Unplayable { .. } => {
                // Only the cosmetic mods change, and a mod that has failed gets another try.
                let level = game.running_level().clone();
                let scripts = game.mods.with_cosmetic(&level, game.running_scripts());
                if scripts != game.slot().session.config().scripts || game.is_flawed() {
                    game.simulation.set_mods(&level, &scripts);
                }
            }
        }
    }

    /// A run that is left is not over, so it sets no best yet.
    fn leave(&mut self, game: &mut LiveGame, records: &mut Records) {
        self.update_stage(game, records);
        if let Stage::Underway(run) = &mut self.stage {
            run.save(game, records);
        }
    }
}
