//! Redoing edited chunks between two frames of the window, so that an edit shows in the next and holds up neither.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, channel};

use rayon::prelude::*;

use super::bake::{Baker, Composed, Look, Plate};
use super::workers::{URGENT, Waker};
use crate::world::{ChunkPos, LoadError};

pub type Redone = (ChunkPos, Result<(Composed, Vec<(Look, Plate)>), LoadError>);

#[derive(Default)]
pub struct Redo {
    /// The spoiled chunks that this frame has drawn, each with the pictures of it. None outside a frame of the window.
    pub wanted: Option<HashMap<ChunkPos, Vec<Look>>>,
    running: Option<Receiver<Vec<Redone>>>,
}

impl Redo {
    pub fn start(&mut self, baker: &Baker, waker: &Waker) {
        let Some(wanted) = self.wanted.take().filter(|wanted| !wanted.is_empty()) else { return };
        let ((sender, receiver), baker, waker) = (channel(), baker.clone(), waker.clone());
        self.running = Some(receiver);
        URGENT.spawn(move || {
            let redo = |(pos, looks): (ChunkPos, Vec<Look>)| {
                let bake = |composed| {
                    let plates = looks.into_par_iter().map(|look| (look, baker.bake(&composed, look))).collect();
                    (composed, plates)
                };
                (pos, Composed::new(&baker.world, pos).map(bake))
            };
            _ = sender.send(wanted.into_par_iter().map(redo).collect()).map(|()| waker());
        });
    }

    /// Waits for what was started.
    pub fn finish(&mut self) -> Vec<Redone> {
        self.running.take().and_then(|running| running.recv().ok()).unwrap_or_default()
    }
}
