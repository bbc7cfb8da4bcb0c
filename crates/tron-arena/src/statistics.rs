//! What can be concluded from pairs of games: an interval, and a sequential test.
//!
//! A lopsided start gives each bot one win, whatever their strength, so the two games of a pair
//! are far from independent. Pairs are, and each scores 0, ¼, ½, ¾ or 1.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Standard deviations on each side of a 95% interval.
const Z: f64 = 1.959_964;

/// How many pairs had each score, from two losses to two wins.
#[derive(Clone, Copy, Default)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The sum of `term(score)` over all pairs.
    fn sum(self, term: impl Fn(f64) -> f64) -> f64 {
        let seen = (0..).zip(self.0).filter(|&(_, count)| count > 0);
        seen.map(|(quarters, count)| count as f64 * term(f64::from(quarters) / 4.0))
            .sum()
    }

    pub fn mean(self) -> f64 {
        self.sum(|score| score) / self.count() as f64
    }

    /// These pairs with one more won and one more lost, in the manner of Agresti and Caffo.
    /// Without them, a run of split pairs would pass for a match with no variance.
    fn padded(mut self) -> Self {
        self.0[0] += 1;
        self.0[4] += 1;
        self
    }

    /// The normal 95% interval for the share of the points.
    pub fn interval(self) -> [f64; 2] {
        let padded = self.padded();
        let count = padded.count() as f64;
        let mean = padded.mean();
        let variance = padded.sum(|score| (score - mean).powi(2)) / (count - 1.0);
        let margin = Z * (variance / count).sqrt();
        [(mean - margin).max(0.0), (mean + margin).min(1.0)]
    }

    /// How much less likely these pairs are under the best distribution with this `mean` than
    /// under the best of all, as a logarithm.
    ///
    /// That distribution divides each score's frequency by `1 + tilt·(score − mean)`, for the tilt
    /// that makes the sum below greatest. The sum is concave, so bisection finds it.
    fn misfit(self, mean: f64) -> f64 {
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..24 {
            let tilt = f64::midpoint(low, high);
            let slope = self.sum(|score| (score - mean) / (1.0 + tilt * (score - mean)));
            if slope > 0.0 {
                low = tilt;
            } else {
                high = tilt;
            }
        }
        self.sum(|score| (f64::midpoint(low, high) * (score - mean)).ln_1p())
    }
}

/// The logistic Elo difference at which a bot takes this share of the points.
pub fn elo(points: f64) -> f64 {
    400.0 * (points / (1.0 - points)).log10()
}

fn points(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// Wilson's 95% interval for a share of `trials`.
pub fn wilson(successes: u64, trials: u64) -> [f64; 2] {
    let lower_end = |hits: u64| {
        let (hits, trials) = (hits as f64, trials as f64);
        let margin = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
        (hits + Z * Z / 2.0 - margin) / (trials + Z * Z)
    };
    // With no hits the lower end is exactly 0, so its mirror image reaches exactly 1.
    [lower_end(successes), 1.0 - lower_end(trials - successes)]
}

/// A generalised sequential probability ratio test between two Elo differences.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lower, H0.
    pub elo0: f64,
    /// The higher, H1.
    pub elo1: f64,
}

/// Which Elo difference a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// Wald's bound, `ln(0.95 / 0.05)`, for 5% of errors each way.
    pub(crate) const BOUND: f64 = 2.944_439;

    /// The most that the padding may count for by itself. Bounds within ±100 Elo stay under it.
    const HEAD_START: f64 = 0.1;

    /// The logarithm of how much more likely the pairs are under `elo1` than under `elo0`.
    ///
    /// The padding steadies the variance, and is no evidence. Far from 0 Elo its lost or won pair
    /// would decide the test alone, so what it says of no games at all is taken off again.
    pub(crate) fn llr(self, pairs: Pairs) -> f64 {
        let padded_llr = |pairs: Pairs| {
            let pairs = pairs.padded();
            pairs.misfit(points(self.elo0)) - pairs.misfit(points(self.elo1))
        };
        let unearned = padded_llr(Pairs::default());
        padded_llr(pairs) - (unearned - unearned.clamp(-Self::HEAD_START, Self::HEAD_START))
    }

    pub(crate) fn accepted(self, pairs: Pairs) -> Option<Hypothesis> {
        match self.llr(pairs) {
            llr if llr >= Self::BOUND => Some(Hypothesis::H1),
            llr if llr <= -Self::BOUND => Some(Hypothesis::H0),
            _ => None,
        }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elos: Result<Vec<f64>, _> = text.split(',').map(|elo| elo.trim().parse()).collect();
        match elos.as_deref() {
            Ok(&[elo0, elo1]) if -2000.0 <= elo0 && elo0 < elo1 && elo1 <= 2000.0 => {
                Ok(Self { elo0, elo1 })
            }
            _ => Err("write two Elo differences from -2000 to 2000, the lower first, as in 0,20"),
        }
    }
}

#[cfg(test)]
mod tests {
    use oorandom::Rand64;

    use super::*;

    /// Adds a pair between bots `elo` apart. A share of starts is so lopsided that it splits the
    /// pair, and a tenth of the other games are ties.
    fn play_pair(pairs: &mut Pairs, elo: f64, lopsided: f64, rng: &mut Rand64) {
        let win = 0.5 + (points(elo) - 0.5) / (1.0 - lopsided) - 0.05;
        let is_split = rng.rand_float() < lopsided;
        let mut halves = || match rng.rand_float() {
            roll if roll < win => 2,
            roll => usize::from(roll < win + 0.1),
        };
        pairs.0[if is_split { 2 } else { halves() + halves() }] += 1;
    }

