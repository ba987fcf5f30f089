//! The playfield of real play: a grid of any size, on which every event is recorded.

use super::{HookOutcome, Playfield, TurnRunner};
use crate::rules::{
    Arrival, BoardEdit, Cell, Event, Fall, Group, Hook, HookEvent, Hooks, Link, Loss, Mode, Move, Overflow,
    Payment, Pos, RuleAnswer, RuleQuery, Slide, State, Status, Step, Summary, Totals, TrayNews, Turn,
};

/// A [`State`] in the middle of a turn, with the record of that turn so far. `H` answers its hooks.
pub struct GridPlayfield<'a, H> {
    state: State,
    turn: Turn,
    hooks: &'a mut H,
}

impl<'a, H: Hooks> GridPlayfield<'a, H> {
    pub fn new(state: State, turn: Turn, hooks: &'a mut H) -> Self {
        Self { state, turn, hooks }
    }

    pub fn finish(self) -> (State, Turn) {
        (self.state, self.turn)
    }

    /// Pushes cells up, out of the way of garbage rows.
    pub fn lift(&mut self, lifted: Vec<Fall>) {
        if !lifted.is_empty() {
            self.record(Event::Fall(lifted));
        }
    }

    /// Takes away the bonds that lead to no partner, which a level or the player's paint may leave.
    fn cut_loose_bonds(&mut self) {
        let cut = self.state.grid.cells_with_loose_bonds(self.state.content());
        let slides = cut.into_iter().map(|(to, cell)| Slide { cell, from: Some(to), to }).collect();
        self.edit_board(BoardEdit { gone: Vec::new(), slides });
    }

    fn edit_board(&mut self, edit: BoardEdit) {
        if !edit.is_empty() {
            self.record(Event::BoardEdit(edit));
        }
    }

    fn record(&mut self, event: Event) {
        event.apply_to(&mut self.state.grid);
        // What mods pay outside a link goes with the next link's attack.
        if let Event::Paid(_, Payment { points, base, .. }) = event {
            self.state.attacks.carry = self.state.attacks.carry.saturating_add(points.saturating_sub(base));
        }
        self.turn.events.push(event);
    }

    /// Records a payment outside a link, unless nothing came of it.
    fn record_payment(&mut self, hook: Hook, payment: Payment) {
        if payment != Payment::default() {
            self.record(Event::Paid(hook, payment));
        }
    }

    fn add_to_score(&mut self, points: i64) {
        self.state.score = self.state.score.saturating_add(points);
    }

    /// Passes `base` points through the mods' event hooks, and adds what comes out to the score.
    fn pay(&mut self, event: HookEvent<'_>, base: i64) -> Result<Payment, H::Error> {
        let mut payment = Payment::of(base);
        self.hooks.fire(&self.state, event, &mut payment)?;
        self.add_to_score(payment.points);
        Ok(payment)
    }
}

