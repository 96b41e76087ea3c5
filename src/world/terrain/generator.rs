//! Version 1 of the generator: a kind for every overmap tile, and the ground of every chunk.
//!
//! Projects store a seed and not the tiles, so the output must never change. Any change needs a new generator version.

use super::perlin::{Octaves, Perlin};
use crate::world::definitions::{Catalog, Climate, Feature, Header, Kind, KindId, KindShape, TileId};
use crate::world::geometry::{CHUNK, ChunkPos, Height, TilePos, WorldSize, hash};
use crate::world::ids::Key;

/// Tiles by which noise displaces the border between natural kinds.
const WARP: f64 = 13.0;
/// The four nearest chunks vote on each tile's kind. The winner shows its edge tile if its share is below this.
const EDGE_SHARE: f64 = 0.74;
/// A neighbouring kind's shore tile shows where that kind's share of the vote is above this.
const SHORE_SHARE: f64 = 0.36;

/// A kind with its keys looked up.
struct Rules {
    shape: Shape,
    heights: (i32, i32),
    ground: Vec<(TileId, f64)>,
    edge: Option<TileId>,
    shore: Option<TileId>,
    scatter: Vec<(TileId, f64)>,
    water: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Natural,
    Square,
    Road(Road),
}

#[derive(Clone, Copy, PartialEq)]
struct Road {
    lane: i32,
    verge_width: i32,
    verge: TileId,
    line: TileId,
    bridge: TileId,
}

impl Rules {
    fn new(kind: &Kind, catalog: &Catalog) -> Self {
        let id = |key: &Key| catalog.tile_id(key.as_str());
        let weighted = |list: &[(Key, f64)]| list.iter().map(|(key, value)| (id(key), *value)).collect::<Vec<_>>();
        let ground = weighted(&kind.ground);
        Self {
            shape: match &kind.shape {
                KindShape::Natural => Shape::Natural,
                KindShape::Square => Shape::Square,
                KindShape::Road(road) => Shape::Road(Road {
                    lane: road.lane.into(),
                    verge_width: road.verge_width.into(),
                    verge: id(&road.verge),
                    line: id(&road.line),
                    bridge: id(&road.bridge),
                }),
            },
            heights: (kind.heights.0.steps(), kind.heights.1.steps()),
            water: catalog.tile(ground[0].0).feature == Some(Feature::Water),
            ground,
            edge: kind.edge.as_ref().map(id),
            shore: kind.shore.as_ref().map(id),
            scatter: weighted(&kind.scatter),
        }
    }

    /// Maps a height of the whole range into this kind's own.
    fn height(&self, raw: i32) -> i32 {
        let (low, high) = self.heights;
        if self.water { low } else { low + raw * (high - low + 1) / 6 }
    }
}

/// What the generator puts on one tile.
#[derive(Clone, Copy)]
pub(crate) struct Generated {
    pub ground: TileId,
    pub marking: Option<TileId>,
    pub object: Option<TileId>,
    pub height: Height,
}

/// The kinds of the 5×5 overmap tiles round a chunk. Nothing further away affects its terrain.
pub(crate) struct Neighbourhood {
    first: ChunkPos,
    /// Each tile's kind, and the natural kind that it counts as in the vote.
    kinds: Vec<(KindId, KindId)>,
    /// For each of the inner 3×3 chunks, whether all its voters agree. If so, the displacement noise can be skipped.
    is_unanimous: [bool; 9],
}

impl Neighbourhood {
    fn at(&self, pos: ChunkPos) -> (KindId, KindId) {
        self.kinds[((pos.y - self.first.y) * 5 + pos.x - self.first.x) as usize]
    }
}

/// The terrain generator of one world.
pub struct Terrain {
    size: WorldSize,
    scatter_seed: u64,
    elevation: Octaves,
    moisture: Octaves,
    warmth: Octaves,
    warp: [Octaves; 2],
    patches: Octaves,
    height: Perlin,
    climates: Vec<(KindId, Climate)>,
    rules: Vec<Rules>,
}

impl Terrain {
    pub(crate) fn new(header: &Header, catalog: &Catalog) -> Self {
        let seed = header.seed;
        let tiles = header.size.tiles();
        let octaves = |layer, wavelength: f64, count| Octaves::new(seed, layer, 1.0 / wavelength, count, tiles);
        Self {
            size: header.size,
            scatter_seed: hash::mix(seed ^ 0x5ca7),
            elevation: octaves(10, 1600.0, 5),
            moisture: octaves(20, 700.0, 4),
            warmth: octaves(30, 2200.0, 4),
            warp: [octaves(40, 32.0, 2), octaves(50, 32.0, 2)],
            patches: octaves(60, 22.0, 2),
            height: Perlin::new(seed, 70, header.settings.height_frequency, tiles),
            climates: catalog.kinds().filter_map(|(id, _, kind)| Some((id, kind.climate.clone()?))).collect(),
            rules: catalog.kinds().map(|(_, _, kind)| Rules::new(kind, catalog)).collect(),
        }
    }

