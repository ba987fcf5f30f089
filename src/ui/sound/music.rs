//! Makes the music, a fraction of a second at a time, and fades from one piece to the next.

use std::collections::VecDeque;

use super::recording::{Playback, decode};
use super::sequencer::{DANGER_SPEED_UP, Sequencer};
use super::song;
use crate::host::samples::{FRAMES_PER_SECOND, Frame};
use crate::host::{Context, Task};
use crate::mods::media::Sound;

/// How much music one request makes.
const CHUNK_FRAMES: usize = FRAMES_PER_SECOND / 10;

/// How long a piece takes to fade out.
const FADE_FRAMES: usize = FRAMES_PER_SECOND * 6 / 10;

/// What the music accompanies. Each track has several songs, which take turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Track {
    #[default]
    Menu,
    Puzzle,
    Match,
}

/// A request for the next moment of the music.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Music {
    pub track: Track,
    /// The recording that a skin has in place of every track.
    pub replacement: Option<Sound>,
    /// Whether the player is about to lose. The music then hurries, and more instruments join it.
    pub is_in_danger: bool,
}

impl Task for Music {
    type Answer = Vec<Frame>;
    type State = Jukebox;

    fn run(self, jukebox: &mut Jukebox, context: &Context<Vec<Frame>>) {
        let piece = match self.replacement {
            Some(recording) => Piece::Recording(recording),
            None => Piece::Songs(self.track),
        };
        if let Some((_, mut old)) = jukebox.playing.take_if(|(playing, _)| *playing != piece) {
            jukebox.fade_out(&mut old, self.is_in_danger);
            if matches!(piece, Piece::Recording(_)) {
                // Decoding may take seconds, and the fade must not wait for it.
                context.send(jukebox.fading.drain(..).collect());
            }
        }
        context.send(jukebox.next_chunk(piece, self.is_in_danger));
    }
}

/// Which music is meant.
#[derive(PartialEq)]
enum Piece {
    Songs(Track),
    Recording(Sound),
}

/// A piece that is being played.
enum Source {
    Songs(Box<Sequencer>),
    Recording(Playback),
}

impl Source {
    fn render(&mut self, count: usize, is_in_danger: bool) -> Vec<Frame> {
        let mut frames = vec![[0.0; 2]; count];
        match self {
            Self::Songs(sequencer) => sequencer.render(&mut frames, is_in_danger),
            Self::Recording(playback) => {
                let speed_up = if is_in_danger { DANGER_SPEED_UP } else { 0.0 };
                playback.render(&mut frames, 1.0 + f64::from(speed_up));
            }
        }
        frames
    }
}

/// Remembers how far the music has come.
#[derive(Default)]
pub struct Jukebox {
    playing: Option<(Piece, Source)>,
    /// The ends of earlier pieces, which are mixed into the next chunks.
    fading: VecDeque<Frame>,
    /// How often each track has been started, so that it opens with another song each time.
    starts: [usize; 3],
}

impl Jukebox {
    fn fade_out(&mut self, source: &mut Source, is_in_danger: bool) {
        self.fading.resize(FADE_FRAMES, [0.0; 2]);
        for (index, frame) in source.render(FADE_FRAMES, is_in_danger).into_iter().enumerate() {
            let loudness = 1.0 - index as f32 / FADE_FRAMES as f32;
            mix(&mut self.fading[index], frame, loudness);
        }
    }

    /// Goes on with the piece that is playing, or starts `piece` if none is.
    fn next_chunk(&mut self, piece: Piece, is_in_danger: bool) -> Vec<Frame> {
        let mut source = match self.playing.take() {
            Some((_, source)) => source,
            None => self.start(&piece),
        };
        let mut frames = source.render(CHUNK_FRAMES, is_in_danger);
        self.playing = Some((piece, source));
        for frame in &mut frames {
            mix(frame, self.fading.pop_front().unwrap_or_default(), 1.0);
        }
        frames
    }

    fn start(&mut self, piece: &Piece) -> Source {
        match *piece {
            Piece::Recording(ref recording) => Source::Recording(Playback::looping(decode(recording))),
            Piece::Songs(track) => {
                let starts = &mut self.starts[track as usize];
                let sequencer = Sequencer::new(song::playlist(track), *starts);
                *starts += 1;
                Source::Songs(Box::new(sequencer))
            }
        }
    }
}

fn mix(frame: &mut Frame, other: Frame, loudness: f32) {
    frame[0] += loudness * other[0];
    frame[1] += loudness * other[1];
}
