//! Checks and decodes a mod's recorded sound: WAV, Ogg Vorbis, FLAC or MP3.

use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{FORMAT_ID_OGG, FORMAT_ID_WAVE};
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::Sound;
use super::checks::{CheckCache, damaged, unusable};
use crate::rules::assets::AssetFile;
use crate::rules::mod_files::{MAX_FILE_BYTES, ModFiles, SOUND_EXTENSIONS, has_extension};

/// The longest sound effect.
pub const SOUND_SECONDS: u32 = 10;
/// The longest piece of music.
pub const MUSIC_SECONDS: u32 = 300;

const SAMPLE_RATES: RangeInclusive<u32> = 8000..=96_000;

/// No WAV within the size limit has more frames, even at the four bits a sample of ADPCM.
const MAX_WAV_FRAMES: u64 = 2 * MAX_FILE_BYTES as u64;

/// A decoded sound.
pub struct Clip {
    /// Frames a second.
    pub rate: u32,
    /// The left and the right sample of each frame.
    pub frames: Vec<[i16; 2]>,
}

impl Sound {
    /// Checks the file at `path` in a mod's folder. `None` stands for one that a replay has left out.
    pub fn read(files: &ModFiles, path: &str, max_seconds: u32) -> Result<Option<Self>, String> {
        static LENGTHS: CheckCache<f64> = CheckCache::new();

        if !has_extension(path.trim(), &SOUND_EXTENSIONS) {
            return Err(unusable(path, t!("a sound must be a WAV, an Ogg Vorbis, a FLAC or an MP3").into()));
        }
        if files.is_left_out(path) {
            return Ok(None);
        }
        let file = AssetFile::new(files.get(path)?);
        let seconds = LENGTHS.get_or_check(&file, || Stream::open(&file.bytes)?.check());
        let seconds = seconds.map_err(|cause| unusable(path, cause))?;
        if seconds > max_seconds.into() {
            let cause = t!(
                "it lasts %{seconds} seconds, and the limit is %{most}",
                seconds = seconds.ceil(),
                most = max_seconds
            );
            return Err(unusable(path, cause));
        }
        Ok(Some(Self { file, path: path.into() }))
    }

    /// A number that is the same for sounds with the same bytes.
    pub fn id(&self) -> u64 {
        self.file.hash
    }

    /// The path by which its mod named it.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Decodes the whole sound, which is slow for music. A damaged stretch is skipped.
    pub fn decode(&self) -> Option<Clip> {
        let mut stream = Stream::open(&self.file.bytes).ok()?;
        let rate = stream.part.rate;
        let max_frames = (MUSIC_SECONDS * rate) as usize;
        let mut frames = Vec::new();
        while frames.len() < max_frames
            && let Ok(Some(packet)) = stream.next_packet()
        {
            frames.extend(stream.decode(&packet).unwrap_or_default());
        }
        Some(Clip { rate, frames })
    }
}

/// A sound file that is being read.
struct Stream {
    reader: Box<dyn FormatReader>,
    part: Part,
}

/// One recording in a file. Only an Ogg can have several, one after another.
struct Part {
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// How many frames its header says that it has.
    declared_frames: Option<u64>,
    frames_read: u64,
}

impl Part {
    /// The recording that `reader` has come to.
    fn start(reader: &dyn FormatReader) -> Result<Self, String> {
        let track = reader.default_track(TrackType::Audio).ok_or_else(silent)?;
        let params = track.codec_params.as_ref().and_then(|params| params.audio()).ok_or_else(silent)?;
        let channels = params.channels.as_ref().map_or(0, |channels| channels.count());
        let rate = params.sample_rate.unwrap_or(0);
        if !(1..=2).contains(&channels) || !SAMPLE_RATES.contains(&rate) {
            return Err(t!("it must be mono or stereo, at 8 to 96 kHz").into());
        }
        let decoder = symphonia::default::get_codecs().make_audio_decoder(params, &Default::default());
        let decoder = decoder.map_err(damaged)?;
        Ok(Self { decoder, track: track.id, rate, declared_frames: track.num_frames, frames_read: 0 })
    }
}

impl Stream {
    fn open(bytes: &Arc<[u8]>) -> Result<Self, String> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(&Hint::new(), source, Default::default(), Default::default());
        let reader = reader.map_err(damaged)?;
        Ok(Self { part: Part::start(&*reader)?, reader })
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, String> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.part.track => {}
                Ok(Some(packet)) => {
                    self.part.frames_read = self.part.frames_read.saturating_add(packet.dur.get());
                    return Ok(Some(packet));
                }
                Ok(None) => return Ok(None),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
                Err(Error::ResetRequired) => self.start_next_part()?,
                Err(error) => return Err(damaged(error)),
            }
        }
    }

    fn start_next_part(&mut self) -> Result<(), String> {
        let next = Part::start(&*self.reader)?;
        if next.rate != self.part.rate {
            return Err(t!("its parts have different sample rates; save it as one recording").into());
        }
        self.part = next;
        Ok(())
    }

    /// The packet's frames, in stereo.
    fn decode(&mut self, packet: &Packet) -> Result<Vec<[i16; 2]>, String> {
        let buffer = self.part.decoder.decode(packet).map_err(damaged)?;
        let mut samples = Vec::<i16>::new();
        buffer.copy_to_vec_interleaved(&mut samples);
        let frames = samples.chunks_exact(buffer.spec().channels().count().max(1));
        Ok(frames.map(|frame| [frame[0], frame[frame.len() - 1]]).collect())
    }

    /// The length in seconds. Only the first second is decoded, so that long music loads at once.
    fn check(mut self) -> Result<f64, String> {
        let rate = self.part.rate;
        let mut frames = 0_u64;
        while let Some(packet) = self.next_packet()? {
            if frames < rate.into() {
                self.decode(&packet)?;
            }
            frames = frames.saturating_add(packet.dur.get());
        }
        if self.is_cut_short() {
            return Err(t!("it is cut short").into());
        }
        if frames == 0 { Err(silent()) } else { Ok(frames as f64 / f64::from(rate)) }
    }

    /// Whether the file has ended before its last recording.
    fn is_cut_short(&self) -> bool {
        let format = self.reader.format_info().format;
        match self.part.declared_frames {
            // An Ogg's length is on its last page.
            None => format == FORMAT_ID_OGG,
            // A program that writes to a pipe cannot go back to the header, so it declares a huge length.
            Some(declared) if format == FORMAT_ID_WAVE && declared > MAX_WAV_FRAMES => false,
            // An MP3's header may hold only an estimate.
            Some(declared) => self.part.frames_read < declared - declared / 10,
        }
    }
}

fn silent() -> String {
    t!("it holds no sound").into()
}
