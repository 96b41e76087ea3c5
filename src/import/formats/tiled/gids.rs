//! The numbers by which a map names its tiles.

use crate::export::formats::tiled::GID_FLIPS;
use crate::import::model::TileRef;
use crate::world::Orientation;

/// The first gid of each tileset that a map or a template lists, with its index among the map's tilesets.
#[derive(Default)]
pub struct Gids(pub Vec<(u32, usize)>);

impl Gids {
    /// A gid without its three flips, or the fourth flag, which only a hexagonal map uses. 0 is an empty cell.
    pub fn number(gid: u32) -> u32 {
        gid & 0x0fff_ffff
    }

    pub fn tile(&self, gid: u32) -> Option<TileRef> {
        let number = Some(Self::number(gid)).filter(|&number| number != 0)?;
        let &(first, tileset) =
            self.0.iter().filter(|&&(first, _)| first <= number).max_by_key(|&&(first, _)| first)?;
        let orientation = Orientation::from_flips(GID_FLIPS.map(|bit| gid & bit != 0));
        Some(TileRef { tileset, id: number - first, orientation })
    }

    pub fn tilesets(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&(_, tileset)| tileset)
    }
}
