//! Changing the project's settings.

use std::collections::BTreeMap;

use crate::edit::command::changes::{editing, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::text::is_default;
use crate::world::{Aviation, Budget, BudgetTarget, Colour, Depth, Effects, Relief, Settings, UnitCosts};

editing! {
    pub struct DepthChanges {}
    sets Depth {
        scale: f32,
        ceiling: u32,
        ground_zoom: f32,
        ceiling_zoom: f32,
        zoom_ease_seconds: f32,
        clarity: f32,
        dim_colour: Colour,
        reduced_from: f32,
        minimal_from: f32,
    }
    except {}
}

editing! {
    pub struct EffectChanges {}
    sets Effects {
        air: bool,
        towers: bool,
        sun: bool,
        hill_shading: bool,
        roofs: bool,
        waves: bool,
        clouds: bool,
        night_lights: bool,
    }
    except {}
}

editing! {
    pub struct BudgetChanges {}
    sets Budget {
        full_ms: f32,
        reduced_ms: f32,
        minimal_ms: f32,
        compositing_ms: f32,
        compositing_per_floor_ms: f32,
        other_ms: f32,
        limit_ms: f32,
        frame_ms: f32,
    }
    except {}
}

editing! {
    pub struct CostChanges {}
    sets UnitCosts {
        tile_us: f32,
        flat_us: f32,
        object_us: f32,
        wall_us: f32,
        sprite_us: f32,
        dot_us: f32,
        light_us: f32,
    }
    except {}
}

editing! {
    pub struct ReliefChanges {}
    sets Relief { lift: f32, growth: f32, shade: u8, }
    except {}
}

editing! {
    pub struct AviationChanges {}
    sets Aviation { crash_speed: f64, boost: f64, repulsor_climb: f64, gas_climb: f64, sink: f64, }
    except {}
}

editing! {
    pub struct EditSettings {
        #[serde(default, skip_serializing_if = "is_default")]
        depth: Option<DepthChanges>,
        #[serde(default, skip_serializing_if = "is_default")]
        effects: Option<EffectChanges>,
        #[serde(default, skip_serializing_if = "is_default")]
        budget: Option<BudgetChanges>,
        #[serde(default, skip_serializing_if = "is_default")]
        costs: Option<CostChanges>,
        #[serde(default, skip_serializing_if = "is_default")]
        relief: Option<ReliefChanges>,
        #[serde(default, skip_serializing_if = "is_default")]
        aviation: Option<AviationChanges>,
    }
    sets Settings {
        tile_size: u32,
        height_frequency: f64,
        band_metres: f32,
        lamp_threshold: f32,
        breathable_air: bool,
        fall_damage: f32,
        network_limit: u32,
        targets: BTreeMap<String, BudgetTarget>,
    }
    except { depth, effects, budget, costs, relief, aviation }
}

impl EditSettings {
    /// Sets whatever differs between two sets of settings.
    pub fn to(old: &Settings, new: &Settings) -> Self {
        let depth = (old.depth != new.depth).then(|| DepthChanges::between(&old.depth, &new.depth));
        let effects = (old.effects != new.effects).then(|| EffectChanges::between(&old.effects, &new.effects));
        let budget = (old.budget != new.budget).then(|| BudgetChanges::between(&old.budget, &new.budget));
        let costs = (old.costs != new.costs).then(|| CostChanges::between(&old.costs, &new.costs));
        let relief = (old.relief != new.relief).then(|| ReliefChanges::between(&old.relief, &new.relief));
        let aviation = (old.aviation != new.aviation).then(|| AviationChanges::between(&old.aviation, &new.aviation));
        Self::between(depth, effects, budget, costs, relief, aviation, old, new)
    }
}

impl Command for EditSettings {
    fn run(&self, context: &mut Context) -> Outcome {
        store::change_header(&mut context.world, |header| {
            let settings = &mut header.settings;
            // The lift is in pixels of art, so it follows the tile size unless it is given too.
            self.tile_size.into_iter().for_each(|pixels| settings.set_tile_size(pixels));
            self.set_fields(settings);
            self.depth.iter().for_each(|depth| depth.set_fields(&mut settings.depth));
            self.effects.iter().for_each(|effects| effects.set_fields(&mut settings.effects));
            self.budget.iter().for_each(|budget| budget.set_fields(&mut settings.budget));
            self.costs.iter().for_each(|costs| costs.set_fields(&mut settings.costs));
            self.relief.iter().for_each(|relief| relief.set_fields(&mut settings.relief));
            self.aviation.iter().for_each(|aviation| aviation.set_fields(&mut settings.aviation));
        })
    }

    fn absorb(&mut self, next: &Self) -> bool {
        overwrite(self, next)
    }
}
