//! Each authoring tool, used as a designer would. The canvas looks at the corner of the world, so all of it crosses the seam.

mod buildings;
mod city;
mod definitions;
mod entities;
mod getting_around;
mod selections;

use egui::Modifiers;

const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
