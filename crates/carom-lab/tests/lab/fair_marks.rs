//! A mark must come from knowing the answer: not from the page, a guess, a slip, or another student.

use carom::Scene;
use carom_draw::Playback;
use carom_lab::{Gallery, Lesson, Record, Review, english};

use crate::lessons::formulas;
use crate::student::{Reply, Student};
use crate::{PAIR, editor};

fn reviewed(text: &str) -> Review {
    let mut review = Review::new(Lesson::of(&Scene::parse(text).unwrap()).unwrap());
    while review.try_next() {}
    review
}

fn assert_warns(text: &str, expected: &[&str]) {
    let warnings = reviewed(text).warnings(&english());
    for wanted in expected {
        assert!(warnings.iter().any(|warning| warning.contains(wanted)), "no {wanted:?} in {warnings:#?}");
    }
}

const DRAWN_MASS: &str = "[[lesson.value]]\nkey = 'A.mass'\nrange = [0.5, 4]\n";
const SPEED_OF_B: &str = "[[lesson.step.question]]\nof = 'B.speed'\nwhen = 'after 1'\n";

#[test]
fn no_built_in_lesson_has_a_weakness_that_a_teacher_would_be_warned_of() {
    for (name, text) in crate::built_in_lessons() {
        let review = reviewed(text);
        assert_eq!((review.fault(), review.warnings(&english())), (None, Vec::new()), "{name}");
    }
}

/// The answers of a student who makes one of the usual mistakes in a step, each after its question's place there.
fn usual_mistakes(lesson: &str, step: usize, scene: &Scene) -> Vec<(usize, Vec<f64>)> {
    let mut mistakes = Vec::new();
    for (place, reply) in formulas(lesson, step, scene).into_iter().enumerate() {
        let Reply::Numbers(right) = reply else { continue };
        // A lost sign, a lost ½, a lost or stray root of two, and x for y.
        for factor in [-1.0, 2.0, 0.5, 2f64.sqrt(), 0.5f64.sqrt()] {
            mistakes.push((place, right.iter().map(|number| factor * number).collect()));
        }
        match (lesson, step, place, &right[..]) {
            (_, _, _, &[x, y]) => mistakes.push((place, vec![y, x])),
            ("lesson-crossing", 1, 0, &[angle]) => mistakes.push((place, vec![90.0 - angle])),
            // The share that is lost, and the share for a crash on a line with B at rest.
            ("lesson-crossing", 1, 1, &[kept]) => {
                let [a, b] = [0, 1].map(|ball| scene.balls[ball].mass);
                mistakes.extend([100.0 - kept, 100.0 * a / (a + b)].map(|wrong| (place, vec![wrong])));
            }
            // The speed of a ball that slides.
            ("lesson-rolling", 1, 0, &[speed]) => mistakes.push((place, vec![speed * 1.4f64.sqrt()])),
            // Equal shares of the energy.
            ("lesson-recoil", 2, ..) => mistakes.push((place, vec![scene.bursts[0].energy / 2.0])),
            _ => {}
        }
    }
    mistakes
}

#[test]
fn the_usual_mistakes_earn_no_mark_in_a_built_in_lesson() {
    for (lesson, _) in crate::built_in_lessons() {
        for number in 0..if ["lesson-gas", "lesson-oscillation"].contains(&lesson) { 2 } else { 25 } {
            let mut student = Student::of_built_in(lesson, &format!("Student {number}"));
            for step in 0..student.page().steps {
                let (first, right) =
                    (student.page().questions[0].index, formulas(lesson, step, student.scene()));
                for (place, wrong) in usual_mistakes(lesson, step, student.scene()) {
                    // Nothing can tell a slip from the answer where that is zero.
                    let is_zero = wrong.iter().all(|number| number.abs() < 0.05);
                    let page = student.clone().answer(first + place, &Reply::Numbers(wrong.clone()));
                    assert!(is_zero || !page.is_right, "{lesson}, student {number}, step {step}: {wrong:?}");
                }
                right.iter().zip(first..).for_each(|(reply, question)| drop(student.answer(question, reply)));
                student.course.turn(true).unwrap();
            }
        }
    }
}

