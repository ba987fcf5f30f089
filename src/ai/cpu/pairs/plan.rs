//! When to build, when to answer, and when to go for the kill.

use super::beam::Prospect;
use super::prices::{LONGEST, MOST_POINTS, Prices};
use super::{fits, standard};
use crate::ai::cpu::style::Tactic;
use crate::ai::cpu::{Observation, Rival, SHORTFALL, Style};
use crate::rules::puyo::link_score;
use crate::rules::{Grid, RuleSet, Settings, State};

/// The points that a move which wins the game counts for.
pub const WIN: i64 = 4 * MOST_POINTS;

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

/// A chain of so many times fewer points than it wants is no reason to spoil a shape.
const TRIFLE: i64 = 16;

/// The pairs that it looks ahead in a race, or against line clears, whose garbage never stops coming.
const PRESSED_DEPTH: usize = 7;

#[derive(Clone, Copy)]
pub enum Plan {
    /// Until a chain of this many points can be set off.
    Build(i64),
    /// This many points cancel what is coming.
    Answer(i64),
    /// The best board, whatever it scores.
    Shape,
    /// The most points before the queue ends.
    Spend,
}

impl Plan {
    pub fn merit(self, prospect: &Prospect) -> (u8, i64, (usize, i32)) {
        let &Prospect { now, sure, hoped, value, links, .. } = prospect;
        match self {
            _ if sure > MOST_POINTS => (3, sure, value),
            Self::Build(enough) if now >= enough => (2, now, value),
            Self::Build(enough) if sure >= enough => (1, sure, value),
            Self::Answer(needed) if now >= needed && links >= LINKS_WORTH_KEEPING => (2, 0, value),
            Self::Answer(needed) if sure >= needed => (1, hoped, value),
            // An answer that falls far short only wastes the chain.
            Self::Answer(needed) => (0, if hoped * 3 > needed || needed > HEAVY { hoped } else { 0 }, value),
            Self::Shape => (0, 0, value),
            Self::Spend => (0, hoped, value),
            Self::Build(enough) => (0, if hoped * TRIFLE > enough { hoped } else { 0 }, value),
        }
    }

    /// In thousandths of a link, for a review. `known` is how many pieces are in sight.
    pub fn worth(self, prospect: &Prospect, known: usize, rules: RuleSet) -> i32 {
        let &Prospect { now, sure, hoped, value: (steps, value), links, .. } = prospect;
        let in_links = |points| in_links(rules, points);
        let shortfall = SHORTFALL * known.saturating_sub(steps) as i32;
        match self {
            _ if sure > MOST_POINTS => 1 << 24,
            Self::Spend => in_links(hoped) - shortfall,
            Self::Answer(needed) => in_links(hoped.min(needed)) - shortfall,
            // A board is then rated by the cells that it has left, each of which counts for about a link.
            Self::Shape => value / 3 - shortfall,
            Self::Build(_) => in_links(now).max((1000 * i32::from(links) + in_links(hoped)) / 2 - shortfall),
        }
    }
}

/// What the style makes of the two boards, before any search.
pub struct Situation<'a> {
    observation: &'a Observation,
    style: &'a Style,
    /// If it looks at the other board.
    rival: Option<&'a Rival>,
    /// If it means to answer what is coming.
    threat: Option<&'a Rival>,
    pub is_buried: bool,
    /// Whether a mod's cells hang on the board, and can be cleared.
    pub has_obstacles: bool,
}

impl<'a> Situation<'a> {
    pub fn of(observation: &'a Observation, style: &'a Style) -> Self {
        let game = &observation.game;
        let rival = observation.rival.as_ref().filter(|_| style.tactic != Tactic::Heedless);
        let content = game.content();
        let can_go = |cell| content.joins(cell).is_some() || content.broken(cell, 1).is_some();
        Self {
            observation,
            style,
            rival,
            threat: rival.filter(|rival| rival.incoming as usize > bearable_garbage(game, style.tactic)),
            is_buried: is_buried(&game.grid, game.settings()),
            has_obstacles: game.grid.filled().any(|(_, cell)| !content.falls(cell) && can_go(cell)),
        }
    }

    /// How many pieces there is time for.
    pub fn depth(&self) -> usize {
        let is_pressed = self.rival.is_some_and(|rival| {
            is_race(self.observation.game.settings()) || rival.settings.rules.facts().attack_rules.is_rows
        });
        let horizon = self.threat.map(|rival| rival.pieces_left).or(is_pressed.then_some(PRESSED_DEPTH));
        let steps_left = self.observation.game.agenda.steps_left.unwrap_or(usize::MAX);
        self.style.depth.min(horizon.unwrap_or(usize::MAX)).min(steps_left.max(1))
    }

