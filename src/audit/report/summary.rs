//! A record as a page, and as JUnit's suites.

use super::cards::{command, tone};
use super::record::{Entry, Record, Status};
use crate::check::audited;
use crate::qa::junit::{Case, Verdict};
use crate::qa::page::{Card, Page, Tone};

/// `cards` has one for each of the record's entries.
pub(super) fn page(record: &Record, cards: Vec<Card>, heat_board: Option<String>) -> Page {
    let place = record
        .region
        .map_or("everything built".into(), |[x, y, width, height]| format!("the {width}×{height} tiles from {x}, {y}"));
    let mut about = vec![
        format!("{} views of {place}, at {} altitudes", record.views, record.altitudes.len()),
        record.provenance.in_words(),
    ];
    about.extend(
        record.baseline.iter().map(|baseline| format!("Against a baseline from {}", baseline.provenance.in_words())),
    );

    let is_compared = record.baseline.is_some();
    let counted = [
        (Status::New, if is_compared { "new findings" } else { "findings" }),
        (Status::Known, "in the baseline too"),
        (Status::Fixed, "fixed since the baseline"),
        (Status::Waived, "waived"),
    ];
    let counted =
        counted.into_iter().filter(|(status, _)| is_compared || matches!(status, Status::New | Status::Waived));
    let mut totals = Vec::from_iter(counted.map(|(status, label)| {
        let count = record.count(status);
        (count.to_string(), label.to_owned(), if count == 0 { Tone::Quiet } else { tone(status) })
    }));
    totals.extend(record.targets.iter().filter_map(|target| {
        Some((format!("{:.2} ms", target.peak_ms?), format!("the dearest view on {}", target.name), Tone::Quiet))
    }));

    let [mut first, mut known, mut waived] = [const { Vec::new() }; 3];
    for (entry, card) in record.entries().zip(cards) {
        match entry.status {
            Status::New | Status::Fixed => first.push(card),
            Status::Known => known.push(card),
            Status::Waived => waived.push(card),
        }
    }
    let (heading, nothing) = match is_compared {
        true => ("What changed", "No finding is new, and none is fixed."),
        false => ("Findings", "Nothing was found that is not waived."),
    };
    let remark = if first.is_empty() { nothing.into() } else { String::new() };
    Page {
        command: "audit",
        title: Some(record.audit.clone()).filter(|name| !name.trim().is_empty()).unwrap_or("Untitled".into()),
        has_passed: record.count(Status::New) == 0,
        about,
        cautions: record.baseline.iter().flat_map(|baseline| baseline.cautions.clone()).collect(),
        totals,
        overview: heat_board.map(|board| ("What views cost", board)),
        sections: vec![
            (heading, first, remark),
            ("In the baseline too", known, String::new()),
            ("Waived", waived, String::new()),
        ],
    }
}

/// A suite for each rule, with a case for each finding, or else one that passes.
pub(super) fn suites(record: &Record, source: &str) -> Vec<(&'static str, Vec<Case>)> {
    let case = |entry: &Entry| Case {
        name: entry.object.clone(),
        verdict: match entry.status {
            Status::New => Verdict::Failed(entry.message.clone()),
            status => Verdict::Skipped(format!("{}: {}", status.name(), entry.message)),
        },
        details: format!("{}\n{}\n{}", entry.message, command(source, &entry.view), entry.picture),
    };
    let suite = |rule: &'static str| {
        let mut cases = Vec::from_iter(record.findings.iter().filter(|entry| entry.rule == rule).map(case));
        let passed = Case { name: "no findings".into(), verdict: Verdict::Passed, details: String::new() };
        cases.extend(cases.is_empty().then_some(passed));
        (rule, cases)
    };
    audited::SWEPT.iter().chain(&audited::CHECKED).map(|rule| suite(rule.name())).collect()
}
