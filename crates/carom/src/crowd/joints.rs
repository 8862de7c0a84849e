//! The strings, rods and welded bodies of a step, and the balls that it welds.

use glam::DVec2;

use super::context::{Role, StepContext};
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::JointId;
use crate::model::compounds::Compounds;
use crate::model::contact::Contact;
use crate::model::rules::Rules;
use crate::model::tolerance::step_tolerance;
use crate::model::twist::Twist;

impl StepContext {
    /// Adds the members' strings and rods, and makes the step short enough for what turns in it.
    pub(super) fn add_joints(&mut self, balls: &Balls, rules: &Rules, now: Time, share: f64) {
        let Self { set, roles, .. } = self;
        // A rod keeps its balls apart by itself. Their contact, along another normal, would stop them turning.
        let (members, joints) = (&set.balls, &balls.joints);
        set.contacts.retain(|contact| {
            let [a, b] = [contact.a, contact.b].map(|place| members.get(place).copied());
            !a.zip(b).is_some_and(|(a, b)| joints.between(a, b).any(JointId::is_rod))
        });
        set.add_joints(balls, rules, now, |place| roles[place] == Role::Stepped, |_| true);
        roles.resize(set.bodies.len(), Role::Fixed);
        self.form_compounds(balls, rules);
        let (set, deepest) = (&self.set, rules.crowd_overlap * self.smallest);
        let bodies = set.compounds.list.iter().zip(set.compounds.reduce(&set.velocities));
        let bodies = bodies
            .map(|(compound, motion)| (motion.rim / compound.body.radius * compound.reach, compound.reach));
        let ends = (set.contacts.iter())
            .filter(|&contact| {
                (contact.joint.is_some() || self.is_sticky(contact, balls)) && self.could_meet(contact, 1.0)
            })
            .map(|contact| {
                (contact.normal.perp_dot(contact.relative(&set.velocities)), 1.0 / contact.curvature.abs())
            });
        let rate = bodies
            .chain(ends)
            .map(|(speed, arm)| step_tolerance::rate_for_turning(speed.abs(), arm, deepest));
        self.length = self.length.min(share / rate.fold(0.0, f64::max));
        for index in 0..self.set.contacts.len() {
            if self.is_sticky(&self.set.contacts[index], balls) {
                self.set.contacts[index].material.restitution = 0.0;
            }
        }
    }

    /// If a taut joint would turn at these `drifts` by enough to stretch it, aims all joints at the middle of that
    /// turn. Returns whether it has.
    pub fn aim_joints(&mut self, drifts: &[Twist], rules: &Rules) -> bool {
        let (set, h) = (&self.set, self.length);
        let aimed = |joint: &Contact| {
            let line = self.space.offset(set.bodies[joint.a].position, set.bodies[joint.b].position);
            -(line + joint.relative(drifts) * (0.5 * h)).normalize_or(-joint.normal)
        };
        let stretch = |joint: &Contact| h * (aimed(joint) - joint.normal).dot(joint.relative(drifts)).abs();
        let may_be_taut =
            |joint: &Contact| joint.gap <= h * joint.relative(drifts).length() || joint.is_rod();
        let joints = || set.contacts.iter().enumerate().filter(|(_, contact)| contact.joint.is_some());
        let most = step_tolerance::STRETCH * rules.crowd_overlap * self.smallest;
        if !joints().any(|(_, joint)| self.is_in_step(joint) && may_be_taut(joint) && stretch(joint) > most) {
            return false;
        }
        let normals: Vec<(usize, DVec2)> = joints().map(|(index, joint)| (index, aimed(joint))).collect();
        normals.into_iter().for_each(|(index, normal)| self.set.contacts[index].normal = normal);
        self.align_tied_contacts();
        true
    }

    /// Two balls that touch at the ends of a taut string turn about each other, so both rows need one normal.
    pub(super) fn align_tied_contacts(&mut self) {
        let mut strings = std::mem::take(&mut self.taut_joints);
        let taut = self.set.contacts.iter().filter(|c| c.joint.is_some() && self.could_meet(c, 1.0));
        strings.extend(taut.map(|string| (ends(string), string.normal)));
        for contact in
            self.set.contacts.iter_mut().filter(|contact| !strings.is_empty() && contact.joint.is_none())
        {
            if let Some(&normal) = strings.get(&ends(contact)) {
                contact.normal = normal * normal.dot(contact.normal).signum();
            }
        }
        self.taut_joints = strings;
    }

    /// Whether the normal of `contact` is aimed along a joint's turn, and so says little about its gap.
    pub fn is_aimed(&self, contact: &Contact) -> bool {
        contact.joint.is_some() || self.taut_joints.contains_key(&ends(contact))
    }

    /// Finds the welded bodies among the members.
    pub fn form_compounds(&mut self, balls: &Balls, rules: &Rules) {
        let (set, is_stepped) = (&self.set, |place| self.is_stepped(place));
        self.set.compounds = Compounds::among(&set.balls, &set.bodies, (balls, rules), is_stepped);
    }

    /// Whether the two are balls that are welded if they meet, and one is a member.
    fn is_sticky(&self, contact: &Contact, balls: &Balls) -> bool {
        let roles = [self.roles[contact.a], self.roles[contact.b]];
        contact.joint.is_none()
            && roles.contains(&Role::Stepped)
            && !roles.contains(&Role::Fixed)
            && self.set.bodies[contact.b].is_ball()
            && balls.joints.stick(self.set.balls[contact.a], self.set.balls[contact.b])
    }

    /// The pairs that have met and are to be welded, each with whether that is an impact that no step has counted.
    /// A body that is about to meet itself across a periodic box is welded there.
    pub fn meetings(&self, balls: &Balls, rules: &Rules) -> Vec<([usize; 2], bool)> {
        let (set, widest) = (&self.set, step_tolerance::WELDING_GAP * rules.crowd_overlap);
        let meets = |contact: &&Contact| {
            let has_met = contact.gap <= widest * self.smaller_radius(contact)
                && (contact.is_loaded() || contact.normal_speed(&set.velocities) <= 0.0);
            (has_met && self.is_sticky(contact, balls))
                || (set.compounds.has_both(contact.a, contact.b) && self.could_meet(contact, 1.0))
        };
        let meeting =
            |c: &Contact| ([set.balls[c.a], set.balls[c.b]], !c.is_loaded() && set.is_approaching(c));
        set.contacts.iter().take_while(|_| !balls.joints.is_empty()).filter(meets).map(meeting).collect()
    }
}

fn ends(contact: &Contact) -> [usize; 2] {
    [contact.a.min(contact.b), contact.a.max(contact.b)]
}
