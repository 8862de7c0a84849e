//! Bodies and the contacts between them, at one moment. It is the input for solving an impact, an interval or a step.

use glam::DVec2;

use super::balls::Balls;
use super::body::{BodyId, JointId, Side};
use super::compounds::Compounds;
use super::contact::{Contact, Load, SurfaceMotion};
use super::dissipation::Dissipated;
use super::fixture_store::mover::Mover;
use super::memory::keep_freed_memory;
use super::rigid_body::RigidBody;
use super::row::{Part, Row};
use super::rules::Rules;
use super::tolerance::{LEAST_SPEED, SPEED_ROUNDING};
use super::twist::Twist;
use super::varying::{ForceScales, VaryingForces};
use crate::geometry::Time;

/// The number of balls from which a set takes more memory than an allocator keeps at hand.
const LARGE_SET: usize = 100;

/// A contact to be created: a ball's index in the set, the other body's index if it is in the set, and that body's id.
pub type Link = (usize, Option<usize>, BodyId);

/// Bodies and their contacts. A body's index in these lists is called its `place`. The set's own balls and pistons come
/// first. After them comes one body for each contact with something that the set cannot move.
#[derive(Clone, Debug, Default)]
pub struct ContactSet {
    pub balls: Vec<usize>,
    pub bodies: Vec<RigidBody>,
    pub velocities: Vec<Twist>,
    pub accelerations: Vec<Twist>,
    pub contacts: Vec<Contact>,
    pub compounds: Compounds,
    /// The springs, attractors and drag that act on the set. They are part of its bodies' fields.
    pub varying: Option<Box<VaryingForces>>,
    /// The highest speed among those from which the velocities were computed. It sets the size of their rounding.
    pub top_speed: f64,
    /// The energy that the set's impulses and forces have dissipated since it was gathered or planned.
    pub dissipated: Dissipated,
    /// The square of the strongest field on any of its movable balls.
    pub strongest_field_squared: f64,
    /// Whether any contact may be with a mover, or be under shear or growth.
    pub has_machines: bool,
}

impl ContactSet {
    pub fn with_capacity(balls: usize) -> Self {
        if balls >= LARGE_SET {
            keep_freed_memory();
        }
        let (velocities, accelerations) = (Vec::with_capacity(2 * balls), Vec::with_capacity(2 * balls));
        let (balls, bodies) = (Vec::with_capacity(balls), Vec::with_capacity(2 * balls));
        Self { balls, bodies, velocities, accelerations, ..Self::default() }
    }

    /// Returns an empty set that reuses this one's memory.
    pub fn emptied(self) -> Self {
        let Self { mut balls, mut bodies, mut velocities, mut accelerations, mut contacts, .. } = self;
        balls.clear();
        bodies.clear();
        velocities.clear();
        accelerations.clear();
        contacts.clear();
        Self { balls, bodies, velocities, accelerations, contacts, ..Self::default() }
    }

    /// Adds `ball` in its state at `now`, and returns its index in the set. Call this before adding any contact.
    pub fn add_ball(&mut self, balls: &Balls, ball: usize, now: Time) -> usize {
        let velocity = balls.velocity(ball, now);
        self.top_speed = self.top_speed.max(velocity.size());
        self.balls.push(ball);
        self.add_body(balls.body(ball, now), velocity, balls.acceleration(ball))
    }

    pub fn add_body(&mut self, body: RigidBody, velocity: Twist, acceleration: Twist) -> usize {
        if body.is_ball() && body.is_movable() {
            self.strongest_field_squared = self.strongest_field_squared.max(body.field.length_squared());
        }
        self.bodies.push(body);
        self.velocities.push(velocity);
        self.accelerations.push(acceleration);
        self.bodies.len() - 1
    }

    /// Adds a body that the set cannot move, such as a surface or a held ball, and returns its index in the set.
    pub fn add_fixed(&mut self, id: BodyId, balls: &Balls, rules: &Rules, now: Time) -> usize {
        let motion = rules.bodies(balls, now).surface_motion(id);
        let (velocity, acceleration) = motion.unwrap_or_default();
        if motion.is_some() {
            self.top_speed = self.top_speed.max(velocity.size());
        }
        self.add_body(rules.bodies(balls, now).get(id), velocity, acceleration)
    }

