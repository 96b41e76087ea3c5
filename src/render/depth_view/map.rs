//! The map above the ceiling. It is the minimal tier with every roof in one picture, so flight turns into it unseen.

use glam::Vec3;
use rustc_hash::FxHashSet;

use super::stage::Stage;
use crate::render::bake::{Detail, Style};
use crate::render::plan_view::{chunks_from_centre, detail_at};
use crate::world::{ChunkPos, Floor, Height, TileRect};

/// From far away, at most this many chunks that something is built on keep their own pictures.
const MOST_BUILT_CHUNKS: usize = 700;

impl Stage<'_> {
    /// The chunks of an area that POIs or roads reach, from its middle outward.
    fn built_chunks(&self, area: TileRect) -> Vec<ChunkPos> {
        let size = self.world.size();
        let pois = self.world.poi_footprints_in(area).into_iter().map(|(_, rect)| rect);
        let roads = self.world.roads_in(area);
        let parts = pois.chain(roads.iter().flat_map(|road| road.areas()));
        let built = FxHashSet::from_iter(parts.flat_map(|part| part.chunks()).map(|pos| size.wrap_chunk(pos)));
        let mut chunks = Vec::from_iter(area.chunks().filter(|&pos| built.contains(&size.wrap_chunk(pos))));
        chunks.sort_by_cached_key(|pos| pos.rect().distance(area.centre()));
        chunks.truncate(MOST_BUILT_CHUNKS);
        chunks
    }

    /// Draws the ground without what is built on it, for the chunks that have no picture of their own.
    pub fn draw_landscape(&mut self, area: TileRect) {
        let shade = self.shade(Floor::STREET);
        let (camera, scale) = (self.view.position, self.scale(0.0));
        let tint = f32::from(self.world.settings().relief.tint(Height::clamped(2))) / 255.0;
        let scene_cache = &mut self.renderer.scene_cache;
        scene_cache.want_landscape(area);
        for missing in scene_cache.landscape.draw(&mut self.list, (self.world, area), (camera, scale), shade) {
            let Some(overview) = scene_cache.overview() else { return };
            overview.draw_blurred(&mut self.list, missing, camera, scale, shade.painted(Vec3::splat(tint)));
        }
    }

    pub fn draw_map(&mut self) {
        let scale = self.scale(0.0);
        self.start_light(scale);
        let area = self.visible(0.0).grown(2);
        let detail = detail_at(&self.list, scale);
        let built = if detail < 1.0 { self.built_chunks(area) } else { Vec::new() };
        let chunks = if detail > 0.0 { chunks_from_centre(area) } else { built.clone() };
        let sunward = self.sunward_chunks(area, &chunks);
        let pictures =
            [Style::Aerial(Floor::STREET, Detail::Flat), Style::Rooftops].map(|style| self.scaled_style(style, 0.0));
        let styles = [pictures.to_vec(), self.light_styles()].concat();
        let shadow_styles = self.shadow_styles();
        let scene_cache = &mut self.renderer.scene_cache;
        scene_cache.want_pictures(&chunks, &styles);
        scene_cache.want_pictures(&sunward, &shadow_styles);
        let has_gaps = detail < 1.0 || chunks.iter().any(|&pos| scene_cache.baked_floor(pos, pictures[0]).is_none());
        self.draw_light(&chunks, &sunward);

        if has_gaps {
            self.draw_landscape(area);
        }
        let shades = [Floor::STREET, Floor::HIGHEST].map(|floor| self.shade(floor));
        let built = FxHashSet::from_iter(built);
        for (scaled_style, shade) in pictures.into_iter().zip(shades) {
            let mark = self.list.mark();
            for &pos in &chunks {
                let Some(picture) = self.renderer.scene_cache.baked_floor(pos, scaled_style) else { continue };
                let shade = shade.faded(if built.contains(&pos) { 1.0 } else { detail });
                let place = (self.corner(pos), scale);
                picture.draw(&mut self.list, &picture.cover, place, shade);
            }
            self.list.group_since(mark);
        }
        self.draw_beacons(.., &chunks);
        self.draw_dots();
    }
}
