//! A picture as a list of shapes and labels, which any painter can draw. Lengths are in CSS pixels, with y down.

use glam::DVec2;
use serde::Serialize;

use crate::ink::Ink;
use crate::text_metrics;

/// Shapes from back to front, and labels over them, on [`Ink::Paper`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Picture {
    /// The width of the frame.
    pub width: f64,
    /// The height of the frame.
    pub height: f64,
    /// The shapes, from back to front.
    pub shapes: Vec<Shape>,
    /// The labels, which lie over all shapes.
    pub labels: Vec<Label>,
}

/// Any number of things of one form, drawn with one pen. Ten thousand balls are one shape.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shape {
    /// What the numbers mean.
    pub form: Form,
    /// How the shapes are drawn.
    pub pen: Pen,
    /// The coordinates. Serializing gives only their count: in bulk they travel as an array.
    #[serde(rename = "count", serialize_with = "count")]
    #[cfg_attr(feature = "schema", schemars(with = "usize"))]
    pub numbers: Vec<f32>,
}

fn count<S: serde::Serializer>(numbers: &[f32], serializer: S) -> Result<S::Ok, S::Error> {
    numbers.len().serialize(serializer)
}

/// What a [`Shape`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// The x, the y and the radius of each disc.
    Discs,
    /// The two ends of each line.
    Segments,
    /// The three corners of each triangle.
    Triangles,
    /// The points of one unbroken line.
    Curve,
}

/// A fill, or a line with round ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Pen {
    /// The colour of the fill or the line.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub ink: Ink,
    /// The line's width, or 0 to fill.
    pub width: f64,
    /// The length of a dash and of the gap after it, or 0 for a solid line.
    pub dash: f64,
    /// The opacity, from 0 to 1.
    pub opacity: f64,
}

#[doc(hidden)]
impl Pen {
    pub const fn fill(ink: Ink) -> Self {
        Self::line(ink, 0.0)
    }

    pub const fn line(ink: Ink, width: f64) -> Self {
        Self { ink, width, dash: 0.0, opacity: 1.0 }
    }

    pub const fn dashed(self) -> Self {
        Self { dash: 2.0 + 1.5 * self.width, ..self }
    }

    pub(crate) const fn with_width(self, width: f64) -> Self {
        Self { width, ..self }
    }

    pub const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

/// One line of text in [`FONT_FAMILY`](crate::FONT_FAMILY).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Label {
    /// Plain text, never markup.
    pub text: String,
    /// The start of its baseline, or the middle if it is `centred`.
    pub at: [f64; 2],
    /// The font size.
    pub size: f64,
    /// The colour of the letters.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub ink: Ink,
    /// Whether `at` is its middle.
    pub centred: bool,
    /// Whether the font is bold.
    pub bold: bool,
    /// The width of a line of paper around the letters, which keeps them legible over shapes.
    pub halo: f64,
}

/// From the middle of a line of text down to its baseline, in font sizes.
const BASELINE: f64 = 0.35;
const LINE_HEIGHT: f64 = 1.2;

#[doc(hidden)]
impl Label {
    pub fn new(text: impl Into<String>, size: f64, ink: Ink) -> Self {
        Self { text: text.into(), at: [0.0; 2], size, ink, centred: true, bold: false, halo: 0.0 }
    }

    /// A label of the size that numbers and names have on a stage.
    pub(crate) fn note(text: impl Into<String>, ink: Ink) -> Self {
        Self::new(text, 12.0, ink)
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn centred_on(self, middle: DVec2) -> Self {
        Self { at: [middle.x, middle.y + BASELINE * self.size], centred: true, ..self }
    }

    pub fn starting_at(self, left: DVec2) -> Self {
        Self { centred: false, ..self.centred_on(left) }
    }

    pub fn extent(&self) -> DVec2 {
        DVec2::new(text_metrics::width(&self.text, self.bold), LINE_HEIGHT) * self.size
    }
}

impl Label {
    /// The upper left and lower right corners of the label's bounding box.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        let extent = self.extent();
        let left = self.at[0] - if self.centred { extent.x / 2.0 } else { 0.0 };
        let low = DVec2::new(left, self.at[1] - BASELINE * self.size - extent.y / 2.0);
        [low.into(), (low + extent).into()]
    }
}

impl Picture {
    /// Copies `other` into this picture, with its upper left corner at `corner`.
    #[doc(hidden)]
    pub fn paste(&mut self, other: Self, corner: DVec2) {
        self.shapes.extend(other.shapes.into_iter().map(|mut shape| {
            for point in shape.numbers.chunks_mut(if shape.form == Form::Discs { 3 } else { 2 }) {
                point[0] += corner.x as f32;
                point[1] += corner.y as f32;
            }
            shape
        }));
        let moved = |label: Label| Label { at: (DVec2::from(label.at) + corner).into(), ..label };
        self.labels.extend(other.labels.into_iter().map(moved));
    }
}
