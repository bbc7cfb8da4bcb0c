//! A statement at the top of a program.

use crate::{examples, task, warnings};

const STATEMENT: &str = "TASK #1\n-------\n*Long Words*\n\nSubmitted by: A name\n\n\
                         Count the long words.\n\nExample 1\n  Input: $s = \"a bc\"\n  Output: 1\n";

fn marked(mark: &str, text: &str) -> String {
    text.lines().flat_map(|line| [mark, line, "\n"]).collect()
}

#[test]
fn it_keeps_its_title_and_loses_the_code() {
    for comment in [
        format!("#!/usr/bin/perl\nuse strict;\n=comment\n\n{STATEMENT}\n=cut\n"),
        format!("=begin comment\n{STATEMENT}=end comment\n"),
        format!("import sys\n\"\"\"{STATEMENT}\"\"\"\n"),
        format!("package a;\n/*\n{} */\n", marked(" * ", STATEMENT)),
        marked("// ", STATEMENT),
        marked("# ", STATEMENT).replace("#   ", "##  "),
    ] {
        let task = task(&format!("{comment}\nsolve(code);\n# more code\n"));
        assert_eq!(task.title.as_deref(), Some("Long Words"), "{comment}");
        assert_eq!(examples(&task), r#"s="a bc" -> 1"#, "{comment}");
        assert!(task.text.ends_with("Output: 1\n"), "{}", task.text);
    }
}

#[test]
fn a_string_that_an_editor_has_wrapped_is_one_line() {
    for mark in ["# ", " * ", "// "] {
        let text = "Input: s = \"the tide\nhas\nturned\", k = 2\nOutput: \"it\nflies\"\n";
        let task = task(&marked(mark, text));
        let read = r#"s="the tide has turned" k=2 -> "it flies""#;
        assert_eq!((examples(&task), warnings(&task)), (read.into(), vec![]));
    }
    let indented = task(&marked("# ", "Input: $s = \"a\n     b\"\nOutput: 1"));
    assert_eq!(examples(&indented), r#"s="a\nb" -> 1"#);
    let unclosed = task(&marked("# ", "Input: $s = \"a\nOutput: \"b"));
    assert_eq!(examples(&unclosed), r#"s="a" -> "b""#);
}

#[test]
fn a_tools_marker_names_no_argument() {
    for marker in ["@lc app=leetcode id=9002 lang=java", "@author A name"] {
        let text = marked(" * ", &format!("{marker}\n\nInput: [4, 1]\nOutput: 1"));
        assert_eq!(
            examples(&task(&format!("/*\n{text} */"))),
            "input=[4, 1] -> 1"
        );
    }
}
