//! Playing the world as a game would: on an export, through the runtime. It never changes the project.

mod footprint;
mod instruments;
mod toolbar;

use std::io::Cursor;

use egui::emath::GuiRounding;
use egui::{Align2, Color32, Rect, Response, Sense, Ui, vec2};
use glam::DVec2;
use lucide_icons::Icon;

use self::instruments::Readings;
use self::toolbar::{stance_buttons, switches};
use crate::edit::Selection;
use crate::export::bundle;
use crate::render::Patience;
use crate::runtime::{Bundle, Order, Place, Space, Stance};
use crate::scene::{DepthRules, View};
use crate::ui::actions::Action;
use crate::ui::actions::steering::Steering;
use crate::ui::dialogs::failure::show_failure;
use crate::ui::graphics::{Graphics, Viewport};
use crate::ui::job::Job;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::action_buttons::{action_button, action_text_button};
use crate::ui::workspace::game::{Game, Perch};
use crate::ui::workspace::{LayoutRequest, PanelEvent, PanelId, Workspace};
use crate::ui::{theme, widgets};
use crate::world::{DocumentKey, Spot, TilePos, UsedBy, World};

/// The pixels of a game's screen that the panel's longer side stands for.
const SCREEN: f32 = 1600.0;

/// How the game is being drawn. The game itself is in the workspace, because the canvas shows it too.
struct Running {
    graphics: Graphics,
    viewport: Viewport<View>,
    /// The project as it was exported.
    exported: World,
}

#[derive(Default)]
pub struct Playtest {
    starting: Option<Job<anyhow::Result<(Game, World)>>>,
    running: Option<Running>,
}

impl Panel for Playtest {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Playtest", Home::Centre).without_margin().on_request()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if let Some(started) = Job::result(&mut self.starting) {
            let run = |(game, exported): (Game, _)| {
                let graphics = workspace.graphics.for_another(game.session.planet());
                self.running = Some(Running { graphics, viewport: Viewport::default(), exported });
                workspace.playtest.game = Some(game);
            };
            let result = started.map(run);
            show_failure(workspace, "The playtest could not start", result);
        }
        let Some((mut running, mut game)) = self.running.take().zip(workspace.playtest.game.take()) else {
            return widgets::invitation(ui, Icon::Gamepad2, |ui| self.playtest_invitation(ui, workspace));
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut is_stopped = false;
        widgets::toolbar(ui, |ui| {
            is_stopped = widgets::icon_button(ui, Icon::Square, "Stop the playtest", "", false).clicked();
            action_button(ui, workspace, Action::ShowLoaded);
            switches(ui, &mut game);
        });
        widgets::toolbar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            stance_buttons(ui, &mut game)
        });
        let rect = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        if rect.is_positive() {
            let response = ui.allocate_rect(rect, Sense::click());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Playtest picture"));
            workspace.playtest.has_keys = workspace.is_steering(Self::ID);
            let keys = if workspace.playtest.has_keys { Steering::read(ui.ctx()) } else { Steering::default() };
            running.play(ui, &mut game, &response, &keys);
            running.show_helm(ui, &mut game, rect);
            let is_played =
                |key: &DocumentKey| !matches!(key, DocumentKey::Bookmark(_)) && key.used_by() != UsedBy::Designers;
            show_notes(
                ui,
                &game,
                &response,
                workspace.editor.world().changes_since(&running.exported).iter().any(is_played),
            );
        }
        if is_stopped {
            workspace.requests.layout.push(LayoutRequest::Return);
        } else {
            self.running = Some(running);
            workspace.playtest.game = Some(game);
        }
        ui.ctx().request_repaint();
    }

    fn handle(&mut self, event: &PanelEvent, workspace: &mut Workspace) {
        if let PanelEvent::PlaytestFrom(point) = event {
            self.start_playtest(workspace, *point);
        }
    }

    fn is_settled(&self) -> bool {
        self.starting.is_none()
    }
}

