//! Decides when to build, when to answer an attack, and when to fire for the win.

use super::prices::{MAX_LINKS, MAX_POINTS, Prices};
use super::search::Prospect;
use super::{Weights, fits_on_bitboards, standard};
use crate::ai::cpu::rating::{Merit, WINNING_WORTH};
use crate::ai::cpu::style::Tactic;
use crate::ai::cpu::{Observation, OpponentView, Style};
use crate::rules::puyo::link_score;
use crate::rules::{Grid, RuleSet, Settings, State};

/// The points that a move which wins the game counts for.
pub const WINNING_POINTS: i64 = 4 * MAX_POINTS;

/// No attack needs to be larger than this much garbage.
const MAX_USEFUL_GARBAGE: i64 = 800;

/// The garbage that an all clear adds to the next chain.
const ALL_CLEAR_GARBAGE: i64 = 30;

/// A small answer is better than the main chain if it leaves this many links standing.
const LINKS_WORTH_KEEPING: u8 = 5;

/// How much a review counts the board in sight, the chains of the guessed queues, and the chain just after the move.
const BOARD_PERCENT: i64 = 60;
const HOPED_PERCENT: i32 = 40;
const AT_ONCE_PERCENT: i32 = 12;

/// To a review, a chain of more thousandths of a link than these is what the board was built for.
const MIN_MAIN_CHAIN: i32 = 3500;

/// What a review adds to the links of such a chain, to compare it with a board that still holds one.
const WORTH_OF_A_FIRED_BOARD: i32 = 2500;

/// The points of an attack so heavy that any answer is better than none.
const HEAVY_ATTACK: i64 = 1500;

/// A chain that has this many times fewer points than the CPU wants is no reason to spoil a shape.
const TRIFLE_FACTOR: i64 = 16;

/// How many pairs the CPU looks ahead in a race, or against line clears, whose garbage never stops coming.
const DEPTH_UNDER_PRESSURE: usize = 7;

/// With no search on a model to say what it can hope for, the CPU waits for one link for each
/// [`SQUARES_PER_WANTED_LINK`] that are free beyond these.
const SPARE_SQUARES: usize = 10;
const SQUARES_PER_WANTED_LINK: usize = 2;

/// A board counts as having half its free squares if this many of a hundred tried moves lose on it. Under some mods
/// it is full long before its squares are.
const PERCENT_LOST_THAT_HALVES_ROOM: usize = 5;

/// A search can add one link to any board for each this many free squares, up to the last figure.
const SQUARES_PER_ADDED_LINK: usize = 4;
const MAX_ADDED_LINKS: usize = 7;

/// What a board that holds a chain is worth beside the links, in thousandths of a link.
const WORTH_OF_A_TRIGGER: i64 = 1500;

/// When the CPU stops building because its board is filling up, and accepts a smaller chain than it hopes for.
struct EarlyFireRule {
    max_free_squares: usize,
    /// The share of the hoped-for points that is then enough.
    percent: i64,
}

/// The rule for a chain that a pair of the preview sets off.
const FIRE_SOON: EarlyFireRule = EarlyFireRule { max_free_squares: 20, percent: 60 };

/// The rule for a chain that the pair in hand sets off.
const FIRE_NOW: EarlyFireRule = EarlyFireRule { max_free_squares: 12, percent: 40 };

/// The rule for a chain in sight, for a CPU that plays alone under mods. Its hopes are then less exact.
const FIRE_SOON_UNDER_MODS: EarlyFireRule = EarlyFireRule { max_free_squares: 20, percent: 75 };

/// What the CPU wants of its next moves.
#[derive(Clone, Copy)]
pub enum Plan {
    /// To build until a chain of this many points can be set off.
    Build(i64),
    /// To cancel an attack with a chain of this many points.
    Answer(i64),
    /// To have the best board, whatever it scores.
    Shape,
    /// To score the most points before the queue ends.
    Spend,
}

/// How soon a move gives a plan what it wants.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Readiness {
    NotInSight,
    InSight,
    Now,
    WinsTheGame,
}

/// How much a plan likes a first move. The fields are compared in order, and greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Preference {
    readiness: Readiness,
    points: i64,
    merit: Merit,
}

impl Preference {
    /// Whether the move leads to the chain that the plan wants, with the pieces in sight.
    pub fn has_wanted_chain_in_sight(self) -> bool {
        self.readiness > Readiness::NotInSight
    }
}

