//! The binary record of each component, in every version, upgraded as it is read.

use super::cursor::{Cursor, Read};
use super::{
    Attenuation, INVALID, Rule, SoundController, SoundEmitter, SoundTrack, Strings, check_size,
};
use crate::data::Fault;
use crate::error::Result;
use crate::storage::require_known_version;

const SPATIALIZATION: u8 = 1;
const ATTENUATION: u8 = 2;

const LOOP: u8 = 1;
const PLAYING: u8 = 2;
const START_WHEN_READY: u8 = 4;
const USING_ALIAS_URL: u8 = 8;

pub trait Record: Sized {
    const NAME: &str;
    const NEWEST_VERSION: u32;

    fn read(cursor: &mut Cursor<'_>, version: u32) -> Read<Self>;
}

/// Reads a lone record, which does not carry its version. It must fill `bytes`: that is what
/// shows a wrong version or string mode.
pub fn read_record<T: Record>(bytes: &[u8], version: u32, strings: Strings) -> Result<T> {
    check_size(bytes.len())?;
    require_known_version(T::NAME, version, T::NEWEST_VERSION)?;
    let mut cursor = Cursor::new(bytes, strings);
    let record = T::read(&mut cursor, version).and_then(|read| cursor.finish().map(|()| read));
    record.map_err(|fault| {
        let (name, strings) = (T::NAME, strings.name());
        let subject = format!("{name}, read as version {version} with {strings} strings");
        fault.into_error(INVALID, &subject)
    })
}

impl Record for SoundEmitter {
    const NAME: &str = "SoundEmitter";
    const NEWEST_VERSION: u32 = 2;

    fn read(cursor: &mut Cursor<'_>, version: u32) -> Read<Self> {
        if version == 0 {
            return emitter_v0(cursor);
        }
        let flags = cursor.field("flags", Cursor::byte)?;
        Ok(Self {
            is_positioned: flags & SPATIALIZATION != 0,
            is_attenuated: flags & ATTENUATION != 0,
            attenuation: cursor.field("attenuation", attenuation)?,
            channel: cursor.field("channel", Cursor::text)?,
            volume: cursor.field("volume", Cursor::f32)?,
            distance_min: cursor.field("distanceMin", Cursor::f32)?,
            distance_max: cursor.field("distanceMax", Cursor::f32)?,
            tracks: cursor.list("tracks", Cursor::varint, |cursor| track(cursor, version))?,
            ..Self::default()
        })
    }
}

fn attenuation(cursor: &mut Cursor<'_>) -> Read<Attenuation> {
    match cursor.byte()? {
        0 => Ok(Attenuation::Linear),
        1 => Ok(Attenuation::Logarithmic),
        2 => Ok(Attenuation::Smith),
        other => Err(Fault::new(format!("must be 0, 1 or 2, not {other}"))),
    }
}

fn track(cursor: &mut Cursor<'_>, version: u32) -> Read<SoundTrack> {
    let flags = cursor.field("flags", Cursor::byte)?;
    Ok(SoundTrack {
        looping: flags & LOOP != 0,
        playing: flags & PLAYING != 0,
        start_when_ready: flags & START_WHEN_READY != 0,
        using_asset_alias: flags & USING_ALIAS_URL != 0,
        url: cursor.field("url", Cursor::text)?,
        time: cursor.field("time", Cursor::f64)?,
        volume: match version {
            1 => 1.0,
            _ => cursor.field("volume", Cursor::f32)?,
        },
    })
}

fn emitter_v0(cursor: &mut Cursor<'_>) -> Read<SoundEmitter> {
    // The upgrade to version 1 rewrote these as `f32`.
    let narrowed = |cursor: &mut Cursor<'_>| Ok(f64::from(cursor.f64()? as f32));
    let is_positioned = cursor.field("isPositioned", Cursor::bool)?;
    let emitter = SoundEmitter {
        is_positioned,
        is_attenuated: is_positioned,
        attenuation: Attenuation::Logarithmic,
        channel: cursor.field("channel", Cursor::text)?,
        volume: cursor.field("volume", narrowed)?,
        tracks: cursor.list("tracks", Cursor::u32, track_v0)?,
        distance_min: cursor.field("distanceMin", narrowed)?,
        distance_max: cursor.field("distanceMax", narrowed)?,
        ..SoundEmitter::default()
    };
    cursor.field("distanceRolloff", Cursor::f64)?;
    Ok(emitter)
}

fn track_v0(cursor: &mut Cursor<'_>) -> Read<SoundTrack> {
    let url = cursor.field("url", Cursor::text)?;
    let looping = cursor.field("loop", Cursor::bool)?;
    let time = cursor.field("time", Cursor::f32)?;
    cursor.field("channel", Cursor::text)?;
    Ok(SoundTrack {
        url,
        looping,
        time,
        volume: 1.0,
        playing: cursor.field("playing", Cursor::bool)?,
        start_when_ready: cursor.field("startWhenReady", Cursor::bool)?,
        using_asset_alias: false,
    })
}

impl Record for SoundController {
    const NAME: &str = "SoundController";
    const NEWEST_VERSION: u32 = 0;

    fn read(cursor: &mut Cursor<'_>, _: u32) -> Read<Self> {
        cursor.list("rules", Cursor::u32, rule).map(Self)
    }
}

fn rule(cursor: &mut Cursor<'_>) -> Read<Rule> {
    let count = |cursor: &mut Cursor<'_>| cursor.byte().map(u32::from);
    Ok(Rule {
        start_event: cursor.field("startEvent", Cursor::text)?,
        stop_event: cursor.field("stopEvent", Cursor::text)?,
        tracks: cursor.list("tracks", count, Cursor::text)?,
        looping: cursor.field("loop", Cursor::bool)?,
        volume: cursor.field("volume", Cursor::f64)?,
        channel: cursor.field("channel", Cursor::text)?,
    })
}
