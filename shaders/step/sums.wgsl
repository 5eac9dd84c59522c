// What the circuits take.

// For each place, how many of three cells fire.
struct Sum {
    ones: vec4u,
    twos: vec4u,
}

// For each place, three cells above one another.
struct Triple {
    north: vec4u,
    middle: vec4u,
    south: vec4u,
    sum: Sum,
}
