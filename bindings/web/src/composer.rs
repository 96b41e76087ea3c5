//! Composes the chunks that a session will soon need, in a worker.

use skywright::runtime::Replica;
use wasm_bindgen::prelude::*;

use crate::error::{Error, Result};
use crate::host::open;

#[wasm_bindgen]
pub struct Composer(Replica);

#[wasm_bindgen]
impl Composer {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self(Replica::new(&open(name, bytes)?)?))
    }

    pub fn follow(&mut self, update: &str) -> Result<()> {
        Ok(self.0.follow(update)?)
    }

    pub fn reload(&mut self, name: &str, bytes: Vec<u8>) -> Result<()> {
        Ok(self.0.reload(&open(name, bytes)?)?)
    }

    /// Answers a request, with bytes for `Host::receive_chunk`.
    pub fn prepare(&self, request: &str) -> Result<Vec<u8>> {
        let prepared = self.0.prepare(serde_json::from_str(request)?)?;
        postcard::to_allocvec(&prepared).map_err(Error::argument)
    }
}
