//! The one transition that play, undo, replay and `run` all go through.

mod asides;

use std::sync::Arc;

use super::{
    Arrival, BoardEdit, Cell, Event, Fall, Family, Group, Hand, Hook, HookEvent, Hooks, Illegal, Link, Loss,
    MAX_LINKS, Mode, Move, Opening, Payment, Pos, RuleAnswer, RuleQuery, Setup, Slide, State, Status, Step,
    Summary, TrayNews, Turn,
};

/// Why a turn was not applied.
#[derive(Debug, PartialEq)]
pub enum Refusal<E> {
    Illegal(Illegal),
    Hook(E),
}

impl State {
    /// Plays the opening: the starting board falls, and chains unless it is to wait.
    pub fn open<H: Hooks>(setup: Arc<Setup>, hooks: &mut H) -> Result<(Self, Turn), H::Error> {
        let mut run = Run::new(Self::new(setup), None, hooks);
        run.opening()?;
        Ok((run.state, run.turn))
    }

    /// Plays one step. `self` is not touched, so a turn is all or nothing.
    pub fn apply<H: Hooks>(&self, played: Move, hooks: &mut H) -> Result<(Self, Turn), Refusal<H::Error>> {
        self.apply_trusting(played, false, hooks)
    }

    /// The same, but if the move `is_listed` by [`Self::moves`], no time goes to finding out that it is legal.
    pub fn apply_trusting<H: Hooks>(
        &self,
        played: Move,
        is_listed: bool,
        hooks: &mut H,
    ) -> Result<(Self, Turn), Refusal<H::Error>> {
        let (arrival, hand, step) = self.arrival(played, is_listed).map_err(Refusal::Illegal)?;
        let mut run = Run::new(
            Self { turn: self.turn + 1, ..self.with_hand(hand) },
            Some((played, arrival.usual)),
            hooks,
        );
        if !self.setup.is_untimed() {
            run.state.frame = self.frame.max(played.frame().unwrap_or(0));
        }
        match played {
            Move::Act { action, target, .. } => match run.act(self, action, target) {
                Ok(false) => return Err(Refusal::Illegal(Illegal::Declined)),
                outcome => outcome.map(drop),
            },
            Move::Pick { card, .. } => run.pick(card),
            Move::Timer(_) => run.fire_timer(),
            Move::End(loss, _) => run.end(Status::Lost(loss)),
            Move::Paint(pos, cell) => run.paint(pos, cell),
            Move::Incoming(count) => run.take_garbage(count, None, arrival),
            Move::Tray(news) => run.take_garbage(news.falling, Some(news), arrival),
            _ => run.step(played, step, arrival, self.in_sight()),
        }
        .map_err(Refusal::Hook)?;
        Ok((run.state, run.turn))
    }

    /// Where the next step's cells would come to rest, if the move is legal.
    pub fn landing(&self, played: Move) -> Result<Vec<Fall>, Illegal> {
        Ok(self.arrival(played, false)?.0.cells)
    }

    /// The same for one of [`Self::moves`], which need not be checked again.
    pub fn landing_of_listed(&self, played: Move) -> Result<Vec<Fall>, Illegal> {
        Ok(self.arrival(played, true)?.0.cells)
    }

    /// The number of the first step that the player cannot see yet, even by holding.
    fn in_sight(&self) -> usize {
        self.next + 1 + self.family().facts().previews + usize::from(self.settings().hold)
    }

    /// With the hand that the move leaves, and the step that it plays.
    fn arrival(&self, played: Move, is_listed: bool) -> Result<(Arrival, Hand, Option<Step>), Illegal> {
        match (self.next_step(), played) {
            _ if self.status != Status::Playing => Err(Illegal::Over(self.status)),
            (_, Move::Paint(pos, _)) if self.grid.get(pos).is_none() => Err(Illegal::OffTheBoard),
            (_, Move::End(..) | Move::Paint(..)) => Ok((Arrival::of(Vec::new(), played), self.hand(), None)),
            (_, Move::Incoming(count)) => Ok((self.family().incoming(self, count), self.hand(), None)),
            (_, Move::Tray(news)) => Ok((
                Arrival { usual: played, ..self.family().incoming(self, news.falling) },
                self.hand(),
                None,
            )),
            _ if played.is_aside() => {
                Ok((Arrival::of(Vec::new(), played.at(0)), self.hand_after_aside(played)?, None))
            }
            _ if self.offer().is_some() => Err(Illegal::PickIsNext),
            (None, _) => Err(Illegal::NoPiece),
            (Some(Step::Action(name)), _) => Err(Illegal::ActionIsNext(name)),
            (Some(Step::Garbage(_)), Move::Place { .. }) => Err(Illegal::GarbageIsNext),
            (Some(step), Move::Garbage) if step.is_piece() => Err(Illegal::PieceIsNext),
            _ => {
                let (step, hand) = self.hand().play(self, played.finesse().hold).ok_or(Illegal::NoHold)?;
                let arrive = if is_listed { Family::arrive_listed } else { Family::arrive };
                Ok((arrive(self.family(), self, &step, played)?, hand, Some(step)))
            }
        }
    }
}

