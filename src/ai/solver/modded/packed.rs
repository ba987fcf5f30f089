//! The fast model under mods: the `classic` and `tsu` rules on bitboards.
//!
//! A turn whose hooks are all remembered is played here. Any other goes through the transition, which
//! runs Lua and so remembers it for the next time.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::aims::Aims;
use super::landings::{self, Landing, Landings};
use super::neighborhood::Neighborhood;
use super::palette::Palette;
use super::planes::{COLUMNS, ROWS, Squares, rectangle};
use super::puzzle::Puzzle;
use super::spot::{COUNTED, Removed, Spot};
use super::stepped::{self, Stepped, Trail, changed_steps, outcome};
use super::turn::{Run, Scratch};
use crate::ai::solver::{Model, Outcome};
use crate::mods::game::Failure;
use crate::mods::lua::ModState;
use crate::rules::{Hook, Mode, Move, RuleSet, State, Status, Step};

/// Positions with yet another list of changed steps are not packed.
const MOST_QUEUES: usize = 2000;

/// A position with the places of its next step.
#[derive(Clone)]
pub struct Ready {
    spot: Spot,
    landings: Rc<Landings>,
}

pub enum Node {
    Packed(Ready, Trail),
    /// It has a cell with no code, or mods whose state cannot be captured.
    Whole(Box<stepped::Node>),
}

/// A turn that was played on bitboards.
struct Recalled {
    outcome: Outcome<Ready>,
    has_looked: bool,
}

pub struct Packed<'a> {
    stepped: Stepped<'a>,
    puzzle: Puzzle,
    scratch: Scratch,
    /// By [`Spot::changed`].
    queues: Vec<Vec<(usize, Step)>>,
    queue_numbers: FxHashMap<Vec<(usize, Step)>, u32>,
    /// By the filled squares, [`Spot::next`] and [`Spot::changed`].
    landings: FxHashMap<(Squares, u32, u32), Option<Rc<Landings>>>,
    root: Option<Ready>,
}

impl<'a> Packed<'a> {
    /// Gives `stepped` back if the game does not fit.
    pub fn new(stepped: Stepped<'a>) -> Result<Self, Box<Stepped<'a>>> {
        let root = stepped.root.state.clone();
        let settings = *root.settings();
        let fits = matches!(settings.rules, RuleSet::Classic | RuleSet::Tsu)
            && (root.setup.mode, root.status) == (Mode::Puzzle, Status::Playing)
            && (settings.width <= COLUMNS && settings.rows() <= ROWS && !settings.hold);
        let palette = Palette::new(&root);
        let Some(aims) = Aims::new(&root, &palette, stepped.counts_removed).filter(|_| fits) else {
            return Err(Box::new(stepped));
        };
        let puzzle = Puzzle {
            squares: rectangle(settings.width, settings.rows()),
            visible: rectangle(settings.width, settings.height),
            erase_count: settings.erase_count,
            previews: root.family().facts().previews,
            root,
            palette,
            aims,
        };
        let position = stepped.root;
        let mut packed = Self {
            stepped,
            puzzle,
            scratch: Scratch::default(),
            queues: vec![Vec::new()],
            queue_numbers: FxHashMap::from_iter([(Vec::new(), 0)]),
            landings: FxHashMap::default(),
            root: None,
        };
        packed.root = packed.pack(&position.state, position.mod_state());
        if packed.root.is_some() { Ok(packed) } else { Err(Box::new(packed.stepped)) }
    }

    fn pack(&mut self, state: &State, mods: Option<ModState>) -> Option<Ready> {
        let mut removed = Removed::default();
        for (count, cell) in removed.iter_mut().zip(COUNTED).filter(|_| self.stepped.counts_removed) {
            *count = state.removed[cell.index()].try_into().ok()?;
        }
        let spot = Spot {
            mods: mods.filter(|_| self.stepped.stepper.slowness().is_none() && !state.has_other_moves())?,
            board: self.puzzle.palette.pack(&state.grid)?,
            score: state.score,
            removed,
            next: state.next as u32,
            changed: self.number_of(changed_steps(state))?,
        };
        Some(Ready { landings: self.landings(&spot)?, spot })
    }

    fn unpack(&self, spot: &Spot) -> State {
        let Puzzle { root, palette, .. } = &self.puzzle;
        let mut state = State {
            grid: palette.unpack(&spot.board, root.grid.width(), root.grid.rows()),
            score: spot.score,
            turn: root.turn + spot.next as usize - root.next,
            next: spot.next as usize,
            dealt: self.queues[spot.changed as usize].clone(),
            ..root.clone()
        };
        COUNTED.iter().zip(spot.removed).for_each(|(cell, count)| state.removed[cell.index()] = count.into());
        state
    }

    fn number_of(&mut self, changed: Vec<(usize, Step)>) -> Option<u32> {
        if !self.queue_numbers.contains_key(&changed) && self.queues.len() < MOST_QUEUES {
            self.queue_numbers.insert(changed.clone(), self.queues.len() as u32);
            self.queues.push(changed.clone());
        }
        self.queue_numbers.get(&changed).copied()
    }

    fn landings(&mut self, spot: &Spot) -> Option<Rc<Landings>> {
        let outline = (spot.board.filled(), spot.next, spot.changed);
        if let Some(known) = self.landings.get(&outline) {
            return known.clone();
        }
        if self.landings.len() * landings::BYTES > self.stepped.stepper.memory_bytes / 4 {
            self.landings.clear();
        }
        let found = Landings::of(&self.unpack(spot), &self.puzzle.palette).map(Rc::new);
        self.landings.entry(outline).or_insert(found).clone()
    }

    fn is_last(&self, spot: &Spot) -> bool {
        spot.next as usize + 1 == self.puzzle.root.setup.queue.len()
    }

    fn recall(&mut self, spot: &Spot, landing: Landing<'_>) -> Option<Recalled> {
        let (is_last, number) = (self.is_last(spot), spot.next as usize);
        let (memo, changed) = (self.stepped.stepper.memo(spot.mods)?, &self.queues[spot.changed as usize]);
        let step = changed.iter().find(|known| known.0 == number).map(|known| &known.1);
        let mut run = Run::new(&self.puzzle, memo, &mut self.scratch, spot);
        let result = run.play(landing, step.or(self.puzzle.root.setup.queue.get(number))?)?;
        if let Some(won) = result.or(is_last.then_some(false)) {
            run.end(won)?;
            let outcome = if won { Outcome::Won } else { Outcome::Lost };
            return Some(Recalled { outcome, has_looked: run.has_looked.get() });
        }
        let (mut next, hears_end) = (run.spot, !memo.callees(Hook::End).is_empty());
        if spot.changed > 0 || run.dealt.is_some() {
            let to_come = changed.iter().filter(|known| known.0 > number).cloned().chain(run.dealt).collect();
            next.changed = self.number_of(to_come)?;
        }
        let next = Ready { landings: self.landings(&next)?, spot: next };
        match next.landings.is_blocked {
            true if hears_end => None,
            true => Some(Recalled { outcome: Outcome::Lost, has_looked: true }),
            false => Some(Recalled { outcome: Outcome::Open(next), has_looked: true }),
        }
    }

    /// Plays through the transition.
    fn play_whole(&mut self, spot: &Spot, trail: &Trail, played: Move) -> Result<Outcome<Node>, Failure> {
        let state = self.unpack(spot);
        if let Some((next, mods)) = self.stepped.stepper.try_play(&state, spot.mods, played) {
            if next.status != Status::Playing {
                return Ok(if next.status == Status::Won { Outcome::Won } else { Outcome::Lost });
            } else if let Some(next) = self.pack(&next, Some(mods)) {
                return Ok(Outcome::Open(Node::Packed(next, trail.then(played))));
            }
        }
        let node = self.stepped.follow(trail)?;
        self.step(&node, played)
    }

    fn step(&mut self, node: &stepped::Node, played: Move) -> Result<Outcome<Node>, Failure> {
        let (next, trail) = self.stepped.step(node, played)?;
        Ok(outcome(next.state.status, || match self.pack(&next.state, next.mod_state()) {
            Some(ready) => Node::Packed(ready, trail),
            None => Node::Whole(Box::new((next, trail))),
        }))
    }

    /// The wins among the last step's moves. Most pop nothing, and where no hook has looked at where one of
    /// those landed, all of them end alike.
    fn count_last(&mut self, Ready { spot, landings }: &Ready, trail: &Trail) -> Option<u64> {
        let (mut count, mut quiet_move_wins) = (0, None);
        let near = Neighborhood::new(&spot.board, self.puzzle.visible, self.puzzle.erase_count);
        for landing in landings.iter() {
            let known = quiet_move_wins.filter(|_| near.is_quiet(landing.cells));
            count += u64::from(match known {
                Some(wins) => wins,
                None => match self.recall(spot, landing) {
                    Some(Recalled { outcome, has_looked }) => {
                        let wins = matches!(outcome, Outcome::Won);
                        quiet_move_wins = quiet_move_wins.or((!has_looked).then_some(wins));
                        wins
                    }
                    // The walk meets a failure again when it tries the moves itself.
                    None => matches!(self.play_whole(spot, trail, landing.played).ok()?, Outcome::Won),
                },
            });
        }
        Some(count)
    }
}

impl Model for Packed<'_> {
    type Node = Node;
    type Key = (Spot, bool);
    type Error = Failure;

