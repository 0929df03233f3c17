//! Pictures that prove a take's cuts: the whole file, every clip, and both ends up close.

mod sheet;
mod spectrogram;
mod timeline;
mod waveform;

use std::ops::Range;

use crate::manifest::Manifest;
use crate::slice::audio::Samples;
use crate::slice::high_pass::HighPass;

const WIDTH: f32 = 1600.0;
const PAGE_SECONDS: f64 = 30.0;
/// A zoom shows about this long, around the first attack or the last end.
const ZOOM_SECONDS: (f64, f64) = (0.3, 1.5);

/// A sliced take. It is drawn through `filter`, so that rumble does not swamp the plots.
pub struct Take<'a> {
    pub samples: &'a dyn Samples,
    pub filter: &'a HighPass,
    pub manifest: &'a Manifest,
}

pub struct Picture {
    pub file: String,
    title: String,
    subject: Subject,
}

enum Subject {
    Seconds(Range<f64>),
    Clips(Range<usize>),
}

impl Picture {
    pub fn list(manifest: &Manifest) -> Vec<Self> {
        let (duration, clips) = (manifest.source.duration, &manifest.clips);
        let pages = (duration / PAGE_SECONDS).ceil().max(1.0) as usize;
        let time = |page: usize| duration * page as f64 / pages as f64;
        let overview = (0..pages).map(|page| {
            let seconds = Subject::Seconds(time(page)..time(page + 1));
            Self::page("overview", "whole take", page, pages, seconds)
        });

        let sheets = clips.len().div_ceil(sheet::TILES);
        let sheet = (0..sheets).map(|page| {
            let tiles = page * sheet::TILES..clips.len().min((page + 1) * sheet::TILES);
            Self::page("clips", "clips", page, sheets, Subject::Clips(tiles))
        });

        let zoom = |length: f64| length.clamp(ZOOM_SECONDS.0, ZOOM_SECONDS.1);
        let (head, tail) = match (clips.first(), clips.last()) {
            // The head reaches back for any junk before the first hit, so long as the hit shows.
            (Some(first), Some(last)) => (
                first.start - 2.0 * ZOOM_SECONDS.1..first.start + zoom(1.3 * first.duration),
                last.end - zoom(1.2 * last.duration)..last.end + ZOOM_SECONDS.1,
            ),
            _ => (0.0..ZOOM_SECONDS.1, duration - ZOOM_SECONDS.1..duration),
        };
        let ends = [("head", head), ("tail", tail)].map(|(name, seconds)| {
            let seconds = seconds.start.max(0.0)..seconds.end.min(duration);
            Self::page(name, name, 0, 1, Subject::Seconds(seconds))
        });
        overview.chain(sheet).chain(ends).collect()
    }

    /// As a PNG file.
    pub fn draw(&self, take: &Take) -> Vec<u8> {
        match &self.subject {
            Subject::Seconds(seconds) => timeline::draw(take, &self.title, seconds),
            Subject::Clips(clips) => sheet::draw(take, &self.title, clips.clone()),
        }
        .into_png()
    }

    fn page(stem: &str, title: &str, page: usize, pages: usize, subject: Subject) -> Self {
        let (number, digits) = (page + 1, pages.to_string().len().max(2));
        let (file, title) = match pages {
            1 => (format!("proof/{stem}.png"), title.to_owned()),
            _ => (
                format!("proof/{stem}-{number:0digits$}.png"),
                format!("{title}, page {number} of {pages}"),
            ),
        };
        Self {
            file,
            title,
            subject,
        }
    }
}

impl Take<'_> {
    /// Each channel's filtered samples over `seconds`, one at a time.
    fn channels(&self, seconds: &Range<f64>) -> impl Iterator<Item = Vec<f32>> {
        let shape = self.samples.shape();
        let frame = |seconds: f64| shape.frames_in(seconds).min(shape.frames);
        let frames = frame(seconds.start)..frame(seconds.end);
        let excerpt = move |channel| self.filter.excerpt(self.samples, channel, frames.clone());
        (0..shape.channels).map(excerpt)
    }

    fn draw_title(&self, canvas: &mut super::Canvas, title: &str) {
        let style = super::TextStyle::TITLE;
        let name = style.fit(&self.manifest.source.name, WIDTH / 2.0);
        canvas.text((20.0, 26.0), &format!("{name}: {title}"), style);
    }
}
