//! The welded bodies of a contact set, in reduced coordinates.
//!
//! Contacts are between balls, and every velocity, acceleration or shift is stored per ball. Only during a solve does a
//! *compound* replace its member balls: their vectors are projected on to its three degrees of freedom, and their rows
//! get lever arms. So a body of any size is rigid to rounding, and costs the solvers no more than one ball.

use std::collections::BTreeMap;

use glam::DVec2;

use super::balls::Balls;
use super::bead::Bead;
use super::rigid_body::RigidBody;
use super::row::{Row, WideRow};
use super::rules::Rules;
use super::twist::Twist;
use super::welds::Membership;
use crate::geometry::{chord, mean_lead};

#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// The index of the ball's compound in [`Compounds::list`].
    pub compound: usize,
    /// The vector from the compound's centre of mass to the ball's centre.
    pub arm: DVec2,
    /// In a periodic box, the offset of the ball's stored position from its position within the body.
    periods: DVec2,
    mass: f64,
    rim_mass: f64,
    radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Compound {
    /// The compound as one body. Its radius is the radius of gyration, so its mass and its rim mass are equal.
    pub body: RigidBody,
    /// The index in the contact set of the compound's first ball.
    pub first: usize,
    /// The greatest distance from the centre of mass to a member's centre.
    pub reach: f64,
    is_locked: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Compounds {
    pub list: Vec<Compound>,
    /// An entry for each ball of the set. The list is empty if no ball is welded.
    members: Vec<Option<Member>>,
    /// The balls that lie on straight bars of rods. Every solve keeps them on their bars.
    pub beads: Vec<Bead>,
}

impl Compounds {
    /// Finds the compounds among the handles `balls`. `bodies` starts with their bodies, in the same order. `balls`
    /// must contain either all the balls of a welded body or none of them.
    pub fn among(
        balls: &[usize],
        bodies: &[RigidBody],
        (all, rules): (&Balls, &Rules),
        is_moved: impl Fn(usize) -> bool,
    ) -> Self {
        let (welds, beads) = (&all.joints.welds, Bead::among(balls, bodies, (all, rules), &is_moved));
        let (mut compounds, mut by_root) = (Self { beads, ..Self::default() }, BTreeMap::new());
        for (place, &ball) in
            balls.iter().enumerate().filter(|&(place, _)| !welds.is_empty() && is_moved(place))
        {
            let Some(&Membership { root, image, is_locked }) = welds.membership(ball) else { continue };
            let body @ RigidBody { mass, rim_mass, radius, .. } = bodies[place];
            let compound = *by_root.entry(root).or_insert_with(|| {
                compounds.list.push(Compound { body, first: place, reach: 0.0, is_locked });
                compounds.list.len() - 1
            });
            compounds.list[compound].is_locked |= !all.rotation(ball).can_turn();
            let periods = image * rules.space.period;
            compounds.members.resize(balls.len(), None);
            compounds.members[place] =
                Some(Member { compound, arm: DVec2::ZERO, periods, mass, rim_mass, radius });
        }
        compounds.measure(bodies);
        compounds
    }

    /// Recomputes the arms, the moments of inertia and the beads from the positions of `bodies`.
    pub fn measure(&mut self, bodies: &[RigidBody]) {
        self.beads.iter_mut().for_each(|bead| *bead = bead.measured(bodies));
        if self.is_empty() {
            return;
        }
        let position_of = |place: usize, member: &Member| bodies[place].position - member.periods;
        let origins: Vec<DVec2> =
            self.list.iter().filter_map(|c| Some(position_of(c.first, self.member(c.first)?))).collect();
        let mut sums = vec![(0.0, DVec2::ZERO, 0.0); self.list.len()];
        for (place, member) in self.members_mut() {
            let (mass, moment, _) = &mut sums[member.compound];
            member.arm = position_of(place, member) - origins[member.compound];
            (*mass, *moment) = (*mass + member.mass, *moment + member.arm * member.mass);
        }
        self.list.iter_mut().for_each(|compound| compound.reach = 0.0);
        for member in self.members.iter_mut().flatten() {
            let ((mass, moment, inertia), reach) =
                (&mut sums[member.compound], &mut self.list[member.compound].reach);
            member.arm -= *moment / *mass;
            *inertia +=
                member.mass * member.arm.length_squared() + member.rim_mass * member.radius * member.radius;
            *reach = reach.max(member.arm.length());
        }
        for ((compound, (mass, moment, inertia)), origin) in self.list.iter_mut().zip(sums).zip(origins) {
            let rim = if compound.is_locked { 0.0 } else { 1.0 / mass };
            compound.body = RigidBody {
                position: origin + moment / mass,
                radius: (inertia / mass).sqrt(),
                mass,
                rim_mass: mass,
                inverse_mass: Twist { linear: DVec2::splat(1.0 / mass), rim },
                ..compound.body
            };
        }
    }

    /// Whether there is no welded body.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The rows that keep the beads on their bars, for a solve over `count` bodies with the compounds last.
    pub fn bead_rows(&self, count: usize) -> impl Iterator<Item = WideRow> {
        self.beads.iter().map(move |bead| self.reduced_wide_row(bead.row(), count - self.list.len()))
    }

    /// The largest distance of any bead from its seat, in metres.
    pub fn bending(&self) -> f64 {
        self.beads.iter().map(|bead| bead.offset.abs()).fold(0.0, f64::max)
    }

    /// Returns a copy in which each bead's target is the shift that straightens its bar.
    pub fn straightening(&self) -> Self {
        let mut compounds = self.clone();
        compounds.beads.iter_mut().for_each(|bead| bead.target = -bead.offset);
        compounds
    }

    #[inline(always)]
    pub fn member(&self, place: usize) -> Option<&Member> {
        self.members.get(place)?.as_ref()
    }

    /// Each welded ball, with its index in the set.
    pub fn members(&self) -> impl Iterator<Item = (usize, &Member)> {
        self.members.iter().enumerate().filter_map(|(place, member)| Some((place, member.as_ref()?)))
    }

    fn members_mut(&mut self) -> impl Iterator<Item = (usize, &mut Member)> {
        self.members.iter_mut().enumerate().filter_map(|(place, member)| Some((place, member.as_mut()?)))
    }

    /// Pairs the index of each welded ball with the index of the first ball of its compound.
    pub fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        self.members().map(|(place, member)| [place, self.list[member.compound].first])
    }

    /// Whether the ball with the index `place` is in a body that cannot turn: it has a block, or wraps round a periodic box.
    pub fn is_locked(&self, place: usize) -> bool {
        self.member(place).is_some_and(|member| self.list[member.compound].is_locked)
    }

    pub fn has_both(&self, a: usize, b: usize) -> bool {
        self.member(a).zip(self.member(b)).is_some_and(|(a, b)| a.compound == b.compound)
    }

    /// Returns, for each compound, the rigid motion with the same momentum and angular momentum as its members have in
    /// `x`. If the members all have the same translation, the result is exactly that translation.
    pub fn reduce(&self, x: &[Twist]) -> Vec<Twist> {
        let mut sums = vec![Twist::ZERO; self.list.len()];
        for (place, &Member { compound, arm, mass, rim_mass, radius, .. }) in self.members() {
            let momentum = (x[place].linear - x[self.list[compound].first].linear) * mass;
            sums[compound] +=
                Twist { linear: momentum, rim: arm.perp_dot(momentum) + rim_mass * x[place].rim * radius };
        }
        let motion = |(sum, Compound { body, first, .. }): (Twist, &Compound)| {
            Twist::linear(x[*first].linear) + body.response(Twist { rim: sum.rim / body.radius, ..sum })
        };
        sums.into_iter().zip(&self.list).map(motion).collect()
    }

    /// The velocity, acceleration or shift of a member whose compound has the rigid `motion`.
    #[inline(always)]
    pub fn vector_of(&self, member: &Member, motion: Twist) -> Twist {
        let spin = motion.rim / self.list[member.compound].body.radius;
        Twist { linear: motion.linear + member.arm.perp() * spin, rim: spin * member.radius }
    }

    pub fn expand(&self, motions: &[Twist], x: &mut [Twist]) {
        self.members()
            .for_each(|(place, member)| x[place] = self.vector_of(member, motions[member.compound]));
    }

    /// Rewrites `row` to act on compounds and not on their balls. `first` is the index of the first compound's body.
    pub fn reduced_row(&self, row: &Row, first: usize) -> Row {
        let mut reduced = *row;
        for (side, (place, push)) in row.pushes().into_iter().enumerate() {
            let Some(member) = self.member(place) else { continue };
            let torque = member.arm.perp_dot(push.linear) + push.rim * member.radius;
            reduced.bodies[side] = first + member.compound;
            reduced.levers[side] = -torque / self.list[member.compound].body.radius;
        }
        // A string over pulleys can join a body to itself. The solvers expect one push for each body.
        if reduced.bodies[0] == reduced.bodies[1] && row.bend != DVec2::ZERO {
            (reduced.direction, reduced.levers) = (DVec2::ZERO, [0.0, reduced.levers[0] + reduced.levers[1]]);
        }
        reduced
    }

    fn reduced_wide_row(&self, row: WideRow, first: usize) -> WideRow {
        let mut pushes = row.pushes.map(|(place, push)| match self.member(place) {
            Some(member) => {
                let rim = member.arm.perp_dot(push.linear) / self.list[member.compound].body.radius;
                (first + member.compound, Twist { rim, ..push })
            }
            None => (place, push),
        });
        // Merge pushes on the same body, since the solvers expect one push for each body.
        for (earlier, later) in [(0, 1), (0, 2), (1, 2)] {
            if pushes[earlier].0 == pushes[later].0 {
                let push = std::mem::replace(&mut pushes[later].1, Twist::ZERO);
                pushes[earlier].1 += push;
            }
        }
        WideRow::equality(pushes, row.row.target)
    }

    pub fn appended_to(&self, bodies: &[RigidBody]) -> Vec<RigidBody> {
        bodies.iter().copied().chain(self.list.iter().map(|compound| compound.body)).collect()
    }

    /// The angular velocity, acceleration or shift of a member's compound. `x` must describe a rigid motion.
    pub fn spin(&self, member: &Member, x: &[Twist]) -> f64 {
        let first = self.list[member.compound].first;
        self.member(first).map_or(0.0, |ball| x[first].rim / ball.radius)
    }

    /// Returns a copy in which each arm is its mean over `span` seconds, so that a constant force does the same work as
    /// on the turning body. Also returns, for each ball, the acceleration that makes its parabola end on its arc if the
    /// body only turns. With `span` zero that is the centripetal acceleration.
    pub fn over(&self, span: f64, velocities: &[Twist], accelerations: &[Twist]) -> (Self, Vec<Twist>) {
        let (mut mean, mut inward) = (self.clone(), vec![Twist::ZERO; velocities.len()]);
        let turns: Vec<(f64, DVec2)> = (self.list.iter().filter_map(|compound| self.member(compound.first)))
            .map(|member| {
                let spin = self.spin(member, velocities);
                let mean_spin = spin + 0.5 * span * self.spin(member, accelerations);
                (spin, mean_lead(mean_spin * span) * mean_spin)
            })
            .collect();
        for (place, member) in mean.members_mut() {
            let (spin, lead) = turns[member.compound];
            let rate = lead.rotate(member.arm);
            (inward[place].linear, member.arm) = (rate.perp() * (2.0 * spin), member.arm + rate * span);
        }
        mean.beads.iter_mut().for_each(|bead| bead.target = -bead.row().rate(&inward));
        (mean, inward)
    }

    /// Sets the members' accelerations so that their parabolas end, after `span` seconds, exactly where the rigid body
    /// carries them. The body's linear and angular accelerations stay the same.
    pub fn follow_arcs(&self, span: f64, velocities: &[Twist], accelerations: &mut [Twist]) {
        if self.is_empty() {
            return;
        }
        let (mean, inward) = self.over(span, velocities, accelerations);
        let motions = self.centres_and_spins(accelerations);
        for (place, member) in mean.members() {
            accelerations[place] = mean.vector_of(member, motions[member.compound]) + inward[place];
        }
    }

    /// For each compound, the mass-weighted mean of its balls' `x`, with the rotation read from its first ball's spin.
    pub fn centres_and_spins(&self, x: &[Twist]) -> Vec<Twist> {
        let mut motions = self.reduce(x);
        for (motion, compound) in motions.iter_mut().zip(&self.list) {
            motion.rim =
                self.member(compound.first).map_or(0.0, |first| self.spin(first, x) * compound.body.radius);
        }
        motions
    }

    /// The correction that moves a member from the tangent on to its arc, when its compound has turned by `angle`.
    pub fn bend(member: &Member, angle: f64) -> DVec2 {
        chord(angle).rotate(member.arm) - member.arm.perp() * angle
    }

    /// Moves `bodies` by `shifts`. Welded balls follow arcs, since their shifts are rigid only to first order.
    pub fn displace(&mut self, bodies: &mut [RigidBody], shifts: &[Twist]) {
        bodies.iter_mut().zip(shifts).for_each(|(body, shift)| body.position += shift.linear);
        for (place, member) in self.members() {
            bodies[place].position += Self::bend(member, self.spin(member, shifts));
        }
        self.measure(bodies);
    }
}
