use super::{axis::Axis, *};
use crate::count::Count;

const SMALL: [f32; 2] = [560.0, 380.0];
const DARK: Palette = Palette {
    background: [22, 25, 30],
    text: [228, 232, 238],
    grid: [50, 56, 66],
    series: [[110, 180, 255], [240, 150, 50]],
};

fn curve(thins_out: bool, points: impl IntoIterator<Item = (Count, Count)>) -> PopulationCurve {
    let mut curve = PopulationCurve::new(Count::ZERO, thins_out);
    points.into_iter().for_each(|(steps, population)| curve.add(&steps, &population));
    curve
}

fn sweep(times: &[f64]) -> Chart {
    let runs = |starting_density: f64| DensityRuns {
        starting_density,
        settling_times: times.to_vec(),
        given_up_at: vec![5000.0],
        final_densities: times.to_vec(),
    };
    let densities = times.iter().zip([37.5, 10.0, 80.0]).map(|(_, percent)| runs(percent)).collect();
    Chart::sweep("A sweep", SweepRuns { were_watched: true, whole: "cells".to_owned(), densities })
}

/// Each kind of chart, with these values.
fn charts_of(values: &[f64]) -> [Chart; 4] {
    let counts = || values.iter().map(|&value| value as u64);
    let rates = values.iter().zip(1..).map(|(&rate, index)| ([64 << index, 256], rate)).collect();
    let line = Speeds { engine: "CPU".to_owned(), rates };
    [
        sweep(values),
        Chart::population("A run", curve(false, counts().zip(0..).map(|(count, steps)| (steps.into(), count.into())))),
        Chart::frequencies("Objects", "A census", counts().map(|count| (format!("xs{count}"), count))),
        Chart::speeds("A benchmark", vec![line.clone(), line]),
    ]
}

fn has_colour(pixels: &Pixels, colour: [u8; 3]) -> bool {
    pixels.rgba.chunks(4).any(|pixel| pixel[..3] == colour)
}

#[test]
fn any_data_is_drawn_at_any_size() {
    let extremes = [f64::MAX, 1e-300, f64::INFINITY, f64::NAN];
    for values in [&[][..], &[0.0], &[7.0], &[0.0; 3], &[1.0, 40.0, 1e19], &extremes] {
        for chart in charts_of(values) {
            for size in [SMALL, [1.0, 1.0], [2000.0, 3.0]] {
                let pixels = chart.pixels(size, 1.0, &DARK).unwrap();
                assert_eq!(pixels.rgba.len(), 4 * (size[0] * size[1]) as usize);
                assert!(pixels.rgba.chunks(4).all(|pixel| pixel[3] == u8::MAX), "{chart:?}");
            }
            let svg = chart.svg(SMALL, &DARK).unwrap();
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{chart:?}");
        }
    }
    assert!(matches!(sweep(&[]).pixels([f32::NAN, 9.0], 1.0, &DARK), Err(ChartError::Size)));
}

#[test]
fn the_data_is_drawn_in_the_callers_colours_and_scale() {
    for (chart, empty) in charts_of(&[30.0, 900.0, 2000.0]).into_iter().zip(charts_of(&[])) {
        let pixels = chart.pixels(SMALL, 2.0, &DARK).unwrap();
        assert_eq!((pixels.width, pixels.height), (1120, 760));
        assert!([DARK.background, DARK.text, DARK.grid, DARK.series[0]].iter().all(|&ink| has_colour(&pixels, ink)));
        assert!(!has_colour(&empty.pixels(SMALL, 2.0, &DARK).unwrap(), DARK.series[0]));
    }
}

