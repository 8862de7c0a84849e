//! A whole explanation on one sheet: rows of panels, each with its words beneath.

use glam::DVec2;

use super::step::Step;
use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::picture::{Label, Pen, Picture};
use crate::text_metrics::wrap;

const PANEL: DVec2 = DVec2::new(340.0, 290.0);
const GAP: f64 = 22.0;

/// Lays out all `steps`. `picture` draws the step with a given index at a given size.
pub fn lay_out(title: &str, steps: &[Step], picture: impl Fn(usize, [f64; 2]) -> Picture) -> Picture {
    // A fourth column is used where three would leave a short last row.
    let columns = if matches!(steps.len(), 4 | 7 | 8) { 4 } else { 3 };
    let width = columns as f64 * (PANEL.x + GAP) + GAP;
    let mut sheet = Picture { width, ..Picture::default() };
    let mut corner = DVec2::splat(GAP);
    write(&mut sheet, &mut corner, Label::new(title, 19.0, Ink::Text).bold(), width - 2.0 * GAP);
    let mut bottom = corner.y - GAP / 2.0;
    for (index, step) in steps.iter().enumerate() {
        let column = index % columns;
        corner.x = GAP + column as f64 * (PANEL.x + GAP);
        if column == 0 {
            corner.y = bottom + GAP;
        }
        sheet.paste(picture(index, PANEL.into()), corner);
        sheet.paste(frame(), corner);
        let mut cursor = corner + DVec2::new(0.0, PANEL.y + 8.0);
        let heading = Label::new(format!("{}. {}", index + 1, step.heading), 14.0, Ink::Text).bold();
        write(&mut sheet, &mut cursor, heading, PANEL.x);
        write(&mut sheet, &mut cursor, Label::new(&step.caption, 13.0, Ink::Muted), PANEL.x);
        cursor.y += 4.0;
        for line in &step.lines {
            write(&mut sheet, &mut cursor, Label::new(line, 13.0, Ink::Text), PANEL.x);
        }
        bottom = bottom.max(cursor.y);
    }
    Picture { height: (bottom + GAP).ceil(), ..sheet }
}

/// Writes `paragraph` at `cursor`, wrapped to `width`, and moves the cursor below it.
fn write(sheet: &mut Picture, cursor: &mut DVec2, paragraph: Label, width: f64) {
    let pitch = (1.4 * paragraph.size).round();
    for text in wrap(&paragraph.text, width / paragraph.size, paragraph.bold) {
        sheet.labels.push(Label { text, ..paragraph.clone() }.starting_at(*cursor + DVec2::Y * pitch / 2.0));
        cursor.y += pitch;
    }
}

fn frame() -> Picture {
    let mut builder = PictureBuilder::new(PANEL);
    let corners = [DVec2::ZERO, PANEL.with_y(0.0), PANEL, PANEL.with_x(0.0), DVec2::ZERO];
    builder.curve(&corners, Pen::line(Ink::Grid, 1.5));
    builder.finish()
}
