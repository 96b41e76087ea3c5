//! One thing that an audit has found.

use crate::check::Rule;
use crate::qa::ViewArguments;
use crate::qa::estimate::Blame;
use crate::scene::{DepthRules, View};
use crate::world::{Floor, Settings, Spot, TilePos, TileRect, WaiverId, WorldSize};

/// The size of a picture that no target decides. It is that of `skywright render`.
pub const SCREEN: [u32; 2] = [1280, 720];
/// How far above a fault the camera is, in floors.
const CLOSE_UP: f32 = 2.0;

#[derive(Clone)]
pub struct Finding {
    pub rule: Rule,
    /// What waivers and baselines know it by: an id, or a cause and a tile, as in `default/entities/person@120,88`.
    pub object: String,
    pub message: String,
    /// The view that shows it best.
    pub view: View,
    pub screen: [u32; 2],
    /// For a pop, the view on its other side. For a view in a fade, the same place before that begins.
    pub second_view: Option<View>,
    /// Where it is, or the places from which it shows. They are wrapped.
    pub areas: Vec<TileRect>,
    pub estimate_ms: Option<f32>,
    pub blame: Vec<Blame>,
    /// Its waiver, with the reason.
    pub waiver: Option<(WaiverId, String)>,
}

/// A view from over a tile, with no taxi to hide what is there.
pub fn view_over(tile: TilePos, altitude: f32) -> View {
    View { avatar: false, ..View::new(tile.centre(), altitude) }
}

/// The object of a finding that has no id, and is known by its cause and a tile in it.
pub fn object_at(cause: &str, tile: TilePos) -> String {
    format!("{cause}@{},{}", tile.x, tile.y)
}

fn cause_and_tile(object: &str) -> Option<(&str, TilePos)> {
    let (cause, tile) = object.rsplit_once('@')?;
    Some((cause, crate::qa::parse::tile(tile).ok()?))
}

impl Finding {
    pub fn new(rule: Rule, object: String, message: String, view: View) -> Self {
        Self {
            rule,
            object,
            message,
            areas: vec![TileRect::single(TilePos::under(view.position))],
            view,
            screen: SCREEN,
            second_view: None,
            estimate_ms: None,
            blame: Vec::new(),
            waiver: None,
        }
    }

    /// One that is seen from just above a spot. Where flight does not reach, it is seen on foot.
    pub fn at(rule: Rule, object: String, message: String, spot: Spot, settings: &Settings) -> Self {
        let level = spot.floor.number() as f32;
        let ceiling = DepthRules(settings).ceiling();
        let view = if spot.floor >= Floor::STREET && level < ceiling {
            view_over(spot.at, (level + CLOSE_UP).min(ceiling))
        } else {
            View { footing: 1.0, ..view_over(spot.at, level) }
        };
        Self::new(rule, object, message, view)
    }

    pub fn tile(&self) -> TilePos {
        TilePos::under(self.view.position)
    }

    /// The flags with which `skywright render` draws one of its views.
    pub fn flags(&self, view: &View) -> String {
        ViewArguments::sized_flags(view, self.screen)
    }

    /// Whether a waiver or an earlier finding is about this. One without an id may have moved or grown since, and is
    /// still meant while it has the same cause and covers the same tile.
    pub fn is(&self, rule: &str, object: &str, size: WorldSize) -> bool {
        let is_same_place = || {
            let ((ours, _), (theirs, tile)) = cause_and_tile(&self.object).zip(cause_and_tile(object))?;
            Some(ours == theirs && self.areas.iter().any(|&area| size.overlaps(area, TileRect::single(tile))))
        };
        self.rule.name() == rule && (self.object == object || is_same_place() == Some(true))
    }
}
