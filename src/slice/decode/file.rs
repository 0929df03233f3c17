//! A file's bytes, wherever they are kept, as a stream for the decoders.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use symphonia::core::io::MediaSource;

pub trait Bytes: Send + Sync {
    fn size(&self) -> u64;

    /// Fills `into` from `offset` on. The range lies within the file.
    fn copy(&self, offset: u64, into: &mut [u8]);
}

impl Bytes for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn copy(&self, offset: u64, into: &mut [u8]) {
        into.copy_from_slice(&self[offset as usize..][..into.len()]);
    }
}

/// Reads the bytes with some of them replaced, and leaves the caller's own as they are.
#[derive(Clone)]
pub struct File {
    bytes: Arc<dyn Bytes>,
    pub size: u64,
    patches: Vec<(u64, u8)>,
    position: u64,
    is_seekable: bool,
}

impl File {
    pub fn new(bytes: impl Bytes + 'static) -> Self {
        Self {
            size: bytes.size(),
            bytes: Arc::new(bytes),
            patches: Vec::new(),
            position: 0,
            is_seekable: true,
        }
    }

    pub fn forwards_only(&self) -> Self {
        Self {
            is_seekable: false,
            ..self.clone()
        }
    }

    /// The unpatched bytes at `offset`, if the file reaches that far.
    pub fn peek<const N: usize>(&self, offset: u64) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        (offset.checked_add(N as u64)? <= self.size).then(|| {
            self.bytes.copy(offset, &mut bytes);
            bytes
        })
    }

    /// The unpatched bytes from `offset` on, up to `length` of them.
    pub fn excerpt(&self, offset: u64, length: u64) -> Vec<u8> {
        let mut bytes = vec![0; length.min(self.size.saturating_sub(offset)) as usize];
        self.bytes.copy(offset.min(self.size), &mut bytes);
        bytes
    }

    pub fn patch(&mut self, offset: u64, bytes: [u8; 4]) {
        self.patches.extend((offset..).zip(bytes));
    }
}

impl Read for File {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let start = self.position.min(self.size);
        let length = (self.size - start).min(into.len() as u64);
        self.bytes.copy(start, &mut into[..length as usize]);
        for &(offset, byte) in &self.patches {
            if (start..start + length).contains(&offset) {
                into[(offset - start) as usize] = byte;
            }
        }
        self.position += length;
        Ok(length as usize)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl MediaSource for File {
    fn is_seekable(&self) -> bool {
        self.is_seekable
    }

    fn byte_len(&self) -> Option<u64> {
        self.is_seekable.then_some(self.size)
    }
}
