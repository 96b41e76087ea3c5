//! The stack of floors of what is open.

use egui::{ScrollArea, Sense, Ui};

use crate::edit::{Located, floors};
use crate::ui::actions::Action;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};
use crate::world::{Floor, TileRect};

impl Workspace {
    pub fn floors_panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for action in
                [Action::AddFloor, Action::DuplicateFloor, Action::RaiseFloor, Action::LowerFloor, Action::RemoveFloor]
            {
                self.action_button(ui, action);
            }
        });
        let scope = self.editor.scope();
        let base = scope.as_ref().map_or(0, |scope| scope.floor.number());
        let stored =
            scope.iter().flat_map(|scope| scope.prefab.content.floors.keys().map(|floor| floor.number() + base));
        let offered =
            scope.as_ref().is_none_or(Located::is_poi).then(|| [0, self.highest_floor_in_view()]).into_iter().flatten();
        let numbers: Vec<_> = stored.chain(offered).chain([self.editor.floor.number()]).collect();
        let (lowest, highest) =
            (numbers.iter().copied().min().unwrap_or(0), numbers.iter().copied().max().unwrap_or(0));

        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let roofs = widgets::plain_row(ui, "Roofs", "from above", self.editor.from_above);
            if roofs
                .on_hover_text(
                    "Roofs appear by themselves over indoor floors. Roof tiles from the palette go on top (H)",
                )
                .clicked()
            {
                self.editor.from_above = true;
            }
            for floor in (lowest..=highest).rev().filter_map(Floor::new) {
                self.floor_row(ui, scope.as_ref(), floor);
            }
            // One more row than there are basements, so that there is always a way down.
            if let Some(floor) = Floor::new(lowest - 1).filter(|_| lowest >= base) {
                self.floor_row(ui, scope.as_ref(), floor);
            }
            if scope.is_none() {
                ui.add_space(theme::GAP);
                widgets::advice(ui, "Double-click a POI and then a building to add, copy and reorder its floors.");
            }
        });
    }

    /// The top storey of whatever the canvas shows, and at least one above the street to build on.
    fn highest_floor_in_view(&self) -> i32 {
        let visible = self.canvas.camera.visible();
        let near = visible.intersection(TileRect::single(visible.centre()).grown(128));
        let roofs = near
            .chunks()
            .filter_map(|pos| self.graphics.renderer.cached_chunk(pos))
            .map(|(_, massing)| massing.highest().number());
        roofs.fold(2, i32::max) - 1
    }

    fn floor_row(&mut self, ui: &mut Ui, scope: Option<&Located>, floor: Floor) {
        let local = scope.and_then(|scope| scope.local_floor(floor));
        let storey = scope.zip(local).and_then(|(scope, local)| scope.prefab.content.floors.get(&local));
        let note = match storey {
            Some(storey) if !storey.name.is_empty() => storey.name.as_str(),
            Some(storey) if storey.layers.is_empty() && storey.placements.is_empty() => "empty",
            None if scope.is_some_and(|scope| !scope.is_poi()) => "not built",
            _ if floor == Floor::STREET => "street",
            _ if floor < Floor::STREET => "basement",
            _ => "",
        };
        let is_current = !self.editor.from_above && floor == self.editor.floor;
        let sense = if storey.is_some() { Sense::click_and_drag() } else { Sense::click() };
        let row = widgets::list_row(ui, (&format!("Floor {floor}"), note), is_current, (0.0, theme::ROW), sense);
        if row.clicked() || row.drag_started() {
            self.editor.show_floor(floor);
        }
        let Some(local) = local.filter(|_| storey.is_some()) else { return };
        row.dnd_set_drag_payload(local);
        if let Some(dragged) = row.dnd_hover_payload::<Floor>().filter(|dragged| **dragged != local) {
            ui.painter().hline(
                row.rect.x_range(),
                if *dragged < local { row.rect.top() } else { row.rect.bottom() },
                (2.0, theme::ACCENT),
            );
        }
        if row.dnd_release_payload::<Floor>().is_some() {
            let outcome = self
                .editor
                .change_floors("Reorder floors", |world, prefab, from| floors::reorder(world, prefab, from, local));
            self.report(outcome);
        }
        row.on_hover_text("Click to edit this floor, or drag it to reorder (PgUp and PgDn)");
    }
}
