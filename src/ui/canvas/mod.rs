//! The one canvas, which zooms from the whole overmap down to a tile.

mod ghost;
mod labels;
mod marks;
mod overlay;
mod sky;
mod systems;
mod tool_options;
mod toolbar;

use egui::emath::GuiRounding;
use egui::{CursorIcon, Event, Key, PointerButton, Response, Sense, Ui};

pub use toolbar::TOOLS;

use crate::edit::{Pointer, Tool};
use crate::render::{Nearby, Patience, PlanView};
use crate::ui::actions::Action;
use crate::ui::graphics::Viewport;
use crate::ui::widgets;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::camera::Camera;
use crate::world::World;

/// Points within which the pointer catches an edge or a flight point.
const REACH: f64 = 8.0;
/// Points of wheel travel that double the zoom.
const WHEEL_PER_DOUBLING: f64 = 130.0;

pub struct Canvas {
    pub camera: Camera,
    pub hovered: Option<Pointer>,
    viewport: Viewport<PlanView>,
    entities: Nearby,
    /// Whether the last scrolling came from fingers, which pan, and not from a wheel, which zooms.
    is_trackpad: bool,
    pub systems: systems::Systems,
}

impl Canvas {
    pub fn new(world: &World) -> Self {
        Self {
            camera: Camera::new(world),
            hovered: None,
            viewport: Viewport::default(),
            entities: Nearby::default(),
            is_trackpad: false,
            systems: Default::default(),
        }
    }

    pub fn is_settled(&self) -> bool {
        self.viewport.frame.is_complete && !self.camera.is_moving() && self.systems.is_settled()
    }

    fn pointer(&self, at: egui::Pos2, held: egui::Modifiers) -> Pointer {
        Pointer {
            at: self.camera.to_world(at),
            reach: REACH / self.camera.scale(),
            shift: held.shift,
            ctrl: held.command,
        }
    }
}

/// Only macOS names the source of scrolling. Elsewhere, only fingers scroll by points.
fn is_finger_scroll(event: &Event) -> Option<bool> {
    let Event::MouseWheel { unit, source, .. } = event else { return None };
    Some(*unit == egui::MouseWheelUnit::Point && *source != egui::MouseWheelSource::Wheel)
}

