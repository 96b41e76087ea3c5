//! Finding wherever a tile, layer, kind, type, style, property or prefab is used, and changing all of those places.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::properties::{options, with_option_renamed};
use super::{districts, store};
use crate::edit::outcome::Outcome;
use crate::world::{
    Cell, CellTest, Content, DecorationRule, Document, DocumentKey, Imported, Key, Kind, KindShape, Named, Prefab,
    PrefabId, Reference, StyleKind, TilePos, Tileset, Value, World,
};

/// Something that the rest of a project refers to.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Tile(Key),
    /// Its uses are those of its tiles.
    Tileset(Key),
    Layer(Key),
    Kind(Key),
    EntityType(Key),
    Style(StyleKind, Key),
    /// An entity type, and one of its properties.
    Property(Key, String),
    /// An entity type, one of its properties, and one of that one's options.
    Choice(Key, String, String),
    Prefab(PrefabId),
    /// A property of a prefab. Its uses are the instances that override it.
    PrefabProperty(PrefabId, String),
}

impl Subject {
    /// What sort of thing it is, and its key or name.
    pub fn in_words(&self) -> (&'static str, String) {
        match self {
            Self::Tile(key) => ("tile", key.to_string()),
            Self::Tileset(key) => ("tileset", key.to_string()),
            Self::Layer(key) => ("layer", key.to_string()),
            Self::Kind(key) => ("kind", key.to_string()),
            Self::EntityType(key) => ("entity type", key.to_string()),
            Self::Style(kind, key) => (kind.noun(), key.to_string()),
            Self::Property(_, name) | Self::PrefabProperty(_, name) => ("property", name.clone()),
            Self::Choice(_, _, option) => ("option", option.clone()),
            Self::Prefab(id) => ("prefab", id.to_string()),
        }
    }
}

impl From<Reference> for Subject {
    fn from(Reference { named, key }: Reference) -> Self {
        match named {
            Named::Tile => Self::Tile(key),
            Named::EntityType => Self::EntityType(key),
            Named::Style(kind) => Self::Style(kind, key),
        }
    }
}

/// A document that uses something.
#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    pub document: DocumentKey,
    pub place: String,
    pub count: usize,
}

/// What each value of a property becomes, if it changes.
type Convert<'a> = Option<&'a dyn Fn(&Value) -> Value>;

/// Gives each use another name, or without one removes it, and counts them.
struct Rewriter<'a> {
    subject: &'a Subject,
    /// The tiles that the subject stands for.
    tiles: &'a BTreeSet<Key>,
    to: Option<&'a str>,
    /// A tile's old and new default layers. Its cells on the first move to the second, where that has room.
    layer_move: Option<(&'a Key, &'a Key)>,
    convert: Convert<'a>,
    count: usize,
}

