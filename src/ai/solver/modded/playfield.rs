//! The playfield of a search under mods: bitboards, with hooks that are only recalled.
//!
//! It never runs Lua and records nothing. Where a hook's answer is not remembered, or a change has no form on
//! bitboards, it gives up, and the turn is played again on a grid.

use std::cell::Cell as Flag;
use std::rc::Rc;

use super::landings::{Landing, Landings};
use super::packed_state::{COUNTED_KINDS, MAX_FILTERS, PackedGroup, PackedLink, PackedState, Removed};
use super::planes::{Planes, order_of, square};
use super::puzzle::Puzzle;
use super::quiet::Looked;
use super::situations::{Situations, TurnStart};
use super::sources::{About, PackedCall};
use crate::mods::lua::reads::Subject;
use crate::mods::lua::{Answer, Callee, Effect, Found, Memo, SAFE_COST, Write};
use crate::rules::puyo::link_score;
use crate::rules::{
    Filter, Hook, HookEvent, HookOutcome, LinkFacts, Loss, Overflow, Playfield, RuleQuery, State, Status,
    Step, Summary, Totals,
};

/// The turn has to be played on a grid.
pub struct NeedsGrid;

/// Room to work in, which is kept from turn to turn.
#[derive(Default)]
pub struct Scratch {
    words: Vec<u64>,
    groups: Vec<PackedGroup>,
    /// The board that the planned link leaves, before anything falls.
    after_link: Planes,
}

pub struct PackedPlayfield<'a> {
    puzzle: &'a Puzzle,
    memo: &'a Memo,
    situations: &'a mut Situations,
    scratch: &'a mut Scratch,
    start: &'a TurnStart,
    /// The state that the turn has started in, once the turn has changed it.
    changed_state: Option<Box<State>>,
    pub packed: PackedState,
    /// The removed cells, with those of this turn's links.
    removed: Removed,
    /// How many Lua instructions the recalled hooks had taken.
    cost: u64,
    /// How a mod has said that the game ends.
    ending_by_mod: Option<Status>,
    pub status: Status,
    /// The moves of the next turn, if the game goes on.
    pub next_landings: Option<Rc<Landings>>,
    pub looked: Flag<Looked>,
}

impl<'a> PackedPlayfield<'a> {
    #[inline(always)]
    pub fn new(
        puzzle: &'a Puzzle,
        memo: &'a Memo,
        situations: &'a mut Situations,
        scratch: &'a mut Scratch,
        start: &'a TurnStart,
        packed: &PackedState,
    ) -> Self {
        Self {
            puzzle,
            memo,
            situations,
            scratch,
            start,
            changed_state: None,
            packed: *packed,
            removed: packed.removed,
            cost: 0,
            ending_by_mod: None,
            status: Status::Playing,
            next_landings: None,
            looked: Flag::new(Looked::Nowhere),
        }
    }

