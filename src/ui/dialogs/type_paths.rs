//! What each tile and entity becomes in a BYOND map.

use egui::Ui;
use lucide_icons::Icon;

use super::form::{buttons, error_line};
use crate::edit::commands;
use crate::export::formats::dmm::type_paths::{default_area, default_for_entity, default_for_tile};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::Workspace;
use crate::world::{Key, TypePaths};

#[derive(Default)]
pub struct TypePathsForm {
    search: String,
    error: Option<String>,
}

enum Row<'a> {
    Area { is_indoor: bool },
    Tile(&'a Key),
    Entity(&'a Key),
}

impl Row<'_> {
    fn get<'a>(&self, paths: &'a TypePaths) -> Option<&'a String> {
        match *self {
            Self::Area { is_indoor } => if is_indoor { &paths.indoor_area } else { &paths.outdoor_area }.as_ref(),
            Self::Tile(key) => paths.tiles.get(key),
            Self::Entity(key) => paths.entities.get(key),
        }
    }

    fn set(&self, paths: &mut TypePaths, path: Option<String>) {
        let (held, key) = match *self {
            Self::Area { is_indoor: true } => return paths.indoor_area = path,
            Self::Area { is_indoor: false } => return paths.outdoor_area = path,
            Self::Tile(key) => (&mut paths.tiles, key),
            Self::Entity(key) => (&mut paths.entities, key),
        };
        held.remove(key);
        held.extend(path.map(|path| (key.clone(), path)));
    }
}

impl TypePathsForm {
    /// Says whether it is done.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading("BYOND type paths");
        widgets::advice(ui, "They are stored in the project. An empty path leaves its tile or entity out of the maps.");
        let searched = self.search.clone();
        fields::search(ui, "Search names and paths", &mut self.search);
        self.error.take_if(|_| searched != self.search);
        let world = workspace.editor.world().clone();
        let catalog = world.catalog();
        let old = world.type_paths();
        let areas = [("Indoor area", true), ("Outdoor area", false)]
            .map(|(name, is_indoor)| (Row::Area { is_indoor }, name.to_owned(), default_area(is_indoor)));
        let entities = catalog
            .entity_types()
            .map(|(key, held)| (Row::Entity(key), format!("{} entity", held.name), default_for_entity(key)));
        let tiles =
            catalog.tiles().map(|(_, tile)| (Row::Tile(&tile.key), tile.name.clone(), default_for_tile(&world, tile)));
        let path_of = |row: &Row, default: &str| row.get(&old).map_or(default, String::as_str).to_owned();
        let is_found = |(row, name, default): &(Row, String, &str)| {
            fields::matches(&self.search, &format!("{name} {}", path_of(row, default)))
        };
        let rows = Vec::from_iter(areas.into_iter().chain(tiles).chain(entities).filter(is_found));
        let mut new = TypePaths::clone(&old);
        let list = egui::ScrollArea::vertical().auto_shrink(false).max_height(ui.ctx().content_rect().height() * 0.5);
        let mut changed = "";
        list.show_rows(ui, theme::ROW, rows.len(), |ui, shown| {
            for ((row, name, default), index) in rows[shown.clone()].iter().zip(shown) {
                let mut path = path_of(row, default);
                let (field, resets) = fields::with_button(
                    ui,
                    name,
                    row.get(&old).map(|_| (Icon::RotateCcw, "Back to the default")),
                    |ui| fields::settled_text(ui, &format!("{name} {index}"), &mut path, "Left out"),
                );
                if field.changed() || resets {
                    row.set(&mut new, Some(path.trim().to_owned()).filter(|path| path != default && !resets));
                    changed = name;
                }
            }
        });
        if new != *old {
            let outcome = workspace.editor.run("Change a type path", commands::SetTypePaths(new));
            self.error = outcome.err().map(|refusal| format!("{changed} is as it was: {refusal}"));
        }
        error_line(ui, self.error.as_ref());
        // Enter settles a field here, and Escape goes back only one page.
        let [_, is_escaped] = [egui::Key::Enter, egui::Key::Escape]
            .map(|key| ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key)));
        buttons(ui, &["Done"]).is_some() || is_escaped
    }
}
