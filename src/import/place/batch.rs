//! Putting the maps of one import into the world, as prefabs, instances or ground.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::convert::{Converted, convert};
use super::entries::{Entry, entries};
use super::identities::{self, Identities, entity_id, hashed};
use super::stack::Stack;
use super::tilesets::Tilesets;
use super::{classes, ground, records, returning, roles, room, rules, sites, twins, update};
use crate::edit::primitives::{store, used_tiles};
use crate::import::collision_source::CollisionSource;
use crate::import::maps::Maps;
use crate::import::options::{Options, Target};
use crate::import::report::{Notes, Report, all_or_none};
use crate::progress::Progress;
use crate::world::{
    Document, DocumentKey, Floor, Imported, ImportedMap, Key, Prefab, StoreyId, TileRect, Value, World,
};

/// A map in the project's terms.
struct Version {
    /// A map for the ground may be larger than any prefab.
    picture: Arc<Prefab>,
    layers: BTreeMap<String, Key>,
    rules: rules::Rules,
    /// What was taken to block walking.
    collision: Vec<CollisionSource>,
    /// Its tilesets among the batch's.
    targets: Vec<usize>,
}

fn tiles_of(picture: &Arc<Prefab>) -> BTreeSet<Key> {
    used_tiles::tiles_of(&Document::Prefab(picture.clone())).into_iter().map(|(key, _)| key.clone()).collect()
}

/// The links by which the levels of one file reach each other's objects. A level needs a place on the world for that.
fn links_between<'a>(levels: &[Entry<'a>]) -> HashMap<&'a str, Value> {
    let links = |entry: &Entry<'a>| {
        let (seed, path) = (entry.seed(), entry.sites.first()?.instance.clone());
        let link = move |id| (id, Value::Link(path.clone(), entity_id(seed, id)));
        Some(identities::objects_of(&entry.source.map).map(link))
    };
    levels.iter().filter(|_| levels.len() > 1).filter_map(links).flatten().collect()
}

fn version(
    world: &mut World,
    (tilesets, stack): (&mut Tilesets, &mut Stack),
    entry: &mut Entry,
    outside: &HashMap<&str, Value>,
) -> Result<Version> {
    let map = &entry.source.map;
    let size = map.bounds.size();
    ensure!(
        entry.prefab.is_none() || size.longest_side() <= Prefab::MAX_SIDE,
        "it is {size} tiles, and a prefab is at most {} on a side: import it as ground",
        Prefab::MAX_SIDE
    );
    let earlier = entry.earlier.as_ref().and_then(|earlier| earlier.picture.as_ref());
    tilesets.begin_map(entry.file.clone(), entry.source.game_sheets.clone(), earlier.map(tiles_of).unwrap_or_default());
    stack.begin_map(entry.earlier_layers());
    let assignments = roles::assigned(world, map, &entry.choices.layers);
    let identities = Identities::new(map, entry.seed(), outside);
    let Converted { mut content, properties, rules, notes, collision, targets } =
        convert(world, (&mut *tilesets, &mut *stack), map, (&assignments, &entry.choices), identities)?;
    entry.notes.extend(notes);
    content.floors.entry(Floor::STREET).or_default();
    for (floor, storey) in &mut content.floors {
        storey.id = StoreyId::from_bits(hashed(entry.seed(), &format!("floor {floor}")));
    }
    let picture = Prefab { content, properties, ..Prefab::new(&entry.source.name, size) };
    Ok(Version { picture: picture.into(), layers: stack.chosen.clone(), rules, collision, targets })
}

