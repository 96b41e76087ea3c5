//! The one table of actions, which feeds the menus, the shortcuts, the toolbars and the tooltips.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use lucide_icons::Icon;

use super::widgets;
use super::workspace::Workspace;
use crate::edit::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    New,
    Open,
    OpenSample,
    Reload,
    Save,
    SaveAs,
    Export,
    Quit,
    Undo,
    Redo,
    Rotate,
    FlipX,
    FlipY,
    Delete,
    OpenSelection,
    Escape,
    Nudge(i32, i32),
    Use(Tool),
    BrushSmaller,
    BrushLarger,
    FloorUp,
    FloorDown,
    ShowRoofs,
    AddFloor,
    DuplicateFloor,
    RaiseFloor,
    LowerFloor,
    RemoveFloor,
    ZoomIn,
    ZoomOut,
    ZoomToWorld,
    ZoomToSelection,
    ShowGrid,
    ResetLayout,
    SetStart,
    Reseed,
    FlyHere,
    FindCamera,
    Walk,
    Play,
    LodOverlay,
    CopyView,
    PasteView,
    SavePicture,
    AddBookmark,
    Search,
    Shortcuts,
}

pub struct Entry {
    pub action: Action,
    pub name: &'static str,
    pub icon: Icon,
    pub shortcuts: &'static [KeyboardShortcut],
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const SHIFT: Modifiers = Modifiers::SHIFT;
const PLAIN: Modifiers = Modifiers::NONE;

macro_rules! table {
    ($($action:expr, $name:literal, $icon:ident $(, $modifiers:ident + $key:ident)*;)+) => {
        &[$(Entry { action: $action, name: $name, icon: Icon::$icon, shortcuts: &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] }),+]
    };
}

pub const TABLE: &[Entry] = table! {
    Action::New, "New world…", FilePlus, CTRL + N;
    Action::Open, "Open…", FolderOpen, CTRL + O;
    Action::OpenSample, "Open the sample city", Building2;
    Action::Reload, "Reload from disk", RefreshCw, CTRL + R;
    Action::Save, "Save", Save, CTRL + S;
    Action::SaveAs, "Save as…", Save, CTRL_SHIFT + S;
    Action::Export, "Export bundle…", Package, CTRL + E;
    Action::Quit, "Quit", X, CTRL + Q;
    Action::Undo, "Undo", Undo2, CTRL + Z;
    Action::Redo, "Redo", Redo2, CTRL_SHIFT + Z, CTRL + Y;
    Action::Rotate, "Rotate", RotateCw, PLAIN + Z;
    Action::FlipX, "Flip horizontally", FlipHorizontal2, PLAIN + X;
    Action::FlipY, "Flip vertically", FlipVertical2, PLAIN + Y;
    Action::Delete, "Delete", Trash2, PLAIN + Delete, PLAIN + Backspace;
    Action::OpenSelection, "Open for editing", Pencil, PLAIN + Enter;
    Action::Escape, "Cancel, or close what is open", X, PLAIN + Escape;
    Action::Nudge(-1, 0), "Move west", ArrowLeft, PLAIN + ArrowLeft;
    Action::Nudge(1, 0), "Move east", ArrowRight, PLAIN + ArrowRight;
    Action::Nudge(0, -1), "Move north", ArrowUp, PLAIN + ArrowUp;
    Action::Nudge(0, 1), "Move south", ArrowDown, PLAIN + ArrowDown;
    Action::Use(Tool::Select), "Select", MousePointer2, PLAIN + R;
    Action::Use(Tool::Brush), "Brush", Paintbrush, PLAIN + B;
    Action::Use(Tool::Line), "Line", Slash, PLAIN + L;
    Action::Use(Tool::Rectangle), "Rectangle", Square, PLAIN + P;
    Action::Use(Tool::Ellipse), "Ellipse", Circle, PLAIN + C;
    Action::Use(Tool::Fill), "Fill", PaintBucket, PLAIN + F;
    Action::Use(Tool::Eraser), "Eraser", Eraser, PLAIN + E;
    Action::Use(Tool::Picker), "Picker", Pipette, PLAIN + I;
    Action::Use(Tool::Poi), "Place POI", MapPinned, PLAIN + O;
    Action::Use(Tool::Building), "Place building", Building2, PLAIN + U;
    Action::Use(Tool::Path), "Draw flight path", Route, PLAIN + K;
    Action::BrushSmaller, "Smaller brush", Minus, PLAIN + OpenBracket;
    Action::BrushLarger, "Larger brush", Plus, PLAIN + CloseBracket;
    Action::FloorUp, "Next floor up", ChevronUp, PLAIN + PageUp;
    Action::FloorDown, "Next floor down", ChevronDown, PLAIN + PageDown;
    Action::ShowRoofs, "Show roofs", House, PLAIN + H;
    Action::AddFloor, "Add floor", Plus, CTRL_SHIFT + N;
    Action::DuplicateFloor, "Duplicate floor", Copy, CTRL + D;
    Action::RaiseFloor, "Move floor up", ArrowUp, CTRL + PageUp;
    Action::LowerFloor, "Move floor down", ArrowDown, CTRL + PageDown;
    Action::RemoveFloor, "Remove floor", Trash2, CTRL + Delete;
    Action::ZoomIn, "Zoom in", ZoomIn, PLAIN + Plus, PLAIN + Equals, SHIFT + Plus;
    Action::ZoomOut, "Zoom out", ZoomOut, PLAIN + Minus;
    Action::ZoomToWorld, "Zoom to the whole world", Globe, PLAIN + Home;
    Action::ZoomToSelection, "Zoom to the selection", Maximize, PLAIN + Period;
    Action::ShowGrid, "Show grid", Grid3x3, CTRL + G;
    Action::ResetLayout, "Reset layout", LayoutDashboard;
    Action::SetStart, "Start the camera here", Flag;
    Action::Reseed, "Reseed…", Dices;
    Action::FlyHere, "Fly from here", PlaneTakeoff, PLAIN + G;
    Action::FindCamera, "Show the camera on the canvas", LocateFixed, SHIFT + G;
    Action::Walk, "On foot", Footprints, PLAIN + T;
    Action::Play, "Run the clock", Play, PLAIN + F5;
    Action::LodOverlay, "LOD overlay", Layers, PLAIN + F3;
    Action::CopyView, "Copy view as a command", Clipboard, PLAIN + F6;
    Action::PasteView, "Go to a pasted view…", ClipboardPaste, PLAIN + F7;
    Action::SavePicture, "Save picture…", Camera, PLAIN + F12;
    Action::AddBookmark, "Add bookmark", Bookmark, CTRL + B;
    Action::Search, "Search or go to…", Search, CTRL + K, CTRL + P;
    Action::Shortcuts, "Keyboard shortcuts", Keyboard, PLAIN + F1;
};

