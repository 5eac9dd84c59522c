//! An app wired to a real document, with a made-up clock, and answers that come only when a test lets them.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

pub use super::testing_dice::Dice;
use super::{App, Command, ScreenPoint, Settings, effect::Effect};
use crate::{
    cancel::CancelToken,
    document::{Document, Request, testing::devices},
    engine::{Cpu, Devices, EngineKind, gpu::tests::test_gpu},
    world::{Board, Moment, Size, Snapshot},
};

pub struct Rig {
    pub app: App,
    pub document: Document,
    /// The effects that were not for the document.
    pub effects: Vec<Effect>,
    pub unanswered: VecDeque<Request>,
    now: Instant,
}

impl Rig {
    pub fn on(engine: EngineKind, board: Board) -> Self {
        Self::resuming(engine, Snapshot::of_board(board, 0))
    }

    pub fn resuming(engine: EngineKind, snapshot: impl Into<Moment>) -> Self {
        let devices = match engine {
            EngineKind::Gpu => devices(test_gpu(), false),
            EngineKind::Cpu => Devices::only(Cpu::new(Some(1)).unwrap()),
        };
        Self::among(devices, snapshot)
    }

    pub fn among(devices: Devices, snapshot: impl Into<Moment>) -> Self {
        let settings = Settings::default();
        let mut document = Document::new(devices, snapshot, settings.speed).unwrap();
        let app = App::new(document.status().unwrap(), settings, false);
        Self { app, document, effects: Vec::new(), unanswered: VecDeque::new(), now: Instant::now() }
    }

    pub fn with(picture: &str, side: u32) -> Self {
        Self::on(EngineKind::Cpu, Board::drawn(picture).centred_on(Size::square(side)))
    }

    /// Gives a command, and leaves its requests waiting.
    pub fn queue(&mut self, command: Command) {
        self.app.command(command);
        self.collect();
    }

    fn collect(&mut self) {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Send(request) => self.unanswered.push_back(request),
                other => self.effects.push(other),
            }
        }
    }

    /// Lets the document handle up to `count` requests and do one slice of work, and reports back.
    pub fn answer(&mut self, count: usize) -> Option<Instant> {
        self.collect();
        for request in self.unanswered.drain(..count.min(self.unanswered.len())) {
            self.document.handle(request, self.now);
        }
        let next = self.document.tick(self.now);
        self.app.report(self.document.status().unwrap(), self.document.take_events());
        self.collect();
        next
    }

    /// Lets `seconds` pass, with each slice of work taking a millisecond.
    pub fn wait(&mut self, seconds: f64) {
        let end = self.now + Duration::from_secs_f64(seconds);
        loop {
            let next = self.answer(usize::MAX).map(|next| next.max(self.now + Duration::from_millis(1)));
            match next.filter(|&next| next <= end || self.app.status.is_seeking()) {
                _ if !self.unanswered.is_empty() => {}
                Some(next) => self.now = next,
                None => return self.now = end.max(self.now),
            }
        }
    }

    pub fn run(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.queue(command);
            self.wait(0.0);
        }
    }

    /// Takes the census that was last asked for, and returns its answer without giving it.
    pub fn take_census(&mut self) -> Command {
        let asked = self.effects.iter().rposition(|effect| matches!(effect, Effect::TakeCensus(..)));
        let Some(Effect::TakeCensus(ticket, snapshot)) = asked.map(|index| self.effects.remove(index)) else {
            panic!("no census was asked for")
        };
        let census = crate::census::of(&snapshot, &Cpu::new(Some(1)).unwrap(), &CancelToken::never());
        Command::Counted(ticket, census.unwrap().map(Arc::new))
    }

    pub fn answer_census(&mut self) {
        let answer = self.take_census();
        self.run([answer]);
    }

    pub fn point(&self, (x, y): (u32, u32)) -> ScreenPoint {
        self.app.camera.point_of((f64::from(x) + 0.5, f64::from(y) + 0.5))
    }

    pub fn drag(&mut self, from: (u32, u32), to: (u32, u32)) {
        self.run([Command::Press(self.point(from)), Command::Point(Some(self.point(to))), Command::Release]);
    }

    pub fn board(&mut self) -> Board {
        self.document.snapshot().unwrap().on_board().board()
    }

    /// The live cells in their own box.
    pub fn shape(&mut self) -> Board {
        let board = self.board();
        board.cropped(board.bounding_box().unwrap_or_default()).unwrap()
    }

    pub fn counters(&self) -> (u64, u64) {
        (self.app.status.generation.saturating_u64(), self.app.status.population.saturating_u64())
    }
}
