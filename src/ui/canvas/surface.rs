//! A picture of the editor's world that pans, zooms and takes the tool's strokes.

use egui::emath::GuiRounding;
use egui::{CursorIcon, Event, Key, PointerButton, Rect, Response, Sense, Ui};

use super::input::use_tool;
use crate::edit::editor::brush::Medium;
use crate::render::{Heights, LayerSet, Patience, PlanView};
use crate::ui::graphics::Viewport;
use crate::ui::workspace::{Dialog, Workspace};

/// Points of wheel travel that double the zoom.
const WHEEL_PER_DOUBLING: f64 = 130.0;

#[derive(Default)]
pub struct Surface {
    /// Drawn from the view, the layers that are toggled, and whether heights are shaded.
    viewport: Viewport<(PlanView, LayerSet, Heights)>,
    /// Whether the last scrolling came from fingers, which pan, and not from a wheel, which zooms.
    is_trackpad: bool,
}

/// Whether a scroll came from a trackpad. Only macOS reports that, but elsewhere only trackpads scroll by points.
fn is_finger_scroll(event: &Event) -> Option<bool> {
    let Event::MouseWheel { unit, source, .. } = event else { return None };
    Some(*unit == egui::MouseWheelUnit::Point && *source != egui::MouseWheelSource::Wheel)
}

impl Surface {
    /// Fills the rest of a panel, and returns that rectangle. `name` is what a screen reader calls it.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, name: &str, uses_tool: bool) -> Rect {
        let rect = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));

        let is_panning = self.navigate(ui, workspace, &response);
        let may_wrap = !workspace.editor.is_dragging() && !workspace.has_dialog_that(Dialog::picks_on_canvas);
        if workspace.canvas.camera.advance(rect, ui.input(|input| input.stable_dt), may_wrap) {
            ui.ctx().request_repaint();
        }
        if uses_tool && workspace.dialog.is_none() {
            use_tool(ui, workspace, &response, is_panning);
        }

        let editor = &workspace.editor;
        let scale = workspace.canvas.camera.scale() as f32 * ui.pixels_per_point();
        let view = PlanView {
            centre: workspace.canvas.camera.centre,
            scale,
            floor: (!editor.from_above).then_some(editor.floor),
            hidden: editor.hidden_floors(),
        };
        let toggled = editor.layers.toggled(editor.world().catalog()).collect();
        // Shaping the ground would be blind without it.
        let are_shaded = workspace.preferences.shades_heights || editor.ink().medium() == Medium::Relief;
        let heights = Heights { are_shaded, have_contours: workspace.preferences.shows_contours };
        self.viewport.show(
            ui,
            &mut workspace.graphics,
            rect,
            (&(view, toggled, heights), editor.world()),
            |renderer, target| renderer.draw_plan_toggling(&view, toggled, heights, target, Patience::Live),
        );
        rect
    }

    pub fn is_complete(&self) -> bool {
        self.viewport.frame.is_complete
    }

    /// Pans and zooms, and says whether the left button is for panning now.
    fn navigate(&mut self, ui: &Ui, workspace: &mut Workspace, response: &Response) -> bool {
        let is_panning = ui.input(|input| input.key_down(Key::Space))
            && !ui.ctx().text_edit_focused()
            && !workspace.editor.is_dragging();
        if response.dragged_by(PointerButton::Middle) || is_panning && response.dragged_by(PointerButton::Primary) {
            workspace.canvas.camera.pan(response.drag_delta());
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        if let Some(at) = response.hover_pos() {
            let (scroll, pinch, by_fingers) = ui.input(|input| {
                (input.smooth_scroll_delta(), input.zoom_delta(), input.events.iter().rev().find_map(is_finger_scroll))
            });
            self.is_trackpad = by_fingers.unwrap_or(self.is_trackpad);
            if self.is_trackpad && scroll != egui::Vec2::ZERO {
                workspace.canvas.camera.pan(scroll);
            }
            let wheel = if self.is_trackpad { 0.0 } else { f64::from(scroll.y) };
            let factor = (wheel / WHEEL_PER_DOUBLING).exp2() * f64::from(pinch);
            if factor != 1.0 {
                workspace.canvas.camera.zoom_by(factor, Some(at));
            }
        }
        is_panning
    }
}
