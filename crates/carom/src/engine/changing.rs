//! A change of the rules that concerns every ball: gravity, materials, resistances or doors.

use super::{Engine, Failure};
use crate::flight::Flight;
use crate::model::body::{BodyId, Side};
use crate::model::contact_set::ContactSet;
use crate::model::material::BodyMaterial;
use crate::model::rules::Rules;

impl Engine {
    /// Takes up new `rules`, apart from the laws of the sides and the bath. A side that now acts for the first time gets
    /// a handle at its `place`. `material` goes by a ball's index.
    pub fn change_rules(
        &mut self,
        rules: Rules,
        place: &dyn Fn(Side) -> f64,
        material: &dyn Fn(usize) -> BodyMaterial,
    ) -> Result<(), Failure> {
        let ((all, before), now) = (self.halt_constrained()?, self.now);
        let mut stepped = ContactSet::default();
        for ball in self.balls().handles_with_sides().collect::<Vec<_>>() {
            if self.balls().is_stepped(ball) {
                stepped.add_ball(self.balls(), ball, now);
            } else if self.balls().is_free(ball) {
                let (position, velocity) = self.balls().path(ball).at(now);
                self.flight.launch(ball, now, position, velocity);
            }
        }
        self.hand_over(&stepped, 0.0);
        // The obstacles' surfaces may have other numbers now.
        let sides = rules.surfaces.sides().len();
        self.crowd
            .contacts
            .retain(|contact| !matches!(contact.other, BodyId::Surface(surface) if surface >= sides));

        let last_pull = self.rules.pull();
        let Rules { bath_temperature, bath_rate, sides, .. } = self.rules;
        self.rules = Rules { bath_temperature, bath_rate, ..rules.with_side_laws(sides) };
        if self.rules.pull() < last_pull {
            // A step starts from the last one's forces. What its solver left of those for the old weight would be a kick.
            let share = self.rules.pull() / last_pull;
            self.crowd.contacts.iter_mut().for_each(|contact| contact.force = contact.force.times(share));
        }
        let mut balls = self.flight.take_balls();
        balls.set_gravity(self.rules.gravity);
        balls.set_materials(material);
        balls.add_sides(&self.rules, place, now);
        self.flight = Flight::new(balls, &self.rules, now);
        self.account.work += self.unforced_energy(&all) - before;

        let mut touching = Vec::new();
        for &ball in &all {
            if self.balls().is_free(ball) {
                self.flight.touching(ball, now, &mut touching);
                if !touching.is_empty() || !self.may_fly(ball) {
                    let (position, velocity) = self.balls().path(ball).at(now);
                    self.flight.halt(ball, now, position, velocity);
                }
            }
        }
        self.doubt_room();
        self.settle_quietly(
            self.balls().handles_with_sides().filter(|&ball| self.balls().is_halted(ball)).collect(),
        );
        Ok(())
    }
}
