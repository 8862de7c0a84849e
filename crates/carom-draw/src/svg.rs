//! The painter of SVG files. Colours are plain attributes, which every viewer and converter reads.

use html_escape::encode_text;

use crate::ink::{Ink, Theme};
use crate::picture::{Form, Label, Pen, Picture, Shape};
use crate::text_metrics::FONT_FAMILY;

impl Picture {
    /// A whole SVG file. `title` is what a screen reader says.
    pub fn to_svg(&self, theme: Theme, title: &str) -> String {
        document(self, theme, title, "")
    }
}

/// A whole SVG file of `picture`, with the markup `overlay` on top.
pub fn document(picture: &Picture, theme: Theme, title: &str, overlay: &str) -> String {
    let (width, height) = (picture.width, picture.height);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONT_FAMILY}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n{}{overlay}</svg>\n",
        encode_text(title),
        if theme == Theme::Page { "none".into() } else { Ink::Paper.color(theme) },
        elements(picture, theme),
    )
}

pub fn elements(picture: &Picture, theme: Theme) -> String {
    let shapes = picture.shapes.iter().map(|each| shape(each, theme));
    shapes.chain(picture.labels.iter().map(|each| label(each, theme))).collect()
}

/// Rounds to a hundredth of a pixel.
pub fn pixels(length: impl Into<f64>) -> f64 {
    rounded(length.into(), 100.0)
}

/// Rounds to a multiple of 1 / `steps`, and never to −0.
pub fn rounded(value: f64, steps: f64) -> f64 {
    (value * steps).round() / steps + 0.0
}

fn shape(shape: &Shape, theme: Theme) -> String {
    let paint = paint(shape.pen, theme);
    let (stride, close) = match shape.form {
        Form::Discs => {
            let circle = |disc: &[f32]| {
                let [x, y, radius] = [disc[0], disc[1], disc[2]].map(pixels);
                format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>")
            };
            return format!("<g{paint}>{}</g>\n", shape.numbers.chunks(3).map(circle).collect::<String>());
        }
        Form::Segments => (4, ""),
        Form::Triangles => (6, "Z"),
        Form::Curve => (shape.numbers.len(), ""),
    };
    let outline = |points: &[f32]| {
        let numbers: Vec<String> = points.iter().map(|&number| pixels(number).to_string()).collect();
        format!("M{}{close}", numbers.join(" "))
    };
    format!("<path{paint} d=\"{}\"/>\n", shape.numbers.chunks(stride).map(outline).collect::<String>())
}

pub fn paint(pen: Pen, theme: Theme) -> String {
    let color = pen.ink.color(theme);
    let mut paint = if pen.width == 0.0 {
        format!(" fill=\"{color}\"")
    } else {
        format!(" fill=\"none\" stroke=\"{color}\" stroke-width=\"{}\"", pixels(pen.width))
    };
    if pen.dash > 0.0 {
        paint += &format!(" stroke-dasharray=\"{}\"", pixels(pen.dash));
    }
    if pen.opacity < 1.0 {
        paint += &format!(" opacity=\"{}\"", pixels(pen.opacity));
    }
    paint
}

fn label(label: &Label, theme: Theme) -> String {
    let [x, y, size] = [label.at[0], label.at[1], label.size].map(pixels);
    let mut text =
        format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{}\"", label.ink.color(theme));
    if label.centred {
        text += " text-anchor=\"middle\"";
    }
    if label.bold {
        text += " font-weight=\"bold\"";
    }
    // A page may have any background, so a halo there could have the colour of the letters.
    if label.halo > 0.0 && theme != Theme::Page {
        let paper = Ink::Paper.color(theme);
        text += &format!(" stroke=\"{paper}\" stroke-width=\"{}\" paint-order=\"stroke\"", label.halo);
    }
    format!("{text}>{}</text>\n", encode_text(&label.text))
}
