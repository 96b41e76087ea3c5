//! The Import dialog's fields.

use anyhow::Result;
use egui::Ui;

use crate::import::{Assignment, CollisionSource, Import, Options, Target};
use crate::qa::parse;
use crate::ui::dialogs::form::{first_field, is_entered};
use crate::ui::theme;
use crate::ui::widgets::{self, fields, property};
use crate::world::{Floor, Role, TilePos, World};

/// What the files leave to choose. It is slow to find for a whole game.
pub struct Offer {
    layers: Vec<Assignment>,
    collision: Vec<(CollisionSource, bool)>,
    /// How many of the maps the project already has.
    imported_before: usize,
    /// It has some from a folder of the same name, so they are hardly namesakes.
    is_likely_update: bool,
}

impl Offer {
    pub fn of(import: &Import, world: &World) -> Result<Self> {
        let (imported_before, is_likely_update) = import.imported_before(world)?;
        let mut collision = import.collision();
        collision.sort_by_key(|&(_, is_proposed)| !is_proposed);
        Ok(Self { layers: import.default_layers(world), collision, imported_before, is_likely_update })
    }
}

pub struct Choices {
    offer: Offer,
    /// Such as its size.
    fact: (&'static str, String),
    count: usize,
    targets: Vec<Target>,
    target: Target,
    /// Only a single map has one.
    name: Option<String>,
    at: String,
    layers: Vec<Assignment>,
    collision: Vec<(CollisionSource, bool)>,
    /// Whether the picture marks what blocks.
    pub shows_collision: bool,
    /// Only maps with rules have it.
    reroll: Option<bool>,
    update: bool,
}

fn describe(target: Target, is_several: bool) -> (&'static str, &'static str) {
    match (target, is_several) {
        (Target::Prefab, false) => ("A prefab", "It joins the Library, ready to be placed."),
        (Target::Prefab, true) => ("Prefabs", "They join the Library, ready to be placed."),
        (Target::Placed, false) => ("A placed prefab", "It joins the Library, and stands on the world."),
        (Target::Placed, true) => ("Placed prefabs", "They join the Library, and stand side by side on the world."),
        (Target::Ground, false) => ("Ground", "It is painted onto the world."),
        (Target::Ground, true) => ("Ground", "They are painted onto the world, side by side."),
        (Target::Tileset, _) => ("A tileset", "Each cell with anything on it becomes a tile."),
        (Target::Heights, _) => ("Heights", "A pixel is a tile. Black is height 0 and white is 5."),
        (Target::Overmap, _) => ("The overmap", "A pixel is an overmap tile, of the kind whose colour is nearest."),
    }
}

fn layer_row(ui: &mut Ui, layer: &mut Assignment) {
    let mut floor = layer.floor.number();
    let field = widgets::property_of_width(ui, &layer.name, 190.0, |ui| {
        fields::number(ui, "Floor", &mut floor, Floor::LOWEST.number()..=Floor::HIGHEST.number(), 0.05)
            .on_hover_text("Its floor")
    });
    is_entered(ui, &field);
    layer.floor = Floor::new(floor).unwrap_or(layer.floor);
    if let Some(role) = &mut layer.role {
        ui.spacing_mut().combo_width = ui.available_width() - 2.0 * theme::GAP;
        let roles = Role::ALL.map(|role| (role, widgets::capitalised(role.name())));
        fields::choice(ui, &format!("Role of {}", layer.name), role, roles);
    }
}

impl Choices {
    /// Maps and a small picture of heights are offered the middle of the canvas.
    pub fn new(import: &Import, offer: Offer, world: &World, canvas_centre: TilePos) -> Self {
        let size = import.size();
        let near = world.size().wrap(canvas_centre - size.map_or(TilePos::ZERO, |size| size.rect().centre()));
        let targets = import.targets();
        let is_part_of_world = targets[0] == Target::Heights && size != Some(world.size().tiles());
        Self {
            fact: size.map_or(("Maps", import.count().to_string()), |size| ("Size", size.to_string())),
            count: import.count(),
            target: targets[0],
            targets,
            name: import.default_name(),
            at: if is_part_of_world { near } else { import.default_corner(world, near) }.to_string(),
            layers: offer.layers.clone(),
            collision: offer.collision.clone(),
            shows_collision: false,
            reroll: import.has_rules().then_some(false),
            update: offer.is_likely_update,
            offer,
        }
    }

