//! The optional layers that are drawn over a world, such as velocities and masses.

use std::str::FromStr;

use carom::scene::keys::Element;
use carom::{BallState, Impact, ImpactContact, ImpactKind, World};
use glam::DVec2;

use super::frame::Frame;
use super::vectors;
use crate::ball_style::FEW;
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::contents::{has_applied_force, has_blocks, has_drag, has_wells, pulley_count, varied_keys};
use crate::ids::listed_count;
use crate::ink::Ink;
use crate::key_words::with_unit;
use crate::machines::most_balls;
use crate::picture::{Label, Pen};
use crate::playback::Playback;
use crate::readout::speed_and_angle;
use crate::words::{Words, cleaned};

/// Up to this many impulses have their numbers beside them.
const NUMBERED: usize = 8;
/// The most balls with which a scene opens on a free-body diagram.
const SIMPLE: usize = 3;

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
    /// The forces on a ball, with their sum and m a.
    pub free_body: bool,
    /// Each ball's acceleration, as an arrow and a number.
    pub accelerations: bool,
    /// Each ball's momentum, as an arrow and a number.
    pub momenta: bool,
    /// Bars for the forms of energy, their total, and the work and heat put in.
    pub energy: bool,
    /// The paths of the last few runs, which a slider has left behind.
    pub ghosts: bool,
    /// The [id](World::id) of the ball that has the free-body diagram. With `None`, one or two balls each have one, and among
    /// more the first has.
    pub ball: Option<usize>,
    /// Whether to leave out the arrows that applied forces otherwise always have.
    #[doc(hidden)]
    pub omits_applied_forces: bool,
    /// Whether to leave out the scene's labels, whose values could answer an open question.
    #[doc(hidden)]
    pub omits_labels: bool,
    /// Whether a ball that is struck with a cue has the cue lying ready behind it.
    #[doc(hidden)]
    pub offers_cue: bool,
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
    /// The layers that show best what the scene of `world` is about.
    pub fn suggested(world: &World) -> Self {
        let (scene, count) = (world.scene(), most_balls(world));
        let has_forces = has_applied_force(scene) || has_drag(scene) || has_wells(scene);
        let is_simple = count <= SIMPLE && scene.springs.len() <= 1;
        let is_aimed = varied_keys(scene).any(|key| key.element == Element::Angle);
        let is_projectile = count == 1 && is_aimed && scene.gravity != [0.0; 2];
        Self {
            free_body: is_simple && (has_forces || has_blocks(scene) || pulley_count(scene) > 0),
            energy: count <= FEW && has_wells(scene),
            trails: count <= FEW && (is_projectile || has_drag(scene) || !scene.attractors.is_empty()),
            ghosts: count <= FEW && !scene.sliders.is_empty(),
            ..Self::default()
        }
    }

    /// The names of the layers that are on.
    pub fn names(mut self) -> impl Iterator<Item = &'static str> {
        self.switches().map(|(name, is_on)| is_on.then_some(name)).into_iter().flatten()
    }

    fn switches(&mut self) -> [(&'static str, &mut bool); 12] {
        [
            ("velocities", &mut self.velocities),
            ("trails", &mut self.trails),
            ("forces", &mut self.forces),
            ("centre", &mut self.centre),
            ("impacts", &mut self.impacts),
            ("masses", &mut self.masses),
            ("angles", &mut self.angles),
            ("free-body", &mut self.free_body),
            ("accelerations", &mut self.accelerations),
            ("momenta", &mut self.momenta),
            ("energy", &mut self.energy),
            ("ghosts", &mut self.ghosts),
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
            let count = if balls.len() <= FEW { FEW } else { listed_count(playback.world()).min(FEW) };
            for ball in balls.iter().take(count) {
                let label = Label::note(with_unit(&words.rounded(ball.mass, 4), "kg"), Ink::Text);
                builder.note(label, frame.centre(ball) - DVec2::Y * frame.radius(ball.radius), DVec2::NEG_Y);
            }
        }
        if self.velocities {
            vectors::velocities(builder, frame, balls, self, words);
            builder.layer();
        }
        if self.momenta {
            vectors::momenta(builder, frame, playback, balls, words);
            builder.layer();
        }
        if self.accelerations {
            vectors::accelerations(builder, frame, playback, balls, words);
            builder.layer();
        }
        if self.centre && !balls.is_empty() {
            centre_of_mass(builder, frame, balls, words);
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
