//! A game being played, as a GIF of what the window would show.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::{Color32, Rect, Ui, UiBuilder, Vec2, pos2, vec2};

use super::camera::Camera;
use super::card::Caption;
use super::gif_writer::{GifWriter, Samples};
use super::raster::Raster;
use super::still::Still;
use super::{Progress, Stopped};
use crate::formats::replay::{MAX_FRAMES, Round};
use crate::mods::game::GameConfig;
use crate::mods::lua::Script;
use crate::play::realtime::Simulation;
use crate::rules::level::Level;
use crate::rules::{Move, State};
use crate::ui::paint;
use crate::ui::stage::{self, Stand};

const MOST_MINUTES: u32 = 5;
const MOST_FRAMES: u32 = MOST_MINUTES * 60 * 60;

/// The game's frames in one of the GIF's, and how long that is in hundredths of a second.
const STRIDE: (usize, u16) = (4, 7);
/// How much longer the first and the last frame stay, in hundredths of a second.
const REST: u16 = 70;
/// About how many frames the palette is made from.
const SAMPLED: usize = 12;

/// The frames that are shown before a chain's piece locks, and after the last link.
const LEAD: u32 = 50;
/// The frames before a film in which a recorded piece is steered, so that it is where it was.
const RUN_UP: u32 = 90;

/// The boards are laid out in this much room, and the picture is then cut to them.
const STAGE: Vec2 = vec2(900.0, 440.0);
/// One flat color, since a GIF has too few for a backdrop.
const GROUND: Color32 = Color32::from_rgb(34, 29, 76);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    /// In frames of the game. It ends when the game does, if that is sooner.
    Frames(Range<u32>),
    /// The first of the turns that have the most links, and of those the most points.
    BestChain,
}

impl Span {
    pub const WHOLE: Self = Self::Frames(0..MAX_FRAMES);
}

#[derive(Clone)]
enum Source {
    Moves(Still),
    Round { level: Arc<Level>, scripts: Vec<Script>, round: Round, wins: [usize; 2] },
}

#[derive(Clone)]
pub struct Film(Source);

impl Film {
    /// Moves with no timing, which are played slowly enough to follow.
    pub fn of_moves(config: GameConfig, moves: Vec<Move>) -> Self {
        Self(Source::Moves(Still { config, moves }))
    }

    /// The last of `rounds`.
    pub fn of_rounds(level: Arc<Level>, scripts: Vec<Script>, rounds: &[Round]) -> Option<Self> {
        let (round, before) = rounds.split_last()?;
        let wins = [0, 1].map(|side| before.iter().filter(|round| round.winner == Some(side)).count());
        Some(Self(Source::Round { level, scripts, round: round.clone(), wins }))
    }

    /// One board as it stands at a frame of the game.
    pub fn still_at(&self, side: usize, frame: u32) -> Result<Still, String> {
        let mut simulation = self.checked()?.start();
        simulation.is_unseen = true;
        simulation.rush(frame).map_err(|failure| failure.to_string())?;
        let session = &simulation.slots[side].session;
        Ok(Still {
            config: session.config().clone(),
            moves: session.record().map(|it| it.moves()).unwrap_or_default(),
        })
    }

    pub fn gif(&self, span: &Span, progress: Progress) -> Result<Vec<u8>, Stopped> {
        let film = self.checked().map_err(Stopped::Failed)?;
        let frames = film.scout(span, progress)?;
        let count = frames.len().div_ceil(STRIDE.0);
        let mut set = None;
        let mut samples = Samples::default();
        film.play(frames.clone(), STRIDE.0 * count.div_ceil(SAMPLED), |simulation| {
            samples.add(&set.get_or_insert_with(|| Set::new(&film, simulation)).shoot(simulation));
            Stopped::unless(progress(0.0))
        })?;
        let mut set = set.ok_or_else(|| Stopped::by(t!("the game is over by then")))?;
        let mut writer = GifWriter::new(set.background.size, &samples).map_err(Stopped::by)?;
        let mut done = 0;
        film.play(frames, STRIDE.0, |simulation| {
            done += 1;
            let delay = STRIDE.1 + if done == 1 || done == count { REST } else { 0 };
            writer.add(set.shoot(simulation), delay).map_err(Stopped::by)?;
            Stopped::unless(progress(done as f32 / count as f32))
        })?;
        writer.finish().map_err(Stopped::by)
    }

    /// Refuses an illegal move by name, and outside a puzzle gives each move a frame to lock at.
    fn checked(&self) -> Result<Self, String> {
        let Source::Moves(still) = &self.0 else { return Ok(self.clone()) };
        let record = still.play()?;
        let mut frame = 0;
        let paced = record.turns.iter().zip(&record.turns[1..]).filter_map(|(before, turn)| {
            frame += 50 + 60 * before.links().count() as u32;
            Some(turn.played?.at(if still.config.level.is_untimed() { 0 } else { frame }))
        });
        Ok(Self::of_moves(still.config.clone(), paced.collect()))
    }

