//! The art of a cell that is an auto-tile, or lies beside one. It depends only on the cell and its eight neighbours.

use super::piece::Piece;
use crate::world::{
    AutoTiling, Behind, Catalog, Feature, Mark, Marks, Matches, Origin, PieceTable, Role, Tile, TileId, TilePos,
    marks_of,
};

/// The steps to a cell's neighbours, in the order of marks.
pub(crate) const AROUND: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// The bit of the quarter that is drawn first when a piece is drawn in parts. It stands for the tile.
const FIRST_QUARTER: u8 = 1;

/// The neighbours that touch a quarter, clockwise: a side, the corner and a side.
fn touching(quarter: usize) -> [usize; 3] {
    [2 * quarter, 2 * quarter + 1, (2 * quarter + 2) % 8]
}

/// The piece for some reduced marks: a whole one, or else one put together from quarters.
fn assemble(tile: TileId, table: &PieceTable, marks: Marks, pick: u64) -> Piece {
    let groups = table.find(marks);
    if groups == [groups[0]; 4] {
        return Piece::cell(tile, table.groups[groups[0]].pick(pick));
    }
    let origin_of = |group: usize| table.groups[group].origins[0];
    // The plain art is the first group, and may be animated where the edges are not.
    let origin = origin_of(groups.into_iter().max().unwrap_or_default());
    let shift = |to: u32, from: u32| to.wrapping_sub(from) as i16;
    let cut = groups.map(origin_of).map(|(x, y)| Some((shift(x, origin.0), shift(y, origin.1))));
    Piece { cut: Some(cut), ..Piece::cell(tile, origin) }
}

/// One quarter of the cell at `origin`. Only the first stands for the tile.
fn quarter_of(tile: TileId, origin: Origin, quarter: usize) -> Piece {
    Piece { is_border: 1 << quarter != FIRST_QUARTER, ..Piece::cell(tile, origin).only(1 << quarter) }
}

/// What a piece of a corner set covers of one of the four cells that it is centred between. `quarter` is the cell's.
fn corner_quarter(catalog: &Catalog, tile: TileId, origin: Origin, quarter: usize) -> Piece {
    let side = catalog.tileset_of(tile).map_or(0, |sheet| catalog.tilesets()[sheet].tile_size) as i16;
    let (dx, dy) = AROUND[2 * quarter + 1];
    let shift = |step: i32| if step > 0 { -(side / 2) } else { side - side / 2 };
    let mut cut = [None; 4];
    cut[quarter] = Some((shift(dx), shift(dy)));
    Piece { cut: Some(cut), is_border: true, ..Piece::cell(tile, origin) }
}

/// One cell of a tile's plain art.
fn plain(catalog: &Catalog, tile: TileId) -> Piece {
    match catalog.auto_tiling(tile) {
        Some(tiling) => assemble(tile, &tiling.table, PieceTable::FULL, 0),
        None => Piece::cell(tile, Piece::variant(catalog, tile, 0).origin),
    }
}

fn border(piece: Piece) -> Piece {
    Piece { is_border: true, ..piece }
}

/// Whether a tile can show behind the see-through edge of its neighbour.
fn is_plain_ground(catalog: &Catalog, tile: TileId) -> bool {
    let tile = catalog.tile(tile);
    tile.size.is_none() && tile.layer == catalog.layers()[catalog.ground_layer()].id
}

/// A cell of one layer, with its neighbours.
pub(crate) struct Surroundings<'a, H> {
    pub catalog: &'a Catalog,
    pub layer: usize,
    pub tile: Option<Tile>,
    /// In the order of [`AROUND`].
    pub near: [Option<TileId>; 8],
    /// The hash of the cell at a step from this one.
    pub hash: H,
}

