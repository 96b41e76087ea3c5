//! The small parts that panels are made of.

use egui::{
    Align, Align2, Color32, Layout, Painter, Pos2, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::ui::theme;
use crate::world::{Floor, Spot};

pub fn icon_text(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icon_font(14.0))
}

/// Space for something that is drawn by hand, with the usual highlight behind it.
pub fn highlighted(ui: &mut Ui, size: egui::Vec2, name: &str, is_selected: bool, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, sense);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_selected, name));
    if is_selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, theme::RADIUS, if is_selected { theme::ACCENT_FILL } else { theme::HOVERED });
    }
    response
}

/// A borderless button without a tooltip.
pub fn bare_icon_button(ui: &mut Ui, icon: Icon, name: &str, is_selected: bool) -> Response {
    let response = highlighted(ui, vec2(theme::ROW + 2.0, theme::ROW), name, is_selected, Sense::click());
    let colour = if is_selected || response.hovered() { theme::TEXT_STRONG } else { theme::TEXT };
    ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, icon.unicode(), theme::icon_font(16.0), colour);
    response
}

/// Draws an icon and a name side by side, in the middle of a rectangle.
pub fn icon_and_name(painter: &Painter, rect: Rect, icon: Icon, name: &str, colour: Color32) {
    const ICON_COLUMN: f32 = 20.0;
    let name = painter.layout_no_wrap(name.into(), theme::BODY, colour);
    let start = rect.center() - vec2((name.size().x + ICON_COLUMN) / 2.0, 0.0);
    painter.text(start, Align2::LEFT_CENTER, icon.unicode(), theme::icon_font(14.0), colour);
    painter.galley(start + vec2(ICON_COLUMN, -name.size().y / 2.0), name, colour);
}

/// A borderless button. Its name is its tooltip, unless `tooltip` says more.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, tooltip: &str, is_selected: bool) -> Response {
    let tooltip = if tooltip.is_empty() { name } else { tooltip };
    hinted(bare_icon_button(ui, icon, name, is_selected), || tooltip.into())
}

/// Gives a control a tooltip, enabled or not. The text is made only while the pointer is near.
pub fn hinted(response: Response, text: impl FnOnce() -> String) -> Response {
    if !response.contains_pointer() {
        return response;
    }
    let text = text();
    response.on_hover_text(&text).on_disabled_hover_text(text)
}

/// A row of a list, with its text after `indent` and a quieter note at its right.
pub fn list_row(
    ui: &mut Ui,
    (text, note): (&str, &str),
    is_selected: bool,
    (indent, height): (f32, f32),
    sense: Sense,
) -> Response {
    let response = highlighted(ui, vec2(ui.available_width(), height), text, is_selected, sense);
    if ui.is_rect_visible(response.rect) {
        let inner = response.rect.shrink2(vec2(6.0, 0.0));
        let note = ui.painter().text(
            inner.right_center(),
            Align2::RIGHT_CENTER,
            note,
            theme::SMALL,
            if is_selected { theme::TEXT } else { theme::TEXT_WEAK },
        );
        let colour = if is_selected { theme::TEXT_STRONG } else { ui.visuals().text_color() };
        let mut job = egui::text::LayoutJob::simple_singleline(text.into(), theme::BODY, colour);
        job.wrap = egui::text::TextWrapping::truncate_at_width(note.left() - inner.left() - indent - 4.0);
        if height == theme::TALL_ROW {
            job.wrap.max_rows = 2;
            job.wrap.break_anywhere = false;
        }
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(inner.left_center() + vec2(indent, -galley.size().y / 2.0), galley, colour);
    }
    response
}

/// An icon in the indent of a row.
pub fn row_icon(ui: &Ui, row: &Response, icon: Icon, colour: Color32) {
    ui.painter().text(
        row.rect.left_center() + vec2(12.0, 0.0),
        Align2::CENTER_CENTER,
        icon.unicode(),
        theme::icon_font(13.0),
        colour,
    );
}

