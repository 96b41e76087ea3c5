//! What drew a report's pictures.

use serde::{Deserialize, Serialize};

use crate::render::Gpu;

/// A report of the first release has neither field at its top.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The version of Skywright.
    pub version: Option<String>,
    pub adapter: Option<String>,
}

impl Provenance {
    pub fn of(gpu: &Gpu) -> Self {
        Self { version: Some(env!("CARGO_PKG_VERSION").into()), adapter: Some(gpu.adapter_name()) }
    }

    fn program(&self) -> String {
        self.version.as_ref().map_or("an earlier Skywright".into(), |version| format!("Skywright {version}"))
    }

    pub fn in_words(&self) -> String {
        self.program() + &self.adapter.as_ref().map_or(String::new(), |adapter| format!(" on {adapter}"))
    }

    /// What to bear in mind when this run is compared with an earlier one, if that was of another version.
    pub fn caution(&self, earlier: &Self) -> Option<String> {
        (self.version != earlier.version).then(|| {
            format!(
                "This run is of {}, and the one that it is compared with was of {}. \
                 A difference may come from the version, and not from the world",
                self.program(),
                earlier.program()
            )
        })
    }
}