    /// What a call of a hook did when it was made before. `offered` is the score that its argument starts
    /// with.
    fn recall(&mut self, callee: Callee, about: About<'_>, offered: i64) -> Result<&'a Effect, NeedsGrid> {
        let mut call = PackedCall {
            puzzle: self.puzzle,
            state: self.changed_state.as_deref().unwrap_or(&self.start.state),
            packed: &self.packed,
            about,
            offered,
            hidden: callee.hidden,
            written: None,
            looked: &self.looked,
        };
        let remembered = self.memo.recall(self.packed.mods, callee, &mut call, &mut self.scratch.words);
        let remembered = remembered.ok_or(NeedsGrid)?;
        self.packed.mods = remembered.next;
        self.cost += remembered.cost;
        if self.cost > SAFE_COST { Err(NeedsGrid) } else { Ok(&remembered.effect) }
    }

    #[inline(always)]
    fn recall_rule(&mut self, by: usize, hook: Hook, about: About<'_>) -> Result<&'a Effect, NeedsGrid> {
        let callee = self.memo.callees(hook).iter().find(|callee| callee.by == by);
        self.recall(*callee.ok_or(NeedsGrid)?, about, 0)
    }

    /// Passes `base` points through the mods' event hooks, and adds what comes out to the score.
    #[inline(always)]
    fn pay(&mut self, hook: Hook, about: About<'_>, base: i64) -> Result<i64, NeedsGrid> {
        let mut points = base;
        for &callee in self.memo.callees(hook) {
            points = self.recall(callee, about, points)?.points.unwrap_or(points);
        }
        self.packed.score = self.packed.score.saturating_add(points);
        Ok(points)
    }

    /// Makes the changes of a rule hook to the board and the score.
    #[inline(always)]
    fn carry_out(&mut self, effect: &Effect) -> Result<HookOutcome, NeedsGrid> {
        if let Some(ending) = effect.ending {
            // Mods that disagree on the ending may clash, and only Lua's own host can word that error.
            if self.ending_by_mod.replace(ending).is_some_and(|earlier| earlier != ending) {
                return Err(NeedsGrid);
            }
        }
        let points = effect.points.unwrap_or(0);
        self.packed.score = self.packed.score.saturating_add(points);
        let has_changed_board = !effect.writes.is_empty() && self.write(&effect.writes)?;
        let orders = if effect.orders.is_empty() { Vec::new() } else { effect.orders.clone() };
        Ok(HookOutcome {
            has_changed_board,
            points,
            ending: effect.ending,
            tops_out: effect.tops_out,
            orders,
        })
    }

    /// Makes the changes of a hook to the board, and says whether that is now another.
    fn write(&mut self, writes: &[Write]) -> Result<bool, NeedsGrid> {
        let before = self.packed.board;
        if writes == [Write::DropClumps] && before.is_grounded() && self.puzzle.palette.bonded.is_empty() {
            Looked::AtOutline.note_in(&self.looked);
            return Ok(false);
        }
        Looked::AtCells.note_in(&self.looked);
        self.packed.board = self.puzzle.after_hook(before, writes).ok_or(NeedsGrid)?;
        Ok(self.packed.board != before)
    }

    /// A group that a mod has found. Without a color of its own, it has the one that all its cells join, if
    /// any.
    fn group_of(&self, found: &Found) -> PackedGroup {
        let board = &self.packed.board;
        let squares = found.cells.iter().fold(0, |all, &pos| all | square(pos));
        let shared_color = || self.puzzle.palette.color(board.class_of(squares & board.filled()));
        PackedGroup { color: found.color.unwrap_or_else(shared_color), squares, points: 0 }
    }
}

impl Totals for PackedPlayfield<'_> {
    fn score(&self) -> i64 {
        self.packed.score
    }

    fn has_cell(&self, filter: Filter) -> bool {
        self.puzzle.palette.passing(&self.packed.board, filter) != 0
    }

    fn cells_left(&self, filter: Filter) -> usize {
        self.puzzle.palette.passing(&self.packed.board, filter).count_ones() as usize
    }

    fn removed(&self, filter: Filter) -> usize {
        let counts = COUNTED_KINDS.into_iter().zip(self.packed.removed);
        counts.filter(|&(kind, _)| filter.passes(kind)).map(|(_, count)| usize::from(count)).sum()
    }
}

impl<'a> Playfield for PackedPlayfield<'a> {
    type Error = NeedsGrid;
    type Landing = Landing<'a>;
    type Group = PackedGroup;
    type Link = PackedLink<'a>;

    #[inline(always)]
    fn state(&self) -> &State {
        self.changed_state.as_deref().unwrap_or(&self.start.state)
    }

    fn state_mut(&mut self) -> &mut State {
        self.changed_state.get_or_insert_with(|| Box::new(self.start.state.clone()))
    }

    fn totals(&self) -> &impl Totals {
        self
    }

    fn add_chain_to_totals(&mut self, _: usize) {
        self.packed.removed = self.removed;
    }

