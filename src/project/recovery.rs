//! Snapshots of unsaved work, kept away from the project, for the next start after a crash.
//!
//! Each running editor holds a lock in a folder of its own. A folder whose lock is free was left by an editor that
//! crashed.
//! A snapshot uses the bundle's container format. It holds each unsaved file, and the saved version that it was edited
//! from.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::lock::open_lock;
use super::{Project, staging};
use crate::bug::Bug;
use crate::merge;
use crate::priority::lower_priority;
use crate::runtime::container::{self, Block, Container};
use crate::world::{DocumentKey, Sides, Slot, World, text};

/// How long to wait for more edits before writing a snapshot.
const DEBOUNCE: Duration = Duration::from_secs(1);
/// How long a crash waits for its snapshot. The thread that panicked may hold something that the writer needs.
const LONGEST_FLUSH: Duration = Duration::from_secs(10);
const KEPT: usize = 3;
const ABOUT: &str = "about";
const SAVED: &str = "saved/";

#[derive(Serialize, Deserialize)]
struct About {
    name: String,
    project: Option<PathBuf>,
    /// The path of each file that was changed, with whether it was there when saved, and whether it is now.
    files: Vec<(String, bool, bool)>,
}

/// A world with unsaved edits.
pub struct Unsaved {
    pub world: World,
    /// The project's folder and the world as saved there. It is none for an untitled world.
    pub project: Option<(PathBuf, World)>,
}

/// The snapshots in a folder by their numbers.
fn snapshots(folder: &Path) -> BTreeMap<u64, PathBuf> {
    let numbered = |path: PathBuf| Some((path.file_name()?.to_str()?.strip_suffix(".snapshot")?.parse().ok()?, path));
    folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| numbered(entry.path())).collect()
}

/// One editor's folder of snapshots. It is locked until this is dropped.
struct SnapshotFolder {
    folder: PathBuf,
    lock: File,
}

impl SnapshotFolder {
    fn take(folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder).with_context(|| format!("cannot write in {}", folder.display()))?;
        let lock = open_lock(&folder.join("lock")).with_context(|| format!("cannot write in {}", folder.display()))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    fn discard(self) {
        snapshots(&self.folder).into_values().for_each(|path| _ = fs::remove_file(path));
        drop(self.lock);
        _ = fs::remove_dir_all(self.folder);
    }
}

enum Message {
    Keep(Option<Box<Unsaved>>),
    Adopt(SnapshotFolder),
    /// Write now, and answer whether the unsaved work has a snapshot.
    Flush(Sender<bool>),
}

struct Writer {
    home: PathBuf,
    store: Option<SnapshotFolder>,
    /// What the last snapshot held, so that only what has changed is packed again.
    packed: BTreeMap<String, (Slot, Block)>,
}

impl Writer {
    fn write(&mut self, Unsaved { world, project }: &Unsaved) -> Result<()> {
        let saved = project.as_ref().map(|(_, saved)| saved);
        let keys = saved.map_or_else(|| world.document_keys().cloned().collect(), |saved| world.changes_since(saved));
        let mut earlier = std::mem::take(&mut self.packed);
        let mut files = Vec::new();
        for key in &keys {
            for (prefix, world) in [(SAVED, saved), ("", Some(world))] {
                let Some((world, slot)) = world.and_then(|world| Some((world, world.slot(key)?))) else { continue };
                let path = format!("{prefix}{}", key.path());
                let block = match earlier.remove(&path).filter(|(packed, _)| packed.is_same(slot)) {
                    Some((_, block)) => block,
                    None => Block::new(
                        path.clone(),
                        &merge::sides(world, key)?.map(|sides| sides.to_bytes(key)).unwrap_or_default(),
                    ),
                };
                self.packed.insert(path, (slot.clone(), block));
            }
            files.push((key.path(), saved.is_some_and(|saved| saved.slot(key).is_some()), world.slot(key).is_some()));
        }
        let about = About {
            name: world.header().name.clone(),
            project: project.as_ref().map(|(folder, _)| folder.clone()),
            files,
        };
        let about = Block::new(ABOUT.into(), ron::to_string(&about)?.as_bytes());
        let blocks: Vec<_> = self.packed.values().map(|(_, block)| block.clone()).chain([about]).collect();

        let store = self
            .store
            .take()
            .map_or_else(|| SnapshotFolder::take(self.home.join(format!("{:016x}", fastrand::u64(..)))), Ok)?;
        let folder = &self.store.insert(store).folder;
        let older = snapshots(folder);
        let number = older.last_key_value().map_or(0, |(number, _)| number + 1);
        staging::replace(&folder.join(format!("{number}.snapshot")), &container::encode(&blocks))?;
        older.into_values().rev().skip(KEPT - 1).for_each(|path| _ = fs::remove_file(path));
        Ok(())
    }

    fn run(mut self, messages: Receiver<Message>, on_failure: impl Fn(anyhow::Error)) {
        lower_priority();
        let mut has_failed = false;
        while let Ok(first) = messages.recv() {
            let due = Instant::now() + DEBOUNCE;
            let mut latest = None;
            let mut waiting = None;
            let later = std::iter::from_fn(|| messages.recv_timeout(due.checked_duration_since(Instant::now())?).ok());
            for message in [first].into_iter().chain(later) {
                latest = match message {
                    Message::Keep(Some(work)) => Some(*work),
                    Message::Keep(None) => self.store.take().map(SnapshotFolder::discard).and(None),
                    Message::Adopt(store) => self.store.replace(store).map(SnapshotFolder::discard).and(None),
                    Message::Flush(answer) => {
                        waiting = Some(answer);
                        break;
                    }
                };
            }
            if let Some(work) = latest {
                let written = Bug::catch(|| self.write(&work)).unwrap_or_else(|bug| Err(bug.into()));
                has_failed = written.map_err(&on_failure).is_err();
            }
            if let Some(answer) = waiting {
                _ = answer.send(self.store.is_some() && !has_failed);
            }
        }
    }
}

