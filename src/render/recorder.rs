//! Recording draw lists on another thread, while the window goes on building its frame.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::draw_list::{DrawList, Sampling};
use super::gpu::{Gpu, Target};
use super::pipeline::Pipeline;
use super::programs::Programs;
use super::texture::Uploader;
use super::workers::URGENT;

struct Recorded {
    target: wgpu::TextureView,
    commands: wgpu::CommandBuffer,
    /// Until it is submitted, no other picture may take the places that its own have in the atlas.
    list: DrawList,
}

struct Shared {
    waiting: Mutex<VecDeque<(DrawList, wgpu::TextureView)>>,
    /// Whoever holds this records, so the lists keep their order.
    recorded: Mutex<(Pipeline, Vec<Recorded>)>,
    queue: wgpu::Queue,
    /// They are taken when they begin to be made ahead.
    unprepared: Mutex<Option<Arc<Programs>>>,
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
        let unprepared = Mutex::new(Some(pipeline.programs.clone()));
        let recorded = Mutex::new((pipeline, Vec::new()));
        (Self(Arc::new(Shared { waiting: Mutex::default(), recorded, queue: gpu.queue.clone(), unprepared })), uploader)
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

    /// Starts making the programs that no frame has needed yet. Only the first call does anything.
    pub fn prepare_programs(&self, enlarged: Sampling) {
        locked(&self.0.unprepared).take().inspect(|programs| programs.prepare(enlarged));
    }

    /// Returns once every queued list has been recorded, here or on another thread.
    pub fn record(&self) {
        let (pipeline, recorded) = &mut *locked(&self.0.recorded);
        let next = || locked(&self.0.waiting).pop_front();
        for (list, target) in std::iter::from_fn(next) {
            if list.background.is_some() {
                recorded.retain(|earlier| earlier.target != target);
            }
            recorded.push(Recorded { commands: pipeline.record(&list, &target), target, list });
        }
    }

    pub fn submit(&self) {
        self.record();
        let recorded = std::mem::take(&mut locked(&self.0.recorded).1);
        let (commands, _lists): (Vec<_>, Vec<_>) = recorded.into_iter().map(|held| (held.commands, held.list)).unzip();
        if !commands.is_empty() {
            self.0.queue.submit(commands);
        }
    }

    /// Submits only the uploads, whose copies would otherwise pile up.
    pub fn submit_uploads(&self) {
        self.0.queue.submit([]);
    }
}
