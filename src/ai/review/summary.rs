//! What the judged moves of a game add up to: its accuracy, its key moments, and what to work on.

use super::lesson::Lesson;
use super::{Blame, JudgedMove, Measure, Mistake, Pace};

/// How many mistakes are picked out as key moments.
const KEY_MOMENTS: usize = 3;

/// Fewer moves say too little about a player.
const MIN_GRADED_MOVES: usize = 5;

/// A game has an accuracy only if the CPU can judge this many of each hundred moves.
const MIN_GRADED_PERCENT: usize = 75;

/// No mistake counts for more toward the advice, so that a habit outweighs the move that ended the game.
const MAX_COUNTED_LOSS: i32 = 3000;

/// Why a game has no accuracy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoAccuracy {
    TooShort,
    Puzzle,
    /// The CPU has no model of the game's mods, or of its board.
    UnknownRules,
}

impl NoAccuracy {
    pub fn reason(self) -> &'static str {
        match self {
            Self::TooShort => t!("This game is too short to have an accuracy."),
            Self::Puzzle => t!("A puzzle has no accuracy. Only the move that lost it is a mistake."),
            Self::UnknownRules => t!("The CPU cannot judge play under these rules, so there is no accuracy."),
        }
    }
}

/// The mean grade of the moves, from 0 to 100, to one decimal place.
pub fn accuracy<'a>(moves: impl Iterator<Item = &'a JudgedMove> + Clone) -> Result<f64, NoAccuracy> {
    let count = moves.clone().count();
    let grades: Vec<u32> = moves.clone().filter_map(|judged| judged.grade).collect();
    if moves
        .clone()
        .any(|judged| judged.before.setup.mode.has_fixed_queue() && !judged.before.setup.goals.is_empty())
    {
        Err(NoAccuracy::Puzzle)
    } else if 100 * grades.len() < MIN_GRADED_PERCENT * count {
        Err(NoAccuracy::UnknownRules)
    } else if grades.len() < MIN_GRADED_MOVES {
        Err(NoAccuracy::TooShort)
    } else {
        let share =
            f64::from(grades.iter().sum::<u32>()) / f64::from(JudgedMove::FULL_GRADE) / grades.len() as f64;
        Ok((1000.0 * share).round() / 10.0)
    }
}

/// The moves that were mistakes, in order.
pub fn mistakes(moves: &[JudgedMove]) -> impl Iterator<Item = (&JudgedMove, &Blame)> {
    moves.iter().filter_map(|judged| Some((judged, judged.blame.as_ref()?)))
}

/// The few mistakes that mattered most, worst first. Each teaches another lesson.
pub fn key_moments(moves: &[JudgedMove]) -> Vec<(&JudgedMove, &Blame)> {
    let mut left: Vec<_> = mistakes(moves).collect();
    let is_the_end = |blame: &Blame| blame.mistake == Mistake::LostTheGame;
    if left.iter().any(|(_, blame)| Lesson::of(blame.mistake) == Lesson::Danger && !is_the_end(blame)) {
        // The move that led into danger teaches more than the last one.
        left.retain(|(_, blame)| !is_the_end(blame));
    }
    let mut moments = Vec::new();
    while moments.len() < KEY_MOMENTS
        && let Some(&(judged, worst)) = left.iter().min_by_key(|(_, blame)| -blame.loss)
    {
        moments.push((judged, worst));
        left.retain(|(_, blame)| Lesson::of(blame.mistake) != Lesson::of(worst.mistake));
    }
    moments
}

/// One sentence on what to work on. `pace` is that of a race. `None` if too little could be judged.
pub fn advice(moves: &[JudgedMove], measure: Measure, pace: Option<&Pace>) -> Option<&'static str> {
    if pace.is_some_and(Pace::is_spoiled_by_pauses) {
        return Some(t!("Pause less: choose the place of the next piece while you move this one."));
    }
    let mut costs: Vec<(Lesson, i32)> = Vec::new();
    for (_, blame) in mistakes(moves) {
        let lesson = Lesson::of(blame.mistake);
        // Nothing else matters to a player who dies with the chain that would have saved them.
        let is_decisive = matches!(blame.mistake, Mistake::HeldTooLong(_));
        let loss = if is_decisive { blame.loss } else { blame.loss.min(MAX_COUNTED_LOSS) };
        match costs.iter_mut().find(|(known, _)| *known == lesson) {
            Some((_, cost)) => *cost += loss,
            None => costs.push((lesson, loss)),
        }
    }
    if let Some((lesson, _)) = costs.into_iter().max_by_key(|&(_, cost)| cost) {
        return Some(lesson.advice(measure));
    }
    accuracy(moves.iter()).ok()?;
    Some(t!("No move was a clear mistake, so work on your speed."))
}
