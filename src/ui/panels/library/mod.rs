//! What can be placed: the project's prefabs, its stamps, and its types of entity.

mod stamps;

use std::collections::{BTreeMap, BTreeSet};

use egui::{ScrollArea, Ui};

use crate::edit::uses::Subject;
use crate::edit::{BuildingStamp, Tool, library, loaded_prefabs};
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::job::Derived;
use crate::ui::panels::inspector::vessels;
use crate::ui::shell::dock::{LayoutRequest, Tab};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::Workspace;
use crate::world::{Orientation, Prefab, PrefabId};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Prefabs,
    Stamps,
    Entities,
}

#[derive(Default)]
pub struct Library {
    tab: Page,
    search: String,
    tag: Option<String>,
    copies: Derived<BTreeMap<PrefabId, u64>>,
    /// The prefab to scroll to when the list is next drawn.
    sought: Option<PrefabId>,
}

impl Workspace {
    /// How many copies of a prefab stand in the world. It may lag an edit by a moment.
    pub fn copies_of(&mut self, prefab: PrefabId) -> u64 {
        let (copies, world) = (&mut self.panels.library.copies, self.editor.history.committed());
        let counts = copies.get(&self.context, world, |world| library::copy_counts(world).unwrap_or_default());
        self.panels.is_waiting |= !copies.is_for(world);
        counts.and_then(|counts| counts.get(&prefab).copied()).unwrap_or(0)
    }

    /// Takes up a prefab for placing, and brings its row into view.
    pub fn offer_prefab(&mut self, id: PrefabId) {
        self.editor.choose_tool(Tool::Building);
        (self.editor.stamp, self.editor.orientation) = (BuildingStamp::Copy(id), Orientation::UPRIGHT);
        let copies = std::mem::take(&mut self.panels.library.copies);
        self.panels.library = Library { sought: Some(id), copies, ..Library::default() };
        self.layout_request = Some(LayoutRequest::Show(Tab::Library));
    }

    pub fn library_panel(&mut self, ui: &mut Ui) {
        let tabs = [
            (Page::Prefabs, "Prefabs", "Buildings, placed as linked copies"),
            (Page::Stamps, "Stamps", "Kept selections, put down as plain tiles"),
            (Page::Entities, "Entities", "People, vehicles, markers and zones"),
        ];
        let tab = &mut self.panels.library.tab;
        *tab = widgets::sides(ui, *tab, tabs).unwrap_or(*tab);
        match tab {
            Page::Prefabs => self.prefab_list(ui),
            Page::Stamps => self.stamp_list(ui),
            Page::Entities => self.type_list(ui),
        }
    }

