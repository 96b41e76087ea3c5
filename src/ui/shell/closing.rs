//! Every way of closing the window leads to the question about unsaved work.

use egui::{UserAttentionType, ViewportCommand};

use crate::ui::actions::{Action, keymap};
use crate::ui::dialogs::unsaved::depart;
use crate::ui::workspace::{Departure, Dialog, Workspace};

/// Quits, or asks first. The question takes the place of any open dialog.
pub fn quit(workspace: &mut Workspace) {
    if workspace.has_dialog_that(Dialog::previews_draft) {
        workspace.dialog = None;
        workspace.editor.history.cancel();
    }
    depart(workspace, Departure::Quit);
}

/// Holds the window open while there is unsaved work, and brings it back if it is hidden.
pub fn answer_close_request(workspace: &mut Workspace) {
    let context = workspace.context.clone();
    if workspace.may_quit || !context.input(|input| input.viewport().close_requested()) {
        return;
    }
    quit(workspace);
    if !workspace.may_quit {
        // On Wayland a window cannot show itself, and can only ask for attention.
        let attention = ViewportCommand::RequestUserAttention(UserAttentionType::Informational);
        for command in
            [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus, attention]
        {
            context.send_viewport_cmd(command);
        }
    }
}

/// Whether an event quits even while a field or a dialog has the keys, as Cmd+Q does in every program on macOS.
pub fn is_quit_shortcut(workspace: &Workspace, event: &egui::Event) -> bool {
    // AltGr arrives as Ctrl+Alt, and types letters. The dialog that binds keys must be able to read this one.
    let keys = keymap::keys_of(event).filter(|keys| keys.modifiers.command && !keys.modifiers.alt);
    keys.and_then(|keys| workspace.preferences.keymap.action(keys)) == Some(Action::Quit)
        && !workspace.has_dialog_that(Dialog::changes_preferences)
}
