//! Adds soups to the findings in the order of their numbers, whatever order they are finished in.

use std::{cmp::Reverse, collections::VecDeque, sync::Arc};

use super::{
    dispatch::Counted,
    findings::{Findings, LONGEST_LIVES, Life, SAMPLE_SOUPS, Tally, keep_longest},
    kinds::Kinds,
};
use crate::engine::Result;

/// One soup, as it goes into the findings.
pub struct Entry<'a> {
    pub number: u64,
    counted: &'a Counted,
    ledger: &'a Ledger,
}

impl Entry<'_> {
    pub fn is_settled(&self) -> bool {
        self.counted.settled_by.is_some()
    }

    /// Each code once, with how many the soup has.
    pub fn objects(&self) -> impl Iterator<Item = (&str, u32)> {
        self.counted.objects.iter().map(|&(kind, count)| (&*self.ledger.codes[kind.index()], count))
    }

    /// The codes that no soup before it had.
    pub fn firsts(&self) -> impl Iterator<Item = &str> {
        let objects = self.counted.objects.iter();
        let firsts = objects.filter(|(kind, _)| self.ledger.tallies[kind.index()].0 == 0);
        firsts.map(|(kind, _)| &*self.ledger.codes[kind.index()])
    }
}

pub struct Ledger {
    /// But for its objects.
    findings: Findings,
    kinds: Kinds,
    /// These two go by each kind's index.
    codes: Vec<Arc<str>>,
    tallies: Vec<(u64, Vec<u64>)>,
    /// From the next soup on, those that are finished.
    waiting: VecDeque<Option<Counted>>,
    /// Soups that may be among the longest, each with a generation by which it had settled.
    contenders: Vec<Life>,
}

impl Ledger {
    pub fn new(mut findings: Findings, kinds: Kinds) -> Self {
        let mut tallies = Vec::new();
        for Tally { code, count, soups } in findings.objects.drain(..) {
            let index = kinds.of(&code).index();
            tallies.resize(tallies.len().max(index + 1), (0, Vec::new()));
            tallies[index] = (count, soups);
        }
        Self { findings, kinds, codes: Vec::new(), tallies, waiting: VecDeque::new(), contenders: Vec::new() }
    }

    pub fn next_soup(&self) -> u64 {
        self.findings.next_soup()
    }

    pub fn contenders(&self) -> usize {
        self.contenders.len()
    }

    /// `on_entry` sees each soup that can now be entered.
    pub fn receive(&mut self, finished: Vec<Counted>, mut on_entry: impl FnMut(Entry)) {
        self.kinds.add_new_codes_to(&mut self.codes);
        self.tallies.resize(self.codes.len(), (0, Vec::new()));
        for counted in finished {
            let place = (counted.number - self.next_soup()) as usize;
            self.waiting.resize_with(self.waiting.len().max(place + 1), || None);
            self.waiting[place] = Some(counted);
        }
        while let Some(counted) = self.waiting.pop_front_if(|first| first.is_some()).flatten() {
            on_entry(Entry { number: counted.number, counted: &counted, ledger: self });
            self.enter(counted);
        }
    }

    fn enter(&mut self, Counted { number, objects, settled_by }: Counted) {
        if let Some(last) = self.findings.ranges.last_mut() {
            last.end += 1;
        }

        for (kind, count) in objects {
            let (all, soups) = &mut self.tallies[kind.index()];
            *all = all.saturating_add(count.into());
            if soups.len() < SAMPLE_SOUPS {
                soups.push(number);
            }
        }
        let Some(generation) = settled_by else { return self.findings.unsettled.push(number) };
        let at_most = Life { soup: number, lifespan: generation };
        if self.would_be_among_longest(at_most) {
            self.contenders.push(at_most);
        }
    }

    fn would_be_among_longest(&self, life: Life) -> bool {
        let rank = |life: &Life| (life.lifespan, Reverse(life.soup));
        self.findings.longest.get(LONGEST_LIVES - 1).is_none_or(|last| rank(&life) > rank(last))
    }

    /// An exact lifespan takes a run of its own, so it is found for as few soups as possible, some at a time.
    pub fn rank_lives(&mut self, at_a_time: usize, lives_of: impl Fn(&[u64]) -> Result<Vec<Life>>) -> Result<()> {
        self.contenders.sort_unstable_by_key(|life| (life.lifespan, Reverse(life.soup)));
        loop {
            let best = self.contenders.iter().rev().take(at_a_time.min(LONGEST_LIVES));
            let soups: Vec<u64> =
                best.filter(|&&life| self.would_be_among_longest(life)).map(|life| life.soup).collect();
            if soups.is_empty() {
                self.contenders.clear();
                return Ok(());
            }
            self.findings.longest.extend(lives_of(&soups)?);
            keep_longest(&mut self.findings.longest);
            self.contenders.truncate(self.contenders.len() - soups.len());
        }
    }

    /// The longest lives are as they were last ranked.
    pub fn findings(&self, more_seconds: f64) -> Findings {
        let mut codes = self.codes.clone();
        self.kinds.add_new_codes_to(&mut codes);
        let tallies = codes.iter().zip(&self.tallies).filter(|(_, (count, _))| *count > 0);
        let objects =
            tallies.map(|(code, (count, soups))| Tally { code: code.to_string(), count: *count, soups: soups.clone() });
        let seconds = self.findings.seconds + more_seconds;
        Findings { objects: objects.collect(), seconds, ..self.findings.clone() }.tidied()
    }
}
