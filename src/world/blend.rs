//! The ways in which some cells are merged into others.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// Its live cells take their places, in their own states.
    Add,
    /// They die.
    Erase,
    /// They come alive in their own states, or die if they were in any.
    Flip,
    /// Its dead cells count too.
    Replace,
}
