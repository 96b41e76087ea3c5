//! A sorted map of a world's documents, in pages that clones share. So the cost of an edit or a comparison follows what
//! changed, not the size of the world.

use std::sync::Arc;

use super::slot::{Slot, Source};
use crate::world::documents::{DocumentKey, DocumentVariant};
use crate::world::ids::DocumentId;

const PAGE: usize = 32;

type Entry = (DocumentKey, Slot);

/// Sorted by key. It always holds a header, so it is never empty, and neither is any page.
#[derive(Clone)]
pub(crate) struct DocumentMap(Arc<Vec<Arc<Vec<Entry>>>>);

impl DocumentMap {
    pub fn new(keys: impl IntoIterator<Item = DocumentKey>) -> Self {
        let keys = std::collections::BTreeSet::from_iter(keys.into_iter().chain([DocumentKey::Header]));
        let entries = Vec::from_iter(keys.into_iter().map(|key| (key, Slot::default())));
        Self(Arc::new(entries.chunks(PAGE).map(|page| Arc::new(page.into())).collect()))
    }

    /// The page that has or would have a key, and its place there.
    fn find(&self, key: &DocumentKey) -> (usize, Result<usize, usize>) {
        let page = self.0.partition_point(|page| page[0].0 <= *key).saturating_sub(1);
        (page, self.0[page].binary_search_by(|(held, _)| held.cmp(key)))
    }

    pub fn get(&self, key: &DocumentKey) -> Option<&Slot> {
        let (page, index) = self.find(key);
        Some(&self.0[page][index.ok()?].1)
    }

    pub fn get_mut(&mut self, key: &DocumentKey) -> Option<&mut Slot> {
        let (page, index) = self.find(key);
        let index = index.ok()?;
        Some(&mut Arc::make_mut(&mut Arc::make_mut(&mut self.0)[page])[index].1)
    }

    /// The entries from a key on.
    pub fn starting_at(&self, key: DocumentKey) -> impl Iterator<Item = &Entry> {
        let (page, Ok(index) | Err(index)) = self.find(&key);
        self.0[page][index..].iter().chain(self.0[page + 1..].iter().flat_map(|page| page.iter()))
    }

    /// The entries of one kind of document, each with its id.
    pub fn of_kind<T: DocumentVariant + ?Sized>(&self) -> impl Iterator<Item = (T::Id, &Entry)> {
        self.starting_at(T::key(DocumentId::first())).map_while(|entry| Some((T::id(&entry.0)?.clone(), entry)))
    }

    /// The documents of one kind that can be read.
    pub fn all<'a, T: DocumentVariant + ?Sized>(
        &'a self,
        source: &'a dyn Source,
    ) -> impl Iterator<Item = (T::Id, &'a Arc<T>)> {
        self.of_kind::<T>().filter_map(move |(id, (key, slot))| Some((id, T::contents(slot.load(key, source).ok()?)?)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.starting_at(DocumentKey::Header)
    }

    /// Replaces or removes an entry, and returns what was there.
    pub fn swap(&mut self, key: DocumentKey, slot: Option<Slot>) -> Option<Slot> {
        let (number, index) = self.find(&key);
        let pages = Arc::make_mut(&mut self.0);
        let page = Arc::make_mut(&mut pages[number]);
        let mut old = None;
        match (index, slot) {
            (Ok(index), Some(slot)) => old = Some(std::mem::replace(&mut page[index].1, slot)),
            (Ok(index), None) => old = Some(page.remove(index).1),
            (Err(index), slot) => slot.into_iter().for_each(|slot| page.insert(index, (key.clone(), slot))),
        }
        if page.is_empty() {
            pages.remove(number);
        } else if page.len() > 2 * PAGE {
            let rest = page.split_off(PAGE);
            pages.insert(number + 1, rest.into());
        }
        old
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Each key whose slot is not the very same in `earlier`, in order, with its earlier slot and its slot here.
    pub fn differences<'a>(&'a self, earlier: &'a Self) -> Vec<(&'a DocumentKey, Option<&'a Slot>, Option<&'a Slot>)> {
        let mut found = Vec::new();
        if self.is_same(earlier) {
            return found;
        }
        let mut before = earlier.unshared(self).peekable();
        for (key, slot) in self.unshared(earlier) {
            while let Some((removed, old)) = before.next_if(|(old, _)| old < key) {
                found.push((removed, Some(old), None));
            }
            let old = before.next_if(|(old, _)| old == key).map(|(_, old)| old);
            if !old.is_some_and(|old| old.is_same(slot)) {
                found.push((key, old, Some(slot)));
            }
        }
        found.extend(before.map(|(removed, old)| (removed, Some(old), None)));
        found
    }

    /// The entries in those pages that `other` does not share.
    fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Entry> {
        let is_shared = |&(number, page): &(usize, &Arc<Vec<Entry>>)| {
            other.0.get(number).is_some_and(|theirs| Arc::ptr_eq(page, theirs))
                || Arc::ptr_eq(page, &other.0[other.find(&page[0].0).0])
        };
        self.0.iter().enumerate().filter(move |page| !is_shared(page)).flat_map(|(_, page)| page.iter())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::world::geometry::hash;
    use crate::world::ids::PrefabId;

    #[test]
    fn it_stays_a_sorted_map_as_pages_split_and_empty() {
        let mut map = DocumentMap::new([]);
        let mut model = BTreeSet::from([DocumentKey::Header]);
        for step in 0..4000 {
            let key = DocumentKey::Prefab(PrefabId::from_bits(hash::mix(step) % 300));
            let before = map.clone();
            let is_kept = step < 1000 || step % 50 == 0;
            let was_there = if is_kept { !model.insert(key.clone()) } else { model.remove(&key) };
            assert_eq!(map.swap(key.clone(), is_kept.then(Slot::default)).is_some(), was_there);
            assert!(map.starting_at(key.clone()).map(|(key, _)| key).eq(model.range(key.clone()..)));
            assert!(map.iter().map(|(key, _)| key).eq(&model));
            let unshared: Vec<_> = map.unshared(&before).map(|(key, _)| key).collect();
            assert!(unshared.contains(&&key) == is_kept && unshared.len() <= 2 * PAGE + 1);
        }
    }
}
