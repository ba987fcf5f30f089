//! The form in which tasks give sound to the speaker.

/// How many frames are played in a second.
pub const FRAMES_PER_SECOND: usize = 44_100;

/// One sample for the left ear and one for the right, each from -1 to 1.
pub type Frame = [f32; 2];

/// Turns a volume into a factor for samples. Ears hear ratios, so half the volume is a quarter of the height.
pub(super) fn gain(volume: f32) -> f32 {
    volume.clamp(0.0, 1.0).powi(2)
}
