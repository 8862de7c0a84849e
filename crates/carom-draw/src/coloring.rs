//! Balls coloured by what they do or what they are, and the key to those colours.

use std::str::FromStr;

use carom::World;
use carom::scene::ColorBy;
use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::picture::{Label, Pen};
use crate::text_metrics::shortened;
use crate::words::Words;

/// The colours of speeds and other numbers, from low to high. Each stands out on light and on dark paper.
const SCALE: [u32; 8] = [0x2f62d9, 0x5a5fdc, 0x8657cf, 0xad4bb0, 0xcf4184, 0xe74a52, 0xf2742a, 0xeda600];
const SPECIES: [u32; 8] = [0x2f6fd0, 0xf28e2b, 0x2a9d6f, 0xc94f7c, 0x8a63d2, 0xc9a400, 0x2b9fb5, 0xa0643c];
/// A colour between those that the two themes give a ball without one of its own.
const PLAIN_BALL: [u8; 4] = [0x74, 0x86, 0xa0, 255];
/// The height of the colour key, in pixels. It fits in the margin above the view.
const KEY_HEIGHT: f64 = 12.0;
const KEY_SIZE: f64 = 10.0;

/// What the balls' colours show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coloring {
    /// What the scene's `color_by` says.
    #[default]
    Scene,
    /// Nothing: each ball has its own colour.
    Own,
    /// Each ball's speed, on one scale for the whole run.
    Speed,
    /// Each ball's species.
    Species,
    /// The size of each ball's ψ6, from 0 to 1.
    Psi6,
    /// The pressure that its contacts put on each ball, on a scale that ends at the highest.
    Stress,
    /// Each ball's mass: a heavier one is darker than its own colour, and has a thick rim.
    Mass,
}

impl Coloring {
    /// The name that attributes and options use. It is empty for [`Coloring::Scene`].
    pub fn name(self) -> &'static str {
        ["", "own", "speed", "species", "psi6", "stress", "mass"][self as usize]
    }

    pub(crate) fn in_scene(self, world: &World) -> Self {
        match (self, world.scene().color_by) {
            (Self::Scene, Some(ColorBy::Speed)) => Self::Speed,
            (Self::Scene, Some(ColorBy::Species)) => Self::Species,
            (Self::Scene, Some(ColorBy::Psi6)) => Self::Psi6,
            (Self::Scene, Some(ColorBy::Stress)) => Self::Stress,
            (Self::Scene, Some(ColorBy::Mass)) => Self::Mass,
            (Self::Scene, _) => Self::Own,
            _ => self,
        }
    }
}

/// Reads `own`, `speed`, `species`, `psi6`, `stress`, `mass`, or an empty name.
impl FromStr for Coloring {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mut all =
            [Self::Scene, Self::Own, Self::Speed, Self::Species, Self::Psi6, Self::Stress, Self::Mass]
                .into_iter();
        all.find(|coloring| coloring.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            format!(
                "balls cannot be coloured by {name:?}; choose from speed, species, psi6, stress, mass and own"
            )
        })
    }
}

/// The ink of a ball with this `heaviness`, from −1 to 1: paler than its `own` if it is light, and darker if it is heavy.
pub fn weighted_ink(own: Ink, heaviness: f64) -> Ink {
    if heaviness == 0.0 {
        return own;
    }
    let [red, green, blue, opacity] = if let Ink::Own(channels) = own { channels } else { PLAIN_BALL };
    let (towards, share) = if heaviness > 0.0 { (0.0, 0.3 * heaviness) } else { (255.0, -0.55 * heaviness) };
    let mixed = |channel: u8| (f64::from(channel) + share * (towards - f64::from(channel))) as u8;
    Ink::Own([mixed(red), mixed(green), mixed(blue), opacity])
}

pub fn species_ink(world: &World, ball: usize) -> Ink {
    Ink::rgb(SPECIES[world.species(ball).unwrap_or(0) % SPECIES.len()])
}

/// The colour for `value`, on a scale of equal steps from 0 to `top`. Higher values get the last colour.
pub fn scale_ink(value: f64, top: f64) -> Ink {
    Ink::rgb(SCALE[((value / top * SCALE.len() as f64) as usize).min(SCALE.len() - 1)])
}

pub fn speed_key(builder: &mut PictureBuilder, top: f64, words: &Words) {
    scale_key(builder, [words.number(0.0), words.say_brief("picture.speed", top)]);
}

/// Draws the scale of colours between the texts for its two ends.
pub fn scale_key(builder: &mut PictureBuilder, [first, last]: [String; 2]) {
    let mut entries: Vec<_> = SCALE.iter().map(|&rgb| (Some(Ink::rgb(rgb)), String::new())).collect();
    entries.insert(0, (None, first));
    entries.push((None, last));
    key(builder, entries);
}

/// Draws the key to as many species as have colours of their own and fit in the picture.
pub fn species_key(builder: &mut PictureBuilder, world: &World) {
    let names = world.species_names().iter().zip(SPECIES);
    key(builder, names.map(|(name, rgb)| (Some(Ink::rgb(rgb)), shortened(name))).collect());
}

/// Draws a row in the upper right corner. Each entry is a swatch, a text, or both.
fn key(builder: &mut PictureBuilder, entries: Vec<(Option<Ink>, String)>) {
    let (mut row, mut width) = (Vec::new(), 0.0);
    for (swatch, text) in entries {
        let label = Label::new(text, KEY_SIZE, Ink::Muted);
        let text_start = width + if swatch.is_some() { KEY_SIZE } else { 0.0 };
        let end = text_start + if label.text.is_empty() { 0.0 } else { label.extent().x + 8.0 };
        if end > builder.size().x - 60.0 {
            break;
        }
        row.push((swatch, width, label, text_start + 4.0));
        width = end;
    }
    let left = builder.size().x - 14.0 - width;
    builder.layer();
    builder.rectangle([DVec2::new(left, 0.0), DVec2::new(left + width, KEY_HEIGHT)], Pen::fill(Ink::Paper));
    for (swatch, start, label, text_start) in row {
        if let Some(ink) = swatch {
            let corner = DVec2::new(left + start, 3.0);
            builder.rectangle([corner, corner + DVec2::new(KEY_SIZE, 7.0)], Pen::fill(ink));
        }
        if !label.text.is_empty() {
            builder.label(label.starting_at(DVec2::new(left + text_start, KEY_HEIGHT / 2.0 + 0.5)));
        }
    }
}
