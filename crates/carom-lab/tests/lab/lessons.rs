use std::f64::consts::PI;

use carom::Scene;
use carom_lab::{Course, Lesson, QuestionPage, english};

use crate::student::{Reply, Student};
use crate::{editor, german};

/// The velocities after A meets B on a line.
fn after_impact(scene: &Scene) -> [f64; 2] {
    let ([ma, mb], [ua, ub]) =
        ([0, 1].map(|ball| scene.balls[ball].mass), [0, 1].map(|ball| scene.balls[ball].velocity[0]));
    let (centre, parting) = ((ma * ua + mb * ub) / (ma + mb), scene.restitution * (ua - ub) / (ma + mb));
    [centre - mb * parting, centre + ma * parting]
}

/// The answers to a step of a built-in lesson, from a textbook's formulas.
pub fn formulas(lesson: &str, step: usize, scene: &Scene) -> Vec<Reply> {
    if lesson == "lesson-gas" {
        let fill = &scene.fills[0];
        // A fill has kT = m v², since its speed is that along each axis.
        let energy = fill.count.unwrap() as f64 * fill.mass * fill.speed * fill.speed;
        // P A = N kT. In 2D a slow push keeps kT A, so half the area doubles the energy.
        return if step < 3 {
            vec![number(energy / (3.0 * scene.sides.right.unwrap()))]
        } else {
            vec![number(2.0 * energy / fill.count.unwrap() as f64), number(energy)]
        };
    }
    let (a, b, g) = (&scene.balls[0], scene.balls.last().unwrap(), -scene.gravity[1]);
    let (u, total) = (a.velocity[0], a.mass + b.mass);
    let [va, vb] = if scene.balls.len() == 2 { after_impact(scene) } else { [0.0; 2] };
    let momentum = [a.mass * u, b.mass * b.velocity[1]];
    let burst = scene.bursts.first().map_or(0.0, |burst| burst.energy);
    let rolling_speed = |inertia: f64| (2.0 * g * 1.05 / (1.0 + inertia)).sqrt();
    match (lesson.trim_start_matches("lesson-"), step) {
        ("projectile", _) => projectile(step, a.velocity, g),
        ("second-law", _) => second_law(step, scene),
        ("work", _) => work(step, scene),
        ("oscillation", _) => oscillation(step, scene),
        ("momentum", 0) => vec![number(a.mass * u), Reply::Choice(1)],
        ("momentum", 1) => vec![number(vb)],
        ("momentum", 2) => vec![number(va)],
        ("elastic", 0) => vec![Reply::Choice((a.mass.total_cmp(&b.mass) as i8 + 1) as usize), number(vb)],
        ("elastic", 1) => vec![number(100.0 * a.mass / total)],
        ("elastic", 2) => vec![number(0.5 * (a.mass * va * va + b.mass * vb * vb))],
        ("mystery-mass", 0) => vec![number(va), number(vb)],
        ("mystery-mass", 1) => vec![number(a.mass * (u - va) / vb), Reply::Choice(1)],
        ("crossing", 0) => {
            vec![Reply::Numbers(momentum.into()), Reply::Numbers(momentum.map(|part| part / total).into())]
        }
        ("crossing", 1) => {
            let [px, py] = momentum;
            let kept = (px * px + py * py) / total / (px * px / a.mass + py * py / b.mass);
            vec![number(libm::atan2(py, px).to_degrees()), number(100.0 * kept)]
        }
        ("recoil", 0) => vec![Reply::Choice(1)],
        ("recoil", 1) => vec![number(-(2.0 * burst * b.mass / (a.mass * total)).sqrt())],
        ("recoil", 2) => vec![number(burst * b.mass / total)],
        ("ballistic", 0) => vec![number(libm::pow(a.mass * u / total, 2.0) / (2.0 * g))],
        ("ballistic", 1) => vec![number(a.mass * u / total), number(u), Reply::Choice(0)],
        ("rolling", 0) => vec![number(rolling_speed(0.0))],
        ("rolling", 1) => vec![number(rolling_speed(0.4)), number(a.mass * g * 1.05 * 0.4 / 1.4)],
        ("rolling", 2) => vec![number(rolling_speed(1.0)), Reply::Choice(1)],
        other => panic!("no formulas for {other:?}"),
    }
}

fn number(value: f64) -> Reply {
    Reply::Numbers(vec![value])
}

fn projectile(step: usize, [vx, vy]: [f64; 2], g: f64) -> Vec<Reply> {
    match step {
        0 => vec![number(vy / g), number(vy * vy / (2.0 * g)), Reply::Choice(0)],
        1 => vec![number(2.0 * vx * vy / g), Reply::Choice(1)],
        _ => vec![number(vx * (2.0 * 3.0 / g).sqrt()), number((vx * vx + 2.0 * g * 3.0).sqrt())],
    }
}

