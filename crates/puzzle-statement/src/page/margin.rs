//! Takes a statement out of a program's comment or a mail's quotation.

use regex::regex;

/// Blanks out the mark that starts the lines of the examples, such as `#`, `//` or `>`.
pub(super) fn remove(text: &str) -> String {
    let marked_label = regex!(
        r"(?mx) ^[\ \t]* (\#+|//[/!]?|\*|--|;+|%+|>(?:\ ?>)*) [\ \t*_`]* (?:<[a-z]+>)*
          (?:Input|Method\ signature) .*\n \s*(.*)"
    );
    let Some(found) = marked_label.captures(text) else {
        return text.into();
    };
    let (_, [mark, next_line]) = found.extract();
    // Below other examples, this is a comment in somebody's solution.
    let is_first = !regex!(r"Input(</[a-z]+>|\*\*)?:").is_match(&text[..found.get_match().start()]);
    if !is_first || after_mark(next_line, mark).is_none() {
        return text.into();
    }
    let blank_out = |line: &str| match after_mark(line, mark) {
        Some(rest) => " ".repeat(line.len() - rest.len()) + rest,
        None => line.into(),
    };
    text.split_inclusive('\n').map(blank_out).collect()
}

fn after_mark<'a>(line: &'a str, mark: &str) -> Option<&'a str> {
    let rest = line.trim_start_matches([' ', '\t']).strip_prefix(mark)?;
    // `##` is more than `#`, and `*Input*` and `**Input**` are emphasis.
    let is_longer = rest.starts_with(&mark[..1]);
    let is_emphasis = mark == "*" && rest.starts_with(|c: char| !c.is_whitespace());
    (!is_longer && !is_emphasis).then_some(rest)
}
