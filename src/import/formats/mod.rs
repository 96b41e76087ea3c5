//! The import formats: a module for each, which defines an `IMPORTER`.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail};

use super::files::extension;
use super::importer::Importer;

macro_rules! importers {
    ($($module:ident,)*) => {
        $(mod $module;)*

        /// Every format, in the order in which they are named.
        pub const ALL: &[Importer] = &[$($module::IMPORTER),*];
    };
}

importers! {
    tiled,
    tiled_world,
    ldtk,
    png,
    aseprite,
}

/// The importer for a file, by its extension.
pub fn find(path: &Path) -> Result<&'static Importer> {
    let extension = extension(path);
    if let Some(importer) = ALL.iter().find(|importer| importer.extensions.contains(&&*extension)) {
        return Ok(importer);
    }
    match ALL.iter().flat_map(|importer| importer.related).find(|(related, _)| related.contains(&&*extension)) {
        Some((_, advice)) => bail!("{advice}"),
        None => bail!("only {} can be imported", names_with_extensions()),
    }
}

/// Those of every format, for a file chooser.
pub fn extensions() -> &'static [&'static str] {
    static JOINED: LazyLock<Vec<&str>> =
        LazyLock::new(|| ALL.iter().flat_map(|importer| importer.extensions).copied().collect());
    &JOINED
}

fn any_of(describe: impl Fn(&Importer) -> String) -> String {
    let mut names: Vec<_> = ALL.iter().map(describe).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

/// Such as `a Tiled map or a PNG`.
pub fn names() -> String {
    any_of(|importer| importer.name.into())
}

/// Such as `a Tiled map (.tmx, .tmj) or a PNG (.png)`.
pub fn names_with_extensions() -> String {
    any_of(|importer| format!("{} (.{})", importer.name, importer.extensions.join(", .")))
}
