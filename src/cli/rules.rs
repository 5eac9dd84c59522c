//! `petri rules`

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::{Answer, output::Output};
use crate::rule::NAMED_RULES;

#[derive(Serialize)]
struct Listed {
    name: &'static str,
    rule: String,
    family: &'static str,
    states: u16,
    description: &'static str,
}

#[derive(Serialize)]
struct Names {
    rules: Vec<Listed>,
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for family in self.rules.chunk_by(|a, b| a.family == b.family) {
            writeln!(f, "{}", family[0].family)?;
            let width = family.iter().map(|listed| listed.rule.len()).max().unwrap_or(0);
            for Listed { name, rule, description, .. } in family {
                writeln!(f, "  {name:<18}  {rule:<width$}  {description}")?;
            }
        }
        Ok(())
    }
}

pub fn run(output: Output) -> Result<Answer> {
    let rules = NAMED_RULES.iter().map(|named| Listed {
        name: named.name,
        rule: named.rule.to_string(),
        family: named.rule.family().title(),
        states: named.rule.states(),
        description: named.description,
    });
    output.print(&Names { rules: rules.collect() })?;
    Ok(Answer::Yes)
}
