//! Opens a file by its content, and finds its audio track's codec, its length and what of it is played.

use std::io::Read;
use std::ops::Range;

use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_AAC, CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_MP3, CODEC_ID_OPUS,
};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Failure;
use symphonia::core::formats::well_known::{
    FORMAT_ID_ADTS, FORMAT_ID_CAF, FORMAT_ID_ISOMP4, FORMAT_ID_MKV,
};
use symphonia::core::formats::{FormatId, FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::file::File;
use super::opus::{self, Opus};
use super::{aac, mp4};
use crate::error::{Error, Result};
use crate::slice::audio::check_channels;

/// No codec puts more frames in a packet. A header that says so would have the decoder ask for
/// more memory than there is.
const MOST_PACKET_FRAMES: u64 = 1 << 20;
/// An edit's length is rounded to the movie's timescale, so it may overlap the next by this much.
const EDIT_ROUNDING_SECONDS: f64 = 0.002;
/// Enough for the signature of a tar file, which comes latest.
const SIGNATURE_BYTES: u64 = 512;

pub struct Track {
    reader: Box<dyn FormatReader>,
    id: u32,
    codec: Codec,
    pub is_aac: bool,
    /// The seconds that are played, of all that the codec gives, in order and apart.
    pub played: Vec<Range<f64>>,
    /// Whether the file plays its parts in another order, or more than once.
    pub is_rearranged: bool,
    /// The seconds that the file says the codec will give, if it does.
    pub stated_seconds: Option<f64>,
    /// Whether it is a live stream, which may simply stop.
    pub is_open_ended: bool,
    /// Those seconds, or else the sum of the packets'.
    all_seconds: f64,
}

enum Codec {
    Symphonia(Box<dyn AudioDecoder>),
    Opus(Opus),
}

impl Track {
    pub fn open(file: &File) -> Result<Self> {
        refuse_archive(file)?;
        let mut reader = probe(file)?;
        let audio = reader
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track.clone(), track.codec_params.as_ref()?.audio()?.clone())));
        let (track, parameters) =
            audio.ok_or_else(|| unsupported("the file has no audio track"))?;
        let format = reader.format_info().format;
        // With no header to say, the length of these is a guess from the first frames' bit rate.
        let is_mpeg = [CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_MP3].contains(&parameters.codec);
        let is_guess = is_mpeg && track.delay.is_none() || format == FORMAT_ID_ADTS;
        let codec = Codec::new(&parameters, format, !is_guess)?;

        let (rate, pre_skip) = match &codec {
            Codec::Opus(opus) => (Some(opus::SAMPLE_RATE), opus.pre_skip as u32),
            Codec::Symphonia(_) => (parameters.sample_rate.filter(|&rate| rate > 0), 0),
        };
        let seconds = |frames: u64| rate.map(|rate| frames as f64 / f64::from(rate));
        let tick =
            (track.time_base).map(|base| f64::from(base.numer.get()) / f64::from(base.denom.get()));
        let stated_seconds = match format {
            // Its count of frames is missing where the rate does not fit the header's 16 bits.
            FORMAT_ID_ISOMP4 => {
                (track.duration.zip(tick)).map(|(all, tick)| all.get() as f64 * tick)
            }
            _ => track.num_frames.and_then(seconds),
        };
        let stated_seconds = stated_seconds.filter(|&all| all > 0.0 && !is_guess);
        let all_seconds = match (stated_seconds, tick) {
            (Some(all), _) => all,
            (None, Some(tick)) => ticks(probe(file)?, track.id) as f64 * tick,
            (None, None) => 0.0,
        };

        // The other readers either drop the priming themselves or leave it to the codec.
        let delay = track.delay.filter(|_| format == FORMAT_ID_CAF);
        let priming = seconds(delay.unwrap_or(pre_skip).into()).unwrap_or(0.0);
        let edited = mp4::played_spans(file, track.id, gapless_tag(reader.as_mut()).as_deref());
        let is_rearranged = (edited.iter().flat_map(|spans| spans.windows(2)))
            .any(|pair| pair[1].start < pair[0].end - EDIT_ROUNDING_SECONDS);
        Ok(Self {
            is_open_ended: format == FORMAT_ID_MKV && reader.media_info().duration.is_none(),
            reader,
            id: track.id,
            codec,
            is_aac: parameters.codec == CODEC_ID_AAC,
            played: (edited.filter(|_| !is_rearranged))
                .unwrap_or(Vec::from([priming..f64::INFINITY])),
            is_rearranged,
            stated_seconds,
            all_seconds,
        })
    }

    /// How much should be played.
    pub fn expected_seconds(&self) -> f64 {
        let length = |span: &Range<f64>| (span.end.min(self.all_seconds) - span.start).max(0.0);
        self.played.iter().map(length).sum()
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
    fn new(parameters: &AudioCodecParameters, format: FormatId, is_gapless: bool) -> Result<Self> {
        let cannot_read = |what: &str| {
            unsupported(&format!(
                "the audio is encoded in a way that cannot be read ({what}); convert it to WAV"
            ))
        };
        if parameters.max_frames_per_packet > Some(MOST_PACKET_FRAMES) {
            return Err(damaged("its header gives an impossible packet size"));
        }
        let channels = parameters.channels.as_ref().map_or(0, |each| each.count());
        // Before the decoder sets memory aside for each.
        check_channels(channels.max(1))?;
        let parameters = match parameters.codec {
            CODEC_ID_OPUS => {
                let opus = match (format, channels) {
                    (FORMAT_ID_CAF, 1 | 2) => Opus::plain(channels as u8),
                    (FORMAT_ID_CAF, _) => {
                        return Err(cannot_read(&format!(
                            "Opus with {channels} channels in CAF"
                        )));
                    }
                    _ => parameters.extra_data.as_deref().and_then(Opus::new),
                };
                return (opus.map(Self::Opus)).ok_or_else(|| damaged("its Opus header is broken"));
            }
            CODEC_ID_AAC => aac::core(parameters).map_err(|what| cannot_read(&what))?,
            _ => parameters.clone(),
        };
        let options = AudioDecoderOptions::default().gapless(is_gapless);
        match symphonia::default::get_codecs().make_audio_decoder(&parameters, &options) {
            Ok(decoder) => Ok(Self::Symphonia(decoder)),
            Err(Failure::Unsupported(what)) => Err(cannot_read(what)),
            Err(failure) => Err(damaged(&failure.to_string())),
        }
    }
}

/// The probe looks past junk, so it would find the first recording inside and ignore the others.
fn refuse_archive(file: &File) -> Result<()> {
    let mut start = Vec::new();
    _ = file.clone().take(SIGNATURE_BYTES).read_to_end(&mut start);
    match infer::get(&start).filter(|kind| kind.matcher_type() == infer::MatcherType::Archive) {
        Some(kind) => Err(Error::new(
            "not-audio",
            format!(
                "the file is not audio but a {} file; unpack any recordings in it first",
                kind.extension()
            ),
        )),
        None => Ok(()),
    }
}

fn gapless_tag(reader: &mut dyn FormatReader) -> Option<String> {
    let mut metadata = reader.metadata();
    let mut tags = metadata.skip_to_latest()?.media.tags.iter();
    let tag = tags.find(|tag| tag.raw.key.ends_with("iTunSMPB"))?;
    Some(tag.raw.value.to_string())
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
