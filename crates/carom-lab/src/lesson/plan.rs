//! A scene's `[lesson]`, checked against that scene, and the scene that each student gets.

use carom::scene::{self, Value};
use carom::{Scene, World};
use carom_draw::Words;
use carom_draw::kit::{Parameter, slid_parameter, step_of, with_unit};
use xxhash_rust::xxh64::xxh64;

use super::question::{Question, Solution};
use super::visibility::Visibility;
use crate::draft::Draft;
use crate::numbers::tidy;
use crate::problem::Problem;
use crate::reading::Preview;

/// The most work on the way to one moment of a run: a few seconds.
const EVENTS: u64 = 3_000_000;

/// A lesson that is known to fit its scene.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// Without its lesson.
    scene: Scene,
    pub(super) written: scene::Lesson,
    /// What each of the written values names, and what each step sets.
    values: Vec<Parameter>,
    sets: Vec<Vec<(Parameter, f64)>>,
    pub(super) questions: Vec<Question>,
    pub(super) visibility: Visibility,
    pub(super) fingerprint: [u8; 3],
}

impl Lesson {
    /// The lesson of `scene`, or what is wrong with it.
    pub fn of(scene: &Scene) -> Result<Self, Problem> {
        let mut scene = scene.clone();
        let written = scene.lesson.take().ok_or(Problem::new("no_lesson"))?;
        let find = |key: &str| Parameter::named(key, &scene).ok_or(Problem::about("no_value", key));
        let (mut values, mut hidden) = (Vec::new(), Vec::new());
        for value in &written.values {
            let parameter = find(&value.key)?;
            if values.contains(&parameter) {
                return Err(Problem::about("value_twice", &value.key));
            } else if value.hidden && !Visibility::can_hide(parameter) {
                return Err(Problem::about("in_picture", &value.key));
            }
            values.push(parameter);
            hidden.extend(value.hidden.then_some(parameter));
        }
        let visibility = Visibility::hiding(hidden);
        let mut slid = (0..scene.sliders.len()).filter_map(|index| slid_parameter(&scene, index));
        if let Some(parameter) = slid.find(|&parameter| visibility.hides(parameter)) {
            return Err(Problem::about("hidden_slider", parameter.key(&scene)));
        }
        let (mut sets, mut questions) = (Vec::new(), Vec::new());
        for (index, step) in written.steps.iter().enumerate() {
            let set = step.set.iter().map(|(key, value)| {
                Ok((find(key)?, if let Value::Number(number) = *value { number } else { f64::NAN }))
            });
            sets.push(
                set.collect::<Result<_, Problem>>().map_err(|problem| problem.within("step", index + 1))?,
            );
            for question in &step.questions {
                let number = questions.len() + 1;
                questions.push(
                    Question::new(index, question, &scene)
                        .map_err(|problem| problem.within("question", number))?,
                );
            }
        }
        if sets.is_empty() {
            return Err(Problem::new("no_steps"));
        }
        let fingerprint = fingerprint(&scene, &written);
        Ok(Self { scene, written, values, sets, questions, visibility, fingerprint })
    }

    /// The scene that `student` has in the step with this index. Without a name, nothing is drawn.
    fn scene_for(&self, student: &str, step: usize) -> Scene {
        let (mut scene, student) = (self.scene.clone(), plain_name(student));
        for (&parameter, value) in
            self.values.iter().zip(&self.written.values).filter(|_| !student.is_empty())
        {
            if let Some([low, high]) = value.range {
                let step = step_of(parameter, [low, high], value.step);
                let count = ((high - low) / step + 1e-9) as u64 + 1;
                let draw = xxh64(format!("{student}\n{}", value.key).as_bytes(), 0) % count;
                // Otherwise −0.3 + 3 × 0.1 would not be zero.
                let drawn = carom_draw::kit::cleaned(low + draw as f64 * step, step);
                parameter.set(&mut scene, tidy(drawn));
            }
        }
        for &(parameter, value) in self.sets.get(step).into_iter().flatten() {
            parameter.set(&mut scene, value);
        }
        scene
    }

    /// The engine's own words for a scene that does not start might give a hidden value away.
    pub(super) fn draft_for(&self, student: &str, step: usize) -> Result<Draft, Problem> {
        Draft::exactly(&self.scene_for(student, step))
            .map_err(|_| Problem::new("no_start").within("step", step + 1))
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
            Some(super::wording::solution(question, solution?, words))
        };
        self.questions.iter().zip(self.solutions(student)).map(say).collect()
    }

    /// Refuses if a step does not start for `student`, or a question has no answer.
    pub(crate) fn try_for(&self, student: &str) -> Result<(), Problem> {
        (0..self.sets.len()).try_for_each(|step| self.draft_for(student, step).map(drop))?;
        let unanswered = self.solutions(student).iter().position(Option::is_none);
        unanswered.map_or(Ok(()), |index| Err(Problem::new("no_answer").within("question", index + 1)))
    }

    /// The values that a step lists: the lesson's, and then those that it sets.
    pub(crate) fn listed(&self, step: usize) -> Vec<Parameter> {
        let set = self.sets.get(step).into_iter().flatten().map(|entry| entry.0);
        self.values.iter().copied().chain(set.filter(|parameter| !self.values.contains(parameter))).collect()
    }

    /// The same with their labels and their values in `scene`, or a question mark.
    pub(super) fn givens(&self, step: usize, scene: &Scene, words: &Words) -> Vec<[String; 2]> {
        let given = |parameter: Parameter| {
            let value = parameter.get(scene).filter(|_| !self.visibility.hides(parameter));
            let value = value.map_or("?".to_owned(), |value| words.rounded(value, 6));
            [parameter.label(scene, words), with_unit(&value, parameter.unit)]
        };
        self.listed(step).into_iter().map(given).collect()
    }
}

/// Letter case and spacing do not tell two students apart.
pub fn plain_name(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// A hash of all that decides what a code's answers mean. Wording, tolerances and which choice is right can be
/// mended after the codes have come in.
fn fingerprint(scene: &Scene, lesson: &scene::Lesson) -> [u8; 3] {
    let (mut scene, mut lesson) = (scene.clone(), lesson.clone());
    (scene.title, scene.description, scene.view, scene.color_by) = (None, None, None, None);
    (scene.sliders, scene.results, lesson.handout, lesson.tries) = (Vec::new(), Vec::new(), false, None);
    scene.balls.iter_mut().for_each(|ball| ball.color = None);
    // A table's keys have no order that a change of format would keep.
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
    // Students' codes hold this hash, so it keeps the name that a fill's `file` had when they were first made.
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