    #[test]
    fn elo_has_its_usual_scale() {
        assert_eq!(elo(0.5), 0.0);
        assert!((elo(0.75) - 190.85).abs() < 0.01);
        assert!((points(elo(0.3)) - 0.3).abs() < 1e-12);
    }

    #[test]
    fn wilson_matches_a_worked_example() {
        let [low, high] = wilson(90, 100);
        assert!((low - 0.8256).abs() < 1e-4 && (high - 0.9448).abs() < 1e-4);
    }

    #[test]
    fn a_perfect_or_a_nil_score_is_inside_its_interval() {
        for trials in 1..=2000 {
            assert_eq!(wilson(trials, trials)[1], 1.0, "{trials}");
            assert_eq!(wilson(0, trials)[0], 0.0, "{trials}");
        }
    }

    #[test]
    fn intervals_hold_the_truth_95_times_in_100() {
        let mut rng = Rand64::new(1);
        for (elo, lopsided, count, most) in [
            (0.0, 0.0, 50, 0.975),
            (60.0, 0.5, 200, 0.975),
            (20.0, 0.8, 500, 0.975),
            (20.0, 0.9, 50, 1.0),
            (450.0, 0.0, 20, 1.0),
        ] {
            let holds = |_: &u32| {
                let mut pairs = Pairs::default();
                (0..count).for_each(|_| play_pair(&mut pairs, elo, lopsided, &mut rng));
                let [low, high] = pairs.interval();
                (low..=high).contains(&points(elo))
            };
            let coverage = (0..4000).filter(holds).count() as f64 / 4000.0;
            println!("{elo} Elo, {lopsided} lopsided, {count} pairs: coverage {coverage}");
            assert!((0.94..=most).contains(&coverage));
        }
    }

    #[test]
    fn the_test_errs_at_most_5_times_in_100() {
        let mut rng = Rand64::new(1);
        let sprt = Sprt {
            elo0: 0.0,
            elo1: 30.0,
        };
        for lopsided in [0.0, 0.8] {
            for (elo, wrong) in [(sprt.elo0, Hypothesis::H1), (sprt.elo1, Hypothesis::H0)] {
                let errs = |_: &u32| {
                    let mut pairs = Pairs::default();
                    loop {
                        play_pair(&mut pairs, elo, lopsided, &mut rng);
                        if let Some(accepted) = sprt.accepted(pairs) {
                            return accepted == wrong;
                        }
                    }
                };
                let rate = (0..2000).filter(errs).count() as f64 / 2000.0;
                println!("{elo} Elo, {lopsided} lopsided: error rate {rate}");
                // Two standard errors of the simulation are 0.01.
                assert!((0.01..0.06).contains(&rate));
            }
        }
    }

    #[test]
    fn no_bounds_end_a_test_without_evidence_or_against_it() {
        let elos = [
            -2000.0, -1500.0, -500.0, -20.0, 0.0, 20.0, 500.0, 1500.0, 2000.0,
        ];
        for (index, &elo0) in elos.iter().enumerate() {
            for &elo1 in &elos[index + 1..] {
                let sprt = Sprt { elo0, elo1 };
                assert_eq!(sprt.accepted(Pairs::default()), None, "{sprt:?}");
                for count in 1..100 {
                    let [won, lost] = [[0, 0, 0, 0, count], [count, 0, 0, 0, 0]]
                        .map(|pairs| sprt.accepted(Pairs(pairs)));
                    assert_ne!(won, Some(Hypothesis::H0), "{sprt:?}, {count}");
                    assert_ne!(lost, Some(Hypothesis::H1), "{sprt:?}, {count}");
                }
            }
        }
    }

    #[test]
    fn far_bounds_err_no_more_often() {
        let mut rng = Rand64::new(1);
        let sprt = Sprt {
            elo0: 500.0,
            elo1: 1500.0,
        };
        for (elo, wrong) in [(sprt.elo0, Hypothesis::H1), (sprt.elo1, Hypothesis::H0)] {
            let errs = |_: &u32| {
                let mut pairs = Pairs::default();
                while sprt.accepted(pairs).is_none() {
                    let wins = (0..2).filter(|_| rng.rand_float() < points(elo)).count();
                    pairs.0[2 * wins] += 1;
                }
                sprt.accepted(pairs) == Some(wrong)
            };
            assert!((0..1000).filter(errs).count() <= 50, "{elo} Elo");
        }
    }

    #[test]
    fn equal_pairs_end_the_test_but_not_at_once() {
        let sprt = Sprt {
            elo0: 0.0,
            elo1: 20.0,
        };
        assert_eq!(sprt.accepted(Pairs([0, 0, 0, 0, 5])), None);
        assert_eq!(sprt.accepted(Pairs([0, 0, 0, 0, 60])), Some(Hypothesis::H1));
        assert_eq!(sprt.accepted(Pairs([0, 0, 5, 0, 0])), None);
        assert_eq!(
            sprt.accepted(Pairs([0, 0, 120, 0, 0])),
            Some(Hypothesis::H0)
        );
    }
}
