//! Merging stacks of floors, in which one side may have moved the floor that the other painted.

use std::collections::BTreeMap;

use super::documents::storey;
use super::walk::{Absent, Step, Trio, Walk};
use crate::world::{Floor, Storey, StoreyId};

type Floors = BTreeMap<Floor, Storey>;

fn step(floor: &Floor, _: &Storey) -> Step {
    Step { floor: Some(*floor), ..Step::named(format!("floor {floor}")) }
}

pub(super) fn of_region(walk: &mut Walk, trio: Trio<Floors>) -> Floors {
    walk.entries(trio, Absent::Empty(&Storey::default()), step, storey)
}

fn find(floors: &Floors, id: StoreyId) -> Option<(&Floor, &Storey)> {
    floors.iter().find(|(_, storey)| storey.id == id && id != StoreyId::default())
}

fn has_moves(from: &Floors, to: &Floors) -> bool {
    from.iter().any(|(floor, storey)| find(to, storey.id).is_some_and(|(now, _)| now != floor))
}

/// Moves and removes storeys as `model` did to `base`. None if that would drop an edit, or put two on one floor.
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

pub(super) fn of_prefab(walk: &mut Walk, trio: Trio<Floors>) -> Floors {
    let (start, Trio { base, ours, theirs }) = (Storey::default(), trio);
    let mut by_number = |trio: Trio<Floors>| walk.entries(trio, Absent::Unmade(&start), step, storey);
    let followed = match base.map(|base| (base, [ours, theirs].into_iter().find(|side| has_moves(base, side)))) {
        Some((base, Some(model))) => {
            let arranged = [base, ours, theirs].map(|side| {
                if std::ptr::eq(side, model) { Some(side.clone()) } else { arranged_like(model, base, side) }
            });
            match arranged {
                [Some(base), Some(ours), Some(theirs)] => {
                    Some(by_number(Trio { base: Some(&base), ours: &ours, theirs: &theirs }))
                }
                _ => None,
            }
        }
        _ => (!has_moves(ours, theirs)).then(|| by_number(trio)),
    };
    followed.unwrap_or_else(|| walk.within(Step::named("the stack of floors"), |walk| walk.whole(trio)))
}