    /// Adds a contact between the ball at index `a` and the body at index `b`. See [`Contact::between`].
    #[inline(always)]
    pub fn connect(
        &mut self,
        [a, b]: [usize; 2],
        balls: &Balls,
        rules: &Rules,
        now: Time,
    ) -> Option<&mut Contact> {
        if balls.is_deforming() || !rules.fixtures.surfaces.movers().is_empty() {
            return self.connect_among_machines([a, b], balls, rules, now);
        }
        self.contacts.push(Contact::between([a, b], &self.bodies[a], &self.bodies[b], rules)?);
        self.contacts.last_mut()
    }

    /// Also gives a mover's body the velocity that it has at this contact.
    #[inline(never)]
    fn connect_among_machines(
        &mut self,
        [a, b]: [usize; 2],
        balls: &Balls,
        rules: &Rules,
        now: Time,
    ) -> Option<&mut Contact> {
        let (ball, other) = (&self.bodies[a], &self.bodies[b]);
        let contact = Contact::among_machines([a, b], ball, other, rules, (balls, now))?;
        if let BodyId::Surface(surface) = other.id
            && let Some(Mover { travel, reach, is_round, .. }) = rules.fixtures.surfaces.mover_of(surface)
        {
            self.velocities[b] = if *is_round {
                Twist { linear: travel.velocity.into(), rim: travel.spin * reach.copysign(contact.curvature) }
            } else {
                // The obstacle's point at the ball's centre has the same speed along the normal as the point that is touched.
                let linear = travel.velocity_at(contact.arm_from(other.position, ball, rules));
                Twist { linear, rim: -travel.spin * ball.radius }
            };
            self.top_speed = self.top_speed.max(self.velocities[b].size());
        }
        self.top_speed = self.top_speed.max(contact.drift.abs() + contact.swelling.abs());
        self.has_machines = true;
        self.contacts.push(contact);
        self.contacts.last_mut()
    }

    /// Whether the set's impulses may belong in the [ledger](super::Ledger).
    #[inline]
    pub fn needs_ledger(&self, rules: &Rules) -> bool {
        self.has_machines || !rules.fixtures.measured.is_empty()
    }

    /// The speed at which a mover comes towards the ball of `contact`. It is zero for any other body.
    pub fn advance_of_mover(&self, contact: &Contact) -> f64 {
        if contact.surface == SurfaceMotion::Still {
            0.0
        } else {
            -contact.normal.dot(self.velocities[contact.b].linear)
        }
    }

    /// Gives the set's balls the radii that they have grown to by `now`. They keep their spins.
    pub fn grow(&mut self, balls: &Balls, now: Time) {
        for place in (0..self.len()).filter(|&place| balls.is_growing() && balls.is_ball(self.balls[place])) {
            let (old, new) = (self.bodies[place], balls.body(self.balls[place], now));
            self.bodies[place] = RigidBody { position: old.position, field: old.field, ..new };
            self.velocities[place].rim *= new.radius / old.radius;
        }
    }

    /// Adds a contact between the ball at index `a` and `other`. If `b` is `None`, `other` is added as a fixed body.
    pub fn link(
        &mut self,
        (a, b, other): Link,
        balls: &Balls,
        rules: &Rules,
        now: Time,
    ) -> Option<&mut Contact> {
        let BodyId::Joint(joint) = other else {
            let b = b.unwrap_or_else(|| self.add_fixed(other, balls, rules, now));
            return self.connect([a, b], balls, rules, now);
        };
        let far_end = balls.joints[joint].partner_of(self.balls[a]).map_or(other, BodyId::Ball);
        let b = b.unwrap_or_else(|| self.add_fixed(far_end, balls, rules, now));
        let ends = [a, b].map(|place| self.bodies[place].position);
        self.contacts.push(Contact::along(
            (joint, &balls.joints[joint], self.balls[a]),
            [a, b],
            ends,
            rules,
        )?);
        self.contacts.last_mut()
    }

