//! The club's JSON file of examples.

use puzzle_statement::read_club_examples;

use crate::examples;

fn file(variables: &str, examples: &[(&str, &str)]) -> String {
    let example = |(input, output): &(_, _)| format!(r#"{{"in": [{input}], "out": [{output}]}}"#);
    let examples: Vec<String> = examples.iter().map(example).collect();
    format!(
        "{{\"challenge\": {{\"week\": 9, \"task\": 2, \"name\": \"Sum\"}},\n\
         \"input_vars\": [{variables}], \"examples\": [\n{}]}}",
        examples.join(",\n")
    )
}

#[test]
fn perl_lists_are_shared_out_among_the_variables() {
    for (variables, input, expected) in [
        (r#""$a", "$b""#, r#""x", 2"#, r#"a="x" b=2"#),
        (r#""@ints""#, "1, 2", "ints=[1, 2]"),
        (r#""@ints""#, "", "ints=[]"),
        (r#""@matrix""#, "[1]", "matrix=[[1]]"),
        (r#""$matrix""#, "[[1]]", "matrix=[[1]]"),
        (r#""@ints", "$k""#, "[1, 2], 3", "ints=[1, 2] k=3"),
        (r#""@ints", "$k""#, "1, 3", "ints=[1] k=3"),
        (r#""$k", "@ints""#, "3, 1, 2", "k=3 ints=[1, 2]"),
        (r#""@a", "@b""#, "[1], []", "a=[1] b=[]"),
    ] {
        let task = read_club_examples(&file(variables, &[(input, "7")])).unwrap();
        assert_eq!(examples(&task), format!("{expected} -> 7"));
    }
}

#[test]
fn one_answer_of_another_length_makes_all_of_them_lists() {
    let task = read_club_examples(&file(r#""$n""#, &[("1", "1"), ("0", "")])).unwrap();
    assert_eq!(examples(&task), "n=1 -> [1] ; n=0 -> []");
    assert_eq!(task.examples[1].line, 4);
    assert_eq!(task.source, "The Weekly Challenge 9, task 2");
}

#[test]
fn a_fault_has_its_place() {
    for (text, place, cause) in [
        (
            file(r#""$a", "$b""#, &[("1", "")]),
            "[1]",
            "do not fit $a, $b",
        ),
        (
            file(r#""@a", "@b""#, &[("1, 2", "")]),
            "[1, 2]",
            "do not fit",
        ),
        (file(r#""$a", "@a""#, &[]), "[\"$a", "a name of its own"),
        (file(r#""$a""#, &[]), "[\n]", "one or more"),
        (r#"{"cases": []}"#.into(), "{", "\"challenge\""),
    ] {
        let fault = read_club_examples(&text).unwrap_err();
        assert!(text[fault.offset..].starts_with(place), "{fault:?}");
        assert!(fault.message.contains(cause), "{fault:?}");
    }
}
