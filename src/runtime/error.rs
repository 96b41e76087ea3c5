//! Why a session could not do what a game asked.

use crate::world::{Key, LoadError};

/// Why a session could not do what a game asked. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// Part of the bundle, or a save file, could not be read.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// An id or a key names nothing in this session. An entity must be in a loaded chunk, or have been changed.
    #[error("there is no such {0}")]
    NoSuch(&'static str),
    /// The world has no tile or entity type with this key.
    #[error("this world does not define {0}")]
    Undefined(Key),
    /// The rules do not allow it now. The text is for a player to read.
    #[error("{0}")]
    Refused(String),
}

pub(super) fn refuse<T>(reason: impl ToString) -> Result<T, GameError> {
    Err(GameError::Refused(reason.to_string()))
}
