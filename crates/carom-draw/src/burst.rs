//! The bursts of a scene, with their balls by number.

use std::collections::BTreeMap;

use carom::{Body, Impact, ImpactKind, World};
use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::ids::index_of;
use crate::ink::Ink;
use crate::picture::Label;
use crate::words::Words;

#[derive(Clone, Debug)]
pub struct Burst {
    pub time: f64,
    pub energy: f64,
    /// The ids of the burst's balls, sorted, or their indices after [`Burst::among`]. There is at least one.
    pub balls: Vec<usize>,
}

impl Burst {
    /// The bursts from the world's time on, in the order in which they go off.
    pub fn to_come(world: &World) -> Vec<Self> {
        let later: Vec<_> = world.scene().bursts.iter().filter(|burst| burst.time >= world.time()).collect();
        if later.is_empty() {
            return Vec::new();
        }
        let ids: BTreeMap<_, _> =
            world.ids().enumerate().map(|(ball, id)| (world.name(Body::Ball(ball)), id)).collect();
        let mut bursts = Vec::new();
        for burst in later {
            let mut balls: Vec<_> = burst.balls.iter().filter_map(|name| ids.get(&**name).copied()).collect();
            balls.sort_unstable();
            bursts.push(Self { time: burst.time, energy: burst.energy, balls });
        }
        bursts.retain(|burst| !burst.balls.is_empty());
        bursts.sort_by_cached_key(|burst| burst.time.abs().to_bits());
        bursts
    }

    /// The `bursts` that still have a ball in `world`, with the indices that their balls have there.
    pub fn among(bursts: &[Self], world: &World) -> Vec<Self> {
        let present = bursts.iter().map(|burst| Self {
            balls: burst.balls.iter().filter_map(|&id| index_of(world, id)).collect(),
            ..*burst
        });
        present.filter(|burst| !burst.balls.is_empty()).collect()
    }

    /// Writes the burst's energy and time above the pixel `anchor`.
    pub fn draw_label(&self, builder: &mut PictureBuilder, anchor: DVec2, words: &Words) {
        let values = [("energy", &*words.brief(self.energy)), ("time", &words.number(self.time))];
        builder.note(Label::note(words.say("picture.burst", &values), Ink::Impulse), anchor, DVec2::NEG_Y);
    }
}

/// Whether `impact` is a burst. An impact with no contacts is a burst whose balls are all held.
pub fn is_burst(impact: &Impact) -> bool {
    impact.contacts.first().is_none_or(|contact| contact.kind() == ImpactKind::Burst)
}
