//! Plays songs one after another for ever. They are never recorded, so a tempo can change at any moment.

use super::reverb::Reverb;
use super::song::Song;
use super::voice::{BLOCK, Frame, Note, RATE, Voices};

/// How much faster a song goes in danger.
pub const HURRY: f32 = 0.14;

/// The seconds that danger takes to set in, and to pass.
const DANGER_FADES: [f32; 2] = [0.8, 2.5];

pub struct Sequencer {
    songs: Vec<Song>,
    song: usize,
    next_event: usize,
    beat: f64,
    /// From 0 to 1.
    danger: f32,
    voices: Voices,
    reverb: Reverb,
}

impl Sequencer {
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

    pub fn render(&mut self, out: &mut [Frame], is_in_danger: bool) {
        for block in out.chunks_mut(BLOCK) {
            let seconds = block.len() as f32 / RATE;
            let change = seconds / if is_in_danger { DANGER_FADES[0] } else { -DANGER_FADES[1] };
            self.danger = (self.danger + change).clamp(0.0, 1.0);
            self.advance(seconds);
            let wet = self.voices.render_block(block);
            self.reverb.add_to(block, &wet);
        }
    }

    /// Starts the notes that fall due.
    fn advance(&mut self, seconds: f32) {
        let Some(song) = self.songs.get(self.song) else { return };
        let beats_a_second = song.tempo / 60.0 * (1.0 + HURRY * self.danger);
        self.beat += f64::from(seconds * beats_a_second);
        while let Some(event) =
            song.events.get(self.next_event).filter(|event| event.start < self.beat as f32)
        {
            let force = event.note.force * if event.is_for_danger { self.danger } else { 1.0 };
            if force > 0.0 {
                self.voices.start(Note { force, ..event.note }, 0.0, event.length / beats_a_second);
            }
            self.next_event += 1;
        }
        if self.beat >= song.beats.into() {
            (self.song, self.next_event, self.beat) = ((self.song + 1) % self.songs.len(), 0, 0.0);
        }
    }
}