/// Writes snapshots on a thread of its own. Dropping it writes the last one first.
pub struct Keeper(Option<(Arc<Sender<Message>>, JoinHandle<()>)>);

impl Keeper {
    pub fn new(home: &Path, on_failure: impl Fn(anyhow::Error) + Send + 'static) -> Self {
        let (sender, messages) = channel();
        let writer = Writer { home: home.into(), store: None, packed: BTreeMap::new() };
        Self(Some((sender.into(), std::thread::spawn(move || writer.run(messages, on_failure)))))
    }

    /// A function for the crash handler. It waits for the queued snapshot, and says whether there is one.
    pub fn flusher(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        // Weak, because the writer ends only when no sender is left.
        let writer = self.0.as_ref().map(|(sender, thread)| (Arc::downgrade(sender), thread.thread().id()));
        move || {
            let (answer, answered) = channel();
            let other_thread = writer.as_ref().filter(|(_, thread)| *thread != std::thread::current().id());
            let was_asked = other_thread.and_then(|(sender, _)| sender.upgrade()?.send(Message::Flush(answer)).ok());
            was_asked.is_some() && answered.recv_timeout(LONGEST_FLUSH).unwrap_or(false)
        }
    }

    fn send(&self, message: Message) {
        if let Some((sender, _)) = &self.0 {
            _ = sender.send(message);
        }
    }

    /// Queues a snapshot of unsaved work. `None` means that the work was saved or discarded, and deletes its snapshots.
    pub fn keep(&self, work: Option<Unsaved>) {
        self.send(Message::Keep(work.map(Box::new)));
    }

    /// Takes over the folder of recovered work, so that the work is never without a snapshot.
    pub fn adopt(&self, orphan: Orphan) {
        self.send(Message::Adopt(orphan.store));
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

/// One snapshot, read and verified.
pub struct Snapshot {
    pub name: String,
    pub project: Option<PathBuf>,
    pub time: SystemTime,
    /// Each file as it was saved, and as it was edited.
    files: Vec<(DocumentKey, [Option<Sides>; 2])>,
    path: PathBuf,
}

impl Snapshot {
    fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let file = File::open(path)?;
        let time = file.metadata()?.modified()?;
        let container = Container::open(name.clone(), file)?;
        let about: About = text::parse(&name, text::text_of(&name, &container.block(ABOUT)?)?)?;
        let mut files = Vec::new();
        for (path, was_there, is_there) in &about.files {
            let key = DocumentKey::of_file(path)
                .with_context(|| format!("{name} holds {path}, which this release does not know"))?;
            let read = |prefix, is_there: bool| {
                is_there.then(|| Sides::parse(&key, &name, &container.block(&format!("{prefix}{path}"))?)).transpose()
            };
            files.push((key.clone(), [read(SAVED, *was_there)?, read("", *is_there)?]));
        }
        Ok(Self { name: about.name, project: about.project, time, files, path: path.into() })
    }

    /// The recovered work, merged with the current contents of its project.
    pub fn restore(&self) -> Result<(World, Option<Project>)> {
        let Some(folder) = &self.project else {
            // Read every document at once, because the snapshot file is deleted later.
            let bundle = crate::runtime::Bundle::open(&self.path)?;
            bundle.verify()?;
            return Ok((bundle.world().clone(), None));
        };
        let project = Project::open(folder)?;
        let mut world = project.world().clone();
        for (key, [saved, edited]) in &self.files {
            let merged = merge::files(key, [saved.as_ref(), edited.as_ref(), merge::sides(&world, key)?.as_ref()]);
            let merged = merged.unwrap_or_else(|merge::Clash| edited.clone());
            if merged.is_none() && *key == DocumentKey::Header {
                bail!("{} has no world.ron", self.path.display());
            }
            world.swap(key.clone(), merged.map(Into::into));
        }
        Ok((world, Some(project)))
    }
}

/// The snapshots that a crashed editor left.
pub struct Orphan {
    store: SnapshotFolder,
    /// The newest snapshot that can be read, or the reason that none can.
    pub snapshot: Result<Snapshot>,
    /// Whether a newer snapshot was damaged.
    pub is_older: bool,
}

impl Orphan {
    /// Finds the snapshots of every crashed editor, the newest last. Each is locked until it is dropped, so no other
    /// editor offers it.
    pub fn find(home: &Path) -> Vec<Self> {
        let mut found = Vec::new();
        let folders = home.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        for store in folders
            .filter(|folder| !snapshots(folder).is_empty())
            .filter_map(|folder| SnapshotFolder::take(folder).ok())
        {
            let mut tries = snapshots(&store.folder).into_values().rev().map(|path| Snapshot::read(&path));
            let Some(newest) = tries.next() else { continue };
            let is_older = newest.is_err();
            found.push(Self {
                snapshot: newest.or_else(|error| tries.find_map(Result::ok).ok_or(error)),
                store,
                is_older,
            });
        }
        found.sort_by_key(|orphan| orphan.snapshot.as_ref().ok().map(|snapshot| snapshot.time));
        found
    }

    pub fn discard(self) {
        self.store.discard();
    }
}
