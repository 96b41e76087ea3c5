//! Drawing a finding's pictures, and making its card.

use std::path::Path;

use anyhow::Result;
use image::RgbaImage;

use super::folder::{Shows, picture_path};
use super::record::{Entry, Status};
use crate::audit::finding::SCREEN;
use crate::qa::page::{Card, Picture, Tone};
use crate::qa::{Camera, Tolerance, ViewArguments, png};

/// The page holds copies of this many pictures. It loads any more from their files.
const MOST_HELD: usize = 120;

pub(super) fn tone(status: Status) -> Tone {
    match status {
        Status::New => Tone::Bad,
        Status::Known => Tone::Middling,
        Status::Waived => Tone::Quiet,
        Status::Fixed => Tone::Good,
    }
}

/// The command that draws a view again.
pub(super) fn command(source: &str, flags: &str) -> String {
    format!("skywright render {source} --out view.png {flags}")
}

pub(super) struct Studio<'a> {
    pub folder: &'a Path,
    /// The SOURCE of the commands on the cards.
    pub source: &'a str,
    pub camera: Camera,
    /// The baseline's world, drawn by this version on this adapter, so that only the world differs.
    pub earlier_camera: Option<Camera>,
    pub pictures_saved: usize,
}

/// It draws from the flags, so that they give the same picture again.
fn draw(camera: &mut Camera, flags: &str) -> Result<RgbaImage> {
    let (view, size) = ViewArguments::read_sized(flags).map_err(anyhow::Error::msg)?;
    camera.picture(&view, size.unwrap_or(SCREEN))
}

impl Studio<'_> {
    fn save(&mut self, image: &RgbaImage, number: usize, shows: Shows) -> Result<(String, Picture)> {
        let path = picture_path(number, shows);
        png::save(image, &self.folder.join(&path))?;
        self.pictures_saved += 1;
        let picture =
            if self.pictures_saved <= MOST_HELD { Picture::held(image, Some(&path))? } else { Picture::linked(&path) };
        Ok((path, picture))
    }

    /// Saves an entry's pictures, and names them in it. `earlier` is the same finding in the baseline.
    pub fn card(&mut self, number: usize, entry: &mut Entry, earlier: Option<&Entry>) -> Result<Card> {
        let image = draw(&mut self.camera, &entry.view)?;
        let (path, picture) = self.save(&image, number, Shows::View)?;
        entry.picture = path;
        let mut figures = Vec::new();
        let before = self.earlier_camera.as_mut().map(|camera| draw(camera, &entry.view)).transpose()?;
        if let Some(before) = before.filter(|before| Tolerance::DEFAULT.compare(before, &image).is_beyond_tolerance) {
            let (path, before) = self.save(&before, number, Shows::Before)?;
            entry.picture_before = Some(path);
            figures.push(Picture::wipe([(&before, "Before"), (&picture, "After")]));
        }
        if let Some(flags) = &entry.second_view {
            let image = draw(&mut self.camera, flags)?;
            let (path, second) = self.save(&image, number, Shows::SecondView)?;
            entry.second_picture = Some(path);
            let is_lower = ViewArguments::read(flags).is_ok_and(|view| f64::from(view.altitude) < entry.altitude);
            let [lower, higher] = if is_lower { [&second, &picture] } else { [&picture, &second] };
            figures.push(Picture::wipe([(lower, "Lower"), (higher, "Higher")]));
        }
        if figures.is_empty() {
            figures.push(picture.figure("Whole picture"));
        }
        Ok(Card {
            number,
            status: (entry.status.name(), tone(entry.status)),
            topic: entry.rule.clone(),
            message: entry.message.clone(),
            facts: facts(entry, earlier),
            command: command(self.source, &entry.view),
            figures,
        })
    }
}

fn facts(entry: &Entry, earlier: Option<&Entry>) -> Vec<(String, String, Option<f64>)> {
    let blamed = entry.blame.iter().map(|blame| {
        let share = entry.estimate_ms.map(|whole| blame.ms / whole.max(1e-6));
        (format!("{} × {} ({})", blame.count, blame.what, blame.cause), format!("{:.2} ms", blame.ms), share)
    });
    let plain = [
        ("Where", Some(format!("{}, {} at altitude {}", entry.x, entry.y, entry.altitude))),
        ("In the baseline", earlier.and_then(|earlier| earlier.estimate_ms).map(|ms| format!("{ms:.2} ms"))),
        ("Object", Some(entry.object.clone())),
        ("Waived", entry.reason.clone().filter(|reason| !reason.is_empty())),
    ];
    blamed.chain(plain.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?, None)))).collect()
}
