//! A schema means what JSON Schema 2020-12 says, and what it states ends what was inferred.

use std::collections::BTreeSet;

use puzzle_fixture::json::Value;

use crate::{inferred, json, number, numbers, samples, stated};

/// A schema, a list of values that it allows, and a list of some that it does not.
const MEANINGS: [[&str; 3]; 22] = [
    [r#"{"type": "integer"}"#, "[1, 2.0]", r#"[1.5, "1", null]"#],
    [
        r#"{"type": ["string", "null"]}"#,
        r#"["a", null]"#,
        "[1, []]",
    ],
    [
        r#"{"type": "integer", "minimum": 0.5}"#,
        "[1, 7]",
        "[0, 0.5]",
    ],
    [
        r#"{"exclusiveMinimum": 0, "exclusiveMaximum": 0.001}"#,
        "[0.0005]",
        "[0, 0.001]",
    ],
    [
        r#"{"maximum": 9007199254740992}"#,
        "[9007199254740992]",
        "[9007199254740993]",
    ],
    [
        r#"{"enum": [1, "a", [0], null]}"#,
        r#"[1.0, "a", [0.0], null]"#,
        r#"[0, true, "b", [false]]"#,
    ],
    [r#"{"const": false}"#, "[false]", "[0, true]"],
    [r#"{"multipleOf": 0.01}"#, "[0.07, 19.99, 3]", "[0.075]"],
    [r#"{"multipleOf": 1.5}"#, "[3, -6, 0]", "[1, 35]"],
    [
        r#"{"uniqueItems": true}"#,
        r#"[[1, true], [{"a": 1}, {"a": 2}]]"#,
        r#"[[1, 1.0], [{"a": 1, "b": 2}, {"b": 2, "a": 1}]]"#,
    ],
    [
        r#"{"format": "date"}"#,
        r#"["2024-02-29"]"#,
        r#"["2024/01/15", "2100-02-29", "2024-1-015", "+024-01-15", "2024-01-15-"]"#,
    ],
    [
        r#"{"pattern": "^\\d\\w+$"}"#,
        r#"["1_a"]"#,
        r#"["٣a", "1é"]"#,
    ],
    [r#"{"pattern": "^[([\\])]+$"}"#, r#"["([])"]"#, r#"["a"]"#],
    [
        r#"{"minLength": 2, "maxLength": 2.0}"#,
        r#"["é😀"]"#,
        r#"["😀", "abc"]"#,
    ],
    [
        r#"{"prefixItems": [{"maximum": 3}, {"minimum": 10}]}"#,
        "[[3, 10], [1], [0, 12, 5]]",
        "[[4, 10], [3, 9]]",
    ],
    [
        r#"{"items": {"minimum": 10}, "prefixItems": [{"maximum": 3}]}"#,
        "[[3, 10, 11]]",
        "[[3, 3], [10]]",
    ],
    [
        r#"{"prefixItems": [true, true], "items": false}"#,
        "[[1, 2], [1]]",
        "[[1, 2, 3]]",
    ],
    [
        r#"{"prefixItems": [{}, {"valueIs": "> [0] + 1"}]}"#,
        "[[1, 3]]",
        "[[1, 2]]",
    ],
    [
        r#"{"properties": {"a": {}}, "required": ["a"], "additionalProperties": false}"#,
        r#"[{"a": 1}]"#,
        r#"[{}, {"a": 1, "b": 2}]"#,
    ],
    [
        r#"{"default": 3, "examples": [1], "minimum": 1}"#,
        "[1]",
        "[0]",
    ],
    [r#"{"uniqueCharacters": true}"#, r#"["abc"]"#, r#"["aba"]"#],
    [
        r#"{"type": "array", "items": {"type": "integer", "maximum": 3}}"#,
        "[[]]",
        r#"[[4], ["a"]]"#,
    ],
];

#[test]
fn a_schema_allows_refuses_and_draws_what_it_says() {
    for [schema, allowed, refused] in MEANINGS {
        let model = stated(allowed, schema);
        for value in json(allowed).children() {
            assert_eq!(model.breach(value), None, "{schema} on {value}");
        }
        for value in json(refused).children() {
            assert!(model.breach(value).is_some(), "{schema} on {value}");
        }
        let samples = samples(&model);
        assert!(!samples.is_empty(), "{schema}");
        for value in samples {
            assert_eq!(model.breach(&value), None, "{schema} drew {value}");
        }
    }
}

#[test]
fn what_cannot_be_followed_is_refused_by_name_with_its_place() {
    for (schema, place, message) in [
        (
            r#"{"anyOf": []}"#,
            r#""anyOf""#,
            r#""anyOf" is a keyword that is not supported"#,
        ),
        (
            r#"{"required": ["num"]}"#,
            "[",
            "unknown field \"num\"; did you mean `nums`?",
        ),
        (
            r#"{"type": "int"}"#,
            r#""int""#,
            "must be one of null, boolean",
        ),
        (
            r#"{"unread": "a line"}"#,
            r#""a line""#,
            "must be a list of texts",
        ),
        (
            r#"{"properties": {"k": {"valueIs": "n"}}}"#,
            r#""n""#,
            "must be a comparison such as",
        ),
        (
            r#"{"properties": {"k": {"valueIs": "< nums"}}}"#,
            r#""< "#,
            "nums is no number",
        ),
        (
            r#"{"properties": {"k": {"multipleOf": 0}}}"#,
            "0",
            "must be a number above 0",
        ),
        (
            r#"{"properties": {"nums": {"minimum": 0}}}"#,
            r#""minimum""#,
            "is no keyword for nums",
        ),
    ] {
        let fault = inferred(r#"[{"nums": [1], "k": 1}]"#)
            .read_schema(schema)
            .unwrap_err();
        assert!(fault.message.contains(message), "{fault:?}");
        assert_eq!(Some(fault.offset), schema.find(place), "{fault:?}");
    }
}

#[test]
fn samples_reach_stated_limits_and_stay_inside_them() {
    let schema = r#"{"minItems": 2, "maxItems": 5.0, "items": {"minimum": -7, "maximum": 1e18}}"#;
    let lists: Vec<_> = samples(&stated("[[1, 2, 3]]", schema))
        .iter()
        .map(numbers)
        .collect();
    let lengths: BTreeSet<_> = lists.iter().map(Vec::len).collect();
    assert_eq!(lengths, (2..=5).collect());
    let mut all = lists.concat();
    all.sort_by(f64::total_cmp);
    assert_eq!((all[0], all[all.len() - 1]), (-7.0, 1e18));
    assert!(lists.iter().any(|list| !list.is_sorted()));
}

#[test]
fn a_stated_range_ends_the_guesses_about_that_value_alone() {
    let examples = r#"[{"nums": [1, 2, 3], "k": 1}, {"nums": [4, 5, 7, 9], "k": 2}]"#;
    let model = stated(
        examples,
        r#"{"properties": {"k": {"minimum": 1, "maximum": 1000}}}"#,
    );
    let broken = model.broken(&json(r#"{"nums": [2, 1], "k": 1000}"#));
    assert_eq!(
        model.sentences(&broken),
        ["nums must be in ascending order"]
    );
}

#[test]
fn stating_one_guess_leaves_the_others_and_the_unread_lines() {
    let examples = "[[1, 2, 2], [4, 5]]";
    let model = stated(examples, r#"{"unread": ["The sum is odd."]}"#);
    let model = stated(
        examples,
        &model.schema(&model.broken(&json("[]"))).to_string(),
    );
    assert!(model.breach(&json("[]")).is_some());
    assert!(!model.broken(&json("[2, 1]")).is_empty());
    assert_eq!(model.unread(), ["The sum is odd."]);
}

#[test]
fn fields_keep_their_relations_at_any_depth() {
    let examples = r#"[{"n": 3, "edges": [[0, 1], [2, 1]], "cost": [5, 5, 1], "k": 1}]"#;
    let schema = r#"{"properties": {
        "n": {"minimum": 2, "maximum": 60, "valueIs": "== cost.length"},
        "k": {"minimum": 1, "valueIs": "<= edges.length"},
        "edges": {"lengthIs": "== n - 1", "items": {"minItems": 2, "maxItems": 2, "prefixItems": [
            {"minimum": 0, "valueIs": "< n"}, {"minimum": 0, "valueIs": ["< n", "!= [0]"]}
        ]}}
    }}"#;
    let mut largest = 0.0_f64;
    for input in samples(&stated(examples, schema)) {
        let field = |name| input.get(name).unwrap();
        let (n, k) = (number(field("n")), number(field("k")));
        let edges: Vec<_> = field("edges").children().map(numbers).collect();
        assert_eq!(numbers(field("cost")).len() as f64, n, "{input}");
        assert_eq!(edges.len() as f64, n - 1.0, "{input}");
        assert!((1.0..n).contains(&k), "{input}");
        let is_edge =
            |edge: &Vec<f64>| edge[0] != edge[1] && edge.iter().all(|end| (0.0..n).contains(end));
        assert!(edges.iter().all(is_edge), "{input}");
        largest = largest.max(n);
    }
    assert_eq!(largest, 60.0);
}

#[test]
fn texts_are_drawn_from_any_pattern_in_ascii() {
    let model = stated(
        r#"["a+1"]"#,
        r#"{"pattern": "^(a|bb)[-+*]\\d{1,3}(\\s[^ a-z]\\w)*$"}"#,
    );
    let texts: Vec<_> = samples(&model).iter().map(Value::to_word).collect();
    assert!(texts.len() > 100 && texts.iter().any(|text| text.starts_with("bb*")));
    assert!(texts.concat().is_ascii());
}

#[test]
fn every_keyword_of_the_first_release_still_opens_and_can_be_denied() {
    let examples = r#"[{"n": 1, "top": 5, "day": "2024-02-29", "ints": [0, 1], "rows": [[1]]}]"#;
    for (field, keywords) in [
        (
            "n",
            r#"{"minimum": 0, "maximum": 9, "exclusiveMinimum": -1, "exclusiveMaximum": 9.5,
                "enum": [1, 2], "nonZero": true, "atMost": "top", "belowLengthOf": "ints",
                "atMostLengthOf": "day"}"#,
        ),
        (
            "day",
            r#"{"minLength": 1, "maxLength": 10.0, "pattern": "^2", "format": true,
                "evenLength": true, "enum": ["2024-02-29"]}"#,
        ),
        (
            "ints",
            r#"{"minItems": 1, "maxItems": 4, "uniqueItems": true, "sorted": true,
                "evenLength": true, "permutationFrom": 0}"#,
        ),
        ("rows", r#"{"rectangular": true, "square": true}"#),
    ] {
        let Value::Object(keywords) = json(keywords) else {
            panic!("{keywords} is no object");
        };
        for (keyword, argument) in keywords {
            for argument in [argument, Value::Bool(false)] {
                let schema = format!(
                    r#"{{"$schema": "", "$id": "", "$comment": "", "title": "", "description": "",
                        "type": "object", "required": ["n"],
                        "properties": {{"{field}": {{"{keyword}": {argument}}}}}}}"#
                );
                let model = stated(examples, &schema);
                let sample = model.samples(1).next().expect(&schema);
                assert_eq!(model.breach(&sample), None, "{schema}");
                assert_eq!(model.breach(&model.examples()[0]), None, "{schema}");
            }
        }
    }
}

#[test]
fn a_stated_type_of_number_brings_fractions() {
    let has_fractions = |schema| {
        let samples = samples(&stated("[1, 2]", schema));
        samples.iter().any(|sample| number(sample).fract() != 0.0)
    };
    assert!(has_fractions(r#"{"type": "number"}"#));
    assert!(!has_fractions(r#"{"type": "integer", "minimum": 0.5}"#));
}
