//! `tetromino`: seven shapes, full rows, and spins.

mod garbage;
mod lock;
mod own_turns;
mod piece;
mod piece_shape;
mod reach;
mod score;
#[cfg(test)]
mod tests;
mod well;

pub use own_turns::{FacingShape, Kicks, MAX_KICK_REACH, MAX_KICKS, OwnTurns, Turns};
pub use piece::{Offset, Outline, Piece, Shape};
pub use piece_shape::{MAX_SPAN, PieceShape, Rotation};
pub use score::{Feat, Spin, Streak};
pub use well::Well;

use super::{
    Arrival, AttackRules, Cell, Count, Dealer, Event, Facts, Fall, Family, FamilyState, Filter, Goal,
    GoalKind, Grid, Group, Illegal, Link, Loss, ModContent, Move, Payment, Pos, Rng, Setting, Settings,
    Setup, State, Step, TARGET,
};
use crate::text::words::Named;

/// The family of the `tetromino` rules.
pub struct Tetromino;

/// What these rules remember between turns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TetrominoState {
    pub held: Option<Step>,
    pub streak: Streak,
    /// What the last step did with whole rows.
    pub feat: Feat,
}

static FACTS: Facts = Facts {
    cells: &Cell::BLOCKS,
    garbage: Cell::GRAY,
    goals: &[
        GoalKind::Clear,
        GoalKind::Score,
        GoalKind::LinesAtOnce,
        GoalKind::TotalLines,
        GoalKind::TSpin,
        GoalKind::Combo,
    ],
    filters: &[Filter::All, Filter::Garbage],
    settings: &[
        Setting::Hold,
        Setting::Level,
        Setting::SpeedUp,
        Setting::Speed,
        Setting::TimeLimit,
        Setting::LockDelay,
        Setting::Ghost,
        Setting::Previews,
    ],
    defaults: &[
        (Setting::Width, 10),
        (Setting::Height, 20),
        (Setting::SpeedUp, 10),
        (Setting::Hold, 1),
        (Setting::Previews, 5),
        (Setting::LockDelay, 30),
        (Setting::MarginTime, 180),
    ],
    starter: (
        Goal {
            kind: GoalKind::Clear,
            count: Count { number: 0, exact: false },
            filter: Filter::All,
            modded: None,
            ceiling: None,
        },
        Step::Tetromino(Shape::T),
    ),
    tally: |state| state.family_state.streak().lines,
    attack_rules: AttackRules { all_clear: 0, rows_at_once: 10, is_rows: true, exchange_rate: (1, 1) },
    has_death_cell: false,
    has_two_column_tokens: false,
};

/// Deals one of each shape in a shuffled order, and then another such bag.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bags(Rng);

impl Bags {
    pub fn shape(&self, number: usize) -> Shape {
        let mut bag: Vec<Shape> = Shape::all().collect();
        self.0.skipped((number - number % bag.len()) as u64).shuffle(&mut bag);
        bag[number % bag.len()]
    }
}

/// The rows of those `groups` that are whole rows. A mod may erase other groups too.
fn whole_rows(groups: &[Group], width: usize) -> impl Iterator<Item = usize> + '_ {
    groups.iter().filter_map(move |group| group.row(width))
}

fn full_rows(grid: &Grid) -> impl Iterator<Item = usize> + '_ {
    (0..grid.rows()).filter(|&y| (0..grid.width()).all(|x| !grid[Pos::new(x, y)].is_empty()))
}

impl Family for Tetromino {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn first_state(&self, setup: &Setup) -> FamilyState {
        let held = setup.held.clone().filter(|_| setup.settings.hold);
        FamilyState::Tetromino(TetrominoState { held, ..TetrominoState::default() })
    }

    fn dealer(&self, _: &Settings, seed: &str) -> Dealer {
        Dealer::Bags(Bags(Rng::stream(seed, "queue")))
    }

    fn plays(&self, step: &Step) -> bool {
        matches!(step, Step::Tetromino(_) | Step::Modded(_) | Step::Garbage(_) | Step::Action(_))
    }

