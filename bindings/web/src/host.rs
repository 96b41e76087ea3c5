//! An open bundle, and the session of it if one is being played.

use std::io::Cursor;

use skywright::runtime::{Bundle, Feed, Router, Session};
use wasm_bindgen::prelude::*;

use crate::error::{Error, Result};
use crate::game::Game;
use crate::queries::Source;

pub fn open(name: &str, bytes: Vec<u8>) -> Result<Bundle> {
    if bytes.trim_ascii_start().starts_with(b"<") {
        let cause = "The server sent a web page in its place: check the file's name and folder";
        return Err(Error::load(format!("{name} was not found. {cause}")));
    }
    let bundle = Bundle::from_reader(name, Cursor::new(bytes))?;
    bundle.verify_checksums()?;
    Ok(bundle)
}

#[wasm_bindgen]
pub struct Host {
    bundle: Bundle,
    source: Source,
}

#[wasm_bindgen]
impl Host {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let bundle = open(name, bytes)?;
        Ok(Self { source: Source::Designed(bundle.world().clone(), Router::new(bundle.world()).into()), bundle })
    }

    pub fn play(&self, save: Option<Vec<u8>>) -> Result<Self> {
        let session = match save {
            Some(bytes) => Session::load(&self.bundle, "the save", &bytes)?,
            None => Session::new(&self.bundle)?,
        };
        Ok(Self { bundle: self.bundle.clone(), source: Source::Played(Game::new(session).into()) })
    }

    fn game(&mut self) -> Result<&mut Game> {
        if let Source::Played(game) = &mut self.source {
            Ok(game)
        } else {
            Err(Error::argument("only a session does that"))
        }
    }

    /// Answers a call in one of the groups that `ts/calls.ts` lists.
    pub fn call(&mut self, group: &str, call: &str) -> Result<String> {
        let answer = match group {
            "world" => return self.source.answer(serde_json::from_str(call)?, &self.bundle),
            "game" => self.game()?.answer(serde_json::from_str(call)?),
            "entities" => crate::entities::answer(&mut self.game()?.session, serde_json::from_str(call)?),
            "players" => crate::players::answer(self.game()?, serde_json::from_str(call)?),
            "vessels" => crate::vessels::answer(&mut self.game()?.session, serde_json::from_str(call)?),
            _ => Err(Error::argument(format!("there are no calls for {group}"))),
        };
        Ok(answer?.to_string())
    }

    pub fn save(&mut self) -> Result<Vec<u8>> {
        Ok(self.game()?.session.save())
    }

    /// Takes in what `Composer::prepare` gave.
    #[wasm_bindgen(js_name = receiveChunk)]
    pub fn receive_chunk(&mut self, bytes: &[u8]) -> Result<()> {
        self.game()?.session.receive_chunk(postcard::from_bytes(bytes).map_err(Error::argument)?);
        Ok(())
    }

    pub fn reload(&mut self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let bundle = open(name, bytes)?;
        self.game()?.session.reload(&bundle)?;
        self.bundle = bundle;
        Ok(())
    }
}

/// Tells one worker what has changed in a session.
#[wasm_bindgen]
#[derive(Default)]
pub struct Updates(Feed);

#[wasm_bindgen]
impl Updates {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn take(&mut self, host: &mut Host) -> Result<Option<String>> {
        Ok(self.0.update(&host.game()?.session))
    }
}
