// Part of the step shader, for a rule that only counts its eight neighbours.
//
// engine/gpu/logic.rs supplies `lives`, which takes three sums that together cover the nine cells.

// At any one bit, words 0 to 3 hold four cells side by side (see shared/cells.wgsl).
// Words 0 and 1 share the total of both, and so do words 2 and 3. Each then adds the word on its other side, which
// for words 0 and 3 is in the window's other texel, if it has two.
fn living(is_odd: bool, texel: u32, own: Triple, other: Triple) -> vec4u {
    let a = Sum(own.sum.ones.xxzz, own.sum.twos.xxzz);
    let b = Sum(own.sum.ones.yyww, own.sum.twos.yyww);
    let third = Sum(
        vec4(word_before(texel, other.sum.ones), own.sum.ones.zy, word_after(texel, other.sum.ones)),
        vec4(word_before(texel, other.sum.twos), own.sum.twos.zy, word_after(texel, other.sum.twos)),
    );
    return lives(is_odd, a, b, third, own.middle);
}
