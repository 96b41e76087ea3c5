//! A document that is read when it is first needed.

use std::sync::{Arc, OnceLock};

use super::file::Sides;
use crate::world::documents::{Document, DocumentKey};
use crate::world::error::LoadError;

/// Where documents come from: a folder, a bundle, or files built into the program.
pub trait Source: Send + Sync {
    /// The bytes of a document's file.
    fn read(&self, key: &DocumentKey) -> Result<Vec<u8>, LoadError>;
    /// What an error calls the document.
    fn describe(&self, key: &DocumentKey) -> String;
    /// The last bytes of a file that has been deleted, if the source has a history that holds them.
    fn read_deleted(&self, _key: &DocumentKey) -> Option<Vec<u8>> {
        None
    }
}

#[derive(PartialEq)]
struct Held {
    document: Document,
    /// Both versions as a conflicting merge left them. Later edits change only `document`.
    conflict: Option<Arc<Sides>>,
}

impl From<Sides> for Held {
    fn from(sides: Sides) -> Self {
        Self { document: sides.ours.clone(), conflict: (!sides.agree()).then(|| sides.into()) }
    }
}

/// Holds a document that is read when it is first needed. Once read, it is shared by every clone of the world.
#[derive(Clone, Default)]
pub struct Slot {
    cell: Arc<OnceLock<Result<Held, LoadError>>>,
    /// Whether it may differ from what its source holds.
    is_edited: bool,
}

impl From<Sides> for Slot {
    fn from(sides: Sides) -> Self {
        Self::of(sides.into())
    }
}

impl Slot {
    fn of(held: Held) -> Self {
        Self { cell: Arc::new(OnceLock::from(Ok(held))), is_edited: true }
    }

    /// A slot for an edited document. It keeps the old slot's merge conflict, because editing does not resolve one.
    pub(crate) fn replacing(old: Option<&Self>, document: Document) -> Self {
        Self::of(Held { document, conflict: old.and_then(Self::conflict).cloned() })
    }

    pub(crate) fn load(&self, key: &DocumentKey, source: &dyn Source) -> Result<&Document, LoadError> {
        let loaded = self.cell.get_or_init(|| Ok(Sides::parse(key, &source.describe(key), &source.read(key)?)?.into()));
        loaded.as_ref().map(|held| &held.document).map_err(Clone::clone)
    }

    fn held(&self) -> Option<&Held> {
        self.cell.get()?.as_ref().ok()
    }

    /// The document, if it has been read.
    pub fn peek(&self) -> Option<&Document> {
        self.held().map(|held| &held.document)
    }

    /// The document to change in place, if it has been read. The clones of the slot keep the old one.
    pub(crate) fn document_mut(&mut self) -> Option<&mut Document> {
        if !self.is_edited || Arc::get_mut(&mut self.cell).is_none() {
            *self = Self::replacing(Some(&*self), self.peek()?.clone());
        }
        Some(&mut Arc::get_mut(&mut self.cell)?.get_mut()?.as_mut().ok()?.document)
    }

    /// Both versions of the document, if it has been read and has a merge conflict.
    pub fn conflict(&self) -> Option<&Arc<Sides>> {
        self.held()?.conflict.as_ref()
    }

    /// Whether both are clones of one slot. It does not compare contents.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cell, &other.cell)
    }

    pub(crate) fn is_known_to_equal(&self, other: &Self) -> bool {
        self.is_same(other) || self.held().is_some() && self.held() == other.held()
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.is_edited
    }
}