#[test]
fn a_million_counts_keep_their_peak_trough_and_ends_in_little_room() {
    let population = |steps: u64| match steps {
        123_457 => 9000,
        765_431 => 3,
        _ => 500 + steps % 7,
    };
    let samples = curve(false, (0..=1_000_000).map(|steps| (steps.into(), population(steps).into()))).samples();
    let whole = |decades: f64| axis::from_decades(decades).round() as u64;
    let points: Vec<(u64, u64)> =
        samples.iter().map(|sample| (whole(sample.steps), whole(sample.population))).collect();
    assert!(points.len() < 5000 && points.is_sorted());
    assert!(points.iter().all(|&(steps, count)| count == population(steps)));
    assert!([0, 123_457, 765_431, 1_000_000].iter().all(|&steps| points.contains(&(steps, population(steps)))));
}

#[test]
fn counts_beyond_a_float_have_their_true_powers_of_ten() {
    let points = (0..=2000).map(|bits| (Count::power_of_two(bits), Count::power_of_two(2 * bits)));
    let svg = Chart::population("", curve(true, points)).svg(SMALL, &DARK).unwrap();
    // 2²⁰⁰⁰ is about 10⁶⁰², and its square about 10¹²⁰⁴.
    assert!(svg.contains("10⁶⁰⁰\n") && !svg.contains("10⁷⁰⁰\n") && svg.contains("10¹⁴⁰⁰"), "{svg}");
}

#[test]
fn ticks_are_round_numbers_as_people_write_them() {
    let labels = |axis: Axis| axis.ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" ");
    assert_eq!(labels(Axis::of_counts("", 5206.0, 3.0)), "0 2,000 4,000 6,000");
    assert_eq!(labels(Axis::of_counts("", 2.0, 9.0)), "0 1 2");
    assert_eq!(labels(Axis::of_counts("", 1.4e12, 3.0)), "0 0.5×10¹² 1.0×10¹² 1.5×10¹²");
    assert_eq!(labels(Axis::linear("", 0.0..0.11, 3.0, 0.0)), "0.00 0.05 0.10 0.15");
    assert_eq!(labels(Axis::logarithmic("", axis::decades(1000.0), 5.0)), "1 10 100 1,000");
}

#[test]
fn bars_are_the_commonest_with_short_labels_that_cannot_break_the_svg() {
    let hostile = format!("<script>&\u{1b}{}", "x".repeat(500));
    let counts = (1..=80).map(|count| (format!("kind{count}."), count)).chain([(hostile.clone(), 675_525)]);
    let svg = Chart::frequencies(&hostile, &hostile, counts).svg([760.0, 500.0], &DARK).unwrap();
    assert!(svg.starts_with(r#"<svg width="760" height="500""#));
    assert!(svg.contains("&lt;script&gt;&amp; x") && !svg.contains("<script") && !svg.contains('\u{1b}'));
    assert!(svg.contains("x…") && svg.contains("675,525") && svg.contains("the 25 commonest of 81 kinds"));
    assert!(svg.contains("kind57.") && !svg.contains("kind56."));
}

#[test]
fn a_spread_is_that_of_a_sample() {
    let Spread { mean, standard_deviation, least, most } = Spread::of(&[2.0, 9.0, 4.0]).unwrap();
    assert_eq!((mean, least, most), (5.0, 2.0, 9.0));
    assert!((standard_deviation.unwrap() - 13_f64.sqrt()).abs() < 1e-12);
    assert_eq!(Spread::of(&[3.0]).unwrap().standard_deviation, None);
    assert_eq!(Spread::of(&[]), None);
}

#[test]
fn an_axis_title_keeps_its_size_beside_an_untitled_axis() {
    let [_, population, frequencies, _] = charts_of(&[30.0, 900.0]);
    let size_of = |chart: Chart, title: &str| {
        let svg = chart.svg(SMALL, &DARK).unwrap();
        let (_, rest) = svg.split_once(title).unwrap().0.rsplit_once("font-size=\"").unwrap();
        rest.split('"').next().unwrap().to_owned()
    };
    assert_eq!(size_of(frequencies, "Number found"), size_of(population, "Time (generations)"));
}
