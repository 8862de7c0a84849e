//! Free-body diagrams worked through, and the impacts of blocks and of strings over pulleys.

use carom_draw::{Explanation, Words};

use crate::explanations::{all_words, assert_says};
use crate::force_pictures::{ATWOOD, PUSHED, SPRING};
use crate::layout::assert_series_is_legible;
use crate::{explained, first_explanation, world};

fn forces_at(scene: &str, time: f64, ball: Option<usize>) -> Explanation {
    let mut world = world(scene);
    world.advance_to(time).unwrap();
    let explanation = Explanation::of_forces(&world, ball, &Words::english()).unwrap();
    assert_series_is_legible(&explanation);
    explanation
}

/// A body of 2 kg on a slope that falls by 3 in 4.
fn on_slope(friction: f64, more: &str) -> String {
    format!(
        "gravity = [0, -10]\nfriction = {friction}\nrail = [{{ points = [[0, 3], [4, 0]] }}]\n\
        ball = [{{ name = 'A', position = [2.3, 1.9], radius = 0.5, mass = 2, {more} }}]"
    )
}

#[test]
fn a_pushed_block_is_resolved_along_x_and_y() {
    let phrases = [
        "weight: m g = 2 × 10 = 20 N",
        "friction (the floor): 6 N, which is 0.3 times the normal force",
        "ΣF, x: 10 − 6 = 4 N",
        "ΣF, y: −20 + 20 = 0 N",
        "m a = 2 × (2, 0) = (4, 0) N",
    ];
    assert_says(&forces_at(PUSHED, 0.5, None), &phrases);
    // A pull that also lifts leaves 20 − 6 N for the floor to bear.
    let lifted = forces_at(&PUSHED.replace("[10, 0]", "[8, 6]"), 0.5, None);
    assert_says(
        &lifted,
        &["applied, x: 10 × cos 36.87° = 8 N", "normal (the floor): 14 N", "8 − 4.2 = 3.8 N"],
    );
}

#[test]
fn a_slope_has_its_own_axes() {
    let phrases = [
        "θ = 36.87°",
        "m g sin θ = 20 × sin 36.87° = 12 N",
        "−m g cos θ = −20 × cos 36.87° = −16 N",
        "ΣF, along: 12 − 8 = 4 N",
        "4 / 2 = 2 m/s²",
    ];
    let sliding = on_slope(0.5, "turns = false");
    assert_says(&forces_at(&sliding, 0.2, None), &phrases);
    let mirrored = sliding.replace("[4, 0]", "[-4, 0]").replace("[2.3", "[-2.3");
    assert_says(&forces_at(&mirrored, 0.2, None), &phrases);
    assert_says(
        &forces_at(&on_slope(0.8, "turns = false"), 0.2, None),
        &["12 − 12 = 0 N", "the forces balance"],
    );
    // A disc rolls at two thirds of g sin θ.
    assert_says(&forces_at(&on_slope(0.8, "inertia = 0.5"), 0.2, None), &["12 − 4 = 8 N", "= 4 m/s²"]);
}

#[test]
fn each_ball_of_a_few_is_worked_through_unless_one_is_chosen() {
    let both = forces_at(ATWOOD, 0.1, None);
    assert_eq!(both.title, "Forces on A, B at t = 0.1 s");
    assert_says(&both, &["−30 + 15 = −15 N", "−10 + 15 = 5 N"]);
    assert!(!all_words(&forces_at(ATWOOD, 0.1, Some(1))).contains("30"));
}

#[test]
fn springs_drag_and_attractors_show_their_laws() {
    assert_says(&forces_at(SPRING, 0.0, None), &["k x = 18 × 0.4 = 7.2 N, a pull"]);
    let squeezed =
        SPRING.replace("[3.4, 1]", "[2.5, 1], velocity = [2, 0]").replace("length", "damping = 3, length");
    assert_says(&forces_at(&squeezed, 0.0, None), &["18 × (−0.5) + 3 × 2 = −3 N, a push"]);
    let ball = "ball = [{ position = [3, 4], velocity = [4, 3], radius = 0.1, mass = 2, drag = 0.4 }]\n";
    assert_says(&forces_at(&format!("{ball}quadratic_drag = 0.2"), 0.0, None), &["0.4 × 5 + 0.2 × 5² = 7 N"]);
    let pulled = format!("{ball}attractor = [{{ position = [0, 0], strength = 50 }}]");
    assert_says(
        &forces_at(&pulled, 0.0, None),
        &["b v = 0.4 × 5 = 2 N", "50 × 2 / 5² = 4 N", "(−4, −4.4) N"],
    );
}

