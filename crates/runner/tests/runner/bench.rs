//! What `runner bench` times and reports. How long anything takes is not asserted.

use serde_json::json;

use crate::reach::lists;
use crate::scratch::{Scratch, case};

#[test]
fn solvers_are_compared_only_on_the_same_inputs() {
    let cases = [("six", 6), ("eight", 8), ("large", 200)]
        .map(|(name, n)| case(name, json!({"n": n}), json!(2)));
    let scratch = Scratch::with("any-divisor", &cases);
    let ran = scratch.run(&["bench", "any-divisor", "--format", "json"]);
    assert_eq!(ran.err.contains("unoptimised"), cfg!(debug_assertions));
    let report = ran.shows(0, &[]).json();
    let groups = report["results"].as_array().unwrap();
    let shape = |group: &serde_json::Value| {
        (
            group["cases"].as_u64().unwrap(),
            group["solvers"].as_array().unwrap().len(),
        )
    };
    assert_eq!(
        groups.iter().map(shape).collect::<Vec<_>>(),
        [(2, 2), (1, 1)]
    );
    assert_eq!(groups[1]["solvers"][0]["ratio"], 1.0);
    assert!(groups[0]["parsing"]["median_seconds"].as_f64().unwrap() > 0.0);
    scratch
        .run(&["bench", "any-divisor", "--format", "markdown"])
        .shows(0, &["| any-divisor | itself | 2 |"]);
}

#[test]
fn a_wrong_solver_is_reported_and_not_timed() {
    let scratch = Scratch::with(
        "single-element",
        &[case("one", json!({"ints": [1]}), json!(0))],
    );
    let ran = scratch.run(&["bench", "single-element"]);
    ran.shows(1, &["wrong single-element planted"]);
    assert!(
        ran.out.contains("right") && !ran.out.contains("planted"),
        "{}",
        ran.out
    );

    scratch.cases("faults", &[case("todo", json!({"act": "todo"}), json!(1))]);
    scratch
        .run(&["bench", "faults"])
        .shows(1, &["unsolved", "nothing was timed"]);
}

#[test]
fn drawn_inputs_grow_until_a_solver_is_too_slow_or_wrong() {
    let grow = |puzzle| {
        let arguments = ["bench", puzzle, "--size", "1000", "--timeout", "1"];
        lists(puzzle, &[&[3, 1, 3, 7], &[0, 5]])
            .run(&[&arguments[..], &["--format", "json"]].concat())
    };
    let report = grow("slow").shows(0, &[]).json();
    let growth = &report["growth"][0];
    assert_eq!(growth["sizes"], json!([10, 100, 1000]));
    let sizes_timed = |at: usize| growth["solvers"][at]["seconds"].as_array().unwrap().len();
    assert_eq!([0, 1].map(sizes_timed), [1, 3]);
    assert_eq!(growth["solvers"][0]["dropped"], "too slow");
    assert!(growth["solvers"][1]["exponent"].is_f64());
    grow("small-buffer").shows(1, &["planted gives "]);
}
