//! One student at work on a lesson.

use carom::Scene;
use carom::scene::keys::Key;
use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::kit::in_language;
use carom_draw::kit::slider_key;
use carom_draw::numbers::read_quantity;
use carom_draw::reading::Visibility;
use carom_draw::reading::{Moment, Preview};
use serde::Serialize;

use super::attempt::{Attempt, Reply};
use super::code::{self, Submission};
use super::plan::Lesson;
use super::question::{Answer, Question, Solution};
use super::wording::{self, filled};
use crate::draft::Draft;

/// The most characters of a field that are kept.
const LONGEST_TYPED: usize = 100;

/// A lesson as a student has it: their own scene for the step that is open, and their answers.
#[derive(Clone, Debug)]
pub struct Session {
    pub(super) lesson: Lesson,
    pub(super) attempt: Attempt,
    /// The step's scene as the student was given it.
    given: Draft,
    /// The scene as the student's sliders have changed it, if they have.
    slid: Option<Draft>,
    run: Preview,
    /// What may be shown until the student has begun, or has made the step's prediction.
    waiting_visibility: Visibility,
    /// The question whose fields could not be read, and why.
    refusal: Option<(usize, Problem)>,
}

/// What a student sees of a lesson.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LessonPage {
    /// The student's name. Until they have begun it is empty, and so is the rest of the page.
    pub name: String,
    /// The index of the open step. If it is `steps`, the lesson is over.
    pub step: usize,
    /// How many steps there are.
    pub steps: usize,
    /// The instructions, or at the end how to hand in.
    pub text: String,
    /// Each value's label, and the value.
    pub givens: Vec<[String; 2]>,
    /// The questions of the open step.
    pub questions: Vec<QuestionPage>,
    /// Whether the student's sliders make the scene differ from the one that the questions are about.
    pub is_slid: bool,
    /// Whether every question of the step is closed.
    pub is_done: bool,
    /// The answer code to hand in, with every answer that has been checked so far.
    pub code: String,
}

/// What a student sees of a question.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct QuestionPage {
    /// The question's index in the whole lesson.
    pub index: usize,
    /// What is asked.
    pub text: String,
    /// The label of each field for a number.
    pub fields: Vec<String>,
    /// What there is to choose from, if it has no fields.
    pub choices: Vec<String>,
    /// What the fields hold, or the index of the choice.
    pub typed: [String; 2],
    /// Why what was typed could not be checked.
    pub refusal: Option<String>,
    /// What the last check found.
    pub verdict: String,
    /// Whether the last answer that was checked is right.
    pub is_right: bool,
    /// Whether the question takes no more answers.
    pub is_done: bool,
    /// The worked solution. It is empty until every question of the step is closed, since it may give others away.
    pub working: String,
    /// The number of an impact whose explanation belongs to the worked solution.
    pub impact: Option<u64>,
}

impl Session {
    pub(super) fn new(lesson: Lesson, mut attempt: Attempt) -> Result<Self, Problem> {
        let last = lesson.written.steps.len() - 1;
        attempt.replies.resize(lesson.questions.len(), Reply::default());
        (attempt.lesson, attempt.step) = (lesson.fingerprint, attempt.step.min(last + 1));
        let given = lesson.draft_for(&attempt.name, attempt.step.min(last))?;
        let (run, waiting_visibility) = (Lesson::run(given.world()), lesson.visibility.before_prediction());
        Ok(Self { run, waiting_visibility, lesson, attempt, given, slid: None, refusal: None })
    }

    /// The scene that the student's view runs.
    pub fn draft(&self) -> &Draft {
        self.slid.as_ref().unwrap_or(&self.given)
    }

    /// Whether the run must stay at its start: until the student has a name, and in a step that asks for a prediction.
    pub(super) fn is_waiting(&self) -> bool {
        let predicts = self.lesson.written.steps.get(self.attempt.step).is_some_and(|step| step.predict);
        self.attempt.name.is_empty() || predicts && !self.is_step_done()
    }

    pub(super) fn visibility(&self) -> &Visibility {
        if self.is_waiting() { &self.waiting_visibility } else { &self.lesson.visibility }
    }

