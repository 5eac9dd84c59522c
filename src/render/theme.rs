//! The board's colours.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
    /// Green newborns that turn violet with age, and long trails
    Aurora,
    /// Fire colours, with activity glowing as heat
    Ember,
    /// Yellow shoots that grow green
    Meadow,
}
impl Theme {
    pub const fn palette(self) -> Palette {
        match self {
            Self::Dark => DARK,
            Self::Light => LIGHT,
            Self::Aurora => AURORA,
            Self::Ember => EMBER,
            Self::Meadow => MEADOW,
        }
    }
}

/// sRGB, as it is to appear.
pub type Colour = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// Around the board.
    pub backdrop: Colour,
    pub dead: Colour,
    /// For a zoomed-out pixel with little life under it.
    pub sparse: Colour,
    pub live: Colour,
    /// For long-lived cells, those that have just died, and zoomed-out activity. Alpha is how strongly each shows.
    pub old: Colour,
    pub trail: Colour,
    pub heat: Colour,
    pub grid: Colour,
    pub birth: Colour,
    pub death: Colour,
    pub black_counter: Colour,
    pub white_counter: Colour,
}

const fn rgb(hex: u32) -> Colour {
    rgba((hex << 8) | 0xFF)
}

const fn rgba(hex: u32) -> Colour {
    hex.to_be_bytes()
}

const DARK: Palette = Palette {
    backdrop: rgb(0x06080C),
    dead: rgb(0x0F1520),
    sparse: rgb(0x1F4FB8),
    live: rgb(0x8FD6FF),
    old: [0; 4],
    trail: [0; 4],
    heat: [0; 4],
    grid: rgb(0x232D3E),
    birth: rgb(0x4ADE80),
    death: rgb(0xFF6467),
    black_counter: rgb(0x000000),
    white_counter: rgb(0xFFFFFF),
};

const LIGHT: Palette = Palette {
    backdrop: rgb(0xDCE2EC),
    dead: rgb(0xFFFFFF),
    sparse: rgb(0x8CBDF7),
    live: rgb(0x1B4DB0),
    old: [0; 4],
    trail: [0; 4],
    heat: [0; 4],
    grid: rgb(0xD9E0EA),
    birth: rgb(0x0F8F42),
    death: rgb(0xD41F2A),
    black_counter: rgb(0x000000),
    white_counter: rgb(0xFFFFFF),
};

const AURORA: Palette = Palette {
    dead: rgb(0x070914),
    sparse: rgb(0x2B3FA8),
    live: rgb(0x9BFFD8),
    old: rgba(0xA070FFFF),
    trail: rgba(0x1479C9B0),
    heat: rgba(0x7DFFC8E6),
    grid: rgb(0x0F1326),
    ..DARK
};

const EMBER: Palette = Palette {
    dead: rgb(0x0C0607),
    sparse: rgb(0x6E1A24),
    live: rgb(0xFFE9A8),
    old: rgba(0xE0562BFF),
    trail: rgba(0xB3261EB0),
    heat: rgba(0xFFC247F0),
    grid: rgb(0x1B0F10),
    ..DARK
};

const MEADOW: Palette = Palette {
    dead: rgb(0x05100F),
    sparse: rgb(0x135C4A),
    live: rgb(0xF4FF9E),
    old: rgba(0x22A878FF),
    trail: rgba(0x14808CA0),
    heat: rgba(0xF0FF8AE6),
    grid: rgb(0x0C1D1B),
    ..DARK
};