    /// Whether every map is one that the project has. Each then stays what it is, where it is.
    pub fn is_update(&self) -> bool {
        self.update && self.offer.imported_before == self.count
    }

    /// Only what differs from the offer is an option, so that each map otherwise keeps its own guesses.
    pub fn options(&self) -> Result<Options, String> {
        let at = (self.target != Target::Prefab).then(|| parse::tile(&self.at)).transpose();
        let changed = self.layers.iter().zip(&self.offer.layers).filter(|(layer, offered)| layer != offered);
        let ticked = self.collision.iter().filter(|(_, is_on)| *is_on).map(|(source, _)| source.clone());
        Ok(Options {
            target: Some(self.target),
            name: self.name.clone().filter(|_| self.has_name()),
            at: at.map_err(|cause| format!("The corner is a tile: {cause}"))?,
            layers: changed.map(|(layer, _)| layer.clone()).collect(),
            collision: (self.collision != self.offer.collision).then(|| ticked.collect()),
            reroll: self.reroll == Some(true),
            update: self.update,
        })
    }

    fn has_name(&self) -> bool {
        matches!(self.target, Target::Prefab | Target::Placed) && !self.update
    }

    fn destination(&mut self, ui: &mut Ui) {
        let is_several = self.count > 1;
        let targets = self.targets.iter().map(|&target| (target, describe(target, is_several).0));
        let targets = Vec::from_iter(targets);
        property(ui, "As", |ui| fields::choice(ui, "As", &mut self.target, targets));
        widgets::advice(ui, describe(self.target, is_several).1);
        let has_name = self.has_name();
        if let Some(name) = self.name.as_mut().filter(|_| has_name) {
            property(ui, "Name", |ui| first_field(ui, name, ""));
        }
        if self.target != Target::Prefab {
            property(ui, "Corner", |ui| first_field(ui, &mut self.at, "0, 0").on_hover_text("The north-west tile"));
        }
    }

    fn details(&mut self, ui: &mut Ui) {
        if let Some(reroll) = &mut self.reroll {
            ui.checkbox(reroll, "Let random rules roll again").on_hover_text(
                "Their tiles then follow every edit, but differ from the source's. Otherwise what they rolled is kept as painted tiles",
            );
        }
        if !self.collision.is_empty() {
            widgets::section(ui, "What blocks walking");
        }
        let proposed = self.offer.collision.iter().filter(|(_, is_proposed)| *is_proposed).count();
        let (likely, others) = self.collision.split_at_mut(proposed);
        let mut boxes = |ui: &mut Ui, sources: &mut [(CollisionSource, bool)]| {
            for (source, is_on) in sources {
                self.shows_collision |= ui.checkbox(is_on, source.label()).changed();
            }
        };
        boxes(ui, likely);
        if !others.is_empty() {
            ui.collapsing("Other layers, classes and properties", |ui| boxes(ui, others));
        }
        if !self.collision.is_empty() {
            let button = egui::Button::selectable(self.shows_collision, "Show it in the picture");
            let button = ui.add(button.frame_when_inactive(true));
            self.shows_collision ^= button
                .on_hover_text(
                    "Blocked cells are hatched, barriers are red and one-way sides yellow, up to 240 tiles a side",
                )
                .clicked();
        }
        if !self.layers.is_empty() {
            widgets::section(ui, "The floor and role of each layer, top first");
        }
        for (index, layer) in self.layers.iter_mut().enumerate().rev() {
            ui.push_id(index, |ui| ui.horizontal(|ui| layer_row(ui, layer)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        widgets::fact(ui, self.fact.0, &self.fact.1);
        if self.offer.imported_before > 0 {
            let label = match (self.count, self.offer.imported_before) {
                (1, _) => "Update the map that was imported before".into(),
                (_, known) => format!("Update the {known} that were imported before"),
            };
            ui.checkbox(&mut self.update, label);
        }
        if self.is_update() {
            widgets::advice(
                ui,
                "Instances, links and whatever was changed here stay. So do the choices of the last import, unless you change them below.",
            );
        } else {
            self.destination(ui);
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.details(ui));
    }
}
