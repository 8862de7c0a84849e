//! The notebook as the lab uses it: records the present run as a trial, and can undo a deletion.

use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::kit::{FEW, Player};
use serde::Serialize;

use super::recorder::Recorder;
use crate::bench::Bench;
use crate::gallery::Gallery;
use crate::notebook::{Deletion, Notebook, PageText, Trial};

/// A notebook, and the trials that were last deleted from it.
#[derive(Debug, Default)]
pub struct Trials {
    /// The notebook. All browser tabs share it, so the page replaces it with the stored copy.
    pub notebook: Notebook,
    deletion: Option<Deletion>,
}

/// One page of the notebook, and the list of all.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NotebookPage {
    /// The index and the title of each page that has trials.
    titles: Vec<(usize, String)>,
    /// The index of the present scene's page.
    own: Option<usize>,
    /// The index of this page.
    index: Option<usize>,
    text: PageText,
}

impl Trials {
    /// The page with this `index`, or else the present scene's.
    pub fn page(
        &self,
        index: Option<usize>,
        bench: &Bench,
        gallery: &Gallery,
        words: &Words,
    ) -> NotebookPage {
        let (own, titles) = (self.notebook.page_of(bench), self.notebook.titles(bench, gallery, words));
        let index = index.filter(|&index| titles.iter().any(|title| title.0 == index)).or(own);
        let text = self.notebook.page(index).translated(gallery, words).text(words);
        NotebookPage { titles, own, index, text }
    }

    /// Adds the run as it stands to the scene's page.
    pub fn record(&mut self, bench: &Bench, player: &Player, recorder: &mut Recorder) -> Result<(), Problem> {
        // The trial's results would give away what the student is to predict.
        if bench.course.is_waiting() {
            return Err(Problem::new("lesson_waits"));
        }
        recorder.finish_results();
        let Player { playback, words, .. } = player;
        let mut trial = Trial::of(bench, playback, &mut recorder.results, words);
        if playback.world().ball_count() > FEW && bench.course.visibility().shows_dynamics {
            trial = trial.with_pressure(&recorder.record, playback, words);
        }
        self.notebook.record(trial).map(drop)
    }

    /// Deletes one `row` of a page, or without one the whole page.
    pub fn delete(&mut self, page: usize, row: Option<usize>) {
        self.deletion = self.notebook.delete(page, row);
    }

    /// Puts back what was last deleted.
    pub fn undo_deletion(&mut self) {
        if let Some(deletion) = self.deletion.take() {
            self.notebook.put_back(deletion);
        }
    }
}
