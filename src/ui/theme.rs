//! Every colour and size of the window. The map supplies the colour, and the chrome stays quiet.

use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Stroke, TextStyle, vec2};

use crate::world::Colour;

/// The program's icon, as a PNG file.
pub const ICON: &[u8] = include_bytes!("../../assets/desktop/skywright.png");

pub const BACKDROP: Color32 = Color32::from_rgb(0x14, 0x16, 0x1b);
pub const PANEL: Color32 = Color32::from_rgb(0x1f, 0x22, 0x29);
pub const CONTROL: Color32 = Color32::from_rgb(0x2d, 0x31, 0x3b);
pub const HOVERED: Color32 = Color32::from_rgb(0x3a, 0x40, 0x4c);
pub const LINE: Color32 = Color32::from_rgb(0x4a, 0x51, 0x60);
pub const TEXT_STRONG: Color32 = Color32::from_rgb(0xf2, 0xf4, 0xf8);
pub const TEXT: Color32 = Color32::from_rgb(0xd2, 0xd6, 0xde);
pub const TEXT_WEAK: Color32 = Color32::from_rgb(0x93, 0x9b, 0xaa);
pub const ACCENT: Color32 = Color32::from_rgb(0x5c, 0xb3, 0xff);
pub const ACCENT_FILL: Color32 = Color32::from_rgb(0x27, 0x4e, 0x78);
/// Orange rather than red, so that it stays apart from the accent for colour-blind users.
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0x8f, 0x4d);
pub const FLIGHT: Color32 = Color32::from_rgb(0xff, 0xd5, 0x4a);
/// Overmap objects and pipes.
pub const SKY: Color32 = Color32::from_rgb(0x7d, 0xf0, 0xc8);
/// The pins of notes.
pub const NOTE: Color32 = Color32::from_rgb(0xff, 0x8a, 0xd0);
/// The measure tool's line.
pub const MEASURE: Color32 = TEXT_STRONG;
/// Behind text that lies on the map.
pub const SCRIM: Color32 = Color32::from_rgba_premultiplied(0x11, 0x13, 0x17, 0xdc);
/// Over whatever is outside the open prefab.
pub const SURROUNDINGS: Color32 = Color32::from_rgba_premultiplied(0x0a, 0x0b, 0x0e, 0x8c);
/// Over cells that block walking.
pub const BLOCKED: Color32 = Color32::from_rgba_premultiplied(0x6e, 0x16, 0x16, 0x70);
/// Steps that can be taken in only one direction.
pub const ONE_WAY: Color32 = Color32::from_rgb(0xff, 0xd8, 0x4a);
/// Collision shapes.
pub const COLLISION: Color32 = Color32::from_rgb(0x8c, 0xff, 0x6e);

/// The marks of terrains on a sheet, from the highest terrain down. Pink stands out on water, grass and earth alike.
pub const TERRAIN_MARKS: [Color32; 6] = [
    Color32::from_rgb(0xff, 0x3c, 0xc8),
    FLIGHT,
    Color32::from_rgb(0xff, 0x4a, 0x3a),
    SKY,
    Color32::from_rgb(0x9a, 0x6c, 0xff),
    TEXT_STRONG,
];

pub const ROW: f32 = 24.0;
/// A row of a list that has two lines of text.
pub const TALL_ROW: f32 = 35.0;
pub const GAP: f32 = 8.0;
pub const RADIUS: u8 = 3;
pub const LABEL_COLUMN: f32 = 84.0;
pub const LAYOUT_BUTTON: f32 = 76.0;
pub const SWATCH: f32 = 36.0;
pub const PICTURE_ROW: f32 = 40.0;
pub const SMALL: FontId = FontId::proportional(11.0);
pub const BODY: FontId = FontId::proportional(13.0);
pub const HEADING: FontId = FontId::proportional(16.0);
pub const TITLE: FontId = FontId::proportional(28.0);
pub const FIGURES: FontId = FontId::monospace(10.5);

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

