//! Joins a level to its mods and plays moves. It runs Lua, so it must be used inside a job.

use std::sync::Arc;

use super::setup::{option_values, setup};
use super::{Failure, GameConfig, Record};
use crate::host::Watchdog;
use crate::mods::lua::{Fault, RunningMods};
use crate::rules::drawing::Aiming;
use crate::rules::saved::SavedData;
use crate::rules::{Hook, Move, OptionValues, Refusal, Setup, State, Turn};

/// One board's game, with its running mods.
pub struct Engine {
    mods: RunningMods,
    /// One entry for each mod.
    options: Vec<OptionValues>,
    /// The names of the mods that change the rules. Without one of them it would be another game.
    rule_mods: Vec<String>,
    state: State,
    /// What is needed to load the mods again. `None` if no mod runs.
    origin: Option<(GameConfig, Arc<Watchdog>)>,
    played: Vec<Move>,
    /// What `draw` was last told that the player is about to do.
    aiming: Aiming,
    /// Whether the mods have heard of an action that was then declined.
    has_heard_declined_move: bool,
}

impl Engine {
    /// Loads the mods and plays the opening, then `moves` as far as they are legal.
    pub fn start(
        config: &GameConfig,
        moves: &[Move],
        watchdog: &Arc<Watchdog>,
    ) -> Result<(Self, Record), Failure> {
        let mut mods = RunningMods::default();
        let mut infos = Vec::new();
        for script in &config.scripts {
            infos.push(mods.load(script, &config.seed, watchdog.clone())?);
        }
        let mut options = Vec::new();
        for info in &mut infos {
            options.push(option_values(&config.level, info)?);
        }
        let setup = Arc::new(setup(config, &mut infos)?);
        mods.describe_game(&setup, &options)?;
        mods.begin_turn();
        let (state, opening) = State::open(setup, &mut mods)?;

        let rule_mods =
            infos.iter().filter(|info| info.changes_rules).map(|info| info.name.clone()).collect();
        let origin = Some((config.clone(), watchdog.clone()));
        let mut engine = Self { mods, options, rule_mods, origin, ..Self::without_mods(state) };
        let mut turns = vec![opening];
        let mut cut_short = None;
        for &played in moves.iter().take_while(|_| !watchdog.is_canceled()) {
            match engine.advance(played) {
                Ok(turn) => turns.push(turn),
                Err(Failure::Move(cause)) => {
                    cut_short = Some(cause);
                    break;
                }
                Err(failure) => return Err(failure),
            }
        }
        engine.restart_if_spoiled()?;
        let state = engine.state.clone();
        if let Some(last) = turns.last_mut() {
            engine.mods.draw(&state, &Aiming::default(), last)?;
        }
        let saved = engine.saved();
        Ok((engine, Record { state, turns, mods: infos, saved, cut_short }))
    }

    /// An engine that runs no mod, whatever `state` holds.
    pub(super) fn without_mods(state: State) -> Self {
        Self {
            mods: RunningMods::default(),
            options: Vec::new(),
            rule_mods: Vec::new(),
            state,
            origin: None,
            played: Vec::new(),
            aiming: Aiming::default(),
            has_heard_declined_move: false,
        }
    }

    /// Plays a move, and has the mods draw. After a mod's fault its Lua is halfway through a turn, so the
    /// engine must not be used again.
    pub fn play(&mut self, played: Move) -> Result<(State, Turn), Failure> {
        self.restart_if_spoiled()?;
        let mut turn = self.advance(played)?;
        if !played.is_mod_move() {
            self.aiming.piece = None;
        }
        self.mods
            .draw(&self.state, &self.aiming, &mut turn)
            .map_err(|fault| self.failure(fault, self.state.turn))?;
        Ok((self.state.clone(), turn))
    }

    /// Has the mods draw the same position again, for another hand. The result has no other event.
    pub(super) fn redraw(&mut self, aiming: Aiming) -> Result<Turn, Failure> {
        self.aiming = aiming;
        let mut turn = Turn { played: None, usual: None, events: Vec::new() };
        self.mods.draw(&self.state, &self.aiming, &mut turn)?;
        Ok(turn)
    }

