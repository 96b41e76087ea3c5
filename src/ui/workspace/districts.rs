//! Laying the selected district again, for the action and for the Inspector.

use super::state::Workspace;
use crate::ui::widgets;

pub fn reroll(workspace: &mut Workspace, seed: u64) {
    match workspace.editor.reroll(seed) {
        Ok(0) => workspace.notices.announce(format!("Laid again from seed {seed}")),
        Ok(kept) => {
            let kept = widgets::counted(kept, "edited building");
            workspace.notices.announce(format!("Laid again from seed {seed}, keeping {kept}"));
        }
        Err(refusal) => workspace.notices.warn(refusal),
    }
}
