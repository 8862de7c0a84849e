//! What a page's script and prose can do with a figure: keys, quantities, labels, and the view that follows.

use carom::scene::{SceneResult, When};
use carom_draw::kit::{Aim, Playable, Player};
use carom_draw::reading::Amount;
use carom_draw::{Animation, Layers, Picture, Playback, Progress, Stage, Theme, Words};
use serde_json::json;

use crate::world;

/// A meets B after 1 s.
const PAIR: &str = "view = [[0, 0], [6, 3]]
ball = [
  { name = 'A', position = [1, 1.5], velocity = [1, 0], radius = 0.5 },
  { name = 'B', position = [3, 1.5], radius = 0.5 },
]
";

fn player(text: &str) -> Player {
    let mut player = Player::new(world(text), Words::english());
    player.resize([662.0, 1000.0]);
    player
}

fn go_to(player: &mut Player, time: f64) {
    player.playback.seek(time);
    while player.step().unwrap() == Progress::Working {}
}

fn result(of: &str, when: Option<&str>) -> SceneResult {
    let mut result = SceneResult::default();
    (result.of, result.when) = (of.to_owned(), when.map(|when| When::Named(when.to_owned())));
    result
}

#[track_caller]
fn assert_reads(player: &mut Player, of: &str, when: Option<&str>, expected: f64) {
    let amount = player.read(&result(of, when)).unwrap();
    assert!(matches!(amount, Some(Amount::Number(it)) if (it - expected).abs() < 1e-9), "{of}: {amount:?}");
}

fn texts(picture: &Picture) -> Vec<String> {
    picture.labels.iter().map(|label| label.text.replace('\u{a0}', " ")).collect()
}

#[test]
fn a_key_that_cannot_change_in_a_run_starts_it_again() {
    let mut player = player(PAIR);
    go_to(&mut player, 2.0);
    assert_eq!(player.set_value("A.mass", json!(3)), Ok(true));
    assert_eq!((player.playback.world().time(), player.value("A.mass")), (0.0, Ok(json!(3.0))));
    assert_reads(&mut player, "B.speed", Some("after 1"), 2.0 * 3.0 / 4.0);
    go_to(&mut player, 2.0);
    assert_eq!(player.set_value("A.mass", json!(3)), Ok(false));
    assert_eq!(player.playback.world().time(), 2.0);
}

#[test]
fn a_key_that_can_change_leaves_the_run_going_and_outlasts_it() {
    let mut player = player(PAIR);
    go_to(&mut player, 2.0);
    player.set_value("restitution", json!(0.5)).unwrap();
    assert_reads(&mut player, "time", None, 2.0);
    assert_reads(&mut player, "restitution", None, 0.5);
    assert_reads(&mut player, "B.speed", None, 1.0);
    assert_reads(&mut player, "B.speed", Some("after 1"), 0.75);
    player.reset();
    player.set_value("A.mass", json!(2)).unwrap();
    go_to(&mut player, 2.0);
    assert_reads(&mut player, "B.speed", None, 1.5 * 2.0 / 3.0);
}

#[test]
fn a_refused_value_changes_nothing_and_says_why() {
    let mut player = player(PAIR);
    go_to(&mut player, 0.5);
    let refusals =
        [("A.mas", json!(1), "mass"), ("A.mass", json!(-1), "positive"), ("restitution", json!(2), "0 to 1")];
    for (key, value, cause) in refusals.into_iter().chain([("gravity", json!("down"), "pair")]) {
        let message = player.set_value(key, value).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!((player.playback.world().time(), player.value("restitution")), (0.5, Ok(json!(1.0))));
    assert!(player.read(&result("B.sped", None)).unwrap_err().contains("B.sped"));
    assert_eq!(player.read(&result("B.speed", Some("after 2"))), Ok(None));
}

#[test]
fn a_far_result_is_found_in_slices_and_has_the_value_of_a_plain_run() {
    let gas = "box = { left = 0, right = 4, floor = 0, ceiling = 3 }\nfill = [{ count = 400, radius = 0.04, speed = 1 }]";
    let (mut player, mut plain, wanted) = (player(gas), world(gas), result("impacts", Some("20")));
    plain.advance_to(20.0).unwrap();
    let impacts = plain.impact_counts().total();
    let mut slices = 0;
    while player.outcome(&wanted).unwrap().is_pending {
        player.results().search_further();
        slices += 1;
    }
    assert!(slices >= impacts / 10_000 - 1 && slices > 1, "{slices} slices for {impacts} impacts");
    assert_reads(&mut player, "impacts", Some("20"), impacts as f64);
}

#[test]
fn a_label_has_the_values_of_the_run_and_stays_text() {
    let labels = "label = [
  { ball = 'B', text = 'now {B.speed}' },
  { position = [3, 2.6], text = '<b> & then {B.speed, after 1}' },
]";
    let mut player = player(&format!("{PAIR}{labels}"));
    let at_start = texts(&player.picture(None));
    assert!(at_start.contains(&"now 0 m/s".to_owned()) && at_start.contains(&"<b> & then 1 m/s".to_owned()));
    player.set_value("A.mass", json!(3)).unwrap();
    go_to(&mut player, 2.0);
    let picture = player.picture(None);
    let beside = picture.labels.iter().find(|label| label.text.starts_with("now 1.5")).unwrap();
    assert!((beside.at[0] - player.stage.pixel([4.5, 1.5])[0]).abs() < 60.0, "{beside:?}");
    assert!(picture.to_svg(Theme::Light, "").contains("&lt;b&gt; &amp; then 1.5"));
}

