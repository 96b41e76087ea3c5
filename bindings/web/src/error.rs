//! Errors, which reach JavaScript as its own `SkywrightError`.

use serde_json::{Value as Json, json};
use skywright::render::RenderError;
use skywright::runtime::GameError;
use skywright::world::LoadError;
use wasm_bindgen::prelude::*;

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub struct Error {
    /// One of the `ErrorKind`s in `ts/error.ts`.
    kind: &'static str,
    message: String,
}

impl Error {
    pub fn load(message: impl ToString) -> Self {
        Self { kind: "load", message: message.to_string() }
    }

    pub fn argument(message: impl ToString) -> Self {
        Self { kind: "argument", message: message.to_string() }
    }
}

/// The answer to a call that gives nothing.
pub fn done(outcome: Result<(), GameError>) -> Result<Json> {
    Ok(outcome.map(|()| Json::Null)?)
}

impl From<GameError> for Error {
    fn from(error: GameError) -> Self {
        let kind = match error {
            GameError::Load(_) => "load",
            GameError::NoSuch(_) | GameError::Undefined(_) => "missing",
            _ => "refused",
        };
        Self { kind, message: error.to_string() }
    }
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        GameError::from(error).into()
    }
}

impl From<RenderError> for Error {
    fn from(error: RenderError) -> Self {
        Self::load(error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        // The caller never sees the JSON, so a place in it would not help.
        let message = error.to_string();
        Self::argument(message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause))
    }
}

impl From<Error> for JsValue {
    fn from(Error { kind, message }: Error) -> Self {
        json!({"kind": kind, "message": message}).to_string().into()
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

/// A panic stops the module with no message of its own.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(&format!("Skywright has hit a bug: {panic}"))));
}
