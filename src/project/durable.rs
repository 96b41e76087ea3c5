//! Making what was written outlive a power cut.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Writes bytes through to the disk, and closes the file.
pub fn write_through(mut file: File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    sync(&file)
}

/// Makes renames in a folder outlive a power cut. Windows has no such call, and needs none.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { sync(&File::open(folder)?) } else { Ok(()) }
}

/// Syncs as far as the file system can. One that cannot sync at all is still a place to save to.
///
/// On macOS, `sync_all` asks for `F_FULLFSYNC`. Network shares and FUSE refuse that, but take a plain `fsync`.
#[cfg(unix)]
fn sync(file: &File) -> io::Result<()> {
    use rustix::io::Errno;

    // `ErrorKind::Unsupported` misses ENOTSUP on macOS, where it is not the same number as EOPNOTSUPP.
    const UNSUPPORTED: [Errno; 5] = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL, Errno::NOSYS];
    match file.sync_all() {
        Err(error) if Errno::from_io_error(&error).is_some_and(|code| UNSUPPORTED.contains(&code)) => {
            rustix::fs::fsync(file).or_else(|code| if UNSUPPORTED.contains(&code) { Ok(()) } else { Err(code.into()) })
        }
        result => result,
    }
}

#[cfg(not(unix))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

#[cfg(target_os = "linux")]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_is_written_but_a_full_disk_is_an_error() {
        let open = |device| File::options().write(true).open(device).unwrap();
        assert!(open("/dev/null").sync_all().is_err());
        write_through(open("/dev/null"), b"work").unwrap();
        assert_eq!(write_through(open("/dev/full"), b"work").unwrap_err().kind(), io::ErrorKind::StorageFull);
    }
}
