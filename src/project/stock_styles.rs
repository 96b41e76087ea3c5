//! The styles that come with the stock art.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::world::{Document, DocumentKey, Reference, StyleKind, World};

pub(super) static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/styles");
pub(super) const FOLDER: &str = "styles/";

/// In order of kind, so that each comes after those that it may name.
static STYLES: LazyLock<Vec<(DocumentKey, Document)>> = LazyLock::new(|| {
    let parsed = FILES.dirs().flat_map(Dir::files).filter_map(|file| {
        let path = format!("{FOLDER}{}", file.path().to_string_lossy().replace('\\', "/"));
        let key = DocumentKey::from_path(&path)?;
        let style = Document::parse(&key, &path, file.contents()).expect("the stock styles are valid");
        Some((key, style))
    });
    let mut styles: Vec<_> = parsed.collect();
    styles.sort_by_key(|(key, _)| key.style().map(|(kind, _)| kind));
    styles
});

/// Gives a world from before styles, which has none, the stock ones that it has the art for. Returns their keys.
pub(super) fn supply(world: &mut World) -> Vec<DocumentKey> {
    if StyleKind::ALL.iter().any(|&kind| world.styles(kind).next().is_some()) {
        return Vec::new();
    }
    let mut supplied = Vec::new();
    for (key, style) in STYLES.iter() {
        if let Some(style) = fitted(world, style) {
            world.put(key.clone(), style);
            supplied.push(key.clone());
        }
    }
    supplied
}

/// A style without what the world lacks, or none if that is most of it.
fn fitted(world: &World, style: &Document) -> Option<Document> {
    let references = style.style_references();
    let found = references.iter().filter(|reference| world.defines(reference)).count();
    let mut style = style.clone();
    style.change_style_references(|reference: Reference| world.defines(&reference).then_some(reference.key));
    (found * 2 > references.len() && style.validate().is_ok()).then_some(style)
}
