//! What is drawn over the map: the grid, POIs, the selection, the tool's ghost, the camera and its path.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use glam::DVec2;

use crate::edit::{Ghost, GhostFill, Ink, Tool, paths};
use crate::scene::Flight;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};
use crate::world::{CHUNK, Orientation, TilePos, TileRect};

/// A line that reads on any terrain.
fn outline(painter: &Painter, rect: Rect, width: f32, colour: Color32) {
    painter.rect_stroke(
        rect,
        0,
        Stroke::new(width + 2.0, Color32::from_black_alpha(colour.a() / 3)),
        StrokeKind::Middle,
    );
    painter.rect_stroke(rect, 0, Stroke::new(width, colour), StrokeKind::Middle);
}

fn oriented_image(painter: &Painter, texture: egui::TextureId, rect: Rect, orientation: Orientation, opacity: f32) {
    let mut mesh = Mesh::with_texture(texture);
    mesh.add_rect_with_uv(rect, widgets::WHOLE_TEXTURE, Color32::WHITE.gamma_multiply(opacity));
    for vertex in &mut mesh.vertices {
        let corner = orientation.inverse().apply(TilePos::new(vertex.uv.x as i32 * 2 - 1, vertex.uv.y as i32 * 2 - 1));
        vertex.uv = pos2((corner.x + 1) as f32 / 2.0, (corner.y + 1) as f32 / 2.0);
    }
    painter.add(mesh);
}

impl Workspace {
    pub(super) fn canvas_overlay(&mut self, painter: &Painter) {
        if self.preferences.shows_grid {
            self.draw_grid(painter);
        }
        self.draw_scope(painter);
        self.draw_pois(painter);
        self.draw_selection(painter);
        self.draw_path(painter);
        self.draw_camera(painter);
        if let Some((pointer, ghost)) =
            self.canvas.hovered.and_then(|pointer| Some((pointer, self.editor.ghost(pointer)?)))
        {
            self.draw_ghost(painter, &ghost, self.canvas.camera.to_screen(pointer.at));
        }
    }

    fn draw_grid(&self, painter: &Painter) {
        let (camera, world) = (&self.canvas.camera, self.editor.world().size().tiles());
        let (area, rect) = (camera.visible(), camera.rect);
        let is_working_on_tiles = self.editor.tool() != Tool::Select || self.editor.scope().is_some();
        let tile_alpha = if is_working_on_tiles { (camera.scale() * 2.5 - 28.0).clamp(0.0, 30.0) } else { 0.0 };
        let chunk_alpha = (camera.scale() * f64::from(CHUNK) * 2.0 - 16.0).clamp(0.0, 52.0);
        let lines = [
            ((1, 1), Color32::from_black_alpha(tile_alpha as u8)),
            ((CHUNK, CHUNK), Color32::from_black_alpha(chunk_alpha as u8)),
            (world.into(), Color32::from_white_alpha(70)),
        ];
        for ((across, down), colour) in lines.into_iter().filter(|(_, colour)| colour.a() > 0) {
            let at = |x, y| camera.to_screen(TilePos::new(x, y).corner());
            for x in area.min.x.div_euclid(across)..=area.max.x.div_euclid(across) {
                painter.vline(at(x * across, 0).x, rect.y_range(), (1.0, colour));
            }
            for y in area.min.y.div_euclid(down)..=area.max.y.div_euclid(down) {
                painter.hline(rect.x_range(), at(0, y * down).y, (1.0, colour));
            }
        }
    }

    /// Dims everything round the open prefab.
    fn draw_scope(&self, painter: &Painter) {
        let Some(scope) = self.editor.scope() else { return };
        let camera = &self.canvas.camera;
        let (all, open) =
            (camera.rect, camera.screen_rect(scope.rect_near(self.editor.world(), TilePos::under(camera.centre))));
        let inner = Rect::from_min_max(all.clamp(open.min), all.clamp(open.max));
        let beside = Rect::from_x_y_ranges(all.x_range(), inner.y_range());
        let mut mesh = Mesh::default();
        for part in [
            all.with_max_y(inner.top()),
            all.with_min_y(inner.bottom()),
            beside.with_max_x(inner.left()),
            beside.with_min_x(inner.right()),
        ] {
            mesh.add_colored_rect(part, theme::SURROUNDINGS);
        }
        painter.add(mesh);
        outline(painter, open, 1.0, theme::TEXT_STRONG);
    }

