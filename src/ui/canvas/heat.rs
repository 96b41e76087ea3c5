//! The audit's heat map, for the altitude of the preview's camera.

use std::sync::{Arc, Weak};

use egui::{Color32, ColorImage, Painter, TextureHandle, TextureOptions};

use crate::audit::Audit;
use crate::qa::thousandths;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};

const PIN_RADIUS: f32 = 6.0;

struct Drawn {
    audit: Weak<Audit>,
    /// The indices of its target and its altitude.
    layer: (usize, usize),
    texture: TextureHandle,
}

#[derive(Default)]
pub(super) struct HeatOverlay(Option<Drawn>);

impl HeatOverlay {
    /// Returns a line for the legend.
    pub fn draw(&mut self, painter: &Painter, workspace: &Workspace) -> Option<String> {
        let auditing = &workspace.auditing;
        let is_shown = !auditing.hides_heat && !workspace.editor.world().is_vessel_only();
        let audit = auditing.latest.as_ref().filter(|_| is_shown)?;
        let heat = &audit.heat;
        let layer @ (target, altitude) = (auditing.target, heat.nearest(workspace.preview.view.altitude));
        self.0.take_if(|drawn| drawn.layer != layer || drawn.audit.as_ptr() != Arc::as_ptr(audit));
        let drawn = self.0.get_or_insert_with(|| {
            let picture = heat.picture(target, altitude);
            let pixels =
                ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], &picture);
            let texture = painter.ctx().load_texture("heat", pixels, TextureOptions::LINEAR);
            Drawn { audit: Arc::downgrade(audit), layer, texture }
        });
        let camera = &workspace.canvas.camera;
        for rect in camera.appearances(heat.bounds) {
            painter.image(drawn.texture.id(), rect, widgets::WHOLE_TEXTURE, Color32::WHITE.gamma_multiply(0.8));
        }
        for finding in audit.findings.iter().filter(|finding| finding.waiver.is_none()) {
            let at = camera.nearest_on_screen(finding.view.position);
            painter.circle(at, PIN_RADIUS, theme::WARNING, (2.0, theme::BACKDROP));
        }
        let pointed = workspace.canvas.hovered.and_then(|pointer| heat.ms_at(pointer.tile(), target, altitude));
        let pointed =
            pointed.map_or(String::new(), |ms| format!(": {ms:.2} ms here, of {}", thousandths(heat.room_ms(target))));
        Some(format!("Cost at altitude {}{pointed}", thousandths(heat.altitudes()[altitude])))
    }
}
