//! A scene's `[lesson]`, checked against that scene, and the scene that each student gets.

use carom::scene::keys::Key;
use carom::scene::{self, Value};
use carom::{Scene, World};
use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::kit::{FEW, key_label, slider_key, step_of, with_unit};
use carom_draw::numbers::tidy;
use carom_draw::quantity::swings;
use carom_draw::reading::Visibility;
use carom_draw::reading::placeholders;
use carom_draw::reading::{Preview, Reading};
use xxhash_rust::xxh64::xxh64;

use super::question::{Question, Solution};
use super::wording;
use crate::draft::Draft;

/// The most events that are simulated to reach one moment of a run. That many take a few seconds.
const EVENTS: u64 = 3_000_000;
/// The rounding error, in steps, by which a range may fall short of a whole number of steps and still include its end.
const STEP_ROUNDING: f64 = 1e-9;
/// How often a student may try a question that asks for numbers, unless the lesson says otherwise.
const DEFAULT_TRIES: u32 = 2;
/// Up to this many drawn values, every combination of the ends of their ranges is tried.
const COMBINED_RANGES: usize = 6;

/// The values that were drawn for one student.
pub(super) type Values = Vec<(Key, f64)>;

/// A lesson that is known to fit its scene.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The scene without its lesson, and without the results that would answer a question.
    scene: Scene,
    pub(super) written: scene::Lesson,
    /// The parameter that each of the lesson's values names.
    values: Vec<Key>,
    /// The values that each step sets.
    sets: Vec<Vec<(Key, f64)>>,
    pub(super) questions: Vec<Question>,
    pub(super) visibility: Visibility,
    /// Two lessons with the same fingerprint accept each other's answer codes.
    pub(crate) fingerprint: [u8; 3],
}

impl Lesson {
    /// The lesson of `scene`, or what is wrong with it.
    pub fn of(scene: &Scene) -> Result<Self, Problem> {
        let mut scene = scene.clone();
        let written = scene.lesson.take().ok_or(Problem::new("no_lesson"))?;
        let find = |key: &str| Key::numeric(key, &scene).ok_or(Problem::about("no_value", key));
        let (mut values, mut hidden) = (Vec::new(), Vec::new());
        for value in &written.values {
            let parameter = find(&value.key)?;
            if values.contains(&parameter) {
                return Err(Problem::about("value_twice", &value.key));
            } else if value.hidden && !Visibility::can_hide(parameter) {
                return Err(Problem::about("in_picture", &value.key));
            }
            values.push(parameter);
            if value.hidden {
                hidden.push(parameter);
            }
        }
        let visibility = Visibility::hiding(hidden);
        let mut slid = (0..scene.sliders.len()).filter_map(|index| slider_key(&scene, index));
        if let Some(parameter) = slid.find(|&parameter| visibility.hides(parameter)) {
            return Err(Problem::about("hidden_slider", parameter.text(&scene)));
        }
        let (mut sets, mut questions) = (vec![Vec::new(); written.steps.len()], Vec::new());
        for (index, step) in written.steps.iter().enumerate() {
            for (key, value) in &step.set {
                let parameter = find(key).map_err(|problem| problem.within("step", index + 1))?;
                let number = if let Value::Number(number) = *value { number } else { f64::NAN };
                sets[index].push((parameter, number));
            }
            for question in &step.questions {
                let question = Question::new(index, question, &scene);
                questions.push(question.map_err(|problem| problem.within("question", questions.len() + 1))?);
            }
        }
        if sets.is_empty() {
            return Err(Problem::new("no_steps"));
        }
        let fingerprint = fingerprint(&scene, &written);
        let is_asked = |result: &&scene::SceneResult| {
            let reading = Reading::new(&result.of, result.when.as_ref(), result.comparison, &scene);
            reading
                .is_ok_and(|reading| questions.iter().any(|question| question.is_given_away_by(reading.of)))
        };
        scene.results = scene.results.iter().filter(|result| !is_asked(result)).cloned().collect();
        Ok(Self { scene, written, values, sets, questions, visibility, fingerprint })
    }

    pub(super) fn tries(&self) -> u32 {
        self.written.tries.unwrap_or(DEFAULT_TRIES)
    }

    pub(super) fn inherits_materials(&self) -> bool {
        self.scene.inherit_materials
    }

    /// Returns this lesson with its scene's `inherit_materials` set to `inherits`. Release 0.1 always inherited.
    pub(super) fn with_inherited_materials(mut self, inherits: bool) -> Self {
        self.scene.inherit_materials = inherits;
        self
    }