impl Plan {
    pub fn preference(self, prospect: &Prospect) -> Preference {
        let &Prospect { now, sure, hoped, merit, links, .. } = prospect;
        let (readiness, points) = match self {
            _ if sure > MAX_POINTS => (Readiness::WinsTheGame, sure),
            Self::Build(enough) if now >= enough => (Readiness::Now, now),
            Self::Build(enough) if sure >= enough => (Readiness::InSight, sure),
            Self::Build(enough) if hoped * TRIFLE_FACTOR > enough => (Readiness::NotInSight, hoped),
            Self::Answer(needed) if now >= needed && links >= LINKS_WORTH_KEEPING => (Readiness::Now, 0),
            Self::Answer(needed) if sure >= needed => (Readiness::InSight, hoped),
            // An answer that falls far short only wastes the chain.
            Self::Answer(needed) if hoped * 3 > needed || needed > HEAVY_ATTACK => {
                (Readiness::NotInSight, hoped)
            }
            Self::Spend => (Readiness::NotInSight, hoped),
            Self::Build(_) | Self::Answer(_) | Self::Shape => (Readiness::NotInSight, 0),
        };
        Preference { readiness, points, merit }
    }

    /// What a first move is worth to a review, in thousandths of a link.
    ///
    /// The board after the pieces in sight shows shape and waste. The chains of the guessed queues show what
    /// can still be made of it, in any shape. Each is wrong in its own way, so both count. The chain that is
    /// there just after the move counts too, since a person cannot mend a chain as the search does.
    pub fn worth(self, prospect: &Prospect, pieces_in_sight: usize, rules: RuleSet) -> i32 {
        let &Prospect { now, sure, hoped, merit, links, .. } = prospect;
        let in_links = |points| thousandths_of_a_link(rules, points);
        let shortfall = merit.shortfall(pieces_in_sight);
        let mut board = merit.value as i32 - shortfall;
        if in_links(sure) > MIN_MAIN_CHAIN {
            // The best line may have no board left to show, because it has set off the chain.
            board = board.max(in_links(sure) + WORTH_OF_A_FIRED_BOARD);
        }
        match self {
            _ if sure > MAX_POINTS => WINNING_WORTH,
            Self::Spend => in_links(hoped) - shortfall,
            Self::Answer(needed) => in_links(hoped.min(needed)) + board / 2,
            // A board is then rated by the cells that it has left, each of which counts for about a link.
            Self::Shape => merit.value as i32 / 3 - shortfall,
            Self::Build(_) => {
                let at_once = in_links(now).max(1000 * i32::from(links));
                (BOARD_PERCENT * i64::from(board) / 100) as i32
                    + (HOPED_PERCENT * in_links(hoped) + AT_ONCE_PERCENT * at_once) / 100
            }
        }
    }
}

/// What a style makes of the two boards, before any search.
pub struct Situation<'a> {
    observation: &'a Observation,
    style: &'a Style,
    /// The other board, if the style pays attention to it.
    rival: Option<&'a OpponentView>,
    /// The other board, if the CPU means to answer its attack.
    attacker: Option<&'a OpponentView>,
    is_buried: bool,
    /// Whether a mod's cells hang on the board, and can be cleared.
    has_obstacles: bool,
}

impl<'a> Situation<'a> {
    pub fn of(observation: &'a Observation, style: &'a Style) -> Self {
        let game = &observation.game;
        let rival = style.watched_rival(observation);
        let content = game.content();
        let can_be_cleared = |cell| content.joins(cell).is_some() || content.broken(cell, 1).is_some();
        Self {
            observation,
            style,
            rival,
            attacker: rival.filter(|rival| rival.incoming as usize > bearable_garbage(game, style.tactic)),
            is_buried: is_buried(&game.grid, game.settings()),
            has_obstacles: game.grid.filled().any(|(_, cell)| !content.falls(cell) && can_be_cleared(cell)),
        }
    }

    /// The style's weights for this kind of board.
    pub fn weights(&self, pops_only_lines: bool) -> Weights {
        if self.is_buried {
            self.style.digging
        } else if self.has_obstacles {
            self.style.clearing
        } else if pops_only_lines {
            self.style.lines
        } else {
            self.style.pairs
        }
    }

    /// The weights that replace the `usual` ones once the model has proved wrong.
    pub fn wary_weights(&self, usual: Weights) -> Weights {
        if self.is_buried || self.has_obstacles {
            usual
        } else {
            Weights { max_links: usual.max_links, ..self.style.wary }
        }
    }

    /// How many points make up for one link that the board holds. It is such that the CPU sets off the chain that
    /// its plan wants, and settles for less as the board fills, but not for less than a search has `hoped`.
    pub fn points_per_link(&self, prices: &Prices, hoped: i64, percent_lost: usize) -> i64 {
        let game = &self.observation.game;
        let rules = game.settings().rules;
        let planned = match self.plan(prices) {
            Plan::Build(points) | Plan::Answer(points) => points,
            Plan::Shape => points_worth_firing(self.style, rules, prices),
            Plan::Spend => 1,
        };
        let halving = PERCENT_LOST_THAT_HALVES_ROOM;
        let room = free_squares(game) * halving / (halving + percent_lost);
        let links_in_room = room.saturating_sub(SPARE_SQUARES) / SQUARES_PER_WANTED_LINK;
        let wanted = planned.min(hoped.max(best_points_within(links_in_room, rules, prices)));
        let links = links_for(wanted, rules, prices) as i64;
        (1000 * wanted / (1000 * links + WORTH_OF_A_TRIGGER)).max(1)
    }

