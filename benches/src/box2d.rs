use std::f64::consts::PI;

use boxdd_sys::ffi::*;

use crate::{Ball, Job, Stepper};

#[derive(Clone, Copy, PartialEq)]
pub enum Settings {
    /// The default solver, with everything off that would take energy or let a ball through.
    Plain,
    /// All of Box2D's defaults, including sleep and the restitution threshold.
    Shipped,
    /// Stiff enough to keep a pile of 1,000 under an overlap of 1e-3 radii.
    Tuned,
}

pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
    step: f32,
    substeps: i32,
}

fn vector([x, y]: [f64; 2]) -> b2Vec2 {
    b2Vec2 { x: x as f32, y: y as f32 }
}

// SAFETY, throughout: each definition starts from Box2D's default, and each id comes from the one world,
// which lives until the process ends.
impl Box2d {
    pub fn new(job: &Job, balls: &[Ball], settings: Settings) -> Self {
        unsafe {
            let mut world = b2DefaultWorldDef();
            world.gravity = vector(job.scene.gravity);
            world.enableSleep = settings == Settings::Shipped;
            match settings {
                Settings::Plain => (world.restitutionThreshold, world.maximumLinearSpeed) = (0.0, 1e9),
                Settings::Tuned => world.contactHertz = 960.0,
                Settings::Shipped => {}
            }
            let world = b2CreateWorld(&world);
            let mut shape = b2DefaultShapeDef();
            (shape.material.friction, shape.material.restitution) = (0.0, job.scene.restitution as f32);
            for &[x, y, half_width, half_height] in &job.slabs {
                let slab = b2CreateBody(world, &b2BodyDef { position: vector([x, y]), ..b2DefaultBodyDef() });
                b2CreatePolygonShape(slab, &shape, &b2MakeBox(half_width as f32, half_height as f32));
            }
            let create = |ball: &Ball| {
                let body = b2BodyDef {
                    type_: b2BodyType_b2_dynamicBody,
                    position: vector(ball.position),
                    linearVelocity: vector(ball.velocity),
                    linearDamping: (job.scene.drag / ball.mass) as f32,
                    isBullet: settings == Settings::Plain,
                    enableContactRecycling: settings != Settings::Tuned,
                    ..b2DefaultBodyDef()
                };
                let body = b2CreateBody(world, &body);
                let density = (ball.mass / (PI * ball.radius * ball.radius)) as f32;
                let circle = b2Circle { center: vector([0.0; 2]), radius: ball.radius as f32 };
                b2CreateCircleShape(body, &b2ShapeDef { density, ..shape }, &circle);
                body
            };
            let bodies: Vec<b2BodyId> = balls.iter().map(create).collect();
            for spring in &job.scene.springs {
                let [a, b] = [spring.ball, spring.to].map(|ball| balls[ball]);
                let mut joint = b2DefaultDistanceJointDef();
                (joint.base.bodyIdA, joint.base.bodyIdB) = (bodies[spring.ball], bodies[spring.to]);
                joint.length = (a.position[0] - b.position[0]).hypot(a.position[1] - b.position[1]) as f32;
                // Box2D takes the frequency that the spring would have between these two balls alone.
                let rate = (spring.stiffness * (1.0 / a.mass + 1.0 / b.mass)).sqrt();
                (joint.enableSpring, joint.hertz, joint.dampingRatio) =
                    (true, (rate / (2.0 * PI)) as f32, 0.0);
                b2CreateDistanceJoint(world, &joint);
            }
            let substeps = if settings == Settings::Tuned { 64 } else { 4 };
            Self { world, bodies, step: 1.0 / job.steps_per_second as f32, substeps }
        }
    }
}

impl Stepper for Box2d {
    fn step(&mut self) {
        unsafe { b2World_Step(self.world, self.step, self.substeps) }
    }

    fn motion(&self, ball: usize) -> [[f64; 2]; 2] {
        let body = self.bodies[ball];
        unsafe { [b2Body_GetPosition(body), b2Body_GetLinearVelocity(body)] }
            .map(|v| [v.x.into(), v.y.into()])
    }
}
