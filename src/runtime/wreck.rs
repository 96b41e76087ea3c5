//! Breaking a vessel that has crashed. The same seed breaks it in the same way, so a save holds none of this.

use std::sync::Arc;

use glam::DVec2;

use crate::world::{
    Catalog, Cell, Content, Feature, Floor, Key, Prefab, Role, Storey, TilePos, TileRect, TileSize, hash,
};

/// Tiles across a blotch of damage.
const BLOTCH: f64 = 5.0;
/// The damage above which the lowest deck is burnt out.
const BURNT: f64 = 0.5;
/// How much less damage each higher deck stands. So no deck outlasts the one that holds it up.
const FRAILTY: f64 = 0.11;
/// The damage above which not even a stump of a wall is left.
const RAZED: f64 = 0.95;
/// Where the hull snaps, as shares of its length from the bow.
const BREAKS: [f64; 2] = [0.36, 0.68];
/// The most tiles by which the burnt ground reaches beyond the hull.
const SCORCH_REACH: i32 = 3;

/// How badly each tile of a hull is hit.
struct Damage {
    seed: u64,
    size: TileSize,
}

impl Damage {
    /// A number from 0 to 1 for a tile, which differs for each purpose.
    fn chance(&self, purpose: u64, at: TilePos) -> f64 {
        hash::unit(hash::at(self.seed ^ hash::mix(purpose), at))
    }

    /// The same, changing smoothly from tile to tile.
    fn blotches(&self, purpose: u64, at: TilePos) -> f64 {
        let point = at.centre() / BLOTCH;
        let (node, DVec2 { x, y }) = (TilePos::under(point), point.fract_gl());
        let row =
            |dy| self.chance(purpose, node.offset(0, dy)) * (1.0 - x) + self.chance(purpose, node.offset(1, dy)) * x;
        row(0) * (1.0 - y) + row(1) * y
    }

    /// It is about 1 where the hull has snapped, and high at the bow, which hit first.
    fn at(&self, at: TilePos) -> f64 {
        let length = f64::from(self.size.height);
        let along = at.centre().y + 6.0 * (self.blotches(1, at) - 0.5);
        let from_a_break = BREAKS.iter().map(|share| (along - share * length).abs()).fold(f64::MAX, f64::min);
        let bow = (1.0 - along / (0.25 * length)).max(0.0);
        (0.62 * self.blotches(2, at) + 0.7 * bow).max(1.15 - from_a_break / 3.5)
    }

    fn spares(&self, deck: Floor, at: TilePos) -> bool {
        self.at(at) <= BURNT - FRAILTY * f64::from(deck.number().max(0))
    }
}

/// Whether a floor has anything on a tile.
pub(super) fn is_built(content: &Content, floor: Floor, at: TilePos) -> bool {
    content.floors.get(&floor).is_some_and(|storey| storey.layers.values().any(|grid| grid.get(at).is_some()))
}

/// Takes from a deck whatever the crash destroys. Where the lowest has burnt out, stumps of its walls are left.
fn tear(storey: &mut Storey, deck: Floor, damage: &Damage, catalog: &Catalog) {
    for (layer, grid) in &mut storey.layers {
        let role = catalog.layer_index(layer.as_str()).map(|index| catalog.layers()[index].role);
        let leaves_stumps = deck == Floor::STREET && role == Some(Role::Wall);
        let is_stump =
            |at| leaves_stumps && damage.at(at) < RAZED && damage.blotches(3, at) + damage.chance(4, at) < 1.2;
        *grid = grid.mapped(|at, cell| (damage.spares(deck, at) || is_stump(at)).then(|| (at, cell.clone())));
    }
    Arc::make_mut(&mut storey.entities).retain(|_, entity| damage.spares(deck, entity.at));
    Arc::make_mut(&mut storey.placements).retain(|_, placement| damage.spares(deck, placement.at));
}

/// What is left of a hull that has no sky tiles. It lies on [scorched ground](Feature::Scorch) among
/// [debris](Feature::Debris), if the project has such tiles.
pub(super) fn wreck_of(hull: &Prefab, catalog: &Catalog, seed: u64) -> Prefab {
    let damage = Damage { seed, size: hull.size };
    let mut wreck = hull.clone();
    wreck.content.floors.iter_mut().for_each(|(&deck, storey)| tear(storey, deck, &damage, catalog));

    let with_feature = |feature| catalog.tiles().map(|(_, tile)| tile).find(|tile| tile.feature == Some(feature));
    let (scorch, debris) = (with_feature(Feature::Scorch), with_feature(Feature::Debris));
    let ground_layer = &catalog.layers()[catalog.ground_layer()].id;
    for at in hull.size.rect().tiles() {
        let was_built = |at| is_built(&hull.content, Floor::STREET, at);
        let reach = (1.0 + f64::from(SCORCH_REACH) * damage.blotches(5, at)).powi(2);
        let around = TileRect::single(at).grown(SCORCH_REACH).tiles();
        let is_near = around.filter(|near| near.centre().distance_squared(at.centre()) <= reach).any(was_built);
        if !is_near || was_built(at) && damage.spares(Floor::STREET, at) {
            continue;
        }
        let is_bare = !is_built(&wreck.content, Floor::STREET, at);
        let has_debris = is_bare && damage.chance(6, at) < if was_built(at) { 0.4 } else { 0.15 };
        let layers = &mut wreck.content.floors.entry(Floor::STREET).or_default().layers;
        let mut put = |layer: &Key, key: &Key| {
            layers.entry(layer.clone()).or_default().set(at, Some(Cell::tile(key.clone())));
        };
        scorch.iter().for_each(|scorch| put(ground_layer, &scorch.key));
        debris.iter().filter(|_| has_debris).for_each(|debris| put(&debris.layer, &debris.key));
    }
    wreck
}
