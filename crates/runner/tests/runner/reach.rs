//! How far `runner stress` reaches, and how it tells a bug from an input that is not allowed.

use serde_json::{Value, json};

use crate::scratch::{Ran, Scratch, case};
use crate::stress::found;

/// A puzzle whose examples are these lists.
pub fn lists(puzzle: &str, examples: &[&[i64]]) -> Scratch {
    let example = |(at, ints): (usize, &&[i64])| {
        let answer = match puzzle {
            "low-start" | "two-slips" => json!(ints.iter().max()),
            _ => json!(ints.iter().sum::<i64>()),
        };
        case(&at.to_string(), json!({"ints": ints}), answer)
    };
    let cases: Vec<Value> = examples.iter().enumerate().map(example).collect();
    Scratch::with(puzzle, &cases)
}

pub fn stress(scratch: &Scratch, puzzle: &str, seed: u32, more: &[&str]) -> Ran {
    scratch.run(&[&["stress", puzzle, "--seed", &seed.to_string()], more].concat())
}

const MIXED: &[&[i64]] = &[&[3, -1, 3, 7], &[0, 5]];
const POSITIVE: &[&[i64]] = &[&[3, 1, 3, 7], &[2, 5]];

#[test]
fn bugs_of_size_are_found_inside_the_rules_and_shrunk_to_their_edge() {
    let text = |text: &str| case(text, json!({"str": text}), json!(text.len()));
    let buffer: Vec<_> = (0..65).map(|at| i64::from(at == 64)).collect();
    type IsEdge<'a> = &'a dyn Fn(&Value) -> bool;
    let bugs: [(&str, Scratch, IsEdge); 4] = [
        ("low-start", lists("low-start", MIXED), &|input| {
            input["ints"] == json!([-1001])
        }),
        ("small-buffer", lists("small-buffer", MIXED), &|input| {
            input["ints"] == json!(buffer)
        }),
        ("narrow-sum", lists("narrow-sum", POSITIVE), &|input| {
            let ints = input["ints"].as_array().unwrap();
            ints.iter().filter_map(Value::as_i64).sum::<i64>() == 1 << 31
        }),
        (
            "lacks-q",
            Scratch::with("lacks-q", &["banana", "perl"].map(text)),
            &|input| input["str"] == "q",
        ),
    ];
    for (puzzle, scratch, is_edge) in bugs {
        for seed in 1..=5 {
            let ran = stress(
                &scratch,
                puzzle,
                seed,
                &["--timeout", "60", "--runs", "1000"],
            );
            assert!(
                is_edge(&found(&ran)) && !ran.out.contains("outside"),
                "{}",
                ran.out
            );
        }
    }
}

#[test]
fn a_fault_outside_the_rules_is_a_question_and_hides_no_other() {
    let inside = stress(
        &lists("two-slips", MIXED),
        "two-slips",
        1,
        &["--timeout", "60"],
    );
    assert_eq!(
        inside.shows(1, &[]).details("input"),
        [r#"{"ints": [-1001]}"#]
    );
    assert_eq!(inside.details("settle"), [""; 0]);

    let outside = stress(
        &lists("two-slips", POSITIVE),
        "two-slips",
        1,
        &["--timeout", "60"],
    );
    assert_eq!(
        outside.details("input"),
        [r#"{"ints": [-1001]}"#, r#"{"ints": []}"#]
    );
    outside.shows(
        2,
        &[
            "cannot tell: planted",
            r#"{"properties": {"ints": {"minItems": 1}}}"#,
            "each item of ints must be at least 0",
        ],
    );
}

#[test]
fn what_the_examples_keep_labels_a_script_that_relies_on_it() {
    for (values, test, rule) in [
        (
            json!(["a", "b", "z"]),
            "len(value) == 1",
            "be no longer than 1",
        ),
        (
            json!(["ab", "abcd", "xyzzyx"]),
            "len(value) % 2 == 0",
            "be of an even length",
        ),
        (
            json!(["2024-02-29", "1999-12-31", "2016-07-05"]),
            "len(value) != 10 or not value.replace('-', '', 2).isdigit() or value[4::3] != '--' \
             or date.fromisoformat(value)",
            "be a valid date, as YYYY-MM-DD",
        ),
    ] {
        let example =
            |value: &Value| case(&value.to_string(), json!({"str": value}), value.clone());
        let cases = values
            .as_array()
            .unwrap()
            .iter()
            .map(example)
            .collect::<Vec<_>>();
        let scratch = Scratch::with("same-text", &cases);
        let script =
            format!("from datetime import date\ndef f(value):\n assert {test}\n return value");
        scratch.write("a.py", script);
        let more = ["--timeout", "60", "--runs", "1000", "--call", "a.py"];
        stress(&scratch, "same-text", 1, &more).shows(
            2,
            &[
                "outside what the examples have in common",
                &format!("str must {rule}"),
            ],
        );
    }
}

#[test]
fn a_slow_solver_gets_smaller_inputs_but_one_that_hangs_is_not_excused() {
    let limits = ["--timeout", "1", "--runs", "600"];
    let slow = stress(&lists("slow", MIXED), "slow", 1, &limits);
    slow.shows(
        0,
        &["it is too slow for large inputs, and got only smaller ones"],
    );
    let hangs = stress(&lists("hangs", MIXED), "hangs", 1, &limits);
    assert_eq!(
        found(hangs.shows(1, &["timeout hangs right"])),
        json!({"ints": [2]})
    );
    let long = "hangs-when-long";
    stress(&lists(long, MIXED), long, 1, &limits).shows(2, &["may be stuck and not just slow"]);
}

#[test]
fn solvers_can_be_chosen() {
    let scratch = lists("low-start", MIXED);
    let with = |solver| {
        stress(
            &scratch,
            "low-start",
            1,
            &["--timeout", "60", "--solver", solver],
        )
    };
    with("same").shows(0, &["5000 compared"]);
    with("planted").shows(1, &["(the reference)", "--solver planted"]);
    with("plnted").shows(2, &["did you mean `planted`?"]);
}

#[test]
fn inputs_can_come_from_a_generator() {
    let scratch = lists("low-start", POSITIVE);
    let generate = |script: &str| {
        scratch.write("gen.sh", script);
        stress(
            &scratch,
            "low-start",
            1,
            &["--timeout", "60", "--runs", "20", "--gen", "sh gen.sh"],
        )
    };
    generate(r#"echo "{\"ints\": [$1, 1]}""#).shows(0, &["20 compared"]);
    generate(r#"echo '{"ints": [1]}'"#).shows(0, &["1 compared", "stopped short"]);
    let ran = generate(r#"echo "{\"ints\": [-$1, -5000]}""#);
    assert_eq!(
        found(ran.shows(1, &["--gen 'sh gen.sh'"])),
        json!({"ints": [-1001]})
    );
    for (script, cause) in [
        ("echo 1 2 3", r#"printed "1 2 3", which is not JSON"#),
        ("echo [1]", "an object with ints"),
        (r#"echo '{"int": []}'"#, "did you mean `ints`?"),
        (r#"echo '{"ints": ["1"]}'"#, "invalid type"),
        ("echo broke >&2; exit 3", "status 3, after printing: broke"),
    ] {
        generate(script).shows(2, &["the generator `sh gen.sh ", cause]);
    }
}
