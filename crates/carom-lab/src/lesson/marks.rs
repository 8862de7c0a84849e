//! From a class's codes to a table of marks.

use std::collections::BTreeMap;

use carom_draw::Words;
use carom_draw::kit::with_unit;
use serde::Serialize;

use super::class_list::{ClassList, Entry};
use super::code::{self, Submission};
use super::plan::{Lesson, plain_name};
use super::question::{Answer, Question, Solution};
use super::wording::{self, in_language};
use crate::measure::{Cell, CsvWriter};
use crate::problem::Problem;
use crate::reading::Reading;

/// The most lines that a note on a repeated code or name lists.
const LISTED_LINES: usize = 5;

/// Marks a class one student at a time, since each has runs of their own.
#[derive(Clone, Debug)]
pub struct Marking {
    /// The lesson as it is now, and then any earlier editions. All have as many questions.
    editions: Vec<Edition>,
    class: ClassList,
    marked: Vec<Marked>,
}

#[derive(Clone, Debug)]
struct Edition {
    lesson: Lesson,
    /// Whether the teacher has changed the lesson since.
    is_outdated: bool,
}

/// A question's answer and its right answer, where there is one.
type Response = (Option<Answer>, Option<Solution>);

#[derive(Clone, Debug)]
struct Marked {
    /// The name in the code.
    name: String,
    /// One for each question, or why the code gives no marks.
    sheet: Result<Vec<Response>, Problem>,
    /// The index of the edition that the code was made in.
    edition: usize,
}

/// One row of the table, in words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MarkRow {
    /// The line of the file that it comes from.
    pub line: usize,
    /// The student as the file names them.
    pub listed: String,
    /// Their number or address there.
    pub id: String,
    /// The name that they typed in the lesson.
    pub name: String,
    /// Their marks and the most that they could have had, unless the code is missing or cannot be used.
    pub marks: Option<[usize; 2]>,
    /// Whether each question was answered rightly. One that their run has no answer to does not count.
    pub questions: Vec<Option<bool>>,
    /// Why there are no marks, or what the teacher should look at.
    pub note: String,
}

impl Marking {
    /// Finds the codes in `table`: a course platform's export, or a list with one on each line.
    pub fn new(lesson: Lesson, table: &str) -> Result<Self, Problem> {
        let released = lesson.released_editions();
        let editions =
            [lesson].into_iter().chain(released).map(|lesson| Edition { lesson, is_outdated: false });
        Ok(Self { editions: editions.collect(), class: ClassList::read(table)?, marked: Vec::new() })
    }

