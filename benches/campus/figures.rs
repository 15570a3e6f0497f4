//! Timing work, and summing up repeated runs.

use std::time::{Duration, Instant};

pub const RUNS: usize = 5;
pub const RUN_TIME: Duration = Duration::from_secs(3);

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1e3
}

pub fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures: Vec<f64> = figures.into_iter().collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Prints the medians of pairs of figures, and the median and range of their ratios.
pub fn compare(what: &str, against: &str, target: &str, pairs: &[(f64, f64)]) {
    let (ours, theirs) =
        (median(pairs.iter().map(|pair| pair.0)), median(pairs.iter().map(|pair| pair.1)));
    let ratios = pairs.iter().map(|(ours, theirs)| ours / theirs);
    let (least, most) =
        (ratios.clone().fold(f64::MAX, f64::min), ratios.clone().fold(0.0, f64::max));
    let ratio = median(ratios);
    println!(
        "  {what}: {ours:.1}; {against}: {theirs:.1}; ratio {ratio:.2} ({least:.2} to {most:.2}), target {target}"
    );
}
