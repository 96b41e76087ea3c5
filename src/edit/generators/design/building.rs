//! Drawing a whole building, house by house and storey by storey.

use super::brief::{Brief, check_size};
use super::draft::Draft;
use super::exterior::Outside;
use super::furnishing;
use super::layout::Layout;
use super::massing::{self, House, Massing};
use super::materials::{self, Materials};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::store::{self, random_bits};
use crate::world::{
    BuildingStyle, Document, DocumentKey, Feature, Floor, Footprint, Key, Orientation, Prefab, PrefabId, Role,
    RoomPlan, TilePos, TileRect, Transform, World,
};

const STOREYS_FOR_A_LIFT: i32 = 5;
const STOREYS_FOR_A_PAD: usize = 7;

/// A generated building.
pub struct Design {
    pub prefab: Prefab,
    /// What its style asks for and it lacks, each as a sentence for the designer.
    pub left_out: Vec<String>,
}

/// What the houses of one building share.
struct Building<'a> {
    style: &'a BuildingStyle,
    massing: Massing,
    /// The open row along the front, and one step toward it.
    row: TileRect,
    front: TilePos,
    /// The stairs and the lift, where it has them.
    shafts: [Option<Key>; 2],
    /// The roof of the prefab. A house with another has that painted over it.
    roof: Option<Key>,
}

impl Building<'_> {
    fn draw_house(&self, draft: &mut Draft, house: &House, materials: &Materials, layouts: Vec<Layout>) {
        let style = self.style;
        let has_balconies = draft.rng.f64() < style.balconies;
        let mut rooms = Vec::new();
        for (storey, (level, mut layout)) in house.levels.iter().zip(layouts).enumerate() {
            let floor = layout.floor;
            let shafts = self.shafts.iter().zip(house.shafts).filter(|_| house.levels.len() > 1);
            for (key, pos) in shafts.filter_map(|(key, pos)| Some((key.as_ref()?, pos))) {
                draft.put_turned(floor, pos, key, Orientation::UPRIGHT);
                draft.keep_clear_round(floor, pos);
            }
            let outside = Outside { style, materials, level, layout: &layout };
            outside.put_windows(draft, |pos| self.massing.is_built(storey, pos));
            let mut entry = None;
            for porch in outside.porches(self.row, self.front) {
                if floor == Floor::STREET {
                    let door = outside.open_onto(draft, porch);
                    entry = entry.or(door.map(|door| door - self.front));
                    outside.dress_porch(draft, porch, self.front);
                } else if has_balconies {
                    outside.put_balcony(draft, porch, self.front);
                }
            }
            if let Some(yard) = self.massing.yard.filter(|_| floor == Floor::STREET) {
                if self.massing.is_yard_enclosed {
                    outside.open_onto(draft, yard);
                }
                if let Some(ground) = draft.pick(&style.decking) {
                    draft.fill(Role::Ground, floor, yard, ground);
                }
                furnishing::plant(draft, floor, yard, &style.plants);
            }
            level.terraces.iter().for_each(|&terrace| outside.put_terrace(draft, terrace));
            if storey + 1 == house.levels.len() {
                match materials.roof.as_ref().filter(|_| materials.roof != self.roof) {
                    // A thing on it would take the place of that paint, and stand on a patch of the prefab's roof.
                    Some(roof) => level.wings.iter().for_each(|&wing| draft.fill(Role::Roof, floor, wing, roof)),
                    None => outside.top_off(draft, house.levels.len() >= STOREYS_FOR_A_PAD),
                }
            }
            layout.join(draft, entry.unwrap_or(house.shafts[0]), &materials.inner_door);
            for (room, plan) in layout.planned(plans(style, floor)) {
                furnishing::furnish(draft, floor, room, plan);
            }
            rooms.extend(layout.rooms.iter().map(|&room| (floor, room)));
        }
        for _ in 0..1 + house.levels.len() / 2 {
            if let Some((&(floor, room), occupant)) = draft.pick(&rooms).zip(draft.pick(&style.occupants)) {
                furnishing::add_occupant(draft, floor, room, occupant);
            }
        }
    }
}

fn plans(style: &BuildingStyle, floor: Floor) -> &[RoomPlan] {
    if floor == Floor::STREET || style.upper_rooms.is_empty() { &style.rooms } else { &style.upper_rooms }
}

impl Brief {
    fn footprint_for(&self, draft: &mut Draft, style: &BuildingStyle) -> Footprint {
        let size = self.front.turn().size(self.size);
        let wanted = self.footprint.as_ref().map_or(&style.footprints[..], std::slice::from_ref);
        let fitting: Vec<_> = wanted.iter().copied().filter(|&footprint| massing::fits(footprint, size)).collect();
        if let Some(&first) = wanted.first().filter(|_| fitting.is_empty()) {
            let (name, least) = (first.name(), massing::least_size(first));
            draft.note(format!("It is a plain block, because the footprint {name} needs {least} tiles"));
        }
        draft.pick(&fitting).copied().unwrap_or(Footprint::Block)
    }

