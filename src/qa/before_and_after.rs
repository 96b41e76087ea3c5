//! A picture of the places in which two worlds differ.

use anyhow::Result;
use image::{Rgba, RgbaImage};

use super::changes::{Changed, ChangedArea};
use super::legend::{self, LINE};
use crate::render::{Art, Still};
use crate::world::{Colour, TileRect, World};

const SIDE: u32 = 512;
const GAP: u32 = 8;
const MAX_ROWS: usize = 12;
/// Tiles shown round a change.
const MARGIN: i32 = 8;

/// Changes that are near each other, each with its own outline.
struct Row<'a> {
    title: &'a str,
    place: ChangedArea,
    marks: Vec<TileRect>,
}

fn rows(changes: &[Changed]) -> Vec<Row<'_>> {
    let mut rows: Vec<Row> = Vec::new();
    for (changed, &place) in changes.iter().flat_map(|changed| changed.areas.iter().map(move |place| (changed, place)))
    {
        let is_near = |row: &&mut Row| {
            (row.place.prefab, row.place.floor) == (place.prefab, place.floor)
                && row.place.area.grown(2 * MARGIN).intersects(place.area)
        };
        match rows.iter_mut().find(is_near) {
            Some(row) => {
                row.place.area = row.place.area.union(place.area);
                row.marks.push(place.area);
            }
            None => rows.push(Row { title: &changed.title, place, marks: vec![place.area] }),
        }
    }
    rows
}

fn draw(Row { place, marks, .. }: &Row, world: &World, art: &Art) -> Result<RgbaImage> {
    let area = TileRect::single(place.area.centre()).grown(place.area.size().longest_side() / 2 + MARGIN);
    let mut image = Still { area, prefab: place.prefab, floor: place.floor, size: Some([SIDE; 2]), clock: 0.0 }.draw(
        world,
        art,
        || {},
    )?;
    let pixel = |tiles: i32| (tiles as u32 * SIDE / area.size().width as u32).min(SIDE);
    for mark in marks.iter().map(|mark| mark.moved(area.min.scaled(-1))) {
        let [left, top, right, bottom] = [mark.min.x, mark.min.y, mark.max.x, mark.max.y].map(pixel);
        let width = right - left + 2;
        let height = bottom - top + 2;
        for (corner, size) in [
            ([left, top], [width, 2]),
            ([left, bottom], [width, 2]),
            ([left, top], [2, height]),
            ([right, top], [2, height]),
        ] {
            legend::panel(&mut image, corner.map(|at| at + 1), size, [0; 3], 1.0);
            legend::panel(&mut image, corner, size, legend::WARNING, 1.0);
        }
    }
    let entities: Vec<_> = match place.prefab.and_then(|id| world.prefab(id).ok()) {
        Some(prefab) => prefab.content.entities().map(|(floor, _, entity)| (floor, entity.clone())).collect(),
        None => world
            .entities_in(area)?
            .into_iter()
            .filter(|_| place.prefab.is_none())
            .map(|placed| (placed.floor, placed.entity))
            .collect(),
    };
    for (_, entity) in
        entities.iter().filter(|(floor, entity)| *floor == place.floor.unwrap_or_default() && area.contains(entity.at))
    {
        let centre = [entity.at.x - area.min.x, entity.at.y - area.min.y].map(|at| (pixel(at) + pixel(at + 1)) / 2 + 1);
        let colour = world.catalog().entity_type(entity.type_key.as_str()).map_or(Colour::MISSING, |held| held.colour);
        for (reach, colour) in [(6, Colour::default()), (4, colour)] {
            legend::panel(&mut image, centre.map(|at| at.saturating_sub(reach)), [2 * reach; 2], colour.0, 1.0);
        }
    }
    Ok(image)
}

/// A row for each place, with the old world on the left.
pub fn before_and_after(worlds: &[World; 2], changes: &[Changed]) -> Result<RgbaImage> {
    let rows = rows(changes);
    let art = worlds.each_ref().map(Art::load);
    let shown = rows.len().min(MAX_ROWS);
    let pitch = SIDE + LINE + 2 * GAP;
    let mut sheet =
        RgbaImage::from_pixel(2 * SIDE + 3 * GAP, shown as u32 * pitch + LINE + 2 * GAP, Rgba([0x14, 0x16, 0x1b, 255]));
    for (top, row) in (0..).map(|index| GAP + index * pitch).zip(&rows[..shown]) {
        for (side, when) in ["Before", "After"].into_iter().enumerate() {
            let left = GAP + side as u32 * (SIDE + GAP);
            let title =
                if row.place.prefab.is_some() { row.title.into() } else { format!("at {}", row.place.area.min) };
            let floor = row.place.floor.map_or(String::new(), |floor| format!(", floor {floor}"));
            legend::caption(
                &mut sheet,
                [left, top],
                &format!("{when}: {title}{floor}").chars().take(70).collect::<String>(),
                false,
            );
            image::imageops::overlay(
                &mut sheet,
                &draw(row, &worlds[side], &art[side])?,
                left.into(),
                (top + LINE + 2).into(),
            );
        }
    }
    let last = match rows.len() {
        0 => "Nothing that can be drawn has changed".into(),
        all => format!("Places drawn: {shown} of {all}. An outline marks each change, and a square each entity"),
    };
    legend::caption(&mut sheet, [GAP, GAP + shown as u32 * pitch], &last, false);
    Ok(sheet)
}
