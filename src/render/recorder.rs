//! Recording draw lists on another thread, while the window goes on building its frame.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::draw_list::DrawList;
use super::gpu::{Gpu, Target};
use super::pipeline::Pipeline;
use super::texture::Uploader;
use super::workers::URGENT;

struct Shared {
    waiting: Mutex<VecDeque<(DrawList, wgpu::TextureView)>>,
    /// Whoever holds this records, so the lists keep their order. Each comes after its target.
    recorded: Mutex<(Pipeline, Vec<(wgpu::TextureView, wgpu::CommandBuffer)>)>,
    queue: wgpu::Queue,
}

#[derive(Clone)]
pub struct Recorder(Arc<Shared>);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Recorder {
    /// It comes with the uploader whose textures it can draw.
    pub fn new(gpu: &Gpu) -> (Self, Uploader) {
        let pipeline = Pipeline::new(gpu);
        let uploader = pipeline.uploader.clone();
        let recorded = Mutex::new((pipeline, Vec::new()));
        (Self(Arc::new(Shared { waiting: Mutex::default(), recorded, queue: gpu.queue.clone() })), uploader)
    }

    /// Queues a list. It is drawn when [`Self::submit`] is next called, unless a later one replaces its picture by then.
    pub fn push(&self, list: DrawList, target: &Target) {
        locked(&self.0.waiting).push_back((list, target.view().clone()));
    }

    /// Starts recording the queued lists on another thread.
    pub fn record_meanwhile(&self) {
        let recorder = self.clone();
        URGENT.spawn(move || recorder.record());
    }

    /// Returns once every queued list has been recorded, here or on another thread.
    pub fn record(&self) {
        let (pipeline, commands) = &mut *locked(&self.0.recorded);
        let next = || locked(&self.0.waiting).pop_front();
        for (list, target) in std::iter::from_fn(next) {
            if list.background.is_some() {
                commands.retain(|(earlier, _)| *earlier != target);
            }
            commands.push((target.clone(), pipeline.record(&list, &target)));
        }
    }

    pub fn submit(&self) {
        self.record();
        let commands = std::mem::take(&mut locked(&self.0.recorded).1);
        if !commands.is_empty() {
            self.0.queue.submit(commands.into_iter().map(|(_, commands)| commands));
        }
    }

    /// Submits only the uploads, whose copies would otherwise pile up.
    pub fn submit_uploads(&self) {
        self.0.queue.submit([]);
    }
}
