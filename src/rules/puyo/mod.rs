//! `classic` and `tsu`: pairs, where they can go, what pops and what it pays.

mod deal;
mod erase;
mod land;
mod pair;
mod reach;
mod score;

pub use deal::Pairs;
pub use erase::find_groups;
pub use pair::Pair;
pub use reach::Reach;
pub use score::{all_clear_score, link_score};

use super::tetromino::Well;
use super::{
    Arrival, AttackRules, Cell, Count, Dealer, Facts, Fall, Family, FamilyState, Filter, Goal, GoalKind,
    Grid, Group, Illegal, Link, Loss, ModContent, Move, PlacementDetails, Pos, Setting, Settings, Setup,
    State, Step,
};

/// The family of `classic` and `tsu`.
pub struct Puyo;

static FACTS: Facts = Facts {
    cells: &Cell::BLOBS,
    garbage: Cell::GARBAGE,
    goals: &[
        GoalKind::Clear,
        GoalKind::Score,
        GoalKind::Chain,
        GoalKind::ColorsAtOnce,
        GoalKind::CountAtOnce,
        GoalKind::GroupsAtOnce,
        GoalKind::GroupSize,
        GoalKind::TotalColors,
        GoalKind::TotalCount,
    ],
    filters: &[
        Filter::All,
        Filter::AnyColor,
        Filter::Garbage,
        Filter::Color(Cell::GREEN),
        Filter::Color(Cell::BLUE),
        Filter::Color(Cell::PURPLE),
        Filter::Color(Cell::RED),
        Filter::Color(Cell::YELLOW),
    ],
    settings: &[
        Setting::EraseCount,
        Setting::Colors,
        Setting::Speed,
        Setting::SpeedUp,
        Setting::TimeLimit,
        Setting::LockDelay,
        Setting::Ghost,
        Setting::Previews,
    ],
    defaults: &[],
    starter: (
        Goal {
            kind: GoalKind::Chain,
            count: Count { number: 2, exact: false },
            filter: Filter::All,
            modded: None,
            ceiling: None,
        },
        Step::Pair(Pair { pivot: Cell::RED, satellite: Cell::RED }),
    ),
    tally: |state| state.best_chain,
    attack_rules: AttackRules { all_clear: 30, rows_at_once: 5, is_rows: false, exchange_rate: (1, 4) },
    has_death_cell: true,
    has_two_column_tokens: true,
};

impl Family for Puyo {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn first_state(&self, _: &Setup) -> FamilyState {
        FamilyState::Puyo
    }

    fn dealer(&self, settings: &Settings, seed: &str) -> Dealer {
        Dealer::Pairs(Pairs::new(settings, seed))
    }

    fn plays(&self, step: &Step) -> bool {
        matches!(step, Step::Pair(_) | Step::Modded(_) | Step::Garbage(_) | Step::Action(_))
    }

    fn piece_of(&self, cell: Cell) -> Option<Step> {
        (cell.is_color() || cell.is_modded()).then_some(Step::Pair(Pair { pivot: cell, satellite: cell }))
    }

    fn moves(&self, state: &State) -> Vec<Move> {
        let Some(Step::Pair(pair)) = state.next_step() else { return Well::moves(state) };
        let reach = Reach::new(&state.grid, state.settings());
        reach.placements().filter(|&placement| pair.usual(placement) == placement).map(Move::from).collect()
    }

    fn arrive(&self, state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal> {
        if let (Step::Pair(_), Move::Place { placement, finesse, .. }) = (step, played)
            && finesse == PlacementDetails::default()
        {
            Reach::new(&state.grid, state.settings()).check(placement)?;
        }
        self.arrive_listed(state, step, played)
    }

    fn arrive_listed(&self, state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal> {
        let (cells, usual) = match (step, played) {
            (Step::Garbage(counts), _) => (land::land_garbage(&state.grid, counts), played),
            (Step::Pair(pair), Move::Place { placement, finesse, .. })
                if finesse == PlacementDetails::default() =>
            {
                (
                    land::land_pair(&state.grid, *pair, placement, state.content()),
                    pair.usual(placement).into(),
                )
            }
            (Step::Pair(_), _) => return Err(Illegal::OutOfReach),
            _ => {
                let Arrival { cells, usual, .. } = Well::arrive(state, step, played)?;
                (land::break_up(&state.grid, state.content(), cells), usual)
            }
        };
        Ok(Arrival::of(cells, usual))
    }

    fn find_groups(&self, state: &State) -> Vec<Group> {
        find_groups(&state.grid, state.settings(), state.content())
    }

    fn price(&self, state: &mut State, link: &mut Link, _: bool) -> i64 {
        let sizes = link.groups.iter().map(|group| group.cells.len());
        link_score(state.settings().rules, link.chain, link.colors(), sizes)
    }

    fn settle(&self, grid: &mut Grid, content: &ModContent, _: Option<&Link>) -> Vec<Fall> {
        grid.settle(content)
    }

    fn attack_points(&self, _: &State, link: &Link) -> i64 {
        link.points()
    }

    /// The garbage fills whole rows, and the rest of it falls on random columns that are all different.
    fn incoming(&self, state: &State, count: u32) -> Arrival {
        let width = state.grid.width();
        let total = count as usize;
        let mut counts = vec![u8::try_from(total / width).unwrap_or(u8::MAX); width];
        for count in &mut counts[..total % width] {
            *count = count.saturating_add(1);
        }
        state.setup.dice.skipped((state.attacks.drops * width) as u64).shuffle(&mut counts);
        Arrival::of(land::land_garbage(&state.grid, &counts), Move::Incoming(count))
    }

    fn all_clear_score(&self, state: &State) -> i64 {
        all_clear_score(state.settings().rules)
    }

    fn is_spawn_blocked(&self, state: &State) -> bool {
        let Some(Step::Pair(_)) = state.next_step() else { return Well::blockage(state).is_some() };
        let settings = state.settings();
        let is_column_full = state.grid.height(settings.spawn_column()) >= settings.height;
        is_column_full && Reach::new(&state.grid, settings).open_columns().is_empty()
    }

    fn blockage(&self, state: &State) -> Option<Loss> {
        let settings = state.settings();
        let is_dead = !state.grid[Pos::new(settings.spawn_column(), settings.height - 1)].is_empty();
        if is_dead {
            return Some(Loss::ToppedOut);
        }
        // A mod's cell may hang above the marked one.
        self.is_spawn_blocked(state).then_some(Loss::BlockedOut)
    }

    fn level(&self, state: &State) -> usize {
        1 + state.steps().checked_div(state.settings().speed_up).unwrap_or(0)
    }
}
