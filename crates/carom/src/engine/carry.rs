//! Where the hand can take a ball that has joints.
//!
//! It goes in short strides. After each, the ball and all that is joined to it move the least distance that meets
//! their joints and leaves no overlap, while every other ball stays where it is.

use glam::DVec2;

use super::Engine;
use crate::geometry::overlaps::visit_overlaps;
use crate::model::body::BodyId;
use crate::model::contact::Contact;
use crate::model::contact_set::ContactSet;
use crate::model::rigid_body::RigidBody;
use crate::model::row::Row;
use crate::model::twist::Twist;
use crate::solve::Solver;

/// The longest stride, in the smallest radius or joint length.
const STRIDE: f64 = 0.25;
/// The held balls weigh this many times the others, so that those give way first.
const HAND_WEIGHT: f64 = 1e3;
/// The rounds of Newton's method for one stride, and the times that a stride may be halved.
const MOST_ROUNDS: usize = 12;
const MOST_HALVINGS: i32 = 12;
/// The solver's work after which the ball stays where it has got to: about a second.
const MOST_WORK: u64 = 100_000_000;

impl Engine {
    /// Drags the held `ball` towards `target`.
    pub(super) fn carried_moves(&self, ball: usize, target: DVec2) -> Vec<(usize, DVec2)> {
        let body = self.balls().joints.welds.body_of(ball);
        let mut set = self.carried_set(&body);
        let (held, joints) = (set.balls.partition_point(|&other| other < ball), &self.balls().joints);
        let lengths = set.balls.iter().flat_map(|&ball| joints.on(ball)).map(|&id| joints[id].length);
        let longest =
            STRIDE * set.bodies.iter().map(|body| body.radius).chain(lengths).fold(f64::INFINITY, f64::min);
        let target = target + (set.bodies[held].position - self.rules.space.wrap(set.bodies[held].position));
        let way = |set: &ContactSet| target - set.bodies[held].position;
        let (mut solver, mut halvings) = (Solver::default(), 0);
        solver.effort.limit = Some(MOST_WORK);
        while halvings <= MOST_HALVINGS && way(&set) != DVec2::ZERO {
            let stride = way(&set).clamp_length_max(longest / f64::from(1 << halvings));
            match self.stride(&set, stride, longest, &mut solver) {
                Some(next) if way(&next).length() < way(&set).length() - 1e-9 * longest => {
                    (set, halvings) = (next, (halvings - 1).max(0));
                }
                _ => halvings += 1,
            }
        }
        set.balls.iter().zip(&set.bodies).map(|(&ball, body)| (ball, body.position)).collect()
    }

    /// Whether the joints of a held `body` would hold if it were moved by `shift` and nothing else were.
    pub fn joints_allow(&self, body: &[usize], shift: DVec2) -> bool {
        let mut set = ContactSet::default();
        for &ball in body {
            let place = set.add_ball(self.balls(), ball, self.now);
            set.bodies[place].position += shift;
        }
        set.add_joints(self.balls(), &self.rules, self.now, |_| true, |_| true);
        set.contacts.iter().all(|joint| joint.violation(joint.gap) <= joint.limits.touch)
    }

    /// A held `body` and the movable balls that are joined to it, with the weights that they have here.
    fn carried_set(&self, body: &[usize]) -> ContactSet {
        let (balls, mut set) = (self.balls(), ContactSet::default());
        for ball in balls.joints.connected(body, |other| !balls.is_held(other)) {
            let (place, mass) =
                (set.add_ball(balls, ball, self.now), if balls.is_held(ball) { HAND_WEIGHT } else { 1.0 });
            let inverse_mass = Twist { linear: DVec2::splat(1.0 / mass), rim: 1.0 / mass };
            set.bodies[place] = RigidBody { mass, rim_mass: mass, inverse_mass, ..set.bodies[place] };
        }
        set.form_compounds(balls, &self.rules);
        set
    }

    /// The set after its held balls have tried to go by `stride`. `None` if no place for them is found nearby.
    fn stride(
        &self,
        start: &ContactSet,
        mut stride: DVec2,
        longest: f64,
        solver: &mut Solver,
    ) -> Option<ContactSet> {
        let mut moved = start.clone();
        for round in 0..MOST_ROUNDS {
            let set = self.with_surroundings(&moved, 4.0 * longest);
            solver.effort.spend(64 * set.bodies.len()).ok()?;
            if round > 0 && !set.contacts.iter().any(Contact::is_too_deep) {
                return Some(moved);
            }
            let row = |(index, c): (usize, &Contact)| Row { target: -c.gap, ..c.normal_row(index) };
            let mut rows: Vec<Row> = set.contacts.iter().enumerate().map(row).collect();
            let wish = |place: usize| set.balls.get(place).is_some_and(|&ball| self.balls().is_held(ball));
            let mut shifts: Vec<Twist> =
                (0..set.bodies.len()).map(|place| Twist::linear(stride * f64::from(wish(place)))).collect();
            let tolerance = set.contacts.iter().map(|c| c.limits.slack() / 4.0).fold(f64::INFINITY, f64::min);
            solver.solve_rigid(&mut rows, (&set.bodies, &set.compounds), &mut shifts, tolerance).ok()?;
            shifts.iter().all(|shift| shift.linear.length() <= 2.0 * longest).then_some(())?;
            moved.compounds.displace(&mut moved.bodies, &shifts);
            stride = DVec2::ZERO;
        }
        None
    }

    /// `moved`, with its joints and with the contacts that are within `margin` of closing.
    pub(super) fn with_surroundings(&self, moved: &ContactSet, margin: f64) -> ContactSet {
        let (Self { rules, now, .. }, balls, mut set) = (self, self.balls(), moved.clone());
        let (centres, reaches): (Vec<DVec2>, Vec<f64>) =
            set.bodies.iter().map(|body| (body.position, body.radius + 0.5 * margin)).unzip();
        visit_overlaps(&centres, &reaches, &rules.space, |a, b| {
            if !set.compounds.has_both(a, b) {
                set.connect(a, b, rules);
            }
        });
        for (a, &RigidBody { position, radius, material, .. }) in moved.bodies.iter().enumerate() {
            for (other, distance) in self.flight.near(position, radius + margin, *now) {
                if distance < radius + margin + balls.radius(other)
                    && set.balls.binary_search(&other).is_err()
                {
                    set.link((a, None, BodyId::Ball(other)), balls, rules, *now);
                }
            }
            self.bodies().surfaces().half_planes(
                (position, radius, material.species),
                margin,
                &mut |surface, plane| {
                    if let Some(contact) = set.link((a, None, BodyId::Surface(surface)), balls, rules, *now) {
                        (contact.normal, contact.gap) = (plane.normal, plane.gap);
                    }
                },
            );
        }
        set.add_joints(balls, rules, *now, |_| true, |_| true);
        set.bodies[moved.len()..].iter_mut().for_each(|body| body.inverse_mass = Twist::ZERO);
        set
    }
}
