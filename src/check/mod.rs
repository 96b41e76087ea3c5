//! Finding what is wrong with a project. Each rule has a file, with its quick fix.

mod access;
mod art;
mod buildings;
pub mod conflicts;
mod enclosure;
mod flights;
mod links;
mod networks;
mod overlaps;
mod plan;
mod problem;
mod reach;
mod references;
mod siting;
mod stairs;
mod support;
mod towers;
mod vessels;

use rayon::prelude::*;

pub use problem::{Fix, Problem, Rule, Severity};

pub use crate::world::Spot;

use crate::edit::store::{self, Holder};
use crate::edit::{Outcome, Refusal, entities, library};
use crate::world::{Document, DocumentKey, Instance, PlacedEntity, Waiver, WaiverId, World, hash};

/// Everything that stands in the world, with each copy expanded.
struct Survey<'a> {
    world: &'a World,
    copies: Vec<Instance>,
    entities: Vec<PlacedEntity>,
}

impl Survey<'_> {
    /// The copies on the world or directly in a POI. What stands inside one is part of it.
    fn buildings(&self) -> impl Iterator<Item = &Instance> {
        self.copies.iter().filter(|copy| library::is_building(self.world, &copy.path))
    }

    /// Where a tile of a prefab or a region shows: for a prefab, in its first copy.
    fn spot(&self, holder: Holder, local: Spot) -> Option<(Spot, &[crate::world::PlacementId])> {
        match holder {
            Holder::Region(pos) => Some((Spot { at: pos.rect().min + local.at, ..local }, &[])),
            Holder::Prefab(id) => {
                let copy = self.copies.iter().find(|copy| copy.prefab_id == id)?;
                Some((
                    Spot { at: copy.transform.tile(local.at), floor: local.floor.offset(copy.floor.number())? },
                    &copy.path,
                ))
            }
        }
    }
}

type Check = fn(&Survey) -> Outcome<Vec<Problem>>;

fn unreadable(refusal: Refusal) -> Problem {
    Problem::new(Rule::Unreadable, "project".into(), refusal.0)
}

fn run_checks(world: &World, checks: &[Check]) -> Vec<Problem> {
    let world = &world.planet();
    let keys: Vec<_> = world.document_keys().collect();
    let mut problems: Vec<_> = keys
        .into_par_iter()
        .filter_map(|key| world.document(key).err())
        .map(|error| unreadable(error.into()))
        .collect();
    let nesting = world.prefab_ids().filter_map(|id| world.check_nesting(id).err());
    problems.extend(nesting.map(|error| unreadable(error.into())));
    let survey = || Ok(Survey { world, copies: library::all_copies(world)?, entities: entities::all(world)? });
    let survey = survey().unwrap_or_else(|refusal| {
        problems.push(unreadable(refusal));
        Survey { world, copies: Vec::new(), entities: Vec::new() }
    });
    problems.par_extend(
        checks.par_iter().flat_map(|check| check(&survey).unwrap_or_else(|refusal| vec![unreadable(refusal)])),
    );
    for problem in &mut problems {
        let waives = |waiver: &Waiver| waiver.rule == problem.rule.name() && waiver.object == problem.object;
        let waiver = world.waivers().find(|(_, waiver)| problem.severity() == Severity::Warning && waives(waiver));
        problem.waiver = waiver.map(|(id, _)| id);
        problem.spot.iter_mut().for_each(|spot| spot.at = world.size().wrap(spot.at));
    }
    problems
        .sort_by(|a, b| (a.severity(), a.rule, &a.message, a.spot).cmp(&(b.severity(), b.rule, &b.message, b.spot)));
    problems.dedup_by(|a, b| (a.rule, &a.message, a.spot) == (b.rule, &b.message, b.spot));
    problems
}

const ERRORS: [Check; 6] =
    [conflicts::check, vessels::usable, overlaps::pois, links::check, references::check, art::check];
const WARNINGS: [Check; 10] = [
    vessels::hulls,
    vessels::routes,
    networks::check,
    reach::check,
    overlaps::buildings,
    buildings::check,
    siting::check,
    towers::check,
    flights::paths,
    flights::objects,
];

/// Every problem, errors first. Waived warnings are among them, marked.
pub fn run(world: &World) -> Vec<Problem> {
    run_checks(world, &[&ERRORS[..], &WARNINGS].concat())
}

/// Only what stops an export.
pub fn errors(world: &World) -> Vec<Problem> {
    run_checks(world, &ERRORS)
}

/// Accepts a warning. Its file is named after what it waives, so two branches that both waive it agree.
pub fn waive(world: &mut World, problem: &Problem, reason: &str) -> Outcome {
    if problem.severity() == Severity::Error {
        return Err(Refusal(format!("{} is an error, and only a warning can be waived", problem.rule.name())));
    }
    let waiver = Waiver { rule: problem.rule.name().into(), object: problem.object.clone(), reason: reason.into() };
    let bits =
        format!("{} {}", waiver.rule, waiver.object).bytes().fold(0, |bits, byte| hash::mix(bits ^ u64::from(byte)));
    store::put(
        world,
        DocumentKey::Waiver(problem.waiver.unwrap_or(WaiverId::from_bits(bits))),
        Document::Waiver(waiver.into()),
    )
}

pub fn unwaive(world: &mut World, waiver: WaiverId) -> Outcome {
    store::put_or_remove(world, DocumentKey::Waiver(waiver), None)
}
