//! The flight preview: the live depth renderer, and a camera to fly through it.

mod controls;
mod estimates;
mod lod;
mod ruler;
mod toolbar;

use std::collections::VecDeque;
use std::time::Instant;

use egui::emath::GuiRounding;
use egui::{Align2, Sense, Ui, vec2};

use self::controls::{fly, select_in_preview};
use self::estimates::LiveEstimates;
use self::lod::FRAME_TIMES_KEPT;
use self::ruler::altitude_ruler;
use self::toolbar::{preview_toolbar, small_toolbar};
use crate::render::{Patience, Target};
use crate::scene::{DepthRules, Mode, View};
use crate::ui::actions::Action;
use crate::ui::graphics::Viewport;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};
use crate::ui::{theme, widgets};
use crate::world::{Floor, TilePos};

/// Points. A narrower preview gives all its width to the picture, and has fewer controls.
const ROOM_FOR_RULER: f32 = 400.0;

#[derive(Default)]
pub struct Preview {
    viewport: Viewport<View>,
    /// Milliseconds, the latest last.
    frame_times: VecDeque<f32>,
    estimates: LiveEstimates,
}

impl Preview {
    pub const ID: PanelId = PanelId("Preview");
}

impl Panel for Preview {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Flight preview", Home::Preview).without_margin()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let has_ruler = ui.available_width() >= ROOM_FOR_RULER;
        if has_ruler {
            preview_toolbar(ui, workspace);
        } else {
            small_toolbar(ui, workspace);
        }
        let edge = ui.max_rect().right() - if has_ruler { ruler::WIDTH } else { 0.0 };
        let (rect, ruler) = ui.available_rect_before_wrap().split_left_right_at_x(edge);
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        if !rect.is_positive() {
            return;
        }
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Preview picture"));
        workspace.preview.size = rect.size();
        workspace.preview.view.pixel_scale = workspace.preview.shrink() * ui.pixels_per_point();
        let is_on_ruler = has_ruler && altitude_ruler(ui, workspace, ruler);
        workspace.preview.has_keys = workspace.is_steering(Self::ID);
        let is_main = workspace.focus.main == Self::ID;
        let is_stopped = fly(ui, workspace, &response, is_on_ruler, is_main);
        let clicked_at = response.interact_pointer_pos().filter(|_| response.clicked());
        if let Some((at, size)) = clicked_at.zip(self.viewport.target().map(Target::size)) {
            let pixel = (at - rect.min) * ui.pixels_per_point();
            select_in_preview(workspace, size, glam::vec2(pixel.x, pixel.y));
        }

        let Preview { viewport, frame_times, estimates } = self;
        let view = &workspace.preview.view;
        let world = workspace.editor.world();
        let gpu = workspace.graphics.gpu.clone();
        viewport.show(ui, &mut workspace.graphics, rect, (view, world), |renderer, target| {
            // Timing needs the device idle before and after, which is worth a stall only while it is shown.
            let started = (view.overlays.lod && gpu.finish().is_ok()).then(Instant::now);
            let frame = renderer.draw(view, target, Patience::Live);
            if let Some(started) = started.inspect(|_| renderer.submit()).filter(|_| gpu.finish().is_ok()) {
                frame_times.push_back(started.elapsed().as_secs_f32() * 1000.0);
                frame_times.drain(..frame_times.len().saturating_sub(FRAME_TIMES_KEPT));
            }
            frame
        });

        let painter = ui.painter_at(rect);
        if workspace.preview.has_keys && !is_main {
            painter.rect_stroke(rect, 0, (2.0, theme::ACCENT), egui::StrokeKind::Inside);
        }
        let rules = DepthRules(world.settings());
        let plan = rules.plan(view);
        let caption = match plan.mode {
            Mode::Ground => format!("On foot  ·  floor {}", view.floor()),
            mode => format!(
                "{} mode  ·  {:.1} m  ·  z-level {}",
                widgets::capitalised(mode.name()),
                view.altitude * Floor::METRES,
                rules.z_level(view.altitude)
            ),
        };
        let forced = [
            view.forced_tier.map(|tier| format!("forced {tier}")),
            view.solo.map(|floor| format!("only floor {floor}")),
        ];
        let caption = [caption].into_iter().chain(forced.into_iter().flatten()).collect::<Vec<_>>().join("  ·  ");
        let tag = widgets::spoken_tag(ui, &painter, (rect.left_bottom(), Align2::LEFT_BOTTOM), &caption, theme::TEXT);
        let tile = TilePos::under(view.position);
        let collides = !view.is_on_foot()
            && workspace
                .graphics
                .renderer
                .cached_chunk(tile.chunk())
                .is_some_and(|(_, massing)| massing.is_obstacle(view.altitude, tile.local()));
        let way_through = format!("Blocked. {} passes through walls", Action::PassThrough.shortcut_text(ui.ctx()));
        let notes = [
            (is_stopped, way_through.as_str(), theme::TEXT),
            (collides, "Collision: a building here reaches this altitude", theme::WARNING),
            (view.overlays.walkability, "Orange: cannot be walked on. Yellow: cliff", theme::TEXT),
            (view.overlays.obstacles, "Pink: obstacle at this altitude", theme::TEXT),
        ];
        notes.into_iter().filter(|&(is_shown, ..)| is_shown).fold(tag, |below, (_, note, colour)| {
            widgets::tag(&painter, below.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, note, colour)
        });
        if view.overlays.lod {
            let estimates = estimates.get(ui.ctx(), world, view, workspace.preview.screen_size());
            lod::show(ui, rect, (&plan, estimates), &viewport.frame, frame_times, world.settings());
        }
    }

    fn update(&mut self, _: &mut Workspace) {
        self.estimates.take_result();
    }

    fn handle(&mut self, event: &PanelEvent, _: &mut Workspace) {
        if let PanelEvent::WorldResized = event {
            *self = Self::default();
        }
    }

    fn is_settled(&self) -> bool {
        self.estimates.is_settled() && (self.viewport.target().is_none() || self.viewport.frame.is_complete)
    }
}
