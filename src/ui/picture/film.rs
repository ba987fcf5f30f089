//! A game being played, as a GIF of what the window would show.

use std::ops::Range;
use std::sync::Arc;

use super::gif_painter::GifPainter;
use super::gif_writer::{GifWriter, Samples};
use super::saving::{FileBytes, report_to};
use super::still::Still;
use super::{Progress, Stopped, report};
use crate::formats::replay::{MAX_FRAMES, Round, round_wins};
use crate::host::{Context, Task};
use crate::mods::game::{Failure, GameConfig};
use crate::mods::lua::Script;
use crate::play::realtime::{FRAMES_PER_SECOND, Simulation, Snapshot};
use crate::rules::Move;
use crate::rules::level::Level;

const MAX_MINUTES: u32 = 5;
const MAX_FILM_FRAMES: u32 = MAX_MINUTES * 60 * FRAMES_PER_SECOND;

/// How many of the game's frames pass from one picture of the GIF to the next.
const FRAMES_PER_PICTURE: usize = 4;

/// How much longer the first and the last picture stay, in hundredths of a second.
const REST: u16 = 70;

/// About how many pictures the palette is made from.
const SAMPLED_PICTURES: usize = 12;

/// The frames that are shown before a chain's piece locks, and after the end of a chain or a game.
const MARGIN_FRAMES: u32 = 50;

/// The time that a timed game's move is given when it has no frame of its own, and each link of the turn before.
const FRAMES_PER_MOVE: u32 = 50;
const FRAMES_PER_LINK: u32 = 60;

/// The part of a game that a GIF shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Span {
    /// These frames of the game, as far as it has them.
    Frames(Range<u32>),
    /// The turn with the most links. Among equals it is the one with the most points, and then the first.
    BestChain,
}

impl Span {
    pub const WHOLE: Self = Self::Frames(0..MAX_FRAMES);
}

/// A game that can be filmed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Film {
    source: Source,
    /// The rounds that each side has won before this one.
    wins: [usize; 2],
}

#[derive(Clone, Serialize, Deserialize)]
enum Source {
    Moves(Still),
    Round { level: Arc<Level>, scripts: Vec<Script>, round: Round },
}

/// What is found out by playing a game through before it is filmed.
struct Survey {
    frames: Range<u32>,
    /// For each board whose mods put readouts beside it, a frame that shows some.
    with_readouts: Vec<Option<Snapshot>>,
}

impl Film {
    /// A film of moves that have no timing. They are played slowly enough to follow.
    pub fn of_moves(config: GameConfig, moves: Vec<Move>) -> Self {
        Self { source: Source::Moves(Still { config, moves }), wins: [0; 2] }
    }

    /// A film of the last of `rounds`.
    pub fn of_rounds(level: Arc<Level>, scripts: Vec<Script>, rounds: &[Round]) -> Option<Self> {
        let (round, earlier) = rounds.split_last()?;
        let wins = round_wins(earlier.iter().map(|round| round.winner));
        Some(Self { source: Source::Round { level, scripts, round: round.clone() }, wins })
    }

    /// One board as it stands at a frame of the game.
    pub fn still_at(&self, side: usize, frame: u32) -> Result<Still, Failure> {
        let mut simulation = self.paced()?.start();
        simulation.is_unseen = true;
        simulation.run_blocking(frame)?;
        let session = &simulation.slots[side].session;
        let moves = session.record().map(|record| record.moves()).unwrap_or_default();
        Ok(Still { config: session.config().clone(), moves })
    }

    /// The bytes of a GIF of `span`.
    pub fn gif(&self, span: &Span, progress: Progress) -> FileBytes {
        let film = self.paced().map_err(Stopped::by)?;
        let Survey { frames, with_readouts } = film.survey(span, progress)?;
        let count = frames.len().div_ceil(FRAMES_PER_PICTURE);

        let mut painter = None;
        let mut samples = Samples::default();
        let sample_stride = FRAMES_PER_PICTURE * count.div_ceil(SAMPLED_PICTURES);
        film.play(frames.clone(), sample_stride, |simulation| {
            let painter =
                painter.get_or_insert_with(|| GifPainter::new(simulation, film.wins, &with_readouts));
            samples.add(&painter.render(simulation));
            report(progress, 0.0)
        })?;
        let mut painter = painter.ok_or_else(|| Stopped::by(t!("the game is over by then")))?;

        let mut writer = GifWriter::new(painter.size(), &samples).map_err(Stopped::by)?;
        let mut done = 0;
        film.play(frames, FRAMES_PER_PICTURE, |simulation| {
            let rest = if done == 0 || done + 1 == count { REST } else { 0 };
            writer.add(painter.render(simulation), delay_of_picture(done) + rest).map_err(Stopped::by)?;
            done += 1;
            report(progress, done as f32 / count as f32)
        })?;
        writer.finish().map_err(Stopped::by)
    }

