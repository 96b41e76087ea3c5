//! The one table of actions, which feeds the menus, the shortcuts, the toolbars and the tooltips.

use std::sync::LazyLock;

use egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

use crate::edit::editor::tool_info::{ToolGroup, ToolId};
use crate::edit::primitives::arrange::{Axis, Edge};
use crate::edit::tool::form::WindowAction;
use crate::edit::tools;
use crate::ui::layout::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    New,
    Open,
    OpenSample,
    OpenHarbour,
    Reload,
    Recover,
    SetUpGit,
    Save,
    SaveAs,
    Import,
    Export,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    SelectAll,
    Deselect,
    SelectThings,
    Align(Edge),
    SpaceOut(Axis),
    RotateEach,
    FindUses,
    AddReference,
    ShowNotes,
    ListNotes,
    MakePrefab,
    MakeUnique,
    KeepStamp,
    MakeRule,
    RestoreDecorations,
    ShowRules,
    ShowStyles,
    StoreStamp(u8),
    RecallStamp(u8),
    Reroll,
    AddSheet,
    RemoveStockArt,
    Rotate,
    FlipX,
    FlipY,
    Delete,
    OpenSelection,
    Escape,
    Nudge(i32, i32),
    Use(ToolId),
    BrushSmaller,
    BrushLarger,
    FloorUp,
    FloorDown,
    ShowRoofs,
    SoloFloor,
    AddFloor,
    AddFloorBelow,
    DuplicateFloor,
    RepeatFloor,
    RaiseFloor,
    LowerFloor,
    RemoveFloor,
    ZoomIn,
    ZoomOut,
    ZoomToWorld,
    ZoomToSelection,
    ShowGrid,
    ShadeHeights,
    ShowContours,
    AnimateTiles,
    Switch(Layout),
    FillWindow,
    ShowProblems,
    ResetLayout,
    SetStart,
    Reseed,
    FlyHere,
    /// Held down in the preview or the playtest. Elsewhere its keys are free for other actions.
    Steer(Way),
    Playtest,
    ShowLoaded,
    ShowNetworks,
    ShowAir,
    ShowCollision,
    FindCamera,
    Walk,
    PassThrough,
    Play,
    LodOverlay,
    CopyView,
    PasteView,
    SavePicture,
    AddBookmark,
    Search,
    Shortcuts,
    Welcome,
    Tutorial(Lesson),
}

/// A tutorial of the manual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lesson {
    #[default]
    FirstTown,
    OwnArt,
}

/// A direction in which the camera or the player is steered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    North,
    West,
    South,
    East,
    Down,
    Up,
}

pub struct Entry {
    pub action: Action,
    pub name: &'static str,
    pub icon: Icon,
    pub shortcuts: Vec<KeyboardShortcut>,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const ALT: Modifiers = Modifiers::ALT;
const SHIFT: Modifiers = Modifiers::SHIFT;
const PLAIN: Modifiers = Modifiers::NONE;

macro_rules! table {
    ($($action:expr, $name:literal, $icon:ident $(, $modifiers:ident + $key:ident)*;)+) => {
        vec![$(Entry { action: $action, name: $name, icon: Icon::$icon, shortcuts: vec![$(KeyboardShortcut::new($modifiers, Key::$key)),*] }),+]
    };
}

/// A tool's default key, which is written as in `"Shift+D"`.
fn tool_shortcut(text: &str) -> KeyboardShortcut {
    let (modifiers, name) = text.strip_prefix("Shift+").map_or((PLAIN, text), |name| (SHIFT, name));
    KeyboardShortcut::new(modifiers, Key::from_name(name).expect("a tool's key is one that egui names"))
}

/// The actions that take up the tools of one group.
pub fn tool_actions(group: ToolGroup) -> Vec<Action> {
    tools::ALL.iter().filter(|tool| tool.group == Some(group)).map(|&tool| Action::Use(tool)).collect()
}

pub static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |&tool: &ToolId| Entry {
        action: Action::Use(tool),
        name: tool.name,
        icon: tool.icon,
        shortcuts: tool.key.map(tool_shortcut).into_iter().collect(),
    };
    let mut table = fixed_entries();
    let before_brush = table.iter().position(|entry| entry.action == Action::BrushSmaller).unwrap_or(0);
    table.splice(before_brush..before_brush, tools::ALL.iter().filter(|tool| tool.group.is_some()).map(entry));
    table
});

