//! The outside of a building: its doors, windows, awning, balconies, terraces and roof.

use super::draft::Draft;
use super::furnishing;
use super::layout::Layout;
use super::massing::Level;
use super::materials::Materials;
use crate::edit::primitives::shapes::facing;
use crate::edit::primitives::work_area::turned;
use crate::world::{BuildingStyle, Cell, Floor, Key, Orientation, Role, TilePos, TileRect};

const PAD_CHANCE: f64 = 0.3;
const PANEL_CHANCE: f64 = 0.55;
/// Tiles of roof for each thing on it.
const ROOF_PER_THING: usize = 14;

/// One storey of one house, whose walls stand.
pub struct Outside<'a> {
    pub style: &'a BuildingStyle,
    pub materials: &'a Materials,
    pub level: &'a Level,
    pub layout: &'a Layout,
}

/// The tiles along one side of a rectangle, without its corners.
fn side(rect: TileRect, outward: TilePos) -> TileRect {
    let inner = rect.grown(-1);
    let far = inner.moved(outward.scaled(if outward.x == 0 { inner.size().height } else { inner.size().width }));
    far.intersection(rect)
}

impl Outside<'_> {
    fn floor(&self) -> Floor {
        self.layout.floor
    }

    /// `is_built` covers the neighbouring houses too, so that no window looks into one.
    pub fn put_windows(&self, draft: &mut Draft, is_built: impl Fn(TilePos) -> bool) {
        let Some(window) = &self.materials.window else { return };
        for (&wing, step) in self.level.wings.iter().flat_map(|wing| TilePos::STEPS.map(|step| (wing, step))) {
            let wall = side(wing, step);
            for pos in wall.tiles().filter(|&pos| self.layout.holds(pos - step) && !is_built(pos + step)) {
                let [from_start, from_end] = [pos - wall.min, wall.last() - pos].map(|gap| gap.x + gap.y);
                if from_start.min(from_end) % self.style.window_spacing == 0 {
                    draft.put(Role::Wall, self.floor(), pos, window);
                }
            }
        }
    }

    /// The tile of wall between a room and an area that is nearest to the middle of that area.
    fn way_to(&self, area: TileRect) -> Option<TilePos> {
        let ways = area.border().flat_map(|pos| TilePos::STEPS.map(|step| (pos, step)));
        let ways = ways.filter(|&(pos, step)| !area.contains(pos + step) && self.layout.holds(pos + step.scaled(2)));
        let distance = |&wall: &TilePos| (wall.x - area.centre().x).pow(2) + (wall.y - area.centre().y).pow(2);
        ways.map(|(pos, step)| pos + step).filter(|&wall| self.level.holds(wall)).min_by_key(distance)
    }

    /// Puts a door between a room and an area, and returns where.
    pub fn open_onto(&self, draft: &mut Draft, area: TileRect) -> Option<TilePos> {
        let pos = self.way_to(area)?;
        draft.put_door(self.floor(), pos, &self.materials.door);
        Some(pos)
    }

    /// The part of the open row that lies before each wing that reaches it.
    pub fn porches(&self, row: TileRect, front: TilePos) -> Vec<TileRect> {
        let before = self.level.wings.iter().map(|&wing| side(wing, front).moved(front).intersection(row));
        before.filter(|porch| !porch.is_empty()).collect()
    }

    pub fn dress_porch(&self, draft: &mut Draft, porch: TileRect, front: TilePos) {
        if let Some(awning) = &self.style.awning {
            // One variant for all of it. Otherwise each tile would pick its own stripes.
            let catalog = draft.catalog();
            let variants = catalog.tile(catalog.tile_id(awning.as_str())).art.len().clamp(1, 255) as u8;
            let pin = Some(draft.rng.u8(..variants));
            let cell = Cell::Tile { key: awning.clone(), orientation: Orientation::UPRIGHT, pin };
            draft.fill_with(
                Role::Overhead,
                self.floor(),
                porch,
                &turned(&catalog, &cell, facing(TilePos::ZERO - front)),
            );
        }
        let Some(key) = draft.pick(&self.style.porch) else { return };
        if furnishing::cells_of(draft, key, Orientation::UPRIGHT).iter().any(|&cell| cell != TilePos::ZERO) {
            let catalog = draft.catalog();
            let name = &catalog.tile(catalog.tile_id(key.as_str())).name;
            return draft.note(format!("{name} is left out of the porch, which is one tile deep"));
        }
        let along = TilePos::new(front.y.abs(), front.x.abs());
        [porch.min - along, porch.last() + along]
            .into_iter()
            .for_each(|pos| draft.put(Role::Object, self.floor(), pos, key));
    }

    /// The decking and the railing of a balcony or a terrace, which needs both.
    fn deck<'s>(&'s self, draft: &mut Draft, decking: Option<&'s Key>, what: &str) -> Option<(&'s Key, &'s Key)> {
        let both = decking.zip(self.style.railing.as_ref());
        if both.is_none() {
            draft.note(format!("It has no {what}, because those need decking and a railing"));
        }
        both
    }

    /// There is room for only the ledge and its railing.
    pub fn put_balcony(&self, draft: &mut Draft, porch: TileRect, front: TilePos) {
        let Some((decking, railing)) = self.deck(draft, self.style.decking.first(), "balconies") else { return };
        let Some(wall) = self.way_to(porch) else { return };
        let ledge = TileRect::single(wall + front).grown(1).intersection(porch);
        draft.fill(Role::Ground, self.floor(), ledge, decking);
        draft.fill(Role::Wall, self.floor(), ledge, railing);
    }

    pub fn put_terrace(&self, draft: &mut Draft, terrace: TileRect) {
        let decking = draft.pick(&self.style.decking);
        let Some((decking, railing)) = self.deck(draft, decking, "roof terraces") else { return };
        let inside = terrace.grown(-1);
        for pos in terrace.tiles().filter(|&pos| !self.level.holds(pos)) {
            draft.put(Role::Ground, self.floor(), pos, decking);
            if !inside.contains(pos) {
                draft.put(Role::Wall, self.floor(), pos, railing);
            }
        }
        self.open_onto(draft, inside);
        furnishing::plant(draft, self.floor(), inside, &self.style.plants);
    }

    /// Puts things on the roof of a top storey.
    pub fn top_off(&self, draft: &mut Draft, may_have_pad: bool) {
        let (style, floor) = (self.style, self.floor());
        let main = self.level.wings[0];
        let mut free: Vec<_> = self.level.wings.iter().flat_map(|wing| wing.grown(-2).tiles()).collect();
        let take = |free: &mut Vec<TilePos>, area: TileRect| free.retain(|&pos| !area.grown(1).contains(pos));
        if let Some(pad) = style.roof_pad.as_ref().filter(|_| may_have_pad && !main.grown(-3).is_empty())
            && draft.rng.f64() < PAD_CHANCE
        {
            draft.put(Role::Roof, floor, main.centre(), pad);
            take(&mut free, TileRect::single(main.centre()).grown(2));
        } else if let Some(panel) = &style.roof_panel
            && let Some(&corner) = draft.pick(&free)
            && draft.rng.f64() < PANEL_CHANCE
        {
            let patch = TileRect::new(corner, (draft.rng.i32(2..=4), draft.rng.i32(1..=2)).into());
            patch.tiles().filter(|pos| free.contains(pos)).for_each(|pos| draft.put(Role::Roof, floor, pos, panel));
            take(&mut free, patch);
        }
        let catalog = draft.catalog();
        for _ in 0..1 + free.len() / ROOF_PER_THING {
            let Some(key) = draft.pick(&style.rooftop) else { return };
            let id = catalog.tile_id(key.as_str());
            let art = catalog.tile(id).art_cells(catalog.tile_size_of(id));
            let spots =
                Vec::from_iter(free.iter().filter(|&&pos| art.tiles().all(|cell| free.contains(&(pos + cell)))));
            let Some(&&pos) = draft.pick(&spots) else { continue };
            draft.put(Role::Roof, floor, pos, key);
            take(&mut free, art.moved(pos));
        }
    }
}
