//! The result of trying to change a world.

use crate::progress::Progress;
use crate::world::LoadError;

/// Why a change was refused, in words for the designer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        Self(error.to_string())
    }
}

pub type Outcome<T = ()> = Result<T, Refusal>;

pub fn refuse<T>(reason: impl ToString) -> Outcome<T> {
    Err(Refusal(reason.to_string()))
}

/// Refuses once the work has been cancelled. Slow work asks between its steps.
pub fn carry_on(progress: &Progress) -> Outcome {
    progress.check_not_cancelled().or_else(|_| refuse("Cancelled"))
}
