//! Mixes the effects that are playing with the music, in the audio library's engine.

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::data_source::data_source_builder::DataSourceBuilder;
use maudio::data_source::pcm_source::PcmSource;
use maudio::data_source::sources::pcm_ring_buffer::{PcmRbRecv, PcmRbSend, PcmRingBuffer};
use maudio::data_source::{DataSource, SourceContext};
use maudio::engine::engine_builder::EngineBuilder;
use maudio::engine::{Engine, EngineReader};
use maudio::sound::Sound;
use maudio::sound::sound_flags::SoundFlags;
use maudio::sound::sound_group::{SoundGroup, SoundGroupBuilder};

use super::{FRAMES_PER_SECOND, Frame};

/// The library's name for [`FRAMES_PER_SECOND`].
pub const SAMPLE_RATE: SampleRate = SampleRate::Sr44100;

/// The samples in a [`Frame`].
pub const CHANNELS: u32 = 2;

/// The most effects that play at one time. Any more are left out.
const MAX_EFFECTS: usize = 24;

/// The most music that can wait to be played.
const MAX_QUEUED_FRAMES: usize = 2 * FRAMES_PER_SECOND;

/// Turns a volume into a factor for samples. Ears hear ratios, so half the volume is a quarter of the height.
fn gain(volume: f32) -> f32 {
    volume.clamp(0.0, 1.0).powi(2)
}

/// Samples for the engine. They are read on the device's thread, where nothing may lock or allocate.
enum Source {
    Effect { frames: Vec<Frame>, played: usize },
    Music(PcmRbRecv<f32>),
}

impl PcmSource<f32> for Source {
    fn fill_pcm_frames(&mut self, samples: &mut [f32], _: &mut SourceContext) -> MaResult<usize> {
        let out: &mut [Frame] = samples.as_chunks_mut().0;
        match self {
            Self::Effect { frames, played } => {
                let count = out.len().min(frames.len() - *played);
                out[..count].copy_from_slice(&frames[*played..][..count]);
                *played += count;
                Ok(count)
            }
            Self::Music(queue) => {
                // Music that is late leaves a silence, and does not end.
                out.fill([0.0; 2]);
                // One read stops at the point where the ring buffer wraps around.
                let count = queue.read(out.as_flattened_mut())?;
                if count < out.len() && queue.available_read() > 0 {
                    queue.read(out[count..].as_flattened_mut())?;
                }
                Ok(out.len())
            }
        }
    }
}

/// A source that the engine is playing.
struct Playing {
    /// This field comes first, so that it is dropped before the source that it points to.
    sound: Sound,
    _source: DataSource<f32, Source>,
}

impl Playing {
    fn start(engine: &Engine, group: &SoundGroup, source: Source, gain: f32) -> MaResult<Self> {
        let source = DataSourceBuilder::new(CHANNELS, SAMPLE_RATE).build_f32(source)?;
        let flags = SoundFlags::NO_PITCH | SoundFlags::NO_SPATIALIZATION;
        let sound = engine.sound_config().data_source(&source).sound_group(group).flags(flags).build()?;
        sound.set_volume(gain);
        sound.play_sound()?;
        Ok(Self { sound, _source: source })
    }
}

/// All that is playing. Its fields are in the order in which they must be dropped.
pub struct Mixer {
    effects: Vec<Playing>,
    _music: Playing,
    music_queue: PcmRbSend<f32>,
    effect_group: SoundGroup,
    music_group: SoundGroup,
    engine: Engine,
}

impl Mixer {
    /// A silent mixer, and the reader from which the mixed samples come.
    pub fn new() -> MaResult<(Self, EngineReader)> {
        let engine = EngineBuilder::new().no_device(CHANNELS, SAMPLE_RATE).build()?;
        let reader = engine.try_acquire_reader()?;
        let (music_queue, queued_music) = PcmRingBuffer::new_f32(MAX_QUEUED_FRAMES as u32, CHANNELS)?;
        let music_group = SoundGroupBuilder::new(&engine).volume_smooth_millis(20.0).build()?;
        let mixer = Self {
            effects: Vec::new(),
            _music: Playing::start(&engine, &music_group, Source::Music(queued_music), 1.0)?,
            music_queue,
            effect_group: engine.new_sound_group()?,
            music_group,
            engine,
        };
        Ok((mixer, reader))
    }

    /// Starts an effect, at a `volume` from 0 to 1.
    pub fn play(&mut self, frames: Vec<Frame>, volume: f32) -> MaResult<()> {
        self.effects.retain(|effect| !effect.sound.ended());
        if self.effects.len() < MAX_EFFECTS {
            let source = Source::Effect { frames, played: 0 };
            self.effects.push(Playing::start(&self.engine, &self.effect_group, source, gain(volume))?);
        }
        Ok(())
    }

    /// Sets the volume of the music, from 0 to 1. That includes the music that is already queued.
    pub fn set_music_volume(&mut self, volume: f32) {
        self.music_group.set_volume(gain(volume));
    }

    /// Adds to the end of the music.
    pub fn queue_music(&mut self, mut frames: &[Frame]) -> MaResult<()> {
        // One write stops at the point where the ring buffer wraps around.
        while !frames.is_empty() && self.music_queue.available_write() > 0 {
            let count = self.music_queue.write(frames.as_flattened())?;
            frames = &frames[count..];
        }
        Ok(())
    }

    /// How many frames of music wait to be played.
    pub fn queued_music(&self) -> usize {
        self.music_queue.available_read() as usize
    }
}
