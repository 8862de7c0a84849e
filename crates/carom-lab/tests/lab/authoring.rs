use carom_lab::{Editor, Lesson, english};

use crate::student::{Reply, Student};
use crate::{PAIR, editor, scene};

fn fill_in(editor: &mut Editor, entries: &[(&str, &str)]) {
    for (path, typed) in entries {
        let forms = [editor.lesson_form(&[], &english()), editor.world_form(&english())].concat();
        assert!(
            forms.iter().flat_map(|section| &section.fields).any(|field| field.path == *path),
            "no form has {path}"
        );
        editor
            .set(path, typed, &english())
            .unwrap_or_else(|problem| panic!("{path}: {}", problem.say(&english())));
    }
}

#[test]
fn a_lesson_is_made_with_the_forms_alone() {
    let mut editor = editor(PAIR);
    editor.set("/lesson/+", "", &english()).unwrap();
    fill_in(
        &mut editor,
        &[
            ("/lesson/value/+", ""),
            ("/lesson/value/0/key", "B.mass"),
            ("/lesson/value/0/drawn", "true"),
            ("/lesson/value/0/range/1", "4"),
            ("/lesson/value/0/hidden", "true"),
            ("/lesson/step/0/text", "A has {A.mass}, and B {B.mass}. \"Why?\"\nThink."),
            ("/lesson/step/0/question/0/of", "B.mass"),
            ("/lesson/step/+", ""),
            ("/lesson/step/1/set/+", ""),
            ("/lesson/step/1/set/0/key", "restitution"),
            ("/lesson/step/1/set/0/to", "0"),
            ("/lesson/step/1/question/+", ""),
            ("/lesson/step/1/question/0/kind", "choice"),
            ("/lesson/step/1/question/0/choices/+", ""),
            ("/lesson/step/1/question/0/bounds/1", "3"),
            ("/lesson/step/1/question/0/bounds/0", "0,5"),
        ],
    );
    assert!(editor.text().contains("restitution = 0.5 # half"));
    let mut student = Student::begin(editor.draft().handout().unwrap().text(), "Student 1");
    let mass = student.scene().balls[1].mass;
    assert!((0.5..=4.0).contains(&mass));
    assert_eq!(student.page().text, "A has 2\u{a0}kg, and B ?. \"Why?\"\nThink.");
    assert_eq!(student.answer(0, &Reply::Numbers(vec![mass])).verdict, "Right.");
    student.course.turn(true).unwrap();
    // Together they go at 6 / (2 + m), which is from 1 to 2.4 m/s.
    assert_eq!(student.scene().restitution, 0.0);
    assert!(student.answer(1, &Reply::Choice(1)).is_right);

    fill_in(&mut editor, &[("/lesson/step/0/-", ""), ("/lesson/-", "")]);
    assert_eq!(scene(&editor), scene(&crate::editor(PAIR)));
}

#[test]
fn a_renamed_ball_keeps_its_sliders_results_and_questions() {
    let mut editor = Editor::new(crate::gallery_scene("lesson-mystery-mass"));
    fill_in(&mut editor, &[("/slider/+", ""), ("/result/+", "")]);
    let before = Lesson::of(scene(&editor)).unwrap().answers("", &english());
    for (path, name) in [("/ball/0/name", "cart"), ("/ball/1/name", "box 2")] {
        editor.set(path, name, &english()).unwrap();
    }
    assert_eq!(Lesson::of(scene(&editor)).unwrap().answers("", &english()), before);
    assert_eq!(
        [&*scene(&editor).sliders[1].key, &scene(&editor).results[0].of],
        ["cart.mass", "box 2.speed"]
    );
    assert!(!Student::begin(editor.text(), "1").page().text.contains('{'));
}

#[test]
fn a_new_lesson_gives_the_student_the_values_of_the_sliders() {
    let mut editor = Editor::new(crate::gallery_scene("head-on"));
    editor.slide(3, 0.5).unwrap();
    editor.set("/lesson/+", "", &english()).unwrap();
    let mut student = Student::begin(editor.draft().handout().unwrap().text(), "Student 1");
    let givens = [
        ["Mass of A", "1 kg"],
        ["Mass of B", "1 kg"],
        ["Velocity x of A", "1 m/s"],
        ["Restitution e", "0.5"],
    ];
    assert_eq!(student.page().givens, givens);
    // With equal masses, B leaves at (1 + e) u / 2.
    assert!(student.answer(0, &Reply::Numbers(vec![(1.0 + 0.5) / 2.0])).is_right);
}
