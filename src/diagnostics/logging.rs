//! The log file, which every run of the program adds to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use log::{Level, LevelFilter, Log, Metadata, Record};

/// A log that has reached this size is set aside when the next run starts, replacing the one set aside before.
const ROTATE_AT_BYTES: u64 = 1 << 20;
/// The most that one run writes, so that a warning in every frame cannot fill the disk.
const MOST_BYTES_A_RUN: u64 = 8 << 20;

static LOGGER: OnceLock<Logger> = OnceLock::new();
static DIVERSION: Mutex<Option<gag::Redirect<File>>> = Mutex::new(None);

struct Logger {
    /// None if it cannot be written. The program runs all the same.
    file: Option<(PathBuf, File)>,
    written: AtomicU64,
    /// Whether to log more, and on stderr too.
    is_verbose: bool,
}

impl Log for Logger {
    /// Libraries have much to say, so they are heard one level less.
    fn enabled(&self, metadata: &Metadata) -> bool {
        let is_ours = metadata.target().starts_with(env!("CARGO_CRATE_NAME"));
        metadata.level()
            <= match (is_ours, self.is_verbose) {
                (true, true) => Level::Debug,
                (false, false) => Level::Warn,
                _ => Level::Info,
            }
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let time = humantime::format_rfc3339_millis(SystemTime::now());
        let line =
            format!("{time} [{}] {} {}: {}\n", std::process::id(), record.level(), record.target(), record.args());
        let has_room = self.written.fetch_add(line.len() as u64, Ordering::Relaxed) < MOST_BYTES_A_RUN;
        if let Some(mut file) = self.file.as_ref().map(|(_, file)| file)
            && (has_room || record.target() == PANIC)
        {
            // One write, so that the lines of programs that run at once do not mix.
            _ = file.write_all(line.as_bytes());
        }
        if self.is_verbose {
            _ = io::stderr().write_all(line.as_bytes());
        }
    }

    fn flush(&self) {}
}

/// The target of a panic's record, which is written however much the run has logged.
pub(super) const PANIC: &str = "panic";

/// Where this user's log belongs.
pub fn default_path() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "Skywright")?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).join("skywright.log"))
}

fn open(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if path.metadata().is_ok_and(|file| file.len() >= ROTATE_AT_BYTES) {
        _ = fs::rename(path, path.with_extension("old.log"));
    }
    File::options().create(true).append(true).open(path)
}

/// Starts logging for the rest of this process.
pub fn start(path: Option<PathBuf>, is_verbose: bool) {
    let file = path.and_then(|path| open(&path).ok().map(|file| (path, file)));
    if log::set_logger(LOGGER.get_or_init(|| Logger { file, written: 0.into(), is_verbose })).is_ok() {
        log::set_max_level(if is_verbose { LevelFilter::Debug } else { LevelFilter::Info });
    }
}

/// The file that this process logs to, if any.
pub fn path() -> Option<&'static Path> {
    LOGGER.get()?.file.as_ref().map(|(path, _)| path.as_path())
}

/// While this lives, whatever is written to stderr goes to the log instead, unless the run is verbose.
///
/// Graphics drivers print there as they start, and only their own environment variables could stop them.
pub struct DivertedStderr(());

impl DivertedStderr {
    /// It does nothing in a program that has not called [`start`], such as a game.
    pub fn start() -> Self {
        if let Some(Logger { file, is_verbose: false, .. }) = LOGGER.get() {
            let sink = || file.as_ref().map_or_else(tempfile::tempfile, |(_, file)| file.try_clone());
            let mut diversion = DIVERSION.lock().unwrap_or_else(PoisonError::into_inner);
            *diversion = diversion.take().or_else(|| gag::Redirect::stderr(sink().ok()?).ok());
        }
        Self(())
    }

    /// Gives stderr back at once.
    pub(super) fn end() {
        *DIVERSION.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

impl Drop for DivertedStderr {
    fn drop(&mut self) {
        Self::end();
    }
}