/// A turn in progress.
struct Run<'a, H> {
    state: State,
    turn: Turn,
    hooks: &'a mut H,
    /// How a mod has said that the game ends.
    ending: Option<Status>,
    /// How one has said that it is lost, unless this turn wins it.
    loss: Option<Loss>,
    /// Whether a mod has ordered a run's next board, or changed where the queue ends.
    leaves_board: bool,
    has_new_limit: bool,
}

impl<'a, H: Hooks> Run<'a, H> {
    /// `moves` are the move as it was played, and as solutions write it.
    fn new(state: State, moves: Option<(Move, Move)>, hooks: &'a mut H) -> Self {
        let (played, usual) = moves.unzip();
        Self {
            state,
            turn: Turn { played, usual, events: Vec::new() },
            hooks,
            ending: None,
            loss: None,
            leaves_board: false,
            has_new_limit: false,
        }
    }

    fn opening(&mut self) -> Result<(), H::Error> {
        let Setup { mode, opening, .. } = *self.state.setup;
        self.part_loose_ends();
        self.announce(HookEvent::Start { mode }, 0)?;
        self.ask(RuleQuery::BeforeGame)?;
        self.deal(0)?;
        self.settle(None)?;
        if opening == Opening::Resolve {
            self.chain(true)?;
        }
        let blockage = match mode {
            Mode::Puzzle => self.state.blocked_spawn(),
            Mode::Endless | Mode::Versus => self.loss.or(self.state.blockage()),
        };
        let loss = blockage.or(self.state.is_out_of_moves().then_some(Loss::OutOfPieces));
        self.ending.or(loss.map(Status::Lost)).map_or(Ok(()), |status| self.end(status))
    }

    /// A level may have a cell that is linked to nothing.
    fn part_loose_ends(&mut self) {
        let parted = self.state.grid.parted(self.state.content());
        if !parted.is_empty() {
            let slides = parted.into_iter().map(|(to, cell)| Slide { cell, from: Some(to), to }).collect();
            self.record(Event::BoardEdit(BoardEdit { gone: Vec::new(), slides }));
        }
    }

    /// `dealt` is how many steps the mods have been offered.
    fn step(
        &mut self,
        played: Move,
        step: Option<Step>,
        arrival: Arrival,
        dealt: usize,
    ) -> Result<(), H::Error> {
        self.land(played, step, arrival.lifted, arrival.cells)?;
        self.chain(true)?;
        self.finish_step(dealt, arrival.loss)
    }

    /// All that follows the chain of a piece or an action.
    fn finish_step(&mut self, dealt: usize, loss: Option<Loss>) -> Result<(), H::Error> {
        if self.deal(dealt)? | self.ask(RuleQuery::AfterTurn(self.summary()))? {
            self.settle(None)?;
            self.chain(false)?;
        }
        let summary = self.count_chain();
        self.announce(HookEvent::TurnEnd(summary), 0)?;
        self.test_goals()?;
        self.conclude(loss)
    }

    /// Adds this turn's links to the game's totals.
    fn count_chain(&mut self) -> Summary {
        for (_, cell) in self.turn.links().flat_map(Link::removed) {
            self.state.removed[cell.index()] += 1;
        }
        let summary = self.summary();
        self.state.best_chain = self.state.best_chain.max(summary.chain);
        summary
    }

    fn test_goals(&mut self) -> Result<(), H::Error> {
        if self.ending.is_none() && self.meets_goals()? {
            self.ending = Some(Status::Won);
        }
        Ok(())
    }

    /// An opponent's garbage is no step, so mods hear of no turn, and no goal is tested.
    fn take_garbage(&mut self, count: u32, news: Option<TrayNews>, arrival: Arrival) -> Result<(), H::Error> {
        self.state.attacks.drops += 1;
        news.map_or(Ok(()), |news| self.announce(HookEvent::Incoming(news), 0))?;
        if count == 0 && news.is_some() {
            return Ok(());
        }
        self.state.attacks.received += u64::from(count);
        self.land(arrival.usual, None, arrival.lifted, arrival.cells)?;
        self.chain(false)?;
        self.conclude(arrival.loss)
    }

