//! What the rule picker has worked out beside the window: its films and its surprises.

use std::sync::Arc;

use super::{Finished, Tasks, problem};
use crate::{
    app::Command,
    engine::Device,
    gallery::{self, Recipe},
    rule::{Family, Rule},
};

impl Tasks {
    pub fn film_rules(&self, rules: Vec<Rule>, cpu: Arc<dyn Device>) {
        self.spawn(move |tell| {
            for rule in rules {
                match Recipe::for_rule(rule).film(cpu.as_ref()) {
                    Ok(frames) => tell(Command::Filmed(rule, frames.into())),
                    Err(error) => log::warn!("{rule} has no film: {error}"),
                }
            }
            Finished::Nothing
        });
    }

    pub fn cancel_surprise(&mut self) {
        std::mem::take(&mut self.surprise).cancel();
    }

    /// A search that is still going is given up.
    pub fn find_surprise(&mut self, family: Family, seed: u32, cpu: Arc<dyn Device>) {
        self.cancel_surprise();
        let token = self.surprise.clone();
        self.spawn(move |tell| match gallery::find_lively(family, seed, cpu.as_ref(), &token) {
            Ok(rule) => Finished::Command(Command::Surprised(seed, rule)),
            Err(error) => {
                tell(Command::Surprised(seed, None));
                Finished::Command(problem(format!("the search for a rule failed: {error}")))
            }
        });
    }
}