impl<H: Fn(TilePos) -> u64> Surroundings<'_, H> {
    /// Calls `draw` with each piece of the cell, from the bottom up. `own` is its art if it is no auto-tile.
    pub fn draw(&self, own: Option<Piece>, draw: &mut impl FnMut(Piece)) {
        let id = self.tile.map(|tile| tile.id);
        let auto_tile = self.tile.and_then(|tile| Some((tile, self.catalog.auto_tiling(tile.id)?)));
        let Some((tile, tiling)) = auto_tile else {
            own.into_iter().for_each(&mut *draw);
            return self.corner_sets(|_| true, draw);
        };
        if self.near == [id; 8] && tile.pin.is_none() {
            return self.fill(tile, tiling, draw);
        }
        let around = self.near.map(|near| self.mark(tile.id, tiling, near));
        let is_see_through = tiling.behind == Behind::Neighbour;
        let is_below = |other: TileId| is_see_through && self.height(other) < self.height(tile.id);
        if is_see_through && self.is_ground() {
            self.ground_behind(around, tiling.table.matches, draw);
        }
        self.corner_sets(is_below, draw);
        let marks = match (tiling.table.matches, tile.pin) {
            (Matches::Corners, _) => Matches::Mixed.reduce(around),
            (Matches::Sides, Some(pin)) => {
                marks_of((0..4).fold(0xaa, |bits, side| bits | (pin >> side & 1) << (2 * side)), Mark::OTHER)
            }
            (matches, _) => matches.reduce(around),
        };
        if marks == PieceTable::FULL || tiling.table.matches == Matches::Corners && !is_see_through {
            self.fill(tile, tiling, draw);
        } else if tiling.table.matches == Matches::Corners {
            let inner = (0..4).map(|quarter| u8::from(marks[2 * quarter + 1] == Mark::OWN) << quarter).sum();
            draw(plain(self.catalog, tile.id).only(inner));
        } else {
            self.edge(tile, tiling, marks, draw);
        }
        self.corner_sets(|other| !is_below(other), draw);
    }

    /// Draws a roof, whose rim faces the neighbours that are left empty.
    pub fn draw_roof(&self, tile: Tile, tiling: &AutoTiling, draw: &mut impl FnMut(Piece)) {
        let around = self.near.map(|near| if near.is_some() { Mark::OWN } else { Mark::OTHER });
        // A roof ends at its walls, so a corner set cannot be drawn across its border.
        let matches = if tiling.table.matches == Matches::Sides { Matches::Sides } else { Matches::Mixed };
        match tiling.table.matches.reduce(matches.reduce(around)) {
            PieceTable::FULL => self.fill(tile, tiling, draw),
            marks => self.edge(tile, tiling, marks, draw),
        }
    }

    fn is_ground(&self) -> bool {
        self.layer == self.catalog.ground_layer()
    }

    /// The order in which auto-tiles lie on each other.
    fn height(&self, tile: TileId) -> (u8, TileId) {
        (self.catalog.auto_tiling(tile).map_or(0, |tiling| tiling.rank), tile)
    }

    fn is_see_through(&self, tile: TileId) -> bool {
        self.catalog.auto_tiling(tile).is_some_and(|tiling| tiling.behind == Behind::Neighbour)
    }

    /// What another tile is to an auto-tile. Only one of the two draws their border, and to the other it is its own.
    fn mark(&self, id: TileId, tiling: &AutoTiling, other: Option<TileId>) -> Mark {
        let Some(other) = other else { return Mark::OTHER };
        if other == id {
            return Mark::OWN;
        }
        if let Some(index) = tiling.meets.iter().position(|&met| met == other) {
            return Mark::meeting(index);
        }
        let definition = self.catalog.tile(other);
        let is_grouped =
            definition.joining_group().is_some_and(|group| self.catalog.tile(id).joining_group() == Some(group));
        let is_opening = matches!(definition.feature, Some(Feature::Door | Feature::Window | Feature::Airlock))
            && self.catalog.layers()[self.layer].role == Role::Wall;
        let draws_the_border = self.catalog.auto_tiling(other).is_some_and(|theirs| theirs.meets.contains(&id));
        if is_grouped || is_opening || draws_the_border || self.runs_under(id, other) {
            return Mark::OWN;
        }
        let is_like =
            |group| tiling.meets.iter().position(|&met| self.catalog.tile(met).joining_group() == Some(group));
        definition.joining_group().and_then(is_like).map_or(Mark::OTHER, Mark::meeting)
    }

    /// Whether a see-through ground leaves its border with another auto-tile to that one.
    fn runs_under(&self, id: TileId, other: TileId) -> bool {
        let theirs = self.catalog.auto_tiling(other).filter(|_| self.is_ground() && self.is_see_through(id));
        theirs.is_some_and(|theirs| match theirs.behind {
            Behind::Neighbour => self.height(other) > self.height(id),
            // Its edge ends in a terrain that it does not name, so nothing could be drawn behind this one's.
            _ => theirs.meets.is_empty(),
        })
    }

    /// Draws a cell that has no edge.
    fn fill(&self, tile: Tile, tiling: &AutoTiling, draw: &mut impl FnMut(Piece)) {
        let hash = (self.hash)(TilePos::ZERO);
        draw(if tiling.table.fills_with_variants {
            Piece::painted(self.catalog, tile, hash)
        } else {
            assemble(tile.id, &tiling.table, PieceTable::FULL, hash)
        });
    }

    fn edge(&self, tile: Tile, tiling: &AutoTiling, marks: Marks, draw: &mut impl FnMut(Piece)) {
        let is_rim = tiling.behind == Behind::Itself;
        if is_rim {
            self.fill(tile, tiling, draw);
        }
        let mut draw = |piece: Piece| draw(if is_rim { border(piece) } else { piece });
        let mut others = marks.into_iter().filter(|&mark| mark != Mark::OWN);
        let first = others.next();
        let piece = assemble(tile.id, &tiling.table, marks, (self.hash)(TilePos::ZERO));
        if piece.cut.is_none() || others.all(|mark| Some(mark) == first) {
            return draw(piece);
        }
        // An export holds every piece that can occur, and there are too many ways for three terrains to meet.
        for (quarter, group) in tiling.table.find(marks).into_iter().enumerate() {
            draw(quarter_of(tile.id, tiling.table.groups[group].origins[0], quarter));
        }
    }

    /// Continues the neighbouring ground under a see-through edge, quarter by quarter where the neighbours differ.
    fn ground_behind(&self, around: Marks, matches: Matches, draw: &mut impl FnMut(Piece)) {
        let shown = |tile: TileId| match self.catalog.auto_tiling(tile) {
            // Its own cells end in the terrain that it meets.
            Some(tiling) if tiling.behind != Behind::Neighbour => tiling.meets.first().copied().unwrap_or(tile),
            _ => tile,
        };
        // For each quarter at an edge, the ground beyond that edge, if there is any.
        let beyond: [Option<Option<TileId>>; 4] = std::array::from_fn(|quarter| {
            let [before, corner, after] = touching(quarter);
            let outside = [before, after, corner].into_iter().filter(|&index| around[index] != Mark::OWN);
            let mut outside = outside.filter(|&index| matches != Matches::Sides || index != corner).peekable();
            outside.peek()?;
            let grounds = outside.filter_map(|index| self.near[index]).map(shown);
            let grounds = grounds.filter(|&tile| is_plain_ground(self.catalog, tile));
            // A corner set draws its own edge over what lies lower still.
            Some(grounds.min_by_key(|&tile| self.is_see_through(tile) && self.is_corner_set(tile)))
        });
        let Some(first) = beyond.into_iter().flatten().next() else { return };
        let grounds = beyond.map(|ground| ground.unwrap_or(first));
        if grounds == [first; 4] {
            return first.into_iter().for_each(|tile| draw(border(plain(self.catalog, tile))));
        }
        for (quarter, ground) in grounds.into_iter().enumerate() {
            ground.into_iter().for_each(|tile| draw(border(plain(self.catalog, tile)).only(1 << quarter)));
        }
    }

    fn is_corner_set(&self, tile: TileId) -> bool {
        self.catalog.auto_tiling(tile).is_some_and(|tiling| tiling.table.matches == Matches::Corners)
    }

    /// Draws the part of this cell that the corner sets round it cover, for those that pass a test.
    fn corner_sets(&self, is_wanted: impl Fn(TileId) -> bool, draw: &mut impl FnMut(Piece)) {
        let id = self.tile.map(|tile| tile.id);
        if !self.catalog.has_corner_sets() || self.near == [id; 8] {
            return;
        }
        // An opaque piece covers half a cell, which would hide a shore or the floor of a room.
        let may_cover = id.is_none_or(|id| {
            self.is_corner_set(id) || self.catalog.auto_tiling(id).is_none() && !self.catalog.tile(id).indoor
        });
        for quarter in 0..4 {
            // The four cells round the corner, clockwise from north-east. This cell is opposite its quarter.
            let [before, corner, after] = touching(quarter).map(|index| self.near[index]);
            let mut cells = [corner, after, id, before];
            cells.rotate_right(quarter);
            let mut sets: [_; 4] = std::array::from_fn(|at| {
                let tile = cells[at].filter(|&tile| self.is_corner_set(tile) && !cells[..at].contains(&Some(tile)))?;
                let tiling = self.catalog.auto_tiling(tile)?;
                let mut marks = PieceTable::FULL;
                (0..4).for_each(|at| marks[2 * at + 1] = self.mark(tile, tiling, cells[at]));
                // Of two opaque pieces, the one that has art for this cell's terrain must be on top.
                let knows_cell = Some(tile) == id || id.is_some_and(|id| tiling.meets.contains(&id));
                let is_opaque = tiling.behind == Behind::Nothing;
                let order = (!is_opaque, is_opaque && knows_cell, self.height(tile));
                let is_drawn = marks != PieceTable::FULL && is_wanted(tile) && (knows_cell || !is_opaque || may_cover);
                is_drawn.then_some((order, tile, tiling, marks))
            });
            sets.sort_by_key(|set| set.map(|(order, ..)| order));
            let (dx, dy) = AROUND[2 * quarter + 1];
            for (_, tile, tiling, marks) in sets.into_iter().flatten() {
                let group = tiling.table.find(marks)[(quarter + 2) % 4];
                // All four cells must pick the same piece, so the south-eastern one decides.
                let origin = tiling.table.groups[group].pick((self.hash)(TilePos::new(dx.max(0), dy.max(0))));
                draw(corner_quarter(self.catalog, tile, origin, quarter));
            }
        }
    }
}

