//! One box that finds any action, panel, POI, road or vessel, or goes to a coordinate.

use std::sync::Arc;

use egui::{Key, Modifiers, Ui};

use super::form::first_field;
use crate::edit::Selection;
use crate::qa::parse;
use crate::ui::actions::{self, Action};
use crate::ui::panel::PanelSpec;
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::totals::NamedPoi;
use crate::ui::workspace::{Dialog, PanelId, Workspace, availability, navigation};
use crate::world::{PlacementId, TilePos, TileRect};

const ROWS: usize = 10;
/// Tiles shown round a coordinate.
const SURROUNDINGS: i32 = 24;

pub struct Search {
    panels: Vec<PanelSpec>,
    text: String,
    highlighted: usize,
    /// Each match with its name and a note. They are found again only when the text or the list of POIs changes.
    found: Vec<(Found, String, String)>,
    pois: Option<Arc<Vec<NamedPoi>>>,
}

#[derive(Clone)]
enum Found {
    Coordinate(TilePos),
    Action(Action),
    Poi(PlacementId),
    /// A road or an overmap object.
    OnTheWorld(Selection),
    Panel(PanelId),
}

impl Search {
    pub fn new(panels: Vec<PanelSpec>) -> Self {
        Self { panels, text: String::new(), highlighted: 0, found: Vec::new(), pois: None }
    }

    /// Each match with its name and a note, those that start with the text first.
    fn matches(&self, ui: &Ui, workspace: &Workspace) -> Vec<(Found, String, String)> {
        let world = workspace.editor.world();
        let typed = self.text.trim().to_lowercase();
        let coordinate = parse::tile(&typed).or_else(|_| parse::tile(&typed.replacen(' ', ",", 1)));
        if let Ok(pos) = coordinate.map(|pos| world.size().wrap(pos)) {
            return vec![(Found::Coordinate(pos), format!("Go to {pos}"), "coordinate".into())];
        }
        let usable = actions::TABLE
            .iter()
            .filter(|entry| entry.action != Action::Search && availability::is_enabled(workspace, entry.action));
        let actions = usable
            .map(|entry| (Found::Action(entry.action), entry.name.to_owned(), entry.action.shortcut_text(ui.ctx())));
        let pois = self.pois.iter().flat_map(|pois| pois.iter());
        let pois = pois.map(|poi| (Found::Poi(poi.id), poi.name.clone(), "POI".into()));
        let objects = world.objects().map(|(id, object)| {
            (Found::OnTheWorld(Selection::Object(id)), object.name.clone(), "overmap object".into())
        });
        let roads = world
            .roads()
            .map(|road| (Found::OnTheWorld(Selection::Road(road.id)), road.road.name.clone(), "road".into()));
        let panels = self.panels.iter().map(|spec| (Found::Panel(spec.id), spec.title.to_owned(), "panel".into()));
        let mut found: Vec<_> = actions.chain(pois).chain(objects).chain(panels).chain(roads).collect();
        found.retain(|(_, name, note)| fields::matches(&typed, &format!("{name} {note}")));
        found.sort_by_cached_key(|(_, name, _)| !name.to_lowercase().starts_with(&typed));
        found.truncate(ROWS);
        found
    }
}

impl Dialog for Search {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        ui.spacing_mut().text_edit_width = ui.available_width();
        let field = first_field(ui, &mut self.text, "An action, a panel, a POI, a road, a vessel, or x, y");
        let is_typed_in = field.accessible_name("Search text").changed();
        if is_typed_in {
            self.highlighted = 0;
        }
        let pois = workspace.pois();
        let is_opening = self.found.is_empty() && self.text.is_empty();
        if is_opening || is_typed_in || pois.as_ref().map(Arc::as_ptr) != self.pois.as_ref().map(Arc::as_ptr) {
            self.pois = pois;
            self.found = self.matches(ui, workspace);
        }
        let found = &self.found;
        self.highlighted =
            (self.highlighted + usize::from(down)).saturating_sub(usize::from(up)).min(found.len().saturating_sub(1));
        let mut chosen = found.get(self.highlighted).filter(|_| enter);
        ui.vertical(|ui| {
            // A fixed height keeps the box still while its list shrinks.
            ui.set_height(ROWS as f32 * theme::ROW);
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, entry) in found.iter().enumerate() {
                chosen = chosen.or(widgets::plain_row(ui, &entry.1, &entry.2, index == self.highlighted)
                    .clicked()
                    .then_some(entry));
            }
            if found.is_empty() {
                widgets::advice(ui, "Nothing that can be done now has that in its name.");
            }
        });
        match chosen.map(|(found, ..)| found.clone()) {
            Some(Found::Coordinate(pos)) => navigation::show_area(workspace, TileRect::single(pos).grown(SURROUNDINGS)),
            Some(Found::Action(action)) => workspace.requests.actions.push(action),
            Some(Found::Panel(id)) => workspace.requests.show_panel(id),
            Some(Found::Poi(id)) => {
                workspace.editor.reveal(&[id]);
                navigation::zoom_to_selection(workspace);
            }
            Some(Found::OnTheWorld(selection)) => {
                workspace.editor.open(&[]);
                workspace.editor.selection = Some(selection);
                navigation::zoom_to_selection(workspace);
            }
            None => return false,
        }
        true
    }
}