    fn draw_pois(&self, painter: &Painter) {
        let world = self.editor.world();
        for (_, poi) in world.pois().filter(|_| self.editor.scope().is_none()) {
            for rect in self.canvas.camera.appearances(poi.rect()) {
                outline(painter, rect, 1.0, Color32::from_white_alpha(170));
                let shown = rect.intersect(painter.clip_rect());
                if shown.width() > 70.0 && shown.height() > 30.0 {
                    let name = world.poi_name(poi).unwrap_or("Unreadable POI");
                    let name = if poi.dynamic { &format!("{name} (dynamic)") } else { name };
                    widgets::tag(&painter.with_clip_rect(shown), shown.min, Align2::LEFT_TOP, name, theme::TEXT_STRONG);
                }
            }
        }
    }

    fn draw_selection(&self, painter: &Painter) {
        let (camera, editor) = (&self.canvas.camera, &self.editor);
        let hovered = self.canvas.hovered.filter(|_| editor.tool() == Tool::Select && !editor.is_dragging());
        if let Some(copy) = hovered.and_then(|pointer| editor.copy_at(pointer.tile())) {
            camera.appearances(copy.rect).for_each(|rect| outline(painter, rect, 1.5, theme::TEXT_STRONG));
        }
        if let Some(placed) = editor.selected_entity() {
            for rect in camera.appearances(TileRect::single(placed.entity.at)) {
                painter.circle_stroke(rect.center(), rect.width().max(10.0), (2.0, theme::ACCENT));
            }
        }
        let Some(copy) = editor.selected() else { return };
        for rect in camera.appearances(copy.rect) {
            outline(painter, rect, 2.0, theme::ACCENT);
            let handles = [rect.left(), rect.center().x, rect.right()]
                .map(|x| [rect.top(), rect.center().y, rect.bottom()].map(|y| pos2(x, y)));
            for &at in handles.as_flattened().iter().filter(|&&at| {
                copy.is_poi() && editor.tool() == Tool::Select && rect.size().min_elem() > 28.0 && at != rect.center()
            }) {
                painter.rect(
                    Rect::from_center_size(at, vec2(8.0, 8.0)),
                    1,
                    theme::TEXT_STRONG,
                    (1.0, theme::ACCENT_FILL),
                    StrokeKind::Outside,
                );
            }
        }
    }

    /// The ground that the preview shows, and where its camera points.
    fn draw_camera(&self, painter: &Painter) {
        let (camera, world) = (&self.canvas.camera, self.editor.world());
        let position = camera.centre + world.size().point_delta(camera.centre, self.preview.view.position);
        let (centre, reach) = (camera.to_screen(position), self.preview.ground_reach(world));
        let footprint = Rect::from_min_max(camera.to_screen(position - reach), camera.to_screen(position + reach));
        outline(painter, footprint, 1.5, theme::FLIGHT);
        let turn = egui::emath::Rot2::from_angle(self.preview.view.heading.to_radians());
        let arrow = [vec2(0.0, -8.0), vec2(5.5, 6.0), vec2(-5.5, 6.0)].map(|corner| centre + turn * corner);
        painter.add(Shape::convex_polygon(arrow.into(), theme::FLIGHT, (1.0, theme::BACKDROP)));
    }

    fn draw_path(&self, painter: &Painter) {
        let (camera, world) = (&self.canvas.camera, self.editor.world());
        let Some(flight) = self.editor.path.and_then(|id| Flight::new(paths::get(world, id)?, world.size())) else {
            return;
        };
        let first = flight.points().next().map_or(DVec2::ZERO, |(_, point, _)| point);
        let lap = camera.centre + world.size().point_delta(camera.centre, first) - first;
        let points: Vec<Pos2> = flight.points().map(|(_, point, _)| camera.to_screen(point + lap)).collect();
        painter.line(points.clone(), Stroke::new(4.0, Color32::from_black_alpha(110)));
        painter.line(points.clone(), Stroke::new(2.0, theme::FLIGHT));
        let mut last_tag = Rect::NOTHING;
        for (at, (_, _, altitude)) in points.into_iter().zip(flight.points()) {
            painter.circle(at, 4.5, theme::FLIGHT, (1.0, theme::BACKDROP));
            if self.editor.tool() == Tool::Path
                && painter.clip_rect().contains(at)
                && !last_tag.expand(24.0).contains(at)
            {
                last_tag = widgets::tag(
                    painter,
                    at + vec2(7.0, -4.0),
                    Align2::LEFT_BOTTOM,
                    &format!("{altitude}"),
                    theme::FLIGHT,
                );
            }
        }
    }

