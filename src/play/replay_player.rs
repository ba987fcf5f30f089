//! Moves about in one recorded round. Two jobs play it: one surveys all of it, and one shows the wanted frame.

use std::sync::Arc;

use crate::formats::replay::{MAX_FRAMES, Round};
use crate::host::{Context, Job, Task};
use crate::mods::game::GameConfig;
use crate::mods::lua::Script;
use crate::mods::media::Skin;
use crate::play::realtime::{CELEBRATION_FRAMES, Simulation, Snapshot, SoundCue, difference_from_record};
use crate::rules::Move;
use crate::rules::level::Level;

/// A jump of more frames than this is a seek, and makes no sound.
const MAX_HEARD_FRAMES: u32 = 48;

/// One round of a replay, with all that is needed to play it.
#[derive(Serialize, Deserialize)]
pub struct RecordedRound {
    pub level: Arc<Level>,
    pub scripts: Vec<Script>,
    pub round: Round,
}

impl RecordedRound {
    /// A simulation at the start of the round.
    pub fn start(&self) -> Simulation {
        Simulation::replaying(&self.level, &self.scripts, &self.round)
    }

    /// The game of one side.
    pub fn config(&self, side: usize) -> GameConfig {
        GameConfig::of_round(&self.level, side, &self.round, &self.scripts)
    }
}

/// What has been learned by playing a round through.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chart {
    /// The frames of the round, as far as it has been surveyed.
    pub length: u32,
    /// For each board, its score at each frame where that changes.
    pub scores: Vec<Vec<(u32, i64)>>,
    /// The frames at which any board becomes ready for a move.
    pub stops: Vec<u32>,
    /// Why the round cannot be played to its end, or how it differs from its record.
    pub failure: Option<String>,
    pub is_complete: bool,
}

pub struct ReplayPlayer {
    pub recorded: Arc<RecordedRound>,
    pub chart: Chart,
    survey: Job<Survey>,
    playback: Job<ShowFrame>,
    /// The frame that is to be shown. It may be past the end.
    pub wanted: u32,
    /// The frame that the playback job was last asked for.
    requested: u32,
    pub shown: Snapshot,
    pub skin: Skin,
    /// The sounds since the window last took them.
    pub cues: Vec<SoundCue>,
    /// Whether the playback job has yet to answer.
    is_waiting: bool,
}

impl ReplayPlayer {
    pub fn new(level: Arc<Level>, scripts: Vec<Script>, round: Round) -> Self {
        let recorded = Arc::new(RecordedRound { level, scripts, round });
        Self {
            survey: Job::start(Survey(recorded.clone())),
            playback: Job::start(ShowFrame { recorded: recorded.clone(), frame: 0 }),
            recorded,
            chart: Chart::default(),
            wanted: 0,
            requested: 0,
            shown: Snapshot::default(),
            skin: Skin::default(),
            cues: Vec::new(),
            is_waiting: true,
        }
    }

    /// Takes in the jobs' answers, and asks for the wanted frame. Returns whether more answers are to come.
    pub fn update(&mut self) -> bool {
        while !self.chart.is_complete
            && let Some(answer) = self.survey.poll()
        {
            match answer {
                Ok(chart) => self.chart = chart,
                Err(error) => {
                    self.chart.failure = Some(error.problem.to_string());
                    self.chart.is_complete = true;
                }
            }
        }
        if self.is_waiting
            && let Some(answer) = self.playback.poll()
        {
            self.is_waiting = false;
            match answer {
                Ok(frame) => {
                    self.shown = frame.snapshot;
                    self.skin = frame.skin;
                    self.cues = frame.cues;
                }
                Err(error) => self.chart.failure = Some(error.problem.to_string()),
            }
        }

        let frame = self.wanted.min(self.chart.length);
        if self.chart.is_complete {
            self.wanted = frame;
        }
        if frame != self.requested && !self.is_waiting {
            self.playback.send(ShowFrame { recorded: self.recorded.clone(), frame });
            self.requested = frame;
            self.is_waiting = true;
        }
        self.is_waiting || !self.chart.is_complete
    }

    /// Whether the last frame is being shown, and no other is wanted.
    pub fn is_at_end(&self) -> bool {
        let Chart { length, is_complete, .. } = self.chart;
        is_complete && !self.is_waiting && self.requested >= length && self.wanted >= length
    }

