//! Marks a class's answer codes, and gives the table of marks.

use std::collections::BTreeMap;

use carom_draw::Problem;
use carom_draw::Words;
use serde::Serialize;

use super::class_list::{ClassList, Entry};
use super::code::{self, Submission};
use super::editions::{earlier_edition, with_released_editions};
use super::plan::{Lesson, plain_name};
use super::question::{Answer, Solution};
use super::wording;
use crate::measure::{Cell, CsvWriter};

/// The most lines that a note on a repeated code or name lists.
const LISTED_LINES: usize = 5;

/// Marks a class one student at a time, since each has runs of their own.
#[derive(Clone, Debug)]
pub struct Marking {
    /// The lesson as it is now, and then any earlier editions. All have the same number of questions.
    editions: Vec<Lesson>,
    /// The index of the first edition that the teacher has since changed. All later editions are outdated too.
    first_outdated: usize,
    class: ClassList,
    marked: Vec<Marked>,
}

/// What one student answered to one question. A question that their run has no solution to is not marked.
#[derive(Clone, Copy, Debug, Default)]
struct Response {
    answer: Option<Answer>,
    solution: Option<Solution>,
    is_right: Option<bool>,
}

#[derive(Clone, Debug)]
struct Marked {
    /// The student's name as the answer code has it.
    name: String,
    /// The response to each question, or why the code gives no marks.
    responses: Result<Vec<Response>, Problem>,
    /// The index of the edition that the code was made in.
    edition: usize,
}

/// One row of the table, in words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MarkRow {
    /// The line of the file that the row comes from.
    pub line: usize,
    /// The student as the file names them.
    pub listed: String,
    /// The student's number or address in the file.
    pub id: String,
    /// The name that the student typed in the lesson.
    pub name: String,
    /// The marks earned and the most that were possible, unless the code is missing or cannot be used.
    pub marks: Option<[usize; 2]>,
    /// Whether each question was answered rightly. A question with no answer in this student's run is `None`.
    pub questions: Vec<Option<bool>>,
    /// Why there are no marks, or what the teacher should look at.
    pub note: String,
}

impl Marking {
    /// Finds the codes in `table`: a course platform's export, or a list with one on each line.
    pub fn new(lesson: Lesson, table: &str) -> Result<Self, Problem> {
        let editions: Vec<Lesson> = with_released_editions(lesson).collect();
        let class = ClassList::read(table)?;
        Ok(Self { first_outdated: editions.len(), editions, class, marked: Vec::new() })
    }

