//! The optional layers that are drawn over a world, such as velocities and trails.

use std::str::FromStr;

use carom::{BallState, Impact, ImpactContact, ImpactKind};
use glam::DVec2;

use super::frame::Frame;
use crate::ball_style::FEW;
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::ink::Ink;
use crate::key_words::with_unit;
use crate::period::Period;
use crate::picture::{Label, Pen};
use crate::playback::Playback;
use crate::readout::speed_and_angle;
use crate::words::{Words, cleaned};

/// Up to this many impulses have their numbers beside them.
const NUMBERED: usize = 8;

/// The layers that are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layers {
    /// Each ball's velocity, as an arrow and a number.
    pub velocities: bool,
    /// Where the first 32 balls have been.
    pub trails: bool,
    /// Contact forces and tensions, as lines with width by force.
    pub forces: bool,
    /// The centre of mass.
    pub centre: bool,
    /// The latest impact's points, normals, impulses and time.
    pub impacts: bool,
    /// The mass of each of a few balls.
    pub masses: bool,
    /// The angle of each velocity, beside its speed.
    pub angles: bool,
}

/// Reads names with spaces or commas between them, such as `velocities impacts`.
impl FromStr for Layers {
    type Err = String;

    fn from_str(names: &str) -> Result<Self, String> {
        let mut layers = Self::default();
        for name in names.split(|letter: char| letter == ',' || letter.is_whitespace()) {
            let usual = name.to_ascii_lowercase().replace("center", "centre");
            match layers.switches().into_iter().find(|switch| switch.0 == usual) {
                Some((_, is_on)) => *is_on = true,
                None if name.is_empty() => {}
                None => {
                    let [others @ .., last] = Self::default().switches().map(|switch| switch.0);
                    let others = others.join(", ");
                    return Err(format!("there is no layer {name:?}; choose from {others} and {last}"));
                }
            }
        }
        Ok(layers)
    }
}

impl Layers {
    /// The names of the layers that are on.
    pub fn names(mut self) -> impl Iterator<Item = &'static str> {
        self.switches().map(|(name, is_on)| is_on.then_some(name)).into_iter().flatten()
    }

    fn switches(&mut self) -> [(&'static str, &mut bool); 7] {
        [
            ("velocities", &mut self.velocities),
            ("trails", &mut self.trails),
            ("forces", &mut self.forces),
            ("centre", &mut self.centre),
            ("impacts", &mut self.impacts),
            ("masses", &mut self.masses),
            ("angles", &mut self.angles),
        ]
    }

    /// The text at the tip of a velocity's arrow.
    #[doc(hidden)]
    pub fn arrow_note(self, velocity: DVec2, words: &Words) -> String {
        if self.angles {
            speed_and_angle(velocity, words)
        } else {
            words.say_brief("picture.speed", velocity.length())
        }
    }

    /// Draws the layers that lie over the balls and their forces.
    pub(super) fn draw_over(
        self,
        builder: &mut PictureBuilder,
        frame: &Frame,
        playback: &Playback,
        balls: &[BallState],
        words: &Words,
    ) {
        if self.impacts
            && let Some(impact) = playback.latest_impact()
        {
            collision(builder, frame, impact, words);
            builder.layer();
        }
        if self.masses {
            // Among many balls, only those that the scene lists one by one have their masses shown.
            let count = if balls.len() <= FEW { FEW } else { playback.world().scene().balls.len().min(FEW) };
            for ball in balls.iter().take(count) {
                let label = Label::note(with_unit(&words.rounded(ball.mass, 4), "kg"), Ink::Text);
                builder.note(label, frame.centre(ball) - DVec2::Y * frame.radius(ball.radius), DVec2::NEG_Y);
            }
        }
        if self.velocities {
            velocities(builder, frame, balls, self, words);
            builder.layer();
        }
        if self.centre && !balls.is_empty() {
            centre_of_mass(builder, frame, balls, words);
        }
    }
}

