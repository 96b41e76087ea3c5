//! What an auto-tile lacks, and why it may not work, in words.

use std::collections::BTreeSet;

use crate::world::{AutoTiling, Behind, Catalog, Mark, Marks, Matches, Role, TileDef};

const DIRECTIONS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/// How well a set covers the border with one other terrain.
pub struct Coverage {
    /// The name of that terrain, unless it is any tile.
    pub beside: Option<String>,
    pub needed: usize,
    /// How many of those are put together from quarters that fit.
    pub assembled: usize,
    pub missing: Vec<String>,
}

/// The directions that count and have the tile's own mark.
fn own_directions(matches: Matches, marks: Marks) -> String {
    let own = (0..8).filter(|&index| matches.reads(index) && marks[index] == Mark::OWN);
    own.map(|index| DIRECTIONS[index]).collect::<Vec<_>>().join(" and ")
}

/// The name of a piece of a corner set, from the corners that are the tile's own.
fn corner_piece(marks: Marks) -> String {
    let (own, other): (Vec<_>, Vec<_>) = [1, 3, 5, 7].into_iter().partition(|&corner| marks[corner] == Mark::OWN);
    let opposite = |direction: usize| DIRECTIONS[(direction + 4) % 8];
    match (&own[..], &other[..]) {
        (&[corner], _) => format!("the {} outer corner", opposite(corner)),
        (_, &[corner]) => format!("the {} inner corner", DIRECTIONS[corner]),
        (&[1, 7], _) => "the south edge".into(),
        (&[first, second], _) if second == first + 2 => format!("the {} edge", opposite(first + 1)),
        (&[first, second], _) => format!("the diagonal from {} to {}", DIRECTIONS[first], DIRECTIONS[second]),
        ([], _) => "the outside".into(),
        _ => "the middle".into(),
    }
}

/// The name of the piece that a quarter needs.
fn name(matches: Matches, marks: Marks, quarter: usize) -> String {
    let [before, corner, after] = [0, 1, 2].map(|step| (2 * quarter + step) % 8);
    let own = own_directions(matches, marks);
    match (matches, [before, corner, after].map(|index| marks[index] == Mark::OWN)) {
        (Matches::Corners, _) => corner_piece(marks),
        (Matches::Sides, _) if own.is_empty() => "the lone piece".into(),
        (Matches::Sides, _) => format!("the piece joined to {own}"),
        (_, [false, _, false]) => format!("the {} outer corner", DIRECTIONS[corner]),
        (_, [false, ..]) => format!("the {} edge", DIRECTIONS[before]),
        (_, [.., false]) => format!("the {} edge", DIRECTIONS[after]),
        (_, [_, false, _]) => format!("the {} inner corner", DIRECTIONS[corner]),
        _ => "the middle".into(),
    }
}

/// The coverage of each border that any piece shows.
pub fn coverage(catalog: &Catalog, tiling: &AutoTiling) -> Vec<Coverage> {
    let table = &tiling.table;
    let shown: BTreeSet<_> =
        table.groups.iter().flat_map(|group| group.marks).filter(|&mark| mark != Mark::OWN).collect();
    let cover = |outside: Mark| {
        let all = table.matches.arrangements(outside);
        let beside = outside.met().map(|index| catalog.tile(tiling.meets[index]).name.clone());
        let mut coverage = Coverage { beside, needed: all.len(), assembled: 0, missing: Vec::new() };
        for marks in all {
            let held = table.find(marks).map(|group| table.groups[group].marks);
            let fits = |quarter: usize| match table.matches {
                Matches::Corners => held[quarter] == marks,
                _ => (0..3).map(|step| (2 * quarter + step) % 8).all(|index| held[quarter][index] == marks[index]),
            };
            coverage.assembled += usize::from(held[0] != marks && (0..4).all(fits));
            for name in (0..4).filter(|&quarter| !fits(quarter)).map(|quarter| name(table.matches, marks, quarter)) {
                if !coverage.missing.contains(&name) {
                    coverage.missing.push(name);
                }
            }
        }
        coverage
    };
    shown.into_iter().map(cover).collect()
}

/// Why an auto-tile will not look as the sample does.
pub fn caution(catalog: &Catalog, tile: &TileDef, tiling: &AutoTiling) -> Option<String> {
    let role = catalog.layer_index(tile.layer.as_str()).map(|layer| catalog.layers()[layer].role);
    let met = || tiling.meets.iter().map(|&id| (id, catalog.tile(id)));
    let is_mutual =
        |id| catalog.auto_tiling(id).is_some_and(|theirs| theirs.meets.contains(&catalog.tile_id(tile.key.as_str())));
    if let Some((_, other)) = met().find(|(_, other)| other.layer != tile.layer) {
        Some(format!("{} goes on another layer, so they never meet. Give both the same Layer.", other.name))
    } else if let Some((_, other)) = met().find(|&(id, _)| is_mutual(id)) {
        Some(format!("{} has pieces for this border too, so it is drawn twice. Remove one set.", other.name))
    } else if role == Some(Role::Roof) && tiling.table.matches == Matches::Corners {
        Some(
            "A roof ends at its walls, and a corner set would end half a tile inside them. Use another template."
                .into(),
        )
    } else if tile.size.is_some() {
        Some("Its pieces are one cell each, so its large art shows only where it has no edge.".into())
    } else if tiling.behind != Behind::Itself && !tiling.table.fills_with_variants && tile.art.len() > 1 {
        Some("Its first variant is one of its pieces, so its variants are not shown.".into())
    } else {
        None
    }
}