    #[inline]
    fn dead_end(&mut self) -> Result<Option<Loss>, NeedsGrid> {
        let number = match &self.changed_state {
            None if self.start.is_last => return Ok(Some(Loss::OutOfPieces)),
            None => self.situations.number_after(self.start),
            Some(state) if state.is_out_of_moves() => return Ok(Some(Loss::OutOfPieces)),
            Some(state) => self.situations.number_of(state),
        };
        Looked::AtCells.note_in(&self.looked);
        self.packed.situation = number.ok_or(NeedsGrid)?;
        let landings = self.situations.landings(self.puzzle, &self.packed).ok_or(NeedsGrid)?;
        Ok(self.next_landings.insert(landings).dead_end)
    }

    fn set_ending(&mut self, status: Status) {
        self.status = status;
    }

    #[inline]
    fn land(&mut self, landing: &Landing<'a>) {
        for &(bit, code) in landing.cells {
            self.packed.board.add(1 << bit, code);
        }
    }

    #[inline]
    fn find_groups(&mut self) -> Vec<PackedGroup> {
        let Puzzle { palette, visible, erase_count, .. } = self.puzzle;
        let board = &self.packed.board;
        let joins = board.joins(*visible);
        let mut seeds = joins.seeds(*erase_count);
        if seeds == 0 {
            return Vec::new();
        }
        Looked::AtCells.note_in(&self.looked);
        let mut groups = std::mem::take(&mut self.scratch.groups);
        groups.clear();
        while seeds != 0 {
            let squares = joins.one_group(seeds);
            if squares.count_ones() as usize >= *erase_count {
                groups.push(PackedGroup { color: palette.color(board.code_in(squares)), squares, points: 0 });
            }
            seeds &= !squares;
        }
        groups.sort_unstable_by_key(|group| order_of(group.squares));
        groups
    }

    /// Pairs have no spins and no combos.
    fn judge_lock(&mut self, _: &[PackedGroup]) -> i64 {
        0
    }

    #[inline]
    fn plan_link(
        &mut self,
        chain: usize,
        groups: Vec<PackedGroup>,
        _: bool,
    ) -> Result<(PackedLink<'a>, i64), NeedsGrid> {
        let Puzzle { palette, link_filters, counts_removed, .. } = self.puzzle;
        let popped = groups.iter().fold(0, |all, group| all | group.squares);
        self.scratch.after_link = self.puzzle.after_popping(self.packed.board, popped).ok_or(NeedsGrid)?;
        let mut link = PackedLink { chain, groups, filters: link_filters, removed: [0; MAX_FILTERS] };
        if *counts_removed || !link_filters.is_empty() {
            let mut gone = self.packed.board;
            gone.clear(self.scratch.after_link.filled());
            for (count, &filter) in link.removed.iter_mut().zip(link_filters) {
                *count = palette.passing(&gone, filter).count_ones() as u8;
            }
            if *counts_removed {
                palette.count_kinds(&gone, &mut self.removed).ok_or(NeedsGrid)?;
            }
        }
        let sizes = link.groups.iter().map(PackedGroup::size);
        let base = link_score(self.state().settings().rules, chain, link.count_colors(), sizes);
        Ok((link, base))
    }

    #[inline]
    fn erase(&mut self, link: PackedLink<'a>) {
        self.packed.board = self.scratch.after_link;
        self.scratch.groups = link.groups;
    }

    fn fall(&mut self, _: bool) {
        if self.packed.board.is_grounded() {
            return Looked::AtOutline.note_in(&self.looked);
        }
        Looked::AtCells.note_in(&self.looked);
        self.puzzle.palette.settle(&mut self.packed.board);
    }

    fn is_board_empty(&self) -> bool {
        self.packed.board.filled() == 0
    }

    fn restore_starting_board(&mut self) -> Result<(), NeedsGrid> {
        Err(NeedsGrid)
    }

