//! Offering the work that a crash left.

use egui::Ui;

use super::failure::log_line;
use super::form::{buttons, error_line};
use crate::project::recovery::{Orphan, Snapshot};
use crate::ui::widgets;
use crate::ui::workspace::{Dialog, Workspace, files};

pub struct Offer {
    /// They are offered one at a time, starting from the last.
    orphans: Vec<Orphan>,
    error: Option<String>,
    /// Discard was pressed, and is waiting to be confirmed.
    is_confirming_discard: bool,
}

impl Offer {
    pub fn new(orphans: Vec<Orphan>) -> Self {
        Self { orphans, error: None, is_confirming_discard: false }
    }
}

impl Dialog for Offer {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let Some(orphan) = self.orphans.last() else { return true };
        if self.is_confirming_discard {
            ui.heading("Discard this work for good?");
            widgets::advice(ui, "No other copy of it exists, and this cannot be undone.");
            let pressed = buttons(ui, &["Keep it", "Discard for good"]);
            self.is_confirming_discard = pressed.is_none();
            self.orphans.pop_if(|_| pressed == Some(1)).into_iter().for_each(Orphan::discard);
            return self.orphans.is_empty();
        }
        let mut labels = vec!["Later", "Discard"];
        let mut is_recovered = false;
        match &orphan.snapshot {
            Ok(snapshot) => {
                ui.heading(format!(
                    "Recover the unsaved work on {}?",
                    Some(snapshot.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Untitled")
                ));
                let age = indicatif::HumanDuration(snapshot.time.elapsed().unwrap_or_default());
                widgets::advice(
                    ui,
                    &format!(
                        "Skywright did not close properly. This snapshot is {age} old. Recovering it changes no file until you save."
                    ),
                );
                ui.add(
                    egui::Label::new(
                        snapshot
                            .project
                            .as_ref()
                            .map_or("It was never saved.".into(), |folder| folder.display().to_string()),
                    )
                    .wrap(),
                );
                error_line(
                    ui,
                    orphan.is_older.then(|| "The newest snapshot is damaged, so this is an older one.".into()).as_ref(),
                );
                labels.insert(0, "Recover");
            }
            Err(error) => {
                ui.heading("Unsaved work was found, but cannot be read");
                error_line(ui, Some(&format!("{error:#}")));
            }
        }
        if self.orphans.len() > 1 {
            widgets::advice(ui, &format!("{} more can be recovered, from the File menu.", self.orphans.len() - 1));
        }
        log_line(ui);
        error_line(ui, self.error.as_ref());
        let Some(pressed) = buttons(ui, &labels).map(|index| labels[index]) else { return false };
        if let ("Recover", Ok(snapshot)) = (pressed, &orphan.snapshot) {
            self.error = restore(workspace, snapshot).err().map(|error| format!("{error:#}"));
            if self.error.is_some() {
                return false;
            }
            is_recovered = true;
        }
        self.error = None;
        self.is_confirming_discard = pressed == "Discard";
        let recovered = self.orphans.pop_if(|_| !self.is_confirming_discard).filter(|_| is_recovered);
        if let Some((orphan, safety)) = recovered.zip(workspace.safety.as_mut()) {
            safety.adopt(orphan, workspace.editor.world());
        }
        is_recovered || self.orphans.is_empty()
    }
}

/// Opens a snapshot's work as unsaved edits, which one undo takes back.
fn restore(workspace: &mut Workspace, snapshot: &Snapshot) -> anyhow::Result<()> {
    let (world, project) = snapshot.restore()?;
    let is_untitled = project.is_none();
    files::switch_to(workspace, project.as_ref().map_or(&world, |project| project.world()).clone(), project);
    workspace.editor.history.replace("Recover unsaved work", world)?;
    if is_untitled {
        workspace.editor.history.mark_saved(None);
    }
    workspace.notices.announce(if workspace.editor.history.is_saved() {
        "That work had all been saved"
    } else {
        "Recovered. Save to keep it"
    });
    Ok(())
}
