//! The primitives of meep's binary formats. Numbers are big-endian unless they say otherwise.

use serde::Deserialize;

use crate::data::Fault;
use crate::error::Error;

/// The most that one input may hold, counting shared text and records each time they are used.
pub const MAX_BYTES: usize = 16 << 20;

const NULL_TEXT: u32 = 0xFFFF_FFFF;
const UNDEFINED_TEXT: u32 = 0xFFFF_FFFE;

/// How text is stored. The bytes do not say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strings {
    Plain,
    /// Written once, and then referred to by offset.
    Interned,
}

impl Strings {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Interned => "interned",
        }
    }
}

pub fn check_size(bytes: usize) -> Result<(), Error> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let message = format!("legacy data is {bytes} bytes long, and the limit is {MAX_BYTES}");
    Err(Error::new("too-large", message))
}

pub type Read<T> = Result<T, Fault>;

pub struct Cursor<'a> {
    bytes: &'a [u8],
    position: usize,
    strings: Strings,
    /// References can make a small input unfold into a vast one; this bounds it.
    allowance: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8], strings: Strings) -> Self {
        Self {
            bytes,
            position: 0,
            strings,
            allowance: MAX_BYTES,
        }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn finish(&self) -> Read<()> {
        match self.rest().len() {
            0 => Ok(()),
            left => Err(Fault::new(format!("ends with {left} bytes left over"))),
        }
    }

    pub(super) fn field<T>(&mut self, name: &str, read: fn(&mut Self) -> Read<T>) -> Read<T> {
        read(self).map_err(|fault| fault.in_field(name))
    }

    /// A count, then that many items.
    pub(super) fn list<T>(
        &mut self,
        name: &str,
        count: fn(&mut Self) -> Read<u32>,
        mut item: impl FnMut(&mut Self) -> Read<T>,
    ) -> Read<Vec<T>> {
        let count = self.field(name, count)? as usize;
        let left = self.rest().len();
        let items = if count > left {
            Err(Fault::new(format!(
                "claims {count} items, with only {left} bytes left"
            )))
        } else {
            let read = |index| item(self).map_err(|fault| fault.in_item(index));
            (0..count).map(read).collect()
        };
        items.map_err(|fault| fault.in_field(name))
    }

    /// Reads something again from an earlier offset.
    pub(super) fn revisit<T>(
        &mut self,
        offset: usize,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        if offset >= self.position {
            return Err(Fault::new(format!("refers ahead, to byte {offset}")));
        }
        let resume = std::mem::replace(&mut self.position, offset);
        let value = read(self);
        self.position = resume;
        value
    }

    pub(super) fn peek(&self) -> Read<u8> {
        self.rest().first().copied().ok_or_else(|| self.cut_short())
    }

    pub(super) fn byte(&mut self) -> Read<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub(super) fn bool(&mut self) -> Read<bool> {
        Ok(self.byte()? != 0)
    }

    pub(super) fn u16(&mut self) -> Read<u32> {
        Ok(u16::from_be_bytes(self.array()?).into())
    }

    pub(super) fn u32(&mut self) -> Read<u32> {
        self.array().map(u32::from_be_bytes)
    }

    pub(super) fn f32(&mut self) -> Read<f64> {
        Ok(f32::from_be_bytes(self.array()?).into())
    }

    pub(super) fn f64(&mut self) -> Read<f64> {
        self.array().map(f64::from_be_bytes)
    }

    pub(super) fn little_endian(&mut self, width: usize) -> Read<usize> {
        let bytes = self.take(width)?.iter().rev();
        Ok(bytes.fold(0, |value, &byte| value << 8 | usize::from(byte)))
    }

    /// Unsigned LEB128.
    pub(super) fn varint(&mut self) -> Read<u32> {
        let mut value = 0;
        for shift in (0..35).step_by(7) {
            let byte = self.byte()?;
            value |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 && value < 1 << 31 {
                return Ok(value as u32);
            }
        }
        Err(Fault::new("is a number over 2^31 - 1"))
    }

    /// Null and undefined both read as `None`.
    pub(super) fn text(&mut self) -> Read<Option<String>> {
        if self.strings == Strings::Plain {
            return self.plain_text();
        }
        match self.peek()? {
            0 => self.byte().and_then(|_| self.plain_text()),
            marker if marker & 1 == 1 => {
                let offset = self.little_endian(4)? >> 1;
                self.revisit(offset, Self::plain_text)
            }
            _ => Err(Fault::new("is neither text nor a reference to text")),
        }
    }

    /// UTF-8, after its length in UTF-16 code units.
    fn plain_text(&mut self) -> Read<Option<String>> {
        let mut units = self.u32()?;
        if matches!(units, NULL_TEXT | UNDEFINED_TEXT) {
            return Ok(None);
        }
        let malformed = || Fault::new("is not UTF-8 text of its stated length");
        let mut length = 0;
        while units > 0 {
            let lead = self.rest().get(length).ok_or_else(|| self.cut_short())?;
            let width = lead.leading_ones().max(1);
            units = (units.checked_sub(1 + width / 4)).ok_or_else(malformed)?;
            length += width as usize;
        }
        let text = std::str::from_utf8(self.take(length)?).map_err(|_| malformed())?;
        Ok(Some(text.to_owned()))
    }

    fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        self.take(N)?.try_into().map_err(|_| self.cut_short())
    }

    fn take(&mut self, length: usize) -> Read<&'a [u8]> {
        let taken = self.rest().get(..length).ok_or_else(|| self.cut_short())?;
        let too_large = || Fault::new(format!("unfolds past the limit of {MAX_BYTES} bytes"));
        self.allowance = self.allowance.checked_sub(length).ok_or_else(too_large)?;
        self.position += length;
        Ok(taken)
    }

    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    fn cut_short(&self) -> Fault {
        Fault::new(format!("runs past the end, at byte {}", self.bytes.len()))
    }
}
