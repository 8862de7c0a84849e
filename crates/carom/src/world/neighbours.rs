//! Which bodies lie near each other now. Every search across periodic sides for a measure goes through here.

use glam::DVec2;

use super::World;
use crate::error::Error;
use crate::geometry::{Space, visit_overlaps};
use crate::model::{Body, BodyId, Support, exported};

/// The widest gap that can count as a contact, in radii.
const WIDEST_GAP: f64 = 10.0;
/// This many radii are added to a gap, so that bodies which touch exactly are found despite rounding.
const ROUNDING: f64 = 1e-12;
/// Two contacts of a ball with one obstacle count as one if the cosine between their normals is over this.
const SAME_DIRECTION: f64 = 0.99;

impl World {
    /// The contacts that carry a force, in the order of their bodies. With a `gap`, the list also has all other bodies
    /// that are within that many radii of each other, with no force. For two balls, that is their mean radius.
    ///
    /// ```
    /// let scene = "ball = [{ position = [0, 0], radius = 1 }, { position = [2.05, 0], radius = 1 }]";
    /// let world = carom::World::from_text(scene)?;
    /// assert_eq!(world.contacts(None)?.len(), 0);
    /// assert_eq!(world.contacts(Some(0.1))?[0].normal, [1.0, 0.0]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn contacts(&self, gap: Option<f64>) -> Result<Vec<Support>, Error> {
        let Some(gap) = gap else { return Ok(self.supports()) };
        let near = self.bodies_within(gap)?;
        let mut contacts = self.supports();
        let bodies = |contact: &Support| (contact.ball, contact.other);
        let is_loaded = |contact: &Support| {
            let first = contacts.partition_point(|loaded| bodies(loaded) < bodies(contact));
            let mut alike = contacts[first..].iter().take_while(|loaded| bodies(loaded) == bodies(contact));
            alike.any(|loaded| is_same_contact(loaded, contact))
        };
        let unloaded: Vec<Support> = near.into_iter().filter(|contact| !is_loaded(contact)).collect();
        contacts.extend(unloaded);
        contacts.sort_by_key(bodies);
        Ok(contacts)
    }

    /// Lists each ball with every other ball, side and obstacle within `gap` radii of it. The forces are left at zero.
    pub(crate) fn bodies_within(&self, gap: f64) -> Result<Vec<Support>, Error> {
        require_gap(gap)?;
        let (gap, state, space) = (gap + ROUNDING, self.state(), self.space());
        let (centres, radii): (Vec<DVec2>, Vec<f64>) =
            self.iter_balls().map(|ball| (DVec2::from(ball.position), ball.radius)).unzip();
        let contact = |ball: usize, other: Body, normal: DVec2| Support {
            ball,
            other,
            point: exported(space.wrap(centres[ball] + normal * radii[ball])),
            normal: exported(normal),
            force: 0.0,
            traction: 0.0,
        };

        let mut found = Vec::new();
        let widened: Vec<f64> = radii.iter().map(|radius| radius * (1.0 + 0.5 * gap)).collect();
        self.visit_pairs(&centres, &widened, &mut |ball, other, offset| {
            found.push(contact(ball, Body::Ball(other), offset.normalize_or_zero()));
        });
        let surfaces = state.bodies().surfaces();
        for (ball, handle) in state.balls().handles().enumerate() {
            let (first, species) = (found.len(), state.balls().material(handle).species);
            for surface in surfaces.touching((centres[ball], radii[ball] * (1.0 + gap), species)) {
                let normal = surfaces.contact(surface, centres[ball], radii[ball]).normal;
                let new = contact(ball, state.rules.body(BodyId::Surface(surface)), normal);
                if !found[first..].iter().any(|earlier| is_same_contact(earlier, &new)) {
                    found.push(new);
                }
            }
        }
        Ok(found)
    }

    /// Calls `visit` for each two balls whose centres are nearer than `reach`. See [`World::visit_pairs`].
    pub(crate) fn visit_pairs_within(&self, reach: f64, visit: &mut dyn FnMut(usize, usize, DVec2)) {
        let centres: Vec<DVec2> = self.iter_balls().map(|ball| ball.position.into()).collect();
        self.visit_pairs(&centres, &vec![0.5 * reach; centres.len()], visit);
    }

    /// Calls `visit` for each two of these discs that overlap, with the lower index, the higher, and the vector from
    /// the first centre to the nearest copy of the second.
    fn visit_pairs(&self, centres: &[DVec2], radii: &[f64], visit: &mut dyn FnMut(usize, usize, DVec2)) {
        if centres.len() < 2 {
            return;
        }
        let space = self.space();
        visit_overlaps(centres, radii, &space, |a, b| {
            let (a, b) = (a.min(b), a.max(b));
            visit(a, b, space.offset(centres[a], centres[b]));
        });
    }

    /// The plane or the periodic box, as it is now.
    pub(crate) fn space(&self) -> Space {
        self.state().rules.space
    }
}

/// Refuses a `gap`, in radii, that is out of range.
pub fn require_gap(gap: f64) -> Result<(), Error> {
    if (0.0..=WIDEST_GAP).contains(&gap) {
        return Ok(());
    }
    Err(Error::bad_input(format!(
        "cannot find contacts within a gap of {gap} radii; choose from 0 to {WIDEST_GAP}"
    )))
}

/// Whether two contacts of one ball are the same. A ball can touch a rail in several places, but another ball in one.
fn is_same_contact(a: &Support, b: &Support) -> bool {
    let is_parallel = DVec2::from(a.normal).dot(b.normal.into()) > SAME_DIRECTION;
    a.other == b.other && (is_parallel || !a.other.is_obstacle())
}
