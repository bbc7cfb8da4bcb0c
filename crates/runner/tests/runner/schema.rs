//! The model of the inputs, as a user sees it and corrects it.

use serde_json::{Value, json};

use crate::reach::{lists, stress};
use crate::scratch::{RUNNER, Ran, Scratch, case};
use crate::stress::found;

const SORTED: &[&[i64]] = &[&[1, 3, 3, 7], &[2, 5, 9]];

fn with_schema(puzzle: &str, schema: &str) -> Scratch {
    let scratch = lists(puzzle, SORTED);
    scratch.write(&format!("fixtures/{puzzle}/input.schema.json"), schema);
    scratch
}

fn samples(scratch: &Scratch) -> Vec<Vec<i64>> {
    let ran = stress(scratch, "hangs", 1, &["--show", "200"]);
    let ints = |line| serde_json::from_str::<Value>(line).unwrap()["ints"].take();
    let lines = ran.shows(0, &[]).out.lines();
    lines
        .map(|line| serde_json::from_value(ints(line)).unwrap())
        .collect()
}

#[test]
fn samples_keep_what_was_inferred_and_nothing_is_run() {
    let scratch = lists("hangs", SORTED);
    stress(&scratch, "hangs", 1, &["--show", "1"]).shows(
        0,
        &["ints: a non-empty ascending list of positive integers"],
    );
    let samples = samples(&scratch);
    assert_eq!(samples.len(), 200);
    assert!(samples.iter().all(|ints| ints.is_sorted() && ints[0] > 0));
}

#[test]
fn what_is_stated_replaces_what_was_inferred() {
    let limits = json!({"sorted": false, "maxItems": 6, "items": {"minimum": -2, "maximum": 9}});
    let schema = json!({"properties": {"ints": limits}}).to_string();
    let samples = samples(&with_schema("hangs", &schema));
    let all = samples.concat();
    assert_eq!(all.iter().min().zip(all.iter().max()), Some((&-2, &9)));
    assert_eq!(samples.iter().map(Vec::len).max(), Some(6));
    assert!(samples.iter().any(|ints| !ints.is_sorted()));
}

#[test]
fn the_offered_line_rules_a_finding_out() {
    let scratch = lists("two-slips", SORTED);
    let search = || stress(&scratch, "two-slips", 1, &["--format", "json"]);
    for input in [json!([-1001]), json!([])] {
        let report = search().shows(2, &[]).json();
        let finding = &report["results"][0]["findings"][0];
        assert_eq!(finding["input"]["ints"], input);
        assert_eq!(finding["inside_rules"], false);
        let schema = finding["schema"].to_string();
        scratch.write("fixtures/two-slips/input.schema.json", schema);
    }
    assert_eq!(search().shows(0, &[]).json()["passed"], true);
}

#[test]
fn an_unsorted_list_comes_before_an_empty_one() {
    let example = |ints: &&[i64]| {
        case(
            &format!("{ints:?}"),
            json!({"ints": ints}),
            json!(ints.last()),
        )
    };
    let scratch = Scratch::with("low-start", &SORTED.iter().map(example).collect::<Vec<_>>());
    scratch.write("last.py", "def f(ints): return ints[-1]");
    let more = ["--call", "last.py", "--solver", "right", "--runs", "500"];
    let ran = stress(&scratch, "low-start", 1, &more);
    let inputs = [r#"{"ints": [2, 1]}"#, r#"{"ints": []}"#];
    assert_eq!(ran.shows(2, &[]).details("input"), inputs);
}

#[test]
fn a_mistake_in_the_limits_has_its_place() {
    for (limits, error) in [
        (
            r#"{"maxItem": 3}"#,
            "json:2:2: \"maxItem\" is no keyword for ints; did you mean `maxItems`?",
        ),
        (
            r#"{"maxItems": -1}"#,
            "json:2:14: \"maxItems\" must be a whole number",
        ),
        (
            r#"{"sameLengthAs": "x"}"#,
            "json:2:18: \"sameLengthAs\" must be the name of another",
        ),
        (
            r#"{"items": 3}"#,
            "json:2:11: the schema of each item of ints must be an object",
        ),
        (r#"{"maxItems": 3,}"#, "json:2:15: JSON allows no comma"),
        (
            r#"{"maxItems": 3}"#,
            "cases.json:2: 0 breaks fixtures/hangs/input.schema.json: ints must be no longer than 3",
        ),
    ] {
        let schema = format!("{{\"properties\": {{\"ints\":\n{limits}}}}}");
        with_schema("hangs", &schema)
            .run(&["check", "hangs"])
            .shows(2, &[error]);
    }
}

#[test]
fn a_rare_number_is_shrunk_to_the_least_of_its_kind() {
    let script = "tests/runner/scripts/rare-remainder.py";
    let arguments = ["stress", "jump-game", "--seed", "1", "--call", script];
    let mut stress = Scratch::new().command(RUNNER, &arguments);
    let ran = Ran::of(stress.current_dir(env!("CARGO_MANIFEST_DIR")));
    assert_eq!(found(&ran), json!({"ints": [107]}));
}

#[test]
fn a_week_stands_for_both_of_its_tasks() {
    let cases = [case("one", json!({"value": 1}), json!(1))];
    let scratch = Scratch::with("pwc-296-1-echo", &cases);
    scratch.cases("pwc-296-2-echo", &cases);
    let ran = stress(&scratch, "296", 1, &["--runs", "20", "--format", "json"]);
    assert_eq!(
        ran.shows(2, &["nothing to compare with"]).each("puzzle"),
        ["pwc-296-1-echo", "pwc-296-2-echo"]
    );
}
