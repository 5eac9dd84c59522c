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
    /// White surf on deep blue
    Ocean,
    /// Pink sparks that cool to violet
    Orchid,
}
impl Theme {
    pub const fn palette(self) -> Palette {
        match self {
            Self::Dark => DARK,
            Self::Light => LIGHT,
            Self::Aurora => AURORA,
            Self::Ember => EMBER,
            Self::Meadow => MEADOW,
            Self::Ocean => OCEAN,
            Self::Orchid => ORCHID,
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
    /// The first, the middle and the last of the ramp that dying states run along.
    pub dying: [Colour; 3],
    /// For long-lived cells, those that have just died, and zoomed-out activity. Alpha is how strongly each shows.
    pub old: Colour,
    pub trail: Colour,
    pub heat: Colour,
    /// In a show, the edge of the glow round live cells. Alpha is how strongly they glow.
    pub halo: Colour,
    /// Captions.
    pub words: Colour,
    pub grid: Colour,
    pub birth: Colour,
    pub death: Colour,
    pub black_counter: Colour,
    pub white_counter: Colour,
}

impl Palette {
    /// With that share of its grid's strength.
    pub fn with_grid_at(self, share: f64) -> Self {
        Self { grid: mixed(self.dead, self.grid, share.clamp(0.0, 1.0) as f32), ..self }
    }

    /// The colour of a cell under a rule with so many states. `of_decay` in shaders/draw/draw.wgsl does the same.
    pub fn state_colour(&self, state: u8, states: u16) -> Colour {
        if state < 2 {
            return if state == 0 { self.dead } else { self.live };
        }
        // Each dying state has an equal stretch of the ramp, and takes the colour in the middle of that.
        let dying_states = f32::from(states.max(3) - 2);
        let along = (2.0 * (f32::from(state) - 1.5) / dying_states).min(2.0);
        let [first, middle, last] = self.dying;
        if along < 1.0 { mixed(first, middle, along) } else { mixed(middle, last, along - 1.0) }
    }
}

fn mixed(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|channel: usize| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8
    })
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
    dying: [rgb(0x3F8CFF), rgb(0x7A45E0), rgb(0x3A1650)],
    old: [0; 4],
    trail: [0; 4],
    heat: [0; 4],
    halo: rgb(0x1F4FFF),
    words: rgb(0xF4F7FB),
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
    dying: [rgb(0x9150D8), rgb(0xF287AE), rgb(0xFFE3C4)],
    old: [0; 4],
    trail: [0; 4],
    heat: [0; 4],
    halo: [0; 4],
    words: rgb(0x0C1320),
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
    dying: [rgb(0x22C7C0), rgb(0x4A5CE8), rgb(0x351252)],
    old: rgba(0xA070FFFF),
    trail: rgba(0x1479C9B0),
    heat: rgba(0x7DFFC8E6),
    halo: rgb(0x4030FF),
    grid: rgb(0x0F1326),
    ..DARK
};

const EMBER: Palette = Palette {
    dead: rgb(0x0C0607),
    sparse: rgb(0x6E1A24),
    live: rgb(0xFFE9A8),
    dying: [rgb(0xFFA133), rgb(0xD0341F), rgb(0x3E0F1C)],
    old: rgba(0xE0562BFF),
    trail: rgba(0xB3261EB0),
    heat: rgba(0xFFC247F0),
    halo: rgb(0xFF2A14),
    grid: rgb(0x1B0F10),
    ..DARK
};

const MEADOW: Palette = Palette {
    dead: rgb(0x05100F),
    sparse: rgb(0x135C4A),
    live: rgb(0xF4FF9E),
    dying: [rgb(0x7FD858), rgb(0x1A9070), rgb(0x0C303E)],
    old: rgba(0x22A878FF),
    trail: rgba(0x14808CA0),
    heat: rgba(0xF0FF8AE6),
    halo: rgb(0x00B890),
    grid: rgb(0x0C1D1B),
    ..DARK
};

const OCEAN: Palette = Palette {
    dead: rgb(0x020A18),
    sparse: rgb(0x0B4A9E),
    live: rgb(0xE6FCFF),
    dying: [rgb(0x35CDF5), rgb(0x1366DC), rgb(0x0C2260)],
    old: rgba(0x1E9BF0FF),
    trail: rgba(0x0FA8C8B0),
    heat: rgba(0x9CFBFFE6),
    halo: rgb(0x0A50FF),
    grid: rgb(0x08172E),
    ..DARK
};

const ORCHID: Palette = Palette {
    dead: rgb(0x0B0514),
    sparse: rgb(0x5A1C94),
    live: rgb(0xFFE3F1),
    dying: [rgb(0xFF5FA8), rgb(0x9A2BE0), rgb(0x2E1468)],
    old: rgba(0xB44CFFFF),
    trail: rgba(0xE0287DB0),
    heat: rgba(0xFF9CC8E6),
    halo: rgb(0x8A1CFF),
    grid: rgb(0x190E28),
    ..DARK
};

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    fn grey([red, green, blue, _]: Colour) -> f32 {
        0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)
    }

    #[test]
    fn states_fade_towards_the_dead_colour_and_never_reach_it_even_in_grey() {
        for palette in Theme::value_variants().iter().map(|theme| theme.palette()) {
            for states in [3, 4, 8, 21] {
                let contrast =
                    |state: u16| (grey(palette.state_colour(state as u8, states)) - grey(palette.dead)).abs();
                let contrasts: Vec<f32> = (1..states).map(contrast).collect();
                assert!(contrasts.is_sorted_by(|earlier, later| earlier > later), "{contrasts:?}");
                assert!(contrasts[0] - contrasts[1] > 25.0 && contrast(states - 1) > 15.0, "{contrasts:?}");
            }
        }
    }
}
