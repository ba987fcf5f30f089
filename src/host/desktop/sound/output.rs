//! An open sound device, with the mixer that feeds it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use maudio::MaResult;
use maudio::backend::Backend;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::mixer::{CHANNELS, Mixer, SAMPLE_RATE};
use super::quiet::without_stderr;

/// Every backend but the library's last resort, a dummy for which music would be made and never heard.
pub const REAL_BACKENDS: &[Backend] = {
    use Backend::*;
    &[Wasapi, DSound, WinMm, CoreAudio, Sndio, Audio4, Oss, PulseAudio, Alsa, Jack]
};

/// Samples louder than this are squeezed into the range from here to 1.
const LIMITER_KNEE: f32 = 0.7;

/// An open device.
pub struct Output {
    /// This field comes first, so that it is dropped before the mixer that it reads.
    pub device: Device<f32>,
    pub mixer: Mixer,
    periods_played: Arc<AtomicU64>,
}

impl Output {
    /// Opens the default device of the first backend that works, but does not start it.
    pub fn open(backends: &[Backend]) -> MaResult<Self> {
        without_stderr(|| Self::open_noisily(backends))
    }

    fn open_noisily(backends: &[Backend]) -> MaResult<Self> {
        let (mixer, mut reader) = Mixer::new()?;
        let periods_played = Arc::new(AtomicU64::new(0));
        let counter = periods_played.clone();
        let device = DeviceBuilder::playback()
            .f32()
            .backends(backends)
            .playback_channels(CHANNELS)
            .sample_rate(SAMPLE_RATE)
            .with_callback(move |_, samples| {
                reader.read(samples.as_chunks_mut().0);
                for sample in samples {
                    *sample = limit(*sample);
                }
                counter.fetch_add(1, Ordering::Relaxed);
            })?;
        Ok(Self { device, mixer, periods_played })
    }

    /// How often the device has asked for samples.
    pub fn periods_played(&self) -> u64 {
        self.periods_played.load(Ordering::Relaxed)
    }
}

/// Keeps a sample between -1 and 1 without clipping it harshly.
pub fn limit(sample: f32) -> f32 {
    let excess = sample.abs() - LIMITER_KNEE;
    if excess <= 0.0 {
        return sample;
    }
    let room = 1.0 - LIMITER_KNEE;
    (LIMITER_KNEE + room * (excess / room).tanh()).copysign(sample)
}
