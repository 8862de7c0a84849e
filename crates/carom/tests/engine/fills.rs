//! A fill places its balls where it says, without overlap.

use std::f64::consts::PI;

use carom::{Error, World};

use crate::{deepest_overlap, digest, distance, world};

/// A square box that `count` balls with radii drawn from a range cover `fraction` of.
fn packed(count: usize, [a, b]: [f64; 2], fraction: f64, more: &str) -> Result<World, Error> {
    let side = (count as f64 * PI * (a * a + a * b + b * b) / 3.0 / fraction).sqrt();
    World::from_text(&format!(
        "[[fill]]\ncount = {count}\nradius = [{a}, {b}]\n{more}\n[box]\nleft = 0\nright = {side}\nfloor = 0\nceiling = {side}"
    ))
}

#[track_caller]
fn assert_clear(mut world: World, count: usize) {
    assert_eq!(world.ball_count(), count);
    assert_eq!(world.take_warnings(), []);
    assert_eq!(deepest_overlap(&world), 0.0);
}

#[test]
fn lattice_holds_equal_balls_up_to_a_fraction_of_085() {
    for (count, fraction) in
        [(1, 0.78), (2, 0.5), (7, 0.6), (100, 0.78), (400, 0.83), (1000, 0.85), (3000, 0.85)]
    {
        assert_clear(packed(count, [0.05; 2], fraction, "").unwrap(), count);
    }
}

#[test]
fn lattice_is_square_where_that_fits() {
    let balls = world("[[fill]]\ncount = 6\nradius = 0.1\nregion = [[0, 0], [3, 2]]").balls();
    let positions: Vec<[f64; 2]> = balls.iter().map(|ball| ball.position).collect();
    assert_eq!(positions, [[0.5, 0.5], [1.5, 0.5], [2.5, 0.5], [0.5, 1.5], [1.5, 1.5], [2.5, 1.5]]);
}

#[test]
fn mixed_radii_and_random_places_reach_a_fraction_of_08() {
    for (radius, arrangement) in [([0.05, 0.05], "random"), ([0.02, 0.1], "random"), ([0.02, 0.1], "lattice")]
    {
        for fraction in [0.1, 0.5, 0.8] {
            let world = packed(1500, radius, fraction, &format!("arrangement = '{arrangement}'")).unwrap();
            assert!(world.balls().iter().all(|ball| (radius[0]..=radius[1]).contains(&ball.radius)));
            assert_clear(world, 1500);
        }
    }
}

#[test]
fn jammed_fill_is_refused_with_advice() {
    let error = packed(100, [0.05; 2], 0.84, "arrangement = 'random'").unwrap_err();
    assert!(error.message().contains("84.0%") && error.message().contains("lattice"), "{error}");
    assert!(packed(100, [0.05; 2], 0.89, "").is_err());
}

#[test]
fn fills_keep_clear_of_earlier_balls_and_inside_their_region() {
    for arrangement in ["lattice", "random"] {
        let world = world(&format!(
            "[[ball]]\nposition = [1, 1]\nradius = 0.6\n\
             [[fill]]\ncount = 40\nradius = 0.05\nregion = [[0, 0], [2, 2]]\n\
             [[fill]]\ncount = 400\nradius = [0.02, 0.04]\nregion = [[0, 0], [2, 2]]\narrangement = '{arrangement}'"
        ));
        for ball in world.balls() {
            assert!(ball.position.iter().all(|x| (ball.radius..=2.0 - ball.radius).contains(x)));
        }
        assert_clear(world, 441);
    }
}

#[test]
fn rack_is_a_triangle_of_touching_balls() {
    let balls =
        world("[[fill]]\ncount = 15\nradius = 0.5\narrangement = 'rack'\nregion = [[0, 0], [9, 9]]").balls();
    let touches =
        |(a, b): &(usize, usize)| (distance(balls[*a].position, balls[*b].position) - 1.0).abs() < 1e-12;
    // A triangle of side n has 3 n (n − 1) / 2 contacts.
    assert_eq!((0..15).flat_map(|a| (0..a).map(move |b| (a, b))).filter(touches).count(), 30);
    assert_eq!(balls[0].position[1], 4.5);
}

#[test]
fn velocities_have_the_given_spread_and_no_mean() {
    let balls = packed(5000, [0.05; 2], 0.1, "speed = 3").unwrap().balls();
    for axis in 0..2 {
        let moment = |power: usize| {
            balls
                .iter()
                .map(|ball| std::iter::repeat_n(ball.velocity[axis], power).product::<f64>())
                .sum::<f64>()
                / 5000.0
        };
        assert!(moment(1).abs() < 1e-12);
        assert!((moment(2).sqrt() / 3.0 - 1.0).abs() < 0.04);
        assert!((moment(4) / (moment(2) * moment(2)) - 3.0).abs() < 0.25, "a normal distribution's kurtosis");
    }
}

#[test]
fn seed_decides_the_balls() {
    let with = |seed| {
        digest(&packed(50, [0.02, 0.05], 0.7, &format!("arrangement = 'random'\nseed = {seed}")).unwrap())
    };
    assert_eq!(with(1), with(1));
    assert_ne!(with(1), with(2));
}

