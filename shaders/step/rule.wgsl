// The next state of 128 cells, from three sums that together cover the nine cells round each.
//
// engine/gpu/kernel.rs supplies the constant IS_LIFE, `sum_of` and `conway` from one file in circuits/, and the rule
// as a function `fate` of the total's bits and the middle cell.

// For each place, how many of three cells are alive.
struct Sum {
    ones: vec4u,
    twos: vec4u,
}

fn next_state(a: Sum, b: Sum, third: Sum, alive: vec4u) -> vec4u {
    if IS_LIFE {
        return conway(a, b, third, alive);
    }
    let pair_ones = a.ones ^ b.ones;
    let pair_twos = sum_of(a.twos, b.twos, a.ones & b.ones);
    let all_twos = sum_of(pair_twos.ones, third.twos, pair_ones & third.ones);
    let fours = all_twos.twos ^ pair_twos.twos;
    let eights = all_twos.twos & pair_twos.twos;
    return fate(pair_ones ^ third.ones, all_twos.ones, fours, eights, alive);
}
