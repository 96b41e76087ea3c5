//! Which of LDtk's rules can be decoration rules, and what they are then.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::schema::{self, LayerDef, Level, RuleGroup, RuleShift, TilesetDef};
use super::sheets::Sheets;
use crate::import::model::{Rule, RuleTest};
use crate::world::{Checker, Noise, PatternCell, Spacing, TilePos};

/// In a pattern, any value. Below it, thousands stand for groups of values.
const ANYTHING: i64 = 1_000_001;

/// The IntGrid values that each cell of a pattern accepts. 0 is an empty cell.
type Pattern = BTreeMap<TilePos, BTreeSet<u32>>;

/// A rule that can stay live.
pub struct Live {
    /// Its name and its layers are still to be set.
    pub rule: Rule,
    pattern: Pattern,
    /// Chance, noise or its position in the world decides what it puts.
    pub is_random: bool,
}

/// The IntGrid layer and the sheet that a layer's rules use, if every level has them on the project's own grid.
pub fn inputs<'p>(
    layer: &'p LayerDef,
    all: &'p [LayerDef],
    levels: &[Level],
    sheets: &Sheets<'p>,
    cell: i32,
) -> Option<(&'p LayerDef, &'p TilesetDef)> {
    let source =
        if layer.kind == schema::LayerType::IntGrid { Some(layer.uid) } else { layer.auto_source_layer_def_uid };
    let source = all.iter().find(|def| Some(def.uid) == source && def.kind == schema::LayerType::IntGrid)?;
    let first = levels.first()?.layer(layer.uid)?;
    let sheet = sheets.definition(first.tileset?)?;
    let is_alike = |def: &LayerDef| {
        let first = levels[0].layer(def.uid);
        levels.iter().all(|level| {
            level.layer(def.uid).zip(first).is_some_and(|(own, first)| {
                own.offset() == IVec2::ZERO
                    && (own.tileset, own.visible, own.opacity) == (first.tileset, first.visible, first.opacity)
            })
        })
    };
    let is_on_grid =
        [layer.grid_size, source.grid_size, sheet.tile_grid_size].iter().all(|&size| i32::from(size) == cell);
    (is_on_grid && is_alike(layer) && is_alike(source)).then_some((source, sheet))
}

/// Whether a group of rules runs in every level.
pub fn runs_everywhere(group: &RuleGroup, layer: &LayerDef, levels: &[Level]) -> bool {
    let is_chosen = |level: &Level| level.layer(layer.uid).is_some_and(|own| own.optional_rules.contains(&group.uid));
    group.required_biome_values.is_empty() && (group.active && !group.is_optional || levels.iter().all(is_chosen))
}

fn pattern(rule: &schema::Rule, source: &LayerDef) -> Option<Pattern> {
    let size = i32::from(rule.size);
    let values = source.int_grid_values.iter().map(|def| (def.value, Some(def.group_uid))).chain([(0, None)]);
    let mut pattern = Pattern::from([(TilePos::ZERO, values.clone().map(|(value, _)| value).collect())]);
    (rule.pattern.len() as i32 == size * size).then_some(())?;
    for (&wanted, index) in rule.pattern.iter().zip(0..).filter(|&(&wanted, _)| wanted != 0) {
        let step = TilePos::new(index % size - size / 2, index / size - size / 2);
        let is_meant = |(value, group): (u32, Option<i64>)| match wanted.saturating_abs() {
            ANYTHING => value != 0,
            number @ 1000.. => group == Some(number / 1000 - 1),
            number => i64::from(value) == number,
        };
        let accepted = values.clone().filter(|&value| is_meant(value) == (wanted > 0));
        pattern.insert(step, accepted.map(|(value, _)| value).collect());
    }
    pattern.keys().all(|&step| PatternCell::ALL.contains(step)).then_some(pattern)
}

