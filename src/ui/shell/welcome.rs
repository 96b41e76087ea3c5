//! The page that greets a start without a project: ways to begin, recent projects, the samples and the tutorials.

use std::path::Path;

use egui::emath::GuiRounding;
use egui::{Align, Align2, Color32, Layout, Rect, RichText, Sense, TextureHandle, Ui, UiBuilder, vec2};
use image::RgbaImage;
use lucide_icons::Icon;

use crate::project::template;
use crate::render::{Art, Still, decode_sheet};
use crate::ui::actions::{Action, Lesson};
use crate::ui::dialogs::unsaved::depart;
use crate::ui::job::Job;
use crate::ui::workspace::{Departure, Workspace};
use crate::ui::{graphics, theme, widgets};
use crate::world::{Floor, TileRect, World};

/// The page's size in points, where the window has room.
const PAGE: egui::Vec2 = vec2(1000.0, 600.0);
const START_COLUMN: f32 = 300.0;
const GUTTER: f32 = 5.0 * theme::GAP;
const START_ROW: f32 = 32.0;
/// The height of the words under a card's picture.
const CAPTION: f32 = 64.0;

/// A picture with words under it, that starts an action.
struct Card {
    action: Action,
    title: &'static str,
    about: &'static str,
    /// It is given the sample city and its art, which two cards share.
    draw: fn(&World, &Art) -> Option<RgbaImage>,
}

/// The samples, and under them the tutorials.
const ROWS: [&[Card]; 2] = [
    &[
        Card {
            action: Action::OpenSample,
            title: "Sample: Port Meridian",
            about: "A whole city to fly over and take apart.",
            draw: |city, art| part_of(city, art, (17, 8), (64, 56), None),
        },
        Card {
            action: Action::OpenHarbour,
            title: "Sample: Gull Haven",
            about: "A small harbour town in its own 16 px art.",
            draw: |_, _| {
                let harbour = template::Template::Harbour.make(Default::default()).ok()?;
                part_of(&harbour, &Art::load(&harbour), (0, 0), (56, 48), None)
            },
        },
    ],
    &[
        Card {
            action: Action::Tutorial(Lesson::FirstTown),
            title: "Tutorial: your first town",
            about: "Roads, a district, a house and a flight.",
            draw: |city, art| part_of(city, art, (14, -11), (32, 17), Some(Floor::STREET)),
        },
        Card {
            action: Action::Tutorial(Lesson::OwnArt),
            title: "Tutorial: your own art",
            about: "From a PNG to a house by a lake.",
            draw: |_, _| decode_sheet(template::PRACTICE_SHEET).ok(),
        },
    ],
];

/// Draws some tiles of a built-in sample, so that its card always shows what it holds. `offset` leads from where the
/// sample's camera starts to the middle of the picture.
fn part_of(world: &World, art: &Art, offset: (i32, i32), tiles: (i32, i32), floor: Option<Floor>) -> Option<RgbaImage> {
    let corner = world.header().start.offset(offset.0 - tiles.0 / 2, offset.1 - tiles.1 / 2);
    let area = TileRect::new(corner, tiles.into());
    let pixels_per_tile = 1344 / tiles.0;
    let size = Some([tiles.0, tiles.1].map(|tiles| (tiles * pixels_per_tile) as u32));
    Still { area, prefab: None, floor, size, clock: 0.0 }.draw(world, art, || {}).ok()
}

fn draw_cards() -> Vec<RgbaImage> {
    let Ok(city) = template::sample_city() else { return Vec::new() };
    let art = Art::load(&city);
    ROWS.into_iter().flatten().map_while(|card| (card.draw)(&city, &art)).collect()
}

pub struct Welcome {
    logo: Option<TextureHandle>,
    drawing: Option<Job<Vec<RgbaImage>>>,
    pictures: Vec<TextureHandle>,
}

impl Welcome {
    pub fn new(context: &egui::Context) -> Self {
        let logo = decode_sheet(theme::ICON).ok().map(|logo| graphics::texture(context, &logo));
        Self { logo, drawing: Some(Job::start(context, draw_cards)), pictures: Vec::new() }
    }

    pub fn is_settled(&self) -> bool {
        self.drawing.is_none()
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if let Some(drawn) = Job::finish(&mut self.drawing) {
            self.pictures = drawn.iter().map(|picture| graphics::texture(ui.ctx(), picture)).collect();
        }
        ui.painter().rect_filled(ui.max_rect(), 0, theme::BACKDROP);
        let room = ui.max_rect().shrink(3.0 * theme::GAP);
        let page = Rect::from_center_size(room.center(), PAGE.min(room.size())).round_to_pixels(ui.pixels_per_point());
        let (start, rest) = page.split_left_right_at_x(page.left() + START_COLUMN);
        ui.scope_builder(UiBuilder::new().max_rect(start).layout(Layout::top_down(Align::Min)), |ui| {
            self.title(ui);
            start_rows(ui, workspace);
            recent_rows(ui, workspace);
        });
        let (upper, lower) = rest.with_min_x(rest.left() + GUTTER).split_top_bottom_at_fraction(0.6);
        let places = [upper.with_max_y(upper.bottom() - theme::GAP), lower.with_min_y(lower.top() + theme::GAP)];
        let mut pictures = self.pictures.iter();
        for (cards, row) in ROWS.into_iter().zip(places) {
            let stride = (row.width() + 2.0 * theme::GAP) / cards.len() as f32;
            for (index, card) in cards.iter().enumerate() {
                let corner = row.min + vec2(index as f32 * stride, 0.0);
                let place = Rect::from_min_size(corner, vec2(stride - 2.0 * theme::GAP, row.height()));
                if card.show(ui, place, pictures.next()) {
                    workspace.requests.actions.push(card.action);
                }
            }
        }
    }

