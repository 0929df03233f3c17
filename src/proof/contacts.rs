//! One clip's proof: the height and speed of each foot, with its contacts drawn on.

use super::{Align, Area, Axis, Canvas, Colour, Plot, TextStyle};
use crate::contact::measure::{ClipReport, Curve, CurveKind};

const WIDTH: f32 = 1280.0;
const ROW: f32 = 236.0;
const LINE: f32 = 24.0;
const PADDING: f32 = 24.0;
/// Past these, the picture would be too large to read.
const MOST_ROWS: usize = 24;
const MOST_NOTES: usize = 12;
const MOST_LABELS: usize = 8;

pub fn draw(clip: &ClipReport) -> Vec<u8> {
    let curves = &clip.curves[..clip.curves.len().min(MOST_ROWS)];
    let notes = notes(clip);
    let top = 76.0 + notes.len() as f32 * LINE;
    let mut canvas = Canvas::new(WIDTH as u32, (top + curves.len() as f32 * ROW + 8.0) as u32);

    let room = WIDTH - 2.0 * PADDING;
    canvas.text(
        (PADDING, 28.0),
        &TextStyle::TITLE.fit(&clip.name, room),
        TextStyle::TITLE,
    );
    let summary = format!(
        "{:.3} s, {}. Contacts: {}. Lengths are in legs: one is the height of the hips.",
        clip.duration,
        if clip.looped {
            "loops"
        } else {
            "does not loop"
        },
        clip.contacts.len(),
    );
    canvas.text((PADDING, 56.0), &summary, TextStyle::LABEL);
    for (index, (note, colour)) in notes.iter().enumerate() {
        let style = TextStyle::BODY.coloured(*colour);
        canvas.text(
            (PADDING, 56.0 + (index + 1) as f32 * LINE),
            &style.fit(note, room),
            style,
        );
    }
    for (index, curve) in curves.iter().enumerate() {
        row(&mut canvas, clip, curve, top + index as f32 * ROW);
    }
    canvas.into_png()
}

/// The warnings, and the contacts that have no curve to be drawn on.
fn notes(clip: &ClipReport) -> Vec<(String, Colour)> {
    let warnings = clip
        .warnings
        .iter()
        .map(|warning| (warning.clone(), Colour::AMBER));
    let loose = (clip.contacts.iter())
        .filter(|contact| clip.curves.iter().all(|curve| curve.name != contact.name))
        .map(|contact| {
            (
                format!("{} at {:.3}, hand-written", contact.name, contact.phase),
                Colour::VIOLET,
            )
        });
    warnings.chain(loose).take(MOST_NOTES).collect()
}

fn row(canvas: &mut Canvas, clip: &ClipReport, curve: &Curve, top: f32) {
    let title = format!("{} ({})", curve.name, curve.bone);
    canvas.text(
        (PADDING, top + 12.0),
        &TextStyle::BODY.fit(&title, WIDTH / 2.0),
        TextStyle::BODY,
    );
    let labels = match curve.kind {
        CurveKind::Foot => ["height (legs)", "speed over the ground (legs/s)"],
        CurveKind::Strike => ["reach (legs)", "speed (legs/s)"],
    };
    let panels = [
        (&curve.height, Colour::BLUE, 0.1),
        (&curve.speed, Colour::AMBER, 1.0),
    ];
    let contacts: Vec<_> = clip
        .contacts
        .iter()
        .filter(|contact| contact.name == curve.name)
        .collect();

    for (column, ((values, colour, least), label)) in panels.into_iter().zip(labels).enumerate() {
        // A floor under the range keeps an idle foot's tremor from looking like steps.
        let high = values.iter().copied().fold(least, f64::max);
        let low = values.iter().copied().fold(0.0, f64::min);
        let plot = Plot {
            area: Area::new(
                column as f32 * WIDTH / 2.0 + Plot::LEFT_MARGIN,
                top + LINE + Plot::TOP_MARGIN,
                WIDTH / 2.0 - Plot::LEFT_MARGIN - PADDING,
                ROW - LINE - Plot::TOP_MARGIN - Plot::BOTTOM_MARGIN,
            ),
            x: Axis::new(0.0, 1.0, "phase"),
            y: Axis::new(low - 0.06 * (high - low), high + 0.2 * (high - low), label),
        };
        plot.frame(canvas);
        let last = values.len().saturating_sub(1).max(1) as f64;
        plot.curve(
            canvas,
            values
                .iter()
                .enumerate()
                .map(|(at, &value)| (at as f64 / last, value)),
            colour,
        );

        for contact in &contacts {
            let colour = if contact.bone.is_some() {
                Colour::GREEN
            } else {
                Colour::VIOLET
            };
            plot.marker(canvas, contact.phase, colour);
            if let Some(&value) = values.get((contact.phase * last).round() as usize) {
                canvas.dot(plot.point(contact.phase, value), 4.5, colour);
            }
            if contacts.len() <= MOST_LABELS {
                let (align, gap) = if contact.phase > 0.9 {
                    (Align::Right, -6.0)
                } else {
                    (Align::Left, 6.0)
                };
                let place = (plot.x_of(contact.phase) + gap, plot.area.y + 11.0);
                let style = TextStyle::LABEL.coloured(colour).aligned(align);
                canvas.text(place, &format!("{:.3}", contact.phase), style);
            }
        }
    }
}
