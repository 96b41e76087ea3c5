//! What a command reads and changes.

use std::cell::Cell;

use super::cursor::{Cursor, Opened, Scope};
use super::things::Thing;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::area::Area;
use crate::edit::primitives::locate::Located;
use crate::edit::primitives::stamps::Lifted;
use crate::progress::Progress;
use crate::world::{Extent, Floor, Key, TileRect, World};

/// Tiles that were moved by the last command. Moving them on puts back whatever they covered.
#[derive(Clone)]
pub struct Floating {
    pub lifted: Lifted,
    /// Where they lie.
    pub area: Area,
    pub floor: Floor,
    pub extent: Extent,
    /// The world that the move left.
    pub world: World,
}

impl Floating {
    /// Whether a move of some tiles would carry on from this one.
    pub fn is_continued_by(&self, world: &World, area: &Area, floor: Floor, extent: Extent) -> bool {
        self.area.runs() == area.runs()
            && self.floor == floor
            && self.extent == extent
            && world.changes_since(&self.world).is_empty()
    }
}

/// What commands tell their caller, besides changing the world.
#[derive(Clone, Default)]
pub struct Effects {
    /// What was made or moved, where it is afterwards. The window selects it.
    pub things: Vec<Thing>,
    /// The key of a definition that was added.
    pub key: Option<Key>,
    /// Things for the user to know, such as what an import left out.
    pub notes: Vec<String>,
    /// The tiles that changed, where the window would not otherwise show them.
    pub area: Option<TileRect>,
    /// The floor that the cursor ended on.
    pub floor: Floor,
}

pub struct Context {
    pub world: World,
    /// The world before the drag that this command is part of, if it is part of one.
    before_drag: Option<World>,
    /// Set to make the next command part of a drag that began on this world.
    pub drag_start: Option<World>,
    /// The world before a run of commands that have changed only entities. A new snapshot for each command would make each
    /// copy all the entities of its floor.
    pub(super) last_layout: Option<World>,
    pub cursor: Cursor,
    /// Whether the commands only show where a drag has got to, and so leave slow consequences out.
    pub is_rough: bool,
    pub floating: Option<Floating>,
    pub effects: Effects,
    /// A slow command gives up soon after this is cancelled.
    pub progress: Progress,
    /// Whether this command has looked at the cursor. If not, a copied script need not move the cursor for it.
    is_cursor_used: Cell<bool>,
}

impl Context {
    pub fn new(world: World, cursor: Cursor) -> Self {
        Self {
            world,
            before_drag: None,
            drag_start: None,
            last_layout: None,
            cursor,
            is_rough: false,
            floating: None,
            effects: Effects::default(),
            progress: Progress::default(),
            is_cursor_used: Cell::new(false),
        }
    }

    pub fn begin_command(&mut self) {
        self.before_drag = self.drag_start.take();
        self.is_cursor_used.set(false);
    }

    /// The world before this command's drag began, or else as it is now. A command that reads this, and not the world
    /// that it changes, does the same to a cell however often it goes over it.
    pub fn before(&self) -> World {
        self.before_drag.as_ref().unwrap_or(&self.world).clone()
    }

    pub fn was_cursor_used(&self) -> bool {
        self.is_cursor_used.get()
    }

    pub fn scope(&self) -> Outcome<Scope> {
        self.is_cursor_used.set(true);
        self.cursor.scope(&self.world)
    }

    /// Opens something on its street floor, leaving any vessel that was boarded.
    pub fn open(&mut self, opened: Opened) {
        if self.world.is_vessel_only() {
            self.world = self.world.planet();
        }
        self.cursor = Cursor { opened, floor: Floor::STREET };
    }

    /// Changes the floors of the open prefab, given the current one, and goes to the floor that this returns.
    pub fn change_floors(&mut self, change: impl FnOnce(&mut World, &Located, Floor) -> Outcome<Floor>) -> Outcome {
        let open = self.scope()?.open;
        let Some((open, floor)) = open.and_then(|open| open.local_floor(self.cursor.floor).map(|floor| (open, floor)))
        else {
            return refuse("open a prefab first");
        };
        let next = change(&mut self.world, &open, floor)?;
        self.cursor.floor = next.offset(open.floor.number()).unwrap_or(self.cursor.floor);
        Ok(())
    }
}
