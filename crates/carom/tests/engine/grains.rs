//! Contacts, stress, packings and structure, against statics and the geometry of lattices.

use std::f64::consts::PI;

use carom::scene::Ball;
use carom::statistics::{Measure, MeasureOptions, Packing, Recording, ball_stresses};
use carom::summary::Summary;
use carom::table::{Cell, ball_rows};
use carom::{Body, Side, World};

use crate::world;

/// Three balls of radius 0.5 and weight 10 N, one on another.
const STACK: &str = "gravity = [0, -10]\nbox = { left = -2, right = 2, floor = 0, ceiling = 4 }
    fill = [{ radius = 0.5, columns = { x = [0, 0, 0], y = [0.5, 1.5, 2.5] } }]";

/// A periodic triangular lattice of 8 × 8 sites that are 1 m apart, less the sites with the `missing` numbers.
fn lattice(radius: f64, missing: &[usize]) -> World {
    let height = 0.75f64.sqrt();
    let sites = (0..64).filter(|site| !missing.contains(site));
    let place = |site: usize| {
        ((site % 8) as f64 + 0.25 + 0.5 * (site / 8 % 2) as f64, ((site / 8) as f64 + 0.5) * height)
    };
    let (x, y): (Vec<f64>, Vec<f64>) = sites.map(place).unzip();
    world(&format!(
        "box = {{ left = 0, right = 8, floor = 0, ceiling = {}, periodic = true }}
        fill = [{{ radius = {radius}, columns = {{ x = {x:?}, y = {y:?} }} }}]",
        8.0 * height
    ))
}

fn column(measure: &Recording, name: &str) -> Vec<f64> {
    let place = measure.columns().iter().position(|column| column.name() == name).unwrap();
    let number = |row: Vec<Cell>| match row[place] {
        Cell::Number(number) => number,
        Cell::Count(count) => count as f64,
        _ => f64::NAN,
    };
    measure.rows().into_iter().map(number).collect()
}

fn sampled(name: &str, world: &World, options: MeasureOptions) -> Recording {
    let mut measure = Recording::with_options(name, world, options).unwrap();
    measure.sample(world).unwrap();
    measure
}

fn bins(bins: usize) -> MeasureOptions {
    MeasureOptions { bins: Some(bins), ..MeasureOptions::default() }
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-9);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn contacts_of_a_stack_carry_the_weight_above() {
    let world = world(STACK);
    let contacts = world.contacts(None).unwrap();
    let bodies: Vec<_> = contacts.iter().map(|contact| (contact.ball, contact.other)).collect();
    assert_eq!(bodies, [(0, Body::Ball(1)), (0, Body::Side(Side::Floor)), (1, Body::Ball(2))]);
    assert_near(&contacts.iter().map(|contact| contact.force).collect::<Vec<_>>(), &[20.0, 30.0, 10.0]);
    assert_eq!(world.contacts(Some(0.5)).unwrap(), contacts);
    // The top ball is two radii from the ceiling and from the lowest ball.
    let wide = world.contacts(Some(2.0)).unwrap();
    let unloaded = wide.iter().filter(|contact| contact.force == 0.0);
    let unloaded: Vec<_> = unloaded.map(|contact| (contact.ball, contact.other, contact.point)).collect();
    let ceiling = Body::Side(Side::Ceiling);
    assert_eq!(
        unloaded,
        [(0, Body::Ball(2), [0.0, 1.0]), (1, Body::Side(Side::Floor), [0.0, 1.0]), (2, ceiling, [0.0, 3.0])]
    );
    for gap in [-1.0, 11.0, f64::NAN] {
        assert!(world.contacts(Some(gap)).unwrap_err().message().contains("from 0 to 10"));
    }
}

#[test]
fn stress_of_a_stack_is_the_weight_above_over_the_width() {
    let world = world(STACK);
    let yy: Vec<f64> = ball_stresses(&world).iter().map(|stress| stress[1][1]).collect();
    assert_near(&yy, &[50.0, 30.0, 10.0].map(|forces| 0.5 * forces / (0.25 * PI)));
    // At the height of a ball's centre, half of its own weight is above.
    let profile = sampled("profile-y", &world, bins(4));
    assert_near(&column(&profile, "stress_yy"), &[25.0, 15.0, 5.0, 0.0].map(|weight| weight / 4.0));
    assert_near(&column(&profile, "stress_xx"), &[0.0; 4]);
    assert_near(&column(&profile, "area_fraction"), &[1.0, 1.0, 1.0, 0.0].map(|balls| balls * PI / 16.0));
}

/// The block exerts (3, −10) N on the floor, half a metre below its centre.
#[test]
fn friction_gives_a_shear_stress() {
    let world = world(
        "gravity = [0, -10]\nfriction = 0.5\nbox.floor = 0
        ball = [{ position = [0, 0.5], radius = 0.5, turns = false, force = [3, 0] }]",
    );
    assert_near(ball_stresses(&world)[0].as_flattened(), &[0.0, 0.0, -1.5, 5.0].map(|sum| sum / (0.25 * PI)));
}

