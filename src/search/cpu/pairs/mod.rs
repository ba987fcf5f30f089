//! The CPU under `classic` and `tsu`: when to build, when to answer, and when to go for the kill.

mod beam;
mod probe;
mod shape;

use std::cmp::Reverse;

pub use shape::{WEIGHTS, Weights};

use self::beam::{Beam, Prospect};
use super::{Observation, Rival, Strength};
use crate::rules::puyo::{Pair, link_score};
use crate::rules::{Cell, Grid, Move, Rng, RuleSet, Settings, Step};
use crate::search::bits::board::{COLUMNS, ROWS, store_grid};
use crate::search::bits::field::place_of;

/// In versus no chain needs to be larger than this much garbage.
const OVERWHELMING: i64 = 800;

/// A small answer is better than the main chain if it leaves this many links standing.
const LINKS_WORTH_KEEPING: u8 = 5;

/// The points of an attack that any answer is better than none to.
const HEAVY: i64 = 1500;

/// With this many squares left, this percentage of the chain that it hopes for is enough: with one of the
/// pairs in sight, and with the one in hand.
const CROWDED: (usize, i64) = (20, 60);
const FULL: (usize, i64) = (12, 40);

/// The pairs that it looks ahead in a race, or against line clears, whose garbage never stops coming.
const PRESSED_DEPTH: usize = 7;

/// Under `classic` pairs are slow and chains are quick, which leaves no time to answer one: the first to fire wins.
fn is_race(settings: &Settings) -> bool {
    settings.rules == RuleSet::Classic
}

fn fits(settings: &Settings) -> bool {
    !settings.rules.facts().attack_rules.is_rows
        && settings.width <= COLUMNS
        && settings.rows() <= ROWS
        && settings.erase_count == 4
}

/// `None` if the game does not fit the bitboards.
pub fn rank(observation: &Observation, strength: &Strength, weights: &Weights) -> Option<Vec<Move>> {
    let (game, settings) = (&observation.game, observation.game.settings());
    let pair = |step: &Step| if let Step::Pair(pair) = *step { Some(pair) } else { None };
    let known: Vec<Pair> = game.setup.queue.iter().map_while(pair).collect();
    if !fits(settings) || known.is_empty() {
        return None;
    }
    let rival = observation.rival.as_ref().filter(|_| strength.is_watchful);
    let threat = rival.filter(|rival| is_threat(rival, &game.grid, settings));
    let is_pressed =
        rival.is_some_and(|rival| is_race(settings) || rival.settings.rules.facts().attack_rules.is_rows);
    let horizon = threat.map(|rival| rival.pieces_left).or(is_pressed.then_some(PRESSED_DEPTH));
    let depth = strength.depth.min(horizon.unwrap_or(usize::MAX));
    let known = &known[..known.len().min(depth)];
    let mut dice = observation.dice.skipped(2);
    let guesses: Vec<_> =
        (0..strength.guesses).map(|_| guess(&mut dice, settings.colors, depth - known.len())).collect();
    let is_buried = is_buried(&game.grid, settings);
    let digging = Weights { garbage: 4 * weights.garbage, waste: 0, ..*weights };
    let prospects =
        Beam::new(settings, &game.grid, strength.width, if is_buried { &digging } else { weights })
            .search(known, &guesses);

    let points_for = |garbage: i64| {
        (garbage - 30 * i64::from(game.attacks.has_bonus)).max(0) * observation.target * 100
            / settings.attack.max(1) as i64
    };
    let plan = match (threat, rival) {
        (Some(rival), _) => {
            Plan::Answer(points_for(i64::from(rival.incoming) - settings.width as i64 / 2).max(1))
        }
        _ if is_buried => Plan::Dig,
        (None, Some(rival)) => {
            let garbage = to_kill(rival, settings, observation.target, weights).min(OVERWHELMING);
            Plan::Build(points_for(garbage).clamp(1, strength.enough))
        }
        (None, None) => Plan::Build(strength.enough),
    };
    let room = (settings.width * settings.height).saturating_sub(game.grid.filled().count());
    let plan =
        rival.filter(|_| !is_buried).and_then(|_| settle_for(&prospects, room)).map_or(plan, Plan::Build);
    let mut moves = game.moves();
    moves.sort_by_cached_key(|played| match played {
        Move::Place { placement, .. } => Reverse(prospects[place_of(*placement)].map(|it| plan.merit(&it))),
        _ => Reverse(None),
    });
    Some(moves)
}

