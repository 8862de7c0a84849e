//! A bar chart of quantities before and after an impact.

use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::picture::{Label, Pen, Picture};
use crate::words::Words;

const LABEL_SIZE: f64 = 13.0;

/// Quantities, each with a bar for before and one for after.
#[derive(Clone, Debug)]
pub struct Bars {
    moments: [String; 2],
    groups: Vec<Group>,
}

/// One quantity, before and after.
#[derive(Clone, Debug)]
pub struct Group {
    heading: String,
    ink: Ink,
    /// The position of zero, where the bars start, as a fraction of the chart's width.
    zero: f64,
    /// The text of each value, and where its bar ends.
    bars: [(String, f64); 2],
}

impl Group {
    /// Creates the bars for `values`. Their scale fits all of `range`, so groups with the same unit can share one.
    pub fn new(heading: &str, ink: Ink, values: [f64; 2], range: &[f64], words: &Words) -> Self {
        let [low, high] = [f64::min, f64::max].map(|extreme| range.iter().copied().fold(0.0, extreme));
        let share = |value: f64| if high > low { (value - low) / (high - low) } else { 0.0 };
        let bars = values.map(|value| (words.number(value), share(value)));
        Self { heading: heading.to_owned(), ink, zero: share(0.0), bars }
    }
}

impl Bars {
    pub fn new(words: &Words, groups: Vec<Group>) -> Self {
        Self { moments: ["picture.before", "picture.after"].map(|key| words.get(key).to_owned()), groups }
    }

    pub fn picture(&self, size: DVec2) -> Picture {
        let mut builder = PictureBuilder::new(size);
        let label = |text: &str, ink| Label::new(text, LABEL_SIZE, ink);
        let widest = |texts: &mut dyn Iterator<Item = &String>| {
            texts.map(|text| label(text, Ink::Text).extent().x).fold(0.0, f64::max)
        };
        let margin = (0.5 * (size.x - 440.0)).max(14.0);
        let start = margin + widest(&mut self.moments.iter()) + 14.0;
        let values = widest(&mut self.groups.iter().flat_map(|group| &group.bars).map(|bar| &bar.0));
        let room = (size.x - margin - start - values - 14.0).max(0.0);
        // A heading and two bars for each group, with half a row after each.
        let rows = 3.5 * self.groups.len() as f64;
        let pitch = ((size.y - 16.0) / rows).min(28.0);
        let mut y = 0.5 * (size.y - (rows - 1.5) * pitch);
        for group in &self.groups {
            builder.label(label(&group.heading, Ink::Text).bold().starting_at(DVec2::new(margin, y)));
            for ((moment, (value, share)), opacity) in self.moments.iter().zip(&group.bars).zip([0.45, 1.0]) {
                y += pitch;
                let [zero, end] = [group.zero, *share].map(|share| DVec2::new(start + room * share, y));
                builder.label(label(moment, Ink::Muted).starting_at(DVec2::new(margin, y)));
                if end != zero {
                    builder.line(zero, end, Pen::line(group.ink, 9.0).faded(opacity));
                }
                builder.line(zero - DVec2::Y * 8.0, zero + DVec2::Y * 8.0, Pen::line(Ink::Text, 1.0));
                builder.label(label(value, Ink::Text).starting_at(zero.max(end) + DVec2::X * 12.0));
            }
            y += 1.5 * pitch;
        }
        builder.finish()
    }
}