    /// What has been painted falls, but waits for the next piece to go off.
    fn paint(&mut self, pos: Pos, cell: Cell) -> Result<(), H::Error> {
        self.state.attacks.drops += 1;
        let gone = [pos].into_iter().filter(|&pos| !self.state.grid[pos].is_empty()).collect();
        let slides = (!cell.is_empty()).then_some(Slide { cell, from: None, to: pos }).into_iter().collect();
        self.record(Event::BoardEdit(BoardEdit { gone, slides }));
        self.part_loose_ends();
        self.settle(None)?;
        match self.state.blocked_spawn() {
            Some(loss) => self.end(Status::Lost(loss)),
            None => Ok(()),
        }
    }

    fn land(
        &mut self,
        played: Move,
        step: Option<Step>,
        lifted: Vec<Fall>,
        mut cells: Vec<Fall>,
    ) -> Result<(), H::Error> {
        if !lifted.is_empty() {
            self.record(Event::Fall(lifted));
        }
        let is_garbage = !matches!(played, Move::Place { .. });
        let is_stirred = is_garbage && self.ask(RuleQuery::PlaceGarbage { cells: &mut cells })?;
        self.record(Event::Land(cells.clone()));
        if let (Move::Place { drop_points, .. }, Some(piece)) = (played, &step) {
            let paid = if self.state.setup.mode == Mode::Puzzle { 0 } else { drop_points };
            self.announce(HookEvent::Lock { cells: &cells, piece }, paid.into())?;
        } else {
            self.announce(HookEvent::Garbage { cells: &cells }, 0)?;
        }
        // Unless a mod has a say, they are at rest already.
        let may_move = self.state.content().lands_whole || self.hooks.next_with(Hook::Settle, 0).is_some();
        if may_move || is_stirred { self.settle(None) } else { Ok(()) }
    }

    fn summary(&self) -> Summary {
        let erased = self.turn.links().map(Link::erased).sum();
        Summary { chain: self.turn.links().count(), erased, points: self.turn.points() }
    }

    /// A win comes before death: a step that meets the goal wins even from a full column.
    fn conclude(&mut self, loss: Option<Loss>) -> Result<(), H::Error> {
        let loss = if self.follow_up()? { None } else { loss.or(self.loss) };
        let loss = || {
            let loss = loss.or_else(|| self.state.blockage());
            loss.or_else(|| self.state.is_out_of_moves().then_some(Loss::OutOfPieces))
        };
        self.ending.or_else(|| loss().map(Status::Lost)).map_or(Ok(()), |status| self.end(status))
    }

    fn meets_goals(&mut self) -> Result<bool, H::Error> {
        let links: Vec<&Link> = self.turn.links().collect();
        let (goals, mut said) = (&self.state.setup.goals, Payment::default());
        let mut is_met = !goals.is_empty();
        for goal in goals {
            is_met &= match goal.modded {
                Some(_) => self.hooks.meets(&self.state, goal, self.summary(), &mut said)?,
                None => is_met && goal.is_met(&self.state, &links),
            };
        }
        self.note(Hook::TurnEnd, said);
        Ok(is_met)
    }

    fn end(&mut self, status: Status) -> Result<(), H::Error> {
        self.state.status = status;
        self.state.agenda.offers.clear();
        let pieces_left = self.state.pieces_left();
        self.announce(HookEvent::End { won: status == Status::Won, pieces_left }, 0)
    }

    /// Erases until the board is at rest. `is_direct` is false when a mod has set it off.
    fn chain(&mut self, mut is_direct: bool) -> Result<(), H::Error> {
        let (family, before) = (self.state.family(), self.turn.links().count());
        let mut chain = before;
        for round in before.. {
            let mut groups = family.find_groups(&self.state);
            let has_changed = self.ask(RuleQuery::FindErase { chain: chain + 1, groups: &mut groups })?;
            if is_direct && let Some(event) = family.judge(&mut self.state, self.turn.played, &groups) {
                self.state.score = self.state.score.saturating_add(event.points());
                self.record(event);
            }
            if groups.is_empty() && !has_changed {
                break;
            } else if round == MAX_LINKS {
                self.hooks.stop_chain()?;
            }
            if groups.is_empty() {
                self.settle(None)?;
            } else {
                chain += 1;
                self.erase(chain, groups, is_direct)?;
            }
            is_direct = false;
        }
        if chain > before && self.state.grid.is_empty() {
            let payment = self.pay(HookEvent::Zenkeshi { chain }, family.all_clear_score(&self.state))?;
            self.record(Event::Paid(Hook::Zenkeshi, payment));
            self.state.attacks.has_bonus = true;
        }
        Ok(())
    }

