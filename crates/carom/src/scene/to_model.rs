//! Converts a validated scene to the engine's model.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::DVec2;

use super::{ActingSide, Ball, Scene, StringJoint};
use crate::geometry::{CircularArc, Face, Path, Shape, Space, Time};
use crate::model::tolerance::{LEAST_ACCELERATION, Scale};
use crate::model::{
    AppliedForce, Balls, Body, BodyMaterial, Drag, Drive, Fixture, FixtureLaw, Fixtures, Forces, Materials,
    Mobility, MotionMode, NEVER_TURNS, Rotation, Rules, Side, StatedValues, Surfaces, Travel,
};

impl Scene {
    pub(super) fn felt_gravity(&self) -> DVec2 {
        self.gravity.map(|pull| if pull.abs() < LEAST_ACCELERATION { pull * 0.0 } else { pull }).into()
    }

    /// Builds the model's rules. A side that `has_acted` earlier in the run stays an acting side, to keep its handle.
    /// `strings` are the scene's, whose pulleys are obstacles. A running world's settings do not have them. `travels` has the motion of
    /// each obstacle that has moved. Any other moves as the scene says.
    pub(crate) fn rules(
        &self,
        strings: &[StringJoint],
        smallest_radius: f64,
        has_acted: &dyn Fn(Side) -> bool,
        travels: &[(Body, Travel)],
    ) -> Rules {
        let (scale, bath) = (Scale::of(smallest_radius), self.bath.unwrap_or_default());
        let acts = |side: Side| has_acted(side) || self.keys_of_side(side).acts();
        let travels: BTreeMap<Body, Travel> = travels.iter().copied().collect();
        let fixtures = Fixtures::new(
            self.fixtures(&acts)
                .map(|fixture| self.set_going(fixture, &travels))
                .chain(self.pulleys(strings))
                .collect(),
            &self.passed_obstacles(),
            self.space(),
            scale,
        );
        let rules = Rules {
            forces: Forces {
                gravity: self.felt_gravity(),
                endless_gravity: DVec2::select(self.sides.wrap_mask(), self.felt_gravity(), DVec2::ZERO),
                floor: self.sides.floor,
                floor_resistance: self.floor_resistance,
                table_resistance: self.table_resistance,
                spin_resistance: self.spin_resistance,
                piston_pull: 0.0,
                drag: Drag { linear: self.drag, quadratic: self.quadratic_drag },
                attractors: self.pulling_attractors().collect(),
            },
            rest_speed: self.rest_speed,
            law: self.impact_law,
            materials: Materials {
                scene: StatedValues::new(self.own_values().map(Some)),
                pairs: Arc::new(self.values_of_pairs()),
            },
            bath_temperature: bath.temperature,
            bath_rate: bath.rate,
            seed: self.seed,
            crowd_overlap: self.crowd_overlap,
            fixtures: fixtures.clone(),
            detectors: self.detectors().into(),
            space: self.space(),
            smallest_radius,
            scale,
        };
        rules.with_laws(|name| fixtures.law(name))
    }

    /// Gives an obstacle that moves or is measured its pivot and its motion.
    fn set_going(&self, fixture: Fixture, travels: &BTreeMap<Body, Travel>) -> Fixture {
        if !fixture.name.is_obstacle() {
            return fixture;
        }
        let stated = self.travel_of(fixture.name);
        let travel = travels.get(&fixture.name).copied().or(Some(stated).filter(|stated| !stated.is_still()));
        let pivot = (travel.is_some() || self.is_measured(fixture.name)).then_some(stated.pivot.into());
        Fixture { pivot, travel, ..fixture }
    }

    pub(crate) fn keys_of_side(&self, side: Side) -> ActingSide {
        self.side.get(side).unwrap_or_default()
    }

    pub(super) fn space(&self) -> Space {
        Space::new(self.sides.corners(), self.sides.wrap_mask())
    }

    /// The scene's restitution, friction and rolling resistance.
    pub(super) fn own_values(&self) -> [f64; 3] {
        [self.restitution, self.friction, self.rolling_resistance]
    }

    /// Returns a body's material values: those `stated`, plus the scene's for the rest if `inherit_materials` is set.
    pub(crate) fn values_of_body(&self, stated: [Option<f64>; 3]) -> StatedValues {
        let inherited = self.own_values().map(|value| self.inherit_materials.then_some(value));
        StatedValues::new(std::array::from_fn(|key| stated[key].or(inherited[key])))
    }

    /// The sides and every solid obstacle, as they stand at the start.
    pub(super) fn surfaces(&self, scale: Scale) -> Surfaces {
        let solid = self.fixtures(&|_| false).filter(|fixture| fixture.is_solid);
        let solid: Vec<Fixture> = solid.chain(self.pulleys(&self.strings)).collect();
        Surfaces::new(&solid, &[], self.space(), scale)
    }

