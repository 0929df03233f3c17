//! The loop and the cue markers that an editor has stored in a WAV.

use std::collections::HashMap;

use super::file::{Bytes, File};
use super::riff::{MOST_CHUNKS, data_chunk};
use crate::data::record;

/// Room for 10,000 cues with long labels.
const LARGEST_CHUNK: u64 = 4 << 20;
const LOOPS_AT: usize = 36;
const CUE_BYTES: usize = 24;

record! {
    /// Places are frames, and a loop's end is the first frame after it.
    pub struct Markers: Plain {
        "loopStart" loop_start: Option<f64> = LeftOut;
        "loopEnd" loop_end: Option<f64> = LeftOut;
        "cues" cues: Vec<Marker> = Empty;
        "warnings" warnings: Vec<String> = Empty;
    }
}

record! {
    pub struct Marker: Plain {
        "frame" frame: f64;
        "name" name: String;
        "text" text: Option<String> = LeftOut;
    }
}

impl Markers {
    /// Any other kind of file has none.
    pub fn read(bytes: impl Bytes + 'static) -> Self {
        let (file, mut markers) = (File::new(bytes), Self::default());
        let Some((data_start, data_length)) = data_chunk(&file) else {
            return markers;
        };
        let (mut at, mut points, mut texts) = (12, Vec::new(), HashMap::new());
        for _ in 0..MOST_CHUNKS {
            let Some((name, length)) = file.peek::<4>(at).zip(file.peek(at + 4)) else {
                break;
            };
            let mut length = u64::from(u32::from_le_bytes(length));
            let body = || file.excerpt(at + 8, length.min(LARGEST_CHUNK));
            match &name {
                b"smpl" => drop(markers.read_loop(&body())),
                b"cue " => points = cue_points(&body()),
                b"LIST" => drop(read_texts(&body(), &mut texts)),
                _ if at + 8 == data_start => length = data_length.unwrap_or(file.size),
                _ => {}
            }
            at = (at + 8).saturating_add(length.min(file.size).next_multiple_of(2));
        }
        points.sort_by_key(|&(_, frame)| frame);
        for (id, frame) in points {
            markers.cues.push(Marker {
                frame: frame.into(),
                name: (texts.remove(&(*b"labl", id))).unwrap_or_else(|| id.to_string()),
                text: texts.remove(&(*b"note", id)),
            });
        }
        markers
    }

    fn read_loop(&mut self, chunk: &[u8]) -> Option<()> {
        let count = number(chunk, 28).filter(|&count| count > 0)?;
        let field = |index: usize| number(chunk, LOOPS_AT + 4 * index);
        let (direction, first, last) = (field(1)?, field(2)?, field(3)?);
        // Some editors write an empty loop for none.
        self.loop_start = Some((last > first).then_some(first)?.into());
        self.loop_end = Some(f64::from(last) + 1.0);
        if count > 1 {
            (self.warnings).push(format!(
                "it has {count} loops, and only the first is played"
            ));
        }
        if direction != 0 {
            (self.warnings).push("its loop is marked to turn round, but plays forwards".into());
        }
        Some(())
    }
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Each one's id and frame.
fn cue_points(chunk: &[u8]) -> Vec<(u32, u32)> {
    let count = number(chunk, 0).unwrap_or(0) as usize;
    let points = chunk.get(4..).unwrap_or_default().chunks_exact(CUE_BYTES);
    let read = |point| number(point, 0).zip(number(point, 20));
    points.take(count).filter_map(read).collect()
}

/// Labels and notes, by their kinds and their cues' ids.
fn read_texts(list: &[u8], texts: &mut HashMap<([u8; 4], u32), String>) -> Option<()> {
    let mut rest = list.strip_prefix(b"adtl")?;
    loop {
        let (kind, length) = (*rest.first_chunk()?, number(rest, 4)? as usize);
        let body = rest.get(8..)?.get(..length)?;
        let text = body.get(4..)?.split(|&byte| byte == 0).next()?;
        if !text.is_empty() {
            let text = String::from_utf8_lossy(text).into_owned();
            texts.insert((kind, number(body, 0)?), text);
        }
        rest = rest.get(8 + length.next_multiple_of(2)..)?;
    }
}
