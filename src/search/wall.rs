//! A few soups that settle slowly enough to be watched.

use super::{
    culture::{Culture, Progress},
    kinds::Kinds,
    naturalist::Naturalist,
    soups::{Ladle, Series},
};
use crate::{
    engine::{
        Cpu,
        rooms::{PASS_GENERATIONS, Room, Tape},
    },
    rule::Table,
    world::{Board, OutOfMemory, Point, Size, or_bits},
};

/// Of the square around a soup that is shown.
const SIDE: usize = 96;
/// The passes for which a soup stays up after it has settled.
const LINGERING_PASSES: u32 = 30;
/// One that is still going by then makes way for another.
const MOST_GENERATIONS: u64 = 4000;

/// One place on the wall, at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dish {
    pub soup: u64,
    pub generation: u64,
    pub cells: Board,
    /// How many it left, once it has settled.
    pub objects: Option<usize>,
}

struct Place {
    culture: Culture,
    objects: Option<usize>,
    /// Until the next soup takes its place.
    passes_left: Option<u32>,
}

pub struct Wall {
    ladle: Ladle,
    /// Of the square that is shown.
    corner: Point,
    tape: Tape,
    naturalist: Naturalist,
    rooms: Vec<Room>,
    places: Vec<Place>,
    next_soup: u64,
}

impl Wall {
    pub fn new(series: &Series, tables: [Table; 2], cpu: &Cpu, dishes: usize) -> Self {
        let vacant = || Place { culture: Culture::default(), objects: None, passes_left: Some(0) };
        Self {
            tape: Tape::new(cpu, series.rule, tables),
            naturalist: Naturalist::new(series.rule, tables, Kinds::default()).trying_every_shape(),
            rooms: std::iter::repeat_with(Room::new).take(dishes).collect(),
            places: std::iter::repeat_with(vacant).take(dishes).collect(),
            next_soup: 0,
            ladle: series.ladle(),
            corner: series.region().middle() - Point::new(SIDE as i64 / 2, SIDE as i64 / 2),
        }
    }

    /// Takes one pass. A place that falls vacant gets a soup from `newest` on, and shows it unstepped first.
    pub fn advance(&mut self, newest: u64) -> Result<Vec<Dish>, OutOfMemory> {
        self.next_soup = self.next_soup.max(newest);
        for (place, room) in self.places.iter_mut().zip(&mut self.rooms) {
            match &mut place.passes_left {
                Some(0) => {
                    room.fill(self.ladle.swatches(self.next_soup));
                    *place = Place { culture: Culture::new(self.next_soup), objects: None, passes_left: None };
                    self.next_soup = self.next_soup.wrapping_add(1);
                }
                Some(passes) => *passes -= 1,
                None => {
                    self.tape.pass(std::slice::from_mut(room));
                    place.culture.generation += PASS_GENERATIONS;
                    place.tend(room, &mut self.tape, &mut self.naturalist)?;
                }
            }
        }
        let dish = |(place, room): (&Place, &Room)| {
            let Culture { number, generation, .. } = place.culture;
            Ok(Dish { soup: number, generation, cells: self.picture(room)?, objects: place.objects })
        };
        self.places.iter().zip(&self.rooms).map(dish).collect()
    }

    fn picture(&self, room: &Room) -> Result<Board, OutOfMemory> {
        let lefts = (0..SIDE as i64).step_by(u32::BITS as usize);
        let columns: Vec<(i64, [u32; SIDE])> = lefts.map(|x| (x, room.read(self.corner + Point::new(x, 0)))).collect();
        Board::from_rows(Size::square(SIDE as u32), |y, row| {
            columns.iter().for_each(|(x, rows)| or_bits(row, *x, rows[y as usize].into()));
        })
    }
}

impl Place {
    fn tend(&mut self, room: &mut Room, tape: &mut Tape, naturalist: &mut Naturalist) -> Result<(), OutOfMemory> {
        if self.culture.needs_care(room) {
            match self.culture.tend(room, tape, naturalist)? {
                Progress::Unfinished if self.culture.generation < MOST_GENERATIONS => return Ok(()),
                Progress::Settled(kinds) => self.objects = Some(kinds.len()),
                Progress::Unfinished | Progress::Outgrown => {}
            }
            self.passes_left = Some(LINGERING_PASSES);
        }
        Ok(())
    }
}
