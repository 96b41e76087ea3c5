//! LDtk's levels as maps.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{BVec2, DVec2, IVec2, UVec2, Vec2};
use image::RgbaImage;

use super::entities::Entities;
use super::fields::{Fields, Grid};
use super::flatten;
use super::schema::{LayerDef, LayerInstance, LayerType, Level, Project, Tile};
use super::sheets::{Sheets, value_name};
use super::strata::Strata;
use crate::import::collision_source::CollisionSource;
use crate::import::model::{self, Block, Cells, Image, Layer, LayerContent, LooseTile, Map, Rule, TileRef};
use crate::import::report::Notes;
use crate::import::{backdrop, images};
use crate::render::encode_png;
use crate::world::{Role, TileSize, Tileset};

/// Words in the name of a value or a tag that blocks walking.
const SOLID: [&str; 5] = ["wall", "solid", "block", "collision", "obstacle"];
/// Words in the name of a value that does not, even on a layer that is named for collision.
const PASSABLE: [&str; 8] = ["ladder", "water", "lava", "platform", "oneway", "one_way", "floor", "door"];

fn has_any(name: &str, words: &[&str]) -> bool {
    words.iter().any(|word| name.to_lowercase().contains(word))
}

/// In cells. One that the level's edge cuts through counts.
pub fn size(level: &Level, cell: i32) -> Result<TileSize> {
    let [width, height] = [level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(cell as u32));
    let most = Map::MAX_SIDE.min(1_000_000 / cell) as u32;
    ensure!(
        width.min(height) >= 1 && width.max(height) <= most,
        "the level {:?} is {width}×{height} tiles, and a side must be from 1 to {most}",
        level.identifier
    );
    Ok(TileSize::new(width as i32, height as i32))
}

/// What all the levels share.
struct Reader<'p> {
    path: &'p Path,
    project: &'p Project,
    cell: i32,
    sheets: Sheets<'p>,
    fields: Fields<'p>,
    entities: Entities<'p>,
    /// By the uid of an auto-layer.
    strata: BTreeMap<i64, Strata<'p>>,
    rules: Arc<[Rule]>,
    rule_set: String,
}

pub fn maps(path: &Path, project: &Project, levels: &[Level], cell: i32) -> Result<Vec<Map>> {
    let mut cells = 0;
    for level in levels {
        let size = size(level, cell)?;
        let grids = 1 + level.layers().iter().filter(|layer| !layer.int_grid_csv.is_empty()).count();
        cells += i64::from(size.width) * i64::from(size.height) * grids as i64;
        Map::check_cell_count(cells)?;
    }
    let mut notes = Notes::default();
    let sheets = Sheets::new(path, project, levels, cell)?;
    let fields = Fields::new(&project.defs);
    let entities = Entities::new(&project.defs, levels, cell, &sheets, &fields)?;
    let all = &project.defs.layers[..];
    let has_tiles =
        |def: &LayerDef| levels.iter().filter_map(|level| level.layer(def.uid)).any(|own| own.tileset.is_some());
    let mut strata = BTreeMap::new();
    for def in all.iter().filter(|def| matches!(def.kind, LayerType::IntGrid | LayerType::AutoLayer) && has_tiles(def))
    {
        let name =
            if def.kind == LayerType::IntGrid { format!("{} art", def.identifier) } else { def.identifier.clone() };
        strata.insert(def.uid, Strata::new((def, all), &name, levels, &sheets, cell, &mut notes));
    }
    let rule_set = format!("{} {}", project.iid, path.file_name().unwrap_or_default().display());
    let rules = all.iter().filter_map(|def| strata.get(&def.uid)).flat_map(|strata| strata.rules(&rule_set)).collect();
    let reader = Reader { path, project, cell, sheets, fields, entities, strata, rules, rule_set };
    let map = |(index, level): (usize, &Level)| {
        let map = reader.map(level, index, std::mem::take(&mut notes));
        map.with_context(|| format!("the level {:?}", level.identifier))
    };
    let mut maps = levels.iter().enumerate().map(map).collect::<Result<Vec<_>>>()?;
    let name = format!("{} stacks", path.file_stem().unwrap_or_default().display());
    let merged = model::Tileset { name, file: Some(path.into()), ..model::Tileset::default() };
    flatten::deep_layers(&mut maps, reader.strata.values(), &reader.sheets, merged);
    Ok(maps)
}

/// LDtk draws every layer flat, so none is one of walls or objects, which cast shadows.
fn flat(name: &str, content: LayerContent) -> Layer {
    let role = Some(Role::Ground).filter(|_| !matches!(content, LayerContent::Objects(_)));
    Layer { role, ..Layer::new(name, content) }
}