fn second_law(step: usize, scene: &Scene) -> Vec<Reply> {
    let (mass, push, braking) =
        (scene.balls[0].mass, scene.balls[0].force[0], -scene.friction * scene.gravity[1]);
    match step {
        0 => vec![number(push / mass), number(0.5 * push / mass * 0.25)],
        1 => vec![number(mass * braking), number(push / mass - braking)],
        2 => vec![Reply::Choice(1)],
        _ => vec![number(9.0 / (2.0 * braking))],
    }
}

fn work(step: usize, scene: &Scene) -> Vec<Reply> {
    let (block, [top, foot]) = (&scene.balls[0], [scene.rails[0].points[0], scene.rails[0].points[1]]);
    let angle = libm::atan2(top[1], foot[0] - top[0]);
    let ((sine, cosine), weight) = (libm::sincos(angle), -block.mass * scene.gravity[1]);
    // It starts 3 m from the foot, and touches the floor a little before that.
    let way = 3.0 - block.radius * libm::tan(angle / 2.0);
    let (thermal, work) = (scene.friction * weight * cosine * way, block.force[0] * way * cosine);
    let kinetic = weight * way * sine + work - thermal;
    let speed = (2.0 * kinetic / block.mass).sqrt();
    match step {
        0 => vec![number(kinetic), number(speed)],
        1 => vec![number(thermal), number(kinetic), Reply::Choice(1)],
        _ => vec![number(work), number(speed)],
    }
}

fn oscillation(step: usize, scene: &Scene) -> Vec<Reply> {
    let (amplitude, stiffness) = (scene.balls[0].position[0], scene.springs[0].stiffness);
    let frequency = (stiffness / scene.balls[0].mass).sqrt();
    match step {
        0 => vec![number(2.0 * PI / frequency)],
        1 => vec![number(stiffness)],
        2 => vec![number(2.0 * PI / frequency), number(amplitude * frequency)],
        _ => vec![number(0.5 * stiffness * amplitude * amplitude), Reply::Choice(1)],
    }
}

#[test]
fn every_built_in_lesson_agrees_with_its_formulas_for_many_students() {
    assert!(crate::built_in_lessons().len() >= 12);
    for (lesson, text) in crate::built_in_lessons() {
        // A gas follows its laws only on average, and takes longer.
        let (students, precision) = if lesson == "lesson-gas" { (8, 0.07) } else { (40, 0.005) };
        let (plan, mut scenes) = (Lesson::of(&Scene::parse(text).unwrap()).unwrap(), Vec::new());
        for name in (1..=students).map(|number| format!("Student {number}")) {
            let (mut student, answers) =
                (Student::of_built_in(lesson, &name), plan.answers(&name, &crate::ENGLISH));
            scenes.extend(Some(student.scene().clone()).filter(|scene| !scenes.contains(scene)));
            for step in 0..student.page().steps {
                let (replies, questions) =
                    (formulas(lesson, step, student.scene()), student.page().questions);
                assert_eq!(replies.len(), questions.len());
                for (reply, question) in replies.iter().zip(questions) {
                    let answer = answers[question.index].as_ref().unwrap();
                    let place =
                        format!("{lesson}, {name}, question {}: {reply:?} and {answer}", question.index + 1);
                    if let Reply::Numbers(expected) = reply {
                        let found = answer.replace('−', "-");
                        let found: Vec<f64> = found
                            .split([' ', '(', ')', ',', '°'])
                            .filter_map(|word| word.parse().ok())
                            .collect();
                        assert_eq!(found.len(), expected.len(), "{place}");
                        assert!(
                            found
                                .iter()
                                .zip(expected)
                                .all(|(a, b)| (a - b).abs() <= precision * b.abs() + 1e-9),
                            "{place}"
                        );
                        assert!(!student.answer(question.index, &reply.spoiled()).is_right, "{place}");
                    }
                    let checked = student.answer(question.index, reply);
                    assert!(checked.is_right && checked.is_done, "{place}");
                }
                for QuestionPage { working, .. } in student.page().questions {
                    assert!(
                        !working.is_empty() && !working.contains(['{', '?']),
                        "{lesson}, {name}: {working}"
                    );
                }
                student.course.turn(true).unwrap();
            }
        }
        assert!(2 * scenes.len() > students, "{lesson} gives its students too few different values");
    }
}

#[test]
fn every_text_of_a_built_in_lesson_has_three_languages_with_the_same_values() {
    fn check(value: &serde_json::Value, count: &mut usize) {
        let keys = |text: &serde_json::Value| {
            let mut keys: Vec<String> = text
                .as_str()
                .unwrap()
                .split('{')
                .skip(1)
                .map(|piece| piece.split('}').next().unwrap().into())
                .collect();
            keys.sort();
            keys
        };
        match value {
            serde_json::Value::Object(all) if all.contains_key("en") => {
                assert_eq!([keys(&all["es"]), keys(&all["de"])], [keys(&all["en"]), keys(&all["en"])]);
                *count += 1;
            }
            serde_json::Value::Object(all) => {
                assert!(!all.get("text").is_some_and(|text| text.is_string()), "{value}");
                all.values().for_each(|each| check(each, count));
            }
            serde_json::Value::Array(all) => all.iter().for_each(|each| check(each, count)),
            _ => {}
        }
    }
    for (name, text) in crate::built_in_lessons() {
        let mut count = 0;
        check(&serde_json::to_value(Scene::parse(text).unwrap().lesson).unwrap(), &mut count);
        assert!(count >= 6, "{name}");
    }
    let mut student = Student::of_built_in("lesson-recoil", "1");
    assert!(student.course.with_session(|session| session.page(&german())).unwrap().text.starts_with("Zwei"));
}

