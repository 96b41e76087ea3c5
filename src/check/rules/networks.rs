//! A pipe or cable network that would keep too many chunks loaded.

use std::collections::{BTreeMap, BTreeSet};

use crate::check::cluster;
use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Fact, Survey};
use crate::edit::outcome::Outcome;
use crate::runtime::Network;
use crate::world::{ChunkPos, Content, Role, TileRect, Transform};

const LARGE_NETWORK: Rule = Rule::warning("large-network");

pub const CHECK: Check = Check { rules: &[LARGE_NETWORK], passes: &[Each::Chunk(check)] };

/// The pipes and cables of a chunk, in the pieces that are joined within it.
#[derive(PartialEq)]
struct Pieces(Vec<Network>);

/// A chunk's wrapped position, and the number of one of its pieces.
type Piece = (ChunkPos, usize);

/// Whether any pipe or cable is stored for a chunk. It spares composing the many chunks that have none.
fn has_conduits(survey: &Survey, pos: ChunkPos) -> Outcome<bool> {
    let layers = || survey.catalog().layers().iter().filter(|layer| Network::ROLES.contains(&layer.role));
    let holds_any = |content: &Content, transform: Transform| {
        let area = transform.inverse().rect(pos.rect());
        let mut grids =
            content.floors.values().flat_map(|storey| layers().filter_map(move |layer| storey.layers.get(&layer.id)));
        grids.any(|grid| grid.any_in(area, |_| true))
    };
    let region = survey.world_in(pos.rect()).region(pos.region())?;
    Ok(region.is_some_and(|region| holds_any(&region.content, Transform::shifting(pos.region().rect().min)))
        || survey
            .instances_in(pos.rect())?
            .iter()
            .any(|instance| holds_any(&instance.prefab.content, instance.transform)))
}

impl Fact for Pieces {
    type Of = ChunkPos;

    fn work_out(survey: &Survey, pos: ChunkPos) -> Outcome<Self> {
        Ok(Self(if has_conduits(survey, pos)? {
            Network::within(&survey.world_in(pos.rect()).chunk(pos)?)
        } else {
            Vec::new()
        }))
    }

    fn is_unchanged(&self, before: &Self) -> bool {
        self == before
    }
}

/// The pieces in other chunks that a piece runs into.
fn joined_to(survey: &Survey, (pos, number): Piece) -> Outcome<Vec<Piece>> {
    let pieces = survey.fact::<Pieces>(pos)?;
    let ours = &pieces.0[number];
    let mut found = Vec::new();
    for spot in ours.cells.iter().flat_map(|cell| cell.beside()).filter(|spot| spot.at.chunk() != pos) {
        let spot = spot.wrapped(survey.size());
        let near = survey.fact::<Pieces>(spot.at.chunk())?;
        let joined = near.0.iter().position(|theirs| theirs.role == ours.role && theirs.cells.contains(&spot));
        found.extend(joined.map(|number| (spot.at.chunk(), number)));
    }
    Ok(found)
}

fn network_of(survey: &Survey, role: Role, pieces: BTreeSet<Piece>) -> Outcome<Network> {
    let mut whole = Network { role, cells: BTreeSet::new(), is_complete: true };
    for (pos, number) in pieces {
        whole.cells.extend(&survey.fact::<Pieces>(pos)?.0[number].cells);
    }
    Ok(whole)
}

fn report(survey: &Survey, network: &Network) -> Option<Problem> {
    let limit = survey.header().settings.network_limit as usize;
    let mut chunks = network.chunks();
    // A static POI loads whole as soon as the network enters it.
    let entered = chunks.iter().filter_map(|pos| survey.pois_in(TileRect::single(pos.origin())).first().copied());
    let pois: BTreeMap<_, _> = entered.filter(|(_, poi)| !poi.dynamic).collect();
    chunks.extend(pois.values().flat_map(|poi| poi.rect().chunks()).map(|pos| survey.size().wrap_chunk(pos)));
    let count = chunks.len();
    let first = network.cells.first().filter(|_| count > limit)?;
    let what = if network.role == Role::Pipe { "pipe" } else { "cable" };
    let message = format!("A {what} network would load {count} chunks, and the limit in Settings is {limit}");
    let problem = Problem::new(LARGE_NETWORK, format!("{what}:{},{}", first.at.x, first.at.y), message);
    Some(problem.at(first.at, first.floor))
}

fn check(survey: &Survey, pos: ChunkPos) -> Found {
    let mut problems = Vec::new();
    if !has_conduits(survey, pos)? {
        return Ok(problems);
    }
    for (number, piece) in survey.fact::<Pieces>(pos)?.0.iter().enumerate() {
        let Some(pieces) = cluster::led_by((pos, number), |piece| joined_to(survey, piece))? else { continue };
        problems.extend(report(survey, &network_of(survey, piece.role, pieces)?));
    }
    Ok(problems)
}