/// A small switch in a row, such as an eye or a padlock, with its icons for off and on. Says whether it was clicked.
pub fn row_switch(ui: &Ui, rect: Rect, name: String, icons: [Icon; 2], is_on: bool) -> bool {
    let response = ui.interact(rect, ui.scope_id().with(&name), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on, &name));
    let colour = match (is_on, response.hovered()) {
        (true, _) => theme::FLIGHT,
        (_, true) => theme::TEXT_STRONG,
        _ => theme::TEXT_WEAK,
    };
    let icon = icons[usize::from(is_on)].unicode();
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, theme::icon_font(13.0), colour);
    hinted(response, || name).clicked()
}

/// A row with a picture, which is asked for only while the row is in view.
pub fn picture_row(
    ui: &mut Ui,
    text: (&str, &str),
    is_selected: bool,
    picture: impl FnOnce() -> Option<egui::TextureHandle>,
) -> Response {
    let row = list_row(ui, text, is_selected, (theme::PICTURE_ROW, theme::PICTURE_ROW), Sense::click());
    if let Some(picture) = ui.is_rect_visible(row.rect).then(picture).flatten() {
        fitted(
            ui.painter(),
            &picture,
            Rect::from_min_size(row.rect.min, egui::Vec2::splat(theme::PICTURE_ROW)).shrink(3.0),
        );
    }
    row
}

/// A row of buttons that switch between a panel's pages, each given with its name and tooltip.
pub fn pages<T: PartialEq, const N: usize>(ui: &mut Ui, current: T, pages: [(T, &str, &str); N]) -> Option<T> {
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let text: f32 = pages
            .iter()
            .map(|(_, name, _)| ui.painter().layout_no_wrap((*name).into(), theme::BODY, theme::TEXT).size().x)
            .sum();
        ui.spacing_mut().button_padding.x =
            ((ui.available_width() - text - 8.0) / (2 * N) as f32).clamp(2.0, 20.0).floor();
        for (page, name, tooltip) in pages {
            if ui.add(egui::Button::new(name).selected(page == current)).on_hover_text(tooltip).clicked() {
                chosen = Some(page);
            }
        }
    });
    ui.add_space(theme::GAP / 2.0);
    chosen
}

pub fn plain_row(ui: &mut Ui, text: &str, note: &str, is_selected: bool) -> Response {
    list_row(ui, (text, note), is_selected, (0.0, theme::ROW), Sense::click())
}

/// Makes room for `count` rows inside something that scrolls, and lays out only those that are in view.
pub fn visible_rows(ui: &mut Ui, height: f32, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let row_at = |y: f32| (((y - ui.cursor().top()) / height) as usize).min(count);
        // One more at each end, for the Tab key to move on to.
        let first = row_at(ui.clip_rect().top()).saturating_sub(1);
        let end = (row_at(ui.clip_rect().bottom()) + 2).min(count);
        ui.add_space(first as f32 * height);
        ui.skip_ahead_auto_ids(first);
        (first..end).for_each(|index| row(ui, index));
        ui.add_space((count - end) as f32 * height);
    });
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(theme::GAP / 2.0);
    ui.label(RichText::new(title).font(theme::SMALL).color(theme::TEXT_WEAK));
}

/// A label and its control, in aligned columns.
pub fn property(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> Response) -> Response {
    property_of_width(ui, label, theme::LABEL_COLUMN.min(ui.available_width() * 0.4), control)
}

pub fn property_of_width(ui: &mut Ui, label: &str, width: f32, control: impl FnOnce(&mut Ui) -> Response) -> Response {
    label_and_control(ui, label, width, control)[1].clone()
}

pub fn label_and_control(
    ui: &mut Ui,
    label: &str,
    width: f32,
    control: impl FnOnce(&mut Ui) -> Response,
) -> [Response; 2] {
    let row = ui.horizontal(|ui| {
        let column = ui.allocate_ui_with_layout(vec2(width, theme::ROW), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(width);
            ui.add(egui::Label::new(RichText::new(label).color(theme::TEXT_WEAK)).truncate())
        });
        ui.spacing_mut().text_edit_width = ui.available_width();
        ui.spacing_mut().combo_width = ui.available_width();
        let control = control(ui).labelled_by(column.inner.id);
        [column.inner, control]
    });
    row.inner
}

pub fn fact(ui: &mut Ui, label: &str, value: impl ToString) {
    property(ui, label, |ui| ui.add(egui::Label::new(value.to_string()).truncate()));
}

pub fn text_field(text: &mut String) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text).margin(vec2(6.0, 4.0))
}

