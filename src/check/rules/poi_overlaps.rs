//! POIs that overlap, as a merge can leave them.

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::repair::nearest_step;
use crate::check::survey::Survey;
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::primitives::pois;
use crate::world::{CHUNK, Document, DocumentKey, Floor};

const POI_OVERLAP: Rule = Rule::error("poi-overlap");

pub const CHECK: Check = Check { rules: &[POI_OVERLAP], passes: &[Each::Document(check)] };

fn check(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    let (&DocumentKey::Poi(id), Document::Poi(poi)) = (key, document) else { return Ok(Vec::new()) };
    let mut problems = Vec::new();
    for (_, other) in survey.pois_in(poi.rect()).into_iter().filter(|&(other, _)| other < id) {
        let Some(shift) = survey.size().shifts(other.rect(), poi.rect()).next() else { continue };
        let rect = poi.rect();
        let message = format!("The POIs {} and {} overlap", survey.poi_name(poi)?, survey.poi_name(other)?);
        let problem = Problem::new(POI_OVERLAP, format!("placement:{id}"), message).about(&[id]);
        problems.push(problem.at(rect.intersection(other.rect().moved(shift)).centre(), Floor::STREET).with_fix(
            "Move it aside",
            move |world| {
                let step = nearest_step(CHUNK, |step| pois::check(world, rect.moved(step), Some(id)).is_ok())?;
                Ok(commands::Move::by(Thing::Instance(vec![id]), step))
            },
        ));
    }
    Ok(problems)
}
