//! Every sound, made of a few fading tones.

use std::f32::consts::TAU;

use crate::realtime::SoundCue;

pub const RATE: u32 = 44_100;

/// The semitones of a major scale. Each link of a chain is one step higher.
const SCALE: [f32; 7] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0];
const HIGHEST_STEP: usize = 19;

struct Tone {
    /// In seconds.
    start: f32,
    length: f32,
    /// In semitones from middle C, at its start and at its end.
    pitch: [f32; 2],
    loudness: f32,
}

fn tone(length: f32, pitch: [f32; 2], loudness: f32) -> Tone {
    Tone { start: 0.0, length, pitch, loudness }
}

/// One note after another, `gap` seconds apart.
fn tune(notes: &[f32], gap: f32, length: f32) -> Vec<Tone> {
    (0_u8..)
        .zip(notes)
        .map(|(at, &note)| Tone { start: gap * f32::from(at), ..tone(length, [note; 2], 0.3) })
        .collect()
}

fn tones(cue: SoundCue) -> Vec<Tone> {
    match cue {
        SoundCue::Shift => vec![tone(0.035, [14.0, 12.0], 0.12)],
        SoundCue::Turn => vec![tone(0.06, [12.0, 19.0], 0.15)],
        SoundCue::Land => vec![tone(0.1, [-7.0, -19.0], 0.35)],
        SoundCue::Garbage => {
            vec![tone(0.25, [-14.0, -28.0], 0.45), Tone { start: 0.06, ..tone(0.2, [-13.0, -25.0], 0.3) }]
        }
        SoundCue::Pop(link) => {
            let step = link.saturating_sub(1).min(HIGHEST_STEP);
            let note = SCALE[step % SCALE.len()] + 12.0 * (step / SCALE.len()) as f32;
            vec![tone(0.05, [note - 5.0, note], 0.25), Tone { start: 0.04, ..tone(0.4, [note; 2], 0.45) }]
        }
        SoundCue::Feat => tune(&[7.0, 12.0, 16.0, 19.0], 0.05, 0.3),
        SoundCue::AllClear => tune(&[12.0, 16.0, 19.0, 24.0, 28.0, 31.0], 0.06, 0.35),
        SoundCue::Ready => tune(&[7.0], 0.0, 0.25),
        SoundCue::Go => tune(&[19.0], 0.0, 0.45),
        SoundCue::Win => tune(&[0.0, 4.0, 7.0, 12.0, 7.0, 12.0, 16.0], 0.1, 0.4),
        SoundCue::Lose => tune(&[3.0, 0.0, -4.0, -9.0], 0.18, 0.45),
    }
}

/// One channel, at [`RATE`].
pub fn samples(cue: SoundCue) -> Vec<f32> {
    let (mut samples, rate) = (Vec::new(), RATE as f32);
    for Tone { start, length, pitch, loudness } in tones(cue) {
        let (first, count, mut phase) = ((start * rate) as usize, (length * rate) as usize, 0.0_f32);
        samples.resize(samples.len().max(first + count), 0.0);
        for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
            let age = index as f32 / count as f32;
            phase =
                (phase + 261.63 * ((pitch[0] + (pitch[1] - pitch[0]) * age) / 12.0).exp2() / rate).fract();
            // It rises over a few milliseconds and falls to nothing, so that neither end clicks.
            let swell = (index as f32 / 150.0).min(1.0) * (1.0 - age).powi(2);
            let overtone = 0.3 * (1.0 - age) * (2.0 * TAU * phase).sin();
            *sample += loudness * swell * ((TAU * phase).sin() + overtone);
        }
    }
    samples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pitch_climbs_with_the_chain() {
        let waves = |link| {
            samples(SoundCue::Pop(link)).windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
        };
        assert!((1..19).all(|link| waves(link) < waves(link + 1)));
    }

    #[test]
    fn no_sound_clips_or_clicks() {
        use SoundCue::*;
        for cue in [Shift, Turn, Land, Garbage, Pop(1), Pop(1000), Feat, AllClear, Ready, Go, Win, Lose] {
            let samples = samples(cue);
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.05..1.0).contains(&peak), "{cue:?}: {peak}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.001, "{cue:?}");
        }
    }
}
