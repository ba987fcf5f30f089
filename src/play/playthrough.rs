//! One sitting at one level: every try at it, until the player leaves.

use std::sync::Arc;
use std::time::Duration;

use super::coach::Coach;
use super::help::Help;
use super::outcome::Outcome;
use super::practice::Aids;
use super::rated::Sitting;
use super::records::Records;
use super::rival::Rival;
use super::run::Kept;
use super::series::Series;
use crate::mods::game::seed_for;
use crate::mods::lua::Script;
use crate::play::realtime::{BoardLoop, PlayerSlot, Simulation, SoundCue, Stage};
use crate::rules::level::{Contest, Level};
use crate::rules::{Mode, Status};
use crate::store::{Best, LevelFile, ModCatalog, Place, ScriptFile, Store};
use crate::text::Problem;

/// The frames from the end of a round to the next.
const INTERVAL: u32 = 170;

/// How long leaving waits for a move that the mods are still working on.
const LAST_TURN: Duration = Duration::from_millis(500);

/// The pieces after which a game is too long to give up at a touch.
const LONG_GAME: usize = 20;

/// What a player can ask for, beyond steering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Start,
    Undo,
    Redo,
    Restart,
    /// Restarts, and does not wait for the word to start.
    Retry,
    Pause,
    /// Shows the end of a puzzle's turn at once.
    Skip,
    /// Each tells more than the last.
    Hint,
    Coach,
    ShowSolution,
    /// The next rated puzzle.
    Next,
    Leave,
}

/// What the front end is to pass on to the player.
#[derive(Debug)]
pub enum Effect {
    Sound(SoundCue),
    Problem(Problem),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Game,
    /// Of the editor's draft.
    Test,
    /// It counts toward the player's rating, and is no level to keep a best or a replay of.
    Rated,
}

pub type Amendment = Box<dyn FnOnce(&mut Level)>;

pub struct Playthrough {
    pub file: LevelFile,
    pub purpose: Purpose,
    /// The file's level, with the mods that are ticked.
    pub level: Arc<Level>,
    pub catalog: ModCatalog,
    pub simulation: Simulation,
    /// The board last touched, which undo and hints are about.
    pub active: usize,
    /// What a play-test has found out or changed, for the editor's draft.
    pub amendments: Vec<Amendment>,
    /// The mods that the player keeps on for their looks.
    pub(super) overlays: Vec<Script>,
    pub(super) series: Series,
    pub(super) attempt: Attempt,
    pub(super) help: Option<Help>,
    pub(super) coach: Option<Coach>,
    pub(super) sitting: Option<Sitting>,
    pub(super) aids: Aids,
    pub(super) rival: Option<Rival>,
    /// Whether the mods report each call of their hooks.
    pub(super) is_traced: bool,
    /// Whether any hint has been seen in this sitting.
    pub(super) was_hinted: bool,
    pub(super) effects: Vec<Effect>,
}

/// What starts afresh at a restart.
#[derive(Default)]
pub(super) struct Attempt {
    pub to_beat: Best,
    /// Whether the solution, or a move of the CPU's, has been shown.
    pub was_shown: bool,
    /// Whether its ending has gone into the replays.
    pub is_recorded: bool,
    pub kept: Kept,
    pub outcome: Option<Outcome>,
    /// Each board's ending and score, and then the game's ending, as the outcome has them.
    pub judged: Vec<(Option<Status>, i64)>,
}

impl Playthrough {
    /// With the mods that the player has ticked in `picks`, then `extra` ones.
    pub fn new(records: &Records, file: LevelFile, picks: &Level, extra: Vec<ScriptFile>) -> Self {
        let mut level = Level::clone(&file.level);
        level.add_mods_of(picks);
        level.mods.extend(extra.iter().map(|script| script.name.clone()));
        let mut pinned = extra;
        if matches!(file.place, Place::Bundled(_)) || records.store.installed_name(&file.place).is_some() {
            pinned.extend(records.store.files_of(&file.level, &file.place).into_iter().flatten());
        }
        let to_beat = records.progress.best(&file);
        let mut playthrough = Self::start(&records.store, file, Arc::new(level), pinned, Purpose::Game);
        playthrough.attempt.to_beat = to_beat;
        let resumed = playthrough.resume_run(records);
        playthrough.report(resumed);
        playthrough
    }

    pub fn test(store: &Store, file: LevelFile) -> Self {
        let level = file.level.clone();
        Self::start(store, file, level, Vec::new(), Purpose::Test)
    }

    pub(super) fn start(
        store: &Store,
        file: LevelFile,
        level: Arc<Level>,
        pinned: Vec<ScriptFile>,
        purpose: Purpose,
    ) -> Self {
        let mut catalog = ModCatalog::new(store, &file.place, pinned);
        catalog.carry(store, &level);
        let series = Series::new(&level, seed_for(&level));
        Self {
            simulation: series.deal(&level, &catalog.scripts(&level)),
            active: 0,
            amendments: Vec::new(),
            overlays: Vec::new(),
            attempt: Attempt::default(),
            help: None,
            coach: None,
            sitting: None,
            aids: Aids::default(),
            rival: None,
            is_traced: false,
            was_hinted: false,
            effects: Vec::new(),
            file,
            purpose,
            level,
            catalog,
            series,
        }
    }