/// 2 kg at 3 m/s against 1 kg, with e = 0.5: B leaves at 3 m/s.
fn pair_lesson(question: &str) -> String {
    format!("{}\n[[lesson.step]]\npredict = true\n[[lesson.step.question]]\n{question}", crate::PAIR)
}

const SPEED_OF_B: &str = "of = 'B.speed'\nwhen = 'after 1'\nworking = 'It is {B.speed, after 1}.'";

#[test]
fn an_answer_has_two_tries_and_a_typo_costs_none() {
    let mut student = Student::begin(&pair_lesson(SPEED_OF_B), "1");
    let mut enter = |typed: &str| (student.enter(0, &[typed.to_owned()]), student.course.is_waiting());
    assert!(enter("three").0.refusal.is_some());
    let (first, is_waiting) = enter("3.07");
    assert_eq!((&*first.verdict, &*first.working, is_waiting), ("Not yet. Tries left: 1.", "", true));
    assert!(!enter("3.07").0.is_done);
    let (second, is_waiting) = enter("3,05 m/s");
    assert_eq!(
        (&*second.verdict, &*second.working, is_waiting),
        ("Right: 3 m/s.", "It is 3\u{a0}m/s.", false)
    );
    assert!(enter("7").0.is_right, "a closed question takes no other answer");
}

#[test]
fn the_right_answer_follows_the_scene() {
    let text = pair_lesson(SPEED_OF_B).replace("restitution = 0.5", "restitution = 1");
    assert!(Student::begin(&text, "1").answer(0, &Reply::Numbers(vec![4.0])).is_right);
}

#[test]
fn a_question_whose_moment_never_comes_holds_no_one_up() {
    let text = pair_lesson("of = 'B.speed'\nwhen = 'after 2'");
    let mut student = Student::begin(&text, "1");
    assert!(student.page().is_done && student.page().questions[0].verdict.contains("does not count"));
    let refusal = student.editor.draft().handout().unwrap_err().say(&english());
    assert!(refusal.starts_with("Question 1: The run has no answer"), "{refusal}");
}

#[test]
fn letter_case_and_spaces_in_a_name_change_no_value() {
    let scene = |name| Student::of_built_in("lesson-mystery-mass", name).scene().clone();
    assert_eq!(scene("Student 7"), scene("  student   7 "));
    assert_ne!(scene("Student 7"), scene("Student 8"));
}

#[test]
fn a_second_tab_gives_no_further_tries() {
    let text = pair_lesson(SPEED_OF_B);
    let [mut first, mut second] = ["Student 1", "student 1"].map(|name| Student::begin(&text, name));
    for wrong in [1.0, 2.0] {
        first.answer(0, &Reply::Numbers(vec![wrong]));
    }
    second
        .course
        .merge(serde_json::from_str(&serde_json::to_string(&first.course.attempt()).unwrap()).unwrap());
    second.course.follow(&second.editor);
    assert!(!second.answer(0, &Reply::Numbers(vec![3.0])).is_right);
}

#[test]
fn a_handout_has_no_view_for_teachers() {
    let own = editor(&pair_lesson(SPEED_OF_B));
    let is_student = |editor: &carom_lab::Editor| {
        let mut course = Course::default();
        course.set_reader(true, "");
        course.follow(editor);
        course.is_student()
    };
    assert!(!is_student(&own) && is_student(&editor(own.draft().handout().unwrap().text())));
}

#[test]
fn a_mistake_in_a_lesson_is_named_with_its_place() {
    let value = |entry: &str| format!("{SPEED_OF_B}\n[[lesson.value]]\n{entry}");
    for (question, expected) in [
        ("of = 'C.speed'".to_owned(), "Question 1: The scene has no quantity \"C.speed\""),
        ("of = 'B.speed'\nwhen = 'later'".to_owned(), "Question 1: \"later\" is no moment"),
        ("text = 'Why?'".to_owned(), "Question 1: It needs a quantity"),
        ("text = 'Why?'\nchoices = ['a', 'b']\nright = 3".to_owned(), "Question 1: Say which choice"),
        ("of = 'B.speed'\nchoices = ['a', 'b']".to_owned(), "Question 1: It needs one bound"),
        (value("key = 'A.radius'\nhidden = true"), "\"A.radius\" cannot be hidden"),
        (
            value("key = 'A.mass'\nhidden = true\n[[slider]]\nkey = 'A.mass'\nrange = [1, 3]"),
            "\"A.mass\" is hidden, but a slider",
        ),
    ] {
        let problem =
            Lesson::of(&Scene::parse(&pair_lesson(&question)).unwrap()).unwrap_err().say(&english());
        assert!(problem.starts_with(expected), "{problem}");
    }
}