    /// Creates the sides and obstacles. A side that `acts` has its wall at 0, in a frame that moves with the side.
    fn fixtures(&self, acts: &dyn Fn(Side) -> bool) -> impl Iterator<Item = Fixture> {
        let fixture = |name: Body, law: FixtureLaw, shapes: Vec<Shape>| {
            let (values, is_solid) = self.values_and_solidity(name);
            Fixture {
                name,
                material: BodyMaterial { values, species: None },
                law,
                shapes,
                is_solid,
                pivot: None,
                travel: None,
            }
        };
        let sides = self.sides.solid_sides().map(move |(side, coordinate)| {
            let (law, coordinate) = if acts(side) {
                (self.keys_of_side(side).law(), 0.0)
            } else {
                (FixtureLaw::FIXED, coordinate)
            };
            fixture(Body::Side(side), law, vec![Shape::Side(side.wall(coordinate))])
        });
        sides.chain(self.obstacles().map(move |name| fixture(name, FixtureLaw::FIXED, self.shapes_of(name))))
    }

    /// Creates the pulleys of `strings`. A ball meets one as it would a peg of no size, so it never reaches the point.
    pub(crate) fn pulleys(&self, strings: &[StringJoint]) -> impl Iterator<Item = Fixture> {
        // Strings may share a pulley, and one peg there is enough.
        let mut seen = BTreeSet::new();
        strings.iter().enumerate().filter(|(_, string)| !string.over.is_empty()).map(
            move |(index, string)| {
                let new = string.over.iter().filter(|point| seen.insert(point.map(|x| (x + 0.0).to_bits())));
                Fixture {
                    name: Body::Pulley(index),
                    material: BodyMaterial { values: self.values_of_body([None; 3]), species: None },
                    law: FixtureLaw::FIXED,
                    shapes: new.map(|&point| Shape::Peg { centre: point.into(), radius: 0.0 }).collect(),
                    is_solid: true,
                    pivot: None,
                    travel: None,
                }
            },
        )
    }

    /// The material that a side or an obstacle states, and whether it is solid.
    pub(crate) fn values_and_solidity(&self, fixture: Body) -> (StatedValues, bool) {
        (self.values_of_body(self.stated_values_of(fixture)), self.is_solid(fixture))
    }

    /// Returns the shapes of an obstacle, without the corner points of a rail or an arc.
    pub(crate) fn shapes_of(&self, obstacle: Body) -> Vec<Shape> {
        vec![match obstacle {
            Body::Rail(rail) => {
                let segments = self.rails[rail].points.windows(2).filter(|ends| ends[0] != ends[1]);
                return segments
                    .map(|ends| Shape::Face(Face::between(ends[0].into(), ends[1].into())))
                    .collect();
            }
            Body::Arc(arc) => {
                let (arc, centre) = (&self.arcs[arc], self.arcs[arc].position.into());
                match arc.span() {
                    360.0.. => Shape::Ring { centre, radius: arc.radius },
                    span => Shape::Arc(CircularArc::new(centre, arc.radius, arc.degrees[0], span)),
                }
            }
            Body::Peg(peg) => {
                Shape::Peg { centre: self.pegs[peg].position.into(), radius: self.pegs[peg].radius }
            }
            Body::Ring(ring) => {
                Shape::Ring { centre: self.rings[ring].position.into(), radius: self.rings[ring].radius }
            }
            other => unreachable!("{other:?} is no obstacle"),
        }]
    }

    /// Adds `ball` to `balls`. Its species is left unset, since only a scene with pairs needs that.
    pub(crate) fn add_to(&self, balls: &mut Balls, ball: &Ball, now: Time) {
        let (position, spin) = (ball.position.into(), ball.spin);
        let inertia = if ball.turns { ball.inertia } else { NEVER_TURNS };
        let handle = balls.push([ball.radius, ball.mass], now, position, ball.velocity.into());
        balls.set_material(
            handle,
            BodyMaterial { values: self.values_of_body(ball.stated_values()), species: None },
        );
        balls.set_rotation(handle, Rotation { inertia, spin, start: now, ..Rotation::NONE });
        balls.applied.set(handle, AppliedForce { force: ball.force.into(), origin: position });
        balls.drags.set(handle, [ball.drag, ball.quadratic_drag]);
        if ball.sticky.unwrap_or(self.sticky) {
            balls.joints.make_sticky(handle);
        }
        if ball.held {
            let still = Path::endless(now, position, DVec2::ZERO, DVec2::ZERO);
            balls.constrain(handle, &still, MotionMode::Held);
        }
    }
}

impl ActingSide {
    /// Whether the side moves, slides or has a temperature, and so is more than a fixed wall.
    pub(crate) fn acts(&self) -> bool {
        self.velocity != 0.0 || self.amplitude != 0.0 || self.law() != FixtureLaw::PLAIN_DRIVEN
    }

    pub(crate) fn law(&self) -> FixtureLaw {
        let Self { slide, mass, force, temperature, .. } = *self;
        let mobility = mass.map_or(Mobility::Driven, |mass| Mobility::Free { mass, force });
        FixtureLaw { mobility, slide, temperature }
    }

    pub(crate) fn drive(&self) -> Drive {
        let Self { velocity, amplitude, frequency, .. } = *self;
        if amplitude == 0.0 { Drive::Steady { velocity } } else { Drive::Shaken { amplitude, frequency } }
    }
}