    fn erase(&mut self, chain: usize, groups: Vec<Group>, is_direct: bool) -> Result<(), H::Error> {
        let mut link =
            Link::new(chain, groups, &self.state.grid, self.state.settings(), self.state.content());
        let base = self.state.family().price(&mut self.state, &mut link, is_direct);
        for group in &mut link.groups {
            group.payment = self.pay(HookEvent::Erase { group, chain }, 0)?;
        }
        link.payment = self.pay(HookEvent::Chain { link: &link }, base)?;
        let sent = (self.state.setup.mode == Mode::Versus).then(|| link.clone());
        self.record(Event::Link(link));
        sent.map_or(Ok(()), |link| self.attack(&link))?;
        self.settle(Some(chain))
    }

    fn attack(&mut self, link: &Link) -> Result<(), H::Error> {
        let mut amount = self.state.spend(link, self.turn.played.and_then(Move::frame).unwrap_or(0));
        self.ask(RuleQuery::Attack { link, amount: &mut amount })?;
        self.state.attacks.sent += u64::from(amount);
        self.turn.events.extend((amount > 0).then_some(Event::Attack(amount)));
        Ok(())
    }

    /// After the link with this number, or else after some other change.
    fn settle(&mut self, chain: Option<usize>) -> Result<(), H::Error> {
        let mut is_done = false;
        self.ask(RuleQuery::Settle { chain: chain.unwrap_or(0), is_done: &mut is_done })?;
        if !is_done {
            let link = self.turn.links().next_back().filter(|_| chain.is_some());
            let falls = self.state.family().settle(&mut self.state.grid, &self.state.setup.content, link);
            self.turn.events.extend((!falls.is_empty()).then_some(Event::Fall(falls)));
        }
        Ok(())
    }

    /// Offers the mods each piece that has come into sight, and says whether they changed the board.
    fn deal(&mut self, from: usize) -> Result<bool, H::Error> {
        let mut has_changed = false;
        if self.hooks.next_with(Hook::NextPiece, 0).is_some() {
            self.state.dealt.retain(|(number, _)| *number >= self.state.next);
            for number in from..self.state.in_sight() {
                let is_new = self.state.dealt.iter().all(|(known, _)| *known != number);
                let Some(mut step) = self.state.step(number).filter(|step| is_new && step.is_piece()) else {
                    continue;
                };
                has_changed |= self.ask(RuleQuery::NextPiece { number, step: &mut step })?;
                self.state.dealt.push((number, step));
            }
        }
        Ok(has_changed)
    }

    /// Calls a rule hook of each mod in turn, and says whether they changed the board.
    fn ask(&mut self, mut query: RuleQuery<'_>) -> Result<bool, H::Error> {
        let (mut from, mut has_changed) = (0, false);
        while let Some(by) = self.hooks.next_with(query.hook(), from) {
            from = by + 1;
            if !query.is_for(by) {
                continue;
            }
            let RuleAnswer { edit, payment, ending, tops_out, orders } =
                self.hooks.rule(by, &self.state, &mut query)?;
            self.ending = ending.or(self.ending);
            self.loss = self.loss.or(tops_out.then_some(Loss::ToppedOut));
            orders.into_iter().try_for_each(|order| self.obey(by, order))?;
            self.state.score = self.state.score.saturating_add(payment.points);
            self.note(query.hook(), payment);
            if !edit.is_empty() {
                has_changed = true;
                self.record(Event::BoardEdit(edit));
            }
            match &mut query {
                RuleQuery::FindErase { groups, .. } => Group::tidy(groups, &self.state.grid),
                RuleQuery::PlaceGarbage { cells } => **cells = self.state.place_garbage(cells),
                _ => {}
            }
        }
        Ok(has_changed)
    }

    fn record(&mut self, event: Event) {
        event.apply_to(&mut self.state.grid);
        // What mods pay outside a link goes with the next one's attack.
        if let Event::Paid(_, Payment { points, base, .. }) = event {
            self.state.attacks.carry = self.state.attacks.carry.saturating_add(points.saturating_sub(base));
        }
        self.turn.events.push(event);
    }

    fn pay(&mut self, hook_event: HookEvent<'_>, base: i64) -> Result<Payment, H::Error> {
        let mut payment = Payment::of(base);
        self.hooks.fire(&self.state, hook_event, &mut payment)?;
        self.state.score = self.state.score.saturating_add(payment.points);
        Ok(payment)
    }

    /// Pays for something outside a link.
    fn announce(&mut self, hook_event: HookEvent<'_>, base: i64) -> Result<(), H::Error> {
        let payment = self.pay(hook_event, base)?;
        self.note(hook_event.hook(), payment);
        Ok(())
    }

    /// Records a payment, unless nothing came of it.
    fn note(&mut self, hook: Hook, payment: Payment) {
        if payment != Payment::default() {
            self.record(Event::Paid(hook, payment));
        }
    }
}
