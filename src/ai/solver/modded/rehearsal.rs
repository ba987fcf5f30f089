//! Plays each solution under mods that could not change it, to find out whether one of them fails in it.

use super::stepped::{Node, Stepped};
use crate::ai::solver::Model;
use crate::mods::game::{Failure, Position, Stepper};
use crate::rules::Move;
use crate::text::Problem;

pub struct Rehearsal<'a> {
    stepped: Stepped<'a>,
    /// Each move of the last line, with where it led. The next line usually starts with the same moves.
    last_line: Vec<(Move, Node)>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(stepper: &'a mut Stepper, root: &'a Position, on_slowness: &'a dyn Fn(&Problem)) -> Self {
        Self { stepped: Stepped::new(stepper, root, on_slowness), last_line: Vec::new() }
    }

    /// Plays `line` from the root, and fails if a mod does.
    pub fn play(&mut self, line: &[Move]) -> Result<(), Failure> {
        let shared =
            self.last_line.iter().zip(line).take_while(|((known, _), played)| known == *played).count();
        self.last_line.truncate(shared);
        for &played in &line[shared..] {
            let next = match self.last_line.last() {
                Some((_, node)) => self.stepped.step(node, played)?,
                None => self.stepped.step(&self.stepped.root(), played)?,
            };
            self.last_line.push((played, next));
        }
        Ok(())
    }
}
