//! What panels, dialogs and menus ask for while they are drawn. The shell carries it out at the end of the frame.

use std::path::PathBuf;

use glam::DVec2;

use crate::edit::primitives::uses::Subject;
use crate::project::template::Template;
use crate::ui::actions::Action;
use crate::ui::layout::Layout;
use crate::world::{Key, PrefabId, RuleId};

/// A panel's name in stored layouts. It must be a Rust identifier, and must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PanelId(pub &'static str);

/// The panels that code outside `panels` brings to the front.
impl PanelId {
    pub const CANVAS: Self = Self("Canvas");
    pub const SCRATCH: Self = Self("Scratch");
    pub const PROBLEMS: Self = Self("Problems");
    pub const PLAYTEST: Self = Self("Playtest");
    pub const FIND: Self = Self("Find");
    pub const NOTES: Self = Self("Notes");
    pub const REFERENCES: Self = Self("References");
}

pub enum LayoutRequest {
    Switch(Layout),
    Show(PanelId),
    /// Shows a panel, or closes it if it is showing and is no part of the layout.
    Toggle(PanelId),
    /// Goes back to the layout that `Show` had to leave, if it did.
    Return,
    Reset,
}

/// Something that panels may react to. It lets a dialog or an action reach a panel without knowing it.
pub enum PanelEvent {
    /// Another world was opened.
    WorldOpened,
    /// The world's size changed on disk.
    WorldResized,
    PrefabImported(PrefabId),
    TilesetAdded(Key),
    /// The user asked to edit an entity type.
    TypeChosen(Key),
    /// A tile was clicked on its sheet.
    TileChosen(Key),
    RuleAdded(RuleId),
    /// The user asked where something is used.
    UsesWanted(Subject),
    /// A definition was given a new key.
    Renamed(Subject, Key),
    /// The user asked to play from a point, in tiles.
    PlaytestFrom(DVec2),
}

/// Something that closes the open world, and so must ask about unsaved work first.
#[derive(Clone)]
pub enum Departure {
    New,
    ChooseProject,
    Open(PathBuf),
    Recover,
    Sample(Template),
    Quit,
}

#[derive(Default)]
pub struct Requests {
    pub actions: Vec<Action>,
    /// One that was waiting for a save to finish.
    pub departure: Option<Departure>,
    pub layout: Vec<LayoutRequest>,
    pub events: Vec<PanelEvent>,
}

impl Requests {
    /// Brings a panel to the front, and opens it if it was closed.
    pub fn show_panel(&mut self, id: PanelId) {
        self.layout.push(LayoutRequest::Show(id));
    }

    /// Lists the uses of a prefab, a tile or an entity type.
    pub fn find_uses(&mut self, subject: Subject) {
        self.tell_panels(PanelEvent::UsesWanted(subject));
        self.show_panel(PanelId::FIND);
    }

    pub fn tell_panels(&mut self, event: PanelEvent) {
        self.events.push(event);
    }
}