#[test]
fn fill_gives_its_balls_their_material() {
    let world = packed(4, [0.05; 2], 0.1, "mass = 3\ncolor = 'red'\ngrabbable = false").unwrap();
    assert_eq!(
        (world.balls()[3].mass, world.color(3), world.is_grabbable(3)),
        (3.0, Some([255, 0, 0, 255]), false)
    );
}

#[test]
fn fills_keep_clear_of_obstacles() {
    let obstacles = "[[peg]]\nposition = [1, 1]\nradius = 0.5\n[[rail]]\npoints = [[0, 3], [2, 2], [2.5, 0]]\n\
        [[ring]]\nposition = [2.5, 2.5]\nradius = 0.4";
    for (smallest, arrangement) in [(0.05, "lattice"), (0.02, "lattice"), (0.05, "random"), (0.02, "random")]
    {
        let more = format!("arrangement = '{arrangement}'\n{obstacles}");
        assert_clear(packed(800, [smallest, 0.05], 0.4, &more).unwrap(), 800);
    }
}

#[test]
fn fill_stays_inside_the_ring_around_its_middle() {
    let walls = "box = { left = -9, right = 13, floor = -9, ceiling = 11 }";
    for (sides, arrangement) in [("", "lattice"), ("", "random"), (walls, "lattice"), (walls, "random")] {
        let ring = "[[ring]]\nposition = [2, 1]\nradius = 1";
        let world = world(&format!(
            "{sides}\n{ring}\n[[fill]]\ncount = 240\nradius = 0.05\narrangement = '{arrangement}'"
        ));
        assert!(world.iter_balls().all(|ball| distance(ball.position, [2.0, 1.0]) <= 0.95));
        assert_clear(world, 240);
    }
}

#[test]
fn fill_keeps_clear_of_a_peg_across_a_periodic_side() {
    let mut world = world(
        "box = { left = 0, right = 2, floor = 0, ceiling = 2, periodic = true }\n\
         peg = [{ position = [0, 0], radius = 0.6 }]\nfill = [{ count = 150, radius = 0.05 }]",
    );
    assert_eq!(world.take_warnings(), []);
    assert!(world.iter_balls().all(|ball| distance(ball.position, [2.0, 2.0]) >= 0.65));
}

#[test]
fn default_view_holds_the_obstacles() {
    let [low, high] =
        world("rail = [{ points = [[-5, 0], [1, 0]] }]\nring = [{ position = [4, 4], radius = 3 }]").view();
    assert!(low[0] < -5.0 && low[1] < 0.0 && high[0] > 7.0 && high[1] > 7.0);
}

#[test]
fn equal_distribution_gives_one_speed_every_direction_and_no_momentum() {
    for count in [2, 3, 5, 2000, 2001] {
        let balls = packed(count, [0.05; 2], 0.1, "speed = 3\ndistribution = 'equal'").unwrap().balls();
        assert!(balls.iter().all(|ball| (distance(ball.velocity, [0.0; 2]) - 3.0).abs() < 1e-14));
        for axis in 0..2 {
            assert!(balls.iter().map(|ball| ball.velocity[axis]).sum::<f64>().abs() < 1e-11);
        }
        if count >= 2000 {
            // A third of all directions lie within 30° of the x axis.
            let along_x = balls.iter().filter(|ball| ball.velocity[1].abs() < 1.5).count();
            assert!((along_x as f64 / count as f64 - 1.0 / 3.0).abs() < 0.05);
        }
    }
}

#[test]
fn each_fill_is_a_species_unless_it_names_one() {
    let mut world = world(
        "box = { left = 0, right = 9, floor = 0, ceiling = 9 }\n\
         ball = [{ position = [1, 1], radius = 0.1 }, { position = [2, 1], radius = 0.1, species = 'Ar' }]\n\
         fill = [{ count = 2, radius = 0.1 }, { count = 0, radius = 0.1 }, { count = 1, radius = 0.1, species = 'Ar' },\n\
         { columns = { x = [3, 4], y = [8, 8], radius = [0.1, 0.1], species = ['Ne', ''] } }]",
    );
    let mut newcomer = carom::scene::Ball::new([8.0, 8.0], 0.1);
    newcomer.species = Some("Xe".to_owned());
    world.add_ball(&newcomer).unwrap();
    world.remove_ball(0).unwrap();
    for world in [World::resume(&world.snapshot()).unwrap(), world] {
        assert_eq!(world.species_names(), ["balls", "Ar", "fill 0", "Ne", "fill 3", "Xe"]);
        assert_eq!((0..9).map_while(|ball| world.species(ball)).collect::<Vec<_>>(), [1, 2, 2, 1, 3, 4, 5]);
    }
}

#[test]
fn snapshot_has_no_species_or_distribution_that_the_scene_lacks() {
    let snapshot =
        packed(2, [0.05; 2], 0.1, "[[ball]]\nposition = [0.1, 0.1]\nradius = 0.01").unwrap().snapshot();
    assert!(!snapshot.contains("species") && !snapshot.contains("distribution"), "{snapshot}");
}

