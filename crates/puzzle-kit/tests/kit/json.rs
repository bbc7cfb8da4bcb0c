//! The exact JSON reader, held against serde_json.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_kit::json::Value;

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn any_json() -> impl Strategy<Value = serde_json::Value> {
    let text = prop::collection::vec(any::<char>(), 0..4).prop_map(String::from_iter);
    let leaf = prop_oneof![
        any::<Option<bool>>().prop_map(serde_json::Value::from),
        any::<i64>().prop_map(serde_json::Value::from),
        any::<f64>().prop_map(serde_json::Value::from),
        text.clone().prop_map(serde_json::Value::from),
    ];
    leaf.prop_recursive(3, 20, 5, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(serde_json::Value::from),
            prop::collection::vec((text.clone(), inner), 0..4)
                .prop_map(serde_json::Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn values_read_and_print_as_serde_json_has_them(json in any_json()) {
        let value: Value = format!("{json:#}").parse().unwrap();
        prop_assert_eq!(serde_json::from_str::<serde_json::Value>(&value.to_string()).unwrap(), json);
    }

    #[test]
    fn damaged_text_is_refused_unless_it_is_still_json(
        json in any_json(),
        place in any::<prop::sample::Index>(),
        intruder in prop::sample::select(&["", "\"", "\\", ",", "]", "}", "0", "-", ".", "é", "\n"][..]),
    ) {
        let mut pieces: Vec<String> = json.to_string().chars().map(String::from).collect();
        *place.get_mut(&mut pieces) = intruder.to_owned();
        let text = pieces.concat();
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        prop_assert!(is_json || text.parse::<Value>().is_err(), "{}", text);
    }
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth)).parse::<Value>();
    assert!(nested(100).is_ok());
    assert!(
        nested(1_000_000)
            .unwrap_err()
            .to_string()
            .contains("limit of 100")
    );
}