    /// The same brief and style give the same building, but for its ids.
    pub fn draw(&self, world: &World) -> Outcome<Design> {
        let size = self.front.turn().size(self.size);
        check_size(size, self.storeys)?;
        let missing = || Refusal(format!("This project has no building style {}", self.style));
        let style = world.get::<BuildingStyle>(self.style.clone())?.ok_or_else(missing)?;
        let (mut draft, style) = Draft::new(world, style, self.seed);
        let style = &style;
        if style.vessel.is_some() {
            return refuse(format!("{} is the style of airships, and not of buildings", style.name));
        }
        let first = Materials::pick(&mut draft, style)?;
        let name = materials::name(world.catalog(), style, &first.wall);
        let building = self.plan(&mut draft, style, first.roof.clone());
        if building.roof.is_none() && world.catalog().tile_by_key(world.header().roof.as_str()).is_none() {
            draft.note("It has no roof tile: choose one, because the world has no default roof");
        }
        let houses = &building.massing.houses;
        let mut materials = vec![first];
        for index in 1..houses.len() {
            // Two houses with one roof would look like one house.
            let others = style.roofs.iter().filter(|&roof| Some(roof) != materials[index - 1].roof.as_ref());
            let roof = draft.pick(&Vec::from_iter(others)).map(|&roof| roof.clone());
            let picked = Materials::pick(&mut draft, style)?;
            materials.push(Materials { roof: roof.or(picked.roof), ..picked });
        }
        // Neighbours share a wall, so every wall stands before any gets its windows.
        let mut layouts = Vec::new();
        for (house, materials) in houses.iter().zip(&materials) {
            let levels = house.levels.iter().zip((0..).map(Floor::level));
            let build = |(level, floor)| Layout::build(&mut draft, floor, level, materials, plans(style, floor).len());
            layouts.push(Vec::from_iter(levels.map(build)));
        }
        for ((house, materials), layouts) in houses.iter().zip(&materials).zip(layouts) {
            building.draw_house(&mut draft, house, materials, layouts);
        }
        let (content, left_out) = draft.finish();
        let mut tags = style.tags.clone();
        tags.extend(Some(style.name.to_lowercase()).filter(|own| !own.is_empty() && !style.tags.contains(own)));
        let prefab = Prefab { roof: building.roof, tags, content, generated: true, ..Prefab::new(&name, self.size) };
        Ok(Design { prefab, left_out })
    }

    fn plan<'a>(&self, draft: &mut Draft, style: &'a BuildingStyle, roof: Option<Key>) -> Building<'a> {
        let size = self.front.turn().size(self.size);
        let stairs = (self.storeys > 1).then(|| materials::shaft(draft, style.stairs.as_ref(), Feature::Stairs));
        let storeys = if stairs == Some(None) { 1 } else { self.storeys };
        if storeys < self.storeys {
            draft.note("It has one storey, because there are no stairs: choose a tile that has the feature Stairs");
        }
        let lift = style.lift.as_ref().filter(|_| storeys >= STOREYS_FOR_A_LIFT);
        let lift = lift.and_then(|lift| materials::shaft(draft, Some(lift), Feature::Lift));
        let footprint = self.footprint_for(draft, style);
        let transform = Transform::placing(size, self.front.turn(), TilePos::ZERO);
        let row = TileRect::new(TilePos::new(0, size.height - 1), (size.width, 1).into());
        Building {
            style,
            massing: Massing::new(footprint, size, storeys, style.setbacks, &mut draft.rng).transformed(transform),
            row: transform.rect(row),
            front: self.front.step(),
            shafts: [stairs.flatten(), lift],
            roof,
        }
    }

    /// Adds the design to the library, and says what it left out. With a name, it counts as the designer's own.
    pub fn make(&self, world: &mut World, name: Option<&str>) -> Outcome<(PrefabId, Vec<String>)> {
        let Design { mut prefab, left_out } = self.draw(world)?;
        prefab.name = name.map_or_else(|| world.unused_prefab_name(&prefab.name, 1), str::to_owned);
        prefab.generated = name.is_none();
        let left_out = left_out.iter().map(|sentence| format!("{}: {sentence}", prefab.name)).collect();
        let id = PrefabId::from_bits(random_bits());
        store::drop_empty_layers(&mut prefab);
        store::put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
        Ok((id, left_out))
    }
}
