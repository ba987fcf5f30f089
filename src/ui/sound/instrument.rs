//! The instruments of the songs and the cues, as settings of the one synthesizer in [`super::voice`].

use serde::Deserialize;

/// An instrument, by the name that the song files use.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum Instrument {
    Flute,
    Reed,
    Brass,
    Bell,
    Marimba,
    Harp,
    Piano,
    Strings,
    Arpeggio,
    Bass,
    SynthBass,
    Kick,
    Snare,
    Rim,
    Hat,
    Shaker,
    Cymbal,
    Tom,
    Bubble,
    Thud,
}

/// The raw wave of an instrument.
#[derive(Clone, Copy)]
pub enum Wave {
    /// A sine, bent by another at `ratio` times its pitch. `depth` is in turns, and follows the brightness.
    Modulated { ratio: f32, depth: f32 },
    /// Two saws, this ratio apart in pitch.
    Saws(f32),
    /// A pulse that is high for this share of each cycle.
    Pulse(f32),
    /// A band of noise around a frequency, with this much of a sine at the note's pitch.
    Noise { hertz: f32, tone: f32 },
}

/// The synthesizer's settings for one instrument. Times are in seconds, and a decay is the time to fall to 1/e.
#[derive(Clone, Copy)]
pub struct Patch {
    pub wave: Wave,
    pub attack: f32,
    pub decay: f32,
    /// The level that the decay tends to while the note is held.
    pub sustain: f32,
    /// The decay after the note is released.
    pub release: f32,
    /// Brightness falls from 1 to this level, with this decay.
    pub brightness: (f32, f32),
    /// At full brightness, the highest harmonic that the filter leaves of a saw or a pulse.
    pub harmonics: f32,
    /// A note starts this many semitones off, and comes to its pitch with this decay.
    pub bend: (f32, f32),
    /// How far a long note wavers, in semitones.
    pub vibrato: f32,
    pub gain: f32,
    /// Where it stands, from -1 for left to 1 for right.
    pub pan: f32,
    /// The share of the sound that goes to the reverb.
    pub reverb: f32,
    /// The MIDI note from which its chords are built, or that of a drum.
    pub register: i32,
}

/// The usual settings of an instrument whose notes last as long as they are held.
const HELD: Patch = Patch {
    wave: Wave::Modulated { ratio: 1.0, depth: 0.0 },
    attack: 0.008,
    decay: 0.3,
    sustain: 0.7,
    release: 0.05,
    brightness: (0.5, 0.2),
    harmonics: 8.0,
    bend: (0.0, 1.0),
    vibrato: 0.0,
    gain: 0.1,
    pan: 0.0,
    reverb: 0.4,
    register: 55,
};

/// The settings of an instrument whose notes die away by themselves.
const fn struck(decay: f32, gain: f32, wave: Wave) -> Patch {
    Patch { wave, attack: 0.002, decay, sustain: 0.0, release: decay, gain, ..HELD }
}

const fn modulated(ratio: f32, depth: f32) -> Wave {
    Wave::Modulated { ratio, depth }
}

const fn noise(hertz: f32, tone: f32) -> Wave {
    Wave::Noise { hertz, tone }
}

impl Instrument {
    /// The settings that make this instrument's sound.
    #[rustfmt::skip]
    pub const fn patch(self) -> Patch {
        match self {
            Self::Flute => Patch { wave: modulated(1.0, 0.2), attack: 0.035, vibrato: 0.14, bend: (-0.4, 0.03), gain: 0.15, ..HELD },
            Self::Reed => Patch { wave: Wave::Pulse(0.3), harmonics: 7.0, vibrato: 0.16, gain: 0.1, ..HELD },
            Self::Brass => Patch { wave: Wave::Saws(1.004), attack: 0.015, vibrato: 0.12, bend: (-0.5, 0.025), gain: 0.19, ..HELD },
            Self::Bell => Patch { brightness: (0.1, 0.18), release: 0.35, pan: 0.2, reverb: 0.6, register: 72, ..struck(0.55, 0.14, modulated(4.0, 0.17)) },
            Self::Marimba => Patch { brightness: (0.0, 0.03), pan: -0.15, register: 60, ..struck(0.2, 0.22, modulated(3.0, 0.3)) },
            Self::Harp => Patch { brightness: (0.15, 0.1), release: 0.25, pan: -0.4, ..struck(0.45, 0.085, modulated(2.0, 0.22)) },
            Self::Piano => Patch { brightness: (0.3, 0.25), release: 0.09, pan: 0.3, ..struck(0.9, 0.065, modulated(1.0, 0.3)) },
            Self::Strings => Patch { wave: Wave::Saws(1.007), attack: 0.25, sustain: 1.0, release: 0.25, harmonics: 7.0, gain: 0.042, pan: -0.25, reverb: 0.7, ..HELD },
            Self::Arpeggio => Patch { brightness: (0.3, 0.06), release: 0.04, pan: 0.45, register: 62, ..struck(0.14, 0.06, Wave::Pulse(0.5)) },
            Self::Bass => Patch { wave: modulated(1.0, 0.3), sustain: 0.45, release: 0.03, gain: 0.2, reverb: 0.0, register: 36, ..HELD },
            Self::SynthBass => Patch { wave: Wave::Pulse(0.4), attack: 0.004, release: 0.02, brightness: (0.25, 0.08), harmonics: 18.0, gain: 0.12, reverb: 0.0, register: 35, ..HELD },
            Self::Kick => Patch { bend: (26.0, 0.022), reverb: 0.0, register: 33, ..struck(0.08, 0.36, modulated(1.0, 0.03)) },
            Self::Snare => Patch { bend: (5.0, 0.015), reverb: 0.25, register: 54, ..struck(0.055, 0.26, noise(2600.0, 0.45)) },
            Self::Rim => Patch { pan: -0.2, register: 79, ..struck(0.016, 0.13, noise(1800.0, 0.8)) },
            Self::Hat => Patch { pan: 0.3, reverb: 0.1, ..struck(0.02, 0.12, noise(9000.0, 0.0)) },
            Self::Shaker => Patch { attack: 0.014, pan: -0.35, reverb: 0.2, ..struck(0.03, 0.075, noise(6500.0, 0.0)) },
            Self::Cymbal => Patch { pan: -0.2, ..struck(0.45, 0.07, noise(7000.0, 0.0)) },
            Self::Tom => Patch { bend: (8.0, 0.05), reverb: 0.25, register: 43, ..struck(0.12, 0.2, noise(500.0, 1.0)) },
            Self::Bubble => Patch { bend: (-10.0, 0.014), ..struck(0.035, 0.3, modulated(1.0, 0.05)) },
            Self::Thud => Patch { bend: (12.0, 0.03), ..struck(0.045, 0.36, modulated(1.0, 0.12)) },
        }
    }
}
