//! What the examples have in common.

use puzzle_fixture::json::Value;
use regex::Regex;

use crate::{inferred, json, samples, stated};

/// Each field's name, two examples, and a value that breaks some of its rules.
const FIELDS: [[&str; 4]; 14] = [
    ["order", "[2, 1, 3]", "[1, 2, 4, 3]", "[0, 0, -1, 7, 7]"],
    [
        "rising",
        "[-1.5, 2.0, 2.0]",
        "[1.0, 3.0, 4.0, 5.0]",
        "[2.25, 1.0]",
    ],
    ["k", "3", "1", "9"],
    [
        "bits",
        "[[0, 1], [1, 1]]",
        "[[0, 1], [0, 0]]",
        "[[2], [], [1]]",
    ],
    [
        "pairs",
        "[[5, -1]]",
        "[[1, 0], [4, 4], [3, 3]]",
        "[[1, 2, 3]]",
    ],
    ["falling", "[5, 5, -1, -1, -3, -4]", "[0]", "[1, 2]"],
    ["month", r#""2024-01""#, r#""1999-12""#, r#""2024-13""#],
    ["words", r#""it's on""#, r#""a""#, r#"" É\\""#],
    ["ages", r#"[["Al", 3]]"#, r#"[["Bo", 4]]"#, r#"[["", 0]]"#],
    ["limit", "7", "1", "-2"],
    [
        "from",
        r#""2024-02-29""#,
        r#""1999-12-31""#,
        r#""2023-02-29""#,
    ],
    [
        "to",
        r#""2025-01-01""#,
        r#""1999-12-31""#,
        r#""2000-02-29""#,
    ],
    ["alarm", r#""23:59""#, r#""00:00""#, r#""24:00""#],
    ["letter", r#""x""#, r#""y""#, r#""xy""#],
];

fn input(column: usize) -> Value {
    Value::object(FIELDS.map(|field| (field[0], json(field[column]))))
}

fn examples() -> String {
    format!("[{}, {}]", input(1), input(2))
}

#[test]
fn what_the_examples_share_is_inferred() {
    let model = inferred(&examples());
    let broken = model.sentences(&model.broken(&input(3)));
    for wanted in [
        "each item of order must be at least 0",
        "each item of order must be other than 0",
        "order must be without repeats",
        "order must be a permutation of the numbers from 1 up",
        "rising must be in ascending order",
        "each item of rising must be a multiple of 0.1",
        "falling must be in descending order",
        "rising must be as long as order",
        "k must be at most the length of order",
        "k must be at most limit",
        "bits must be square",
        "each item of each item of bits must be at most 1",
        "each item of pairs must be no longer than 2",
        r#"month must be like "2024-01" or "1999-12""#,
        "words must be made of words with single spaces",
        "part 2 of each item of ages must be other than 0",
        "from must be a valid date, as YYYY-MM-DD",
        "from must be at most to",
        "alarm must be a time of day",
        "letter must be no longer than 1",
    ] {
        assert!(
            broken.iter().any(|rule| rule == wanted),
            "no {wanted:?} in {broken:#?}"
        );
    }
    assert_eq!(model.breach(&input(3)), None);
}

#[test]
fn every_sample_keeps_every_rule() {
    let model = inferred(&examples());
    let samples = samples(&model);
    assert_eq!(samples.len(), 400);
    for sample in samples {
        assert_eq!(model.sentences(&model.broken(&sample)), [""; 0], "{sample}");
    }
}

#[test]
fn each_broken_rule_can_be_stated_or_denied() {
    let model = inferred(&examples());
    // The schema of one rule ends with its argument.
    let last = Regex::new(r#"("[^"]*"|[\w.]+)([\]}]+)$"#).unwrap();
    for rule in model.broken(&input(3)) {
        let sentence = model.sentences(&[rule].into()).remove(0);
        let stating = stated(&examples(), &model.schema(&[rule].into()).to_string());
        assert!(stating.breach(&input(3)).is_some(), "{sentence}");
        assert_eq!(stating.breach(&input(1)), None);
        let denial = model.schema(&[rule].into()).to_string();
        let denying = stated(&examples(), &last.replace(&denial, "false$2"));
        let broken = denying.sentences(&denying.broken(&input(3)));
        assert!(!broken.contains(&sentence), "{sentence}");
    }
}

#[test]
fn samples_have_the_form_that_the_examples_share() {
    for (examples, form) in [
        (
            r##"["#F4B2D1", "#15E6E5", "#191A65"]"##,
            r##""#[0-9A-F]{6}""##,
        ),
        (
            r#"["Mon 9h", "Fri 14h", "Sat 23h"]"#,
            r#""(Mon|Fri|Sat) (1?[0-9]|2[0-3])h""#,
        ),
        (r#"["a1", "h8", "c5", "e2"]"#, r#""[a-h][1-8]""#),
        (
            r#"["?2:34", "?4:?0", "1?:??"]"#,
            r#""[0-2?][0-9?]:[0-5?][0-9?]""#,
        ),
        (
            r#"["10.0.0.1", "192.168.1.20", "8.8.4.4"]"#,
            r#""\d+(\.\d+){3}""#,
        ),
        (
            r#"["0.(12)", "0.1(23)", "12.99(9)"]"#,
            r#""\d+\.\d*\(\d+\)""#,
        ),
        (r#"["1,2,3", "40,5", "6,77,8,9"]"#, r#""\d+(,\d+)*""#),
        (r#"["HAHAHH", "HHHHHH", "HAAHAA"]"#, r#""[HA]{6}""#),
        (r#"["perl", "raku", "rust"]"#, r#""[a-z]{4}""#),
        (
            r#"["2024/02/29", "1999/12/31"]"#,
            r#""\d{4}/(0[1-9]|1[0-2])/[0-3]\d""#,
        ),
        (
            r#"[["01:15", "02:00"], ["10:00", "11:00"]]"#,
            r#"\["[0-2]\d:[0-5]\d", "[0-2]\d:[0-5]\d"\]"#,
        ),
        (
            r#"[["up", "up", "down"], ["down", "up", "up", "down"]]"#,
            r#"\[("(up|down)"(, )?)+\]"#,
        ),
    ] {
        let form = Regex::new(&format!("^{form}$")).unwrap();
        let samples = samples(&inferred(examples));
        assert!(samples.len() > 20, "{examples}");
        for sample in samples {
            assert!(
                form.is_match(&sample.to_string()),
                "{sample} is not like {examples}"
            );
        }
    }
}

#[test]
fn a_model_reads_as_a_person_would_say_it() {
    for (examples, schema, words) in [
        (
            r#"[["12:30", "01:15"], ["23:00", "00:05", "09:09"]]"#,
            "{}",
            "a non-empty list of distinct times of day",
        ),
        (
            "[[1, 3, 3], [2, 5]]",
            "{}",
            "a non-empty ascending list of positive integers",
        ),
        (
            "[[[2, 1], [0, 0]], [[3, 3], [-1, 4], [5, 0]]]",
            "{}",
            "a non-empty list of pairs of integers",
        ),
        (
            "[[3, 1]]",
            r#"{"minItems": 1, "maxItems": 100000, "items": {"minimum": 1, "maximum": 6}}"#,
            "a list of 1 to 100,000 integers from 1 to 6",
        ),
        (
            r#"["ab c"]"#,
            r#"{"pattern": "^[a-z ]+$", "maxLength": 9}"#,
            "a text of 1 to 9 lowercase letters and spaces",
        ),
        (
            r#"["up"]"#,
            r#"{"enum": ["up", "down"]}"#,
            r#""up" or "down""#,
        ),
    ] {
        assert_eq!(
            stated(examples, schema).describe(),
            [format!("input: {words}")]
        );
    }
}

#[test]
fn an_admitted_input_ends_only_the_guesses_that_it_breaks() {
    let mut model = stated("[[1, 2, 2], [3, 4]]", r#"{"items": {"minimum": 1}}"#);
    model.admit(&json("[2, 0]"));
    assert!(model.broken(&json("[2, 1]")).is_empty());
    assert!(!model.broken(&json("[]")).is_empty());
    assert!(model.breach(&json("[0]")).is_some());
}