    /// The kind that the seed picks for an overmap tile.
    pub fn seed_kind(&self, pos: ChunkPos) -> KindId {
        let centre = self.size.wrap_chunk(pos).rect().centre();
        let values = [self.elevation.at(centre), self.moisture.at(centre), self.warmth.at(centre)];
        let fits = |climate: &Climate| {
            let ranges = [climate.elevation, climate.moisture, climate.warmth];
            ranges.iter().zip(values).all(|(&(low, high), value)| (low..=high).contains(&value))
        };
        let chosen = self.climates.iter().find(|(_, climate)| fits(climate)).or(self.climates.last());
        chosen.map_or(KindId(0), |&(id, _)| id)
    }

    /// The height noise at a tile, from −1 to 1.
    #[cfg(test)]
    pub fn height_noise(&self, pos: TilePos) -> f64 {
        self.height.at(self.size.wrap(pos))
    }

    pub(crate) fn neighbourhood<E>(
        &self,
        centre: ChunkPos,
        kind_at: impl Fn(ChunkPos) -> Result<KindId, E>,
    ) -> Result<Neighbourhood, E> {
        let first = centre.offset(-2, -2);
        let kinds = (0..25).map(|index| {
            let pos = first.offset(index % 5, index / 5);
            let kind = kind_at(pos)?;
            if self.rules[kind.0].shape == Shape::Natural {
                return Ok((kind, kind));
            }
            // A square or a road votes as a natural kind that was painted beside it, or else as the seed's kind there.
            for beside in [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(dx, dy)| pos.offset(dx, dy)) {
                let painted = kind_at(beside)?;
                if self.rules[painted.0].shape == Shape::Natural && painted != self.seed_kind(beside) {
                    return Ok((kind, painted));
                }
            }
            Ok((kind, self.seed_kind(pos)))
        });
        let kinds: Vec<_> = kinds.collect::<Result<_, _>>()?;
        let is_unanimous = std::array::from_fn(|inner| {
            let voter = |index: usize| kinds[(inner / 3 + index / 3) * 5 + inner % 3 + index % 3];
            (0..9).map(voter).all(|(kind, natural)| natural == voter(0).1 && self.rules[kind.0].shape != Shape::Square)
        });
        Ok(Neighbourhood { first, kinds, is_unanimous })
    }

    /// The ground and the objects that the kinds of a neighbourhood can place.
    pub(crate) fn tiles_of(&self, near: &Neighbourhood) -> impl Iterator<Item = TileId> {
        let rules = near.kinds.iter().flat_map(|(kind, natural)| [&self.rules[kind.0], &self.rules[natural.0]]);
        rules.flat_map(|rules| {
            rules.ground.iter().chain(&rules.scatter).map(|&(tile, _)| tile).chain(rules.edge).chain(rules.shore)
        })
    }

    /// The grounds that a neighbourhood can give its own chunk, on which only the eight round it vote.
    pub(crate) fn grounds_of(&self, near: &Neighbourhood) -> Vec<TileId> {
        let voters = (0..9).map(|index| &self.rules[near.at(near.first.offset(1 + index % 3, 1 + index / 3)).1.0]);
        let own = &self.rules[near.at(near.first.offset(2, 2)).0.0];
        let of_kind = |rules: &Rules| {
            Vec::from_iter(rules.ground.iter().map(|&(tile, _)| tile).chain(rules.edge).chain(rules.shore))
        };
        let mut grounds = Vec::from_iter(voters.chain([own]).flat_map(of_kind));
        if let Shape::Road(road) = own.shape {
            grounds.extend([road.verge, road.bridge]);
        }
        grounds.sort_unstable();
        grounds.dedup();
        grounds
    }

