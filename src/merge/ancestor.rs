//! Reconciling what two branches both added, as they do when each imports a map of the same game.

use std::collections::BTreeMap;

use crate::world::{Document, EntityType, TileDef, Tileset};

/// What a file began as. None unless both are plainly the same thing. Every difference is then a conflict.
pub fn of(ours: &Document, theirs: &Document) -> Option<Document> {
    match (ours, theirs) {
        (Document::Tileset(ours), Document::Tileset(theirs)) => Some(Document::Tileset(tileset(ours, theirs)?.into())),
        (Document::EntityType(ours), Document::EntityType(theirs)) if ours.name == theirs.name => {
            let bare = EntityType::new(&ours.name, ours.colour);
            (ours.colour == theirs.colour).then(|| Document::EntityType(bare.into()))
        }
        _ => None,
    }
}

fn tileset(ours: &Tileset, theirs: &Tileset) -> Option<Tileset> {
    let [bare, other] = [ours, theirs].map(|tileset| Tileset { tiles: Vec::new(), ..tileset.clone() });
    let by_key = BTreeMap::from_iter(theirs.tiles.iter().map(|tile| (&tile.key, tile)));
    let shared = ours
        .tiles
        .iter()
        .filter_map(|tile| Some(TileDef { key: tile.key.clone(), ..TileDef::ancestor(tile, by_key.get(&tile.key)?) }));
    (bare == other).then(|| Tileset { tiles: shared.collect(), ..bare })
}
