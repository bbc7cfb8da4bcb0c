//! A line that looks like the label of an example is read or warned of.

use crate::{examples, task};

const FIRST: &str = "Input: $word = \"ab\"\nOutput: \"ba\"\n\n";

#[test]
fn labels_in_other_words_are_read() {
    for (input, output) in [
        ("Input String:", "Output String:"),
        ("Test input:", "Expected:"),
        ("Input (one word):", "Actual Output:"),
        ("**Input word:**", "**Output word**:"),
        ("Input #2", "Output #2"),
        ("➡️ Input:", "✅ Output:"),
        ("INPUT :", "Expected output:"),
    ] {
        let task = task(&format!("{FIRST}{input} \"xy\"\n{output} \"yx\""));
        assert_eq!(
            examples(&task),
            r#"word="ab" -> "ba" ; word="xy" -> "yx""#,
            "{input}"
        );
    }
}

#[test]
fn what_is_not_read_as_a_label_is_warned_of() {
    for second in [
        "For the input: \"xy\"\nwe get \"yx\"",
        "Case two - input: \"xy\"\nResult: \"yx\"",
        "Input - \"xy\"\nOutput - \"yx\"",
        "I/P: \"xy\"\nO/P: \"yx\"",
        "Output String: \"yx\"",
        "| Input | Output |\n|---|---|\n| xy | yx |",
        "Example 2:\n\n<img src=\"two.png\">",
        "Example 2:",
    ] {
        let task = task(&format!("{FIRST}{second}"));
        assert_eq!(examples(&task), r#"word="ab" -> "ba""#, "{second}");
        assert_eq!(
            task.warnings.first().map(|warning| warning.line),
            Some(4),
            "{second}"
        );
    }
}

#[test]
fn examples_outside_the_task_are_warned_of() {
    for (text, line) in [
        (format!("{FIRST}## Task 1: Words\n{FIRST}"), 1),
        (format!("{FIRST}Last date to submit\n{FIRST}"), 5),
    ] {
        let task = task(&text);
        assert_eq!(
            (
                task.examples.len(),
                task.warnings.len(),
                task.warnings[0].line
            ),
            (1, 1, line)
        );
    }
}

#[test]
fn a_label_of_several_words_may_be_a_part_of_an_example() {
    let sized = task("Input: $n = 1\nInput size: 3\nOutput: 2");
    assert_eq!(examples(&sized), "n=1 Input_size=3 -> 2");
    let explained =
        task("Example 1\nInput: $n = 1\nOutput: 2\n\nInput digits: (1)\nOutput digits: (2)");
    assert_eq!(
        (examples(&explained), explained.warnings.len()),
        ("n=1 -> 2".into(), 2)
    );
}

#[test]
fn labels_in_other_languages_are_read_in_every_wrapping() {
    for [example, input, output, explanation] in [
        ["示例 1：", "输入：", "输出：", "解释："],
        ["範例 1:", "輸入: ", "輸出: ", "解釋: "],
        ["Ejemplo 1:", "Entrada: ", "Salida: ", "Explicación: "],
        ["EJEMPLO 1:", "ENTRADA: ", "SALIDA: ", "EXPLICACIÓN: "],
    ] {
        for text in [
            format!("{example}\n\n{input}a = [3，1]，k = 2\n{output}5\n{explanation}3 + 2 = 5"),
            format!("# {example}\n# {input}a = [3,1], k = 2\n# {output}5\n"),
            format!("**{example}**\n\n**{input}**a = \\[3,1\\], k = 2 **{output}**5"),
            format!("<p>{example}</p><pre><b>{input}</b>a = [3,1], k = 2<b>{output}</b>5</pre>"),
        ] {
            let task = task(&text);
            assert_eq!(examples(&task), "a=[3, 1] k=2 -> 5", "{text}");
            assert_eq!(task.warnings, [], "{text}");
        }
    }
}
