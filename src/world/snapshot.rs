//! A moment of a run, with all that it takes to carry on from there.

use std::sync::Arc;

use super::{Board, Cells, Density, EdgeContact, Findings, Laws, OutOfMemory, Size, Soup};

/// Where the start of a run came from. Any edit makes it the user's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Provenance {
    #[default]
    Own,
    /// A pattern from the library.
    Preset,
    /// Some saves have no density.
    Soup { seed: u32, density: Option<Density> },
}

impl Provenance {
    pub fn seed(self) -> Option<u32> {
        if let Self::Soup { seed, .. } = self { Some(seed) } else { None }
    }

    pub fn density(self) -> Option<Density> {
        if let Self::Soup { density, .. } = self { density } else { None }
    }
}

/// The boards are shared, so handing a snapshot to another thread copies no cells. Both have one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot<Now = Arc<Board>> {
    pub laws: Laws,
    /// The board that the run began from.
    pub start: Cells,
    pub start_generation: u64,
    pub board: Now,
    pub generation: u64,
    pub provenance: Provenance,
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub findings: Findings,
}

/// A snapshot on its way to an engine, which fills in a soup by itself.
pub type Opening = Snapshot<Cells>;

impl<Now> Snapshot<Now> {
    pub fn with_board<Other>(self, board: Other) -> Snapshot<Other> {
        let Self { laws, start, start_generation, generation, provenance, name, comments, findings, .. } = self;
        Snapshot { laws, start, start_generation, board, generation, provenance, name, comments, findings }
    }

    pub fn steps(&self) -> u64 {
        self.generation.saturating_sub(self.start_generation)
    }

    pub fn has_reached_edge(&self) -> bool {
        self.findings.edge.was_before(self.steps())
    }

    /// For a run that counts its steps from this board. What was settled before it needs no watching.
    pub fn edge_from_here(&self) -> EdgeContact {
        let here = self.steps();
        match self.findings.edge {
            EdgeContact::NotBefore(steps) if steps >= here => EdgeContact::NotBefore(steps - here),
            EdgeContact::At(steps) if steps >= here => EdgeContact::At(steps - here),
            _ => EdgeContact::Unwatched,
        }
    }

    fn at_start(start: Cells, board: Now, laws: Laws, generation: u64) -> Self {
        Self {
            laws,
            start,
            start_generation: generation,
            board,
            generation,
            provenance: Provenance::Own,
            name: None,
            comments: Vec::new(),
            findings: Findings::default(),
        }
    }
}

impl Snapshot {
    /// A run that has yet to take its first step.
    pub fn new(board: Board, laws: Laws, generation: u64) -> Self {
        let board = Arc::new(board);
        Self::at_start(board.clone().into(), board, laws, generation)
    }

    /// A new run from this board, centred on `size`, with the same name and comments. Cells that do not fit are dropped.
    pub fn reshaped(&self, size: Size, laws: Laws, generation: u64) -> Result<Self, OutOfMemory> {
        let board = self.board.reframed(size, size.centring(self.board.size()))?;
        let mut reshaped =
            Self { name: self.name.clone(), comments: self.comments.clone(), ..Self::new(board, laws, generation) };
        // A size or edges that the user has chosen are meant.
        if self.findings.edge != EdgeContact::Unwatched && (size, laws.edges) == (self.board.size(), self.laws.edges) {
            reshaped.findings.edge = EdgeContact::watching(&reshaped.board);
        }
        Ok(reshaped)
    }
}

impl Opening {
    pub fn of_soup(soup: Soup, size: Size, laws: Laws) -> Self {
        let cells = Cells::Soup(soup, size);
        let provenance = Provenance::Soup { seed: soup.seed, density: Some(soup.density) };
        Self { provenance, ..Self::at_start(cells.clone(), cells, laws, 0) }
    }
}

impl From<Snapshot> for Opening {
    fn from(snapshot: Snapshot) -> Self {
        let cells = snapshot.board.clone().into();
        snapshot.with_board(cells)
    }
}
