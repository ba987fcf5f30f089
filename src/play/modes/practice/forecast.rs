//! What the board would do, worked out under the game's mods before anything is placed.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::host::{Context, Job, Task};
use crate::mods::game::{GameConfig, Position, Record, Stepper};
use crate::rules::tetromino::Feat;
use crate::rules::{AttackTotals, Cell, Event, Grid, Mode, Move, Pos, Setup, State, Turn};

/// The most cells that are added to set a chain off.
const MAX_TRIGGER_CELLS: usize = 3;

/// What one turn that has not been played would do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    pub links: usize,
    pub score: i64,
    /// The garbage that the turn would send in a match.
    pub garbage: u32,
    /// What the first link does, if it clears whole rows.
    pub feat: Option<Feat>,
    /// The link in which each cell is cleared, by where that cell is before anything falls.
    pub order: BTreeMap<Pos, usize>,
    /// The cells that would set the chain off, which are not on the board yet.
    pub trigger: Vec<(Pos, Cell)>,
}

impl Forecast {
    /// `None` if the turn clears nothing.
    fn of(turn: &Turn) -> Option<Self> {
        Some(Self {
            feat: turn.links().next()?.feat,
            links: turn.links().count(),
            score: turn.points(),
            garbage: turn.events.iter().map(Event::attack).fold(0, u32::saturating_add),
            order: clearing_order(turn),
            trigger: Vec::new(),
        })
    }
}

fn clearing_order(turn: &Turn) -> BTreeMap<Pos, usize> {
    // Where each cell that has moved came from. A cell that a mod has made comes from nowhere.
    let mut origins = BTreeMap::<Pos, Option<Pos>>::new();
    let mut order = BTreeMap::new();
    for event in &turn.events {
        let origin = |pos: Pos| origins.get(&pos).copied().unwrap_or(Some(pos));
        let mut moved = Vec::new();
        match event {
            Event::Fall(falls) => {
                moved.extend(falls.iter().map(|fall| (fall.to, origin(fall.start()))));
            }
            Event::BoardEdit(edit) => {
                moved.extend(edit.slides.iter().map(|slide| (slide.to, slide.from.and_then(origin))));
            }
            Event::Link(link) => {
                let cells = link.groups.iter().flat_map(|group| &group.cells);
                order.extend(cells.filter_map(|&pos| Some((origin(pos)?, link.chain))));
            }
            _ => {}
        }
        origins.extend(moved);
    }
    order
}

/// The forecasts for one position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Forecasts {
    /// The longest chain that a few cells of one color, in one column, would set off.
    pub held: Option<Forecast>,
    /// What the piece would do where it is aimed.
    pub aimed: Option<Forecast>,
}

/// A position, as the moves that lead to it, and where the piece in hand is aimed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct AimedPosition {
    moves: Vec<Move>,
    aim: Option<Move>,
}

/// Asks for the forecasts of a position. All the requests to one job must have the same `config`.
#[derive(Serialize, Deserialize)]
struct ForecastRequest {
    config: GameConfig,
    aimed_position: AimedPosition,
}

impl Task for ForecastRequest {
    type Answer = (AimedPosition, Forecasts);
    type State = Option<GameCopy>;

    fn run(self, copy: &mut Self::State, context: &Context<Self::Answer>) {
        if context.has_newer_request() {
            return;
        }
        if copy.is_none()
            && let Ok((stepper, start)) = Stepper::start(&self.config, &[], context.watchdog())
        {
            *copy = Some(GameCopy { stepper, moves: Vec::new(), positions: vec![start], held: None });
        }
        let forecasts = copy.as_mut().and_then(|copy| copy.forecasts(&self.aimed_position));
        context.send((self.aimed_position, forecasts.unwrap_or_default()));
    }
}

/// Keeps the forecasts of a game up to date, in the background.
#[derive(Default)]
pub struct Forecaster {
    /// The game that the job is for.
    config: Option<GameConfig>,
    job: Option<Job<ForecastRequest>>,
    /// Whether a mod has got stuck in a move that was only imagined. That game gets no more forecasts.
    has_failed: bool,
    asked: Option<AimedPosition>,
    is_answered: bool,
    forecasts: Option<Forecasts>,
}

impl Forecaster {
    /// The forecasts of the present position. Just after the piece has moved, they may be for the aim before.
    pub fn forecasts(&self) -> Option<&Forecasts> {
        self.forecasts.as_ref()
    }

    /// Whether the latest request has not been answered yet.
    pub fn is_busy(&self) -> bool {
        self.asked.is_some() && !self.is_answered && !self.has_failed
    }

    /// Drops the forecasts, since no piece is in hand.
    pub fn forget(&mut self) {
        self.asked = None;
        self.forecasts = None;
    }

    /// Asks about this position and aim if they are new, and takes in any answer that has come.
    pub fn follow(&mut self, config: &GameConfig, record: &Record, aim: Option<Move>) {
        let mut config = config.clone();
        // A mod that has failed is no longer part of the game.
        config.scripts.retain(|script| record.mods.iter().any(|info| info.name == script.name));
        if self.config.as_ref() != Some(&config) {
            *self = Self { config: Some(config.clone()), ..Self::default() };
        }
        let aimed_position = AimedPosition { moves: record.moves(), aim };
        if !self.has_failed && self.asked.as_ref() != Some(&aimed_position) {
            self.ask(config, aimed_position);
        }
        self.poll();
    }

