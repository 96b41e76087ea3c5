//! The message in the status bar, which goes away by itself.

use std::time::Duration;

use crate::edit::Outcome;

const SECONDS_SHOWN: f64 = 6.0;

pub struct Notice {
    pub text: String,
    pub is_warning: bool,
    until: f64,
}

/// Holds the latest notice. A new one replaces it.
pub struct Notices {
    context: egui::Context,
    latest: Option<Notice>,
}

impl Notices {
    pub fn new(context: &egui::Context) -> Self {
        Self { context: context.clone(), latest: None }
    }

    pub fn announce(&mut self, text: impl ToString) {
        self.set(text.to_string(), false);
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.set(text.to_string(), true);
    }

    /// Says why an edit was refused, if it was.
    pub fn report<T>(&mut self, outcome: Outcome<T>) {
        if let Err(refusal) = outcome {
            self.warn(refusal.0);
        }
    }

    /// Adds a sentence to the latest notice.
    pub fn append(&mut self, more: &str) {
        if let Some(notice) = &mut self.latest {
            notice.text += &format!(".  {more}");
        }
    }

    pub fn dismiss(&mut self) {
        self.latest = None;
    }

    /// The notice to show, if any. Asking also schedules the frame that will remove it.
    pub fn current(&self) -> Option<&Notice> {
        let notice = self.latest.as_ref().filter(|notice| notice.until > self.now())?;
        self.context.request_repaint_after(Duration::from_secs_f64(notice.until - self.now()));
        Some(notice)
    }

    fn set(&mut self, text: String, is_warning: bool) {
        // A refused drag says the same in every frame.
        if self.latest.as_ref().is_none_or(|latest| latest.text != text) {
            log::debug!("{text}");
        }
        self.latest = Some(Notice { text, is_warning, until: self.now() + SECONDS_SHOWN });
        self.context.request_repaint();
    }

    fn now(&self) -> f64 {
        self.context.input(|input| input.time)
    }
}
