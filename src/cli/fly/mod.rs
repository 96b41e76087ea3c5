//! `skywright fly`

mod chart;
mod costs;
mod review;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use self::costs::Costs;
use self::review::{Differing, Frame, Review};
use super::{output, source, usage};
use crate::project::staging;
use crate::qa::estimate::{target_named, targets};
use crate::qa::{
    Animation, Camera, Conditions, ContactSheet, Provenance, Shot, Tolerance, ViewArguments, junit, page, parse, png,
    tidy,
};
use crate::scene::{Flight, TimeOfDay, View};

const MAX_FRAMES: usize = 10_000;
const REPORT: &str = "report.json";
/// How this command's report starts. A file that starts otherwise is never replaced.
const REPORT_MARK: &[u8] = b"{\n  \"flight_path\"";

#[derive(clap::Args)]
pub struct Arguments {
    /// A project or a bundle
    source: PathBuf,
    /// The flight path, by its name or id
    #[arg(long, value_name = "NAME")]
    path: String,
    /// The folder for the frames, contact-sheet.png and report.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The --out of an earlier run. Frames that differ get a difference image and a place in report.html, and the exit status is 1
    #[arg(long, value_name = "DIR")]
    compare: Option<PathBuf>,
    /// Exit 1 if a frame is over budget, by the budget model or by its estimate on any target
    #[arg(long)]
    deny_over_budget: bool,
    /// Use the screen and the limit of one of the project's targets, and leave out the others
    #[arg(long, value_name = "NAME", conflicts_with = "size")]
    target: Option<String>,
    /// Frames for each second of flight
    #[arg(long, value_name = "N", default_value_t = 2.0, value_parser = |text: &str| parse::number(text, 0.01..=120.0))]
    fps: f64,
    /// The clock of entities and animated tiles when the flight begins
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = |text: &str| parse::number(text, 0.0..=1e9))]
    clock: f64,
    /// The time of day when the flight ends. It runs evenly from --time to this, past midnight if need be
    #[arg(long, value_name = "HH:MM")]
    until: Option<TimeOfDay>,
    /// In pixels
    #[arg(long, value_name = "WxH", value_parser = parse::size, default_value = "1280x720")]
    size: [u32; 2],
    /// Also write the flight as a looping GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Shrink the GIF's frames to this many pixels across
    #[arg(long, value_name = "N", requires = "gif", value_parser = clap::value_parser!(u32).range(1..))]
    gif_width: Option<u32>,
    #[command(flatten)]
    tolerance: Tolerance,
    #[command(flatten)]
    conditions: Conditions,
}

fn file_name(stem: &str, index: usize) -> String {
    format!("{stem}-{index:04}.png")
}

/// The numbers of the files in a folder that [`file_name`] would have named.
fn numbered(folder: &Path, stem: &str) -> Result<BTreeSet<usize>> {
    let entries = std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let number = |name: &str| {
        name.strip_prefix(stem)?
            .strip_prefix('-')?
            .strip_suffix(".png")?
            .parse()
            .ok()
            .filter(|&index| file_name(stem, index) == name)
    };
    Ok(entries.flatten().filter_map(|entry| number(entry.file_name().to_str()?)).collect())
}

impl Arguments {
    /// Deletes an earlier run's pictures. Refuses a folder with numbered pictures that this command did not write.
    fn clear_out(&self) -> Result<()> {
        if !self.out.exists() {
            return Ok(());
        }
        let is_ours = std::fs::read(self.out.join(REPORT)).is_ok_and(|report| report.starts_with(REPORT_MARK));
        let mut old = Vec::new();
        for stem in ["frame", "diff"] {
            old.extend(numbered(&self.out, stem)?.into_iter().map(|index| self.out.join(file_name(stem, index))));
        }
        ensure!(
            is_ours || old.is_empty(),
            "{} holds frames that skywright fly did not write: choose another --out",
            self.out.display()
        );
        let reviews =
            [(page::FILE, page::MARK), (junit::FILE, junit::MARK)].map(|(name, mark)| (self.out.join(name), mark));
        let is_stale = |(path, mark): &(PathBuf, &str)| {
            is_ours && std::fs::read(path).is_ok_and(|file| file.starts_with(mark.as_bytes()))
        };
        old.extend(reviews.into_iter().filter(is_stale).map(|(path, _)| path));
        old.iter().try_for_each(|path| {
            std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
        })
    }

    fn write_report(&self, report: &Value) -> Result<()> {
        staging::replace_own(
            &self.out.join(REPORT),
            format!("{report:#}\n").as_bytes(),
            REPORT_MARK,
            "a report of skywright fly",
        )
    }

