//! Values survive being printed in each notation, and no text breaks the reader.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_statement::{Value, WarningKind, read};

use crate::{task, warnings};

/// The brackets of a list, the quote of a string, and what parts two items.
type Notation = (&'static str, char, &'static str);

const WEEKLY: [Notation; 4] = [
    ("()", '"', ", "),
    ("[]", '\'', ","),
    ("()", '\'', ",\n    "),
    ("[]", '"', " , "),
];

fn print(value: &Value, notation @ (brackets, quote, comma): Notation) -> String {
    let text = |text: &str| {
        format!(
            "{quote}{}{quote}",
            text.replace('\\', r"\\")
                .replace(quote, &format!("\\{quote}"))
        )
    };
    match value {
        Value::Null => "undef".into(),
        Value::String(value) => text(value),
        Value::List(items) => {
            let items: Vec<_> = items.iter().map(|item| print(item, notation)).collect();
            format!("{}{}{}", &brackets[..1], items.join(comma), &brackets[1..])
        }
        Value::Object(entries) => {
            let entry = |(key, value): &(String, Value)| {
                format!("{} => {}", text(key), print(value, notation))
            };
            format!(
                "{{{}}}",
                entries.iter().map(entry).collect::<Vec<_>>().join(comma)
            )
        }
        _ => value.to_string(),
    }
}

fn texts() -> impl Strategy<Value = Value> {
    "([ -~é“’]|Output: |\\$x = |<pre>|in any order){0,8}".prop_map(Value::String)
}

fn floats() -> impl Strategy<Value = Value> {
    (prop::num::f64::NORMAL | prop::num::f64::NEGATIVE | prop::num::f64::POSITIVE)
        .prop_map(|number| format!("{number:?}").parse().unwrap())
}

fn list(item: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    prop::collection::vec(item, 0..4).prop_map(Value::List)
}

fn values() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        any::<i128>().prop_map(|n| Value::Number(n.into())),
        (-999..999_i128).prop_map(|n| Value::Number(n.into())),
        floats(),
        texts(),
    ];
    scalar.prop_recursive(3, 16, 4, |inner| {
        let map = prop::collection::btree_map("[a-z ]{0,3}", inner.clone(), 1..3);
        prop_oneof![3 => list(inner), 1 => map.prop_map(|map| Value::Object(map.into_iter().collect()))]
    })
}

/// Text made of the grammar's own pieces, which gets further into it than noise does.
fn soup() -> impl Strategy<Value = String> {
    let pieces = "\nInput: |\nOutput: |\nExample 1\n|\n## Task 1: é\n|\n|\n\n|  |$x = |@é|%h|(|)|[|]|{|}|\"|'|“|’|\\|,|;|\
                  =>|=|:|#|.|-|1|1,000|0.5|a|é|\u{a0}|`|**| or | and |qw(|<pre>|</pre>|&#|<|<ol><li>|&amp;|![|](/)|\n```|\n> |\u{200b}|\n0)|\nReturns: |\
                  \nMethod signature: int[] f(String s)\n";
    let pieces = prop::sample::select(pieces.split('|').collect::<Vec<_>>());
    prop::collection::vec(pieces, 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn weekly_values_read_back(a in values(), b in values(), answer in values()) {
        for notation in WEEKLY {
            let [x, y, z] = [&a, &b, &answer].map(|value| print(value, notation));
            let task = task(&format!("Input: $a = {x}{}$b = {y}\nOutput: {z}\n\n1, 2", notation.2));
            prop_assert_eq!(task.examples.len(), 1, "{:?}", task.warnings);
            prop_assert_eq!(&task.examples[0].input, &[a.clone(), b.clone()]);
            prop_assert_eq!(&task.examples[0].answers[..], std::slice::from_ref(&answer));
        }
    }

    #[test]
    fn values_read_back_from_html(answer in values()) {
        let escaped = print(&answer, WEEKLY[2]).replace('&', "&amp;").replace('<', "&lt;").replace('\'', "&#39;");
        let task = task(&format!("<pre><code>Input: $n = 1\nOutput: {escaped}</code></pre>"));
        prop_assert_eq!(&task.examples[0].answers, &[answer]);
    }

    #[test]
    fn values_read_back_from_markdown(answer in values()) {
        let typed = print(&answer, WEEKLY[3]);
        let escape = |c: char| if r"\`*_[]<&".contains(c) { format!("\\{c}") } else { c.into() };
        let escaped: String = typed.chars().map(escape).collect();
        for text in [format!("## Title\nInput: $n = 1\nOutput: {typed}"), format!("**Input:** n = 1\n**Output:** {escaped}")] {
            prop_assert_eq!(&task(&text).examples[0].answers[..], std::slice::from_ref(&answer), "{}", text);
        }
    }

    #[test]
    fn topcoder_values_read_back(a in list(texts()), b in floats(), answer in list(any::<i64>().prop_map(|n| Value::Number(i128::from(n).into())))) {
        let [x, y, z] = [&a, &b, &answer].map(|value| print(value, ("{}", '"', ",\n ")));
        let task = task(&format!("Method signature: long[] f(String[] a, double b)\n0)\n{x}\n{y}\nReturns: {z}"));
        prop_assert_eq!(task.examples.len(), 1, "{:?}", task.warnings);
        prop_assert_eq!(&task.examples[0].input, &[a, b]);
        prop_assert_eq!(&task.examples[0].answers, &[answer]);
    }

    #[test]
    fn any_example_is_read_or_skipped_aloud(input in soup(), output in soup(), noise in "\\PC*") {
        _ = read(&noise);
        if let Ok(tasks) = read(&format!("Input: {input}\nOutput: {output}")) {
            for task in tasks {
                prop_assert!(task.examples.iter().all(|example| example.input.len() == task.fields.len()));
                let is_heard = !task.examples.is_empty() || !task.warnings.is_empty();
                prop_assert!(is_heard || task.number.is_some() || task.source.starts_with("TopCoder"));
            }
        }
    }
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |depth| {
        task(&format!(
            "Input: $n = 1\nOutput: {}{}",
            "[".repeat(depth),
            "]".repeat(depth)
        ))
    };
    assert_eq!(nested(32).examples.len(), 1);
    for depth in [33, 30_000, 100_000] {
        assert_eq!(warnings(&nested(depth)), [(1, WarningKind::Skipped)]);
    }
}
