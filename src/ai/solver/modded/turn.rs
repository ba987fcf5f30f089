//! One turn on bitboards, with hooks that are only recalled.
//!
//! It is a second statement of `rules/transition.rs` for the `classic` and `tsu` rules, so property tests
//! hold it equal to the first. Wherever it returns `None`, the turn is left to that.

use std::cell::Cell as Flag;

use super::landings::Landing;
use super::planes::{beside, order_of, square};
use super::puzzle::Puzzle;
use super::sources::{About, Call};
use super::spot::{Group, Spot, colors_in};
use crate::mods::lua::{Answer, Callee, Effect, Found, Memo, SAFE_COST, Write};
use crate::rules::puyo::{all_clear_score, link_score};
use crate::rules::{Hook, MAX_LINKS, Status, Step, Summary};

/// Lists that are kept from turn to turn for their memory.
#[derive(Default)]
pub struct Scratch {
    words: Vec<u64>,
    groups: Vec<Group>,
}

/// A turn in progress.
pub struct Run<'a> {
    puzzle: &'a Puzzle,
    memo: &'a Memo,
    scratch: &'a mut Scratch,
    pub spot: Spot,
    summary: Summary,
    /// A bit for each goal that a link has met.
    met_by_links: u32,
    cost: u64,
    /// The mod that has ended the game, and how.
    ending: Option<(usize, Status)>,
    is_topped_out: bool,
    /// The step that has come into sight, if a mod has changed it.
    pub dealt: Option<(usize, Step)>,
    /// Whether anything has depended on where the piece landed, beside that nothing popped.
    pub has_looked: Flag<bool>,
}

impl<'a> Run<'a> {
    #[inline]
    pub fn new(puzzle: &'a Puzzle, memo: &'a Memo, scratch: &'a mut Scratch, from: &Spot) -> Self {
        Self {
            puzzle,
            memo,
            scratch,
            spot: Spot { next: from.next + 1, ..*from },
            summary: Summary { chain: 0, erased: 0, points: 0 },
            met_by_links: 0,
            cost: 0,
            ending: None,
            is_topped_out: false,
            dealt: None,
            has_looked: Flag::new(false),
        }
    }

    /// Plays up to the test of the goals, and says whether that has won or lost the game.
    pub fn play(&mut self, landing: Landing<'_>, step: &Step) -> Option<Option<bool>> {
        if !step.is_piece() && !self.memo.callees(Hook::PlaceGarbage).is_empty() {
            return None;
        }
        self.has_looked.set(self.puzzle.aims.may_be_met_by_landing(&self.spot.board));
        landing.cells.iter().for_each(|&(bit, code)| self.spot.board.add(1 << bit, code));
        self.pay(if step.is_piece() { Hook::Lock } else { Hook::Garbage }, About::Landed(landing, step), 0)?;
        if !self.memo.callees(Hook::Settle).is_empty() || self.puzzle.root.content().lands_whole {
            self.settle(0)?;
        }
        self.chain()?;
        if self.deal()? | self.after_turn()? {
            self.settle(0)?;
            self.chain()?;
        }
        self.pay(Hook::TurnEnd, About::Turn(self.summary), 0)?;
        Some(match self.ending {
            Some((_, status)) => Some(status == Status::Won),
            None => self.meets_goals()?.then_some(true).or(self.is_topped_out.then_some(false)),
        })
    }

    /// It can change nothing but the score, yet it may fail.
    pub fn end(&mut self, won: bool) -> Option<()> {
        self.pay(Hook::End, About::End { won }, 0).map(drop)
    }

    fn meets_goals(&mut self) -> Option<bool> {
        let aims = &self.puzzle.aims;
        let mut is_met = aims.are_own_met(&self.spot, self.summary.chain, self.met_by_links);
        for goal in aims.modded() {
            is_met &= self.call(self.memo.tester(goal)?, About::Turn(self.summary), 0)?.answer == Answer::Yes;
        }
        Some(is_met)
    }

    #[inline]
    fn chain(&mut self) -> Option<()> {
        let mut groups = std::mem::take(&mut self.scratch.groups);
        let done = self.chain_with(&mut groups);
        self.scratch.groups = groups;
        done
    }

