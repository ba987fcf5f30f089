use super::notation::{Chord, Line, Word};
use super::recording::RecentClips;
use super::sequencer::Sequencer;
use super::song::{self, Song, SongFile};
use super::voice::RATE;
use super::*;
use crate::host::Job;
use crate::host::samples::Frame;
use crate::mods::media::tests::{sound, wav};
use crate::play::realtime::SoundCue;

const TRACKS: [Track; 3] = [Track::Menu, Track::Puzzle, Track::Match];

fn silence(seconds: f32) -> Vec<Frame> {
    vec![[0.0; 2]; (seconds * RATE) as usize]
}

fn peak(frames: &[Frame]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn energy(frames: &[Frame]) -> f32 {
    frames.as_flattened().iter().map(|sample| sample * sample).sum()
}

fn cue_frames(cue: SoundCue) -> Vec<Frame> {
    let frames = cues::voices(&cue).render_to_end();
    assert!(frames.len() < silence(4.0).len(), "{cue:?} goes on");
    frames
}

/// The frames that these requests make, one after another.
fn play(requests: &[Music]) -> Vec<Frame> {
    let job = Job::start(requests[0].clone());
    for request in &requests[1..] {
        job.send(request.clone());
    }
    std::iter::from_fn(|| job.wait_for_next()).flat_map(Result::unwrap).collect()
}

#[test]
fn each_link_is_higher_and_a_long_chain_is_louder() {
    assert!((1..19).all(|link| cues::pitch_of_link(link) < cues::pitch_of_link(link + 1)));
    assert!([1, 3, 6, 10].map(|link| energy(&cue_frames(SoundCue::Pop(link)))).is_sorted());
}

#[test]
fn no_cue_clips_or_clicks() {
    use SoundCue::*;
    let pops = [1, 5, 12, 1000].map(Pop);
    let others = [Shift, Turn, Land, Garbage, Feat, AllClear, Danger, Select, Confirm, Count, Go, Win, Lose];
    for cue in pops.into_iter().chain(others) {
        let frames = cue_frames(cue.clone());
        assert!((0.05..1.0).contains(&peak(&frames)), "{cue:?}: {}", peak(&frames));
        let last = frames.iter().rfind(|frame| frame[0] != 0.0).unwrap();
        assert!(peak(&[frames[0], *last]) < 0.005, "{cue:?}");
    }
}

#[test]
fn every_song_reads_and_lasts_over_two_minutes() {
    for source in TRACKS.into_iter().flat_map(song::sources) {
        let song = Song::read(source).unwrap();
        assert!(song.beats / song.tempo > 2.0, "{}", source.lines().next().unwrap());
    }
}

#[test]
fn tunes_fill_their_sections_and_hold_no_note_a_semitone_above_the_chord() {
    let mut faults = Vec::new();
    for source in TRACKS.into_iter().flat_map(song::sources) {
        for section in toml::from_str::<SongFile>(source).unwrap().sections.values() {
            let chords = Line::parse(&section.chords);
            for line in section.tune.iter().chain(&section.counter) {
                let notes = Line::parse(line);
                assert_eq!(notes.beats, chords.beats, "{line}");
                assert!(line.split('|').all(|bar| 16 % bar.split_whitespace().count() == 0), "{line}");
                for Word { text: word, start, .. } in
                    notes.words.into_iter().filter(|note| note.length >= 1.0)
                {
                    let name = chords.word_at(start);
                    let class = |word| Chord::parse(name).unwrap().pitches(word, 0).unwrap()[0] % 12;
                    let tones = ["1", "3", "5", "7"].map(class);
                    if !tones.contains(&class(word)) && tones.contains(&((class(word) + 11) % 12)) {
                        faults.push(format!("{word} over {name} at beat {start} of {line}"));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// One stroke a second, and in danger another between each two.
const METRONOME: &str = "tempo = 240\nform = [{ section = 'a', backing = 'a' }]
    sections.a.chords = 'C'\nbackings.a.rim = 'x . . .'\ndanger.rim = '. . x .'";

#[test]
fn a_song_comes_round_on_the_beat_and_in_danger_hurries_with_more_notes() {
    let strokes = |danger| {
        let mut sequencer = Sequencer::new(vec![Song::read(METRONOME).unwrap()], 0);
        let mut frames = silence(6.0);
        sequencer.render(&mut frames, danger);
        let mut loud: Vec<f32> =
            (0..frames.len()).filter(|&at| frames[at][0].abs() > 0.05).map(|at| at as f32 / RATE).collect();
        loud.dedup_by(|later, first| *later - *first < 0.2);
        loud[loud.len() - 1] - loud[loud.len() - 2]
    };
    assert!((strokes(false) - 1.0).abs() < 0.005, "{}", strokes(false));
    assert!((strokes(true) - 0.5 / 1.14).abs() < 0.005, "{}", strokes(true));
}

#[test]
fn a_skins_effect_keeps_its_length_at_any_rate_and_its_pop_rises_with_the_chain() {
    let replacement = Some(sound("a.wav", &wav(0.5)).unwrap());
    // The eighth link is an octave above the first.
    for (cue, seconds) in [(SoundCue::Select, 0.5), (SoundCue::Pop(8), 0.25)] {
        let frames =
            SoundEffect { cue, replacement: replacement.clone() }.render(&mut RecentClips::default());
        assert!((frames.len() as f32 / RATE - seconds).abs() < 0.001);
        assert_eq!(peak(&frames), 0.5);
    }
}

#[test]
fn a_skins_music_is_heard_in_place_of_the_track_and_comes_round() {
    let music = Music { replacement: Some(sound("a.wav", &wav(0.5)).unwrap()), ..Music::default() };
    let frames = play(&vec![music; 20]);
    let end = &frames[80_000..];
    assert_eq!(peak(end), 0.5);
    // Only a square wave has such energy for its peak.
    assert!(energy(end) / (2 * end.len()) as f32 > 0.22);
}

#[test]
fn the_old_piece_fades_out_while_the_new_one_starts() {
    let old = Music { replacement: Some(sound("a.wav", &wav(0.5)).unwrap()), ..Music::default() };
    let new = vec![Music { track: Track::Match, ..Music::default() }; 8];
    let alone = play(&new);
    let after_old = play(&[&[old], &new[..]].concat());
    let after_old = &after_old[after_old.len() - alone.len()..];
    let rest_of_old: Vec<Frame> = after_old.iter().zip(&alone).map(|(a, b)| [a[0] - b[0], 0.0]).collect();
    let tenths: Vec<f32> = rest_of_old.chunks(4410).map(|tenth| (60.0 * peak(tenth)).round()).collect();
    assert!(peak(&alone) > 0.1);
    assert_eq!(tenths, [30.0, 25.0, 20.0, 15.0, 10.0, 5.0, 0.0, 0.0]);
}
