//! Merging the versions of a project's files, listing their differences, and resolving conflicts.

mod ancestor;
mod new_layers;

pub use crate::world::merging::{Change, Difference, Side};
use crate::world::merging::{Merge, Versions, Walk};
use crate::world::{Document, DocumentKey, LoadError, PrefabId, Sides, Slot, World};

/// A conflict that a file cannot store: both sides changed an image, or one deleted a file that the other changed.
#[derive(Debug)]
pub struct Clash;

fn merged(
    [base, ours, theirs]: [Option<&Document>; 3],
    mut choose: impl FnMut(Difference) -> Side,
    names: Option<&World>,
) -> Option<Document> {
    let name_of = |id: PrefabId| {
        names.and_then(|world| world.prefab(id).ok()).map_or(format!("prefab {id}"), |prefab| prefab.name.clone())
    };
    Some(Document::merge(&mut Walk::new(&mut choose, &name_of), Versions { base, ours: ours?, theirs: theirs? }))
}

/// The contents of a slot's file, if it has been read. Edits made while it has a conflict are applied to both sides.
pub fn sides_of(slot: &Slot) -> Option<Sides> {
    let ours = slot.peek()?.clone();
    let Some(conflict) = slot.conflict() else { return Some(ours.into()) };
    let theirs = merged([&conflict.ours, &ours, &conflict.theirs].map(Some), |_| Side::Theirs, None);
    Some(Sides {
        theirs: theirs.filter(|theirs| theirs.validate().is_ok()).unwrap_or_else(|| conflict.theirs.clone()),
        ours,
        deleted_by: conflict.deleted_by,
    })
}

/// Like [`sides_of`], but reads the file if need be. It gives none if the file does not exist.
pub fn sides(world: &World, key: &DocumentKey) -> Result<Option<Sides>, LoadError> {
    world.document(key)?;
    Ok(world.slot(key).and_then(sides_of))
}

/// Merges the versions of one file. Each side of the result has every change that did not conflict.
pub fn files(key: &DocumentKey, [base, ours, theirs]: [Option<&Sides>; 3]) -> Result<Option<Sides>, Clash> {
    if ours == theirs || base == theirs {
        return Ok(ours.cloned());
    }
    if base == ours {
        return Ok(theirs.cloned());
    }
    // A region without a file is an empty one.
    let empty = matches!(key, DocumentKey::Region(_)).then(|| Sides::from(Document::Region(Default::default())));
    let ancestor = ours.zip(theirs).filter(|_| base.is_none());
    let ancestor = ancestor.and_then(|(ours, theirs)| ancestor::of(&ours.ours, &theirs.ours)).map(Sides::from);
    let base = base.or(ancestor.as_ref());
    let agreed = match [base, ours, theirs] {
        [Some(base), Some(ours), Some(theirs)] if ours.agree() && theirs.agree() => {
            new_layers::agreed(&base.ours, [&ours.ours, &theirs.ours]).map(|headers| headers.map(Sides::from))
        }
        _ => None,
    };
    let [ours, theirs] = agreed.as_ref().map_or([ours, theirs], |agreed| agreed.each_ref().map(Some));
    let versions @ [_, Some(ours), Some(theirs)] = [base, ours, theirs].map(|version| version.or(empty.as_ref()))
    else {
        return Err(Clash);
    };
    if matches!(
        key,
        DocumentKey::Image(_) | DocumentKey::ReferenceImage(_) | DocumentKey::BookmarkImage(_) | DocumentKey::Stray(_)
    ) {
        return Err(Clash);
    }
    let [first, second] = [Side::Ours, Side::Theirs].map(|side| {
        merged(versions.map(|version| version.map(|sides| side.of(&sides.ours, &sides.theirs))), |_| side, None)
    });
    // Two valid changes can break a rule when combined. The whole file is then left as a conflict.
    let sides =
        first.zip(second).map(|(ours, theirs)| Sides::new(ours, theirs)).filter(|sides| sides.validate().is_ok());
    let sides = sides.unwrap_or_else(|| Sides::new(ours.ours.clone(), theirs.theirs.clone()));
    let is_ours_unchanged = base.is_some_and(|base| base.deleted_by == ours.deleted_by);
    let sides = Sides { deleted_by: if is_ours_unchanged { theirs } else { ours }.deleted_by, ..sides };
    Ok(Some(sides).filter(|sides| Some(sides) != empty.as_ref()))
}

/// Every place in which two versions differ. `world` supplies the names of prefabs.
pub fn differences(world: &World, Sides { ours, theirs, .. }: &Sides) -> Vec<Difference> {
    let mut found = Vec::new();
    let note = |difference| {
        found.push(difference);
        Side::Ours
    };
    merged([None, Some(ours), Some(theirs)], note, Some(world));
    found
}

/// Resolves the differences that pass a test in favour of `winner`, and leaves the others in conflict.
pub fn settled(Sides { ours, theirs, .. }: &Sides, winner: Side, is_settled: impl Fn(&Difference) -> bool) -> Sides {
    let [ours, theirs] = [Side::Ours, Side::Theirs].map(|side| {
        let choose = |difference| if is_settled(&difference) { winner } else { side };
        merged([None, Some(ours), Some(theirs)], choose, None).unwrap_or_else(|| side.of(ours, theirs).clone())
    });
    Sides::new(ours, theirs)
}

/// The side that deleted a document that the other changed, until that is settled.
pub fn deleted_by(world: &World, key: &DocumentKey) -> Option<Side> {
    world.slot(key)?.conflict()?.deleted_by
}

/// The documents that are kept or deleted as one, beginning with the POI if they are a deleted POI and its prefab.
pub fn deleted_together(world: &World, key: &DocumentKey) -> Vec<DocumentKey> {
    let mut pairs = world.pois().map(|(id, poi)| [DocumentKey::Poi(id), DocumentKey::Prefab(poi.placement.prefab)]);
    let pair = pairs.find(|pair| pair.contains(key) && pair.iter().all(|key| deleted_by(world, key).is_some()));
    pair.map_or_else(|| vec![key.clone()], Vec::from)
}

/// What a designer calls a document.
pub fn title(world: &World, key: &DocumentKey, document: &Document) -> String {
    document.title(key, &|id| Some(world.prefab_or_placeholder(id).ok()?.name.clone()))
}
