//! The preview's spot at four altitudes, side by side.

use egui::emath::GuiRounding;
use egui::{Align2, Rect, Sense, Ui, Vec2, vec2};

use crate::render::Patience;
use crate::scene::View;
use crate::ui::graphics::Viewport;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::{PanelId, Workspace};
use crate::ui::{theme, widgets};

const ALTITUDES: [f32; 4] = [0.0, 2.0, 5.0, 10.0];

#[derive(Default)]
pub struct Altitudes {
    viewports: [Viewport<View>; 4],
}

impl Panel for Altitudes {
    fn spec(&self) -> PanelSpec {
        // Stored layouts know this panel as Strip.
        PanelSpec::new(PanelId("Strip"), "Altitudes", Home::Drawer)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let area = ui.available_rect_before_wrap();
        let columns = if area.aspect_ratio() > 2.0 { 4 } else { 2 };
        let gap = Vec2::splat(theme::GAP / 2.0);
        let step = (area.size() + gap) / vec2(columns as f32, (ALTITUDES.len() / columns) as f32);
        let size = (step - gap).max(Vec2::splat(8.0));
        let [width, height] = workspace.preview.screen_size().map(|side| side as f32);
        for (index, (altitude, viewport)) in ALTITUDES.into_iter().zip(&mut self.viewports).enumerate() {
            let rect =
                Rect::from_min_size(area.min + step * vec2((index % columns) as f32, (index / columns) as f32), size)
                    .round_to_pixels(ui.pixels_per_point());
            // Each is the preview in miniature, so the four compare as the real thing would.
            let pixel_scale = (size.x / width).max(size.y / height) * ui.pixels_per_point();
            let view = View {
                altitude,
                zoom_altitude: altitude,
                footing: f32::from(altitude == 0.0),
                pixel_scale,
                ..workspace.preview.view.clone()
            };
            viewport.show(ui, &mut workspace.graphics, rect, (&view, workspace.editor.world()), |renderer, target| {
                renderer.draw(&view, target, Patience::Live)
            });
            let name = format!("Altitude {altitude}");
            widgets::tag(&ui.painter_at(rect), rect.left_bottom(), Align2::LEFT_BOTTOM, &name, theme::TEXT_STRONG);
            let response = ui.allocate_rect(rect, Sense::click());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
            if response.on_hover_text("Click to take the preview to this altitude").clicked() {
                workspace.preview.is_walking = false;
                workspace.preview.set_altitude(altitude);
            }
        }
    }
}