/// A chord at half the radius cuts π/3 − √3/4 off a unit disc.
#[test]
fn area_of_a_ball_is_shared_across_a_periodic_side() {
    let world = world(
        "box = { left = 0, right = 10, floor = 0, ceiling = 5, periodic = true }
        ball = [{ position = [0.5, 2], radius = 1 }]",
    );
    let cap = PI / 3.0 - 3f64.sqrt() / 4.0;
    let profile = sampled("profile-x", &world, bins(2));
    assert_near(&column(&profile, "area_fraction"), &[(PI - cap) / 25.0, cap / 25.0]);
}

#[test]
fn lattice_has_six_contacts_and_an_even_fabric() {
    let summary = Summary::of(&lattice(0.4999, &[]));
    assert_eq!((summary.contact_number, summary.contact_number_without_rattlers), (Some(6.0), Some(6.0)));
    assert_near(summary.fabric.unwrap().as_flattened(), &[0.5, 0.0, 0.0, 0.5]);
    assert_near(&[summary.area_fraction.unwrap()], &[PI * 0.4999 * 0.4999 / 0.75f64.sqrt()]);
    // The gaps are 0.02 m, or 0.041 radii.
    let loose = lattice(0.49, &[]);
    let [narrow, wide] = [0.04, 0.042].map(|gap| Packing::of(&loose, Some(gap)).unwrap());
    assert_eq!((narrow.contact_number, narrow.rattlers, narrow.fabric), (Some(0.0), 64, None));
    assert_eq!((wide.contact_number, wide.rattlers), (Some(6.0), 0));
}

/// Site 27 has the neighbours 19, 20, 26, 28, 35 and 36. The first four go, with 4 × 6 − 3 contacts, and leave it two.
#[test]
fn rattler_and_its_contacts_are_left_out() {
    let packing = Packing::of(&lattice(0.4999, &[19, 20, 26, 28]), None).unwrap();
    let contacts = 3.0 * 64.0 - 21.0;
    assert_eq!((packing.contact_number, packing.rattlers), (Some(2.0 * contacts / 60.0), 1));
    assert_eq!(packing.contact_number_without_rattlers, Some(2.0 * (contacts - 2.0) / 59.0));
}

/// The first Bragg peak is at 4π/√3, where three waves of a half-plane have S = N. All longer waves have S = 0.
#[test]
fn lattice_has_a_bragg_peak_and_perfect_order() {
    let world = lattice(0.4, &[]);
    let measure = sampled("structure-factor", &world, MeasureOptions { wavenumber: Some(8.0), ..bins(8) });
    let totals = column(&measure, "s").into_iter().zip(column(&measure, "count")).map(|(s, count)| s * count);
    assert_near(&totals.collect::<Vec<_>>(), &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 3.0 * 64.0]);

    let g6 = sampled("g6", &world, MeasureOptions { reach: Some(1.8), ..bins(3) });
    assert_eq!(column(&g6, "count"), [0.0, 192.0, 192.0]);
    assert_near(&column(&g6, "g6")[1..], &[1.0, 1.0]);
}

#[test]
fn ball_keeps_its_id_while_others_come_and_go() {
    let mut world = world(STACK);
    let mut msd = sampled("msd", &world, MeasureOptions::default());
    world.remove_ball(0).unwrap();
    world.add_ball(&Ball::new([1.4, 0.5], 0.5)).unwrap();
    world.advance_to(0.1).unwrap();
    assert_eq!((world.ids().collect::<Vec<_>>(), world.id(2), world.id(3)), (vec![1, 2, 3], Some(3), None));
    let written: Vec<_> = ball_rows(&world).filter_map(|mut row| row.nth(1)).collect();
    assert_eq!(written, [1, 2, 3].map(Cell::Count));
    assert!(msd.sample(&world).unwrap_err().message().contains("come and gone"));
}

#[test]
fn measures_go_on_when_no_ball_is_left() {
    let mut world = lattice(0.4999, &[]);
    let names = Recording::NAMES.iter().filter(|name| !["msd", "vacf"].contains(name));
    let mut measures: Vec<_> = names.map(|name| (*name, sampled(name, &world, bins(5)))).collect();
    (0..64).for_each(|_| world.remove_ball(0).unwrap());
    world.advance_to(1.0).unwrap();
    for (name, measure) in &mut measures {
        let before = measure.rows();
        measure.sample(&world).unwrap();
        match *name {
            "thermo" | "psi6" | "packing" => assert_eq!(column(measure, "time"), [0.0, 1.0]),
            "profile-x" | "profile-y" => assert_eq!(column(measure, "count").iter().sum::<f64>(), 64.0),
            _ => assert_eq!(measure.rows(), before, "{name}"),
        }
    }
    assert_eq!((Summary::of(&world).contact_number, world.contacts(Some(1.0)).unwrap()), (None, vec![]));
}
