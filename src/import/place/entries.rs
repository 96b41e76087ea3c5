//! What each map of a batch is to become: something new, or the next version of what it became before.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::identities::hashed;
use super::records;
use crate::edit::primitives::store;
use crate::import::maps::SourceMap;
use crate::import::options::{Choices, Options};
use crate::import::report::Notes;
use crate::world::{ImportId, ImportRecord, Imported, ImportedMap, ImportedSite, Key, Prefab, PrefabId, World};

pub(super) struct Entry<'a> {
    pub source: &'a SourceMap,
    /// What the records call its file.
    pub file: String,
    /// That of its record.
    pub id: ImportId,
    /// What it became before, if this is an update.
    pub earlier: Option<ImportedMap>,
    pub choices: Choices,
    /// Without one, it is painted on the ground.
    pub prefab: Option<PrefabId>,
    /// Where it lies on the world afterwards.
    pub sites: Vec<ImportedSite>,
    pub notes: Notes,
}

/// How many bits of a map's record's id are random. The others follow from the file's name, so that an update need not read
/// every record.
const RANDOM_BITS: u32 = 28;

fn ids_for(file: &str) -> Range<ImportId> {
    let first = hashed(0, records::file_name(file)) << RANDOM_BITS;
    ImportId::from_bits(first)..ImportId::from_bits(first | ((1 << RANDOM_BITS) - 1))
}

/// A record of the same level of a file with the same name, whose prefab still exists.
pub struct Candidate<'w> {
    id: ImportId,
    map: &'w ImportedMap,
    /// The folder has the same name too.
    pub is_exact: bool,
}

pub fn candidates<'w>(world: &'w World, source: &SourceMap) -> Result<Vec<Candidate<'w>>> {
    let file = records::short_name(&source.file);
    let ids = ids_for(&file);
    let mut found = Vec::new();
    for id in world.ids::<ImportRecord>().filter(|id| ids.contains(id)) {
        let Some(record) = world.get::<ImportRecord>(id)? else { continue };
        let Imported::Map(map) = &record.what else { continue };
        let exists = map.prefab.is_none_or(|prefab| world.prefab_ids().any(|held| held == prefab));
        if exists && map.level == source.level && records::file_name(&record.file) == records::file_name(&file) {
            found.push(Candidate { id, map, is_exact: record.file == file });
        }
    }
    Ok(found)
}

/// A prefab from before records were kept. Whatever it holds is taken for what was imported.
fn unrecorded(world: &World, name: &str) -> Result<Option<ImportedMap>> {
    for id in world.prefab_ids() {
        let prefab = world.prefab(id)?;
        if prefab.name == name {
            let mut picture = Prefab::clone(prefab);
            picture.content.floors.values_mut().for_each(|storey| storey.placements = Default::default());
            let (level, options, sites, layers) = Default::default();
            return Ok(Some(ImportedMap {
                level,
                options,
                prefab: Some(id),
                sites,
                layers,
                picture: Some(picture.into()),
            }));
        }
    }
    Ok(None)
}

impl<'a> Entry<'a> {
    fn new(source: &'a SourceMap, choices: &Choices) -> Self {
        let file = records::short_name(&source.file);
        let id = ImportId::from_bits(ids_for(&file).start.bits() + store::random_bits() % ((1 << RANDOM_BITS) - 1));
        Self {
            source,
            file,
            id,
            earlier: None,
            choices: choices.clone(),
            prefab: None,
            sites: Vec::new(),
            notes: Notes::default(),
        }
    }

    /// Makes it an update, which repeats the earlier choices unless it is given others.
    fn follow(&mut self, earlier: ImportedMap) -> Result<()> {
        if !earlier.options.is_empty() {
            let choices =
                ron::from_str(&earlier.options).with_context(|| format!("the options in imports/{}.ron", self.id))?;
            self.choices = std::mem::take(&mut self.choices).over(choices);
        }
        (self.prefab, self.sites) = (earlier.prefab, earlier.sites.clone());
        self.earlier = Some(earlier);
        Ok(())
    }

    /// Finds the record that an update follows. `claimed` are those that belong to other maps of the batch.
    fn find_earlier(
        &mut self,
        world: &World,
        mut found: Vec<Candidate>,
        name: Option<&str>,
        claimed: &mut HashSet<ImportId>,
    ) -> Result<()> {
        let name_of = |found: &Candidate| Some(world.prefab(found.map.prefab?).ok()?.name.as_str());
        let is_exact = found.iter().any(|found| found.is_exact);
        found.retain(|found| match name {
            Some(name) => name_of(found) == Some(name),
            None => {
                if is_exact {
                    found.is_exact
                } else {
                    !claimed.contains(&found.id)
                }
            }
        });
        if found.len() > 1 && !is_exact {
            bail!("several folders had a file of this name imported: give the name of the prefab to update");
        }
        if found.len() > 1 {
            self.notes.add("Maps that were imported more than once have only one copy updated", &self.source.name);
        }
        let Some(found) = found
            .iter()
            .min_by_key(|found| (found.map.prefab.is_none(), name_of(found) != Some(self.source.name.as_str())))
        else {
            let Some(earlier) = name.map(|name| unrecorded(world, name)).transpose()?.flatten() else { return Ok(()) };
            self.notes.add(
                "Prefabs with no record of this import lose the tiles and entities that they had",
                name.unwrap_or_default(),
            );
            return self.follow(earlier);
        };
        claimed.insert(found.id);
        self.id = found.id;
        self.follow(found.map.clone())
    }

    /// The ids of its entities and floors follow from this.
    pub fn seed(&self) -> u64 {
        self.id.bits() % (1 << RANDOM_BITS)
    }

    pub fn earlier_layers(&self) -> BTreeMap<String, Key> {
        self.earlier.as_ref().map(|earlier| earlier.layers.clone()).unwrap_or_default()
    }
}

pub(super) fn entries<'a>(world: &World, maps: &'a [SourceMap], options: &Options) -> Result<Vec<Entry<'a>>> {
    let name = options.name.as_deref().map(str::trim);
    ensure!(name != Some(""), "the prefab needs a name");
    let mut entries = Vec::from_iter(maps.iter().map(|source| Entry::new(source, &options.choices())));
    if options.update {
        let found = maps.iter().map(|source| candidates(world, source)).collect::<Result<Vec<_>>>()?;
        let mut claimed: HashSet<_> =
            found.iter().flatten().filter(|found| found.is_exact).map(|found| found.id).collect();
        for (entry, found) in entries.iter_mut().zip(found) {
            entry
                .find_earlier(world, found, name, &mut claimed)
                .with_context(|| entry.source.file.display().to_string())?;
        }
    }
    Ok(entries)
}
