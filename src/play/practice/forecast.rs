//! What the board would do, worked out under the game's mods before anything is placed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use crate::mods::game::{GameConfig, Position, Record, Stepper};
use crate::mods::lua::Supervised;
use crate::rules::tetromino::Feat;
use crate::rules::{AttackTotals, Cell, Event, Grid, Mode, Move, Pos, Setup, State, Turn};

/// Long enough that the answer nearly always comes within the frame of the question.
const PATIENCE: Duration = Duration::from_millis(2);

/// The most cells that are added to set a chain off.
const MOST_TRIGGER_CELLS: usize = 3;

/// One turn that has not been played.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    pub links: usize,
    pub score: i64,
    /// What it would send in a match.
    pub garbage: u32,
    /// What its first link does with whole rows.
    pub feat: Option<Feat>,
    /// The link in which each cell goes, by where the cell is before any falls.
    pub order: BTreeMap<Pos, usize>,
    /// The cells that are not on the board yet and would set it off.
    pub trigger: Vec<(Pos, Cell)>,
}

impl Forecast {
    /// `None` if nothing is cleared in it.
    fn of(turn: &Turn) -> Option<Self> {
        let feat = turn.links().next()?.feat;
        let garbage = turn.events.iter().map(Event::attack).fold(0, u32::saturating_add);
        let (links, score) = (turn.links().count(), turn.points());
        Some(Self { links, score, garbage, feat, order: order_of(turn), trigger: Vec::new() })
    }
}

fn order_of(turn: &Turn) -> BTreeMap<Pos, usize> {
    // Only cells that have moved are listed. One that a mod has made comes from nowhere.
    let (mut origins, mut order) = (BTreeMap::<Pos, Option<Pos>>::new(), BTreeMap::new());
    for event in &turn.events {
        let origin = |pos: Pos| origins.get(&pos).copied().unwrap_or(Some(pos));
        let moved: Vec<_> = match event {
            Event::Fall(falls) => {
                falls.iter().map(|fall| (fall.to, origin(Pos::new(fall.to.x, fall.from)))).collect()
            }
            Event::BoardEdit(edit) => {
                edit.slides.iter().map(|slide| (slide.to, slide.from.and_then(origin))).collect()
            }
            Event::Link(link) => {
                let cells = link.groups.iter().flat_map(|group| &group.cells);
                order.extend(cells.filter_map(|&pos| Some((origin(pos)?, link.chain))));
                continue;
            }
            _ => continue,
        };
        origins.extend(moved);
    }
    order
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    /// The longest chain that a few cells of one color, in one column, would set off.
    pub held: Option<Forecast>,
    /// What the piece would do where it is aimed.
    pub aimed: Option<Forecast>,
}

#[derive(Clone, PartialEq)]
struct Question {
    moves: Vec<Move>,
    aim: Option<Move>,
}

struct Worker {
    config: GameConfig,
    questions: Sender<Question>,
    /// `None` once a mod has failed or got stuck on it.
    answers: Option<Supervised<(Question, Outlook)>>,
}

#[derive(Default)]
pub struct Forecaster {
    worker: Option<Worker>,
    asked: Option<Question>,
    outlook: Option<Outlook>,
}

impl Forecaster {
    pub fn outlook(&self) -> Option<&Outlook> {
        self.outlook.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        let is_working = self.worker.as_ref().is_some_and(|worker| worker.answers.is_some());
        is_working && self.asked.is_some() && self.outlook.is_none()
    }

    pub fn forget(&mut self) {
        (self.asked, self.outlook) = (None, None);
    }

    /// Asks about this position and aim unless it already has, and takes in the answer if that comes soon.
    pub fn follow(&mut self, config: &GameConfig, record: &Record, aim: Option<Move>) {
        let mut config = config.clone();
        // A mod that has failed is no longer part of the game.
        config.scripts.retain(|script| record.mods.iter().any(|info| info.name == script.name));
        if self.worker.take_if(|worker| worker.config != config).is_some() {
            self.forget();
        }
        let worker = self.worker.get_or_insert_with(|| Worker::start(config));
        let question = Question { moves: record.moves(), aim };
        if self.asked.as_ref() != Some(&question) {
            drop(worker.questions.send(question.clone()));
            (self.asked, self.outlook) = (Some(question), None);
        }
        while self.outlook.is_none() {
            match worker.answers.as_ref().and_then(|answers| answers.poll(PATIENCE)) {
                Some(Ok((about, outlook))) => self.outlook = (self.asked == Some(about)).then_some(outlook),
                Some(Err(_)) => worker.answers = None,
                None => break,
            }
        }
    }
}

