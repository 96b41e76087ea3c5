//! The audit that runs in the background, which the Audit panel lists and the canvas shows as a heat map.

use std::sync::{Arc, Mutex, PoisonError};

use crate::audit::{Audit, Auditor};
use crate::progress::Progress;
use crate::render::Gpu;
use crate::ui::job::Derived;
use crate::world::World;

struct Running {
    auditor: Arc<Mutex<Auditor>>,
    derived: Derived<Result<Arc<Audit>, String>>,
    progress: Progress,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Default)]
pub struct Auditing {
    running: Option<Running>,
    /// It may be for an earlier world.
    pub latest: Option<Arc<Audit>>,
    /// Why the last run failed, if it did.
    pub failure: Option<String>,
    pub hides_heat: bool,
    /// The index of the target whose heat is shown.
    pub target: usize,
}

impl Auditing {
    /// From now on it follows every edit, until it is stopped.
    pub fn start(&mut self) {
        let auditor = Arc::new(Mutex::new(Auditor::new(None)));
        self.running = Some(Running { auditor, derived: Derived::default(), progress: Progress::default() });
    }

    pub fn stop(&mut self) {
        *self = Self { hides_heat: self.hides_heat, ..Self::default() };
    }

    pub fn is_on(&self) -> bool {
        self.running.is_some()
    }

    pub fn follow(&mut self, context: &egui::Context, world: &World, gpu: &Gpu) {
        let Some(running) = &mut self.running else { return };
        let (auditor, progress, gpu) = (running.auditor.clone(), running.progress.clone(), gpu.clone());
        let latest = running.derived.get(context, world, move |world| {
            // An auditor starts afresh after a panic.
            let audit = auditor.lock().unwrap_or_else(PoisonError::into_inner).run(world, &gpu, &progress);
            audit.map(Arc::new).map_err(|error| format!("{error:#}"))
        });
        if running.derived.is_for(world) && running.progress.steps().1 > 0 {
            running.progress = Progress::default();
        }
        self.failure = latest.as_deref().and_then(|result| result.clone().err());
        if let Some(Ok(audit)) = latest.as_deref() {
            self.target = self.target.min(audit.heat.targets().len() - 1);
            self.latest = Some(audit.clone());
        }
    }

    /// While it is behind a world, the share of its work that is done.
    pub fn progress(&self, world: &World) -> Option<f32> {
        let (done, all) = self.running.as_ref().filter(|running| !running.derived.is_for(world))?.progress.steps();
        Some(done as f32 / all.max(1) as f32)
    }
}
