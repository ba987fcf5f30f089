//! The turns of the moves that only mods bring about, which are actions, timers and picks, and the orders
//! that mods give in any turn.

use super::{Playfield, TurnRunner};
use crate::rules::{
    ActionName, MAX_OFFERS, MAX_TIMERS, Mode, OpponentNews, Order, Overflow, RuleQuery, State, Target, Timer,
};

impl<P: Playfield> TurnRunner<P> {
    /// Plays an action from the state `before`, on a field that starts at [`State::at_start_of_action`].
    /// Returns false if the action's mod has declined it.
    pub fn play_action(
        &mut self,
        before: &State,
        action: ActionName,
        target: Target,
    ) -> Result<bool, P::Error> {
        let Some(kind) = before.content().action(action) else { return Ok(false) };
        let mut is_legal = true;
        self.ask_one(kind.by, RuleQuery::Act { kind, target, is_legal: &mut is_legal })?;
        if is_legal {
            self.settle_and_chain()?;
            self.finish_step(before.first_unseen_step(), None)?;
        }
        Ok(is_legal)
    }

    /// Fires the first timer. If the move was written with no frame, the time passes until the timer is due.
    pub(super) fn play_timer(&mut self) -> Result<(), P::Error> {
        let state = self.field.state_mut();
        let Timer { due, by, name } = state.agenda.timers.remove(0);
        state.frame = state.frame.max(due);
        state.agenda.picks_and_timers += 1;
        let has_changed_board = self.ask_one(by, RuleQuery::Timer { by, name: &name })?;
        self.finish_between_steps(has_changed_board)
    }

    pub(super) fn play_pick(&mut self, card: u8) -> Result<(), P::Error> {
        let agenda = &mut self.field.state_mut().agenda;
        let offer = agenda.offers.remove(0);
        agenda.picks_and_timers += 1;
        let has_changed_board = self.ask(RuleQuery::Pick { offer: &offer, card: card.into() })?;
        self.finish_between_steps(has_changed_board)
    }

    pub(super) fn play_opponent_news(&mut self, news: OpponentNews) -> Result<(), P::Error> {
        self.field.state_mut().agenda.picks_and_timers += 1;
        let has_changed_board = self.ask(RuleQuery::Opponent(news))?;
        self.finish_between_steps(has_changed_board)
    }

    /// A timer or a pick is no step, so mods hear of no turn. What it sets off still counts toward the goals.
    fn finish_between_steps(&mut self, has_changed_board: bool) -> Result<(), P::Error> {
        if has_changed_board {
            self.settle_and_chain()?;
        }
        self.add_chain_to_totals();
        self.test_goals()?;
        self.conclude(None)
    }

    /// Carries out one order of the mod at the place `by`.
    pub(super) fn carry_out(&mut self, by: usize, order: Order) -> Result<(), P::Error> {
        let is_about_time = matches!(order, Order::Timer(..) | Order::Speed(_));
        if is_about_time && self.field.state().setup.is_untimed() {
            return Ok(());
        }
        let is_versus = self.field.state().setup.mode == Mode::Versus;
        let State { agenda, frame, .. } = self.field.state_mut();
        match order {
            Order::Timer(name, frames) => {
                agenda.timers.retain(|timer| timer.by != by || timer.name != name);
                if let Some(frames) = frames {
                    let due = frame.saturating_add(frames);
                    let place = agenda.timers.partition_point(|timer| timer.due <= due);
                    agenda.timers.insert(place, Timer { due, by, name });
                }
            }
            Order::Speed(percent) => agenda.speed = Some(percent),
            Order::Offer(offer) => agenda.offers.push(offer),
            Order::Limit(steps) => {
                agenda.steps_left = steps;
                self.has_new_limit = true;
            }
            Order::Send(amount) => {
                if is_versus {
                    self.field.send_attack(amount);
                }
                return Ok(());
            }
            Order::NextBoard => self.leaves_board = true,
            Order::LastWords(words) => agenda.last_words = Some(words),
        }
        if agenda.timers.len() > MAX_TIMERS {
            self.field.refuse(by, Overflow::Timers)
        } else if agenda.offers.len() > MAX_OFFERS {
            self.field.refuse(by, Overflow::Offers)
        } else {
            Ok(())
        }
    }
}