impl Playtest {
    pub const ID: PanelId = PanelId::PLAYTEST;

    /// Exports the world as it is in the window, and drops a walker near a point.
    fn start_playtest(&mut self, workspace: &mut Workspace, point: DVec2) {
        let world = workspace.editor.world().clone();
        let spot = Spot::new(TilePos::under(point), workspace.editor.working_floor());
        let aboard =
            world.objects().find(|(_, object)| world.is_vessel_only() && object.vessel == world.shown_vessel());
        let near = Place { space: aboard.map_or(Space::Planet, |(id, _)| Space::Aboard(id)), spot };
        // A selected object is drawn where it starts, and not where the game has it.
        workspace.editor.selection.take_if(|selection| matches!(selection, Selection::Object(_)));
        let start = move || {
            Ok((
                Game::new(
                    &Bundle::from_reader("the playtest's bundle", Cursor::new(bundle::checked_bytes(&world)?))?,
                    near,
                )?,
                world,
            ))
        };
        self.starting = Some(Job::start(&workspace.context, start));
        workspace.requests.show_panel(Self::ID);
    }

    fn playtest_invitation(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if self.starting.is_some() {
            return widgets::advice(ui, "Exporting…");
        }
        let keys = Action::Playtest.shortcut_text(ui.ctx());
        widgets::advice(
            ui,
            &format!(
                "Point at the canvas and press {keys} to drop a walker there. You play a real export, and the project does not change."
            ),
        );
        ui.add_space(theme::GAP);
        action_text_button(ui, workspace, Action::Playtest);
    }
}

impl Running {
    fn play(&mut self, ui: &Ui, game: &mut Game, response: &Response, keys: &Steering) {
        let rect = response.rect;
        if let Some((at, target)) =
            response.interact_pointer_pos().filter(|_| response.clicked()).zip(self.viewport.target())
        {
            let pixel = (at - rect.min) * ui.pixels_per_point();
            let hit = self.graphics.renderer.pick(&game.view, target.size(), glam::vec2(pixel.x, pixel.y));
            hit.into_iter().for_each(|hit| game.attempt(|game| game.walk_to(Spot::new(hit.tile, hit.floor))));
        }
        game.attempt(|game| game.advance(keys, ui.input(|input| input.stable_dt).min(0.1).into()));
        let pixels = rect.size() * ui.pixels_per_point();
        game.view.pixel_scale = pixels.max_elem() / SCREEN;
        let shrink = game.helmsman.as_ref().and_then(|held| held.shrink(&game.session, &game.view, pixels.min_elem()));
        game.view.pixel_scale *= shrink.unwrap_or(1.0);
        let aboard = match game.shown_space() {
            Space::Aboard(id) => game.session.world(Space::Aboard(id)).ok().zip(game.session.sky().pose(id)),
            Space::Planet => None,
        };
        let world = game.session.planet();
        self.viewport.show(ui, &mut self.graphics, rect, (&game.view, world), |renderer, target| {
            renderer.show_decks(aboard.as_ref().map(|(decks, vessel)| (decks, *vessel)));
            renderer.draw(&game.view, target, Patience::Live)
        });

        let painter = ui.painter_at(rect);
        let view = &game.view;
        let scale =
            DepthRules(world.settings()).pixels_per_tile(view, view.floor().number() as f32) / ui.pixels_per_point();
        for spot in game.way.iter().filter(|spot| spot.floor == view.floor()).take(200) {
            let lift = game
                .session
                .chunk(game.space(), spot.at.chunk())
                .map_or(0.0, |chunk| world.settings().lift(chunk.height(spot.at.local())));
            let step = world.size().point_delta(view.position, spot.at.centre()).as_vec2();
            painter.circle(
                rect.center() + vec2(step.x, step.y - lift) * scale,
                2.5,
                theme::FLIGHT,
                (1.0, theme::BACKDROP),
            );
        }
    }

