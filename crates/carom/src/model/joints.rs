//! What joins balls: strings, rods, springs and welds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use glam::DVec2;

use super::bars::{Bars, Node};
use super::body::JointId;
use super::springs::Springs;
use super::tolerance::{GapLimits, Scale};
use super::welds::Welds;

/// A string or a rod. It has no mass, joins centres, and touches nothing.
#[derive(Clone, Copy, Debug)]
pub struct DistanceJoint {
    pub ball: usize,
    pub far_end: JointEnd,
    /// For a string between two balls that runs over pulleys, the first and the last of them, counted from `ball`.
    pub pulleys: Option<[DVec2; 2]>,
    /// The length, without any part that runs between fixed points.
    pub length: f64,
    /// The restitution with which a string comes taut.
    pub restitution: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointEnd {
    Ball(usize),
    Anchor(DVec2),
}

impl JointEnd {
    pub fn ball(self) -> Option<usize> {
        if let Self::Ball(ball) = self { Some(ball) } else { None }
    }

    pub fn point(self) -> Option<DVec2> {
        if let Self::Anchor(point) = self { Some(point) } else { None }
    }
}

impl DistanceJoint {
    pub fn far_ball(&self) -> Option<usize> {
        self.far_end.ball()
    }

    /// The pulley that is next to `ball` along the string, and the one next to the other ball.
    pub fn pulleys_from(&self, ball: usize) -> Option<[DVec2; 2]> {
        self.pulleys.map(|[first, last]| if ball == self.ball { [first, last] } else { [last, first] })
    }

    /// The tolerances of the joint's length, when its ends are at these positions.
    pub fn limits(&self, [from, to]: [DVec2; 2], scale: Scale) -> GapLimits {
        let of_pulleys = self.pulleys.map_or(0.0, |[first, last]| first.abs().max(last.abs()).max_element());
        scale.limits(from.abs().max(to.abs()).max_element().max(of_pulleys))
    }

