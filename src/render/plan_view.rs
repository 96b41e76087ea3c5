//! The flat view that the editor's canvas shows.

use glam::{DVec2, Vec3};

use super::bake::{LayerSet, ReliefStyle, ScaledStyle, Style};
use super::draw_list::DrawList;
use super::entities::{Spot, piece_of, sprite_reach, visible_tiles};
use super::frame::Frame;
use super::gpu::Target;
use super::renderer::Renderer;
use super::scene_cache::{Patience, SceneCache};
use super::shade::Shade;
use super::standing;
use crate::scene::pose_at;
use crate::world::{CHUNK, ChunkPos, Floor, FloorSet, LargeTile, TileRect};

/// Above this many chunks on screen, the overmap alone is shown.
const MOST_DETAILED_CHUNKS: f32 = 1100.0;
/// Below this many pixels to a tile, too, the overmap alone is shown.
const LEAST_DETAILED_SCALE: f32 = 0.8;
/// The zoom factor over which detail fades into the overmap.
const DETAIL_FADE: f32 = 1.3;
const LEAST_SCALE_FOR_ENTITIES: f32 = 5.0;
/// How much of an entity shows through the large art in front of it, so that a designer can still find it.
const HIDDEN_ENTITY: f32 = 0.25;
const BACKGROUND: Vec3 = Vec3::new(0.07, 0.08, 0.1);

/// A straight look down on the world, without depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlanView {
    /// The middle of the view, in tiles.
    pub centre: DVec2,
    /// Pixels to a tile.
    pub scale: f32,
    /// The floor to show, over the dimmed ones beneath it. None shows the roofs.
    pub floor: Option<Floor>,
    /// The floors that are left out.
    pub hidden: FloorSet,
}

/// How the canvas shows the height of the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heights {
    /// Lower ground is darker, as it is in the game.
    pub are_shaded: bool,
    pub have_contours: bool,
}

/// The chunks that touch an area, from its middle outward.
pub(super) fn chunks_from_centre(area: TileRect) -> Vec<ChunkPos> {
    let mut chunks: Vec<_> = area.chunks().collect();
    chunks.sort_by_cached_key(|pos| pos.rect().distance(area.centre()));
    chunks
}

/// How much of the chunks' own pictures shows over the overmap.
pub(super) fn detail_at(list: &DrawList, scale: f32) -> f32 {
    let least = ((list.reach * 2.0).element_product() / MOST_DETAILED_CHUNKS).sqrt() / CHUNK as f32;
    ((scale / least.max(LEAST_DETAILED_SCALE) - 1.0) / (DETAIL_FADE - 1.0)).clamp(0.0, 1.0)
}

/// Draws each chunk's picture, and the overmap wherever one is too small to see or not ready.
fn draw_flat(scene_cache: &mut SceneCache, list: &mut DrawList, (camera, scale): (DVec2, f32), styles: &[Style]) {
    let area = visible_tiles(camera, list.reach, scale);
    let detail = detail_at(list, scale);
    let chunks = if detail > 0.0 { chunks_from_centre(area) } else { Vec::new() };
    let scaled_styles =
        Vec::from_iter(styles.iter().map(|&style| ScaledStyle::new(style, scene_cache.world().settings(), scale)));
    scene_cache.want_pictures(&chunks, &scaled_styles);
    if detail < 1.0 || !scene_cache.is_complete {
        scene_cache.want_overview();
    }
    let shade = Shade::PLAIN;
    if let Some(overview) = scene_cache.overview() {
        let is_missing = |&&pos: &&ChunkPos| scene_cache.baked_floor(pos, scaled_styles[0]).is_none();
        let missing = Vec::from_iter(chunks.iter().filter(is_missing));
        // After a quick zoom most are missing, and one quad under them all is cheaper than one for each.
        if detail < 1.0 || 2 * missing.len() > chunks.len() {
            overview.draw(list, area, camera, scale, shade);
        } else {
            missing.iter().for_each(|pos| overview.draw(list, pos.rect(), camera, scale, shade));
        }
    }
    for &scaled_style in &scaled_styles {
        let mark = list.mark();
        for &pos in &chunks {
            let Some(picture) = scene_cache.baked_floor(pos, scaled_style) else { continue };
            let corner = (pos.origin().corner() - camera).as_vec2();
            picture.draw(list, &picture.cover, (corner, scale), shade.faded(detail));
        }
        list.group_since(mark);
    }
}

