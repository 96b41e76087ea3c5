//! What can be placed: the project's prefabs, its stamps, and its types of entity.

mod filter;
mod stamps;

use egui::{ScrollArea, Ui};

use self::filter::Filter;
use self::stamps::stamp_list;
use crate::edit::commands::EditPrefab;
use crate::edit::primitives::uses::Subject;
use crate::edit::primitives::{library, objects};
use crate::edit::tools::{BuildingTool, EntityTool, SelectTool};
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::panels::types::Types;
use crate::ui::query::QueryCache;
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::{PanelEvent, PanelId, Workspace, navigation};
use crate::world::{Prefab, PrefabId};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Prefabs,
    Stamps,
    Entities,
}

#[derive(Default)]
pub struct Library {
    page: Page,
    filter: Filter,
    prefabs: QueryCache<Filter>,
    /// The prefab to scroll to when the list is next drawn.
    sought: Option<PrefabId>,
}

impl Panel for Library {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Library", Home::Left)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let tabs = [
            (Page::Prefabs, "Prefabs", "Buildings, placed as instances"),
            (Page::Stamps, "Stamps", "Kept selections, put down as plain tiles"),
            (Page::Entities, "Entities", "People, vehicles, markers and zones"),
        ];
        self.page = widgets::pages(ui, self.page, tabs).unwrap_or(self.page);
        match self.page {
            Page::Prefabs => self.prefab_list(ui, workspace),
            Page::Stamps => stamp_list(ui, workspace),
            Page::Entities => type_list(ui, workspace),
        }
    }

    fn handle(&mut self, event: &PanelEvent, workspace: &mut Workspace) {
        if let PanelEvent::PrefabImported(id) = event {
            BuildingTool::take_up(&mut workspace.editor, *id);
            *self = Self { sought: Some(*id), ..Self::default() };
            workspace.requests.show_panel(Self::ID);
        }
    }

    fn update(&mut self, _: &mut Workspace) {
        self.prefabs.update();
    }

    fn is_settled(&self) -> bool {
        self.prefabs.is_settled()
    }
}

impl Library {
    pub const ID: PanelId = PanelId("Library");