/// A field that grows with its lines. Shift+Enter starts another, so that a short text never gains one by accident.
pub fn lines_field(text: &mut String) -> egui::TextEdit<'_> {
    let new_line = egui::KeyboardShortcut::new(egui::Modifiers::SHIFT, egui::Key::Enter);
    egui::TextEdit::multiline(text).desired_rows(1).margin(vec2(6.0, 4.0)).return_key(new_line)
}

/// Whether Enter was pressed in such a field, which then gives up the keys.
pub fn is_entered(ui: &Ui, field: &Response) -> bool {
    let is_enter = |event: &egui::Event| matches!(event, egui::Event::Key { key: egui::Key::Enter, pressed: true, modifiers, .. } if !modifiers.shift);
    let is_entered = field.has_focus() && ui.input(|input| input.events.iter().any(is_enter));
    if is_entered {
        field.surrender_focus();
    }
    is_entered
}

/// What an empty panel says to do next.
pub fn advice(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).color(theme::TEXT_WEAK)).wrap());
}

/// What a large empty panel shows in its middle: an icon, and under it what to do next.
pub fn invitation(ui: &mut Ui, icon: Icon, contents: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap().shrink(theme::GAP);
    let top = room.center_top() + vec2(0.0, (room.height() / 2.0 - 100.0).max(0.0));
    let column = Align2::CENTER_TOP.anchor_size(top, vec2(room.width().min(340.0), room.bottom() - top.y));
    ui.scope_builder(egui::UiBuilder::new().max_rect(column).layout(Layout::top_down(Align::Center)), |ui| {
        ui.spacing_mut().item_spacing.y = theme::GAP;
        ui.label(icon_text(icon).font(theme::icon_font(36.0)).color(theme::LINE));
        contents(ui);
    });
}

/// A row of controls over a view, which wraps when the panel is narrow.
pub fn toolbar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::Frame::new().inner_margin(4).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.horizontal_wrapped(contents);
    });
}

/// A label on the map, with a dark background. It is kept inside the view.
pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, colour: Color32) -> Rect {
    tag_clear_of(Rect::NOTHING, painter, (at, anchor), text, colour)
}

/// A tag that moves above or below something that it would hide, if there is room.
pub fn tag_clear_of(
    marker: Rect,
    painter: &Painter,
    (at, anchor): (Pos2, Align2),
    text: &str,
    colour: Color32,
) -> Rect {
    let bounds = painter.clip_rect().shrink(4.0);
    let galley =
        painter.layout(text.into(), egui::FontId::proportional(12.0), colour, (bounds.width() - 12.0).max(160.0));
    let background = anchor.anchor_size(at, galley.size() + vec2(12.0, 6.0));
    let background = background.translate(
        (bounds.min - background.min).max(egui::Vec2::ZERO) + (bounds.max - background.max).min(egui::Vec2::ZERO),
    );
    let aside = [marker.top() - background.bottom(), marker.bottom() - background.top()]
        .map(|step| background.translate(vec2(0.0, step)))
        .into_iter()
        .find(|moved| {
            background.intersects(marker)
                && bounds.y_range().contains(moved.top())
                && bounds.y_range().contains(moved.bottom())
        });
    let background = aside.unwrap_or(background);
    painter.rect_filled(background, theme::RADIUS, theme::SCRIM);
    painter.galley(background.min + vec2(6.0, 3.0), galley, colour);
    background
}

/// A tag that a screen reader also finds.
pub fn spoken_tag(ui: &Ui, painter: &Painter, (at, anchor): (Pos2, Align2), text: &str, colour: Color32) -> Rect {
    let background = tag(painter, at, anchor, text, colour);
    ui.interact(background, ui.make_persistent_id(text), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    background
}

/// Draws a picture as large as fits, in the middle of a rectangle.
pub fn fitted(painter: &Painter, texture: &egui::TextureHandle, rect: Rect) {
    let size = texture.size_vec2() * (rect.size() / texture.size_vec2()).min_elem();
    painter.image(texture.id(), Rect::from_center_size(rect.center(), size), WHOLE_TEXTURE, Color32::WHITE);
}

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

/// A position, with its floor unless that is the street.
pub fn place(Spot { at, floor }: Spot) -> String {
    if floor == Floor::STREET { at.to_string() } else { format!("{at}, floor {floor}") }
}

pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
