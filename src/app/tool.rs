//! What a press on the board does.

pub const LARGEST_BRUSH: u32 = 512;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pen,
    Eraser,
    Line,
    Select,
    Hand,
}
