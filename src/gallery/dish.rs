//! A small board for trying a rule out. Compiling an engine's circuit would take longer than the whole trial, so a
//! rule of the nearest cells is stepped straight from its table.

use crate::{
    engine::{Device, Engine, Result},
    rule::{Rule, Table, Transition},
    world::{Board, Cell, Edges, Region, Size, World},
};

pub enum Dish {
    Near(Box<ByTable>),
    Far(Box<dyn Engine>),
}

impl Dish {
    /// It starts at an even generation.
    pub fn new(cells: &Board, rule: Rule, edges: Edges, cpu: &dyn Device) -> Result<Self> {
        let Transition::Near(tables) = rule.transition() else {
            return Ok(Self::Far(cpu.engine(&World::new(cells.try_clone()?, edges), rule)?));
        };
        let size = cells.size();
        let rows = (0..size.height).map(|y| (0..size.width).map(|x| cells.state(Cell::new(x, y))).collect());
        Ok(Self::Near(Box::new(ByTable { tables, states: rule.states(), edges, size, rows: rows.collect() })))
    }

    /// Steps on, and gives the cells.
    pub fn after(&mut self, generations: u64) -> Result<Board> {
        match self {
            Self::Near(dish) => {
                (0..generations).for_each(|_| dish.step());
                dish.board()
            }
            Self::Far(engine) => {
                engine.step(generations)?;
                engine.read(Region::of(engine.bounds().size))
            }
        }
    }
}

pub struct ByTable {
    /// The next generation's is first.
    tables: [Table; 2],
    states: u16,
    edges: Edges,
    size: Size,
    rows: Vec<Vec<u8>>,
}

impl ByTable {
    /// For each cell, whether its left neighbour, itself and its right neighbour fire, as bits 2, 1 and 0.
    fn triples(&self, row: &[u8]) -> Vec<u16> {
        let beyond = |cell: Option<&u8>| cell.copied().filter(|_| self.edges == Edges::Wrap).unwrap_or(0);
        let framed = [&[beyond(row.last())], row, &[beyond(row.first())]].concat();
        let fires = |state: u8| u16::from(state == 1);
        framed.windows(3).map(|three| fires(three[0]) << 2 | fires(three[1]) << 1 | fires(three[2])).collect()
    }

    fn step(&mut self) {
        let triples: Vec<Vec<u16>> = self.rows.iter().map(|row| self.triples(row)).collect();
        let blank = vec![0; self.size.width as usize];
        let wraps = self.edges == Edges::Wrap;
        for (y, row) in self.rows.iter_mut().enumerate() {
            let above = triples[..y].last().or(triples.last().filter(|_| wraps)).unwrap_or(&blank);
            let below = triples.get(y + 1).or(triples.first().filter(|_| wraps)).unwrap_or(&blank);
            for (((state, above), level), below) in row.iter_mut().zip(above).zip(&triples[y]).zip(below) {
                let lives = self.tables[0].get(above << 6 | level << 3 | below) & (*state <= 1);
                let fades = (*state != 0) & (u16::from(*state) + 1 < self.states);
                let faded = state.wrapping_add(1) * u8::from(fades);
                *state = if lives { 1 } else { faded };
            }
        }
        self.tables.reverse();
    }

    fn board(&self) -> Result<Board> {
        let mut board = Board::new(self.size)?;
        for (y, row) in (0..).zip(&self.rows) {
            for (x, &state) in (0..).zip(row).filter(|(_, state)| **state != 0) {
                board.set_state(Cell::new(x, y), state)?;
            }
        }
        Ok(board)
    }
}
