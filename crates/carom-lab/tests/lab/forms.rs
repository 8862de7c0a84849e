//! Choices under Build that can be taken back.

use carom_draw::kit::Controls;
use carom_lab::{Editor, Part, english};

use crate::{editor, gallery_scene, scene, view};

const ROOM: &str = "box = { left = 0, right = 4, floor = 0, ceiling = 2 }
rail = [{ points = [[2, 0], [2, 2]] }]
ball = [{ position = [1, 1], radius = 0.1 }]
";

#[test]
fn a_door_can_start_closed_or_open_or_be_no_door() {
    let words = english();
    let timed = format!("{ROOM}change = [{{ time = 3, set = {{ friction = 1 }} }}]");
    for mut editor in [editor(ROOM), editor(&timed), Editor::new(gallery_scene("free-expansion"))] {
        editor.select(Part::with_id("rail/0"));
        let others = scene(&editor).changes.iter().filter(|change| change.set[0].0 == "friction").count();
        let choices =
            [("closed", Some(0.0)), ("open", Some(1.0)), ("closed", Some(0.0)), ("closed", Some(0.0))];
        let doors = choices.map(|(state, switch)| (format!("door_{state}"), switch));
        for (choice, switch) in doors.into_iter().chain([("no_door".to_owned(), None)]) {
            editor.set("/rail/0/door", &choice, &words).unwrap();
            let mut world = editor.draft().world().clone();
            let controls = Controls::new(&world, None).unwrap();
            world.advance_to(1.0).unwrap();
            assert_eq!(
                controls.list(&world, &words).first().map(|door| door.value),
                switch,
                "{}",
                editor.text()
            );
            let mut fields = editor.part_form(&words).into_iter().flat_map(|section| section.fields);
            assert_eq!(fields.find(|field| field.path == "/rail/0/door").unwrap().value, choice);
        }
        assert_eq!(scene(&editor).changes.len(), others, "{}", editor.text());
    }
}

#[test]
fn a_side_that_no_longer_does_anything_can_wrap() {
    let (mut editor, words) = (editor(ROOM), english());
    for (key, value) in [("frequency", "2"), ("amplitude", "0.1")] {
        editor.set(&format!("/side/floor/{key}"), value, &words).unwrap();
    }
    assert!(editor.set("/box/periodic_y", "true", &words).is_err());
    editor.set("/side/floor/amplitude", "0", &words).unwrap();
    editor.set("/box/periodic_y", "true", &words).unwrap();
    assert_eq!(scene(&editor).sides.wraps(), [false, true]);
}

#[test]
fn leaving_the_line_gives_back_the_gravity_that_it_took_and_no_other() {
    let mut editor = Editor::new(gallery_scene("two-balls"));
    editor.keep_on_line(true, view(&editor)).unwrap();
    editor.set("/ball/0/mass", "3", &english()).unwrap();
    assert_eq!(scene(&editor).gravity, [0.0; 2]);
    editor.keep_on_line(false, view(&editor)).unwrap();
    assert_eq!((scene(&editor).gravity, scene(&editor).balls[0].mass), ([0.0, -9.81], 3.0));

    editor.open(gallery_scene("head-on").text()).unwrap();
    editor.keep_on_line(false, view(&editor)).unwrap();
    assert_eq!(scene(&editor).gravity, [0.0; 2]);
}

#[test]
fn a_string_that_becomes_a_rod_keeps_its_slider_and_its_result() {
    let teaching = "string = [{ ball = 0, to = [1, 1.5] }]
slider = [{ key = 'string.0.length', range = [0.2, 0.8] }]
result = [{ of = 'string.0.tension' }]";
    let mut editor = editor(&format!("{ROOM}{teaching}"));
    editor.select(Part::with_id("string/0"));
    editor.exchange_joint().unwrap();
    assert_eq!(
        [&scene(&editor).sliders[0].key, &scene(&editor).results[0].of],
        ["rod.0.length", "rod.0.tension"]
    );
    editor.slide(0, 0.75).unwrap();
    assert_eq!(scene(&editor).balls[0].position, [1.0, 0.75]);
}

#[test]
fn the_field_of_a_timed_change_does_not_speak_of_the_start() {
    let editor = editor(&format!("{ROOM}change = [{{ time = 3, set = {{ side.floor.temperature = 1 }} }}]"));
    let mut fields = editor.world_form(&english()).into_iter().flat_map(|section| section.fields);
    let field = fields.find(|field| field.path.starts_with("/change/0/set")).unwrap();
    assert_eq!(field.label, "Floor: Temperature kT (J)");
}
