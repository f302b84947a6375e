//! Shares and medians that are 0 for no data.

use serde::Serialize;

#[derive(Serialize)]
pub struct Share {
    pub name: String,
    pub share: f64,
}

pub fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// The share of the answers that are yes.
pub fn share_of(answers: impl Iterator<Item = bool>) -> f64 {
    let (yes, all) = answers.fold((0, 0), |(yes, all), it| (yes + usize::from(it), all + 1));
    share(yes, all)
}

/// Each amount as a share of their sum.
pub fn shares(amounts: Vec<(String, usize)>) -> Vec<Share> {
    let total = amounts.iter().map(|(_, amount)| amount).sum();
    amounts.into_iter().map(|(name, amount)| Share { name, share: share(amount, total) }).collect()
}

pub fn least(shares: &[Share]) -> Option<f64> {
    shares.iter().map(|it| it.share).reduce(f64::min)
}

pub fn median(values: impl Iterator<Item = u32>) -> f64 {
    let mut values: Vec<u32> = values.collect();
    values.sort_unstable();
    match values.len() {
        0 => 0.0,
        len => f64::from(values[(len - 1) / 2] + values[len / 2]) / 2.0,
    }
}
