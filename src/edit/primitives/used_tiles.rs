//! Listing the tiles that a document or a whole project uses.

use std::collections::BTreeSet;

use crate::edit::outcome::Outcome;
use crate::world::{Content, Document, Floor, Key, KindShape, Named, TilePos, World};

/// The tiles that a document refers to, each with a floor and a tile of its own where it is painted.
pub fn tiles_of(document: &Document) -> Vec<(&Key, Option<(Floor, TilePos)>)> {
    fn painted(content: &Content) -> impl Iterator<Item = (&Key, Option<(Floor, TilePos)>)> {
        let grids =
            content.floors.iter().flat_map(|(&floor, storey)| storey.layers.values().map(move |grid| (floor, grid)));
        let sprites = content
            .entities()
            .filter_map(|(floor, _, entity)| Some((entity.sprite.as_ref()?, Some((floor, entity.at)))));
        let cells = grids.flat_map(|(floor, grid)| {
            grid.samples().filter_map(move |(pos, cell)| Some((cell.key()?, Some((floor, pos)))))
        });
        cells.chain(sprites)
    }
    let named = |key| (key, None);
    let mut tiles = match document {
        Document::Header(header) => vec![named(&header.roof)],
        Document::Kind(kind) => {
            let road = if let KindShape::Road(style) = &kind.shape {
                vec![&style.verge, &style.line, &style.bridge]
            } else {
                Vec::new()
            };
            let listed = kind.ground.iter().chain(&kind.scatter).map(|(key, _)| key);
            listed.chain(&kind.edge).chain(&kind.shore).chain(road).map(named).collect()
        }
        Document::Tileset(tileset) => tileset
            .tiles
            .iter()
            .flat_map(|tile| &tile.auto_tile)
            .flat_map(|auto_tile| &auto_tile.meets)
            .map(named)
            .collect(),
        Document::EntityType(entity_type) => entity_type.sprite.iter().map(named).collect(),
        Document::Rule(rule) => rule.named_tiles().map(named).collect(),
        Document::Stamp(stamp) => painted(&stamp.picture.content).collect(),
        Document::Prefab(prefab) => painted(&prefab.content).chain(prefab.roof.iter().map(named)).collect(),
        Document::Region(region) => painted(&region.content).collect(),
        _ => Vec::new(),
    };
    tiles.retain(|(key, painted)| painted.is_some() || key.as_str() != Key::NO_TILE);
    tiles
}

pub fn tiles_in_use(world: &World) -> Outcome<BTreeSet<Key>> {
    let mut used = BTreeSet::new();
    for key in world.document_keys() {
        let Some(document) = world.document(key)? else { continue };
        used.extend(tiles_of(document).into_iter().map(|(key, _)| key.clone()));
        let named = document.style_references().into_iter().filter(|reference| reference.named == Named::Tile);
        used.extend(named.map(|reference| reference.key));
    }
    Ok(used)
}
