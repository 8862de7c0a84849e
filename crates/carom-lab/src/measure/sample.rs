use carom::{BallState, Body, Impact, ImpactKind, World};
use carom_draw::kit::Rank;
use glam::DVec2;

use super::walls::Walls;

/// The balls and the joints that have curves of their own.
#[derive(Clone, Debug)]
pub struct Followed {
    pub balls: Vec<usize>,
    /// Strings and rods.
    pub joints: Vec<Body>,
}

/// A run's quantities at one instant.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Its place in the run. Both sides of an impact have the place that follows the impact.
    pub rank: Rank,
    /// With that of any piston.
    pub kinetic: f64,
    pub rotational: f64,
    pub potential: f64,
    /// What has been put in so far, and the heat that each side has given.
    pub work: f64,
    pub heat: f64,
    pub side_heats: [f64; 4],
    /// kT: the balls' mean kinetic energy of flight.
    pub temperature: f64,
    pub momentum: DVec2,
    /// About the origin and about the centre of mass, and the share of the balls' spins in both.
    pub angular_momenta: [f64; 3],
    /// The sums of the sizes of the terms of the momentum and of the angular momentum, which set their rounding.
    pub momentum_scales: [f64; 2],
    /// That of each joint that is followed. The engine does not tell it for the instant before an impact.
    pub tensions: Option<Vec<f64>>,
    /// The position and velocity of each ball that is followed.
    pub balls: Vec<[DVec2; 2]>,
    /// The box, if it is closed. The instant before an impact has none.
    pub walls: Option<Box<Walls>>,
}

impl Sample {
    pub fn of(world: &World, rank: Rank, followed: &Followed) -> Self {
        let mut sample = Self::of_motion(&world.balls(), followed);
        for side in world.sides() {
            sample.kinetic += 0.5 * side.mass.unwrap_or(0.0) * side.velocity * side.velocity;
            sample.side_heats[side.side as usize] = side.heat;
        }
        (sample.work, sample.heat, sample.walls) =
            (world.work(), world.heat(), Walls::of(world).map(Box::new));
        sample.potential = world.energy() - sample.kinetic - sample.rotational;
        if world.settings().gravity == [0.0; 2] {
            sample.potential = 0.0;
        }
        let joints = if followed.joints.is_empty() { Vec::new() } else { world.joints() };
        // A burst takes rods away.
        let tension =
            |&id: &Body| joints.iter().find(|joint| joint.id == Some(id)).map_or(0.0, |joint| joint.tension);
        Self { rank, tensions: Some(followed.joints.iter().map(tension).collect()), ..sample }
    }

    /// Just before and just after `impact`, on which `world` stands.
    pub fn around(impact: &Impact, world: &World, rank: Rank, followed: &Followed) -> [Self; 2] {
        let after = Self::of(world, rank, followed);
        let mut balls = world.balls();
        for ball in &impact.balls {
            (balls[ball.ball].velocity, balls[ball.ball].spin) = (ball.before, ball.spin_before);
        }
        let Self { potential, work, heat, side_heats, .. } = after;
        let mut before =
            Self { rank, potential, work, heat, side_heats, ..Self::of_motion(&balls, followed) };
        for side in world.sides() {
            let part = impact.sides.iter().find(|part| part.side == side.side);
            let velocity = part.map_or(side.velocity, |part| part.before);
            before.kinetic += 0.5 * side.mass.unwrap_or(0.0) * velocity * velocity;
        }
        for side in &impact.sides {
            (before.work, before.heat) = (before.work - side.work, before.heat - side.heat);
            before.side_heats[side.side as usize] -= side.heat;
        }
        if impact.contacts.iter().any(|contact| contact.kind() == ImpactKind::Burst) {
            before.work -= after.energy() - before.energy();
        }
        [before, after]
    }

    pub fn time(&self) -> f64 {
        self.rank.0
    }

    pub fn hits(&self) -> u64 {
        self.rank.2
    }

    pub fn energy(&self) -> f64 {
        self.kinetic + self.rotational + self.potential
    }

    fn of_motion(balls: &[BallState], followed: &Followed) -> Self {
        let velocity = |ball: &BallState| DVec2::from(ball.velocity);
        let kinetic = |ball: &BallState| 0.5 * ball.mass * velocity(ball).length_squared();
        let flight: f64 = balls.iter().map(kinetic).sum();
        let momentum = |ball: &BallState| ball.mass * velocity(ball);
        let total = balls.iter().map(momentum).sum();
        let mass: f64 = balls.iter().map(|ball| ball.mass).sum();
        let centre: DVec2 = balls.iter().map(|ball| ball.mass / mass * DVec2::from(ball.position)).sum();
        let spin = |ball: &BallState| ball.inertia * ball.mass * ball.radius * ball.radius * ball.spin;
        let spins = balls.iter().map(spin).sum::<f64>();
        let angular =
            spins + balls.iter().map(|ball| DVec2::from(ball.position).perp_dot(momentum(ball))).sum::<f64>();
        let scales = balls.iter().map(|ball| {
            let size = momentum(ball).length();
            DVec2::new(size, size * DVec2::from(ball.position).length() + spin(ball).abs())
        });
        Self {
            rank: Rank::default(),
            kinetic: flight,
            rotational: balls
                .iter()
                .filter(|ball| ball.spin != 0.0)
                .map(|ball| ball.kinetic_energy() - kinetic(ball))
                .sum(),
            potential: 0.0,
            work: 0.0,
            heat: 0.0,
            side_heats: [0.0; 4],
            temperature: flight / balls.len().max(1) as f64,
            momentum: total,
            angular_momenta: [angular, angular - centre.perp_dot(total), spins],
            momentum_scales: scales.sum::<DVec2>().into(),
            tensions: None,
            walls: None,
            balls: followed
                .balls
                .iter()
                .map(|&ball| [balls[ball].position.into(), velocity(&balls[ball])])
                .collect(),
        }
    }
}
