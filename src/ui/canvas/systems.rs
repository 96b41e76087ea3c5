//! Overlays of what the runtime works out from the world: loaded chunks, networks and air zones.

use std::collections::BTreeSet;

use egui::{Align2, Color32, Mesh, Painter};

use super::collision::CollisionOverlay;
use super::heat::HeatOverlay;
use super::labels::Labels;
use super::outline::outline;
use crate::runtime::{AirZone, Network, Reason, Space, Tiles};
use crate::ui::job::Job;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::game::Game;
use crate::ui::{theme, widgets};
use crate::world::{Floor, LoadError, Role, Spot, TileRect, World};

/// Tiles round the middle of the view in which networks and zones are looked for.
const REACH: i32 = 96;

/// The chunks and the floor in view, and whether networks and air zones are wanted.
type Question = (TileRect, Floor, [bool; 2]);
type Answer = Result<(Vec<Network>, Vec<AirZone>), LoadError>;

#[derive(Default)]
pub struct Systems {
    asked: Option<(World, Question)>,
    job: Option<Job<Answer>>,
    found: (Vec<Network>, Vec<AirZone>),
    collision: CollisionOverlay,
    pub(super) heat: HeatOverlay,
}

impl Systems {
    pub fn is_settled(&self) -> bool {
        self.job.is_none() && self.collision.is_settled()
    }

    /// What cannot be read is reported by the canvas, so here it only leaves the overlay empty.
    fn follow(&mut self, context: &egui::Context, world: &World, question @ (area, floor, [networks, air]): Question) {
        if let Some(answer) = Job::finish(&mut self.job) {
            self.found = answer.unwrap_or_default();
        }
        if self.job.is_none() && self.asked.as_ref().is_none_or(|(of, asked)| !of.is_same(world) || *asked != question)
        {
            let mut tiles = Tiles::new(world);
            let chunks = move |is_wanted: bool| area.chunks().filter(move |_| is_wanted);
            self.job = Some(Job::start(context, move || {
                Ok((tiles.networks_in(chunks(networks))?, tiles.air_zones_in(chunks(air), Some(floor))?))
            }));
            self.asked = Some((world.clone(), question));
        }
    }
}

fn in_words(game: &Game, reason: &Reason) -> (String, Color32) {
    let planet = game.session.planet();
    match reason {
        Reason::Player(_) => ("player".into(), theme::TEXT_STRONG),
        Reason::Machine(_) => ("machine".into(), theme::WARNING),
        Reason::Scope(_) => ("scope".into(), theme::SKY),
        Reason::Network(_) => ("network".into(), theme::FLIGHT),
        Reason::Vessel(id) => (game.name_of(*id).into(), theme::SKY),
        Reason::Poi(id) => {
            (planet.poi(*id).and_then(|poi| planet.poi_name(poi).ok()).unwrap_or("POI").into(), theme::ACCENT)
        }
    }
}

fn fill_cells<'a>(
    painter: &Painter,
    workspace: &Workspace,
    cells: impl IntoIterator<Item = &'a Spot>,
    colour: impl Fn(Floor) -> Color32,
) {
    let mut mesh = Mesh::default();
    let camera = &workspace.canvas.camera;
    for spot in cells {
        let rects = camera.appearances(TileRect::single(spot.at));
        rects.for_each(|rect| {
            mesh.add_colored_rect(rect.expand((1.0 - rect.width() / 2.0).max(0.0)), colour(spot.floor))
        });
    }
    painter.add(mesh);
}

/// Marks the chunks that the playtest has loaded. Returns a line for the legend.
fn draw_loaded(painter: &Painter, workspace: &Workspace, labels: &mut Labels) -> String {
    let Some(game) = workspace.playtest.game.as_ref() else { return "Loaded chunks show during a playtest".into() };
    for (_, pos) in
        game.session.loaded().filter(|&(space, _)| space == Space::Planet && !workspace.editor.world().is_vessel_only())
    {
        let reasons: Vec<_> =
            game.session.reasons(Space::Planet, pos).iter().map(|reason| in_words(game, reason)).collect();
        for rect in workspace.canvas.camera.appearances(pos.rect()) {
            painter.rect_filled(rect, 0, reasons[0].1.gamma_multiply(0.2));
            outline(painter, rect.shrink(1.0), 1.0, reasons[0].1);
            if rect.width() > 100.0 && painter.clip_rect().contains(rect.center()) {
                let words: BTreeSet<_> = reasons.iter().map(|(text, _)| text.as_str()).collect();
                let text = Vec::from_iter(words).join("\n");
                labels.add_within(rect, (rect.center(), Align2::CENTER_CENTER), text, reasons[0].1);
            }
        }
    }
    format!(
        "{} loaded. White: player. Orange: machine. Yellow: network. Blue: POI",
        widgets::counted(game.session.loaded().count(), "chunk")
    )
}

/// Draws the overlays that are switched on. Returns the lines of the legend.
pub(super) fn draw_systems(
    painter: &Painter,
    workspace: &mut Workspace,
    systems: &mut Systems,
    labels: &mut Labels,
) -> Vec<String> {
    let visible = workspace.canvas.camera.visible();
    let floor = workspace.editor.working_floor();
    let near = visible.intersection(TileRect::single(visible.centre()).grown(REACH));
    let wanted = [workspace.canvas.shows_networks, workspace.canvas.shows_air];
    if wanted != [false; 2] {
        systems.follow(
            &workspace.context,
            workspace.editor.world(),
            (near.min.chunk().rect().union(near.last().chunk().rect()), floor, wanted),
        );
    }
    let mut lines = Vec::from_iter(systems.collision.draw(painter, workspace));
    let (networks, zones) = &systems.found;
    lines.extend(workspace.canvas.shows_loaded.then(|| draw_loaded(painter, workspace, labels)));
    if workspace.canvas.shows_air {
        let on_floor = |colour: Color32| move |other| if other == floor { colour } else { Color32::TRANSPARENT };
        for zone in zones {
            fill_cells(
                painter,
                workspace,
                &zone.cells,
                on_floor(if zone.is_sealed() { theme::ACCENT } else { theme::FLIGHT }.gamma_multiply(0.45)),
            );
            fill_cells(painter, workspace, &zone.airlocks, on_floor(theme::TEXT_STRONG));
            fill_cells(painter, workspace, &zone.leaks, on_floor(theme::WARNING));
        }
        let sealed = zones.iter().filter(|zone| zone.is_sealed()).count();
        lines.push(format!(
            "{} on floor {floor}, {sealed} sealed. Blue: sealed. Yellow: not. Orange: leak. White: airlock",
            widgets::counted(zones.len(), "air zone")
        ));
    }
    if workspace.canvas.shows_networks {
        for network in networks {
            let colour = if network.role == Role::Pipe { theme::SKY } else { theme::FLIGHT };
            fill_cells(painter, workspace, &network.cells, |other| {
                colour.gamma_multiply(if other == floor { 0.6 } else { 0.25 })
            });
        }
        let largest = networks.iter().map(|network| network.chunks().len()).max();
        lines.push(largest.map_or("No pipe or cable is near".into(), |largest| {
            format!(
                "{}, the largest in {}. Yellow: cable. Green: pipe",
                widgets::counted(networks.len(), "network"),
                widgets::counted(largest, "chunk")
            )
        }));
    }
    if wanted != [false; 2] && near != visible {
        lines.push(format!("Only {REACH} tiles each way from the middle are searched"));
    }
    lines
}