    /// Generates a tile of the neighbourhood's chunk or of its apron. `pos` is not wrapped.
    pub(crate) fn generate(&self, near: &Neighbourhood, pos: TilePos) -> Generated {
        let wrapped = self.size.wrap(pos);
        let raw_height = (((self.height.at(wrapped) + 1.0) * 2.5).floor() as i32).min(5);
        let own = &self.rules[near.at(pos.chunk()).0.0];
        if own.shape == Shape::Square {
            return self.pick_tiles(own, None, wrapped, own.height(raw_height));
        }

        // The four nearest chunk centres vote, by distance from a point that noise has displaced.
        let is_unanimous =
            near.is_unanimous[((pos.chunk().y - near.first.y - 1) * 3 + pos.chunk().x - near.first.x - 1) as usize];
        let voter = |along: i32, warp: &Octaves| {
            let displacement = if is_unanimous { 0.0 } else { WARP * warp.at(wrapped) };
            let place = (f64::from(along.rem_euclid(CHUNK)) + 0.5 + displacement) / f64::from(CHUNK) - 0.5;
            (along.div_euclid(CHUNK) + place.floor() as i32, place - place.floor())
        };
        let (left, east) = voter(pos.x, &self.warp[0]);
        let (top, south) = voter(pos.y, &self.warp[1]);
        let votes = [
            (0, 0, (1.0 - east) * (1.0 - south)),
            (1, 0, east * (1.0 - south)),
            (0, 1, (1.0 - east) * south),
            (1, 1, east * south),
        ]
        .map(|(dx, dy, weight)| (near.at(ChunkPos::new(left + dx, top + dy)), weight));
        let share = |kind: KindId| {
            votes.iter().filter(|((_, natural), _)| *natural == kind).map(|(_, weight)| weight).sum::<f64>()
        };
        let shares = votes.map(|((_, natural), _)| (&self.rules[natural.0], share(natural)));
        let (winner, winning_share) =
            shares.into_iter().fold(shares[0], |best, next| if next.1 > best.1 { next } else { best });

        let blended: f64 = votes
            .iter()
            .map(|&((kind, natural), weight)| {
                let square = self.rules[kind.0].shape == Shape::Square;
                weight * f64::from(self.rules[if square { kind.0 } else { natural.0 }].height(raw_height))
            })
            .sum();
        let height = if winner.water { winner.heights.0 } else { (blended + 0.5).floor() as i32 };

        let shore = || {
            shares
                .iter()
                .filter(|(rules, share)| !winner.water && rules.shore.is_some() && *share > SHORE_SHARE)
                .find_map(|(rules, _)| rules.shore)
        };
        let border = winner.edge.filter(|_| winning_share < EDGE_SHARE).or_else(shore);
        let natural = self.pick_tiles(winner, border, wrapped, height);
        match own.shape {
            Shape::Road(road) => self.pave(natural, (own.ground[0].0, road), winner.water, near, pos),
            _ => natural,
        }
    }

    /// Picks the ground and the object. Nothing is scattered on a border tile.
    fn pick_tiles(&self, rules: &Rules, border: Option<TileId>, wrapped: TilePos, height: i32) -> Generated {
        let ground = border.unwrap_or_else(|| {
            let patch = if rules.ground.len() > 1 { self.patches.at(wrapped) } else { 0.0 };
            rules.ground.iter().find(|&&(_, below)| patch < below).unwrap_or(&rules.ground[rules.ground.len() - 1]).0
        });
        let mut roll = hash::unit(hash::at(self.scatter_seed, wrapped));
        let object = rules.scatter.iter().filter(|_| border.is_none()).find(|&&(_, chance)| {
            roll -= chance;
            roll < 0.0
        });
        Generated { ground, marking: None, object: object.map(|&(tile, _)| tile), height: Height::clamped(height) }
    }

    /// Lays arms of road from the chunk's centre to each neighbouring road.
    fn pave(
        &self,
        natural: Generated,
        (surface, road): (TileId, Road),
        over_water: bool,
        near: &Neighbourhood,
        pos: TilePos,
    ) -> Generated {
        let joined = |dx, dy| matches!(self.rules[near.at(pos.chunk().offset(dx, dy)).0.0].shape, Shape::Road(_));
        let step = pos.local().offset(-CHUNK / 2, -CHUNK / 2);
        let beside =
            |along: i32, across: i32, reaches: bool| if reaches { across.abs() } else { along.abs().max(across.abs()) };
        let from_centre_line =
            beside(step.x, step.y, joined(step.x.signum(), 0)).min(beside(step.y, step.x, joined(0, step.y.signum())));
        let arms = [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|&(dx, dy)| joined(dx, dy)).count();
        let in_junction = arms != 2 && step.x.abs().max(step.y.abs()) <= road.lane;
        let paved = |ground, marking| Generated { ground, marking, object: None, ..natural };
        match from_centre_line - road.lane {
            _ if from_centre_line == 0 && !in_junction => paved(surface, Some(road.line)),
            ..=0 => paved(surface, None),
            beyond if beyond <= road.verge_width => paved(if over_water { road.bridge } else { road.verge }, None),
            // Keeps canopies off the road.
            beyond if beyond == road.verge_width + 1 => paved(natural.ground, None),
            _ => natural,
        }
    }
}
