//! Views kept in the project, each with a note, a picture and a state.

use egui::{Align, Align2, Layout, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::edit::{Outcome, Refusal, commands};
use crate::qa::ViewArguments;
use crate::ui::actions::Action;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::stored_pictures::StoredPictures;
use crate::ui::workspace::{PanelId, Workspace, bookmarks, navigation};
use crate::ui::{theme, widgets};
use crate::world::{Bookmark, BookmarkId, BookmarkState, DocumentKey, TilePos};

const THUMBNAIL: egui::Vec2 = vec2(104.0, 70.0);
/// The longer side of a picture in its tooltip, in points.
const ENLARGED: f32 = 480.0;

#[derive(Default)]
pub struct Bookmarks {
    pictures: StoredPictures,
    hides_fixed: bool,
}

impl Bookmarks {
    pub const ID: PanelId = PanelId("Bookmarks");

    /// The picture, which goes to the view when it is clicked.
    fn thumbnail(&mut self, ui: &mut Ui, workspace: &mut Workspace, id: BookmarkId, bookmark: &Bookmark) {
        let response = widgets::highlighted(ui, THUMBNAIL, &format!("Go to {}", bookmark.name), false, Sense::click());
        let world = workspace.editor.world();
        let key = Some(DocumentKey::BookmarkImage(id)).filter(|key| world.slot(key).is_some());
        let key = key.filter(|_| ui.is_rect_visible(response.rect));
        let picture = key.and_then(|key| self.pictures.get(ui.ctx(), world, key, ENLARGED as u32));
        let rect = response.rect.shrink(2.0);
        ui.painter().rect_filled(rect, theme::RADIUS, theme::BACKDROP);
        if let Some(Ok(texture)) = picture {
            widgets::fitted(ui.painter(), texture, rect);
        } else {
            let icon = Icon::PlaneTakeoff.unicode();
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, theme::icon_font(22.0), theme::TEXT_WEAK);
        }
        let response = response.on_hover_ui(|ui| {
            match picture {
                Some(Ok(texture)) => _ = ui.image((texture.id(), texture.size_vec2())),
                Some(Err(cause)) => _ = ui.colored_label(theme::WARNING, cause),
                None => {}
            }
            ui.label("Go to this view");
        });
        if response.clicked() {
            let outcome = navigation::go_to_view(workspace, &bookmark.view);
            workspace.notices.report(outcome);
        }
    }
}

fn retake(workspace: &mut Workspace, id: BookmarkId, bookmark: &Bookmark) -> Outcome {
    let (view, screen) = ViewArguments::read_sized(&bookmark.view).map_err(Refusal)?;
    let picture = bookmarks::picture(workspace, &view, screen.unwrap_or([1280, 720]))?;
    workspace
        .editor
        .run(
            "Retake a bookmark's picture",
            commands::EditBookmark::between(id.into(), Some(picture), bookmark, bookmark),
        )
        .map(drop)
}

fn title_row(ui: &mut Ui, workspace: &mut Workspace, id: BookmarkId, bookmark: &Bookmark) {
    let name = &bookmark.name;
    if widgets::icon_button(ui, Icon::Trash2, &format!("Delete {name}"), "", false).clicked() {
        workspace.adjust("Delete bookmark", commands::Delete(id.into()));
    }
    if widgets::icon_button(ui, Icon::Camera, &format!("Retake the picture of {name}"), "", false).clicked() {
        let outcome = retake(workspace, id, bookmark);
        workspace.notices.report(outcome);
    }
    let mut is_fixed = bookmark.state == BookmarkState::Fixed;
    ui.add_space(theme::GAP / 2.0);
    if ui.checkbox(&mut is_fixed, "Fixed").accessible_name(format!("{name} is fixed")).changed() {
        let state = if is_fixed { BookmarkState::Fixed } else { BookmarkState::Open };
        let command =
            commands::EditBookmark::between(id.into(), None, bookmark, &Bookmark { state, ..bookmark.clone() });
        workspace.adjust(&format!("Mark a bookmark as {}", state.name()), command);
    }
    ui.add_space(theme::GAP / 2.0);
    let mut to = name.clone();
    if ui.add(widgets::text_field(&mut to).desired_width(f32::INFINITY)).accessible_name("Bookmark name").changed() {
        workspace.adjust("Rename bookmark", commands::Rename { what: id.into(), to });
    }
}

fn fields(ui: &mut Ui, workspace: &mut Workspace, id: BookmarkId, bookmark: &Bookmark) {
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    let row = vec2(ui.available_width(), theme::ROW);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| title_row(ui, workspace, id, bookmark));
    let mut note = bookmark.note.clone();
    let field = widgets::lines_field(&mut note).desired_width(f32::INFINITY).hint_text("What is wrong here?");
    let field = ui.add(field).accessible_name("Bookmark note");
    widgets::is_entered(ui, &field);
    if field.changed() {
        let command =
            commands::EditBookmark::between(id.into(), None, bookmark, &Bookmark { note, ..bookmark.clone() });
        workspace.adjust("Write a bookmark's note", command);
    }
    let about = ui.is_rect_visible(ui.min_rect()).then(|| match ViewArguments::read(&bookmark.view) {
        Ok(view) => format!("{}  ·  altitude {}  ·  {}", TilePos::under(view.position), view.altitude, view.time),
        Err(error) => error,
    });
    ui.add(egui::Label::new(egui::RichText::new(about.unwrap_or_default()).font(theme::SMALL).weak()).truncate());
}

impl Panel for Bookmarks {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Bookmarks", Home::Drawer)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let world = workspace.editor.world().clone();
        self.pictures.follow(ui.ctx(), &world);
        let mut bookmarks: Vec<_> = world.bookmarks().collect();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (action, name) in [
                (Action::AddBookmark, "Keep this view"),
                (Action::CopyView, "Copy as a command"),
                (Action::PasteView, "Paste one…"),
            ] {
                if ui.button(name).on_hover_text(action.tooltip(ui.ctx())).clicked() {
                    workspace.requests.actions.push(action);
                }
            }
            let fixed = bookmarks.iter().filter(|(_, bookmark)| bookmark.state == BookmarkState::Fixed).count();
            if fixed > 0 {
                ui.checkbox(&mut self.hides_fixed, format!("Hide {fixed} fixed"));
            }
        });
        if bookmarks.is_empty() {
            widgets::advice(
                ui,
                "A bookmark keeps the camera, mode, time, fog and overlays, with a picture and your note. \
                 It is saved with the project.",
            );
        }
        // Sorted as they were before any renaming in progress, so that a row does not move from under the caret.
        let committed: std::collections::HashMap<_, _> = workspace
            .editor
            .history
            .committed()
            .bookmarks()
            .map(|(id, bookmark)| (id, bookmark.name.to_lowercase()))
            .collect();
        bookmarks.retain(|(_, bookmark)| !self.hides_fixed || bookmark.state == BookmarkState::Open);
        bookmarks.sort_by_key(|&(id, _)| (committed.get(&id), id));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (id, bookmark) in bookmarks {
                ui.push_id(id, |ui| {
                    ui.horizontal_top(|ui| {
                        self.thumbnail(ui, workspace, id, bookmark);
                        ui.vertical(|ui| fields(ui, workspace, id, bookmark));
                    })
                });
            }
        });
    }

    fn is_settled(&self) -> bool {
        self.pictures.is_settled()
    }
}
