//! Turning draw lists into commands for another graphics library.

use std::sync::{Arc, Mutex, PoisonError};

use crate::render::draw_list::{DrawList, Sampling};
use crate::render::gpu::{Command, Gpu, Target};
use crate::render::passes::{Call, Planner, RenderPass, globals};
use crate::render::texture::Uploader;

/// It records each list as it comes, so there is never anything left to record or to submit.
#[derive(Clone)]
pub struct Recorder {
    gpu: Gpu,
    planner: Arc<Mutex<Planner>>,
}

impl Recorder {
    pub fn new(gpu: &Gpu) -> (Self, Uploader) {
        let uploader = Uploader { gpu: gpu.clone(), gate: None };
        (Self { gpu: gpu.clone(), planner: Arc::new(Planner::new(&uploader).into()) }, uploader)
    }

    pub fn push(&self, list: DrawList, _: &Target) {
        let gpu = &self.gpu;
        gpu.push(Command::Load {
            globals: bytemuck::cast_slice(&globals(&list)).to_vec(),
            quads: bytemuck::cast_slice(&list.instances).to_vec(),
        });
        let mut planner = self.planner.lock().unwrap_or_else(PoisonError::into_inner);
        for RenderPass { into, clear, has_depth, calls } in planner.plan(&list) {
            let clear = clear.map(|colour| colour.as_vec4().to_array());
            gpu.push(Command::Pass { into: into.map(|held| held.texture), clear, has_depth });
            for Call { program, viewport, textures, instances } in calls {
                viewport.into_iter().for_each(|pixels| gpu.push(Command::Viewport(pixels)));
                gpu.push(Command::Draw {
                    shaders: program.entry_points(),
                    blend: program.blend(),
                    writes_depth: program.writes_depth(),
                    textures: textures.map(|held| held.texture),
                    quads: instances,
                });
            }
        }
    }

    pub fn record_meanwhile(&self) {}

    pub fn prepare_programs(&self, _: Sampling) {}

    pub fn record(&self) {}

    pub fn submit(&self) {}

    pub fn submit_uploads(&self) {}
}
