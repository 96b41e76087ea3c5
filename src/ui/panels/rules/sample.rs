//! How many tiles a rule puts in the part of the world that the canvas shows, with a picture of some, or why it puts none.

use std::sync::Arc;

use egui::{Rect, RichText, Sense, StrokeKind, TextureHandle, Ui, Vec2, vec2};

use crate::edit::outcome::Outcome;
use crate::edit::primitives::rules;
use crate::render::{Art, Still};
use crate::ui::query::{Change, Query, QueryCache};
use crate::ui::workspace::{Workspace, navigation};
use crate::ui::{graphics, theme, widgets};
use crate::world::{DecorationRule, DocumentKey, Floor, RuleId, Spacing, TilePos, TileRect, TileSize, World};

/// The tiles that are searched reach this far from the middle of the canvas.
const REACH: i32 = 48;
const PICTURE: TileSize = TileSize::new(13, 7);
const MOST_PIXELS_TO_A_TILE: u32 = 32;

#[derive(Clone)]
pub struct Sampling {
    rule: RuleId,
    floor: Floor,
    area: TileRect,
    /// It is part of the question, because any paint may change the answer.
    world: World,
    art: Arc<Art>,
    context: egui::Context,
}

impl PartialEq for Sampling {
    fn eq(&self, other: &Self) -> bool {
        (self.rule, self.floor, self.area) == (other.rule, other.floor, other.area)
            && self.world.is_same(&other.world)
            && Arc::ptr_eq(&self.art, &other.art)
    }
}

pub struct Sample {
    rule: RuleId,
    floor: Floor,
    /// Where it put tiles, or why it put none.
    found: Result<Vec<TilePos>, String>,
    picture: Option<(TileRect, TextureHandle)>,
}

impl Sampling {
    fn cells(&self, world: &World) -> Outcome<Vec<TilePos>> {
        let mut found = Vec::new();
        for pos in self.area.chunks() {
            let chunk = world.chunk_with_dynamic_pois(pos)?;
            let decorations = chunk.floor(self.floor).into_iter().flat_map(|tiles| tiles.decorations());
            let cells = decorations.filter(|held| held.rule == self.rule).map(|held| pos.origin() + held.local);
            found.extend(cells.filter(|&cell| cell.chunk() == pos && self.area.contains(cell)));
        }
        Ok(found)
    }

    /// Takes away one obstacle after another, until the rule puts something.
    fn why_none(&self) -> Outcome<String> {
        let rule = rules::get(&self.world, self.rule)?;
        let mut alone = self.world.clone();
        for other in self.world.ids::<DecorationRule>().filter(|&other| other != self.rule) {
            alone.swap(DocumentKey::Rule(other), None);
        }
        let everywhere = DecorationRule { chance: 1.0, noise: None, spacing: Spacing::default(), ..rule.clone() };
        let anywhere = DecorationRule { avoids_objects: false, ..everywhere.clone() };
        for (eased, reason) in [
            (rule.clone(), "Earlier rules take all of its cells. Move it up, or lower their chance"),
            (everywhere, "Its pattern matches, but its chance, patches or spacing leave no cell"),
            (anywhere, "Its pattern matches only under walls and objects, which it keeps clear of"),
        ] {
            rules::put(&mut alone, self.rule, eased)?;
            if !self.cells(&alone)?.is_empty() {
                return Ok(reason.into());
            }
        }
        let catalog = self.world.catalog();
        let name =
            |key: &crate::world::Key| catalog.layer_index(key.as_str()).map_or("", |at| &catalog.layers()[at].name);
        Ok(match rules::source_for(catalog, &rule).filter(|usual| *usual != rule.source) {
            Some(usual) => {
                format!("It looks at the layer {}, but its tiles are usually on {}", name(&rule.source), name(&usual))
            }
            None => format!("Its pattern matches no cell that is free on the layer {}", name(&rule.layer)),
        })
    }

