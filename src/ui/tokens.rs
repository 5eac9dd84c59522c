//! Every colour and size of the controls, named once for each theme. The board's own are in its palette.

use egui::{Color32, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, vec2};

use crate::render::{Colour, Theme};

pub const BUTTON_HEIGHT: f32 = 36.0;
pub const SMALL_BUTTON_HEIGHT: f32 = 28.0;
/// Of a field that has a button beside it.
pub const FIELD_WIDTH: f32 = 200.0;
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
    /// In a chart, what is set against the accent.
    pub second_series: Color32,
    pub dead: Color32,
    pub live: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const fn opaque([red, green, blue, _]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const DARK: Tokens = Tokens {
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
    good: opaque(Theme::Dark.palette().birth),
    bad: opaque(Theme::Dark.palette().death),
    marker: rgb(0xFFC94D),
    second_series: rgb(0xFFC94D),
    dead: opaque(Theme::Dark.palette().dead),
    live: opaque(Theme::Dark.palette().live),
};

const LIGHT: Tokens = Tokens {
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
    good: opaque(Theme::Light.palette().birth),
    bad: opaque(Theme::Light.palette().death),
    marker: rgb(0xD96A00),
    second_series: rgb(0xD96A00),
    dead: opaque(Theme::Light.palette().dead),
    live: opaque(Theme::Light.palette().live),
};

const AURORA: Tokens =
    Tokens { dead: opaque(Theme::Aurora.palette().dead), live: opaque(Theme::Aurora.palette().live), ..DARK };

const EMBER: Tokens = Tokens {
    dead: opaque(Theme::Ember.palette().dead),
    live: opaque(Theme::Ember.palette().live),
    marker: rgb(0x6FD3FF),
    ..DARK
};

const MEADOW: Tokens = Tokens {
    dead: opaque(Theme::Meadow.palette().dead),
    live: opaque(Theme::Meadow.palette().live),
    marker: rgb(0xFF8AD1),
    ..DARK
};

const OCEAN: Tokens =
    Tokens { dead: opaque(Theme::Ocean.palette().dead), live: opaque(Theme::Ocean.palette().live), ..DARK };

const ORCHID: Tokens =
    Tokens { dead: opaque(Theme::Orchid.palette().dead), live: opaque(Theme::Orchid.palette().live), ..DARK };

impl Tokens {
    pub fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Dark => &DARK,
            Theme::Light => &LIGHT,
            Theme::Aurora => &AURORA,
            Theme::Ember => &EMBER,
            Theme::Meadow => &MEADOW,
            Theme::Ocean => &OCEAN,
            Theme::Orchid => &ORCHID,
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
    spacing.item_spacing = vec2(GAP, GAP);
    spacing.button_padding = vec2(10.0, 6.0);
    spacing.interact_size = vec2(40.0, 28.0);
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 11.0;
    spacing.icon_spacing = 8.0;
    spacing.menu_margin = Margin::same(8);
    spacing.tooltip_width = 300.0;
    spacing.slider_rail_height = 5.0;
    spacing.scroll =
        egui::style::ScrollStyle { bar_width: 6.0, foreground_color: true, ..egui::style::ScrollStyle::solid() };

    let visuals = &mut style.visuals;
    visuals.panel_fill = tokens.panel;
    visuals.window_fill = tokens.panel;
    visuals.extreme_bg_color = tokens.raised;
    visuals.window_stroke = Stroke::new(1.0, tokens.border);
    visuals.weak_text_color = Some(tokens.weak_text);
    visuals.window_shadow = tokens.drop_shadow();
    visuals.popup_shadow = tokens.drop_shadow();
    visuals.menu_corner_radius = CornerRadius::same(RADIUS);
    visuals.slider_trailing_fill = true;
    visuals.selection.bg_fill = tokens.accent_tint;
    visuals.selection.stroke = Stroke::new(1.5, tokens.accent);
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
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = outline;
        widget.fg_stroke = Stroke::new(1.5, tokens.text);
        widget.corner_radius = CornerRadius::same(RADIUS - 2);
        widget.expansion = 0.0;
    }
    context.set_style_of(base, style);
    context.set_theme(base);
}
