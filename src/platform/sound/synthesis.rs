//! Each sound is a few plucked notes, one after another.

use std::f32::consts::TAU;

use super::Sound;

pub const SAMPLES_PER_SECOND: u32 = 48_000;
/// Long enough that a note begins without a click.
const ATTACK_SECONDS: f32 = 0.005;

struct Tune {
    notes_hertz: &'static [f32],
    note_seconds: f32,
    volume: f32,
}

fn tune(sound: Sound) -> Tune {
    // The sounds that come most often are the shortest and softest.
    match sound {
        Sound::Draw => Tune { notes_hertz: &[880.0], note_seconds: 0.05, volume: 0.10 },
        Sound::Step => Tune { notes_hertz: &[523.3], note_seconds: 0.04, volume: 0.07 },
        Sound::Place => Tune { notes_hertz: &[392.0, 587.3], note_seconds: 0.07, volume: 0.16 },
        Sound::Stop => Tune { notes_hertz: &[523.3, 392.0], note_seconds: 0.11, volume: 0.14 },
        Sound::Pass => Tune { notes_hertz: &[523.3, 659.3, 784.0, 1046.5], note_seconds: 0.12, volume: 0.18 },
        Sound::Fail => Tune { notes_hertz: &[349.2, 293.7], note_seconds: 0.18, volume: 0.16 },
    }
}

/// One channel.
pub fn samples(sound: Sound) -> Vec<f32> {
    let Tune { notes_hertz, note_seconds, volume } = tune(sound);
    let last = (note_seconds * SAMPLES_PER_SECOND as f32) as u32;
    let sample = move |hertz: f32, index: u32| {
        let seconds = index as f32 / SAMPLES_PER_SECOND as f32;
        let envelope = (seconds / ATTACK_SECONDS).min(1.0) * (1.0 - index as f32 / last as f32).powi(2);
        volume * envelope * (TAU * hertz * seconds).sin()
    };
    notes_hertz.iter().flat_map(|&hertz| (0..=last).map(move |index| sample(hertz, index))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_short_soft_and_free_of_clicks() {
        for sound in [Sound::Draw, Sound::Step, Sound::Place, Sound::Stop, Sound::Pass, Sound::Fail] {
            let samples = samples(sound);
            assert!((0.03..0.5).contains(&(samples.len() as f32 / SAMPLES_PER_SECOND as f32)), "{sound:?}");
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.04..0.2).contains(&peak), "{sound:?} peaks at {peak}");
            assert_eq!((samples.first(), samples.last()), (Some(&0.0), Some(&0.0)), "{sound:?}");
            assert!(samples.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.03), "{sound:?}");
        }
    }
}
