//! The one transition that play, undo, replay and `run` all go through.

use std::sync::Arc;

use super::{
    Arrival, Cue, Event, Fall, Hand, Hooks, Illegal, Link, Loss, Mode, Move, Opening, Payment, Setup, State,
    Status, Turn,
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
        let (arrival, hand) = self.arrival(played).map_err(Refusal::Illegal)?;
        let mut run = Run::new(
            Self { turn: self.turn + 1, hand, ..self.clone() },
            Some((played, arrival.usual)),
            hooks,
        );
        match played {
            Move::End(loss) => run.end(Status::Lost(loss)),
            _ => run.step(played, arrival),
        }
        .map_err(Refusal::Hook)?;
        Ok((run.state, run.turn))
    }

    /// Where the next step's cells would come to rest, if the move is legal.
    pub fn landing(&self, played: Move) -> Result<Vec<Fall>, Illegal> {
        Ok(self.arrival(played)?.0.cells)
    }

    fn arrival(&self, played: Move) -> Result<(Arrival, Hand), Illegal> {
        let next = self.next_step().filter(|_| self.status == Status::Playing);
        match (next.ok_or(Illegal::Over(self.status))?.is_piece(), played) {
            (_, Move::End(_)) => {
                Ok((Arrival { lifted: Vec::new(), cells: Vec::new(), usual: played, loss: None }, self.hand))
            }
            (true, Move::Garbage) => Err(Illegal::PieceIsNext),
            (false, Move::Place { .. }) => Err(Illegal::GarbageIsNext),
            _ => {
                let (step, hand) =
                    self.hand.play(&self.setup, played.finesse().hold).ok_or(Illegal::NoHold)?;
                Ok((self.family().arrive(self, &step, played)?, hand))
            }
        }
    }
}

/// A turn in progress.
struct Run<'a, H> {
    state: State,
    turn: Turn,
    hooks: &'a mut H,
}

impl<'a, H: Hooks> Run<'a, H> {
    /// `moves` are the move as it was played, and as solutions write it.
    fn new(state: State, moves: Option<(Move, Move)>, hooks: &'a mut H) -> Self {
        let (played, usual) = moves.unzip();
        Self { state, turn: Turn { played, usual, events: Vec::new() }, hooks }
    }

    fn opening(&mut self) -> Result<(), H::Error> {
        let Setup { mode, opening, .. } = *self.state.setup;
        self.announce(Cue::Start { mode }, 0)?;
        let falls = self.state.family().settle(&mut self.state.grid, None);
        self.note_falls(falls);
        if opening == Opening::Resolve {
            self.state.family().judge(&mut self.state, None);
            self.chain()?;
        }
        let blockage = self.state.family().blockage(&self.state).filter(|_| mode == Mode::Endless);
        let loss = blockage.or(self.state.next_step().is_none().then_some(Loss::OutOfPieces));
        loss.map_or(Ok(()), |loss| self.end(Status::Lost(loss)))
    }

    fn step(&mut self, played: Move, Arrival { lifted, cells, loss, .. }: Arrival) -> Result<(), H::Error> {
        if !lifted.is_empty() {
            self.record(Event::Fall(lifted));
        }
        self.record(Event::Land(cells.clone()));
        if let Move::Place { drop_points, .. } = played {
            let paid = if self.state.setup.mode == Mode::Puzzle { 0 } else { drop_points };
            self.announce(Cue::Lock { cells: &cells }, paid.into())?;
        } else {
            self.announce(Cue::Garbage { cells: &cells }, 0)?;
        }
        if let Some(event) = self.state.family().judge(&mut self.state, Some(played)) {
            self.state.score = self.state.score.saturating_add(event.points());
            self.record(event);
        }
        self.chain()?;

        for (_, cell) in self.turn.links().flat_map(Link::removed) {
            self.state.removed[cell.index()] += 1;
        }
        let chain = self.turn.links().count();
        self.state.best_chain = self.state.best_chain.max(chain);
        let erased = self.turn.links().map(Link::erased).sum();
        self.announce(Cue::TurnEnd { chain, erased, points: self.turn.points() }, 0)?;

        match self.verdict(loss) {
            Status::Playing => Ok(()),
            status => self.end(status),
        }
    }

    /// The goal is tested before death: a step that meets it wins even from a full column.
    fn verdict(&self, loss: Option<Loss>) -> Status {
        let links: Vec<&Link> = self.turn.links().collect();
        let goals = &self.state.setup.goals;
        if !goals.is_empty() && goals.iter().all(|goal| goal.is_met(&self.state, &links)) {
            Status::Won
        } else if let Some(loss) = loss.or_else(|| self.state.family().blockage(&self.state)) {
            Status::Lost(loss)
        } else if self.state.next_step().is_none() {
            Status::Lost(Loss::OutOfPieces)
        } else {
            Status::Playing
        }
    }

    fn end(&mut self, status: Status) -> Result<(), H::Error> {
        self.state.status = status;
        let pieces_left = self.state.pieces_left();
        self.announce(Cue::End { won: status == Status::Won, pieces_left }, 0)
    }

    fn chain(&mut self) -> Result<(), H::Error> {
        let family = self.state.family();
        let mut chain = 0;
        while let Some((mut link, base)) = family.find_link(&self.state, chain + 1) {
            chain += 1;
            for group in &mut link.groups {
                group.payment = self.pay(Cue::Erase { group, chain }, 0)?;
            }
            link.payment = self.pay(Cue::Chain { link: &link }, base)?;
            link.apply_to(&mut self.state.grid);
            let falls = family.settle(&mut self.state.grid, Some(&link));
            self.turn.events.push(Event::Link(link));
            self.note_falls(falls);
        }
        if chain > 0 && self.state.grid.is_empty() {
            self.announce(Cue::Zenkeshi { chain }, family.all_clear_score(&self.state))?;
        }
        Ok(())
    }

    fn note_falls(&mut self, falls: Vec<Fall>) {
        if !falls.is_empty() {
            self.turn.events.push(Event::Fall(falls));
        }
    }

    fn record(&mut self, event: Event) {
        event.apply_to(&mut self.state.grid);
        self.turn.events.push(event);
    }

    fn pay(&mut self, cue: Cue<'_>, base: i64) -> Result<Payment, H::Error> {
        let mut payment = Payment::of(base);
        self.hooks.fire(&self.state, cue, &mut payment)?;
        self.state.score = self.state.score.saturating_add(payment.points);
        Ok(payment)
    }

    /// Pays for something outside a link, and records it unless nothing came of it.
    fn announce(&mut self, cue: Cue<'_>, base: i64) -> Result<(), H::Error> {
        let payment = self.pay(cue, base)?;
        if payment != Payment::default() {
            self.record(Event::Paid(cue.hook(), payment));
        }
        Ok(())
    }
}
