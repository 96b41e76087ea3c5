//! Everything in the world as a tree, or as the matches of a search.

mod rows;

use egui::{ScrollArea, Sense, Ui};
use lucide_icons::Icon;

use self::rows::{Row, Shown};
use crate::edit::Selection;
use crate::edit::command::things::Thing;
use crate::edit::editor::{members, selection};
use crate::edit::primitives::area::Combine;
use crate::edit::tools::{DistrictTool, LinkTool};
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::query::QueryCache;
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::{PanelId, Workspace, navigation};

const INDENT: f32 = 12.0;
/// Points that a row needs for its icon and its position. The position gives way to a long name.
const BESIDE_NAME: f32 = 90.0;

#[derive(Default)]
pub struct Outline {
    shown: Shown,
    rows: QueryCache<Shown>,
}

impl Panel for Outline {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Outline", Home::Left)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        fields::search(ui, "Search the world", &mut self.shown.search);
        let Some(listed) = self.rows.get(ui.ctx(), workspace.editor.history.committed(), &self.shown) else {
            return widgets::advice(ui, "Reading…");
        };
        if listed.is_empty() {
            widgets::advice(
                ui,
                if self.shown.is_search() {
                    "Nothing has that in its name, type or tags."
                } else {
                    "POIs, districts, roads, buildings and entities are listed here."
                },
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW, listed.len(), |ui, rows| {
            listed[rows].iter().for_each(|item| self.outline_row(ui, workspace, item));
        });
    }

    fn update(&mut self, _: &mut Workspace) {
        self.rows.update();
    }

    fn is_settled(&self) -> bool {
        self.rows.is_settled()
    }
}

impl Outline {
    pub const ID: PanelId = PanelId("Outline");

    fn outline_row(&mut self, ui: &mut Ui, workspace: &mut Workspace, item: &Row) {
        let is_selected = match &item.selection {
            Selection::Entities(entity) => workspace.editor.selected_refs().contains(&entity[0]),
            Selection::Instance(path) => workspace.editor.selected_paths().contains(path),
            other => workspace.editor.selection.as_ref() == Some(other),
        };
        let indent = item.depth.map_or(0.0, |depth| INDENT * (depth + 1) as f32);
        let name_width = ui.painter().layout_no_wrap(item.name.clone(), theme::BODY, theme::TEXT).size().x;
        let has_room = indent + name_width + BESIDE_NAME < ui.available_width();
        let note = item.at.filter(|_| has_room).map(|at| at.to_string()).unwrap_or_default();
        let row = widgets::list_row(ui, (&item.name, &note), is_selected, (indent + 18.0, theme::ROW), Sense::click());
        widgets::row_icon(
            ui,
            &row.clone().with_new_rect(row.rect.translate(egui::vec2(indent, 0.0))),
            item.icon,
            theme::TEXT_WEAK,
        );
        if let Some(branches) = &item.branches {
            let unfolded = &mut self.shown.unfolded;
            let left = row.rect.left() + indent - INDENT - 4.0;
            let arrow = ui.interact(
                row.rect.with_min_x(left).with_max_x(left + INDENT + 8.0),
                row.id.with("fold"),
                Sense::click(),
            );
            arrow.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Unfold {}", item.name)));
            widgets::row_icon(
                ui,
                &arrow,
                if unfolded.contains(branches) { Icon::ChevronDown } else { Icon::ChevronRight },
                theme::TEXT,
            );
            if arrow.clicked() && !unfolded.remove(branches) {
                unfolded.insert(branches.clone());
            }
        }
        let tooltip = || item.at.map_or(item.name.clone(), |at| format!("{}\n{at}", item.name));
        if widgets::hinted(row, tooltip).clicked() {
            choose_from_outline(
                workspace,
                &item.selection,
                ui.input(|input| input.modifiers.shift || input.modifiers.command),
            );
        }
    }
}

fn choose_from_outline(workspace: &mut Workspace, selection: &Selection, adds: bool) {
    let editor = &mut workspace.editor;
    match selection {
        Selection::Entities(entity) if editor.tool() == LinkTool::ID => {
            let outcome = LinkTool::link_to(editor, &entity[0]);
            return workspace.notices.report(outcome);
        }
        Selection::Entities(entity) if adds => {
            return selection::select_entity(editor, entity[0].clone(), Combine::Add);
        }
        Selection::Entities(entity) => selection::reveal_entity(editor, entity[0].clone()),
        Selection::Instance(path) if adds => {
            return members::click(editor, Thing::Instance(path.clone()), Combine::Add);
        }
        Selection::Instance(path) => editor.reveal(path),
        &Selection::District(id) => DistrictTool::select(editor, id),
        Selection::Object(_) | Selection::Road(_) => {
            editor.open(&[]);
            editor.selection = Some(selection.clone());
        }
        _ => {}
    }
    navigation::zoom_to_selection(workspace);
}