impl Workspace {
    pub fn canvas_panel(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        self.tool_strip(ui);
        self.canvas_toolbar(ui);
        let rect = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "World canvas"));

        let is_panning = self.navigate(ui, &response);
        if self.canvas.camera.advance(rect, ui.input(|input| input.stable_dt), !self.editor.is_dragging()) {
            ui.ctx().request_repaint();
        }
        if self.dialog.is_none() {
            self.use_tool(ui, &response, is_panning);
        }

        let editor = &self.editor;
        let scale = self.canvas.camera.scale() as f32 * ui.pixels_per_point();
        let view = PlanView {
            centre: self.canvas.camera.centre,
            scale,
            floor: (!editor.from_above).then_some(editor.floor),
            hidden: editor.hidden_floors(),
        };
        self.canvas.viewport.show(ui, &mut self.graphics, rect, (&view, editor.world()), |renderer, target| {
            renderer.draw_plan(&view, target, Patience::Live)
        });
        self.canvas_overlay(ui, &ui.painter_at(rect));
    }

    /// Pans and zooms, and says whether the left button is for panning now.
    fn navigate(&mut self, ui: &Ui, response: &Response) -> bool {
        let is_panning =
            ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused() && !self.editor.is_dragging();
        if response.dragged_by(PointerButton::Middle) || is_panning && response.dragged_by(PointerButton::Primary) {
            self.canvas.camera.pan(response.drag_delta());
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        if let Some(at) = response.hover_pos() {
            let (scroll, pinch, by_fingers) = ui.input(|input| {
                (input.smooth_scroll_delta(), input.zoom_delta(), input.events.iter().rev().find_map(is_finger_scroll))
            });
            self.canvas.is_trackpad = by_fingers.unwrap_or(self.canvas.is_trackpad);
            if self.canvas.is_trackpad && scroll != egui::Vec2::ZERO {
                self.canvas.camera.pan(scroll);
            }
            let wheel = if self.canvas.is_trackpad { 0.0 } else { f64::from(scroll.y) };
            let factor = (wheel / WHEEL_PER_DOUBLING).exp2() * f64::from(pinch);
            if factor != 1.0 {
                self.canvas.camera.zoom_by(factor, Some(at));
            }
        }
        is_panning
    }

    /// Hands the tool every pointer event in order, so that a quick stroke in a slow frame keeps its shape.
    fn use_tool(&mut self, ui: &Ui, response: &Response, is_panning: bool) {
        let (events, held, latest) =
            ui.input(|input| (input.events.clone(), input.modifiers, input.pointer.latest_pos()));
        let is_on_canvas = |at: egui::Pos2| {
            response.rect.shrink(3.0).contains(at)
                && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
        };
        // The click that dismisses a menu must not also paint.
        let is_free = !is_panning && !ui.ctx().any_popup_open();
        for event in events {
            let outcome = match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if is_free && is_on_canvas(pos) && !self.editor.is_dragging() =>
                {
                    let pointer = self.canvas.pointer(pos, modifiers);
                    self.dismiss_notice();
                    match (button, self.editor.tool()) {
                        (PointerButton::Secondary, Tool::Path) => {
                            self.editor.waypoint_at(pointer).map_or(Ok(()), |index| self.editor.remove_waypoint(index))
                        }
                        (PointerButton::Secondary, Tool::Object) => {
                            self.editor.stop_at(pointer).map_or(Ok(()), |stop| self.editor.remove_stop(stop))
                        }
                        (PointerButton::Secondary, Tool::Route) => {
                            self.editor.change_route("Remove a stop from a route", |route, _| _ = route.pop())
                        }
                        (PointerButton::Secondary, tool)
                            if tool.uses_cells() && self.preferences.right_click_erases =>
                        {
                            self.editor.press_to_erase(pointer)
                        }
                        (PointerButton::Secondary, tool) if tool.uses_cells() => self.editor.pick(pointer),
                        (PointerButton::Primary, _) if modifiers.alt => self.editor.pick(pointer),
                        (PointerButton::Primary, _) => self.editor.press(pointer),
                        _ => Ok(()),
                    }
                }
                Event::PointerMoved(pos) if self.editor.is_dragging() => {
                    self.editor.drag(self.canvas.pointer(pos, held))
                }
                Event::PointerButton { pos, button, pressed: false, modifiers }
                    if self.editor.is_dragging() && button != PointerButton::Middle =>
                {
                    self.editor.release(self.canvas.pointer(pos, modifiers))
                }
                _ => Ok(()),
            };
            self.report(outcome);
        }

        self.canvas.hovered =
            latest.filter(|_| response.hovered() || self.editor.is_dragging()).map(|at| self.canvas.pointer(at, held));
        if !self.editor.tool().uses_cells() && !matches!(self.editor.tool(), Tool::Path | Tool::Route | Tool::Object) {
            self.canvas_context_menu(response);
        }
        let Some(pointer) = self.canvas.hovered else { return };
        if (response.double_clicked() || response.triple_clicked())
            && self.editor.tool() == Tool::Select
            && !is_panning
            && !held.any()
            && self.editor.own_entity_at(pointer).is_none()
        {
            if self.editor.object_at(pointer).is_some() {
                self.requested.push(Action::OpenSelection);
            } else {
                self.editor.open_at(pointer.tile());
                self.bring_scope_into_view();
            }
        }
        if !response.dragged_by(PointerButton::Middle) {
            ui.ctx().set_cursor_icon(self.cursor(pointer, is_panning));
        }
    }

    fn canvas_context_menu(&mut self, response: &Response) {
        if let Some(pointer) = self.canvas.hovered.filter(|_| response.secondary_clicked()) {
            self.editor.select_for_menu(pointer);
            response.ctx.data_mut(|data| data.insert_temp(response.id, pointer.at));
        }
        response.context_menu(|ui| {
            let point = ui.data(|data| data.get_temp(response.id)).unwrap_or(self.canvas.camera.centre);
            let mut item =
                |action: Action| ui.button((widgets::icon_text(action.entry().icon), action.entry().name)).clicked();
            if item(Action::FlyHere) {
                self.preview.go_over(point);
            }
            if item(Action::Playtest) {
                self.start_playtest(point);
            }
            ui.separator();
            [
                Action::OpenSelection,
                Action::Cut,
                Action::Copy,
                Action::Paste,
                Action::Rotate,
                Action::MakePrefab,
                Action::MakeUnique,
                Action::Delete,
            ]
            .into_iter()
            .for_each(|action| self.action_item(ui, action));
        });
    }

    /// Zooms to what has just been opened, if it is too small on screen to work in.
    fn bring_scope_into_view(&mut self) {
        let camera = &mut self.canvas.camera;
        let Some(scope) = self.editor.scope() else { return };
        if f64::from(scope.rect.size().longest_side()) * camera.scale()
            < f64::from(camera.rect.size().min_elem()) * 0.55
        {
            camera
                .frame(scope.rect_near(self.editor.world(), crate::world::TilePos::under(camera.centre)).grown(2), 0.9);
        }
    }

    fn cursor(&self, pointer: Pointer, is_panning: bool) -> CursorIcon {
        match (self.editor.tool(), self.editor.handle_at(pointer.at, pointer.reach)) {
            _ if is_panning => CursorIcon::Grab,
            (Tool::Select, Some(handle)) => match (handle.x, handle.y) {
                (0, _) => CursorIcon::ResizeVertical,
                (_, 0) => CursorIcon::ResizeHorizontal,
                (x, y) if x == y => CursorIcon::ResizeNwSe,
                _ => CursorIcon::ResizeNeSw,
            },
            (Tool::Select, None) => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        }
    }
}
