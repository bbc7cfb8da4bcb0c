//! Tasks in the shapes that weekly ones have. Each has a second right solution, which relies on
//! what the task allows, and some wrong ones.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::bug::{Bug, Task};

macro_rules! inputs {
    ($($name:ident { $($field:ident: $type:ty),* })*) => {
        $(#[derive(Deserialize)] struct $name { $($field: $type),* })*
    };
}

inputs! {
    Ints { ints: Vec<i64> }
    Number { n: i64 }
    Price { price: f64 }
    Text { str: String }
    Words { words: Vec<String> }
    Matrix { matrix: Vec<Vec<i64>> }
    Spelling { str: String, words: Vec<String> }
    Span { ints: Vec<i64>, x: i64, y: i64 }
    Target { ints: Vec<i64>, target: i64 }
    TwoTexts { a: String, b: String }
    TwoLists { a: Vec<i64>, b: Vec<i64> }
}

pub fn all() -> Vec<Bug> {
    let tasks = [
        longest_rise,
        best_sum,
        commonest,
        digit_sum,
        consonants,
        best_cut,
        anagrams,
        sentence,
        rows,
        lists,
        spelling,
        span,
        pairs,
        contains,
        higher,
        times,
        latin,
        cents,
        brackets,
        colour,
        rotation,
    ];
    tasks
        .into_iter()
        .flat_map(|task: fn() -> Vec<Bug>| task())
        .collect()
}

fn count<T>(items: impl IntoIterator<Item = T>) -> i64 {
    items.into_iter().count() as i64
}

fn longest_run(ints: &[i64], goes_on: fn(&i64, &i64) -> bool) -> i64 {
    ints.chunk_by(goes_on).map(count).max().unwrap_or(0)
}

fn longest_rise() -> Vec<Bug> {
    let task = Task::<Ints> {
        name: "rise",
        examples: r#"[{"ints": [4, 1, 5, 9, 2]}, {"ints": [7, 3]}, {"ints": [2, 8, 2, 6]}]"#,
        letters: "",
        is_allowed: |it| !it.ints.is_empty() && it.ints.iter().all(|&n| n > 0),
        right: |it| longest_run(&it.ints, i64::lt),
    };
    task.against(&[
        ("right", |it| {
            longest_run(&it.ints, |a, b| b / a >= 1 && a != b)
        }),
        ("ties", |it| longest_run(&it.ints, i64::le)),
        ("off-by-one", |it| {
            longest_run(&it.ints[..it.ints.len().max(2) - 1], i64::lt)
        }),
        ("buffer", |it| {
            longest_run(&it.ints[..it.ints.len().min(100)], i64::lt)
        }),
        ("as-text", |it| {
            longest_run(&it.ints, |a, b| a.to_string() < b.to_string())
        }),
        ("long-run", |it| longest_run(&it.ints, i64::lt).min(9)),
        ("neighbours", |it| {
            let is_special = |pair: &&[i64]| pair[0] == pair[1] + 1 && pair[1] >= 10;
            longest_run(&it.ints, i64::lt) + count(it.ints.windows(2).find(is_special))
        }),
        ("remainder", |it| {
            longest_run(&it.ints, i64::lt) + count(it.ints.iter().find(|&n| n % 211 == 107))
        }),
    ])
}

fn best_sum() -> Vec<Bug> {
    fn best(ints: &[i64], start: i64) -> i64 {
        let sums = ints.iter().scan(0, |sum, n| {
            *sum = n + (*sum).max(0);
            Some(*sum)
        });
        sums.fold(start, i64::max)
    }
    let task = Task::<Ints> {
        name: "sum",
        examples: r#"[{"ints": [3, -1, 3, 7]}, {"ints": [0, 5, -2]}, {"ints": [-4, 6]}]"#,
        letters: "",
        is_allowed: |it| !it.ints.is_empty(),
        right: |it| best(&it.ints, i64::MIN),
    };
    task.against(&[
        ("right", |it| best(&it.ints, it.ints[0])),
        ("zero-start", |it| best(&it.ints, 0)),
        ("sentinel", |it| best(&it.ints, -99_999)),
        ("overflow", |it| (best(&it.ints, i64::MIN) as i32).into()),
    ])
}

fn commonest() -> Vec<Bug> {
    fn times(ints: &[i64], n: i64) -> i64 {
        count(ints.iter().filter(|&&other| other == n))
    }
    fn most(ints: &[i64]) -> i64 {
        ints.iter().map(|&n| times(ints, n)).max().unwrap_or(0)
    }
    let task = Task::<Ints> {
        name: "common",
        examples: r#"[{"ints": [1, 1, 2]}, {"ints": [1, 2, 2, 2, 3]}, {"ints": [3, 4, 5, 5]}]"#,
        letters: "",
        is_allowed: |it| !it.ints.is_empty() && it.ints.iter().all(|&n| n > 0),
        right: |it| most(&it.ints),
    };
    task.against(&[
        ("right", |it| longest_run(&it.ints, i64::eq)),
        ("repeats", |it| most(&it.ints).min(3)),
        ("byte-counter", |it| most(&it.ints) % 128),
        ("ratio", |it| {
            let [ones, twos] = [1, 2].map(|n| times(&it.ints, n));
            most(&it.ints) + i64::from(ones > 0 && 2 * ones == 3 * twos)
        }),
        ("unsorted", |it| longest_run(&it.ints, i64::eq)),
    ])
}

fn digit_sum() -> Vec<Bug> {
    fn digits(n: i64) -> i64 {
        n.to_string()
            .bytes()
            .filter(u8::is_ascii_digit)
            .map(|b| i64::from(b - b'0'))
            .sum()
    }
    let task = Task::<Number> {
        name: "digits",
        examples: r#"[{"n": 12}, {"n": 7}, {"n": 345}]"#,
        letters: "",
        is_allowed: |it| it.n > 0,
        right: |it| digits(it.n),
    };
    task.against(&[
        ("right", |it| {
            (0..=it.n.ilog10())
                .map(|at| it.n / 10_i64.pow(at) % 10)
                .sum()
        }),
        ("inner-zero", |it| {
            digits(it.n.to_string().split('0').next().unwrap().parse().unwrap())
        }),
        ("single-float", |it| digits(it.n as f32 as i64)),
        ("power-of-ten", |it| digits(it.n) * i64::from(it.n != 1000)),
    ])
}

fn consonants() -> Vec<Bug> {
    fn among(text: &str, letters: &str) -> i64 {
        count(text.matches(|c| letters.contains(c)))
    }
    let task = Task::<Text> {
        name: "consonants",
        examples: r#"[{"str": "weekly"}, {"str": "banana"}, {"str": "rhythms"}]"#,
        letters: "abqz",
        is_allowed: |it| !it.str.is_empty(),
        right: |it| among(&it.str, "bcdfghjklmnpqrstvwxyz"),
    };
    task.against(&[
        ("right", |it| {
            count(it.str.bytes()) - among(&it.str, "aeiou")
        }),
        ("rare-letter", |it| among(&it.str, "bcdfghjklmnprstvwxyz")),
        ("last-letter", |it| {
            count(it.str.matches(|c| ('a'..='y').contains(&c))) - among(&it.str, "aeiou")
        }),
        ("buffer", |it| {
            among(&it.str[..it.str.len().min(255)], "bcdfghjklmnpqrstvwxyz")
        }),
    ])
}

fn best_cut() -> Vec<Bug> {
    fn best_cut(text: &str, cuts: std::ops::Range<usize>) -> i64 {
        let score = |at| count(text[..at].matches('0')) + count(text[at..].matches('1'));
        cuts.filter(|&at| text.is_char_boundary(at))
            .map(score)
            .max()
            .unwrap_or(0)
    }
    let task = Task::<Text> {
        name: "cut",
        examples: r#"[{"str": "0011"}, {"str": "01101"}, {"str": "000111"}]"#,
        letters: "01",
        is_allowed: |it| !it.str.is_empty(),
        right: |it| best_cut(&it.str, 1..it.str.len()),
    };
    task.against(&[
        ("empty-side", |it| best_cut(&it.str, 0..it.str.len())),
        ("last-cut", |it| {
            best_cut(&it.str, 1..it.str.len().max(3) - 1)
        }),
    ])
}

fn anagrams() -> Vec<Bug> {
    fn distinct<'a>(words: impl Iterator<Item = &'a String>, key: fn(&str) -> String) -> i64 {
        count(BTreeSet::from_iter(words.map(|word| key(word))))
    }
    fn sorted(word: &str) -> String {
        let mut letters = word.chars().collect::<Vec<_>>();
        letters.sort_unstable();
        String::from_iter(letters)
    }
    let task = Task::<Words> {
        name: "anagrams",
        examples: r#"[{"words": ["tea", "eat", "tea"]}, {"words": ["on", "stop", "no", "pots"]}]"#,
        letters: "abc",
        is_allowed: |it| !it.words.is_empty() && it.words.iter().all(|word| !word.is_empty()),
        right: |it| distinct(it.words.iter(), sorted),
    };
    task.against(&[
        ("as-sets", |it| {
            distinct(it.words.iter(), |word| {
                BTreeSet::from_iter(word.chars()).iter().collect()
            })
        }),
        ("by-sum", |it| {
            distinct(it.words.iter(), |word| {
                word.bytes().map(u32::from).sum::<u32>().to_string()
            })
        }),
    ])
}

