//! An opaque picture to draw on. Coordinates are pixels from the top left corner.

use tiny_skia::{
    Color, FillRule, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform,
};

/// Red, green, blue and opacity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8, pub u8);

impl Colour {
    pub const PAGE: Self = Self(18, 20, 26, 255);
    pub const PANEL: Self = Self(28, 32, 41, 255);
    pub const GRID: Self = Self(52, 58, 72, 255);
    pub const TEXT: Self = Self(232, 235, 241, 255);
    pub const MUTED: Self = Self(160, 168, 184, 255);
    pub const BLUE: Self = Self(110, 178, 255, 255);
    pub const GREEN: Self = Self(62, 224, 122, 255);
    pub const RED: Self = Self(255, 84, 84, 255);
    pub const AMBER: Self = Self(255, 190, 74, 255);
    pub const VIOLET: Self = Self(198, 150, 255, 255);

    pub const fn with_opacity(self, opacity: u8) -> Self {
        Self(self.0, self.1, self.2, opacity)
    }

    fn paint(self) -> Paint<'static> {
        let mut paint = Paint::default();
        paint.set_color_rgba8(self.0, self.1, self.2, self.3);
        paint
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn right(&self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f32 {
        self.y + self.height
    }
}

/// Shapes that are empty, off the picture or not finite are left undrawn.
pub struct Canvas {
    pixmap: Pixmap,
}

impl Canvas {
    const LONGEST_SIDE: u32 = 16_384;

    /// Filled with [`Colour::PAGE`]. Each side is kept between 1 and 16,384 pixels.
    pub fn new(width: u32, height: u32) -> Self {
        let side = |pixels: u32| pixels.clamp(1, Self::LONGEST_SIDE);
        let mut pixmap = Pixmap::new(side(width), side(height)).expect("the sides are in range");
        let Colour(red, green, blue, opacity) = Colour::PAGE;
        pixmap.fill(Color::from_rgba8(red, green, blue, opacity));
        Self { pixmap }
    }

    /// Fills whole pixels, so that edges stay sharp, and at least one each way.
    pub fn fill(&mut self, area: Area, colour: Colour) {
        let (left, top) = (area.x.round(), area.y.round());
        let right = area.right().round().max(left + 1.0);
        let bottom = area.bottom().round().max(top + 1.0);
        if let Some(rect) = Rect::from_ltrb(left, top, right, bottom) {
            let mut paint = colour.paint();
            paint.anti_alias = false;
            self.pixmap
                .fill_rect(rect, &paint, Transform::identity(), None);
        }
    }

    /// An anti-aliased line through `points`.
    pub fn line(&mut self, points: &[(f32, f32)], width: f32, colour: Colour) {
        self.stroke(points, width, colour, None);
    }

    pub fn dashed_line(&mut self, points: &[(f32, f32)], width: f32, colour: Colour) {
        self.stroke(points, width, colour, StrokeDash::new(vec![5.0, 4.0], 0.0));
    }

    pub fn dot(&mut self, (x, y): (f32, f32), radius: f32, colour: Colour) {
        if let Some(path) = PathBuilder::from_circle(x, y, radius) {
            let (paint, in_place) = (colour.paint(), Transform::identity());
            self.pixmap
                .fill_path(&path, &paint, FillRule::Winding, in_place, None);
        }
    }

    /// Mixes `colour` into one pixel.
    pub fn blend(&mut self, x: i32, y: i32, colour: Colour) {
        let (width, height) = (self.pixmap.width() as i32, self.pixmap.height() as i32);
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return;
        }
        let pixel = &mut self.pixmap.data_mut()[(y * width + x) as usize * 4..][..3];
        let opacity = u32::from(colour.3);
        for (under, over) in pixel.iter_mut().zip([colour.0, colour.1, colour.2]) {
            *under =
                ((u32::from(over) * opacity + u32::from(*under) * (255 - opacity)) / 255) as u8;
        }
    }

    pub fn into_png(self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        let mut rgb = Vec::with_capacity(self.pixmap.data().len() / 4 * 3);
        for pixel in self.pixmap.data().chunks_exact(4) {
            rgb.extend_from_slice(&pixel[..3]);
        }
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&rgb))
            .expect("the pixels match the header, and memory takes any write");
        file
    }

    fn stroke(
        &mut self,
        points: &[(f32, f32)],
        width: f32,
        colour: Colour,
        dash: Option<StrokeDash>,
    ) {
        let mut path = PathBuilder::new();
        for &(x, y) in points {
            if path.is_empty() {
                path.move_to(x, y);
            } else {
                path.line_to(x, y);
            }
        }
        let stroke = Stroke {
            width,
            dash,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path.finish() {
            self.pixmap
                .stroke_path(&path, &colour.paint(), &stroke, Transform::identity(), None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_png_holds_what_was_drawn_and_nothing_that_is_not_finite() {
        let mut canvas = Canvas::new(3, 1);
        canvas.fill(Area::new(1.0, 0.0, 1.0, 1.0), Colour::RED);
        canvas.fill(Area::new(f32::NAN, 0.0, 9.0, 1.0), Colour::BLUE);
        canvas.line(&[(0.0, 0.0), (f32::INFINITY, 0.0)], 2.0, Colour::BLUE);
        canvas.blend(3, 0, Colour::BLUE);

        let file = std::io::Cursor::new(canvas.into_png());
        let mut pixels = [0; 9];
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        reader.next_frame(&mut pixels).unwrap();
        assert_eq!(pixels, [18, 20, 26, 255, 84, 84, 18, 20, 26]);
    }
}
