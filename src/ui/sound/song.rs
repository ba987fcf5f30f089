//! The songs of `music/`, read into notes. [`super::notation`] describes their lines.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Track;
use super::instrument::Instrument;
use super::notation::{self, Chord};
use super::voice::Note;

/// The share of its written length that a note is held, which leaves a breath before the next.
const HELD: f32 = 0.9;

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

/// A test reads every song, so none is left out here.
pub fn playlist(track: Track) -> Vec<Song> {
    sources(track).iter().filter_map(|source| Song::read(source).ok()).collect()
}

/// Each instrument's line, which repeats under any chords.
type Backing = BTreeMap<Instrument, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SongFile {
    /// In beats a minute.
    tempo: f32,
    /// How late the second half of each beat comes, in beats.
    #[serde(default)]
    swing: f32,
    form: Vec<Passage>,
    pub sections: BTreeMap<String, Section>,
    backings: BTreeMap<String, Backing>,
    /// Joins in while the player is in danger.
    danger: Backing,
}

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
    /// In semitones.
    #[serde(default)]
    transpose: i32,
}

pub struct Event {
    /// In beats.
    pub start: f32,
    pub length: f32,
    pub note: Note,
    pub is_for_danger: bool,
}

pub struct Song {
    pub tempo: f32,
    pub beats: f32,
    /// In order of their starts.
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

    fn append(&mut self, file: &SongFile, passage: &Passage) -> Result<(), String> {
        let unknown = |name: &str| format!("unknown `{name}` in section `{}`", passage.section);
        let section = file.sections.get(&passage.section).ok_or_else(|| unknown(&passage.section))?;
        let backing = file.backings.get(&passage.backing).ok_or_else(|| unknown(&passage.backing))?;
        let (chords, beats) = notation::words(&section.chords);
        let tunes = [(passage.tune, &section.tune, 1.0), (passage.counter, &section.counter, 0.55)]
            .into_iter()
            .filter_map(|(instrument, line, force)| Some((instrument?, line.as_ref()?, force, false)));
        let backings =
            [(backing, false), (&file.danger, true)].into_iter().flat_map(|(lines, is_for_danger)| {
                lines.iter().map(move |(&instrument, line)| (instrument, line, 0.85, is_for_danger))
            });
        for (instrument, line, force, is_for_danger) in tunes.chain(backings) {
            for (word, start, length) in repeated(line, beats) {
                let chord = chords.iter().rfind(|(_, from, _)| *from <= start).map_or("", |chord| chord.0);
                let pitches = Chord::parse(chord)
                    .ok_or_else(|| unknown(chord))?
                    .pitches(word, instrument.patch().register)
                    .ok_or_else(|| unknown(word))?;
                let force = force * stress(word, start);
                let (start, end) = (swung(start, file.swing), swung(start + length, file.swing));
                self.events.extend(pitches.into_iter().map(|pitch| Event {
                    start: self.beats + start,
                    length: HELD * (end - start),
                    note: Note { instrument, pitch: pitch + passage.transpose, force },
                    is_for_danger,
                }));
            }
        }
        self.beats += beats;
        Ok(())
    }
}

/// The words of a line, over and over for this many beats.
fn repeated(line: &str, beats: f32) -> Vec<notation::Timed<'_>> {
    let (words, period) = notation::words(line);
    let offsets = (0..(beats / period).ceil() as usize).map(|round| round as f32 * period);
    offsets
        .flat_map(|offset| words.iter().map(move |&(word, start, length)| (word, start + offset, length)))
        .filter(|&(_, start, _)| start < beats)
        .collect()
}

/// Notes off the beat are played more lightly.
fn stress(word: &str, start: f32) -> f32 {
    match word {
        "o" => 0.45,
        _ if start.fract() == 0.0 => 1.0,
        _ => 0.85,
    }
}

fn swung(beat: f32, swing: f32) -> f32 {
    beat + swing * (1.0 - (2.0 * beat.fract() - 1.0).abs())
}
