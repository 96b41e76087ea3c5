//! Drawing and dragging collision shapes over a tile's enlarged art.

use egui::{Color32, CursorIcon, PointerButton, Pos2, Rect, Response, Sense, Shape, StrokeKind, Ui, Vec2, vec2};
use glam::DVec2;
use lucide_icons::Icon;

use super::gesture::{self, Gesture, Handle};
use crate::edit::command::batch::Batch;
use crate::edit::commands;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};
use crate::world::{CollisionShape, Key, TileDef, Tileset};

/// Points within which the pointer catches a handle.
const HANDLE_REACH: f32 = 8.0;
/// Points that are left round the art when it is fitted.
const MARGIN: f32 = 20.0;
const ZOOMS: std::ops::RangeInclusive<f32> = 1.0..=16.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Select,
    Rectangle,
    Ellipse,
    Polygon,
}

const TOOLS: [(Tool, Icon, &str, &str); 4] = [
    (
        Tool::Select,
        Icon::MousePointer2,
        "Select a shape",
        "Drag a shape or its handles. Right-click deletes a shape, or a polygon's corner.",
    ),
    (Tool::Rectangle, Icon::Square, "Draw a rectangle", "Drag over the art to draw a rectangle."),
    (Tool::Ellipse, Icon::Circle, "Draw an ellipse", "Drag over the art to draw an ellipse."),
    (Tool::Polygon, Icon::Pentagon, "Draw a polygon", "Click each corner, and then the first or the last one again."),
];

/// Where the art is on screen.
#[derive(Clone, Copy)]
struct View {
    corner: Pos2,
    /// Points to a pixel.
    scale: f32,
    /// The art's size in pixels.
    art: DVec2,
}

impl View {
    fn point(self, pixel: DVec2) -> Pos2 {
        self.corner + vec2(pixel.x as f32, pixel.y as f32) * self.scale
    }

    fn pixel(self, at: Pos2) -> DVec2 {
        let within = (at - self.corner) / self.scale;
        DVec2::new(within.x.into(), within.y.into())
    }

    /// The nearest corner of a pixel of the art.
    fn snapped(self, at: Pos2) -> DVec2 {
        self.pixel(at).round().clamp(DVec2::ZERO, self.art)
    }
}

