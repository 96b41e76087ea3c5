//! What to look for, and what to put in its place.

use egui::Ui;

use crate::edit::command::batch::Batch;
use crate::edit::commands::{ReplacePrefab, ReplaceTile, ReplaceType, Within};
use crate::edit::editor::selection;
use crate::edit::primitives::replacing::Anchor;
use crate::edit::primitives::uses::Subject;
use crate::ui::panels::prefab_choices::PrefabChoices;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::Workspace;
use crate::world::{Key, PrefabId};

#[derive(Clone, Copy, Default, PartialEq)]
enum Sort {
    #[default]
    Prefab,
    Tile,
    EntityType,
}

/// Each pair is what to find, and what replaces it.
pub struct Form {
    sort: Sort,
    prefab: [Option<PrefabId>; 2],
    tile: [Option<Key>; 2],
    entity_type: [Option<Key>; 2],
    anchor: Anchor,
    only_painted: bool,
    pub prefabs: PrefabChoices,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            sort: Sort::default(),
            prefab: Default::default(),
            tile: Default::default(),
            entity_type: Default::default(),
            anchor: Anchor::Front,
            only_painted: false,
            prefabs: PrefabChoices::default(),
        }
    }
}

impl Form {
    pub fn subject(&self) -> Option<Subject> {
        match self.sort {
            Sort::Prefab => self.prefab[0].map(Subject::Prefab),
            Sort::Tile => self.tile[0].clone().map(Subject::Tile),
            Sort::EntityType => self.entity_type[0].clone().map(Subject::EntityType),
        }
    }

    pub fn look_for(&mut self, subject: &Subject) {
        match subject.clone() {
            Subject::Prefab(id) => (self.sort, self.prefab[0]) = (Sort::Prefab, Some(id)),
            Subject::Tile(key) => (self.sort, self.tile[0]) = (Sort::Tile, Some(key)),
            Subject::EntityType(key) => (self.sort, self.entity_type[0]) = (Sort::EntityType, Some(key)),
            _ => {}
        }
    }

    /// None until two different ones are chosen.
    fn command(&self, within: Within) -> Option<Batch> {
        fn pair<T: Clone + PartialEq>([old, new]: &[Option<T>; 2]) -> Option<(T, T)> {
            old.clone().zip(new.clone()).filter(|(old, new)| old != new)
        }
        let Self { anchor, only_painted, .. } = *self;
        match self.sort {
            Sort::Prefab => pair(&self.prefab)
                .map(|(old, new)| ReplacePrefab { old: old.into(), new: new.into(), within, anchor }.into()),
            Sort::Tile => pair(&self.tile).map(|(old, new)| ReplaceTile { old, new, within, only_painted }.into()),
            Sort::EntityType => pair(&self.entity_type).map(|(old, new)| ReplaceType { old, new, within }.into()),
        }
    }

    fn list(&mut self, ui: &mut Ui, workspace: &mut Workspace, name: &str, side: usize) -> egui::Response {
        if self.sort == Sort::Prefab {
            return self.prefabs.show(ui, workspace, name, &mut self.prefab[side]);
        }
        let catalog = workspace.editor.world().catalog();
        let mut picker = TilePicker { catalog, graphics: &mut workspace.graphics };
        if self.sort == Sort::Tile {
            return picker.optional_tile(ui, (name, "Choose…"), &mut self.tile[side], |_| true);
        }
        let old = self.entity_type[0].as_ref().and_then(|key| catalog.entity_type(key.as_str())).filter(|_| side == 1);
        let fits = |known: &crate::world::EntityType| old.is_none_or(|old| old.zone == known.zone);
        let mut key = self.entity_type[side].clone().unwrap_or(Key::built_in(Key::NO_TILE));
        let response = picker.entity_type(ui, name, &mut key, fits);
        if response.changed() {
            self.entity_type[side] = Some(key);
        }
        response
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let pages = [
            (Sort::Prefab, "Prefab", "Find the instances of a prefab"),
            (Sort::Tile, "Tile", "Find the cells, sprites and definitions that use a tile"),
            (Sort::EntityType, "Entity type", "Find the entities of a type"),
        ];
        self.sort = widgets::pages(ui, self.sort, pages).unwrap_or(self.sort);
        for (side, name) in ["Find", "Replace with"].into_iter().enumerate() {
            property(ui, name, |ui| self.list(ui, workspace, name, side));
        }
        if self.sort == Sort::Prefab {
            let anchors =
                [(Anchor::Front, "Its front"), (Anchor::Middle, "Its middle"), (Anchor::Corner, "Its top left corner")];
            property(ui, "Keep in place", |ui| fields::choice(ui, "Keep in place", &mut self.anchor, anchors))
                .on_hover_text("What stays put when the two are not the same size");
        } else if self.sort == Sort::Tile {
            property(ui, "Only painted", |ui| ui.checkbox(&mut self.only_painted, ""))
                .on_hover_text("Leave the kinds, rules, styles, types and stamps that name it as they are");
        }
        ui.horizontal_wrapped(|ui| {
            let selected = selection::within(&workspace.editor);
            for (label, within) in
                [("Replace in the selection", selected), ("Replace everywhere", Some(Within::Everywhere))]
            {
                let why_not = if within.is_some() {
                    "Choose what to find, and what replaces it"
                } else {
                    "Select some tiles, buildings or entities first"
                };
                let command = within.and_then(|within| self.command(within));
                let button =
                    ui.add_enabled(command.is_some(), egui::Button::new(label)).on_disabled_hover_text(why_not);
                if let Some(command) = command.filter(|_| button.clicked()) {
                    match workspace.editor.run(label, command) {
                        Ok(effects) => workspace.notices.announce(effects.notes.join(". ")),
                        Err(refusal) => workspace.notices.warn(refusal),
                    }
                }
            }
        });
    }
}
