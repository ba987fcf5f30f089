use std::cell::Cell;
use std::time::{Duration, Instant};

use maudio::backend::Backend;

use super::mixer::Mixer;
use super::notation::{self, Chord};
use super::recording::{Playback, Recordings};
use super::sequencer::Sequencer;
use super::song::{self, Song, SongFile};
use super::voice::{Frame, RATE};
use super::*;
use crate::mods::media::tests::{sound, wav};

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
    let (mut voices, mut frames) = (cues::voices(&cue), silence(4.0));
    voices.render(&mut frames);
    assert!(voices.is_silent(), "{cue:?} goes on");
    frames
}

fn music(track: Track, volume: f32) -> Music {
    Music { track, own: None, danger: false, volume }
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
            let (chords, beats) = notation::words(&section.chords);
            for line in section.tune.iter().chain(&section.counter) {
                let (notes, length) = notation::words(line);
                assert_eq!(length, beats, "{line}");
                assert!(line.split('|').all(|bar| 16 % bar.split_whitespace().count() == 0), "{line}");
                for (word, start, _) in notes.into_iter().filter(|note| note.2 >= 1.0) {
                    let name = chords.iter().rfind(|chord| chord.1 <= start).unwrap().0;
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
        let (mut sequencer, mut frames) =
            (Sequencer::new(vec![Song::read(METRONOME).unwrap()], 0), silence(6.0));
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
fn the_music_has_its_own_volume_and_at_zero_leaves_only_the_cues() {
    let (mut mixer, mut reader) = Mixer::new().unwrap();
    let mut listen = || {
        let mut frames = silence(1.0);
        for period in frames.chunks_mut(441) {
            reader.read_pcm_frames_into(period.as_flattened_mut()).unwrap();
        }
        peak(&frames[4410..])
    };
    mixer.set_music(&music(Track::Match, 1.0)).unwrap();
    assert!(listen() > 0.1);
    mixer.set_music(&music(Track::Match, 0.2)).unwrap();
    assert!((0.001..0.04).contains(&listen()));
    mixer.set_music(&music(Track::Match, 0.0)).unwrap();
    listen();
    assert_eq!(listen(), 0.0);
    mixer.play(&SoundCue::Win, None, 1.0).unwrap();
    assert!(listen() > 0.1);
}

#[test]
fn the_limiter_leaves_quiet_samples_alone_and_keeps_loud_ones_in_range() {
    assert_eq!([0.5, -0.7].map(output::limit), [0.5, -0.7]);
    assert!([0.8, 1.0, 1.4].map(output::limit).is_sorted() && output::limit(-9.0) >= -1.0);
}

#[test]
fn a_missing_device_is_tried_ever_less_often_and_used_once_it_comes() {
    let (attempts, is_plugged_in, start) = (Cell::new(0), Cell::new(false), Instant::now());
    let mut worker = Worker::new(|| {
        attempts.set(attempts.get() + 1);
        Output::open(&[if is_plugged_in.get() { Backend::Null } else { Backend::WebAudio }])
    });
    let cue = || Some(Request::Cue(SoundCue::Land, None, 1.0));
    (1..=20).for_each(|second| worker.step(cue(), start + Duration::from_secs(second)));
    assert_eq!((attempts.get(), worker.is_awake()), (5, false));

    is_plugged_in.set(true);
    worker.step(cue(), start + Duration::from_secs(40));
    assert!(worker.is_awake());
}

#[test]
fn a_device_that_stops_by_itself_is_opened_again() {
    let (openings, start) = (Cell::new(0), Instant::now());
    let mut worker = Worker::new(|| {
        openings.set(openings.get() + 1);
        Output::open(&[Backend::Null])
    });
    worker.step(Some(Request::Music(music(Track::Puzzle, 0.5))), start + Duration::from_secs(1));
    worker.output.as_mut().unwrap().device.device_stop().unwrap();
    let reopened = (2..9).find(|&second| {
        worker.step(None, start + Duration::from_secs(second));
        openings.get() == 2
    });
    assert!(reopened.is_some() && worker.is_awake());
}

#[test]
fn a_recording_keeps_its_length_at_any_rate_and_music_comes_round() {
    let (half_second, mut frames) = (sound("a.wav", &wav(0.5)).unwrap(), silence(2.0));
    let mut length = |playback: Playback| playback.ready().render(&mut frames, 1.0) as f32 / RATE;
    assert!((length(Recordings::default().once(&half_second, 0)) - 0.5).abs() < 0.001);
    assert!((length(Recordings::default().once(&half_second, 12)) - 0.25).abs() < 0.001);
    assert_eq!(length(Playback::looping(&half_second)), 2.0);
    assert_eq!(peak(&frames[80_000..]), 0.5);
}

#[test]
fn a_skins_sound_and_music_are_heard_in_place_of_the_games() {
    let own = sound("a.wav", &wav(0.5)).unwrap();
    for is_music in [false, true] {
        let ((mut mixer, mut reader), mut frames) = (Mixer::new().unwrap(), silence(0.1));
        match is_music {
            true => mixer.set_music(&Music { own: Some(own.clone()), ..music(Track::Menu, 1.0) }).unwrap(),
            false => mixer.play(&SoundCue::Select, Some(&own), 1.0).unwrap(),
        }
        // It is silent until it has been decoded. Only a square wave has such energy for its peak.
        let is_heard = (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(2));
            reader.read_pcm_frames_into(frames.as_flattened_mut()).unwrap();
            peak(&frames) <= 0.501 && energy(&frames) / (2 * frames.len()) as f32 > 0.22
        });
        assert!(is_heard);
    }
}
