//! One thread's walk of a model's tree, depth first.

use super::cache::CountCache;
use super::scout::Scout;
use super::shared::Found;
use super::{Limits, Line, Model, Outcome, Search};
use crate::rules::Move;

/// Once a task has found solutions, it reports more only after this many nodes.
const NODES_PER_REPORT: usize = 2000;

/// The walk and the scout take turns, of this many nodes each.
const WALK_TURN: usize = 256;
const SCOUT_TURN: usize = 1024;

/// A line of play, and the node that it reaches unless it has already won.
type Task<M> = (Line, Option<<M as Model>::Node>);

impl Search {
    /// Does one thread's share. Every thread brings a model of the same game.
    pub fn work<M: Model>(&self, mut model: M) -> Result<(), M::Error> {
        let Some(tasks) = self.split(&mut model)? else { return Ok(()) };
        let cache = self.join(tasks.len(), model.key_heap_bytes());
        let mut scout = (model.needs_a_scout() && self.claim_the_scout()).then(|| Scout::new(&model));
        let mut until_scouting = WALK_TURN;
        loop {
            let task = self.claim();
            let Some((line, node)) = tasks.get(task).filter(|_| !self.is_needless(task)) else {
                return Ok(());
            };
            let mut walk = Walk {
                search: self,
                cache: &cache,
                model: &mut model,
                task,
                wanted: self.limits_for(task),
                line: line.clone(),
                moves: Vec::new(),
                news: Found::default(),
                until_report: 0,
                scout: &mut scout,
                until_scouting: &mut until_scouting,
            };
            let outcome = match node {
                Some(node) => walk.count(node),
                None => Ok(walk.win()),
            };
            walk.report();
            match outcome {
                Ok(_) => self.finish_task(),
                Err(Halt::Stopped) => return Ok(()),
                Err(Halt::Failed(error)) => return Err(error),
            }
        }
    }

    /// Deepens the tree until it has enough branches. `None` if the search was stopped.
    fn split<M: Model>(&self, model: &mut M) -> Result<Option<Vec<Task<M>>>, M::Error> {
        let mut tasks = vec![(Line::new(), Some(model.root()))];
        while tasks.len() < self.split && tasks.iter().any(|(_, node)| node.is_some()) {
            for (line, node) in std::mem::take(&mut tasks) {
                let Some(node) = node else {
                    tasks.push((line, None));
                    continue;
                };
                let mut moves = Vec::new();
                model.moves(&node, &mut moves);
                for played in moves {
                    if self.is_needless(0) {
                        return Ok(None);
                    }
                    let longer = [&line[..], &[played]].concat();
                    match model.play(&node, played)? {
                        Outcome::Won => tasks.push((longer, None)),
                        Outcome::Open(next) => tasks.push((longer, Some(next))),
                        Outcome::Lost => {}
                    }
                }
            }
        }
        Ok(Some(tasks))
    }
}

enum Halt<E> {
    Stopped,
    Failed(E),
}

struct Walk<'a, M: Model> {
    search: &'a Search,
    cache: &'a CountCache<M::Key>,
    model: &'a mut M,
    task: usize,
    /// What is left to find and to list.
    wanted: Limits,
    line: Line,
    /// The moves of each node of `line`, as a stack.
    moves: Vec<Move>,
    /// Found since the last report.
    news: Found,
    until_report: usize,
    scout: &'a mut Option<Scout<M>>,
    until_scouting: &'a mut usize,
}

impl<M: Model> Walk<'_, M> {
    fn count(&mut self, node: &M::Node) -> Result<u64, Halt<M::Error>> {
        self.until_report = self.until_report.saturating_sub(1);
        if self.scout.is_some() {
            self.let_scout_work().map_err(Halt::Failed)?;
        }
        let key = self.model.key(node);
        let remembered = key.as_ref().and_then(|key| self.cache.get(key));
        let count = match remembered.or_else(|| self.model.shortcut(node)) {
            // A count alone will not do while there are lines to list.
            Some(count) if count == 0 || self.wanted.list == 0 => self.credit(count),
            _ => self.count_children(node)?,
        };
        if let (Some(key), None) = (key, remembered) {
            self.cache.put(key, count, self.line.len());
        }
        Ok(count)
    }

    fn let_scout_work(&mut self) -> Result<(), M::Error> {
        *self.until_scouting -= 1;
        let Some(scout) = self.scout.as_mut().filter(|_| *self.until_scouting == 0) else { return Ok(()) };
        *self.until_scouting = WALK_TURN;
        let (mut wins, mut has_more) = (Vec::new(), true);
        for _ in 0..SCOUT_TURN {
            has_more = scout.advance(self.model, &mut wins)?;
            if !has_more || !wins.is_empty() {
                break;
            }
        }
        if !(self.search.report_scouted(wins) && has_more) {
            *self.scout = None;
        }
        Ok(())
    }

    fn count_children(&mut self, node: &M::Node) -> Result<u64, Halt<M::Error>> {
        let first = self.moves.len();
        self.model.moves(node, &mut self.moves);
        let mut count = 0_u64;
        for index in first..self.moves.len() {
            if self.news.count > 0 && self.until_report == 0 {
                self.report();
            }
            if self.wanted.stop_after == 0 || self.search.is_needless(self.task) {
                return Err(Halt::Stopped);
            }
            let played = self.moves[index];
            self.line.push(played);
            count = count.saturating_add(match self.model.play(node, played).map_err(Halt::Failed)? {
                Outcome::Won => self.win(),
                Outcome::Lost => 0,
                Outcome::Open(next) => self.count(&next)?,
            });
            self.line.pop();
        }
        self.moves.truncate(first);
        Ok(count)
    }

    fn win(&mut self) -> u64 {
        if self.wanted.list > 0 {
            self.wanted.list -= 1;
            self.news.lines.push(self.line.clone());
            self.until_report = 0;
        }
        self.credit(1)
    }

    fn credit(&mut self, count: u64) -> u64 {
        self.news.count = self.news.count.saturating_add(count);
        self.wanted.stop_after = self.wanted.stop_after.saturating_sub(count);
        count
    }

    fn report(&mut self) {
        if self.news.count > 0 {
            self.search.report(self.task, std::mem::take(&mut self.news));
            self.until_report = NODES_PER_REPORT;
        }
    }
}
