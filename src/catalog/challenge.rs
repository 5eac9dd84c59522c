//! The nine challenges: what each asks for, and its hints.

use super::small;
use crate::world::{Board, Size};

/// Challenges are played on this board, with wrap-around edges, under B3/S23.
pub const CHALLENGE_BOARD: Size = Size::square(48);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellCount {
    Exactly(u32),
    /// At most this many, in one unbroken row or column.
    LineOfUpTo(u32),
}

/// A goal as the judge reads it. Each `by` is the last generation that will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    NeverChanges,
    Blinks,
    Travels { by: usize },
    Becomes { shape: Shape, by: usize },
    Vanishes { alive_at: usize, by: usize },
    NeverRepeats { within: usize },
    Oscillates { period: usize, by: usize },
}

/// Something that stays put, which a judge can ask for or mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub name: &'static str,
    pub picture: &'static str,
}

impl Shape {
    const BLOCK: Shape = Shape { name: "a block", picture: include_str!("../../assets/patterns/block.cells") };
    const BEEHIVE: Shape = Shape { name: "a beehive", picture: include_str!("../../assets/patterns/beehive.cells") };
    const TRAFFIC_LIGHTS: Shape =
        Shape { name: "traffic lights", picture: include_str!("../../assets/patterns/traffic-lights.cells") };

    pub const FAMILIAR: [Shape; 7] = [
        Self::BLOCK,
        Self::BEEHIVE,
        Self::TRAFFIC_LIGHTS,
        Shape { name: "a loaf", picture: include_str!("../../assets/patterns/loaf.cells") },
        Shape { name: "a boat", picture: include_str!("../../assets/patterns/boat.cells") },
        Shape { name: "a tub", picture: include_str!("../../assets/patterns/tub.cells") },
        Shape { name: "a blinker", picture: include_str!("../../assets/patterns/blinker.cells") },
    ];
}

#[derive(Debug, PartialEq, Eq)]
pub struct Challenge {
    pub number: u32,
    pub title: &'static str,
    pub goal: &'static str,
    pub cell_count: CellCount,
    /// The first hint. The second is [`Challenge::solution`].
    pub hint: &'static str,
    pub(super) aim: Aim,
    sample: &'static str,
}

impl Challenge {
    /// One right answer, in the middle of a [`CHALLENGE_BOARD`].
    pub fn solution(&self) -> Board {
        small::centred(&small::drawn(self.sample), CHALLENGE_BOARD)
    }

    pub fn cells_allowed(&self) -> u32 {
        let (CellCount::Exactly(count) | CellCount::LineOfUpTo(count)) = self.cell_count;
        count
    }
}

pub const CHALLENGES: [Challenge; 9] = [
    Challenge {
        number: 1,
        title: "Stand still",
        goal: "Place 4 cells so that they never change.",
        cell_count: CellCount::Exactly(4),
        hint: "Every cell needs two or three neighbours to stay alive. Try huddling them as close as they can get.",
        aim: Aim::NeverChanges,
        sample: Shape::BLOCK.picture,
    },
    Challenge {
        number: 2,
        title: "Blink",
        goal: "Place 3 cells so that they look different at generation 1 and are back at generation 2.",
        cell_count: CellCount::Exactly(3),
        hint: "Think of something straight that could lie down, stand up and lie down again.",
        aim: Aim::Blinks,
        sample: "OOO",
    },
    Challenge {
        number: 3,
        title: "Go for a walk",
        goal: "Place 5 cells so that, by generation 10, they are a shape that travels.",
        cell_count: CellCount::Exactly(5),
        hint: "Start with a row of three. Put a fourth cell on top of one end, then let the last one lean back \
               over the middle.",
        aim: Aim::Travels { by: 10 },
        sample: include_str!("../../assets/patterns/glider.cells"),
    },
    Challenge {
        number: 4,
        title: "Build a block",
        goal: "Place 3 cells so that, by generation 10, they are one block (a square of four) and nothing else.",
        cell_count: CellCount::Exactly(3),
        hint: "A cell is born where it has exactly three neighbours. What if just one corner of the block is missing?",
        aim: Aim::Becomes { shape: Shape::BLOCK, by: 10 },
        sample: "O.\nOO",
    },
    Challenge {
        number: 5,
        title: "Busy bees",
        goal: "Place 4 cells so that, by generation 20, they are one beehive, a ring of six cells, and nothing \
               else.",
        cell_count: CellCount::Exactly(4),
        hint: "A row of three blinks for ever. What does a slightly longer one do?",
        aim: Aim::Becomes { shape: Shape::BEEHIVE, by: 20 },
        sample: "OOOO",
    },
    Challenge {
        number: 6,
        title: "Traffic lights",
        goal: "Place 5 cells so that, by generation 30, they are traffic lights (a ring of four blinkers) and \
               nothing else.",
        cell_count: CellCount::Exactly(5),
        hint: "Traffic lights look the same in a mirror, so start with a shape that does too. The plainest one works.",
        aim: Aim::Becomes { shape: Shape::TRAFFIC_LIGHTS, by: 30 },
        sample: "OOOOO",
    },
    Challenge {
        number: 7,
        title: "Vanishing act",
        goal: "Place 6 cells so that some are alive at generation 5, but none are left by generation 50.",
        cell_count: CellCount::Exactly(6),
        hint: "Every length of straight line has its own ending. One of them grows, splits in two and fades away.",
        aim: Aim::Vanishes { alive_at: 5, by: 50 },
        sample: "OOOOOO",
    },
    Challenge {
        number: 8,
        title: "Never the same",
        goal: "Place 5 cells that live for 100 generations and never repeat a shape, not even in another place.",
        cell_count: CellCount::Exactly(5),
        hint: "Neat shapes calm down quickly, so make a lopsided one. Start with a column of three, and add one \
               cell beside its middle, and one on the other side beside its top.",
        aim: Aim::NeverRepeats { within: 100 },
        sample: include_str!("../../assets/patterns/r-pentomino.cells"),
    },
    Challenge {
        number: 9,
        title: "Fifteen beats",
        goal: "Place up to 20 cells in one unbroken row or column so that, by generation 50, they repeat every \
               15 generations.",
        cell_count: CellCount::LineOfUpTo(20),
        hint: "Only one length works. It is an even number, more than 7 and less than 13.",
        aim: Aim::Oscillates { period: 15, by: 50 },
        sample: "OOOOOOOOOO",
    },
];
