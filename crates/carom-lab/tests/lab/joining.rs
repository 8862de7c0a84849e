//! Building with strings, rods, bursts and sticky balls.

use carom::scene::End;
use carom_draw::Stage;
use carom_lab::{Bench, Draft, Editor, Field, Kind, Part, english};
use glam::DVec2;

use crate::{Run, assert_near, bench, drag, editor, gallery_scene, german, scene, view};

/// Shown at 200 pixels to the metre.
const ROOM: &str = "gravity = [0, -10]
view = [[0, 0], [4, 3]]
box.floor = 0

[[ball]]
name = 'A'
position = [1, 1]
radius = 0.2

[[ball]]
name = 'B'
position = [3, 1]
radius = 0.2

[[ball]]
position = [3, 0.2]
radius = 0.2
";

const JOINED: &str = "
# one
[[string]] # two
ball = 'A' # three
to = [1, 2]

[[rod]]
ball = 'B'
to = 'A' # four
length = 2

[[rod]]
ball = '2'
to = 'B'

# five
[[burst]]
time = 1
balls = [
  'A', # six
  'B', # seven
  '2', # eight
]
energy = 3
";

fn room(more: &str) -> (Bench, Stage) {
    bench(Draft::open(&format!("{ROOM}{more}")).unwrap())
}

fn select(editor: &mut Editor, id: &str) {
    editor.select(Part::with_id(id));
}

fn set(editor: &mut Editor, path: &str, typed: &str) {
    editor.set(path, typed, &english()).unwrap();
}

fn field(editor: &Editor, label: &str) -> Field {
    let mut fields = editor.part_form(&english()).into_iter().flat_map(|section| section.fields);
    fields.find(|field| field.label == label).unwrap()
}

fn ball(name: &str) -> End {
    End::Ball(name.to_owned())
}

/// It lies 34 pixels beyond the rim, up and to the right.
fn loose_end(centre: [f64; 2]) -> [f64; 2] {
    centre.map(|length| length + 0.37 / 2f64.sqrt())
}

#[test]
fn a_ball_is_tied_by_dragging_its_loose_end_to_a_point_or_a_ball_and_each_is_one_undo() {
    let (mut bench, stage) = room("");
    select(&mut bench.editor, "ball/0");
    drag(&mut bench, &stage, loose_end([1.0, 1.0]), [1.01, 2.49]);
    assert_eq!(bench.editor.text(), format!("{ROOM}\n[[string]]\nball = \"A\"\nto = [1, 2.5]\n"));
    assert_eq!(bench.editor.selected(), Part::with_id("string/0"));

    select(&mut bench.editor, "ball/1");
    drag(&mut bench, &stage, loose_end([3.0, 1.0]), [3.1, 0.25]);
    let string = &scene(&bench.editor).strings[1];
    assert_eq!((&*string.ball, &string.to), ("B", &ball("2")));
    (0..2).for_each(|_| bench.editor.undo().unwrap());
    assert_eq!(bench.editor.text(), ROOM);
}

#[test]
fn a_loose_end_that_is_dropped_on_its_own_ball_ties_nothing() {
    let (mut bench, stage) = room("");
    select(&mut bench.editor, "ball/0");
    assert!(bench.take(&stage, stage.camera().pixel(loose_end([1.0, 1.0])), 10.0));
    bench.drag(&stage, stage.camera().pixel([1.05, 1.0]));
    assert_eq!(bench.editor.text(), ROOM);
}

#[test]
fn an_anchor_is_dragged_to_another_point_on_to_a_ball_and_off_it_again() {
    let (mut bench, stage) = room("[[rod]]\nball = 'A'\nto = [1, 2]\nlength = 1");
    let rod = |bench: &Bench| (scene(&bench.editor).rods[0].to.clone(), scene(&bench.editor).rods[0].length);
    drag(&mut bench, &stage, [1.0, 2.0], [1.0, 2.5]);
    assert_eq!(rod(&bench), (End::Point([1.0, 2.5]), Some(1.5)));
    bench.nudge(&stage, DVec2::NEG_Y, false).unwrap();
    assert_eq!(rod(&bench), (End::Point([1.0, 2.45]), Some(1.45)));
    drag(&mut bench, &stage, [1.0, 2.45], [3.0, 1.1]);
    assert_eq!(rod(&bench), (ball("B"), Some(2.0)));
    assert!(bench.nudge(&stage, DVec2::X, false).is_err());
    drag(&mut bench, &stage, [2.8, 1.0], [2.0, 1.0]);
    assert_eq!(rod(&bench), (End::Point([2.0, 1.0]), Some(1.0)));
}

