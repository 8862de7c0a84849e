//! Counts the impacts in the `--events` file, to detect those that are missing from it.

use carom::{Impact, ImpactKind, World};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct EventCount {
    /// The world's total of `impact_counts` when the file began.
    before: u64,
    /// How much of that total's growth the file accounts for: one per approaching contact, except in bursts.
    listed: u64,
    impacts: u64,
}

impl EventCount {
    pub fn new(world: &World) -> Self {
        Self { before: world.impact_counts().total(), listed: 0, impacts: 0 }
    }

    /// Counts `impact`, and returns its number in the file, starting at 1.
    pub fn add(&mut self, impact: &Impact) -> u64 {
        let approaching = impact.contacts.iter().filter(|contact| contact.is_approaching);
        self.listed += approaching.filter(|contact| contact.kind() != ImpactKind::Burst).count() as u64;
        self.impacts += 1;
        self.impacts
    }

    /// Returns a warning if some of the world's impacts are missing from the file.
    pub fn warning(&self, world: &World) -> Option<String> {
        let all = world.impact_counts().total().saturating_sub(self.before);
        let missing = all.saturating_sub(self.listed);
        let cause = "were in stepped crowds and have no time of their own";
        if missing > 0 { Some(format!("lacks {missing} of the {all} impacts, which {cause}")) } else { None }
    }
}
