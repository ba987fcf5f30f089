//! What happens in a turn, and in which order.

use super::{HookOutcome, Playfield};
use crate::rules::{
    ChainFacts, Hook, HookEvent, LinkFacts, Loss, MAX_LINKS, Opening, RuleQuery, Status, Step, Summary,
};

/// A legal move that plays a piece, or a garbage drop of the queue.
pub struct StepMove<'a, L> {
    pub landing: L,
    /// `None` for a garbage drop.
    pub piece: Option<&'a Step>,
    pub drop_points: i64,
    /// The number of the first step that was out of sight before the move.
    pub first_unseen: usize,
    /// How the landing loses the game, unless the turn wins it.
    pub loss: Option<Loss>,
}

/// Plays one turn on a [`Playfield`].
pub struct TurnRunner<P> {
    pub field: P,
    /// What this turn's links have done for the goals.
    chain: ChainFacts,
    /// How many cells the groups of those links had.
    erased: usize,
    points: i64,
    /// How the game ends with this turn, once a mod or the goals have decided that.
    ending: Option<Status>,
    /// Whether a mod has said that the game is lost, unless this turn wins it.
    pub(super) is_topped_out: bool,
    /// Whether a mod has ordered a run's next board.
    pub(super) leaves_board: bool,
    /// Whether a mod has changed where the queue ends.
    pub(super) has_new_limit: bool,
}

impl<P: Playfield> TurnRunner<P> {
    #[inline(always)]
    pub fn new(field: P) -> Self {
        Self {
            field,
            chain: ChainFacts::default(),
            erased: 0,
            points: 0,
            ending: None,
            is_topped_out: false,
            leaves_board: false,
            has_new_limit: false,
        }
    }

    /// Plays the whole turn of a piece or a garbage drop.
    #[inline]
    pub fn play_step(&mut self, step: StepMove<'_, P::Landing>) -> Result<(), P::Error> {
        self.land(step.landing, step.piece, step.drop_points)?;
        self.run_chain(true)?;
        self.finish_step(step.first_unseen, step.loss)
    }

    /// Opens the board that a game, or the next part of a run, starts on.
    pub(super) fn open_board(&mut self, is_first: bool) -> Result<(), P::Error> {
        self.ask(RuleQuery::BeforeGame)?;
        self.deal_from(self.field.state().next)?;
        self.settle(None)?;
        match self.field.state().setup.opening {
            Opening::Resolve => self.run_chain(is_first),
            Opening::Wait => Ok(()),
        }
    }

    /// Lands a piece, or with no piece, garbage.
    #[inline]
    pub(super) fn land(
        &mut self,
        mut landing: P::Landing,
        piece: Option<&Step>,
        drop_points: i64,
    ) -> Result<(), P::Error> {
        let has_changed_board = piece.is_none()
            && self.ask_each(Hook::PlaceGarbage, |field, by| field.ask_for_garbage(by, &mut landing))?;
        self.field.land(&landing);
        let points = self.field.announce_landing(&landing, piece, drop_points)?;
        self.add_points(points);
        // Unless a mod has a say, the cells are at rest already.
        let may_move = has_changed_board
            || self.field.state().content().lands_whole
            || self.field.next_mod_with(Hook::Settle, 0).is_some();
        if may_move {
            self.settle(None)?;
        }
        Ok(())
    }

    /// Plays all that follows the chain of a piece, a garbage drop or an action.
    #[inline]
    pub(super) fn finish_step(&mut self, first_unseen: usize, loss: Option<Loss>) -> Result<(), P::Error> {
        let mut has_changed_board = self.deal_from(first_unseen)?;
        has_changed_board |= self.ask(RuleQuery::AfterTurn(self.summary()))?;
        if has_changed_board {
            self.settle_and_chain()?;
        }
        self.add_chain_to_totals();
        self.announce(HookEvent::TurnEnd(self.summary()), 0)?;
        self.test_goals()?;
        self.conclude(loss)
    }

