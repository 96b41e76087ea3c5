//! The files that programs lock in order to take turns.

use std::fs::File;
use std::io;
use std::path::Path;

/// Opens a lock file, which is made if need be. Windows cannot lock a file that was opened only to append.
pub fn open_lock(path: &Path) -> io::Result<File> {
    File::options().create(true).truncate(false).read(true).write(true).open(path)
}
