//! Why something stored could not be read.

/// A file of a project, or a block of a bundle, that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The system could not read it.
    #[error("{file}: {cause}")]
    Unreadable {
        /// The file, or the bundle and its block.
        file: String,
        /// The system's error message.
        cause: String,
    },
    /// It is not valid RON of the expected kind.
    #[error("{file}:{line}:{column}: {cause}")]
    Syntax {
        /// The file, or the bundle and its block.
        file: String,
        /// The line of the error, counted from 1.
        line: usize,
        /// The column of the error, counted from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// It parses, but breaks a rule or a limit.
    #[error("{file}: {cause}")]
    Invalid {
        /// The file, or the bundle and its block.
        file: String,
        /// The rule or the limit that it breaks.
        cause: String,
    },
    /// It is cut short, or fails its checksum.
    #[error("{file} is damaged: {cause}")]
    Damaged {
        /// The bundle or the save file.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A later release wrote it.
    #[error(
        "{file} uses {what} version {found}, and this Skywright reads up to {supported}: update Skywright to open it"
    )]
    TooNew {
        /// The file, or the bundle and its block.
        file: String,
        /// Which version is too new: `"format"`, `"generator"`, `"bundle"` or `"save"`.
        what: &'static str,
        /// The version in the file.
        found: u32,
        /// The newest version that this release reads.
        supported: u32,
    },
    /// One of the renderer's threads panicked while it prepared part of the world. No file need be at fault.
    #[error("Skywright has hit a bug: {cause}")]
    Panicked {
        /// The panic's message.
        cause: String,
    },
}

impl LoadError {
    pub(crate) fn unreadable(file: impl ToString, cause: impl ToString) -> Self {
        Self::Unreadable { file: file.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn invalid(file: impl ToString, cause: impl ToString) -> Self {
        Self::Invalid { file: file.to_string(), cause: cause.to_string() }
    }
}

/// Refuses a stored number that lies outside its range.
pub(super) fn in_range<T: PartialOrd + std::fmt::Display>(
    name: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<(), String> {
    if range.contains(&value) {
        Ok(())
    } else {
        Err(format!("{name} is {value}, but must be from {} to {}", range.start(), range.end()))
    }
}

/// Refuses infinity and NaN. JSON cannot hold them, and a document with a NaN would not equal itself.
pub(super) fn finite(name: &str, value: impl Into<f64>) -> Result<(), String> {
    let value = value.into();
    if value.is_finite() { Ok(()) } else { Err(format!("{name} is {value}, but must be a finite number")) }
}
