//! Resolves the ball names that joints and bursts use to ball indices.

use std::collections::BTreeMap;

use super::definition::Scene;
use super::ranges::LONGEST_NAME;
use super::spelling::nearest;

/// How many names a message offers.
const OFFERED: usize = 8;

/// Looks up a scene's balls by name. A ball without a name is called by its index, as it is in results.
pub struct Names<'a> {
    by_name: BTreeMap<&'a str, usize>,
    /// The index and the name of each ball that has a name, in the order of the indices.
    by_index: Vec<(usize, &'a str)>,
    count: usize,
}

impl<'a> Names<'a> {
    /// Lists the names of a scene whose balls and fills have been checked.
    pub fn of(scene: &'a Scene) -> Self {
        let listed = scene.balls.iter().enumerate();
        let mut by_index: Vec<_> =
            listed.filter_map(|(index, ball)| Some((index, ball.name.as_deref()?))).collect();
        let mut count = scene.balls.len();
        for fill in &scene.fills {
            if let Some(columns) = &fill.columns {
                let rows = 0..columns.name.len();
                by_index.extend(rows.filter_map(|row| Some((count + row, columns.name(row)?))));
            }
            count += fill.ball_count();
        }
        let mut by_name = BTreeMap::new();
        by_name.extend(by_index.iter().map(|&(index, name)| (name, index)));
        Self { by_name, by_index, count }
    }

    /// Returns the index of the ball called `name`, or a message that says what is wrong and what to do.
    pub fn find(&self, name: &str) -> Result<usize, String> {
        let index = name.parse::<usize>().ok().filter(|index| index.to_string() == name);
        let numbered = index.filter(|&index| index < self.count).map(|index| (index, self.own_name(index)));
        match (self.by_name.get(name), numbered) {
            (Some(_), Some((_, None))) => {
                Err("that is the name of one ball and the index of another, so rename one".to_owned())
            }
            (Some(&ball), _) | (None, Some((ball, None))) => Ok(ball),
            (None, Some((_, Some(own)))) => Err(format!("that ball has a name, so write {own:?}")),
            (None, None) => Err(format!("there is no such ball; {}", self.advice(name, index.is_some()))),
        }
    }

    fn own_name(&self, ball: usize) -> Option<&'a str> {
        let entry = self.by_index.binary_search_by_key(&ball, |&(index, _)| index).ok()?;
        Some(self.by_index[entry].1)
    }

    fn advice(&self, name: &str, is_index: bool) -> String {
        let names: Vec<&str> = self.by_index.iter().map(|&(_, name)| name).collect();
        let could_be_typo = !is_index && name.chars().count() <= LONGEST_NAME;
        if could_be_typo && let Some(near) = nearest(name, &names) {
            return format!("did you mean {near:?}?");
        }
        if self.count == 0 {
            return "the scene has no balls".to_owned();
        }
        if names.is_empty() || (is_index && names.len() < self.count) {
            return format!("a ball without a name goes by its index, from 0 to {}", self.count - 1);
        }
        let offered: Vec<String> = names.iter().take(OFFERED).map(|name| format!("{name:?}")).collect();
        let more = if names.len() > OFFERED { ", …" } else { "" };
        let unnamed = if names.len() < self.count { ", or the index of a ball without a name" } else { "" };
        format!("use one of {}{more}{unnamed}", offered.join(", "))
    }
}
