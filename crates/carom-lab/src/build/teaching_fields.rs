//! The forms for a scene's sliders and results, and for its lesson. `teaching_edits.rs` says what they do.

use carom::scene::keys::{Key, Kind};
use carom::scene::{self, Comparison, Text, When};
use carom_draw::kit::in_language;
use carom_draw::kit::{key_label, offered_keys};
use carom_draw::numbers::{heading, number_text};
use carom_draw::quantity::{Quantity, Subject};
use carom_draw::reading::{DISTANCE, Moment, Reading, Turn};

use super::fields::{Field, Forms, Section};
use super::teaching_edits::AT_A_TIME;
use crate::lesson::{DEFAULT_TOLERANCE, Question};

/// The list of moments offers this many impacts, and the turning points of this many balls and springs.
const OFFERED: usize = 3;

impl Forms<'_> {
    fn numbered(&self, key: &str, index: usize) -> String {
        self.words.say(key, &[("number", &(index + 1).to_string())])
    }

    /// Creates a field with the catalogue's label `teach.<label>`. An empty `label` gives no label.
    fn taught(&self, path: String, label: &str, control: &'static str, value: String) -> Field {
        self.plain(
            path,
            self.words.find(&format!("teach.{label}")).unwrap_or_default().to_owned(),
            control,
            value,
        )
    }

    fn button(&self, path: String, label: &str) -> Field {
        self.taught(path, label, "button", String::new())
    }

    fn number(&self, path: String, label: &str, value: Option<f64>, unit: &str) -> Field {
        let text = value.map_or(String::new(), |value| number_text(value, self.words));
        let field = self.taught(path, label, "signed", text);
        Field { label: heading(&field.label, unit), ..field }
    }

    fn prose(&self, path: String, label: &str, text: Option<&Text>) -> Field {
        self.taught(path, label, "prose", text.map_or("", |text| in_language(text, self.words)).to_owned())
    }

    /// Creates a drop-down list. If `value` is not among the `choices`, it is added to them.
    fn choice(&self, path: String, label: &str, value: &str, mut choices: Vec<[String; 2]>) -> Field {
        if !choices.iter().any(|choice| choice[0] == value) {
            choices.push([value.to_owned(), value.to_owned()]);
        }
        Field { choices, ..self.taught(path, label, "choice", value.to_owned()) }
    }

    fn worded(&self, choices: &[(&str, &str)]) -> Vec<[String; 2]> {
        choices.iter().map(|&(value, key)| [value.to_owned(), self.words.get(key).to_owned()]).collect()
    }

    fn key(&self, owner: &str, label: String, key: &str) -> Field {
        let choice = |each: Key| [each.text(self.scene()), key_label(each, self.scene(), self.words)];
        let choices = offered_keys(self.scene()).into_iter().map(choice).collect();
        Field { label, ..self.choice(format!("{owner}/key"), "", key, choices) }
    }

    fn unit(&self, key: &str) -> &'static str {
        Key::parse(key, self.scene()).map_or("", |key| key.unit)
    }

    fn range(&self, owner: &str, key: &str, [low, high]: [f64; 2], step: Option<f64>) -> [Field; 3] {
        let number = |end: &str, label: &str, value| {
            self.number(format!("{owner}/{end}"), label, value, self.unit(key))
        };
        let step = Field {
            placeholder: self.words.get("teach.usual").to_owned(),
            ..number("step", "step_size", step)
        };
        [number("range/0", "from", Some(low)), number("range/1", "to", Some(high)), step]
    }

    /// Creates the fields `of`, `when` and `as`. `unset` is the catalogue key of the choice that leaves `when` out.
    fn reading(
        &self,
        owner: &str,
        of: &str,
        when: Option<&When>,
        comparison: Option<Comparison>,
        unset: &str,
    ) -> Vec<Field> {
        let (scene, words) = (self.scene(), self.words);
        let quantities =
            Quantity::offered(scene).into_iter().map(|each| [each.key(scene), each.label(scene, words)]);
        let mut fields = vec![self.choice(format!("{owner}/of"), "of", of, quantities.collect())];
        if of.is_empty() || matches!(Quantity::named(of, scene), Some(Quantity::Given(_))) {
            return fields;
        }
        let impacts = (1..=OFFERED as u64).flat_map(|number| {
            [
                (format!("before {number}"), Moment::Before(number)),
                (format!("after {number}"), Moment::After(number)),
            ]
        });
        let turning = [Kind::Ball, Kind::Spring].into_iter().flat_map(|kind| kind.parts(scene).take(OFFERED));
        let turns = turning.flat_map(Turn::all_of).map(|turn| (turn.text(scene), Moment::Turn(turn)));
        let moments = impacts.chain(turns).chain([("rest".to_owned(), Moment::Rest)]);
        let is_period = Quantity::named(of, scene).is_some_and(|quantity| quantity.is("period"));
        let unset = if is_period { "teach.first_cycle" } else { unset };
        let mut choices = self.worded(&[("", unset), (AT_A_TIME, "teach.at_a_time")]);
        choices.extend(moments.map(|(value, moment)| [value, moment.label(scene, words)]));
        // Each ball has one choice for a distance. That is the distance which is set, or else a metre.
        let set_distance = match when.map(|when| Moment::named(when, scene)) {
            Some(Ok(Moment::Distance(ball, metres))) => Some((ball, metres)),
            _ => None,
        };
        for ball in (0..scene.balls.len().min(OFFERED)).map(Subject::Ball) {
            let metres = set_distance.filter(|set| Subject::Ball(set.0) == ball).map_or(1.0, |set| set.1);
            let (prefix, name) = (ball.prefix(scene), ball.name(scene, words));
            let value = format!("{DISTANCE} {metres} of {}", &prefix[..prefix.len() - 1]);
            choices.push([value, words.say("teach.at_a_distance", &[("name", &name)])]);
        }
        let (value, seconds) = match when {
            Some(When::Seconds(seconds)) => (AT_A_TIME, Some(*seconds)),
            Some(When::Named(name)) => (&**name, None),
            _ => ("", None),
        };
        fields.push(self.choice(format!("{owner}/when"), "when", value, choices));
        if seconds.is_some() {
            fields.push(self.number(format!("{owner}/seconds"), "seconds", seconds, "s"));
        }
        if let Some((_, metres)) = set_distance {
            fields.push(self.number(format!("{owner}/metres"), "metres", Some(metres), "m"));
        }
        let comparison =
            comparison.map_or("", |each| if each == Comparison::Percent { "percent" } else { "change" });
        let choices = self.worded(&[
            ("", "teach.as.itself"),
            ("change", "teach.as.change"),
            ("percent", "teach.as.percent"),
        ]);
        fields.push(self.choice(format!("{owner}/as"), "as", comparison, choices));
        fields
    }

    pub fn of_sliders_and_results(&self) -> Section {
        let mut fields = Vec::new();
        for (index, slider) in self.scene().sliders.iter().enumerate() {
            let owner = format!("/slider/{index}");
            fields.push(self.key(&owner, self.numbered("teach.slider", index), &slider.key));
            fields.extend(self.range(&owner, &slider.key, slider.range, slider.step));
            fields.push(self.button(format!("{owner}/-"), "remove_slider"));
        }
        for (index, result) in self.scene().results.iter().enumerate() {
            let (owner, first) = (format!("/result/{index}"), fields.len());
            fields.extend(self.reading(
                &owner,
                &result.of,
                result.when.as_ref(),
                result.comparison,
                "teach.now",
            ));
            fields[first].label = self.numbered("teach.result", index);
            fields.push(self.button(format!("{owner}/-"), "remove_result"));
        }
        fields.push(self.button("/slider/+".to_owned(), "add_slider"));
        fields.push(self.button("/result/+".to_owned(), "add_result"));
        Section { heading: Some(self.words.get("teach.sliders").to_owned()), fields }
    }

    /// The form for editing the lesson. `answers` has each question's right answer for the scene as it is written.
    pub fn of_lesson(&self, answers: &[Option<String>]) -> Vec<Section> {
        let Some(lesson) = &self.scene().lesson else { return Vec::new() };
        let (mut sections, mut count) = (vec![self.of_values(lesson)], 0);
        for (index, step) in lesson.steps.iter().enumerate() {
            let owner = format!("/lesson/step/{index}");
            sections.push(Section {
                heading: Some(self.numbered("lesson.step", index)),
                fields: self.of_step(&owner, step),
            });
            for (place, question) in step.questions.iter().enumerate() {
                let mut fields = self.of_question(&format!("{owner}/question/{place}"), question);
                let answer = match (Question::new(index, question, self.scene()), answers.get(count)) {
                    (Err(problem), _) => problem.say(self.words),
                    (_, Some(Some(answer))) => self.words.say("teach.answer", &[("answer", answer)]),
                    (_, Some(None)) => self.words.get("problem.no_answer").to_owned(),
                    (_, None) => String::new(),
                };
                fields.insert(
                    fields.len() - 2,
                    self.taught(format!("{owner}/question/{place}/answer"), "", "note", answer),
                );
                let heading = format!(
                    "{} · {}",
                    self.numbered("lesson.step", index),
                    self.numbered("lesson.question", count)
                );
                sections.push(Section { heading: Some(heading), fields });
                count += 1;
            }
        }
        let fields = vec![self.button("/lesson/step/+".to_owned(), "add_step")];
        sections.push(Section { heading: None, fields });
        let tries = Field {
            placeholder: "2".to_owned(),
            ..self.number("/lesson/tries".to_owned(), "tries", lesson.tries.map(f64::from), "")
        };
        let fields = vec![tries, self.button("/lesson/-".to_owned(), "remove_lesson")];
        sections.push(Section { heading: Some(self.words.get("build.more").to_owned()), fields });
        sections
    }

    fn of_values(&self, lesson: &scene::Lesson) -> Section {
        let mut fields = Vec::new();
        for (index, value) in lesson.values.iter().enumerate() {
            let owner = format!("/lesson/value/{index}");
            let flag = |key: &str, is_on: bool| {
                self.taught(format!("{owner}/{key}"), key, "flag", is_on.to_string())
            };
            fields.push(self.key(&owner, self.numbered("teach.value", index), &value.key));
            fields.extend([flag("hidden", value.hidden), flag("drawn", value.range.is_some())]);
            if let Some(range) = value.range {
                fields.extend(self.range(&owner, &value.key, range, value.step));
            }
            fields.push(self.button(format!("{owner}/-"), "remove_value"));
        }
        fields.push(self.button("/lesson/value/+".to_owned(), "add_value"));
        Section { heading: Some(self.words.get("teach.values").to_owned()), fields }
    }

    fn of_step(&self, owner: &str, step: &scene::LessonStep) -> Vec<Field> {
        let mut fields = vec![
            self.prose(format!("{owner}/text"), "instructions", step.text.as_ref()),
            self.taught(format!("{owner}/predict"), "predict", "flag", step.predict.to_string()),
        ];
        for (index, (key, value)) in
            self.draft.get(&format!("{owner}/set")).as_object().into_iter().flatten().enumerate()
        {
            let mut chooser =
                self.key(&format!("{owner}/set/{index}"), self.words.get("teach.set").to_owned(), key);
            chooser.choices.splice(..0, self.worded(&[("", "teach.set.nothing")]));
            fields.extend([
                chooser,
                self.number(format!("{owner}/set/{index}/to"), "set.to", value.as_f64(), self.unit(key)),
            ]);
        }
        let buttons = [("question/+", "add_question"), ("set/+", "add_set"), ("-", "remove_step")];
        fields.extend(buttons.map(|(end, label)| self.button(format!("{owner}/{end}"), label)));
        fields
    }

    fn of_question(&self, owner: &str, question: &scene::Question) -> Vec<Field> {
        let (is_choice, of) = (!question.choices.is_empty(), question.of.as_deref().unwrap_or_default());
        let reading = Reading::new(of, question.when.as_ref(), question.comparison, self.scene()).ok();
        let usual = reading.map(|reading| {
            self.words.say("lesson.ask", &[("what", &reading.label(self.scene(), self.words))])
        });
        let kinds = self.worded(&[("number", "teach.kind.number"), ("choice", "teach.kind.choice")]);
        let mut fields = vec![
            Field {
                placeholder: usual.unwrap_or_default(),
                ..self.prose(format!("{owner}/text"), "question", question.text.as_ref())
            },
            self.choice(format!("{owner}/kind"), "kind", if is_choice { "choice" } else { "number" }, kinds),
        ];
        fields.extend(self.reading(owner, of, question.when.as_ref(), question.comparison, "when.start"));
        let unit = reading.map_or("", Reading::unit);
        if is_choice {
            fields[2].choices.retain(|choice| !choice[0].is_empty());
            fields[2].choices.splice(..0, self.worded(&[("", "teach.of.nothing")]));
            fields.extend(self.of_choices(owner, question, unit));
        } else {
            let tolerance = self.number(format!("{owner}/tolerance"), "tolerance", question.tolerance, "%");
            let within = self.number(format!("{owner}/within"), "within", question.within, unit);
            fields.push(Field { placeholder: self.words.number(DEFAULT_TOLERANCE), ..tolerance });
            fields.push(Field { placeholder: "0".to_owned(), ..within });
        }
        fields.push(self.prose(format!("{owner}/working"), "working", question.working.as_ref()));
        fields.push(self.button(format!("{owner}/-"), "remove_question"));
        fields
    }

    fn of_choices(&self, owner: &str, question: &scene::Question, unit: &str) -> Vec<Field> {
        let mut fields = Vec::new();
        for (index, choice) in question.choices.iter().enumerate() {
            let field = self.prose(format!("{owner}/choices/{index}"), "", Some(choice));
            fields.push(Field { label: self.numbered("teach.choice", index), control: "text", ..field });
            let bound =
                |&bound: &f64| self.number(format!("{owner}/bounds/{index}"), "bound", Some(bound), unit);
            fields.extend(question.bounds.get(index).map(bound));
        }
        if question.of.is_none() {
            let choices = (0..question.choices.len())
                .map(|index| [(index + 1).to_string(), self.numbered("teach.choice", index)]);
            let right = question.right.map_or(String::new(), |right| right.to_string());
            fields.push(self.choice(format!("{owner}/right"), "right", &right, choices.collect()));
        }
        fields.push(self.button(format!("{owner}/choices/+"), "add_choice"));
        if question.choices.len() > 2 {
            fields.push(self.button(format!("{owner}/choices/-"), "remove_choice"));
        }
        fields
    }
}