    fn prefab_list(&mut self, ui: &mut Ui) {
        let (world, state) = (self.editor.world().clone(), &mut self.panels.library);
        let mut found: Vec<_> =
            loaded_prefabs(&world).filter(|&(id, _)| world.pois().all(|(_, poi)| poi.placement.prefab != id)).collect();
        let (is_empty, tags) =
            (found.is_empty(), found.iter().flat_map(|(_, prefab)| &prefab.tags).collect::<BTreeSet<_>>());
        fields::search(ui, "Search prefabs", &mut state.search);
        state.tag = state.tag.take().filter(|tag| tags.contains(tag));
        if !tags.is_empty() {
            ui.spacing_mut().combo_width = ui.available_width();
            fields::choice(
                ui,
                "Tag",
                &mut state.tag,
                [(None, "Any tag")].into_iter().chain(tags.iter().map(|&tag| (Some(tag.clone()), tag.as_str()))),
            );
        }
        found.retain(|(_, prefab)| {
            fields::matches(&state.search, &format!("{} {}", prefab.name, prefab.tags.join(" ")))
                && state.tag.iter().all(|tag| prefab.tags.contains(tag))
        });
        found.sort_by_cached_key(|(_, prefab)| prefab.name.to_lowercase());
        if found.is_empty() {
            let first = "Every building that you make is listed here, for placing linked copies.";
            widgets::advice(ui, if is_empty { first } else { "No prefab has that in its name or tags." });
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if let Some(row) = state.sought.take().and_then(|sought| found.iter().position(|&(id, _)| id == sought)) {
            list = list.vertical_scroll_offset(
                (row as f32 * (theme::PICTURE_ROW + 1.0) - ui.available_height() / 2.0).max(0.0),
            );
        }
        list.show_rows(ui, theme::PICTURE_ROW, found.len(), |ui, rows| {
            found[rows].iter().for_each(|&(id, prefab)| _ = ui.push_id(id, |ui| self.prefab_row(ui, id, prefab)));
        });
    }

    fn prefab_row(&mut self, ui: &mut Ui, id: PrefabId, prefab: &Prefab) {
        let (world, copies) = (self.editor.world().clone(), self.copies_of(id));
        let is_chosen = self.editor.tool() == Tool::Building && self.editor.stamp == BuildingStamp::Copy(id);
        let row = widgets::picture_row(ui, (&prefab.name, &format!("×{copies}")), is_chosen, || {
            self.graphics.thumbnail(&world, id, None).cloned()
        });
        let mut edits = row.double_clicked();
        row.context_menu(|ui| {
            edits |= ui.button("Edit in place").clicked();
            if ui.button("Delete…").clicked() {
                self.open_dialog(UsesPrompt::delete(&world, Subject::Prefab(id), &prefab.name));
            }
        });
        let about = format!(
            "{}\n{} tiles, {}\n{}Click to place copies, double-click to edit, right-click for more",
            prefab.name,
            prefab.size,
            widgets::counted(library::storeys(prefab) as usize, "storey"),
            prefab.tags.iter().map(|tag| format!("#{tag}\n")).collect::<String>()
        );
        if edits {
            self.edit_prefab(id);
        } else if row.on_hover_text(about).clicked() {
            self.editor.choose_tool(Tool::Building);
            (self.editor.stamp, self.editor.orientation) = (BuildingStamp::Copy(id), Orientation::UPRIGHT);
        }
    }

    /// Opens the copy that is nearest to the view.
    fn edit_prefab(&mut self, id: PrefabId) {
        let (world, centre) = (self.editor.world(), self.canvas.camera.centre);
        let copies =
            library::all_copies(&world.planet()).unwrap_or_default().into_iter().filter(|copy| copy.prefab_id == id);
        match copies.min_by_key(|copy| world.size().point_delta(centre, copy.rect.centre().centre()).length() as i64) {
            Some(copy) => {
                self.editor.choose_tool(Tool::Select);
                self.editor.open(&copy.path);
                self.zoom_to_selection();
            }
            None if vessels(world).iter().any(|&(vessel, _)| vessel == id) => {
                let outcome = self.editor.board(id);
                self.report(outcome);
            }
            None => self.warn("A prefab is edited where it stands: place a copy first"),
        }
    }

    fn type_list(&mut self, ui: &mut Ui) {
        if ui.button("Edit types").on_hover_text("Add types of entity and zone, and give them properties").clicked() {
            self.layout_request = Some(LayoutRequest::Show(Tab::Types));
        }
        let catalog = self.editor.world().catalog().clone();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let mut types: Vec<_> = catalog.entity_types().collect();
            types.sort_by_key(|&(_, known)| &known.name);
            for (key, known) in types {
                let is_chosen = self.editor.tool() == Tool::Entity && self.editor.entity_type.as_ref() == Some(key);
                let sprite =
                    || known.sprite.as_ref().map(|sprite| self.graphics.icon(catalog.tile_id(sprite.as_str())).clone());
                let row =
                    widgets::picture_row(ui, (&known.name, if known.zone { "zone" } else { "" }), is_chosen, sprite);
                if known.sprite.is_none() {
                    let icon =
                        if known.zone { lucide_icons::Icon::SquareDashed } else { lucide_icons::Icon::CircleDot };
                    widgets::row_icon(
                        ui,
                        &row.clone().with_new_rect(row.rect.translate(egui::vec2(theme::GAP, 0.0))),
                        icon,
                        theme::colour(known.colour),
                    );
                }
                if row.clicked() {
                    self.editor.choose_tool(Tool::Entity);
                    self.editor.entity_type = Some(key.clone());
                }
            }
        });
    }
}
