//! The page and the JUnit file of a flight that is judged: against an earlier run, or against the budget.

use std::path::Path;

use anyhow::Result;
use image::RgbaImage;

use super::chart::{Series, chart};
use super::costs::Costs;
use crate::qa::junit::{self, Case, Verdict};
use crate::qa::page::{Card, Page, Picture, Tone};

/// The page shows this many frames. The others are in `report.json`.
const MOST_CARDS: usize = 40;

/// A frame that differs from the earlier run's.
pub struct Differing {
    pub percent: f64,
    /// None if the earlier run had ended.
    pub before: Option<RgbaImage>,
    /// The picture that marks the pixels, and its file.
    pub marked: (RgbaImage, String),
}

pub struct Frame<'a> {
    pub seconds: f64,
    pub image: &'a RgbaImage,
    pub file: &'a str,
    /// The one that draws it again.
    pub command: String,
    pub costs: &'a Costs,
    pub differing: Option<&'a Differing>,
}

/// It gathers the frames in order.
#[derive(Default)]
pub struct Review {
    /// A case for each frame, where frames are compared.
    pub comparisons: Option<Vec<Case>>,
    /// The same, where a frame must not be over budget.
    pub budgets: Option<Vec<Case>>,
    pub seconds: Vec<f64>,
    pub series: Vec<Series>,
    pub cards: Vec<Card>,
    pub frames_flagged: usize,
}

fn failures(cases: &[Case]) -> usize {
    cases.iter().filter(|case| matches!(case.verdict, Verdict::Failed(_))).count()
}

fn figures(frame: &Frame) -> Result<Vec<String>> {
    let after = Picture::held(frame.image, Some(frame.file))?;
    let Some(Differing { before: Some(before), marked: (marked, file), .. }) = frame.differing else {
        return Ok(vec![after.figure("Whole picture")]);
    };
    let wipe = Picture::wipe([(&Picture::held(before, None)?, "Before"), (&after, "After")]);
    Ok(vec![wipe, Picture::held(marked, Some(file))?.figure("The pixels that differ")])
}

impl Review {
    pub fn add(&mut self, frame: &Frame) -> Result<()> {
        let index = self.seconds.len();
        self.seconds.push(frame.seconds);
        for (number, (name, estimate)) in frame.costs.estimates.iter().enumerate() {
            let room_ms = (estimate.limit_ms - estimate.other_ms).max(0.0);
            self.series.extend((index == 0).then(|| Series { name: name.clone(), room_ms, ms: Vec::new() }));
            self.series[number].ms.push(estimate.ms());
        }
        let difference = frame.differing.map(|differing| match differing.before {
            Some(_) => format!("{:.2}% of its pixels differ", differing.percent),
            None => "the earlier run had ended".into(),
        });
        let overrun = frame.costs.overrun().filter(|_| self.budgets.is_some());
        for (cases, failure) in [(&mut self.comparisons, &difference), (&mut self.budgets, &overrun)] {
            let verdict = failure.clone().map_or(Verdict::Passed, Verdict::Failed);
            let case = Case { name: frame.file.into(), verdict, details: frame.command.clone() };
            if let Some(cases) = cases {
                cases.push(case);
            }
        }
        let topic = if difference.is_some() { "differs" } else { "over-budget" };
        let Some(reasons) = difference.into_iter().chain(overrun).reduce(|first, next| format!("{first}, and {next}"))
        else {
            return Ok(());
        };
        self.frames_flagged += 1;
        if self.cards.len() < MOST_CARDS {
            let cost = |(name, estimate): &(String, crate::qa::estimate::Estimate)| {
                (format!("Estimate for {name}"), format!("{:.2} ms", estimate.ms()), None)
            };
            self.cards.push(Card {
                number: index,
                status: ("failed", Tone::Bad),
                topic: topic.into(),
                message: format!("After {:.1} s, {reasons}", frame.seconds),
                facts: frame.costs.estimates.iter().map(cost).collect(),
                command: frame.command.clone(),
                figures: figures(frame)?,
            });
        }
        Ok(())
    }

    /// `extra` is how many more frames the earlier run had.
    pub fn save(
        self,
        folder: &Path,
        name: &str,
        about: Vec<String>,
        mut cautions: Vec<String>,
        extra: usize,
    ) -> Result<()> {
        let mut totals = vec![(self.seconds.len().to_string(), "frames".to_owned(), Tone::Quiet)];
        for (cases, label) in [(&self.comparisons, "differ"), (&self.budgets, "over budget")] {
            totals.extend(
                cases.as_deref().map(failures).map(|count| {
                    (count.to_string(), label.to_owned(), if count == 0 { Tone::Good } else { Tone::Bad })
                }),
            );
        }
        let mut comparisons = self.comparisons;
        if let Some(cases) = comparisons.as_mut().filter(|_| extra > 0) {
            let why = format!("The earlier run had {} frames", self.seconds.len() + extra);
            cautions.push(why.clone());
            cases.push(Case { name: "length".into(), verdict: Verdict::Failed(why), details: String::new() });
        }
        let remark = match self.frames_flagged - self.cards.len() {
            _ if self.cards.is_empty() => "No frame failed.".into(),
            0 => String::new(),
            more => format!("report.json lists {more} more."),
        };
        let marked = Vec::from_iter(self.cards.iter().map(|card| card.number));
        let page = Page {
            command: "fly",
            title: name.into(),
            has_passed: self.frames_flagged + extra == 0,
            about,
            cautions,
            totals,
            overview: Some(("What the flight costs", chart(&self.seconds, &self.series, &marked)?)),
            sections: vec![("Frames that failed", self.cards, remark)],
        };
        page.save(folder)?;
        let suites = [("comparison", comparisons), ("over-budget", self.budgets)];
        junit::save(folder, "fly", &Vec::from_iter(suites.into_iter().filter_map(|(name, cases)| Some((name, cases?)))))
    }
}