    /// Adds a contact for each `wanted` string and rod of the balls whose indices `is_moved` accepts. Slack strings are
    /// included, but joints within one welded body are not. The set's balls must be sorted.
    pub fn add_joints(
        &mut self,
        balls: &Balls,
        rules: &Rules,
        now: Time,
        is_moved: impl Fn(usize) -> bool,
        wanted: impl Fn(JointId) -> bool,
    ) {
        for a in (0..self.len()).filter(|&a| is_moved(a)) {
            let ball = self.balls[a];
            for &id in balls.joints.on(ball).iter().filter(|&&id| wanted(id)) {
                let partner = balls.joints[id].partner_of(ball);
                let b = partner.and_then(|other| self.balls.binary_search(&other).ok());
                if !b.is_some_and(|b| is_moved(b) && b > a) && balls.joints.can_act(id) {
                    self.link((a, b, BodyId::Joint(id)), balls, rules, now);
                }
            }
        }
    }

    /// Finds the welded bodies among the set's balls. See [`Compounds::among`].
    pub fn form_compounds(&mut self, balls: &Balls, rules: &Rules) {
        self.compounds = Compounds::among(&self.balls, &self.bodies, (balls, rules), |_| true);
    }

    /// Finds the varying forces on the balls whose indices `is_moved` accepts, and adds those of this instant to their
    /// fields. Returns their [scales](ContactSet::force_scales), if there are any.
    pub fn find_varying_forces(
        &mut self,
        balls: &Balls,
        rules: &Rules,
        now: Time,
        is_moved: impl Fn(usize) -> bool,
    ) -> Option<ForceScales> {
        if !balls.may_feel_varying_forces(&rules.forces) {
            return None;
        }
        self.varying =
            VaryingForces::among(&self.balls, &self.bodies, (balls, rules, now), is_moved).map(Box::new);
        let scales = self.varying.as_ref()?.scales(&self.velocities);
        self.strongest_field_squared = scales.pull * scales.pull;
        self.renew_fields(0.0);
        Some(scales)
    }

    /// Gives the balls the mean fields of the next `span` seconds, if they keep their accelerations. Returns the largest
    /// changes that this makes to the conservative part of a field, and to its damping part.
    pub fn renew_fields(&mut self, span: f64) -> [f64; 2] {
        if self.varying.is_none() {
            return [0.0; 2];
        }
        let mean =
            |place: usize| self.velocities[place].linear + self.accelerations[place].linear * (0.5 * span);
        let means = self.for_varying_forces(mean);
        self.set_mean_fields(&means.iter().map(|&mean| mean * span).collect::<Vec<_>>(), &means)
    }

    /// Lists a vector for each of the set's own bodies, in the form that the varying forces take.
    pub fn for_varying_forces(&self, vector: impl Fn(usize) -> DVec2) -> Vec<DVec2> {
        (0..self.len()).map(vector).chain([DVec2::ZERO]).collect()
    }

    /// Like [`ContactSet::renew_fields`], for balls that go these `ways` at these mean `velocities`.
    pub fn set_mean_fields(&mut self, ways: &[DVec2], velocities: &[DVec2]) -> [f64; 2] {
        let Some(varying) = &mut self.varying else { return [0.0; 2] };
        varying.measure(&self.bodies);
        let (fields, mut squares) = (varying.along(ways, velocities), [0.0f64; 2]);
        for (place, (new, old)) in fields.iter().zip(&varying.fields).enumerate() {
            if let Some(steady) = varying.steady_field(place) {
                self.bodies[place].field = steady + new.conservative + new.damping;
                squares[0] = squares[0].max(new.conservative.distance_squared(old.conservative));
                squares[1] = squares[1].max(new.damping.distance_squared(old.damping));
            }
        }
        varying.fields = fields;
        squares.map(f64::sqrt)
    }

    /// How strong the varying forces are and how fast they change. It is all zero without any.
    pub fn force_scales(&self) -> ForceScales {
        self.varying.as_ref().map_or_else(ForceScales::default, |varying| varying.scales(&self.velocities))
    }

    /// Whether drag or a damper acts on the set.
    pub fn is_damped(&self) -> bool {
        self.varying.as_ref().is_some_and(|varying| varying.is_damped())
    }

    pub fn has_springs(&self) -> bool {
        self.varying.as_ref().is_some_and(|varying| varying.has_springs())
    }

