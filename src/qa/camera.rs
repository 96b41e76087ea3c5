//! Taking pictures of the depth view with no window.

use std::time::Instant;

use anyhow::Result;
use image::RgbaImage;
use serde_json::{Value, json};

use super::estimate::{Estimate, Estimator};
use super::legend;
use super::provenance::Provenance;
use super::rounding::tidy;
use crate::render::{Gpu, Patience, Renderer, Target};
use crate::scene::{DepthRules, View};
use crate::world::{BudgetTarget, World};

pub struct Camera {
    gpu: Gpu,
    renderer: Renderer,
    target: Target,
    estimator: Estimator,
    /// What a shot's estimate is held against. It starts as the budget's own limit.
    pub limit_ms: f32,
}

pub struct Shot {
    pub image: RgbaImage,
    pub report: Value,
}

impl Camera {
    pub fn new(world: &World, size: [u32; 2]) -> Result<Self> {
        Self::on(&Gpu::headless()?, world, size)
    }

    /// One that shares a device.
    pub fn on(gpu: &Gpu, world: &World, size: [u32; 2]) -> Result<Self> {
        Ok(Self {
            target: Target::new(gpu, size)?,
            renderer: Renderer::new(gpu, world)?,
            gpu: gpu.clone(),
            estimator: Estimator::default(),
            limit_ms: world.settings().budget.limit_ms,
        })
    }

    pub fn provenance(&self) -> Provenance {
        Provenance::of(&self.gpu)
    }

    pub fn estimate(&mut self, view: &View, target: BudgetTarget) -> Result<Estimate> {
        Ok(self.estimator.estimate(self.renderer.world(), view, target)?)
    }

    /// The picture alone, without a legend, at a size that later shots have too.
    pub fn picture(&mut self, view: &View, size: [u32; 2]) -> Result<RgbaImage> {
        if self.target.size() != size {
            self.target = Target::new(&self.gpu, size)?;
        }
        self.renderer.draw(view, &self.target, Patience::Wait).error.map_or(Ok(()), Err)?;
        Ok(self.target.read(&self.gpu)?)
    }

    /// Waits for every chunk. The time reported is that of a second frame, with the caches warm.
    pub fn shoot(&mut self, view: &View) -> Result<Shot> {
        self.renderer.draw(view, &self.target, Patience::Wait).error.map_or(Ok(()), Err)?;
        self.gpu.finish()?;
        let started = Instant::now();
        let frame = self.renderer.draw(view, &self.target, Patience::Wait);
        self.gpu.finish()?;
        let frame_ms = started.elapsed().as_secs_f32() * 1000.0;

        let estimate =
            self.estimate(view, BudgetTarget { screen: self.target.size().into(), limit_ms: self.limit_ms })?;
        let rules = DepthRules(self.renderer.world().settings());
        let plan = rules.plan(view);
        let mut image = self.target.read(&self.gpu)?;
        legend::add_legend(&mut image, view, &frame, &estimate, rules.0);
        let floors = plan.floors.iter().map(|floor| {
            let drew = frame.drew_on(floor.floor);
            json!({
                "floor": floor.floor.number(), "distance": tidy(floor.distance), "scale": tidy(floor.scale),
                "z_index": floor.z_index, "lod": floor.tier.name(), "dimming": tidy(floor.dimming),
                "drew": {"tile_chunks": drew.tile_chunks, "object_chunks": drew.object_chunks, "flat_chunks": drew.flat_chunks,
                         "walls": drew.walls, "sprites": drew.sprites, "dots": drew.dots},
            })
        });
        let report = json!({
            "mode": plan.mode.name(), "altitude": tidy(plan.altitude), "z_level": if view.is_on_foot() { 1 } else { rules.z_level(view.altitude) },
            "zoom": tidy(plan.zoom), "visible_depth": plan.floors.len(), "budget_ms": tidy(plan.budget_ms), "over_budget": plan.over_budget,
            "estimate_ms": tidy(estimate.ms()), "estimate": estimate.to_json(), "version": self.provenance().version,
            "frame_ms": (f64::from(frame_ms) * 100.0).round() / 100.0, "adapter": self.gpu.adapter_name(), "floors": floors.collect::<Vec<_>>(),
        });
        Ok(Shot { image, report })
    }
}
