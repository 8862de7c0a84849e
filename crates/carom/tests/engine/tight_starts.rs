//! Balls that only just fit, or that start too close, load wherever there is room.

use std::f64::consts::PI;

use carom::scene::{Columns, Fill};
use carom::{Error, Scene, World};
use glam::DVec2;

use crate::random_scene::Dice;
use crate::{deepest_overlap, deepest_overlap_in, distance, world};

/// A length as a user types it: `count` units of 10^`exponent`.
fn typed(count: i64, exponent: i32) -> String {
    format!("{count}e{exponent}")
}

#[track_caller]
fn assert_fits(text: &str, count: i64) {
    let mut world = World::from_text(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert_eq!((world.ball_count() as i64, world.take_warnings()), (count, Vec::new()), "{text}");
    assert!(deepest_overlap_in(&world, |radius| radius) < 1e-11, "{text}");
}

#[test]
fn touching_balls_fill_a_box_of_round_numbers() {
    let mut dice = Dice::new(1);
    for _ in 0..300 {
        let (radius, exponent) = (dice.pick(&[1, 3, 5, 7, 15, 25, 35]), dice.pick(&[-7, -3, -2, -1, 2]));
        let [columns, rows] = [0; 2].map(|_| dice.between(1.0, 13.0) as i64);
        let [left, floor] = [0; 2].map(|_| dice.pick(&[0, 0, 1, -30, 1100]));
        let [right, ceiling] = [left + 2 * radius * columns, floor + 2 * radius * rows];
        let [left, right, floor, ceiling, radius] =
            [left, right, floor, ceiling, radius].map(|x| typed(x, exponent));
        let is_periodic = columns.min(rows) > 2 && dice.pick(&[false, false, true]);
        let text = |count: i64| {
            format!(
                "box = {{ left = {left}, right = {right}, floor = {floor}, ceiling = {ceiling}, periodic = {is_periodic} }}\n\
                 fill = [{{ count = {count}, radius = {radius} }}]"
            )
        };
        assert_fits(&text(columns * rows), columns * rows);
        // A square lattice is the densest packing in a box of up to three rows.
        if rows <= 3 && !is_periodic {
            assert!(World::from_text(&text(columns * rows + 1)).is_err());
        }
    }
}

#[test]
fn balls_may_touch_rails_other_fills_and_walls_in_staggered_rows() {
    let rails = "rail = [{ points = [[0, 2], [0, 0], [0.6, 0], [0.6, 2]] }]";
    let layer =
        |from, to| format!("[[fill]]\ncount = 9\nradius = 0.1\nregion = [[0, {from}], [0.6, {to}]]\n");
    assert_fits(&format!("{rails}\n{}{}{}", layer(0.0, 0.6), layer(0.6, 1.2), layer(1.2, 1.8)), 27);
    // Eleven rows, of 10 and 9 by turns, are 0.2 + 10 × 0.1 √3 = 1.93 high.
    assert_fits(
        "box = { left = 0, right = 2, floor = 0, ceiling = 2 }\nfill = [{ count = 105, radius = 0.1 }]",
        105,
    );
    assert_fits(
        "fill = [{ count = 6, radius = 0.1, arrangement = 'rack', region = [[0, 9000.1], [1, 9000.7]] }]",
        6,
    );
}

#[test]
fn box_that_is_a_billionth_too_small_is_refused() {
    let text = "box = { left = 0, right = 1, floor = 0, ceiling = 0.399999999 }\nfill = [{ count = 10, radius = 0.1 }]";
    assert!(World::from_text(text).unwrap_err().message().contains("cannot fit"));
}

/// The scene `rest`, with one more ball at each of `centres`.
fn with_discs(rest: &str, centres: &[DVec2], radius: f64) -> Result<World, Error> {
    let (mut scene, mut columns) = (Scene::parse(rest).unwrap(), Columns::default());
    (columns.x, columns.y) = centres.iter().map(|centre| (centre.x, centre.y)).unzip();
    columns.radius = vec![radius; centres.len()];
    scene.fills.push(Fill::from_columns(columns));
    World::new(&scene)
}

/// A triangular lattice of `side` × `side` sites from (0.5, 0.5), 0.97 apart and a little out of true.
fn tight_crystal(side: u32) -> Vec<DVec2> {
    let mut dice = Dice::new(2);
    let site = |index: u32| {
        let (column, row) = (f64::from(index % side), index / side);
        let exact = DVec2::new(column + 0.5 * f64::from(row % 2), f64::from(row) * 0.75f64.sqrt());
        0.5 + 0.97 * exact + DVec2::new(dice.between(-0.002, 0.002), dice.between(-0.002, 0.002))
    };
    (0..side * side).map(site).collect()
}

#[test]
fn crystal_that_is_too_tight_expands_evenly_and_moves_no_other_ball() {
    let far_pair = "ball = [{ position = [-99, 0], radius = 0.5 }, { position = [-98, 0], radius = 0.5 }]";
    let centres = tight_crystal(51);
    let parted = with_discs(far_pair, &centres, 0.5).unwrap();
    assert!(deepest_overlap(&parted) < 1e-11);
    let (balls, middle) = (parted.balls(), centres.iter().sum::<DVec2>() / centres.len() as f64);
    assert_eq!(balls[..2], world(far_pair).balls());
    for (ball, &given) in balls[2..].iter().zip(&centres) {
        assert!(distance(ball.position, (middle + (given - middle) / 0.97).into()) < 0.02);
    }
}

#[test]
fn tight_crystal_stays_between_rails_and_acting_sides() {
    for container in [
        "rail = [{ points = [[0, 40], [0, 0], [31, 0], [31, 40]] }]",
        "box = { left = 0, right = 31, floor = 0 }\nside = { left.velocity = -1, floor.temperature = 1 }",
    ] {
        let parted = with_discs(container, &tight_crystal(30), 0.5).unwrap();
        assert!(deepest_overlap(&parted) < 1e-11);
        assert!(
            parted
                .iter_balls()
                .all(|ball| ball.position[0].min(ball.position[1]) > 0.0 && ball.position[0] < 31.0)
        );
    }
    let error =
        with_discs("box = { left = 0, right = 29.7, floor = 0, ceiling = 25.5 }", &tight_crystal(30), 0.5);
    assert!(error.unwrap_err().message().contains("no room"));
}

/// Discs that are thrown in at random overlap more deeply than those of any run.
#[test]
fn soft_discs_are_parted_in_any_units_up_to_a_fraction_of_08() {
    for (seed, fraction, radius) in
        [(0, 0.55, 0.5), (1, 0.7, 1e-6), (2, 0.8, 300.0), (3, 0.75, 0.02), (4, 0.8, 0.5)]
    {
        let (mut dice, is_periodic) = (Dice::new(seed), seed < 3);
        let side = radius * (400.0 * PI / fraction).sqrt();
        let centres: Vec<DVec2> =
            (0..400).map(|_| DVec2::new(dice.between(0.0, side), dice.between(0.0, side))).collect();
        let sides = format!(
            "box = {{ left = 0, right = {side}, floor = 0, ceiling = {side}, periodic = {is_periodic} }}"
        );
        let mut parted =
            with_discs(&sides, &centres, radius).unwrap_or_else(|error| panic!("{seed}: {error}"));
        assert_eq!(parted.take_warnings().len(), 1);
        assert!(deepest_overlap_in(&parted, |radius| radius) < 1e-9);
        let balls = parted.balls();
        for (a, b) in balls.iter().enumerate().flat_map(|(i, a)| balls[..i].iter().map(move |b| (a, b))) {
            let offset = DVec2::from(a.position) - DVec2::from(b.position);
            let nearest = if is_periodic { offset - (offset / side).round() * side } else { offset };
            assert!(nearest.length() > 2.0 * radius * (1.0 - 1e-9));
        }
    }
}
