//! A notebook of trials, with a page for each scene. Browsers store it as JSON, so never rename or remove a key.

mod headings;
mod plot;
mod trial;

use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::numbers::heading;
use serde::{Deserialize, Serialize};

pub use self::plot::{Axis, Plot};
pub use self::trial::Trial;
use crate::bench::Bench;
use crate::gallery::Gallery;
use crate::measure::CsvWriter;

const MOST_ROWS: usize = 200;
const MOST_PAGES: usize = 20;
/// What the key of a live control's column starts with.
const CONTROL: &str = "control ";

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
    /// The page's name, from [`page_name`].
    scene: String,
    /// The scene's text in the latest trial, or empty if it is too long. The headings are translated from it.
    text: String,
    plot: Plot,
    columns: Vec<Column>,
    rows: Vec<Vec<Option<f64>>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Column {
    /// The column's identity, which is the same in every language.
    key: String,
    label: String,
    unit: String,
    is_result: bool,
    /// Whether this is a setting without a slider, which is shown only if it varies between trials.
    is_minor: bool,
}

/// Trials that were deleted, and where they stood.
#[derive(Clone, Debug)]
pub struct Deletion {
    trials: Page,
    first_row: usize,
}

/// A [`Page`] in words.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PageText {
    /// Each column's key, and its heading.
    pub columns: Vec<[String; 2]>,
    /// The cells of each trial.
    pub rows: Vec<Vec<String>>,
    /// What is plotted. An axis that nobody has chosen has the likeliest setting or result.
    pub plot: Plot,
}

impl Notebook {
    /// Adds a row to the page of the trial's scene, and returns that page's index.
    pub fn record(&mut self, trial: Trial) -> Result<usize, Problem> {
        let rows = self.page_named(&trial.scene).map_or(0, |index| self.pages[index].rows.len());
        if rows >= MOST_ROWS {
            return Err(Problem::about("page_full", MOST_ROWS));
        }
        // The limit on pages is per student, so that a class can share one computer.
        let owner = student_of(&trial.scene);
        let used = self.pages.iter().filter(|page| !page.rows.is_empty() && student_of(&page.scene) == owner);
        if rows == 0 && used.count() >= MOST_PAGES {
            return Err(Problem::about("notebook_full", MOST_PAGES));
        }
        let index = self.find_or_add(&Page { scene: trial.scene, ..Page::default() });
        let page = &mut self.pages[index];
        page.text = trial.text;
        let row = page.row_of(trial.cells);
        page.rows.push(row);
        Ok(index)
    }

    /// The index of the page with the name of `like`. If there is none, a copy of `like` without rows is added.
    fn find_or_add(&mut self, like: &Page) -> usize {
        if let Some(index) = self.page_named(&like.scene) {
            let page = &mut self.pages[index];
            if page.rows.is_empty() {
                page.columns.clear();
            }
            return index;
        }
        self.pages.retain(|page| !page.rows.is_empty());
        self.pages.push(Page { columns: Vec::new(), rows: Vec::new(), ..like.clone() });
        self.pages.len() - 1
    }

    /// The index of the page for what `bench` shows.
    pub fn page_of(&self, bench: &Bench) -> Option<usize> {
        self.page_named(&page_name(bench))
    }

    fn page_named(&self, name: &str) -> Option<usize> {
        self.pages.iter().position(|page| page.scene == name)
    }

    /// The pages that the present user may see, with their indices. A student sees only their own for this lesson.
    fn open_to(&self, bench: &Bench) -> impl Iterator<Item = (usize, &Page)> {
        let own = bench.course.is_student().then(|| page_name(bench));
        let is_open = move |page: &Page| own.as_ref().is_none_or(|own| page.scene == *own);
        self.pages.iter().enumerate().filter(move |(_, page)| !page.rows.is_empty() && is_open(page))
    }

    /// The index and the title of each page that the present user of `bench` may see.
    pub fn titles(&self, bench: &Bench, gallery: &Gallery, words: &Words) -> Vec<(usize, String)> {
        self.open_to(bench).map(|(index, page)| (index, page.title(gallery, words))).collect()
    }

    /// A copy of the notebook with only the present user's pages, for their saved work.
    pub fn own_pages(&self, bench: &Bench) -> Self {
        let is_own = |page: &&Page| bench.course.is_student() || student_of(&page.scene).is_none();
        Self { pages: self.open_to(bench).map(|(_, page)| page).filter(is_own).cloned().collect() }
    }

    /// The page with this index, or an empty page if there is none.
    pub fn page(&self, index: Option<usize>) -> Page {
        index.and_then(|index| self.pages.get(index)).cloned().unwrap_or_default()
    }

    /// Chooses what a page plots.
    pub fn set_plot(&mut self, page: usize, plot: Plot) {
        if let Some(page) = self.pages.get_mut(page) {
            page.plot = plot;
        }
    }

    /// Deletes one `row` of a page, or with `None` all its rows. Returns what was deleted.
    pub fn delete(&mut self, page: usize, row: Option<usize>) -> Option<Deletion> {
        let page = self.pages.get_mut(page)?;
        let range = row.map_or(0..page.rows.len(), |row| row..row.saturating_add(1));
        page.rows.get(range.clone())?;
        let (first_row, rows) = (range.start, page.rows.drain(range).collect());
        Some(Deletion { trials: Page { rows, ..page.clone() }, first_row })
    }

