//! Finds what the mods pay for chains by firing some.

use super::Weights;
use super::beam::Beam;
use super::guess::even_pairs;
use super::model::{Model, Node};
use super::prices::{LONGEST, MOST_POINTS, Prices, WHOLE};
use crate::ai::bitboard::field::placement_at;
use crate::ai::cpu::Observation;
use crate::ai::cpu::stepper::Trials;
use crate::rules::{Event, Grid, Move, Turn};

/// The beam that builds the chains to be priced.
const SAMPLE_WIDTH: usize = 12;
const SAMPLE_PAIRS: usize = 36;

/// A chain that has been fired under the mods.
#[derive(Clone, Copy, Default)]
struct Sample {
    points: i64,
    /// What the rule set alone would have paid.
    base: i64,
    blobs: usize,
}

impl Sample {
    fn of(turn: &Turn) -> Self {
        Self {
            points: turn.points().clamp(0, MOST_POINTS),
            base: turn.events.iter().map(Event::base_points).sum(),
            blobs: turn.links().map(|link| link.erased()).sum(),
        }
    }
}

impl Prices {
    pub fn measure<M: Model>(
        model: &mut M,
        weights: &Weights,
        observation: &Observation,
        trials: &mut Trials<'_>,
    ) -> Self {
        let mut samples = [None; LONGEST + 1];
        for (state, played) in chain_of_each_length(model, weights, observation) {
            let from = trials.root.with_state(state);
            let Some((_, turn)) = trials.play_or_estimate(&from, played) else { continue };
            samples[turn.links().count().min(LONGEST)].get_or_insert(Sample::of(&turn));
        }
        let known: Vec<(usize, Sample)> = (1..=LONGEST).filter_map(|it| Some((it, samples[it]?))).collect();
        // Where nothing pays, a long chain is as good an aim as any.
        if known.iter().all(|(_, sample)| sample.points == 0) {
            return Self::USUAL;
        }
        let ratio = |links: usize| {
            let (_, sample) = known.iter().rfind(|(known, _)| *known <= links).unwrap_or(&known[0]);
            sample.points * WHOLE / sample.base.max(1)
        };
        let best = known.iter().max_by_key(|(_, sample)| sample.points * WHOLE / sample.blobs.max(1) as i64);
        // Among the longest few, which is best is a matter of how they were built.
        let best = best.filter(|(links, _)| links + 2 < known[known.len() - 1].0);
        let best_chain = best.map(|(links, sample)| (*links, sample.points));
        Self { ratios: std::array::from_fn(ratio), best_chain, all_clear: 0 }
    }
}

/// Builds from an empty board, and returns the plainest chain of each length that it comes upon, ready to fire.
fn chain_of_each_length<M: Model>(
    model: &mut M,
    weights: &Weights,
    observation: &Observation,
) -> Vec<(crate::rules::State, Move)> {
    let (settings, mut found) = (observation.game.settings(), [const { None }; LONGEST + 1]);
    let start = Node::of(model.board(&Grid::new(settings.width, settings.rows())));
    let mut beam = Beam::new(model, weights, SAMPLE_WIDTH, vec![start]);
    beam.select();
    for step in even_pairs(&mut observation.dice.clone(), settings.colors, SAMPLE_PAIRS) {
        beam.advance(&step, |parent, placed| {
            let plainest: &mut Option<(i64, _, _, _)> = &mut found[placed.links.min(LONGEST)];
            if !placed.is_all_clear && plainest.as_ref().is_none_or(|(points, ..)| placed.points < *points) {
                *plainest = Some((placed.points, parent.board, step.clone(), placed.place));
            }
        });
    }
    let ready =
        |(_, board, step, place)| (observation.imagine(model.grid(&board), step), placement_at(place).into());
    found.into_iter().flatten().map(ready).collect()
}