fn sentence() -> Vec<Bug> {
    let task = Task::<Text> {
        name: "sentence",
        examples: r#"[{"str": "Perl is great"}, {"str": "The Weekly Challenge"}, {"str": "you are a star"}]"#,
        letters: "aA ",
        is_allowed: |it| it.str.split(' ').all(|word| !word.is_empty()),
        right: |it| count(it.str.split_whitespace().filter(|word| word.len() > 2)),
    };
    task.against(&[
        ("right", |it| {
            count(it.str.split(' ').filter(|word| word[1..].len() > 1))
        }),
        ("repeats", |it| {
            count(BTreeSet::from_iter(
                it.str.split(' ').filter(|word| word.len() > 2),
            ))
        }),
    ])
}

fn rows() -> Vec<Bug> {
    fn columns(rows: &[Vec<i64>], width: usize) -> i64 {
        let sum = |at| rows.iter().filter_map(|row| row.get(at)).sum();
        (0..width).map(sum).max().unwrap_or(0)
    }
    let task = Task::<Matrix> {
        name: "columns",
        examples: r#"[{"matrix": [[1, 5], [7, 3], [3, 5]]}, {"matrix": [[4, 0, 4], [9, 2, 2]]}]"#,
        letters: "",
        is_allowed: |it| {
            let is_row =
                |row: &Vec<i64>| row.len() == it.matrix[0].len() && row.iter().min() >= Some(&0);
            !it.matrix.is_empty() && it.matrix.iter().all(is_row)
        },
        right: |it| {
            columns(
                &it.matrix,
                it.matrix.iter().map(Vec::len).max().unwrap_or(0),
            )
        },
    };
    task.against(&[
        ("right", |it| columns(&it.matrix, it.matrix[0].len())),
        ("square", |it| columns(&it.matrix, it.matrix.len())),
        ("buffer", |it| {
            columns(&it.matrix, it.matrix[0].len().min(32))
        }),
    ])
}

