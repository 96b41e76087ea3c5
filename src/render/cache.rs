//! A map that is bounded by the memory of what it holds.

use std::hash::Hash;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

const DRAWS_BETWEEN_EVICTIONS: u64 = 4;
/// Whatever this many recent draws used is kept, even over the limit. One frame of the window has several draws.
const RECENT_DRAWS: u64 = 8;

struct Entry<T> {
    value: T,
    bytes: usize,
    used: u64,
}

pub struct Cache<K, T> {
    entries: FxHashMap<K, Entry<T>>,
    bytes: usize,
    limit: usize,
    draws: u64,
    /// The keys that this draw has asked for.
    wanted: Vec<K>,
    holds: Vec<Weak<Vec<K>>>,
}

impl<K: Copy + Eq + Hash, T> Cache<K, T> {
    pub fn new(limit: usize) -> Self {
        Self { entries: FxHashMap::default(), bytes: 0, limit, draws: 0, wanted: Vec::new(), holds: Vec::new() }
    }

    pub fn get(&self, key: K) -> Option<&T> {
        self.entries.get(&key).map(|entry| &entry.value)
    }

    /// Looks up an entry, and marks it as used by this draw.
    pub fn touch(&mut self, key: K) -> Option<&T> {
        self.wanted.push(key);
        let entry = self.entries.get_mut(&key)?;
        entry.used = self.draws;
        Some(&entry.value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.values_mut().map(|entry| &mut entry.value)
    }

    /// Returns the value that it replaces.
    pub fn insert(&mut self, key: K, bytes: usize, value: T) -> Option<T> {
        let replaced = self.remove(key);
        self.bytes += bytes;
        self.entries.insert(key, Entry { value, bytes, used: self.draws });
        replaced
    }

    pub fn remove(&mut self, key: K) -> Option<T> {
        let entry = self.entries.remove(&key)?;
        self.bytes -= entry.bytes;
        Some(entry.value)
    }

    /// Ends a draw. Its entries are kept until the result is dropped, so that a busy view cannot evict the pictures of
    /// an idle one.
    pub fn hold(&mut self) -> Arc<Vec<K>> {
        let hold = Arc::new(std::mem::take(&mut self.wanted));
        self.holds.retain(|hold| hold.strong_count() > 0);
        self.holds.push(Arc::downgrade(&hold));
        hold
    }

    /// Begins a draw, and evicts the least recently used entries that do not fit.
    pub fn advance(&mut self) -> Vec<T> {
        self.draws += 1;
        if self.bytes <= self.limit || !self.draws.is_multiple_of(DRAWS_BETWEEN_EVICTIONS) {
            return Vec::new();
        }
        for hold in self.holds.iter().filter_map(Weak::upgrade) {
            hold.iter().for_each(|key| self.entries.get_mut(key).into_iter().for_each(|entry| entry.used = self.draws));
        }
        let idle = self.entries.iter().filter(|(_, entry)| entry.used + RECENT_DRAWS < self.draws);
        let mut idle: Vec<_> = idle.map(|(&key, entry)| (entry.used, key)).collect();
        idle.sort_unstable_by_key(|&(used, _)| used);
        idle.into_iter().map_while(|(_, key)| (self.bytes > self.limit / 8 * 7).then(|| self.remove(key))?).collect()
    }
}
