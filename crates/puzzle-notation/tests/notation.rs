//! The two dialects. The statement reader's tests hold each repair in its setting.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_notation::{Cursor, Literal, is_number, items};

fn shown(text: &str) -> Option<String> {
    items(text).map(|items| Literal::List(items).to_string())
}

#[test]
fn each_language_may_print_in_its_own_way() {
    for (printed, expected) in [
        (" \n", "[]"),
        ("1 2,3\n-.5", "[1, 2, 3, -.5]"),
        ("(7,) [] {1, 2}", "[[7], [], [1, 2]]"),
        ("[(1 2),(3, True)]", "[[[1, 2], [3, True]]]"),
        (
            r#"['a b', "it's", 'it\'s']"#,
            r#"[["a b", "it's", "it's"]]"#,
        ),
        ("{} {'b': [1], a:2}", "[{}, {b: [1], a: 2}]"),
        ("{a => 1, b=>2} {a=1, a=2}", "[{a: 1, b: 2}, {a: 1, a: 2}]"),
        ("{(1, 2): 3}", "[{[1, 2]: 3}]"),
        ("{'a:b', 'c'}", r#"[["a:b", "c"]]"#),
        ("{a: [12:30]} b=>c", "[{a: [12:30]}, b=>c]"),
    ] {
        assert_eq!(shown(printed).as_deref(), Some(expected), "{printed}");
    }
}

#[test]
fn printed_words_are_taken_as_they_are() {
    for word in [
        "$x", "1..5", "...", "a;b", "`a`", "it's", "“a”", "3.", "#a", "qw/a/",
    ] {
        let list = Literal::List(vec![Literal::Bare(word.into())]);
        assert_eq!(items(&format!("( {word}\n)")), Some(vec![list]), "{word}");
    }
}

#[test]
fn printed_strings_have_the_escapes_of_json_and_python() {
    for quote in ['"', '\''] {
        let escapes = r#"\"\'\\\/\b\f\n\r\t\x41bc\u00e9\U0001f600\ud83d\ude00"#;
        let text = "\"'\\/\u{8}\u{c}\n\r\tAbcé😀😀\u{a0}";
        assert_eq!(
            items(&format!("{quote}{escapes}\u{a0}{quote}")),
            Some(vec![Literal::Quoted(text.into())])
        );
    }
}

#[test]
fn only_written_text_is_repaired() {
    for (text, repaired) in [
        ("(1, 2", "[1, 2]"),
        ("(1, 2]", "[1, 2]"),
        ("('a', 'b)", r#"["a", "b"]"#),
        ("'a\nb'", r#""a\nb""#),
        (r#""\d""#, r#""\\d""#),
        (r#""\ud83d""#, r#""\\ud83d""#),
    ] {
        assert_eq!(items(text), None, "{text}");
        let mut cursor = Cursor::new(text);
        assert_eq!(cursor.value().unwrap().to_string(), repaired);
        assert_eq!(cursor.notes.0.len(), 1, "{text}");
    }
    for text in ["1)", "{a: 1, b}", "{a:}", "'a\\"] {
        assert_eq!(items(text), None, "{text}");
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(shown(&nested(100)), Some(nested(101)));
    assert_eq!(items(&nested(101)), None);
    assert_eq!(items(&"(".repeat(100_000)), None);
}

#[test]
fn numbers_are_known_by_their_spelling() {
    for word in ["0", "-1", "−1", "+.5", "0.25", "1_000", "2.5E9", "1e-3"] {
        assert!(is_number(word), "{word}");
    }
    for word in [
        "", "-", ".", "1.", "007", "1__0", "_1", "e5", "1e", "1.2.3", "0x1",
    ] {
        assert!(!is_number(word), "{word}");
    }
}

fn literals() -> impl Strategy<Value = Literal> {
    let scalar = prop_oneof![
        any::<i64>().prop_map(|n| Literal::Bare(n.to_string())),
        "(?s).{0,6}".prop_map(Literal::Quoted),
    ];
    scalar.prop_recursive(3, 16, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Literal::List),
            prop::collection::btree_map(".{0,3}", inner, 0..3)
                .prop_map(|map| Literal::Map(map.into_iter().collect())),
        ]
    })
}

fn json(literal: &Literal) -> serde_json::Value {
    match literal {
        Literal::Bare(number) => number.parse().unwrap(),
        Literal::Quoted(text) => text.as_str().into(),
        Literal::List(items) => items.iter().map(json).collect(),
        Literal::Map(entries) => entries
            .iter()
            .map(|(key, value)| (key, json(value)))
            .collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn json_reads_back(literal in literals()) {
        let json = json(&literal);
        for text in [format!("{json}"), format!("{json:#}")] {
            prop_assert_eq!(items(&text), Some(vec![literal.clone()]));
        }
    }

    #[test]
    fn a_value_is_read_from_the_start_of_any_text_or_refused(text in r#"([\[\](){}'"“\\,:=># \n1éxu$.]|qw){0,12}"#) {
        prop_assert!(items(&text).is_none_or(|items| items.len() <= text.len()));
        let mut cursor = Cursor::new(&text);
        prop_assert!(cursor.value().is_err() || cursor.rest.len() < text.len());
    }
}
