//! A hill climb: it changes a sketch until the sketch's line wins, and then until no other line does.

use std::sync::Arc;

use super::Brief;
use super::dice::Dice;
use super::draft::{Draft, Materials, Sketch, plain_twin};
use super::judge::{Judge, ModCellTest, Rating};
use crate::ai::solver::Line;
use crate::host::Watchdog;
use crate::mods::game::Failure;
use crate::rules::{Count, Goal, GoalKind};

/// An attempt starts from the best of this many fresh sketches.
const FRESH_STARTS: usize = 4;

/// How many changes may fail to give a draft at all, for each that does.
const TRIES: usize = 30;

/// How many changes in a row may fail to put an idle piece or cell to use, in a sketch that already wins.
const POLISHING_PATIENCE: usize = 30;

/// How many whole searches an attempt may make.
const MAX_SEARCHES: usize = 5;

/// A draft is not worth the work if it has more other solutions than this near its line.
const MAX_NEARBY_SOLUTIONS: usize = 20;

/// A draft is not worth the work if a whole search finds more other solutions than this.
const MAX_OTHER_SOLUTIONS: usize = 6;

/// Makes one attempt at a draft whose line is its only solution.
pub fn attempt<S: Sketch>(
    brief: &Brief,
    mod_cell_test: ModCellTest,
    mut dice: Dice,
    watchdog: &Arc<Watchdog>,
) -> Result<Option<Draft>, Failure> {
    let mut materials = Materials::new(brief);
    let min_mod_cells = if materials.mod_cells.is_empty() { 0 } else { 1 + dice.up_to(2) };
    let mut judge = Judge::new(brief, mod_cell_test, min_mod_cells, watchdog)?;
    if brief.has_blobs() {
        learn_what_pops(&mut materials, &mut judge)?;
    }
    let mut climb = Climb { materials, judge, dice, searches_left: MAX_SEARCHES };
    let Some(winner) = climb.find_a_win::<S>()? else { return Ok(None) };
    let Some(unique) = climb.make_unique(winner)? else { return Ok(None) };
    Ok(Some(Draft { line: unique.rating.line, ..unique.draft }))
}

/// Finds how large a group must be to pop, or else which of the mods' cells set a color off.
fn learn_what_pops(materials: &mut Materials<'_>, judge: &mut Judge<'_>) -> Result<(), Failure> {
    let color = materials.colors[0];
    if let Some(size) = judge.shortest_popping_column(color, color)? {
        materials.group_size = size;
        return Ok(());
    }
    for &cell in &materials.mod_cells {
        if let Some(twin) = plain_twin(&materials.brief.content, cell)
            && twin.is_color()
            && judge.shortest_popping_column(cell, twin)?.is_some()
        {
            materials.igniters.push((cell, twin));
        }
    }
    Ok(())
}

/// The lists of goals to reach one after another, ending with the real `goals`. A mod's goal does not say how
/// near a miss is, so its number is raised by quarters.
fn goals_in_stages(goals: &[Goal]) -> Vec<Vec<Goal>> {
    let eased = |goal: &Goal, quarters: i64| {
        let number = goal.count.number;
        if goal.kind != GoalKind::Modded || number < 2 {
            return goal.clone();
        }
        let number = (number / 4 * quarters).max(quarters.min(number - 1));
        Goal { count: Count { number, exact: false }, ..goal.clone() }
    };
    let mut stages: Vec<Vec<Goal>> = Vec::new();
    for quarters in 1..4 {
        stages.push(goals.iter().map(|goal| eased(goal, quarters)).collect());
    }
    stages.push(goals.to_vec());
    stages.dedup();
    stages
}

/// A sketch whose line can be played.
struct Candidate<S> {
    sketch: S,
    draft: Draft,
    rating: Rating,
}

/// The other solutions of a draft, as far as they have been looked for.
struct OtherSolutions {
    /// Whether only the lines near the draft's own have been tried.
    is_nearby_only: bool,
    lines: Vec<Line>,
}

impl OtherSolutions {
    /// Whether these are fewer than `other`. A whole search's count beats any count of nearby lines.
    fn is_better_than(&self, other: &Self) -> bool {
        (self.is_nearby_only, self.lines.len()) < (other.is_nearby_only, other.lines.len())
    }
}

/// The state of one attempt.
struct Climb<'a> {
    materials: Materials<'a>,
    judge: Judge<'a>,
    dice: Dice,
    searches_left: usize,
}

