//! The songs of `music/`, read into notes. [`super::notation`] describes their lines.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Track;
use super::instrument::Instrument;
use super::notation::{Chord, Line, Word};
use super::voice::Note;

/// The share of its written length that a note is held, which leaves a breath before the next.
const HELD_SHARE: f32 = 0.9;

/// The text of each song of a track.
pub fn sources(track: Track) -> &'static [&'static str] {
    match track {
        Track::Menu => {
            &[include_str!("../../../music/lanterns.toml"), include_str!("../../../music/paper-boats.toml")]
        }
        Track::Puzzle => &[
            include_str!("../../../music/still-water.toml"),
            include_str!("../../../music/moss-garden.toml"),
            include_str!("../../../music/small-hours.toml"),
        ],
        Track::Match => {
            &[include_str!("../../../music/downpour.toml"), include_str!("../../../music/festival.toml")]
        }
    }
}

/// The songs of a track. A test makes sure that each of them can be read.
pub fn playlist(track: Track) -> Vec<Song> {
    sources(track).iter().filter_map(|source| Song::read(source).ok()).collect()
}

/// Each instrument's line, which repeats under any chords.
type Backing = BTreeMap<Instrument, String>;

/// A song as its file has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SongFile {
    /// Beats per minute.
    tempo: f32,
    /// How late the second half of each beat comes, in beats.
    #[serde(default)]
    swing: f32,
    form: Vec<Passage>,
    pub sections: BTreeMap<String, Section>,
    backings: BTreeMap<String, Backing>,
    /// The backing that joins in while the player is in danger.
    danger: Backing,
}

/// A few bars of chords, with the tunes that go over them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub chords: String,
    pub tune: Option<String>,
    /// A second voice.
    pub counter: Option<String>,
}

/// One playing of a section. A line that is given no instrument is left out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Passage {
    section: String,
    backing: String,
    tune: Option<Instrument>,
    counter: Option<Instrument>,
    /// How many semitones higher it is played.
    #[serde(default)]
    transpose: i32,
}

/// One note of a song. Its times are in beats.
pub struct Event {
    pub start: f32,
    pub length: f32,
    pub note: Note,
    pub is_for_danger: bool,
}

/// A song that is ready to play.
pub struct Song {
    pub tempo: f32,
    pub beats: f32,
    /// The notes, in the order in which they start.
    pub events: Vec<Event>,
}

impl Song {
    pub fn read(source: &str) -> Result<Self, String> {
        let file: SongFile = toml::from_str(source).map_err(|error| error.to_string())?;
        let mut song = Self { tempo: file.tempo, beats: 0.0, events: Vec::new() };
        file.form.iter().try_for_each(|passage| song.append(&file, passage))?;
        song.events.sort_by(|a, b| a.start.total_cmp(&b.start));
        Ok(song)
    }

    /// Adds the notes of one passage to the end of the song.
    fn append(&mut self, file: &SongFile, passage: &Passage) -> Result<(), String> {
        let unknown = |name: &str| format!("unknown `{name}` in section `{}`", passage.section);
        let section = file.sections.get(&passage.section).ok_or_else(|| unknown(&passage.section))?;
        let backing = file.backings.get(&passage.backing).ok_or_else(|| unknown(&passage.backing))?;
        let chords = Line::parse(&section.chords);
        for Part { instrument, line, force, is_for_danger } in parts(passage, section, backing, &file.danger)
        {
            for word in Line::parse(line).repeated(chords.beats) {
                let chord_name = chords.word_at(word.start);
                let chord = Chord::parse(chord_name).ok_or_else(|| unknown(chord_name))?;
                let pitches = chord.pitches(word.text, instrument.patch().register);
                let force = force * stress(word);
                let start = with_swing(word.start, file.swing);
                let end = with_swing(word.start + word.length, file.swing);
                for pitch in pitches.ok_or_else(|| unknown(word.text))? {
                    self.events.push(Event {
                        start: self.beats + start,
                        length: HELD_SHARE * (end - start),
                        note: Note { instrument, pitch: pitch + passage.transpose, force },
                        is_for_danger,
                    });
                }
            }
        }
        self.beats += chords.beats;
        Ok(())
    }
}

/// What one instrument plays in a passage.
struct Part<'a> {
    instrument: Instrument,
    line: &'a str,
    force: f32,
    is_for_danger: bool,
}

fn parts<'a>(
    passage: &Passage,
    section: &'a Section,
    backing: &'a Backing,
    danger: &'a Backing,
) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    let tunes = [(passage.tune, &section.tune, 1.0), (passage.counter, &section.counter, 0.55)];
    for tune in tunes {
        if let (Some(instrument), Some(line), force) = tune {
            parts.push(Part { instrument, line, force, is_for_danger: false });
        }
    }
    for (lines, is_for_danger) in [(backing, false), (danger, true)] {
        for (&instrument, line) in lines {
            parts.push(Part { instrument, line, force: 0.85, is_for_danger });
        }
    }
    parts
}

/// How hard a word is played, from 0 to 1. Notes off the beat are lighter.
fn stress(word: Word) -> f32 {
    match word.text {
        "o" => 0.45,
        _ if word.start.fract() == 0.0 => 1.0,
        _ => 0.85,
    }
}

/// Delays a moment by `swing` beats at the middle of a beat, and by less toward its ends.
fn with_swing(beat: f32, swing: f32) -> f32 {
    beat + swing * (1.0 - (2.0 * beat.fract() - 1.0).abs())
}
