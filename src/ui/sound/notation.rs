//! How the songs in `music/` are written.
//!
//! A line is bars of four beats between `|`, and a bar is shared equally among its words:
//!
//! | Word | Meaning |
//! |---|---|
//! | `C5`, `F#4`, `Bb3` | That note. `C4` is middle C |
//! | `1`, `3`, `5`, `7`, `8`, `10`, `12` | That degree of the chord |
//! | `c` | The whole chord |
//! | `x`, `o` | A drum, hard or soft |
//! | `-`, `.` | Go on holding; rest |
//!
//! A line of chords has words such as `F`, `Am7` and `Bbmaj7`.

const BEATS_PER_BAR: f32 = 4.0;

/// A word of a line, with its start and its length in beats.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub start: f32,
    pub length: f32,
}

/// A line of notes or chords.
pub struct Line<'a> {
    /// All the words but rests and holds.
    pub words: Vec<Word<'a>>,
    pub beats: f32,
}

impl<'a> Line<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut words: Vec<Word> = Vec::new();
        let mut bar_start = 0.0;
        for bar in text.split('|') {
            let length = BEATS_PER_BAR / bar.split_whitespace().count() as f32;
            for (index, text) in bar.split_whitespace().enumerate() {
                match words.last_mut() {
                    Some(held) if text == "-" => held.length += length,
                    _ => words.push(Word { text, start: bar_start + index as f32 * length, length }),
                }
            }
            bar_start += BEATS_PER_BAR;
        }
        words.retain(|word| word.text != ".");
        Self { words, beats: bar_start }
    }

    /// The last word that has started by `beat`, or an empty text if none has.
    pub fn word_at(&self, beat: f32) -> &'a str {
        self.words.iter().rfind(|word| word.start <= beat).map(|word| word.text).unwrap_or_default()
    }

    /// The words of the line, over and over for this many beats.
    pub fn repeated(&self, beats: f32) -> Vec<Word<'a>> {
        let mut words = Vec::new();
        for round in 0..(beats / self.beats).ceil() as usize {
            let offset = round as f32 * self.beats;
            words.extend(self.words.iter().map(|word| Word { start: word.start + offset, ..*word }));
        }
        words.retain(|word| word.start < beats);
        words
    }
}

/// The semitones above C of the note that `word` starts with, and the rest of the word.
fn note_name(word: &str) -> Option<(i32, &str)> {
    let natural = "C D EF G A B".find(word.chars().next()?)? as i32;
    Some(match word[1..].split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, &word[1..]),
    })
}

/// A chord, such as `Am7`.
#[derive(Clone, Copy, Debug)]
pub struct Chord {
    /// The root's semitones above C.
    root: i32,
    /// The semitones from the root to its third, its fifth, and its seventh or else its octave.
    intervals: [i32; 3],
}

impl Chord {
    pub fn parse(word: &str) -> Option<Self> {
        let (root, kind) = note_name(word)?;
        let intervals = match kind {
            "" => [4, 7, 12],
            "m" => [3, 7, 12],
            "sus" => [5, 7, 12],
            "6" => [4, 7, 9],
            "m6" => [3, 7, 9],
            "7" => [4, 7, 10],
            "m7" => [3, 7, 10],
            "maj7" => [4, 7, 11],
            "m7b5" => [3, 6, 10],
            _ => return None,
        };
        Some(Self { root, intervals })
    }

    /// The pitches that a word stands for over this chord, for an instrument that plays from `register` up.
    pub fn pitches(self, word: &str, register: i32) -> Option<Vec<i32>> {
        let fold = |pitch: i32| register + (pitch - register).rem_euclid(12);
        let [third, fifth, seventh] = self.intervals;
        let above_root = match word {
            "x" | "o" => return Some(vec![register]),
            // Kept within one octave, each chord lies near the last. The bass has the root.
            "c" => return Some(self.intervals.map(|interval| fold(self.root + interval)).to_vec()),
            "1" => 0,
            "3" => third,
            "5" => fifth,
            "7" => seventh,
            "8" => 12,
            "10" => 12 + third,
            "12" => 12 + fifth,
            _ => {
                let (semitones, octave) = note_name(word)?;
                return Some(vec![semitones + 12 * (i32::from(octave.parse::<u8>().ok()?) + 1)]);
            }
        };
        Some(vec![fold(self.root) + above_root])
    }
}
