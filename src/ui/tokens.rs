//! Every colour and size, named once for each theme.

use egui::{Color32, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, vec2};

use crate::render::Theme;

pub const BUTTON_HEIGHT: f32 = 36.0;
pub const ICON_SIDE: f32 = 20.0;
pub const GAP: f32 = 6.0;
pub const RADIUS: u8 = 8;
pub const PANEL_WIDTH: f32 = 330.0;
/// Bars are given their heights: egui would clip one to its height in the frame before.
pub const TOOLBAR_HEIGHT: f32 = 51.0;
pub const STATUS_ROW_HEIGHT: f32 = 24.0;
pub const DUEL_HEADER_HEIGHT: f32 = 76.0;
pub const DUEL_FOOTER_HEIGHT: f32 = 64.0;
pub const GRAPH_HEIGHT: f32 = 176.0;
pub const THUMBNAIL_HEIGHT: f32 = 72.0;
/// Under the library's thumbnails, with room for the longest.
pub const FACTS_HEIGHT: f32 = 128.0;
pub const SMALL_TEXT: f32 = 13.0;
pub const TEXT: f32 = 15.0;
pub const LARGE_TEXT: f32 = 17.0;
pub const HEADING: f32 = 21.0;
pub const TITLE: f32 = 52.0;

pub struct Tokens {
    /// Around the board.
    pub backdrop: Color32,
    pub panel: Color32,
    pub raised: Color32,
    pub hovered: Color32,
    pub border: Color32,
    pub shadow: Color32,
    pub text: Color32,
    pub weak_text: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    /// Behind a control that is switched on.
    pub accent_tint: Color32,
    pub good: Color32,
    pub bad: Color32,
    /// The cursor, the selection and ghosts, which must stand out from live and dead cells.
    pub marker: Color32,
    pub dead: Color32,
    pub sparse: Color32,
    pub live: Color32,
    /// For old cells, trails and zoomed-out activity: a colour, and how strongly it shows.
    pub old: [u8; 4],
    pub trail: [u8; 4],
    pub heat: [u8; 4],
    pub grid: Color32,
    pub black_counter: Color32,
    pub white_counter: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Tokens = Tokens {
    backdrop: rgb(0x06080C),
    panel: rgb(0x161B25),
    raised: rgb(0x222A38),
    hovered: rgb(0x2E384A),
    border: rgb(0x2C3546),
    shadow: Color32::from_black_alpha(110),
    text: rgb(0xEEF2F8),
    weak_text: rgb(0xA7B2C5),
    accent: rgb(0x5AB0FF),
    on_accent: rgb(0x04101F),
    accent_tint: rgb(0x1B3A5E),
    good: rgb(0x4ADE80),
    bad: rgb(0xFF6467),
    marker: rgb(0xFFC94D),
    dead: rgb(0x0F1520),
    sparse: rgb(0x1F4FB8),
    live: rgb(0x8FD6FF),
    old: [0; 4],
    trail: [0; 4],
    heat: [0; 4],
    grid: rgb(0x232D3E),
    black_counter: rgb(0x000000),
    white_counter: rgb(0xFFFFFF),
};

const LIGHT: Tokens = Tokens {
    backdrop: rgb(0xDCE2EC),
    panel: rgb(0xF7F9FC),
    raised: rgb(0xE8EDF4),
    hovered: rgb(0xD9E0EB),
    border: rgb(0xCBD3E0),
    shadow: Color32::from_black_alpha(36),
    text: rgb(0x0C1320),
    weak_text: rgb(0x46536A),
    accent: rgb(0x1A5FD6),
    on_accent: rgb(0xFFFFFF),
    accent_tint: rgb(0xD0E1FC),
    good: rgb(0x0F8F42),
    bad: rgb(0xD41F2A),
    marker: rgb(0xD96A00),
    dead: rgb(0xFFFFFF),
    sparse: rgb(0x8CBDF7),
    live: rgb(0x1B4DB0),
    old: [0; 4],
    trail: [0; 4],
    heat: [0; 4],
    grid: rgb(0xD9E0EA),
    black_counter: rgb(0x000000),
    white_counter: rgb(0xFFFFFF),
};

const AURORA: Tokens = Tokens {
    dead: rgb(0x070914),
    sparse: rgb(0x2B3FA8),
    live: rgb(0x9BFFD8),
    old: 0xA070FFFF_u32.to_be_bytes(),
    trail: 0x1479C9B0_u32.to_be_bytes(),
    heat: 0x7DFFC8E6_u32.to_be_bytes(),
    grid: rgb(0x0F1326),
    ..DARK
};

const EMBER: Tokens = Tokens {
    dead: rgb(0x0C0607),
    sparse: rgb(0x6E1A24),
    live: rgb(0xFFE9A8),
    old: 0xE0562BFF_u32.to_be_bytes(),
    trail: 0xB3261EB0_u32.to_be_bytes(),
    heat: 0xFFC247F0_u32.to_be_bytes(),
    grid: rgb(0x1B0F10),
    marker: rgb(0x6FD3FF),
    ..DARK
};

const MEADOW: Tokens = Tokens {
    dead: rgb(0x05100F),
    sparse: rgb(0x135C4A),
    live: rgb(0xF4FF9E),
    old: 0x22A878FF_u32.to_be_bytes(),
    trail: 0x14808CA0_u32.to_be_bytes(),
    heat: 0xF0FF8AE6_u32.to_be_bytes(),
    grid: rgb(0x0C1D1B),
    marker: rgb(0xFF8AD1),
    ..DARK
};

impl Tokens {
    pub fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Dark => &DARK,
            Theme::Light => &LIGHT,
            Theme::Aurora => &AURORA,
            Theme::Ember => &EMBER,
            Theme::Meadow => &MEADOW,
        }
    }

    pub fn in_use(ui: &egui::Ui) -> &'static Self {
        Self::of(ui.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default())
    }

    /// For anything that floats over the board.
    pub fn floating(&self) -> egui::Frame {
        let frame = egui::Frame::new().fill(self.panel).stroke(Stroke::new(1.0, self.border));
        frame.corner_radius(RADIUS + 4).inner_margin(Margin::symmetric(14, 8)).shadow(self.drop_shadow())
    }

    fn drop_shadow(&self) -> Shadow {
        Shadow { offset: [0, 3], blur: 14, spread: 0, color: self.shadow }
    }
}