    /// Goes to the moment when the next piece comes.
    pub fn go_to_next_stop(&mut self) {
        let next = self.chart.stops.iter().find(|&&stop| stop > self.wanted);
        self.wanted = next.copied().unwrap_or(self.chart.length);
    }

    /// Goes back to the last moment when a piece came.
    pub fn go_to_previous_stop(&mut self) {
        let previous = self.chart.stops.iter().rfind(|&&stop| stop < self.wanted);
        self.wanted = previous.copied().unwrap_or(0);
    }

    /// The moves that `side` has made by the frame that is shown.
    pub fn moves_so_far(&self, side: usize) -> Option<Vec<Move>> {
        let count = self.shown.boards.get(side)?.board_loop.outcome().turn;
        Some(self.recorded.round.sides[side].moves.iter().copied().take(count).collect())
    }
}

/// Plays a round through, and answers with ever longer charts of it.
#[derive(Serialize, Deserialize)]
struct Survey(Arc<RecordedRound>);

impl Task for Survey {
    type Answer = Chart;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Chart>) {
        let mut simulation = self.0.start();
        simulation.is_unseen = true;
        let sides = simulation.slots.len();
        let mut chart = Chart { scores: vec![vec![(0, 0)]; sides], ..Chart::default() };
        let mut was_ready = vec![false; sides];
        while !chart.is_complete && !context.is_canceled() {
            chart.failure = simulation.step_blocking().err().map(|failure| failure.to_string());
            chart.add_frame(&simulation, &mut was_ready);
            if chart.is_complete && chart.failure.is_none() {
                let difference = difference_from_record(&simulation, &self.0.round);
                chart.failure =
                    difference.map(|cause| t!("It does not play as it was recorded: %{cause}", cause));
            }
            if chart.is_complete || chart.length.is_power_of_two() {
                context.send(chart.clone());
            }
        }
    }
}

impl Chart {
    /// Notes the frame that has just been played. `was_ready` says which boards were ready in the frame before.
    fn add_frame(&mut self, simulation: &Simulation, was_ready: &mut [bool]) {
        let frame = simulation.frame;
        for (side, slot) in simulation.slots.iter().enumerate() {
            let Some(board_loop) = &slot.board_loop else { continue };
            let score = board_loop.scene.score;
            if self.scores[side].last().is_none_or(|&(_, last_score)| last_score != score) {
                self.scores[side].push((frame, score));
            }
            if board_loop.is_ready() && !was_ready[side] {
                self.stops.push(frame);
            }
            was_ready[side] = board_loop.is_ready();
        }
        self.length = frame;
        if self.failure.is_some() || frame >= MAX_FRAMES {
            self.is_complete = true;
        } else if simulation.is_finished() {
            self.length += CELEBRATION_FRAMES;
            self.is_complete = true;
        }
    }
}

/// Asks for one frame of a round. To go back, the job plays the round again from its start.
#[derive(Serialize, Deserialize)]
struct ShowFrame {
    recorded: Arc<RecordedRound>,
    frame: u32,
}

#[derive(Serialize, Deserialize)]
struct ShownFrame {
    snapshot: Snapshot,
    skin: Skin,
    /// The sounds since the frame that was shown before.
    cues: Vec<SoundCue>,
}

impl Task for ShowFrame {
    type Answer = ShownFrame;
    type State = Option<Simulation>;

    fn run(self, kept: &mut Option<Simulation>, context: &Context<ShownFrame>) {
        kept.take_if(|simulation| simulation.frame > self.frame);
        let simulation = kept.get_or_insert_with(|| self.recorded.start());
        let is_seek = self.frame - simulation.frame > MAX_HEARD_FRAMES;
        // A failure only stops the playback here. The survey reports it.
        let mut can_go_on = simulation.wait_for_jobs().is_ok();
        while can_go_on && simulation.frame < self.frame && !context.is_canceled() {
            simulation.set_next_seen_frame(self.frame);
            can_go_on = simulation.step_blocking().is_ok();
        }
        if is_seek {
            simulation.cues.clear();
        }
        context.send(ShownFrame {
            snapshot: simulation.snapshot(),
            skin: simulation.slots[0].session.skin(),
            cues: std::mem::take(&mut simulation.cues),
        });
    }
}