impl Rewriter<'_> {
    fn new_key(&self) -> Option<Key> {
        self.to?.parse().ok()
    }

    /// What a reference to a tile becomes.
    fn tile(&mut self, key: &Key) -> Option<Key> {
        if !self.tiles.contains(key) {
            return Some(key.clone());
        }
        self.count += 1;
        self.new_key()
    }

    fn optional_tile(&mut self, key: &mut Option<Key>) {
        *key = key.as_ref().and_then(|key| self.tile(key));
    }

    /// A reference that cannot be left out keeps its old key, so that the user is asked for another. A whole tileset
    /// may leave nothing to choose from, so then it names no tile.
    fn required_tile(&mut self, key: &mut Key) {
        let is_whole_set = matches!(self.subject, Subject::Tileset(_));
        *key = self.tile(key).unwrap_or_else(|| if is_whole_set { Key::built_in(Key::NO_TILE) } else { key.clone() });
    }

    /// What a key becomes, in a style or in anything else whose keys a `References` visits.
    fn reference(&mut self, reference: Reference) -> Option<Key> {
        match Subject::from(reference.clone()) {
            Subject::Tile(key) => self.tile(&key),
            named if named == *self.subject => {
                self.count += 1;
                self.new_key()
            }
            _ => Some(reference.key),
        }
    }

    fn content(&mut self, content: &mut Content) {
        for storey in content.floors.values_mut() {
            match self.subject {
                Subject::Tile(_) | Subject::Tileset(_) => {
                    let tiles = self.tiles;
                    if storey.entities.values().any(|entity| entity.sprite.is_some()) {
                        let entities = Arc::make_mut(&mut storey.entities).values_mut();
                        entities.for_each(|entity| self.optional_tile(&mut entity.sprite));
                    }
                    let is_wanted = |cell: &Cell| cell.key().is_some_and(|key| tiles.contains(key));
                    for (layer, grid) in storey.layers.clone() {
                        if grid.samples().all(|(_, cell)| !is_wanted(cell)) {
                            continue;
                        }
                        let new_layer = self.layer_move.filter(|&(from, _)| *from == layer).map(|(_, to)| to);
                        for (pos, cell) in grid.iter().filter(|(_, cell)| is_wanted(cell)) {
                            let Cell::Tile { key: ref old, orientation, pin } = *cell else { continue };
                            let cell = self.tile(old).map(|key| Cell::Tile { key, orientation, pin });
                            storey.layers.entry(layer.clone()).or_default().set(pos, None);
                            let has_room =
                                |to: &&Key| storey.layers.get(*to).and_then(|grid| grid.get(pos)?.key()).is_none();
                            let to = new_layer.filter(has_room).unwrap_or(&layer);
                            storey.layers.entry(to.clone()).or_default().set(pos, cell);
                        }
                    }
                }
                Subject::Layer(old) => {
                    for (pos, cell) in storey.layers.remove(old).unwrap_or_default().iter() {
                        self.count += 1;
                        self.new_key()
                            .into_iter()
                            .for_each(|new| storey.layers.entry(new).or_default().set(pos, Some(cell.clone())));
                    }
                }
                Subject::Prefab(old) => Arc::make_mut(&mut storey.placements).retain(|_, placement| {
                    self.count += usize::from(placement.prefab == *old);
                    placement.prefab != *old
                }),
                Subject::EntityType(old) => Arc::make_mut(&mut storey.entities).retain(|_, entity| {
                    self.count += usize::from(entity.type_key == *old);
                    entity.type_key != *old || self.new_key().map(|new| entity.type_key = new).is_some()
                }),
                Subject::Property(owner, _) | Subject::Choice(owner, ..) => {
                    let entities = Arc::make_mut(&mut storey.entities).values_mut();
                    entities
                        .filter(|entity| entity.type_key == *owner)
                        .for_each(|entity| self.properties(&mut entity.properties));
                }
                Subject::PrefabProperty(owner, _) => {
                    let placements = Arc::make_mut(&mut storey.placements).values_mut();
                    placements
                        .filter(|placement| placement.prefab == *owner)
                        .for_each(|placement| self.properties(&mut placement.properties));
                }
                Subject::Kind(_) | Subject::Style(..) => {}
            }
            storey.layers.retain(|_, grid| !grid.is_empty());
        }
    }

    fn properties(&mut self, properties: &mut BTreeMap<String, Value>) {
        let replacement = match self.subject {
            Subject::Property(_, old) | Subject::PrefabProperty(_, old) => {
                let convert = self.convert.unwrap_or(&Value::clone);
                properties.remove(old).map(|value| self.to.map(|new| (new.to_owned(), convert(&value))))
            }
            Subject::Choice(_, name, old)
                if properties.get(name).into_iter().flat_map(options).any(|used| used == old) =>
            {
                properties.remove(name).map(|value| Some((name.clone(), with_option_renamed(&value, old, self.to)?)))
            }
            _ => None,
        };
        self.count += usize::from(replacement.is_some());
        properties.extend(replacement.flatten());
    }

    fn prefab(&mut self, prefab: &mut Prefab) {
        self.optional_tile(&mut prefab.roof);
        self.content(&mut prefab.content);
    }

    fn kind(&mut self, kind: &mut Kind) {
        kind.scatter.retain_mut(|(key, _)| self.tile(key).map(|new| *key = new).is_some());
        kind.ground.iter_mut().for_each(|(key, _)| self.required_tile(key));
        [&mut kind.edge, &mut kind.shore].into_iter().for_each(|key| self.optional_tile(key));
        if let KindShape::Road(style) = &mut kind.shape {
            [&mut style.verge, &mut style.line, &mut style.bridge].into_iter().for_each(|key| self.required_tile(key));
        }
    }

    fn rule(&mut self, rule: &mut DecorationRule) {
        let asked = rule.pattern.values_mut().filter_map(|test| match test {
            CellTest::Is(tiles) | CellTest::Not(tiles) => Some(tiles),
            CellTest::Anything | CellTest::Empty => None,
        });
        for tiles in asked.chain([&mut rule.tiles]) {
            tiles.retain_mut(|key| self.tile(key).map(|new| *key = new).is_some());
        }
        for layer in [&mut rule.source, &mut rule.layer] {
            if *self.subject == Subject::Layer(layer.clone()) {
                self.count += 1;
                *layer = self.new_key().unwrap_or(layer.clone());
            }
        }
    }

    /// A record follows a new name, so that an update does not take it for a change. It keeps what was deleted here, so
    /// that an update does not take that for something new.
    fn imported(&mut self, imported: &mut Imported) {
        let Some(new) = self.to else { return };
        let layer = |rewriter: &mut Self, layer: &mut Key| {
            if matches!(rewriter.subject, Subject::Layer(old) if old == layer) {
                rewriter.count += 1;
                *layer = new.parse().unwrap_or(layer.clone());
            }
        };
        match imported {
            Imported::Map(map) => {
                map.layers.values_mut().for_each(|key| layer(self, key));
                // The source still has the old name of a type or a property, and must not bring it back.
                if matches!(self.subject, Subject::Tile(_) | Subject::Layer(_)) {
                    map.picture.iter_mut().for_each(|picture| self.prefab(Arc::make_mut(picture)));
                }
            }
            Imported::Sheet(sheet) => {
                for tile in sheet.tiles.values_mut() {
                    self.required_tile(&mut tile.key);
                    layer(self, &mut tile.layer);
                }
            }
            Imported::Class(class) => self.optional_tile(&mut class.sprite),
            Imported::Rules(rules) => rules.values_mut().for_each(|rule| self.rule(rule)),
        }
    }

    /// Rewrites the uses in a document, and returns the document's title.
    fn document(&mut self, key: &DocumentKey, document: &mut Document) -> String {
        if let Some((kind, _)) = key.style() {
            document.change_style_references(|reference| self.reference(reference));
            return format!("The {} {}", kind.noun(), document.style_name().unwrap_or_default());
        }
        match document {
            Document::Header(header) => {
                let header = Arc::make_mut(header);
                self.required_tile(&mut header.roof);
                let is_roof = self.count > 0;
                header.parts.retain(|part, key| {
                    let named = if part.is_entity_type() { Named::EntityType } else { Named::Tile };
                    let reference = Reference { named, key: key.clone() };
                    self.reference(reference).map(|new| *key = new).is_some()
                });
                if is_roof { "The world's default roof" } else { "The world's settings" }.into()
            }
            Document::Tileset(tileset) => {
                for tile in Arc::make_mut(tileset)
                    .tiles
                    .iter_mut()
                    .filter(|tile| *self.subject == Subject::Layer(tile.layer.clone()))
                {
                    self.count += 1;
                    tile.layer = self.new_key().unwrap_or(tile.layer.clone());
                }
                // A tileset that is being removed takes its own borders with it.
                let is_removed =
                    matches!((self.subject, key), (Subject::Tileset(gone), DocumentKey::Tileset(key)) if gone == key);
                for tile in Arc::make_mut(tileset).tiles.iter_mut().filter(|_| !is_removed) {
                    tile.auto_tile
                        .iter_mut()
                        .for_each(|auto_tile| auto_tile.change_meets(&tile.key, |met| self.tile(met)));
                }
                format!("Tiles of the tileset {}", tileset.name)
            }
            Document::Kind(kind) => {
                self.kind(Arc::make_mut(kind));
                format!("The kind {}", kind.name)
            }
            Document::EntityType(entity_type) => {
                self.optional_tile(&mut Arc::make_mut(entity_type).sprite);
                format!("The entity type {}", entity_type.name)
            }
            Document::Rule(rule) => {
                self.rule(Arc::make_mut(rule));
                format!("The rule {}", rule.name)
            }
            Document::Object(object) => {
                if object.vessel.is_some_and(|vessel| *self.subject == Subject::Prefab(vessel)) {
                    (Arc::make_mut(object).vessel, self.count) = (None, 1);
                }
                format!("The overmap object {}", object.name)
            }
            Document::Stamp(stamp) => {
                self.prefab(Arc::make_mut(&mut Arc::make_mut(stamp).picture));
                format!("The stamp {}", stamp.picture.name)
            }
            Document::District(district) => {
                let district = Arc::make_mut(district);
                [&mut district.beneath, &mut district.laid].into_iter().for_each(|content| self.content(content));
                let streets = district.layout.iter_mut().flat_map(|layout| layout.streets.values_mut());
                let streets = streets.map(|street| (StyleKind::Road, &mut street.style));
                for (kind, style) in streets.chain(district.style.as_mut().map(|style| (StyleKind::District, style))) {
                    if *self.subject == Subject::Style(kind, style.clone()) {
                        self.count += 1;
                        *style = self.new_key().unwrap_or(style.clone());
                    }
                }
                format!("The district {}", district.name)
            }
            Document::Import(record) => {
                self.imported(&mut Arc::make_mut(record).what);
                format!("The record of importing {}", record.file)
            }
            Document::Road(road) => {
                let road = Arc::make_mut(road);
                road.covered.iter_mut().for_each(|square| self.content(&mut square.paint));
                if matches!(self.subject, Subject::Style(StyleKind::Road, style) if *style == road.style) {
                    self.count += 1;
                    road.style = self.new_key().unwrap_or(road.style.clone());
                }
                format!("The road {}", road.name)
            }
            Document::Prefab(prefab) => {
                self.prefab(Arc::make_mut(prefab));
                prefab.name.clone()
            }
            Document::Region(region) => {
                let region = Arc::make_mut(region);
                self.content(&mut region.content);
                if let Subject::Kind(old) = self.subject {
                    self.count += region.overmap.iter().filter(|(_, kind)| *kind == old).count();
                    region.overmap = region
                        .overmap
                        .mapped(|pos, kind| Some((pos, if kind == old { self.new_key()? } else { kind.clone() })));
                }
                if let DocumentKey::Region(pos) = key {
                    format!("The world between {} and {}", pos.rect().min, pos.rect().last())
                } else {
                    key.path()
                }
            }
            _ => key.path(),
        }
    }
}

