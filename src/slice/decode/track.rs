//! Opens a file by its content, and finds its audio track's codec, length and priming.

use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_MP3, CODEC_ID_OPUS,
};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Failure;
use symphonia::core::formats::well_known::{FORMAT_ID_ADTS, FORMAT_ID_MKV};
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::file::File;
use super::mp4;
use super::opus::{self, Opus};
use crate::error::{Error, Result};

pub struct Track {
    reader: Box<dyn FormatReader>,
    id: u32,
    codec: Codec,
    /// Frames to drop from the start of what the codec gives.
    pub priming: usize,
    /// The length that the file states, if it does.
    pub stated_frames: Option<u64>,
    /// Whether it is a live stream, which may simply stop.
    pub is_open_ended: bool,
    /// That length, or else the sum of the packets'.
    pub expected_frames: u64,
}

enum Codec {
    Symphonia(Box<dyn AudioDecoder>),
    Opus(Opus),
}

impl Track {
    pub fn open(file: &File) -> Result<Self> {
        let reader = probe(file)?;
        let audio = reader
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track.clone(), track.codec_params.as_ref()?.audio()?.clone())));
        let (track, parameters) =
            audio.ok_or_else(|| unsupported("the file has no audio track"))?;
        let format = reader.format_info().format;
        // With no header to say, the length of these is a guess from the first frames' bit rate.
        let is_mpeg = [CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_MP3].contains(&parameters.codec);
        let is_guess = is_mpeg && track.delay.is_none() || format == FORMAT_ID_ADTS;
        let codec = Codec::new(&parameters, !is_guess)?;

        let (sample_rate, pre_skip) = match &codec {
            Codec::Opus(opus) => (opus::SAMPLE_RATE, opus.pre_skip),
            Codec::Symphonia(_) => (parameters.sample_rate.unwrap_or(0), 0),
        };
        let frames_in = |seconds: f64| (seconds * f64::from(sample_rate)).round() as u64;
        let priming = mp4::priming_seconds(file, track.id).map(frames_in);
        let stated_frames = track.num_frames.filter(|&frames| frames > 0 && !is_guess);
        let expected_frames = match (stated_frames, track.time_base) {
            (Some(frames), _) => frames,
            (None, Some(base)) => {
                let tick = f64::from(base.numer.get()) / f64::from(base.denom.get());
                frames_in(ticks(probe(file)?, track.id) as f64 * tick)
            }
            (None, None) => 0,
        };
        Ok(Self {
            is_open_ended: format == FORMAT_ID_MKV && reader.media_info().duration.is_none(),
            reader,
            id: track.id,
            codec,
            priming: priming.map_or(pre_skip, |frames| frames.min(u32::MAX.into()) as usize),
            stated_frames,
            expected_frames,
        })
    }

    pub fn next_packet(&mut self) -> Result<Option<Packet>, Failure> {
        loop {
            match self.reader.next_packet()? {
                Some(packet) if packet.track_id != self.id => {}
                packet => return Ok(packet),
            }
        }
    }

    /// Replaces `planes` with the packet's samples and gives their rate, unless it is damaged.
    pub fn decode(&mut self, packet: &Packet, planes: &mut Vec<Vec<f32>>) -> Option<u32> {
        match &mut self.codec {
            Codec::Symphonia(decoder) => {
                let buffer = decoder.decode(packet).ok()?;
                buffer.copy_to_vecs_planar(planes);
                Some(buffer.spec().rate())
            }
            Codec::Opus(opus) => {
                opus.decode(&packet.data, planes)?;
                for plane in planes {
                    plane.truncate(plane.len().saturating_sub(packet.trim_end.get() as usize));
                }
                Some(opus::SAMPLE_RATE)
            }
        }
    }
}

impl Codec {
    fn new(parameters: &AudioCodecParameters, is_gapless: bool) -> Result<Self> {
        if parameters.codec == CODEC_ID_OPUS {
            let opus = parameters.extra_data.as_deref().and_then(Opus::new);
            return (opus.map(Self::Opus)).ok_or_else(|| damaged("its Opus header is broken"));
        }
        let options = AudioDecoderOptions::default().gapless(is_gapless);
        match symphonia::default::get_codecs().make_audio_decoder(parameters, &options) {
            Ok(decoder) => Ok(Self::Symphonia(decoder)),
            Err(Failure::Unsupported(what)) => Err(unsupported(&format!(
                "the audio is encoded in a way that cannot be read ({what}); convert it to WAV"
            ))),
            Err(failure) => Err(damaged(&failure.to_string())),
        }
    }
}

fn probe(file: &File) -> Result<Box<dyn FormatReader>> {
    let attempt = |file: File| {
        let stream = MediaSourceStream::new(Box::new(file), Default::default());
        let (hint, format, metadata) = Default::default();
        symphonia::default::get_probe().probe(&hint, stream, format, metadata)
    };
    // Some readers look past the audio first. Kept from that, they give what a truncated file has.
    let probed =
        attempt(file.clone()).or_else(|failure| attempt(file.forwards_only()).or(Err(failure)));
    probed.map_err(|failure| match failure {
        Failure::Unsupported(what) if what.contains("missing") => damaged(what),
        Failure::Unsupported(what) if !what.contains("probe") => unsupported(&format!(
            "the file is laid out in a way that cannot be read ({what})"
        )),
        Failure::Unsupported(_) => not_audio(),
        Failure::IoError(_) => damaged("it ends before its audio begins"),
        failure => damaged(&failure.to_string()),
    })
}

/// Counting packets is far quicker than decoding them, so an over-long file is refused early.
fn ticks(mut reader: Box<dyn FormatReader>, id: u32) -> u64 {
    let packets = std::iter::from_fn(|| reader.next_packet().ok().flatten());
    let mut times = (packets.filter(|packet| packet.track_id == id))
        .map(|packet| (packet.pts.get(), packet.block_dur().get()));
    let Some(first) = times.next() else {
        return 0;
    };
    let last = times.last().unwrap_or(first);
    last.0.abs_diff(first.0).saturating_add(last.1)
}

fn not_audio() -> Error {
    let known = "WAV, AIFF, CAF, FLAC, MP3, Ogg, Opus, M4A or WebM";
    Error::new(
        "not-audio",
        format!("the file is not audio in a known format ({known})"),
    )
}

fn unsupported(problem: &str) -> Error {
    Error::new("unsupported-audio", problem)
}

pub fn damaged(problem: &str) -> Error {
    Error::new(
        "damaged-audio",
        format!("the file is truncated, damaged or not audio: {problem}"),
    )
}