    /// The ball at the other end from `ball`, if there is one.
    pub fn partner_of(&self, ball: usize) -> Option<usize> {
        self.far_ball().map(|far| self.ball + far - ball)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Joints {
    /// The exact distance between the ends of each rod whose typed length is that distance rounded. A braced square's
    /// diagonals can only be typed as decimals that disagree with its sides. Only the start of a run uses this.
    pub unrounded_lengths: BTreeMap<JointId, f64>,
    pub welds: Welds,
    pub springs: Springs,
    /// The strings and the rods, each by its number. One that has been removed leaves a gap.
    strings: Vec<Option<DistanceJoint>>,
    rods: Vec<Option<DistanceJoint>>,
    /// Each ball's strings and rods, sorted. Like `sticky`, the list grows only as far as it is used.
    by_ball: Vec<Vec<JointId>>,
    sticky: Vec<bool>,
    /// A cache of the straight bars, which is filled on first use and emptied when the rods change.
    bars: OnceLock<Bars>,
}

impl std::ops::Index<JointId> for Joints {
    type Output = DistanceJoint;

    fn index(&self, id: JointId) -> &DistanceJoint {
        self.get(id).expect("the joint is there")
    }
}

impl Joints {
    fn get(&self, id: JointId) -> Option<&DistanceJoint> {
        (if id.is_rod() { &self.rods } else { &self.strings }).get(id.number())?.as_ref()
    }

    fn entry(&mut self, id: JointId) -> &mut Option<DistanceJoint> {
        let list = if id.is_rod() { &mut self.rods } else { &mut self.strings };
        list.resize(list.len().max(id.number() + 1), None);
        &mut list[id.number()]
    }

    pub fn make_sticky(&mut self, ball: usize) {
        self.sticky.resize(self.sticky.len().max(ball + 1), false);
        self.sticky[ball] = true;
    }

    #[inline(always)]
    pub fn is_sticky(&self, ball: usize) -> bool {
        self.sticky.get(ball) == Some(&true)
    }

    /// Whether the two balls are welded when they meet.
    #[inline(always)]
    pub fn stick(&self, ball: usize, other: usize) -> bool {
        self.is_sticky(ball) || self.is_sticky(other)
    }

    /// Whether no ball is sticky or has ever had a joint. A snapshot forgets joints that have gone, so this may only be
    /// used to skip work, and must never change a result.
    pub fn is_empty(&self) -> bool {
        self.sticky.is_empty() && self.by_ball.is_empty() && self.welds.is_empty() && self.springs.is_empty()
    }

    pub fn insert(&mut self, id: JointId, joint: DistanceJoint) {
        for ball in [joint.ball].into_iter().chain(joint.far_ball()) {
            self.by_ball.resize(self.by_ball.len().max(ball + 1), Vec::new());
            let list = &mut self.by_ball[ball];
            list.insert(list.partition_point(|&other| other < id), id);
        }
        *self.entry(id) = Some(joint);
        self.bars.take();
    }

    pub fn remove(&mut self, id: JointId) {
        let Some(joint) = self.entry(id).take() else { return };
        for ball in [joint.ball].into_iter().chain(joint.far_ball()) {
            self.by_ball[ball].retain(|&other| other != id);
        }
        // Removing a rod cannot create a bar, so a cache without bars stays valid.
        if id.is_rod() && self.bars.get().is_some_and(|bars| !bars.is_empty()) {
            self.bars.take();
        }
    }

    /// Applies `unrounded_lengths` to all rods connected to `balls`, directly or not. Returns whether any rod had one.
    pub fn unround(&mut self, balls: &[usize]) -> bool {
        let before = self.unrounded_lengths.len();
        for ball in self.tied_together(balls, |_| true) {
            for id in self.on(ball).to_vec() {
                if let Some(length) = self.unrounded_lengths.remove(&id) {
                    *self.entry(id) = Some(DistanceJoint { length, ..self[id] });
                    self.bars.take();
                }
            }
        }
        self.unrounded_lengths.len() < before
    }

    pub fn bars(&self) -> &Bars {
        let ends = |rod: &DistanceJoint| match rod.far_end {
            JointEnd::Ball(ball) => [Node::Ball(rod.ball), Node::Ball(ball)],
            JointEnd::Anchor(point) => [Node::Ball(rod.ball), Node::anchor(point)],
        };
        let rods = self.distance_joints().filter(|(id, _)| id.is_rod());
        self.bars.get_or_init(|| Bars::of(rods.map(|(_, rod)| (ends(rod), rod.length))))
    }

    /// Whether a rod fixes the distance between the two balls, so that their contact bears no load even if they touch.
    pub fn keeps_apart(&self, ball: usize, other: usize) -> bool {
        self.between(ball, other).any(JointId::is_rod) && !self.stick(ball, other)
    }

    /// Whether the string or rod `id` can carry a load. It cannot if it runs straight between two balls of one body.
    pub fn can_act(&self, id: JointId) -> bool {
        let joint = &self[id];
        joint.pulleys.is_some() || !joint.far_ball().is_some_and(|far| self.welds.share_body(joint.ball, far))
    }

    pub fn contains(&self, id: JointId) -> bool {
        self.get(id).is_some()
    }

    /// All the strings, and then all the rods.
    pub fn distance_joints(&self) -> impl Iterator<Item = (JointId, &DistanceJoint)> {
        let strings = (0..).map(JointId::String).zip(&self.strings);
        let rods = (0..).map(JointId::Rod).zip(&self.rods);
        strings.chain(rods).filter_map(|(id, joint)| Some((id, joint.as_ref()?)))
    }

    pub fn on(&self, ball: usize) -> &[JointId] {
        self.by_ball.get(ball).map_or(&[], Vec::as_slice)
    }

    pub fn between(&self, ball: usize, other: usize) -> impl Iterator<Item = JointId> {
        self.on(ball).iter().copied().filter(move |&id| self[id].partner_of(ball) == Some(other))
    }

    /// Whether `ball` has a joint of any kind. Such a ball is never in free flight.
    pub fn has_any(&self, ball: usize) -> bool {
        self.is_tied(ball) || self.springs.has(ball)
    }

    /// Whether `ball` has a string, a rod or a weld, which limit where it can be.
    pub fn is_tied(&self, ball: usize) -> bool {
        !self.on(ball).is_empty() || self.welds.has(ball)
    }

    /// The balls that a joint of any kind joins to `ball`.
    pub fn partners(&self, ball: usize) -> impl Iterator<Item = usize> {
        self.tied_to(ball).chain(self.springs.partners(ball))
    }

    /// The balls that a weld, a string or a rod joins to `ball`.
    pub fn tied_to(&self, ball: usize) -> impl Iterator<Item = usize> {
        let tied = self.on(ball).iter().filter_map(move |&id| self[id].partner_of(ball));
        self.welds.neighbours(ball).iter().copied().chain(tied)
    }

    /// Returns, sorted, the `seeds` and every ball that is joined to them through balls that `admits` accepts.
    pub fn connected(&self, seeds: &[usize], admits: impl Fn(usize) -> bool) -> Vec<usize> {
        reachable(seeds, |ball| self.partners(ball), admits)
    }

    /// Like [`Joints::connected`], without springs, which pass no impulse or shift on.
    pub fn tied_together(&self, seeds: &[usize], admits: impl Fn(usize) -> bool) -> Vec<usize> {
        reachable(seeds, |ball| self.tied_to(ball), admits)
    }
}

fn reachable<Partners: Iterator<Item = usize>>(
    seeds: &[usize],
    partners: impl Fn(usize) -> Partners,
    admits: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let (mut found, mut open) = (BTreeSet::from_iter(seeds.iter().copied()), seeds.to_vec());
    while let Some(ball) = open.pop() {
        open.extend(partners(ball).filter(|&other| admits(other) && found.insert(other)));
    }
    found.into_iter().collect()
}