    /// Puts deleted trials back. Whatever has been recorded since stays.
    pub fn put_back(&mut self, Deletion { trials, first_row }: Deletion) {
        let index = self.find_or_add(&trials);
        let page = &mut self.pages[index];
        let (rows, at) = (page.rows_of(&trials), first_row.min(page.rows.len()));
        page.rows.splice(at..at, rows);
    }

    /// Adds the trials of `other` that this notebook lacks.
    pub fn merge(&mut self, other: Self) {
        for theirs in other.pages {
            let index = self.find_or_add(&theirs);
            let page = &mut self.pages[index];
            // The same trial may have been recorded twice, so match each row of this page with only one of theirs.
            let mut unmatched = page.rows.clone();
            for row in page.rows_of(&theirs) {
                let is_same =
                    |own: &Vec<Option<f64>>| (0..row.len()).all(|at| cell(own, at) == cell(&row, at));
                match unmatched.iter().position(is_same) {
                    Some(at) => drop(unmatched.swap_remove(at)),
                    None => page.rows.push(row),
                }
            }
        }
    }
}

/// The student in a [`page_name`].
fn student_of(page_name: &str) -> Option<&str> {
    Some(page_name.split_once('\n')?.1)
}

/// The name of the page for `bench`: the scene's title, and in a lesson the student's name on a second line.
fn page_name(bench: &Bench) -> String {
    let title = bench.draft().world().scene().title.as_deref().unwrap_or_default().replace('\n', " ");
    if bench.course.is_student() { format!("{title}\n{}", bench.course.student()) } else { title }
}

impl Page {
    /// Arranges `cells` as a row in the order of this page's columns. Adds any column that the page lacks.
    fn row_of(&mut self, cells: impl IntoIterator<Item = (Column, Option<f64>)>) -> Vec<Option<f64>> {
        let mut row = vec![None; self.columns.len()];
        for (column, value) in cells {
            if let Some(at) = self.columns.iter().position(|known| known.key == column.key) {
                let is_minor = column.is_minor && self.columns[at].is_minor;
                (row[at], self.columns[at]) = (value, Column { is_minor, ..column });
            } else {
                self.columns.push(column);
                row.push(value);
            }
        }
        row
    }

    /// Each row of `other`, in the order of this page's columns.
    fn rows_of(&mut self, other: &Self) -> Vec<Vec<Option<f64>>> {
        let rows = other.rows.iter();
        rows.map(|row| self.row_of(other.columns.iter().cloned().zip(row.iter().copied()))).collect()
    }

    fn values(&self, column: usize) -> impl Iterator<Item = Option<f64>> + Clone {
        self.rows.iter().map(move |row| cell(row, column))
    }

    fn varies(&self, column: usize) -> bool {
        let mut values = self.values(column).flatten();
        values.next().is_some_and(|first| values.any(|value| value != first))
    }

    /// The indices of the columns that are shown: the settings, and then the results.
    fn listed(&self) -> Vec<usize> {
        let is_listed = |&at: &usize| {
            let column = &self.columns[at];
            // A control that nobody has touched only repeats a value of the scene.
            !column.is_minor || self.varies(at) && !column.key.starts_with(CONTROL)
        };
        let mut listed: Vec<usize> = (0..self.columns.len()).filter(is_listed).collect();
        listed.sort_by_key(|&at| self.columns[at].is_result);
        listed
    }

    fn heading(&self, column: usize) -> String {
        heading(&self.columns[column].label, &self.columns[column].unit)
    }

    /// The page in words, with five digits of each number.
    pub fn text(&self, words: &Words) -> PageText {
        let listed = if self.rows.is_empty() { Vec::new() } else { self.listed() };
        let text = |row: &[Option<f64>], at| cell(row, at).map_or(String::new(), |value| words.number(value));
        let likely = |is_result: bool| {
            let mut of_kind = listed.iter().copied().filter(|&at| self.columns[at].is_result == is_result);
            let varying = of_kind.clone().find(|&at| self.varies(at));
            varying.or(of_kind.next()).map(|at| self.columns[at].key.clone())
        };
        let mut plot = self.plot.clone();
        for (axis, is_result) in plot.axes.iter_mut().zip([false, true]) {
            if !listed.iter().any(|&at| self.columns[at].key == axis.column) {
                axis.column = likely(is_result).unwrap_or_default();
            }
        }
        PageText {
            columns: listed.iter().map(|&at| [self.columns[at].key.clone(), self.heading(at)]).collect(),
            rows: self.rows.iter().map(|row| listed.iter().map(|&at| text(row, at)).collect()).collect(),
            plot,
        }
    }

    /// The page as CSV, with every digit.
    pub fn csv(&self, words: &Words) -> String {
        let listed = self.listed();
        let mut headings = vec![words.get("notebook.trial").to_owned()];
        headings.extend(listed.iter().map(|&at| self.heading(at)));
        let mut csv = CsvWriter::new(headings, words);
        for (row, number) in self.rows.iter().zip(1..) {
            let values = listed.iter().map(|&at| cell(row, at).unwrap_or(f64::NAN));
            csv.row([f64::from(number)].into_iter().chain(values));
        }
        csv.finish()
    }
}

/// The value of `row` in the column with this index. A row lacks the columns that were added after it.
fn cell(row: &[Option<f64>], column: usize) -> Option<f64> {
    row.get(column).copied().flatten()
}