impl Worker {
    fn start(config: GameConfig) -> Self {
        let ((questions, asked), own) = (mpsc::channel::<Question>(), config.clone());
        let answers = Supervised::spawn(move |watchdog, answers| {
            let Ok((stepper, start)) = Stepper::start(&own, &[], &watchdog) else { return };
            let mut rehearsal = Rehearsal { stepper, moves: Vec::new(), positions: vec![start], held: None };
            while let Ok(first) = asked.recv() {
                let question = asked.try_iter().last().unwrap_or(first);
                let outlook = rehearsal.answer(&question).unwrap_or_default();
                // A send fails only when nobody waits for it any more.
                drop(answers.send((question, outlook)));
            }
        });
        Self { config, questions, answers: Some(answers) }
    }
}

/// A copy of the game in which moves can be tried.
struct Rehearsal {
    stepper: Stepper,
    moves: Vec<Move>,
    /// Before each of the moves, and after the last.
    positions: Vec<Position>,
    /// What the last position holds, once that is known.
    held: Option<Option<Forecast>>,
}

impl Rehearsal {
    fn answer(&mut self, Question { moves, aim }: &Question) -> Option<Outlook> {
        let now = self.go_to(moves)?;
        // Only a match counts garbage, and only there do mods have their say in it.
        let setup =
            Arc::new(Setup { mode: Mode::Versus, goals: Vec::new(), ..Setup::clone(&now.state.setup) });
        let attacks = AttackTotals { carry: 0, has_bonus: false, ..now.state.attacks };
        let now = now.with_state(State { setup, attacks, ..now.state.clone() });
        if self.held.is_none() {
            self.held = Some(self.held_by(&now));
        }
        let aimed = aim.and_then(|played| Forecast::of(&self.stepper.play(&now, played).ok()?.1));
        Some(Outlook { held: self.held.clone().flatten(), aimed })
    }

    fn go_to(&mut self, moves: &[Move]) -> Option<Position> {
        if self.moves != moves {
            let shared = self.moves.iter().zip(moves).take_while(|(known, played)| known == played).count();
            self.moves.truncate(shared);
            self.positions.truncate(shared + 1);
            self.held = None;
            for &played in &moves[shared..] {
                self.positions.push(self.stepper.play(self.positions.last()?, played).ok()?.0);
                self.moves.push(played);
            }
        }
        self.positions.last().cloned()
    }

    fn held_by(&mut self, now: &Position) -> Option<Forecast> {
        let settings = *now.state.settings();
        // A painted board may go off as it is.
        let unprompted = self.fired(now, now.state.grid.clone());
        if unprompted.is_some() || settings.rules.facts().attack_rules.is_rows {
            return unprompted;
        }
        let is_present = |color: &Cell| {
            now.state.grid.filled().any(|(_, cell)| now.state.content().counts_as(cell) == *color)
        };
        let tries = Cell::COLORS
            .into_iter()
            .filter(is_present)
            .flat_map(|color| (0..settings.width).map(move |x| (color, x)));
        let chains = tries.filter_map(|(color, x)| self.triggered(now, color, x));
        let telling = chains.filter(|chain| chain.links > 1 || chain.trigger.len() == 1);
        telling.max_by_key(|chain| (chain.links, MOST_TRIGGER_CELLS - chain.trigger.len(), chain.score))
    }

    fn triggered(&mut self, now: &Position, color: Cell, x: usize) -> Option<Forecast> {
        let (mut grid, floor) = (now.state.grid.clone(), now.state.grid.height(x));
        (floor..now.state.settings().height).take(MOST_TRIGGER_CELLS).find_map(|top| {
            grid[Pos::new(x, top)] = color;
            let chain = self.fired(now, grid.clone())?;
            Some(Forecast { trigger: (floor..=top).map(|y| (Pos::new(x, y), color)).collect(), ..chain })
        })
    }

    /// A drop of no garbage sets off whatever is ready, and takes no piece.
    fn fired(&mut self, now: &Position, grid: Grid) -> Option<Forecast> {
        let position = now.with_state(State { grid, ..now.state.clone() });
        Forecast::of(&self.stepper.play(&position, Move::Incoming(0)).ok()?.1)
    }
}