impl<H: Hooks> Playfield for GridPlayfield<'_, H> {
    type Error = H::Error;
    type Landing = Vec<Fall>;
    type Group = Group;
    type Link = Link;

    fn state(&self) -> &State {
        &self.state
    }

    fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    fn totals(&self) -> &impl Totals {
        &self.state
    }

    fn add_chain_to_totals(&mut self, chain: usize) {
        for (_, cell) in self.turn.links().flat_map(Link::removed) {
            self.state.removed[cell.index()] += 1;
        }
        self.state.best_chain = self.state.best_chain.max(chain);
    }

    fn dead_end(&mut self) -> Result<Option<Loss>, H::Error> {
        Ok(self.state.dead_end())
    }

    fn set_ending(&mut self, status: Status) {
        self.state.status = status;
        self.state.agenda.offers.clear();
    }

    fn land(&mut self, landing: &Vec<Fall>) {
        self.record(Event::Land(landing.clone()));
    }

    fn find_groups(&mut self) -> Vec<Group> {
        self.state.family().find_groups(&self.state)
    }

    fn judge_lock(&mut self, groups: &[Group]) -> i64 {
        let Some(spin) = self.state.family().judge(&mut self.state, self.turn.played, groups) else {
            return 0;
        };
        let points = spin.points();
        self.add_to_score(points);
        self.record(spin);
        points
    }

    fn plan_link(
        &mut self,
        chain: usize,
        groups: Vec<Group>,
        is_direct: bool,
    ) -> Result<(Link, i64), H::Error> {
        let state = &mut self.state;
        let mut link = Link::new(chain, groups, &state.grid, state.settings(), state.content());
        let base = state.family().price(state, &mut link, is_direct);
        Ok((link, base))
    }

    fn erase(&mut self, link: Link) {
        self.record(Event::Link(link));
    }

    fn fall(&mut self, is_after_link: bool) {
        let link = if is_after_link { self.turn.links().next_back() } else { None };
        let falls = self.state.family().settle(&mut self.state.grid, &self.state.setup.content, link);
        if !falls.is_empty() {
            self.turn.events.push(Event::Fall(falls));
        }
    }

    fn is_board_empty(&self) -> bool {
        self.state.grid.is_empty()
    }

    fn restore_starting_board(&mut self) -> Result<(), H::Error> {
        let gone = self.state.grid.filled().map(|(pos, _)| pos).collect();
        let slides =
            self.state.setup.grid.filled().map(|(to, cell)| Slide { cell, from: None, to }).collect();
        self.edit_board(BoardEdit { gone, slides });
        Ok(())
    }

    fn attack_of_last_link(&mut self) -> Option<(Link, u32)> {
        if self.state.setup.mode != Mode::Versus {
            return None;
        }
        let link = self.turn.links().next_back()?.clone();
        let frame = self.turn.played.and_then(Move::frame).unwrap_or(0);
        let amount = self.state.convert_to_garbage(&link, frame);
        Some((link, amount))
    }

    fn send_attack(&mut self, amount: u32) {
        self.state.attacks.sent += u64::from(amount);
        if amount > 0 {
            self.record(Event::Attack(amount));
        }
    }

    fn next_mod_with(&self, hook: Hook, from: usize) -> Option<usize> {
        self.hooks.next_with(hook, from)
    }

    fn announce(&mut self, event: HookEvent<'_>, base: i64) -> Result<i64, H::Error> {
        let payment = self.pay(event, base)?;
        let points = payment.points;
        if let HookEvent::AllClear { .. } = event {
            // An all clear is recorded even if it pays nothing.
            self.record(Event::Paid(Hook::AllClear, payment));
            self.state.attacks.has_bonus = true;
        } else {
            self.record_payment(event.hook(), payment);
        }
        Ok(points)
    }

    fn announce_landing(
        &mut self,
        cells: &Vec<Fall>,
        piece: Option<&Step>,
        base: i64,
    ) -> Result<i64, H::Error> {
        match piece {
            Some(piece) => self.announce(HookEvent::Lock { cells, piece }, base),
            None => self.announce(HookEvent::Garbage { cells }, base),
        }
    }

    fn announce_group(&mut self, link: &mut Link, index: usize) -> Result<i64, H::Error> {
        let group = &mut link.groups[index];
        group.payment = self.pay(HookEvent::Erase { group, chain: link.chain }, 0)?;
        Ok(group.payment.points)
    }

    fn announce_link(&mut self, link: &mut Link, base: i64) -> Result<i64, H::Error> {
        link.payment = self.pay(HookEvent::Chain { link }, base)?;
        Ok(link.payment.points)
    }

    fn ask(&mut self, by: usize, query: &mut RuleQuery<'_>) -> Result<HookOutcome, H::Error> {
        let RuleAnswer { edit, payment, ending, tops_out, orders } =
            self.hooks.rule(by, &self.state, query)?;
        let outcome = HookOutcome {
            has_changed_board: !edit.is_empty(),
            points: payment.points,
            ending,
            tops_out,
            orders,
        };
        self.add_to_score(payment.points);
        self.record_payment(query.hook(), payment);
        self.edit_board(edit);
        Ok(outcome)
    }

    fn ask_for_groups(
        &mut self,
        by: usize,
        chain: usize,
        groups: &mut Vec<Group>,
    ) -> Result<HookOutcome, H::Error> {
        let outcome = self.ask(by, &mut RuleQuery::FindErase { chain, groups })?;
        Group::tidy(groups, &self.state.grid);
        Ok(outcome)
    }

    fn ask_for_garbage(&mut self, by: usize, cells: &mut Vec<Fall>) -> Result<HookOutcome, H::Error> {
        let outcome = self.ask(by, &mut RuleQuery::PlaceGarbage { cells })?;
        *cells = self.state.place_garbage(cells);
        Ok(outcome)
    }

    fn ask_for_goals(&mut self, turn: Summary) -> Result<bool, H::Error> {
        let mut notes = Payment::default();
        let mut are_met = true;
        for goal in self.state.setup.goals.iter().filter(|goal| goal.modded.is_some()) {
            are_met &= self.hooks.meets(&self.state, goal, turn, &mut notes)?;
        }
        self.record_payment(Hook::TurnEnd, notes);
        Ok(are_met)
    }

    fn refuse(&mut self, by: usize, overflow: Overflow) -> Result<(), H::Error> {
        self.hooks.refuse(by, overflow)
    }

    fn stop_chain(&mut self) -> Result<(), H::Error> {
        self.hooks.stop_chain()
    }
}

