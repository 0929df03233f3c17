//! A plot area: data coordinates, a grid and labelled axes.

use super::{Align, Area, Canvas, Colour, TextStyle};

/// A linear axis. `from` lies at the left, or at the bottom.
#[derive(Debug, Clone, Copy)]
pub struct Axis<'a> {
    pub from: f64,
    pub to: f64,
    /// The quantity and its unit, such as `"time (s)"`. May be empty.
    pub label: &'a str,
}

impl<'a> Axis<'a> {
    pub const fn new(from: f64, to: f64, label: &'a str) -> Self {
        Self { from, to, label }
    }

    /// Values outside the axis land on its ends.
    fn fraction(&self, value: f64) -> f32 {
        ((value - self.from) / (self.to - self.from)).clamp(0.0, 1.0) as f32
    }

    /// At most `most` + 1 round values, with their labels.
    pub fn ticks(&self, most: f32) -> Vec<(f64, String)> {
        let least_step = (self.to - self.from) / f64::from(most.max(1.0));
        if !(least_step.is_normal() && least_step > 0.0) {
            return Vec::new();
        }
        let decade = 10f64.powf(least_step.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|factor| factor * decade)
            .find(|step| *step >= least_step * (1.0 - 1e-9))
            .unwrap_or(10.0 * decade);
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let first = (self.from / step - 1e-9).ceil() as i64;
        let last = (self.to / step + 1e-9).floor() as i64;
        (first..=last)
            .map(|index| index as f64 * step)
            .map(|value| (value, format!("{value:.decimals$}")))
            .collect()
    }
}

/// Axis labels lie outside `area`: leave the margins free.
#[derive(Debug, Clone, Copy)]
pub struct Plot<'a> {
    pub area: Area,
    pub x: Axis<'a>,
    pub y: Axis<'a>,
}

impl Plot<'_> {
    pub const LEFT_MARGIN: f32 = 70.0;
    pub const TOP_MARGIN: f32 = 26.0;
    pub const BOTTOM_MARGIN: f32 = 46.0;

    pub fn x_of(&self, value: f64) -> f32 {
        self.area.x + self.x.fraction(value) * self.area.width
    }

    pub fn y_of(&self, value: f64) -> f32 {
        self.area.bottom() - self.y.fraction(value) * self.area.height
    }

    pub fn point(&self, x: f64, y: f64) -> (f32, f32) {
        (self.x_of(x), self.y_of(y))
    }

    /// The background, the grid and both axes. Call it before drawing the data.
    pub fn frame(&self, canvas: &mut Canvas) {
        canvas.fill(self.area, Colour::PANEL);
        self.x_axis(canvas);
        self.y_axis(canvas, &self.y.ticks(self.area.height / 32.0));
    }

    /// Grid lines, with their values and the axis label underneath.
    pub fn x_axis(&self, canvas: &mut Canvas) {
        let style = TextStyle::LABEL.aligned(Align::Centre);
        let bottom = self.area.bottom();
        for (value, label) in self.x.ticks(self.area.width / 64.0) {
            let x = self.x_of(value);
            let line = Area::new(x, self.area.y, 1.0, self.area.height + 4.0);
            canvas.fill(line, Colour::GRID);
            canvas.text((x, bottom + 14.0), &label, style);
        }
        let middle = self.area.x + self.area.width / 2.0;
        canvas.text((middle, bottom + 33.0), self.x.label, style);
    }

    /// Grid lines at `ticks`, with their labels to the left and the axis label above.
    pub fn y_axis(&self, canvas: &mut Canvas, ticks: &[(f64, String)]) {
        let left = self.area.x;
        for (value, label) in ticks {
            let y = self.y_of(*value);
            let line = Area::new(left - 4.0, y, self.area.width + 4.0, 1.0);
            canvas.fill(line, Colour::GRID);
            let style = TextStyle::LABEL.aligned(Align::Right);
            canvas.text((left - 8.0, y), label, style);
        }
        canvas.text((left, self.area.y - 13.0), self.y.label, TextStyle::LABEL);
    }

    pub fn curve(
        &self,
        canvas: &mut Canvas,
        values: impl IntoIterator<Item = (f64, f64)>,
        colour: Colour,
    ) {
        let points: Vec<_> = values.into_iter().map(|(x, y)| self.point(x, y)).collect();
        canvas.line(&points, 2.0, colour);
    }

    /// A full-height line at `x`, if the axis reaches it.
    pub fn marker(&self, canvas: &mut Canvas, x: f64, colour: Colour) {
        if (self.x.from..=self.x.to).contains(&x) {
            let line = Area::new(self.x_of(x) - 1.0, self.area.y, 2.0, self.area.height);
            canvas.fill(line, colour);
        }
    }

    /// Shades the full height over the part of `from..to` that the axis reaches.
    pub fn band(&self, canvas: &mut Canvas, from: f64, to: f64, colour: Colour) {
        let (left, right) = (self.x_of(from), self.x_of(to));
        if right > left {
            let band = Area::new(left, self.area.y, right - left, self.area.height);
            canvas.fill(band, colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(from: f64, to: f64, most: f32) -> Vec<String> {
        let ticks = Axis::new(from, to, "").ticks(most);
        ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_and_show_no_needless_digit() {
        assert_eq!(labels(0.0, 0.3, 3.0), ["0.0", "0.1", "0.2", "0.3"]);
        assert_eq!(labels(-7.0, 12.0, 4.0), ["-5", "0", "5", "10"]);
    }

    #[test]
    fn an_axis_with_no_length_has_no_ticks() {
        assert!(labels(1.0, 1.0, 5.0).is_empty());
        assert!(labels(0.0, f64::NAN, 5.0).is_empty());
    }
}
