//! Changing several files of a project atomically, with a lock that keeps other programs out.
//!
//! New files are written in `.skywright/save`, beside a link to each old one. A journal then names them all, and
//! they are renamed into place. A program that finds a journal with unfinished renames restores the old files.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::durable::{sync_folder, write_through};
use super::lock::open_lock;
use crate::world::DocumentKey;

pub const PRIVATE: &str = ".skywright";
/// How long to wait for another program's save.
const LOCK_TIMEOUT: Duration = Duration::from_secs(30);

/// Runs before every step that writes. Tests fail a step with it.
pub type Probe<'a> = &'a mut dyn FnMut() -> io::Result<()>;

/// A file to write, or a file to remove if it has no checksum.
struct Entry {
    key: DocumentKey,
    existed: bool,
    checksum: Option<u32>,
}

/// A lock on a project. Until it is dropped, no other program saves the project or opens it.
pub struct Transaction {
    project: PathBuf,
    staged: PathBuf,
    _lock: File,
}

/// Refuses a symbolic link, through which a write could land outside the project.
fn refuse_link(path: &Path) -> Result<()> {
    ensure!(!path.is_symlink(), "{} is a symbolic link, and nothing is written through one", path.display());
    Ok(())
}

fn wait_for(project: &Path, lock: impl Fn() -> Result<(), TryLockError>) -> Result<()> {
    let started = Instant::now();
    loop {
        match lock() {
            Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_TIMEOUT => {
                std::thread::sleep(Duration::from_millis(5))
            }
            Err(TryLockError::WouldBlock) => bail!("another program is still saving {}", project.display()),
            result => return result.with_context(|| format!("cannot lock {}", project.display())),
        }
    }
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn write_new(path: &Path, bytes: &[u8], probe: Probe) -> io::Result<()> {
    probe()?;
    let file = File::create_new(path)?;
    probe()?;
    write_through(file, bytes)
}

/// Opens a lock file in the project's private folder, which is made if need be.
pub fn open_private_lock(project: &Path, name: &str) -> Result<File> {
    let private = project.join(PRIVATE);
    let [lock, ignore] = [name, ".gitignore"].map(|name| private.join(name));
    [&private, &lock, &ignore].into_iter().try_for_each(|path| refuse_link(path))?;
    let open = || {
        fs::create_dir_all(&private)?;
        if !ignore.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            fs::write(&ignore, "*\n")?;
        }
        open_lock(&lock)
    };
    open().with_context(|| format!("cannot write in {}", project.display()))
}

/// Blocks saves until the result is dropped. It writes nothing, except to roll back a save that was interrupted.
pub fn lock_for_reading(project: &Path) -> Result<Option<File>> {
    let Ok(lock) = File::open(project.join(PRIVATE).join("lock")) else { return Ok(None) };
    loop {
        wait_for(project, || lock.try_lock_shared())?;
        if !project.join(PRIVATE).join("save/journal").exists() {
            return Ok(Some(lock));
        }
        lock.unlock()?;
        Transaction::begin(project)?;
    }
}

impl Transaction {
    /// Waits for any other save, and undoes one that was cut off.
    pub fn begin(project: &Path) -> Result<Self> {
        let staged = project.join(PRIVATE).join("save");
        refuse_link(&staged)?;
        let lock = open_private_lock(project, "lock")?;
        wait_for(project, || lock.try_lock())?;
        let transaction = Self { project: project.into(), staged, _lock: lock };
        transaction.finish_or_roll_back(&mut || Ok(())).with_context(|| {
            format!("a save of {} was cut off, and the files that it changed cannot be put back", project.display())
        })?;
        Ok(transaction)
    }

    fn paths(&self, index: usize, entry: &Entry) -> [PathBuf; 3] {
        [
            self.project.join(entry.key.path()),
            self.staged.join(format!("{index}.old")),
            self.staged.join(format!("{index}.new")),
        ]
    }

    fn refuse_links_to(&self, folder: &Path) -> Result<()> {
        folder.ancestors().take_while(|&folder| folder != self.project).try_for_each(refuse_link)
    }

    fn journal(&self) -> Result<Vec<Entry>> {
        let path = self.staged.join("journal");
        let text = if path.exists() { fs::read_to_string(&path)? } else { String::new() };
        let entry = |line: &str| {
            let [checksum, existed, path] = line.rsplitn(3, ' ').collect::<Vec<_>>()[..] else { return None };
            Some(Entry {
                key: DocumentKey::of_file(path)?,
                existed: existed.parse().ok()?,
                checksum: checksum.parse().ok(),
            })
        };
        text.lines().map(entry).collect::<Option<_>>().with_context(|| format!("{} is damaged", path.display()))
    }

