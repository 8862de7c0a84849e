use carom::{BallState, Impact, World};
use carom_draw::kit::Rank;
use glam::DVec2;

/// A run's quantities at one instant.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Its place in the run. Both sides of an impact have the place that follows the impact.
    pub rank: Rank,
    pub kinetic: f64,
    pub rotational: f64,
    pub potential: f64,
    pub momentum: DVec2,
    /// The position and velocity of each ball that is followed.
    pub balls: Vec<[DVec2; 2]>,
}

impl Sample {
    pub fn of(world: &World, rank: Rank, followed: &[usize]) -> Self {
        let mut sample = Self::of_motion(&world.balls(), followed);
        sample.potential = world.energy() - sample.kinetic - sample.rotational;
        if world.scene().gravity == [0.0; 2] {
            sample.potential = 0.0;
        }
        Self { rank, ..sample }
    }

    /// Just before and just after `impact`, on which `world` stands.
    pub fn around(impact: &Impact, world: &World, rank: Rank, followed: &[usize]) -> [Self; 2] {
        let after = Self::of(world, rank, followed);
        let mut balls = world.balls();
        for ball in &impact.balls {
            (balls[ball.ball].velocity, balls[ball.ball].spin) = (ball.before, ball.spin_before);
        }
        [Self { rank, potential: after.potential, ..Self::of_motion(&balls, followed) }, after]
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

    fn of_motion(balls: &[BallState], followed: &[usize]) -> Self {
        let velocity = |ball: &BallState| DVec2::from(ball.velocity);
        let kinetic = |ball: &BallState| 0.5 * ball.mass * velocity(ball).length_squared();
        Self {
            rank: Rank::default(),
            kinetic: balls.iter().map(kinetic).sum(),
            rotational: balls
                .iter()
                .filter(|ball| ball.spin != 0.0)
                .map(|ball| ball.kinetic_energy() - kinetic(ball))
                .sum(),
            potential: 0.0,
            momentum: balls.iter().map(|ball| ball.mass * velocity(ball)).sum(),
            balls: followed
                .iter()
                .map(|&ball| [balls[ball].position.into(), velocity(&balls[ball])])
                .collect(),
        }
    }
}