pub fn apply(context: &egui::Context, theme: Theme) {
    let tokens = Tokens::of(theme);
    let base = if theme == Theme::Light { egui::Theme::Light } else { egui::Theme::Dark };
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, theme));
    let mut style = base.default_style();
    for (text_style, size) in [
        (TextStyle::Small, SMALL_TEXT),
        (TextStyle::Body, TEXT),
        (TextStyle::Button, TEXT),
        (TextStyle::Heading, HEADING),
    ] {
        style.text_styles.insert(text_style, FontId::proportional(size));
    }
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
        (vec2(GAP, GAP), vec2(10.0, 6.0), vec2(40.0, 28.0));
    (spacing.icon_width, spacing.icon_width_inner, spacing.icon_spacing) = (18.0, 11.0, 8.0);
    (spacing.menu_margin, spacing.tooltip_width, spacing.slider_rail_height) = (Margin::same(8), 300.0, 5.0);
    spacing.scroll =
        egui::style::ScrollStyle { bar_width: 6.0, foreground_color: true, ..egui::style::ScrollStyle::solid() };

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (tokens.panel, tokens.panel, tokens.raised);
    (visuals.window_stroke, visuals.weak_text_color) = (Stroke::new(1.0, tokens.border), Some(tokens.weak_text));
    (visuals.window_shadow, visuals.popup_shadow) = (tokens.drop_shadow(), tokens.drop_shadow());
    (visuals.menu_corner_radius, visuals.slider_trailing_fill) = (CornerRadius::same(RADIUS), true);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (tokens.accent_tint, Stroke::new(1.5, tokens.accent));
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, tokens.panel, Stroke::new(1.0, tokens.border)),
        (&mut widgets.inactive, tokens.raised, Stroke::new(1.0, tokens.border)),
        (&mut widgets.hovered, tokens.hovered, Stroke::new(1.0, tokens.border)),
        (&mut widgets.open, tokens.hovered, Stroke::new(1.0, tokens.border)),
        (&mut widgets.active, tokens.hovered, Stroke::new(1.5, tokens.accent)),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, outline);
        (widget.fg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.5, tokens.text), CornerRadius::same(RADIUS - 2), 0.0);
    }
    context.set_style_of(base, style);
    context.set_theme(base);
}