    /// Lets a code that was made in one of these earlier `texts` of the lesson be marked by that one.
    pub fn with_earlier_texts<'a>(mut self, texts: impl IntoIterator<Item = &'a str>) -> Self {
        let codes = self.class.entries.iter().filter_map(|entry| entry.code.as_ref()?.as_deref());
        let mut unknown: Vec<[u8; 3]> = codes.filter_map(code::fingerprint).collect();
        for text in texts {
            unknown.retain(|&fingerprint| self.edition_with(fingerprint).is_none());
            if unknown.is_empty() {
                break;
            }
            if let Some(earlier) = self.editions[0].lesson.earlier_edition(text) {
                let released = earlier.released_editions();
                let wanted = [earlier]
                    .into_iter()
                    .chain(released)
                    .filter(|lesson| unknown.contains(&lesson.fingerprint));
                self.editions.extend(wanted.map(|lesson| Edition { lesson, is_outdated: true }));
            }
        }
        self
    }

    fn edition_with(&self, fingerprint: [u8; 3]) -> Option<usize> {
        self.editions.iter().position(|edition| edition.lesson.fingerprint == fingerprint)
    }

    /// What each column of the file is called.
    pub fn columns(&self, words: &Words) -> Vec<String> {
        let label = |(heading, number): (&String, usize)| match &**heading {
            "" => words.say("marks.column", &[("number", &number.to_string())]),
            heading => heading.chars().take(60).collect(),
        };
        self.class.headings.iter().zip(1..).map(label).collect()
    }

    /// The indices of the columns that the students' names are taken from.
    pub fn name_columns(&self) -> &[usize] {
        &self.class.names
    }

    /// Whether those columns were guessed, since no heading is a usual one for names.
    pub fn are_names_guessed(&self) -> bool {
        self.class.names.iter().any(|&at| !super::headings::is_name(&self.class.headings[at]))
    }

    /// Takes the names from other columns.
    pub fn set_name_columns(&mut self, columns: Vec<usize>) {
        self.class.names = columns;
    }

    /// How many rows are marked, and how many there are.
    pub fn progress(&self) -> [usize; 2] {
        [self.marked.len(), self.class.entries.len()]
    }

    /// Marks one more row. Returns false if none was left.
    pub fn mark_next(&mut self) -> bool {
        let Some(entry) = self.class.entries.get(self.marked.len()) else { return false };
        let bytes = entry.code.as_ref().and_then(Option::as_deref);
        let edition = bytes.and_then(|bytes| self.edition_with(code::fingerprint(bytes)?)).unwrap_or(0);
        let lesson = &self.editions[edition].lesson;
        let (name, sheet) = match code::read(lesson, bytes) {
            _ if entry.code.is_none() => (String::new(), Err(Problem::new("code_missing"))),
            Err((problem, name)) => (name, Err(problem)),
            Ok(Submission { name, answers, inherits_materials }) => {
                let lesson = lesson.clone().with_inherited_materials(inherits_materials);
                let sheet = answers.into_iter().zip(lesson.solutions(&name)).collect();
                (name, Ok(sheet))
            }
        };
        self.marked.push(Marked { name, sheet, edition });
        true
    }

    /// For each name in a code that gave marks, the entries that have it.
    fn namesakes(&self) -> BTreeMap<String, Vec<&Entry>> {
        let mut namesakes = BTreeMap::<String, Vec<&Entry>>::new();
        for (entry, marked) in
            self.class.entries.iter().zip(&self.marked).filter(|(_, marked)| marked.sheet.is_ok())
        {
            namesakes.entry(plain_name(&marked.name)).or_default().push(entry);
        }
        namesakes
    }

    /// Those that are marked so far, in the order of the file.
    pub fn rows(&self, words: &Words) -> Vec<MarkRow> {
        let namesakes = self.namesakes();
        let row = |(entry, marked): (&Entry, &Marked)| {
            let Edition { lesson, is_outdated } = &self.editions[marked.edition];
            let judge = |(question, &(answer, solution)): (&Question, &Response)| {
                solution.map(|solution| answer.is_some_and(|answer| question.is_right(answer, solution)))
            };
            let questions: Vec<Option<bool>> =
                lesson.questions.iter().zip(marked.sheet.iter().flatten()).map(judge).collect();
            let counted = questions.iter().flatten();
            let void = questions
                .iter()
                .position(Option::is_none)
                .map(|index| Problem::new("no_answer").within("question", index + 1));
            let mut notes = match &marked.sheet {
                Err(problem) => vec![problem.clone()],
                Ok(_) => repetitions(entry, &namesakes[&plain_name(&marked.name)]),
            };
            notes.extend(void);
            if *is_outdated {
                notes.push(Problem::new("code_earlier_lesson"));
            }
            MarkRow {
                line: entry.line,
                listed: self.class.name_of(entry),
                id: self.class.id_of(entry),
                name: marked.name.clone(),
                marks: marked
                    .sheet
                    .is_ok()
                    .then(|| [counted.clone().filter(|&&is_right| is_right).count(), counted.count()]),
                note: notes.iter().map(|note| note.say(words)).collect::<Vec<_>>().join(" "),
                questions,
            }
        };
        self.class.entries.iter().zip(&self.marked).map(row).collect()
    }

    /// The rows for a spreadsheet: each question's mark, and after the note what was answered and what was right.
    pub fn csv(&self, words: &Words) -> String {
        let questions = &self.editions[0].lesson.questions;
        let heading = |key: &str, index: usize| {
            words.say(&format!("marks.{key}"), &[("number", &(index + 1).to_string())])
        };
        let headings =
            ["line", "listed", "id", "name", "marks", "out_of"].into_iter().map(|key| heading(key, 0));
        let headings = headings
            .chain((0..questions.len()).map(|index| heading("question", index)))
            .chain([heading("note", 0)]);
        let of_answers =
            (0..questions.len()).flat_map(|index| [heading("given", index), heading("right", index)]);
        let mut csv = CsvWriter::new(headings.chain(of_answers), words);
        for (row, marked) in self.rows(words).into_iter().zip(&self.marked) {
            let count = |count: Option<usize>| Cell::Number(count.map_or(f64::NAN, |count| count as f64));
            let mut cells =
                vec![count(Some(row.line)), Cell::Text(row.listed), Cell::Text(row.id), Cell::Text(row.name)];
            cells.extend([0, 1].map(|which| count(row.marks.map(|marks| marks[which]))));
            cells.extend(
                (0..questions.len())
                    .map(|index| count(row.questions.get(index).copied().flatten().map(usize::from))),
            );
            cells.push(Cell::Text(row.note));
            for (index, question) in self.editions[marked.edition].lesson.questions.iter().enumerate() {
                let (answer, solution) = marked.sheet.as_ref().map_or((None, None), |sheet| sheet[index]);
                let texts = [
                    answer.map(|answer| given(question, answer, words)),
                    solution.map(|solution| wording::solution(question, solution, words)),
                ];
                cells.extend(texts.map(|text| Cell::Text(text.unwrap_or_default())));
            }
            csv.row(cells);
        }
        csv.finish()
    }
}

/// A note on the other `namesakes` that have the code of `entry`, and one on those that have another.
fn repetitions(entry: &Entry, namesakes: &[&Entry]) -> Vec<Problem> {
    let mut notes = Vec::new();
    for (key, is_same_code) in [("same_code", true), ("same_name", false)] {
        let others = namesakes
            .iter()
            .filter(|other| !std::ptr::eq(**other, entry) && (other.code == entry.code) == is_same_code);
        let lines: Vec<String> = others.take(LISTED_LINES).map(|other| other.line.to_string()).collect();
        if !lines.is_empty() {
            notes.push(Problem::about(key, lines.join(", ")));
        }
    }
    notes
}

fn given(question: &Question, answer: Answer, words: &Words) -> String {
    let number = match answer {
        Answer::Choice(index) => {
            return in_language(&question.choices()[usize::from(index)], words).to_owned();
        }
        Answer::Number(number) => words.rounded(number.into(), 6),
        Answer::Vector(vector) => words.pair(vector.map(f64::from).into(), 6),
    };
    with_unit(&number, question.reading.map_or("", Reading::unit))
}
