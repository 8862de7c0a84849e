use crate::model::{BodyId, ContactSet};
use crate::solve::SolverError;

/// Why the engine cannot go on, and the handles of the balls that it concerns.
#[derive(Clone, Debug)]
pub struct Failure {
    pub error: SolverError,
    pub balls: Vec<usize>,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub(super) fn of(error: SolverError, set: &ContactSet) -> Self {
        Self { error, balls: set.balls.clone() }
    }

    pub(super) fn between(error: SolverError, ball: usize, other: BodyId) -> Self {
        Self { error, balls: vec![ball, other.ball().unwrap_or(ball)] }
    }
}