impl Renderer {
    pub(crate) fn draw_plan(&mut self, view: &PlanView, target: &Target, patience: Patience) -> Frame {
        self.draw_plan_toggling(
            view,
            LayerSet::NONE,
            Heights { are_shaded: true, have_contours: false },
            target,
            patience,
        )
    }

    /// The same, without those `toggled` layers that the project shows, and with those that it hides.
    pub(crate) fn draw_plan_toggling(
        &mut self,
        view: &PlanView,
        toggled: LayerSet,
        heights: Heights,
        target: &Target,
        patience: Patience,
    ) -> Frame {
        self.scene_cache.begin_frame(patience);
        let mut list = DrawList::new(target.size(), BACKGROUND, self.tile_clock.unwrap_or(0.0));
        list.enlarged = self.enlarged_sampling();
        let relief = if heights.are_shaded { ReliefStyle::Shaded } else { ReliefStyle::Unshaded };
        let styles = [Style::Plan(view.floor, view.hidden, toggled, relief), Style::Contours];
        let styles = &styles[..1 + usize::from(heights.have_contours)];
        draw_flat(&mut self.scene_cache, &mut list, (view.centre, view.scale), styles);
        if view.scale >= LEAST_SCALE_FOR_ENTITIES {
            self.draw_plan_entities(view, toggled, heights.are_shaded, &mut list);
        }
        self.finish_frame(list, target, Vec::new())
    }

    fn draw_plan_entities(&mut self, view: &PlanView, toggled: LayerSet, shades_heights: bool, list: &mut DrawList) {
        let reach = sprite_reach(self.scene_cache.world().catalog(), 3);
        let area = visible_tiles(view.centre, list.reach, view.scale).grown(reach);
        let nearby = self.near_plan.within(self.scene_cache.world(), area, 0, self.scene_cache.patience);
        self.scene_cache.is_complete &= self.near_plan.is_complete();
        let world = self.scene_cache.world();
        let mut entities = Vec::from_iter(nearby.visiting(area).filter(|placed| area.contains(placed.entity.at)));
        if world.catalog().has_large_art() {
            entities.sort_by_key(|placed| placed.entity.at.y);
        }
        entities.sort_by_key(|placed| placed.entity.order);
        for placed in entities {
            let Some(entity_type) = world.catalog().entity_type(placed.entity.type_key.as_str()) else { continue };
            let at = placed.entity.at;
            let is_shown = match view.floor {
                Some(floor) => placed.floor == floor,
                None => self
                    .scene_cache
                    .chunk(at.chunk())
                    .is_some_and(|near| entity_type.flies || near.massing.skyline(at.local()) <= placed.floor),
            };
            if let Some(piece) =
                piece_of(world.catalog(), placed).filter(|_| is_shown && !view.hidden.contains(placed.floor))
            {
                let spot = Spot::new(
                    placed.entity.position() - view.centre,
                    view.scale,
                    pose_at(placed, entity_type, 0.0).heading,
                );
                let spot = Spot { stretch: placed.entity.scale, ..spot };
                let own = Shade::PLAIN.faded(placed.entity.opacity);
                self.sprites.draw(list, &self.scene_cache.baker, piece, spot, own);

                let layers = world.catalog().layers();
                let is_shown = |large: &LargeTile| {
                    !entity_type.flies
                        && layers[large.layer].hidden == toggled.contains(large.layer)
                        && (view.floor.is_some() || !large.is_indoors)
                };
                let in_front = standing::in_front_of(&self.scene_cache, placed.floor, at.centre(), is_shown);
                for large in &in_front {
                    let is_shaded = shades_heights && placed.floor == Floor::STREET;
                    let tint = if is_shaded { world.settings().relief.tint(large.height) } else { u8::MAX };
                    let shade = Shade::PLAIN.painted(Vec3::splat(f32::from(tint) / 255.0));
                    let clip = Some(standing::span_of(world.catalog(), piece, spot));
                    let over = Spot { clip, ..Spot::new(large.at.centre() - view.centre, view.scale, 0.0) };
                    let shade = shade.painted(layers[large.layer].tint_factors()).faded(layers[large.layer].opacity);
                    self.sprites.draw(list, &self.scene_cache.baker, large.piece, over, shade);
                }
                if !in_front.is_empty() {
                    self.sprites.draw(list, &self.scene_cache.baker, piece, spot, own.faded(HIDDEN_ENTITY));
                }
            }
        }
    }
}
