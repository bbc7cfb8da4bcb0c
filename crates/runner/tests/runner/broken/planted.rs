//! Right solvers, each paired with a mistake that people really make, for `stress` to find.

use puzzle_kit::Puzzle;
use regex::Regex;
use serde::Deserialize;

#[derive(Deserialize)]
struct Words {
    str: String,
    words: Vec<String>,
}

#[derive(Deserialize)]
struct Jumps {
    ints: Vec<i64>,
}

pub fn puzzles() -> Vec<Puzzle> {
    let word_break = |name, planted: fn(&str, &[&str]) -> bool| {
        let on_words = |solve: fn(&str, &[&str]) -> bool| {
            move |input: &Words| {
                let words = input
                    .words
                    .iter()
                    .map(String::as_str)
                    .filter(|word| !word.is_empty());
                !input.str.is_empty() && solve(&input.str, &words.collect::<Vec<_>>())
            }
        };
        let puzzle = Puzzle::builder(name).solver("planted", on_words(planted));
        puzzle
            .solver("right", on_words(splits))
            .reference("right")
            .build()
    };
    let jump_game = |name, planted: fn(&[i64]) -> i64| {
        Puzzle::builder(name)
            .check(|input: &Jumps| input.ints.first().map(drop).ok_or("no numbers"))
            .solver("right", |input| fewest_jumps(&input.ints))
            .solver("planted", move |input| planted(&input.ints))
            .build()
    };
    vec![
        word_break("longest-match", longest_match),
        word_break("every-word", |text, words| {
            splits(text, words) && words.iter().all(|word| text.contains(word))
        }),
        word_break("unescaped-regex", |text, words| {
            Regex::new(&format!("^(?:{})+$", words.join("|")))
                .is_ok_and(|regex| regex.is_match(text))
        }),
        jump_game("longest-jump", longest_jump),
        jump_game("single-element", |ints| {
            if ints.len() == 1 {
                1
            } else {
                fewest_jumps(ints)
            }
        }),
        jump_game("index-slip", |ints| {
            fewest_jumps(if ints.contains(&3) {
                &ints[..ints.len().max(3)]
            } else {
                ints
            })
        }),
        jump_game("no-bug", fewest_jumps),
    ]
}

fn splits(text: &str, words: &[&str]) -> bool {
    let mut reached = vec![true];
    for end in 1..=text.len() {
        let ends_here = |word: &&str| {
            text.as_bytes()[..end].ends_with(word.as_bytes()) && reached[end - word.len()]
        };
        reached.push(words.iter().any(ends_here));
    }
    reached[text.len()]
}

fn longest_match(text: &str, words: &[&str]) -> bool {
    let rests = words.iter().filter_map(|word| text.strip_prefix(word));
    text.is_empty()
        || rests
            .min_by_key(|rest| rest.len())
            .is_some_and(|rest| longest_match(rest, words))
}

fn fewest_jumps(ints: &[i64]) -> i64 {
    let mut fewest = vec![Some(0)];
    for to in 1..ints.len() {
        let from = (0..to).filter(|&from| ints[from] >= (to - from) as i64);
        fewest.push(
            from.filter_map(|from| fewest[from])
                .min()
                .map(|jumps| jumps + 1),
        );
    }
    fewest[ints.len() - 1].unwrap_or(-1)
}

fn longest_jump(ints: &[i64]) -> i64 {
    let (mut index, mut jumps) = (0, 0);
    while index < ints.len() - 1 {
        if ints[index] <= 0 {
            return -1;
        }
        (index, jumps) = (index + ints[index] as usize, jumps + 1);
    }
    jumps
}