const SQUARE: &str = "[box]\nleft = 0\nright = 9\nfloor = 0\nceiling = 9\n";

fn fill(count: usize, radius: &str, arrangement: &str, seed: u64) -> String {
    format!(
        "[[fill]]\ncount = {count}\nradius = {radius}\narrangement = '{arrangement}'\nseed = {seed}\nspeed = 1\n"
    )
}

/// The digests are those of the first release.
#[test]
fn fills_give_the_places_that_they_always_have() {
    let obstacles = "peg = [{ position = [1, 1], radius = 0.6 }]\nring = [{ position = [3, 7], radius = 1.5 }]\n\
        rail = [{ points = [[0, 3], [4, 2], [5, 0]] }, { points = [[6, 9], [7, 1]] }]\n";
    let periodic = format!("{SQUARE}periodic = true\n");
    let many = |fills, radius, arrangement| {
        (0..fills).map(|seed| fill(3, radius, arrangement, seed)).collect::<String>()
    };
    let diagonal = |x: i32| format!("[[rail]]\npoints = [[{}, -1], [{}, 10]]\n", x - 10, x + 1);
    let diagonals: String = (0..20).map(|rail| diagonal(rail * 7 % 20)).collect();
    for (text, expected) in [
        (format!("{SQUARE}{diagonals}{}", fill(1400, "0.1", "random", 1)), "295fe04a79ab777e"),
        (format!("{obstacles}{SQUARE}{}", fill(300, "[0.15, 0.25]", "random", 1)), "34c03bc5127b7d85"),
        (
            format!("{periodic}{}{}", fill(30, "0.4", "lattice", 1), fill(300, "0.18", "random", 2)),
            "da58c7308492a822",
        ),
        (format!("{SQUARE}{}", fill(400, "[0.1, 0.3]", "lattice", 1)), "c02488dc5b97039c"),
        (format!("{periodic}{}", many(100, "0.15", "lattice")), "265d8ea80f20fc95"),
        (format!("{periodic}{}", many(70, "0.2", "random")), "ad416b3285ba209b"),
    ] {
        assert_eq!(digest(&world(&text)), expected, "{text}");
    }
}

#[test]
fn random_fills_that_share_a_box_fit_together() {
    // Counts and radii, in order. They cover from 0.75 to 0.78 of the box.
    let mixtures: [&[(usize, &str)]; 5] = [
        &[(400, "0.179"), (400, "0.128")],
        &[(400, "0.128"), (400, "0.179")],
        &[(1000, "0.1"), (3, "1.8")],
        &[(250, "0.2"), (250, "0.2")],
        &[(5, "[0.1, 0.3]"); 90],
    ];
    for (mixture, seed) in mixtures.into_iter().flat_map(|mixture| (0..4).map(move |seed| (mixture, seed))) {
        let fills =
            (1000 * seed..).zip(mixture).map(|(seed, &(count, radius))| fill(count, radius, "random", seed));
        let is_periodic = seed < 2;
        let mixed = world(&format!("{SQUARE}periodic = {is_periodic}\n{}", fills.collect::<String>()));
        let balls = mixed.balls();
        for (a, b) in balls.iter().enumerate().flat_map(|(i, a)| balls[..i].iter().map(move |b| (a, b))) {
            let nearest_image = [0, 1].map(|axis| (a.position[axis] - b.position[axis] + 13.5) % 9.0 - 4.5);
            assert!(distance(nearest_image, [0.0; 2]) > a.radius + b.radius);
        }
        assert_clear(mixed, mixture.iter().map(|&(count, _)| count).sum());
    }
}

#[test]
fn mixing_keeps_each_fill_in_its_region_and_other_balls_in_place() {
    let fixed = format!("{SQUARE}[[ball]]\nposition = [4, 4]\nradius = 1\n{}", fill(4, "0.3", "lattice", 0));
    let left = format!("{}region = [[0, 0], [6, 9]]\n", fill(200, "0.2", "random", 1));
    let mixed = world(&format!("{fixed}{left}{}", fill(100, "0.31", "random", 2)));
    assert_eq!(mixed.balls()[..5], world(&fixed).balls());
    assert!(mixed.balls()[5..205].iter().all(|ball| ball.position[0] <= 5.8));
    assert_clear(mixed, 305);
}

#[test]
fn ball_that_lands_in_too_small_a_pocket_is_placed_again() {
    // The rails cut the left half into strips that are narrower than a ball.
    let rails: String =
        (1..12).map(|i| format!("[[rail]]\npoints = [[{0}, 0], [{0}, 9]]\n", 0.38 * f64::from(i))).collect();
    for seed in 0..4 {
        assert_clear(world(&format!("{SQUARE}{rails}{}", fill(220, "0.2", "random", seed))), 220);
    }
}

#[test]
fn mixture_that_cannot_fit_is_told_what_the_earlier_balls_cover() {
    let text = format!("{SQUARE}{}{}", fill(300, "0.2", "random", 1), fill(300, "0.2", "random", 2));
    let error = World::from_text(&text).unwrap_err();
    assert!(error.message().contains("46.5% of it, and earlier balls 46.5%"), "{error}");
}
