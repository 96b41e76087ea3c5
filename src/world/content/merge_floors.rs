//! Merging the content of prefabs and regions. In a prefab, one side may have moved a floor that the other painted.

use std::collections::BTreeMap;

use super::entity::Entity;
use super::placement::Placement;
use super::storey::{Content, Storey};
use crate::world::geometry::{Floor, Grid, TileRect};
use crate::world::ids::StoreyId;
use crate::world::merging::{Absent, Merge, Step, Versions, Walk, merge_fields};

type Floors = BTreeMap<Floor, Storey>;

pub(crate) fn merge_region_content(walk: &mut Walk, versions: Versions<Content>) -> Content {
    merge_fields!(walk, versions, Content { heights: |walk, grid| walk.grid(grid, 1), floors: of_region => unnamed })
}

pub(super) fn merge_prefab_content(walk: &mut Walk, versions: Versions<Content>) -> Content {
    merge_fields!(walk, versions, Content { heights: |walk, grid| walk.grid(grid, 1), floors: of_prefab => unnamed })
}

fn storey(walk: &mut Walk, versions: Versions<Storey>) -> Storey {
    let name_of = walk.name_of;
    let at = |id: String, words, area| Step { id, words, area: Some(area), ..Step::default() };
    let layer = |key: &_, _: &_| Step { words: format!("{key}"), ..Step::default() };
    let instance = |id: &_, placement: &Placement| {
        let name = placement.name.clone().unwrap_or_else(|| name_of(placement.prefab));
        at(format!("{id}"), format!("instance of {name:?}"), TileRect::single(placement.at))
    };
    let entity = |id: &_, entity: &Entity| {
        let name = if entity.name.is_empty() { String::new() } else { format!(" {:?}", entity.name) };
        let step = at(format!("{id}"), format!("{}{name}", entity.type_key), entity.rect());
        Step { sort: Some(entity.type_key.to_string()), ..step }
    };
    Storey {
        // If both sides added a floor with this number, the two become one floor.
        id: versions.ours.id.min(versions.theirs.id),
        name: walk.part(Step::named("name"), versions.map(|storey| &storey.name), Walk::value),
        layers: walk.entries(
            versions.map(|storey| &storey.layers),
            Absent::Empty(&Grid::default()),
            layer,
            |walk, cells| walk.grid(cells, 1),
        ),
        placements: walk
            .entries(versions.map(|storey| &*storey.placements), Absent::Nothing, instance, Placement::merge)
            .into(),
        entities: walk.entries(versions.map(|storey| &*storey.entities), Absent::Nothing, entity, Entity::merge).into(),
    }
}

fn step(floor: &Floor, _: &Storey) -> Step {
    Step { floor: Some(*floor), ..Step::named(format!("floor {floor}")) }
}

fn of_region(walk: &mut Walk, versions: Versions<Floors>) -> Floors {
    walk.entries(versions, Absent::Empty(&Storey::default()), step, storey)
}

fn find(floors: &Floors, id: StoreyId) -> Option<(&Floor, &Storey)> {
    floors.iter().find(|(_, storey)| storey.id == id && id != StoreyId::default())
}

fn has_moves(from: &Floors, to: &Floors) -> bool {
    from.iter().any(|(floor, storey)| find(to, storey.id).is_some_and(|(now, _)| now != floor))
}

/// Moves and removes floors in the way that `model` did to `base`. It gives none if that would lose an edit, or put two
/// floors on one level.
fn arranged_like(model: &Floors, base: &Floors, floors: &Floors) -> Option<Floors> {
    let mut arranged = Floors::new();
    for (floor, storey) in floors {
        let floor = match (find(base, storey.id), find(model, storey.id)) {
            (Some((was, _)), Some((now, _))) if was == floor || now == floor => now,
            (Some((_, old)), None) if old == storey => continue,
            (None, _) if model.get(floor).is_none_or(|there| find(base, there.id).is_none()) => floor,
            _ => return None,
        };
        arranged.insert(*floor, storey.clone()).is_none().then_some(())?;
    }
    Some(arranged)
}

fn of_prefab(walk: &mut Walk, versions: Versions<Floors>) -> Floors {
    let Versions { base, ours, theirs } = versions;
    let start = Storey::default();
    let mut by_number = |versions: Versions<Floors>| walk.entries(versions, Absent::StartsFrom(&start), step, storey);
    let followed = match base.map(|base| (base, [ours, theirs].into_iter().find(|side| has_moves(base, side)))) {
        Some((base, Some(model))) => {
            let arranged = [base, ours, theirs].map(|side| {
                if std::ptr::eq(side, model) { Some(side.clone()) } else { arranged_like(model, base, side) }
            });
            match arranged {
                [Some(base), Some(ours), Some(theirs)] => {
                    Some(by_number(Versions { base: Some(&base), ours: &ours, theirs: &theirs }))
                }
                _ => None,
            }
        }
        _ => (!has_moves(ours, theirs)).then(|| by_number(versions)),
    };
    followed.unwrap_or_else(|| walk.within(Step::named("the stack of floors"), |walk| walk.whole(versions)))
}
