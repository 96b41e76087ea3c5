//! The bytes of a `.skyworld` file: a header, an index, and one deflated block for each document.

use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use crate::world::{DocumentKey, LoadError, MAX_FILE_BYTES, READS_ONLY_BUNDLES, Source, text};

/// The version of the bundle format that this release writes.
pub const BUNDLE_VERSION: u32 = 1;
pub(crate) const MAGIC: &[u8; 8] = b"SKYWORLD";
/// The magic, the version, the index's length and the index's checksum.
const HEADER_BYTES: usize = 20;

/// A document ready to be stored.
#[cfg(feature = "editor")]
#[derive(Clone)]
pub(crate) struct Block {
    path: String,
    plain_length: u32,
    stored: Vec<u8>,
}

#[cfg(feature = "editor")]
impl Block {
    pub fn new(path: String, plain: &[u8]) -> Self {
        Self { path, plain_length: plain.len() as u32, stored: miniz_oxide::deflate::compress_to_vec(plain, 6) }
    }
}

#[cfg(feature = "editor")]
pub(crate) fn encode(blocks: &[Block]) -> Vec<u8> {
    let mut index = Vec::new();
    for block in blocks {
        index.push(block.path.len() as u8);
        index.extend(block.path.as_bytes());
        index.extend(
            [block.stored.len() as u32, block.plain_length, crc32fast::hash(&block.stored)]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
    }
    let mut bytes = MAGIC.to_vec();
    bytes.extend([BUNDLE_VERSION, index.len() as u32, crc32fast::hash(&index)].map(u32::to_le_bytes).as_flattened());
    bytes.extend(index);
    blocks.iter().for_each(|block| bytes.extend(&block.stored));
    bytes
}

struct Entry {
    offset: u64,
    stored_length: u32,
    plain_length: u32,
    checksum: u32,
}

fn three_numbers(bytes: &[u8; 12]) -> [u32; 3] {
    let (numbers, _) = bytes.as_chunks::<4>();
    [0, 1, 2].map(|index| u32::from_le_bytes(numbers[index]))
}

trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

/// An open bundle, which reads and verifies a block when it is asked for.
pub(crate) struct Container {
    name: String,
    reader: Mutex<Box<dyn Bytes>>,
    entries: BTreeMap<String, Entry>,
}

fn damaged(file: &str, cause: impl ToString) -> LoadError {
    LoadError::Damaged { file: file.into(), cause: cause.to_string() }
}

fn read_at(reader: &mut (impl Read + Seek), offset: u64, length: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.seek(SeekFrom::Start(offset))?;
    reader.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Container {
    pub fn open(name: String, mut reader: impl Read + Seek + Send + 'static) -> Result<Self, LoadError> {
        let unreadable = |error| LoadError::unreadable(&name, error);
        let header = read_at(&mut reader, 0, HEADER_BYTES).map_err(unreadable)?;
        let numbers =
            header.strip_prefix(MAGIC).ok_or_else(|| LoadError::invalid(&name, "this is not a Skywright bundle"))?;
        let [version, index_length, checksum] =
            three_numbers(numbers.try_into().map_err(|_| damaged(&name, "it is cut short"))?);
        if version > BUNDLE_VERSION {
            return Err(LoadError::TooNew { file: name, what: "bundle", found: version, supported: BUNDLE_VERSION });
        }
        let index = read_at(&mut reader, HEADER_BYTES as u64, u64::from(index_length).min(MAX_FILE_BYTES) as usize)
            .map_err(unreadable)?;
        if version == 0 || crc32fast::hash(&index) != checksum {
            return Err(damaged(&name, "its index is cut short or fails its checksum"));
        }

        let mut entries = BTreeMap::new();
        let mut offset = (HEADER_BYTES + index.len()) as u64;
        let mut rest = index.as_slice();
        while let Some((&path_length, tail)) = rest.split_first() {
            let record = tail
                .split_at_checked(path_length.into())
                .and_then(|(path, tail)| Some((path, tail.split_first_chunk()?)));
            let (path, (numbers, tail)) = record.ok_or_else(|| damaged(&name, "its index ends inside an entry"))?;
            let [stored_length, plain_length, checksum] = three_numbers(numbers);
            entries
                .insert(String::from_utf8_lossy(path).into(), Entry { offset, stored_length, plain_length, checksum });
            offset += u64::from(stored_length);
            rest = tail;
        }
        let length = reader.seek(SeekFrom::End(0)).map_err(unreadable)?;
        if length != offset {
            return Err(damaged(&name, format!("it holds {length} bytes, and its index says {offset}")));
        }
        Ok(Self { name, reader: Mutex::new(Box::new(reader)), entries })
    }

    /// The documents that it holds. Blocks of a kind that this release does not know are skipped.
    pub fn keys(&self) -> Vec<DocumentKey> {
        let keys = self.entries.keys().filter_map(|path| DocumentKey::from_path(path));
        keys.filter(|key| !(READS_ONLY_BUNDLES && key.is_for_designers())).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// A block of RON that is not a document, if there is one.
    pub fn parse<T: serde::de::DeserializeOwned>(&self, path: &str) -> Result<Option<T>, LoadError> {
        let file = format!("{} ({path})", self.name);
        self.entries.get(path).map(|_| text::parse(&file, text::text_of(&file, &self.block(path)?)?)).transpose()
    }

    /// Whether both have a block, with the same lengths and checksum.
    pub fn has_same_block(&self, other: &Self, path: &str) -> bool {
        let [ours, theirs] = [self, other].map(|container| {
            container.entries.get(path).map(|entry| (entry.stored_length, entry.plain_length, entry.checksum))
        });
        ours.is_some() && ours == theirs
    }

    fn fault(&self, path: &str, what: &str) -> LoadError {
        damaged(&self.name, format!("its block {path} {what}"))
    }

    /// A block that has passed its checksum, still packed, and its length when it is unpacked.
    pub fn stored(&self, path: &str) -> Result<(Vec<u8>, usize), LoadError> {
        let fault = |what: &str| self.fault(path, what);
        let entry = self.entries.get(path).ok_or_else(|| fault("is missing"))?;
        if u64::from(entry.plain_length.max(entry.stored_length)) > MAX_FILE_BYTES {
            return Err(fault(&format!("is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
        }
        let stored = {
            let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
            read_at(&mut *reader, entry.offset, entry.stored_length as usize)
                .map_err(|error| LoadError::unreadable(&self.name, error))?
        };
        if crc32fast::hash(&stored) != entry.checksum {
            return Err(fault("fails its checksum"));
        }
        Ok((stored, entry.plain_length as usize))
    }

    pub fn block(&self, path: &str) -> Result<Vec<u8>, LoadError> {
        let (stored, length) = self.stored(path)?;
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(&stored, length);
        plain.ok().filter(|plain| plain.len() == length).ok_or_else(|| self.fault(path, "does not unpack"))
    }
}

impl Source for Container {
    fn read(&self, key: &DocumentKey) -> Result<Vec<u8>, LoadError> {
        self.block(&key.path())
    }

    fn describe(&self, key: &DocumentKey) -> String {
        format!("{} ({})", self.name, key.path())
    }
}