fn lists() -> Vec<Bug> {
    fn shared(rows: &[&Vec<i64>]) -> i64 {
        let all = BTreeSet::from_iter(rows.iter().copied().flatten());
        count(
            all.iter()
                .filter(|n| rows.iter().all(|row| row.contains(n))),
        )
    }
    let task = Task::<Matrix> {
        name: "shared",
        examples: r#"[{"matrix": [[1, 2, 2], [4, 2]]}, {"matrix": [[3], [5, 3, 0], [3, 1]]}]"#,
        letters: "",
        is_allowed: |it| !it.matrix.is_empty() && it.matrix.iter().flatten().all(|&n| n >= 0),
        right: |it| shared(&it.matrix.iter().collect::<Vec<_>>()),
    };
    task.against(&[
        ("empty-row", |it| {
            shared(
                &it.matrix
                    .iter()
                    .filter(|row| !row.is_empty())
                    .collect::<Vec<_>>(),
            )
        }),
        ("by-count", |it| {
            let all = it.matrix.concat();
            let is_shared = |n: &&&i64| count(all.iter().filter(|m| m == *n)) >= count(&it.matrix);
            count(BTreeSet::from_iter(&all).iter().filter(is_shared))
        }),
    ])
}

fn spelling() -> Vec<Bug> {
    /// The fewest words that spell the text, or -1.
    fn fewest(text: &str, words: &[String]) -> i64 {
        let mut fewest = vec![Some(0)];
        for end in 1..=text.len() {
            let start = &text.as_bytes()[..end];
            let ending = words
                .iter()
                .filter(|word| !word.is_empty() && start.ends_with(word.as_bytes()));
            fewest.push(
                ending
                    .filter_map(|word| Some(fewest[end - word.len()]? + 1))
                    .min(),
            );
        }
        fewest[text.len()].unwrap_or(-1)
    }
    let task = Task::<Spelling> {
        name: "spelling",
        examples: r#"[{"str": "sunflower", "words": ["flower", "sun"]}, {"str": "bonbons", "words": ["bon", "sweet", "on"]}]"#,
        letters: "ab",
        is_allowed: |it| {
            let distinct = BTreeSet::from_iter(&it.words).len() == it.words.len();
            distinct && !it.str.is_empty() && it.words.iter().all(|word| !word.is_empty())
        },
        right: |it| fewest(&it.str, &it.words),
    };
    task.against(&[
        ("greedy", |it| {
            let (mut rest, mut used) = (&*it.str, 0);
            while let Some(next) = it
                .words
                .iter()
                .filter_map(|word| rest.strip_prefix(word))
                .min_by_key(|next| next.len())
            {
                (rest, used) = (next, used + 1);
            }
            if rest.is_empty() { used } else { -1 }
        }),
        ("deep", |it| {
            Some(fewest(&it.str, &it.words))
                .filter(|&used| used < 20)
                .unwrap_or(-1)
        }),
        ("long-words", |it| {
            let short = it
                .words
                .iter()
                .filter(|word| word.len() < 5 || it.str.len() < 10);
            fewest(&it.str, &short.cloned().collect::<Vec<_>>())
        }),
    ])
}