    pub(crate) fn listed(&self) -> Vec<Key> {
        self.lesson.listed(self.attempt.step)
    }

    fn is_step_done(&self) -> bool {
        let mut all = self.lesson.questions.iter().zip(&self.attempt.replies);
        all.all(|(question, reply)| question.step != self.attempt.step || reply.is_done)
    }

    /// This student's session in the next step or in the one before, with that step's own values.
    pub(super) fn turned(&self, is_forward: bool) -> Result<Self, Problem> {
        if self.attempt.name.is_empty() || is_forward && !self.is_step_done() {
            return Err(Problem::new("step_open"));
        }
        let step = if is_forward { self.attempt.step + 1 } else { self.attempt.step.saturating_sub(1) };
        Self::new(self.lesson.clone(), Attempt { step, ..self.attempt.clone() })
    }

    /// Gives the slider with this index a value, or with `None` puts every slider back.
    pub(super) fn slide(&mut self, change: Option<(usize, f64)>) -> Result<(), Problem> {
        let mut scene = self.draft().world().scene().clone();
        match change.and_then(|(slider, value)| Some((slider_key(&scene, slider)?, value))) {
            Some((parameter, value)) => parameter.set_number(&mut scene, value),
            None => scene = self.given.world().scene().clone(),
        }
        self.slid = if scene == *self.given.world().scene() {
            None
        } else {
            Some(Draft::exactly(&scene).map_err(|_| Problem::new("out_of_range"))?)
        };
        Ok(())
    }

    fn is_open(&self, question: usize) -> bool {
        let is_here = self.lesson.questions.get(question).is_some_and(|each| each.step == self.attempt.step);
        is_here && !self.attempt.name.is_empty() && !self.attempt.replies[question].is_done
    }

    /// Records the text in a field of a question. A choice is typed as its index.
    pub fn type_answer(&mut self, question: usize, field: usize, typed: &str) {
        if self.is_open(question) && field < 2 {
            self.attempt.replies[question].set_typed(field, typed.chars().take(LONGEST_TYPED).collect());
            self.refusal = None;
        }
    }

    /// Checks the typed answer to a question. An unreadable answer, or a repeat of the last one, costs no try.
    pub fn check(&mut self, index: usize, words: &Words) {
        if !self.is_open(index) {
            return;
        }
        let (question, reply) = (&self.lesson.questions[index], &mut self.attempt.replies[index]);
        match read_answer(question, &reply.typed, words) {
            Err(problem) => self.refusal = Some((index, problem)),
            Ok(answer) if reply.answer == Some(answer) => {}
            Ok(answer) => {
                let solution = question.solution(&mut self.run);
                let is_right = solution.is_some_and(|solution| question.is_right(answer, solution));
                let tries = if question.numbers() == 0 { 1 } else { self.lesson.tries() };
                (reply.answer, reply.tries) = (Some(answer), reply.tries.saturating_add(1));
                reply.is_done = is_right || reply.tries >= tries;
            }
        }
    }

    /// Closes the questions of this step that the student's run has no answer to, so that the student can go on.
    pub(super) fn close_unanswerable(&mut self) {
        for (question, reply) in self.lesson.questions.iter().zip(&mut self.attempt.replies) {
            let is_here = question.step == self.attempt.step && !self.attempt.name.is_empty();
            reply.is_done |= is_here && question.solution(&mut self.run).is_none();
        }
    }

    /// Builds the student's page for the open step.
    pub fn page(&mut self, words: &Words) -> LessonPage {
        let (step, steps) = (self.attempt.step, self.lesson.written.steps.len());
        if self.attempt.name.is_empty() {
            return LessonPage { steps, ..LessonPage::default() };
        }
        let scene = self.given.world().scene().clone();
        let first_of = |step| self.lesson.questions.partition_point(|question| question.step < step);
        let questions = (first_of(step)..first_of(step + 1))
            .map(|index| self.question_page(index, &scene, words))
            .collect();
        let fill = |text| filled(text, &scene, &mut self.run, &self.lesson.visibility, words);
        let text = match self.lesson.written.steps.get(step) {
            Some(step) => step.text.as_ref().map(fill).unwrap_or_default(),
            None => words.get("lesson.over").to_owned(),
        };
        let answers = self.attempt.replies.iter().map(|reply| reply.answer).collect();
        let (name, inherits_materials) = (self.attempt.name.clone(), self.lesson.inherits_materials());
        LessonPage {
            name: name.clone(),
            step,
            steps,
            text,
            givens: if step < steps { self.lesson.givens(step, &scene, words) } else { Vec::new() },
            questions,
            is_done: self.is_step_done(),
            is_slid: self.slid.is_some() && step < steps,
            code: code::write(&self.lesson, &Submission { name, answers, inherits_materials }),
        }
    }

