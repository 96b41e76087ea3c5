//! Laying the selected district again, for the action and for the Inspector.

use super::state::Workspace;
use crate::edit::tools::DistrictTool;

pub fn reroll(workspace: &mut Workspace, seed: u64) {
    match DistrictTool::reroll(&mut workspace.editor, seed) {
        Ok(_) => workspace.context.request_repaint(),
        Err(refusal) => workspace.notices.warn(refusal),
    }
}
