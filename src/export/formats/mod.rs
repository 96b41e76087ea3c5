//! The export formats: a module for each, which defines an `EXPORTER`.

use anyhow::{Context, Result};

use super::exporter::Exporter;
use crate::qa::names::suggest;
use crate::world::Format;

macro_rules! exporters {
    ($($module:ident,)*) => {
        $(pub mod $module;)*

        /// Every format, in the order in which they are offered.
        pub const ALL: &[Exporter] = &[$($module::EXPORTER),*];
    };
}

exporters! {
    bundle,
    tiled,
    godot,
    dmm,
    typescript,
    rust,
    gdscript,
}

/// A preset can name a format that this release lacks.
pub fn find(format: Format) -> Result<&'static Exporter> {
    ALL.iter().find(|exporter| exporter.format.flag() == format.flag()).with_context(|| {
        let nearest = suggest(format.name(), ALL.iter().map(|exporter| exporter.format.name()));
        format!("no export format is named {}{nearest}", format.name())
    })
}