    /// The footprint and the instruments.
    fn show_helm(&self, ui: &Ui, game: &mut Game, rect: Rect) {
        let Some(helmsman) = &game.helmsman else { return };
        let (sky, planet) = (game.session.sky(), game.session.planet());
        let Some((object, craft)) = sky.get(helmsman.vessel) else { return };
        let (settings, z_level) = (planet.settings(), sky.z_level(craft.metres));
        let is_cruising = z_level > 2 && craft.climb >= 0.0 && craft.velocity.length() > object.speed / 2.0;
        if let Some(site) = helmsman.site.as_ref().filter(|_| !is_cruising || matches!(craft.order, Order::Land(_))) {
            let scale = DepthRules(settings).pixels_per_tile(&game.view, 0.0) / ui.pixels_per_point();
            let middle = site.area.centre();
            let below = self.graphics.renderer.cached_chunk(middle.chunk());
            let lift = below.map_or(0.0, |(chunk, _)| settings.lift(chunk.height(middle.local())));
            let way = planet.size().point_delta(game.view.position, site.area.min.corner()).as_vec2();
            footprint::draw(&ui.painter_at(rect), site, rect.center() + vec2(way.x, way.y - lift) * scale, scale);
        }
        let readings = Readings { object, craft, site: helmsman.site.as_ref(), z_level, settings };
        if let Some(throttle) = instruments::show(ui, rect, &readings)
            && let Err(error) = helmsman.set_throttle(&mut game.session, throttle)
        {
            game.say(error);
        }
    }
}

/// What the taxi would land on, or why it cannot.
fn stand_note(game: &Game) -> (String, Color32) {
    let spot = match game.session.taxi_stand(game.player) {
        Ok(spot) => spot,
        Err(error) => return (error.to_string(), theme::WARNING),
    };
    let below = match game.perch_at(spot) {
        Some(Perch::Pad) => format!("a landing pad on floor {}", spot.floor),
        Some(Perch::Terrace) => format!("a terrace on floor {}", spot.floor),
        None => "the ground".into(),
    };
    (format!("Clear to land on {below}"), theme::SKY)
}

fn show_notes(ui: &Ui, game: &Game, response: &Response, is_outdated: bool) {
    let painter = ui.painter_at(response.rect);
    if matches!(game.stance(), Some(Stance::Falling { .. })) {
        let icon = if game.has_parachute { Icon::Umbrella } else { Icon::PersonStanding };
        painter.circle_filled(response.rect.center(), 17.0, theme::SCRIM);
        painter.text(
            response.rect.center(),
            Align2::CENTER_CENTER,
            icon.unicode(),
            theme::icon_font(22.0),
            theme::TEXT_STRONG,
        );
    }
    let note = |at, anchor, text: &str, colour| widgets::spoken_tag(ui, &painter, (at, anchor), text, colour);
    let standing = match game.stance() {
        _ if game.helmsman.is_some() => Vec::new(),
        Some(Stance::Flying { .. }) => vec![(game.caption(), theme::TEXT_STRONG), stand_note(game)],
        _ => vec![(game.caption(), theme::TEXT_STRONG)],
    };
    let log = game.log.iter().rev().enumerate();
    let log = log.map(|(age, (line, _))| (line.clone(), if age == 0 { theme::FLIGHT } else { theme::TEXT_WEAK }));
    // At the helm, the instruments have the bottom of the picture.
    let (anchor, onward) = if game.helmsman.is_some() { (Align2::LEFT_TOP, 1.0) } else { (Align2::LEFT_BOTTOM, -1.0) };
    let mut at = anchor.pos_in_rect(&response.rect.shrink(4.0));
    for (line, colour) in standing.into_iter().chain(log) {
        at.y += onward * (note(at, anchor, &line, colour).height() + 2.0);
    }
    if is_outdated {
        note(
            response.rect.center_top(),
            Align2::CENTER_TOP,
            "The project has changed. Start again to play your edits",
            theme::TEXT,
        );
    }
}
