//! An index from terms, such as names or ids, to the documents that have them.

use std::collections::{BTreeMap, BTreeSet, btree_set};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::world::documents::{Document, DocumentKey};
use crate::world::error::LoadError;
use crate::world::storage::{DocumentMap, Slot, Source};

/// All clones of a world share one. A search first catches up with the clone that asks, by indexing the documents that
/// differ from the last clone's. So an edit or an undo does no work here, and an index that nobody searches stays empty.
///
/// It knows only the documents that have been read. Call [`Self::read_all`] first to search the rest too.
pub(crate) struct TermIndex<T> {
    covers: fn(&DocumentKey) -> bool,
    terms_of: fn(&Document) -> Vec<T>,
    state: Mutex<State<T>>,
}

struct State<T> {
    /// The documents as they were at the last search.
    seen: DocumentMap,
    entries: BTreeSet<(T, DocumentKey)>,
    /// Those of `seen` that have no entries, because they had not been read.
    unread: BTreeMap<DocumentKey, Slot>,
}

impl<T: Ord + Clone> TermIndex<T> {
    pub fn new(covers: fn(&DocumentKey) -> bool, terms_of: fn(&Document) -> Vec<T>) -> Self {
        let state = State { seen: DocumentMap::new([]), entries: BTreeSet::new(), unread: BTreeMap::new() };
        Self { covers, terms_of, state: Mutex::new(state) }
    }

    fn caught_up(&self, documents: &DocumentMap) -> MutexGuard<'_, State<T>> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let State { seen, entries, unread } = &mut *state;
        let terms_of =
            |document: Option<&Document>| BTreeSet::from_iter(document.map(self.terms_of).unwrap_or_default());
        for (key, old, new) in documents.differences(seen).into_iter().filter(|(key, ..)| (self.covers)(key)) {
            let was_indexed = unread.remove(key).is_none();
            // Another thread may be reading it, so it is looked at only once.
            let document = new.and_then(Slot::peek);
            unread.extend(new.filter(|_| document.is_none()).map(|slot| (key.clone(), slot.clone())));
            let old_terms = terms_of(old.filter(|_| was_indexed).and_then(Slot::peek));
            let new_terms = terms_of(document);
            old_terms.difference(&new_terms).for_each(|term| _ = entries.remove(&(term.clone(), key.clone())));
            entries.extend(new_terms.difference(&old_terms).map(|term| (term.clone(), key.clone())));
        }
        seen.clone_from(documents);
        unread.retain(|key, slot| {
            let Some(document) = slot.peek() else { return true };
            entries.extend((self.terms_of)(document).into_iter().map(|term| (term, key.clone())));
            false
        });
        state
    }

    /// Reads every document that it covers. If any cannot be read, it reads the rest and returns the first error.
    pub fn read_all(&self, documents: &DocumentMap, source: &dyn Source) -> Result<(), LoadError> {
        // Copied, so that other threads can search while the files are read.
        let unread = self.caught_up(documents).unread.clone();
        let errors = Vec::from_iter(unread.iter().filter_map(|(key, slot)| slot.load(key, source).err()));
        errors.into_iter().next().map_or(Ok(()), Err)
    }

    /// Passes `read` the entries from a term on, in order.
    pub fn scan<R>(
        &self,
        documents: &DocumentMap,
        first: T,
        read: impl FnOnce(btree_set::Range<(T, DocumentKey)>) -> R,
    ) -> R {
        read(self.caught_up(documents).entries.range((first, DocumentKey::Header)..))
    }

    /// The documents that have a term, in order.
    pub fn find(&self, documents: &DocumentMap, term: &T) -> Vec<DocumentKey> {
        self.scan(documents, term.clone(), |entries| {
            entries.take_while(|(held, _)| held == term).map(|(_, key)| key.clone()).collect()
        })
    }
}