    /// The same film, with a frame for each move that needs one. An illegal move is refused by name.
    fn paced(&self) -> Result<Self, Failure> {
        let Source::Moves(still) = &self.source else { return Ok(self.clone()) };
        let record = still.play()?;
        let mut moves = Vec::new();
        let mut frame = 0;
        for (before, turn) in record.turns.iter().zip(&record.turns[1..]) {
            if !still.config.level.is_untimed() {
                frame += FRAMES_PER_MOVE + FRAMES_PER_LINK * before.links().count() as u32;
            }
            moves.extend(turn.played.map(|played| played.at(frame)));
        }
        Ok(Self::of_moves(still.config.clone(), moves))
    }

    fn start(&self) -> Simulation {
        match &self.source {
            Source::Moves(Still { config, moves }) => Simulation::showing(config.clone(), moves.clone()),
            Source::Round { level, scripts, round } => Simulation::replaying(level, scripts, round),
        }
    }

    /// Plays the game unseen, to find the frames of `span` and the room that its boards need.
    fn survey(&self, span: &Span, progress: Progress) -> Result<Survey, Stopped> {
        let mut simulation = self.start();
        simulation.is_unseen = true;
        let last_frame = match span {
            Span::Frames(wanted) => wanted.end.min(wanted.start.saturating_add(MAX_FILM_FRAMES + 1)),
            Span::BestChain => MAX_FRAMES,
        };
        let mut best_chain = BestChain::default();
        let mut with_readouts = vec![None; simulation.slots.len()];
        while simulation.frame < last_frame && !simulation.is_finished() {
            simulation.step_blocking().map_err(Stopped::by)?;
            best_chain.watch(&simulation);
            for (slot, example) in simulation.slots.iter().zip(&mut with_readouts) {
                let has_readouts = slot.board_loop.as_ref().is_some_and(|it| it.scene.overlay.has_readouts());
                if has_readouts && example.is_none() {
                    *example = Some(simulation.snapshot());
                }
            }
            report(progress, 0.0)?;
        }

        let frames = match span {
            Span::Frames(wanted) => wanted.start..wanted.end.min(simulation.frame + MARGIN_FRAMES),
            Span::BestChain if best_chain.frames.is_empty() => {
                return Err(Stopped::by(t!("nothing pops in this game")));
            }
            Span::BestChain => best_chain.frames,
        };
        if frames.len() > MAX_FILM_FRAMES as usize {
            let cause = t!("a GIF holds at most %{count} minutes; choose a part", count = MAX_MINUTES);
            return Err(Stopped::by(cause));
        }
        Ok(Survey { frames, with_readouts })
    }

    /// Plays the game, and calls `show` at every `stride` frames of `frames`.
    fn play(
        &self,
        frames: Range<u32>,
        stride: usize,
        mut show: impl FnMut(&Simulation) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut simulation = self.start();
        simulation.wait_for_jobs().map_err(Stopped::by)?;
        for frame in frames.step_by(stride.max(1)) {
            while simulation.frame < frame {
                simulation.set_next_seen_frame(frame);
                simulation.step_blocking().map_err(Stopped::by)?;
            }
            show(&simulation)?;
        }
        Ok(())
    }
}

/// How long the picture with this index stays, in hundredths of a second.
///
/// A GIF has no finer unit, so the delays differ from picture to picture, and add up to the game's own time.
pub(super) fn delay_of_picture(index: usize) -> u16 {
    let start_of = |index: usize| 100 * index * FRAMES_PER_PICTURE / FRAMES_PER_SECOND as usize;
    (start_of(index + 1) - start_of(index)) as u16
}

/// Asks for the GIF of a part of a film.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct MakeGif(pub Film, pub Span);

impl Task for MakeGif {
    type Answer = FileBytes;
    type State = ();

    fn run(self, (): &mut (), context: &Context<FileBytes>) {
        let Self(film, span) = self;
        context.send(film.gif(&span, &mut report_to(context)));
    }
}

/// The best chain that has been seen so far.
#[derive(Default)]
struct BestChain {
    links_and_points: (usize, i64),
    side_and_turn: (usize, usize),
    /// Empty until something has popped.
    frames: Range<u32>,
}

impl BestChain {
    /// Looks at the frame that has just been played.
    fn watch(&mut self, simulation: &Simulation) {
        for (side, slot) in simulation.slots.iter().enumerate() {
            let is_animating =
                slot.board_loop.as_ref().is_some_and(|board_loop| board_loop.is_animating_turn());
            let Some(record) = slot.session.record().filter(|_| is_animating) else { continue };
            let Some(turn) = record.turns.last().filter(|turn| turn.links().next().is_some()) else {
                continue;
            };
            let links_and_points = (turn.links().count(), turn.points());
            let side_and_turn = (side, record.state.turn);
            let end = simulation.frame + MARGIN_FRAMES;
            if self.frames.is_empty() || links_and_points > self.links_and_points {
                let start = simulation.frame.saturating_sub(MARGIN_FRAMES);
                *self = Self { links_and_points, side_and_turn, frames: start..end };
            } else if side_and_turn == self.side_and_turn {
                self.frames.end = end;
            }
        }
    }
}