impl Action {
    pub fn entry(self) -> &'static Entry {
        TABLE.iter().find(|entry| entry.action == self).expect("every action is in the table")
    }

    pub fn shortcut_text(self, context: &egui::Context) -> String {
        let Some(shortcut @ KeyboardShortcut { logical_key: key, .. }) = self.entry().shortcuts.first() else {
            return String::new();
        };
        // Punctuation reads better as itself than as its name.
        let symbol = Some(key.symbol_or_name()).filter(|symbol| symbol.is_ascii());
        context.format_shortcut(shortcut).replace(key.name(), symbol.unwrap_or(key.name()))
    }

    pub fn tooltip(self, context: &egui::Context) -> String {
        match self.shortcut_text(context) {
            keys if keys.is_empty() => self.entry().name.into(),
            keys => format!("{} ({keys})", self.entry().name),
        }
    }

    /// The actions whose keys went down this frame, apart from keys that are `taken` when pressed alone.
    pub fn pressed(context: &egui::Context, taken: &[Key]) -> Vec<Self> {
        let action = |event: &egui::Event| {
            let &egui::Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
            let matches = |shortcut: &KeyboardShortcut| {
                shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
            };
            let is_free = modifiers.command || !taken.contains(&key);
            TABLE.iter().find(|entry| is_free && entry.shortcuts.iter().any(matches)).map(|entry| entry.action)
        };
        context.input(|input| input.events.iter().filter_map(action).collect())
    }
}

impl Workspace {
    pub fn action_button(&mut self, ui: &mut Ui, action: Action) {
        let (entry, is_on) = (action.entry(), self.is_on(action).unwrap_or(false));
        let tooltip = action.tooltip(ui.ctx());
        let button = |ui: &mut Ui| widgets::icon_button(ui, entry.icon, entry.name, &tooltip, is_on);
        if ui.add_enabled(self.is_enabled(action), button).clicked() {
            self.requested.push(action);
        }
    }

    pub fn action_item(&mut self, ui: &mut Ui, action: Action) {
        let entry = action.entry();
        let mark = widgets::icon_text(if self.is_on(action) == Some(true) { Icon::Check } else { entry.icon });
        let item = egui::Button::new((mark, entry.name)).shortcut_text(action.shortcut_text(ui.ctx()));
        if ui.add_enabled(self.is_enabled(action), |ui: &mut Ui| ui.add(item).accessible_name(entry.name)).clicked() {
            self.requested.push(action);
            ui.close();
        }
    }
}