    fn picture(&self, cells: &[TilePos]) -> Option<(TileRect, TextureHandle)> {
        let middle = cells.iter().min_by_key(|&&cell| TileRect::single(self.area.centre()).distance(cell))?;
        let area = TileRect::new(*middle - PICTURE.rect().centre(), PICTURE);
        let scale = self.world.settings().tile_size.min(MOST_PIXELS_TO_A_TILE);
        let size = [PICTURE.width, PICTURE.height].map(|tiles| tiles as u32 * scale);
        let still = Still { area, prefab: None, floor: Some(self.floor), size: Some(size), clock: 0.0 };
        Some((area, graphics::texture(&self.context, &still.draw(&self.world, &self.art, || {}).ok()?)))
    }
}

impl Query for Sampling {
    type Answer = Sample;
    const IGNORES: Change = Change::Structure;

    fn answer(&self, _: &World) -> Sample {
        let found = self
            .cells(&self.world)
            .and_then(|cells| if cells.is_empty() { self.why_none().map(Err) } else { Ok(Ok(cells)) });
        let found = found.unwrap_or_else(|refusal| Err(refusal.0));
        let picture = found.as_ref().ok().and_then(|cells| self.picture(cells));
        Sample { rule: self.rule, floor: self.floor, found, picture }
    }
}

fn warn(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).color(theme::WARNING)).wrap());
}

pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    cache: &mut QueryCache<Sampling>,
    id: RuleId,
    rule: &DecorationRule,
) {
    let world = workspace.editor.world().clone();
    if let Some(fault) = rule.fault(world.catalog()) {
        return warn(ui, &format!("{fault}."));
    } else if rule.off {
        return warn(ui, "It is switched off. Click its eye in the list.");
    }
    let camera = &workspace.canvas.camera;
    let sampling = Sampling {
        rule: id,
        floor: workspace.editor.working_floor(),
        area: camera.visible().intersection(TileRect::single(TilePos::under(camera.centre)).grown(REACH)),
        world: world.clone(),
        art: workspace.graphics.renderer.art().clone(),
        context: ui.ctx().clone(),
    };
    let Some(sample) = cache.get(ui.ctx(), &world, &sampling).filter(|sample| sample.rule == id) else {
        return widgets::advice(ui, "Looking…");
    };
    let place = format!("round the middle of the canvas, on floor {}", sample.floor);
    let cells = match &sample.found {
        Ok(cells) => cells,
        Err(reason) => return warn(ui, &format!("It puts nothing {place}. {reason}.")),
    };
    widgets::advice(ui, &format!("It puts {} {place}.", widgets::counted(cells.len(), "tile")));
    let layers = world.catalog().layers();
    if let Some(hidden) = layers.iter().find(|layer| layer.id == rule.layer && !workspace.editor.layers.shows(layer)) {
        warn(ui, &format!("They are on the layer {}, which is hidden.", hidden.name));
    }
    let Some((area, texture)) = &sample.picture else { return };
    let side = (ui.available_width() / PICTURE.width as f32).floor().min(MOST_PIXELS_TO_A_TILE as f32);
    let (rect, response) =
        ui.allocate_exact_size(vec2(PICTURE.width as f32, PICTURE.height as f32) * side, Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "Sample of the rule"));
    ui.painter().rect_filled(rect, 0, theme::BACKDROP);
    widgets::fitted(ui.painter(), texture, rect);
    if response.hovered() {
        for step in cells.iter().filter(|&&cell| area.contains(cell)).map(|&cell| cell - area.min) {
            let square = Rect::from_min_size(rect.min + vec2(step.x as f32, step.y as f32) * side, Vec2::splat(side));
            ui.painter().rect_stroke(square, 0, (1.0, theme::TEXT_STRONG), StrokeKind::Inside);
        }
    }
    if response.on_hover_text("Click to show this place on the canvas").clicked() {
        navigation::show_area(workspace, area.grown(PICTURE.height));
    }
}
