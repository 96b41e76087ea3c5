//! Redoing edited chunks between two frames of the window. The second frame waits for whatever is left of that.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use rayon::prelude::*;

use super::bake::{Baked, Baker, Basis, Composed, Look};
use super::workers::{URGENT, Waker};
use crate::world::{ChunkPos, LoadError};

pub type Redone = (ChunkPos, Result<Composed, LoadError>, Vec<(Look, Baked)>);

/// A spoiled chunk that a frame has drawn, with the pictures of it.
pub struct Order {
    pub earlier: Option<Arc<Composed>>,
    pub looks: HashMap<Look, Option<Basis>>,
}

#[derive(Default)]
pub struct Redo {
    /// None outside a frame of the window.
    pub orders: Option<HashMap<ChunkPos, Order>>,
    running: Option<Receiver<Vec<Redone>>>,
}

impl Redo {
    /// Gives the means to start on the orders, if there are any.
    pub fn prepare(&mut self, baker: &Baker, waker: &Waker) -> Option<impl FnOnce() + Send + use<>> {
        let orders = self.orders.take().filter(|orders| !orders.is_empty())?;
        let ((sender, receiver), baker, waker) = (channel(), baker.clone(), waker.clone());
        self.running = Some(receiver);
        let work = move || {
            let redo = |(pos, Order { earlier, looks })| {
                let composed = Composed::new(&baker.world, pos, earlier.as_deref());
                let bake = |(look, basis)| Some((look, baker.bake(composed.as_ref().ok()?, look, basis)));
                let plates = looks.into_par_iter().filter_map(bake).collect();
                (pos, composed, plates)
            };
            _ = sender.send(orders.into_par_iter().map(redo).collect()).map(|()| waker());
        };
        Some(|| URGENT.spawn(work))
    }

    /// Waits for what was started.
    pub fn finish(&mut self) -> Vec<Redone> {
        self.running.take().and_then(|running| running.recv().ok()).unwrap_or_default()
    }
}