    fn ask(&mut self, config: GameConfig, aimed_position: AimedPosition) {
        // While only the aim changes, the old forecasts stay, so that the marks on the board do not flicker.
        if self.asked.as_ref().is_none_or(|asked| asked.moves != aimed_position.moves) {
            self.forecasts = None;
        }
        self.asked = Some(aimed_position.clone());
        self.is_answered = false;
        let request = ForecastRequest { config, aimed_position };
        Job::send_or_start(&mut self.job, request);
    }

    fn poll(&mut self) {
        while let Some(answer) = self.job.as_ref().and_then(Job::poll) {
            match answer {
                Ok((aimed_position, forecasts)) if self.asked.as_ref() == Some(&aimed_position) => {
                    self.forecasts = Some(forecasts);
                    self.is_answered = true;
                }
                Ok(_) => {}
                Err(_) => {
                    self.job = None;
                    self.forecasts = None;
                    self.has_failed = true;
                }
            }
        }
    }
}

/// A copy of the game, in which moves can be tried.
struct GameCopy {
    stepper: Stepper,
    moves: Vec<Move>,
    /// The position before each of the moves, and the one after the last.
    positions: Vec<Position>,
    /// The chain that the last position holds, once that has been worked out.
    held: Option<Option<Forecast>>,
}

impl GameCopy {
    fn forecasts(&mut self, aimed_position: &AimedPosition) -> Option<Forecasts> {
        let now = as_in_a_match(&self.go_to(&aimed_position.moves)?);
        if self.held.is_none() {
            self.held = Some(self.held_chain(&now));
        }
        let aimed = aimed_position.aim.and_then(|aim| self.forecast(&now, aim));
        Some(Forecasts { held: self.held.clone().flatten(), aimed })
    }

    /// The position after `moves`. Only those that differ from the last request's are played.
    fn go_to(&mut self, moves: &[Move]) -> Option<Position> {
        if self.moves != moves {
            let shared = self.moves.iter().zip(moves).take_while(|(known, played)| known == played).count();
            self.moves.truncate(shared);
            self.positions.truncate(shared + 1);
            self.held = None;
            for &played in &moves[shared..] {
                let (next, _) = self.stepper.play(self.positions.last()?, played).ok()?;
                self.positions.push(next);
                self.moves.push(played);
            }
        }
        self.positions.last().cloned()
    }

    /// The longest chain that a few cells of one color would set off.
    fn held_chain(&mut self, now: &Position) -> Option<Forecast> {
        let state = &now.state;
        // A painted board may go off as it is.
        let unprompted = self.set_off(now, state.grid.clone());
        if unprompted.is_some() || state.settings().rules.facts().attack_rules.is_rows {
            return unprompted;
        }
        let is_on_board =
            |color: &Cell| state.grid.filled().any(|(_, cell)| state.content().counts_as(cell) == *color);
        let mut chains = Vec::new();
        for color in Cell::COLORS.into_iter().filter(is_on_board) {
            chains.extend((0..state.settings().width).filter_map(|x| self.chain_in_column(now, color, x)));
        }
        // Almost any board gives one link for several added cells, so that is not worth showing.
        chains.retain(|chain| chain.links > 1 || chain.trigger.len() == 1);
        chains
            .into_iter()
            .max_by_key(|chain| (chain.links, MAX_TRIGGER_CELLS - chain.trigger.len(), chain.score))
    }

    /// The chain that the fewest cells of `color` set off, when they are stacked on column `x`.
    fn chain_in_column(&mut self, now: &Position, color: Cell, x: usize) -> Option<Forecast> {
        let mut grid = now.state.grid.clone();
        let mut trigger = Vec::new();
        for y in (grid.height(x)..now.state.settings().height).take(MAX_TRIGGER_CELLS) {
            grid[Pos::new(x, y)] = color;
            trigger.push((Pos::new(x, y), color));
            if let Some(chain) = self.set_off(now, grid.clone()) {
                return Some(Forecast { trigger, ..chain });
            }
        }
        None
    }

    /// What `grid` would clear by itself. A drop of no garbage sets off whatever is ready, and takes no piece.
    fn set_off(&mut self, now: &Position, grid: Grid) -> Option<Forecast> {
        self.forecast(&now.with_state(State { grid, ..now.state.clone() }), Move::Incoming(0))
    }

    fn forecast(&mut self, position: &Position, played: Move) -> Option<Forecast> {
        let (_, turn) = self.stepper.play(position, played).ok()?;
        Forecast::of(&turn)
    }
}

/// The same position in a match with no goals, since only a match counts garbage and lets mods change it.
fn as_in_a_match(position: &Position) -> Position {
    let state = &position.state;
    let setup = Arc::new(Setup { mode: Mode::Versus, goals: Vec::new(), ..Setup::clone(&state.setup) });
    let attacks = AttackTotals { carry: 0, has_bonus: false, ..state.attacks };
    position.with_state(State { setup, attacks, ..state.clone() })
}
