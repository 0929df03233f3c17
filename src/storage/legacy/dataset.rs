//! The container of scenes and saves: one collection of records for each type of component.

use std::collections::BTreeMap;

use serde::Serialize;

use super::cursor::{Cursor, Read};
use super::{INVALID, Record, SoundController, SoundEmitter, Strings, check_size};
use crate::data::Fault;
use crate::error::{Error, Result};
use crate::storage::require_known_version;

const SUBJECT: &str = "legacy dataset";
const NEWEST_VERSION: u32 = 0;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Entity {
    pub id: u32,
    #[serde(rename = "SoundEmitter", skip_serializing_if = "Option::is_none")]
    pub emitter: Option<SoundEmitter>,
    #[serde(rename = "SoundController", skip_serializing_if = "Option::is_none")]
    pub controller: Option<SoundController>,
}

/// Reads a dataset that holds only sound components, in order of entity id.
pub fn read_dataset(bytes: &[u8], strings: Strings) -> Result<Vec<Entity>> {
    check_size(bytes.len())?;
    let mut reader = Reader {
        cursor: Cursor::new(bytes, strings),
        strings,
        entities: BTreeMap::new(),
    };
    let version = reader.step(|cursor| cursor.field("version", Cursor::u16))?;
    require_known_version(SUBJECT, version, NEWEST_VERSION)?;
    for _ in 0..reader.step(|cursor| cursor.field("collections", Cursor::u16))? {
        match reader.step(component_name)?.as_str() {
            SoundEmitter::NAME => reader.collection(|entity| &mut entity.emitter)?,
            SoundController::NAME => reader.collection(|entity| &mut entity.controller)?,
            other => {
                let message = format!(
                    "{SUBJECT} holds the unknown component \"{other}\". Records carry no length, \
                     so it cannot be skipped: only SoundEmitter and SoundController can be read"
                );
                return Err(Error::new("unknown-component", message));
            }
        }
    }
    reader.step(|cursor| cursor.finish())?;
    Ok(reader.entities.into_values().collect())
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    strings: Strings,
    entities: BTreeMap<u32, Entity>,
}

impl Reader<'_> {
    fn step<T>(&mut self, read: impl FnOnce(&mut Cursor<'_>) -> Read<T>) -> Result<T> {
        read(&mut self.cursor).map_err(|fault| {
            let subject = format!("{SUBJECT}, read with {} strings", self.strings.name());
            fault.into_error(INVALID, &subject)
        })
    }

    fn collection<T: Record>(&mut self, slot: fn(&mut Entity) -> &mut Option<T>) -> Result<()> {
        let header = self.step(|cursor| cursor.field(T::NAME, Cursor::u32))?;
        let (version, shared) = (header >> 16, header & 1 == 1);
        require_known_version(T::NAME, version, T::NEWEST_VERSION)?;

        for (id, record) in self.step(|cursor| entries::<T>(cursor, version, shared))? {
            let entity = self.entities.entry(id).or_default();
            entity.id = id;
            if slot(entity).replace(record).is_some() {
                let message = format!("{SUBJECT} gives entity {id} a second {}", T::NAME);
                return Err(Error::new(INVALID, message));
            }
        }
        Ok(())
    }
}

fn component_name(cursor: &mut Cursor<'_>) -> Read<String> {
    // In the wrong string mode, a length reads as no text or as a stretch of raw bytes.
    let plausible = |name: &String| (1..=256).contains(&name.len()) && !name.contains('\0');
    let name = cursor
        .field("component name", Cursor::text)?
        .filter(plausible);
    name.ok_or_else(|| Fault::new("has no component name where one should be"))
}

fn entries<T: Record>(cursor: &mut Cursor<'_>, version: u32, shared: bool) -> Read<Vec<(u32, T)>> {
    // References count from just after the number of entries.
    let base = cursor.position() + size_of::<u32>();
    let mut written = Vec::new();
    let mut id = 0_u32;
    cursor.list(T::NAME, Cursor::u32, |cursor| {
        let next = id.checked_add(cursor.field("entity", Cursor::varint)?);
        id = next.ok_or_else(|| Fault::new("has an entity id over 2^32 - 1"))?;
        let record = match shared {
            true => shared_record(cursor, version, base, &mut written),
            false => T::read(cursor, version),
        };
        Ok((id, record?))
    })
}

/// A record, or a reference to one whose offset from `base` is in `written`.
fn shared_record<T: Record>(
    cursor: &mut Cursor<'_>,
    version: u32,
    base: usize,
    written: &mut Vec<usize>,
) -> Read<T> {
    let width = [1, 1, 2, 4][usize::from(cursor.peek()? & 3)];
    let value = cursor.little_endian(width)?;
    if value == 0 {
        written.push(cursor.position() - base);
        T::read(cursor, version)
    } else if value & 3 != 0 && written.binary_search(&(value >> 2)).is_ok() {
        cursor.revisit(base + (value >> 2), |cursor| T::read(cursor, version))
    } else {
        Err(Fault::new(
            "is neither a record nor a reference to an earlier one",
        ))
    }
}
