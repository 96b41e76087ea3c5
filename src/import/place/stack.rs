//! Choosing the project's layer for each of a map's. Maps share layers by name.
//!
//! Two layers need an order only where they cover each other. So a batch collects those orders, and sorts at the end.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use glam::Vec2;

use super::identities::hashed;
use crate::edit::primitives::store;
use crate::import::report::Notes;
use crate::world::{Cell, ChunkPos, Floor, Grid, Key, Layer, Role, World};

/// From the bottom up, as a new project has them.
const ROLES: [Role; 7] = [Role::Ground, Role::Roof, Role::Pipe, Role::Cable, Role::Wall, Role::Object, Role::Overhead];

/// The cells of one of a map's layers.
#[derive(Clone)]
pub struct Cover {
    pub grid: Grid<Cell>,
    /// It can show in other cells than its own.
    pub spreads: bool,
}

impl Cover {
    fn overlaps(&self, other: &Self) -> bool {
        let is_shared = |block: ChunkPos| {
            other.grid.any_in(block.rect(), |_| true)
                && block.rect().tiles().any(|at| self.grid.get(at).is_some() && other.grid.get(at).is_some())
        };
        self.spreads || other.spreads || self.grid.blocks().any(is_shared)
    }
}

/// The project's layers and the batch's new ones. Each is known by its index here.
pub struct Stack {
    layers: Vec<Layer>,
    /// For each layer, those that must lie beneath it.
    beneath: Vec<BTreeSet<usize>>,
    /// A lower and an upper layer that follow each other in some map. The order is kept if it can be.
    neighbours: Vec<(usize, usize)>,
    /// The layers that the current map has used so far.
    used: BTreeMap<Floor, Vec<(usize, Cover)>>,
    /// What each name of the current map stood for when it was last imported.
    earlier: BTreeMap<String, Key>,
    /// What each stands for now.
    pub chosen: BTreeMap<String, Key>,
}

/// Whether two layers draw their tiles alike, and give them the same meaning.
fn is_like(layer: &Layer, wanted: &Layer) -> bool {
    let Layer { id, name, properties, .. } = layer.clone();
    *layer == Layer { id, name, properties, ..wanted.clone() }
}

/// What a new layer's id is made from. Two branches that import layers of one name but another look must not share an id.
fn id_stem(name: &str, Layer { hidden, opacity, tint, parallax, .. }: &Layer) -> String {
    let percent = (opacity * 100.0).round();
    let is_plain = tint.is_none() && *parallax == Vec2::ONE && percent / 100.0 == *opacity;
    let look = format!("{opacity} {:?} {} {}", tint.map(|tint| tint.0), parallax.x, parallax.y);
    let words = [
        hidden.then(|| "hidden".to_owned()),
        (is_plain && percent < 100.0).then(|| percent.to_string()),
        (!is_plain).then(|| format!("{:04x}", hashed(0, &look) % 0x1_0000)),
    ];
    let words = Vec::from_iter(words.into_iter().flatten());
    if words.is_empty() { name.into() } else { format!("{name:.32} {}", words.join(" ")) }
}

impl Stack {
    pub fn new(world: &World) -> Self {
        let layers = Vec::from(world.catalog().layers());
        let beneath = (0..layers.len()).map(|index| index.checked_sub(1).into_iter().collect()).collect();
        let (earlier, chosen) = Default::default();
        Self { layers, beneath, neighbours: Vec::new(), used: BTreeMap::new(), earlier, chosen }
    }

    pub fn begin_map(&mut self, earlier: BTreeMap<String, Key>) {
        self.earlier = earlier;
        self.used.clear();
        self.chosen.clear();
    }

    /// The project's own layer with a name and a role.
    pub fn find(&self, name: &str, role: Role) -> Option<Key> {
        self.layers.iter().find(|layer| layer.name == name && layer.role == role).map(|layer| layer.id.clone())
    }

    /// Takes the ground itself for a floor's first layer, if that is plain ground.
    pub fn take_ground(&mut self, floor: Floor, wanted: &Layer, cover: &Cover) -> Option<Key> {
        let index = self.layers.iter().position(|layer| layer.role == Role::Ground)?;
        let is_plain = *wanted == Layer::new(wanted.id.clone(), &wanted.name, Role::Ground);
        let used = self.used.entry(floor).or_default();
        (used.is_empty() && is_plain).then(|| {
            used.push((index, cover.clone()));
            self.layers[index].id.clone()
        })
    }

    /// The layers that must lie at or beneath some.
    fn all_beneath(&self, layers: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let mut waiting = Vec::from_iter(layers);
        let mut found = BTreeSet::new();
        while let Some(index) = waiting.pop() {
            if found.insert(index) {
                waiting.extend(&self.beneath[index]);
            }
        }
        found
    }