/// A tile that another tileset defines too is not among a tileset's, because it outlives that one.
pub fn tiles_meant(world: &World, subject: &Subject) -> BTreeSet<Key> {
    match subject {
        Subject::Tile(key) => [key.clone()].into(),
        Subject::Tileset(key) => {
            let tiles = |is_own: bool| -> BTreeSet<Key> {
                let sets = world.all::<Tileset>().filter(|(held, _)| (held == key) == is_own);
                sets.flat_map(|(_, tileset)| &tileset.tiles).map(|tile| tile.key.clone()).collect()
            };
            &tiles(true) - &tiles(false)
        }
        _ => BTreeSet::new(),
    }
}

fn rewritten(
    world: &World,
    subject: &Subject,
    to: Option<&str>,
    layer_move: Option<(&Key, &Key)>,
    convert: Convert,
) -> Outcome<Vec<(Use, Document)>> {
    let tiles = tiles_meant(world, subject);
    let mut found = Vec::new();
    let holders = match *subject {
        Subject::Prefab(id) | Subject::PrefabProperty(id, _) => {
            Some(BTreeSet::from_iter(world.holders_of_prefab(id)?.into_iter().chain([DocumentKey::Prefab(id)])))
        }
        Subject::Style(..) => Some(BTreeSet::new()),
        _ => None,
    };
    let may_use_it = |key: &&DocumentKey| match key {
        DocumentKey::Image(_)
        | DocumentKey::ReferenceImage(_)
        | DocumentKey::BookmarkImage(_)
        | DocumentKey::Poi(_)
        | DocumentKey::Stray(_) => false,
        DocumentKey::Import(_) => to.is_some(),
        DocumentKey::Prefab(_) | DocumentKey::Region(_) => {
            holders.as_ref().is_none_or(|holders| holders.contains(*key))
        }
        _ => true,
    };
    for key in world.document_keys().filter(may_use_it) {
        let Some(mut document) = world.document(key)?.cloned() else { continue };
        let mut rewriter = Rewriter { subject, tiles: &tiles, to, layer_move, convert, count: 0 };
        let place = rewriter.document(key, &mut document);
        if rewriter.count > 0 {
            found.push((Use { document: key.clone(), place, count: rewriter.count }, document));
        }
    }
    Ok(found)
}