    fn start(&self) -> Simulation {
        match &self.0 {
            Source::Moves(Still { config, moves }) => Simulation::showing(config.clone(), moves.clone()),
            Source::Round { level, scripts, round, .. } => Simulation::replaying(level, scripts, round),
        }
    }

    /// Plays the game unseen, to find the frames of `span`.
    fn scout(&self, span: &Span, progress: Progress) -> Result<Range<u32>, Stopped> {
        let mut simulation = self.start();
        simulation.is_unseen = true;
        let last = match span {
            Span::Frames(wanted) => wanted.end.min(wanted.start.saturating_add(MOST_FRAMES + 1)),
            Span::BestChain => MAX_FRAMES,
        };
        let mut best = BestChain::default();
        while simulation.frame < last && !simulation.is_over() && !simulation.is_played_out() {
            simulation.roll().map_err(Stopped::by)?;
            best.watch(&simulation);
            Stopped::unless(progress(0.0))?;
        }
        let end = simulation.frame + LEAD;
        let frames = match span {
            Span::Frames(wanted) => wanted.start..wanted.end.min(end),
            Span::BestChain if best.frames.is_empty() => {
                return Err(Stopped::by(t!("nothing pops in this game")));
            }
            Span::BestChain => best.frames,
        };
        if frames.len() > MOST_FRAMES as usize {
            return Err(Stopped::by(t!(
                "a GIF holds at most %{count} minutes; choose a part",
                count = MOST_MINUTES
            )));
        }
        Ok(frames)
    }

    fn play(
        &self,
        frames: Range<u32>,
        stride: usize,
        mut show: impl FnMut(&Simulation) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut simulation = self.start();
        simulation.rush(0).map_err(Stopped::by)?;
        for frame in frames.step_by(stride.max(1)) {
            while simulation.frame < frame {
                simulation.is_unseen = frame - simulation.frame > RUN_UP;
                simulation.roll().map_err(Stopped::by)?;
            }
            show(&simulation)?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct BestChain {
    /// Its links and its points.
    worth: (usize, i64),
    /// Its side and its turn.
    turn: (usize, usize),
    frames: Range<u32>,
}

impl BestChain {
    fn watch(&mut self, simulation: &Simulation) {
        for (side, slot) in simulation.slots.iter().enumerate() {
            let is_shown = slot.board_loop.as_ref().is_some_and(|board_loop| board_loop.is_playing_out());
            let Some(turns) = slot.session.record().filter(|_| is_shown).map(|it| &it.turns) else {
                continue;
            };
            let worth = turns.last().map_or((0, 0), |turn| (turn.links().count(), turn.points()));
            if worth.0 > 0 && (self.frames.is_empty() || worth > self.worth) {
                let start = simulation.frame.saturating_sub(LEAD);
                *self = Self { worth, turn: (side, turns.len()), frames: start..simulation.frame + LEAD };
            } else if self.turn == (side, turns.len()) {
                self.frames.end = simulation.frame + LEAD;
            }
        }
    }
}

/// What stays the same through a film.
struct Set {
    camera: Camera,
    /// With the caption on it.
    background: Raster,
    /// Where the boards are laid out. It reaches past both sides of the picture.
    stage: Rect,
    wins: [usize; 2],
}

impl Set {
    fn new(film: &Film, simulation: &Simulation) -> Self {
        let wins = if let Source::Round { wins, .. } = film.0 { wins } else { [0; 2] };
        let session = &simulation.slots[0].session;
        paint::wear(session.skin());
        let (mut camera, stage) = (Camera::new(), Rect::from_min_size(pos2(0.0, 0.0), STAGE));
        let shapes = camera.shapes(|ui| paint_stage(ui, stage, simulation, wins));
        let bounds =
            |clipped: &ClippedShape| clipped.shape.visual_bounding_rect().intersect(clipped.clip_rect);
        let used = shapes.iter().map(bounds).filter(Rect::is_positive).reduce(Rect::union).unwrap_or(stage);
        let width = (used.width() + 32.0).clamp(280.0, STAGE.x).round();
        let mut top = 0.0;
        let background = camera.shoot(GROUND, |ui| {
            if let Some(record) = session.record() {
                let start = State::new(record.state.setup.clone());
                let caption = Caption::new(ui.painter(), &session.config().level, &start, width, 0.64);
                caption.paint(ui.painter());
                top = caption.height();
            }
            vec2(width, top + STAGE.y)
        });
        let stage = stage.translate(vec2(width / 2.0 - used.center().x, top).round());
        Self { camera, background, stage, wins }
    }

    fn shoot(&mut self, simulation: &Simulation) -> Raster {
        let shapes = self.camera.shapes(|ui| paint_stage(ui, self.stage, simulation, self.wins));
        let mut raster = self.background.clone();
        self.camera.draw(shapes, &mut raster);
        raster
    }
}

fn paint_stage(ui: &mut Ui, area: Rect, simulation: &Simulation, wins: [usize; 2]) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(area));
    let (fields, contest) =
        (stage::fields(ui, simulation), simulation.slots[0].session.config().level.contest);
    Stand { simulation, picked: None, contest, wins }.paint(ui, &fields);
}
