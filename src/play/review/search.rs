//! The player's own search for a better move, before a review shows one.

use super::ReviewRequest;
use crate::ai::review::{JudgedMove, Mistake};
use crate::host::Job;
use crate::mods::game::Failure;
use crate::rules::{Facing, Move, Pos, Turning};

/// A move with at least this grade is as good as the review's own.
const GOOD_GRADE: u32 = JudgedMove::FULL_GRADE * 4 / 5;

/// A way to choose another place for the piece.
#[derive(Clone, Copy)]
pub enum Steer {
    Left,
    Right,
    Turn(Turning),
    /// Goes through the places in the same columns: under an overhang, and with a spin.
    Lower,
    Hold,
    /// Goes to the place that is nearest to a square.
    At(Pos),
}

/// What the review says of a move that the player has tried.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// It is the review's own better move.
    Found,
    Good,
    /// It is no mistake, but another move is better.
    Fair,
    Mistake(Mistake),
    Failed(String),
}

/// A legal placement of the piece.
#[derive(Clone, Copy)]
struct Place {
    played: Move,
    facing: Facing,
    /// Its leftmost column.
    left: usize,
    /// Twice the mean column and twice the mean row of its cells.
    middle: [usize; 2],
}

impl Place {
    fn is_held(&self) -> bool {
        self.played.finesse().hold
    }

    /// Whether the piece gets there by a slide or a spin, and not by a drop.
    fn is_tucked(&self) -> bool {
        let details = self.played.finesse();
        details.row.is_some() || details.spin.is_some()
    }
}

/// A piece that the player moves over the board of a mistake, and the review's verdict on its place.
pub struct MoveSearch {
    places: Vec<Place>,
    /// The index of the place that the piece is at.
    aimed: usize,
    best: Move,
    turn: usize,
    request: ReviewRequest,
    job: Option<Job<ReviewRequest>>,
    /// `None` until the aimed move has been checked.
    pub verdict: Option<Verdict>,
}

impl MoveSearch {
    /// Starts at the move that was played.
    pub(super) fn new(judged: &JudgedMove, request: &ReviewRequest) -> Option<Self> {
        let best = judged.blame.as_ref()?.best;
        let place = |played: Move| {
            let Move::Place { placement, .. } = played else { return None };
            let cells = judged.before.landing(played).ok()?;
            let left = cells.iter().map(|cell| cell.to.x).min()?;
            let sums = cells.iter().fold([0, 0], |[x, y], cell| [x + cell.to.x, y + cell.to.y]);
            Some(Place {
                played,
                facing: placement.facing,
                left,
                middle: sums.map(|sum| 2 * sum / cells.len()),
            })
        };
        place(best)?;
        let places: Vec<Place> = judged.before.moves().into_iter().filter_map(place).collect();
        let aimed = places.iter().position(|place| place.played == judged.played).unwrap_or(0);
        places.get(aimed)?;
        Some(Self {
            places,
            aimed,
            best,
            turn: judged.before.turn,
            request: request.clone(),
            job: None,
            verdict: None,
        })
    }

    /// The move that the piece is aimed at.
    pub fn aimed(&self) -> Move {
        self.places[self.aimed].played
    }

    pub fn can_hold(&self) -> bool {
        self.places.iter().any(Place::is_held)
    }

    /// Whether there is a place under an overhang, or one with a spin.
    pub fn can_tuck(&self) -> bool {
        self.places.iter().any(Place::is_tucked)
    }

    pub fn steer(&mut self, steer: Steer) {
        let costs = (0..self.places.len()).filter_map(|index| Some((self.cost(steer, index)?, index)));
        if let Some((_, index)) = costs.min()
            && index != self.aimed
        {
            self.aimed = index;
            self.job = None;
            self.verdict = None;
        }
    }

    /// How far the place with this index is from where `steer` means to go. `None` if it cannot go there.
    fn cost(&self, steer: Steer, index: usize) -> Option<[usize; 3]> {
        let from = self.places[self.aimed];
        let to = self.places[index];
        let is_same_piece = to.is_held() == from.is_held();
        let is_same_way_up = is_same_piece && to.facing == from.facing;
        let across = to.left.abs_diff(from.left);
        let tuck = usize::from(to.is_tucked());
        match steer {
            Steer::Left if is_same_way_up && to.left < from.left => Some([across, tuck, 0]),
            Steer::Right if is_same_way_up && to.left > from.left => Some([across, tuck, 0]),
            Steer::Turn(turning) if is_same_piece => {
                let mut facings =
                    std::iter::successors(Some(from.facing), |facing| Some(facing.turned(turning)));
                facings.next();
                Some([facings.position(|facing| facing == to.facing)?, across, tuck])
            }
            Steer::Lower if is_same_way_up && across == 0 => {
                Some([usize::from(index <= self.aimed), index, 0])
            }
            Steer::Hold if !is_same_piece => Some([to.facing as usize, across, tuck]),
            Steer::At(pos) if is_same_way_up => {
                Some([to.middle[0].abs_diff(2 * pos.x), to.middle[1].abs_diff(2 * pos.y), tuck])
            }
            _ => None,
        }
    }

    /// Has the aimed move judged as the played ones were.
    pub fn check(&mut self) {
        if self.aimed() == self.best {
            self.verdict = Some(Verdict::Found);
        } else if self.verdict.is_none() && self.job.is_none() {
            let trial = Some((self.turn, self.aimed()));
            self.job = Some(Job::start(ReviewRequest { trial, ..self.request.clone() }));
        }
    }

    pub fn is_checking(&self) -> bool {
        self.job.is_some()
    }

    /// Takes in the verdict. It never waits.
    pub fn poll(&mut self) {
        let Some(answer) = self.job.as_ref().and_then(Job::poll) else { return };
        self.job = None;
        self.verdict = Some(match answer.map_err(Failure::from).flatten() {
            Ok(JudgedMove { blame: Some(blame), .. }) => Verdict::Mistake(blame.mistake),
            Ok(JudgedMove { grade: Some(grade), .. }) if grade < GOOD_GRADE => Verdict::Fair,
            Ok(_) => Verdict::Good,
            Err(failure) => Verdict::Failed(failure.to_string()),
        });
    }
}
