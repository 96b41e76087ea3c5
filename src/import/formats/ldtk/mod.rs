//! An LDtk project: its levels as maps, and its worlds as layouts.

mod entities;
mod fields;
mod flatten;
mod level;
mod mixes;
mod rules;
mod schema;
mod sheets;
mod strata;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::IVec2;
use serde::de::DeserializeOwned;

use self::schema::{LayerType, Project, WorldLayout};
use crate::import::files::read_text;
use crate::import::importer::{Game, Importer, Layout, Level, Member, MemberMap, Source};
use crate::import::model::Map;
use crate::world::Floor;

pub const IMPORTER: Importer = Importer {
    name: "an LDtk project",
    extensions: &["ldtk"],
    related: &[(&["ldtkl"], "it is one level of an LDtk project: import the .ldtk file that it belongs to")],
    holds_maps: true,
    read,
    skim: Some(read),
};

/// Tiles and entities in all the levels. Many levels can name one file, so the size of the files does not bound them.
const MAX_ITEMS: usize = 1 << 24;

fn parse<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T> {
    serde_json::from_str(&read_text(path)?).with_context(|| format!("it is not {what} from LDtk 1.0 or later"))
}

/// Reads the levels that have files of their own.
fn load_levels(levels: &mut [schema::Level], folder: &Path) -> Result<()> {
    let (mut items, mut values) = (0, 0);
    for level in levels {
        if level.layer_instances.is_none() {
            let name = &level.identifier;
            let file = level.external_rel_path.as_ref().with_context(|| format!("the level {name:?} has no layers"))?;
            let path = folder.join(file);
            let own: schema::Level = parse(&path, "a level").with_context(|| path.display().to_string())?;
            (level.layer_instances, level.field_instances) = (own.layer_instances, own.field_instances);
        }
        for layer in level.layers() {
            items += layer.auto_layer_tiles.len() + layer.grid_tiles.len() + layer.entity_instances.len();
            values += layer.int_grid_csv.len() as i64;
        }
        ensure!(items <= MAX_ITEMS, "its levels hold more than the limit of {MAX_ITEMS} tiles and entities");
        Map::check_cell_count(values)?;
    }
    Ok(())
}

/// The finest grid that holds anything, so that no value is lost. Coarser tiles then cover several cells.
fn cell_size(project: &Project, levels: &[schema::Level]) -> i32 {
    let has_cells = |layer: &schema::LayerInstance| {
        !layer.auto_layer_tiles.is_empty()
            || !layer.grid_tiles.is_empty()
            || layer.int_grid_csv.iter().any(|&value| value != 0)
    };
    let used = project.defs.layers.iter().filter(|def| {
        def.kind != LayerType::Entities && levels.iter().filter_map(|level| level.layer(def.uid)).any(has_cells)
    });
    used.map(|def| def.grid_size).min().unwrap_or(project.default_grid_size).into()
}

/// `first` is the index of its first level among those of all the worlds.
fn layout(
    name: String,
    kind: Option<WorldLayout>,
    levels: &[schema::Level],
    first: usize,
    cell: i32,
) -> Result<Layout> {
    let step = match kind {
        Some(WorldLayout::LinearHorizontal) => Some(IVec2::X),
        Some(WorldLayout::LinearVertical) => Some(IVec2::Y),
        Some(WorldLayout::Free | WorldLayout::GridVania) | None => None,
    };
    let mut next = IVec2::ZERO;
    let mut members = Vec::new();
    for (level, index) in levels.iter().zip(first..) {
        let position = if step.is_some() { next } else { IVec2::new(level.world_x, level.world_y) };
        let size = level::size(level, cell)?;
        next = next.saturating_add(step.unwrap_or_default() * IVec2::new(size.width, size.height) * cell);
        let floor = Floor::try_from(level.world_depth).map_err(anyhow::Error::msg);
        let floor = floor.with_context(|| format!("the depth of the level {:?}", level.identifier))?;
        members.push(Member { map: MemberMap::Level(index), position, floor });
    }
    Ok(Layout { name, members })
}

fn read(path: &Path) -> Result<Source> {
    let mut project: Project = parse(path, "a project")?;
    let mut levels = std::mem::take(&mut project.levels);
    let mut worlds = vec![(String::new(), project.world_layout, 0..levels.len())];
    for mut world in std::mem::take(&mut project.worlds) {
        worlds.push((world.identifier, world.world_layout, levels.len()..levels.len() + world.levels.len()));
        levels.append(&mut world.levels);
    }
    ensure!(!levels.is_empty(), "it has no levels");
    load_levels(&mut levels, path.parent().unwrap_or(Path::new("")))?;
    ensure!(project.defs.layers.iter().all(|layer| layer.grid_size > 0), "a layer has a grid size of 0");
    let cell = cell_size(&project, &levels);
    ensure!((4..=256).contains(&cell), "its finest grid is {cell} pixels, and must be from 4 to 256");

    let worlds = worlds.into_iter().filter(|(.., range)| !range.is_empty());
    let layouts = worlds.map(|(name, kind, range)| layout(name, kind, &levels[range.clone()], range.start, cell));
    let layouts = layouts.collect::<Result<_>>()?;
    let maps = level::maps(path, &project, &levels, cell)?;
    let levels = levels.into_iter().zip(maps).map(|(level, map)| Level { name: level.identifier, id: level.iid, map });
    Ok(Source::Game(Game { levels: levels.collect(), layouts }))
}
