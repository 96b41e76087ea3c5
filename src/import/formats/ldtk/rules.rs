//! Which of LDtk's rules can be decoration rules, and what they are then.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec2};

use super::schema::{self, LayerDef, Level, TilesetDef};
use super::sheets::Sheets;
use crate::import::model::{Rule, RuleTest, TileRef};
use crate::world::{Checker, Noise, PatternCell, Spacing, TileDef, TilePos};

/// In a pattern, any value. Below it, thousands stand for groups of values.
const ANYTHING: i64 = 1_000_001;

/// The IntGrid values that each cell of a pattern accepts. 0 is an empty cell.
type Pattern = BTreeMap<TilePos, BTreeSet<u32>>;

/// A rule that can stay live.
pub struct Live {
    /// Its name and its layers are still to be set.
    pub rule: Rule,
    pattern: Pattern,
    /// The mixes that it runs in.
    mixes: BTreeSet<usize>,
    /// Chance, noise or its position in the world decides what it puts, or its tiles are kept.
    pub is_random: bool,
    pub has_stamps: bool,
}

/// What the rules of one layer work with.
pub struct Inputs<'p> {
    pub layer: &'p LayerDef,
    /// The IntGrid layer that they read.
    pub source: &'p LayerDef,
    sheet: &'p TilesetDef,
    /// The cells by which the layer is moved.
    offset: TilePos,
}

/// None unless every level has the layer and its source alike, and on the project's own grid.
pub fn inputs<'p>(
    layer: &'p LayerDef,
    all: &'p [LayerDef],
    levels: &[Level],
    sheets: &Sheets<'p>,
    cell: i32,
) -> Option<Inputs<'p>> {
    let source = all.iter().find(|def| Some(def.uid) == layer.source() && def.kind == schema::LayerType::IntGrid)?;
    let first = levels.first()?.layer(layer.uid)?;
    let sheet = sheets.definition(first.tileset?)?;
    let is_alike = |def: &LayerDef, offset: IVec2| {
        let first = levels[0].layer(def.uid);
        levels.iter().all(|level| {
            level.layer(def.uid).zip(first).is_some_and(|(own, first)| {
                own.offset() == offset
                    && (own.tileset, own.visible, own.opacity) == (first.tileset, first.visible, first.opacity)
            })
        })
    };
    let is_on_grid =
        [layer.grid_size, source.grid_size, sheet.tile_grid_size].iter().all(|&size| i32::from(size) == cell);
    let cells = first.offset() / cell;
    let offset = TilePos::new(cells.x, cells.y);
    (is_on_grid && is_alike(layer, cells * cell) && is_alike(source, IVec2::ZERO)).then_some(Inputs {
        layer,
        source,
        sheet,
        offset,
    })
}

/// The art for one of a rule's choices, with the pixels by which it is moved, if it stays near its cell.
fn art(rule: &schema::Rule, ids: &[u32], shift: IVec2, inputs: &Inputs, sheets: &Sheets) -> Option<(TileRef, IVec2)> {
    let Inputs { layer, sheet, .. } = inputs;
    let cell = IVec2::splat(sheet.tile_grid_size.into());
    let (tile, corner, size) = if let [id] = *ids {
        (sheets.tile(sheet.uid, sheet.origin(id), 0)?, shift, cell)
    } else {
        let stamp = sheet.stamp(ids)?;
        let size = IVec2::new(stamp.w.into(), stamp.h.into());
        let [own, of_layer] = [[rule.pivot_x, rule.pivot_y], [layer.tile_pivot_x, layer.tile_pivot_y]]
            .map(|pivot| Vec2::from(pivot).clamp(Vec2::ZERO, Vec2::ONE));
        let corner = of_layer * cell.as_vec2() - own * (size - cell).as_vec2();
        (sheets.sprite(stamp)?, shift + corner.as_ivec2(), size)
    };
    let reach = (-corner).max(corner + size - cell);
    // Art stands on the bottom of its cell.
    reach.cmple(cell * TileDef::MAX_OVERHANG).all().then_some((tile, corner + IVec2::Y * (size - cell)))
}