impl Climb<'_> {
    /// Plays a sketch's line. Returns `None` if it cannot be played.
    fn rated<S: Sketch>(&mut self, sketch: S) -> Result<Option<Candidate<S>>, Failure> {
        let Some(draft) = sketch.draft(&self.materials) else { return Ok(None) };
        let Some(rating) = self.judge.rate(&draft)? else { return Ok(None) };
        Ok(Some(Candidate { sketch, draft, rating }))
    }

    /// Makes a change to `from`. With no `from`, it makes a fresh sketch.
    fn propose<S: Sketch>(&mut self, from: Option<&S>) -> Result<Option<Candidate<S>>, Failure> {
        for _ in 0..TRIES {
            let sketch = match from {
                Some(sketch) => sketch.mutated(&self.materials, &mut self.dice),
                None => S::fresh(&self.materials, &mut self.dice),
            };
            if let Some(sketch) = sketch
                && sketch.draft(&self.materials).is_some()
            {
                return self.rated(sketch);
            }
        }
        Ok(None)
    }

    /// Finds a sketch that meets the request, though it may have several solutions.
    fn find_a_win<S: Sketch>(&mut self) -> Result<Option<Candidate<S>>, Failure> {
        let mut best: Option<Candidate<S>> = None;
        for goals in goals_in_stages(&self.judge.goals) {
            self.judge.goals = goals;
            let mut starts = Vec::new();
            if let Some(from_last_stage) = best {
                starts.extend(self.rated(from_last_stage.sketch)?);
            }
            for _ in 0..FRESH_STARTS {
                starts.extend(self.propose(None)?);
            }
            let Some(start) = starts.into_iter().min_by_key(|start| start.rating.cost()) else {
                return Ok(None);
            };
            let improved = self.improve(start)?;
            if improved.rating.fault_cost > 0 {
                return Ok(None);
            }
            best = Some(improved);
        }
        best.map(|best| self.simplify(best)).transpose()
    }

    /// Changes a sketch until it meets the request and has no idle piece or cell, or until changes have stopped helping.
    fn improve<S: Sketch>(&mut self, mut best: Candidate<S>) -> Result<Candidate<S>, Failure> {
        let has_mod_goal = self.judge.goals.iter().any(|goal| goal.kind == GoalKind::Modded);
        let patience =
            |rating: &Rating| if rating.fault_cost == 0 { POLISHING_PATIENCE } else { S::PATIENCE };
        let mut tries_in_vain = 0;
        while best.rating.cost() > 0 && tries_in_vain < patience(&best.rating) && !self.judge.is_canceled() {
            tries_in_vain += 1;
            let from = if self.dice.one_in(S::RESTART_ODDS) { None } else { Some(&best.sketch) };
            let Some(next) = self.propose(from)? else { continue };
            let old = &best.rating;
            let new = &next.rating;
            // A change that is no better must not pile up cells. But a mod's goal gives no lead, except that
            // more is going on.
            let leaves_no_more = new.leftovers <= old.leftovers + usize::from(self.dice.one_in(3));
            let pops_no_more = new.removed <= old.removed + 1 || (has_mod_goal && old.fault_cost > 0);
            if old.fault_cost == 0 && new.fault_cost > 0 {
                continue;
            }
            if new.cost() < old.cost() {
                best = next;
                tries_in_vain = 0;
            } else if new.cost() == old.cost() && leaves_no_more && pops_no_more {
                best = next;
            }
        }
        Ok(best)
    }

    /// Takes back the changes that a winning sketch can do without.
    fn simplify<S: Sketch>(&mut self, best: Candidate<S>) -> Result<Candidate<S>, Failure> {
        for sketch in best.sketch.simplifications() {
            if let Some(simpler) = self.rated(sketch)?
                && simpler.rating.fault_cost == 0
            {
                return self.simplify(simpler);
            }
        }
        Ok(best)
    }

    /// Changes a winning sketch until its line is the only solution. It keeps each change that adds none.
    fn make_unique<S: Sketch>(&mut self, mut best: Candidate<S>) -> Result<Option<Candidate<S>>, Failure> {
        let Some(mut others) = self.other_solutions(&best, None)? else { return Ok(None) };
        let mut tries_in_vain = 0;
        while !others.lines.is_empty() {
            tries_in_vain += 1;
            if tries_in_vain > S::PATIENCE / 2 || self.searches_left == 0 || self.judge.is_canceled() {
                return Ok(None);
            }
            let Some(next) = self.propose(Some(&best.sketch))? else { continue };
            if next.rating.fault_cost > 0 || next.rating.idle_cost > best.rating.idle_cost + 2 {
                continue;
            }
            // Only a change that spoils a known solution is worth a count.
            let start = self.judge.start_of(&next.draft)?;
            let known = &others.lines[self.dice.up_to(others.lines.len() - 1)];
            if self.judge.wins(&start, known)? {
                continue;
            }
            if let Some(found) = self.other_solutions(&next, Some(&others))? {
                if found.is_better_than(&others) {
                    tries_in_vain = 0;
                }
                best = next;
                others = found;
            }
        }
        Ok(Some(best))
    }

    /// Finds a candidate's other solutions. Returns `None` if they are more than those `to_beat`, or too many to be
    /// worth the work.
    fn other_solutions<S>(
        &mut self,
        candidate: &Candidate<S>,
        to_beat: Option<&OtherSolutions>,
    ) -> Result<Option<OtherSolutions>, Failure> {
        let start = self.judge.start_of(&candidate.draft)?;
        let line = &candidate.rating.line;
        let (max_nearby, max_anywhere) = match to_beat {
            None => (MAX_NEARBY_SOLUTIONS, MAX_OTHER_SOLUTIONS),
            Some(known) if known.is_nearby_only => (known.lines.len(), MAX_OTHER_SOLUTIONS),
            Some(known) => (0, known.lines.len()),
        };
        // Unless mods change the rules, a whole search is quicker than a look at the nearby lines.
        if self.materials.brief.changes_rules {
            let lines = self.judge.nearby_solutions(&start, line, max_nearby + 1)?;
            if lines.len() > max_nearby {
                return Ok(None);
            }
            if !lines.is_empty() {
                return Ok(Some(OtherSolutions { is_nearby_only: true, lines }));
            }
        }
        self.searches_left -= 1;
        match self.judge.other_solutions(&start, line, max_anywhere + 1)? {
            Some(lines) if lines.len() <= max_anywhere => {
                Ok(Some(OtherSolutions { is_nearby_only: false, lines }))
            }
            _ => Ok(None),
        }
    }
}