#[test]
fn a_click_selects_a_joint_or_a_bursts_star_and_delete_takes_only_that() {
    let (mut bench, stage) = room(JOINED);
    for (point, id) in [([7.0 / 3.0, 2.2 / 3.0], "burst/0"), ([2.0, 1.0], "rod/0"), ([1.0, 1.6], "string/0")]
    {
        assert!(bench.take(&stage, stage.camera().pixel(point), 10.0));
        assert_eq!(bench.editor.selected(), Part::with_id(id));
        bench.editor.remove().unwrap();
    }
    let scene = scene(&bench.editor);
    assert_eq!([scene.balls.len(), scene.strings.len(), scene.rods.len(), scene.bursts.len()], [3, 0, 1, 0]);
}

#[test]
fn a_dragged_ball_keeps_to_a_typed_length_and_a_string_may_go_slack() {
    for (kind, inside) in [("rod", [1.0, 1.0]), ("string", [1.0, 1.5])] {
        let (mut bench, stage) = room(&format!("[[{kind}]]\nball = 'A'\nto = [1, 2]\nlength = 1"));
        drag(&mut bench, &stage, [1.0, 1.0], [2.2, 1.1]);
        assert_near(&scene(&bench.editor).balls[0].position, &[1.8, 1.4]);
        drag(&mut bench, &stage, [1.8, 1.4], [1.0, 1.5]);
        assert_near(&scene(&bench.editor).balls[0].position, &inside);
        assert!(bench.editor.text().ends_with("length = 1\n"), "{}", bench.editor.text());
    }
}

#[test]
fn a_length_follows_a_typed_position_and_a_typed_length_moves_what_hangs_from_it() {
    let mut editor = room(JOINED).0.editor;
    set(&mut editor, "/ball/0/position/0", "0.5");
    assert_eq!(scene(&editor).rods[0].length, Some(2.5));
    set(&mut editor, "/ball/0/position/0", "1");
    set(&mut editor, "/string/0/length", "1/2 m");
    let positions: Vec<[f64; 2]> = scene(&editor).balls.iter().map(|ball| ball.position).collect();
    assert_eq!(positions, [[1.0, 1.5], [3.0, 1.5], [3.0, 0.7]]);
    let refusal = editor.set("/rod/1/length", "5", &english()).unwrap_err().say(&english());
    assert!(refusal.contains("no room for the ball"), "{refusal}");
}

#[test]
fn joints_and_bursts_follow_their_balls_through_renaming_and_deleting_and_no_comment_goes() {
    let mut editor = room(JOINED).0.editor;
    let check = |editor: &Editor, rod: (&str, &str), burst: &[&str]| {
        let (scene, text) = (scene(editor), editor.text());
        let last = scene.rods.last().unwrap();
        assert_eq!((&*last.ball, &last.to), (rod.0, &ball(rod.1)), "{text}");
        assert_eq!(scene.bursts[0].balls, burst, "{text}");
        assert_eq!(text.matches('#').count(), 8, "{text}");
    };
    set(&mut editor, "/ball/1/name", "bob");
    check(&editor, ("2", "bob"), &["A", "bob", "2"]);
    set(&mut editor, "/ball/1/name", "");
    check(&editor, ("2", "1"), &["A", "1", "2"]);
    assert!(editor.set("/ball/0/name", "2", &english()).is_err());
    select(&mut editor, "ball/0");
    editor.remove().unwrap();
    check(&editor, ("1", "0"), &["0", "1"]);
    assert_eq!([scene(&editor).strings.len(), scene(&editor).rods.len()], [0, 1]);
    select(&mut editor, "ball/1");
    editor.remove().unwrap();
    assert!(scene(&editor).rods.is_empty() && scene(&editor).bursts.is_empty());
    assert_eq!(editor.text().matches('#').count(), 8);
}

#[test]
fn a_joint_on_a_ball_of_a_fill_stays_on_it_when_the_numbers_shift() {
    let fill = "[[fill]]\ncount = 2\nradius = 0.1\nregion = [[0, 2.5], [4, 3]]\n";
    let mut editor = room(&format!("{fill}{fill}[[string]]\nball = '6'\nto = 'A'")).0.editor;
    let tied = |editor: &Editor| scene(editor).strings.first().map(|string| string.ball.clone());
    editor.add(Kind::Ball, view(&editor)).unwrap();
    assert_eq!(tied(&editor).unwrap(), "7");
    set(&mut editor, "/fill/0/count", "4");
    assert_eq!(tied(&editor).unwrap(), "9");
    select(&mut editor, "fill/0");
    editor.remove().unwrap();
    assert_eq!(tied(&editor).unwrap(), "5");
    set(&mut editor, "/fill/0/count", "1");
    assert_eq!(tied(&editor), None);
}