    /// What a board is worth beyond its rating, in thousandths of a link, because the search has found a longer
    /// chain in it than it could in any board. `best` is the prospect of the best move.
    pub fn unrated_worth(&self, best: &Prospect, prices: &Prices) -> i64 {
        let game = &self.observation.game;
        let added_links = (free_squares(game) / SQUARES_PER_ADDED_LINK).min(MAX_ADDED_LINKS);
        let hoped_links = links_for(best.hoped, game.settings().rules, prices);
        1000 * hoped_links.saturating_sub(usize::from(best.links) + added_links) as i64
    }

    /// How many pieces to look ahead: no more than there is time for.
    pub fn depth(&self) -> usize {
        let game = &self.observation.game;
        let mut depth = self.style.depth;
        if let Some(attacker) = self.attacker {
            depth = depth.min(attacker.pieces_left);
        } else if let Some(rival) = self.rival
            && (is_race(game.settings()) || rival.settings.rules.facts().attack_rules.is_rows)
        {
            depth = depth.min(DEPTH_UNDER_PRESSURE);
        }
        if let Some(steps_left) = game.agenda.steps_left {
            depth = depth.min(steps_left.max(1));
        }
        depth
    }

    pub fn plan(&self, prices: &Prices) -> Plan {
        let Observation { game, target, .. } = self.observation;
        let style = self.style;
        if let Some(attacker) = self.attacker {
            // Half a row of garbage does no harm.
            let garbage = i64::from(attacker.incoming) - game.settings().width as i64 / 2;
            return Plan::Answer(points_to_send(garbage, game, *target).max(1));
        }
        if game.agenda.steps_left.is_some_and(|left| left <= style.depth) {
            return Plan::Spend;
        }
        if self.is_buried || self.has_obstacles {
            return Plan::Shape;
        }
        let enough = points_worth_firing(style, game.settings().rules, prices);
        match (self.rival, style.tactic) {
            (Some(rival), Tactic::Counter) if !is_buried(&rival.grid, &rival.settings) => Plan::Shape,
            (Some(rival), Tactic::Watchful | Tactic::Counter) => {
                let garbage = garbage_to_bury(rival, game, *target, style).min(MAX_USEFUL_GARBAGE);
                Plan::Build(points_to_send(garbage, game, *target).clamp(1, enough))
            }
            _ => Plan::Build(enough),
        }
    }

    /// Returns `plan`, unless the search has shown that it is better to fire a smaller chain than to wait.
    ///
    /// On a crowded board a falling piece may not get to where the search has it. And if the CPU `is_in_doubt`,
    /// its model of the mods' rules may be wrong.
    pub fn revised_plan(
        &self,
        plan: Plan,
        prospects: &[Option<Prospect>],
        has_mods: bool,
        is_in_doubt: bool,
    ) -> Plan {
        let game = &self.observation.game;
        let squares = game.settings().width * game.settings().height;
        let free_squares = free_squares(game);
        let best = |points: fn(&Prospect) -> i64| prospects.iter().flatten().map(points).max().unwrap_or(0);
        let now = best(|prospect| prospect.now);
        let sure = best(|prospect| prospect.sure);
        let hoped = best(|prospect| prospect.hoped);
        let is_alone = self.rival.is_none();

        // Under some rules no long chain ever comes, and it would keep its shape until the board was full.
        let hopes_for_a_trifle =
            matches!(plan, Plan::Build(enough) if hoped > 0 && hoped * TRIFLE_FACTOR <= enough);
        if is_alone && hopes_for_a_trifle && 2 * free_squares <= squares {
            return Plan::Build(hoped);
        }
        if sure < HEAVY_ATTACK || self.is_buried {
            return plan;
        }
        let is_enough = |points: i64, rule: EarlyFireRule| {
            free_squares <= rule.max_free_squares && points * 100 >= hoped * rule.percent
        };
        if is_alone && !is_in_doubt {
            return if has_mods && is_enough(sure, FIRE_SOON_UNDER_MODS) { Plan::Build(sure) } else { plan };
        }
        let is_impatient = self.style.tactic == Tactic::Watchful || is_in_doubt;
        if is_enough(now, FIRE_NOW) {
            Plan::Build(now)
        } else if is_enough(sure, FIRE_SOON) && is_impatient {
            Plan::Build(sure)
        } else {
            plan
        }
    }
}