    /// One value from each of the lesson's ranges. `pick` chooses its index, given the value's key as written and
    /// the number of values in the range.
    fn draw(&self, mut pick: impl FnMut(&str, u64) -> u64) -> Values {
        let draw = |(&parameter, value): (&Key, &scene::LessonValue)| {
            let [low, high] = value.range?;
            let step = step_of(parameter, [low, high], value.step);
            let index = pick(&value.key, ((high - low) / step + STEP_ROUNDING) as u64 + 1);
            // Otherwise −0.3 + 3 × 0.1 would not be zero.
            Some((parameter, tidy(carom_draw::kit::cleaned(low + index as f64 * step, step))))
        };
        self.values.iter().zip(&self.written.values).filter_map(draw).collect()
    }

    /// The values that are drawn for a student. Without a name, nothing is drawn.
    pub(super) fn values_of(&self, student: &str) -> Values {
        match &*plain_name(student) {
            "" => Vec::new(),
            student => self.draw(|key, count| xxh64(format!("{student}\n{key}").as_bytes(), 0) % count),
        }
    }

    /// The sets of values that combine the low and the high ends of the ranges.
    fn extremes(&self) -> impl Iterator<Item = Values> {
        let ranges = self.draw(|_, _| 0).len().min(COMBINED_RANGES);
        (0..1 << ranges).map(move |bits: usize| {
            let mut are_high = (0..ranges).map(|bit| bits >> bit & 1 == 1).cycle();
            self.draw(|_, count| if are_high.next() == Some(true) { count - 1 } else { 0 })
        })
    }

    /// The scene of the step with this index, for a student who has drawn `values`.
    fn scene_with(&self, values: &Values, step: usize) -> Scene {
        let mut scene = self.scene.clone();
        for &(parameter, value) in values.iter().chain(self.sets.get(step).into_iter().flatten()) {
            parameter.set_number(&mut scene, value);
        }
        scene
    }

    /// A student's scene for a step. The error omits the engine's message, which might reveal a hidden value.
    pub(super) fn draft_for(&self, student: &str, step: usize) -> Result<Draft, Problem> {
        self.start(&self.values_of(student), step)
            .map_err(|_| Problem::new("no_start").within("step", step + 1))
    }

    /// The scene for a step with these `values`. The error is for the teacher, and so lists the values.
    pub(super) fn start(&self, values: &Values, step: usize) -> Result<Draft, Problem> {
        Draft::exactly(&self.scene_with(values, step)).map_err(|_| {
            let told = |(parameter, value): &(Key, f64)| format!("{} = {value}", parameter.text(&self.scene));
            let told: Vec<String> = values.iter().chain(&self.sets[step]).map(told).collect();
            Problem::about("no_start_with", told.join(", ")).within("step", step + 1)
        })
    }

    /// Whether a run takes many events, because the scene has many balls, or springs or attractors.
    pub(super) fn is_costly(&self) -> bool {
        !self.scene.fills.is_empty() || self.scene.balls.len() > FEW || swings(&self.scene)
    }

    /// The steps that ask for a prediction of a run that an earlier step has let the student play.
    pub(super) fn watched_predictions(&self) -> impl Iterator<Item = usize> {
        let values = self.values_of("1");
        (0..self.sets.len()).filter(move |&step| {
            let is_alike =
                |earlier: usize| self.scene_with(&values, earlier) == self.scene_with(&values, step);
            self.written.steps[step].predict && (0..step).any(is_alike)
        })
    }

    pub(super) fn run(start: &World) -> Preview {
        Preview::new(start.clone(), EVENTS)
    }

    /// The right answer to each question, where the student's run has one.
    pub(super) fn solutions(&self, student: &str) -> Vec<Option<Solution>> {
        let of_step = |questions: &[Question]| {
            let mut run =
                self.draft_for(student, questions[0].step).ok().map(|draft| Self::run(draft.world()));
            questions.iter().map(|question| question.solution(run.as_mut()?)).collect::<Vec<_>>()
        };
        self.questions.chunk_by(|a, b| a.step == b.step).flat_map(of_step).collect()
    }

    /// The right answers in words, for `student` or with the scene's own values.
    pub fn answers(&self, student: &str, words: &Words) -> Vec<Option<String>> {
        let say = |(question, solution): (&Question, Option<Solution>)| {
            Some(wording::solution(question, solution?, words))
        };
        self.questions.iter().zip(self.solutions(student)).map(say).collect()
    }