#[test]
fn a_teacher_is_warned_of_each_weakness() {
    let crossing = include_str!("../../scenes/released/lesson-crossing.toml");
    assert_warns(crossing, &["x and y swapped", "Question 4: A blind guess of 4", "the rest up to 100%"]);
    let lesson = |steps: &str| format!("{PAIR}{DRAWN_MASS}[[lesson.step]]\n{steps}");
    assert_eq!(reviewed(&lesson(SPEED_OF_B)).warnings(&english()), [""; 0]);
    assert_warns(&format!("{PAIR}[[lesson.step]]\n{SPEED_OF_B}"), &["the same values"]);
    assert_warns(
        &lesson(&format!("{SPEED_OF_B}within = 10")),
        &["blind guess", "wrong sign", "half the answer"],
    );
    assert_warns(&lesson("[[lesson.step.question]]\nof = 'A.mass'"), &["already on the page"]);
    let twice = format!(
        "{SPEED_OF_B}working = '{{B.velocity.x, after 1}}'\n[[lesson.step]]\npredict = true\n{SPEED_OF_B}"
    );
    assert_warns(
        &lesson(&twice),
        &["Question 2: Its answer is already on the page", "Step 2: It asks for a prediction"],
    );
}

#[test]
fn a_lesson_that_would_fail_for_some_students_is_not_handed_out() {
    let refusal = |rest: &str| {
        let text = format!("{PAIR}{rest}\n{SPEED_OF_B}");
        let refusal = editor(&text).draft().handout().err().map(|problem| problem.say(&english()));
        assert_eq!(refusal, reviewed(&text).fault().map(|problem| problem.say(&english())));
        refusal.unwrap_or_default()
    };
    // One student in four hundred would draw a mass of zero.
    let from_zero = refusal("[[lesson.value]]\nkey = 'A.mass'\nrange = [0, 4]\nstep = 0.01\n[[lesson.step]]");
    assert!(from_zero.contains("cannot start for a student who gets A.mass = 0."), "{from_zero}");
    for typo in ["{A.Mass}", "{C.mass}", "{kinetik}", "{B.speed, afer 1}", "{kinetic, after 1, %}"] {
        let text = format!("[[lesson.step]]\ntext = {{ en = 'Fine', de = 'Sie hat {typo}.' }}");
        assert!(refusal(&text).starts_with(&format!("Step 1: {typo} names no value")), "{typo}");
    }
    assert_eq!(refusal("[[lesson.step]]\ntext = 'v_{x} is in {1, 2} or {0.5}, and m = {A.mass}'"), "");
}

#[test]
fn nothing_is_worked_out_while_a_question_of_the_step_is_open() {
    for (lesson, _) in crate::built_in_lessons() {
        let mut student = Student::of_built_in(lesson, "Student 1");
        for step in 0..student.page().steps {
            let (first, replies) =
                (student.page().questions[0].index, formulas(lesson, step, student.scene()));
            for (reply, question) in replies.iter().zip(first..) {
                for page in student.page().questions {
                    let has_number = page.verdict.contains(|letter: char| letter.is_ascii_digit());
                    assert!(
                        page.working.is_empty() && page.impact.is_none() && !has_number,
                        "{lesson}: {page:?}"
                    );
                }
                for wrong in [reply.spoiled(), reply.spoiled().spoiled()] {
                    student.answer(question, &wrong);
                }
            }
            assert!(student.page().questions.iter().all(|page| !page.working.is_empty()), "{lesson}");
            student.course.turn(true).unwrap();
        }
    }
}

