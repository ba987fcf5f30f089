//! Mutate and test: changes a sketch until its line wins, and then until no other line does.

use std::sync::Arc;

use super::draft::{Draft, Materials, Sketch, plain_twin};
use super::judge::{Judge, Need, Rating};
use super::{Dice, Request};
use crate::ai::solver::Line;
use crate::host::Watchdog;
use crate::mods::game::Failure;
use crate::rules::{Count, Goal, GoalKind};

/// How many fresh sketches an attempt starts from the best of.
const STARTS: usize = 4;
/// How many changes may fail to give a draft at all, for each that does.
const TRIES: usize = 30;
/// How many changes in a row may fail to take a blemish off a sketch that already wins.
const POLISH: usize = 30;
/// The whole searches that an attempt may make.
const SEARCHES: usize = 5;
/// A draft with more other solutions than these, near its line or anywhere, is not worth the work.
const MOST_NEAR: usize = 20;
const MOST_FAR: usize = 6;

/// A sketch whose line can be played.
struct Candidate<S> {
    sketch: S,
    draft: Draft,
    rating: Rating,
}

/// The other solutions of a draft, as far as they have been looked for.
struct Rivals {
    /// Whether they are just those that are near its line.
    are_near: bool,
    lines: Vec<Line>,
}

impl Rivals {
    fn rank(&self) -> (bool, usize) {
        (self.are_near, self.lines.len())
    }
}

struct Climb<'a> {
    materials: Materials<'a>,
    judge: Judge<'a>,
    dice: Dice,
    /// How many more whole searches it may make.
    searches: usize,
}

/// A draft whose line is its only solution, if this attempt finds one.
pub fn attempt<S: Sketch>(
    request: &Request,
    need: Need,
    mut dice: Dice,
    watchdog: &Arc<Watchdog>,
) -> Result<Option<Draft>, Failure> {
    let mut materials = Materials::new(request);
    let mod_cells = if materials.mod_cells.is_empty() { 0 } else { 1 + dice.up_to(2) };
    let mut judge = Judge::new(request, need, mod_cells, watchdog)?;
    if request.has_blobs() {
        learn_what_pops(&mut materials, &mut judge)?;
    }
    let mut climb = Climb { materials, judge, dice, searches: SEARCHES };
    let winner = climb.find_a_win::<S>()?;
    let made = winner.map_or(Ok(None), |winner| climb.single_out(winner))?;
    Ok(made.map(|best| Draft { line: best.rating.line, ..best.draft }))
}

fn learn_what_pops(materials: &mut Materials<'_>, judge: &mut Judge<'_>) -> Result<(), Failure> {
    if let Some(size) = judge.group_size(materials.colors[0], materials.colors[0])? {
        materials.group_size = size;
        return Ok(());
    }
    for &cell in &materials.mod_cells {
        let twin = plain_twin(&materials.request.content, cell).filter(|twin| twin.is_color());
        if let Some(color) = twin
            && judge.group_size(cell, color)?.is_some()
        {
            materials.triggers.push((cell, color));
        }
    }
    Ok(())
}

/// The goals to reach, one list after another. A mod's test does not say how near a miss is, so its
/// number is raised by steps.
fn rungs(goals: &[Goal]) -> Vec<Vec<Goal>> {
    let eased = |quarters: i64| {
        let ease = |goal: &Goal| match goal.count.number {
            number @ 2.. if goal.kind == GoalKind::Modded => Goal {
                count: Count { number: (number / 4 * quarters).max(quarters.min(number - 1)), exact: false },
                ..goal.clone()
            },
            _ => goal.clone(),
        };
        goals.iter().map(ease).collect()
    };
    let mut rungs: Vec<Vec<Goal>> = (1..4).map(eased).chain([goals.to_vec()]).collect();
    rungs.dedup();
    rungs
}