    /// The energy that drag and dampers take at their present forces, if each ball goes its `way`.
    pub fn taken_by_damping(&self, way: impl Fn(usize) -> DVec2) -> f64 {
        self.varying.as_ref().map_or(0.0, |varying| -varying.work(|place| varying.fields[place].damping, way))
    }

    /// The number of independent moving bodies: single balls and welded bodies.
    pub fn movers(&self) -> usize {
        self.len() - self.compounds.members().count() + self.compounds.list.len()
    }

    /// Whether the set has a weld, a string or a rod.
    pub fn has_joints(&self) -> bool {
        !self.compounds.is_empty() || self.contacts.iter().any(|contact| contact.joint.is_some())
    }

    /// The number of the set's own balls and pistons.
    pub fn len(&self) -> usize {
        self.balls.len()
    }

    /// The indices in `bodies` of the contact's first body, and of its second if the set can move that one.
    pub fn members(&self, contact: &Contact) -> impl Iterator<Item = usize> + use<> {
        [contact.a].into_iter().chain((contact.b < self.len()).then_some(contact.b))
    }

    pub fn other(&self, contact: &Contact) -> BodyId {
        contact.joint.map_or(self.bodies[contact.b].id, BodyId::Joint)
    }

    /// The speed under which a relative motion counts as rounding error.
    pub fn speed_rounding(&self) -> f64 {
        SPEED_ROUNDING * self.top_speed
    }

    pub fn is_approaching(&self, contact: &Contact) -> bool {
        // Restoring one joint's length turns the other joints slightly. Allow for that, so that it is not an impact.
        let turn = if contact.joint.is_some() { contact.limits.touch * contact.curvature.abs() } else { 0.0 };
        contact.violation(contact.normal_speed(&self.velocities))
            > self.speed_rounding() + turn * self.top_speed
    }

    /// Whether the set's velocities would bend a bar of rods.
    pub fn bends_a_bar(&self) -> bool {
        let Some(contact) = self.contacts.first() else { return false };
        let limits = [self.speed_rounding(), contact.limits.touch];
        self.compounds.beads.iter().any(|bead| bead.is_bent_by(&self.velocities, self.top_speed, limits))
    }

    /// Whether a ball is further from its seat on a bar than the gap that counts as touching.
    pub fn has_bent_bar(&self) -> bool {
        self.contacts.first().is_some_and(|contact| self.compounds.bending() > contact.limits.touch)
    }

    pub fn has_approach(&self) -> bool {
        self.contacts.iter().any(|contact| self.is_approaching(contact))
    }

    /// Whether welding the two balls of `contact` changes how they move, and so is an impact.
    pub fn collides_in_weld(&self, contact: &Contact, balls: &Balls, now: Time) -> bool {
        let turning = contact.normal.perp_dot(contact.relative(&self.velocities)) * contact.curvature;
        let is_out_of_turn = |place: usize| {
            let spin = balls.velocity_and_spin(self.balls[place], now).1;
            (spin - turning).abs() * self.bodies[place].radius > self.speed_rounding()
        };
        self.is_approaching(contact) || self.members(contact).any(is_out_of_turn)
    }

    pub fn is_sliding(&self, contact: &Contact) -> bool {
        contact.slip(&self.velocities).abs() > self.speed_rounding()
    }

    /// Whether the ball's centre moves along the floor. A welded ball never stops exactly, so its rounding is ignored.
    pub fn is_dragged(&self, contact: &Contact) -> bool {
        let rounding = if self.compounds.member(contact.a).is_some() { self.speed_rounding() } else { 0.0 };
        self.velocities[contact.a].linear.x.abs() > rounding
    }

