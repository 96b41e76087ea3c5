//! Which layer is being painted, and which ones the canvas shows. None of it is part of the project.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::world::{Catalog, Key, Layer};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LayerView {
    /// The layer that every tile is painted on. Without one, each goes on its default layer.
    #[serde(skip)]
    pub(super) current: Option<Key>,
    /// The one layer that the canvas shows.
    pub solo: Option<Key>,
    /// Whether the canvas shows a layer, for those where the user has said. The others follow the project.
    shown: BTreeMap<Key, bool>,
}

impl LayerView {
    pub fn current(&self) -> Option<&Key> {
        self.current.as_ref()
    }

    /// Whether the canvas shows a layer.
    pub fn shows(&self, layer: &Layer) -> bool {
        match &self.solo {
            Some(solo) => *solo == layer.id,
            None => self.shown.get(&layer.id).copied().unwrap_or(!layer.hidden),
        }
    }

    /// Shows or hides a layer. That ends a solo.
    pub fn set_shown(&mut self, layer: &Layer, is_shown: bool) {
        self.solo = None;
        if is_shown == layer.hidden {
            self.shown.insert(layer.id.clone(), is_shown);
        } else {
            self.shown.remove(&layer.id);
        }
    }

    /// The indices of the layers that the canvas shows and the project hides, or the reverse.
    pub fn toggled(&self, catalog: &Catalog) -> impl Iterator<Item = usize> {
        let layers = catalog.layers().iter().enumerate();
        layers.filter(|(_, layer)| self.shows(layer) == layer.hidden).map(|(index, _)| index)
    }

    /// Follows a layer whose key has changed.
    pub fn rename(&mut self, old: &Key, new: &Key) {
        self.current.iter_mut().chain(&mut self.solo).filter(|key| *key == old).for_each(|key| *key = new.clone());
        if let Some(is_shown) = self.shown.remove(old) {
            self.shown.insert(new.clone(), is_shown);
        }
    }

    /// Lets go of layers that no longer exist.
    pub fn forget_missing(&mut self, catalog: &Catalog) {
        let is_missing = |key: &Key| catalog.layer_index(key.as_str()).is_none();
        self.current.take_if(|key| is_missing(key));
        self.solo.take_if(|key| is_missing(key));
        self.shown.retain(|key, _| !is_missing(key));
    }
}