#[derive(Clone, Copy)]
enum Plan {
    /// Until a chain of this many points can be set off.
    Build(i64),
    /// This many points cancel what is coming.
    Answer(i64),
    Dig,
}

impl Plan {
    fn merit(self, prospect: &Prospect) -> (u8, i64, i32) {
        let &Prospect { now, sure, hoped, value, links } = prospect;
        match self {
            Self::Build(enough) if now >= enough => (2, now, value),
            Self::Build(enough) if sure >= enough => (1, sure, value),
            Self::Answer(needed) if now >= needed && links >= LINKS_WORTH_KEEPING => (2, 0, value),
            Self::Answer(needed) if sure >= needed => (1, hoped, value),
            // An answer that falls far short only wastes the chain.
            Self::Answer(needed) => (0, if hoped * 3 > needed || needed > HEAVY { hoped } else { 0 }, value),
            Self::Dig => (0, 0, value),
            // Small chains are no reason to spoil a shape.
            Self::Build(enough) => (0, if hoped * 16 > enough { hoped } else { 0 }, value),
        }
    }
}

/// The points of a chain in hand that is better than waiting for a longer one. On a crowded board a
/// falling pair may not get to where the plan has it.
fn settle_for(prospects: &[Option<Prospect>], room: usize) -> Option<i64> {
    let best = |points: fn(&Prospect) -> i64| prospects.iter().flatten().map(points).max().unwrap_or(0);
    let (now, sure, hoped) = (best(|it| it.now), best(|it| it.sure), best(|it| it.hoped));
    let is_worth = |points: i64, (most_room, percent): (usize, i64)| {
        room <= most_room && points * 100 >= hoped * percent
    };
    if sure < HEAVY {
        None
    } else if is_worth(now, FULL) {
        Some(now)
    } else {
        is_worth(sure, CROWDED).then_some(sure)
    }
}

/// Whether garbage has left too little room to build in.
fn is_buried(grid: &Grid, settings: &Settings) -> bool {
    let garbage = grid.filled().filter(|(_, cell)| cell.is_garbage()).count();
    garbage >= 3 * settings.width && 2 * grid.filled().count() > settings.width * settings.height
}

/// A row of garbage on a low board is cheaper to dig out than to answer.
fn is_threat(rival: &Rival, grid: &Grid, settings: &Settings) -> bool {
    let room = settings.height.saturating_sub(grid.height(settings.spawn_column()));
    rival.incoming as usize > if room > 3 { settings.width } else { 0 }
}

/// The garbage, in this board's unit, that buries the rival through the best answer that it has.
fn to_kill(rival: &Rival, own: &Settings, target: i64, weights: &Weights) -> i64 {
    let Rival { grid, settings, .. } = rival;
    let room = settings.height.saturating_sub(grid.height(settings.spawn_column())) as i64 + 1;
    let answer = if fits(settings) {
        // It builds on while the chain runs, unless it is too buried or has no time to.
        let links = probe::longest_chain(settings, store_grid(grid), weights);
        let loose = grid.filled().filter(|(_, cell)| cell.is_color()).count();
        let links = match links {
            0 | 1 if grid.filled().count() > loose + 6 => 2,
            _ if is_race(own) => links.saturating_sub(1),
            _ => links.max(loose / 6) + 3,
        };
        (1..=links).map(|chain| link_score(own.rules, chain, 1, [4].into_iter())).sum::<i64>() / target
    } else {
        4 * i64::from(settings.garbage_a_row())
    };
    let (times, over) = own.exchange_rate(settings);
    (room * i64::from(settings.garbage_a_row()) + answer - i64::from(rival.owes)) * i64::from(over)
        / i64::from(times)
}

/// A queue with no pair of one color, and each color as often as the others: no luck to count on.
fn guess(dice: &mut Rng, colors: usize, length: usize) -> Vec<Pair> {
    let mut cells = Vec::new();
    while cells.len() < 2 * length {
        let mut bag = Cell::COLORS[..colors].to_vec();
        dice.shuffle(&mut bag);
        cells.extend(bag);
    }
    cells.chunks_exact(2).take(length).map(|cells| Pair { pivot: cells[0], satellite: cells[1] }).collect()
}
