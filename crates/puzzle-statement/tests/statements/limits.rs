//! Limits in, a schema out.

use crate::task;

/// The schema of a task with this prose, the input of its one example, and these constraints.
fn schema(prose: &str, input: &str, constraints: &[&str]) -> String {
    let list: String = constraints
        .iter()
        .map(|line| format!("- {line}\n"))
        .collect();
    let text = format!("{prose}\n\nInput: {input}\nOutput: 1\n\nConstraints:\n{list}");
    task(&text).schema(|_| true).to_string()
}

#[track_caller]
fn reads(prose: &str, input: &str, constraints: &[&str], fields: &str) {
    let expected = format!(r#"{{"properties": {{{fields}}}}}"#);
    assert_eq!(schema(prose, input, constraints), expected);
}

#[test]
fn each_form_of_constraint_gives_its_keywords() {
    #[rustfmt::skip]
    let rows: &[(&str, &[&str], &str)] = &[
        ("k = 1", &["-2^31 <= k < 2 * 10^5"], r#""k": {"minimum": -2147483648, "maximum": 199999}"#),
        ("k = 1", &["`1 ≤ k ≤ 10⁵`"], r#""k": {"minimum": 1, "maximum": 100000}"#),
        ("k = 1", &["k will be between 1 and 1,000, inclusive."], r#""k": {"minimum": 1, "maximum": 1000}"#),
        ("x = 0.5", &["0 < x <= 1.5"], r#""x": {"exclusiveMinimum": 0, "maximum": 1.5}"#),
        ("a = [1], k = 0", &["n == a.length", "k <= n - 1"], r#""k": {"valueIs": "<= a.length - 1"}"#),
        ("a = [1], b = [1]", &["a and b have the same length."], r#""b": {"lengthIs": "== a.length"}"#),
        ("a = [1]", &["All the values of a are distinct."], r#""a": {"uniqueItems": true}"#),
        ("a = [1]", &["a is sorted in non-increasing order."], r#""a": {"sorted": "descending"}"#),
        ("a = [1]", &["a[i] is either 0 or 1."], r#""a": {"items": {"enum": [0, 1]}}"#),
        ("s = \"a\"", &["s consists of lowercase English letters, digits and '-'."], r#""s": {"pattern": "^[\\-0-9a-z]*$"}"#),
        ("s = [\"#\"]", &["Each character of s will be either '.' or '#'."], r#""s": {"items": {"pattern": "^[#.]*$"}}"#),
        ("g = [[1]]", &["n == g.length == g[i].length"], r#""g": {"square": true}"#),
        ("s = \"2\"", &["s[i] is a digit in the range ['2', '9']."], r#""s": {"pattern": "^[2-9]*$"}"#),
        ("a = [1], b = [1]", &["a.length == b.length == 1"], r#""a": {"minItems": 1, "maxItems": 1}, "b": {"minItems": 1, "maxItems": 1}"#),
        ("e = [[0, 1]]", &["e[i] == [u, v]", "u < v"], r#""e": {"items": {"minItems": 2, "maxItems": 2, "prefixItems": [{}, {"valueIs": "> [0]"}]}}"#),
    ];
    for (input, constraints, fields) in rows {
        reads("", input, constraints, fields);
    }
}

#[test]
fn plain_prose_is_read() {
    #[rustfmt::skip]
    let rows = [
        ("an array of positive integers, @ints", "@ints = (1)", r#""ints": {"items": {"minimum": 1}}"#),
        ("a 4-digit integer", "$int = 1234", r#""int": {"minimum": 1000, "maximum": 9999}"#),
        ("a string of lowercase letters", "$str = 'a'", r#""str": {"pattern": "^[a-z]*$"}"#),
        ("a square matrix", "@m = ([1])", r#""m": {"square": true}"#),
    ];
    for (given, input, fields) in rows {
        reads(&format!("You are given {given}."), input, &[], fields);
    }
}

#[test]
fn a_line_is_read_whole_or_kept_as_text() {
    for line in [
        "1 <= k <= a.length / 2",
        "1 <= a[k] <= 9",
        "1 <= k <= 105",
        "k is even or 1",
        "a[i] < a[i + 1]",
        "1 <= k <= 9, if a is empty",
        "s consists of lowercase letters and symbols",
        "1 <= unknown <= 9",
    ] {
        let expected = format!(r#"{{"properties": {{}}, "unread": ["{line}"]}}"#);
        assert_eq!(schema("", r#"a = [1], k = 0, s = "a""#, &[line]), expected);
    }
}

#[test]
fn a_promise_in_the_prose_is_kept_as_text() {
    for prose in [
        "It is guaranteed that an answer exists.",
        "You are given a rotated list a.",
        "You are given two sorted lists, of sizes 1 and 2 respectively.",
        "Each row is sorted.",
        "You are given a list a of length 1 and b of length 2.",
    ] {
        let expected = format!(r#"{{"properties": {{}}, "unread": ["{prose}"]}}"#);
        assert_eq!(schema(prose, "a = [1]", &[]), expected);
    }
}

#[test]
fn answers_are_several_only_where_the_statement_says_so() {
    for (prose, is_several) in [
        (
            "Return any permutation of a that has no equal neighbours.",
            true,
        ),
        ("If there are multiple answers, return any of them.", true),
        ("Print any valid arrangement.", true),
        ("Return the items in any order.", false),
        ("If there are multiple answers, return the smallest.", false),
        (
            "Return either the list or its reverse, whichever is larger.",
            false,
        ),
    ] {
        let task = task(&format!("{prose}\n\nInput: a = [1, 2]\nOutput: [2, 1]"));
        assert_eq!(task.several_answers, is_several, "{prose}");
    }
}

#[test]
fn topcoders_sentences_are_read() {
    let letters = r#""s": {"pattern": "^[a-z]*$"}"#;
    let rectangular = r#""b": {"rectangular": true}"#;
    #[rustfmt::skip]
    let rows = [
        ("s will contain between 1 and 50 characters, inclusive.", r#""s": {"minLength": 1, "maxLength": 50}"#),
        ("The length of s will be between 1 and 50, inclusive.", r#""s": {"minLength": 1, "maxLength": 50}"#),
        ("x will have between 2 and 20 elements, inclusive.", r#""x": {"minItems": 2, "maxItems": 20}"#),
        ("Each character of s will be a lowercase English letter ('a'-'z').", letters),
        ("Each character in s will be between 'a' and 'z', inclusive.", letters),
        ("s will contain only lowercase letters ('a'-'z').", letters),
        ("Each element of x will be between -1,000 and 1,000, inclusive.", r#""x": {"items": {"minimum": -1000, "maximum": 1000}}"#),
        ("K will be between 1 and the number of elements in x, inclusive.", r#""K": {"minimum": 1, "valueIs": "<= x.length"}, "x": {"minItems": 1}"#),
        ("x and b will contain the same number of elements.", r#""b": {"lengthIs": "== x.length"}"#),
        ("All elements of b will contain the same number of characters.", rectangular),
        ("Each element of b will contain the same number of characters.", rectangular),
        ("Each element of b will contain between 1 and 9 characters, inclusive.", r#""b": {"items": {"minLength": 1, "maxLength": 9}}"#),
        ("Each character of each element of b will be '.' or '#'.", r#""b": {"items": {"pattern": "^[#.]*$"}}"#),
        ("All elements of x will be distinct.", r#""x": {"uniqueItems": true}"#),
    ];
    for (line, fields) in rows {
        let text = format!(
            "Method signature: int f(String s, int[] x, String[] b, int K)\n\nConstraints\n-\n{line}\n\nExamples\n"
        );
        let schema = task(&text).schema(|_| true).to_string();
        assert_eq!(
            schema,
            format!(r#"{{"properties": {{{fields}}}}}"#),
            "{line}"
        );
    }
}

#[test]
fn a_name_means_what_the_constraints_say() {
    let lines = ["n == g.length", "m == g[i].length"];
    let fields = r#""g": {"rectangular": true}"#;
    reads(
        "You are given an m x n grid g.",
        "g = [[1]]",
        &lines,
        fields,
    );
    let lines = ["e[i] == [starti, endi]", "endi < starti+1"];
    assert!(schema("", "e = [[0, 0]]", &lines).contains(r#""unread": ["endi < starti+1"]"#));
}
