//! The contact sheet: each clip in a tile of its own, with its duration, peak and flags.

use std::ops::Range;

use super::waveform::Waveform;
use super::{Take, WIDTH};
use crate::manifest::Clip;
use crate::proof::{Align, Area, Axis, Canvas, Colour, Plot, TextStyle};

pub const TILES: usize = 32;
const COLUMNS: usize = 4;
const TOP: f32 = 76.0;
const TILE_WIDTH: f32 = (WIDTH - 20.0) / COLUMNS as f32;
const TILE_HEIGHT: f32 = 216.0;

pub fn draw(take: &Take, title: &str, clips: Range<usize>) -> Canvas {
    let height = TOP + clips.len().div_ceil(COLUMNS) as f32 * TILE_HEIGHT;
    let mut canvas = Canvas::new(WIDTH as u32, height as u32);
    take.draw_title(&mut canvas, title);
    let key = "Amplitude before the fades, each tile to its own scale. \
               Blue clips are in the pool; the dashed line is the attack.";
    canvas.text((20.0, 54.0), key, TextStyle::LABEL);

    for (place, clip) in take.manifest.clips[clips].iter().enumerate() {
        let x = 20.0 + (place % COLUMNS) as f32 * TILE_WIDTH;
        let y = TOP + (place / COLUMNS) as f32 * TILE_HEIGHT;
        let tile = Area::new(x, y, TILE_WIDTH - 24.0, TILE_HEIGHT);
        draw_labels(&mut canvas, tile, clip);
        draw_waveform(&mut canvas, tile, take, clip);
    }
    canvas
}

fn draw_labels(canvas: &mut Canvas, tile: Area, clip: &Clip) {
    let (body, label) = (TextStyle::BODY, TextStyle::LABEL);
    let figures = format!("{:.0} ms, peak {:.1} dB", clip.duration * 1e3, clip.peak_db);
    canvas.text(
        (tile.right(), tile.y + 12.0),
        &figures,
        label.aligned(Align::Right),
    );
    // A name is shortened from the front, since its number is what tells it apart.
    let backwards: String = clip.file.chars().rev().collect();
    let name = body.fit(&backwards, tile.width - label.width_of(&figures) - 10.0);
    canvas.text(
        (tile.x, tile.y + 12.0),
        &String::from_iter(name.chars().rev()),
        body,
    );

    let flags: Vec<_> = clip.flags.iter().map(|flag| flag.describe()).collect();
    let (flags, y) = (flags.join(", "), tile.y + 32.0);
    canvas.text((tile.x, y), &flags, label.coloured(Colour::AMBER));
    let (standing, colour) = match clip.in_pool {
        true => ("in pool", Colour::BLUE),
        false => ("not in pool", Colour::MUTED),
    };
    canvas.text(
        (tile.right(), y),
        standing,
        label.coloured(colour).aligned(Align::Right),
    );
}

fn draw_waveform(canvas: &mut Canvas, tile: Area, take: &Take, clip: &Clip) {
    let area = Area::new(tile.x + 52.0, tile.y + 46.0, tile.width - 52.0, 116.0);
    let mut waveform = Waveform::new(area.width);
    for channel in take.channels(&(clip.start..clip.end)) {
        waveform.add(&channel);
    }
    let reach = waveform.reach();
    let plot = Plot {
        area,
        x: Axis::new(0.0, clip.duration * 1e3, "time (ms)"),
        y: Axis::new(-reach, reach, ""),
    };
    canvas.fill(area, Colour::PANEL);
    plot.x_axis(canvas);
    plot.y_axis(canvas, &plot.y.ticks(5.0));
    let colour = if clip.in_pool {
        Colour::BLUE
    } else {
        Colour::MUTED
    };
    waveform.draw(canvas, &plot, |_| colour);
    let x = plot.x_of((clip.attack - clip.start) * 1e3);
    canvas.dashed_line(&[(x, area.y), (x, area.bottom())], 1.0, Colour::TEXT);
}
