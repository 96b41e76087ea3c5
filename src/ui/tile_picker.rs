//! A drop-down list of tiles, entity types, prefabs or road styles, each with its picture.

use egui::{
    Atom, Color32, ComboBox, PopupCloseBehavior, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2,
};

use super::graphics::Graphics;
use super::theme;
use super::widgets::{self, fields};
use crate::world::{Catalog, Colour, EntityType, Key, PrefabId, RoadProfile, TileDef, TileId, World};

const ROW: f32 = 30.0;
/// A longer list scrolls, and has a search field.
const MOST_ROWS: usize = 12;
const LEAST_WIDTH: f32 = 190.0;
/// The side of the chosen tile's picture.
const PICTURE: f32 = 16.0;

#[derive(Clone, Copy)]
enum Picture<'a> {
    None,
    Tile(TileId),
    Prefab(&'a World, PrefabId),
    /// An entity type that has no sprite, as the canvas shows it.
    Dot(Colour),
    Zone(Colour),
    Road(&'a Catalog, &'a RoadProfile),
}

/// A road's cross-section from the outside in: how far each band reaches from the centre line, and its colour.
pub fn road_bands(catalog: &Catalog, style: &RoadProfile, width: i32) -> Vec<(f64, Color32)> {
    let colour = |key: &Key| theme::colour(catalog.tile(catalog.tile_id(key.as_str())).colour);
    let mut reach = f64::from(width) / 2.0;
    let middle = style.middle.iter().map(|middle| (reach - f64::from(middle.inset), colour(&middle.tile)));
    let mut bands = Vec::from_iter(middle.filter(|&(reach, _)| reach > 0.0));
    let surface = style.surface.as_ref().or(style.rows.first().map(|row| &row.tile));
    bands.extend(surface.map(|tile| (reach, colour(tile))));
    for side in &style.sides {
        reach += f64::from(side.width);
        bands.push((reach, colour(&side.tile)));
    }
    bands.reverse();
    bands
}

/// A bend of a road, which fills a square.
fn paint_bend(ui: &Ui, rect: Rect, bands: &[(f64, Color32)]) {
    let painter = ui.painter().with_clip_rect(rect.intersect(ui.clip_rect()));
    // A narrow road looks narrower, but not so much that it cannot be seen.
    let scale = 0.45 * rect.width() / (bands.first().map_or(0.0, |&(reach, _)| reach as f32) + 1.5);
    let centre = rect.right_bottom() + rect.size() * 0.25;
    let on_arc = |step: u8| centre - rect.width() * 1.05 * Vec2::angled(f32::from(step) * 0.1);
    for &(reach, colour) in bands {
        painter.line((0..=16).map(on_arc).collect(), ((2.0 * reach as f32 * scale).max(1.0), colour));
    }
}

impl Picture<'_> {
    fn of_type(catalog: &Catalog, known: &EntityType) -> Self {
        match &known.sprite {
            Some(sprite) => Self::Tile(catalog.tile_id(sprite.as_str())),
            None if known.zone => Self::Zone(known.colour),
            None => Self::Dot(known.colour),
        }
    }

    fn painting(self, graphics: &mut Graphics) -> impl Fn(&Ui, Rect) + Send + Sync + use<> {
        let mut bands = Vec::new();
        let (icon, shape) = match self {
            Self::None => (None, None),
            Self::Tile(id) => (Some(graphics.icon(id).clone()), None),
            Self::Prefab(world, id) => (graphics.thumbnail(world, id, None).cloned(), None),
            Self::Road(catalog, style) => {
                bands = road_bands(catalog, style, style.width);
                let line = style.lines.iter().find(|line| line.inset.is_none() && line.least_width <= style.width);
                let art = |key: &Key| catalog.tile(catalog.tile_id(key.as_str())).colour;
                let paint = line.and_then(|line| line.tile.as_ref().map(art).or(line.colour));
                bands.extend(paint.map(|colour| (0.0, theme::colour(colour))));
                (None, None)
            }
            Self::Dot(colour) => (None, Some((false, theme::colour(colour)))),
            Self::Zone(colour) => (None, Some((true, theme::colour(colour)))),
        };
        move |ui, rect| match shape {
            Some((true, colour)) => {
                ui.painter().rect(rect.shrink(2.0), 0, colour.gamma_multiply(0.2), (1.0, colour), StrokeKind::Inside);
            }
            Some((false, colour)) => _ = ui.painter().circle_filled(rect.center(), rect.width() * 0.3, colour),
            None if !bands.is_empty() => paint_bend(ui, rect, &bands),
            None => icon.iter().for_each(|icon| widgets::fitted(ui.painter(), icon, rect)),
        }
    }
}

