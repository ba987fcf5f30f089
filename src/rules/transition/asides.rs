//! The moves that only mods bring about, which are actions, timers and picks, and what mods order in any turn.

use super::Run;
use crate::rules::{
    ActionName, BoardEdit, Event, Hand, Hook, Hooks, Illegal, MAX_OFFERS, MAX_TIMERS, Move, Opening, Order,
    Overflow, RuleQuery, Slide, State, Step, Target, Timer,
};

impl State {
    /// The points that the mods take it to be worth beyond its score. `None` if none of them has an opinion.
    pub fn worth<H: Hooks>(&self, hooks: &mut H) -> Result<Option<i64>, H::Error> {
        let (mut from, mut points) = (0, None);
        while let Some(by) = hooks.next_with(Hook::Worth, from) {
            hooks.rule(by, self, &mut RuleQuery::Worth { points: &mut points })?;
            from = by + 1;
        }
        Ok(points)
    }

    /// The hand that an action, a timer or a pick leaves, unless it is illegal whatever the mods say.
    pub(super) fn hand_after_aside(&self, played: Move) -> Result<Hand, Illegal> {
        match (played, self.offer()) {
            (Move::Pick { card, .. }, Some(offer)) if usize::from(card) >= offer.cards.len() => {
                Err(Illegal::NoSuchCard)
            }
            (Move::Pick { .. }, offer) => offer.map(|_| self.hand()).ok_or(Illegal::NoOffer),
            (_, Some(_)) => Err(Illegal::PickIsNext),
            (Move::Act { action, target, .. }, None) => {
                self.check_action(action, target)?;
                let queued = self.hand().play(self, false).filter(|(step, _)| *step == Step::Action(action));
                Ok(queued.map_or_else(|| self.hand(), |(_, hand)| hand))
            }
            _ => self.agenda.timers.first().map(|_| self.hand()).ok_or(Illegal::NoTimer),
        }
    }
}

impl<H: Hooks> Run<'_, H> {
    /// Says whether the action's mod has let it stand.
    pub(super) fn act(
        &mut self,
        before: &State,
        action: ActionName,
        target: Target,
    ) -> Result<bool, H::Error> {
        let Some(kind) = before.content().action(action) else { return Ok(false) };
        if kind.uses.is_some() && self.state.next == before.next {
            *self.state.agenda.spent.entry(action).or_default() += 1;
        }
        let mut is_legal = true;
        self.ask(RuleQuery::Act { kind, target, is_legal: &mut is_legal })?;
        if is_legal {
            self.settle(None)?;
            self.chain(false)?;
            self.finish_step(before.in_sight(), None)?;
        }
        Ok(is_legal)
    }

    /// Fires the first timer. Written with no frame, it lets the time pass until then.
    pub(super) fn fire_timer(&mut self) -> Result<(), H::Error> {
        let Timer { due, by, name } = self.state.agenda.timers.remove(0);
        self.state.frame = self.state.frame.max(due);
        self.aside(RuleQuery::Timer { by, name: &name })
    }

    pub(super) fn pick(&mut self, card: u8) -> Result<(), H::Error> {
        let offer = self.state.agenda.offers.remove(0);
        self.aside(RuleQuery::Pick { offer: &offer, card: card.into() })
    }

    /// It is no step, so mods hear of no turn. What it sets off counts toward the goals all the same.
    fn aside(&mut self, query: RuleQuery<'_>) -> Result<(), H::Error> {
        self.state.agenda.asides += 1;
        if self.ask(query)? {
            self.settle(None)?;
            self.chain(false)?;
        }
        self.count_chain();
        self.test_goals()?;
        self.conclude(None)
    }

    pub(super) fn obey(&mut self, by: usize, order: Order) -> Result<(), H::Error> {
        let (agenda, has_time) = (&mut self.state.agenda, !self.state.setup.is_untimed());
        match order {
            Order::Timer(..) | Order::Speed(_) if !has_time => {}
            Order::Timer(name, frames) => {
                agenda.timers.retain(|timer| (timer.by, &timer.name) != (by, &name));
                if let Some(due) = frames.map(|frames| self.state.frame.saturating_add(frames)) {
                    let place = agenda.timers.partition_point(|timer| timer.due <= due);
                    agenda.timers.insert(place, Timer { due, by, name });
                }
            }
            Order::Speed(percent) => agenda.speed = Some(percent),
            Order::Offer(offer) => agenda.offers.push(offer),
            Order::Limit(steps) => (agenda.steps_left, self.has_new_limit) = (steps, true),
            Order::NextBoard => self.leaves_board = true,
            Order::LastWords(words) => agenda.last_words = Some(words),
        }
        match (agenda.timers.len() > MAX_TIMERS, agenda.offers.len() > MAX_OFFERS) {
            (true, _) => self.hooks.refuse(by, Overflow::Timers),
            (_, true) => self.hooks.refuse(by, Overflow::Offers),
            _ => Ok(()),
        }
    }

    /// What has had to wait for the end of the turn. Says whether there is a new board.
    pub(super) fn follow_up(&mut self) -> Result<bool, H::Error> {
        let is_new = self.leaves_board && self.ending.is_none();
        if is_new {
            // A new board's opening counts its links from 1.
            let earlier = std::mem::take(&mut self.turn.events);
            self.next_board()?;
            self.turn.events.splice(..0, earlier);
        } else if self.has_new_limit && self.deal(self.state.next)? {
            self.settle(None)?;
            self.chain(false)?;
        }
        Ok(is_new)
    }

    /// The level's starting board comes back, and opens as the first did. The score and the queue go on.
    fn next_board(&mut self) -> Result<(), H::Error> {
        let setup = self.state.setup.clone();
        let edit = BoardEdit {
            gone: self.state.grid.filled().map(|(pos, _)| pos).collect(),
            slides: setup.grid.filled().map(|(to, cell)| Slide { cell, from: None, to }).collect(),
        };
        if !edit.is_empty() {
            self.record(Event::BoardEdit(edit));
        }
        self.state.agenda.boards_done += 1;
        self.state.agenda.spent.clear();
        self.ask(RuleQuery::BeforeGame)?;
        self.deal(self.state.next)?;
        self.settle(None)?;
        if setup.opening == Opening::Resolve { self.chain(false) } else { Ok(()) }
    }
}
