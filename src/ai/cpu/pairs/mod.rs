//! The CPU under `classic` and `tsu`.

mod beam;
mod guess;
mod learned;
mod model;
mod plan;
mod prices;
mod pricing;
mod quad;
mod shape;
mod standard;
mod weights;

use std::cmp::Reverse;

pub use weights::Weights;

use self::beam::{Beam, Prospect, discounted};
use self::learned::{LearnedModel, Learner};
use self::model::{Line, Model, NO_MOVE, Node};
use self::plan::{Situation, WIN};
use self::prices::{MOST_POINTS, Prices};
use self::standard::StandardModel;
use super::stepper::{Position, Trials};
use super::{Observation, Rated, Style};
use crate::ai::bitboard::board::{COLUMNS, ROWS};
use crate::ai::bitboard::field::{place_of, placement_at};
use crate::rules::{Event, Hook, Link, Loss, Move, Settings, State, Status, Step, Turn};

/// The moves for which a chain that has fallen short makes it settle for less.
const DOUBT: u8 = 6;

/// A model only prices a link roughly, which in a short chain may be most of it.
const DOUBTFUL_POINTS: i64 = 8000;

/// What lasts from one move to the next.
#[derive(Default)]
pub struct Memory {
    learner: Learner,
    search: SearchMemory,
}

#[derive(Default)]
struct SearchMemory {
    prices: Option<Prices>,
    /// The line of the move that it chose last.
    line: Option<Line>,
    /// For how many more moves it remembers that its best chain has fallen short in a trial.
    doubt: u8,
}

impl Memory {
    /// Whether it is still finding out what pops.
    pub fn is_learning(&self) -> bool {
        self.learner.is_busy()
    }

    pub fn forget_plan(&mut self) {
        (self.search.line, self.search.doubt) = (None, 0);
    }
}

fn fits(settings: &Settings) -> bool {
    !settings.rules.facts().attack_rules.is_rows && settings.width <= COLUMNS && settings.rows() <= ROWS
}

/// `None` if no model fits the game.
pub fn rank(
    observation: &Observation,
    style: &Style,
    memory: &mut Memory,
    trials: &mut Trials<'_>,
) -> Option<Vec<Rated>> {
    let (game, settings, content) =
        (&observation.game, observation.game.settings(), observation.game.content());
    if !fits(settings) || !observation.steps.first()?.is_piece() {
        return None;
    }
    let is_standard = settings.erase_count == 4
        && content.cells.is_empty()
        && content.pieces.is_empty()
        && !trials.listens_to(Hook::FindErase);
    let Memory { learner, search: memory } = memory;
    Some(if is_standard {
        Search { observation, style, memory, trials }.rank(&mut StandardModel::new(settings, &game.grid))
    } else {
        let rule = learner.learn(observation, trials)?;
        Search { observation, style, memory, trials }.rank(&mut LearnedModel::new(game, rule))
    })
}

struct Search<'a, 'm> {
    observation: &'a Observation,
    style: &'a Style,
    memory: &'a mut SearchMemory,
    trials: &'a mut Trials<'m>,
}

impl Search<'_, '_> {
    fn rank<M: Model>(&mut self, model: &mut M) -> Vec<Rated> {
        let (observation, style) = (self.observation, self.style);
        let situation = Situation::of(observation, style);
        let (weights, prices) = self.aims(model, &situation);
        let (plan, depth) = (situation.plan(&prices), situation.depth());
        let known = observation.steps.iter().take(depth).take_while(|step| step.is_piece()).count();

        let mut moves = self.trials.first_moves();
        moves.retain(|played| !played.is_aside());
        moves.sort_by_key(|&played| place(played));
        let (mut prospects, mut positions, mut starts) = (vec![None; moves.len()], Vec::new(), Vec::new());
        let root = self.trials.root.clone();
        for (first, &played) in (0..NO_MOVE).zip(&moves) {
            let after = self.trials.play_or_estimate(&root, played).filter(|(it, _)| !is_lost(&it.state));
            if let Some((position, turn)) = &after {
                let (points, cost) =
                    (self.points(position, turn, &prices), cost(&root.state, turn, &weights));
                let (board, line) = (model.board(&position.state.grid), [first, NO_MOVE, NO_MOVE]);
                prospects[usize::from(first)] = Some(Prospect::of(first, points));
                starts.push(Node { board, line, links: 0, cost, value: -cost });
            }
            positions.push(after.map(|(position, _)| position));
        }

        let mut beam = Beam::new(model, &weights, style.width, starts);
        if let Some([_, second, third]) = self.memory.line {
            let first = moves.iter().position(|&played| place(played) == Some(second.into()));
            beam.kept = [first.map_or(NO_MOVE, |first| first as u8), third, NO_MOVE];
        }
        beam.play_known(&observation.steps[1..known], &prices, &mut prospects);
        let count = if matches!(plan, plan::Plan::Shape) { 0 } else { style.guesses };
        let guesses = guess::queues(observation, count, depth - known, self.trials);
        if self.trials.has_mods() {
            self.check_chains(&mut prospects, &positions, &prices);
        }
        beam.play_guesses(&guesses, &prices, &mut prospects);

        let plan = situation.settle(plan, &prospects, self.memory.doubt > 0);
        let mut ranked: Vec<_> = prospects.into_iter().zip(moves).collect();
        ranked.sort_by_cached_key(|&(prospect, played)| {
            (Reverse(prospect.map(|it| plan.merit(&it))), place(played).map(|place| place % COLUMNS))
        });
        self.memory.line = ranked
            .first()
            .and_then(|(best, _)| *best)
            .map(|best| if plan.merit(&best).0 > 0 { best.sure_line } else { best.best_line });
        let worth = |prospect: Prospect| plan.worth(&prospect, known, root.state.settings().rules);
        ranked.into_iter().map(|(prospect, played)| Rated { played, worth: prospect.map(worth) }).collect()
    }

