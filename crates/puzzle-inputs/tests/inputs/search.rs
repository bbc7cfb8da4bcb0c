//! What a search reaches, and how far a failing input shrinks.

use std::io;
use std::time::Duration;

use puzzle_fixture::json::Value;
use puzzle_inputs::{Effort, Generator, Model, Reach, Size, shrink};

use crate::{inferred, json, number, numbers, stated};

/// The inputs of a search that is told these answers.
fn search(
    model: &Model,
    seed: u64,
    runs: usize,
    limit: Size,
    answer: impl Fn(&Value) -> Value,
) -> Vec<Value> {
    let mut generator = Generator::new(model, seed, Reach::AllRules);
    let next = |run| {
        let input = generator.next(run as f64 / runs as f64, limit)?;
        generator.answered(&input, &answer(&input));
        Some(input)
    };
    (0..runs).map_while(next).collect()
}

fn shrunk(model: &Model, input: &str, fails: impl Fn(&Value) -> bool) -> String {
    let effort = Effort {
        time: Duration::from_secs(600),
        seed: None,
    };
    let shrunk = shrink(model, json(input), effort, &mut |input| Ok(fails(input))).unwrap();
    assert!(!shrunk.is_cut_short);
    shrunk.input.to_string()
}

#[test]
fn the_answers_lead_to_inputs_that_blind_draws_miss() {
    // How much of a code is right. No rule or edit knows of the code.
    let score = |input: &Value| {
        let pairs = input
            .to_word()
            .into_bytes()
            .into_iter()
            .zip(*b"cabdbdacadcb");
        pairs.take_while(|(a, b)| a == b).count()
    };
    let model = stated(
        r#"["abcd", "dd"]"#,
        r#"{"pattern": "^[a-d]+$", "minLength": 1, "maxLength": 15}"#,
    );
    let total = |answer: &dyn Fn(&Value) -> Value| -> usize {
        let best = |seed| {
            search(&model, seed, 3000, Size::ANY, answer)
                .iter()
                .map(score)
                .max()
        };
        (1..=5).filter_map(best).sum()
    };
    let (guided, blind) = (
        total(&|input| json(&score(input).to_string())),
        total(&|_| Value::Null),
    );
    assert!(guided > blind + 5, "{guided} against {blind}");
}

#[test]
fn every_input_of_a_small_range_is_tried_once() {
    let model = stated("[2, 3]", r#"{"minimum": 1, "maximum": 300}"#);
    let mut tried: Vec<f64> = search(&model, 1, 5000, Size::ANY, Value::clone)
        .iter()
        .map(number)
        .collect();
    tried.sort_by(f64::total_cmp);
    assert_eq!(tried, (1..=300).map(f64::from).collect::<Vec<_>>());
}

#[test]
fn a_few_inputs_climb_to_a_stated_length_unless_there_is_a_limit() {
    let model = stated(
        "[[1, 2]]",
        r#"{"minItems": 1, "maxItems": 100000, "items": {"minimum": 0, "maximum": 9}}"#,
    );
    let long_ones = |limit| -> Vec<usize> {
        let inputs = search(&model, 1, 400, limit, |_| Value::Null);
        inputs
            .iter()
            .map(|input| Size::of(input).items)
            .filter(|&items| items > 1000)
            .collect()
    };
    assert_eq!(long_ones(Size::ANY), [1562, 6250, 25_000, 100_000]);
    assert_eq!(
        long_ones(Size {
            items: 900,
            ..Size::ANY
        }),
        [0; 0]
    );
}

#[test]
fn a_search_steps_outside_each_guess_and_never_outside_a_stated_rule() {
    let model = stated("[[1, 3, 4], [2, 5]]", r#"{"items": {"maximum": 50}}"#);
    let inputs = search(&model, 1, 1000, Size::ANY, |_| Value::Null);
    assert!(inputs.iter().all(|input| model.breach(input).is_none()));
    assert!(
        inputs[..600]
            .iter()
            .all(|input| model.broken(input).is_empty())
    );
    for like in ["[2, 1]", "[1, 1]", "[0]", "[-1]", "[]"] {
        let rules = model.broken(&json(like));
        assert!(
            inputs.iter().any(|input| model.broken(input) == rules),
            "{like}"
        );
    }
}

#[test]
fn numbers_that_must_move_together_shrink_to_the_least() {
    let model = inferred("[[3, 1, 3], [2, 7]]");
    for start in ["[14, 13]", "[5, 1000, 999, 2]", "[77, 76, 77]"] {
        let follows = |input: &Value| {
            numbers(input)
                .windows(2)
                .any(|pair| pair[0] == pair[1] + 1.0 && pair[1] >= 10.0)
        };
        assert_eq!(shrunk(&model, start, follows), "[11, 10]");
    }
    let doubles = |input: &Value| matches!(numbers(input)[..], [a, b] if a == 2.0 * b && b >= 10.0);
    assert_eq!(shrunk(&model, "[154, 77]", doubles), "[20, 10]");
}

#[test]
fn a_fraction_shrinks_to_the_least_that_fails() {
    let truncates = |price: &Value| (number(price) * 100.0).fract() > 0.5;
    assert_eq!(
        shrunk(&inferred("[2.25, 0.07]"), "17.33", truncates),
        "0.29"
    );
}

#[test]
fn an_interrupted_shrinking_keeps_its_best() {
    let mut answers = [Ok(true), Err(io::ErrorKind::Interrupted.into())].into_iter();
    let effort = Effort {
        time: Duration::from_secs(600),
        seed: Some(1),
    };
    let model = inferred("[[3, 1, 3], [2, 7]]");
    let shrunk = shrink(&model, json("[4, 3, 2, 1]"), effort, &mut |_| {
        answers.next().unwrap()
    })
    .unwrap();
    assert_eq!((shrunk.input, shrunk.is_cut_short), (json("[2, 1]"), true));
}

#[test]
fn a_rule_is_left_together_with_one_that_implies_it() {
    let model = inferred("[[2, 1, 3], [1, 2, 4, 3]]");
    let has_repeats = |input: &Value| {
        let broken = model.sentences(&model.broken(input));
        broken.iter().any(|rule| rule.ends_with("without repeats"))
    };
    let inputs = search(&model, 1, 500, Size::ANY, |_| Value::Null);
    assert!(inputs[300..350].iter().any(has_repeats));
}

#[test]
fn nested_brackets_shrink_from_the_middle() {
    let nested = |depth| format!("\"{}{}\"", "(".repeat(depth), ")".repeat(depth));
    let is_deep = |input: &Value| (9..=21).any(|depth| input.to_string() == nested(depth));
    let model = inferred(r#"["(()())", ")("]"#);
    assert_eq!(shrunk(&model, &nested(21), is_deep), nested(9));
}
