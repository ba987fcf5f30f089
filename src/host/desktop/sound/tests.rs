use std::cell::Cell;
use std::time::{Duration, Instant};

use maudio::backend::Backend;

use super::mixer::{MixReader, Mixer};
use super::*;
use crate::host::Context;

/// Answers with a tenth of a second of one steady sample.
#[derive(Clone, Serialize, Deserialize)]
struct Hum;

impl Task for Hum {
    type Answer = Vec<Frame>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Vec<Frame>>) {
        context.send(vec![[0.5; 2]; FRAMES_PER_SECOND / 10]);
    }
}

/// The left samples of the next `count` frames, read in periods as a device would.
fn listen(reader: &mut MixReader, count: usize) -> Vec<f32> {
    let mut frames = vec![[0.0; 2]; count];
    for period in frames.chunks_mut(480) {
        reader.read(period);
    }
    frames.iter().map(|frame| frame[0]).collect()
}

#[test]
fn the_music_has_its_own_volume_and_at_zero_leaves_only_the_effects() {
    let (mut mixer, mut reader) = Mixer::new().unwrap();
    mixer.queue_music(&vec![[0.5; 2]; FRAMES_PER_SECOND]).unwrap();
    for (volume, height) in [(1.0, 0.5), (0.2, 0.02), (0.0, 0.0)] {
        mixer.set_music_volume(volume);
        let heard = listen(&mut reader, 4800)[4000];
        assert!((heard - height).abs() < 0.001, "{heard} at {volume}");
    }
    mixer.play(vec![[0.25; 2]; 2400], 1.0);
    let heard = listen(&mut reader, 4800);
    assert_eq!([heard[1200], heard[4000]], [0.25, 0.0]);
}

#[test]
fn effects_add_up_to_a_limit_and_make_room_when_they_end() {
    let (mut mixer, mut reader) = Mixer::new().unwrap();
    for _ in 0..2 {
        (0..30).for_each(|_| mixer.play(vec![[0.125; 2]; 1000], 0.5));
        let heard = listen(&mut reader, 1200);
        assert_eq!([heard[0], heard[999], heard[1000]], [24.0 / 32.0, 24.0 / 32.0, 0.0]);
    }
}

#[test]
fn music_plays_without_a_gap_for_longer_than_its_queue_and_goes_on_after_running_dry() {
    let (mut mixer, mut reader) = Mixer::new().unwrap();
    assert_eq!(listen(&mut reader, 4800)[4000], 0.0);
    let mut heard = Vec::new();
    for _ in 0..40 {
        mixer.queue_music(&vec![[0.5; 2]; 5000]).unwrap();
        heard.extend(listen(&mut reader, 4800));
    }
    assert!(heard[2000..].iter().all(|sample| (sample - 0.5).abs() < 0.001));
}

#[test]
fn the_limiter_leaves_quiet_samples_alone_and_keeps_loud_ones_in_range() {
    assert_eq!([0.5, -0.7].map(output::limit), [0.5, -0.7]);
    assert!([0.8, 1.0, 1.4].map(output::limit).is_sorted());
    assert!(output::limit(-9.0) >= -1.0);
}

#[test]
fn a_missing_device_is_tried_ever_less_often_and_used_once_it_comes() {
    let attempts = Cell::new(0);
    let is_plugged_in = Cell::new(false);
    let start = Instant::now();
    let mut worker = Worker::<_, Hum, Hum>::new(|| {
        attempts.set(attempts.get() + 1);
        Output::open(&[if is_plugged_in.get() { Backend::Null } else { Backend::WebAudio }])
    });
    for second in 1..=20 {
        worker.step(Some(Request::Effect(Hum, 1.0)), start + Duration::from_secs(second));
    }
    assert_eq!(attempts.get(), 5);
    assert!(!worker.is_running());

    is_plugged_in.set(true);
    worker.step(Some(Request::Effect(Hum, 1.0)), start + Duration::from_secs(40));
    assert!(worker.is_running());
}

#[test]
fn a_device_that_stops_by_itself_is_opened_again() {
    let openings = Cell::new(0);
    let start = Instant::now();
    let mut worker = Worker::<_, Hum, Hum>::new(|| {
        openings.set(openings.get() + 1);
        Output::open(&[Backend::Null])
    });
    worker.step(Some(Request::Music(Hum, 0.5)), start + Duration::from_secs(1));
    worker.output.as_mut().unwrap().device.device_stop().unwrap();
    let is_reopened = (2..9).any(|second| {
        worker.step(None, start + Duration::from_secs(second));
        openings.get() == 2
    });
    assert!(is_reopened && worker.is_running());
}

/// Runs itself as a second process, since a driver writes past the test harness's capture.
#[cfg(target_os = "linux")]
#[test]
fn a_missing_device_prints_nothing_and_later_messages_still_appear() {
    const CHILD: &str = "OCHIMONO_TEST_OPEN_ALSA";
    if std::env::var_os(CHILD).is_some() {
        assert!(Output::open(&[Backend::Alsa]).is_err());
        eprint!("afterwards");
        return;
    }
    let child = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["a_missing_device_prints_nothing", "--nocapture"])
        .env(CHILD, "1")
        // With an empty configuration ALSA knows no device, whatever this machine has.
        .env("ALSA_CONFIG_PATH", "/dev/null")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&child.stderr), "afterwards");
}
