//! The sound of each cue, as a few notes.

use super::instrument::Instrument::{self, *};
use super::voice::{Note, Voices};
use crate::play::realtime::SoundCue;

/// The semitones of a major scale. Each link of a chain is one step higher.
const SCALE: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];

/// The step of the scale at which a chain's pops stop rising.
const MAX_STEP: usize = 19;

/// How much louder an instrument is in a cue than in the music.
const GAIN: f32 = 1.6;

/// Collects the notes of one cue. Its times are in seconds.
struct Phrase(Voices);

impl Phrase {
    /// Plays `pitches` together, from `start` on.
    fn chord(&mut self, start: f32, instrument: Instrument, pitches: &[i32], force: f32, held_for: f32) {
        for &pitch in pitches {
            self.0.start(Note { instrument, pitch, force: GAIN * force }, start, held_for);
        }
    }

    /// Plays one short note at once.
    fn hit(&mut self, instrument: Instrument, pitch: i32, force: f32) {
        self.chord(0.0, instrument, &[pitch], force, 0.05);
    }

    /// Plays one note after another, `gap` seconds apart.
    fn run(&mut self, instrument: Instrument, pitches: &[i32], force: f32, gap: f32) {
        for (index, &pitch) in pitches.iter().enumerate() {
            self.chord(gap * index as f32, instrument, &[pitch], force, 0.9 * gap);
        }
    }

    /// Plays the pop of a chain's `link`. Later links are higher, and have more instruments.
    fn pop(&mut self, link: usize) {
        let pitch = pitch_of_link(link);
        let strength = link.min(12) as f32 / 12.0;
        self.hit(Bubble, pitch, 0.6);
        self.chord(0.03, Marimba, &[pitch], 0.9, 0.1);
        if link >= 3 {
            self.chord(0.07, Bell, &[pitch + 12], 0.25 + 0.3 * strength, 0.2);
        }
        if link >= 5 {
            self.hit(Kick, 33, 0.7 * strength);
            self.chord(0.03, Brass, &[pitch - 12, pitch - 5], 0.45 * strength, 0.22);
        }
        if link >= 8 {
            self.hit(Cymbal, 60, strength);
        }
    }

    /// Plays a run of notes that leads to a chord.
    fn fanfare(&mut self, lead_in: &[i32], gap: f32, chord: &[i32]) {
        let arrival = gap * lead_in.len() as f32;
        self.run(Brass, lead_in, 0.8, gap);
        self.chord(arrival, Brass, chord, 0.45, 0.6);
        self.chord(arrival, Cymbal, &[60], 1.0, 0.1);
        self.chord(arrival, Tom, &[43], 0.7, 0.1);
    }
}

/// The MIDI note of the pop of a chain's `link`, which counts from 1.
pub fn pitch_of_link(link: usize) -> i32 {
    let step = link.saturating_sub(1).min(MAX_STEP);
    60 + SCALE[step % SCALE.len()] + 12 * (step / SCALE.len()) as i32
}

/// The notes of a cue, ready to be rendered.
pub fn voices(cue: &SoundCue) -> Voices {
    let mut sound = Phrase(Voices::new());
    match *cue {
        SoundCue::Own(_) => {}
        SoundCue::Shift => sound.hit(Rim, 76, 0.55),
        SoundCue::Turn => sound.hit(Bubble, 79, 0.35),
        SoundCue::Land => sound.hit(Thud, 45, 0.7),
        SoundCue::Garbage => {
            sound.hit(Kick, 31, 0.8);
            sound.run(Tom, &[43, 40, 36], 0.8, 0.06);
        }
        SoundCue::Pop(link) => sound.pop(link),
        SoundCue::Feat => {
            sound.fanfare(&[67, 72], 0.05, &[72, 76, 79]);
            sound.run(Bell, &[79, 84, 88, 91], 0.5, 0.05);
        }
        SoundCue::AllClear => {
            sound.fanfare(&[67, 72, 76], 0.08, &[72, 79, 84]);
            sound.run(Bell, &[72, 76, 79, 84, 88, 91, 96], 0.45, 0.06);
        }
        SoundCue::Danger => sound.run(Reed, &[81, 75, 81, 75], 0.7, 0.11),
        SoundCue::Select => sound.hit(Bubble, 84, 0.25),
        SoundCue::Confirm => sound.run(Marimba, &[79, 84], 0.55, 0.06),
        SoundCue::Ready | SoundCue::Count => sound.chord(0.0, Reed, &[72], 1.0, 0.12),
        SoundCue::Go => sound.chord(0.0, Reed, &[72, 84], 0.8, 0.4),
        SoundCue::Win => sound.fanfare(&[67, 72, 76, 79, 76, 79], 0.1, &[72, 76, 84]),
        SoundCue::Lose => {
            sound.run(Flute, &[67, 66, 65], 1.0, 0.24);
            sound.chord(0.72, Flute, &[64, 55], 0.7, 0.7);
        }
    }
    sound.0
}
