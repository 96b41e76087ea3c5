//! A chunk's buildings as solid shapes: what flyers hit, what casts shadows, and where the outer walls run.

use crate::world::{CELLS, CHUNK, Chunk, Floor, Height, Role, TilePos, cell_index};

/// Which way a wall faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Toward smaller y.
    North,
    /// Toward greater x.
    East,
    /// Toward greater y.
    South,
    /// Toward smaller x.
    West,
}

impl Side {
    /// Every side, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The step out of the building.
    pub const fn outward(self) -> TilePos {
        match self {
            Self::North => TilePos::new(0, -1),
            Self::East => TilePos::new(1, 0),
            Self::South => TilePos::new(0, 1),
            Self::West => TilePos::new(-1, 0),
        }
    }

    /// The step along the wall: east or south.
    pub const fn along(self) -> TilePos {
        TilePos::new(self.outward().y.abs(), self.outward().x.abs())
    }
}

/// A straight stretch of one building's outer wall, on one storey and within one chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WallRun {
    /// Which way it faces.
    pub side: Side,
    /// Its first cell, relative to the chunk's corner.
    pub start: TilePos,
    /// Its length in tiles, eastward or southward from `start`.
    pub length: i32,
    /// The height of the ground that it stands on.
    pub ground: Height,
}

/// A chunk's buildings as solid shapes: for each cell, which floors from the street up are indoors, and which are roofs
/// or outdoor ground.
#[derive(Clone, Debug, Default)]
pub struct Massing {
    solid: Vec<u64>,
    surface: Vec<u64>,
    solid_floors: u64,
    surface_floors: u64,
}

fn bit(floor: Floor) -> u64 {
    u32::try_from(floor.number()).map_or(0, |number| 1 << number)
}

fn mask_at(masks: &[u64], local: TilePos) -> u64 {
    cell_index(local).and_then(|cell| masks.get(cell)).copied().unwrap_or(0)
}

impl Massing {
    /// Works out the shapes of a chunk's buildings.
    pub fn of(chunk: &Chunk) -> Self {
        if chunk.floors().all(|(floor, _)| floor <= Floor::STREET)
            && chunk.floors().all(|(_, tiles)| !tiles.has_interior())
        {
            return Self::default();
        }
        let mut massing = Self { solid: vec![0; CELLS], surface: vec![0; CELLS], ..Self::default() };
        let catalog = chunk.catalog();
        let floors: Vec<_> = chunk.floors().filter(|&(floor, _)| floor >= Floor::STREET).collect();
        let mut last_interiors = vec![0; CELLS];
        for &(floor, tiles) in &floors {
            let grounds = Vec::from_iter(catalog.layers_with(Role::Ground).filter(|&layer| tiles.uses(layer)));
            Chunk::WITH_APRON.tiles().enumerate().for_each(|(cell, local)| {
                let below = &mut last_interiors[cell];
                if tiles.is_interior(local) {
                    // An atrium, which is a hole between two interiors, is inside the building too.
                    massing.solid[cell] |= if *below == 0 { 0 } else { bit(floor) - *below } | bit(floor);
                    *below = bit(floor);
                } else if tiles.roofing(local).is_some()
                    || grounds.iter().any(|&layer| tiles.tile(layer, local).is_some())
                {
                    massing.surface[cell] |= bit(floor);
                    *below = 0;
                }
            });
        }
        for (&solid, surface) in massing.solid.iter().zip(&mut massing.surface) {
            // A room with a walkway somewhere above it gets no automatic roof. Count its top as a surface anyway, so
            // that its inside does not show from the air.
            let lids = (solid << 1) & !solid;
            *surface |= lids & (u64::MAX >> surface.leading_zeros().min(63));
            massing.solid_floors |= solid;
            massing.surface_floors |= *surface;
        }
        // Large art can hang over a chunk that has nothing else on its floor.
        for &(floor, tiles) in &floors {
            massing.surface_floors |=
                if tiles.large_tiles().iter().all(|large| large.is_indoors) { 0 } else { bit(floor) };
        }
        massing
    }

    /// Whether a storey is inside a building at a cell.
    pub fn is_solid(&self, floor: Floor, local: TilePos) -> bool {
        mask_at(&self.solid, local) & bit(floor) != 0
    }

    /// Whether any cell of a floor is inside a building.
    pub fn has_solid(&self, floor: Floor) -> bool {
        self.solid_floors & bit(floor) != 0
    }

    /// Whether a floor has a roof or outdoor ground at a cell.
    pub fn is_surface(&self, floor: Floor, local: TilePos) -> bool {
        if self.surface.is_empty() { floor == Floor::STREET } else { mask_at(&self.surface, local) & bit(floor) != 0 }
    }

    /// Whether any cell of a floor has a roof or outdoor ground.
    pub fn has_surface(&self, floor: Floor) -> bool {
        floor == Floor::STREET || self.surface_floors & bit(floor) != 0
    }

    #[cfg(feature = "frames")]
    pub(crate) fn is_same_at(&self, other: &Self, local: TilePos) -> bool {
        let column = |of: &Self| (of.surface.is_empty(), mask_at(&of.solid, local), mask_at(&of.surface, local));
        column(self) == column(other)
    }

    /// A cell's storeys that are inside a building, and its floors that have a surface, as a bit for each floor.
    #[cfg(feature = "frames")]
    pub(crate) fn column(&self, local: TilePos) -> (u64, u64) {
        (mask_at(&self.solid, local), mask_at(&self.surface, local))
    }

    /// The highest level that anything reaches at a cell.
    pub fn skyline(&self, local: TilePos) -> Floor {
        Floor::level(((mask_at(&self.solid, local) << 1) | mask_at(&self.surface, local) | 1).ilog2() as i32)
    }

    /// The highest level that anything reaches.
    pub fn highest(&self) -> Floor {
        Floor::level(((self.solid_floors << 1) | self.surface_floors | 1).ilog2() as i32)
    }

    /// The storey that a flyer at an altitude could hit. Exactly level with a roof, it still hits the storey under that
    /// roof.
    pub fn storey_at(altitude: f32) -> Floor {
        Floor::level((altitude.ceil() as i32 - 1).max(0))
    }

    /// Whether a flyer would hit a building at a cell.
    pub fn is_obstacle(&self, altitude: f32, local: TilePos) -> bool {
        self.is_solid(Self::storey_at(altitude), local)
    }

    /// The outer walls of one storey, as straight runs. `chunk` must be the chunk that this was made from.
    pub fn outer_walls(&self, chunk: &Chunk, floor: Floor) -> Vec<WallRun> {
        let mut runs: Vec<WallRun> = Vec::new();
        let owner = |local| chunk.floor(floor).and_then(|tiles| tiles.owner(local));
        for side in Side::ALL {
            let along = side.along();
            for (line, step) in (0..CHUNK).flat_map(|line| (0..CHUNK).map(move |step| (line, step))) {
                let local = if along.x == 1 { TilePos::new(step, line) } else { TilePos::new(line, step) };
                if !self.is_solid(floor, local) || self.is_solid(floor, local + side.outward()) {
                    continue;
                }
                let ground = chunk.height(local);
                let continues = |run: &WallRun| {
                    let end = run.start.offset(along.x * run.length, along.y * run.length);
                    (run.side, end, run.ground, owner(run.start)) == (side, local, ground, owner(local))
                };
                match runs.last_mut() {
                    Some(run) if continues(run) => run.length += 1,
                    _ => runs.push(WallRun { side, start: local, length: 1, ground }),
                }
            }
        }
        runs
    }
}