#[test]
fn a_ball_without_forces_says_so_and_a_world_without_balls_has_no_explanation() {
    assert_says(
        &forces_at("ball = [{ position = [0, 0], radius = 1 }]", 1.0, None),
        &["Nothing pushes or pulls"],
    );
    assert!(Explanation::of_forces(&world("box.floor = 0"), None, &Words::english()).is_none());
}

#[test]
fn the_many_springs_of_a_hub_are_added_up() {
    let spring = |index: u32| format!("{{ ball = 0, to = [{}, 0], stiffness = 1, length = 0 }}", index + 1);
    let springs: Vec<String> = (0..20).map(spring).collect();
    let hub = format!("ball = [{{ position = [0, 0], radius = 0.1 }}]\nspring = [{}]", springs.join(", "));
    assert_says(&forces_at(&hub, 0.0, None), &["spring: 210 N"]);
}

#[test]
fn friction_on_a_block_changes_no_spin() {
    // J = 1.5 × 2 kg × 2 m/s, and 2 N s stops the sliding.
    let scene = "box.floor = 0\nfriction = 0.5\nrestitution = 0.5\n\
        ball = [{ name = 'A', position = [0, 1], velocity = [1, -2], radius = 0.5, mass = 2, turns = false }]";
    let explanation = first_explanation(scene);
    assert_says(
        &explanation,
        &["/ [1/2] = 2 N s", "0.5 × 6 = 3 N s", "1 − 2/2 = 0 m/s", "A block does not turn"],
    );
    assert_series_is_legible(&explanation);
}

#[test]
fn impacts_among_blocks_have_only_finite_numbers() {
    let block = |x: f64, y: f64, more: &str| {
        format!("{{ position = [{x}, {y}], radius = 0.5, turns = false, {more} }}")
    };
    let row = [block(-2.0, 0.3, "velocity = [3, 0]"), block(0.0, 0.0, ""), block(1.0, 0.0, "")].join(", ");
    for rule in ["friction = 0.3", "sticky = true"] {
        for (.., explanation) in explained(world(&format!("{rule}\nball = [{row}]"))).take(3) {
            let words = all_words(&explanation);
            assert!(!words.contains("NaN") && !words.contains("inf"), "{words}");
            assert!(rule.starts_with("friction") || words.contains("has a block in it"), "{words}");
        }
    }
}

#[test]
fn a_jerk_over_pulleys_has_a_direction_at_each_end() {
    // A moves away from its pulley at 2 m/s, and the reduced mass is 0.75 kg.
    let balls = "ball = [{ name = 'A', position = [0, -1], velocity = [0, -2], radius = 0.2, mass = 3 }, \
        { name = 'B', position = [3, 0], radius = 0.2 }]\n";
    let strings =
        ["ball = 'A', to = 'B', over = [[0, 0], [1, 0]]", "ball = 'B', to = 'A', over = [[1, 0], [0, 0]]"];
    for string in strings {
        let explanation = first_explanation(&format!("{balls}string = [{{ {string}, length = 5 }}]"));
        let phrases =
            ["past the pulley", "= 2 m/s", "= 1.5 N s", "= (0, −1.5) m/s", "= (−1.5, 0) m/s", "= 1.5 J"];
        assert_says(&explanation, &phrases);
        assert_says(&explanation, &["Something that does not move has pulled"]);
        assert_series_is_legible(&explanation);
    }
}

#[test]
fn a_ball_hits_its_pulley_as_it_would_a_peg() {
    let scene = "ball = [{ name = 'A', position = [0, -1], velocity = [0, 2], radius = 0.2 }]\n\
        string = [{ ball = 'A', to = [2, 0], over = [[0, 0]] }]";
    let explanation = first_explanation(scene);
    assert_eq!(explanation.title, "Impact of A and the pulley of string 0 at t = 0.4 s");
    assert_says(&explanation, &["n = (0, 1)", "= 4 N s"]);
    assert_series_is_legible(&explanation);
}

#[test]
fn the_height_of_a_bounce_is_not_predicted_under_drag() {
    let scene =
        "gravity = [0, -10]\nbox.floor = 0\nrestitution = 0.5\nball = [{ position = [0, 2], radius = 0.1 }]";
    let count = |scene: &str| first_explanation(scene).steps.len();
    assert_eq!(count(&format!("drag = 0.1\n{scene}")), count(scene) - 1);
}