/// New shapes, and the start of their step in History.
type Change = (&'static str, Vec<CollisionShape>);

#[derive(Default)]
pub struct CollisionEditor {
    is_open: bool,
    tool: Tool,
    /// The tile that the rest is about.
    tile: Option<Key>,
    chosen: Option<usize>,
    gesture: Option<Gesture>,
    /// The corners of the polygon that is being drawn.
    corners: Vec<DVec2>,
    /// How much larger than fitted the art is, if the user has zoomed.
    zoom: Option<f32>,
    pan: Vec2,
}

impl CollisionEditor {
    /// Drops what is being drawn, or else closes. Says whether it was open.
    pub fn escape(&mut self) -> bool {
        let was_open = self.is_open;
        self.is_open &= self.gesture.take().is_some() | !std::mem::take(&mut self.corners).is_empty();
        was_open
    }

    /// The section of the settings.
    pub fn rows(&mut self, ui: &mut Ui, tile: &TileDef) {
        widgets::section(ui, "Collision shapes");
        ui.horizontal(|ui| {
            let label = if tile.collision.is_empty() { "Draw shapes" } else { "Edit shapes" };
            self.is_open ^= ui.add(egui::Button::new(label).selected(self.is_open)).clicked();
            ui.weak(widgets::counted(tile.collision.len(), "shape"));
        });
        let walking = match (tile.solid, tile.collision.is_empty()) {
            (false, false) => "It is not Solid, so walkers and routes pass through these shapes.",
            _ => "Walking and routes go by whole cells, and only Solid blocks those.",
        };
        widgets::advice(ui, &format!("For your game's own physics. {walking}"));
    }

    /// Shows the editor in the space that is left, if it is open on a tile, and says whether it is.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, tileset: &Tileset, chosen: &[Key]) -> bool {
        let tiles: Vec<_> =
            chosen.iter().filter_map(|key| tileset.tiles.iter().find(|tile| tile.key == *key)).collect();
        let Some(&tile) = tiles.first().filter(|_| self.is_open) else {
            *self = Self::default();
            return false;
        };
        if self.tile.as_ref() != Some(&tile.key) {
            let tool = if tile.collision.is_empty() { Tool::Rectangle } else { Tool::Select };
            *self = Self { is_open: true, tool, tile: Some(tile.key.clone()), ..Self::default() };
        }
        self.chosen = self.chosen.filter(|&index| index < tile.collision.len());
        let deletion = self.toolbar(ui, &tile.collision);

        let id = workspace.editor.world().catalog().tile_id(tile.key.as_str());
        let art = workspace.graphics.icon(id).clone();
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::click_and_drag());
        let view = self.navigate(ui, &response, art.size_vec2());
        let picture = Rect::from_min_max(view.corner, view.point(view.art));
        let named = ui.interact(picture.intersect(response.rect), response.id.with("art"), Sense::hover());
        named.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Enlarged art"));
        let painter = ui.painter_at(response.rect);
        painter.rect_filled(response.rect, theme::RADIUS, theme::BACKDROP);
        painter.rect_filled(picture, 0, theme::HOVERED);
        painter.image(art.id(), picture, widgets::WHOLE_TEXTURE, Color32::WHITE);
        let side = f64::from(tileset.tile_size);
        for cell in tile.blocked_cells() {
            let corner = cell.corner() * side - glam::IVec2::from(tile.offset).as_dvec2();
            let square = Rect::from_min_max(view.point(corner), view.point(corner + side));
            painter.rect_stroke(square, 0, (1.5, theme::BLOCKED.to_opaque()), StrokeKind::Inside);
        }

        let (shapes, change) = self.follow(ui, &response, view, &tile.collision);
        self.draw(&painter, view, &shapes, response.hover_pos());
        if let Some((verb, shapes)) = change.or(deletion) {
            let edit = |&old: &&TileDef| {
                let new = TileDef { collision: shapes.clone(), ..old.clone() };
                commands::EditTile::between(old.key.clone(), None, old, &new)
            };
            let what = if tiles.len() == 1 { tile.name.clone() } else { format!("{} tiles", tiles.len()) };
            let outcome = workspace.editor.run(&format!("{verb} {what}"), tiles.iter().map(edit).collect::<Batch>());
            workspace.notices.report(outcome);
        }
        true
    }

    fn toolbar(&mut self, ui: &mut Ui, shapes: &[CollisionShape]) -> Option<Change> {
        let mut deletion = None;
        ui.horizontal_wrapped(|ui| {
            for (tool, icon, name, _) in TOOLS {
                if widgets::icon_button(ui, icon, name, "", self.tool == tool).clicked() {
                    self.tool = tool;
                    self.corners.clear();
                }
            }
            let delete = |ui: &mut Ui| widgets::icon_button(ui, Icon::Trash2, "Delete the shape", "", false);
            if ui.add_enabled_ui(self.chosen.is_some(), delete).inner.clicked() {
                deletion = self.chosen.map(|index| self.delete(shapes, index));
            }
            self.is_open &= !ui.button("Back to the sheet").clicked();
        });
        let hint = TOOLS.iter().find(|(tool, ..)| *tool == self.tool).map_or("", |&(.., hint)| hint);
        // One line, so that the art keeps its place when the tool changes.
        ui.add(egui::Label::new(egui::RichText::new(hint).color(theme::TEXT_WEAK)).truncate());
        deletion
    }

    fn delete(&mut self, shapes: &[CollisionShape], index: usize) -> Change {
        self.chosen = None;
        ("Delete a collision shape of", [&shapes[..index], &shapes[index + 1..]].concat())
    }

    /// Zooms with the wheel and pans with the middle button.
    fn navigate(&mut self, ui: &Ui, response: &Response, art: Vec2) -> View {
        let fitted = ((response.rect.size() - Vec2::splat(2.0 * MARGIN)) / art).min_elem().max(0.01);
        let fitted = if fitted > 1.0 { fitted.floor() } else { fitted };
        let before = self.zoom.unwrap_or(1.0);
        if let Some(at) = response.hover_pos() {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 130.0).exp2());
            let zoom = (before * factor).clamp(*ZOOMS.start(), *ZOOMS.end());
            let still = at - response.rect.center();
            self.pan = still + (self.pan - still) * zoom / before;
            self.zoom = Some(zoom);
        }
        if response.dragged_by(PointerButton::Middle) {
            self.pan += response.drag_delta();
        }
        let scale = fitted * self.zoom.unwrap_or(1.0);
        let slack = ((art * scale - response.rect.size()) / 2.0 + Vec2::splat(MARGIN)).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-slack, slack);
        let corner = (response.rect.center() + self.pan - art * scale / 2.0).round();
        View { corner, scale, art: DVec2::new(art.x.into(), art.y.into()) }
    }

    fn handle_at(&self, view: View, shapes: &[CollisionShape], at: Pos2) -> Option<(usize, Handle)> {
        let index = self.chosen.filter(|_| self.tool == Tool::Select)?;
        let near = gesture::handles(shapes.get(index)?)
            .into_iter()
            .map(|(handle, pixel)| (handle, view.point(pixel).distance(at)));
        let nearest = near.filter(|&(_, distance)| distance <= HANDLE_REACH).min_by(|a, b| a.1.total_cmp(&b.1));
        Some((index, nearest?.0))
    }

    /// The shapes as they look now, and the change to make, if the pointer has just finished one.
    fn follow(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: View,
        shapes: &[CollisionShape],
    ) -> (Vec<CollisionShape>, Option<Change>) {
        let shape_at = |at: Pos2| shapes.iter().rposition(|shape| shape.contains(view.pixel(at)));
        let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) else { return (shapes.to_vec(), None) };
        let handle = self.handle_at(view, shapes, at);
        ui.ctx().set_cursor_icon(match self.tool {
            Tool::Select if handle.is_some() => CursorIcon::Crosshair,
            Tool::Select if shape_at(at).is_some() => CursorIcon::Move,
            Tool::Select => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        });
        if response.drag_started_by(PointerButton::Primary) {
            let from = ui.input(|input| input.pointer.press_origin()).unwrap_or(at);
            self.gesture = match (self.tool, self.handle_at(view, shapes, from)) {
                (_, Some((index, handle))) => Some(Gesture::Reshape { index, handle }),
                (Tool::Select, _) => {
                    shape_at(from).map(|index| Gesture::Move { index, from: view.pixel(from).round() })
                }
                (Tool::Polygon, _) => None,
                (tool, _) => Some(Gesture::Draw { is_ellipse: tool == Tool::Ellipse, from: view.snapped(from) }),
            };
        }
        if let Some(gesture) = self.gesture {
            self.gesture = self.gesture.filter(|_| response.dragged());
            let Some((changed, index)) = gesture.applied(shapes, view.pixel(at).round(), view.art) else {
                return (shapes.to_vec(), None);
            };
            self.chosen = Some(index);
            let is_done = self.gesture.is_none() && changed != shapes;
            if is_done {
                self.tool = Tool::Select;
            }
            return (changed.clone(), is_done.then(|| (gesture.verb(), changed)));
        }
        let mut change = None;
        match self.tool {
            Tool::Polygon if response.clicked() || response.drag_stopped_by(PointerButton::Primary) => {
                change = self.add_corner(view, shapes, at);
            }
            Tool::Polygon if response.secondary_clicked() => _ = self.corners.pop(),
            _ if response.clicked() && handle.is_none() => {
                self.chosen = shape_at(at);
                self.tool = if self.chosen.is_some() { Tool::Select } else { self.tool };
            }
            _ if response.secondary_clicked() => {
                change = match handle {
                    Some((index, Handle::Corner(corner))) => {
                        gesture::without_corner(&shapes[index], corner).map(|shape| {
                            let mut shapes = shapes.to_vec();
                            shapes[index] = shape;
                            ("Reshape the collision of", shapes)
                        })
                    }
                    _ => shape_at(at).map(|index| self.delete(shapes, index)),
                }
            }
            _ => {}
        }
        (change.as_ref().map_or(shapes, |(_, shapes)| shapes).to_vec(), change)
    }

    /// Adds a corner to the polygon that is being drawn. A click on one of its ends finishes it.
    fn add_corner(&mut self, view: View, shapes: &[CollisionShape], at: Pos2) -> Option<Change> {
        let corner = view.snapped(at);
        let mut ends = self.corners.first().into_iter().chain(self.corners.last());
        let is_on_an_end = ends.any(|&end| end == corner || view.point(end).distance(at) <= HANDLE_REACH);
        if !is_on_an_end && self.corners.len() < CollisionShape::MAX_CORNERS {
            self.corners.push(corner);
            return None;
        }
        let polygon = CollisionShape::Polygon(self.corners.iter().map(|&corner| corner.into()).collect());
        if self.corners.len() < 3 || !gesture::has_area(&polygon) {
            return None;
        }
        self.corners.clear();
        self.tool = Tool::Select;
        self.chosen = Some(shapes.len());
        Some(("Add a collision polygon to", [shapes, &[polygon]].concat()))
    }

    fn draw(&self, painter: &egui::Painter, view: View, shapes: &[CollisionShape], pointer: Option<Pos2>) {
        let on_screen = |corners: &[DVec2]| Vec::from_iter(corners.iter().map(|&corner| view.point(corner)));
        let knob = |at: Pos2, radius: f32, fill: Color32| painter.circle(at, radius, fill, (1.0, theme::BACKDROP));
        for (index, shape) in shapes.iter().enumerate() {
            let points = on_screen(&shape.outline());
            let width = if self.chosen == Some(index) { 2.5 } else { 1.5 };
            painter.add(Shape::closed_line(points.clone(), (width + 2.0, theme::BACKDROP)));
            painter.add(Shape::closed_line(points, (width, theme::COLLISION)));
        }
        let chosen = self.chosen.and_then(|index| shapes.get(index)).filter(|_| self.tool == Tool::Select);
        for (handle, pixel) in chosen.into_iter().flat_map(gesture::handles) {
            match handle {
                Handle::Corner(_) => knob(view.point(pixel), 5.0, theme::TEXT_STRONG),
                Handle::Side(_) => knob(view.point(pixel), 3.5, theme::COLLISION),
            };
        }
        let mut points = on_screen(&self.corners);
        points.extend(pointer.filter(|_| self.tool != Tool::Select).map(|at| view.point(view.snapped(at))));
        painter.line(points.clone(), (3.5, theme::BACKDROP));
        painter.line(points.clone(), (1.5, theme::COLLISION));
        points.into_iter().for_each(|at| _ = knob(at, 4.0, theme::COLLISION));
    }
}