    /// Lets this much time pass.
    pub fn advance(&mut self, seconds: f64, records: &mut Records) -> Vec<Effect> {
        self.simulation.advance(seconds);
        self.catalog.poll();
        self.effects.extend(self.simulation.cues.drain(..).map(Effect::Sound));
        self.judge(records);
        if self.simulation.is_over()
            && !self.is_between_rounds()
            && self.is_versus()
            && self.champion().is_none()
        {
            let scripts = self.scripts();
            self.series.go_on(&mut self.simulation, &self.level, &scripts);
        }
        self.tend_run(records);
        self.tend_help(records);
        self.tend_coach();
        self.tend_training(seconds, records);
        self.tend_aids();
        self.rival.iter_mut().for_each(|rival| rival.keep_up(self.simulation.slots[0].clock));
        std::mem::take(&mut self.effects)
    }

    pub fn update(&mut self, command: Command, records: &mut Records) -> Vec<Effect> {
        match command {
            _ if !self.admits(command, records) => {}
            Command::Next => self.ask_for_next(records),
            Command::Start => self.simulation.start(),
            Command::Undo => self.simulation.undo(self.active),
            Command::Redo => self.simulation.redo(self.active),
            Command::Pause => self.simulation.set_paused(!self.simulation.is_paused()),
            Command::Skip => self.simulation.skip(self.active),
            Command::Restart => self.restart(records),
            Command::Retry => {
                self.restart(records);
                self.simulation.start();
            }
            Command::Hint => self.ask_for_hint(),
            Command::ShowSolution => self.ask_for_solution(),
            Command::Coach => self.coach = self.coach.is_none().then(Coach::default),
            Command::Leave => self.give_up(records),
        }
        std::mem::take(&mut self.effects)
    }

    /// Starts the match again between other players.
    pub fn set_contest(&mut self, contest: Contest, records: &mut Records) {
        Arc::make_mut(&mut self.level).contest = contest;
        self.restart(records);
    }

    fn give_up(&mut self, records: &mut Records) {
        self.simulation.patience = LAST_TURN;
        self.simulation.advance(0.0);
        self.judge(records);
        self.tend_run(records);
        self.keep_run(records);
        self.keep_unfinished(records);
        self.leave_training(records);
    }

    /// Practice is on the same pieces again.
    fn restart(&mut self, records: &mut Records) {
        let seed = if self.is_practice() { self.seed().to_owned() } else { seed_for(&self.level) };
        self.restart_on(seed, records);
    }

    pub(super) fn restart_on(&mut self, seed: String, records: &mut Records) {
        self.rival.iter_mut().for_each(Rival::restart);
        self.keep_unfinished(records);
        self.forget_run(records);
        self.help = None;
        self.attempt = Attempt { to_beat: records.progress.best(&self.file), ..Attempt::default() };
        self.start_series(seed);
    }

    pub(super) fn start_series(&mut self, seed: String) {
        self.series = Series::new(&self.level, seed);
        self.simulation = self.series.deal(&self.level, &self.scripts());
    }

    pub(super) fn report(&mut self, result: Result<(), Problem>) {
        self.effects.extend(result.err().map(Effect::Problem));
    }

    pub fn place(&self) -> &Place {
        &self.file.place
    }

    pub fn slot(&self) -> &PlayerSlot {
        &self.simulation.slots[self.active]
    }

    pub fn board_loops(&self) -> impl Iterator<Item = &BoardLoop> {
        self.simulation.slots.iter().filter_map(|slot| slot.board_loop.as_ref())
    }

    /// A puzzle, or practice.
    pub fn is_untimed(&self) -> bool {
        self.level.is_untimed()
    }

    pub fn is_versus(&self) -> bool {
        self.simulation.round.is_some()
    }

    /// Whether it is a goal to reach at a steady speed, so that only the time counts.
    pub fn is_race(&self) -> bool {
        let is_steady = |board_loop: &BoardLoop| board_loop.state.settings().speed_up == 0;
        self.level.mode() == Mode::Endless
            && !self.is_practice()
            && !self.level.goals.is_empty()
            && self.board_loops().all(is_steady)
    }

    /// Whether a restart would throw much away.
    pub fn is_long_game(&self) -> bool {
        let is_long = |board_loop: &BoardLoop| board_loop.state.steps() >= LONG_GAME;
        !self.is_untimed()
            && !self.is_race()
            && self.attempt.outcome.is_none()
            && (self.series.round_number() > 1 || self.board_loops().any(is_long))
    }

    /// The sides of a match that are played from the keyboard.
    pub fn players(&self) -> Vec<usize> {
        (0..2).filter(|&side| self.level.contest.cpu[side] == 0).collect()
    }

    pub fn wins(&self) -> [usize; 2] {
        self.series.wins(&self.simulation)
    }

    pub fn champion(&self) -> Option<usize> {
        self.series.champion(&self.simulation)
    }

    pub fn is_between_rounds(&self) -> bool {
        matches!(self.simulation.stage(), Some(Stage::Over { frames, .. }) if frames <= INTERVAL)
    }

    /// The player's bests, as they stood when this try began.
    pub fn to_beat(&self) -> Best {
        self.attempt.to_beat
    }

    pub fn was_shown(&self) -> bool {
        self.attempt.was_shown
    }

    /// Whether a hint, the coach's move or what a mod declares is being looked for.
    pub fn is_thinking(&self) -> bool {
        self.catalog.mods.iter().any(|entry| entry.info.is_none())
            || self.aids.is_busy()
            || self.awaits_puzzle()
            || self.help.as_ref().is_some_and(Help::is_busy)
            || self.coach.as_ref().is_some_and(Coach::is_busy)
    }
}
