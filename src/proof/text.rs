//! Anti-aliased text in the Hack typeface, which has Latin, Greek and Cyrillic.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};

use super::{Canvas, Colour};

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the bundled font parses")
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Debug, Clone, Copy)]
pub struct TextStyle {
    /// The height of a line, in pixels.
    pub size: f32,
    pub colour: Colour,
    pub align: Align,
}

impl TextStyle {
    pub const TITLE: Self = Self::new(22.0, Colour::TEXT);
    pub const BODY: Self = Self::new(16.0, Colour::TEXT);
    pub const LABEL: Self = Self::new(15.0, Colour::MUTED);

    pub const fn new(size: f32, colour: Colour) -> Self {
        Self {
            size,
            colour,
            align: Align::Left,
        }
    }

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn width_of(&self, text: &str) -> f32 {
        text.chars().count() as f32 * self.advance()
    }

    /// Shortens `text` with an ellipsis until it fits in `width` pixels.
    pub fn fit(&self, text: &str, width: f32) -> String {
        let room = (width / self.advance()) as usize;
        if text.chars().count() <= room {
            return text.to_owned();
        }
        let kept = text.chars().take(room.saturating_sub(1));
        kept.chain(['…']).collect()
    }

    /// Every glyph is as wide as the next.
    fn advance(&self) -> f32 {
        FONT.as_scaled(self.size).h_advance(FONT.glyph_id('0'))
    }
}

impl Canvas {
    /// Draws one line, whose middle lies at height `y`, and returns the x at which it ends.
    pub fn text(&mut self, (x, y): (f32, f32), text: &str, style: TextStyle) -> f32 {
        let width = style.width_of(text);
        let left = match style.align {
            Align::Left => x,
            Align::Centre => x - width / 2.0,
            Align::Right => x - width,
        };
        if !(left.is_finite() && y.is_finite()) {
            return x;
        }
        let baseline = (y + style.size * 0.3).round();
        let advance = style.advance();
        for (index, letter) in text.chars().enumerate() {
            let position = point(left + index as f32 * advance, baseline);
            let glyph = FONT
                .glyph_id(letter)
                .with_scale_and_position(style.size, position);
            let Some(outline) = FONT.outline_glyph(glyph) else {
                continue;
            };
            let corner = outline.px_bounds().min;
            outline.draw(|column, row, coverage| {
                // Light strokes on a dark page look thinner than their coverage.
                let opacity = coverage.clamp(0.0, 1.0).powf(0.75) * f32::from(style.colour.3);
                self.blend(
                    (corner.x + column as f32) as i32,
                    (corner.y + row as f32) as i32,
                    style.colour.with_opacity(opacity as u8),
                );
            });
        }
        left + width
    }
}
