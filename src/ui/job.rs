//! Work that must not hold up a frame.

use std::sync::mpsc::{Receiver, channel};

pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    /// Runs on a thread of its own, and wakes the window when done.
    pub fn start(context: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, receiver), context) = (channel(), context.clone());
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                context.request_repaint();
            }
        });
        Self(receiver)
    }

    /// Takes the result if it is ready, and with it the job.
    pub fn finish(job: &mut Option<Self>) -> Option<T> {
        let result = job.as_ref()?.0.try_recv().ok()?;
        *job = None;
        Some(result)
    }
}
