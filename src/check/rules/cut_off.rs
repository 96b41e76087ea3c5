//! What does not show because it lies outside its POI, as after a merge of one side's growth with the other's placing.

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::edit::command::shape::Bounds;
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::world::{Document, DocumentKey, Floor, Instance, Prefab};

const CUT_OFF: Rule = Rule::warning("cut-off");

pub const CHECK: Check = Check { rules: &[CUT_OFF], passes: &[Each::Building(building), Each::Document(poi)] };

fn building(_: &Survey, instance: &Instance) -> Found {
    let whole = instance.transform.rect(instance.prefab.size.rect());
    let Some(id) = instance.path.last().filter(|_| whole != instance.rect) else { return Ok(Vec::new()) };
    let message = format!("{} reaches outside its POI, and that part does not show", instance.name());
    let problem = Problem::new(CUT_OFF, format!("placement:{id}"), message);
    let step = (instance.rect.min - whole.min) + (instance.rect.max - whole.max);
    let inside = commands::Move::by(Thing::Instance(instance.path.clone()), step);
    let problem = problem.at(instance.rect.centre(), instance.floor).about(&instance.path);
    Ok(vec![problem.with_fix("Move it inside", move |_| Ok(inside.clone()))])
}

fn poi(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    let (&DocumentKey::Poi(id), Document::Poi(poi)) = (key, document) else { return Ok(Vec::new()) };
    let prefab = survey.world_with(DocumentKey::Prefab(poi.placement.prefab)).get::<Prefab>(poi.placement.prefab)?;
    let whole = prefab.map(|prefab| prefab.footprint(&poi.placement));
    let Some(whole) = whole.filter(|&whole| !poi.rect().encloses(whole)) else { return Ok(Vec::new()) };
    let message =
        format!("The POI {} is smaller than its prefab, so part of that does not show", survey.poi_name(poi)?);
    let resize = commands::Resize { what: Thing::Instance(vec![id]).into(), area: Bounds(whole) };
    let problem = Problem::new(CUT_OFF, format!("placement:{id}"), message).at(poi.rect().centre(), Floor::STREET);
    Ok(vec![problem.about(&[id]).with_fix("Resize it to fit", move |_| Ok(resize.clone()))])
}
