//! The groups of rules that run together in a level. Optional groups and biomes make that differ between levels.
//!
//! Decoration rules are the same everywhere. So each mix of groups has its own tile for every IntGrid value, and a rule
//! asks for the tiles of the mixes that hold its group.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::schema::{LayerDef, Level, RuleGroup};

/// With more, only the groups that run in every level stay live.
const MAX_MIXES: usize = 16;

/// The uids of some groups.
type Mix = BTreeSet<i64>;

/// Those of one IntGrid layer.
pub struct Mixes {
    /// The first is the first level's.
    all: Vec<Mix>,
    /// For each, the groups that tell it from the others.
    pub names: Vec<String>,
    /// An index into `all` for each level.
    pub of_levels: Vec<usize>,
}

/// Whether a group runs in a level that has chosen some optional groups, and that may have a field for its biomes.
fn runs(group: &RuleGroup, chosen: &[i64], biomes: Option<&[&str]>) -> bool {
    let mut required = group.required_biome_values.iter().map(String::as_str);
    match biomes.filter(|_| group.active && !group.required_biome_values.is_empty()) {
        Some(biomes) if group.biome_requirement_mode == 0 => required.any(|biome| biomes.contains(&biome)),
        Some(biomes) => required.all(|biome| biomes.contains(&biome)),
        None => group.active && !group.is_optional || chosen.contains(&group.uid),
    }
}

fn biomes_of<'l>(level: &'l Level, layer: &LayerDef) -> Option<Vec<&'l str>> {
    let uid = layer.biome_field_uid?;
    let value = &level.field_instances.iter().find(|field| field.def_uid == Some(uid))?.value;
    Some(value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Json::as_str).collect())
}

impl Mixes {
    pub fn new(source: &LayerDef, layers: &[LayerDef], levels: &[Level]) -> Self {
        let layers = layers.iter().filter(|layer| layer.source() == Some(source.uid));
        let groups =
            Vec::from_iter(layers.flat_map(|layer| layer.auto_rule_groups.iter().map(move |own| (layer, own))));
        let mix = |test: &dyn Fn(&LayerDef, &RuleGroup) -> bool| {
            Mix::from_iter(groups.iter().filter(|(layer, group)| test(layer, group)).map(|(_, group)| group.uid))
        };
        let (mut all, mut of_levels) = (Vec::<Mix>::new(), Vec::new());
        for level in levels {
            let own = mix(&|layer, group| {
                let chosen = level.layer(layer.uid).map_or(&[][..], |own| &own.optional_rules);
                runs(group, chosen, biomes_of(level, layer).as_deref())
            });
            of_levels.push(all.iter().position(|held| *held == own).unwrap_or(all.len()));
            all.extend((!all.contains(&own)).then_some(own));
        }
        // A group that no level has yet gets the simplest mix that holds it.
        for (_, unused) in groups.iter().filter(|(_, group)| group.active) {
            if all.len() < MAX_MIXES && !all.iter().any(|held| held.contains(&unused.uid)) {
                let needed = if unused.biome_requirement_mode == 0 { 1 } else { usize::MAX };
                let biomes = Vec::from_iter(unused.required_biome_values.iter().take(needed).map(String::as_str));
                let own = mix(&|layer, group| runs(group, &[unused.uid], layer.biome_field_uid.map(|_| &biomes[..])));
                all.push(own);
            }
        }
        let shared = mix(&|_, group| all.iter().all(|held| held.contains(&group.uid)));
        if all.len() > MAX_MIXES {
            (all, of_levels) = (vec![shared.clone()], vec![0; levels.len()]);
        }
        let name = |mix: &Mix| {
            let own = groups.iter().filter(|(_, group)| mix.contains(&group.uid) && !shared.contains(&group.uid));
            let names = Vec::from_iter(own.map(|(_, group)| group.name.as_str()));
            if names.is_empty() { "plain".into() } else { names.join(", ") }
        };
        Self { names: all.iter().map(name).collect(), all, of_levels }
    }

    /// The indices of those that hold a group.
    pub fn with(&self, group: &RuleGroup) -> BTreeSet<usize> {
        (0..self.all.len()).filter(|&index| self.all[index].contains(&group.uid)).collect()
    }
}
