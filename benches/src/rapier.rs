use rapier2d_f64::prelude::*;

use crate::{Ball, Job, Stepper};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

impl Rapier {
    pub fn new(job: &Job, balls: &[Ball]) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = job.scene.gravity.into();
        world.integration_parameters.dt = 1.0 / job.steps_per_second;
        world.integration_parameters.normalized_max_linear_velocity = 1e9;
        let smooth = |collider: ColliderBuilder| collider.friction(0.0).restitution(job.scene.restitution);
        for &[x, y, half_width, half_height] in &job.slabs {
            let slab = RigidBodyBuilder::fixed().translation([x, y].into());
            world.insert(slab, smooth(ColliderBuilder::cuboid(half_width, half_height)));
        }
        let create = |ball: &Ball| {
            let body =
                RigidBodyBuilder::dynamic().translation(ball.position.into()).linvel(ball.velocity.into());
            let collider = smooth(ColliderBuilder::ball(ball.radius).mass(ball.mass));
            world.insert(body.can_sleep(false).ccd_enabled(true), collider).0
        };
        let bodies = balls.iter().map(create).collect();
        Self { world, bodies }
    }
}

impl Stepper for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn motion(&self, ball: usize) -> [[f64; 2]; 2] {
        let body = &self.world.bodies[self.bodies[ball]];
        [body.translation().into(), body.linvel().into()]
    }
}