    /// Compares a frame with the earlier run's, if asked to, and writes a difference image if they are too far apart.
    fn compare(
        &self,
        index: usize,
        image: &image::RgbaImage,
        earlier: &BTreeSet<usize>,
    ) -> Result<Option<(Option<Differing>, Value)>> {
        let Some(folder) = &self.compare else { return Ok(None) };
        let path = folder.join(file_name("frame", index));
        let old = if earlier.contains(&index) {
            image::open(&path).with_context(|| format!("cannot read {}", path.display()))?.into_rgba8()
        } else {
            Default::default()
        };
        let difference = self.tolerance.compare(&old, image);
        let name = difference.is_beyond_tolerance.then(|| file_name("diff", index));
        name.iter().try_for_each(|name| png::save(&difference.image, &self.out.join(name)))?;
        let old_size = earlier.contains(&index).then(|| [old.width(), old.height()]);
        let report = json!({"differs": name.is_some(), "pixels": difference.pixels, "percent": difference.percent, "image": name, "earlier_size": old_size});
        let differing = name.map(|name| Differing {
            percent: difference.percent,
            before: old_size.map(|_| old),
            marked: (difference.image, name),
        });
        Ok(Some((differing, report)))
    }
}

/// The time of day at some share of the way from one time to the next.
fn time_between(from: TimeOfDay, to: TimeOfDay, share: f64) -> TimeOfDay {
    let minutes = (to.minutes() + TimeOfDay::MINUTES - from.minutes()) % TimeOfDay::MINUTES;
    TimeOfDay::from_minutes(from.minutes() + (f64::from(minutes) * share).round() as u16)
}

