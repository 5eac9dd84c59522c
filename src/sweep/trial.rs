//! One run of a sweep, stepped just as `petri run` would step it.

use std::sync::Arc;

use super::{Row, Settings, Until};
use crate::{
    cancel::CancelToken,
    count::Count,
    engine::{Device, PlaneDevice, Result},
    run::{
        Outcome, Rest, Run,
        leap::{self, Travelled},
        plane::Search,
    },
    world::{Bounds, PlaneSnapshot, Soup, World},
};

pub enum Stepper {
    Board(Arc<dyn Device>, Bounds),
    Plane(PlaneDevice),
}

struct End {
    steps: Count,
    population: Count,
    outcome: Option<Outcome>,
}

impl Stepper {
    /// A run that is cancelled has no row, since it may be short of its end.
    pub fn run(&self, settings: &Settings, soup: Soup, token: &CancelToken) -> Result<Option<Row>> {
        let End { steps, population, outcome } = match self {
            Self::Board(device, bounds) => on_board(device.as_ref(), World::of_soup(soup, *bounds), settings, token)?,
            Self::Plane(device) => on_plane(device, soup, settings, token)?,
        };
        let kind = outcome.as_ref().map(|outcome| outcome.kind);
        let period = outcome.and_then(|outcome| outcome.period);
        Ok((!token.is_cancelled()).then_some(Row { soup, generation: steps, population, kind, period }))
    }
}

fn on_board(device: &dyn Device, start: World, settings: &Settings, token: &CancelToken) -> Result<End> {
    let limit = settings.generations.as_ref().map(Count::saturating_u64);
    let mut engine = device.engine(&start, settings.rule)?;
    let Some(until) = settings.until else {
        let steps = leap::travel(engine.as_mut(), Travelled::default(), limit.unwrap_or(0), token)?.steps;
        return Ok(End { steps: steps.into(), population: engine.digest()?.population.into(), outcome: None });
    };
    let mut run = Run::new(engine, start);
    let rest = match until {
        Until::Settled => run.until_settled(limit, token)?.map(Rest::Repeat),
        Until::Calm => run.until_calm(limit, token)?,
    };
    let population = run.world()?.population().into();
    Ok(End { steps: run.steps().into(), population, outcome: rest.map(|rest| rest.outcome(0)) })
}

fn on_plane(device: &PlaneDevice, soup: Soup, settings: &Settings, token: &CancelToken) -> Result<End> {
    let limit = settings.generations.clone().unwrap_or_else(Count::most);
    let start = PlaneSnapshot::of_soup(soup, settings.size, settings.rule)?.tree;
    let (mut engine, outcome) = if let Some(until) = settings.until {
        let mut search = Search::new(device, &start, settings.rule, token);
        let outcome = match until {
            Until::Settled => search.until_settled(&limit)?,
            Until::Calm => search.until_calm(&limit)?,
        };
        (search.engine, outcome)
    } else {
        let mut engine = device.engine(&start, settings.rule);
        engine.step_to(&limit, token)?;
        (engine, None)
    };
    Ok(End { steps: engine.steps().clone(), population: engine.population()?, outcome })
}