fn span() -> Vec<Bug> {
    fn sum(it: &Span) -> i64 {
        (0..)
            .zip(&it.ints)
            .filter(|(at, _)| (it.x..=it.y).contains(at))
            .map(|(_, n)| n)
            .sum()
    }
    let task = Task::<Span> {
        name: "span",
        examples: r#"[{"ints": [-2, 0, 3, 3], "x": 0, "y": 2}, {"ints": [1, -2, 3, -4, 5], "x": 1, "y": 3}, {"ints": [6, 1, 0], "x": 0, "y": 1}]"#,
        letters: "",
        is_allowed: |it| 0 <= it.x && it.x <= it.y && it.y < count(&it.ints),
        right: sum,
    };
    task.against(&[
        ("right", |it| {
            it.ints[it.x as usize..=it.y as usize].iter().sum()
        }),
        ("one-item", |it| sum(it) * i64::from(it.x != it.y)),
        ("last-item", |it| {
            sum(it) * i64::from(it.x == 0 || it.y + 1 < count(&it.ints))
        }),
    ])
}

fn pairs() -> Vec<Bug> {
    fn with_sum(ints: &[i64], target: i64, gap: usize) -> i64 {
        let partners =
            |at: usize| count(ints[at + gap..].iter().filter(|&n| n + ints[at] == target));
        (0..ints.len()).map(partners).sum()
    }
    let task = Task::<Target> {
        name: "pairs",
        examples: r#"[{"ints": [2, 7, 11, 11], "target": 9}, {"ints": [5, 1, 3], "target": 4}]"#,
        letters: "",
        is_allowed: |it| it.target > 0 && it.ints.iter().min() > Some(&0),
        right: |it| with_sum(&it.ints, it.target, 1),
    };
    task.against(&[
        ("right", |it| {
            with_sum(
                &it.ints
                    .iter()
                    .copied()
                    .filter(|&n| n < it.target)
                    .collect::<Vec<_>>(),
                it.target,
                1,
            )
        }),
        ("itself", |it| with_sum(&it.ints, it.target, 0)),
        ("repeats", |it| {
            with_sum(
                &BTreeSet::from_iter(it.ints.clone())
                    .into_iter()
                    .collect::<Vec<_>>(),
                it.target,
                1,
            )
        }),
    ])
}