#[test]
fn an_animation_has_each_text_of_a_label_in_turn() {
    let mut world = world(&format!("{PAIR}label = [{{ ball = 'B', text = 'v = {{B.speed}}' }}]"));
    let mut animation = Animation::new(Stage::new(&world, 640.0), &world, 2.0);
    while animation.advance(&mut world).unwrap() {}
    let svg = animation.to_svg(&world, 1.0, Theme::Light, "", &Words::english()).replace('\u{a0}', " ");
    assert_eq!([svg.matches("v = 0 m/s").count(), svg.matches("v = 1 m/s").count()], [1, 1]);
}

#[test]
fn the_view_keeps_in_sight_what_it_follows() {
    for (follow, kept) in [("B", &[1][..]), ("all", &[0, 1])] {
        let mut player = player(&format!("follow = '{follow}'\n{PAIR}"));
        for time in [0.0, 3.4, 3.6, 4.0, 8.0, 1000.0, 0.0] {
            go_to(&mut player, time);
            let picture = player.picture(None);
            for &ball in kept {
                let [x, _] = player.playback.world().balls()[ball].position;
                let [left, right] = [x - 0.5, x + 0.5].map(|edge| player.stage.pixel([edge, 1.5])[0]);
                assert!(0.0 <= left && right <= picture.width, "{follow} at {time}: {left} to {right}");
                // One ball is followed at the same scale, of 100 pixels to the metre.
                assert!(follow == "all" || (right - left - 100.0).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn a_thrown_ball_flies_on_from_the_hand_and_the_throw_replays() {
    let mut player = player(&format!("gravity = [0, -10]\nthrowable = true\n{PAIR}"));
    player.playback.grab(1).unwrap();
    player.playback.drag_held(1, [4.0, 1.0]).unwrap();
    player.playback.throw(1, [1.0, 5.0]).unwrap();
    assert_eq!(player.value("B.velocity.y"), Ok(json!(5.0)));
    assert_reads(&mut player, "B.position.y", Some("top of B"), 1.0 + 25.0 / 20.0);
    go_to(&mut player, 0.5);
    let mut again = Playback::new(player.playback.start().clone());
    again.load(serde_json::from_str(&serde_json::to_string(&player.playback.replay()).unwrap()).unwrap());
    while again.step().unwrap() == Progress::Working {}
    assert_eq!(again.world().balls()[1].position, [4.5, 2.25]);
}

#[test]
fn a_cue_strikes_away_from_where_it_is_pulled_and_harder_from_farther() {
    let world = world(&PAIR.replace("name = 'A',", "name = 'A', cue = true,"));
    let velocity = |point: [f64; 2]| Aim::pulled_to(&world, 0, point.into()).unwrap().velocity().to_array();
    // Each metre beyond the ball's rim gives 6 m/s, up to twice the view's 6 m in a second.
    assert_eq!(velocity([0.8, 1.5]), [0.0, 0.0]);
    assert_eq!(velocity([0.0, 1.5]), [3.0, 0.0]);
    assert_eq!(velocity([1.0, 3.0]), [0.0, -6.0]);
    assert_eq!(velocity([100.0, 1.5]), [-12.0, 0.0]);
}

#[test]
fn every_look_stays_inside_the_true_outline_and_that_is_drawn() {
    for look in ["car", "cart", "planet", "moon", "pool"] {
        let text = format!(
            "view = [[0, 0], [6, 3]]\nball = [{{ position = [3, 1.5], radius = 1, velocity = [1, 2], look = '{look}' }}]"
        );
        let (plain, world) = (world(&text.replace(look, "plain")), world(&text));
        let stage = Stage::new(&world, 662.0);
        let draw = |world| stage.picture(&Playback::new(world), Layers::default(), &Words::english()).shapes;
        let ([x, y], of_plain, shapes) = (stage.pixel([3.0, 1.5]), draw(plain), draw(world));
        let added: Vec<_> = shapes.iter().filter(|shape| !of_plain.contains(shape)).collect();
        assert!(!added.is_empty(), "{look}");
        for shape in added {
            let stride = if shape.form == carom_draw::Form::Discs { 3 } else { 2 };
            for point in shape.numbers.chunks(stride) {
                let reach = libm::hypot(f64::from(point[0]) - x, f64::from(point[1]) - y)
                    + point.get(2).map_or(0.0, |&it| f64::from(it));
                assert!(reach <= 100.5, "{look} reaches {reach} pixels from its centre");
            }
        }
        assert!(
            shapes.iter().any(|shape| shape.pen.width > 0.0 && shape.numbers == [x as f32, y as f32, 100.0]),
            "{look}"
        );
    }
}
