//! The device, fed by a mixer.
//!
//! The engine could open a device itself, but in maudio 0.1.15 it then lets go of the device's context too
//! early, and tears down twice when opening fails.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use maudio::MaResult;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::mixer::{Mixer, SAMPLE_RATE};

/// All but the library's last resort, which would have the music made for nobody.
pub const REAL_BACKENDS: &[Backend] = {
    use Backend::*;
    &[Wasapi, DSound, WinMm, CoreAudio, Sndio, Audio4, Oss, PulseAudio, Alsa, Jack]
};

/// Samples louder than this are squeezed into what is left below 1.
const LIMITER_KNEE: f32 = 0.7;

/// The device comes first, to be dropped before what it uses.
pub struct Output {
    pub device: Device<f32>,
    pub mixer: Mixer,
    periods: Arc<AtomicU64>,
}

impl Output {
    /// Not yet started.
    pub fn open(backends: &[Backend]) -> MaResult<Self> {
        let context = ContextBuilder::new().preferred_backends(backends.iter().copied()).build()?;
        let (mixer, mut reader) = Mixer::new()?;
        let periods = Arc::new(AtomicU64::new(0));
        let counter = periods.clone();
        let device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(2)
            .sample_rate(SAMPLE_RATE)
            .with_callback(move |_, out| {
                out.fill(0.0);
                let _ = reader.read_pcm_frames_into(out);
                out.iter_mut().for_each(|sample| *sample = limit(*sample));
                counter.fetch_add(1, Ordering::Relaxed);
            })?;
        Ok(Self { device, mixer, periods })
    }

    /// How often the device has asked for samples.
    pub fn periods_played(&self) -> u64 {
        self.periods.load(Ordering::Relaxed)
    }
}

pub fn limit(sample: f32) -> f32 {
    let (excess, room) = (sample.abs() - LIMITER_KNEE, 1.0 - LIMITER_KNEE);
    if excess > 0.0 { (LIMITER_KNEE + room * (excess / room).tanh()).copysign(sample) } else { sample }
}
