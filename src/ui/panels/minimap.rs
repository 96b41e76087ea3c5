//! The surroundings of the canvas, or the whole world, to click or drag about in.

use egui::emath::GuiRounding;
use egui::{Color32, Rect, Sense, StrokeKind, Ui, vec2};
use glam::DVec2;
use lucide_icons::Icon;

use crate::render::{Patience, PlanView};
use crate::ui::graphics::Viewport;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::{PanelId, Workspace};
use crate::ui::{theme, widgets};
use crate::world::{FloorSet, TilePos, TileRect};

/// Points to a tile, when it shows the surroundings.
const NEAR_SCALE: f64 = 1.05;
/// With more POIs than this, their outlines would run together. The overmap's own picture still shows them.
const MOST_POIS: usize = 100;

#[derive(Default)]
pub struct Minimap {
    viewport: Viewport<PlanView>,
    shows_world: bool,
    /// It is not updated during a drag, or the map would slide away under the pointer.
    centre: DVec2,
}

impl Panel for Minimap {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Minimap"), "Minimap", Home::BottomLeft).without_margin()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let rect = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        let response =
            ui.allocate_rect(rect, Sense::click_and_drag()).on_hover_text("Click or drag to move the canvas");
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap picture"));
        let camera = &mut workspace.canvas.camera;
        let world = workspace.editor.world();
        let whole = world.size().tiles().rect();
        let fitting = f64::from((rect.size() / vec2(whole.max.x as f32, whole.max.y as f32)).min_elem());
        let is_whole = self.shows_world
            || f64::from(camera.visible().size().longest_side()) * NEAR_SCALE > f64::from(rect.width()) * 2.5;
        if !response.is_pointer_button_down_on() && !response.clicked() {
            self.centre = if is_whole { whole.centre().corner() } else { camera.centre.round() };
        }
        let centre = self.centre;
        let scale = if is_whole { fitting } else { NEAR_SCALE.max(fitting) };
        if let Some(step) = response.interact_pointer_pos().map(|at| at - rect.center()) {
            camera.look_at(centre + DVec2::new(step.x.into(), step.y.into()) / scale);
            ui.ctx().request_repaint();
        }
        let view =
            PlanView { centre, scale: scale as f32 * ui.pixels_per_point(), floor: None, hidden: FloorSet::NONE };
        self.viewport.show(ui, &mut workspace.graphics, rect, (&view, world), |renderer, target| {
            renderer.draw_plan(&view, target, Patience::Live)
        });

        let painter = ui.painter_at(rect);
        let on_map = |area: TileRect| {
            let area = world.size().near(area, TilePos::under(centre));
            let [min, max] = [area.min, area.max].map(|corner| ((corner.corner() - centre) * scale).as_vec2());
            Rect::from_min_max(rect.center() + vec2(min.x, min.y), rect.center() + vec2(max.x, max.y)).expand(1.0)
        };
        let outlines_pois = is_whole && world.pois().nth(MOST_POIS).is_none();
        for (_, poi) in world.pois().take_while(|_| outlines_pois) {
            painter.rect(
                on_map(poi.rect()),
                0,
                Color32::from_white_alpha(70),
                (1.0, Color32::from_black_alpha(120)),
                StrokeKind::Inside,
            );
        }
        painter.circle(
            on_map(TileRect::single(TilePos::under(workspace.preview.view.position))).center(),
            3.0,
            theme::FLIGHT,
            (1.0, theme::BACKDROP),
        );
        for stroke in [(4.0, theme::BACKDROP), (2.0, theme::TEXT_STRONG)] {
            painter.rect_stroke(on_map(camera.visible()), 0, stroke, StrokeKind::Middle);
        }
        let corner =
            Rect::from_min_size(rect.right_top() + vec2(-theme::ROW - 5.0, 3.0), vec2(theme::ROW + 2.0, theme::ROW));
        painter.rect_filled(corner, theme::RADIUS, theme::SCRIM);
        let switch =
            |ui: &mut Ui| widgets::icon_button(ui, Icon::Globe, "Whole world on the minimap", "", self.shows_world);
        self.shows_world ^= ui.place(corner, switch).clicked();
    }
}