    fn draw_ghost(&mut self, painter: &Painter, ghost: &Ghost, pointer: Pos2) {
        let (camera, world) = (&self.canvas.camera, self.editor.world());
        let (catalog, colour) = (world.catalog(), if ghost.refusal.is_some() { theme::WARNING } else { theme::ACCENT });
        let rects: Vec<_> = ghost.areas.iter().map(|&area| camera.screen_rect(area)).collect();
        let fill = match (ghost.fill, self.editor.ink()) {
            (GhostFill::Ink, Ink::Kind(key)) => catalog
                .kind_id(key.as_str())
                .map_or(colour, |id| theme::colour(catalog.kind(id).colour))
                .gamma_multiply(0.7),
            (GhostFill::Ink, Ink::Tile(key)) => {
                theme::colour(catalog.tile(catalog.tile_id(key.as_str())).colour).gamma_multiply(0.6)
            }
            (GhostFill::Outline | GhostFill::Ink, _) => Color32::from_white_alpha(60),
            (GhostFill::Footprint | GhostFill::Prefab(..), _) => colour.gamma_multiply(0.25),
        };
        match (ghost.fill, self.editor.ink(), &ghost.areas[..]) {
            (GhostFill::Ink, Ink::Tile(key), [area]) if area.size() == (1, 1).into() => {
                let id = catalog.tile_id(key.as_str());
                let orientation = if catalog.tile(id).upright { Orientation::UPRIGHT } else { self.editor.orientation };
                let icon = self.graphics.icon(id);
                let side = catalog.tileset_of(id).map_or(32.0, |sheet| catalog.tilesets()[sheet].tile_size as f32);
                let (offset, size) = (catalog.tile(id).offset, icon.size_vec2() / side);
                let turn = |step: egui::Vec2| {
                    let [east, south] = [TilePos::new(1, 0), TilePos::new(0, 1)].map(|axis| orientation.apply(axis));
                    vec2(
                        east.x as f32 * step.x + south.x as f32 * step.y,
                        east.y as f32 * step.x + south.y as f32 * step.y,
                    ) * rects[0].width()
                };
                let first = vec2(offset.0 as f32, offset.1 as f32) / side - vec2(0.5, 0.5);
                oriented_image(
                    painter,
                    icon.id(),
                    Rect::from_two_pos(rects[0].center() + turn(first), rects[0].center() + turn(first + size)),
                    orientation,
                    0.8,
                );
            }
            _ => {
                let mut mesh = Mesh::default();
                rects.iter().for_each(|&rect| mesh.add_colored_rect(rect, fill));
                painter.add(mesh);
            }
        }
        if let GhostFill::Prefab(prefab, orientation) = ghost.fill
            && let Some(thumbnail) = self.graphics.thumbnail(world, prefab)
        {
            oriented_image(painter, thumbnail.id(), rects[0], orientation, 0.7);
        }
        match (&rects[..], ghost.fill) {
            (&[rect], GhostFill::Ink | GhostFill::Outline) => outline(painter, rect, 1.0, theme::TEXT_STRONG),
            (&[rect], _) => outline(painter, rect, 2.0, colour),
            // One run to a row: their ends, down one side and up the other, trace the shape.
            _ if rects.is_sorted_by(|a, b| a.bottom() <= b.top() + 0.5) => {
                let left = rects.iter().flat_map(|rect| [rect.left_top(), rect.left_bottom()]);
                let right = rects.iter().rev().flat_map(|rect| [rect.right_bottom(), rect.right_top()]);
                let mut corners: Vec<_> = left.chain(right).collect();
                corners.dedup();
                painter.add(Shape::closed_line(corners, (1.0, theme::TEXT_STRONG)));
            }
            _ => {}
        }
        let lines: Vec<_> =
            ghost.caption.iter().cloned().chain(ghost.refusal.iter().map(|refusal| refusal.0.clone())).collect();
        if !lines.is_empty() {
            widgets::tag(
                painter,
                pointer + vec2(14.0, 16.0),
                Align2::LEFT_TOP,
                &lines.join("\n"),
                if ghost.refusal.is_some() { colour } else { theme::TEXT_STRONG },
            );
        }
    }
}