fn pattern(rule: &schema::Rule, &Inputs { source, offset, .. }: &Inputs) -> Option<Pattern> {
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
    // The layer's offset puts the tile on another cell than the one that matched. That one too must be in a level.
    let mut pattern = Pattern::from_iter(pattern.into_iter().map(|(step, accepted)| (step - offset, accepted)));
    pattern.entry(TilePos::ZERO).or_insert_with(|| values.map(|(value, _)| value).collect());
    let is_mirrored = rule.flip_x && offset.x != 0 || rule.flip_y && offset.y != 0;
    (!is_mirrored && pattern.keys().all(|&step| PatternCell::ALL.contains(step))).then_some(pattern)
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
    /// None if it fades its tiles, or puts them or looks further away than a decoration rule can.
    pub fn of(rule: &schema::Rule, mixes: &BTreeSet<usize>, inputs: &Inputs, sheets: &Sheets) -> Option<Self> {
        let Inputs { source, sheet, .. } = *inputs;
        let (choices, shifts) = (rule.choices(), rule.shift.samples());
        let all_mixes = BTreeSet::from_iter(0..sheets.mixes.get(&source.uid)?.names.len());
        let counts = [choices.len() * shifts.len(), (source.int_grid_values.len() + 1) * all_mixes.len()];
        (rule.alpha >= 1.0 && counts.iter().all(|count| (1..=1024).contains(count))).then_some(())?;
        let pattern = pattern(rule, inputs)?;
        let test = |(&step, accepted): (&TilePos, &BTreeSet<u32>)| {
            let mixes = if step == TilePos::ZERO { mixes } else { &all_mixes };
            let tiles = |value: u32| mixes.iter().filter_map(move |&mix| sheets.value(source.uid, mix, value));
            // Round the middle, a cell without a tile counts as empty, so that the eraser works too.
            let test = if step != TilePos::ZERO && accepted.contains(&0) {
                let values = source.int_grid_values.iter().map(|def| def.value);
                RuleTest::Not(values.filter(|value| !accepted.contains(value)).flat_map(tiles).collect())
            } else {
                RuleTest::Is(accepted.iter().copied().flat_map(tiles).collect())
            };
            (step, test)
        };
        let has_stamps = choices.iter().any(|ids| ids.len() > 1);
        let is_moved = shifts != [IVec2::ZERO];
        let tiles = choices.iter().flat_map(|&ids| shifts.iter().map(move |&shift| (ids, shift)));
        let is_opaque = choices.iter().all(|ids| ids.iter().any(|&id| sheet.is_opaque(id)));
        let live = Rule {
            id: rule.uid.to_string(),
            pattern: pattern.iter().map(test).collect(),
            tiles: tiles.map(|(ids, shift)| art(rule, ids, shift, inputs, sheets)).collect::<Option<_>>()?,
            is_kept: has_stamps || is_moved,
            chance: rule.chance.clamp(0.0, 1.0),
            noise: noise(rule),
            spacing: spacing(rule)?,
            flip_x: rule.flip_x,
            flip_y: rule.flip_y,
            // LDtk also stops at a tile that nothing could show through.
            stops: rule.break_on_match || is_opaque && !is_moved,
            ..Rule::default()
        };
        let is_rolled = live.chance < 1.0 || live.noise.is_some() || live.spacing.modulo != (1, 1) || choices.len() > 1;
        let is_random = is_rolled || live.is_kept;
        let can_match = live.chance > 0.0 && pattern.values().all(|accepted| !accepted.is_empty());
        can_match.then(|| Self { rule: live, pattern, mixes: mixes.clone(), is_random, has_stamps })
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
        let meets =
            |ours: TilePos| other.flips().any(|theirs| agree(TilePos::new(ours.x * theirs.x, ours.y * theirs.y)));
        !self.mixes.is_disjoint(&other.mixes) && self.flips().any(meets)
    }
}