/// The points of a chain that sends this much garbage, together with any bonus from an earlier all clear.
/// `target` is the points for one piece of garbage.
pub fn points_to_send(garbage: i64, game: &State, target: i64) -> i64 {
    let bonus = if game.attacks.has_bonus { ALL_CLEAR_GARBAGE } else { 0 };
    let attack_percent = game.settings().attack.max(1) as i64;
    (garbage - bonus).max(0) * target * 100 / attack_percent
}

/// The points, under the mods, of a chain that the style sets off with no other reason.
fn points_worth_firing(style: &Style, rules: RuleSet, prices: &Prices) -> i64 {
    let links = (1..).find(|&links| plain_chain_points(rules, links) >= style.enough).unwrap_or(1);
    let points = match prices.best_chain {
        Some(best) if best.links <= links => best.points,
        _ => prices.under_mods(style.enough, links),
    };
    points.max(1)
}

/// The points of a chain with four blobs in each link.
fn plain_chain_points(rules: RuleSet, links: usize) -> i64 {
    (1..=links).map(|chain| link_score(rules, chain, 1, [4].into_iter())).sum()
}

/// The most that the mods pay for a plain chain of up to this many links.
fn best_points_within(max_links: usize, rules: RuleSet, prices: &Prices) -> i64 {
    let points = |links| prices.under_mods(plain_chain_points(rules, links), links);
    (1..=max_links.min(MAX_LINKS)).map(points).max().unwrap_or(0)
}

/// How long a plain chain must be for the mods to pay these points.
fn links_for(points: i64, rules: RuleSet, prices: &Prices) -> usize {
    let pays_enough = |&links: &usize| prices.under_mods(plain_chain_points(rules, links), links) >= points;
    let longest = prices.best_chain.map_or(MAX_LINKS, |best| best.links);
    (0..longest).find(pays_enough).unwrap_or(longest)
}

/// How long a plain chain of these points is.
fn thousandths_of_a_link(rules: RuleSet, points: i64) -> i32 {
    let whole_links = (1..=MAX_LINKS).take_while(|&links| plain_chain_points(rules, links) <= points).count();
    let lower = plain_chain_points(rules, whole_links);
    let upper = plain_chain_points(rules, whole_links + 1);
    let fraction = 1000 * (points.clamp(lower, upper) - lower) / (upper - lower);
    1000 * whole_links as i32 + fraction as i32
}

fn free_squares(game: &State) -> usize {
    let settings = game.settings();
    (settings.width * settings.height).saturating_sub(game.grid.filled().count())
}

/// Whether the first to fire wins. Under `classic`, pairs are slow and chains are quick, which leaves no time
/// to answer.
fn is_race(settings: &Settings) -> bool {
    settings.rules == RuleSet::Classic
}

/// Whether garbage has left too little room to build in.
fn is_buried(grid: &Grid, settings: &Settings) -> bool {
    let garbage = grid.filled().filter(|(_, cell)| cell.is_garbage()).count();
    garbage >= 3 * settings.width && 2 * grid.filled().count() > settings.width * settings.height
}

/// How much garbage is cheaper to dig out than to answer.
fn bearable_garbage(game: &State, tactic: Tactic) -> usize {
    let settings = game.settings();
    let free_rows = settings.height.saturating_sub(game.grid.height(settings.spawn_column()));
    let rows = match free_rows {
        6.. if tactic == Tactic::Builder => 2,
        4.. => 1,
        _ => 0,
    };
    rows * settings.width
}

/// The garbage, in the CPU's own unit, that buries the rival in spite of the best answer that it has.
fn garbage_to_bury(rival: &OpponentView, game: &State, target: i64, style: &Style) -> i64 {
    let own_settings = game.settings();
    let garbage_per_row = i64::from(rival.settings.garbage_a_row());
    let answer = if fits_on_bitboards(&rival.settings) {
        plain_chain_points(own_settings.rules, links_of_answer(rival, own_settings, style)) / target
    } else {
        4 * garbage_per_row
    };
    let to_fill = (rival.free_rows() as i64 + 1) * garbage_per_row;
    let in_rivals_unit = to_fill + answer - i64::from(rival.owes);
    let (numerator, denominator) = own_settings.exchange_rate(&rival.settings);
    in_rivals_unit * i64::from(denominator) / i64::from(numerator)
}

/// How long a chain the rival is likely to answer with.
fn links_of_answer(rival: &OpponentView, own_settings: &Settings, style: &Style) -> usize {
    let links = standard::longest_chain(&rival.settings, &rival.grid, &style.pairs);
    let garbage = rival.grid.filled().filter(|(_, cell)| cell.is_garbage()).count();
    let blobs = rival.grid.filled().count() - garbage;
    if links <= 1 && garbage > 6 {
        2
    } else if is_race(own_settings) {
        links.saturating_sub(1)
    } else {
        // The rival builds on while the CPU's chain runs.
        links.max(blobs / 6) + 3
    }
}
