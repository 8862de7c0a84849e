//! A lesson's own words and answers, with a run's numbers filled in.

use carom::Scene;
use carom::scene::Text;
use carom_draw::Words;
use carom_draw::kit::in_language;
use carom_draw::kit::with_unit;
use carom_draw::reading::placeholders;
use carom_draw::reading::{Preview, Reading, Visibility};

use super::question::{Answer, Question, Solution};

/// `text` with the values of `run` in its braces, as far as they may be shown.
pub fn filled(
    text: &Text,
    scene: &Scene,
    run: &mut Preview,
    visibility: &Visibility,
    words: &Words,
) -> String {
    let read = |reading: Reading| if visibility.allows(reading.of) { run.read(reading).ok() } else { None };
    placeholders::filled(text, scene, read, words)
}

pub fn solution(question: &Question, solution: Solution, words: &Words) -> String {
    match solution {
        Solution::Amount(amount) => amount.say(question.unit(), words),
        Solution::Choice(index) => in_language(&question.choices()[index], words).to_owned(),
    }
}

pub fn answer(question: &Question, answer: Answer, words: &Words) -> String {
    let number = match answer {
        Answer::Choice(index) => {
            return in_language(&question.choices()[usize::from(index)], words).to_owned();
        }
        Answer::Number(number) => words.rounded(number.into(), 6),
        Answer::Vector(vector) => words.pair(vector.map(f64::from).into(), 6),
    };
    with_unit(&number, question.unit())
}
