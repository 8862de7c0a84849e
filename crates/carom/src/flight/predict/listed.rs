//! The usual way to predict: by an estimate for each ball in one neighbour list, in three stages.

use fearless_simd::Simd;

use super::{Prediction, Predictor};
use crate::flight::event::Event;
use crate::flight::grid::Grid;
use crate::flight::look_ahead::{Outlook, Query};
use crate::flight::neighbour_list::{BATCH, INLINE, LIST_LENGTH, NeighbourList, matching_entries};
use crate::geometry::Time;
use crate::model::Balls;

/// A prediction that has not yet looked at the ball's neighbours.
struct Draft {
    neighbours: [u32; LIST_LENGTH],
    query: Query,
    prediction: Prediction,
}

impl Predictor {
    /// Predicts the next event of `ball`. `parting` is a ball to skip because the two have just bounced apart, or
    /// `ball` itself if there is none. A meeting with another ball may be an [estimate](Event::estimate). Set
    /// `STRAIGHT` only if the ball is in free flight and [no loose ball accelerates](Balls::are_loose_paths_straight).
    #[inline(always)]
    pub fn predict<S: Simd, const STRAIGHT: bool>(
        &mut self,
        simd: S,
        world @ (balls, grid): (&Balls, &Grid),
        pair @ [ball, _]: [usize; 2],
        now: Time,
    ) -> Prediction {
        if let Some(list) = whole_list(balls, grid, ball)
            && (STRAIGHT || balls.is_loose(ball))
        {
            let draft = self.draft::<S, STRAIGHT>(simd, world, (ball, list), now);
            let outlook = self.outlook::<S, STRAIGHT>(simd, &draft, balls);
            if draft.is_decided_by(simd, &outlook, pair) {
                return draft.completed(simd, &outlook, balls);
            }
        }
        self.predict_exactly(world, pair, now)
    }

    /// [`Predictor::predict`] for two balls on straight paths that have just bounced apart. Returns `None` if either needs
    /// exact times. Each stage mostly waits for its own results, so the processor can run those of both balls at once.
    #[inline(always)]
    pub fn predict_parting<S: Simd>(
        &mut self,
        simd: S,
        world @ (balls, grid): (&Balls, &Grid),
        pair @ [a, b]: [usize; 2],
        now: Time,
    ) -> Option<[Prediction; 2]> {
        let (list_of_a, list_of_b) = (whole_list(balls, grid, a)?, whole_list(balls, grid, b)?);
        let a = self.draft::<S, true>(simd, world, (a, list_of_a), now);
        let b = self.draft::<S, true>(simd, world, (b, list_of_b), now);
        let (for_a, for_b) =
            (self.outlook::<S, true>(simd, &a, balls), self.outlook::<S, true>(simd, &b, balls));
        if a.is_decided_by(simd, &for_a, pair) & b.is_decided_by(simd, &for_b, pair) {
            Some([a.completed(simd, &for_a, balls), b.completed(simd, &for_b, balls)])
        } else {
            None
        }
    }

    #[inline(always)]
    fn draft<S: Simd, const STRAIGHT: bool>(
        &mut self,
        simd: S,
        world: (&Balls, &Grid),
        (ball, list): (usize, &NeighbourList),
        now: Time,
    ) -> Draft {
        let neighbours = list.filled_with(simd, ball as u32);
        let (query, event, near) = self.without_neighbours::<S, STRAIGHT>(simd, world, ball, now);
        Draft { neighbours, query, prediction: Prediction { event, near, neighbours: list.count() as u32 } }
    }

    #[inline(always)]
    fn outlook<S: Simd, const STRAIGHT: bool>(&self, simd: S, draft: &Draft, balls: &Balls) -> Outlook<S> {
        let batch = (&draft.neighbours, draft.prediction.neighbours as usize > BATCH);
        Outlook::of::<STRAIGHT>(simd, &draft.query, batch, balls, &self.space)
    }
}

impl Draft {
    /// Whether `outlook` has a wait for every neighbour but these two.
    #[inline(always)]
    fn is_decided_by<S: Simd>(&self, simd: S, outlook: &Outlook<S>, [first, second]: [usize; 2]) -> bool {
        let known = matching_entries(simd, &self.neighbours, first as u32)
            | matching_entries(simd, &self.neighbours, second as u32);
        (outlook.clear | known) == (1 << LIST_LENGTH) - 1
    }

    #[inline(always)]
    fn completed<S: Simd>(&self, simd: S, outlook: &Outlook<S>, balls: &Balls) -> Prediction {
        let ((entry, [first, second]), now) = (outlook.soonest(), self.query.now.seconds());
        // The bound is rounded down. Doubling first makes it overflow to infinity where there is no meeting.
        let bound = |wait: f64| (now + wait) * 2.0 * (0.5 - 2.0 * f64::EPSILON);
        let mut event: Event = self.prediction.event;
        event.estimate(simd, self.neighbours[entry], [bound(first), bound(second)]);
        Prediction { event: event.for_present_paths(balls), ..self.prediction }
    }
}

/// A ball's neighbour list, unless the ball is large or the list overflows.
#[inline(always)]
fn whole_list<'a>(balls: &Balls, grid: &'a Grid, ball: usize) -> Option<&'a NeighbourList> {
    grid.list(ball, balls.outer_radius(ball)).filter(|list| list.count() <= INLINE)
}