impl Reader<'_> {
    fn collision(&self) -> Vec<CollisionSource> {
        let mut found = BTreeSet::new();
        for layer in &self.project.defs.layers {
            let is_for_collision = has_any(&layer.identifier, &SOLID);
            let names = layer.int_grid_values.iter().map(|def| value_name(layer, def.value));
            let solid = names.filter(|name| (is_for_collision || has_any(name, &SOLID)) && !has_any(name, &PASSABLE));
            found.extend(solid.map(CollisionSource::Class));
            if layer.kind == LayerType::Tiles && has_any(&layer.identifier, &["collision", "solid"]) {
                found.insert(CollisionSource::Layer(layer.identifier.clone()));
            }
        }
        let tags = self.project.defs.tilesets.iter().flat_map(|def| &def.enum_tags).map(|tag| &tag.enum_value_id);
        found.extend(tags.filter(|tag| has_any(tag, &["collision", "solid"])).cloned().map(CollisionSource::Property));
        found.into_iter().collect()
    }

    fn map(&self, level: &Level, index: usize, notes: Notes) -> Result<Map> {
        let bounds = size(level, self.cell)?.rect();
        let mut map = Map {
            cell: IVec2::splat(self.cell),
            bounds,
            tilesets: self.sheets.tilesets.clone(),
            palette: (0..self.sheets.tilesets.len()).collect(),
            classes: self.entities.classes.clone(),
            collision: Some(self.collision()),
            rules: self.rules.clone(),
            rule_set: self.rule_set.clone(),
            notes,
            ..Map::default()
        };
        map.properties = self.fields.properties(&level.field_instances, None, &level.identifier, &mut map.notes);
        let blocks = vec![Block { area: bounds, numbers: vec![0; bounds.tiles().count()] }];
        let legend = [(0, self.sheets.background(level))].into();
        map.layers.push(flat("Background colour", LayerContent::Tiles(Cells { blocks, legend })));
        if let Err(error) = self.add_picture(level, &mut map) {
            map.notes.add("Backgrounds that cannot be read are left out", format!("{} ({error:#})", level.identifier));
        }
        for layer in level.layers().iter().rev() {
            let def = self.project.defs.layers.iter().find(|def| def.uid == layer.layer_def_uid);
            let def = def.with_context(|| format!("its layer {} has no definition", layer.layer_def_uid))?;
            let first = map.layers.len();
            self.add_layer(def, layer, index, &mut map).with_context(|| format!("the layer {:?}", def.identifier))?;
            let parallax =
                Vec2::ONE - Vec2::new(def.parallax_factor_x, def.parallax_factor_y).clamp(Vec2::NEG_ONE, Vec2::ONE);
            if parallax != Vec2::ONE && def.parallax_scaling {
                map.notes.add("Parallax does not scale a layer", &def.identifier);
            }
            for added in &mut map.layers[first..] {
                added.hidden |= !layer.visible;
                added.opacity = layer.opacity.clamp(0.0, 1.0);
                added.parallax = parallax;
            }
        }
        Ok(map)
    }

    /// The level's background picture, cropped and scaled as LDtk shows it.
    fn add_picture(&self, level: &Level, map: &mut Map) -> Result<()> {
        let Some((file, position)) = level.bg_rel_path.as_ref().zip(level.bg_pos.as_ref()) else { return Ok(()) };
        let (pixels, _) = images::read(&Image::file(self.path.parent().unwrap_or(Path::new("")).join(file)))?;
        let [x, y, width, height] = position.crop_rect;
        let (corner, scale) = (DVec2::new(x, y), DVec2::from(position.scale));
        let shown = (DVec2::new(width, height) * scale).round().as_uvec2();
        let sides = 1..=Tileset::MAX_IMAGE_SIDE;
        ensure!(
            [shown.x, shown.y].iter().all(|side| sides.contains(side)),
            "it is shown at {}×{} pixels, and a side must be from 1 to {}",
            shown.x,
            shown.y,
            sides.end()
        );
        // The crop need not start or end on a whole pixel. A middle that falls between two pixels takes the second.
        let pixel = |x, y| {
            let at = (corner + (UVec2::new(x, y).as_dvec2() + 0.5) / scale + 1e-6).as_uvec2();
            pixels.get_pixel_checked(at.x, at.y).copied().unwrap_or([0; 4].into())
        };
        let picture = Image::embedded(encode_png(&RgbaImage::from_fn(shown.x, shown.y, pixel))?);
        let offset = Vec2::from(position.top_left_px).clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
        // The tileset is named after the layer, and each level's picture is its own.
        let name = format!("{} background", level.identifier);
        map.layers.push(Layer { offset, ..flat(&name, LayerContent::Loose(Vec::new())) });
        let index = map.layers.len() - 1;
        backdrop::fill(map, index, picture, BVec2::FALSE)?;
        map.layers[index].name = "Background picture".into();
        Ok(())
    }

    fn add_layer(&self, def: &LayerDef, layer: &LayerInstance, level: usize, map: &mut Map) -> Result<()> {
        let strata = self.strata.get(&def.uid);
        match def.kind {
            LayerType::Entities if !layer.entity_instances.is_empty() => {
                let grid = Grid { size: def.grid_size.into(), offset: layer.offset().as_vec2() };
                let object = |entity| self.entities.object(entity, grid, &self.sheets, &self.fields, &mut map.notes);
                let objects = layer.entity_instances.iter().map(object).collect::<Result<_>>()?;
                map.layers.push(flat(&def.identifier, LayerContent::Objects(objects)));
            }
            LayerType::IntGrid => {
                let values = self.values(def, layer, level, map)?;
                if map.is_ruled(&def.identifier) || values.runs().next().is_some() {
                    // LDtk shows the tiles of its rules instead.
                    let hidden = strata.is_some() && layer.tileset.is_some();
                    map.layers.push(Layer { hidden, ..flat(&def.identifier, LayerContent::Tiles(values)) });
                }
            }
            LayerType::Tiles => self.add_tiles(&def.identifier, false, (def, layer), layer.grid_tiles.iter(), map),
            LayerType::Entities | LayerType::AutoLayer => {}
        }
        for stratum in strata.iter().flat_map(|strata| strata.strata.iter().rev()) {
            self.add_tiles(&stratum.name, stratum.is_live, (def, layer), stratum.tiles[level].iter().copied(), map);
        }
        Ok(())
    }

    /// Each cell of the map gets the value under its middle.
    fn values(&self, def: &LayerDef, layer: &LayerInstance, level: usize, map: &mut Map) -> Result<Cells<TileRef>> {
        let LayerInstance { columns, rows, int_grid_csv: values, .. } = layer;
        let needed = u64::from(*columns) * u64::from(*rows);
        ensure!(
            values.len() as u64 == needed,
            "{columns}×{rows} cells need {needed} values, and it has {}",
            values.len()
        );
        let value = |middle: IVec2| {
            let at = (middle - layer.offset()).div_euclid(IVec2::splat(def.grid_size.into()));
            let [column, row] =
                [u32::try_from(at.x).ok().filter(|column| column < columns)?, u32::try_from(at.y).ok()?];
            values.get(row as usize * *columns as usize + column as usize).copied()
        };
        let middles = map.bounds.tiles().map(|at| IVec2::new(at.x, at.y) * self.cell + self.cell / 2);
        let numbers = Vec::from_iter(middles.map(|middle| value(middle).unwrap_or(0)));
        if layer.offset() % self.cell != IVec2::ZERO || i32::from(def.grid_size) % self.cell != 0 {
            map.notes.add("IntGrid values move onto the finest grid", &def.identifier);
        }
        let fills = self.strata.values().any(|strata| strata.needs_empty_cells_of() == Some(def.uid));
        let mix = self.sheets.mixes.get(&def.uid).map_or(0, |mixes| mixes.of_levels[level]);
        let mut legend = HashMap::new();
        for number in BTreeSet::from_iter(numbers.iter().copied()).into_iter().filter(|&number| number != 0 || fills) {
            match self.sheets.value(def.uid, mix, number) {
                Some(tile) => _ = legend.insert(number, tile),
                None => map.notes.add(
                    "IntGrid values that their layer does not define are left out",
                    format!("{number} in {}", def.identifier),
                ),
            }
        }
        Ok(Cells { blocks: vec![Block { area: map.bounds, numbers }], legend })
    }

    /// A layer without tiles is added only if rules put theirs on it.
    fn add_tiles<'t>(
        &self,
        name: &str,
        is_live: bool,
        (def, layer): (&LayerDef, &LayerInstance),
        tiles: impl Iterator<Item = &'t Tile>,
        map: &mut Map,
    ) {
        let sheet = layer.tileset.and_then(|uid| self.sheets.definition(uid));
        let side = sheet.map_or(self.cell, |sheet| sheet.tile_grid_size.into());
        let slack = (i32::from(def.grid_size) - side) as f32;
        let pivot = Vec2::new(def.tile_pivot_x, def.tile_pivot_y).clamp(Vec2::ZERO, Vec2::ONE);
        let far = IVec2::new(map.bounds.max.x, map.bounds.max.y) * self.cell;
        let mut loose = Vec::new();
        for stored in tiles {
            let Some(tile) = sheet.and_then(|sheet| self.sheets.tile(sheet.uid, stored.src, stored.f)) else {
                map.notes.add(
                    "Tiles from LDtk's own icons, or cut off by the edge of their sheet, are left out",
                    &def.identifier,
                );
                continue;
            };
            let pivot = Vec2::select(BVec2::new(stored.f & 1 != 0, stored.f & 2 != 0), 1.0 - pivot, pivot);
            let corner = IVec2::from(stored.px).saturating_add(layer.offset() + (pivot * slack).round().as_ivec2());
            // LDtk does not draw what lies outside the level either.
            if corner.cmplt(far).all() && corner.cmpgt(IVec2::splat(-side)).all() {
                let position = corner + IVec2::new(0, side - self.cell);
                loose.push(LooseTile { tile, position, opacity: stored.a.clamp(0.0, 1.0) });
            }
        }
        if is_live || !loose.is_empty() {
            map.layers.push(flat(name, LayerContent::Loose(loose)));
        }
    }
}