impl Climb<'_> {
    fn rated<S: Sketch>(&mut self, sketch: S) -> Result<Option<Candidate<S>>, Failure> {
        let Some(draft) = sketch.draft(&self.materials) else { return Ok(None) };
        Ok(self.judge.rate(&draft)?.map(|rating| Candidate { sketch, draft, rating }))
    }

    /// A change of `from`, or with none, a fresh sketch.
    fn proposal<S: Sketch>(&mut self, from: Option<&S>) -> Result<Option<Candidate<S>>, Failure> {
        let Self { materials, dice, .. } = self;
        let sketch = (0..TRIES).find_map(|_| {
            let sketch = match from {
                Some(sketch) => sketch.mutated(materials, dice),
                None => S::fresh(materials, dice),
            };
            sketch.filter(|sketch| sketch.draft(materials).is_some())
        });
        sketch.map_or(Ok(None), |sketch| self.rated(sketch))
    }

    fn find_a_win<S: Sketch>(&mut self) -> Result<Option<Candidate<S>>, Failure> {
        let mut best: Option<Candidate<S>> = None;
        for goals in rungs(&self.judge.goals.clone()) {
            self.judge.goals = goals;
            best = best.map_or(Ok(None), |best| self.rated(best.sketch))?;
            for _ in 0..STARTS {
                let fresh = self.proposal::<S>(None)?;
                best = best.into_iter().chain(fresh).min_by_key(|candidate| candidate.rating.cost());
            }
            best = best.map_or(Ok(None), |best| self.improve(best))?;
            if best.is_none() {
                break;
            }
        }
        best.map(|best| self.tidy(best)).transpose()
    }

    /// Changes it until it has no fault. Its patience starts over with each gain.
    fn improve<S: Sketch>(&mut self, mut best: Candidate<S>) -> Result<Option<Candidate<S>>, Failure> {
        let mut in_vain = 0;
        let is_blind = self.judge.goals.iter().any(|goal| goal.kind == GoalKind::Modded);
        let limit = |rating: &Rating| if rating.faults == 0 { POLISH } else { S::PATIENCE };
        while best.rating.cost() > 0 && in_vain < limit(&best.rating) && !self.judge.is_canceled() {
            in_vain += 1;
            let from = Some(&best.sketch).filter(|_| !self.dice.one_in(S::RESTART_ODDS));
            let Some(next) = self.proposal(from)? else { continue };
            let (new, old) = (&next.rating, &best.rating);
            // A step sideways must not pile up cells, unless more going on is the only lead there is.
            let is_lean = new.leftovers <= old.leftovers + usize::from(self.dice.one_in(3))
                && (new.removed <= old.removed + 1 || is_blind && old.faults > 0);
            if old.faults == 0 && new.faults > 0 {
                continue;
            } else if new.cost() < old.cost() {
                (best, in_vain) = (next, 0);
            } else if new.cost() == old.cost() && is_lean {
                best = next;
            }
        }
        Ok(Some(best).filter(|best| best.rating.faults == 0))
    }

    /// Takes back the changes that it can do without.
    fn tidy<S: Sketch>(&mut self, best: Candidate<S>) -> Result<Candidate<S>, Failure> {
        for sketch in best.sketch.tidied() {
            if let Some(tidier) = self.rated(sketch)?.filter(|tidier| tidier.rating.faults == 0) {
                return self.tidy(tidier);
            }
        }
        Ok(best)
    }

    /// Keeps each change that leaves fewer solutions. Only one that spoils a known rival is worth a count.
    fn single_out<S: Sketch>(&mut self, mut best: Candidate<S>) -> Result<Option<Candidate<S>>, Failure> {
        let Some(mut rivals) = self.count_rivals(&best, None)? else { return Ok(None) };
        let mut in_vain = 0;
        while !rivals.lines.is_empty() {
            in_vain += 1;
            if in_vain > S::PATIENCE / 2 || self.searches == 0 || self.judge.is_canceled() {
                return Ok(None);
            }
            let is_sound = |next: &Candidate<S>| {
                next.rating.faults == 0 && next.rating.blemishes <= best.rating.blemishes + 2
            };
            let Some(next) = self.proposal(Some(&best.sketch))?.filter(is_sound) else { continue };
            let (root, known) =
                (self.judge.root(&next.draft)?, &rivals.lines[self.dice.up_to(rivals.lines.len() - 1)]);
            if self.judge.wins(&root, known)? {
                continue;
            }
            if let Some(found) = self.count_rivals(&next, Some(&rivals))? {
                in_vain = if found.rank() < rivals.rank() { 0 } else { in_vain };
                (best, rivals) = (next, found);
            }
        }
        Ok(Some(best))
    }

    /// `None` if it has more than `bar`, or too many to be worth the work.
    fn count_rivals<S>(
        &mut self,
        candidate: &Candidate<S>,
        bar: Option<&Rivals>,
    ) -> Result<Option<Rivals>, Failure> {
        let (root, line) = (self.judge.root(&candidate.draft)?, &candidate.rating.line);
        let (most_near, most_far) = match bar.map(Rivals::rank) {
            None => (MOST_NEAR, MOST_FAR),
            Some((true, count)) => (count, MOST_FAR),
            Some((false, count)) => (0, count),
        };
        // Unless mods change the rules, a whole search is the quicker.
        if self.materials.request.changes_rules {
            let lines = self.judge.near_rivals(&root, line, most_near + 1)?;
            if !lines.is_empty() {
                return Ok((lines.len() <= most_near).then_some(Rivals { are_near: true, lines }));
            }
        }
        self.searches -= 1;
        let lines = self.judge.rivals(&root, line, most_far + 1)?;
        Ok(lines.filter(|lines| lines.len() <= most_far).map(|lines| Rivals { are_near: false, lines }))
    }
}
