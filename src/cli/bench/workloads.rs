//! The large worlds that the benchmarks run on.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::materials::MATERIALS;
use crate::edit::primitives::store;
use crate::project::template;
use crate::world::{
    Cell, Content, Document, DocumentKey, Floor, Header, Key, PlacementId, PrefabId, RegionPos, TilePos, World, hash,
};

const PATCH: i32 = 16;
const SIDE: i32 = 6400;

fn paint_at(pos: TilePos) -> usize {
    (hash::at(1, TilePos::new(pos.x / PATCH, pos.y / PATCH)) % MATERIALS.patches.len() as u64) as usize
}

/// One layer of a whole world, painted in patches.
pub fn painted() -> Result<World> {
    let mut world = template::empty(Header::new("Painted", 1, Default::default()))?;
    let cells = MATERIALS.patches.clone().map(Cell::tile);
    for pos in
        world.size().tiles().rect().chunks().filter(|pos| pos.in_region() == TilePos::ZERO).map(|pos| pos.region())
    {
        store::change_region(&mut world, pos, |region| {
            let grid = region
                .content
                .floors
                .entry(Floor::STREET)
                .or_default()
                .layers
                .entry(Key::built_in("ground"))
                .or_default();
            for local in pos.rect().size().rect().tiles().filter(|local| local.x % PATCH == 0) {
                grid.set_run(local, PATCH, Some(cells[paint_at(pos.rect().min + local)].clone()));
            }
        })?;
    }
    Ok(world)
}

/// The same layer as a Tiled map, with a sheet of plain tiles beside it.
pub fn write_painted_map(file: &Path) -> Result<()> {
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    for y in 0..SIDE {
        packed.write_all(&Vec::from_iter(
            (0..SIDE).flat_map(|x| (paint_at(TilePos::new(x, y)) as u32 + 1).to_le_bytes()),
        ))?;
    }
    image::RgbImage::from_fn(256, 32, |x, _| image::Rgb([(x / 32 * 36) as u8, 128, 64]))
        .save(file.with_file_name("paints.png"))?;
    let size = format!(r#"width="{SIDE}" height="{SIDE}""#);
    let tile = r#"tilewidth="32" tileheight="32""#;
    let text = format!(
        r#"<map version="1.8" orientation="orthogonal" {size} {tile}>
        <tileset firstgid="1" name="paints" {tile} tilecount="8" columns="8"><image source="paints.png" width="256" height="32"/></tileset>
        <layer id="1" name="ground" {size}><data encoding="base64" compression="zlib">{}</data></layer></map>"#,
        BASE64_STANDARD.encode(packed.finish()?)
    );
    Ok(std::fs::write(file, text)?)
}

pub fn on_ten_times_the_area(city: &World) -> Result<World> {
    let mut world = city.clone();
    let size = (632, 633).try_into().map_err(anyhow::Error::msg)?;
    store::change_header(&mut world, |header| header.size = size)?;
    Ok(world)
}

/// Ten cities on ten times the area. Each has prefabs of its own, so that there are ten times the files too.
pub fn tenfold(city: &World) -> Result<World> {
    let mut world = on_ten_times_the_area(city)?;
    for copy in 1..10 {
        let step = RegionPos::new(copy % 5 * 10, copy / 5 * 30);
        let mask = hash::mix(copy as u64);
        let prefab_of = |id: PrefabId| PrefabId::from_bits(id.bits() ^ mask);
        let placement_of = |id: PlacementId| PlacementId::from_bits(id.bits() ^ mask);
        let renumber = |content: &mut Content| {
            for storey in content.floors.values_mut() {
                let placements = storey.placements.iter().map(|(&id, old)| {
                    (placement_of(id), crate::world::Placement { prefab: prefab_of(old.prefab), ..old.clone() })
                });
                storey.placements = Arc::new(placements.collect());
            }
        };
        for key in city.document_keys() {
            match (key, city.document(key)?.cloned()) {
                (&DocumentKey::Prefab(id), Some(Document::Prefab(mut prefab))) => {
                    renumber(&mut Arc::make_mut(&mut prefab).content);
                    world.put(DocumentKey::Prefab(prefab_of(id)), Document::Prefab(prefab));
                }
                (&DocumentKey::Region(pos), Some(Document::Region(mut region))) => {
                    renumber(&mut Arc::make_mut(&mut region).content);
                    world.put(DocumentKey::Region(pos.offset(step.x, step.y)), Document::Region(region));
                }
                (&DocumentKey::Poi(id), Some(Document::Poi(mut poi))) => {
                    let placement = &mut Arc::make_mut(&mut poi).placement;
                    (placement.prefab, placement.at) = (prefab_of(placement.prefab), placement.at + step.rect().min);
                    world.put(DocumentKey::Poi(placement_of(id)), Document::Poi(poi));
                }
                _ => {}
            }
        }
    }
    Ok(world)
}
