//! Lists the impacts of the two-ball experiment.

use carom::{Body, Scene, World};

fn impacts() -> Result<Vec<String>, carom::Error> {
    let mut world = World::new(&Scene::built_in("two-balls").expect("it ships with Carom"))?;
    world.release()?;
    let mut lines = Vec::new();
    while let Some(impact) = world.next_impact(10.0)? {
        for contact in impact.contacts.iter().filter(|contact| contact.is_approaching) {
            let (ball, other) = (world.name(Body::Ball(contact.ball)), world.name(contact.other));
            lines.push(format!("{:.4} s: {ball} hits {other} with {:.3} N s", impact.time, contact.impulse));
        }
    }
    Ok(lines)
}

fn main() -> Result<(), carom::Error> {
    println!("{}", impacts()?.join("\n"));
    Ok(())
}

#[test]
fn starts_with_the_drop() {
    assert!(impacts().unwrap()[0].starts_with("0.5787 s: A hits B"));
}