#[test]
fn fields_alone_make_a_double_pendulum() {
    let mut editor = editor(ROOM);
    select(&mut editor, "ball/0");
    editor.add(Kind::Rod, view(&editor)).unwrap();
    assert!(matches!(scene(&editor).rods[0].to, End::Point([1.0, y]) if y > 1.5));
    editor.add(Kind::String, view(&editor)).unwrap();
    for (label, choice) in [("From", "Ball B"), ("To", "Ball A")] {
        let Field { path, choices, .. } = field(&editor, label);
        set(&mut editor, &path, &choices.iter().find(|each| each[1] == choice).unwrap()[0]);
    }
    assert!(field(&editor, "From").choices.iter().all(|choice| choice[1] != "Ball A"));
    assert_eq!(field(&editor, "Length (m)").placeholder, "2, as placed");
    editor.exchange_joint().unwrap();
    let (scene, selected) = (scene(&editor), editor.selected());
    assert_eq!((scene.strings.len(), &*scene.rods[1].ball, &scene.rods[1].to), (0, "B", &ball("A")));
    assert_eq!(selected, Part::with_id("rod/1"));
}

#[test]
fn a_burst_is_added_to_touching_balls_and_keeps_at_least_two() {
    let mut editor = editor(&ROOM.replace("[3, 1]", "[3, 0.6]").replace("-10", "0"));
    editor.add(Kind::Burst, view(&editor)).unwrap();
    assert_eq!(scene(&editor).bursts[0].balls, ["B", "2"]);
    let [a, b] = ["Ball A", "Ball B"].map(|label| field(&editor, label).path);
    let refusal = editor.set(&b, "false", &german()).unwrap_err().say(&german());
    assert_eq!(refusal, "Eine Explosion braucht mindestens zwei verschiedene Kugeln.");
    for (path, typed) in [(&*a, "true"), (&b, "false"), ("/burst/0/energy", "4 J"), ("/burst/0/time", "1/2")]
    {
        set(&mut editor, path, typed);
    }
    assert_eq!(scene(&editor).bursts[0].balls, ["A", "2"]);
    assert_near(&[0.4, 0.5].map(|time| Run::to(editor.text(), time).playback.world().work()), &[0.0, 4.0]);
}

#[test]
fn a_joint_or_a_burst_without_balls_says_what_to_add() {
    let mut editor = Editor::new(gallery_scene("empty-room"));
    for (kind, cause) in [(Kind::String, "Add a single ball"), (Kind::Burst, "two single balls")] {
        assert!(editor.add(kind, view(&editor)).unwrap_err().say(&english()).contains(cause));
    }
}

#[test]
fn a_ball_or_a_fill_is_sticky_like_the_scene_unless_it_is_told_otherwise() {
    let mut editor = editor(ROOM);
    editor.add(Kind::Fill, view(&editor)).unwrap();
    let sticky = |editor: &Editor| [0, 1, 3].map(|ball| editor.draft().world().balls()[ball].is_sticky);
    set(&mut editor, "/fill/0/sticky", "true");
    assert_eq!(sticky(&editor), [false, false, true]);
    set(&mut editor, "/sticky", "true");
    select(&mut editor, "ball/0");
    assert_eq!(field(&editor, "Sticks to other balls").value, "true");
    set(&mut editor, "/ball/0/sticky", "false");
    assert_eq!(sticky(&editor), [false, true, true]);
    set(&mut editor, "/ball/0/sticky", "true");
    set(&mut editor, "/sticky", "false");
    assert_eq!(sticky(&editor), [false, false, true]);
}

#[test]
fn a_length_is_measured_across_the_side_of_a_periodic_box() {
    let mut editor = editor(
        "box = {left = 0, right = 4, floor = 0, ceiling = 3, periodic = true}
        ball = [{position = [0.5, 1], radius = 0.2}, {position = [3.5, 1], radius = 0.2}]
        rod = [{ball = '0', to = '1', length = 1}]",
    );
    set(&mut editor, "/ball/0/position/0", "0.75");
    assert_eq!(scene(&editor).rods[0].length, Some(1.25));
}
