//! `automaton` against a hash set and against daachorse, on English words and
//! on inputs made to hurt. `WORDS` may name another word list. The argument
//! `tenfold` runs the rows against daachorse on ten times as much text.

mod rivals;

use std::collections::BTreeSet;
use std::hash::RandomState;

use oorandom::Rand32;
use puzzle_io::cli;
use puzzle_io::stopwatch::best_times;
use puzzle_io::table::Table;
use puzzle_kit::input::{self, MB};
use rivals::{Daachorse, HashDp};
use rustc_hash::FxBuildHasher;
use word_break::{Dictionary, dp};

/// From Debian's package wamerican-huge.
const WORDS: &str = "/usr/share/dict/american-english-huge";
const SIZES: [usize; 4] = [1000, 10_000, 100_000, 300_000];
const TEXT_BYTES: usize = 2_000_000;
const STRINGS: usize = 100_000;
const ADVERSARY_HEADINGS: [&str; 4] = ["input", "`automaton`, MB/s", "all matches", "first fit"];

type Row = Vec<String>;

fn main() -> cli::Result {
    let list = input::read_text(std::env::var("WORDS").unwrap_or(WORDS.into()), 64 * MB)?;
    let mut random = Rand32::new(1);
    let mut english: Vec<&str> = list.lines().collect();
    english.sort_by_cached_key(|_| random.rand_u32());
    let samples = SIZES.map(|size| &english[..size.min(english.len())]);

    if std::env::args().any(|argument| argument == "tenfold") {
        print_table(
            &[
                "words",
                "20 MB of text, ms",
                "daachorse + DP",
                "1,000,000 short strings, ms",
                "daachorse + DP",
            ],
            samples.map(|words| tenfold(words, &mut random)),
        )?;
        return print_table(
            &ADVERSARY_HEADINGS,
            adversaries(10 * TEXT_BYTES, &mut random),
        );
    }
    print_table(
        &[
            "words",
            "`automaton`, MB/s",
            "`dp`",
            "HashSet, forward",
            "the same, FxHash",
            "daachorse + DP",
        ],
        samples.map(|words| long_text(words, &mut random)),
    )?;
    print_table(
        &[
            "words",
            "building, ms",
            "daachorse",
            "100,000 short strings, ms",
            "daachorse + DP",
            "the same, spoilt",
            "daachorse + DP",
        ],
        samples.map(|words| build_and_short_strings(words, &mut random)),
    )?;
    print_table(&ADVERSARY_HEADINGS, adversaries(TEXT_BYTES, &mut random))
}

fn print_table(headings: &[&str], rows: [cli::Result<Row>; 4]) -> cli::Result {
    let mut table = Table::new(headings.iter().copied()).right_from(1);
    for row in rows {
        table.row(row?);
    }
    println!("{}", table.markdown());
    Ok(())
}

fn long_text(words: &[&str], random: &mut Rand32) -> cli::Result<Row> {
    let text = &concatenate(words, TEXT_BYTES, random);
    let (ours, rival) = (Dictionary::new(words)?, Daachorse::new(words));
    let plain = dp::Dictionary::new(words)?;
    let hash = HashDp::<RandomState>::new(words);
    let fast_hash = HashDp::<FxBuildHasher>::new(words);
    let [ours, plain, hash, fast_hash, all, first] = best_times(
        &true,
        [
            &|| ours.can_split(text),
            &|| plain.can_split(text),
            &|| hash.can_split(text),
            &|| fast_hash.can_split(text),
            &|| rival.by_all_matches(text),
            &|| rival.by_first_fit(text),
        ],
    );
    let rivals = [plain, hash, fast_hash, all.min(first)];
    Ok(speeds(&words.len().to_string(), text, ours, &rivals))
}

fn build_and_short_strings(words: &[&str], random: &mut Rand32) -> cli::Result<Row> {
    let [build, rival_build] = best_times(
        &(),
        [&|| drop(Dictionary::new(words)), &|| {
            drop(Daachorse::new(words))
        }],
    );
    let strings = short_strings(words, STRINGS, random);
    let spoilt: Vec<_> = strings.iter().map(|text| spoil(text)).collect();
    let mut row = vec![words.len().to_string()];
    row.extend(times(build, rival_build));
    row.extend(against_daachorse(words, &strings, true)?);
    row.extend(against_daachorse(words, &spoilt, false)?);
    Ok(row)
}