/// Lists the uses in the whole project. District records and the paint that roads hide are left out, because they only
/// mirror the world.
pub fn find(world: &World, subject: &Subject) -> Outcome<Vec<Use>> {
    let found = rewritten(world, subject, None, None, None)?.into_iter().map(|(found, _)| found);
    let mut listed = Vec::new();
    let is_mirror = |key: &DocumentKey| {
        matches!(key, DocumentKey::District(_)) && !matches!(subject, Subject::Style(StyleKind::District, _))
            || matches!(key, DocumentKey::Road(_)) && !matches!(subject, Subject::Style(..))
    };
    for found in found.filter(|found| !is_mirror(&found.document)) {
        let (content, origin, holder) = match (&found.document, world.document(&found.document)?) {
            (DocumentKey::Region(pos), Some(Document::Region(region))) => {
                (Some(&region.content), pos.rect().min, "On the world".into())
            }
            (_, Some(Document::Prefab(prefab))) => {
                (Some(&prefab.content), TilePos::ZERO, format!("In {}", prefab.name))
            }
            _ => (None, TilePos::ZERO, String::new()),
        };
        // A prefab's instances are few enough to name one by one.
        let instances = content
            .into_iter()
            .flat_map(Content::placements)
            .filter(|(_, _, instance)| *subject == Subject::Prefab(instance.prefab));
        let instances: Vec<_> = instances
            .map(|(_, _, instance)| Use {
                place: format!("{holder}, at {}", origin + instance.at),
                count: 1,
                ..found.clone()
            })
            .collect();
        listed.extend(if instances.is_empty() { vec![found] } else { instances });
    }
    Ok(listed)
}

