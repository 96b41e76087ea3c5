//! The picker, which takes the kind or the uppermost tile under the pointer as the ink. A drag takes a pattern.

use std::collections::BTreeMap;

use lucide_icons::Icon;

use super::painting;
use crate::edit::editor::brush::{Ink, Medium};
use crate::edit::editor::large_art;
use crate::edit::editor::pointer::{Pointer, footprint};
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::paint::Reader;
use crate::edit::primitives::pattern::{Pattern, PatternLayer};
use crate::edit::primitives::shapes::MAX_BRUSH;
use crate::edit::tool::form::KeyNames;
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::{Tile, TilePos, TileRect};

#[derive(Clone, Default)]
pub struct PickerTool;

/// The tiles that the canvas shows at a position, by layer. From above, they are a roof or else the highest floor's.
fn shown_at(editor: &Editor, reader: &mut Reader, pos: TilePos) -> Outcome<BTreeMap<usize, Tile>> {
    let catalog = editor.world().catalog();
    let floors = reader.chunk(pos)?.floors().rev().filter(|&(floor, _)| editor.from_above || floor == editor.floor);
    let layers = (0..catalog.layers().len()).filter(|&layer| editor.from_above || layer != catalog.roof_layer());
    let layers = layers.filter(|&layer| editor.layers.shows(&catalog.layers()[layer]));
    let mut stacks = floors.map(|(_, tiles)| {
        BTreeMap::from_iter(layers.clone().filter_map(|layer| Some((layer, tiles.tile(layer, pos.local())?))))
    });
    Ok(stacks.find(|stack| !stack.is_empty()).unwrap_or_default())
}

fn nothing_to_pick(editor: &Editor) -> Refusal {
    let layer =
        editor.current_layer().map(|layer| format!("the layer {} of ", editor.world().catalog().layers()[layer].name));
    Refusal(format!("There is nothing on {}floor {} here to pick", layer.unwrap_or_default(), editor.floor))
}

/// Picks the large art under the pointer, or else the tile on the current layer, or else the uppermost.
fn pick_tile(editor: &mut Editor, pointer: Pointer) -> Outcome {
    let mut stack = shown_at(editor, &mut Reader::with_decorations(editor.world()), pointer.tile())?;
    let on_current = editor.current_layer().and_then(|layer| stack.remove_entry(&layer));
    let large = large_art::shown_at(editor, pointer).map(|large| (large.layer, large.tile));
    let (_, tile) = large.or(on_current).or(stack.pop_last()).ok_or_else(|| nothing_to_pick(editor))?;
    editor.choose_ink(Ink::Tile(editor.world().catalog().tile(tile.id).key.clone()));
    editor.orientation = tile.orientation;
    Ok(())
}

fn check_size(area: TileRect) -> Outcome {
    if area.size().longest_side() > MAX_BRUSH {
        return refuse(format!("A brush is at most {MAX_BRUSH}×{MAX_BRUSH} tiles. Select and copy a larger area"));
    }
    Ok(())
}

/// Picks the current layer of an area. Without one it picks those that are in reach, each to be painted on the layer that it came from.
fn pick_pattern(editor: &mut Editor, area: TileRect) -> Outcome {
    check_size(area)?;
    let catalog = editor.world().catalog();
    let mut reader = Reader::new(editor.world());
    let stacks = area.tiles().map(|pos| Ok((pos, shown_at(editor, &mut reader, pos)?)));
    let stacks = stacks.collect::<Outcome<BTreeMap<_, _>>>()?;
    let layers = catalog.layers().iter().enumerate();
    let grids = layers
        .filter(|&(index, layer)| editor.current_layer().map_or(editor.is_in_reach(layer), |current| current == index))
        .map(|(index, layer)| {
            PatternLayer::of(area, Some(layer.id.clone()), |pos| Some(stacks[&pos].get(&index)?.to_cell(catalog)))
        });
    let grids: Vec<_> = grids.filter(|grid| !grid.is_empty()).collect();
    let pattern = Pattern::try_from(grids).map_err(|_| nothing_to_pick(editor))?;
    editor.choose_ink(Ink::Pattern(pattern.into()));
    Ok(())
}

/// The tiles that a drag picks, unless it was a click.
fn dragged(from: Pointer, to: Pointer) -> Option<TileRect> {
    (to.has_left(from) && to.tile() != from.tile()).then(|| footprint(from, to, 1))
}

impl Tool for PickerTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Picker",
        name: "Picker",
        icon: Icon::Pipette,
        key: Some("I"),
        group: Some(ToolGroup::Paint),
        works: Works::Anywhere,
        role: ToolRole::UsesCells,
    };

    type Drag = Pointer;

    fn hint(&self, editor: &Editor, _: KeyNames) -> String {
        match editor.ink().medium() {
            Medium::Overmap => "Picker: click to take up one of the overmap tiles",
            Medium::Tiles | Medium::Relief => "Picker: click to take up a tile, or drag to take several as a brush",
        }
        .into()
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        if editor.ink().medium() != Medium::Overmap {
            return Ok(Some(pointer));
        }
        let chunk = editor.world().chunk_with_dynamic_pois(pointer.tile().chunk())?;
        editor.choose_ink(Ink::Kind(chunk.kind().clone()));
        Ok(None)
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        match dragged(from, to) {
            Some(area) => pick_pattern(editor, area),
            None => pick_tile(editor, from),
        }
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        Ok(Some(match from.and_then(|&from| dragged(from, pointer)) {
            Some(area) => Ghost::footprint(area, GhostFill::Footprint, check_size(area)),
            None => {
                let large = large_art::shown_at(editor, pointer).filter(|_| editor.ink().medium() != Medium::Overmap);
                let cells = large.map_or(TileRect::single(painting::cell(editor, pointer)), |large| large.extent);
                painting::ghost_of(editor, vec![cells], GhostFill::Outline)
            }
        }))
    }
}
