//! Turning a panic in background work into an error.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::world::LoadError;

/// A panic that was caught, with its message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Skywright has hit a bug: {0}")]
pub struct Bug(String);

impl Bug {
    /// Background work changes only its own copy of the world, so a panic in it leaves nothing half changed.
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
            let message =
                payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
            Self(message.unwrap_or("a panic without a message").into())
        })
    }
}

impl From<Bug> for LoadError {
    fn from(Bug(cause): Bug) -> Self {
        Self::Panicked { cause }
    }
}
