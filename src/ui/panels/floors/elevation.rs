//! A building seen from the south, one storey at a time.

use egui::{Color32, Mesh, Painter, Rect, pos2};

use crate::edit::primitives::locate::Located;
use crate::edit::primitives::rooms::matching;
use crate::edit::primitives::work_area::WorkArea;
use crate::ui::theme;
use crate::world::{Feature, Floor, Role, TilePos, World};

/// In tiles. The side view of a wider building would be too small to read, and slow to draw.
const WIDEST: i32 = 96;
const GLASS: Color32 = Color32::from_rgb(0xa8, 0xdc, 0xff);
const DOORWAY: Color32 = Color32::from_rgb(0x3a, 0x2a, 0x22);

/// Draws a floor of a building into a strip. Strips that are stacked make the whole elevation.
pub fn draw(painter: &Painter, strip: Rect, world: &World, building: &Located, floor: Floor) {
    let rect = building.rect;
    let to_local = building.transform.inverse();
    if rect.size().longest_side() > WIDEST || !painter.clip_rect().intersects(strip) {
        return;
    }
    let area = WorkArea { catalog: world.catalog().clone(), content: building.prefab.content.clone() };
    let mut mesh = Mesh::default();
    // Finding the wall round a window searches every tile, so each is found once.
    let mut colours = rustc_hash::FxHashMap::default();
    let width = strip.width() / rect.size().width as f32;
    for x in rect.min.x..rect.max.x {
        let left = strip.left() + (x - rect.min.x) as f32 * width;
        // Shares of the tile's width and of the storey's height.
        let mut bar = |inset: f32, (bottom, top): (f32, f32), colour| {
            let corners = [
                pos2(left + inset * width, strip.bottom() - top * strip.height()),
                pos2(left + (1.0 - inset) * width, strip.bottom() - bottom * strip.height()),
            ];
            mesh.add_colored_rect(Rect::from_points(&corners), colour);
        };
        let column = || (rect.min.y..rect.max.y).rev().map(|y| to_local.tile(TilePos::new(x, y)));
        let walls = || column().filter_map(|pos| area.tile(floor, Role::Wall, pos));
        if let Some(wall) = walls().find(|wall| !wall.low) {
            let plain = || wall.feature.and_then(|_| matching(world.catalog(), wall, None)).unwrap_or(wall).colour;
            bar(0.0, (0.0, 1.0), theme::colour(*colours.entry(&wall.key).or_insert_with(plain)));
            match wall.feature {
                Some(Feature::Window) => bar(0.1, (0.38, 0.75), GLASS),
                Some(Feature::Door | Feature::Airlock) => bar(0.0, (0.0, 0.7), DOORWAY),
                _ => {}
            }
        }
        if walls().next().is_some_and(|wall| wall.low) {
            bar(0.0, (0.3, 0.36), theme::TEXT_STRONG);
            bar(0.4, (0.0, 0.3), theme::TEXT_STRONG);
        }
        if column().any(|pos| area.ground(floor, pos).is_some()) {
            bar(0.0, (0.0, 0.07), theme::LINE);
        }
    }
    painter.add(mesh);
}