    /// The row of rolling resistance for the contact with this index, or `None` if nothing resists rolling there. It
    /// must follow the normal row. Its rate is the difference of the two spins, times R₁R₂/(R₁ + R₂).
    pub fn rolling_row(&self, index: usize, contact: &Contact) -> Option<Row> {
        let coefficient = contact.material.rolling_resistance;
        let can_turn =
            |place: usize| self.bodies[place].inverse_mass.rim > 0.0 && !self.compounds.is_locked(place);
        if coefficient <= 0.0 || !(can_turn(contact.a) || can_turn(contact.b)) {
            return None;
        }
        let [a, b] = [contact.a, contact.b].map(|place| &self.bodies[place]);
        let levers = if b.is_ball() {
            [b.radius, -a.radius].map(|r| r / (a.radius + b.radius))
        } else {
            [1.0, self.rolling_lever_of_surface(contact)]
        };
        let (range, source) = ([-coefficient, coefficient], (index, Part::Rolling));
        Some(Row {
            direction: DVec2::ZERO,
            target: 0.0,
            levers,
            range,
            source,
            ..contact.friction_row(index)
        })
    }

    /// The row of floor resistance for the contact with this index. Its bound is the force times `duration`.
    pub fn resistance_row(&self, index: usize, contact: &Contact, rules: &Rules, duration: f64) -> Row {
        let limit = rules.forces.floor_resistance * self.bodies[contact.a].mass * duration;
        Row {
            levers: [0.0; 2],
            source: (index, Part::Resistance),
            ..contact.friction_row(index).limited_to(limit)
        }
    }

    pub fn normal_rows(&self) -> impl Iterator<Item = Row> {
        self.contacts.iter().enumerate().map(|(index, contact)| contact.normal_row(index))
    }

    /// Each contact with a side that moves, slides or has a temperature, together with that side.
    pub fn acting_contacts<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (Side, &'a Contact)> {
        let contacts = if rules.fixtures.are_all_fixed() { &[] } else { &self.contacts[..] };
        contacts.iter().filter_map(|contact| Some((rules.acting_side(self.other(contact))?, contact)))
    }

    /// For each side, the work that it does. `impulse` returns a contact's impulse, and `velocity` a body's velocity.
    pub fn work_of_sides(
        &self,
        rules: &Rules,
        impulse: impl Fn(&Contact) -> Load,
        velocity: impl Fn(usize) -> Twist,
    ) -> [f64; 4] {
        let mut work = [0.0; 4];
        for (side, contact) in self.acting_contacts(rules) {
            work[side as usize] +=
                contact.work(impulse(contact), &self.bodies[contact.b], velocity(contact.b));
        }
        work
    }

    /// For each side, the work of the contacts' present impulses at the bodies' present velocities.
    pub fn work_of_impulses(&self, rules: &Rules) -> [f64; 4] {
        self.work_of_sides(rules, |contact| contact.impulse, |place| self.velocities[place])
    }

    /// For each side, the work of the contacts' forces over the next `span` seconds.
    pub fn work_of_forces(&self, rules: &Rules, span: f64) -> [f64; 4] {
        let mean = |place: usize| self.velocities[place] + self.accelerations[place] * (0.5 * span);
        self.work_of_sides(rules, |contact| contact.force * span, mean)
    }

    /// The work that all sides and machines together do through the multipliers of `rows`.
    pub fn work_of_rows(&self, rows: &[Row], rules: &Rules) -> f64 {
        let work = |&Row { source: (index, part), multiplier, .. }: &Row| {
            let (contact, mut load) = (&self.contacts[index], Load::default());
            *load.part(part) = multiplier;
            let of_side = rules
                .acting_side(self.other(contact))
                .map(|_| contact.work(load, &self.bodies[contact.b], self.velocities[contact.b]));
            of_side.unwrap_or(0.0)
                + if self.has_machines { self.work_of_machines_at(contact, load, 0.0) } else { 0.0 }
        };
        rows.iter().map(work).sum()
    }

    /// Whether any driven side in the set is accelerating.
    pub fn has_accelerating_side(&self) -> bool {
        self.accelerations[self.len()..].iter().any(|acceleration| acceleration.linear != DVec2::ZERO)
    }

    pub fn is_loaded(&self) -> bool {
        self.contacts.iter().any(Contact::is_loaded)
    }

    /// Whether any contact force exceeds `times` × (the set's weight under `pull` + the largest centripetal force that
    /// the set can need).
    pub fn has_force_over(&self, times: f64, pull: f64) -> bool {
        let compounds = self.compounds.list.iter().map(|compound| 1.0 / compound.body.radius);
        let curvature =
            self.contacts.iter().map(|contact| contact.curvature.abs()).chain(compounds).fold(0.0, f64::max);
        let most = times * self.mass() * (pull + self.top_speed * self.top_speed * curvature);
        self.contacts.iter().any(|contact| contact.force.normal.abs() > most)
    }

