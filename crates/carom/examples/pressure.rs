//! Measures the equation of state of hard discs, beside Henderson's approximation.

use std::f64::consts::PI;

use carom::scene::Fill;
use carom::statistics::compressibility;
use carom::{Scene, World};

const COUNT: usize = 400;
const RADIUS: f64 = 0.05;

/// Z = pressure × area / (N kT), where the balls cover `fraction` of a periodic box.
fn measure(fraction: f64) -> Result<f64, carom::Error> {
    let side = (COUNT as f64 * PI * RADIUS * RADIUS / fraction).sqrt();
    let mut scene = Scene::default();
    (scene.sides.left, scene.sides.right) = (Some(0.0), Some(side));
    (scene.sides.floor, scene.sides.ceiling) = (Some(0.0), Some(side));
    scene.sides.periodic = true;
    let mut fill = Fill::new(COUNT, RADIUS);
    fill.speed = 1.0;
    scene.fills.push(fill);

    let mut world = World::new(&scene)?;
    world.advance_to(10.0)?;
    Ok(world.pressure().and_then(|pressure| compressibility(&world, pressure)).expect("the box is periodic"))
}

fn henderson(fraction: f64) -> f64 {
    (1.0 + fraction * fraction / 8.0) / ((1.0 - fraction) * (1.0 - fraction))
}

fn main() -> Result<(), carom::Error> {
    for fraction in [0.1, 0.2, 0.3, 0.4, 0.5] {
        println!("area fraction {fraction}: Z = {:.3}, for {:.3}", measure(fraction)?, henderson(fraction));
    }
    Ok(())
}

#[test]
fn agrees_with_henderson() {
    assert!((measure(0.3).unwrap() / henderson(0.3) - 1.0).abs() < 0.02);
}
