//! Plays songs one after another, without end. It synthesizes them as it goes, so the tempo can change.

use super::reverb::Reverb;
use super::song::Song;
use super::voice::{BLOCK, Note, RATE, Voices};
use crate::host::samples::Frame;

/// The share by which the tempo rises while the player is in danger.
pub const DANGER_SPEED_UP: f32 = 0.14;

/// The seconds that the music takes to change when danger begins, and to change back.
const DANGER_FADE_IN: f32 = 0.8;
const DANGER_FADE_OUT: f32 = 2.5;

/// A playlist, and the position in it.
pub struct Sequencer {
    songs: Vec<Song>,
    /// The index of the song that is playing.
    song: usize,
    next_event: usize,
    beat: f64,
    /// How far the music has changed for danger, from 0 to 1.
    danger: f32,
    voices: Voices,
    reverb: Reverb,
}

impl Sequencer {
    /// Starts at the song with index `first`, which wraps around.
    pub fn new(songs: Vec<Song>, first: usize) -> Self {
        let song = first % songs.len().max(1);
        Self {
            songs,
            song,
            next_event: 0,
            beat: 0.0,
            danger: 0.0,
            voices: Voices::new(),
            reverb: Reverb::new(),
        }
    }

    /// Fills `out` with the next frames.
    pub fn render(&mut self, out: &mut [Frame], is_in_danger: bool) {
        for block in out.chunks_mut(BLOCK) {
            let seconds = block.len() as f32 / RATE;
            let change = seconds / if is_in_danger { DANGER_FADE_IN } else { -DANGER_FADE_OUT };
            self.danger = (self.danger + change).clamp(0.0, 1.0);
            self.advance(seconds);
            let wet = self.voices.render_block(block);
            self.reverb.add_to(block, &wet);
        }
    }

    /// Lets time pass, and starts the notes that are due.
    fn advance(&mut self, seconds: f32) {
        let Some(song) = self.songs.get(self.song) else { return };
        let beats_per_second = song.tempo / 60.0 * (1.0 + DANGER_SPEED_UP * self.danger);
        self.beat += f64::from(seconds * beats_per_second);
        while let Some(event) =
            song.events.get(self.next_event).filter(|event| event.start < self.beat as f32)
        {
            let force = event.note.force * if event.is_for_danger { self.danger } else { 1.0 };
            if force > 0.0 {
                self.voices.start(Note { force, ..event.note }, 0.0, event.length / beats_per_second);
            }
            self.next_event += 1;
        }
        if self.beat >= song.beats.into() {
            self.song = (self.song + 1) % self.songs.len();
            self.next_event = 0;
            self.beat = 0.0;
        }
    }
}
