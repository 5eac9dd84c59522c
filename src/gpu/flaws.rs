//! Made-up graphics cards with flawed drivers, for the tests. Each is a real adapter under another name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The device does not open.
    Device,
    /// Compiling any compute shader loses the device.
    Compute,
    /// Compiling the step shader for any rule but Life loses the device.
    OtherRules,
    /// Compiling the shaders that draw loses the device.
    Drawing,
    /// The window's surface cannot be set up.
    Surface,
    /// The step shader that skips is refused.
    Skipping,
    /// The device is lost in the middle of a search of soups.
    Searching,
}

impl Flaw {
    fn named(name: &str) -> Option<Self> {
        match name {
            "device" => Some(Self::Device),
            "compute" => Some(Self::Compute),
            "other-rules" => Some(Self::OtherRules),
            "drawing" => Some(Self::Drawing),
            "surface" => Some(Self::Surface),
            "skipping" => Some(Self::Skipping),
            "searching" => Some(Self::Searching),
            _ => None,
        }
    }
}

/// The flaw of each made-up card. In a debug build, `PETRI_MOCK_CARDS=device,sound` adds "Card 1", which does not
/// open, and "Card 2", which works.
pub fn of_mock_cards() -> Vec<Option<Flaw>> {
    let names = std::env::var("PETRI_MOCK_CARDS").ok().filter(|_| cfg!(debug_assertions)).unwrap_or_default();
    names.split_terminator(',').map(Flaw::named).collect()
}