    fn chain_with(&mut self, groups: &mut Vec<Group>) -> Option<()> {
        let before = self.summary.chain;
        for _ in before..MAX_LINKS {
            self.find_groups(groups);
            let has_changed = self.ask_for_groups(groups)?;
            if !groups.is_empty() {
                self.erase(groups)?;
            } else if has_changed {
                self.settle(0)?;
            } else {
                let chain = self.summary.chain;
                if chain > before && self.spot.board.filled() == 0 {
                    let bonus = all_clear_score(self.puzzle.root.settings().rules);
                    self.pay(Hook::Zenkeshi, About::AllClear { chain }, bonus)?;
                }
                return Some(());
            }
        }
        None
    }

    fn find_groups(&self, groups: &mut Vec<Group>) {
        let Puzzle { palette, visible, erase_count, .. } = self.puzzle;
        let joins = self.spot.board.joins(*visible);
        let mut seeds = joins.seeds(*erase_count);
        groups.clear();
        while seeds != 0 {
            let squares = joins.one_group(seeds);
            let group = Group { color: palette.color(self.spot.board.code_in(squares)), squares, points: 0 };
            groups.extend((group.size() >= *erase_count).then_some(group));
            seeds &= !squares;
        }
        groups.sort_unstable_by_key(|group| order_of(group.squares));
    }

    /// Says whether the mods changed the board.
    fn ask_for_groups(&mut self, groups: &mut Vec<Group>) -> Option<bool> {
        let mut has_changed = false;
        self.has_looked.set(self.has_looked.get() || !groups.is_empty());
        for &callee in self.memo.callees(Hook::FindErase) {
            let effect = self.call(callee, About::Found { groups, chain: self.summary.chain + 1 }, 0)?;
            if let Answer::Groups(found) = &effect.answer {
                self.has_looked.set(self.has_looked.get() || !found.is_empty());
                groups.clear();
                groups.extend(found.iter().map(|found| self.group_of(found)));
            }
            has_changed |= self.obey(callee, effect)?;
            let mut left = self.spot.board.filled();
            groups.retain_mut(|group| {
                (group.squares, left) = (group.squares & left, left & !group.squares);
                group.squares != 0
            });
            groups.sort_unstable_by_key(|group| order_of(group.squares));
        }
        Some(has_changed)
    }

    fn group_of(&self, found: &Found) -> Group {
        let (board, squares) = (&self.spot.board, found.cells.iter().fold(0, |all, &pos| all | square(pos)));
        let shared = || self.puzzle.palette.color(board.class_of(squares & board.filled()));
        Group { color: found.color.unwrap_or_else(shared), squares, points: 0 }
    }

    fn erase(&mut self, groups: &mut [Group]) -> Option<()> {
        let (puzzle, chain) = (self.puzzle, self.summary.chain + 1);
        for group in groups.iter_mut() {
            group.points = self.pay(Hook::Erase, About::Group { group, chain }, 0)?;
        }
        let base = link_score(
            puzzle.root.settings().rules,
            chain,
            colors_in(groups),
            groups.iter().map(Group::size),
        );
        self.pay(Hook::Chain, About::Link { groups, chain }, base)?;
        let (before, popped) = (self.spot.board, groups.iter().fold(0, |all, group| all | group.squares));
        let (hit, hit_twice) = beside(popped);
        self.spot.board.clear(popped);
        for breaking in &puzzle.palette.breaking {
            let cells = before.cells(breaking.code) & hit & puzzle.visible & !popped;
            if cells != 0 {
                self.spot.board.put(cells & !hit_twice, breaking.after_one_hit?);
                self.spot.board.put(cells & hit_twice, breaking.after_more?);
            }
        }
        puzzle.palette.part(&mut self.spot.board, puzzle.root.content())?;
        let gone = before.filled() & !self.spot.board.filled();
        self.met_by_links |=
            puzzle.aims.see_link(&puzzle.palette, groups, (&before, gone), &mut self.spot.removed)?;
        self.summary.chain = chain;
        self.summary.erased += popped.count_ones() as usize;
        self.settle(chain)
    }