    fn piece_of(&self, cell: Cell) -> Option<Step> {
        Shape::all().find(|shape| shape.cell() == cell).map(Step::Tetromino)
    }

    fn moves(&self, state: &State) -> Vec<Move> {
        Well::moves(state)
    }

    fn arrive(&self, state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal> {
        match step {
            Step::Garbage(counts) => Ok(garbage::of_step(&state.grid, counts)),
            _ => Well::arrive(state, step, played),
        }
    }

    fn arrive_listed(&self, state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal> {
        if step.is_piece() {
            Well::arrive_if(state, step, played, |_, _, _| Ok(()))
        } else {
            self.arrive(state, step, played)
        }
    }

    fn find_groups(&self, state: &State) -> Vec<Group> {
        let row = |y| Group::new(Cell::EMPTY, (0..state.grid.width()).map(|x| Pos::new(x, y)).collect());
        full_rows(&state.grid).map(row).collect()
    }

    fn judge(&self, state: &mut State, played: Option<Move>, groups: &[Group]) -> Option<Event> {
        let settings = *state.settings();
        let lines = whole_rows(groups, state.grid.width()).count();
        let FamilyState::Tetromino(own) = &mut state.family_state else { return None };
        let mut streak = own.streak;
        own.feat = streak.lock(lines, played.and_then(|played| played.finesse().spin), &settings);
        // The opening adds to no total, and garbage does not end a combo.
        if played.is_some_and(|played| played != Move::Garbage || lines > 0) {
            own.streak = streak;
        }
        (lines == 0 && own.feat.spin.is_some()).then(|| Event::Spin(own.feat, Payment::of(own.feat.points())))
    }

    /// Rows that a mod has filled pay as a plain clear, and leave the combo alone.
    fn price(&self, state: &mut State, link: &mut Link, is_direct: bool) -> i64 {
        let lines = whole_rows(&link.groups, state.grid.width()).count();
        let FamilyState::Tetromino(own) = &mut state.family_state else { return 0 };
        let plain = Feat { lines, level: own.feat.level, ..Feat::default() };
        if !is_direct && state.turn > 0 {
            own.streak.lines += lines;
        }
        if lines == 0 {
            return 0;
        }
        let feat = if is_direct { own.feat } else { plain };
        link.feat = Some(feat);
        feat.points()
    }

    /// Rows move down whole, and loose cells fall no further.
    fn settle(&self, grid: &mut Grid, _: &ModContent, link: Option<&Link>) -> Vec<Fall> {
        let Some(link) = link else { return Vec::new() };
        // A mod may have filled a cleared row again.
        let is_clear = |&y: &usize| (0..grid.width()).all(|x| grid[Pos::new(x, y)].is_empty());
        let cleared: Vec<usize> = whole_rows(&link.groups, grid.width()).filter(is_clear).collect();
        let cleared_under = |y: usize| cleared.partition_point(|&row| row < y);
        let falls = grid.filled().map(|(pos, cell)| Fall {
            cell,
            from: pos.y,
            to: Pos::new(pos.x, pos.y - cleared_under(pos.y)),
        });
        let falls: Vec<Fall> = falls.filter(Fall::moves).collect();
        for fall in &falls {
            fall.apply_to(grid);
        }
        falls
    }

    /// The garbage follows a table of rows, which mods scale as they scale the link's points.
    fn attack_points(&self, state: &State, link: &Link) -> i64 {
        let rows = link.feat.map_or(0, |feat| feat.attack(state.grid.is_empty()));
        (i64::from(rows) * TARGET).saturating_mul(link.points()).checked_div(link.payment.base).unwrap_or(0)
    }

    fn incoming(&self, state: &State, count: u32) -> Arrival {
        garbage::of_opponent(state, count)
    }

    fn all_clear_score(&self, state: &State) -> i64 {
        state.family_state.feat().perfect_clear_points()
    }

    fn is_spawn_blocked(&self, state: &State) -> bool {
        Well::blockage(state).is_some()
    }

    fn blockage(&self, state: &State) -> Option<Loss> {
        Well::blockage(state)
    }

    fn level(&self, state: &State) -> usize {
        state.family_state.streak().level(state.settings())
    }
}
