//! How near to its first goal an unsolvable puzzle can come.
//!
//! The goal is eased, and the solver looks for one line that meets it. Then it is asked for a nearer line, and
//! goes on from the branch where it found the last. So all those searches together walk the tree about once.
//! Before them, it tries whether the solver's bounds settle the question at once.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::probe::{Prober, edited};
use super::{Limits, Line, Search, Tally};
use crate::host::{Context, Task};
use crate::mods::game::{GameConfig, Record};
use crate::rules::{Count, Event, Goal, GoalKind, Hook, Status, Totals, write_moves};
use crate::text::words::{counted, grouped};

/// A gap within which every figure lies. Sums and differences of two such gaps do not overflow.
const ANY_GAP: i64 = 1 << 61;

/// More cells than any board has.
const ANY_CELLS: i64 = 1 << 14;

/// The gaps that are tried before any wider one, where the solver rules out the most by asking for much.
const SMALL_GAPS: [i64; 6] = [0, 1, 2, 3, 4, 8];

/// The gaps that are first tried one after another, each for up to [`BRIEF_MOVES`] moves.
const BRIEF_GAPS: RangeInclusive<i64> = 0..=12;
const BRIEF_MOVES: usize = 1000;

/// The line that comes nearest to a puzzle's first goal, of those that have been searched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nearest {
    kind: GoalKind,
    /// The figure that the line gives the goal. For a goal of clearing, it is the number of cells left.
    pub reached: i64,
    /// It is empty if no line gives the goal a figure, as when no T-spin can be made.
    pub line: Line,
    /// The line as a level's file writes it.
    pub moves: String,
    /// Whether the line meets the goal, so that it is the other goals that stand in the way.
    pub meets_goal: bool,
    /// Whether it is proved that no line comes nearer.
    pub is_best: bool,
}

/// Asks for the [`Nearest`] result of a puzzle that is known to be unsolvable. Each answer is nearer than the
/// last, or surer. There is none if the first goal has no figure.
#[derive(Serialize, Deserialize)]
pub struct FindNearest {
    pub config: GameConfig,
    pub threads: usize,
    pub time_limit: Option<Duration>,
}

impl Task for FindNearest {
    type Answer = Nearest;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Nearest>) {
        let prober = Prober::new(context.watchdog(), self.threads, self.time_limit);
        if let Some(approach) = Approach::new(&self.config, &prober) {
            approach.find(|nearest| context.send(nearest));
        }
    }
}

/// The search for the nearest result. A figure's *gap* is how far it is from meeting the goal. A figure above
/// an "at least" has a negative gap.
struct Approach<'a> {
    config: &'a GameConfig,
    prober: &'a Prober<'a>,
    goal: Goal,
    /// Whether the solver's bounds make a search for a high figure much quicker than one for a low figure.
    has_bounds: bool,
}

impl<'a> Approach<'a> {
    fn new(config: &'a GameConfig, prober: &'a Prober<'a>) -> Option<Self> {
        let opened = prober.play(config, &Line::new())?;
        let goal = opened.state.setup.goals.first()?.clone();
        if opened.state.content().goal_spec(&goal).is_some_and(|spec| spec.count.is_none()) {
            return None;
        }
        let has_bounds = !matches!(goal.kind, GoalKind::Score | GoalKind::Clear)
            && !opened.mods.iter().any(|info| info.changes_rules);
        Some(Self { config, prober, goal, has_bounds })
    }

    fn find(&self, answer: impl Fn(Nearest)) -> Option<()> {
        // The widest gap that is known to be out of reach.
        let mut too_small = match self.config.level.goals.len() {
            1 => 0,
            _ if self.can_be_exceeded() => -ANY_GAP,
            _ => -1,
        };
        while let Some(tally) = self.search_briefly(too_small + 1) {
            too_small += 1;
            if let Some(line) = tally.lines.first() {
                answer(Nearest { is_best: true, ..self.measure(line, too_small)? });
                return None;
            }
        }
        let small_gaps =
            SMALL_GAPS.into_iter().filter(|&gap| self.has_bounds && gap < self.goal.count.number);
        let mut first_gaps = small_gaps.chain([ANY_GAP]);
        let mut nearest: Option<Nearest> = None;
        let mut barren = Vec::new();
        loop {
            let gap = match &nearest {
                Some(nearest) => self.gap_of(nearest.reached) - 1,
                None => first_gaps.find(|&gap| gap > too_small).unwrap_or(too_small),
            };
            if gap <= too_small {
                break;
            }
            let search = Search::split(Limits::first(1)).skipping(&barren);
            let (tally, walked) = self.prober.search(&self.with_goal(self.eased(gap)), search)?;
            let Some(line) = tally.lines.first() else {
                too_small = gap;
                continue;
            };
            barren.extend(walked);
            answer(nearest.insert(self.measure(line, gap)?).clone());
        }
        answer(Nearest { is_best: true, ..nearest.unwrap_or_else(|| self.no_figure()) });
        None
    }

    /// Looks for a line within a small gap, if that takes little work. Where the bounds have made the verdict
    /// quick, the next few gaps are mostly quick too, and the first that has a line is the best.
    fn search_briefly(&self, gap: i64) -> Option<Tally> {
        let is_bounded = self.config.scripts.is_empty() && self.goal.kind != GoalKind::Score;
        if !is_bounded || !BRIEF_GAPS.contains(&gap) {
            return None;
        }
        self.prober.search_briefly(&self.with_goal(self.eased(gap)), Limits::first(1), BRIEF_MOVES)
    }