fn fixed_entries() -> Vec<Entry> {
    table! {
        Action::New, "New world…", FilePlus, CTRL + N;
        Action::Open, "Open…", FolderOpen, CTRL + O;
        Action::OpenSample, "Open the sample city", Building2;
        Action::OpenHarbour, "Open the harbour sample", Sailboat;
        Action::Reload, "Reload from disk", RefreshCw, CTRL + R;
        Action::Recover, "Recover unsaved work…", LifeBuoy;
        Action::SetUpGit, "Set up git merging", GitMerge;
        Action::Save, "Save", Save, CTRL + S;
        Action::SaveAs, "Save as…", Save, CTRL_SHIFT + S;
        Action::Import, "Import…", Import, CTRL + I;
        Action::Export, "Export…", Package, CTRL + E;
        Action::Quit, "Quit", X, CTRL + Q;
        Action::Undo, "Undo", Undo2, CTRL + Z;
        Action::Redo, "Redo", Redo2, CTRL_SHIFT + Z, CTRL + Y;
        Action::Cut, "Cut", Scissors, CTRL + X;
        Action::Copy, "Copy", Copy, CTRL + C;
        Action::Paste, "Paste", ClipboardPaste, CTRL + V;
        Action::Duplicate, "Duplicate", CopyPlus, CTRL + D;
        Action::SelectAll, "Select all", SquareDashed, CTRL + A;
        Action::Deselect, "Select nothing", SquareDashed, CTRL_SHIFT + A;
        Action::SelectThings, "Select buildings and entities", SquareDashedMousePointer, PLAIN + V;
        Action::Align(Edge::Left), "Align left edges", AlignStartVertical;
        Action::Align(Edge::Centre), "Align centres in a column", AlignCenterVertical;
        Action::Align(Edge::Right), "Align right edges", AlignEndVertical;
        Action::Align(Edge::Top), "Align top edges", AlignStartHorizontal;
        Action::Align(Edge::Middle), "Align middles in a row", AlignCenterHorizontal;
        Action::Align(Edge::Bottom), "Align bottom edges", AlignEndHorizontal;
        Action::SpaceOut(Axis::Horizontal), "Space out horizontally", AlignHorizontalDistributeCenter;
        Action::SpaceOut(Axis::Vertical), "Space out vertically", AlignVerticalDistributeCenter;
        Action::FindUses, "Find uses, and replace", Replace, CTRL + F, CTRL + H;
        Action::MakePrefab, "Make prefab", Boxes, CTRL + M;
        Action::MakeUnique, "Make unique", Unlink;
        Action::KeepStamp, "Keep as stamp", Stamp;
        Action::MakeRule, "Make a rule from the selection", WandSparkles;
        Action::RestoreDecorations, "Bring back decorations", Flower2;
        Action::ShowRules, "Decoration rules", Sprout;
        Action::ShowStyles, "Road, building and district styles", SwatchBook;
        Action::Reroll, "Re-roll", Dices, SHIFT + M;
        Action::AddSheet, "Add art…", ImagePlus;
        Action::AddReference, "Add a reference picture…", Images;
        Action::RemoveStockArt, "Remove the stock art…", ImageOff;
        Action::Rotate, "Rotate", RotateCw, PLAIN + Z;
        Action::RotateEach, "Rotate each in place", RotateCwSquare, SHIFT + Z;
        Action::FlipX, "Flip horizontally", FlipHorizontal2, PLAIN + X;
        Action::FlipY, "Flip vertically", FlipVertical2, PLAIN + Y;
        Action::Delete, "Delete", Trash2, PLAIN + Delete, PLAIN + Backspace;
        Action::OpenSelection, "Open for editing", Pencil, PLAIN + Enter;
        Action::Escape, "Cancel, or close what is open", X, PLAIN + Escape;
        Action::Nudge(-1, 0), "Move west", ArrowLeft, PLAIN + ArrowLeft;
        Action::Nudge(1, 0), "Move east", ArrowRight, PLAIN + ArrowRight;
        Action::Nudge(0, -1), "Move north", ArrowUp, PLAIN + ArrowUp;
        Action::Nudge(0, 1), "Move south", ArrowDown, PLAIN + ArrowDown;
        Action::BrushSmaller, "Smaller brush", Minus, PLAIN + OpenBracket;
        Action::BrushLarger, "Larger brush", Plus, PLAIN + CloseBracket;
        Action::FloorUp, "Next floor up", ChevronUp, PLAIN + PageUp;
        Action::FloorDown, "Next floor down", ChevronDown, PLAIN + PageDown;
        Action::ShowRoofs, "Show roofs", House, PLAIN + H;
        Action::SoloFloor, "Solo floor", Focus, SHIFT + H;
        Action::AddFloor, "Add floor above", PanelTopOpen, CTRL_SHIFT + N;
        Action::AddFloorBelow, "Add floor below", PanelBottomOpen;
        Action::RepeatFloor, "Repeat floor…", Repeat, CTRL_SHIFT + D;
        Action::DuplicateFloor, "Duplicate floor", Copy, CTRL + J;
        Action::RaiseFloor, "Move floor up", ArrowUp, CTRL + PageUp;
        Action::LowerFloor, "Move floor down", ArrowDown, CTRL + PageDown;
        Action::RemoveFloor, "Remove floor", Trash2, CTRL + Delete;
        Action::ZoomIn, "Zoom in", ZoomIn, PLAIN + Plus, PLAIN + Equals, SHIFT + Plus;
        Action::ZoomOut, "Zoom out", ZoomOut, PLAIN + Minus;
        Action::ZoomToWorld, "Zoom to the whole world", Globe, PLAIN + Home;
        Action::ZoomToSelection, "Zoom to the selection", Maximize, PLAIN + Period;
        Action::ShowGrid, "Show grid", Grid3x3, CTRL + G;
        Action::ShowNotes, "Show the pins of notes", MessageSquare;
        Action::ListNotes, "List notes", MessageSquareText, SHIFT + F8;
        Action::ShadeHeights, "Shade heights", Mountain, CTRL_SHIFT + H;
        Action::ShowContours, "Show contours", Fingerprint;
        Action::AnimateTiles, "Animate tiles", Film;
        Action::Switch(Layout::Build), "Build layout", Hammer, ALT + Num1;
        Action::Switch(Layout::Fly), "Fly layout", Plane, ALT + Num2;
        Action::Switch(Layout::Art), "Art layout", Palette, ALT + Num3;
        Action::Switch(Layout::Play), "Play layout", Gamepad2, ALT + Num4;
        Action::FillWindow, "Fill the window", Maximize2, PLAIN + F11;
        Action::ShowProblems, "Show problems", TriangleAlert, PLAIN + F8;
        Action::ResetLayout, "Reset layout", LayoutDashboard;
        Action::SetStart, "Start the camera here", Flag;
        Action::Reseed, "Reseed…", Dices;
        Action::FlyHere, "Fly from here", PlaneTakeoff, PLAIN + G;
        Action::Steer(Way::North), "Fly or walk north", ArrowUp, PLAIN + W, PLAIN + ArrowUp;
        Action::Steer(Way::West), "Fly or walk west", ArrowLeft, PLAIN + A, PLAIN + ArrowLeft;
        Action::Steer(Way::South), "Fly or walk south", ArrowDown, PLAIN + S, PLAIN + ArrowDown;
        Action::Steer(Way::East), "Fly or walk east", ArrowRight, PLAIN + D, PLAIN + ArrowRight;
        Action::Steer(Way::Down), "Fly or walk down", ChevronDown, PLAIN + Q;
        Action::Steer(Way::Up), "Fly or walk up", ChevronUp, PLAIN + E;
        Action::Playtest, "Playtest from here", Gamepad2, PLAIN + F9;
        Action::ShowLoaded, "Show loaded chunks", LayoutGrid;
        Action::ShowNetworks, "Show networks", Cable;
        Action::ShowAir, "Show air zones", Wind;
        Action::ShowCollision, "Show collision", Shapes;
        Action::FindCamera, "Show the camera on the canvas", LocateFixed, SHIFT + G;
        Action::Walk, "On foot", Footprints, PLAIN + T;
        Action::PassThrough, "Pass through walls", Ghost, SHIFT + T;
        Action::Play, "Run the clock", Play, PLAIN + F5;
        Action::LodOverlay, "LOD overlay", Layers, PLAIN + F3;
        Action::CopyView, "Copy view as a command", Clipboard, PLAIN + F6;
        Action::PasteView, "Go to a pasted view…", ClipboardPaste, PLAIN + F7;
        Action::SavePicture, "Save picture…", Camera, PLAIN + F12;
        Action::AddBookmark, "Add bookmark", Bookmark, CTRL + B;
        Action::Search, "Search or go to…", Search, CTRL + K, CTRL + P;
        Action::Shortcuts, "Keyboard shortcuts", Keyboard, PLAIN + F1;
        Action::Welcome, "Welcome page", Sparkles;
        Action::Tutorial(Lesson::FirstTown), "Tutorial: your first town", GraduationCap;
        Action::Tutorial(Lesson::OwnArt), "Tutorial: your own art", GraduationCap;
        Action::StoreStamp(1), "Store stamp 1", Stamp, CTRL + Num1;
        Action::StoreStamp(2), "Store stamp 2", Stamp, CTRL + Num2;
        Action::StoreStamp(3), "Store stamp 3", Stamp, CTRL + Num3;
        Action::StoreStamp(4), "Store stamp 4", Stamp, CTRL + Num4;
        Action::StoreStamp(5), "Store stamp 5", Stamp, CTRL + Num5;
        Action::StoreStamp(6), "Store stamp 6", Stamp, CTRL + Num6;
        Action::StoreStamp(7), "Store stamp 7", Stamp, CTRL + Num7;
        Action::StoreStamp(8), "Store stamp 8", Stamp, CTRL + Num8;
        Action::StoreStamp(9), "Store stamp 9", Stamp, CTRL + Num9;
        Action::RecallStamp(1), "Recall stamp 1", Stamp, PLAIN + Num1;
        Action::RecallStamp(2), "Recall stamp 2", Stamp, PLAIN + Num2;
        Action::RecallStamp(3), "Recall stamp 3", Stamp, PLAIN + Num3;
        Action::RecallStamp(4), "Recall stamp 4", Stamp, PLAIN + Num4;
        Action::RecallStamp(5), "Recall stamp 5", Stamp, PLAIN + Num5;
        Action::RecallStamp(6), "Recall stamp 6", Stamp, PLAIN + Num6;
        Action::RecallStamp(7), "Recall stamp 7", Stamp, PLAIN + Num7;
        Action::RecallStamp(8), "Recall stamp 8", Stamp, PLAIN + Num8;
        Action::RecallStamp(9), "Recall stamp 9", Stamp, PLAIN + Num9;
    }
}

impl Action {
    /// Those that line the selected things up, or space them out.
    pub const ARRANGING: [Self; 8] = [
        Self::Align(Edge::Left),
        Self::Align(Edge::Centre),
        Self::Align(Edge::Right),
        Self::Align(Edge::Top),
        Self::Align(Edge::Middle),
        Self::Align(Edge::Bottom),
        Self::SpaceOut(Axis::Horizontal),
        Self::SpaceOut(Axis::Vertical),
    ];

    pub fn steers(self) -> bool {
        matches!(self, Self::Steer(_))
    }

    pub fn entry(self) -> &'static Entry {
        TABLE.iter().find(|entry| entry.action == self).expect("every action is in the table")
    }
}

impl From<WindowAction> for Action {
    fn from(action: WindowAction) -> Self {
        match action {
            WindowAction::Rotate => Self::Rotate,
            WindowAction::FlipX => Self::FlipX,
            WindowAction::FlipY => Self::FlipY,
            WindowAction::KeepStamp => Self::KeepStamp,
            WindowAction::Reroll => Self::Reroll,
        }
    }
}