/// The turns that no search plays on bitboards.
impl<H: Hooks> TurnRunner<GridPlayfield<'_, H>> {
    pub(super) fn play_opening(&mut self) -> Result<(), H::Error> {
        let mode = self.field.state.setup.mode;
        self.field.cut_loose_bonds();
        self.announce(HookEvent::Start { mode }, 0)?;
        self.open_board(true)?;
        let state = &self.field.state;
        let loss = match mode {
            Mode::Puzzle if state.is_out_of_moves() => state.blocked_spawn().or(Some(Loss::OutOfPieces)),
            Mode::Puzzle => state.blocked_spawn(),
            Mode::Endless | Mode::Versus if self.is_topped_out => Some(Loss::ToppedOut),
            Mode::Endless | Mode::Versus => state.dead_end(),
        };
        self.end_if_over(loss)
    }

    /// An opponent's garbage is no step, so mods hear of no turn, and no goal is tested.
    pub(super) fn play_incoming(
        &mut self,
        count: u32,
        news: Option<TrayNews>,
        arrival: Arrival,
    ) -> Result<(), H::Error> {
        self.field.state.attacks.drops += 1;
        if let Some(news) = news {
            self.announce(HookEvent::Incoming(news), 0)?;
            if count == 0 {
                return Ok(());
            }
        }
        self.field.state.attacks.received += u64::from(count);
        self.field.lift(arrival.lifted);
        self.land(arrival.cells, None, 0)?;
        self.run_chain(false)?;
        self.conclude(arrival.loss)
    }

    /// A painted cell falls at once, but sets nothing off until the next piece lands.
    pub(super) fn play_paint(&mut self, pos: Pos, cell: Cell) -> Result<(), H::Error> {
        self.field.state.attacks.drops += 1;
        let mut edit = BoardEdit::default();
        if !self.field.state.grid[pos].is_empty() {
            edit.gone.push(pos);
        }
        if !cell.is_empty() {
            edit.slides.push(Slide { cell, from: None, to: pos });
        }
        self.field.record(Event::BoardEdit(edit));
        self.field.cut_loose_bonds();
        self.settle(None)?;
        match self.field.state.blocked_spawn() {
            Some(loss) => self.end_game(Status::Lost(loss)),
            None => Ok(()),
        }
    }
}