/// Dark grey, and not black, so that it shows on empty ground as well as on art.
pub fn grid_line(alpha: u8) -> Color32 {
    Color32::from_rgba_unmultiplied(0x44, 0x48, 0x52, alpha)
}

pub fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn install(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert("lucide".into(), egui::FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).into());
    let text_fonts = fonts.families[&FontFamily::Proportional].clone();
    fonts.families.insert(icon_font(0.0).family, ["lucide".to_owned()].into_iter().chain(text_fonts).collect());
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, SMALL),
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Heading, HEADING),
        ]);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(GAP, GAP / 2.0);
        spacing.button_padding = vec2(GAP, 3.0);
        spacing.interact_size = vec2(40.0, ROW);
        // Otherwise nothing shows that a panel goes on below its edge.
        spacing.scroll.dormant_handle_opacity = 0.4;
        spacing.slider_rail_height = 4.0;
        spacing.menu_margin = Margin::same(4);

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = BACKDROP;
        visuals.window_stroke = Stroke::new(1.0, HOVERED);
        visuals.weak_text_color = Some(TEXT_WEAK);
        visuals.selection.bg_fill = ACCENT_FILL;
        visuals.selection.stroke = Stroke::new(1.0, TEXT_STRONG);
        visuals.error_fg_color = WARNING;
        visuals.warn_fg_color = WARNING;
        visuals.hyperlink_color = ACCENT;
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, CONTROL, TEXT),
            (&mut widgets.hovered, HOVERED, TEXT_STRONG),
            (&mut widgets.active, ACCENT_FILL, TEXT_STRONG),
            (&mut widgets.open, HOVERED, TEXT_STRONG),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.fg_stroke.color = text;
            widget.bg_stroke = Stroke::NONE;
            widget.corner_radius = CornerRadius::same(RADIUS);
            widget.expansion = 0.0;
        }
        // Check boxes and slider rails, which have no text to show where they are.
        widgets.inactive.bg_fill = LINE;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, CONTROL);
    });
}

pub fn dock_style(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    dock.main_surface_border_stroke = Stroke::NONE;
    dock.dock_area_padding = None;
    dock.separator.width = 3.0;
    dock.separator.extra = 60.0;
    dock.separator.color_idle = BACKDROP;
    dock.separator.color_hovered = LINE;
    dock.separator.color_dragged = ACCENT;
    dock.tab_bar.bg_fill = BACKDROP;
    dock.tab_bar.hline_color = BACKDROP;
    dock.tab_bar.height = ROW + 2.0;
    dock.tab_bar.corner_radius = CornerRadius::ZERO;
    dock.overlay.selection_color = ACCENT.gamma_multiply(0.3);
    dock.buttons.close_tab_color = TEXT_WEAK;
    dock.buttons.close_tab_active_color = TEXT_STRONG;
    dock.buttons.close_tab_bg_fill = HOVERED;
    let tab = &mut dock.tab;
    tab.tab_body.bg_fill = PANEL;
    tab.tab_body.stroke = Stroke::NONE;
    tab.tab_body.corner_radius = CornerRadius::ZERO;
    tab.tab_body.inner_margin = Margin::same(GAP as i8);
    for (state, fill, text) in [
        (&mut tab.active, PANEL, TEXT_STRONG),
        (&mut tab.focused, PANEL, TEXT_STRONG),
        (&mut tab.active_with_kb_focus, PANEL, ACCENT),
        (&mut tab.focused_with_kb_focus, PANEL, ACCENT),
        (&mut tab.hovered, CONTROL, TEXT_STRONG),
        (&mut tab.inactive, BACKDROP, TEXT_WEAK),
        (&mut tab.inactive_with_kb_focus, BACKDROP, ACCENT),
    ] {
        state.bg_fill = fill;
        state.outline_color = fill;
        state.text_color = text;
        state.corner_radius = CornerRadius { nw: RADIUS, ne: RADIUS, sw: 0, se: 0 };
    }
    dock
}