    pub fn plan(&self, prices: &Prices) -> Plan {
        let Self { observation: Observation { game, target, .. }, style, .. } = *self;
        let settings = game.settings();
        let points_for = |garbage: i64| {
            (garbage - 30 * i64::from(game.attacks.has_bonus)).max(0) * target * 100
                / settings.attack.max(1) as i64
        };
        let enough = enough(style, settings.rules, prices);
        match (self.threat, self.rival, style.tactic) {
            (Some(rival), ..) => {
                Plan::Answer(points_for(i64::from(rival.incoming) - settings.width as i64 / 2).max(1))
            }
            _ if game.agenda.steps_left.is_some_and(|left| left <= style.depth) => Plan::Spend,
            _ if self.is_buried || self.has_obstacles => Plan::Shape,
            (_, Some(rival), Tactic::Counter) if !is_buried(&rival.grid, &rival.settings) => Plan::Shape,
            (_, Some(rival), Tactic::Watchful | Tactic::Counter) => Plan::Build(
                points_for(to_kill(rival, game, *target, style).min(OVERWHELMING)).clamp(1, enough),
            ),
            _ => Plan::Build(enough),
        }
    }

    /// `plan`, unless a chain in hand is better than waiting for a longer one. On a crowded board a falling
    /// piece may not get to where the search has it, and a model of the mods' rules may be wrong.
    pub fn settle(&self, plan: Plan, prospects: &[Option<Prospect>], is_in_doubt: bool) -> Plan {
        let game = &self.observation.game;
        let room =
            (game.settings().width * game.settings().height).saturating_sub(game.grid.filled().count());
        let best = |points: fn(&Prospect) -> i64| prospects.iter().flatten().map(points).max().unwrap_or(0);
        let (now, sure, hoped) = (best(|it| it.now), best(|it| it.sure), best(|it| it.hoped));
        let is_worth = |points: i64, (most_room, percent): (usize, i64)| {
            room <= most_room && points * 100 >= hoped * percent
        };
        let is_patient = self.style.tactic != Tactic::Watchful && !is_in_doubt;
        // Under some rules no long chain ever comes, and it would keep its shape until the board was full.
        let is_stuck = self.rival.is_none()
            && 2 * room <= game.settings().width * game.settings().height
            && matches!(plan, Plan::Build(enough) if hoped > 0 && hoped * TRIFLE <= enough);
        if is_stuck {
            Plan::Build(hoped)
        } else if sure < HEAVY || self.is_buried || self.rival.is_none() && !is_in_doubt {
            plan
        } else if is_worth(now, FULL) {
            Plan::Build(now)
        } else if is_worth(sure, CROWDED) && !is_patient {
            Plan::Build(sure)
        } else {
            plan
        }
    }
}

/// The points under the mods of a chain that the style sets off with no other reason.
fn enough(style: &Style, rules: RuleSet, prices: &Prices) -> i64 {
    let links = (1..).find(|&links| plain_chain(rules, links) >= style.enough).unwrap_or(1);
    let usual = prices.scaled(style.enough, links);
    prices.best_chain.filter(|&(best, _)| best <= links).map_or(usual, |(_, points)| points).max(1)
}

/// The points of a chain with four blobs in each link.
fn plain_chain(rules: RuleSet, links: usize) -> i64 {
    (1..=links).map(|chain| link_score(rules, chain, 1, [4].into_iter())).sum()
}

/// The thousandths of a link that a plain chain of these points has.
fn in_links(rules: RuleSet, points: i64) -> i32 {
    let whole = (1..=LONGEST).take_while(|&links| plain_chain(rules, links) <= points).count();
    let [under, over] = [whole, whole + 1].map(|links| plain_chain(rules, links));
    1000 * whole as i32 + (1000 * (points.clamp(under, over) - under) / (over - under)) as i32
}

/// Under `classic` pairs are slow and chains are quick, which leaves no time to answer one: the first to fire wins.
fn is_race(settings: &Settings) -> bool {
    settings.rules == RuleSet::Classic
}

/// Whether garbage has left too little room to build in.
fn is_buried(grid: &Grid, settings: &Settings) -> bool {
    let garbage = grid.filled().filter(|(_, cell)| cell.is_garbage()).count();
    garbage >= 3 * settings.width && 2 * grid.filled().count() > settings.width * settings.height
}

/// A little garbage on a low board is cheaper to dig out than to answer.
fn bearable_garbage(game: &State, tactic: Tactic) -> usize {
    let settings = game.settings();
    let room = settings.height.saturating_sub(game.grid.height(settings.spawn_column()));
    let rows = if tactic == Tactic::Builder && room > 5 { 2 } else { usize::from(room > 3) };
    rows * settings.width
}

/// The garbage, in this board's unit, that buries the rival through the best answer that it has.
fn to_kill(rival: &Rival, game: &State, target: i64, style: &Style) -> i64 {
    let (Rival { grid, settings, .. }, own) = (rival, game.settings());
    let room = settings.height.saturating_sub(grid.height(settings.spawn_column())) as i64 + 1;
    let answer = if fits(settings) {
        // It builds on while the chain runs, unless it is too buried or has no time to.
        let links = standard::longest_chain(settings, grid, &style.pairs);
        let loose = grid.filled().filter(|(_, cell)| !cell.is_garbage()).count();
        let links = match links {
            0 | 1 if grid.filled().count() > loose + 6 => 2,
            _ if is_race(own) => links.saturating_sub(1),
            _ => links.max(loose / 6) + 3,
        };
        plain_chain(own.rules, links) / target
    } else {
        4 * i64::from(settings.garbage_a_row())
    };
    let (times, over) = own.exchange_rate(settings);
    (room * i64::from(settings.garbage_a_row()) + answer - i64::from(rival.owes)) * i64::from(over)
        / i64::from(times)
}
