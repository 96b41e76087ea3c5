//! The canvas's pan and zoom. Zooming eases, about the point under the pointer.

use egui::{Pos2, Rect, pos2, vec2};
use glam::DVec2;

use crate::world::{TilePos, TileRect, World, WorldSize};

/// Points to a tile.
const CLOSEST: f64 = 160.0;
const OPENING_SCALE: f64 = 7.0;
/// How quickly a zoom arrives, per second.
const EASING: f64 = 18.0;

pub struct Camera {
    /// In tiles. It is not wrapped round the world's edge during a drag, or the drag would jump.
    pub centre: DVec2,
    pub rect: Rect,
    size: WorldSize,
    scale: f64,
    goal_scale: f64,
    /// The point of the screen that stays put while the zoom eases.
    anchor: Option<Pos2>,
    goal_centre: Option<DVec2>,
    /// An area to show as soon as the canvas's size is known.
    opening: Option<TileRect>,
}

impl Camera {
    pub fn new(world: &World) -> Self {
        let centre = world.header().start.centre();
        let size = world.size();
        Self {
            centre,
            size,
            rect: Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0)),
            scale: OPENING_SCALE,
            goal_scale: OPENING_SCALE,
            anchor: None,
            goal_centre: None,
            opening: None,
        }
    }

    /// Points to a tile.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn to_screen(&self, point: DVec2) -> Pos2 {
        let step = ((point - self.centre) * self.scale).as_vec2();
        self.rect.center() + vec2(step.x, step.y)
    }

    /// The world wraps, so a point has many places on screen. This is the one nearest to the middle.
    pub fn nearest_on_screen(&self, point: DVec2) -> Pos2 {
        self.to_screen(self.centre + self.size.point_delta(self.centre, point))
    }

    pub fn to_world(&self, at: Pos2) -> DVec2 {
        let step = at - self.rect.center();
        self.centre + DVec2::new(step.x.into(), step.y.into()) / self.scale
    }

    pub fn screen_rect(&self, tiles: TileRect) -> Rect {
        Rect::from_min_max(self.to_screen(tiles.min.corner()), self.to_screen(tiles.max.corner()))
    }

    pub fn visible(&self) -> TileRect {
        TileRect::spanning(
            TilePos::under(self.to_world(self.rect.min)),
            TilePos::under(self.to_world(pos2(self.rect.right(), self.rect.bottom()))),
        )
    }

    /// Each place on screen where an area shows. There can be several, because the world wraps.
    pub fn appearances(&self, tiles: TileRect) -> impl Iterator<Item = Rect> {
        self.size.shifts(tiles, self.visible()).map(move |shift| self.screen_rect(tiles.moved(shift)))
    }

    fn fitting(&self, area: TileRect) -> f64 {
        (f64::from(self.rect.width()) / f64::from(area.size().width))
            .min(f64::from(self.rect.height()) / f64::from(area.size().height))
    }

    fn allowed(&self, scale: f64) -> f64 {
        scale.min(CLOSEST).max(self.fitting(self.size.tiles().rect()).max(1e-3) * 0.8)
    }

    pub fn pan(&mut self, by: egui::Vec2) {
        self.centre -= DVec2::new(by.x.into(), by.y.into()) / self.scale;
        self.goal_centre = None;
    }

    pub fn zoom_by(&mut self, factor: f64, anchor: Option<Pos2>) {
        self.goal_scale = self.allowed(self.goal_scale * factor);
        self.anchor = anchor;
        self.goal_centre = None;
    }

    pub fn look_at(&mut self, point: DVec2) {
        self.goal_centre = Some(point);
        self.anchor = None;
    }

    /// Starts moving and zooming until an area fills the given share of the canvas.
    pub fn frame(&mut self, area: TileRect, share: f64) {
        self.goal_scale = self.allowed((self.fitting(area) * share).min(64.0));
        self.look_at(area.middle());
    }

    pub fn jump_to(&mut self, centre: DVec2, scale: f64) {
        self.centre = centre;
        self.scale = self.allowed(scale);
        self.goal_scale = self.allowed(scale);
    }

    pub fn open_on(&mut self, area: TileRect) {
        self.opening = Some(area);
    }

    pub fn is_moving(&self) -> bool {
        self.scale != self.goal_scale || self.goal_centre.is_some() || self.opening.is_some()
    }

    /// Moves on by some seconds, and says whether it is still moving.
    pub fn advance(&mut self, rect: Rect, seconds: f32, may_wrap: bool) -> bool {
        self.rect = rect;
        let mut left = (-EASING * f64::from(seconds.min(0.1))).exp();
        if let Some(area) = self.opening.take() {
            self.frame(area, 1.0);
            left = 0.0;
        }
        let anchor = self.anchor.unwrap_or(rect.center());
        let held = self.to_world(anchor);
        let ratio = (self.scale / self.goal_scale).powf(left);
        self.scale = if (ratio - 1.0).abs() < 0.004 { self.goal_scale } else { self.goal_scale * ratio };
        self.centre += held - self.to_world(anchor);
        if let Some(goal) = self.goal_centre {
            let way = self.size.point_delta(self.centre, goal);
            let has_arrived = way.length() * left * self.goal_scale < 0.5;
            self.centre += if has_arrived { way } else { way * (1.0 - left) };
            self.goal_centre = self.goal_centre.filter(|_| !has_arrived);
        }
        if may_wrap {
            self.centre = self.size.wrap_point(self.centre);
        }
        self.is_moving()
    }
}
