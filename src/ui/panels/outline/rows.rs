//! The Outline's rows. Only unfolded branches are walked, unless there is a search.

use std::collections::{BTreeMap, BTreeSet};

use lucide_icons::Icon;

use crate::edit::Selection;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::ui::query::{Change, Query};
use crate::ui::widgets::fields;
use crate::world::{
    Content, District, DistrictId, Entity, EntityId, ObjectId, PlacedRoad, Placement, PlacementId, Prefab, PrefabId,
    TilePos, TileRect, Transform, World,
};

/// Something that holds other things.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Branch {
    Instance(PlacementId),
    District(DistrictId),
}

pub struct Row {
    pub selection: Selection,
    pub name: String,
    pub icon: Icon,
    /// Its position, which tells things of the same name apart.
    pub at: Option<TilePos>,
    /// How many branches hold it. The matches of a search have no depth.
    pub depth: Option<usize>,
    /// For a row that can be unfolded, the branches that lead to it, and then itself.
    pub branches: Option<Vec<Branch>>,
}

/// What the user has asked to see.
#[derive(Clone, Default, PartialEq)]
pub struct Shown {
    pub search: String,
    pub unfolded: BTreeSet<Vec<Branch>>,
}

impl Shown {
    pub fn is_search(&self) -> bool {
        !self.search.trim().is_empty()
    }
}

impl Query for Shown {
    type Answer = Vec<Row>;
    const IGNORES: Change = Change::Paint;

    /// Each row, followed by those inside it. Problems reports what cannot be read.
    fn answer(&self, world: &World) -> Vec<Row> {
        let mut districts = BTreeMap::<_, Vec<_>>::new();
        world.districts().for_each(|(id, district)| districts.entry(district.poi).or_default().push((id, &**district)));
        let mut roads = BTreeMap::<_, Vec<_>>::new();
        for placed in world.roads() {
            let district = placed.road.district.filter(|&id| matches!(world.get::<District>(id), Ok(Some(_))));
            roads.entry(district).or_default().push(placed);
        }
        let mut walk = Walk { world, shown: self, districts, roads, rows: Vec::new() };
        walk.list(walk.on_the_world(), &[], &[]);
        walk.rows
    }
}

struct Instance<'a> {
    id: PlacementId,
    prefab_id: PrefabId,
    prefab: &'a Prefab,
    transform: Transform,
    /// The world's tiles that it covers, clipped to its parent.
    rect: TileRect,
    is_poi: bool,
}

enum Kind<'a> {
    Instance(Instance<'a>),
    Object(ObjectId),
    Road(&'a PlacedRoad),
    /// With what it laid.
    District(DistrictId, &'a District, Vec<Thing<'a>>),
    Entity(EntityId, &'a Entity, TilePos),
}

/// What a row would show. It borrows everything, because a search passes over most things.
struct Thing<'a> {
    name: &'a str,
    kind: Kind<'a>,
}

impl Thing<'_> {
    /// POIs come first, then districts and objects, then roads, buildings and entities.
    fn rank(&self) -> u8 {
        match &self.kind {
            Kind::Instance(instance) if instance.is_poi => 0,
            Kind::Object(_) | Kind::District(..) => 1,
            Kind::Road(_) => 2,
            Kind::Instance(_) => 3,
            Kind::Entity(..) => 4,
        }
    }

    /// Whether a search finds it, by its name, its type or its tags.
    fn matches(&self, search: &str) -> bool {
        let name = self.name;
        let words = match &self.kind {
            Kind::Instance(Instance { prefab, is_poi, .. }) => {
                let sort = if *is_poi { "POI" } else { "building" };
                format!("{name} {sort} {} {}", prefab.name, prefab.tags.join(" "))
            }
            Kind::Road(road) => format!("{name} road {}", road.style.name),
            Kind::Object(_) => format!("{name} overmap object vessel airship"),
            Kind::District(_, district, _) => format!("{name} district {}", district.plan.style.name()),
            Kind::Entity(_, entity, _) => format!("{name} entity {}", entity.type_key),
        };
        fields::matches(search, &words)
    }

    fn branch(&self) -> Option<Branch> {
        match &self.kind {
            Kind::Instance(instance) => Some(Branch::Instance(instance.id)),
            &Kind::District(id, ..) => Some(Branch::District(id)),
            Kind::Object(_) | Kind::Road(_) | Kind::Entity(..) => None,
        }
    }
}

struct Walk<'a> {
    world: &'a World,
    shown: &'a Shown,
    /// By the POI that they lie in.
    districts: BTreeMap<Option<PlacementId>, Vec<(DistrictId, &'a District)>>,
    /// By the district that laid them.
    roads: BTreeMap<Option<DistrictId>, Vec<&'a PlacedRoad>>,
    rows: Vec<Row>,
}