    fn settle(&mut self, chain: usize) -> Option<()> {
        let mut is_done = false;
        self.has_looked.set(true);
        for &callee in self.memo.callees(Hook::Settle) {
            let effect = self.call(callee, About::Settling { chain }, 0)?;
            is_done |= effect.answer == Answer::Yes;
            self.obey(callee, effect)?;
        }
        if !is_done {
            self.puzzle.palette.settle(&mut self.spot.board);
        }
        Some(())
    }

    /// Says whether the mods changed the board.
    fn deal(&mut self) -> Option<bool> {
        let (number, mut has_changed) = (self.spot.next as usize + self.puzzle.previews, false);
        let Some(written) = self.puzzle.root.setup.queue.get(number).filter(|step| step.is_piece()) else {
            return Some(false);
        };
        let mut step = written;
        for &callee in self.memo.callees(Hook::NextPiece) {
            let effect = self.call(callee, About::Dealt { number, step }, 0)?;
            if let Answer::Step(answer) = &effect.answer {
                step = answer;
            }
            has_changed |= self.obey(callee, effect)?;
        }
        self.dealt = (step != written).then(|| (number, step.clone()));
        Some(has_changed)
    }

    /// Says whether the mods changed the board.
    fn after_turn(&mut self) -> Option<bool> {
        let (summary, mut has_changed) = (self.summary, false);
        for &callee in self.memo.callees(Hook::AfterTurn) {
            let effect = self.call(callee, About::Turn(summary), 0)?;
            self.earn(effect.points.unwrap_or(0))?;
            has_changed |= self.obey(callee, effect)?;
        }
        Some(has_changed)
    }

    /// Makes a rule hook's changes, and says whether the board is another for them.
    #[inline]
    fn obey(&mut self, callee: Callee, effect: &Effect) -> Option<bool> {
        if let Some(status) = effect.ending
            && let Some((other, earlier)) = self.ending.replace((callee.by, status))
            && other != callee.by
            && earlier != status
        {
            return None;
        }
        if !effect.orders.is_empty() {
            return None;
        }
        self.is_topped_out |= effect.tops_out;
        if effect.writes.is_empty() {
            return Some(false);
        }
        self.has_looked.set(true);
        let (before, board) = (self.spot.board, &mut self.spot.board);
        for write in &effect.writes {
            match *write {
                Write::Set(pos, cell) | Write::Amend(pos, cell) => {
                    board.put(square(pos), self.puzzle.palette.code(cell)?)
                }
                Write::Move(from, to) => {
                    if let code @ 1.. = board.code_in(square(from)) {
                        board.clear(square(from));
                        board.put(square(to), code);
                    }
                }
                Write::Swap(..) | Write::DropClumps => return None,
                Write::Raise => board.raise(self.puzzle.squares),
                Write::Float(surface) => board.float(surface),
            }
        }
        self.puzzle.palette.part(board, self.puzzle.root.content())?;
        Some(*board != before)
    }

    /// Passes `base` points through the mods' event hooks, and returns what was paid.
    #[inline]
    fn pay(&mut self, hook: Hook, about: About<'_>, base: i64) -> Option<i64> {
        let mut points = base;
        for &callee in self.memo.callees(hook) {
            points = self.call(callee, about, points)?.points.unwrap_or(points);
        }
        self.earn(points).map(|()| points)
    }

    #[inline]
    fn earn(&mut self, points: i64) -> Option<()> {
        self.spot.score = self.spot.score.checked_add(points)?;
        self.summary.points = self.summary.points.checked_add(points)?;
        Some(())
    }

    fn call(&mut self, callee: Callee, about: About<'_>, offered: i64) -> Option<&'a Effect> {
        let (Spot { board, score, next, mods, .. }, has_looked) = (&self.spot, &self.has_looked);
        let call = Call {
            puzzle: self.puzzle,
            board,
            score: *score,
            next: *next as usize,
            about,
            offered,
            has_looked,
        };
        let remembered = self.memo.recall(*mods, callee, &call, &mut self.scratch.words)?;
        (self.spot.mods, self.cost) = (remembered.next, self.cost + remembered.cost);
        (self.cost <= SAFE_COST).then_some(&remembered.effect)
    }
}
