//! Where the CPU tries moves under the game's real rules and mods, within a budget of work.

use std::rc::Rc;

use super::rating::is_lost;
use super::{Observation, Style};
use crate::mods::game::{Failure, Position, Stepper};
use crate::mods::lua::Fault;
use crate::rules::{Hook, Move, NoMods, State, Turn};
use crate::text::words::Named;

/// The work that the CPU may do in the sandbox for one move. A unit takes at most about a microsecond, but
/// it is counted and not timed, so that a game goes the same way on every machine.
const BUDGET: u64 = 30_000;

/// The work for a search by the real turn in place of one on bitboards. Only Lua's instructions can use up so
/// much, and a unit of those takes a quarter of a microsecond or less.
const BUDGET_WITH_WRONG_MODEL: u64 = 240_000;

/// How many Lua instructions count as one unit of work.
const INSTRUCTIONS_PER_UNIT: u64 = 10;

/// How many Lua instructions it counts as to play one earlier turn again.
const INSTRUCTIONS_PER_REPLAYED_TURN: u64 = 100;

/// With how many seeds a move is played, to find out whether luck has a part in it.
const THROWS_TO_SEE_LUCK: u64 = 4;

/// The mods of the game that the CPU is playing.
pub struct GameMods<'a> {
    pub stepper: &'a mut Stepper,
    /// The position that the CPU is asked about.
    pub now: &'a Position,
}

impl<'a> GameMods<'a> {
    /// Returns `None` if the stepper's game has no mods.
    pub fn of(stepper: &'a mut Stepper, now: &'a Position) -> Option<Self> {
        if stepper.config().scripts.is_empty() { None } else { Some(Self { stepper, now }) }
    }

    /// Lends the mods to one search.
    pub(super) fn reborrow(&mut self) -> GameMods<'_> {
        GameMods { stepper: self.stepper, now: self.now }
    }

    /// The mods as they stand in the game, but with random numbers that follow from `seed` alone.
    fn reseeded(&mut self, seed: u64) -> Option<Rc<Position>> {
        self.stepper.reseed(self.now, seed).ok().map(Rc::new)
    }
}

/// A position that the CPU has come to in the sandbox.
#[derive(Clone)]
pub struct Imagined {
    pub state: State,
    /// Holds the mods' variables. `None` in a game with no mods.
    mods: Option<Rc<Position>>,
    /// Whether legal moves lead here from the observed position. If not, the CPU has made the board up.
    is_reachable: bool,
}

impl Imagined {
    /// A made-up board or queue, with the mods' variables as they are here.
    pub fn with_state(&self, state: State) -> Self {
        Self { state, mods: self.mods.clone(), is_reachable: false }
    }
}

/// Plays moves for the CPU while it thinks about one position, and counts what they cost.
pub struct Sandbox<'a> {
    mods: Option<GameMods<'a>>,
    /// The position that the CPU has observed.
    pub root: Imagined,
    /// The one first move to consider. `None` means all of them.
    pub only_move: Option<Move>,
    /// The first error that a mod has raised in a move that the game could really come to.
    pub fault: Option<Fault>,
    /// Whether a mod has changed the board in a way that the bitboards do not foresee.
    pub has_wrong_model: bool,
    work_done: u64,
    moves_played: usize,
    moves_lost: usize,
    /// What `work_done` may come to.
    budget: u64,
}

impl<'a> Sandbox<'a> {
    pub fn new(observation: &Observation, mut mods: Option<GameMods<'a>>, only_move: Option<Move>) -> Self {
        // The CPU must not learn what the mods' real dice will show.
        let seed = observation.dice.skipped(1 << 32).draw();
        let root_mods = mods.as_mut().and_then(|mods| mods.reseeded(seed));
        if root_mods.is_none() {
            mods = None;
        }
        let root = Imagined { state: observation.game.clone(), mods: root_mods, is_reachable: true };
        Self {
            mods,
            root,
            only_move,
            fault: None,
            has_wrong_model: false,
            work_done: 0,
            moves_played: 0,
            moves_lost: 0,
            budget: BUDGET,
        }
    }

    /// Whether the CPU is asked to consider this first move.
    pub fn is_considered(&self, first_move: Move) -> bool {
        self.only_move.is_none_or(|only| only == first_move)
    }

    /// The moves from the root that the CPU is asked to consider.
    pub fn first_moves(&self) -> Vec<Move> {
        let mut moves = self.root.state.moves();
        moves.retain(|&played| self.is_considered(played));
        moves
    }