/// One option of a list.
#[derive(Clone, Copy)]
struct Entry<'a, K> {
    key: Option<K>,
    name: &'a str,
    picture: Picture<'a>,
}

/// Makes the lists. Each one's response is marked as changed when another tile is chosen.
pub struct TilePicker<'a> {
    pub catalog: &'a Catalog,
    pub graphics: &'a mut Graphics,
}

impl TilePicker<'_> {
    /// Offers the tiles that pass a test, and the current one.
    pub fn tile(&mut self, ui: &mut Ui, name: &str, key: &mut Key, fits: impl Fn(&TileDef) -> bool) -> Response {
        let is_none = key.as_str() == Key::NO_TILE && self.catalog.tile_by_key(Key::NO_TILE).is_none();
        let mut chosen = (!is_none).then(|| key.clone());
        let response = self.show(ui, (name, is_none.then_some("None")), &mut chosen, &fits);
        *key = chosen.unwrap_or(key.clone());
        response
    }

    /// The same, with a first option named `none`.
    pub fn optional_tile(
        &mut self,
        ui: &mut Ui,
        (name, none): (&str, &str),
        key: &mut Option<Key>,
        fits: impl Fn(&TileDef) -> bool,
    ) -> Response {
        self.show(ui, (name, Some(none)), key, &fits)
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        (name, none): (&str, Option<&str>),
        key: &mut Option<Key>,
        fits: &dyn Fn(&TileDef) -> bool,
    ) -> Response {
        let catalog = self.catalog;
        let current = key.as_ref().map(|key| catalog.tile_id(key.as_str()));
        let entry = |id: TileId| {
            let tile = catalog.tile(id);
            Entry { key: Some(&tile.key), name: &tile.name, picture: Picture::Tile(id) }
        };
        let nothing = Entry { key: None, name: none.unwrap_or_default(), picture: Picture::None };
        let options = || {
            let tiles =
                catalog.tiles().filter(|&(id, tile)| fits(tile) || Some(id) == current).map(|(id, _)| entry(id));
            none.map(|_| nothing).into_iter().chain(tiles).collect()
        };
        let (response, chosen) = self.list(ui, name, current.map_or(nothing, entry), options);
        if let Some(chosen) = chosen {
            *key = chosen.key.cloned();
        }
        response
    }

    /// Offers the entity types that pass a test.
    pub fn entity_type(
        &mut self,
        ui: &mut Ui,
        name: &str,
        key: &mut Key,
        fits: impl Fn(&EntityType) -> bool,
    ) -> Response {
        let catalog = self.catalog;
        let entries = || {
            catalog.entity_types().map(|(key, known)| {
                (Entry { key: Some(key), name: &known.name, picture: Picture::of_type(catalog, known) }, known)
            })
        };
        let lacking = if key.as_str() == Key::NO_TILE { "Choose…" } else { "Not defined" };
        let missing = Entry { key: None, name: lacking, picture: Picture::None };
        let current = entries().map(|(entry, _)| entry).find(|entry| entry.key == Some(&*key)).unwrap_or(missing);
        let options = || entries().filter(|(_, known)| fits(known)).map(|(entry, _)| entry).collect();
        let (response, chosen) = self.list(ui, name, current, options);
        chosen.and_then(|entry| entry.key).into_iter().for_each(|chosen| key.clone_from(chosen));
        response
    }

    /// Offers the road styles. One without a surface, such as a fence, shows the tile that it is made of.
    pub fn road_style(&mut self, ui: &mut Ui, name: &str, key: &mut Key, world: &World) -> Response {
        let catalog = self.catalog;
        let styles = Vec::from_iter(world.all::<RoadProfile>());
        let mut entries = Vec::from_iter(styles.iter().map(|(key, style)| {
            let row = style.rows.first().filter(|_| style.surface.is_none());
            let picture =
                row.map_or(Picture::Road(catalog, style), |row| Picture::Tile(catalog.tile_id(row.tile.as_str())));
            (std::cmp::Reverse(style.purpose), Entry { key: Some(key), name: &style.name, picture })
        }));
        entries.sort_by_key(|&(purpose, entry)| (purpose, entry.name));
        let entries = Vec::from_iter(entries.into_iter().map(|(_, entry)| entry));
        let missing = Entry { key: None, name: "Not defined", picture: Picture::None };
        let current = entries.iter().copied().find(|entry| entry.key == Some(&*key)).unwrap_or(missing);
        let (response, chosen) = self.list(ui, name, current, || entries);
        chosen.and_then(|entry| entry.key).into_iter().for_each(|chosen| key.clone_from(chosen));
        response
    }

    /// Offers some options, each with its name and perhaps a prefab to show. Also returns the index that was chosen.
    pub fn prefab(
        &mut self,
        ui: &mut Ui,
        name: &str,
        world: &World,
        current: Option<usize>,
        options: &[(String, Option<PrefabId>)],
    ) -> (Response, Option<usize>) {
        let entry = |index: usize| {
            let (name, prefab) = &options[index];
            Entry { key: Some(index), name, picture: prefab.map_or(Picture::None, |id| Picture::Prefab(world, id)) }
        };
        let missing = Entry { key: None, name: "Choose…", picture: Picture::None };
        let (response, chosen) =
            self.list(ui, name, current.map_or(missing, entry), || (0..options.len()).map(entry).collect());
        (response, chosen.and_then(|entry| entry.key))
    }

    /// Also returns the option that was clicked, unless that is the current one.
    fn list<'e, K: Copy + PartialEq>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        current: Entry<'e, K>,
        options: impl FnOnce() -> Vec<Entry<'e, K>>,
    ) -> (Response, Option<Entry<'e, K>>) {
        let mut list = ComboBox::from_id_salt(name).truncate().height(f32::INFINITY);
        list = if matches!(current.picture, Picture::None) {
            list.selected_text(current.name)
        } else {
            let paint = current.picture.painting(self.graphics);
            list.selected_text((Atom::paint(Vec2::splat(PICTURE), move |ui, atom| paint(ui, atom.rect)), current.name))
        };
        let search_id = ui.make_persistent_id((name, "search"));
        let shown = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            // The click that opens the list also raises its dialog, which could then cover the list.
            ui.ctx().move_to_top(ui.layer_id());
            ui.set_width(ui.available_width().max(LEAST_WIDTH));
            let mut options = options();
            let height = ROW * options.len().min(MOST_ROWS) as f32;
            let mut clicked = None;
            if options.len() > MOST_ROWS {
                let search = search_field(ui, search_id);
                options.retain(|entry| search.is_empty() || fields::matches(&search, entry.name));
                if !search.is_empty()
                    && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter))
                {
                    clicked = options.first().copied().inspect(|_| ui.close());
                }
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height);
            area.show_rows(ui, ROW, options.len(), |ui, rows| {
                for &entry in &options[rows] {
                    let is_current = entry.key == current.key;
                    let row = widgets::list_row(ui, (entry.name, ""), is_current, (ROW - 2.0, ROW), Sense::click());
                    entry.picture.painting(self.graphics)(
                        ui,
                        Rect::from_min_size(row.rect.min, vec2(ROW, ROW)).shrink(3.0),
                    );
                    if row.clicked() {
                        clicked = Some(entry);
                        ui.close();
                    }
                }
            });
            clicked
        });
        if shown.inner.is_none() {
            ui.data_mut(|data| data.remove::<String>(search_id));
        }
        let mut response = shown.response.accessible_name(name);
        let chosen = shown.inner.flatten().filter(|entry| entry.key != current.key);
        if chosen.is_some() {
            response.mark_changed();
        }
        (response, chosen)
    }
}

/// A field that takes the keys as soon as the list opens. Returns what has been typed.
fn search_field(ui: &mut Ui, id: egui::Id) -> String {
    let mut search: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = ui.add(widgets::text_field(&mut search).hint_text("Search").desired_width(f32::INFINITY));
    let field = field.accessible_name("Search this list");
    if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
    ui.data_mut(|data| _ = data.insert_temp(id, search.clone()));
    search
}