    fn root(&self) -> Node {
        self.root.clone().map_or_else(
            || Node::Whole(Box::new(self.stepped.root())),
            |root| Node::Packed(root, Trail::default()),
        )
    }

    fn moves(&mut self, node: &Node, moves: &mut Vec<Move>) {
        match node {
            Node::Whole(node) => self.stepped.moves(node, moves),
            Node::Packed(ready, _) => moves.extend(ready.landings.iter().map(|landing| landing.played)),
        }
    }

    fn play(&mut self, node: &Node, played: Move) -> Result<Outcome<Node>, Failure> {
        let (Ready { spot, landings }, trail) = match node {
            Node::Whole(node) => return self.step(node, played),
            Node::Packed(ready, trail) => (ready, trail),
        };
        let landing = landings.of_move(played);
        Ok(match landing.and_then(|landing| self.recall(spot, landing)).map(|recalled| recalled.outcome) {
            Some(Outcome::Open(next)) => Outcome::Open(Node::Packed(next, trail.then(played))),
            Some(Outcome::Won) => Outcome::Won,
            Some(Outcome::Lost) => Outcome::Lost,
            None => self.play_whole(spot, trail, played)?,
        })
    }

    fn key(&self, node: &Node) -> Option<Self::Key> {
        let Node::Packed(Ready { spot, .. }, _) = node else { return None };
        // Counting a last step again costs less than storing it, and leaves the table to the others.
        if self.is_last(spot) {
            return None;
        }
        let score = self.stepped.telling(spot.score);
        let key = (Spot { score: score.unwrap_or(0), ..*spot }, score.is_some());
        self.stepped.stepper.slowness().is_none().then_some(key)
    }

    fn shortcut(&mut self, node: &Node) -> Option<u64> {
        match node {
            Node::Packed(ready, trail)
                if self.is_last(&ready.spot) && self.stepped.stepper.memo(ready.spot.mods).is_some() =>
            {
                self.count_last(ready, trail)
            }
            _ => None,
        }
    }
}