impl<'a> Walk<'a> {
    /// `outer` converts the parent's tiles to the world's, and `bounds` clips them.
    fn instance(
        &self,
        (id, placement, is_poi): (PlacementId, &'a Placement, bool),
        outer: Transform,
        bounds: Option<TileRect>,
    ) -> Option<Thing<'a>> {
        let prefab = self.world.prefab_or_placeholder(placement.prefab).ok()?;
        let transform = prefab.transform(placement).then(outer);
        let whole = transform.rect(prefab.size.rect());
        let rect = Some(whole.intersection(bounds.unwrap_or(whole))).filter(|rect| !rect.is_empty())?;
        let instance = Instance { id, prefab_id: placement.prefab, prefab, transform, rect, is_poi };
        Some(Thing { name: placement.name.as_deref().unwrap_or(&prefab.name), kind: Kind::Instance(instance) })
    }

    fn things_in(
        &self,
        content: &'a Content,
        transform: Transform,
        bounds: Option<TileRect>,
    ) -> impl Iterator<Item = Thing<'a>> {
        let instances = content
            .placements()
            .filter_map(move |(_, id, placement)| self.instance((id, placement, false), transform, bounds));
        let entities = content.entities().filter_map(move |(_, id, entity)| {
            let at = transform.rect(entity.rect()).centre();
            let thing = Thing { name: entities::name(self.world, entity), kind: Kind::Entity(id, entity, at) };
            bounds.is_none_or(|bounds| bounds.contains(at)).then_some(thing)
        });
        instances.chain(entities)
    }

    fn roads_of(&self, district: Option<DistrictId>) -> impl Iterator<Item = Thing<'a>> {
        let roads = self.roads.get(&district).into_iter().flatten();
        roads.map(|&placed| Thing { name: &placed.road.name, kind: Kind::Road(placed) })
    }

    fn on_the_world(&self) -> Vec<Thing<'a>> {
        let world = self.world;
        let pois = world
            .pois()
            .filter_map(|(id, poi)| self.instance((id, &poi.placement, true), Transform::default(), Some(poi.rect())));
        let objects = world.objects().map(|(id, object)| Thing { name: &object.name, kind: Kind::Object(id) });
        let regions = world.region_positions().filter_map(|pos| Some((pos, world.region(pos).ok()??)));
        let loose = regions
            .flat_map(|(pos, region)| self.things_in(&region.content, Transform::shifting(pos.rect().min), None));
        self.with_districts(None, pois.chain(objects).chain(self.roads_of(None)).chain(loose).collect())
    }

    fn inside(&self, instance: &Instance<'a>) -> Vec<Thing<'a>> {
        let things = self.things_in(&instance.prefab.content, instance.transform, Some(instance.rect)).collect();
        if instance.is_poi { self.with_districts(Some(instance.id), things) } else { things }
    }

    /// Adds the districts of a POI or of the world, and moves into each what it laid.
    fn with_districts(&self, poi: Option<PlacementId>, things: Vec<Thing<'a>>) -> Vec<Thing<'a>> {
        let Some(districts) = self.districts.get(&poi) else { return things };
        let mut of_instances = BTreeMap::new();
        let mut of_entities = BTreeMap::new();
        for (index, (_, district)) in districts.iter().enumerate() {
            of_instances.extend(district.laid.placements().map(|(_, id, _)| (id, index)));
            of_entities.extend(district.laid.entities().map(|(_, id, _)| (id, index)));
        }
        let mut laid = Vec::from_iter(districts.iter().map(|&(id, _)| Vec::from_iter(self.roads_of(Some(id)))));
        let mut rest = Vec::new();
        for thing in things {
            let district = match &thing.kind {
                Kind::Instance(instance) => of_instances.get(&instance.id),
                Kind::Entity(id, ..) => of_entities.get(id),
                Kind::Object(_) | Kind::Road(_) | Kind::District(..) => None,
            };
            district.map_or(&mut rest, |&index| &mut laid[index]).push(thing);
        }
        for (&(id, district), laid) in districts.iter().zip(laid) {
            rest.push(Thing { name: &district.name, kind: Kind::District(id, district, laid) });
        }
        rest
    }

    fn holds_anything(&self, thing: &Thing<'a>) -> bool {
        match &thing.kind {
            Kind::Instance(instance) => {
                self.districts.contains_key(&Some(instance.id))
                    || self
                        .things_in(&instance.prefab.content, instance.transform, Some(instance.rect))
                        .next()
                        .is_some()
            }
            Kind::District(_, _, laid) => !laid.is_empty(),
            Kind::Object(_) | Kind::Road(_) | Kind::Entity(..) => false,
        }
    }

    /// `path` has the instances round it, and `parents` the districts too.
    fn row(&self, thing: &Thing<'a>, path: &[PlacementId], parents: &[Branch]) -> Row {
        let (selection, icon, at) = match thing.kind {
            Kind::Instance(Instance { id, is_poi: true, .. }) => (Selection::Instance(vec![id]), Icon::MapPinned, None),
            Kind::Instance(Instance { id, rect, .. }) => {
                (Selection::Instance([path, &[id]].concat()), Icon::Building2, Some(rect.min))
            }
            Kind::Road(road) => (Selection::Road(road.id), Icon::Road, Some(TilePos::under(road.line.ends()[0]))),
            Kind::Object(id) => (Selection::Object(id), Icon::Ship, None),
            Kind::District(id, ..) => (Selection::District(id), Icon::LandPlot, None),
            Kind::Entity(id, entity, at) => {
                let icon = if entity.size.is_some() { Icon::SquareDashed } else { Icon::User };
                (Selection::Entities(vec![EntityRef { path: path.into(), id }]), icon, Some(at))
            }
        };
        let is_tree = !self.shown.is_search();
        let branch = thing.branch().filter(|_| is_tree && self.holds_anything(thing));
        Row {
            selection,
            name: thing.name.into(),
            icon,
            at: at.map(|at| self.world.size().wrap(at)),
            depth: is_tree.then_some(parents.len()),
            branches: branch.map(|branch| [parents, &[branch]].concat()),
        }
    }

    fn list(&mut self, mut things: Vec<Thing<'a>>, path: &[PlacementId], parents: &[Branch]) {
        let shown = self.shown;
        let is_listed = |thing: &Thing| !shown.is_search() || thing.matches(&shown.search);
        things.retain(|thing| thing.branch().is_some() || is_listed(thing));
        things.sort_by_cached_key(|thing| (thing.rank(), fields::sort_key(thing.name)));
        for thing in things {
            if thing.branch().is_none() || is_listed(&thing) {
                self.rows.push(self.row(&thing, path, parents));
            }
            let Some(branches) = thing.branch().map(|branch| [parents, &[branch]].concat()) else { continue };
            match thing.kind {
                _ if !shown.is_search() && !shown.unfolded.contains(&branches) => {}
                Kind::District(_, _, laid) => self.list(laid, path, &branches),
                // A prefab that contains itself would never end.
                Kind::Instance(instance)
                    if !path.is_empty() || self.world.check_nesting(instance.prefab_id).is_ok() =>
                {
                    self.list(self.inside(&instance), &[path, &[instance.id]].concat(), &branches)
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::primitives::library;
    use crate::project::template;
    use crate::suite::support::{paved, scripted};

    fn search(world: &World, text: &str) -> Vec<Row> {
        Shown { search: text.into(), ..Shown::default() }.answer(world)
    }

    #[test]
    fn a_search_finds_every_entity_and_building_where_the_world_has_it() {
        let nested = scripted(
            &paved(),
            r#"Prefab(name: "Booth", size: (3, 2)), Entity(type: "person", at: Cells([(2, 0)])), Close,
            Prefab(name: "Hall", size: (9, 6)), Place(prefab: "Booth", at: (1, 1), turn: "r90"), Close,
            Place(prefab: "Hall", at: (-3, 250), turn: "r270"), Entity(type: "car", at: Cells([(300, 300)]))"#,
        );
        for world in [nested, template::sample_city().unwrap()] {
            let entities = entities::all(&world).unwrap().into_iter();
            let entities = entities.map(|placed| (Selection::Entities(vec![EntityRef::of(&placed)]), placed.entity.at));
            let buildings = library::all_instances(&world).unwrap().into_iter().filter(|instance| !instance.is_poi);
            let buildings = buildings.map(|instance| (Selection::Instance(instance.path), instance.rect.min));
            for (word, wanted) in [("entity", Vec::from_iter(entities)), ("building", Vec::from_iter(buildings))] {
                let rows = search(&world, word);
                assert!(wanted.len() >= 2 && rows.len() == wanted.len(), "{word}: {} of {}", rows.len(), wanted.len());
                for (selection, at) in wanted {
                    let row = rows.iter().find(|row| row.selection == selection);
                    assert_eq!(row.and_then(|row| row.at), Some(world.size().wrap(at)), "{selection:?}");
                }
            }
        }
    }
}
