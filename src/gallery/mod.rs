//! Rules on show: the soup that suits each, a short film of it, and the search for lively ones that have no name.

mod candidates;
mod dish;
mod families;
mod recipe;
mod surprise;
#[cfg(test)]
mod tests;

pub use families::{SHELVES, Shelf};
pub use recipe::Recipe;
pub use surprise::find_lively;