/// Makes or updates an entry's prefab, or paints it. Returns the picture for its record.
fn put(world: &mut World, entry: &mut Entry, new: &Arc<Prefab>, name: impl FnOnce() -> String) -> Result<Arc<Prefab>> {
    let base = entry.earlier.as_ref().and_then(|earlier| earlier.picture.as_deref());
    match (entry.prefab, base) {
        (Some(id), Some(base)) => return Ok(update::prefab(world, id, base, new, &mut entry.notes)?.into()),
        (Some(id), None) => {
            let prefab = Prefab { name: name(), ..Prefab::clone(new) };
            store::put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
        }
        (None, _) => {
            for name in new.properties.keys() {
                entry.notes.add("The ground has no properties, so the map's are left out", name);
            }
            if entry.earlier.is_some() && base.is_none() {
                entry.notes.add(
                    "Maps too large for a prefab are painted again, over what was changed here",
                    &entry.source.name,
                );
            }
            for site in &entry.sites {
                let is_old =
                    entry.earlier.iter().flat_map(|earlier| &earlier.sites).any(|old| old.layout == site.layout);
                let (old, place) = (base.filter(|_| is_old), (site.at, site.floor));
                if returning::is_home(world, entry, site) {
                    let ids = returning::exported_ids(entry);
                    let (old, rest) =
                        returning::take_back(world, (old, &**new), (site.at, &ids[..]), &mut entry.notes)?;
                    ground::put(world, old.as_ref(), &rest, place, &mut entry.notes)?;
                } else {
                    ground::put(world, old, new, place, &mut entry.notes)?;
                }
            }
        }
    }
    Ok(new.clone())
}

/// Names what lies where a map goes for the first time.
fn note_overlaps(world: &World, entry: &mut Entry) -> Result<()> {
    for site in &entry.sites {
        let is_old = entry.earlier.iter().flat_map(|earlier| &earlier.sites).any(|old| old.layout == site.layout);
        if !is_old && !returning::is_home(world, entry, site) {
            let map = (entry.source.name.as_str(), TileRect::new(site.at, site.size));
            room::note_overlap(world, map, entry.prefab.is_none(), &mut entry.notes)?;
        }
    }
    Ok(())
}

fn summary(world: &World, entries: &[Entry], versions: &[Version], report: &Report) -> Result<String> {
    let counts = format!("entities: {}; new tiles: {}", report.entities, report.new_tiles);
    let at = report.area.map(|area| format!(" at {}", area.min)).unwrap_or_default();
    if let ([entry], [Version { picture, .. }]) = (entries, versions) {
        let counts = format!("{} tiles; floors: {}; {counts}", picture.size, picture.content.floors.len());
        return Ok(match (entry.prefab, entry.earlier.is_some()) {
            (Some(id), true) => format!("Updated the prefab {:?} ({counts})", world.prefab(id)?.name),
            (Some(id), false) => format!("Imported the prefab {:?}{at} ({counts})", world.prefab(id)?.name),
            (None, true) => format!("Updated the ground{at} ({counts})"),
            (None, false) => format!("Imported onto the ground{at} ({counts})"),
        });
    }
    let done = match (entries.len() - report.updated, report.updated) {
        (new, 0) => format!("Imported {new} maps"),
        (0, updated) => format!("Updated {updated} maps"),
        (new, updated) => format!("Imported {} maps, {updated} of them as updates", new + updated),
    };
    Ok(format!("{done}{at} (prefabs: {}; on the world: {}; {counts})", report.prefabs.len(), report.placed))
}