    /// The [pull](super::forces::Forces::pull) on the set, which replaces g in its tolerances.
    pub fn pull(&self, rules: &Rules) -> f64 {
        rules.forces.pull(self.strongest_field_squared.sqrt())
    }

    /// The size of gravity, or of the strongest field on any of the set's balls if that is greater.
    pub fn gravity(&self, rules: &Rules) -> f64 {
        rules.forces.gravity.length().max(self.strongest_field_squared.sqrt())
    }

    /// Whether gravity is the only force on the set's balls, apart from the forces of contacts and joints.
    pub fn may_fly(&self, rules: &Rules) -> bool {
        let is_moving = self.is_moving();
        let mut own = self.bodies[..self.len()].iter().zip(&self.velocities);
        self.varying.is_none()
            && own.all(|(body, velocity)| rules.forces.may_fly(body, is_moving, velocity.rim != 0.0))
    }

    /// Whether any ball of the set [may swerve on a table](super::forces::Forces::may_swerve).
    pub fn may_swerve(&self, rules: &Rules) -> bool {
        self.bodies[..self.len()].iter().any(|body| rules.forces.may_swerve(body))
    }

    pub fn mass(&self) -> f64 {
        self.bodies[..self.len()].iter().map(|body| body.mass).sum()
    }

    /// Whether any body's centre moves. Spins are ignored.
    pub fn is_moving(&self) -> bool {
        self.velocities.iter().any(|velocity| velocity.linear != DVec2::ZERO)
    }

    pub fn kinetic_energy(&self) -> f64 {
        self.bodies.iter().zip(&self.velocities).map(|(body, &v)| 0.5 * body.dot(v, v)).sum()
    }

    /// The energy that `impulse` dissipates at `contact`. `mean` holds the bodies' mean velocities during the impulse.
    pub fn taken_by(&self, contact: &Contact, impulse: Load, mean: &[Twist]) -> Dissipated {
        let mut resistance = -impulse.resistance * contact.normal.perp_dot(contact.relative(mean));
        if impulse.rolling != 0.0
            && let Some(row) = self.rolling_row(0, contact)
        {
            resistance += impulse.rolling * row.shortfall(mean);
        }
        Dissipated {
            impacts: -impulse.normal * contact.normal_speed(mean),
            friction: -impulse.friction * contact.slip(mean),
            resistance,
        }
    }

    pub fn mean_velocities(&self, before: &[Twist]) -> Vec<Twist> {
        before.iter().zip(&self.velocities).map(|(&before, &after)| (before + after) * 0.5).collect()
    }

    /// Sets the contacts' forces to the multipliers of their `rows`, times `factor`.
    pub fn set_forces(&mut self, rows: &[Row], factor: f64) {
        self.contacts.iter_mut().for_each(|contact| contact.force = Load::default());
        for &Row { source: (index, part), multiplier, .. } in rows {
            *self.contacts[index].force.part(part) = multiplier * factor;
        }
    }

    /// Adds the multipliers of their `rows`, times `factor`, to the contacts' impulses.
    pub fn add_impulses(&mut self, rows: &[Row], factor: f64) {
        for &Row { source: (index, part), multiplier, .. } in rows {
            *self.contacts[index].impulse.part(part) += multiplier * factor;
        }
    }

    /// For each body, the total force or impulse from its contacts. `load` returns the force or impulse of a contact.
    pub fn totals(&self, load: impl Fn(&Contact) -> Load) -> Vec<DVec2> {
        let mut totals = vec![DVec2::ZERO; self.bodies.len()];
        for contact in &self.contacts {
            totals[contact.a] -= contact.vector(load(contact));
            totals[contact.b] += contact.far_vector(load(contact));
        }
        totals
    }