    /// Those of [`Self::first_moves`] that place the piece in hand.
    pub fn first_placements(&self) -> Vec<Move> {
        let mut moves = self.first_moves();
        moves.retain(|played| !played.is_mod_move());
        moves
    }

    /// Notes that a first move has led to `after`, which is another board than the bitboards foresaw.
    pub fn note_surprise(&mut self, played: Move, after: &State) {
        let root = &self.root.state;
        if self.has_wrong_model || after.agenda.boards_done > root.agenda.boards_done {
            return;
        }
        // The bitboards also miss a few of the rules' own details, such as a group that waits to pop.
        let by_the_rules = root.apply_trusting(played, true, &mut NoMods);
        self.has_wrong_model = by_the_rules.is_ok_and(|(plain, _)| plain.grid != after.grid);
    }

    /// Finds out whether the mods' next timer changes the board, which no placement would show.
    pub fn try_next_timer(&mut self) {
        if self.has_wrong_model || self.root.state.agenda.timers.is_empty() {
            return;
        }
        // The timer may be far off, so an error in it is not yet one of the game's.
        let from = self.root.with_state(self.root.state.clone());
        let fired = self.play(&from, Move::Timer(0));
        self.has_wrong_model = fired.is_some_and(|(after, _)| after.state.grid != from.state.grid);
    }

    /// Whether the bitboards are no longer to be searched. A style that looks only one move ahead plays that
    /// move in the sandbox in any case.
    pub fn needs_real_turns(&self, style: &Style) -> bool {
        self.has_wrong_model && style.depth > 1
    }

    /// After how many placements the board first depends on the mods' random numbers, if it does within `max_moves`.
    pub fn moves_until_luck(&mut self, max_moves: usize) -> Option<usize> {
        let mut throws: Vec<Imagined> =
            (0..THROWS_TO_SEE_LUCK).map(|seed| self.with_other_dice(seed)).collect();
        for number in 1..=max_moves {
            let mut placements = throws[0].state.moves();
            placements.retain(|played| !played.is_mod_move());
            // The pieces are spread from wall to wall, so that they build no tower.
            let played = *placements.get(placements.len() * (number - 1) / max_moves)?;
            for throw in &mut throws {
                (*throw, _) = self.play_or_estimate(throw, played)?;
            }
            if throws.iter().any(|throw| throw.state.grid != throws[0].state.grid) {
                return Some(number);
            }
        }
        None
    }

    /// The root, under mods that draw other random numbers.
    pub fn with_other_dice(&mut self, seed: u64) -> Imagined {
        Imagined { is_reachable: true, ..self.reseeded(self.root.state.clone(), seed) }
    }

    /// How many of a hundred moves that it has played have lost the game.
    pub fn percent_lost(&self) -> usize {
        100 * self.moves_lost / self.moves_played.max(1)
    }

    /// Sets the budget for a search by the real turn in place of one on bitboards.
    pub fn budget_real_turns(&mut self) {
        self.budget = BUDGET_WITH_WRONG_MODEL;
    }

    /// Allows this much more work from now on.
    pub fn set_budget(&mut self, work: u64) {
        self.budget = self.work_done + work;
    }

    pub fn has_mods(&self) -> bool {
        self.mods.is_some()
    }

    /// Whether any mod has this hook.
    pub fn listens_to(&self, hook: Hook) -> bool {
        self.mods.as_ref().is_some_and(|mods| mods.stepper.listens_to(hook))
    }

    /// Whether any mod may change what a chain or a line clear pays, so that the CPU has to measure that.
    pub fn mods_may_price_chains(&self) -> bool {
        Hook::all().any(|hook| can_price_chains(hook) && self.listens_to(hook))
    }

    pub fn work_left(&self) -> u64 {
        self.budget.saturating_sub(self.work_done)
    }

    pub fn is_budget_spent(&self) -> bool {
        self.work_left() == 0
    }

    /// Counts work that was done outside the sandbox against its budget.
    pub fn charge(&mut self, work: usize) {
        self.work_done += work as u64;
    }

    /// `state`, under mods that draw other random numbers than they do at the root.
    pub fn reseeded(&mut self, state: State, seed: u64) -> Imagined {
        match self.mods.as_mut().and_then(|mods| mods.reseeded(seed)) {
            Some(mods) => Imagined { state, mods: Some(mods), is_reachable: false },
            None => self.root.with_state(state),
        }
    }

    /// Plays a move under the mods. Returns `None` if it is illegal, or if a mod fails in it.
    pub fn play(&mut self, from: &Imagined, played: Move) -> Option<(Imagined, Turn)> {
        self.play_trusting(from, played, false)
    }