    /// What boards and chains are worth in this game, and at this point of it.
    fn aims<M: Model>(&mut self, model: &mut M, situation: &Situation<'_>) -> (Weights, Prices) {
        let Self { observation, style, .. } = *self;
        if self.memory.prices.is_none() && self.trials.may_rescore() && !self.trials.is_spent() {
            let builder = &Style::strongest().pairs;
            self.memory.prices = Some(Prices::measure(model, builder, observation, self.trials));
        }
        let mut prices = self.memory.prices.clone().unwrap_or(Prices::USUAL);
        let mut weights = match situation {
            Situation { is_buried: true, .. } => style.digging,
            Situation { has_obstacles: true, .. } => style.clearing,
            _ => style.pairs,
        };
        prices.all_clear = weights.all_clear;
        if let Some((links, _)) = prices.best_chain {
            weights.most_links = weights.most_links.min(links as i32);
        }
        (weights, prices)
    }

    /// Puts what each line's chain really pays in place of what the model has said, the most promising first.
    fn check_chains(
        &mut self,
        prospects: &mut [Option<Prospect>],
        positions: &[Option<Position>],
        prices: &Prices,
    ) {
        let pairs = prospects.iter_mut().zip(positions);
        let mut unchecked: Vec<_> =
            pairs.filter_map(|(prospect, position)| prospect.as_mut().zip(position.as_ref())).collect();
        unchecked.retain(|(prospect, _)| prospect.sure_line[1] != NO_MOVE);
        unchecked.sort_by_key(|(prospect, _)| Reverse(prospect.sure));
        let (promised, mut paid) = (unchecked.first().map_or(0, |(prospect, _)| prospect.sure), 0);
        for (prospect, position) in unchecked {
            if self.trials.is_spent() {
                break;
            }
            let mut position = position.clone();
            prospect.sure = prospect.now;
            for (depth, &place) in (1..).zip(prospect.sure_line[1..].iter().take_while(|&&it| it != NO_MOVE))
            {
                let after = self.trials.play(&position, placement_at(place.into()).into());
                let Some((after, turn)) = after.filter(|(it, _)| !is_lost(&it.state)) else { break };
                prospect.sure = prospect.sure.max(discounted(self.points(&after, &turn, prices), depth));
                position = after;
            }
            paid = paid.max(prospect.sure);
        }
        self.memory.doubt = if 3 * paid + DOUBTFUL_POINTS < 2 * promised {
            DOUBT
        } else {
            self.memory.doubt.saturating_sub(1)
        };
    }

    /// What a turn that has led to `after` is worth.
    fn points(&self, after: &Position, turn: &Turn, prices: &Prices) -> i64 {
        let (game, settings) = (&self.observation.game, after.state.settings());
        let points = if self.observation.rival.is_some() && self.trials.listens_to(Hook::Attack) {
            // The plan allows for an all clear's bonus by itself.
            let sent: i64 = turn.events.iter().map(|event| i64::from(event.attack())).sum();
            let sent = (sent - 30 * i64::from(game.attacks.has_bonus)).max(0);
            sent * settings.target(0) * 100 / settings.attack.max(1) as i64
        } else {
            // What the rule set pays for an all clear sends nothing.
            let unsent =
                if turn.all_clear() { after.state.family().all_clear_score(&after.state) } else { 0 };
            turn.points().saturating_sub(unsent)
        };
        match after.state.status {
            Status::Won => WIN,
            _ if after.state.agenda.boards_done > game.agenda.boards_done => WIN,
            _ => {
                points.clamp(-MOST_POINTS, MOST_POINTS - prices.all_clear)
                    + i64::from(turn.all_clear()) * prices.all_clear
            }
        }
    }
}

fn place(played: Move) -> Option<usize> {
    if let Move::Place { placement, .. } = played { Some(place_of(placement)) } else { None }
}

fn is_lost(state: &State) -> bool {
    matches!(state.status, Status::Lost(loss) if loss != Loss::OutOfPieces)
}

/// What a model would count against the turn, and a fine that a mod has taken for it.
fn cost(before: &State, turn: &Turn, weights: &Weights) -> i32 {
    let landed =
        turn.events.iter().find_map(|event| if let Event::Land(cells) = event { Some(cells) } else { None });
    let (is_torn, is_lost) = match (before.next_step(), turn.played) {
        (Some(Step::Pair(_)), Some(Move::Place { placement, .. })) => (
            before.grid.height(placement.column) != before.grid.height(placement.satellite_column()),
            landed.is_some_and(|cells| cells.len() < 2),
        ),
        _ => (false, false),
    };
    let wasted = turn.links().map(Link::erased).sum::<usize>() + usize::from(is_lost);
    i32::from(is_torn) * weights.tear
        + wasted as i32 * weights.waste
        + i32::from(turn.points() < 0) * 2 * weights.link
}
