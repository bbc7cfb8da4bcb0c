//! The forms that a weekly example takes: read exactly, read with a warning, or skipped with one.

use puzzle_statement::WarningKind::{Interpreted, SeveralAnswers, Skipped};
use puzzle_statement::{Type, WarningKind};

use crate::{examples, task, warnings};

/// Checks each row, where `I:` and `O:` stand for the labels, and reports all that fail.
fn check(kind: Option<WarningKind>, rows: &[(&str, &str)]) {
    let mut failures = String::new();
    for (text, expected) in rows {
        let text = text
            .replace(" I:", "\nI:")
            .replace("I:", "Input:")
            .replace(" O:", "\nOutput:");
        let task = task(&text);
        let kinds: Vec<_> = task.warnings.iter().map(|warning| warning.kind).collect();
        let warned_rightly = kind.map_or(kinds.is_empty(), |kind| kinds.contains(&kind))
            && kinds.contains(&Skipped) == (kind == Some(Skipped));
        if examples(&task) != *expected || !warned_rightly {
            failures += &format!(
                "{text}\n  gave {}\n  with {:?}\n",
                examples(&task),
                task.warnings
            );
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
#[rustfmt::skip]
fn perl_literals_are_read_with_no_warning() {
    check(None, &[
        (r#"I: $s = 'a, b', @n = (1, -2) O: ("x")"#, r#"s="a, b" n=[1, -2] -> ["x"]"#),
        ("I: @m = ([1,2],\n  [3,4],)\n  $k = 1_000 O: [[1]]", "m=[[1, 2], [3, 4]] k=1000 -> [[1]]"),
        ("I: $x = 2 and $y = 1; $z = .5, O: True", "x=2 y=1 z=0.5 -> true"),
        ("I: $x = 2\n  and $y = 1 O: 3.", "x=2 y=1 -> 3"),
        (r#"I: $a = "t\tq\"\\", $b = 'n\n\'' O: """#, r#"a="t\tq\"\\" b="n\\n'" -> """#),
        (r#"I: $s = "$t = 1, Output: 2" O: "true""#, r#"s="$t = 1, Output: 2" -> "true""#),
        (r#"I: $s = "it’s “so”" O: 'it's'"#, r#"s="it’s “so”" -> "it's""#),
        ("I: @w = qw(a 1) O: (1, undef)", r#"w=["a", "1"] -> [1, null]"#),
        ("I: @w = ([qw(a b)], [qw/c/, 'd']) O: (qw(e f))", r#"w=[["a", "b"], ["c", "d"]] -> ["e", "f"]"#),
        ("I: %h = (a => 1, 'b c' => 2) O: {\"k\": [1]}", r#"h={"a": 1, "b c": 2} -> {"k": [1]}"#),
        ("I: $n = 18446744073709551617 O: $b = (\n 1)", "n=18446744073709551617 -> [1]"),
        ("I: $a = 1, $b = 2 O: 3 I: $b = 4, $a = 5 O: 9", "a=1 b=2 -> 3 ; a=5 b=4 -> 9"),
        ("I: $n = 1 O: (1, 2) I: $n = 2 O: -1", "n=1 -> [1, 2] ; n=2 -> -1"),
        ("I: $n = 1 O: 2\n\n(3, 4)\nOutput is 5.\nOutput 6\nThe Output: 7", "n=1 -> 2"),
        ("I: $n = 1 O: 2\nExplanation: 3, 4", "n=1 -> 2"),
        ("I: $n = 1 O:\n2\nExplanation:\nIn (1, 2), take 2.", "n=1 -> 2"),
        ("I:\n  $é = 1\n O:\n  (2)\n\n  Answer: 3\nExample: 4", "é=1 -> [2]"),
        ("1. Input: $n = 1\n   Output: 2", "n=1 -> 2"),
        ("I: $n = 1 O: 2\n(b) Input: $n = 3 O: 4\n10. Input: $n = 5 O: 6", "n=1 -> 2 ; n=3 -> 4 ; n=5 -> 6"),
        ("I: $n = 1 O: 2\nTest 2: Input: $n = 3 O: 4\nExample 3 Input: $n = 5 O: 6", "n=1 -> 2 ; n=3 -> 4 ; n=5 -> 6"),
        ("Input: $n = 1 -> Output: 2\nInput: $n = 3; output: 4", "n=1 -> 2 ; n=3 -> 4"),
        ("I: nums = [1, 2], k = 3 O: 4", "nums=[1, 2] k=3 -> 4"),
        ("Example 1: Input: $n = 1, Output: 2", "n=1 -> 2"),
        ("**Input:** `$n = 1`\n**Output**: `(2)`", "n=1 -> [2]"),
        ("```perl\nI: $n = 1 O: 2\n```\n3 is more", "n=1 -> 2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_is_interpreted_is_flagged() {
    check(Some(Interpreted), &[
        ("I: \"perl\" O: 1", r#"input="perl" -> 1"#),
        ("Take `$text` and `$k`.\nI: \"a\", 2 O: 1", r#"text="a" k=2 -> 1"#),
        ("I: $a = 1, $b = 2 O: 3 I: 4, 5 O: 9", "a=1 b=2 -> 3 ; a=4 b=5 -> 9"),
        ("I: (1, 2)\n  $k = 2 O: 1", "input=[1, 2] k=2 -> 1"),
        ("I: @a = (1) O: 1 I: @b = (2) O: 2", "a=[1] -> 1 ; a=[2] -> 2"),
        ("I: $a = 1 O: 1 I: $a = 1, $b = 2 O: 2", "a=1 b=null -> 1 ; a=1 b=2 -> 2"),
        ("I: $n = 5 (101 in binary), $k = 1 O: 1", "n=5 k=1 -> 1"),
        ("I: $n = 1 O: 1 as 2, 3 are not", "n=1 -> 1"),
        ("I: $n = 1 O: 2 (1, 1)", "n=1 -> 2"),
        ("I: $n = 1 O: 3, because 4", "n=1 -> 3"),
        ("I: $n = 1 O: (1, 2) (in order)", "n=1 -> [1, 2]"),
        ("I: $n = 1 O: 3 days I: $n = 2 O: 4", "n=1 -> 3 ; n=2 -> 4"),
        ("I: $n = 1 O: 3 days 4 hours", r#"n=1 -> "3 days 4 hours""#),
        ("I: $n = 1 O: 1 -> 2 -> 3", r#"n=1 -> "1 -> 2 -> 3""#),
        ("I: $n = 1 O: 0.(3) I: $n = 2 O: 1/2", r#"n=1 -> "0.(3)" ; n=2 -> "1/2""#),
        ("I: $s = New York, $d = 2024-01-02 O: 12:30", r#"s="New York" d="2024-01-02" -> "12:30""#),
        ("I: $n = 007 O: FF I: $n = 12 O: 10", r#"n="007" -> "FF" ; n="12" -> "10""#),
        ("I: $s = 'a' O: 1 I: $s = 12 O: 2", r#"s="a" -> 1 ; s="12" -> 2"#),
        ("I: @c = (New York, Rome) O: a, b", r#"c=["New York", "Rome"] -> ["a", "b"]"#),
        ("I: $n = 1,000 O: 1,234 I: $n = 2 O: 5", "n=1000 -> 1234 ; n=2 -> 5"),
        ("I: 1 2 3 O: 1, 2,\n  3", "input=[1, 2, 3] -> [1, 2, 3]"),
        ("I: $n = 1 O: 1, 2 and 3", "n=1 -> [1, 2, 3]"),
        ("I: $n = 1 O: [1] and ['a']", r#"n=1 -> [[1], ["a"]]"#),
        ("I: $n = 1 O: (1,2), (3,4) I: $n = 2 O: (5,6)", "n=1 -> [[1, 2], [3, 4]] ; n=2 -> [[5, 6]]"),
        ("I: [ 1 2 ]\n   [ 3 4 ] O: [ 5 ]\n   [ 6 ]", "input=[[1, 2], [3, 4]] -> [[5], [6]]"),
        ("I: $m = [ x # ]\n  [ # x ] O:\n1 2\n3 4", r##"m=[["x", "#"], ["#", "x"]] -> [[1, 2], [3, 4]]"##),
        ("I: [ 1 2 ]\n\n  $m = [[1, 2]] O: 1", "m=[[1, 2]] -> 1"),
        ("I: @m = ([1], # row (1)\n  [2]) O: 1", "m=[[1], [2]] -> 1"),
        ("I: $n = 1 O: (1, 2) or (2, 1)", "n=1 -> [1, 2] | [2, 1]"),
        ("I: $n = 1 O: 'a'\n  or\n  'b'", r#"n=1 -> "a" | "b""#),
        ("I: $n = 1 O: $x = 2, $y = 3", "n=1 -> [2, 3]"),
        ("I: $n = 1 O: 2\n3", "n=1 -> 2"),
        ("I: $n = 1 O: 2\n\nOutput: 3 would be wrong", "n=1 -> 2"),
        ("I: $n = 1 O:\n\n(2)\n\n(3)", "n=1 -> [2]"),
        ("I: $n = 1 O: (2),\n\n(3)", "n=1 -> [[2], [3]]"),
        ("I: $n = 1 O: 2\n\nor 3", "n=1 -> 2 | 3"),
        ("I: $n = 1 O: (1, 2) (1 + 1 = 2)", "n=1 -> [1, 2]"),
        ("I: @a = (1) I: $k = 2 O: 3", "a=[1] k=2 -> 3"),
        ("I: $n = 1\nExplanation: add one,\nand stop. O: 2", "n=1 -> 2"),
        ("I: @n = (1) O: 2\nInput @n (3)\nOutput 4\nInput n = [5]\nOutput 6", "n=[1] -> 2 ; n=[3] -> 4 ; n=[5] -> 6"),
        ("In: $n = 1\nResult: 2", "n=1 -> 2"),
        ("Imput: $n = 1\nOuptut: 2", "n=1 -> 2"),
        ("Input $n = 1\nOutput 2", "n=1 -> 2"),
        ("I: @a (1), @b = 2 O: ('x'))", r#"a=[1] b=[2] -> ["x"]"#),
        ("I: @a = [ [1],\n  [2] ]\n ],\n $k = 1 O: (1)\n)", "a=[[1], [2]] k=1 -> [1]"),
        ("I:\n0110\n1001 O: 3 I:\n10\n11 O: 2", r#"input=["0110", "1001"] -> 3 ; input=["10", "11"] -> 2"#),
        ("I:\n110\n1X0\n$k = 1 O: 3", r#"input=["110", "1X0"] k=1 -> 3"#),
        ("I: @a = (1, 2\n  $k = 3 O: (1, 2]", "a=[1, 2] k=3 -> [1, 2]"),
        ("I: $n = 1 O: (1, 2\n\nBoth (1) and 2) fit.", "n=1 -> [1, 2]"),
        ("I: $s = \"ab\n  $t = \"c\" O: (\"a\", \"b)", r#"s="ab" t="c" -> ["a", "b"]"#),
        ("I: $s = \"a\n   b\" O: ‘c’", r#"s="a\nb" -> "c""#),
        (r#"I: $s = "\d" O: 1"#, r#"s="\\d" -> 1"#),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_cannot_be_read_is_skipped_aloud() {
    let unreadable = [
        "I:\n    1\n   / \\\n  2   3 O: 1",
        "I: $sum = 3\n\n    1\n   / \\\n  2   3 O: 1",
        "I: $n = 1 O:\n    1\n   / \\\n  2   3",
        "I: $n = 1 O:\n  a is first\n  b is second",
        "I: $n = 1 O: a => 1\n        b => 2",
        "I: $n = 1 O:\n\nThere is nothing to print.",
        "I: $n = 1 O:\nExplanation: none is left",
        "I: @n = (1..5) O: 1",
        "I: $n = 1 O: 1, 2, ..., 9",
        "I: @n = (1, , 2) O: 1",
        "I: @a = (1), @m = (\\@a) O: 1",
        "I: @m = ([1, 2, [3, 4]) O: 1",
        "I: @m = ([1, 2]), [3, 4]) O: 1",
        "I: @w = (\"a, \"b\") O: 1",
        "I: $s = \"a, $t = \"b\" O: 1",
        "I: $n = 1 O: \"a \" b\"",
        "I: $n = 1 O: (1) -> (2)",
        "I: %h = (a => 1, a => 2) O: 1",
        "I: $n = O: 1",
        "I: $n = 1",
        "Output: 1",
        "Example 1\n\nFor 3, the answer is 4.",
    ];
    check(Some(Skipped), &unreadable.map(|text| (text, "")));
    check(Some(Skipped), &[
        ("I: $n = 1 I: $n = 2 O: 3", "n=2 -> 3"),
        ("I: $n = 1 O: 2\n\n@n = (3,\n 4) O: 4", "n=1 -> 2"),
        ("I: $n = 1 O: 2\n### Example 2 with zero\nIt gives 1.", "n=1 -> 2"),
        ("Example 1 I: $n = 1\nExample 2 O: 3", ""),
        ("I: $a = 1, $b = 2 O: 3 I: 'x' O: 4", "a=1 b=2 -> 3"),
    ]);
}

#[test]
fn a_skipped_example_keeps_its_number_and_gives_its_line() {
    let task = task("Input: @n = (1..3)\nOutput: 6\n\nInput: @n = (1)\nOutput: 1\n");
    assert_eq!(warnings(&task), [(1, Skipped)]);
    assert!(task.warnings[0].message.contains("`1..3`"));
    assert_eq!(task.examples[0].number, 2);
}

#[test]
fn types_hold_every_example() {
    let list = |item| Type::List(Box::new(item));
    for (first, second, expected) in [
        ("()", "([], [1])", list(list(Type::Int))),
        ("5", "2.5", Type::Float),
        ("1", "9223372036854775808", Type::WideInt),
        ("(1)", "-1", Type::OneOf(vec![list(Type::Int), Type::Int])),
        ("'a'", "undef", Type::Optional(Box::new(Type::Text))),
        (
            "(['a', 1])",
            "(['b', 2])",
            list(Type::Tuple(vec![Type::Text, Type::Int])),
        ),
        (
            "(1, 'a')",
            "(4)",
            list(Type::OneOf(vec![Type::Int, Type::Text])),
        ),
    ] {
        let text = format!("Input: $n = 1\nOutput: {first}\nInput: $n = 2\nOutput: {second}");
        assert_eq!(task(&text).output, expected, "{text}");
    }
}

#[test]
fn the_prose_says_how_to_judge() {
    let read = |prose, answer| task(&format!("{prose}\n\nInput: $n = 1\nOutput: {answer}"));
    for (prose, any_order) in [
        ("Return the pairs in\nany order.", true),
        ("Find them. The order of the output doesn't matter.", true),
        ("List all words of the given text in any order.", true),
        ("Print the words. Order is not important.", true),
        ("Find the words (order doesn't matter).", true),
        ("Remove items in any order, and return the rest.", false),
        (
            "Return the words made using the letters in any order.",
            false,
        ),
        ("Return them in sorted order.", false),
        ("Return them by size, not in any order.", false),
        ("Return the sorted costs of touring in any order.", false),
    ] {
        assert_eq!(read(prose, "(1, 2)").any_order, any_order, "{prose}");
    }
    assert!(!read("Return the count, adding in any order.", "3").any_order);

    assert_eq!(read("Halve it.", "0.5").tolerance, Some(1e-9));
    assert_eq!(
        read("Points within 0.01 touch.", "0.5").tolerance,
        Some(1e-9)
    );
    assert_eq!(read("Divide it.", "0.33333").tolerance, Some(1e-5));
    assert_eq!(
        read("Be right to within 10^-4.", "0.5").tolerance,
        Some(1e-4)
    );
    assert_eq!(read("Be right to within 10^-4.", "1").tolerance, None);

    for prose in [
        "If there are several, return any of them.",
        "Return any array that sums to 0.",
        "Construct any such list.",
        "You can return an arbitrary one.",
        "Any valid list will be considered correct.",
        "Other answers are possible.",
        "{2} is also correct.",
        "Many lists would do, and one of them is {1}.",
    ] {
        assert_eq!(
            warnings(&read(prose, "(1)")),
            [(1, SeveralAnswers)],
            "{prose}"
        );
    }
    for prose in [
        "If there are multiple answers, return the least.",
        "Return true if any is odd.",
    ] {
        assert_eq!(warnings(&read(prose, "1")), [], "{prose}");
    }
}