    /// Brings the board to rest after a mod has changed it.
    pub(super) fn settle_and_chain(&mut self) -> Result<(), P::Error> {
        self.settle(None)?;
        self.run_chain(false)
    }

    /// Erases until the board is at rest. `is_direct` says that a landing has set the chain off, and no mod.
    pub(super) fn run_chain(&mut self, mut is_direct: bool) -> Result<(), P::Error> {
        let links_before = self.chain.links;
        for round in links_before.. {
            let mut groups = self.field.find_groups();
            let number = self.chain.links + 1;
            let has_changed_board =
                self.ask_each(Hook::FindErase, |field, by| field.ask_for_groups(by, number, &mut groups))?;
            if is_direct {
                let points = self.field.judge_lock(&groups);
                self.add_points(points);
            }
            if groups.is_empty() && !has_changed_board {
                break;
            }
            if round == MAX_LINKS {
                self.field.stop_chain()?;
            }
            if groups.is_empty() {
                self.settle(None)?;
            } else {
                self.play_link(number, groups, is_direct)?;
            }
            is_direct = false;
        }
        if self.chain.links > links_before && self.field.is_board_empty() {
            let state = self.field.state();
            let bonus = state.family().all_clear_score(state);
            self.announce(HookEvent::AllClear { chain: self.chain.links }, bonus)?;
        }
        Ok(())
    }

    /// Pays for link number `number`, erases it, and lets the board fall.
    fn play_link(&mut self, number: usize, groups: Vec<P::Group>, is_direct: bool) -> Result<(), P::Error> {
        let group_count = groups.len();
        let (mut link, base) = self.field.plan_link(number, groups, is_direct)?;
        for index in 0..group_count {
            let points = self.field.announce_group(&mut link, index)?;
            self.add_points(points);
        }
        let points = self.field.announce_link(&mut link, base)?;
        self.add_points(points);
        self.erased += link.groups().map(|(_, size)| size).sum::<usize>();
        self.chain.add_link(&self.field.state().setup.goals, &link);
        self.field.erase(link);
        if let Some((link, mut amount)) = self.field.attack_of_last_link() {
            self.ask(RuleQuery::Attack { link: &link, amount: &mut amount })?;
            self.field.send_attack(amount);
        }
        self.settle(Some(number))
    }

    /// Lets the board fall after the link with this number, or with `None` after some other change.
    #[inline]
    pub(super) fn settle(&mut self, link: Option<usize>) -> Result<(), P::Error> {
        let mut is_done = false;
        self.ask(RuleQuery::Settle { chain: link.unwrap_or(0), is_done: &mut is_done })?;
        if !is_done {
            self.field.fall(link.is_some());
        }
        Ok(())
    }

    /// Shows the mods each piece in sight, from this number on, that they have not seen. Says whether they
    /// changed the board.
    #[inline(always)]
    fn deal_from(&mut self, first: usize) -> Result<bool, P::Error> {
        if self.field.next_mod_with(Hook::NextPiece, 0).is_none() {
            return Ok(false);
        }
        let mut has_changed_board = false;
        for number in first..self.field.state().first_unseen_step() {
            let state = self.field.state();
            let Some(mut step) = state.step(number).filter(Step::is_piece) else { continue };
            if state.dealt.iter().all(|(dealt, _)| *dealt != number) {
                has_changed_board |= self.ask(RuleQuery::NextPiece { number, step: &mut step })?;
                self.field.state_mut().dealt.push((number, step));
            }
        }
        Ok(has_changed_board)
    }

    pub(super) fn add_chain_to_totals(&mut self) {
        self.field.add_chain_to_totals(self.chain.links);
    }

    /// Wins the game if it has goals and all of them are met, unless a mod has ended it already.
    #[inline]
    pub(super) fn test_goals(&mut self) -> Result<(), P::Error> {
        if self.ending.is_some() {
            return Ok(());
        }
        let are_mod_goals_met = self.field.ask_for_goals(self.summary())?;
        if are_mod_goals_met && self.field.state().setup.are_goals_met(self.field.totals(), self.chain) {
            self.ending = Some(Status::Won);
        }
        Ok(())
    }

