//! The project's settings. Each shows at once, undoes as one step, and is exported.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Response, Ui};

use super::targets::target_rows;
use crate::edit::commands;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::tile_picker::TilePicker;
use crate::ui::workspace::{PanelId, Workspace};
use crate::ui::{theme, widgets};
use crate::world::{Effects, Key, Part, Settings, UnitCosts};

/// Lays out rows, and remembers which one was changed.
struct Form<'a> {
    ui: &'a mut Ui,
    changed: Option<&'static str>,
}

impl Form<'_> {
    fn row(&mut self, (label, tooltip): (&'static str, &str), control: impl FnOnce(&mut Ui) -> Response) {
        let width = (self.ui.available_width() - 78.0).clamp(60.0, 170.0);
        let [_, control] =
            widgets::label_and_control(self.ui, label, width, control).map(|part| part.on_hover_text(tooltip));
        if control.changed() {
            self.changed = Some(label);
        }
    }

    fn number<T: Numeric>(
        &mut self,
        about: (&'static str, &str),
        value: &mut T,
        range: RangeInclusive<T>,
        speed: f64,
        unit: &str,
    ) {
        self.row(about, |ui| {
            ui.add(
                DragValue::new(value)
                    .range(range)
                    .speed(speed)
                    .suffix(unit)
                    .max_decimals(3)
                    .update_while_editing(false),
            )
        });
    }

    fn section(&mut self, title: &str) {
        widgets::section(self.ui, title);
    }

    fn depth(&mut self, settings: &mut Settings) {
        let depth = &mut settings.depth;
        self.section("Depth view");
        self.number(
            ("Scale per floor", "The size of a floor one below the camera, which is also its parallax"),
            &mut depth.scale,
            0.9..=1.0,
            0.0005,
            "",
        );
        self.number(("Ceiling", "The highest altitude of flight mode, in floors"), &mut depth.ceiling, 1..=40, 0.1, "");
        self.number(
            ("Ground zoom", "The zoom at altitude 0, and on foot"),
            &mut depth.ground_zoom,
            0.25..=8.0,
            0.01,
            "×",
        );
        self.number(
            ("Ceiling zoom", "The zoom changes evenly up to this"),
            &mut depth.ceiling_zoom,
            0.25..=8.0,
            0.01,
            "×",
        );
        self.number(
            ("Zoom easing", "How long the zoom takes to follow a change of altitude"),
            &mut depth.zoom_ease_seconds,
            0.0..=5.0,
            0.01,
            " s",
        );
        self.number(
            ("Clarity per floor", "The share of its own colour that a floor keeps for each floor of distance"),
            &mut depth.clarity,
            0.5..=1.0,
            0.001,
            "",
        );
        self.row(("Dim colour", "What lower floors fade toward, unless Air colour is on"), |ui| {
            ui.add_enabled_ui(!settings.effects.air, |ui| ui.color_edit_button_srgb(&mut depth.dim_colour.0)).inner
        });
        self.number(
            ("Reduced from", "Floors below the camera at which objects go and entities become dots"),
            &mut depth.reduced_from,
            0.0..=depth.minimal_from,
            0.02,
            "",
        );
        self.number(
            ("Minimal from", "Floors below the camera at which only flat colours are left"),
            &mut depth.minimal_from,
            depth.reduced_from..=41.0,
            0.02,
            "",
        );
    }

    fn effects(&mut self, effects: &mut Effects) {
        self.section("Effects");
        for (about, is_on) in [
            (
                ("Air colour", "Lower floors fade toward the air's colour at that hour, not a fixed one"),
                &mut effects.air,
            ),
            (("Rising towers", "Buildings go on rising past the camera"), &mut effects.towers),
            (("Sun and shadows", "Light and shadows follow the time of day"), &mut effects.sun),
            (("Hill shading", "Slopes are lit by the way they face"), &mut effects.hill_shading),
            (("Roof shapes", "Roofs get slopes or parapets from their outlines"), &mut effects.roofs),
            (("Waves", "Waves and surf move over any tile that is water"), &mut effects.waves),
            (("Clouds", "Clouds pass above the ceiling, and cast shadows"), &mut effects.clouds),
            (("Night lights", "Glowing lamps, headlights, and beacons on towers"), &mut effects.night_lights),
        ] {
            self.row(about, |ui| ui.checkbox(is_on, ""));
        }
        let button = egui::Button::new("Use the default look");
        let button = self.ui.add_enabled(*effects != Effects::default(), button);
        if button.on_hover_text("Turns every effect on, and keeps the other settings").clicked() {
            *effects = Effects::default();
            self.changed = Some("The default look");
        }
    }

    fn budget(&mut self, settings: &mut Settings) {
        let budget = &mut settings.budget;
        self.section("Budget model");
        for (about, value, speed) in [
            (("Full floor", "What one floor in the full tier costs the game"), &mut budget.full_ms, 0.002),
            (("Reduced floor", "What one floor in the reduced tier costs the game"), &mut budget.reduced_ms, 0.002),
            (("Minimal floor", "What one floor in the minimal tier costs the game"), &mut budget.minimal_ms, 0.002),
            (("Compositing", "The fixed cost of putting the floors together"), &mut budget.compositing_ms, 0.002),
            (("Per floor", "Added for each visible floor"), &mut budget.compositing_per_floor_ms, 0.002),
            (("Other rendering", "What the rest of the game's rendering takes"), &mut budget.other_ms, 0.02),
            (("Limit", "Flight and the other rendering should stay under this"), &mut budget.limit_ms, 0.02),
            (("Frame", "The length of the game's frame"), &mut budget.frame_ms, 0.05),
        ] {
            self.number(about, value, 0.0..=1000.0, speed, " ms");
        }
    }

    fn estimate(&mut self, settings: &mut Settings) {
        let costs = &mut settings.costs;
        self.section("Estimate: the cost of each");
        for (about, value) in [
            (("Tile", "A tile on any layer but one of objects"), &mut costs.tile_us),
            (("Flat tile", "A tile of flat colour, in the minimal tier"), &mut costs.flat_us),
            (("Object", "A tile on a layer of objects"), &mut costs.object_us),
            (("Outer wall", "One tile of a storey's outer wall"), &mut costs.wall_us),
            (("Sprite", "An entity that is drawn with its art"), &mut costs.sprite_us),
            (("Dot", "An entity that is drawn as a dot"), &mut costs.dot_us),
            (("Light", "A lamp, while lamps are lit"), &mut costs.light_us),
        ] {
            let speed = f64::from(*value).max(0.05) / 100.0;
            self.number(about, value, UnitCosts::RANGE, speed, " µs");
        }
        if target_rows(self.ui, settings) {
            self.changed = Some("The targets");
        }
    }

    fn terrain(&mut self, settings: &mut Settings) {
        self.section("Terrain");
        let mut tile_size = settings.tile_size;
        self.number(
            ("Tile size", "Pixels of art along one side of a tile"),
            &mut tile_size,
            Settings::TILE_SIZES,
            0.2,
            " px",
        );
        settings.set_tile_size(tile_size);
        self.number(
            ("Height noise", "Cycles per tile. Changing it reshapes all generated relief"),
            &mut settings.height_frequency,
            0.001..=0.5,
            0.0005,
            "",
        );
        let relief = &mut settings.relief;
        self.number(
            ("Lift per step", "How much higher each step of height is drawn"),
            &mut relief.lift,
            0.0..=tile_size as f32 / 4.0,
            0.05,
            " px",
        );
        self.number(
            ("Growth per step", "The share by which each step of height enlarges a tile"),
            &mut relief.growth,
            0.0..=0.1,
            0.0005,
            "",
        );
        self.number(
            ("Shade per step", "What each step below the highest takes from every channel, out of 255"),
            &mut relief.shade,
            0..=51,
            0.2,
            "",
        );
    }

    fn planet(&mut self, settings: &mut Settings) {
        self.section("Planet");
        self.number(("Z-level", "The height of one band of sky"), &mut settings.band_metres, 15.0..=25.0, 0.05, " m");
        self.number(
            ("Lamps below", "Lamps and windows are lit when ambient light is under this"),
            &mut settings.lamp_threshold,
            0.0..=1.0,
            0.005,
            "",
        );
        self.number(
            ("Fall damage", "For each z-level fallen. The game reads it"),
            &mut settings.fall_damage,
            0.0..=1e6,
            0.5,
            "",
        );
        self.row(("Breathable air", "Whether outdoor air can be breathed. The game reads it"), |ui| {
            ui.checkbox(&mut settings.breathable_air, "")
        });
        self.number(
            ("Network limit", "A pipe or cable network that would load more chunks than this is a problem"),
            &mut settings.network_limit,
            1..=4096,
            0.2,
            "",
        );
        self.section("Overmap objects");
        let aviation = &mut settings.aviation;
        self.number(("Boost", "What burning gas multiplies speed by"), &mut aviation.boost, 1.0..=3.0, 0.01, "×");
        for (about, speed) in [
            (
                ("Crash speed", "Two that meet faster than this crash. Slower, they block each other"),
                &mut aviation.crash_speed,
            ),
            (("Repulsor climb", "How fast repulsors change altitude"), &mut aviation.repulsor_climb),
            (("Gas climb", "How fast gas changes altitude"), &mut aviation.gas_climb),
            (("Sinking", "How fast gas comes down without power"), &mut aviation.sink),
        ] {
            self.number(about, speed, 0.1..=100.0, 0.05, " m/s");
        }
    }
}

fn about(part: Part) -> &'static str {
    match part {
        Part::Taxi => "The player in flight, in the preview and the playtest. Draw it facing north",
        Part::Walker => "The player on foot",
        Part::Spawn => "The type of entity at which players arrive on a vessel",
        Part::Pad => "The type of entity that marks a landing pad, for the checks",
        Part::Wall => "The wall of a room or a shell that is given none",
        Part::Flooring => "The ground of a room or a shell that is given none",
        Part::Decking => "The ground of a balcony that is given none",
        Part::Railing => "What runs round a balcony or an atrium",
    }
}

