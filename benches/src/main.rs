//! `carom-bench ENGINE JOB` runs one job of `bench.py` in Box2D or Rapier, and prints what it measured as JSON.

mod box2d;
mod rapier;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Job {
    scene: Scene,
    /// Each wall as a thick slab: its middle, and half its width and height.
    slabs: Vec<[f64; 4]>,
    steps_per_second: f64,
    /// The simulated seconds that run before the timing starts, and those that are timed.
    warm_up: f64,
    duration: f64,
    /// The files of [`Ball`]s that hold the first state and receive the last.
    start: PathBuf,
    end: PathBuf,
}

/// The constants of a Carom scene.
#[derive(Deserialize)]
struct Scene {
    gravity: [f64; 2],
    restitution: f64,
    #[serde(default)]
    drag: f64,
    #[serde(default, rename = "spring")]
    springs: Vec<Spring>,
}

/// A spring between two balls, which is relaxed at the start.
#[derive(Deserialize)]
struct Spring {
    ball: usize,
    to: usize,
    stiffness: f64,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Ball {
    position: [f64; 2],
    velocity: [f64; 2],
    radius: f64,
    mass: f64,
}

/// An engine that advances in fixed steps.
trait Stepper {
    fn step(&mut self);
    /// The position and velocity of the ball with this index.
    fn motion(&self, ball: usize) -> [[f64; 2]; 2];
}

fn main() -> Result<()> {
    let [_, engine, job] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: carom-bench ENGINE JOB")
    };
    let job: Job = serde_json::from_slice(&std::fs::read(job)?)?;
    let result = match engine.as_str() {
        "box2d" => run_peer(&job, |balls| box2d::Box2d::new(&job, balls, box2d::Settings::Plain)),
        "box2d-shipped" => run_peer(&job, |balls| box2d::Box2d::new(&job, balls, box2d::Settings::Shipped)),
        "box2d-tuned" => run_peer(&job, |balls| box2d::Box2d::new(&job, balls, box2d::Settings::Tuned)),
        "rapier" => run_peer(&job, |balls| rapier::Rapier::new(&job, balls)),
        _ => bail!("there is no engine {engine}"),
    };
    println!("{}", result?);
    Ok(())
}

fn run_peer<S: Stepper>(job: &Job, create: impl FnOnce(&[Ball]) -> S) -> Result<Value> {
    let bytes = std::fs::read(&job.start)?;
    let mut balls: Vec<Ball> = bytes.chunks(size_of::<Ball>()).map(bytemuck::pod_read_unaligned).collect();
    let mut peer = create(&balls);
    let mut run =
        |seconds: f64| (0..(seconds * job.steps_per_second).round() as u64).for_each(|_| peer.step());
    run(job.warm_up);
    let clock = Instant::now();
    run(job.duration);
    let seconds = clock.elapsed().as_secs_f64();
    for (index, ball) in balls.iter_mut().enumerate() {
        [ball.position, ball.velocity] = peer.motion(index);
    }
    std::fs::write(&job.end, bytemuck::cast_slice(&balls))?;
    Ok(json!({ "seconds": seconds }))
}
