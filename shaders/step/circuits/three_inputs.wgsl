// Life in the fewest gates of any three inputs that we found, for NVIDIA: 5.5 a word. Each line is one gate, and
// those that use only `a` and `b` serve two words. The gates came out of a search, and mean little on their own.

// The plain form has parts that two sums share, and for those the compiler spends a third gate.
fn sum_of(a: vec4u, b: vec4u, c: vec4u) -> Sum {
    let ones = a ^ c ^ b;
    return Sum(ones, (a & c) | ((a | c) & ~ones));
}

fn conway(a: Sum, b: Sum, third: Sum, alive: vec4u) -> vec4u {
    let pair_high = (a.twos & b.ones) | (b.twos & (a.twos | b.ones));
    let pair_middle = b.twos ^ (a.twos ^ pair_high);
    let pair_low = (a.ones ^ b.ones) | (a.ones ^ ~pair_middle);

    let with_ones = ~third.ones ^ (pair_low & (third.ones ^ pair_middle));
    let three_or_four = third.twos ^ (~pair_high ^ (with_ones | (third.twos & pair_high)));
    let odd = a.ones ^ (third.ones ^ b.ones);
    return three_or_four & (alive | odd);
}
