//! Markup goes, and data that only looks like markup stays.

use crate::{examples, task, warnings};

#[test]
fn typed_values_are_never_taken_for_markup() {
    for (typed, value) in [
        (r#""a*b*c **d** _x_ __y__""#, r#""a*b*c **d** _x_ __y__""#),
        (r#""a\\b \"c\"""#, r#""a\\b \"c\"""#),
        (r"'\[a\] \*'", r#""\\[a\\] \\*""#),
        (
            r#""<b>a</b> &amp; <!-- b -->""#,
            r#""<b>a</b> &amp; <!-- b -->""#,
        ),
        (r#"("[a](b/c)", "![d](e)")"#, r#"["[a](b/c)", "![d](e)"]"#),
        ("(*,*)", r#"["*", "*"]"#),
        ("[1](2)", "[[1], [2]]"),
        ("a*b*c", r#""a*b*c""#),
        ("2**3+3**2", r#""2**3+3**2""#),
        ("__init__", r#""__init__""#),
        ("a<b and c>d & e", r#""a<b and c>d & e""#),
        ("\n<p>a</p>", r#""<p>a</p>""#),
    ] {
        for head in ["", "## Marks\n\n", "**Example 1:**\n", "```\n"] {
            let text = format!("{head}Input: $s = {typed}\nOutput: 1\n");
            assert_eq!(examples(&task(&text)), format!("s={value} -> 1"), "{text}");
        }
    }
}

#[test]
fn pasted_text_is_kept_to_the_letter() {
    let text = "Is a*b*c **odd**, or _x_ \\* <b> &amp; [a](b/c)?\n<div>\n# . #\n\nInput: $s = a\\*<i>\nOutput: 1\n";
    let task = task(text);
    assert_eq!(
        (&*task.text, examples(&task)),
        (text, r#"s="a\\*<i>" -> 1"#.into())
    );
}

#[test]
fn what_converters_and_editors_add_is_taken_out() {
    for text in [
        "**Input:** row = \\[\"a\\*\\_\"\\], k = 2\n\n**Output:** \\[5,4\\]",
        "**Input:** row = \\[\\\"a\\*\\_\\\"\\],\\\nk = 2\\\n**Output:** **\\[5,4\\]**",
        "**Input:**\nrow = [\"a\\*\\_\"], k = 2  \n**Output: **[5,4]",
        "Input: row = \\[\"a\\*\\_\"\\], k = 2\nOutput: \\[5,4\\]",
        "- **Input**: `row = [\"a*_\"], k = 2`\n- **Output**: `[5,4]`",
        "**Input:** row = [&quot;a*_&quot;], k = 2<br>**Output:** <code>[5,4]</code>",
        "\u{200b}Input:\u{a0}row = [\"a*_\"],\u{2009}k\u{200e} = 2\n\u{2060}Out\u{ad}put: [5,\u{feff}4]",
    ] {
        let task = task(text);
        assert_eq!(
            (examples(&task), warnings(&task)),
            (r#"row=["a*_"] k=2 -> [5, 4]"#.into(), vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_zero_width_space_in_a_string_goes_with_a_warning() {
    let task = task("Input: $s = \"a\u{200b}b\u{200d}\"\nOutput: 1");
    assert_eq!(
        (examples(&task), task.warnings.len()),
        ("s=\"ab\u{200d}\" -> 1".into(), 1)
    );
}

#[test]
fn sloppy_or_wrapped_html_keeps_its_strings() {
    for (html, value) in [
        ("<pre>Input: s = \"a<b\"\nOutput: 1</pre>", "a<b"),
        (
            "<pre>Input: s = \"a\"<b>Output:</b> 1<b>Explanation:</b> one</pre>",
            "a",
        ),
        ("<p>Input: s = \"a\n    b\"</p><p>Output: 1</p>", "a b"),
    ] {
        let task = task(html);
        assert_eq!(
            (examples(&task), warnings(&task)),
            (format!("s=\"{value}\" -> 1"), vec![])
        );
    }
}

#[test]
fn a_statement_in_a_comment_is_read() {
    let statement = "Example 1\nInput: @sizes = (1, 2)\n       $k = \"# *\"\nOutput: 5\n\nExample 2\nInput: @sizes = (3)\n       $k = \"\"\nOutput: 4\n";
    for margin in [
        "# ", "#", "## ", "// ", "//! ", "/// ", " * ", "-- ", ";; ", "% ", "> ", "> > ", "    # ",
    ] {
        let comment: String = statement
            .lines()
            .flat_map(|line| [margin, line, "\n"])
            .collect();
        let task = task(&format!(
            "#!/usr/bin/perl\n{comment}use strict;\nsay \"Input: $k\";\n"
        ));
        assert_eq!(
            (examples(&task), warnings(&task)),
            (
                r##"sizes=[1, 2] k="# *" -> 5 ; sizes=[3] k="" -> 4"##.into(),
                vec![]
            ),
            "{margin}"
        );
    }
}

#[test]
fn what_a_browser_hides_is_not_read_and_hides_nothing_else() {
    let old = "<pre>Input: n = 7\n\nOutput: 8</pre>";
    for hidden in [
        format!("<template>\n\n{old}\n\n</template>"),
        format!("<div hidden><div></div>\n\n{old}</div>"),
        format!("<section style=\"display: none\"><p>{old}</section>"),
        "<p hidden>Input: n = 7<p><input hidden></p>".into(),
        "<svg><title/><path d=\"M0 0\"/></svg>".into(),
    ] {
        for head in ["<!doctype html>", "## Sums\n\n"] {
            let text = format!("{head}{hidden}\n\n<pre>Input: n = 1\nOutput: 2</pre>");
            let task = task(&text);
            assert_eq!(
                (examples(&task), warnings(&task)),
                ("n=1 -> 2".into(), vec![]),
                "{text}"
            );
        }
    }
}
