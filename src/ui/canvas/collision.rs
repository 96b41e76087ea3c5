//! The overlay of blocked cells, barriers and collision shapes.

use egui::{Mesh, Painter, Shape};

use crate::ui::job::Job;
use crate::ui::theme;
use crate::ui::workspace::Workspace;
use crate::world::{Chunk, CollisionShape, Floor, LoadError, Role, TilePos, TileRect, World};

/// Tiles round the middle of the view in which they are shown.
const REACH: i32 = 64;

#[derive(Default)]
struct Found {
    /// Runs of cells that have ground, and that nobody can stand on.
    blocked: Vec<TileRect>,
    /// The ends of each side of a cell that cannot be crossed.
    barriers: Vec<[TilePos; 2]>,
    /// The cells before and after each step that cannot be taken back.
    one_way: Vec<[TilePos; 2]>,
    shapes: Vec<CollisionShape>,
}

fn find(world: &World, area: TileRect, floor: Floor) -> Result<Found, LoadError> {
    let mut found = Found::default();
    for pos in area.chunks() {
        let chunk = world.chunk_with_dynamic_pois(pos)?;
        let Some(tiles) = chunk.floor(floor) else { continue };
        let has_ground = |local| chunk.top_tile(tiles, Role::Ground, local).is_some();
        for local in Chunk::TILES.tiles().filter(|&local| has_ground(local) && !chunk.is_walkable(floor, local)) {
            let cell = TileRect::single(pos.origin() + local);
            match found.blocked.last_mut().filter(|run| run.last().offset(1, 0) == cell.min) {
                Some(run) => *run = run.union(cell),
                None => found.blocked.push(cell),
            }
        }
        for local in Chunk::TILES.tiles().filter(|_| world.catalog().has_barriers()) {
            let steps = [TilePos::new(1, 0), TilePos::new(0, 1)].into_iter();
            let barred = steps.filter(|&step| chunk.is_barred(floor, local, local + step));
            let corner = pos.origin() + local;
            found.barriers.extend(barred.map(|step| [corner + step, corner.offset(1, 1)]));
            let is_one_way = |&to: &TilePos| {
                chunk.bars_step(floor, to, local) && chunk.is_walkable(floor, local) && chunk.can_step(floor, local, to)
            };
            found
                .one_way
                .extend(local.neighbours().into_iter().filter(is_one_way).map(|to| [corner, pos.origin() + to]));
        }
        found.shapes.extend(chunk.colliders_in(floor, pos.origin(), area).into_iter().map(|collider| collider.shape));
    }
    Ok(found)
}

#[derive(Default)]
pub struct CollisionOverlay {
    asked: Option<(World, TileRect, Floor)>,
    job: Option<Job<Result<Found, LoadError>>>,
    found: Found,
}

impl CollisionOverlay {
    pub fn is_settled(&self) -> bool {
        self.job.is_none()
    }

    /// Draws it if it is switched on, and returns its line of the legend.
    pub fn draw(&mut self, painter: &Painter, workspace: &Workspace) -> Option<String> {
        if !workspace.canvas.shows_collision {
            *self = Self::default();
            return None;
        }
        let camera = &workspace.canvas.camera;
        let visible = camera.visible();
        let near = visible.intersection(TileRect::single(visible.centre()).grown(REACH));
        let area = near.min.chunk().rect().union(near.last().chunk().rect());
        let world = workspace.editor.world();
        let floor = workspace.editor.working_floor();
        // What cannot be read is reported by the canvas.
        if let Some(answer) = Job::finish(&mut self.job) {
            self.found = answer.unwrap_or_default();
        }
        let is_current = |(of, at, on): &(World, TileRect, Floor)| of.is_same(world) && (*at, *on) == (area, floor);
        if self.job.is_none() && !self.asked.as_ref().is_some_and(is_current) {
            self.asked = Some((world.clone(), area, floor));
            let world = world.clone();
            self.job = Some(Job::start(&workspace.context, move || find(&world, area, floor)));
        }

        let mut mesh = Mesh::default();
        for &run in self.found.blocked.iter().filter(|run| run.intersects(visible)) {
            mesh.add_colored_rect(camera.screen_rect(run), theme::BLOCKED);
        }
        painter.add(mesh);
        for ends in self.found.barriers.iter().filter(|[start, _]| visible.grown(1).contains(*start)) {
            painter.line_segment(ends.map(|end| camera.to_screen(end.corner())), (3.0, theme::BLOCKED.to_opaque()));
        }
        for cells in self.found.one_way.iter().filter(|[from, _]| visible.grown(1).contains(*from)) {
            let [from, to] = cells.map(|cell| camera.to_screen(cell.centre()));
            let (tip, step) = (from.lerp(to, 0.6), (to - from) / 4.0);
            let arrowhead = vec![tip - step + step.rot90(), tip, tip - step - step.rot90()];
            painter.add(Shape::line(arrowhead.clone(), (4.0, theme::BACKDROP)));
            painter.add(Shape::line(arrowhead, (2.0, theme::ONE_WAY)));
        }
        for shape in &self.found.shapes {
            let [min, max] = shape.bounds().map(|corner| camera.to_screen(corner));
            if painter.clip_rect().intersects(egui::Rect::from_min_max(min, max)) {
                let points: Vec<_> = shape.outline().into_iter().map(|corner| camera.to_screen(corner)).collect();
                painter.add(Shape::closed_line(points.clone(), (3.0, theme::BACKDROP)));
                painter.add(Shape::closed_line(points, (1.5, theme::COLLISION)));
            }
        }
        let limit =
            if area.encloses(visible) { String::new() } else { format!(", within {REACH} tiles of the middle") };
        let arrows = if self.found.one_way.is_empty() { "" } else { ". Yellow: one way only" };
        Some(format!("Floor {floor}{limit}. Red: blocks walking. Green: collision shape{arrows}"))
    }
}