/// Every piece that auto-tiles can draw, for an export to hold. Some are listed twice.
#[cfg(feature = "editor")]
pub(crate) fn possible_pieces(catalog: &Catalog) -> impl Iterator<Item = Piece> {
    let tiles = || catalog.tiles().map(|(id, _)| id);
    let shows_ground =
        tiles().filter_map(|id| catalog.auto_tiling(id)).any(|tiling| tiling.behind == Behind::Neighbour);
    let grounds = tiles().filter(move |&id| shows_ground && is_plain_ground(catalog, id));
    let grounds = grounds.map(|id| border(plain(catalog, id)));
    let grounds = grounds.flat_map(|ground| [ground].into_iter().chain((0..4).map(move |at| ground.only(1 << at))));
    tiles().flat_map(|id| pieces_of(catalog, id)).chain(grounds)
}

#[cfg(feature = "editor")]
fn pieces_of(catalog: &Catalog, tile: TileId) -> Vec<Piece> {
    let mut all = Vec::new();
    let Some(tiling) = catalog.auto_tiling(tile) else { return all };
    let table = &tiling.table;
    let origins = || table.groups.iter().flat_map(|group| &group.origins).copied();
    let mut edges: Vec<_> = origins().map(|origin| Piece::cell(tile, origin)).collect();
    for outside in [Mark::OTHER].into_iter().chain((0..tiling.meets.len()).map(Mark::meeting)) {
        let arrangements = (0..=u8::MAX).map(|bits| table.matches.reduce(marks_of(bits, outside)));
        edges.extend(arrangements.map(|marks| assemble(tile, table, marks, 0)));
    }
    if table.matches == Matches::Corners {
        all.extend(origins().flat_map(|origin| (0..4).map(move |at| corner_quarter(catalog, tile, origin, at))));
        all.extend((0..15).filter(|_| tiling.behind == Behind::Neighbour).map(|bits| plain(catalog, tile).only(bits)));
    } else if !tiling.meets.is_empty() {
        edges.extend(origins().flat_map(|origin| (0..4).map(move |quarter| quarter_of(tile, origin, quarter))));
    }
    if tiling.behind == Behind::Itself {
        all.extend(edges.iter().copied().map(border));
    }
    all.extend(edges);
    all
}