    #[inline(always)]
    fn next_mod_with(&self, hook: Hook, from: usize) -> Option<usize> {
        self.memo.next_mod_with(hook, from)
    }

    #[inline(always)]
    fn announce(&mut self, event: HookEvent<'_>, base: i64) -> Result<i64, NeedsGrid> {
        self.pay(event.hook(), About::NoSquares(&Subject::Event(event)), base)
    }

    #[inline]
    fn announce_landing(
        &mut self,
        landing: &Landing<'a>,
        piece: Option<&Step>,
        base: i64,
    ) -> Result<i64, NeedsGrid> {
        let hook = if piece.is_some() { Hook::Lock } else { Hook::Garbage };
        self.pay(hook, About::Landed { cells: landing.cells, piece }, base)
    }

    #[inline]
    fn announce_group(&mut self, link: &mut PackedLink<'a>, index: usize) -> Result<i64, NeedsGrid> {
        let group = &mut link.groups[index];
        group.points = self.pay(Hook::Erase, About::Group { group, chain: link.chain }, 0)?;
        Ok(group.points)
    }

    #[inline]
    fn announce_link(&mut self, link: &mut PackedLink<'a>, base: i64) -> Result<i64, NeedsGrid> {
        self.pay(Hook::Chain, About::Link(link), base)
    }

    #[inline(always)]
    fn ask(&mut self, by: usize, query: &mut RuleQuery<'_>) -> Result<HookOutcome, NeedsGrid> {
        let effect = self.recall_rule(by, query.hook(), About::NoSquares(&Subject::Query(query)))?;
        match (&effect.answer, query) {
            (Answer::Unchanged, _) => {}
            (Answer::Step(answer), RuleQuery::NextPiece { step, .. }) => **step = answer.clone(),
            (Answer::Yes, RuleQuery::Settle { is_done, .. }) => **is_done = true,
            (Answer::No, RuleQuery::Act { is_legal, .. }) => **is_legal = false,
            _ => return Err(NeedsGrid),
        }
        self.carry_out(effect)
    }

    fn ask_for_groups(
        &mut self,
        by: usize,
        chain: usize,
        groups: &mut Vec<PackedGroup>,
    ) -> Result<HookOutcome, NeedsGrid> {
        let effect = self.recall_rule(by, Hook::FindErase, About::Found { groups, chain })?;
        if let Answer::Groups(found) = &effect.answer {
            if !found.is_empty() {
                Looked::AtCells.note_in(&self.looked);
            }
            groups.clear();
            groups.extend(found.iter().map(|found| self.group_of(found)));
        }
        let outcome = self.carry_out(effect)?;
        // A cell stays in the first group that names it, and an empty square in none.
        let mut unclaimed = self.packed.board.filled();
        groups.retain_mut(|group| {
            group.squares &= unclaimed;
            unclaimed &= !group.squares;
            group.squares != 0
        });
        groups.sort_unstable_by_key(|group| order_of(group.squares));
        Ok(outcome)
    }

    fn ask_for_garbage(&mut self, _: usize, _: &mut Landing<'a>) -> Result<HookOutcome, NeedsGrid> {
        Err(NeedsGrid)
    }

    #[inline]
    fn ask_for_goals(&mut self, turn: Summary) -> Result<bool, NeedsGrid> {
        let mut are_met = true;
        for goal in &self.puzzle.mod_goals {
            let callee = self.memo.tester(goal).ok_or(NeedsGrid)?;
            are_met &=
                self.recall(callee, About::NoSquares(&Subject::Goal(goal, turn)), 0)?.answer == Answer::Yes;
        }
        Ok(are_met)
    }

    fn refuse(&mut self, _: usize, _: Overflow) -> Result<(), NeedsGrid> {
        Err(NeedsGrid)
    }

    fn stop_chain(&mut self) -> Result<(), NeedsGrid> {
        Err(NeedsGrid)
    }
}