    fn title(&self, ui: &mut Ui) {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 56.0), Sense::hover());
        let (logo, words) = row.split_left_right_at_x(row.left() + row.height());
        self.logo.iter().for_each(|texture| widgets::fitted(ui.painter(), texture, logo));
        let middle = words.left_center() + vec2(1.5 * theme::GAP, theme::GAP);
        ui.painter().text(middle, Align2::LEFT_BOTTOM, "Skywright", theme::TITLE, theme::TEXT_STRONG);
        let version = concat!("Level and overmap editor  ·  ", env!("CARGO_PKG_VERSION"));
        ui.painter().text(middle + vec2(0.0, 2.0), Align2::LEFT_TOP, version, theme::BODY, theme::TEXT_WEAK);
        ui.add_space(2.0 * theme::GAP);
    }
}

fn row(ui: &mut Ui, icon: Icon, text: &str, note: &str) -> egui::Response {
    let row = widgets::list_row(ui, (text, note), false, (theme::ROW, START_ROW), Sense::click());
    widgets::row_icon(ui, &row, icon, theme::ACCENT);
    row
}

fn start_rows(ui: &mut Ui, workspace: &mut Workspace) {
    widgets::section(ui, "Start");
    ui.spacing_mut().item_spacing.y = 0.0;
    let resume = format!("Continue with {}", workspace.name());
    for (action, icon, text) in [
        (Action::New, Icon::FilePlus, Action::New.entry().name),
        (Action::Open, Icon::FolderOpen, Action::Open.entry().name),
        (Action::Escape, Icon::ArrowRight, resume.as_str()),
    ] {
        if row(ui, icon, text, &action.shortcut_text(ui.ctx())).clicked() {
            workspace.requests.actions.push(action);
        }
    }
    ui.add_space(2.0 * theme::GAP);
}

fn recent_rows(ui: &mut Ui, workspace: &mut Workspace) {
    egui::Panel::bottom("at start").frame(egui::Frame::new()).resizable(false).show_separator_line(false).show(
        ui,
        |ui| {
            let text = RichText::new("Show this page when Skywright starts").color(theme::TEXT_WEAK);
            ui.checkbox(&mut workspace.preferences.welcomes, text);
        },
    );
    widgets::section(ui, "Recent projects");
    ui.add_space(theme::GAP / 2.0);
    if workspace.preferences.recent.is_empty() {
        widgets::advice(ui, "Projects that you save or open are listed here.");
    }
    let name = |path: Option<&Path>| path.and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
    egui::ScrollArea::vertical().show(ui, |ui| {
        for folder in workspace.preferences.recent.clone() {
            let parent = String::from_iter(name(folder.parent()).chars().take(24));
            let row = row(ui, Icon::Folder, &name(Some(&folder)), &parent);
            if widgets::hinted(row, || folder.display().to_string()).clicked() {
                depart(workspace, Departure::Open(folder));
            }
        }
    });
}

impl Card {
    /// Returns whether it was clicked.
    fn show(&self, ui: &mut Ui, rect: Rect, picture: Option<&TextureHandle>) -> bool {
        const CORNER: u8 = 2 * theme::RADIUS;
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        let response = ui.allocate_rect(rect, Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, self.title));
        let is_lit = response.hovered() || response.has_focus();
        let painter = ui.painter();
        painter.rect_filled(rect, CORNER, if is_lit { theme::CONTROL } else { theme::PANEL });
        let (frame, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION);
        if let Some(picture) = picture {
            // Cropped to fill its frame.
            let fit = frame.size() / picture.size_vec2();
            let shown = Rect::from_center_size(widgets::WHOLE_TEXTURE.center(), fit / fit.max_elem());
            let corners = egui::CornerRadius { nw: CORNER, ne: CORNER, sw: 0, se: 0 };
            painter
                .add(egui::epaint::RectShape::filled(frame, corners, Color32::WHITE).with_texture(picture.id(), shown));
        }
        let middle = caption.left_center() + vec2(2.0 * theme::GAP, 0.0);
        painter.text(middle, Align2::LEFT_BOTTOM, self.title, theme::HEADING, theme::TEXT_STRONG);
        painter.text(middle + vec2(0.0, 3.0), Align2::LEFT_TOP, self.about, theme::BODY, theme::TEXT_WEAK);
        if is_lit {
            painter.rect_stroke(rect, CORNER, (1.5, theme::ACCENT), egui::StrokeKind::Outside);
        }
        response.clicked()
    }
}