    /// A layer of that name that can lie over whatever the cells cover, or else a new one.
    pub fn choose(&mut self, floor: Floor, wanted: Layer, cover: Cover, notes: &mut Notes) -> Result<Key> {
        let used = self.used.get(&floor).map_or(&[][..], Vec::as_slice);
        let covered =
            used.iter().filter(|(index, other)| !wanted.hidden && !self.layers[*index].hidden && cover.overlaps(other));
        let covered = Vec::from_iter(covered.map(|&(index, _)| index));
        let last = used.last().map(|&(index, _)| index);
        let mut unusable = self.all_beneath(covered.iter().copied());
        unusable.extend(used.iter().map(|&(index, _)| index));
        // Tiles on the ground itself clear whatever lies beneath them.
        unusable.extend(self.layers.iter().position(|layer| layer.role == Role::Ground));

        let usable = || self.layers.iter().enumerate().filter(|(index, _)| !unusable.contains(index));
        let alike = || usable().filter(|(_, layer)| is_like(layer, &wanted));
        let is_named = |name: &str| name.eq_ignore_ascii_case(&wanted.name);
        let is_numbered = |name: &str| {
            name.rsplit_once(' ').is_some_and(|(stem, number)| is_named(stem) && number.parse::<u8>().is_ok())
        };
        let roof =
            self.layers.iter().enumerate().find(|(_, layer)| wanted.role == Role::Roof && layer.role == Role::Roof);
        let found = roof
            .or_else(|| usable().find(|(_, layer)| self.earlier.get(&wanted.name) == Some(&layer.id)))
            .or_else(|| alike().find(|(_, layer)| is_named(&layer.name)))
            .or_else(|| alike().find(|(_, layer)| is_numbered(&layer.name)));
        let is_first_of_its_name = !self.chosen.contains_key(&wanted.name);
        let index = match found {
            Some((index, _)) => index,
            None => self.add(&wanted, is_first_of_its_name, notes)?,
        };
        if !unusable.contains(&index) {
            self.beneath[index].extend(covered);
            self.neighbours.extend(last.map(|last| (last, index)));
        }
        let layer = &mut self.layers[index];
        for (name, value) in wanted.properties {
            if *layer.properties.entry(name.clone()).or_insert_with(|| value.clone()) != value {
                notes.add("A shared layer keeps the property that it already has", format!("{name} of {}", layer.name));
            }
        }
        self.used.entry(floor).or_default().push((index, cover));
        self.chosen.entry(wanted.name).or_insert_with(|| layer.id.clone());
        Ok(layer.id.clone())
    }

    fn add(&mut self, wanted: &Layer, is_first_of_its_name: bool, notes: &mut Notes) -> Result<usize> {
        let index = self.layers.len();
        ensure!(index < Layer::MAX_COUNT, "the project would have more than the limit of {} layers", Layer::MAX_COUNT);
        let holder = |name: &str| self.layers.iter().position(|layer| layer.name.eq_ignore_ascii_case(name));
        let numbered = (2..).map(|number| format!("{} {number}", wanted.name));
        let name =
            [wanted.name.clone()].into_iter().chain(numbered).find(|name| holder(name).is_none()).unwrap_or_default();
        let ground = self.layers.iter().position(|layer| layer.role == Role::Ground);
        if is_first_of_its_name && holder(&wanted.name).is_some_and(|holder| Some(holder) != ground) {
            notes.add(
                "Layers get another name where the project's has another order or other settings",
                format!("{} as {name}", wanted.name),
            );
        }
        // The generator and the tools use the first layers of each role, which must stay the first.
        let of_role = self.layers.iter().enumerate().filter(|(_, layer)| layer.role == wanted.role);
        let first = of_role.take(if wanted.role == Role::Ground { 2 } else { 1 }).map(|(index, _)| index);
        self.beneath.push(first.chain(ground).collect());
        let id = Key::unused(&id_stem(&name, wanted), |id| self.layers.iter().any(|layer| layer.id.as_str() == id));
        self.layers.push(Layer { id, name, ..wanted.clone() });
        Ok(index)
    }

    fn put_in_order(&self, index: usize, order: &mut Vec<usize>) {
        if !order.contains(&index) {
            self.beneath[index].iter().for_each(|&lower| self.put_in_order(lower, order));
            order.push(index);
        }
    }

    /// Gives the project its new layers. Each lies as high as it can among those of its role, so that a path does not hide the
    /// walls and the objects that are painted on it here.
    pub fn store(mut self, world: &mut World) -> Result<()> {
        for (lower, upper) in std::mem::take(&mut self.neighbours) {
            if !self.beneath[upper].contains(&lower) && !self.all_beneath([lower]).contains(&upper) {
                self.beneath[upper].insert(lower);
            }
        }
        let held = world.catalog().layers();
        let rank = |role: Role| ROLES.iter().position(|&own| own == role);
        for index in held.len()..self.layers.len() {
            let (beneath, own) = (self.all_beneath([index]), rank(self.layers[index].role));
            if let Some(upper) = (0..held.len()).find(|upper| rank(held[*upper].role) > own && !beneath.contains(upper))
            {
                self.beneath[upper].insert(index);
            }
        }
        let mut order = Vec::new();
        (0..self.layers.len()).for_each(|index| self.put_in_order(index, &mut order));
        let layers = Vec::from_iter(order.into_iter().map(|index| self.layers[index].clone()));
        if layers != world.catalog().layers() {
            store::change_header(world, |header| header.layers = layers)?;
        }
        Ok(())
    }
}