    /// Carries out the orders that had to wait for the end of the turn, and ends the game if it is over.
    #[inline]
    pub(super) fn conclude(&mut self, mut loss: Option<Loss>) -> Result<(), P::Error> {
        if self.leaves_board && self.ending.is_none() {
            self.go_to_next_board()?;
            loss = None;
        } else {
            if self.has_new_limit && self.deal_from(self.field.state().next)? {
                self.settle_and_chain()?;
            }
            if loss.is_none() && self.is_topped_out {
                loss = Some(Loss::ToppedOut);
            }
        }
        if self.ending.is_none() && loss.is_none() {
            loss = self.field.dead_end()?;
        }
        self.end_if_over(loss)
    }

    /// The level's starting board comes back, and opens as the first did. The score and the queue go on.
    fn go_to_next_board(&mut self) -> Result<(), P::Error> {
        self.field.restore_starting_board()?;
        let agenda = &mut self.field.state_mut().agenda;
        agenda.boards_done += 1;
        agenda.spent.clear();
        // A new board's opening counts its links from 1.
        self.chain = ChainFacts::default();
        self.open_board(false)
    }

    /// A win comes before a loss: a step that meets the goals wins even from a full column.
    #[inline]
    pub(super) fn end_if_over(&mut self, loss: Option<Loss>) -> Result<(), P::Error> {
        match self.ending.or(loss.map(Status::Lost)) {
            Some(status) => self.end_game(status),
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn end_game(&mut self, status: Status) -> Result<(), P::Error> {
        self.field.set_ending(status);
        let pieces_left = self.field.state().pieces_left();
        self.announce(HookEvent::End { won: status == Status::Won, pieces_left }, 0)
    }

    #[inline(always)]
    pub(super) fn announce(&mut self, event: HookEvent<'_>, base: i64) -> Result<(), P::Error> {
        let points = self.field.announce(event, base)?;
        self.add_points(points);
        Ok(())
    }

    /// Puts a question to each mod that has its hook, and says whether they changed the board.
    #[inline(always)]
    pub(super) fn ask(&mut self, mut query: RuleQuery<'_>) -> Result<bool, P::Error> {
        self.ask_each(query.hook(), |field, by| field.ask(by, &mut query))
    }

    /// Puts a question to just one mod, if that has its hook, and says whether it changed the board.
    pub(super) fn ask_one(&mut self, by: usize, mut query: RuleQuery<'_>) -> Result<bool, P::Error> {
        if self.field.next_mod_with(query.hook(), by) != Some(by) {
            return Ok(false);
        }
        let outcome = self.field.ask(by, &mut query)?;
        self.follow_outcome(by, outcome)
    }

    #[inline(always)]
    fn ask_each(
        &mut self,
        hook: Hook,
        mut ask: impl FnMut(&mut P, usize) -> Result<HookOutcome, P::Error>,
    ) -> Result<bool, P::Error> {
        let mut has_changed_board = false;
        let mut from = 0;
        while let Some(by) = self.field.next_mod_with(hook, from) {
            let outcome = ask(&mut self.field, by)?;
            has_changed_board |= self.follow_outcome(by, outcome)?;
            from = by + 1;
        }
        Ok(has_changed_board)
    }

    /// Says whether the outcome has changed the board.
    #[inline(always)]
    fn follow_outcome(&mut self, by: usize, outcome: HookOutcome) -> Result<bool, P::Error> {
        self.ending = outcome.ending.or(self.ending);
        self.is_topped_out |= outcome.tops_out;
        self.add_points(outcome.points);
        if !outcome.orders.is_empty() {
            outcome.orders.into_iter().try_for_each(|order| self.carry_out(by, order))?;
        }
        Ok(outcome.has_changed_board)
    }

    #[inline]
    fn add_points(&mut self, points: i64) {
        self.points = self.points.saturating_add(points);
    }

    #[inline]
    fn summary(&self) -> Summary {
        Summary { chain: self.chain.links, erased: self.erased, points: self.points }
    }
}
