//! Changing an overmap object.

use crate::edit::command::changes::{editing, given, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::objects;
use crate::world::{Lift, ObjectId, OvermapObject, SkyPoint};

editing! {
    pub struct EditObject {
        object: Name,
        #[serde(default, skip_serializing_if = "Option::is_none", with = "given")]
        vessel: Option<Option<Name>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        lifted_by: Option<Lift>,
    }
    sets OvermapObject {
        name: String,
        at: SkyPoint,
        radius: u8,
        route: Vec<SkyPoint>,
        speed: f64,
        charge: Option<f64>,
        gas: f64,
    }
    except { vessel, lift }
}

impl EditObject {
    /// Sets whatever differs between two versions of an object.
    pub fn to(id: ObjectId, old: &OvermapObject, new: &OvermapObject) -> Self {
        let vessel = (old.vessel != new.vessel).then(|| new.vessel.map(Name::from));
        Self::between(id.into(), vessel, (old.lift != new.lift).then_some(new.lift), old, new)
    }
}

impl Command for EditObject {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let id = self.object.object(world)?;
        let find = |name: &Option<Name>| name.as_ref().map(|name| name.prefab(world)).transpose();
        let vessel = self.vessel.as_ref().map(find).transpose()?;
        objects::change(world, id, |object| {
            self.set_fields(object);
            object.vessel = vessel.unwrap_or(object.vessel);
            object.lift = self.lifted_by.unwrap_or(object.lift);
        })
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.object == next.object && overwrite(self, next)
    }
}
