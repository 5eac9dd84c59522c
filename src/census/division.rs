//! Divides a few pieces into as many sets as possible that each run alone.

/// Every subset of the pieces is tried, so something in more pieces than this stays whole.
pub const MAX_PIECES: usize = 12;

/// A subset has a bit for each piece. There is nothing if they cannot be divided.
pub fn finest_division(pieces: usize, runs_alone: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
    let all = (1 << pieces) - 1;
    let independent: Vec<usize> = (1..all).filter(|&subset| runs_alone(subset)).collect();

    // For each subset, its finest division into independent ones, if it has any.
    let mut finest: Vec<Option<Vec<usize>>> = vec![Some(Vec::new())];
    for subset in 1..=all {
        let firsts = independent.iter().filter(|&&first| first & !subset == 0);
        let divisions = firsts.filter_map(|&first| Some((first, finest[subset ^ first].as_ref()?)));
        let best = divisions.max_by_key(|(_, others)| others.len());
        finest.push(best.map(|(first, others)| [&[first], &others[..]].concat()));
    }
    finest.pop().flatten()
}
