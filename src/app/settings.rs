//! The choices that outlast a run of the program. Their field names are part of the settings file's format.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{catalog::CHALLENGES, document::Speed, render::Theme, rule::Rule, world::SoupSymmetry};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PreviewStyle {
    #[default]
    Rings,
    Counters,
}

/// How a challenge was solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Unaided,
    /// After the second hint had laid out an answer.
    WithAnswer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    #[serde(rename = "calm")]
    pub reduce_flicker: bool,
    pub sound: bool,
    pub speed: Speed,
    pub preview: bool,
    pub preview_style: PreviewStyle,
    pub neighbour_counts: bool,
    /// The share of a new soup's cells that are alive, in percent.
    pub density: f64,
    /// With either mark.
    pub solved_challenges: BTreeSet<u32>,
    /// Those of them that have only been solved with the answer shown.
    pub solved_with_answer: BTreeSet<u32>,
    /// The challenges whose present try has had the answer shown.
    pub answers_shown: BTreeSet<u32>,
    /// These two are what the Lab searched last.
    pub lab_rule: String,
    pub lab_symmetry: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            reduce_flicker: false,
            sound: false,
            speed: Speed::NORMAL,
            preview: false,
            preview_style: PreviewStyle::default(),
            neighbour_counts: false,
            density: 35.0,
            solved_challenges: BTreeSet::new(),
            solved_with_answer: BTreeSet::new(),
            answers_shown: BTreeSet::new(),
            lab_rule: Rule::LIFE.to_string(),
            lab_symmetry: SoupSymmetry::NONE.to_string(),
        }
    }
}

impl Settings {
    pub fn first_unsolved(&self) -> u32 {
        let mut numbers = CHALLENGES.iter().map(|challenge| challenge.number);
        numbers.find(|number| !self.solved_challenges.contains(number)).unwrap_or(1)
    }

    pub fn mark(&self, challenge: u32) -> Option<Mark> {
        let mark = if self.solved_with_answer.contains(&challenge) { Mark::WithAnswer } else { Mark::Unaided };
        self.solved_challenges.contains(&challenge).then_some(mark)
    }

    /// A full mark is never taken away.
    pub(super) fn mark_solved(&mut self, challenge: u32) {
        if self.answers_shown.contains(&challenge) && self.mark(challenge) != Some(Mark::Unaided) {
            self.solved_with_answer.insert(challenge);
        } else {
            self.solved_with_answer.remove(&challenge);
        }
        self.solved_challenges.insert(challenge);
    }

    pub(super) fn forget_challenges(&mut self) {
        self.solved_challenges.clear();
        self.solved_with_answer.clear();
        self.answers_shown.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Theme;

    #[test]
    fn the_settings_of_format_1_open_whole() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("settings.json"), include_str!("../../tests/fixtures/saves/settings-1.json"))
            .unwrap();
        let expected = Settings {
            theme: Theme::Light,
            reduce_flicker: false,
            sound: true,
            speed: Speed::PerSecond(20.0),
            preview: true,
            preview_style: PreviewStyle::Counters,
            neighbour_counts: true,
            density: 42.0,
            solved_challenges: [1, 4, 9].into(),
            solved_with_answer: BTreeSet::new(),
            answers_shown: BTreeSet::new(),
            lab_rule: "B3/S23".to_owned(),
            lab_symmetry: "C1".to_owned(),
        };
        assert_eq!(crate::platform::load_settings(folder.path()), (expected, None));
    }

    #[test]
    fn a_reader_that_knows_one_mark_finds_every_solved_challenge() {
        let mut settings = Settings { answers_shown: [2].into(), ..Settings::default() };
        settings.mark_solved(1);
        settings.mark_solved(2);
        assert_eq!(serde_json::to_value(&settings).unwrap()["solved_challenges"], serde_json::json!([1, 2]));
    }
}