    fn advance(&mut self, played: Move) -> Result<Turn, Failure> {
        let before = self.state.clone();
        let mut outcome = self.play_from(&before, played);
        if self.mods.is_spoiled_by_drawing() {
            self.restart()?;
            outcome = self.play_from(&before, played);
        }
        let is_refused = matches!(outcome, Err(Failure::Move(_)));
        self.has_heard_declined_move = is_refused && played.is_mod_move() && before.landing(played).is_ok();
        let (state, turn) = outcome?;
        self.state = state;
        self.played.push(played);
        Ok(turn)
    }

    /// Makes sure that the mods are as the moves alone would leave them. A declined action can spoil that, and
    /// so can `draw`. [`Self::play`] calls this itself, but a caller with time to spare may call it sooner.
    pub fn restart_if_spoiled(&mut self) -> Result<(), Failure> {
        if self.has_heard_declined_move || self.mods.is_spoiled_by_drawing() {
            self.restart()?;
        }
        Ok(())
    }

    /// Loads the mods afresh, and lets them hear the moves that have been played.
    fn restart(&mut self) -> Result<(), Failure> {
        let Some((config, watchdog)) = self.origin.clone() else { return Ok(()) };
        self.rewind(&config, &watchdog, true)?;
        let (mut state, _) = self.open(self.state.setup.clone())?;
        for played in self.played.clone() {
            (state, _) = self.play_from(&state, played)?;
        }
        self.has_heard_declined_move = false;
        self.mods.prepare_to_draw();
        Ok(())
    }

    /// What the mods take `state` to be worth. They may change in saying so, so no move may follow without a
    /// [`Self::rewind`].
    pub(super) fn worth(&mut self, state: &State) -> Result<Option<i64>, Fault> {
        self.mods.begin_turn();
        state.worth(&mut self.mods)
    }

    /// Plays from `state`. The mods must have heard every hook of the turns that led to it, and no other.
    pub(super) fn play_from(&mut self, state: &State, played: Move) -> Result<(State, Turn), Failure> {
        self.mods.begin_turn();
        state.apply(played, &mut self.mods).map_err(|refusal| match refusal {
            Refusal::Illegal(illegal) => Failure::Move(illegal.about(played, state)),
            Refusal::Hook(fault) => self.failure(fault, state.turn + 1),
        })
    }

    fn failure(&self, mut fault: Fault, turn: usize) -> Failure {
        if self.rule_mods.contains(&fault.name) {
            fault.halts_at = Some(turn);
        }
        Failure::Mod(fault)
    }

    /// Each mod's `game.saved` after the last move.
    pub(super) fn saved(&self) -> SavedData {
        self.mods.saved()
    }

    /// Whether any mod has this hook.
    pub fn listens_to(&self, hook: Hook) -> bool {
        self.mods.listens_to(hook)
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.state.setup
    }

    /// The values of each mod's options.
    pub(super) fn options(&self) -> &[OptionValues] {
        &self.options
    }

    /// Puts the mods back as they were before the opening. It loads them afresh if `must_reload` is set, or if
    /// they have changed what cannot be put back.
    pub(super) fn rewind(
        &mut self,
        config: &GameConfig,
        watchdog: &Arc<Watchdog>,
        must_reload: bool,
    ) -> Result<(), Failure> {
        if must_reload || !self.mods.rewind()? {
            self.mods = RunningMods::default();
            for script in &config.scripts {
                self.mods.load(script, &config.seed, watchdog.clone())?;
            }
        }
        Ok(self.mods.describe_game(&self.state.setup, &self.options)?)
    }

    /// Plays an opening, after a [`Self::rewind`].
    pub(super) fn open(&mut self, setup: Arc<Setup>) -> Result<(State, Turn), Failure> {
        self.mods.begin_turn();
        Ok(State::open(setup, &mut self.mods)?)
    }

    /// Gives each mod a random stream that tells nothing of the game's.
    pub(super) fn reseed(&self, seed: u64) {
        self.mods.reseed(seed);
    }
}