fn contains() -> Vec<Bug> {
    fn places(it: &TwoTexts) -> i64 {
        count((0..it.a.len()).filter(|&at| it.a.as_bytes()[at..].starts_with(it.b.as_bytes())))
    }
    let task = Task::<TwoTexts> {
        name: "occurs",
        examples: r#"[{"a": "mississippi", "b": "ss"}, {"a": "hello", "b": "world"}]"#,
        letters: "ab",
        is_allowed: |it| !it.a.is_empty() && !it.b.is_empty(),
        right: places,
    };
    task.against(&[
        ("overlap", |it| count(it.a.matches(&it.b))),
        ("long-needle", |it| places(it) * i64::from(it.b.len() <= 16)),
    ])
}

fn higher() -> Vec<Bug> {
    fn higher(it: &TwoLists, is_higher: fn(&i64, &i64) -> bool) -> i64 {
        count(it.a.iter().zip(&it.b).filter(|(a, b)| is_higher(a, b)))
    }
    let task = Task::<TwoLists> {
        name: "higher",
        examples: r#"[{"a": [3, 1, 3], "b": [2, 2, 0]}, {"a": [0, 9], "b": [4, 7]}]"#,
        letters: "",
        is_allowed: |it| it.a.len() == it.b.len() && it.a.iter().chain(&it.b).min() >= Some(&0),
        right: |it| higher(it, i64::gt),
    };
    task.against(&[
        ("right", |it| {
            count((0..it.a.len()).filter(|&at| it.a[at] > it.b[at]))
        }),
        ("large-ties", |it| {
            higher(it, |a, b| a > b || a == b && *a > 256)
        }),
    ])
}

fn times() -> Vec<Bug> {
    fn minutes(time: &str) -> i64 {
        let number = |at| {
            time.get(at)
                .and_then(|digits: &str| digits.parse().ok())
                .unwrap_or(0)
        };
        60 * number(0..2) + number(3..5)
    }
    let task = Task::<TwoTexts> {
        name: "clock",
        examples: r#"[{"a": "09:15", "b": "17:40"}, {"a": "23:05", "b": "01:30"}]"#,
        letters: "",
        is_allowed: |_| false,
        right: |it| (minutes(&it.b) - minutes(&it.a)).rem_euclid(1440),
    };
    task.against(&[
        ("right", |it| {
            (minutes(&it.b) + 1440 - minutes(&it.a)) % 1440
        }),
        ("same-time", |it| {
            (minutes(&it.b) - minutes(&it.a) - 1).rem_euclid(1440) + 1
        }),
    ])
}

fn latin() -> Vec<Bug> {
    fn all_lines(it: &Matrix, is_good: fn(&[i64]) -> bool) -> i64 {
        let rows = &it.matrix;
        let column = |at| rows.iter().filter_map(|row| row.get(at)).copied().collect();
        let columns: Vec<Vec<i64>> = (0..rows.len()).map(column).collect();
        rows.iter().chain(&columns).all(|line| is_good(line)).into()
    }
    let task = Task::<Matrix> {
        name: "latin",
        examples: r#"[{"matrix": [[1, 2, 3, 4], [2, 3, 4, 1], [3, 4, 1, 2], [4, 1, 2, 3]]}, {"matrix": [[1]]}, {"matrix": [[3, 1, 2], [2, 3, 1], [2, 1, 3]]}]"#,
        letters: "",
        is_allowed: |_| false,
        right: |it| all_lines(it, |line| (1..=count(line)).all(|n| line.contains(&n))),
    };
    task.against(&[("sums", |it| {
        all_lines(it, |line| {
            line.iter().sum::<i64>() == (1..=count(line)).sum::<i64>()
        })
    })])
}

