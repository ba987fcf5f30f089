//! What is playing, as sounds of the audio library's engine: one group for cues and one for music.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::data_source::data_source_builder::DataSourceBuilder;
use maudio::data_source::pcm_source::PcmSource;
use maudio::data_source::{DataSource, SourceContext};
use maudio::engine::engine_builder::EngineBuilder;
use maudio::engine::{Engine, EngineReader};
use maudio::sound::Sound;
use maudio::sound::sound_flags::SoundFlags;
use maudio::sound::sound_group::{SoundGroup, SoundGroupBuilder};

use super::recording::{Playback, Recordings};
use super::sequencer::{HURRY, Sequencer};
use super::voice::{Frame, Voices};
use super::{Music, Track, cues, song};
use crate::mods::media;
use crate::play::realtime::SoundCue;

/// The same as [`super::voice::RATE`].
pub const SAMPLE_RATE: SampleRate = SampleRate::Sr44100;

const FADE_MILLISECONDS: u64 = 600;
const MOST_CUES: usize = 24;

/// In semitones. A recording that is raised further is only a squeak.
const HIGHEST_POP: i32 = 19;

/// Ears hear loudness by ratios, so half way is a quarter of the height.
fn gain(volume: f32) -> f32 {
    volume.clamp(0.0, 1.0).powi(2)
}

/// Made as it is heard, on the device's thread, where nothing may lock or allocate.
enum Source {
    Cue(Voices),
    Music(Box<Sequencer>, Arc<AtomicBool>),
    OwnCue(Playback),
    OwnMusic(Playback, Arc<AtomicBool>),
}

impl PcmSource<f32> for Source {
    fn fill_pcm_frames(&mut self, out: &mut [f32], _: &mut SourceContext) -> MaResult<usize> {
        let frames: &mut [Frame] = out.as_chunks_mut().0;
        match self {
            Self::Cue(voices) if voices.is_silent() => return Ok(0),
            Self::Cue(voices) => voices.render(frames),
            Self::Music(sequencer, danger) => sequencer.render(frames, danger.load(Ordering::Relaxed)),
            Self::OwnCue(playback) => return Ok(playback.render(frames, 1.0)),
            Self::OwnMusic(playback, danger) => {
                let hurry = if danger.load(Ordering::Relaxed) { HURRY } else { 0.0 };
                return Ok(playback.render(frames, 1.0 + f64::from(hurry)));
            }
        }
        Ok(frames.len())
    }
}

/// The engine reads the source through a bare pointer, so the sound must come first, to be dropped first.
struct Playing {
    sound: Sound,
    _source: DataSource<f32, Source>,
}

#[derive(PartialEq)]
enum Piece {
    Songs(Track),
    Own(media::Sound),
}

pub struct Mixer {
    cues: Vec<Playing>,
    recordings: Recordings,
    music: Option<(Piece, Playing)>,
    fading: Vec<Playing>,
    cue_group: SoundGroup,
    music_group: SoundGroup,
    danger: Arc<AtomicBool>,
    /// How often each track has been started, so that it opens with another song each time.
    starts: [usize; 3],
    engine: Engine,
}

impl Mixer {
    /// With the end from which its samples are read.
    pub fn new() -> MaResult<(Self, EngineReader)> {
        let engine = EngineBuilder::new().no_device(2, SAMPLE_RATE).build()?;
        let reader = engine.try_acquire_reader()?;
        let mixer = Self {
            cues: Vec::new(),
            recordings: Recordings::default(),
            music: None,
            fading: Vec::new(),
            cue_group: engine.new_sound_group()?,
            music_group: SoundGroupBuilder::new(&engine).volume_smooth_millis(20.0).build()?,
            danger: Arc::default(),
            starts: [0; 3],
            engine,
        };
        Ok((mixer, reader))
    }

    fn start(&self, source: Source, group: &SoundGroup, gain: f32) -> MaResult<Playing> {
        let source = DataSourceBuilder::new(2, SAMPLE_RATE).build_f32(source)?;
        let flags = SoundFlags::NO_PITCH | SoundFlags::NO_SPATIALIZATION;
        let sound =
            self.engine.sound_config().data_source(&source).sound_group(group).flags(flags).build()?;
        sound.set_volume(gain);
        sound.play_sound()?;
        Ok(Playing { sound, _source: source })
    }

    /// `own` is what a skin has for the cue.
    pub fn play(&mut self, cue: &SoundCue, own: Option<&media::Sound>, volume: f32) -> MaResult<()> {
        self.cues.retain(|playing| !playing.sound.ended());
        if self.cues.len() == MOST_CUES {
            return Ok(());
        }
        let source = match (cue, own) {
            (&SoundCue::Pop(link), Some(sound)) => {
                let rise = cues::pitch_of_link(link) - cues::pitch_of_link(1);
                Source::OwnCue(self.recordings.once(sound, rise.min(HIGHEST_POP)))
            }
            (SoundCue::Own(sound), _) | (_, Some(sound)) => Source::OwnCue(self.recordings.once(sound, 0)),
            (_, None) => Source::Cue(cues::voices(cue)),
        };
        self.cues.push(self.start(source, &self.cue_group, gain(volume))?);
        Ok(())
    }

    pub fn set_music(&mut self, music: &Music) -> MaResult<()> {
        self.fading.retain(|playing| playing.sound.is_playing());
        self.danger.store(music.danger, Ordering::Relaxed);
        let wanted =
            (music.volume > 0.0).then(|| music.own.clone().map_or(Piece::Songs(music.track), Piece::Own));
        if let Some((_, old)) = self.music.take_if(|(piece, _)| Some(&*piece) != wanted.as_ref()) {
            old.sound.stop_with_fade_millis(FADE_MILLISECONDS)?;
            self.fading.push(old);
        }
        let Some(piece) = wanted else { return Ok(()) };
        self.music_group.set_volume(gain(music.volume));
        if self.music.is_none() {
            let source = self.source_of(&piece);
            self.music = Some((piece, self.start(source, &self.music_group, 1.0)?));
        }
        Ok(())
    }

    fn source_of(&mut self, piece: &Piece) -> Source {
        match *piece {
            Piece::Own(ref sound) => Source::OwnMusic(Playback::looping(sound), self.danger.clone()),
            Piece::Songs(track) => {
                let sequencer = Sequencer::new(song::playlist(track), self.starts[track as usize]);
                self.starts[track as usize] += 1;
                Source::Music(Box::new(sequencer), self.danger.clone())
            }
        }
    }
}
