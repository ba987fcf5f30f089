//! Plays sounds on a thread of its own. With no device, or a failing one, there is only silence.

mod synth;

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use maudio::audio::sample_rate::SampleRate;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::realtime::SoundCue;

/// After this much quiet the device is stopped, so that an idle window costs nothing.
const LINGER: Duration = Duration::from_secs(5);

/// A sound, and its volume from 0 to 1.
type Order = (SoundCue, f32);

/// The samples that have yet to be played.
type Mix = Arc<Mutex<VecDeque<f32>>>;

pub struct Speaker(Sender<Order>);

impl Speaker {
    pub fn start() -> Self {
        let (sender, orders) = mpsc::channel();
        drop(std::thread::Builder::new().name("sound".into()).spawn(move || serve(&orders)));
        Self(sender)
    }

    pub fn play(&self, cue: SoundCue, volume: f32) {
        // Ears hear loudness by ratios, so half way is a quarter of the height.
        let _ = self.0.send((cue, volume * volume));
    }
}

/// Until the window has gone. The device is opened for the first sound, and just once, since each failure is noisy.
fn serve(orders: &Receiver<Order>) -> maudio::MaResult<()> {
    let (mix, mut orders_after_quiet) = (Mix::default(), orders.iter().peekable());
    orders_after_quiet.peek();
    let mut device = open(mix.clone())?;
    for first in orders_after_quiet {
        device.device_start()?;
        let rest = std::iter::from_fn(|| orders.recv_timeout(LINGER).ok());
        [first].into_iter().chain(rest).for_each(|order| add(&mix, order));
        device.device_stop()?;
    }
    Ok(())
}

fn add(mix: &Mix, (cue, volume): Order) {
    let (samples, mut mix) = (synth::samples(cue), mix.lock().unwrap_or_else(PoisonError::into_inner));
    let length = mix.len().max(samples.len());
    mix.resize(length, 0.0);
    mix.iter_mut().zip(samples).for_each(|(mixed, sample)| *mixed += volume * sample);
}

fn open(mix: Mix) -> maudio::MaResult<Device<f32>> {
    DeviceBuilder::playback().f32().playback_channels(1).sample_rate(SampleRate::Sr44100).with_callback(
        move |_, out| {
            let mut mix = mix.lock().unwrap_or_else(PoisonError::into_inner);
            out.fill_with(|| mix.pop_front().unwrap_or(0.0).tanh());
        },
    )
}
