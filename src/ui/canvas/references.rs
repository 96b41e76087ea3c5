//! Reference pictures, which lie over the map and under everything else that the canvas draws.

use std::collections::HashMap;

use egui::{Align2, Color32, Painter, Rect, TextureHandle};
use image::RgbaImage;

use super::labels::Labels;
use super::outline::outline;
use super::polygon;
use crate::edit::Selection;
use crate::edit::editor::annotations;
use crate::edit::primitives::references;
use crate::edit::tools::SelectTool;
use crate::render::decode_sheet;
use crate::ui::job::Job;
use crate::ui::workspace::Workspace;
use crate::ui::{graphics, theme, widgets};
use crate::world::{DocumentKey, ReferenceId, ReferenceImage, Slot, World};

/// An image on its way to the screen.
struct Loaded {
    /// What it was read from, to notice when the file changes.
    source: Option<Slot>,
    job: Option<Job<anyhow::Result<RgbaImage>>>,
    /// None until the job has ended.
    texture: Option<Result<TextureHandle, String>>,
}

fn decode(world: &World, id: ReferenceId, longest_side: u32) -> anyhow::Result<RgbaImage> {
    let path = DocumentKey::ReferenceImage(id).path();
    let image = world.get::<ReferenceImage>(id)?.ok_or_else(|| anyhow::anyhow!("{path} is missing"))?;
    let picture = decode_sheet(&image.0).map_err(|error| anyhow::anyhow!("{path} cannot be read: {error}"))?;
    let fits = picture.width().max(picture.height()) <= longest_side;
    Ok(if fits { picture } else { image::DynamicImage::from(picture).thumbnail(longest_side, longest_side).into() })
}

impl Loaded {
    fn start(context: &egui::Context, world: &World, id: ReferenceId) -> Self {
        let longest_side = context.input(|input| input.max_texture_side) as u32;
        let source = world.slot(&DocumentKey::ReferenceImage(id)).cloned();
        let world = world.clone();
        Self { source, job: Some(Job::start(context, move || decode(&world, id, longest_side))), texture: None }
    }

    fn is_current(&self, world: &World, id: ReferenceId) -> bool {
        match (&self.source, world.slot(&DocumentKey::ReferenceImage(id))) {
            (Some(old), Some(new)) => old.is_same(new),
            (old, new) => old.is_none() && new.is_none(),
        }
    }
}

#[derive(Default)]
pub(super) struct Pictures(HashMap<ReferenceId, Loaded>);

impl Pictures {
    pub fn is_settled(&self) -> bool {
        self.0.values().all(|loaded| loaded.job.is_none())
    }

    pub fn draw(&mut self, painter: &Painter, workspace: &Workspace, labels: &mut Labels) {
        let editor = &workspace.editor;
        let camera = &workspace.canvas.camera;
        self.0.retain(|&id, loaded| loaded.is_current(editor.world(), id));
        for loaded in self.0.values_mut() {
            if let Some(result) = Job::result(&mut loaded.job) {
                let texture = result.map(|picture| graphics::texture(painter.ctx(), &picture));
                loaded.texture = Some(texture.map_err(|error| format!("{error:#}")));
            }
        }
        for (id, reference) in annotations::pictures(editor) {
            let shifts = editor.world().size().shifts(references::rect(reference), camera.visible());
            for corner in shifts.map(|shift| reference.at + shift.corner()) {
                let rect = Rect::from_min_max(camera.to_screen(corner), camera.to_screen(corner + reference.size()));
                let loaded = self.0.entry(id).or_insert_with(|| Loaded::start(painter.ctx(), editor.world(), id));
                match &loaded.texture {
                    Some(Ok(texture)) => {
                        let tint = Color32::WHITE.gamma_multiply(reference.opacity);
                        painter.image(texture.id(), rect, widgets::WHOLE_TEXTURE, tint);
                    }
                    Some(Err(cause)) => {
                        outline(painter, rect, 1.0, theme::WARNING);
                        labels.add((rect.center(), Align2::CENTER_CENTER), cause, theme::WARNING);
                    }
                    None => outline(painter, rect, 1.0, theme::TEXT_WEAK),
                }
                if editor.selection == Some(Selection::Reference(id)) {
                    outline(painter, rect, 2.0, theme::ACCENT);
                    if !reference.locked && editor.tool() == SelectTool::ID {
                        let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
                        corners.into_iter().for_each(|corner| polygon::handle(painter, corner));
                    }
                }
            }
        }
    }
}