#[test]
fn no_momentum_or_energy_is_shown_while_a_prediction_waits() {
    let mut student = Student::of_built_in("lesson-crossing", "Student 1");
    let shows = |student: &Student| {
        let (visibility, playback) =
            (student.course.visibility(), Playback::new(student.course.draft().unwrap().world().clone()));
        let readout = visibility.readout(&playback, &english()).concat().concat();
        let shows_graph =
            Record::new(playback.world()).may_show("energy".into(), playback.world(), visibility, &english());
        [visibility.shows_dynamics, shows_graph, readout.contains(" J")]
    };
    for (question, reply) in formulas("lesson-crossing", 0, student.scene()).iter().enumerate() {
        assert_eq!(shows(&student), [false; 3]);
        student.answer(question, reply);
    }
    assert_eq!(shows(&student), [true; 3]);
}

#[test]
fn no_layer_gives_a_force_or_an_energy_away_while_a_value_is_hidden() {
    use carom_draw::kit::Playable;

    let scene = "ball = [{ name = 'A', position = [0, 0], velocity = [1, 0], radius = 0.5, force = [7, 0] }]\n\
        [lesson]\nvalue = [{ key = 'A.force.x', hidden = true }]\n[[lesson.step]]\ntext = 'Push'\n\
        [[lesson.step.question]]\ntext = 'How hard?'\nof = 'A.force.x'";
    let units = |is_teaching: bool| {
        let mut lab = carom_lab::Lab::new(carom_lab::Draft::read(scene).unwrap(), english());
        lab.bench.course.set_reader(is_teaching, "Student 1");
        lab.sync();
        lab.resize([800.0, 600.0]);
        lab.player.layers = "free-body accelerations momenta energy".parse().unwrap();
        let labels = lab.picture(None).labels;
        [" N", " J", "m/s²", "kg m/s"].map(|unit| labels.iter().any(|label| label.text.contains(unit)))
    };
    assert_eq!([units(true), units(false)], [[true; 4], [false; 4]]);
}

#[test]
fn a_new_lesson_does_not_show_the_answer_to_its_question() {
    let mut editor = editor(Gallery::default().source("head-on").unwrap());
    editor.set("/lesson/+", "", &english()).unwrap();
    let student = Student::begin(editor.text(), "1");
    assert!(student.course.is_waiting());
    let results = |scene: &Scene| scene.results.iter().map(|result| result.of.clone()).collect::<Vec<_>>();
    assert!(results(crate::scene(&editor)).contains(&"B.velocity.x".to_owned()));
    assert_eq!(results(student.scene()), ["A.velocity.x"]);
}

#[test]
fn every_student_of_a_large_class_finds_their_own_tries_on_one_computer() {
    let mut student = Student::begin(&format!("{PAIR}[[lesson.step]]\n{SPEED_OF_B}"), "0");
    for number in 0..100 {
        assert_eq!(student.course.begin(&number.to_string()), Ok(false));
        assert!(!student.answer(0, &Reply::Numbers(vec![f64::from(100 + number)])).is_done);
        student.course.leave();
        student.course.follow(&student.editor);
        assert_eq!((&*student.page().name, &*student.page().code), ("", ""));
    }
    assert_eq!(student.course.begin("0"), Ok(true));
    assert_eq!(student.page().questions[0].typed[0], "1.000e2");
}

#[test]
fn answers_that_were_saved_earlier_give_no_try_back() {
    let mut student = Student::begin(&format!("{PAIR}[[lesson.step]]\n{SPEED_OF_B}"), "Student 1");
    student.answer(0, &Reply::Numbers(vec![1.0]));
    let saved = student.course.attempt().unwrap().clone();
    student.answer(0, &Reply::Numbers(vec![2.0]));
    student.course.merge(saved);
    student.course.follow(&student.editor);
    assert!(!student.answer(0, &Reply::Numbers(vec![3.0])).is_right);
}

#[test]
fn of_two_tabs_the_one_that_was_typed_in_last_keeps_its_unchecked_answer() {
    let mut student = Student::begin(&format!("{PAIR}[[lesson.step]]\n{SPEED_OF_B}"), "Student 1");
    student.answer(0, &Reply::Numbers(vec![1.0]));
    let mut other_tab = student.course.clone();
    other_tab.with_session(|session| session.type_answer(0, 0, "2.5"));
    let [earlier, later] = [&student.course, &other_tab].map(|course| course.attempt().unwrap().clone());
    for attempt in [later, earlier] {
        student.course.merge(attempt);
        student.course.follow(&student.editor);
        assert_eq!(student.page().questions[0].typed[0], "2.5");
    }
}

