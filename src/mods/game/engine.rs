//! Joins a level to its mods and plays moves, on the thread that runs Lua.

use std::sync::Arc;

use super::setup::setup;
use super::{Failure, GameConfig, Record};
use crate::host::Watchdog;
use crate::mods::lua::{Fault, Host, ModInfo};
use crate::rules::level::Level;
use crate::rules::{Hook, Move, OptionValues, Refusal, Setup, State, Turn};
use crate::text::words::{clip, plain, suggestion};

pub struct Engine {
    host: Host,
    /// One entry for each mod.
    options: Vec<OptionValues>,
    /// The mods that change the rules, without which it would be another game.
    vital: Vec<String>,
    state: State,
    /// `None` with no mods.
    origin: Option<(GameConfig, Arc<Watchdog>)>,
    played: Vec<Move>,
    /// Whether the mods have heard of an action that was then declined.
    has_heard_too_much: bool,
}

impl Engine {
    /// Loads the mods afresh and plays the opening, then `moves` as far as they are legal.
    pub fn start(
        config: &GameConfig,
        moves: &[Move],
        watchdog: &Arc<Watchdog>,
    ) -> Result<(Self, Record), Failure> {
        let mut host = Host::default();
        let load = |script| host.load(script, &config.seed, watchdog.clone());
        let mut mods: Vec<ModInfo> = config.scripts.iter().map(load).collect::<Result<_, _>>()?;
        let options = mods.iter_mut().map(|info| options_for(&config.level, info));
        let options: Vec<OptionValues> = options.collect::<Result<_, _>>()?;
        let setup = Arc::new(setup(config, &mut mods)?);
        host.describe_game(&setup, &options)?;
        host.begin_turn();
        let (state, opening) = State::open(setup, &mut host)?;

        let vital = mods.iter().filter(|info| info.changes_rules).map(|info| info.name.clone()).collect();
        let origin = Some((config.clone(), watchdog.clone()));
        let mut engine = Self { host, options, vital, origin, ..Self::without_mods(state) };
        let (mut turns, mut cut_short) = (vec![opening], None);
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
        engine.forget_declined()?;
        let state = engine.state.clone();
        turns.last_mut().map_or(Ok(()), |last| engine.host.draw(&state, last))?;
        Ok((engine, Record { state, turns, mods, cut_short }))
    }

    /// One that runs no mod, whatever `state` holds.
    pub(super) fn without_mods(state: State) -> Self {
        Self {
            host: Host::default(),
            options: Vec::new(),
            vital: Vec::new(),
            state,
            origin: None,
            played: Vec::new(),
            has_heard_too_much: false,
        }
    }

    /// After a mod's failure its Lua state is halfway through a turn, so the engine is spent.
    pub fn play(&mut self, played: Move) -> Result<(State, Turn), Failure> {
        self.forget_declined()?;
        let mut turn = self.advance(played)?;
        self.host.draw(&self.state, &mut turn).map_err(|fault| self.failure(fault, self.state.turn))?;
        Ok((self.state.clone(), turn))
    }

    fn advance(&mut self, played: Move) -> Result<Turn, Failure> {
        let before = self.state.clone();
        let outcome = self.play_from(&before, played);
        self.has_heard_too_much =
            matches!(outcome, Err(Failure::Move(_))) && played.is_aside() && before.landing(played).is_ok();
        let (state, turn) = outcome?;
        self.state = state;
        self.played.push(played);
        Ok(turn)
    }

    /// What the mods take `state` to be worth. They may change in saying so, so no move may follow without a rewind.
    pub(super) fn worth(&mut self, state: &State) -> Result<Option<i64>, Fault> {
        self.host.begin_turn();
        state.worth(&mut self.host)
    }

    /// A declined action leaves no trace, so the mods start again and hear only the moves that stand.
    pub fn forget_declined(&mut self) -> Result<(), Failure> {
        let Some((config, watchdog)) = self.origin.as_ref().filter(|_| self.has_heard_too_much).cloned()
        else {
            return Ok(());
        };
        self.rewind(&config, &watchdog, true)?;
        let mut state = self.open(self.state.setup.clone())?.0;
        for played in self.played.clone() {
            state = self.play_from(&state, played)?.0;
        }
        self.has_heard_too_much = false;
        Ok(())
    }

    /// Plays from `state`. The mods must have heard every hook of the turns that led to it, and no other.
    pub(super) fn play_from(&mut self, state: &State, played: Move) -> Result<(State, Turn), Failure> {
        self.host.begin_turn();
        state.apply(played, &mut self.host).map_err(|refusal| match refusal {
            Refusal::Illegal(illegal) => Failure::Move(illegal.about(played, state)),
            Refusal::Hook(fault) => self.failure(fault, state.turn + 1),
        })
    }

    fn failure(&self, fault: Fault, turn: usize) -> Failure {
        Failure::Mod(Fault { halts_at: self.vital.contains(&fault.name).then_some(turn), ..fault })
    }

    pub fn listens_to(&self, hook: Hook) -> bool {
        self.host.listens_to(hook)
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.state.setup
    }

    /// One entry for each mod.
    pub(super) fn options(&self) -> &[OptionValues] {
        &self.options
    }

    /// Leaves the mods as they were before the opening. It loads them afresh if they are `spent`, or have
    /// changed what cannot be put back.
    pub(super) fn rewind(
        &mut self,
        config: &GameConfig,
        watchdog: &Arc<Watchdog>,
        is_spent: bool,
    ) -> Result<(), Failure> {
        if is_spent || !self.host.rewind()? {
            self.host = Host::default();
            for script in &config.scripts {
                self.host.load(script, &config.seed, watchdog.clone())?;
            }
        }
        Ok(self.host.describe_game(&self.state.setup, &self.options)?)
    }

    /// Plays an opening, after a [`Self::rewind`].
    pub(super) fn open(&mut self, setup: Arc<Setup>) -> Result<(State, Turn), Failure> {
        self.host.begin_turn();
        Ok(State::open(setup, &mut self.host)?)
    }

    pub(super) fn reseed(&self, seed: u64) {
        self.host.reseed(seed);
    }
}

/// The mod's defaults under the level's values. A value that the mod does not declare is passed
/// on all the same, with a warning.
fn options_for(level: &Level, info: &mut ModInfo) -> Result<OptionValues, Fault> {
    let specs = &info.manifest.options;
    let mut values: OptionValues =
        specs.iter().map(|spec| (spec.name.clone(), spec.default.clone())).collect();
    for (key, value) in level.options_of(&info.name) {
        let problem = |complaint: String| {
            let path = format!("options.{}.{}", plain(&info.name), plain(&key));
            level.origin.problem(
                &path,
                t!(
                    "the option `%{key}` of the mod `%{name}` %{complaint}",
                    complaint,
                    key = clip(&key, 40),
                    name = info.name
                ),
            )
        };
        if let Some(spec) = specs.iter().find(|spec| plain(&spec.name) == plain(&key)) {
            let value = spec.kind.accept(&value).map_err(|cause| Fault::new(&info.name, problem(cause)))?;
            values.insert(spec.name.clone(), value);
        } else {
            let names: Vec<&str> = specs.iter().map(|spec| spec.name.as_str()).collect();
            let advice =
                if names.is_empty() { String::new() } else { format!("; {}", suggestion(&key, &names)) };
            info.warnings.push(problem(t!("is not in its `mod.options`%{advice}", advice)));
            values.insert(key, value);
        }
    }
    Ok(values)
}