    /// Adds the earlier versions of the lesson in `texts`, so that a code is marked by the version it was made in.
    pub fn with_earlier_texts<'a>(mut self, texts: impl IntoIterator<Item = &'a str>) -> Self {
        let codes = self.class.entries.iter().filter_map(|entry| entry.code.as_ref()?.as_deref());
        let mut unknown: Vec<[u8; 3]> = codes.filter_map(code::fingerprint).collect();
        for text in texts {
            unknown.retain(|&fingerprint| self.edition_with(fingerprint).is_none());
            if unknown.is_empty() {
                break;
            }
            let editions =
                earlier_edition(&self.editions[0], text).into_iter().flat_map(with_released_editions);
            self.editions.extend(editions.filter(|lesson| unknown.contains(&lesson.fingerprint)));
        }
        self
    }

    fn edition_with(&self, fingerprint: [u8; 3]) -> Option<usize> {
        self.editions.iter().position(|edition| edition.fingerprint == fingerprint)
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

    /// Whether the columns of names were guessed, since no heading is a usual one for names.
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
        let lesson = &self.editions[edition];
        let (name, responses) = match code::read(lesson, bytes) {
            _ if entry.code.is_none() => (String::new(), Err(Problem::new("code_missing"))),
            Err((problem, name)) => (name, Err(problem)),
            Ok(Submission { name, answers, inherits_materials }) => {
                let lesson = lesson.clone().with_inherited_materials(inherits_materials);
                let solutions = lesson.solutions(&name);
                let response = |index: usize| {
                    let (question, answer, solution) =
                        (&lesson.questions[index], answers[index], solutions[index]);
                    let judge = |solution| answer.is_some_and(|answer| question.is_right(answer, solution));
                    Response { answer, solution, is_right: solution.map(judge) }
                };
                (name, Ok((0..answers.len()).map(response).collect()))
            }
        };
        self.marked.push(Marked { name, responses, edition });
        true
    }

    /// The rows that are marked so far, in the order of the file.
    pub fn rows(&self, words: &Words) -> Vec<MarkRow> {
        let marked = || self.class.entries.iter().zip(&self.marked);
        let mut by_name = BTreeMap::<String, Vec<&Entry>>::new();
        for (entry, marked) in marked().filter(|(_, marked)| marked.responses.is_ok()) {
            by_name.entry(plain_name(&marked.name)).or_default().push(entry);
        }
        let row = |(entry, marked): (&Entry, &Marked)| {
            let responses = marked.responses.iter().flatten();
            let questions: Vec<Option<bool>> = responses.map(|response| response.is_right).collect();
            let right = questions.iter().filter(|&&is_right| is_right == Some(true)).count();
            let (marks, mut notes) = match &marked.responses {
                Err(problem) => (None, vec![problem.clone()]),
                Ok(_) => (
                    Some([right, questions.iter().flatten().count()]),
                    repetitions(entry, &by_name[&plain_name(&marked.name)]),
                ),
            };
            if let Some(index) = questions.iter().position(Option::is_none) {
                notes.push(Problem::new("no_answer").within("question", index + 1));
            }
            if marked.edition >= self.first_outdated {
                notes.push(Problem::new("code_earlier_lesson"));
            }
            let note = notes.iter().map(|note| note.say(words)).collect::<Vec<_>>().join(" ");
            let (listed, id) = (self.class.name_of(entry), self.class.id_of(entry));
            MarkRow { line: entry.line, listed, id, name: marked.name.clone(), marks, questions, note }
        };
        marked().map(row).collect()
    }

    /// The marks as CSV. A row has each question's mark, a note, and then the given and the right answers.
    pub fn csv(&self, words: &Words) -> String {
        let questions = &self.editions[0].questions;
        let heading = |key: &str, index: usize| {
            words.say(&format!("marks.{key}"), &[("number", &(index + 1).to_string())])
        };
        let first = ["line", "listed", "id", "name", "marks", "out_of"].map(|key| heading(key, 0));
        let of_marks =
            (0..questions.len()).map(|index| heading("question", index)).chain([heading("note", 0)]);
        let of_answers =
            (0..questions.len()).flat_map(|index| [heading("given", index), heading("right", index)]);
        let mut csv = CsvWriter::new(first.into_iter().chain(of_marks).chain(of_answers), words);
        for (row, marked) in self.rows(words).into_iter().zip(&self.marked) {
            let count = |count: Option<usize>| Cell::Number(count.map_or(f64::NAN, |count| count as f64));
            let mut cells =
                vec![count(Some(row.line)), Cell::Text(row.listed), Cell::Text(row.id), Cell::Text(row.name)];
            cells.extend([0, 1].map(|which| count(row.marks.map(|marks| marks[which]))));
            let response =
                |index: usize| marked.responses.as_ref().map_or(Response::default(), |all| all[index]);
            cells.extend((0..questions.len()).map(|index| count(response(index).is_right.map(usize::from))));
            cells.push(Cell::Text(row.note));
            for (index, question) in self.editions[marked.edition].questions.iter().enumerate() {
                let Response { answer, solution, .. } = response(index);
                let texts = [
                    answer.map(|answer| wording::answer(question, answer, words)),
                    solution.map(|solution| wording::solution(question, solution, words)),
                ];
                cells.extend(texts.map(|text| Cell::Text(text.unwrap_or_default())));
            }
            csv.row(cells);
        }
        csv.finish()
    }
}

/// Notes on the other entries with the same name as `entry`: one for those with its code, and one for the rest.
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
