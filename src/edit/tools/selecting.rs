//! What the tools that select tiles share.

use crate::edit::editor::state::Editor;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paint::Reader;
use crate::edit::tool::form::Form;
use crate::world::{Extent, TilePos};

pub fn options(editor: &mut Editor, form: &mut dyn Form) {
    let catalog = editor.world().catalog().clone();
    form.label("Selected tiles take");
    let extents = [(Extent::Layer, "One layer"), (Extent::Floor, "This floor"), (Extent::Stack, "All floors")];
    form.choice("Extent", &mut editor.extent, extents, "What is moved, copied or deleted with the selected tiles");
    if editor.extent == Extent::Layer {
        let layers = catalog.layers().iter().rev().map(|layer| (layer.id.clone(), &layer.name));
        form.choice("Selected layer", &mut editor.extent_layer, layers, "");
    }
}

/// The layer on which tiles are compared: the chosen one, or else the uppermost that holds a tile at `pos`.
pub fn compared_layer(editor: &Editor, reader: &mut Reader, pos: TilePos) -> Outcome<usize> {
    let catalog = editor.world().catalog();
    if let Some(layer) = catalog.layer_index(editor.extent_layer.as_str()).filter(|_| editor.extent == Extent::Layer) {
        return Ok(layer);
    }
    for layer in (0..catalog.layers().len()).rev().filter(|&layer| layer != catalog.roof_layer()) {
        if reader.tile(editor.floor, layer, pos)?.is_some() {
            return Ok(layer);
        }
    }
    Ok(catalog.ground_layer())
}
