//! The text as typed, with its comments, is what is edited, undone and stored.

use carom_lab::{Editor, Field, Kind, Part, english};

use crate::{PAIR, bench, drag, editor, german, scene, view};

fn reloaded(editor: &Editor) -> Editor {
    let mut fresh = crate::editor("");
    fresh.restore(serde_json::from_str(&serde_json::to_string(&editor.save()).unwrap()).unwrap(), &english());
    fresh
}

fn field(editor: &Editor, path: &str) -> Field {
    let sections = [editor.part_form(&german()), editor.world_form(&german())].concat();
    sections.into_iter().flat_map(|section| section.fields).find(|field| field.path == path).unwrap()
}

#[test]
fn a_text_with_a_mistake_is_kept_through_tools_undo_another_scene_and_a_reload() {
    let typed = format!("{PAIR}[[ball]]\nradus = 0.25\n");
    let (mut bench, stage) = bench(editor(PAIR).draft().clone());
    assert_eq!(bench.editor.retype(&typed).unwrap_err().line(), Some(16));
    drag(&mut bench, &stage, [2.0, 0.0], [3.0, 0.0]);
    let mut editor = bench.editor;
    assert!(
        editor.add(Kind::Peg, view(&editor)).is_err() && editor.set("/friction", "1", &english()).is_err()
    );
    assert_eq!((editor.text(), editor.draft().text()), (&*typed, PAIR));

    editor.undo().unwrap();
    assert_eq!((editor.text(), editor.mistake()), (PAIR, None));
    let mut editor = reloaded(&editor);
    editor.redo().unwrap();
    for leave in [|editor: &mut Editor| editor.open("title = 'Other'").unwrap(), Editor::drop_mistake] {
        leave(&mut editor);
        assert!(editor.mistake().is_none());
        editor = reloaded(&editor);
        editor.undo().unwrap();
        assert_eq!((editor.text(), editor.draft().text()), (&*typed, PAIR));
    }
}

#[test]
fn undo_reaches_what_was_typed_over_erased_or_undone() {
    let mut editor = editor("# a");
    for text in ["# ab", "# abc", "# ab", "# a", "# ax", "# y", "# yz"] {
        editor.retype(text).unwrap();
    }
    editor.undo().unwrap();
    editor.retype("# ax!").unwrap();
    let mut past = Vec::new();
    while editor.can_undo_and_redo()[0] {
        editor.undo().unwrap();
        past.push(editor.text().to_owned());
    }
    assert_eq!(past, ["# ax", "# yz", "# ax", "# a", "# abc", "# a"]);
}

#[test]
fn a_reload_keeps_a_field_that_was_not_left_and_keeps_redo_and_the_switches() {
    let mut editor = editor(PAIR);
    editor.keep_on_line(false, view(&editor)).unwrap();
    editor.set("/restitution", "0.1", &english()).unwrap();
    editor.undo().unwrap();
    editor.select(Part::with_id("ball/1"));
    editor.type_in("/ball/1/mass", "7");
    let mut editor = reloaded(&editor);
    assert_eq!((scene(&editor).balls[1].mass, editor.is_on_line()), (7.0, false));
    editor.redo().unwrap();
    assert_eq!(scene(&editor).restitution, 0.1);
}

#[test]
fn a_refused_value_stays_in_its_field_until_there_is_room_for_it_and_no_longer() {
    let gas = "box = {left = 0, right = 4, floor = 0, ceiling = 3}\nfill = [{count = 100, radius = 0.05}]";
    let enter = |editor: &mut Editor, path: &str, typed: &str| {
        editor.type_in(path, typed);
        editor.hand_in_fields(&german());
    };
    let mut editor = editor(gas);
    editor.select(Part::with_id("fill/0"));
    enter(&mut editor, "/fill/0/count", "2000");
    let refused = field(&editor, "/fill/0/count");
    assert!(refused.value == "2000" && refused.refusal.unwrap().starts_with("Viele Kugeln 0: So viele"));
    enter(&mut editor, "/fill/0/radius", "0,01");
    assert_eq!((editor.draft().world().ball_count(), field(&editor, "/fill/0/count").refusal), (2000, None));

    enter(&mut editor, "/restitution", "7");
    editor.open(gas).unwrap();
    assert_eq!(field(&editor, "/restitution").value, "1");
}

#[test]
fn no_tool_deletes_a_comment() {
    let text = "# one
title = 'T' # two
description = \"\"\"a
# no comment\"\"\"
# three
gravity = [0, -9.81] # four
view = [[0, 0], [4, 3]]

# five
[[ball]] # six
position = [1, 2] # seven
radius = 0.2
# eight
held = true # nine

# ten
[[ball]]
position = [3, 2]
radius = 0.2

[[rail]]
points = [
  [0, 1], # eleven
  # twelve
  [2, 0], # thirteen
  [3, 0], # fourteen
]
# fifteen
";
    let comments = |text: &str| {
        text.lines().filter_map(|line| Some(line.split_once('#')?.1.to_owned())).collect::<Vec<_>>()
    };
    let (mut bench, stage) = bench(editor(text).draft().clone());
    drag(&mut bench, &stage, [1.0, 0.5], [1.5, 0.5]);
    assert!(bench.editor.text().contains("  [0.5, 1], # eleven\n  # twelve\n  [2.5, 0], # thirteen"));
    let tools: [fn(&mut Editor); 6] = [
        |editor| editor.resize_rail(false).unwrap(),
        |editor| editor.remove().unwrap(),
        |editor| editor.set("/title", "", &english()).unwrap(),
        |editor| editor.keep_on_line(true, view(editor)).unwrap(),
        |editor| editor.select(Part::with_id("ball/0")),
        |editor| editor.remove().unwrap(),
    ];
    for tool in tools {
        tool(&mut bench.editor);
        assert_eq!(comments(bench.editor.text()), comments(text), "{}", bench.editor.text());
    }
    let scene = scene(&bench.editor);
    assert_eq!(
        (scene.balls.len(), scene.gravity, scene.description.as_deref()),
        (1, [0.0; 2], Some("a\n# no comment"))
    );
}
