//! Recording what a district generated, and removing the parts that nobody has edited since.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::site::{MARGIN, Site};
use crate::edit::generators::land::Land;
use crate::edit::generators::roads::{Materials, Network};
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::districts::{self, checksum};
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::locate::locate;
use crate::edit::primitives::paint::Surface;
use crate::edit::primitives::work_area::{differing, layer_pairs};
use crate::edit::primitives::{buildings, contents, store};
use crate::world::{
    Cell, Content, District, DistrictId, DistrictStyle, Document, DocumentKey, Floor, Key, TilePos, TileRect,
    Transform, World,
};

pub type HandWork = Vec<(Floor, Key, TilePos, Option<Cell>)>;

/// A district's document, with where it lies now.
pub struct Record {
    pub district: District,
    area: TileRect,
    /// From the tiles of its stored contents to the world's.
    transform: Transform,
}

impl Record {
    pub fn of(world: &World, district: District) -> Outcome<Self> {
        let frame = districts::frame(world, district.poi)
            .ok_or_else(|| Refusal(format!("The POI that held {} is gone", district.name)))?;
        let area = frame.rect(TileRect::new(district.at, district.size));
        let corner = district.at.offset(-MARGIN, -MARGIN);
        Ok(Self { district, area, transform: Transform::shifting(corner).then(frame) })
    }

    pub fn find(world: &World, id: DistrictId) -> Outcome<Self> {
        Self::of(world, District::clone(districts::require(world, id)?))
    }

    pub fn reach(&self) -> TileRect {
        self.area.grown(MARGIN)
    }

    /// Removes whatever is unedited. Returns the number of buildings that were kept, and the cells changed by hand.
    pub fn take_up(&mut self, world: &mut World) -> Outcome<(usize, HandWork)> {
        let laid = contents::transformed(world, &self.district.laid, self.transform)?;
        let beneath = contents::transformed(world, &self.district.beneath, self.transform)?;
        let mut kept = 0;
        let standing = world.instances_in(self.reach())?;
        for (floor, id, placement) in laid.placements() {
            let Some(instance) = standing.iter().find(|instance| instance.path.last() == Some(&id)) else { continue };
            let Some(located) = locate(world, &instance.path) else { continue };
            let is_as_laid = (instance.rect.min, instance.floor, instance.transform.orientation)
                == (placement.at, floor, placement.orientation)
                && (&located.placement.name, &located.placement.properties) == (&placement.name, &placement.properties)
                && self.district.designs.get(&instance.prefab_id) == Some(&checksum(world, instance.prefab_id)?);
            if is_as_laid { buildings::remove(world, &located)? } else { kept += 1 }
        }
        for placed in world.entities_in(self.reach())? {
            if laid.floors.get(&placed.floor).and_then(|storey| storey.entities.get(&placed.id)) == Some(&placed.entity)
            {
                entities::remove(world, &EntityRef::of(&placed))?;
            }
        }
        self.district.laid = Content::default();
        for (id, made) in std::mem::take(&mut self.district.designs) {
            if !store::is_placed(world, id)? && checksum(world, id) == Ok(made) {
                world.swap(DocumentKey::Prefab(id), None);
            }
        }
        let mut by_hand = HandWork::new();
        Surface::STREET.rework(world, &[self.reach()], |work_area| {
            let now = std::mem::replace(&mut work_area.content, beneath);
            for (floor, layer, [then, now]) in layer_pairs(&laid, &now) {
                by_hand.extend(
                    differing(&then, &now).into_iter().map(|pos| (floor, layer.clone(), pos, now.get(pos).cloned())),
                );
            }
            by_hand.iter().for_each(|(floor, layer, pos, cell)| work_area.set(*floor, layer, *pos, cell.clone()));
            for pos in differing(&laid.heights, &now.heights) {
                work_area.content.heights.set(pos, now.heights.get(pos).copied());
            }
            Ok(())
        })?;
        Ok((kept, by_hand))
    }

    pub fn lay(&mut self, world: &mut World, id: DistrictId) -> Outcome {
        let plan = self.district.plan;
        plan.validate().map_err(Refusal)?;
        let land = Land::survey(world, &[self.reach().grown(Network::SIGHT)])?;
        let materials = Materials::of(world)?;
        let beneath = Surface::STREET.read(world, &[self.reach()])?;
        let rng = Rng::with_seed(plan.seed);
        let mut site = Site {
            world,
            land: &land,
            materials: &materials,
            work_area: beneath.clone(),
            plan,
            rng,
            designs: Vec::new(),
        };
        site.level(self.area)?;
        let streets = site.lay_streets(self.area, self.district.street_seed);
        if plan.style == DistrictStyle::Park {
            site.blocks(&streets).into_iter().try_for_each(|block| site.lay_park(block))?;
        } else {
            site.build_blocks(&streets)?;
        }
        site.bring_to_life(&streets);
        let Site { work_area, designs, .. } = site;
        Surface::STREET.write(world, &beneath.content, &work_area.content)?;
        Surface::STREET.add(world, &work_area.content)?;
        let used: BTreeSet<_> = work_area.content.placements().map(|(_, _, placement)| placement.prefab).collect();
        for design in designs {
            if used.contains(&design) {
                self.district.designs.insert(design, checksum(world, design)?);
            } else {
                world.swap(DocumentKey::Prefab(design), None);
            }
        }
        self.district.laid = contents::transformed(world, &work_area.content, self.transform.inverse())?;
        self.district.beneath = contents::transformed(world, &beneath.content, self.transform.inverse())?;
        store::put(world, DocumentKey::District(id), Document::District(self.district.clone().into()))
    }
}