    /// Sets to zero each component of velocity that is only rounding error. A set that touches nothing fixed, and no
    /// piston, is left alone, since it must keep its momentum.
    pub fn drop_rounding_speeds(&mut self) {
        self.top_speed = self.velocities.iter().map(|v| v.linear.length()).fold(self.top_speed, f64::max);
        if self.bodies.len() > self.len() || !self.bodies.iter().all(RigidBody::is_ball) {
            let rounding = if self.top_speed < LEAST_SPEED { LEAST_SPEED } else { self.speed_rounding() };
            self.velocities[..self.balls.len()].iter_mut().for_each(|v| *v = v.without_rounding(rounding));
        }
    }

    /// For each of the set's own bodies, the indices of its contacts.
    pub fn contacts_by_ball(&self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.len()];
        for (index, contact) in self.contacts.iter().enumerate() {
            self.members(contact).for_each(|place| lists[place].push(index));
        }
        lists
    }

    /// Splits the set into the groups of balls that closed contacts, welds and springs link.
    pub fn closed_groups(&self, balls: &Balls, rules: &Rules, now: Time) -> Vec<Self> {
        let mut by_spring = vec![Vec::new(); if self.has_springs() { self.len() } else { 0 }];
        for [a, b] in self.varying.iter().flat_map(|varying| varying.links()) {
            by_spring[a].push(b);
            by_spring[b].push(a);
        }
        let mut groups = self.groups(|contact| contact.is_closed, &by_spring, balls, rules);
        groups.iter_mut().for_each(|group| _ = group.find_varying_forces(balls, rules, now, |_| true));
        groups
    }

    /// Splits the set into the groups of balls that contacts and welds link, without the varying forces. An impact
    /// reaches no further, since a spring needs time to pass anything on.
    pub fn touching_groups(&self, balls: &Balls, rules: &Rules) -> Vec<Self> {
        self.groups(|_| true, &[], balls, rules)
    }

    /// Splits the set into groups, each in breadth-first order. Balls are linked by welds, by the contacts that `links`
    /// accepts, and to the places that `partners` lists for them.
    fn groups(
        &self,
        links: impl Fn(&Contact) -> bool,
        partners: &[Vec<usize>],
        balls: &Balls,
        rules: &Rules,
    ) -> Vec<Self> {
        let (contacts_by_ball, mut by_compound) =
            (self.contacts_by_ball(), vec![Vec::new(); self.compounds.list.len()]);
        self.compounds.members().for_each(|(place, member)| by_compound[member.compound].push(place));
        let (mut new_places, mut groups) = (vec![None; self.len()], Vec::with_capacity(1));
        for seed in 0..self.len() {
            if new_places[seed].is_some() {
                continue;
            }
            new_places[seed] = Some(0);
            let (mut members, mut contacts, mut next) = (vec![seed], Vec::new(), 0);
            while let Some(&member) = members.get(next) {
                let mut enter = |old: usize| {
                    *new_places[old].get_or_insert_with(|| {
                        members.push(old);
                        members.len() - 1
                    })
                };
                for contact in contacts_by_ball[member].iter().map(|&index| &self.contacts[index]) {
                    // Add each contact only once, when the later of its two balls is visited.
                    if links(contact) && self.members(contact).map(&mut enter).max() == Some(next) {
                        contacts.push(*contact);
                    }
                }
                if let Some(welded) = self.compounds.member(member) {
                    by_compound[welded.compound].drain(..).for_each(|mate| _ = enter(mate));
                }
                partners.get(member).into_iter().flatten().for_each(|&partner| _ = enter(partner));
                next += 1;
            }
            let handles = members.iter().map(|&old| self.balls[old]).collect();
            let Self { top_speed, has_machines, .. } = *self;
            let mut group = Self { balls: handles, top_speed, has_machines, ..Self::default() };
            let mut copy =
                |old: usize| group.add_body(self.bodies[old], self.velocities[old], self.accelerations[old]);
            members.into_iter().for_each(|old| _ = copy(old));
            for contact in &mut contacts {
                let places = [contact.a, contact.b]
                    .map(|old| new_places.get(old).copied().flatten().unwrap_or_else(|| copy(old)));
                ([contact.a, contact.b], contact.impulse) = (places, Load::default());
            }
            group.form_compounds(balls, rules);
            groups.push(Self { contacts, ..group });
        }
        groups
    }
}