fn part_rows(ui: &mut Ui, workspace: &mut Workspace) {
    widgets::section(ui, "Parts");
    let catalog = workspace.editor.world().catalog().clone();
    for part in Part::ALL {
        let name = part.to_string();
        let mut key = catalog.part(part).cloned();
        let mut picker = TilePicker { catalog: &catalog, graphics: &mut workspace.graphics };
        let row = widgets::property(ui, &name, |ui| {
            if part.is_entity_type() {
                picker.entity_type(ui, &name, key.get_or_insert(Key::built_in(Key::NO_TILE)), |known| {
                    part == Part::Pad || !known.zone
                })
            } else {
                picker.optional_tile(ui, (&name, "None"), &mut key, |tile| catalog.suits(part, tile))
            }
        });
        if row.on_hover_text(about(part)).changed() {
            let command = commands::EditWorld { parts: [(part, key)].into(), ..Default::default() };
            workspace.adjust(&format!("Set the {}", name.to_lowercase()), command);
        }
    }
}

#[derive(Default)]
pub struct SettingsPanel;

impl Panel for SettingsPanel {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Settings"), "Settings", Home::Right).scrolling()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let mut settings = workspace.editor.world().settings().clone();
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut form = Form { ui, changed: None };
        form.depth(&mut settings);
        form.effects(&mut settings.effects);
        form.budget(&mut settings);
        form.terrain(&mut settings);
        form.planet(&mut settings);
        form.estimate(&mut settings);
        let mut label = form.changed.map(|setting| format!("Set {}", setting.to_lowercase()));

        let mut defaults = Settings::default();
        defaults.set_tile_size(settings.tile_size);
        defaults.targets = settings.targets.clone();
        ui.add_space(theme::GAP);
        if ui
            .add_enabled(settings != defaults, egui::Button::new("Reset to defaults"))
            .on_hover_text("Everything but the tile size and the targets")
            .clicked()
        {
            label = Some("Reset the settings".into());
            settings = defaults;
        }
        if let Some(label) = label {
            let command = commands::EditSettings::to(workspace.editor.world().settings(), &settings);
            workspace.adjust(&label, command);
        }
        part_rows(ui, workspace);
    }
}