/// What drew the frames in a folder. Frames can be compared without their report, and then it is not known.
fn provenance_in(folder: &Path) -> Provenance {
    std::fs::read(folder.join(REPORT)).ok().and_then(|report| serde_json::from_slice(&report).ok()).unwrap_or_default()
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    let mut earlier = BTreeSet::new();
    if let Some(folder) = &arguments.compare {
        earlier = numbered(folder, "frame")?;
        ensure!(!earlier.is_empty(), "{} holds no frames to compare with", folder.display());
        if source::is_same_folder(folder, &arguments.out) {
            return Err(usage::error("--out and --compare must be different folders"));
        }
    }
    let world = source::open(&arguments.source)?;
    let paths: Vec<_> = world.flight_paths().map(|(id, path)| (id, path.name.as_str(), path)).collect();
    let path = crate::qa::names::find("flight path", &arguments.path, paths).map_err(anyhow::Error::msg)?;
    let flight =
        Flight::new(path, world.size()).with_context(|| format!("the flight path {:?} has no points", path.name))?;
    let count = (flight.seconds() * arguments.fps).ceil() as usize + 1;
    ensure!(count <= MAX_FRAMES, "that would be {count} frames, and the limit is {MAX_FRAMES}: lower --fps");
    let collisions = flight.profile(&world)?.collisions;
    let chosen = arguments
        .target
        .clone()
        .map(|name| target_named(world.settings(), &name).map(|target| (name, target)))
        .transpose()?;
    arguments.size = chosen.as_ref().map_or(arguments.size, |(_, target)| target.screen.into());
    let mut camera = Camera::new(&world, arguments.size)?;
    camera.limit_ms = chosen.as_ref().map_or(camera.limit_ms, |(_, target)| target.limit_ms);
    let targets = chosen.map_or_else(|| targets(world.settings()), |chosen| vec![chosen]);
    arguments.clear_out()?;
    // Write a report first, so that the next run may clear the folder even if this one is interrupted.
    arguments.write_report(&json!({"flight_path": path.name, "complete": false}))?;

    let mut frames = Vec::new();
    let mut sheet = ContactSheet::new(count);
    let mut differing = 0;
    let mut overruns = Vec::new();
    let mut review = (arguments.compare.is_some() || arguments.deny_over_budget).then(|| Review {
        comparisons: arguments.compare.as_ref().map(|_| Vec::new()),
        budgets: arguments.deny_over_budget.then(Vec::new),
        ..Review::default()
    });
    let mut view = arguments.conditions.applied_to(View::new(glam::DVec2::ZERO, 0.0));
    let first_time = view.time;
    let bar = output::progress(count);
    let mut animation = arguments
        .gif
        .as_ref()
        .map(|_| Animation::new(arguments.fps, arguments.size, arguments.gif_width, count))
        .transpose()?;
    for index in bar.wrap_iter(0..count) {
        let seconds = (index as f64 / arguments.fps).min(flight.seconds());
        flight.steer(&mut view, seconds);
        view.clock += arguments.clock;
        view.time =
            time_between(first_time, arguments.until.unwrap_or(first_time), seconds / flight.seconds().max(1e-9));
        view.position = world.size().wrap_point(view.position);
        let Shot { image, mut report } = camera.shoot(&view)?;
        png::save(&image, &arguments.out.join(file_name("frame", index)))?;
        let (difference, comparison) = arguments.compare(index, &image, &earlier)?.unzip();
        let difference = difference.flatten();
        let differs = difference.is_some();
        let costs = Costs::of(&mut camera, world.settings(), &view, &targets)?;
        let overrun = costs.overrun();
        let is_over = overrun.is_some();
        overruns.extend(overrun.map(|why| format!("{} after {seconds:.1} s: {why}", file_name("frame", index))));
        if let Some(review) = &mut review {
            let flags = ViewArguments::sized_flags(&view, arguments.size);
            let command = format!("skywright render {} --out view.png {flags}", source::quoted(&arguments.source));
            let file = &file_name("frame", index);
            review.add(&Frame {
                seconds,
                image: &image,
                file,
                command,
                costs: &costs,
                differing: difference.as_ref(),
            })?;
        }
        let collides = collisions.iter().any(|span| (span.start..=span.end).contains(&seconds));
        let flags = [(differs, " DIFFERS"), (collides, " COLLIDES"), (is_over, " OVER")]
            .map(|(is_set, flag)| if is_set { flag } else { "" })
            .concat();
        sheet.add(
            index,
            &image,
            format!("#{index} {seconds:.1}s alt {:.1}{flags}", view.altitude),
            differs || collides || is_over,
        );
        differing += usize::from(differs);
        let mut frame = json!({
            "file": file_name("frame", index), "seconds": tidy(seconds as f32), "x": view.position.x, "y": view.position.y,
            "view": ViewArguments::flags(&view), "collides": collides, "comparison": comparison, "targets": costs.to_json(),
        });
        frame.as_object_mut().into_iter().zip(report.as_object_mut()).for_each(|(frame, report)| frame.append(report));
        frames.push(frame);
        animation.iter_mut().for_each(|animation| animation.add(&image));
    }
    animation.into_iter().zip(&arguments.gif).try_for_each(|(animation, file)| animation.save(file))?;
    png::save(&sheet.to_image(), &arguments.out.join("contact-sheet.png"))?;

    let Tolerance { levels, percent } = arguments.tolerance;
    let extra = earlier.range(count..).count();
    let provenance = camera.provenance();
    let before = arguments.compare.as_deref().map(provenance_in);
    let caution = before.as_ref().and_then(|before| provenance.caution(before));
    if let Some(review) = review {
        let about = [format!("{:.1} s over {}", flight.seconds(), world.header().name), provenance.in_words()];
        let against = before.iter().map(|before| format!("Against a run of {}", before.in_words()));
        review.save(
            &arguments.out,
            &path.name,
            about.into_iter().chain(against).collect(),
            Vec::from_iter(caution.clone()),
            extra,
        )?;
    }
    arguments.write_report(&json!({
        "flight_path": path.name, "complete": true, "seconds": flight.seconds(), "fps": arguments.fps, "size": arguments.size,
        "version": provenance.version, "adapter": provenance.adapter, "over_budget_frames": overruns.len(),
        "collisions": collisions.iter().map(|span| json!({"from_seconds": span.start, "to_seconds": span.end})).collect::<Vec<_>>(),
        "comparison": before.map(|before| json!({
            "tolerance": levels, "max_differing_percent": percent, "differing_frames": differing, "extra_earlier_frames": extra,
            "earlier_version": before.version, "earlier_adapter": before.adapter, "caution": caution,
        })),
        "frames": frames,
    }))?;
    collisions.iter().for_each(|span| {
        output::message(format_args!(
            "warning: the flight is inside a building from {:.1} s to {:.1} s",
            span.start, span.end
        ))
    });
    output::print(format!("Wrote {count} frames, contact-sheet.png and {REPORT} to {}", arguments.out.display()))?;
    caution.iter().for_each(|caution| output::message(format_args!("note: {caution}")));
    let mut failures = Vec::new();
    if let Some(folder) = &arguments.compare {
        let tolerance =
            format!("a frame differs when over {percent}% of its pixels are off by more than {levels} of 255");
        if differing + extra > 0 {
            let length =
                if earlier.len() == count { String::new() } else { format!(", which has {} frames", earlier.len()) };
            failures
                .push(format!("{differing} of {count} frames differ from {}{length} ({tolerance})", folder.display()));
        } else {
            output::print(format!("All {count} frames match {} ({tolerance})", folder.display()))?;
        }
    }
    if let Some(first) = overruns.first() {
        let over = format!("{} of {count} frames are over budget. The first is {first}", overruns.len());
        if arguments.deny_over_budget { failures.push(over) } else { output::message(format_args!("warning: {over}")) }
    }
    ensure!(failures.is_empty(), "{}\nSee {}", failures.join("\n"), arguments.out.join(page::FILE).display());
    Ok(())
}
