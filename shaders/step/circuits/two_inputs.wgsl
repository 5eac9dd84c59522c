// Life in the fewest gates of two inputs that we found, for Intel, Apple and software drivers: 12 a word.
// The lines that use only `a` and `b` serve two words.

fn sum_of(a: vec4u, b: vec4u, c: vec4u) -> Sum {
    let differ = a ^ b;
    return Sum(differ ^ c, (differ & c) | (a & b));
}

fn conway(a: Sum, b: Sum, third: Sum, alive: vec4u) -> vec4u {
    let ones_differ = a.ones ^ b.ones;
    let twos_differ = a.twos ^ b.twos;
    let both_twos = a.twos & b.twos;
    let crowded = a.ones ^ twos_differ;

    let odd = ones_differ ^ third.ones;
    let mixed = ones_differ | (third.ones ^ a.ones);
    // Of the totals 0 to 9, only 3 and 4 pass both of these tests.
    let fails_first = third.twos ^ twos_differ ^ mixed;
    let passes_second = (mixed | crowded) ^ both_twos;
    return (alive | odd) & passes_second & ~fails_first;
}