    /// If the move `is_listed` among the legal ones, no time is spent on checking that it can be reached.
    fn play_trusting(&mut self, from: &Imagined, played: Move, is_listed: bool) -> Option<(Imagined, Turn)> {
        let (Some(GameMods { stepper, now }), Some(position)) = (&mut self.mods, &from.mods) else {
            return self.play_without_mods(from, played);
        };
        // For mods whose variables it cannot capture, the stepper plays the whole game again.
        let replayed_turns = if stepper.slowness().is_some() { now.state.turn as u64 } else { 0 };
        let instructions_before = stepper.instructions();
        let position = position.with_state(from.state.clone());
        let result =
            if is_listed { stepper.play_listed(&position, played) } else { stepper.play(&position, played) };
        let instructions = stepper.instructions().saturating_sub(instructions_before)
            + replayed_turns * INSTRUCTIONS_PER_REPLAYED_TURN;
        self.work_done += instructions / INSTRUCTIONS_PER_UNIT;
        self.charge_for_rules(from, result.as_ref().ok().map(|(_, turn)| turn));

        match result {
            Ok((after, turn)) => {
                let state = after.state.clone();
                self.moves_played += 1;
                self.moves_lost += usize::from(is_lost(&state));
                Some((Imagined { state, mods: Some(Rc::new(after)), is_reachable: from.is_reachable }, turn))
            }
            Err(Failure::Mod(fault)) if from.is_reachable => {
                self.fault.get_or_insert(fault);
                None
            }
            Err(_) => None,
        }
    }

    /// Like [`Self::play_or_estimate`], for a move that is known to be within reach.
    pub fn play_listed(&mut self, from: &Imagined, played: Move) -> Option<(Imagined, Turn)> {
        if self.is_budget_spent() {
            self.play_or_estimate(from, played)
        } else {
            self.play_trusting(from, played, true)
        }
    }

    /// Like [`Self::play`], but once the budget is spent it leaves the mods out, unless the move is theirs.
    pub fn play_or_estimate(&mut self, from: &Imagined, played: Move) -> Option<(Imagined, Turn)> {
        if self.is_budget_spent() && !played.is_mod_move() {
            self.play_without_mods(from, played)
        } else {
            self.play(from, played)
        }
    }

    /// What the mods' `worth` hook says of the position that was played last.
    pub fn worth(&mut self, position: &Imagined) -> Option<i64> {
        if !self.listens_to(Hook::Worth) {
            return None;
        }
        let stepper = &mut self.mods.as_mut()?.stepper;
        let instructions_before = stepper.instructions();
        let worth = stepper.worth(position.mods.as_ref()?);
        let instructions = stepper.instructions().saturating_sub(instructions_before);
        self.work_done += instructions / INSTRUCTIONS_PER_UNIT;
        worth
    }

    fn play_without_mods(&mut self, from: &Imagined, played: Move) -> Option<(Imagined, Turn)> {
        let result = from.state.apply(played, &mut NoMods).ok();
        self.charge_for_rules(from, result.as_ref().map(|(_, turn)| turn));
        let (state, turn) = result?;
        Some((from.with_state(state), turn))
    }

    /// Counts the rules' own work: they go over the board once for the move, and once for each link.
    fn charge_for_rules(&mut self, from: &Imagined, turn: Option<&Turn>) {
        let grid = &from.state.grid;
        let work_per_pass = 4 + grid.width() * grid.rows() / 16;
        let links = turn.map_or(0, |turn| turn.links().count());
        self.charge((1 + links) * work_per_pass);
    }
}

/// Whether a hook can add points in the turns that the CPU plays to measure the mods' prices. It names every hook, so
/// that a new one has to be sorted in.
fn can_price_chains(hook: Hook) -> bool {
    match hook {
        Hook::Lock | Hook::Erase | Hook::Chain | Hook::TurnEnd | Hook::AfterTurn => true,
        // Those turns are never all clears, and have no garbage, action, timer or card. What these hooks pay counts
        // only in the moves that the CPU plays in the sandbox.
        Hook::AllClear
        | Hook::Garbage
        | Hook::Incoming
        | Hook::PlaceGarbage
        | Hook::Act
        | Hook::Timer
        | Hook::Opponent
        | Hook::Pick => false,
        // These come before or after the game, or are about the board, the queue and attacks.
        Hook::BeforeGame
        | Hook::Start
        | Hook::End
        | Hook::NextPiece
        | Hook::FindErase
        | Hook::Settle
        | Hook::Attack
        | Hook::Worth => false,
    }
}
