// Part of the step shader, for a rule that minds where its neighbours are.
//
// engine/gpu/logic.rs supplies `lives`, which takes the three columns of the nine cells, and gives one word.

fn west_of(texel: u32, own: vec4u, other: vec4u) -> vec4u {
    return vec4(word_before(texel, other), own.xyz);
}

fn east_of(texel: u32, own: vec4u, other: vec4u) -> vec4u {
    return vec4(own.yzw, word_after(texel, other));
}

// The compiler drops whatever the circuit does not use.
fn living(is_odd: bool, texel: u32, own: Triple, other: Triple) -> vec4u {
    let west = Triple(
        west_of(texel, own.north, other.north),
        west_of(texel, own.middle, other.middle),
        west_of(texel, own.south, other.south),
        Sum(west_of(texel, own.sum.ones, other.sum.ones), west_of(texel, own.sum.twos, other.sum.twos)),
    );
    let east = Triple(
        east_of(texel, own.north, other.north),
        east_of(texel, own.middle, other.middle),
        east_of(texel, own.south, other.south),
        Sum(east_of(texel, own.sum.ones, other.sum.ones), east_of(texel, own.sum.twos, other.sum.twos)),
    );
    // A word at a time, since the wires of four at once would not fit in the registers.
    return vec4(
        lives(is_odd, west, own, east, 0u),
        lives(is_odd, west, own, east, 1u),
        lives(is_odd, west, own, east, 2u),
        lives(is_odd, west, own, east, 3u),
    );
}
