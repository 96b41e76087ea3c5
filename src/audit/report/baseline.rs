//! An earlier run, to compare with.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::folder::{RECORD, WORLD};
use super::record::{Entry, Record, Status, TargetEntry};
use crate::audit::finding::Finding;
use crate::qa::{Provenance, ViewArguments};
use crate::runtime::Bundle;
use crate::world::text::{parse_json, text_of};
use crate::world::{TilePos, TileRect, World, WorldSize};

pub struct Baseline {
    record: Record,
    /// None if its copy of the world was not kept.
    pub(super) world: Option<World>,
}

impl Baseline {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(RECORD);
        let file = path.display().to_string();
        let bytes = std::fs::read(&path).with_context(|| format!("cannot read the baseline {file}"))?;
        let record: Record =
            parse_json(&file, text_of(&file, &bytes)?).context("the baseline is not a report of skywright audit")?;
        ensure!(record.complete, "{file} is from an audit that did not finish");
        for entry in &record.findings {
            ViewArguments::read(&entry.view)
                .map_err(|cause| anyhow!("{file}: {:?} is not a view: {cause}", entry.view))?;
        }
        let bundle = Some(folder.join(WORLD)).filter(|bundle| bundle.exists()).map(Bundle::open).transpose()?;
        Ok(Self { record, world: bundle.map(|bundle| bundle.world().clone()) })
    }

    pub(super) fn provenance(&self) -> &Provenance {
        &self.record.provenance
    }

    pub(super) fn cautions(&self, now: &Provenance, targets: &[TargetEntry]) -> Vec<String> {
        let no_world =
            self.world.is_none().then(|| format!("The baseline has no {WORLD}, so there are no pictures of before"));
        let terms = |of: &[TargetEntry]| {
            Vec::from_iter(of.iter().map(|target| (target.name.clone(), target.screen, target.limit_ms)))
        };
        let other_targets = (terms(targets) != terms(&self.record.targets)).then(|| {
            "The baseline had other targets, so a view can be new or fixed although the world is the same".into()
        });
        now.caution(self.provenance()).into_iter().chain(no_world).chain(other_targets).collect()
    }

    /// What it had that was not waived. Taking a waiver away makes a finding new.
    fn open_entries(&self) -> impl Iterator<Item = &Entry> {
        self.record.findings.iter().filter(|entry| entry.status != Status::Waived)
    }

    pub(super) fn entry_of(&self, finding: &Finding, size: WorldSize) -> Option<&Entry> {
        self.open_entries().find(|entry| finding.is(&entry.rule, &entry.object, size))
    }

    /// Its findings that are gone, of those that were looked for again.
    pub(super) fn fixed(&self, findings: &[Finding], region: Option<TileRect>, size: WorldSize) -> Vec<&Entry> {
        let was_looked_for = |entry: &&Entry| {
            region
                .is_none_or(|region| size.overlaps(TileRect::single(size.wrap(TilePos::new(entry.x, entry.y))), region))
        };
        let is_gone = |entry: &&Entry| !findings.iter().any(|finding| finding.is(&entry.rule, &entry.object, size));
        self.open_entries().filter(was_looked_for).filter(is_gone).collect()
    }
}