    fn prefab_list(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let world = workspace.editor.world().clone();
        fields::search(ui, "Search prefabs", &mut self.filter.search);
        let Some(listed) = self.prefabs.get(ui.ctx(), workspace.editor.history.committed(), &self.filter) else {
            return widgets::advice(ui, "Reading…");
        };
        let (found, tags) = (&listed.prefabs, &listed.tags);
        self.filter.tag.take_if(|tag| !tags.contains(tag));
        if !tags.is_empty() {
            ui.spacing_mut().combo_width = ui.available_width();
            fields::choice(
                ui,
                "Tag",
                &mut self.filter.tag,
                [(None, "Any tag")].into_iter().chain(tags.iter().map(|tag| (Some(tag.clone()), tag.as_str()))),
            );
        }
        if let Some([own, generated]) = listed.counts {
            let (own, generated) = (format!("Yours ({own})"), format!("Generated ({generated})"));
            let sides = [
                (false, &*own, "The prefabs that were built or named by hand"),
                (true, &*generated, "The buildings that districts and the Building tool designed from a style"),
            ];
            self.filter.is_generated =
                widgets::pages(ui, self.filter.is_generated, sides).unwrap_or(self.filter.is_generated);
        }
        if found.is_empty() {
            let first = "Every building that you make is listed here, for placing instances.";
            let is_filtered = listed.has_any && (!self.filter.search.is_empty() || self.filter.tag.is_some());
            widgets::advice(ui, if is_filtered { "No prefab has that in its name or tags." } else { first });
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if let Some(row) = self.sought.take().and_then(|sought| found.iter().position(|&id| id == sought)) {
            list = list.vertical_scroll_offset(
                (row as f32 * (theme::PICTURE_ROW + 1.0) - ui.available_height() / 2.0).max(0.0),
            );
        }
        list.show_rows(ui, theme::PICTURE_ROW, found.len(), |ui, rows| {
            // The list lags an edit by a moment, so it may still have a prefab that was deleted.
            for (id, prefab) in found[rows].iter().filter_map(|&id| Some((id, world.prefab(id).ok()?))) {
                ui.push_id(id, |ui| prefab_row(ui, workspace, id, prefab));
            }
        });
    }
}

fn prefab_row(ui: &mut Ui, workspace: &mut Workspace, id: PrefabId, prefab: &Prefab) {
    let world = workspace.editor.world().clone();
    let instances = workspace.instances_of(id);
    let is_chosen =
        workspace.editor.tool() == BuildingTool::ID && workspace.editor.options::<BuildingTool>().prefab == Some(id);
    let row = widgets::picture_row(ui, (&prefab.name, &format!("×{instances}")), is_chosen, || {
        workspace.graphics.thumbnail(&world, id, None).cloned()
    });
    let mut edits = row.double_clicked();
    row.context_menu(|ui| {
        edits |= ui.button("Edit in place").clicked();
        if ui.button("Find uses").clicked() {
            workspace.requests.find_uses(Subject::Prefab(id));
        }
        if prefab.generated && ui.button("Keep as my own").on_hover_text("List it under Yours").clicked() {
            let command = EditPrefab { prefab: id.into(), generated: Some(false), ..Default::default() };
            let outcome = workspace.editor.run(&format!("Keep {}", prefab.name), command);
            workspace.notices.report(outcome);
        }
        if ui.button("Delete…").clicked() {
            workspace.open_dialog(UsesPrompt::delete(&world, Subject::Prefab(id), &prefab.name));
        }
    });
    let about = || {
        format!(
            "{}\n{} tiles, {}\n{}Click to place instances, double-click to edit, right-click for more",
            prefab.name,
            prefab.size,
            widgets::counted(library::storeys(prefab) as usize, "storey"),
            prefab.tags.iter().map(|tag| format!("#{tag}\n")).collect::<String>()
        )
    };
    if edits {
        edit_prefab(workspace, id);
    } else if widgets::hinted(row, about).clicked() {
        BuildingTool::take_up(&mut workspace.editor, id);
    }
}

/// Opens the instance that is nearest to the view.
fn edit_prefab(workspace: &mut Workspace, id: PrefabId) {
    let world = workspace.editor.world();
    let centre = workspace.canvas.camera.centre;
    let instances = library::instances_of(&world.planet(), id).unwrap_or_default().into_iter();
    match instances
        .min_by_key(|instance| world.size().point_delta(centre, instance.rect.centre().centre()).length() as i64)
    {
        Some(instance) => {
            workspace.editor.choose_tool(SelectTool::ID);
            workspace.editor.open(&instance.path);
            navigation::zoom_to_selection(workspace);
        }
        None if objects::vessels(world).iter().any(|&(vessel, _)| vessel == id) => {
            let outcome = workspace.editor.board(id);
            workspace.notices.report(outcome);
        }
        None => workspace.notices.warn("A prefab is edited where it stands: place an instance first"),
    }
}

fn type_list(ui: &mut Ui, workspace: &mut Workspace) {
    if ui.button("Edit types").on_hover_text("Add types of entity and zone, and give them properties").clicked() {
        workspace.requests.show_panel(Types::ID);
    }
    let catalog = workspace.editor.world().catalog().clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut types: Vec<_> = catalog.entity_types().collect();
        types.sort_by_key(|&(_, known)| &known.name);
        for (key, known) in types {
            let is_chosen = workspace.editor.tool() == EntityTool::ID
                && workspace.editor.options::<EntityTool>().type_key.as_ref() == Some(key);
            let sprite = || {
                known.sprite.as_ref().map(|sprite| workspace.graphics.icon(catalog.tile_id(sprite.as_str())).clone())
            };
            let row = widgets::picture_row(ui, (&known.name, if known.zone { "zone" } else { "" }), is_chosen, sprite);
            if known.sprite.is_none() {
                let icon = if known.zone { lucide_icons::Icon::SquareDashed } else { lucide_icons::Icon::CircleDot };
                widgets::row_icon(
                    ui,
                    &row.clone().with_new_rect(row.rect.translate(egui::vec2(theme::GAP, 0.0))),
                    icon,
                    theme::colour(known.colour),
                );
            }
            row.context_menu(|ui| {
                if ui.button("Find uses").clicked() {
                    workspace.requests.find_uses(Subject::EntityType(key.clone()));
                }
            });
            if row.clicked() {
                workspace.editor.choose_tool(EntityTool::ID);
                workspace.editor.options_mut::<EntityTool>().type_key = Some(key.clone());
            }
        }
    });
}
