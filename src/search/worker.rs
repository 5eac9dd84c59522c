//! One thread of a search. It keeps several soups going at once, and counts those that the GPU has settled too.

use std::{
    ops::Range,
    sync::{atomic::Ordering::Relaxed, mpsc::Sender},
    time::{Duration, Instant},
};

use super::{
    culture::{Culture, Progress},
    dispatch::{Counted, Dispatch, Message, Traveller},
    naturalist::Naturalist,
    plane::{OpenSpace, Remains},
    soups::Ladle,
};
use crate::{
    cancel::CancelToken,
    engine::{
        Result,
        gpu::GpuRooms,
        rooms::{PASS_GENERATIONS, Room, Tape},
    },
};

/// Enough to make a long tape, and few enough to stay in the fastest cache.
const ROOMS: usize = 6;
const SOUPS_AT_A_TIME: usize = 16;
/// Results are sent on after this many soups, or this long.
const MOST_UNSENT: usize = 128;
const LONGEST_UNSENT: Duration = Duration::from_millis(20);
/// A soup that is still changing by then may have a period that the GPU cannot see.
const MOST_GPU_GENERATIONS: u64 = 16_384;
pub const IDLE_NAP: Duration = Duration::from_micros(250);

/// What a worker works with.
pub struct Tools {
    pub ladle: Ladle,
    pub tape: Tape,
    pub naturalist: Naturalist,
    pub open_space: OpenSpace,
}

pub struct Worker<'a> {
    tools: Tools,
    dispatch: &'a Dispatch,
    messages: &'a Sender<Message>,
    token: &'a CancelToken,
    /// The first ones are those of the cultures, in the same order.
    rooms: Vec<Room>,
    cultures: Vec<Culture>,
    claimed: Range<u64>,
    arrivals: Vec<Traveller>,
    unsent: Vec<Counted>,
    last_sent: Instant,
}

impl<'a> Worker<'a> {
    pub fn new(tools: Tools, dispatch: &'a Dispatch, messages: &'a Sender<Message>, token: &'a CancelToken) -> Self {
        Self {
            tools,
            dispatch,
            messages,
            token,
            rooms: std::iter::repeat_with(Room::new).take(ROOMS).collect(),
            cultures: Vec::new(),
            claimed: 0..0,
            arrivals: Vec::new(),
            unsent: Vec::new(),
            last_sent: Instant::now(),
        }
    }

    /// Until the token is cancelled.
    pub fn run(mut self) -> Result<()> {
        while !self.token.is_cancelled() {
            while self.cultures.len() < ROOMS && self.take_in()? {}
            if self.cultures.is_empty() {
                self.send();
                std::thread::sleep(IDLE_NAP);
            }
            self.tools.tape.pass(&mut self.rooms[..self.cultures.len()]);
            for index in (0..self.cultures.len()).rev() {
                self.cultures[index].generation += PASS_GENERATIONS;
                if self.cultures[index].needs_care(&self.rooms[index]) {
                    self.tend(index)?;
                }
            }
        }
        self.send();
        Ok(())
    }

    /// Says whether there was a soup to take in. It may have left again already.
    fn take_in(&mut self) -> Result<bool> {
        if self.arrivals.is_empty() && self.claimed.is_empty() {
            self.arrivals = self.dispatch.for_cpu.take(SOUPS_AT_A_TIME);
            if self.arrivals.is_empty() && self.dispatch.cpu_starts_soups.load(Relaxed) {
                self.claimed = self.dispatch.claim(SOUPS_AT_A_TIME);
            }
        }
        if let Some(number) = self.claimed.next() {
            self.rooms[self.cultures.len()].fill(self.tools.ladle.swatches(number));
            self.cultures.push(Culture::new(number));
            return Ok(true);
        }
        let Some(Traveller { mut culture, cells, may_return }) = self.arrivals.pop() else { return Ok(false) };
        let room = &mut self.rooms[self.cultures.len()];
        room.fill(cells);
        if may_return
            && culture.generation < MOST_GPU_GENERATIONS
            && self.dispatch.gpu_works.load(Relaxed)
            && culture.prepare_for(GpuRooms::SPACE, room, &mut self.tools.naturalist)
        {
            let cells = room.swatches(GpuRooms::SWATCH_LEFT, GpuRooms::SWATCH_WIDTH);
            self.dispatch.for_gpu.lock().push_back(Traveller { culture, cells, may_return });
            return Ok(true);
        }
        self.cultures.push(culture);
        self.tend(self.cultures.len() - 1)?;
        Ok(true)
    }

    fn tend(&mut self, index: usize) -> Result<()> {
        let Tools { tape, naturalist, .. } = &mut self.tools;
        let culture = &mut self.cultures[index];
        let number = culture.number;
        let counted = match culture.tend(&mut self.rooms[index], tape, naturalist)? {
            Progress::Unfinished => return Ok(()),
            Progress::Settled(kinds) => Some(Counted::new(number, Some(culture.generation), kinds)),
            Progress::Outgrown => self.settle_on_plane(number)?,
        };
        self.cultures.swap_remove(index);
        self.rooms.swap(index, self.cultures.len());
        self.unsent.extend(counted);
        if self.unsent.len() >= MOST_UNSENT || self.last_sent.elapsed() >= LONGEST_UNSENT {
            self.send();
        }
        Ok(())
    }

    /// There is nothing if it is cancelled.
    fn settle_on_plane(&mut self, number: u64) -> Result<Option<Counted>> {
        self.send();
        let Tools { open_space, naturalist, .. } = &mut self.tools;
        let started = Instant::now();
        let Remains { settled_by, kinds } = open_space.settle(number, naturalist, self.token)?;
        log::debug!("soup {number} took {:.1?} on the plane, and had settled by {settled_by:?}", started.elapsed());
        Ok((!self.token.is_cancelled()).then(|| Counted::new(number, settled_by, kinds)))
    }

    fn send(&mut self) {
        if !self.unsent.is_empty() {
            // With nobody to take them, the search has been dropped.
            self.messages.send(Message::Counted(std::mem::take(&mut self.unsent))).ok();
        }
        self.last_sent = Instant::now();
    }
}