#[test]
fn a_built_in_lesson_that_was_begun_in_an_earlier_edition_goes_on_in_that() {
    let mut earlier = Student::begin(include_str!("../../scenes/released/lesson-crossing.toml"), "Student 1");
    earlier.answer(0, &Reply::Numbers(vec![1.0, 2.0]));
    let mut student = Student::of_built_in("lesson-crossing", "Student 2");
    student.course.merge(earlier.course.attempt().unwrap().clone());
    assert_eq!(student.course.begin("Student 1"), Ok(true));
    assert_eq!(
        (student.scene().clone(), student.page().code),
        (earlier.scene().clone(), earlier.page().code)
    );
}

#[test]
fn an_answer_is_read_as_students_write_it() {
    // The momentum of A is 4140 kg × 3 m/s.
    let text = PAIR.replace("mass = 2", "mass = 4140")
        + "[[lesson.step]]\n[[lesson.step.question]]\nof = 'A.momentum.x'\ntolerance = 0";
    let enter = |typed: &str| Student::begin(&text, "1").enter(0, &[typed.to_owned()]);
    #[rustfmt::skip]
    let spellings = [
        "12 420", "12\u{202f}420,0", "12'420", "1.242×10^4", "1,242 · 10⁴", "1.242 x 10^(4) kg m/s", "124200*10^-1",
        "124200 × 10⁻¹", "12 420 kg·m/s", "12420kgm/s",
    ];
    for typed in spellings {
        assert!(enter(typed).is_right, "{typed}");
    }
    for typed in ["12 42", "1 2420", "1242 0", "1242 × 10", "2 × 6210", "12,420", "10^"] {
        assert!(enter(typed).refusal.is_some(), "{typed}");
    }
}

#[test]
fn an_answer_may_have_any_unit_that_fits() {
    // A has 2 kg and 3 m/s, and leaves at 1.5 m/s.
    let answered = |of: &str, typed: &str| {
        let text =
            format!("{PAIR}[[lesson.step]]\n[[lesson.step.question]]\nof = '{of}'\nwhen = 'after 1'\n");
        Student::begin(&text, "1").enter(0, &[typed.to_owned()])
    };
    for (of, typed) in [
        ("A.momentum.x", "3,0 N s"),
        ("A.momentum.x", "3 Ns"),
        ("A.speed", "150 cm/s"),
        ("A.speed", "5.4 km/h"),
        ("A.mass", "2000 g"),
    ] {
        assert!(answered(of, typed).is_right, "{typed}");
    }
    assert_eq!(answered("A.speed", "1.5 kg").refusal.unwrap(), "Type a number in m/s, such as 1.5.");
    assert!(answered("A.mass", "2,000 g").refusal.unwrap().contains("could mean two numbers"));
}

#[test]
fn the_momentum_lesson_never_prints_its_last_answer_in_step_2() {
    for name in 0..100 {
        let mut student = Student::of_built_in("lesson-momentum", &name.to_string());
        let [a, b] = [0, 1].map(|ball| student.scene().balls[ball].clone());
        student.answer(0, &Reply::Numbers(vec![a.mass * a.velocity[0]]));
        student.answer(1, &Reply::Choice(1));
        student.course.turn(true).unwrap();
        let text = student.page().text.replace('−', "-");
        let printed: f64 = text.split_whitespace().find_map(|word| word.parse().ok()).unwrap();
        // In the last step B comes at 1 m/s, and they go on together.
        let together = (a.mass * a.velocity[0] - b.mass) / (a.mass + b.mass);
        assert!((printed - together).abs() > 0.02 * together.abs() + 0.01, "{name}: {text}");
    }
}
