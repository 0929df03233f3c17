//! The bytes of a body, and the limits on what they may unfold into.

use crate::data::{Fault, MAX_VALUES};

/// A clip can take a few bytes in a file and hundreds once restored, so their number has a limit.
pub const MAX_ITEMS: usize = 500_000;

pub enum Problem {
    Damaged(&'static str),
    TooLarge(String),
    /// Names a field, a type or a name that only a later release can have written.
    Newer(String),
    Definition(Fault),
}

pub type Read<T> = Result<T, Problem>;

pub const UNDEFINED: Problem = Problem::Damaged("holds a value that its version does not define");
const CUT_SHORT: Problem = Problem::Damaged("claims more than it holds");

impl Problem {
    pub fn in_field(self, key: &str) -> Self {
        match self {
            Self::Definition(fault) => Self::Definition(fault.in_field(key)),
            other => other,
        }
    }

    pub fn in_item(self, index: usize) -> Self {
        self.in_field(&format!("[{index}]"))
    }
}

/// Counts what is read or written, so that nothing is written that could not be read.
#[derive(Default)]
pub struct Totals {
    items: usize,
    values: usize,
}

impl Totals {
    pub fn add_items(&mut self, count: usize) -> Read<()> {
        self.items += count;
        match self.items {
            ..=MAX_ITEMS => Ok(()),
            items => Err(Problem::TooLarge(format!(
                "holds at least {items} items, and the limit is {MAX_ITEMS}"
            ))),
        }
    }

    pub fn add_value(&mut self) -> Read<()> {
        self.values += 1;
        match self.values {
            ..=MAX_VALUES => Ok(()),
            _ => Err(Problem::TooLarge(format!("holds over {MAX_VALUES} values"))),
        }
    }
}

pub struct Input<'a> {
    rest: &'a [u8],
    pub totals: Totals,
}

impl<'a> Input<'a> {
    pub fn new(body: &'a [u8]) -> Self {
        Self {
            rest: body,
            totals: Totals::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn bytes<const COUNT: usize>(&mut self) -> Read<[u8; COUNT]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(CUT_SHORT)?;
        self.rest = rest;
        Ok(*bytes)
    }

    /// Seven bits to a byte, the lowest first; the top bit says that more follow.
    pub fn unsigned(&mut self) -> Read<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let [byte] = self.bytes()?;
            let bits = u64::from(byte & 0x7F);
            if bits << shift >> shift != bits {
                break;
            }
            number |= bits << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(UNDEFINED)
    }

    /// 0, -1, 1, -2 and so on are stored as 0, 1, 2, 3.
    pub fn signed(&mut self) -> Read<i64> {
        let folded = self.unsigned()?;
        Ok((folded >> 1) as i64 ^ -((folded & 1) as i64))
    }

    /// The number of things that follow, each of which takes at least a byte.
    pub fn length(&mut self) -> Read<usize> {
        let length = usize::try_from(self.unsigned()?).ok();
        (length.filter(|&length| length <= self.rest.len())).ok_or(CUT_SHORT)
    }

    /// The length of a list, which counts towards [`MAX_ITEMS`].
    pub fn item_count(&mut self) -> Read<usize> {
        let count = self.length()?;
        self.totals.add_items(count)?;
        Ok(count)
    }

    pub fn text(&mut self) -> Read<String> {
        let length = self.length()?;
        let (text, rest) = self.rest.split_at(length);
        self.rest = rest;
        String::from_utf8(text.to_vec())
            .map_err(|_| Problem::Damaged("holds text that is not UTF-8"))
    }
}