    /// Leaves the project either wholly old or wholly new. It is safe to interrupt this and run it again.
    fn finish_or_roll_back(&self, probe: Probe) -> Result<()> {
        let entries = self.journal()?;
        let is_done = |&(index, entry): &(usize, &Entry)| {
            let [_, old, new] = self.paths(index, entry);
            if entry.checksum.is_some() { !new.exists() } else { old.exists() }
        };
        let done: Vec<_> = entries.iter().enumerate().filter(is_done).collect();
        for &(index, entry) in done.iter().rev().filter(|_| done.len() < entries.len()) {
            let [target, old, _] = self.paths(index, entry);
            log::warn!("putting back {}, because its save was cut off", target.display());
            let folder = target.parent().unwrap_or(&self.project);
            self.refuse_links_to(folder)?;
            // Leave a file alone if someone has changed it since the interrupted save.
            if fs::read(&target).ok().map(|bytes| crc32fast::hash(&bytes)) == entry.checksum {
                let restore = |()| if entry.existed { fs::rename(&old, &target) } else { fs::remove_file(&target) };
                unless_missing(probe().and_then(restore))
                    .and_then(|()| sync_folder(folder))
                    .with_context(|| target.display().to_string())?;
            }
        }
        probe()?;
        unless_missing(fs::remove_file(self.staged.join("journal")))?;
        probe()?;
        Ok(unless_missing(fs::remove_dir_all(&self.staged))?)
    }

    fn stage(&self, index: usize, entry: &Entry, bytes: Option<&[u8]>, probe: Probe) -> Result<()> {
        let [target, old, new] = self.paths(index, entry);
        if let Some(folder) = target.parent().filter(|&folder| folder != self.project) {
            self.refuse_links_to(folder)?;
            probe().and_then(|()| fs::create_dir_all(folder))?;
        }
        let existing = target.metadata().ok();
        ensure!(!existing.as_ref().is_some_and(|file| file.permissions().readonly()), "it is read-only");
        let Some(bytes) = bytes else { return Ok(()) };
        write_new(&new, bytes, probe)?;
        if existing.is_some() {
            // FAT and some network drives have no links.
            probe()?;
            fs::hard_link(&target, &old).or_else(|_| write_new(&old, &fs::read(&target)?, probe))?;
        }
        Ok(())
    }

    fn try_commit(&self, changes: &[(DocumentKey, Option<Vec<u8>>)], probe: Probe) -> Result<()> {
        let cannot = |verb, path: &Path| format!("cannot {verb} {}", path.display());
        probe().and_then(|()| fs::create_dir(&self.staged)).with_context(|| cannot("write in", &self.project))?;
        let mut entries = Vec::new();
        let mut journal = String::new();
        for (index, (key, bytes)) in changes.iter().enumerate() {
            let path = self.project.join(key.path());
            let checksum = bytes.as_deref().map(crc32fast::hash);
            let entry = Entry { key: key.clone(), existed: path.exists(), checksum };
            self.stage(index, &entry, bytes.as_deref(), probe).with_context(|| cannot("write", &path))?;
            journal += &format!(
                "{} {} {}\n",
                key.path(),
                entry.existed,
                checksum.map_or("removed".into(), |checksum| checksum.to_string())
            );
            entries.push(entry);
        }
        let draft = self.staged.join("journal.new");
        write_new(&draft, journal.as_bytes(), probe)
            .and_then(|()| probe())
            .and_then(|()| fs::rename(&draft, self.staged.join("journal")))
            .and_then(|()| sync_folder(&self.staged))
            .with_context(|| cannot("write in", &self.project))?;
        let mut folders = std::collections::BTreeSet::from([self.project.clone()]);
        for (index, entry) in entries.iter().enumerate() {
            let [target, old, new] = self.paths(index, entry);
            // Where case does not count, two of the new files may have one name.
            ensure!(entry.existed || !target.exists(), "{}: it has just been made", cannot("replace", &target));
            let rename =
                |()| if entry.checksum.is_some() { fs::rename(&new, &target) } else { fs::rename(&target, &old) };
            probe().and_then(rename).with_context(|| cannot("replace", &target))?;
            folders
                .extend(target.ancestors().skip(1).take_while(|&folder| folder != self.project).map(Path::to_path_buf));
        }
        // Every file is in place, so the save has happened, whatever fails from here on.
        for folder in folders {
            if let Err(error) = probe().and_then(|()| sync_folder(&folder)) {
                log::warn!(
                    "the save may not outlive a power cut, because {} cannot be synced: {error}",
                    folder.display()
                );
            }
        }
        Ok(())
    }

    /// Writes each file that has bytes, and removes the others, which must exist.
    pub fn commit(&self, changes: &[(DocumentKey, Option<Vec<u8>>)], probe: Probe) -> Result<()> {
        let result = self.try_commit(changes, probe);
        // If cleaning up fails, the next program to open the project does it.
        _ = self.finish_or_roll_back(probe);
        result.inspect(|()| log::info!("saved {} files in {}", changes.len(), self.project.display()))
    }
}
