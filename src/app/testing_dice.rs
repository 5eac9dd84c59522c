//! Seeded, random commands.

use std::sync::LazyLock;

use super::{
    Beginning,
    Command::{self, *},
    Panel, ScreenPoint,
    question::Question,
    tool::Tool,
};
use crate::{
    catalog::LIBRARY,
    document::{Mirror, Transform},
    engine::EngineKind,
    rule::{NAMED_RULES, Rule, tests::rules_of_every_family},
    world::{Edges, Size, Soup, mix},
};

pub struct Dice(pub u32);

impl Dice {
    pub fn roll(&mut self, sides: usize) -> usize {
        self.0 += 1;
        mix(self.0) as usize % sides
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.roll(choices.len())].clone()
    }

    fn point(&mut self) -> ScreenPoint {
        ScreenPoint::new(self.roll(900) as f64 - 50.0, self.roll(700) as f64 - 50.0)
    }

    /// Life comes up often, since some things are only done under it. The reference step is too slow for long ranges.
    fn rule(&mut self) -> Rule {
        static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
            let named = NAMED_RULES.iter().map(|named| named.rule).filter(|rule| rule.range() == 1);
            named.chain((0..3).flat_map(rules_of_every_family)).collect()
        });
        if self.roll(4) == 0 { Rule::LIFE } else { self.pick(&RULES) }
    }

    pub fn edit(&mut self) -> Command {
        let rule = self.rule();
        let edges = self.pick(&[Edges::Wrap, Edges::Dead]);
        let choices = [
            Press(self.point()),
            Press(self.point()),
            Command::Point(Some(self.point())),
            Command::Point(Some(self.point())),
            Release,
            CancelPress,
            SetTool(self.pick(&[Tool::Pen, Tool::Eraser, Tool::Line, Tool::Select, Tool::Select, Tool::Hand])),
            SetBrush(self.pick(&[1, 1, 2, 9])),
            SetPenState(self.pick(&[1, 1, 2, 3, 200])),
            SetMirror(self.pick(&[Mirror::Off, Mirror::Two, Mirror::Four, Mirror::Eight])),
            Command::Transform(self.pick(&[Transform::Rotate, Transform::FlipAcross, Transform::FlipDown])),
            self.pick(&[SelectAll, Cut, Delete, ClearBoard, MoveSelection, FillRandomly(Soup::half(3))]),
            Pick(&LIBRARY[self.roll(LIBRARY.len())]),
            Place,
            Answer(self.roll(2) == 0),
            Resize(Size::new(3 + self.roll(70) as u32, 3 + self.roll(70) as u32)),
            SetRule(rule),
            SetEdges(edges),
            self.pick(&[Step, Step, StepBack, Rewind, Undo, Redo]),
        ];
        self.pick(&choices)
    }

    pub fn anything(&mut self) -> Command {
        let point = self.point();
        let choices = [
            self.edit(),
            self.edit(),
            self.edit(),
            self.pick(&[
                PlayOrPause,
                NextSpeed,
                ToggleMax,
                ScaleSpeed(2.0),
                ScaleSpeed(0.5),
                TogglePreview,
                GoTo(77.into()),
            ]),
            Arrow(self.roll(21) as i64 - 10, self.roll(21) as i64 - 10),
            self.pick(&[
                Enter,
                Escape,
                Fit,
                Copy,
                Zoom(9.0, None),
                Zoom(0.01, None),
                Pan(1e9, -3.0),
                Command::Point(None),
            ]),
            self.pick(&[
                Challenge(None),
                Challenge(None),
                Challenge(Some(3)),
                Challenge(Some(8)),
                Check,
                Hint,
                EditAgain,
            ]),
            self.pick(&[
                Begin(Beginning::Gun, None),
                Begin(Beginning::Random(Soup::half(1)), None),
                BeginSuitableSoup(1),
                ShowStart,
                TogglePanel(Panel::Rules),
                TogglePanel(Panel::Help),
                TogglePanel(Panel::Census),
            ]),
            self.pick(&[
                Paste,
                Paste,
                Duel(true),
                Duel(false),
                FlipOneSide(0, point),
                UseEngine(EngineKind::Gpu),
                UseEngine(EngineKind::Cpu),
                Ask(Question::ResetChallenges),
                RemoveEdges,
            ]),
        ];
        self.pick(&choices)
    }
}