    fn question_page(&mut self, index: usize, scene: &Scene, words: &Words) -> QuestionPage {
        let is_step_done = self.is_step_done();
        let (question, reply, visibility) =
            (&self.lesson.questions[index], &self.attempt.replies[index], &self.lesson.visibility);
        let solution = question.solution(&mut self.run);
        let is_right =
            reply.answer.zip(solution).is_some_and(|(answer, solution)| question.is_right(answer, solution));
        let is_told = |solution: &Solution| {
            matches!(solution, Solution::Choice(_))
                || question.reading.is_some_and(|reading| visibility.allows(reading.of))
        };
        let told = solution.filter(is_told).map(|solution| wording::solution(question, solution, words));
        let verdict = match (reply.answer, &told) {
            _ if solution.is_none() => "verdict.void",
            (None, _) => "verdict.none",
            _ if !reply.is_done => "verdict.again",
            _ if !is_step_done && is_right => "verdict.right",
            _ if !is_step_done => "verdict.wrong_so_far",
            (_, Some(_)) if is_right && question.numbers() > 0 => "verdict.right_with",
            _ if is_right => "verdict.right",
            (_, Some(_)) => "verdict.wrong_with",
            (_, None) => "verdict.wrong",
        };
        let left = self.lesson.tries().saturating_sub(reply.tries).to_string();
        let mut fill = |text| filled(text, scene, &mut self.run, visibility, words);
        let usual = || {
            question.reading.map(|reading| words.say("lesson.ask", &[("what", &reading.label(scene, words))]))
        };
        let field = |key: &str| carom_draw::numbers::heading(words.get(key), question.unit());
        let is_explained = is_step_done && visibility.shows_dynamics && solution.is_some();
        QuestionPage {
            index,
            text: question.written.text.as_ref().map(&mut fill).or_else(usual).unwrap_or_default(),
            fields: match question.numbers() {
                0 => Vec::new(),
                1 => vec![field("lesson.answer")],
                _ => vec![field("lesson.answer.x"), field("lesson.answer.y")],
            },
            choices: question.choices().iter().map(|choice| in_language(choice, words).to_owned()).collect(),
            typed: reply.typed.clone(),
            refusal: match &self.refusal {
                Some((refused, problem)) if *refused == index => Some(problem.say(words)),
                _ => None,
            },
            verdict: match verdict {
                "verdict.none" => String::new(),
                _ => words.say(verdict, &[("answer", &told.unwrap_or_default()), ("count", &left)]),
            },
            is_right,
            is_done: reply.is_done,
            working: match &question.written.working {
                Some(solution) if is_step_done => fill(solution),
                _ => String::new(),
            },
            impact: match question.reading.and_then(|reading| reading.when) {
                Some(Moment::Before(number) | Moment::After(number)) if is_explained => Some(number),
                _ => None,
            },
        }
    }
}

fn read_answer(question: &Question, typed: &[String; 2], words: &Words) -> Result<Answer, Problem> {
    let number = |typed: &str| {
        let number = read_quantity(typed, question.unit(), words)? as f32;
        Some(number).filter(|number| number.is_finite()).ok_or(Problem::new("out_of_range"))
    };
    Ok(match question.numbers() {
        0 => {
            let choice =
                typed[0].parse().ok().filter(|&index: &u8| usize::from(index) < question.choices().len());
            Answer::Choice(choice.ok_or(Problem::new("no_choice"))?)
        }
        1 => Answer::Number(number(&typed[0])?),
        _ => Answer::Vector([number(&typed[0])?, number(&typed[1])?]),
    })
}
