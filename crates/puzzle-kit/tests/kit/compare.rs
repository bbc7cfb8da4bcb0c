//! Which answers count as the same.

use proptest::prelude::*;
use puzzle_kit::compare::Leeway;
use puzzle_kit::json::Value;

use crate::json::{any_json, seeded};

const EXACT: Leeway = Leeway {
    any_order: false,
    tolerance: 0.0,
};
const ANY_ORDER: Leeway = Leeway {
    any_order: true,
    ..EXACT
};
const NEAR: Leeway = Leeway {
    tolerance: 0.01,
    ..EXACT
};
const BOTH: Leeway = Leeway {
    any_order: true,
    ..NEAR
};

fn value(json: &str) -> Value {
    json.parse().unwrap()
}

#[test]
fn meaning_counts_and_spelling_does_not() {
    for (leeway, expected, actual, same) in [
        (EXACT, "2", "2.0", true),
        (EXACT, "0", "-0.0", true),
        (EXACT, "1200", "1.2e3", true),
        (EXACT, "0.1", "0.10000000000000000555", true),
        (EXACT, "1e400", "10e399", true),
        (EXACT, "1e400", "2e400", false),
        (EXACT, "1e400", "-1e400", false),
        (EXACT, "9007199254740993", "9007199254740992", false),
        (EXACT, "9007199254740993", "9007199254740992.0", false),
        (EXACT, "0", "1e-400", false),
        (EXACT, "1", "\"1\"", false),
        (EXACT, "1", "true", false),
        (EXACT, r#"{"a": 1, "b": 2}"#, r#"{"b": 2.0, "a": 1}"#, true),
        (EXACT, r#"{"a": null}"#, "{}", false),
        (ANY_ORDER, "[1, 2, 2]", "[2, 1, 2.0]", true),
        (ANY_ORDER, "[1, 2, 2]", "[1, 1, 2]", false),
        (ANY_ORDER, "[[1, 2]]", "[[2, 1]]", false),
        (NEAR, "[0]", "[0.009]", true),
        (NEAR, "1000", "1009", true),
        (NEAR, "1000", "1011", false),
        (NEAR, "1e400", "1", false),
        (BOTH, "[[1, 9], [1.001, 2]]", "[[1, 2], [1.001, 9]]", true),
    ] {
        assert_eq!(
            leeway.accepts(&value(expected), &value(actual)),
            same,
            "{expected} and {actual}"
        );
    }
}

#[test]
fn the_first_difference_is_named() {
    for (leeway, expected, actual, difference) in [
        (
            EXACT,
            r#"[0, {"a": [1, 2]}]"#,
            r#"[0, {"a": [1, 3]}]"#,
            "at [1].a[1]: expected 2, got 3",
        ),
        (EXACT, "[1, 2]", "[1]", "at [1]: expected 2, got nothing"),
        (
            EXACT,
            r#""éab""#,
            r#""éb""#,
            r#"at character 2: expected "ab", got "b""#,
        ),
        (ANY_ORDER, "[3, 1, 2]", "[1, 3]", "2 is missing"),
        (ANY_ORDER, "[3, 1]", "[1, 2, 3]", "2 is extra"),
    ] {
        assert_eq!(
            leeway.first_difference(&value(expected), &value(actual)),
            difference
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_order_accepts_every_shuffle(
        (items, shuffled) in prop::collection::vec(any_json(), 0..8)
            .prop_flat_map(|items| (Just(items.clone()), Just(items).prop_shuffle())),
    ) {
        let list = |items| value(&serde_json::Value::Array(items).to_string());
        prop_assert!(ANY_ORDER.accepts(&list(items), &list(shuffled)));
    }
}
