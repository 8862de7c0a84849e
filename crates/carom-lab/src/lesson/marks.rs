//! From a class's codes to a table of marks.

use carom_draw::Words;
use carom_draw::kit::with_unit;
use serde::Serialize;

use super::class_list::{self, Entry};
use super::code::{self, Submission};
use super::plan::{Lesson, plain_name};
use super::question::{Answer, Question, Solution};
use super::wording::{self, in_language};
use crate::measure::{Cell, CsvWriter};
use crate::problem::Problem;
use crate::reading::Reading;

/// Marks a class one student at a time, since each has runs of their own.
#[derive(Clone, Debug)]
pub struct Marking {
    lesson: Lesson,
    entries: Vec<Entry>,
    marked: Vec<Marked>,
}

/// A question's answer and its right answer, where there is one.
type Response = (Option<Answer>, Option<Solution>);

#[derive(Clone, Debug)]
struct Marked {
    /// The name in the code.
    name: String,
    /// One for each question, or why the code gives no marks.
    sheet: Result<Vec<Response>, Problem>,
    /// A likeness to an earlier row.
    remark: Option<Problem>,
}

/// One row of the table, in words.
#[derive(Clone, Debug, Serialize)]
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
        Ok(Self { lesson, entries: class_list::read(table)?, marked: Vec::new() })
    }

    /// How many rows are marked, and how many there are.
    pub fn progress(&self) -> [usize; 2] {
        [self.marked.len(), self.entries.len()]
    }

    /// Marks one more row. Returns false if none was left.
    pub fn mark_next(&mut self) -> bool {
        let Some(entry) = self.entries.get(self.marked.len()) else { return false };
        let read = entry.code.as_ref().map(|bytes| code::read(&self.lesson, bytes.as_deref()));
        self.marked.push(match read.unwrap_or(Err((Problem::new("code_missing"), String::new()))) {
            Err((problem, name)) => Marked { name, sheet: Err(problem), remark: None },
            Ok(Submission { name, answers }) => {
                let is_namesake = |(_, marked): &(&Entry, &Marked)| {
                    marked.sheet.is_ok() && plain_name(&marked.name) == plain_name(&name)
                };
                let remark = self.entries.iter().zip(&self.marked).find(is_namesake).map(|(earlier, _)| {
                    Problem::about(
                        if earlier.code == entry.code { "same_code" } else { "same_name" },
                        earlier.line,
                    )
                });
                Marked {
                    sheet: Ok(answers.into_iter().zip(self.lesson.solutions(&name)).collect()),
                    name,
                    remark,
                }
            }
        });
        true
    }

    /// Those that are marked so far, in the order of the file.
    pub fn rows(&self, words: &Words) -> Vec<MarkRow> {
        let row = |(entry, marked): (&Entry, &Marked)| {
            let judge = |(question, &(answer, solution)): (&Question, &Response)| {
                solution.map(|solution| answer.is_some_and(|answer| question.is_right(answer, solution)))
            };
            let questions: Vec<Option<bool>> =
                self.lesson.questions.iter().zip(marked.sheet.iter().flatten()).map(judge).collect();
            let counted = questions.iter().flatten();
            let void = questions
                .iter()
                .position(Option::is_none)
                .map(|index| Problem::new("no_answer").within("question", index + 1));
            let notes = marked.sheet.as_ref().err().into_iter().chain(&marked.remark).chain(&void);
            MarkRow {
                line: entry.line,
                listed: entry.listed.clone(),
                id: entry.id.clone(),
                name: marked.name.clone(),
                marks: marked
                    .sheet
                    .is_ok()
                    .then(|| [counted.clone().filter(|&&is_right| is_right).count(), counted.count()]),
                note: notes.map(|note| note.say(words)).collect::<Vec<_>>().join(" "),
                questions,
            }
        };
        self.entries.iter().zip(&self.marked).map(row).collect()
    }

    /// The rows for a spreadsheet: each question's mark, and after the note what was answered and what was right.
    pub fn csv(&self, words: &Words) -> String {
        let (mut csv, questions) = (CsvWriter::new(words), &self.lesson.questions);
        let heading = |key: &str, index: usize| {
            Cell::Text(words.say(&format!("marks.{key}"), &[("number", &(index + 1).to_string())]))
        };
        let headings =
            ["line", "listed", "id", "name", "marks", "out_of"].into_iter().map(|key| heading(key, 0));
        let headings = headings
            .chain((0..questions.len()).map(|index| heading("question", index)))
            .chain([heading("note", 0)]);
        csv.cells(headings.chain(
            (0..questions.len()).flat_map(|index| [heading("given", index), heading("right", index)]),
        ));
        for (row, marked) in self.rows(words).into_iter().zip(&self.marked) {
            let count = |count: Option<usize>| Cell::Number(count.map(|count| count as f64));
            let mut cells =
                vec![count(Some(row.line)), Cell::Text(row.listed), Cell::Text(row.id), Cell::Text(row.name)];
            cells.extend([0, 1].map(|which| count(row.marks.map(|marks| marks[which]))));
            cells.extend(
                (0..questions.len())
                    .map(|index| count(row.questions.get(index).copied().flatten().map(usize::from))),
            );
            cells.push(Cell::Text(row.note));
            for (index, question) in questions.iter().enumerate() {
                let (answer, solution) = marked.sheet.as_ref().map_or((None, None), |sheet| sheet[index]);
                let texts = [
                    answer.map(|answer| given(question, answer, words)),
                    solution.map(|solution| wording::solution(question, solution, words)),
                ];
                cells.extend(texts.map(|text| Cell::Text(text.unwrap_or_default())));
            }
            csv.cells(cells);
        }
        csv.finish()
    }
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
