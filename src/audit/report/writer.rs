//! Auditing a world once, and writing its report.

use anyhow::Result;

use super::baseline::Baseline;
use super::cards::Studio;
use super::folder::Folder;
use super::heat_board::heat_board;
use super::record::{Comparison, Entry, Record, Status, TargetEntry};
use super::summary;
use crate::audit::auditor::Auditor;
use crate::audit::finding::{Finding, SCREEN};
use crate::audit::heat::Heat;
use crate::audit::sweep::night_view;
use crate::progress::Progress;
use crate::qa::{Camera, Provenance, ViewArguments, junit, thousandths, tidy};
use crate::render::Gpu;
use crate::world::{TileRect, World};

/// A view that costs more than this many times what it did in the baseline is a new finding.
const FAR_WORSE: f64 = 1.5;

pub struct Run<'a> {
    pub world: &'a World,
    /// What a command calls the world.
    pub source: &'a str,
    pub region: Option<TileRect>,
    pub baseline: Option<&'a Baseline>,
    pub gpu: &'a Gpu,
}

/// Its pictures are named once they are drawn.
fn entry_of(finding: &Finding, is_known: bool) -> Entry {
    Entry {
        rule: finding.rule.name().into(),
        x: finding.tile().x,
        y: finding.tile().y,
        altitude: thousandths(finding.view.altitude),
        message: finding.message.clone(),
        view: finding.flags(&finding.view),
        picture: String::new(),
        object: finding.object.clone(),
        status: match (&finding.waiver, is_known) {
            (Some(_), _) => Status::Waived,
            (_, true) => Status::Known,
            _ => Status::New,
        },
        reason: finding.waiver.as_ref().map(|(_, reason)| reason.clone()),
        estimate_ms: finding.estimate_ms.map(tidy),
        blame: finding.blame.clone(),
        second_view: finding.second_view.as_ref().map(|view| finding.flags(view)),
        second_picture: None,
        picture_before: None,
    }
}

fn targets(heat: &Heat) -> Vec<TargetEntry> {
    let entries = heat.targets().iter().enumerate().map(|(index, (name, target))| {
        let peak = heat.highest_peak(index);
        let view = peak.map(|(altitude, at, _)| night_view(at, heat.altitudes()[altitude]));
        TargetEntry {
            name: name.clone(),
            screen: target.screen,
            limit_ms: thousandths(target.limit_ms),
            peak_ms: peak.map(|(.., ms)| tidy(ms)),
            peak_view: view.map(|view| ViewArguments::sized_flags(&view, target.screen.into())),
        }
    });
    entries.collect()
}

impl Run<'_> {
    pub fn write(&self, folder: &Folder, progress: &Progress) -> Result<Record> {
        let Self { world, source, region, baseline, gpu } = *self;
        let mut auditor = Auditor::new(region);
        let audit = auditor.run(world, gpu, progress)?;
        let land = auditor.map(&audit.heat);
        drop(auditor);

        let earlier_world = baseline.and_then(|baseline| baseline.world.as_ref());
        let mut studio = Studio {
            folder: folder.path(),
            source,
            camera: Camera::on(gpu, world, SCREEN)?,
            earlier_camera: earlier_world.map(|world| Camera::on(gpu, world, SCREEN)).transpose()?,
            pictures_saved: 0,
        };
        let found = audit.findings.iter().map(|finding| {
            let earlier = baseline.and_then(|baseline| baseline.entry_of(finding, world.size()));
            let is_far_worse = |earlier: &Entry| {
                finding
                    .estimate_ms
                    .zip(earlier.estimate_ms)
                    .is_some_and(|(now, then)| f64::from(now) > FAR_WORSE * then)
            };
            (entry_of(finding, earlier.is_some_and(|earlier| !is_far_worse(earlier))), earlier)
        });
        let fixed = baseline.into_iter().flat_map(|baseline| baseline.fixed(&audit.findings, region, world.size()));
        let fixed = fixed.map(|entry| {
            (Entry { status: Status::Fixed, second_picture: None, picture_before: None, ..entry.clone() }, None)
        });
        let mut entries = Vec::from_iter(found.chain(fixed));
        progress.expect(entries.len());
        let mut cards = Vec::new();
        for (number, (entry, earlier)) in (1..).zip(&mut entries) {
            cards.push(studio.card(number, entry, *earlier)?);
            progress.advance()?;
        }
        drop(studio);

        let (fixed, findings) = entries.into_iter().map(|(entry, _)| entry).partition(|of| of.status == Status::Fixed);
        let provenance = Provenance::of(gpu);
        let record = Record {
            audit: world.header().name.clone(),
            complete: true,
            views: audit.heat.views(),
            region: region.map(|area| [area.min.x, area.min.y, area.size().width, area.size().height]),
            altitudes: audit.heat.altitudes().iter().copied().map(thousandths).collect(),
            targets: targets(&audit.heat),
            baseline: baseline.map(|baseline| Comparison {
                provenance: baseline.provenance().clone(),
                cautions: baseline.cautions(&provenance, &targets(&audit.heat)),
                fixed,
            }),
            provenance,
            findings,
        };
        let board = (record.views > 0).then(|| heat_board(&audit.heat, &land, &record)).transpose()?;
        summary::page(&record, cards, board).save(folder.path())?;
        junit::save(folder.path(), "audit", &summary::suites(&record, source))?;
        folder.save_world(world)?;
        folder.save_record(&record)?;
        Ok(record)
    }
}