fn spacing(rule: &schema::Rule) -> Option<Spacing> {
    let modulo = (rule.x_modulo, rule.y_modulo);
    let checker = match rule.checker {
        schema::Checker::None => Checker::Off,
        schema::Checker::Horizontal => Checker::Rows,
        schema::Checker::Vertical => Checker::Columns,
    };
    [modulo.0, modulo.1].iter().all(|step| (1..=Spacing::MAX_MODULO).contains(step)).then(|| Spacing {
        modulo,
        offset: (rule.x_offset.rem_euclid(modulo.0), rule.y_offset.rem_euclid(modulo.1)),
        checker,
    })
}

fn noise(rule: &schema::Rule) -> Option<Noise> {
    rule.perlin_active.then(|| Noise {
        seed: rule.perlin_seed as u32,
        scale: (1.0 / rule.perlin_scale.max(1e-6)).clamp(*Noise::SCALES.start(), *Noise::SCALES.end()),
        octaves: (rule.perlin_octaves as u8).clamp(1, Noise::MAX_OCTAVES),
        threshold: 0.0,
    })
}

impl Live {
    /// None if it puts stamps, moves or fades its tiles, or looks further than a decoration rule can.
    pub fn of(rule: &schema::Rule, source: &LayerDef, sheet: &TilesetDef, sheets: &Sheets) -> Option<Self> {
        let ids = rule.single_tiles().filter(|ids| (1..=1024).contains(&ids.len()))?;
        (rule.alpha >= 1.0 && rule.shift == RuleShift::default() && source.int_grid_values.len() < 1024)
            .then_some(())?;
        let pattern = pattern(rule, source)?;
        let tiles = |values: &mut dyn Iterator<Item = u32>| {
            values.filter_map(|value| sheets.value(source.uid, value)).collect()
        };
        let test = |(&step, accepted): (&TilePos, &BTreeSet<u32>)| {
            // Round the middle, a cell without a tile counts as empty, so that the eraser works too.
            let test = if step != TilePos::ZERO && accepted.contains(&0) {
                RuleTest::Not(tiles(
                    &mut source.int_grid_values.iter().map(|def| def.value).filter(|value| !accepted.contains(value)),
                ))
            } else {
                RuleTest::Is(tiles(&mut accepted.iter().copied()))
            };
            (step, test)
        };
        let live = Rule {
            id: rule.uid.to_string(),
            pattern: pattern.iter().map(test).collect(),
            tiles: ids.iter().map(|&id| sheets.tile(sheet.uid, sheet.origin(id), 0)).collect::<Option<_>>()?,
            chance: rule.chance.clamp(0.0, 1.0),
            noise: noise(rule),
            spacing: spacing(rule)?,
            flip_x: rule.flip_x,
            flip_y: rule.flip_y,
            // LDtk also stops at a tile that nothing could show through.
            stops: rule.break_on_match || ids.iter().all(|&id| sheet.is_opaque(id)),
            ..Rule::default()
        };
        let is_random = live.chance < 1.0 || live.noise.is_some() || live.spacing.modulo != (1, 1) || ids.len() > 1;
        (live.chance > 0.0 && pattern.values().all(|accepted| !accepted.is_empty())).then_some(Self {
            rule: live,
            pattern,
            is_random,
        })
    }

    /// Whether it can put a tile on an empty cell of its IntGrid.
    pub fn decorates_empty_cells(&self) -> bool {
        self.pattern[&TilePos::ZERO].contains(&0)
    }

    fn flips(&self) -> impl Iterator<Item = TilePos> {
        let signs = |flips: bool| [1, -1].into_iter().take(1 + usize::from(flips));
        let down = signs(self.rule.flip_y);
        signs(self.rule.flip_x).flat_map(move |x| down.clone().map(move |y| TilePos::new(x, y)))
    }

    /// Whether some cell could match both.
    pub fn can_meet(&self, other: &Self) -> bool {
        let agree = |signs: TilePos| {
            self.pattern.iter().all(|(step, accepted)| {
                let there = other.pattern.get(&TilePos::new(step.x * signs.x, step.y * signs.y));
                there.is_none_or(|there| !there.is_disjoint(accepted))
            })
        };
        self.flips().any(|ours| other.flips().any(|theirs| agree(TilePos::new(ours.x * theirs.x, ours.y * theirs.y))))
    }
}
