//! Makes the samples of one sound effect.

use super::cues;
use super::recording::{Playback, RecentClips};
use crate::host::samples::Frame;
use crate::host::{Context, Task};
use crate::mods::media::Sound;
use crate::play::realtime::SoundCue;

/// How far a chain may raise a recorded pop, in semitones. Any higher, and it is only a squeak.
const MAX_POP_RISE: i32 = 19;

/// A request for the whole sound of a cue.
#[derive(Serialize, Deserialize)]
pub struct SoundEffect {
    pub cue: SoundCue,
    /// The recording that a skin has in place of the game's own sound.
    pub replacement: Option<Sound>,
}

impl SoundEffect {
    /// Decodes the recording if there is one, and otherwise synthesizes the cue.
    pub(super) fn render(&self, clips: &mut RecentClips) -> Vec<Frame> {
        let (recording, semitones) = match (&self.cue, &self.replacement) {
            (&SoundCue::Pop(link), Some(recording)) => {
                let rise = cues::pitch_of_link(link) - cues::pitch_of_link(1);
                (recording, rise.min(MAX_POP_RISE))
            }
            (SoundCue::Own(recording), _) | (_, Some(recording)) => (recording, 0),
            (cue, None) => return cues::voices(cue).render_to_end(),
        };
        let speed = (f64::from(semitones) / 12.0).exp2();
        Playback::once(clips.get(recording)).render_to_end(speed)
    }
}

impl Task for SoundEffect {
    type Answer = Vec<Frame>;
    type State = RecentClips;

    fn run(self, clips: &mut RecentClips, context: &Context<Vec<Frame>>) {
        context.send(self.render(clips));
    }
}
