//! The rows that a style's form is made of. Each takes a label and a tooltip, and changes its value in place.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Response, Ui};
use lucide_icons::Icon;

use crate::ui::graphics::Graphics;
use crate::ui::theme;
use crate::ui::tile_picker::TilePicker;
use crate::ui::tile_strip::{self, Picking};
use crate::ui::widgets::{self, fields};
use crate::world::{Key, TileDef, World};

const LABELS: f32 = 96.0;

/// A row's label and its tooltip.
pub type About<'a> = (&'a str, &'a str);

pub struct Form<'a> {
    pub ui: &'a mut Ui,
    pub world: &'a World,
    pub graphics: &'a mut Graphics,
}

impl Form<'_> {
    pub fn row(&mut self, (label, tooltip): About, control: impl FnOnce(&mut Ui, &mut TilePicker) -> Response) {
        let mut picker = TilePicker { catalog: self.world.catalog(), graphics: self.graphics };
        let [label, _] = widgets::label_and_control(self.ui, label, LABELS, |ui| control(ui, &mut picker));
        label.on_hover_text(tooltip);
    }

    pub fn section(&mut self, title: &str) {
        widgets::section(self.ui, title);
    }

    /// Tabs that split a long form, each with its tooltip. Returns the index of the one that is open.
    pub fn tabs<const N: usize>(&mut self, tabs: [About; N]) -> usize {
        // It is not this style's, so that the same tab stays open when another is chosen.
        let id = egui::Id::unique(("style tabs", tabs.map(|(name, _)| name).as_slice()));
        let open = self.ui.data(|data| data.get_temp(id)).unwrap_or(0);
        let pages: [_; N] = std::array::from_fn(|index| (index, tabs[index].0, tabs[index].1));
        let open = widgets::pages(self.ui, open, pages).unwrap_or(open);
        self.ui.data_mut(|data| _ = data.insert_temp(id, open));
        open
    }

    pub fn text(&mut self, about: About, text: &mut String) {
        self.row(about, |ui, _| fields::settled_text(ui, about.0, text, ""));
    }

    /// Words with commas between.
    pub fn words(&mut self, about: About, words: &mut Vec<String>) {
        self.row(about, |ui, _| {
            let mut text = words.join(", ");
            let field = fields::settled_text(ui, about.0, &mut text, "None");
            if field.changed() {
                *words = text.split(',').map(str::trim).filter(|word| !word.is_empty()).map(str::to_owned).collect();
            }
            field
        });
    }

    pub fn checkbox(&mut self, about: About, value: &mut bool) {
        self.row(about, |ui, _| ui.checkbox(value, "").accessible_name(about.0));
    }

    pub fn number<T: Numeric>(&mut self, about: About, value: &mut T, range: RangeInclusive<T>) {
        let speed = if T::INTEGRAL { 0.1 } else { 0.01 };
        self.row(about, |ui, _| fields::number(ui, about.0, value, range, speed));
    }

    /// The least and the most of something. Each pushes the other along.
    pub fn span(&mut self, about: About, (least, most): &mut (i32, i32), range: RangeInclusive<i32>) {
        self.row(about, |ui, _| {
            let first = fields::number(ui, about.0, least, range.clone(), 0.1);
            *most = (*most).max(*least);
            ui.weak("to");
            fields::number(ui, &format!("{} up to", about.0), most, range, 0.1);
            *least = (*least).min(*most);
            first
        });
    }

    /// A fraction from 0 to 1, shown as a percentage.
    pub fn chance(&mut self, about: About, chance: &mut f64) {
        self.row(about, |ui, _| {
            let mut percent = (*chance * 100.0).round() as i32;
            let slider = ui.add(egui::Slider::new(&mut percent, 0..=100).suffix("%")).accessible_name(about.0);
            if slider.changed() {
                *chance = f64::from(percent) / 100.0;
            }
            slider
        });
    }

    pub fn choice<T: PartialEq>(
        &mut self,
        about: About,
        value: &mut T,
        options: impl IntoIterator<Item = (T, impl ToString)>,
    ) {
        self.row(about, |ui, _| fields::choice(ui, about.0, value, options));
    }

    /// One tile or none, which `none` names. It offers the tiles that fit, or all of them while none does.
    pub fn tile(&mut self, about: About, none: &str, key: &mut Option<Key>, fits: impl Fn(&TileDef) -> bool) {
        let any_fits = std::cell::LazyCell::new(|| self.world.catalog().tiles().any(|(_, tile)| fits(tile)));
        let mut picker = TilePicker { catalog: self.world.catalog(), graphics: self.graphics };
        let control = |ui: &mut Ui| picker.optional_tile(ui, (about.0, none), key, |tile| fits(tile) || !*any_fits);
        let [label, _] = widgets::label_and_control(self.ui, about.0, LABELS, control);
        label.on_hover_text(about.1);
    }

    /// A list of tiles, in which one may be repeated. Those that fit are offered first.
    pub fn tiles(&mut self, about: About, keys: &mut Vec<Key>, fits: impl Fn(&TileDef) -> bool) {
        self.row(about, |ui, picker| {
            let noun = about.0.to_lowercase();
            ui.vertical(|ui| tile_strip::show(ui, picker, &noun, keys, Picking::Adding(&fits))).response
        });
    }

    /// A list of entity types, a row each.
    pub fn entity_types(&mut self, about: About, keys: &mut Vec<Key>) {
        self.row(about, |ui, picker| {
            let list = ui.vertical(|ui| {
                let mut number = 0;
                keys.retain_mut(|key| {
                    number += 1;
                    let name = format!("{} {number}", about.0);
                    let row = ui.horizontal(|ui| {
                        ui.spacing_mut().combo_width = ui.available_width() - theme::ROW - 2.0 * theme::GAP;
                        picker.entity_type(ui, &name, key, |known| !known.zone);
                        widgets::icon_button(ui, Icon::X, &format!("Remove {}", name.to_lowercase()), "", false)
                    });
                    !row.inner.clicked()
                });
                let mut types = picker.catalog.entity_types().filter(|(key, known)| !known.zone && !keys.contains(key));
                let next = types.next().map(|(key, _)| key.clone());
                let name = format!("Add to the {}", about.0.to_lowercase());
                let add = ui
                    .add_enabled(next.is_some(), |ui: &mut Ui| widgets::icon_button(ui, Icon::Plus, &name, "", false));
                keys.extend(next.filter(|_| add.clicked()));
            });
            list.response
        });
    }
}