pub fn trails(builder: &mut PictureBuilder, frame: &Frame, playback: &Playback, ink: impl Fn(usize) -> Ink) {
    let period = Period::of(playback.world().scene());
    // In a periodic box, a ball that seems to move over half the box has left by a side and come back in.
    let is_joined = |&a: &[f64; 2], &b: &[f64; 2]| period.shift(a.into(), b.into()) == DVec2::ZERO;
    for (ball, trail) in playback.state().trails.of(playback.world()).enumerate() {
        for piece in trail.collect::<Vec<_>>().chunk_by(is_joined) {
            let points: Vec<DVec2> = piece.iter().map(|&point| frame.camera.pixel(point)).collect();
            builder.curve(&points, Pen::line(ink(ball), 2.0).faded(0.6));
        }
    }
}

fn velocities(
    builder: &mut PictureBuilder,
    frame: &Frame,
    balls: &[BallState],
    layers: Layers,
    words: &Words,
) {
    let is_few = balls.len() <= FEW;
    let typical_length =
        frame.size.min_element() * if is_few { 0.3 } else { 2.0 / (balls.len() as f64).sqrt() };
    for ball in balls {
        let velocity = flipped(ball.velocity);
        let (speed, direction) = (velocity.length(), velocity.normalize_or_zero());
        if speed > 0.0 {
            // The arrow starts at the rim, so that the name stays legible and a slow ball's arrow still shows.
            let rim = frame.centre(ball) + direction * frame.radius(ball.radius);
            let length = typical_length * (speed / frame.typical_speed).min(1e3);
            let pen = Pen::line(Ink::Velocity, if is_few { 2.0 } else { 0.75 });
            let tip = builder.arrow(rim, rim + direction * length, pen);
            if is_few {
                let text = layers.arrow_note(ball.velocity.into(), words);
                builder.note(Label::note(text, Ink::Velocity), tip, direction);
            }
        }
    }
}

fn collision(builder: &mut PictureBuilder, frame: &Frame, impact: &Impact, words: &Words) {
    // Use magnitudes: a weld's impulse may have a tangential part, and a string's is negative.
    let size = |contact: &ImpactContact| {
        DVec2::new(contact.impulse, if contact.welds { contact.tangential_impulse } else { 0.0 }).length()
    };
    let strongest = impact.contacts.iter().map(size).fold(0.0, f64::max);
    let struck: Vec<_> =
        impact.contacts.iter().filter(|contact| cleaned(size(contact), strongest) > 0.0).collect();
    let reach = if struck.len() <= NUMBERED { 26.0 } else { 6.0 };
    for (index, contact) in struck.iter().enumerate() {
        // A joint and a burst act at the ball's centre.
        let is_central = matches!(contact.kind(), ImpactKind::Joint | ImpactKind::Burst);
        let point = match impact.balls.binary_search_by_key(&contact.ball, |ball| ball.ball) {
            Ok(index) if is_central => frame.camera.pixel(impact.balls[index].position),
            _ => frame.camera.pixel(contact.point),
        };
        let (normal, pen) = (flipped(contact.normal), Pen::line(Ink::Axis, 1.5).dashed());
        builder.marked_line(point - normal * reach, point + normal * reach, pen);
        builder.disc(point, 3.5, Pen::fill(Ink::Impulse));
        if struck.len() <= NUMBERED {
            let text = words.say_brief("picture.impulse", size(contact));
            builder.note(Label::note(text, Ink::Impulse), point, normal.perp());
        }
        if index == 0 {
            let text = words.say_one("picture.time", &words.number(impact.time));
            builder.note(Label::note(text, Ink::Impulse), point, -normal.perp());
        }
    }
}

fn centre_of_mass(builder: &mut PictureBuilder, frame: &Frame, balls: &[BallState], words: &Words) {
    let mass: f64 = balls.iter().map(|ball| ball.mass).sum();
    let centre: DVec2 = balls.iter().map(|ball| frame.centre(ball) * (ball.mass / mass)).sum();
    builder.centre_of_mass(centre, 6.0);
    builder.note(Label::note(words.get("picture.centre"), Ink::Text), centre, DVec2::NEG_Y);
}
