//! A stretch of the take as waveform and spectrogram, with the cuts on both.

use std::ops::Range;

use super::spectrogram::Spectrogram;
use super::waveform::Waveform;
use super::{Take, WIDTH};
use crate::manifest::{Clip, Manifest};
use crate::proof::{Align, Area, Axis, Canvas, Colour, Plot, TextStyle};

const HEIGHT: u32 = 800;
const PLOT_WIDTH: f32 = WIDTH - 110.0;
const WAVEFORM: Area = Area::new(80.0, 104.0, PLOT_WIDTH, 280.0);
const SPECTROGRAM: Area = Area::new(80.0, 444.0, PLOT_WIDTH, 300.0);
/// Attacks are drawn once they lie this many pixels from their starts.
const ATTACK_SHOWS_AT: f32 = 4.0;

pub fn draw(take: &Take, title: &str, seconds: &Range<f64>) -> Canvas {
    let manifest = take.manifest;
    let mut canvas = Canvas::new(WIDTH as u32, HEIGHT);
    take.draw_title(&mut canvas, title);
    canvas.text((20.0, 54.0), &summary(manifest), TextStyle::LABEL);
    draw_key(&mut canvas);

    let mut waveform = Waveform::new(PLOT_WIDTH);
    let mut spectrogram = Spectrogram::new(PLOT_WIDTH, manifest.source.sample_rate);
    for channel in take.channels(seconds) {
        waveform.add(&channel);
        spectrogram.add(&channel);
    }
    let is_shown = |clip: &Clip| clip.end >= seconds.start && clip.start <= seconds.end;
    let clips: Vec<_> = ((1..)
        .zip(&manifest.clips)
        .filter(|(_, clip)| is_shown(clip)))
    .collect();

    let reach = waveform.reach();
    let upper = Plot {
        area: WAVEFORM,
        x: Axis::new(seconds.start, seconds.end, ""),
        y: Axis::new(-reach, reach, "amplitude (1 is full scale), without rumble"),
    };
    upper.frame(&mut canvas);
    for sound in &manifest.excluded {
        let shade = Colour::AMBER.with_opacity(48);
        upper.band(&mut canvas, sound.start, sound.end, shade);
    }
    waveform.draw(&mut canvas, &upper, |time| {
        let holds = |(_, clip): &(usize, &Clip)| (clip.start..=clip.end).contains(&time);
        match clips.iter().any(holds) {
            true => Colour::BLUE,
            false => Colour::MUTED,
        }
    });
    let time = Axis::new(seconds.start, seconds.end, "time (s)");
    let lower = spectrogram.draw(&mut canvas, SPECTROGRAM, time);

    for plot in [upper, lower] {
        draw_cuts(&mut canvas, &plot, &clips);
    }
    let mut free_from = 0.0;
    for (number, clip) in clips {
        let (x, number) = (upper.x_of(clip.start) + 5.0, number.to_string());
        if x >= free_from {
            free_from = canvas.text((x, WAVEFORM.y + 12.0), &number, TextStyle::BODY) + 4.0;
        }
    }
    canvas
}

/// An end often meets the next start, so starts leave the bottom to ends, and ends the top.
fn draw_cuts(canvas: &mut Canvas, plot: &Plot, clips: &[(usize, &Clip)]) {
    let Area { y, height, .. } = plot.area;
    let from = |y: f32| Plot {
        area: Area::new(plot.area.x, y, plot.area.width, 0.88 * height),
        ..*plot
    };
    for (_, clip) in clips {
        from(y + 0.12 * height).marker(canvas, clip.end, Colour::RED);
    }
    for (_, clip) in clips {
        from(y).marker(canvas, clip.start, Colour::GREEN);
        let x = plot.x_of(clip.attack);
        if x - plot.x_of(clip.start) >= ATTACK_SHOWS_AT && clip.attack < plot.x.to {
            canvas.dashed_line(&[(x, y + 24.0), (x, y + height)], 1.0, Colour::TEXT);
        }
    }
}

fn summary(manifest: &Manifest) -> String {
    let source = &manifest.source;
    let cadence = source.cadence.map(|gap| format!(", one every {gap:.2} s"));
    format!(
        "{:.2} s, {} Hz, {} ch, peak {:.1} dB, floor {:.1} dB; clips: {}{}",
        source.duration,
        source.sample_rate,
        source.channels,
        source.peak_db,
        source.floor_db,
        manifest.clips.len(),
        cadence.unwrap_or_default(),
    )
}

fn draw_key(canvas: &mut Canvas) {
    let label = TextStyle::LABEL.aligned(Align::Right);
    let mut x = WAVEFORM.right();
    for (name, colour, width) in [
        ("excluded sound", Colour::AMBER.with_opacity(90), 14.0),
        ("end", Colour::RED, 3.0),
        ("attack", Colour::TEXT, 1.0),
        ("start", Colour::GREEN, 3.0),
    ] {
        canvas.text((x, 54.0), name, label);
        x -= label.width_of(name) + 7.0 + width;
        canvas.fill(Area::new(x, 46.0, width, 16.0), colour);
        x -= 22.0;
    }
}
