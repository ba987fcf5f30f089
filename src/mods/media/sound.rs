//! Recorded sound: WAV, Ogg Vorbis, FLAC or MP3.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::FORMAT_ID_OGG;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::{Checked, Packed, damaged, unusable};
use crate::rules::mod_files::{ModFiles, has_extension};

pub const SOUND_SECONDS: u32 = 10;
pub const MUSIC_SECONDS: u32 = 300;

const RATES: std::ops::RangeInclusive<u32> = 8000..=96_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    file: Packed,
    path: Arc<str>,
}

pub struct Clip {
    /// Frames a second.
    pub rate: u32,
    /// Left and right.
    pub frames: Vec<[i16; 2]>,
}

impl Sound {
    pub fn read(files: &ModFiles, path: &str, most_seconds: u32) -> Result<Self, String> {
        static SECONDS: Checked<f64> = Checked::new();
        let file = Packed::of(files, path)?;
        let seconds = match has_extension(path.trim(), &["wav", "ogg", "flac", "mp3"]) {
            true => SECONDS.get_or(&file, || Stream::open(&file.bytes)?.check()),
            false => Err(t!("a sound must be a WAV, an Ogg Vorbis, a FLAC or an MP3").into()),
        };
        match seconds.map_err(|cause| unusable(path, cause))? {
            seconds if seconds <= most_seconds.into() => Ok(Self { file, path: path.into() }),
            seconds => Err(unusable(
                path,
                t!(
                    "it lasts %{seconds} seconds, and the limit is %{most}",
                    seconds = seconds.ceil(),
                    most = most_seconds
                ),
            )),
        }
    }

    pub fn id(&self) -> u64 {
        self.file.id
    }

    /// As its mod named it.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// It is slow for music. What cannot be decoded is left out.
    pub fn decode(&self) -> Option<Clip> {
        let mut stream = Stream::open(&self.file.bytes).ok()?;
        let (mut frames, most) = (Vec::new(), (MUSIC_SECONDS * stream.rate) as usize);
        while let Some(packet) = stream.next().ok().flatten().filter(|_| frames.len() < most) {
            frames.extend(stream.decode(&packet).unwrap_or_default());
        }
        Some(Clip { rate: stream.rate, frames })
    }
}

struct Stream {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// How many frames its header says that it has.
    promised: Option<u64>,
}

impl Stream {
    fn open(bytes: &Arc<[u8]>) -> Result<Self, String> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
        let probed = symphonia::default::get_probe().probe(
            &Hint::new(),
            source,
            Default::default(),
            Default::default(),
        );
        let reader = probed.map_err(damaged)?;
        let track = reader.default_track(TrackType::Audio).ok_or_else(silent)?;
        let params = track.codec_params.as_ref().and_then(|params| params.audio()).ok_or_else(silent)?;
        let is_narrow = params.channels.as_ref().is_some_and(|channels| (1..=2).contains(&channels.count()));
        let rate = params.sample_rate.filter(|rate| RATES.contains(rate) && is_narrow);
        let rate = rate.ok_or(t!("it must be mono or stereo, at 8 to 96 kHz"))?;
        let decoder = symphonia::default::get_codecs().make_audio_decoder(params, &Default::default());
        Ok(Self {
            decoder: decoder.map_err(damaged)?,
            track: track.id,
            rate,
            promised: track.num_frames,
            reader,
        })
    }

    fn next(&mut self) -> Result<Option<Packet>, String> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
                other => return other.map_err(damaged),
            }
        }
    }

    fn decode(&mut self, packet: &Packet) -> Result<Vec<[i16; 2]>, String> {
        let (buffer, mut samples) = (self.decoder.decode(packet).map_err(damaged)?, Vec::<i16>::new());
        buffer.copy_to_vec_interleaved(&mut samples);
        let frames = samples.chunks_exact(buffer.spec().channels().count().max(1));
        Ok(frames.map(|frame| [frame[0], frame[frame.len() - 1]]).collect())
    }

    /// Returns its seconds. Only the first is decoded, so that a long piece of music loads at once.
    fn check(mut self) -> Result<f64, String> {
        let mut frames = 0_u64;
        while let Some(packet) = self.next()? {
            if frames < self.rate.into() {
                self.decode(&packet)?;
            }
            frames = frames.saturating_add(packet.dur.get());
        }
        // An MP3's header may hold only an estimate, and an Ogg's length is on its last page.
        let is_ogg = self.reader.format_info().format == FORMAT_ID_OGG;
        if self.promised.map_or(is_ogg, |promised| frames < promised - promised / 10) {
            return Err(t!("it is cut short").into());
        }
        if frames == 0 { Err(silent()) } else { Ok(frames as f64 / f64::from(self.rate)) }
    }
}

fn silent() -> String {
    t!("it holds no sound").into()
}
