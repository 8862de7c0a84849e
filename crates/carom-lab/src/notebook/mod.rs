//! A notebook of trials, with a page for each scene. Browsers store it as JSON, so its keys are only ever added to.

mod plot;
mod trial;

use carom_draw::Words;
use serde::{Deserialize, Serialize};

pub use self::plot::Axis;
pub use self::trial::Trial;
use crate::bench::Bench;
use crate::measure::{Cell, CsvWriter};
use crate::numbers::heading;
use crate::problem::Problem;

const MOST_ROWS: usize = 200;
const MOST_PAGES: usize = 20;

/// The trials of every scene.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notebook {
    pages: Vec<Page>,
}

/// The trials of the scenes with one title.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Page {
    /// What [`page_name`] gave, and the title as it was last shown.
    scene: String,
    title: String,
    columns: Vec<Column>,
    /// A row lacks the columns that came after it.
    rows: Vec<Vec<Option<f64>>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Column {
    /// The same in every language.
    key: String,
    label: String,
    unit: String,
    is_result: bool,
    /// A setting without a slider is listed only once it has been changed.
    is_minor: bool,
}

/// A [`Page`] in words.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PageText {
    /// Each column's key, and its heading.
    pub columns: Vec<[String; 2]>,
    /// Their cells.
    pub rows: Vec<Vec<String>>,
    /// The keys of the setting and of the result that are most likely to be plotted.
    pub suggested: [String; 2],
}

impl Notebook {
    /// Adds a row to the page of the trial's scene, and returns that page's index.
    pub fn record(&mut self, trial: Trial) -> Result<usize, Problem> {
        let index = self
            .page_named(&trial.scene)
            .or(self.pages.iter().position(|page| page.rows.is_empty()))
            .unwrap_or(self.pages.len());
        if index == MOST_PAGES || self.pages.get(index).is_some_and(|page| page.rows.len() >= MOST_ROWS) {
            return Err(if index == MOST_PAGES {
                Problem::about("notebook_full", MOST_PAGES)
            } else {
                Problem::about("page_full", MOST_ROWS)
            });
        }
        self.pages.resize_with(self.pages.len().max(index + 1), Page::default);
        let page = &mut self.pages[index];
        if page.rows.is_empty() {
            page.columns.clear();
        }
        (page.scene, page.title) = (trial.scene, trial.title);
        let mut row = vec![None; page.columns.len()];
        for (column, value) in trial.cells {
            match page.columns.iter().position(|known| known.key == column.key) {
                Some(at) => {
                    (row[at], page.columns[at]) =
                        (value, Column { is_minor: column.is_minor && page.columns[at].is_minor, ..column })
                }
                None => {
                    page.columns.push(column);
                    row.push(value);
                }
            }
        }
        page.rows.push(row);
        Ok(index)
    }

    /// The index of the page for what `bench` shows.
    pub fn page_of(&self, bench: &Bench) -> Option<usize> {
        self.page_named(&page_name(bench))
    }

    fn page_named(&self, name: &str) -> Option<usize> {
        self.pages.iter().position(|page| page.scene == name)
    }

    /// The index and the title of each page that has rows.
    pub fn titles(&self) -> Vec<(usize, &str)> {
        self.pages
            .iter()
            .enumerate()
            .filter(|(_, page)| !page.rows.is_empty())
            .map(|(index, page)| (index, &*page.title))
            .collect()
    }

    /// An empty one, if there is no such page.
    pub fn page(&self, index: Option<usize>) -> Page {
        index.and_then(|index| self.pages.get(index)).cloned().unwrap_or_default()
    }

    /// Takes one row out of a page, or all.
    pub fn delete(&mut self, page: usize, row: Option<usize>) {
        if let Some(Page { rows, .. }) = self.pages.get_mut(page) {
            *rows = std::mem::take(rows)
                .into_iter()
                .zip(0..)
                .filter(|&(_, at)| row.is_some_and(|row| row != at))
                .map(|(row, _)| row)
                .collect();
        }
    }
}

/// Scenes with one written title share a page, but in a lesson each student has their own.
fn page_name(bench: &Bench) -> String {
    let title = bench.draft().world().scene().title.clone().unwrap_or_default();
    if bench.course.is_student() { format!("{title}\n{}", bench.course.student()) } else { title }
}

impl Page {
    fn values(&self, column: usize) -> impl Iterator<Item = Option<f64>> + Clone {
        self.rows.iter().map(move |row| row.get(column).copied().flatten())
    }

    fn varies(&self, column: usize) -> bool {
        let mut values = self.values(column).flatten();
        values.next().is_some_and(|first| values.any(|value| value != first))
    }

    /// The settings, and then the results.
    fn listed(&self) -> Vec<usize> {
        let mut listed: Vec<usize> =
            (0..self.columns.len()).filter(|&at| !self.columns[at].is_minor || self.varies(at)).collect();
        listed.sort_by_key(|&at| self.columns[at].is_result);
        listed
    }

    fn heading(&self, column: usize) -> String {
        heading(&self.columns[column].label, &self.columns[column].unit)
    }

    /// To five digits.
    pub fn text(&self, words: &Words) -> PageText {
        let listed = if self.rows.is_empty() { Vec::new() } else { self.listed() };
        let cell = |row: &[Option<f64>], at: usize| {
            row.get(at).copied().flatten().map_or(String::new(), |value| words.number(value))
        };
        let likely = |is_result: bool| {
            let mut of_kind = listed.iter().copied().filter(|&at| self.columns[at].is_result == is_result);
            of_kind
                .clone()
                .find(|&at| self.varies(at))
                .or(of_kind.next())
                .map(|at| self.columns[at].key.clone())
        };
        PageText {
            columns: listed.iter().map(|&at| [self.columns[at].key.clone(), self.heading(at)]).collect(),
            rows: self.rows.iter().map(|row| listed.iter().map(|&at| cell(row, at)).collect()).collect(),
            suggested: [false, true].map(|is_result| likely(is_result).unwrap_or_default()),
        }
    }

    /// With every digit.
    pub fn csv(&self, words: &Words) -> String {
        let (mut csv, listed) = (CsvWriter::new(words), self.listed());
        csv.cells(
            [words.get("notebook.trial").to_owned()]
                .into_iter()
                .chain(listed.iter().map(|&at| self.heading(at)))
                .map(Cell::Text),
        );
        for (row, number) in self.rows.iter().zip(1..) {
            let values = listed.iter().map(|&at| row.get(at).copied().flatten());
            csv.cells([Some(f64::from(number))].into_iter().chain(values).map(Cell::Number));
        }
        csv.finish()
    }
}