/// On an error the world may be half changed.
pub fn import(
    world: &mut World,
    maps: &Maps,
    target: Target,
    options: &Options,
    progress: &Progress,
) -> Result<Report> {
    let first_file = maps.maps.first().map(|source| source.file.clone()).unwrap_or_default();
    let in_file = |entry: &Entry| match entry.source.level.as_str() {
        "" => entry.source.file.display().to_string(),
        _ => format!("{}: the level {:?}", entry.source.file.display(), entry.source.name),
    };
    let mut entries = entries(world, &maps.maps, options)?;
    let at = options.at.map(|at| world.size().wrap(at));
    sites::plan(world, maps, &mut entries, target, at).with_context(|| match &maps.arrangements[..] {
        [] => first_file.display().to_string(),
        [first, ..] => first.name.clone(),
    })?;
    entries.iter_mut().try_for_each(|entry| note_overlaps(world, entry))?;
    progress.expect(2 * entries.len());

    let (mut tilesets, mut stack) = (Tilesets::new(options.update), Stack::new(world));
    let mut source = classes::as_imported(world)?;
    let mut versions = Vec::new();
    for levels in entries.chunk_by_mut(|a, b| a.source.file == b.source.file) {
        let outside = links_between(levels);
        for entry in levels {
            progress.advance()?;
            if options.update {
                classes::refresh(&mut source, &entry.source.map).with_context(|| in_file(entry))?;
            }
            versions.push(
                version(&mut source, (&mut tilesets, &mut stack), entry, &outside).with_context(|| in_file(entry)),
            );
        }
    }
    let mut versions = all_or_none(versions)?;
    let disputed = tilesets.disputed();
    // Rules know their tiles by key, and would not see a twin.
    for Version { picture, targets, .. } in versions.iter_mut().filter(|version| version.rules.is_empty()) {
        twins::keep_own_blocking(world, (&mut tilesets, &disputed), targets, &mut Arc::make_mut(picture).content)?;
    }

    let mut shared = Notes::default();
    classes::store(world, &source, &records::short_name(&first_file), &mut shared)?;
    stack.store(world)?;
    let mut used = BTreeSet::from_iter(versions.iter().flat_map(|version| tiles_of(&version.picture)));
    used.extend(versions.iter().flat_map(|version| &version.rules).flat_map(|(_, rule)| rule.named_tiles()).cloned());
    used.extend(world.catalog().entity_types().filter_map(|(_, held)| held.sprite.clone()));
    let learned = tilesets.store(world, &used, &mut shared)?;

    let mut names = BTreeSet::new();
    for id in
        world.prefab_ids().filter(|_| entries.iter().any(|entry| entry.earlier.is_none() && entry.prefab.is_some()))
    {
        names.insert(world.prefab(id)?.name.clone());
    }
    let mut pictures = Vec::new();
    let mut owners = BTreeSet::new();
    for (entry, version) in entries.iter_mut().zip(&versions) {
        let wanted = options.name.as_deref().unwrap_or(&entry.source.name).trim().to_owned();
        let name = || {
            let name = if names.contains(&wanted) {
                store::unused_name(&wanted, names.iter().map(String::as_str))
            } else {
                wanted
            };
            names.insert(name.clone());
            name
        };
        pictures.push(put(world, entry, &version.picture, name).with_context(|| in_file(entry))?);
        let owner = &entry.source.map.rule_set;
        if !owner.is_empty() && owners.insert(owner) {
            rules::store(world, &entry.file, owner, version.rules.clone(), &mut entry.notes)?;
        }
    }
    sites::place(world, &mut entries, || progress.advance())?;
    learned.drop_gone_tiles(world, &mut shared)?;

    let mut report = Report::default();
    maps.notes.iter().for_each(|(file, notes)| report.add_notes(file, notes.clone()));
    for ((entry, version), picture) in entries.iter_mut().zip(&versions).zip(pictures) {
        let record = ImportedMap {
            level: entry.source.level.clone(),
            options: entry.choices.to_text()?,
            prefab: entry.prefab,
            sites: entry.sites.clone(),
            layers: version.layers.clone(),
            picture: Some(picture).filter(|picture| Document::Prefab(picture.clone()).validate().is_ok()),
        };
        records::put(world, entry.id, &entry.file, Imported::Map(record))?;
        report.add_notes(&entry.source.file, std::mem::take(&mut entry.notes));
        report.prefabs.extend(entry.prefab);
        report.updated += usize::from(entry.earlier.is_some());
    }
    report.add_notes(&first_file, shared);
    let sites = entries.iter().flat_map(|entry| &entry.sites);
    let area = sites.map(|site| TileRect::new(site.at, site.size)).reduce(TileRect::union);
    report.area = area.map(|area| TileRect::new(world.size().wrap(area.min), area.size()));
    report.placed = entries.iter().filter(|entry| !entry.sites.is_empty()).count();
    report.entities = versions.iter().map(|version| version.picture.content.entities().count()).sum();
    report.new_tiles = learned.new_tiles;
    for source in versions.iter().flat_map(|version| &version.collision) {
        if !report.collision.contains(source) {
            report.collision.push(source.clone());
        }
    }
    report.summary = summary(world, &entries, &versions, &report)?;
    Ok(report)
}
