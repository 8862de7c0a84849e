//! Links, lessons and answer codes that release 0.1.0 wrote. Users have such files, so never edit or remake them.
//!
//! The files named `materials` have a scene with a restitution of 0.5 and a friction of 0.1, in which a rail, the
//! floor and four balls state higher values. In the release, a contact took the smaller value of its two bodies,
//! and a body without a value had the scene's. The lesson asks for the velocities of A, B and E after their impacts.

use carom::Scene;
use carom_lab::{Gallery, Lesson, MarkRow, Marking, Saved, english, link};
use serde_json::json;

use crate::student::{Reply, Student};
use crate::{Run, assert_near};

/// The velocity with which a ball leaves a level surface that it met at (3, -1) m/s, slipping throughout.
fn rebound(e: f64, friction: f64) -> [f64; 2] {
    [3.0 - friction * (1.0 + e), e]
}

fn mark(lesson: &str, code: &str) -> MarkRow {
    let mut marking = Marking::new(Lesson::of(&Scene::parse(lesson).unwrap()).unwrap(), code).unwrap();
    while marking.mark_next() {}
    marking.rows(&english()).remove(0)
}

#[test]
fn a_link_goes_on_with_the_restitution_and_friction_that_it_ran_with() {
    let address = include_str!("stored/materials.link");
    assert_eq!(link::decode_with(address).unwrap().1.view["panel"], "measure");
    let mut run = Run::of_link(address);
    assert_eq!(run.playback.world().time(), 0.5);
    run.seek(2.0);
    // The last two balls meet each other, and between equal masses the normal impulse is half as large.
    let impulse = (1.0 + 0.5) / 2.0;
    let expected = [
        rebound(0.5, 0.1),
        rebound(0.5, 0.1),
        rebound(0.7, 0.2),
        rebound(0.9, 0.3),
        rebound(0.5, 0.1),
        [3.0 - 0.1 * impulse, impulse - 1.0],
        [0.1 * impulse, -impulse],
    ];
    let velocities: Vec<f64> = run.playback.world().balls().iter().flat_map(|ball| ball.velocity).collect();
    assert_near(&velocities, expected.as_flattened());
}

#[test]
fn a_link_for_students_has_the_right_answers_that_it_had() {
    let text = link::decode(include_str!("stored/materials-lesson.link")).unwrap();
    let mut student = Student::begin(&text, "Student 1");
    assert_eq!(student.scene().balls[0].velocity, [3.0, -1.0]);
    for question in 0..3 {
        student.answer(question, &Reply::Numbers(rebound(0.5, 0.1).into()));
    }
    student.course.turn(true).unwrap();
    for code in [&student.page().code, include_str!("stored/materials-lesson.code")] {
        assert_eq!(mark(&text, code).marks, Some([3, 3]));
    }
}

/// Each row has a lesson, a student's name, a 1 or a 0 for each right or wrong answer, and the student's code.
#[test]
fn the_codes_of_every_built_in_lesson_get_the_marks_that_they_earned() {
    let rows: Vec<&str> = include_str!("stored/codes.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 16);
    for row in rows {
        let [lesson, name, answers, code] = row.split(',').collect::<Vec<_>>().try_into().unwrap();
        let marked = mark(Gallery::default().source(lesson).unwrap(), code);
        let earned: Vec<Option<bool>> = answers.chars().map(|answer| Some(answer == '1')).collect();
        assert_eq!((&*marked.name, marked.questions, &*marked.note), (name, earned, ""), "{row}");
    }
}

/// The lesson as its teacher saved it. Read today, the rail's own values act on A.
fn teachers_file() -> String {
    let text = link::decode(include_str!("stored/materials-lesson.link")).unwrap();
    text.strip_prefix("inherit_materials = true\n").unwrap().to_owned()
}

#[test]
fn a_code_is_marked_under_the_rule_for_materials_that_its_student_had() {
    let mut today = Student::begin(&teachers_file(), "Student 1");
    assert!(today.answer(0, &Reply::Numbers(rebound(0.9, 0.3).into())).is_right);
    for lesson in [teachers_file(), format!("inherit_materials = true\n{}", teachers_file())] {
        assert_eq!(mark(&lesson, include_str!("stored/materials-lesson.code")).marks, Some([3, 3]));
        assert_eq!(mark(&lesson, &today.page().code).marks, Some([1, 3]));
    }
}

#[test]
fn a_student_who_began_in_that_release_goes_on_with_its_materials() {
    let mut student = Student::begin(&teachers_file(), "Student 2");
    let lesson = &serde_json::to_value(student.course.attempt()).unwrap()["lesson"];
    student.course.merge(serde_json::from_value(json!({ "lesson": lesson, "name": "Student 1" })).unwrap());
    student.course.begin("Student 1").unwrap();
    assert!(student.answer(0, &Reply::Numbers(rebound(0.5, 0.1).into())).is_right);
    assert_eq!(mark(&teachers_file(), &student.page().code).marks, Some([1, 3]));
}

#[test]
fn stored_versions_and_unfinished_text_keep_their_materials_and_what_is_written_today_gains_nothing() {
    let text = teachers_file();
    let present = json!({ "text": format!("{text}typo"), "lastValid": text });
    let stored = json!({ "editor": { "present": present, "earlier": [{ "text": text }] } });
    let mut editor = crate::editor("");
    editor.restore(Saved::read(&stored.to_string()).unwrap(), &english());
    assert!(crate::scene(&editor).inherit_materials);
    editor.retype(&editor.text().replace("typo", "# Mended")).unwrap();
    for _ in 0..3 {
        assert!(crate::scene(&editor).inherit_materials);
        editor.undo().unwrap();
    }

    let saved = serde_json::to_string(&crate::editor(&text).save()).unwrap();
    editor.restore(Saved::read(&saved).unwrap(), &english());
    assert_eq!([editor.text(), &link::decode(&link::encode(&text).unwrap()).unwrap()], [&text; 2]);
}
