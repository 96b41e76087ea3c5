//! Wrong usage that clap's own rules cannot express.

/// An error that is printed as clap's are, with the exit status 2.
pub fn error(message: &str) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}
