//! The PNG files of a project as textures. They are decoded in the background.

use std::collections::HashMap;

use egui::TextureHandle;
use image::RgbaImage;

use super::graphics;
use super::job::Job;
use crate::render::decode_sheet;
use crate::world::{DocumentKey, Slot, World};

/// An image on its way to the screen.
struct Loaded {
    /// What it was read from, to notice when the file changes.
    source: Option<Slot>,
    job: Option<Job<anyhow::Result<RgbaImage>>>,
    /// None until the job has ended.
    texture: Option<Result<TextureHandle, String>>,
}

fn decode(world: &World, key: &DocumentKey, longest_side: u32) -> anyhow::Result<RgbaImage> {
    let path = key.path();
    let file = world.document(key)?.ok_or_else(|| anyhow::anyhow!("{path} is missing"))?;
    let picture = decode_sheet(&file.to_bytes()).map_err(|error| anyhow::anyhow!("{path} cannot be read: {error}"))?;
    let fits = picture.width().max(picture.height()) <= longest_side;
    Ok(if fits { picture } else { image::DynamicImage::from(picture).thumbnail(longest_side, longest_side).into() })
}

impl Loaded {
    fn is_current(&self, world: &World, key: &DocumentKey) -> bool {
        match (&self.source, world.slot(key)) {
            (Some(old), Some(new)) => old.is_same(new),
            (old, new) => old.is_none() && new.is_none(),
        }
    }
}

#[derive(Default)]
pub struct StoredPictures(HashMap<DocumentKey, Loaded>);

impl StoredPictures {
    pub fn is_settled(&self) -> bool {
        self.0.values().all(|loaded| loaded.job.is_none())
    }

    /// Takes in what has been decoded, and forgets the files that have changed. Call it once a frame.
    pub fn follow(&mut self, context: &egui::Context, world: &World) {
        self.0.retain(|key, loaded| loaded.is_current(world, key));
        for loaded in self.0.values_mut() {
            if let Some(result) = Job::result(&mut loaded.job) {
                let texture = result.map(|picture| graphics::texture(context, &picture));
                loaded.texture = Some(texture.map_err(|error| format!("{error:#}")));
            }
        }
    }

    /// A picture, or why it cannot be shown. It is none while the file is read.
    pub fn get(
        &mut self,
        context: &egui::Context,
        world: &World,
        key: DocumentKey,
        longest_side: u32,
    ) -> Option<&Result<TextureHandle, String>> {
        let start = |key: &DocumentKey| {
            let longest_side = longest_side.min(context.input(|input| input.max_texture_side) as u32);
            let source = world.slot(key).cloned();
            let (world, key) = (world.clone(), key.clone());
            Loaded { source, job: Some(Job::start(context, move || decode(&world, &key, longest_side))), texture: None }
        };
        self.0.entry(key).or_insert_with_key(start).texture.as_ref()
    }
}
