//! The one transition that play, undo, replay and `run` all go through.

use std::sync::Arc;

use super::puyo::{self, Move, Step};
use super::{
    Cue, Event, Fall, Hooks, Illegal, Link, Loss, Mode, Opening, Payment, Setup, State, Status, Turn,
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
        let cells = self.landing(played).map_err(Refusal::Illegal)?;
        let mut run = Run::new(self.clone(), Some(played), hooks);
        run.step(played, cells).map_err(Refusal::Hook)?;
        Ok((run.state, run.turn))
    }

    /// Where the next step's cells would come to rest, if the move is legal.
    pub fn landing(&self, played: Move) -> Result<Vec<Fall>, Illegal> {
        let step = self.next_step().filter(|_| self.status == Status::Playing);
        match (step.ok_or(Illegal::Over(self.status))?, played) {
            (Step::Pair(pair), Move::Place { placement, .. }) => {
                self.reach().check(placement)?;
                Ok(puyo::land_pair(&self.grid, pair, placement))
            }
            (Step::Garbage(counts), Move::Garbage) => Ok(puyo::land_garbage(&self.grid, &counts)),
            (Step::Pair(_), Move::Garbage) => Err(Illegal::PairIsNext),
            (Step::Garbage(_), Move::Place { .. }) => Err(Illegal::GarbageIsNext),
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
    fn new(state: State, played: Option<Move>, hooks: &'a mut H) -> Self {
        Self { state, turn: Turn { played, events: Vec::new() }, hooks }
    }

    fn opening(&mut self) -> Result<(), H::Error> {
        let Setup { mode, opening, .. } = *self.state.setup;
        self.announce(Cue::Start { mode }, 0)?;
        self.settle();
        if opening == Opening::Resolve {
            self.chain()?;
        }
        match mode {
            Mode::Endless if self.state.is_topped_out() => self.end(Status::Lost(Loss::ToppedOut)),
            _ if self.state.next_step().is_none() => self.end(Status::Lost(Loss::OutOfPieces)),
            _ => Ok(()),
        }
    }

    fn step(&mut self, played: Move, cells: Vec<Fall>) -> Result<(), H::Error> {
        self.state.turn += 1;
        self.record(Event::Land(cells.clone()));
        match played {
            Move::Garbage => self.announce(Cue::Garbage { cells: &cells }, 0)?,
            Move::Place { drop_points, .. } => {
                let paid = if self.state.setup.mode == Mode::Puzzle { 0 } else { drop_points };
                self.announce(Cue::Lock { cells: &cells }, paid.into())?;
            }
        }
        self.chain()?;

        for (_, cell) in self.turn.links().flat_map(Link::removed) {
            self.state.removed[cell.index()] += 1;
        }
        let chain = self.turn.links().count();
        self.state.best_chain = self.state.best_chain.max(chain);
        let erased = self.turn.links().map(Link::erased).sum();
        self.announce(Cue::TurnEnd { chain, erased, points: self.turn.points() }, 0)?;

        match self.verdict() {
            Status::Playing => Ok(()),
            status => self.end(status),
        }
    }

    /// The goal is tested before death: a step that meets it wins even from a full column.
    fn verdict(&self) -> Status {
        let links: Vec<&Link> = self.turn.links().collect();
        let goals = &self.state.setup.goals;
        if !goals.is_empty() && goals.iter().all(|goal| goal.is_met(&self.state, &links)) {
            Status::Won
        } else if self.state.is_topped_out() {
            Status::Lost(Loss::ToppedOut)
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
        let settings = *self.state.settings();
        let mut chain = 0;
        while let Some(mut link) = puyo::find_link(&self.state.grid, &settings, chain + 1) {
            chain += 1;
            for group in &mut link.groups {
                group.payment = self.pay(Cue::Erase { group, chain }, 0)?;
            }
            let sizes = link.groups.iter().map(|group| group.cells.len());
            let base = puyo::link_score(settings.rules, chain, link.colors(), sizes);
            link.payment = self.pay(Cue::Chain { link: &link }, base)?;
            self.record(Event::Link(link));
            self.settle();
        }
        if chain > 0 && self.state.grid.is_empty() {
            self.announce(Cue::Zenkeshi { chain }, puyo::all_clear_score(settings.rules))?;
        }
        Ok(())
    }

    fn settle(&mut self) {
        let falls = self.state.grid.settle();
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
