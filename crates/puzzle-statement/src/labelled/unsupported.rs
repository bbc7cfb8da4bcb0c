//! Recognises the tasks that are not a function from arguments to one answer.

use regex::regex;

use super::blocks::Block;
use crate::line::Line;

/// The line that shows a task to be judged on standard input, if it is.
pub(super) fn standard_input(lines: &[Line], blocks: &[Block]) -> Option<usize> {
    let inputs = || blocks.iter().filter_map(|block| block.input.as_deref());
    let has_arguments = regex!(r#"\A([\s`]*([$@%][A-Za-z]\w*\s*[=(]|\w+(\[\])? *=)|[ `]*[(\["'])"#);
    if inputs().any(|input| has_arguments.is_match(input)) {
        return None;
    }
    let says_so = regex!(
        r"(?ix) standard\ input | stdin | ^\W*input\ (format|specification)\W*$
        | (first|only|single)\ (input\ )?line\ (of\ [a-z\ ]{1,20}\ )?(will\ )?(contain|consist|has|holds|gives)"
    );
    // Such a judge heads its samples like this, and has neither brackets nor quotes in them.
    let heads_a_sample =
        regex!(r"(?i)^\W*((sample|example) input\W*[0-9]*|input *#[0-9]+)\W*($|sample output)");
    let has_literals = inputs().any(|input| regex!(r#"\A[\s`]*[(\[{"']"#).is_match(input));
    let shows_it = |line: &&Line| {
        says_so.is_match(&line.text) || !has_literals && heads_a_sample.is_match(&line.text)
    };
    let line = lines.iter().find(shows_it).map(|line| line.number);
    line.or_else(|| Some(blocks.iter().find(|block| has_headings(block))?.line))
}

/// Whether `Input` and `Output` are headings: over a description each, or with a sample's number.
fn has_headings(block: &Block) -> bool {
    let (Some(input), Some(output), true) = (&block.input, &block.output, block.has_typo) else {
        return false;
    };
    let describes = |part| regex!(r"\A *\n\s*[A-Z][a-z]*( [^\s=]+){2}").is_match(part);
    let number = |part| {
        regex!(r"\A *([0-9]{1,2})\s*\n\s*\S").captures(part)?[1]
            .parse::<u8>()
            .ok()
    };
    describes(input) && describes(output)
        || number(input).is_some() && number(input) == number(output)
}

/// Why no example of a task with this text has an answer to compare, if none has.
pub(super) fn reason(text: &str, blocks: &[Block]) -> Option<&'static str> {
    let any = |test: &dyn Fn(&str, &str) -> bool| {
        let mut parts = blocks
            .iter()
            .filter_map(|block| block.input.as_deref().zip(block.output.as_deref()));
        parts.any(|(input, output)| test(input, output))
    };
    // The calls are `["Stack", "push"]` with `[[], [1]]`, and a constructor returns nothing.
    let lists_calls = |input: &str, output: &str| {
        regex!(r#"(?s)\A[^\[]*\[\s*"[A-Z]\w*"\s*,\s*"[a-z].*\[\s*\["#).is_match(input)
            && regex!(r"\A[\s`]*\[\s*null").is_match(output)
    };
    let draws_a_table =
        |input: &str, _: &str| regex!(r"(?m)^\s*[+|][ :]?--+[-+|: ]*$").is_match(input);
    // `2, row = [7, 9, _]` is a result, and then what became of an argument.
    let shows_an_argument = |_: &str, output: &str| {
        regex!(
            r"(?x) \A[\s`]* ( (Returns?\ )?[0-9]+ (,|;|,?\ and)\ * ([$@]?\w+\ *=\ *[(\[] | the\ first\ .*\[)
            | (\w+\ *=\ *)? \[[-0-9,\ ]*[0-9](,\ *_)+\] )"
        )
        .is_match(output)
    };
    if any(&lists_calls) || regex!(r"(?m)^\W*Implement the `?[A-Z]\w*`? class").is_match(text) {
        Some("the task is to design a class, so it has no single answer to compare")
    } else if any(&draws_a_table) && regex!(r"Table:|\w table:|DataFrame|SQL").is_match(text) {
        Some("the task is to query a table, so it has no single answer to compare")
    } else if any(&shows_an_argument) {
        Some("the task changes a list in place, so it has no single answer to compare")
    } else {
        None
    }
}
