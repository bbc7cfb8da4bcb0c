//! Mistakes that show only on large or unusual inputs, for `stress` to find.

use std::time::Duration;

use puzzle_kit::Puzzle;
use serde::Deserialize;

#[derive(Deserialize)]
struct Numbers {
    ints: Vec<i64>,
}

#[derive(Deserialize)]
struct Text {
    str: String,
}

pub fn puzzles() -> Vec<Puzzle> {
    type OnNumbers = fn(&[i64]) -> i64;
    let numbers = |name, right: OnNumbers, planted: OnNumbers| {
        Puzzle::builder(name)
            .solver("right", move |input: &Numbers| right(&input.ints))
            .solver("planted", move |input| planted(&input.ints))
            .solver("same", move |input| right(&input.ints))
            .build()
    };
    let letters =
        |text: &str, alphabet: &str| text.chars().filter(|&c| alphabet.contains(c)).count();
    vec![
        numbers("low-start", largest, |ints| {
            ints.iter()
                .copied()
                .reduce(i64::max)
                .map_or(0, |most| most.max(-1000))
        }),
        numbers("small-buffer", sum, |ints| sum(&ints[..ints.len().min(64)])),
        numbers("narrow-sum", sum, |ints| i64::from(sum(ints) as i32)),
        numbers("two-slips", largest, |ints| {
            ints[1..].iter().fold(ints[0].max(-1000), |a, &b| a.max(b))
        }),
        numbers("slow", slow_sum, sum),
        numbers("hangs-when-long", sum, |ints| {
            slow_sum(&ints.repeat(if ints.len() > 30 { 2 } else { 0 })) + sum(ints)
        }),
        numbers(
            "hangs",
            |ints| slow_sum(&ints.repeat(if ints.contains(&2) { 99 } else { 1 })),
            sum,
        ),
        Puzzle::builder("same-text")
            .solver("right", |input: &Text| input.str.clone())
            .build(),
        Puzzle::builder("lacks-q")
            .solver("right", move |input: &Text| {
                letters(&input.str, "abcdefghijklmnopqrstuvwxyz")
            })
            .solver("planted", move |input| {
                letters(&input.str, "abcdefghijklmnoprstuvwxyz")
            })
            .build(),
    ]
}

fn sum(ints: &[i64]) -> i64 {
    ints.iter().sum()
}

fn largest(ints: &[i64]) -> i64 {
    ints.iter().copied().max().unwrap_or(0)
}

/// As an exponential solver does, it slows down as the list grows, and then gives no answer.
fn slow_sum(ints: &[i64]) -> i64 {
    match ints.len() {
        41.. => std::thread::sleep(Duration::MAX),
        21.. => std::thread::sleep(Duration::from_millis(30)),
        _ => {}
    }
    sum(ints)
}