    /// Refuses if a text has a mistyped key, a step does not start at the ends of the ranges, or a question has no
    /// answer for one of a few students.
    pub(crate) fn check_for_students(&self) -> Result<(), Problem> {
        for (index, step) in self.written.steps.iter().enumerate() {
            let of_questions = step.questions.iter().flat_map(|question| [&question.text, &question.working]);
            for text in of_questions.chain([&step.text]).flatten() {
                placeholders::check(text, &self.scene)
                    .map_err(|problem| problem.within("step", index + 1))?;
            }
            self.extremes().try_for_each(|values| self.start(&values, index).map(drop))?;
        }
        for student in ["1", "2", "3", "4"] {
            (0..self.sets.len()).try_for_each(|step| self.start(&self.values_of(student), step).map(drop))?;
            if let Some(index) = self.solutions(student).iter().position(Option::is_none) {
                return Err(Problem::new("no_answer").within("question", index + 1));
            }
        }
        Ok(())
    }

    /// The values that a step lists: the lesson's, those that the step sets, and those that have sliders. The last are
    /// listed because sliders are hidden until a prediction is made, and may be moved afterwards.
    pub(crate) fn listed(&self, step: usize) -> Vec<Key> {
        let set = self.sets.get(step).into_iter().flatten().map(|entry| entry.0);
        let slid = (0..self.scene.sliders.len()).filter_map(|index| slider_key(&self.scene, index));
        let mut listed = self.values.clone();
        for parameter in set.chain(slid) {
            if !listed.contains(&parameter) {
                listed.push(parameter);
            }
        }
        listed
    }

    /// The label of each value that a step lists, with its value in `scene`. A hidden value is a question mark.
    pub(super) fn givens(&self, step: usize, scene: &Scene, words: &Words) -> Vec<[String; 2]> {
        let given = |parameter: Key| {
            let value = if self.visibility.hides(parameter) { None } else { parameter.number(scene) };
            let value = value.map_or("?".to_owned(), |value| words.rounded(value, 6));
            [key_label(parameter, scene, words), with_unit(&value, parameter.unit)]
        };
        self.listed(step).into_iter().map(given).collect()
    }
}

/// A name in the form in which names are compared: letter case and spacing do not tell two students apart.
pub fn plain_name(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Hashes everything that decides what a code's answers mean. Wording, tolerances and the right choices are left out,
/// so that the teacher can correct them after the codes have come in.
fn fingerprint(scene: &Scene, lesson: &scene::Lesson) -> [u8; 3] {
    let (mut scene, mut lesson) = (scene.clone().without_looks(), lesson.clone());
    (scene.title, scene.description, scene.view, scene.color_by) = (None, None, None, None);
    (scene.sliders, scene.results, lesson.handout, lesson.tries) = (Vec::new(), Vec::new(), false, None);
    scene.balls.iter_mut().for_each(|ball| ball.color = None);
    // The code's format byte records this flag. Leaving it out lets a lesson from release 0.1 keep its fingerprint.
    scene.inherit_materials = false;
    // Converting between TOML and JSON may reorder a table's keys, so they are sorted.
    let sets = scene.changes.iter_mut().map(|change| &mut change.set);
    sets.chain(lesson.steps.iter_mut().map(|step| &mut step.set))
        .for_each(|set| set.sort_by(|a, b| a.0.cmp(&b.0)));
    for step in &mut lesson.steps {
        (step.text, step.predict) = (None, false);
        for question in &mut step.questions {
            (question.text, question.working, question.tolerance, question.within) = (None, None, None, None);
            (question.right, question.bounds) = (None, Vec::new());
            question.choices.fill(scene::Text::Plain(String::new()));
        }
    }
    scene.lesson = Some(lesson);
    let json = serde_json::to_string(&scene).expect("a scene has only lists, numbers and text");
    // A fill's `file` key was once called `csv`. Hash the old name, so that existing answer codes stay valid.
    let json = json.replace(r#","file":"#, r#","csv":"#);
    let [a, b, c, ..] = xxh64(json.as_bytes(), 0).to_be_bytes();
    [a, b, c]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The hash is that of the JSON which release 0.1.0 writes for this scene.
    #[test]
    fn lesson_with_balls_from_a_file_keeps_its_fingerprint() {
        let text = "fill = [{ file = 'b.csv' }]\nlesson.step = [{ question = [{ of = 'energy' }] }]";
        let scene = Scene::parse_with(text, |_| Ok("x,y,radius\n0,0,1".to_owned())).unwrap();
        assert_eq!(fingerprint(&scene, scene.lesson.as_ref().unwrap()), [246, 195, 96]);
    }
}
