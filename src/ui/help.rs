//! The help panel.

use egui::{Align, Layout, Ui};

use super::{
    actions::GROUPS,
    rule_picker,
    widgets::{choice, section},
};
use crate::rule::Rule;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Topic {
    #[default]
    Rules,
    Try,
    Keys,
    History,
}

/// Headings with their paragraphs.
type Page = &'static [(&'static str, &'static str)];

const RULES: Page = &[
    (
        "A world of cells",
        "Every square is a cell, and it is either alive or empty. Its neighbours are the eight squares that touch \
         it. At each step all the cells change at once, and the new board is the next generation.",
    ),
    ("Birth", "An empty cell with exactly three live neighbours comes alive."),
    ("Survival", "A live cell with two or three live neighbours stays alive."),
    ("Death", "With fewer than two it dies of underpopulation. With more than three it dies of overcrowding."),
    (
        "See it for yourself",
        "Click on the board to draw a few cells, and turn on Preview next gen. A green ring marks a birth, and a \
         red cross marks a death. Point at a cell to learn why. Then press Step.",
    ),
    (
        "Other rules",
        "That is Conway's rule, written B3/S23: born with 3, survives with 2 or 3. The rule picker, which is the hexagon on the toolbar, has many more. \
         In some a cell has six neighbours, or hundreds. In others it fades through more colours before it is gone, \
         and a swatch among the tools picks the colour to draw.",
    ),
    (
        "Nothing gets lost",
        "Petri saves as you go, and Undo takes back any edit. The start screen lists your recent boards.",
    ),
];

const TRY: Page = &[
    (
        "Lines of each length",
        "Draw a row of three and press Play. Then try four, five, six, seven and ten. One of them vanishes, and \
         one takes 15 generations to come round. Can you guess which?",
    ),
    (
        "Mirror drawings",
        "Choose the mirror on the left, pick 8-fold, and scribble. What starts symmetrical stays symmetrical for \
         ever.",
    ),
    (
        "Crashes",
        "Take two gliders from the pattern library and rotate one so that they fly at each other. Move one by a \
         single cell, and the wreck is quite different.",
    ),
    (
        "Watch a soup settle",
        "In Settings, press Random. The boiling dies down, and the same few shapes are left every time. Find them \
         in the library. Which is the commonest?",
    ),
    (
        "Your name in lights",
        "Choose Write words in the menu, place your name, and watch it crumble. Then go back to gen 0, choose Add \
         this view to a show, and put it on a big screen.",
    ),
    (
        "Hunt for rare things",
        "The Lab, on the start screen, runs thousands of soups a second and counts what they leave. Click one of the \
         rarest finds to see the soup that made it.",
    ),
    (
        "Go a long way",
        "In Settings, choose No edges and the Gosper glider gun. Play, and press 6: the run keeps doubling its speed, \
         and the camera pulls back to keep up.",
    ),
    (
        "Other worlds",
        "Open the rule picker, pick one, and start a soup that suits it. Maze builds corridors, Seeds explodes, and Star Wars \
         sends out fleets. Surprise me finds a rule that perhaps nobody has seen before.",
    ),
];

const HISTORY: Page = &[
    (
        "A game with no players",
        "The mathematician John Conway and his friends in Cambridge tried rule after rule, by hand, with counters \
         on a Go board. They wanted one that was simple, yet impossible to predict.",
    ),
    (
        "1970",
        "Martin Gardner described Life in his column in Scientific American that October, and people everywhere \
         began to borrow computer time to play it.",
    ),
    (
        "The fifty-dollar gun",
        "Conway offered a prize for a pattern that grows for ever. Within weeks Bill Gosper's group at MIT won it \
         with the glider gun, which is in the library.",
    ),
    (
        "Still going",
        "Streams of gliders can carry signals, so Life can do whatever a computer can. People have built clocks \
         and calculators in it, and they still find new spaceships.",
    ),
];

/// The keys and gestures that are not in the list of actions.
const BOARD_KEYS: [(&str, &str); 8] = [
    ("Move the cursor or pattern", "Arrows"),
    ("Move ten cells", "Ctrl+arrows"),
    ("Flip the cell, or place", "Enter"),
    ("Pan", "Shift+arrows, right drag"),
    ("Zoom", "Wheel, pinch"),
    ("Go to the next button", "Tab"),
    ("Cancel, or back to the board", "Escape"),
    ("Scroll this help", "Page Down"),
];

#[derive(Default)]
pub struct Help {
    topic: Topic,
}

impl Help {
    pub fn show(&mut self, ui: &mut Ui, rule: Rule) {
        let topics =
            [(Topic::Rules, "Rules"), (Topic::Try, "Try this"), (Topic::Keys, "Keys"), (Topic::History, "History")];
        self.topic = choice(ui, self.topic, &topics).unwrap_or(self.topic);
        let page = match self.topic {
            Topic::Rules => RULES,
            Topic::Try => TRY,
            Topic::History => HISTORY,
            Topic::Keys => return keys(ui),
        };
        if rule != Rule::LIFE && self.topic != Topic::History {
            ui.label("This page is about Life. The board has another rule now:");
            rule_picker::describe(ui, rule);
        }
        for (heading, text) in page {
            section(ui, heading);
            ui.label(*text);
        }
    }
}

fn keys(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 18.0;
    let row = |ui: &mut Ui, what: &str, key: &str| {
        ui.horizontal(|ui| {
            ui.label(what.trim_end_matches('…'));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.weak(key));
        });
    };
    section(ui, "On the board");
    BOARD_KEYS.iter().for_each(|(what, key)| row(ui, what, key));
    for (heading, actions) in GROUPS {
        section(ui, heading);
        actions
            .iter()
            .filter_map(|action| Some((action.label, action.key_text()?)))
            .for_each(|(what, key)| row(ui, what, &key));
    }
}
