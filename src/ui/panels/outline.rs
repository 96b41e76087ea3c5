//! Everything in the world as a tree, or as the matches of a search.

use std::collections::{BTreeMap, BTreeSet};

use egui::{ScrollArea, Sense, Ui};
use lucide_icons::Icon;

use crate::edit::Selection;
use crate::edit::editor::selection;
use crate::edit::primitives::area::Combine;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::library;
use crate::edit::tools::{DistrictTool, LinkTool};
use crate::ui::job::Derived;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::{PanelId, Workspace, navigation};
use crate::world::{DistrictId, EntityId, PlacementId, TilePos, World};

const INDENT: f32 = 12.0;
/// Points that a row needs for its icon and its position. The position gives way to a long name.
const BESIDE_NAME: f32 = 90.0;

/// Something that holds other things.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Branch {
    Instance(PlacementId),
    District(DistrictId),
}

/// The district that laid each building and entity, by the POI that it lies in.
#[derive(Default)]
struct Districts<'a> {
    of_instances: BTreeMap<(&'a [PlacementId], PlacementId), Branch>,
    of_entities: BTreeMap<(&'a [PlacementId], EntityId), Branch>,
}

impl<'a> Districts<'a> {
    fn of(world: &'a World) -> Self {
        let mut all = Self::default();
        for (id, district) in world.districts() {
            let poi = district.poi.as_slice();
            let branch = Branch::District(id);
            all.of_instances.extend(district.laid.placements().map(|(_, instance, _)| ((poi, instance), branch)));
            all.of_entities.extend(district.laid.entities().map(|(_, entity, _)| ((poi, entity), branch)));
        }
        all
    }

    /// The branches that lead to an instance, and the instance itself.
    fn way_to(&self, path: &[PlacementId]) -> Vec<Branch> {
        let step = |(depth, &id)| [self.of_instances.get(&(&path[..depth], id)).copied(), Some(Branch::Instance(id))];
        path.iter().enumerate().flat_map(step).flatten().collect()
    }
}

struct Item {
    selection: Selection,
    /// The branches that hold it, from the outermost.
    parent: Vec<Branch>,
    name: String,
    /// What else a search finds it by.
    words: String,
    icon: Icon,
    children: usize,
    /// Its position, which tells things of the same name apart.
    at: Option<TilePos>,
}

impl Item {
    /// The `parent` that its children have, if it can have any.
    fn inside(&self) -> Option<Vec<Branch>> {
        let own = match &self.selection {
            Selection::Instance(path) => Branch::Instance(*path.last()?),
            &Selection::District(id) => Branch::District(id),
            _ => return None,
        };
        Some([&self.parent[..], &[own]].concat())
    }
}

#[derive(Default)]
pub struct Outline {
    items: Derived<Vec<Item>>,
    search: String,
    unfolded: BTreeSet<Vec<Branch>>,
    /// Whether the list that was drawn in this frame is for an earlier world.
    is_waiting: bool,
}

/// Each item, followed by those inside it. Problems reports what cannot be read.
fn list(world: &World) -> Vec<Item> {
    let world = &world.planet();
    let mut inside = BTreeMap::<_, Vec<_>>::new();
    let districts = Districts::of(world);
    let mut add =
        |order: u8, selection, parent: &[Branch], name: &str, words: String, (icon, at): (Icon, Option<TilePos>)| {
            let item = Item {
                selection,
                parent: parent.into(),
                name: name.into(),
                words,
                icon,
                children: 0,
                at: at.map(|at| world.size().wrap(at)),
            };
            inside.entry(parent.to_vec()).or_default().push((order, item))
        };
    for instance in library::all_instances(world).unwrap_or_default() {
        let (order, sort, icon) =
            if instance.is_poi { (0, "POI", Icon::MapPinned) } else { (2, "building", Icon::Building2) };
        let words = format!("{sort} {} {}", instance.prefab.name, instance.prefab.tags.join(" "));
        let way = districts.way_to(&instance.path);
        add(
            order,
            Selection::Instance(instance.path.clone()),
            &way[..way.len() - 1],
            instance.name(),
            words,
            (icon, Some(instance.rect.min).filter(|_| !instance.is_poi)),
        );
    }
    for (id, object) in world.objects() {
        add(1, Selection::Object(id), &[], &object.name, "overmap object vessel airship".into(), (Icon::Ship, None));
    }
    for (id, district) in world.districts() {
        add(
            1,
            Selection::District(id),
            district.poi.map(Branch::Instance).as_slice(),
            &district.name,
            format!("district {}", district.plan.style.name()),
            (Icon::LandPlot, None),
        );
    }
    for placed in entities::all(world).unwrap_or_default() {
        let entity = &placed.entity;
        let icon = if placed.entity.size.is_some() { Icon::SquareDashed } else { Icon::User };
        let mut way = districts.way_to(&placed.path);
        way.extend(districts.of_entities.get(&(&placed.path[..], placed.id)));
        add(
            3,
            Selection::Entities(vec![EntityRef::of(&placed)]),
            &way,
            entities::name(world, entity),
            format!("entity {}", entity.type_key),
            (icon, Some(entity.at)),
        );
    }
    inside.values_mut().for_each(|items| {
        items.sort_by_cached_key(|(order, item)| std::cmp::Reverse((*order, item.name.to_lowercase())))
    });
    let mut items = Vec::new();
    let mut waiting = inside.remove(&Vec::new()).unwrap_or_default();
    while let Some((_, item)) = waiting.pop() {
        let children = item.inside().and_then(|way| inside.remove(&way)).unwrap_or_default();
        items.push(Item { children: children.len(), ..item });
        waiting.extend(children);
    }
    items
}

impl Panel for Outline {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Outline"), "Outline", Home::Left)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        fields::search(ui, "Search the world", &mut self.search);
        let items = self.items.get(ui.ctx(), workspace.editor.history.committed(), list).unwrap_or_default();
        self.is_waiting = !self.items.is_for(workspace.editor.history.committed());
        let is_searching = !self.search.trim().is_empty();
        let is_listed = |item: &&Item| match is_searching {
            true => fields::matches(&self.search, &format!("{} {}", item.name, item.words)),
            false => (1..=item.parent.len()).all(|depth| self.unfolded.contains(&item.parent[..depth])),
        };
        let listed: Vec<_> = items.iter().filter(is_listed).collect();
        if listed.is_empty() {
            widgets::advice(
                ui,
                if is_searching {
                    "Nothing has that in its name, type or tags."
                } else {
                    "POIs, districts, buildings and entities are listed here."
                },
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW, listed.len(), |ui, rows| {
            listed[rows].iter().for_each(|item| self.outline_row(ui, workspace, item, is_searching));
        });
    }

    fn update(&mut self, _: &mut Workspace) {
        self.is_waiting = false;
    }

    fn is_settled(&self) -> bool {
        !self.is_waiting
    }
}

impl Outline {
    fn outline_row(&mut self, ui: &mut Ui, workspace: &mut Workspace, item: &Item, is_searching: bool) {
        let is_selected = match &item.selection {
            Selection::Entities(entity) => workspace.editor.selected_refs().contains(&entity[0]),
            other => workspace.editor.selection.as_ref() == Some(other),
        };
        let indent = if is_searching { 0.0 } else { INDENT * (item.parent.len() + 1) as f32 };
        let name_width = ui.painter().layout_no_wrap(item.name.clone(), theme::BODY, theme::TEXT).size().x;
        let has_room = indent + name_width + BESIDE_NAME < ui.available_width();
        let note = item.at.filter(|_| has_room).map(|at| at.to_string()).unwrap_or_default();
        let row = widgets::list_row(ui, (&item.name, &note), is_selected, (indent + 18.0, theme::ROW), Sense::click());
        widgets::row_icon(
            ui,
            &row.clone().with_new_rect(row.rect.translate(egui::vec2(indent, 0.0))),
            item.icon,
            theme::TEXT_WEAK,
        );
        if let Some(way) = item.inside()
            && item.children > 0
            && !is_searching
        {
            let unfolded = &mut self.unfolded;
            let left = row.rect.left() + indent - INDENT - 4.0;
            let arrow = ui.interact(
                row.rect.with_min_x(left).with_max_x(left + INDENT + 8.0),
                row.id.with("fold"),
                Sense::click(),
            );
            arrow.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Unfold {}", item.name)));
            widgets::row_icon(
                ui,
                &arrow,
                if unfolded.contains(&way) { Icon::ChevronDown } else { Icon::ChevronRight },
                theme::TEXT,
            );
            if arrow.clicked() && !unfolded.remove(&way) {
                unfolded.insert(way);
            }
        }
        if row.on_hover_text(item.at.map_or(item.name.clone(), |at| format!("{}\n{at}", item.name))).clicked() {
            choose_from_outline(
                workspace,
                &item.selection,
                ui.input(|input| input.modifiers.shift || input.modifiers.command),
            );
        }
    }
}

fn choose_from_outline(workspace: &mut Workspace, selection: &Selection, adds: bool) {
    let editor = &mut workspace.editor;
    match selection {
        Selection::Entities(entity) if editor.tool() == LinkTool::ID => {
            let outcome = LinkTool::link_to(editor, &entity[0]);
            return workspace.notices.report(outcome);
        }
        Selection::Entities(entity) if adds => {
            return selection::select_entity(editor, entity[0].clone(), Combine::Add);
        }
        Selection::Entities(entity) => selection::reveal_entity(editor, entity[0].clone()),
        Selection::Instance(path) => editor.reveal(path),
        &Selection::District(id) => DistrictTool::select(editor, id),
        Selection::Object(_) => {
            editor.open(&[]);
            editor.selection = Some(selection.clone());
        }
        Selection::Tiles(_) => {}
    }
    navigation::zoom_to_selection(workspace);
}
