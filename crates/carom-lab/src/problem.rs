use carom_draw::Words;

/// Why the lab refuses something. It is put into words only when the language is known.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    key: &'static str,
    value: String,
    line: Option<usize>,
}

impl Problem {
    /// `key` follows `problem.` in the catalogue.
    pub(crate) fn new(key: &'static str) -> Self {
        Self::about(key, "")
    }

    pub(crate) fn about(key: &'static str, value: impl ToString) -> Self {
        Self { key, value: value.to_string(), line: None }
    }

    /// The same problem, for someone who is not looking at the scene's text.
    pub(crate) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    /// The line of the scene's text that is at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, where, and what to do.
    pub fn say(&self, words: &Words) -> String {
        let cause = words.say(&format!("problem.{}", self.key), &[("value", &self.value)]);
        match self.line {
            Some(line) => words.say("problem.on_line", &[("line", &line.to_string()), ("cause", &cause)]),
            None => cause,
        }
    }
}

impl From<carom::Error> for Problem {
    fn from(error: carom::Error) -> Self {
        let mut sentence = error.message().to_owned();
        sentence.get_mut(..1).map(str::make_ascii_uppercase);
        sentence.extend((!sentence.ends_with('?')).then_some('.'));
        Self { line: error.line(), ..Self::about("engine", sentence) }
    }
}
