//! One game of the CPU's, with an account of where its points came from.

use std::sync::Arc;

use crate::ai::cpu::{Cpu, GameMods, Observation, Style};
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig, Position, Stepper};
use crate::rules::tetromino::{Feat, Spin};
use crate::rules::{Cell, Event, Hook, Move, Payment, State, Status, Turn};
use crate::text::words::counted;

/// The length of a game, in pieces and actions.
pub const PIECES: usize = 100;

/// This strength builds chains as a good player does, and is quick to think.
const STRENGTH: u8 = 3;

/// A game ends after this many turns of any kind, since cards and timers can follow each other for ever.
const MAX_TURNS: usize = 100 * PIECES;

/// Where some points came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Income {
    /// The rule set, and any other mods.
    Rest,
    /// A hook of the mod that is being tried.
    Hook(Hook),
}

/// What chains are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ChainKind {
    links: usize,
    /// The rows of its first link, under the tetromino rules.
    lines: usize,
    is_spin: bool,
}

impl ChainKind {
    fn of(turn: &Turn) -> Option<Self> {
        let feat = turn.links().next()?.feat.unwrap_or_default();
        Some(Self { links: turn.links().count(), lines: feat.lines, is_spin: feat.spin.is_some() })
    }

    /// Such as "3 links" or "T-spin double".
    pub fn label(self) -> String {
        let spin = self.is_spin.then_some(Spin::Full);
        let clear = Feat { lines: self.lines, spin, ..Feat::default() }.name();
        match (self.lines, self.links) {
            (0, links) => counted(links, "link"),
            (_, 1) => clear,
            (_, links) => format!("{clear}, {}", counted(links, "link")),
        }
    }
}

/// One turn that erased something.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chain {
    pub kind: ChainKind,
    pub points: i64,
    /// The part of the points that the tried mod added.
    pub from_mod: i64,
    /// The game, with the board as it was just before the first link.
    pub state: State,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PlayedGame {
    pub score: i64,
    pub is_lost: bool,
    /// The colors that were dealt.
    pub colors: Vec<Cell>,
    /// Each payment, or part of one. They sum to the score.
    pub income: Vec<(Income, i64)>,
    /// The kind and the points of each turn that erased something.
    pub chains: Vec<(ChainKind, i64)>,
    pub best: Option<Chain>,
}

/// A game in progress. The engine plays it, and the CPU looks ahead on a second copy of its mods.
struct Table {
    engine: Engine,
    state: State,
    lookahead: Option<(Stepper, Position)>,
    cpu: Cpu,
}

impl Table {
    /// The moves that the CPU would play, best first. A mod's error in any move that it tried is a failure, since
    /// it would otherwise play around that error, and give figures for a game that nobody plays.
    fn think(&mut self, seed: &str) -> Result<Vec<Move>, Failure> {
        let mods = self.lookahead.as_mut().and_then(|(stepper, now)| GameMods::of(stepper, now));
        let moves = self.cpu.think(&Observation::of(&self.state, seed), mods);
        self.cpu.take_fault().map_or(Ok(moves), |fault| Err(fault.into()))
    }

    /// Plays the first of `moves` that the mods accept, at `frame`.
    fn play_first_legal(&mut self, moves: Vec<Move>, frame: u32) -> Result<Option<Turn>, Failure> {
        for played in moves.into_iter().map(|played| played.at(frame)) {
            let (state, turn) = match self.engine.play(played) {
                Err(Failure::Move(_)) => continue,
                outcome => outcome?,
            };
            self.state = state;
            if let Some((stepper, now)) = &mut self.lookahead {
                (*now, _) = stepper.play(now, played)?;
            }
            return Ok(Some(turn));
        }
        Ok(None)
    }
}

impl PlayedGame {
    /// Lets the CPU play. `tried` is the place of the mod whose hooks are listed apart.
    pub(super) fn by_cpu(
        config: &GameConfig,
        tried: Option<usize>,
        watchdog: &Arc<Watchdog>,
    ) -> Result<Self, Failure> {
        let style = Style::of_strength(STRENGTH).unwrap_or(Style::strongest());
        let (engine, start) = Engine::start(config, &[], watchdog)?;
        let lookahead =
            if config.scripts.is_empty() { None } else { Some(Stepper::start(config, &[], watchdog)?) };
        let mut game = Self { colors: start.state.settings().dealt_colors(), ..Self::default() };
        for opening in &start.turns {
            game.add_turn(&State::new(start.state.setup.clone()), opening, tried);
        }
        let mut table = Table { engine, state: start.state, lookahead, cpu: Cpu::new(style) };
        let mut pieces = 0;
        for _ in 0..MAX_TURNS {
            let before = table.state.clone();
            if pieces == PIECES || before.status != Status::Playing || watchdog.is_canceled() {
                break;
            }
            let frame = (pieces as u32 + 1) * style.pace.frames_a_piece();
            let turn = if before.offer().is_some() {
                let moves = table.think(&config.seed)?;
                table.play_first_legal(moves, before.frame)?
            } else if before.has_timer_due(frame) {
                table.play_first_legal(vec![Move::Timer(0)], before.frame)?
            } else {
                pieces += 1;
                let moves = table.think(&config.seed)?;
                table.play_first_legal(moves, frame)?
            };
            if let Some(turn) = turn {
                game.add_turn(&before, &turn, tried);
            }
        }
        game.score = table.state.score;
        game.is_lost = matches!(table.state.status, Status::Lost(_));
        Ok(game)
    }

    fn add_turn(&mut self, before: &State, turn: &Turn, tried: Option<usize>) {
        let mut from_mod = 0_i64;
        for (hook, payment) in turn.events.iter().flat_map(payments) {
            for change in payment.changes.iter().filter(|change| Some(change.by) == tried) {
                self.income.push((Income::Hook(hook), change.added));
                from_mod = from_mod.saturating_add(change.added);
            }
        }
        let points = turn.points();
        if points != from_mod {
            self.income.push((Income::Rest, points.saturating_sub(from_mod)));
        }
        let Some(kind) = ChainKind::of(turn) else { return };
        self.chains.push((kind, points));
        if self.best.as_ref().is_none_or(|best| points > best.points) {
            let mut state = before.clone();
            for event in turn.events.iter().take_while(|event| !matches!(event, Event::Link(_))) {
                event.apply_to(&mut state.grid);
            }
            self.best = Some(Chain { kind, points, from_mod, state });
        }
    }
}

/// An event's payments, each with the hook that could change it.
fn payments(event: &Event) -> Vec<(Hook, &Payment)> {
    match event {
        Event::Link(link) => {
            let groups = link.groups.iter().map(|group| (Hook::Erase, &group.payment));
            groups.chain([(Hook::Chain, &link.payment)]).collect()
        }
        Event::Paid(hook, payment) => vec![(*hook, payment)],
        _ => Vec::new(),
    }
}
