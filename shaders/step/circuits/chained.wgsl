// Life for AMD, whose gates of three inputs are chains of two: a ^ b ^ c, a | b | c and (a & b) | c. It takes 8.5
// a word. Inverses are costly there, and its only one is in the lines that use only `a` and `b`, which serve two words.

fn sum_of(a: vec4u, b: vec4u, c: vec4u) -> Sum {
    let differ = a ^ b;
    return Sum(differ ^ c, (differ & c) | (a & b));
}

fn conway(a: Sum, b: Sum, third: Sum, alive: vec4u) -> vec4u {
    let carry = a.ones & b.ones;
    let pair_twos = b.twos ^ (a.twos ^ carry);
    let pair_fours = (b.twos & ~pair_twos) | (a.twos & carry);
    let pair_is_six = pair_twos & pair_fours;

    let odd = a.ones ^ (third.ones ^ b.ones);
    let rounds_up = odd | (third.ones | pair_is_six);
    let twos_left = pair_twos ^ (third.twos ^ rounds_up);
    let dies = twos_left | (pair_fours & rounds_up);
    return dies ^ (odd | (alive | dies));
}