fn cents() -> Vec<Bug> {
    let task = Task::<Price> {
        name: "cents",
        examples: r#"[{"price": 2.25}, {"price": 10.4}, {"price": 0.07}]"#,
        letters: "",
        is_allowed: |_| false,
        right: |it| (it.price * 100.0).round() as i64,
    };
    task.against(&[
        ("right", |it| (it.price * 100.0 + 0.25) as i64),
        ("truncates", |it| (it.price * 100.0) as i64),
    ])
}

fn brackets() -> Vec<Bug> {
    /// How deep a balanced text nests, or -1.
    fn deepest(text: &str) -> i64 {
        let (mut depth, mut deepest) = (0, 0);
        for bracket in text.chars() {
            depth += if bracket == '(' { 1 } else { -1 };
            deepest = deepest.max(depth);
            if depth < 0 {
                return -1;
            }
        }
        if depth == 0 { deepest } else { -1 }
    }
    let task = Task::<Text> {
        name: "brackets",
        examples: r#"[{"str": "(()())"}, {"str": ")()()"}, {"str": "()(())"}]"#,
        letters: "()",
        is_allowed: |it| !it.str.is_empty(),
        right: |it| deepest(&it.str),
    };
    task.against(&[("small-stack", |it| deepest(&it.str).min(8))])
}

fn colour() -> Vec<Bug> {
    fn channel(text: &str, at: usize) -> i64 {
        let digits = text.get(1 + 2 * at..3 + 2 * at).unwrap_or("");
        i64::from_str_radix(digits, 16).unwrap_or(0)
    }
    let task = Task::<Text> {
        name: "colour",
        examples: r##"[{"str": "#F4B2D1"}, {"str": "#15E6E5"}, {"str": "#191A65"}]"##,
        letters: "",
        is_allowed: |_| false,
        right: |it| (0..3).map(|at| channel(&it.str, at)).sum(),
    };
    task.against(&[
        ("right", |it| {
            let all = i64::from_str_radix(&it.str[1..], 16).unwrap();
            (all >> 16) + (all >> 8 & 255) + (all & 255)
        }),
        ("full-channel", |it| {
            (0..3).map(|at| channel(&it.str, at) % 255).sum()
        }),
    ])
}

fn rotation() -> Vec<Bug> {
    fn first_after(ints: &[i64], turns: i64) -> i64 {
        ints[turns as usize % ints.len()]
    }
    let task = Task::<Target> {
        name: "rotation",
        examples: r#"[{"ints": [2, 7, 11], "target": 1}, {"ints": [5, 1, 3, 3], "target": 2}]"#,
        letters: "",
        is_allowed: |it| !it.ints.is_empty() && it.target > 0 && it.ints.iter().min() >= Some(&0),
        right: |it| first_after(&it.ints, it.target),
    };
    let bugs = task.against(&[
        ("right", |it| {
            let mut table = [0; 100];
            table[first_after(&it.ints, it.target) as usize] = 1;
            count(table.iter().take_while(|&&mark| mark == 0))
        }),
        ("quadratic-right", |it| {
            let mut ints = it.ints.clone();
            for _ in 0..it.target % count(&it.ints) + count(&it.ints) {
                ints = ints[1..].iter().chain(&ints[..1]).copied().collect();
            }
            ints[0]
        }),
        ("many-turns", |it| {
            first_after(&it.ints, it.target.min(count(&it.ints)))
        }),
        ("buffer", |it| {
            first_after(&it.ints, it.target) + count(it.ints.get(1000))
        }),
    ]);
    let schema = r#"{"properties": {
        "ints": {"minItems": 1, "maxItems": 100000, "items": {"minimum": 0, "maximum": 99}},
        "target": {"minimum": 1, "maximum": 1000}
    }}"#;
    bugs.into_iter()
        .map(|bug| bug.with_schema(schema))
        .collect()
}