    fn no_figure(&self) -> Nearest {
        let kind = self.goal.kind;
        Nearest {
            kind,
            reached: 0,
            line: Line::new(),
            moves: String::new(),
            meets_goal: false,
            is_best: false,
        }
    }

    /// Whether a figure above the goal's number is better still.
    fn can_be_exceeded(&self) -> bool {
        self.goal.kind.counts() && !self.goal.count.exact
    }

    /// The goal's number, within the range in which gaps can be worked with.
    fn number(&self) -> i64 {
        self.goal.count.number.clamp(0, ANY_GAP / 2)
    }

    fn gap_of(&self, figure: i64) -> i64 {
        let gap = self.number().saturating_sub(figure).clamp(-ANY_GAP, ANY_GAP);
        if self.can_be_exceeded() { gap } else { gap.abs() }
    }

    /// The goal that every figure within `gap` meets.
    fn eased(&self, gap: i64) -> Goal {
        let lowest = match self.goal.kind {
            GoalKind::Clear => return Goal { ceiling: Some(gap.min(ANY_CELLS)), ..self.goal.clone() },
            GoalKind::Score | GoalKind::Modded => self.number() - gap,
            _ => (self.number() - gap).max(0),
        };
        let ceiling = Some(if self.goal.count.exact { self.number() + gap } else { i64::MAX });
        Goal { count: Count { number: lowest, exact: false }, ceiling, ..self.goal.clone() }
    }

    fn with_goal(&self, goal: Goal) -> GameConfig {
        edited(self.config, |level| level.goals = vec![goal])
    }

    /// The result of a line whose last move comes within `gap`.
    fn measure(&self, line: &Line, gap: i64) -> Option<Nearest> {
        let game = self.prober.play(&self.with_goal(self.eased(gap)), line)?;
        let reached = match self.goal.kind {
            GoalKind::Modded => self.figure_of_mod(line, gap),
            _ => self.last_figure(&game)?,
        };
        // A figure outside the gap means that a mod has won the game, and the search would never end.
        (self.gap_of(reached) <= gap).then(|| Nearest {
            reached,
            line: line.clone(),
            moves: write_moves(line, game.state.settings()),
            meets_goal: self.gap_of(reached) <= 0,
            ..self.no_figure()
        })
    }

    /// The figure that the last turn of a game has given a goal of the rule set.
    fn last_figure(&self, game: &Record) -> Option<i64> {
        let turn = game.turns.last()?;
        let mut state = game.state.clone();
        // `onEnd` pays after the goals have been tested.
        for event in turn.events.iter().filter(|event| matches!(event, Event::Paid(Hook::End, _))) {
            state.score = state.score.saturating_sub(event.points());
        }
        // A spin that clears no row makes no link.
        if self.goal.kind == GoalKind::TSpin {
            return Some(state.last_lock().lines as i64);
        }
        let figures = self.goal.figures_in(turn).into_iter().map(|figure| figure as i64);
        self.goal.tally(&state).or_else(|| figures.min_by_key(|&figure| self.gap_of(figure)))
    }

    /// A game records only whether a mod's goal was met. So its figure is found by playing the line under goals
    /// that are eased less and less, in steps that double and then halve.
    fn figure_of_mod(&self, line: &Line, gap: i64) -> i64 {
        let meets = |goal: Goal| {
            let game = self.prober.play(&self.with_goal(goal), line);
            game.is_some_and(|game| game.state.status == Status::Won)
        };
        let is_within = |gap: i64| gap > -ANY_GAP && meets(self.eased(gap));
        // Most tests count from 0, which saves halving all the way down from any gap.
        let mut gap = if gap > self.number() && is_within(self.number()) { self.number() } else { gap };
        let mut step = 1;
        while is_within(gap - step) {
            gap -= step;
            step *= 2;
        }
        while step > 1 {
            step /= 2;
            if is_within(gap - step) {
                gap -= step;
            }
        }
        let below = self.number() - gap;
        let exactly_below = Goal { count: Count { number: below, exact: true }, ..self.goal.clone() };
        if self.can_be_exceeded() || meets(exactly_below) { below } else { self.number() + gap }
    }
}

impl Nearest {
    /// The figure with its unit, such as `3 links`.
    fn figure(&self) -> String {
        let count = usize::try_from(self.reached).unwrap_or(0);
        match self.kind {
            GoalKind::Clear => t!("%{cells} left", cells = counted(count, "cell")),
            GoalKind::Score => t!("%{score} points", score = grouped(self.reached)),
            GoalKind::Chain => counted(count, "link"),
            GoalKind::ColorsAtOnce | GoalKind::TotalColors => counted(count, "color"),
            GoalKind::GroupsAtOnce => counted(count, "group"),
            GoalKind::LinesAtOnce | GoalKind::TotalLines | GoalKind::TSpin => counted(count, "line"),
            GoalKind::CountAtOnce | GoalKind::TotalCount | GoalKind::GroupSize => counted(count, "cell"),
            GoalKind::Combo => t!("a combo of %{count}", count),
            GoalKind::Modded => grouped(self.reached),
        }
    }
}

/// The result in words that can follow "Unsolvable".
impl fmt::Display for Nearest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figure = self.figure();
        f.write_str(&if self.line.is_empty() {
            t!("no line comes near").to_owned()
        } else if self.meets_goal {
            t!("one line reaches %{figure}, but misses another goal", figure)
        } else if self.is_best {
            t!("the best is %{figure}", figure)
        } else {
            t!("one line reaches %{figure}, and others may do better", figure)
        })
    }
}