fn tenfold(words: &[&str], random: &mut Rand32) -> cli::Result<Row> {
    let text = concatenate(words, 10 * TEXT_BYTES, random);
    let strings = short_strings(words, 10 * STRINGS, random);
    let mut row = vec![words.len().to_string()];
    row.extend(against_daachorse(words, &[text], true)?);
    row.extend(against_daachorse(words, &strings, true)?);
    Ok(row)
}

/// Our time for `texts`, which all have the same `answer`, and that of the rival's better form.
fn against_daachorse(words: &[&str], texts: &[String], answer: bool) -> cli::Result<[String; 2]> {
    let (ours, rival) = (Dictionary::new(words)?, Daachorse::new(words));
    let [ours, all, first] = best_times(
        &true,
        [
            &|| texts.iter().all(|text| ours.can_split(text) == answer),
            &|| {
                texts
                    .iter()
                    .all(|text| rival.by_all_matches(text) == answer)
            },
            &|| texts.iter().all(|text| rival.by_first_fit(text) == answer),
        ],
    );
    Ok(times(ours, all.min(first)))
}

fn adversaries(bytes: usize, random: &mut Rand32) -> [cli::Result<Row>; 4] {
    let a = |count| "a".repeat(count);
    let a_n_b = a(bytes / 10) + "b";
    let mut words = BTreeSet::new();
    while words.len() < 3000 {
        let length = random.rand_range(8..21);
        let letters = (0..length).map(|_| *pick(&['a', 'b'], random));
        words.insert(letters.collect::<String>());
    }
    let list: Vec<&str> = words.iter().map(String::as_str).collect();
    let text = concatenate(&list, bytes, random);
    [
        adversary("aⁿb, words a…a⁶⁴", (1..=64).map(a), &a_n_b, false),
        adversary("aⁿb, words a…a¹⁰⁰⁰", (1..=1000).map(a), &a_n_b, false),
        adversary("aⁿb, words aa, a⁹⁹⁹c", [a(2), a(999) + "c"], &a_n_b, false),
        adversary("3,000 random a/b words", words, &text, true),
    ]
}

fn adversary(
    name: &str,
    words: impl IntoIterator<Item = String>,
    text: &str,
    expected: bool,
) -> cli::Result<Row> {
    let words: Vec<_> = words.into_iter().collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (ours, rival) = (Dictionary::new(&words)?, Daachorse::new(&words));
    let [ours, all, first] = best_times(
        &expected,
        [
            &|| ours.can_split(text),
            &|| rival.by_all_matches(text),
            &|| rival.by_first_fit(text),
        ],
    );
    Ok(speeds(name, text, ours, &[all, first]))
}

fn short_strings(words: &[&str], count: usize, random: &mut Rand32) -> Vec<String> {
    let string = |_| concatenate(words, random.rand_range(1..30) as usize, random);
    (0..count).map(string).collect()
}

/// `text` with an end that no word has, so that every way to cut it fails as late as it can.
fn spoil(text: &str) -> String {
    format!("{text}#")
}

/// Random words, joined until they make at least `bytes`.
fn concatenate(words: &[&str], bytes: usize, random: &mut Rand32) -> String {
    let mut text = String::new();
    while text.len() < bytes {
        text += *pick(words, random);
    }
    text
}

fn pick<'a, T>(items: &'a [T], random: &mut Rand32) -> &'a T {
    &items[random.rand_range(0..items.len() as u32) as usize]
}

/// Each speed, and how many times faster than each rival we are.
fn speeds(name: &str, text: &str, ours: f64, rivals: &[f64]) -> Row {
    let speed = |seconds: f64| text.len() as f64 / 1e6 / seconds;
    let mut row = vec![name.to_owned(), format!("{:.0}", speed(ours))];
    row.extend(
        rivals
            .iter()
            .map(|&rival| format!("{:.1} ({:.1}×)", speed(rival), rival / ours)),
    );
    row
}

/// Both times in milliseconds, and how many times faster we are.
fn times(ours: f64, rival: f64) -> [String; 2] {
    let (ours, rival, lead) = (ours * 1e3, rival * 1e3, rival / ours);
    [format!("{ours:.1}"), format!("{rival:.1} ({lead:.1}×)")]
}
