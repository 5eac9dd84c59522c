//! The boards that the window saves as the user works. `docs/saves.md` describes the files.

mod attempts;
mod slot;
mod store;

pub use slot::{Slot, SlotId};
pub use store::{Store, too_much_room};

/// A small soup some way into its run, which differs with the seed.
#[cfg(test)]
pub fn example(seed: u32) -> crate::world::Snapshot {
    use crate::world::{Edges, Findings, Laws, Provenance, Size, Snapshot, Soup, reference};

    let laws = Laws { rule: "B36/S23".parse().unwrap(), edges: Edges::Dead };
    let start = Soup::half(seed).board(Size::new(70, 9)).unwrap();
    Snapshot {
        laws,
        board: reference::after(&start, laws, 5).into(),
        start: start.into(),
        start_generation: 100,
        generation: 105,
        provenance: Provenance::Soup { seed, density: None },
        name: Some("Soupe à l'oignon".to_owned()),
        comments: vec!["Two lines".to_owned(), "of \"comment\"".to_owned()],
        findings: Findings::default(),
    }
}