/// Points every use at another name, or without one removes them.
pub fn rewrite(world: &mut World, subject: &Subject, to: Option<&str>) -> Outcome {
    let catalog = world.catalog().clone();
    let layer_of = |key: &str| Some(&catalog.tile_by_key(key)?.layer);
    let old_layer = if let Subject::Tile(old) = subject { layer_of(old.as_str()) } else { None };
    rewrite_and_move(world, subject, to, old_layer.zip(to.and_then(layer_of)), None)
}

/// Moves the cells that hold a tile on one layer to another. One that would replace another tile there stays.
pub fn move_to_layer(world: &mut World, tile: &Key, from: &Key, to: &Key) -> Outcome {
    rewrite_and_move(world, &Subject::Tile(tile.clone()), Some(tile.as_str()), Some((from, to)), None)
}

/// Changes each value that an entity or an instance gives a property.
pub fn convert_values(world: &mut World, property: &Subject, convert: &dyn Fn(&Value) -> Value) -> Outcome {
    rewrite_and_move(world, property, Some(&property.in_words().1), None, Some(convert))
}

fn rewrite_and_move(
    world: &mut World,
    subject: &Subject,
    to: Option<&str>,
    layer_move: Option<(&Key, &Key)>,
    convert: Convert,
) -> Outcome {
    let changes = rewritten(world, subject, to, layer_move, convert)?;
    let changed = BTreeSet::from_iter(changes.iter().map(|(found, _)| found.document.clone()));
    let unedited = districts::unedited_designs(world, |design| changed.contains(&DocumentKey::Prefab(design)));
    for (found, document) in changes {
        match (found.document, document) {
            (DocumentKey::Region(pos), Document::Region(new)) => {
                store::change_region(world, pos, |region| *region = Arc::unwrap_or_clone(new))?
            }
            (key, document) => store::put(world, key, document)?,
        }
    }
    districts::accept_designs(world, &unedited)
}
