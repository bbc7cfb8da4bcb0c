//! Takes the markup out of Markdown, and hands the HTML inside it on.
//!
//! People type examples into Markdown with no escapes, so this is no renderer: the source stays as
//! it is, but for what the parser finds to be markup and no example could mean as data. Headings,
//! code and `*emphasis*` read well as they are, and stay too.

use std::collections::HashMap;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, CowStr, Event, Parser, Tag, TagEnd};
use regex::regex;

use super::html::{Page, starts_with_tag};
use super::strings::Strings;
use crate::label::{self, COLONS, Role};

/// A piece of the source that does not show as it is written.
struct Markup<'a> {
    range: Range<usize>,
    shows: Shows<'a>,
    /// It could be data, like the `\*` of `"a\*"`, and counts only amid other markup.
    doubtful: bool,
}

enum Shows<'a> {
    Nothing,
    Text(CowStr<'a>),
    Html,
}

pub(super) fn render(source: &str, page: &mut Page) {
    // Where each end tag ends, by its name.
    let mut closers = HashMap::<String, Vec<usize>>::new();
    for tag in regex!(r"</(\w+)\s*>").captures_iter(source) {
        let ends = closers.entry(tag[1].to_lowercase()).or_default();
        ends.push(tag.get_match().end());
    }
    let mut at = 0;
    for markup in settle_doubts(source, find_markup(source)) {
        let Range { start, mut end } = markup.range;
        if end <= at {
            continue;
        }
        let start = start.max(at);
        page.verbatim(&source[at..start]);
        match markup.shows {
            Shows::Nothing => page.replace(&source[start..end], ""),
            Shows::Text(text) => page.replace(&source[start..end], &text),
            Shows::Html => page.html(&source[start..end]),
        }
        // To Markdown a blank line may end the HTML, even in a `<pre>` or a hidden element.
        while let Some(name) = page.unfinished_element() {
            let ends = closers.get(name).map_or(&[][..], Vec::as_slice);
            let closed = match ends.get(ends.partition_point(|&closed| closed <= end)) {
                Some(&closed) => closed,
                None if name == "pre" && end < source.len() => source.len(),
                None => {
                    page.close_all();
                    break;
                }
            };
            page.html(&source[end..closed]);
            end = closed;
        }
        at = end;
    }
    page.verbatim(&source[at..]);
}

/// Keeps doubtful markup from a line with certain markup on, up to a blank line or a bare label.
fn settle_doubts<'a>(source: &str, markup: Vec<Markup<'a>>) -> Vec<Markup<'a>> {
    let mut markup = markup.into_iter().peekable();
    let mut kept = Vec::new();
    let mut end = 0;
    let mut is_marked_up = false;
    for line in source.split_inclusive('\n') {
        end += line.len();
        let here: Vec<_> =
            std::iter::from_fn(|| markup.next_if(|next| next.range.start < end)).collect();
        is_marked_up = here.iter().any(|markup| !markup.doubtful)
            || is_marked_up && !line.trim().is_empty() && !has_bare_label(line);
        if is_marked_up {
            kept.extend(here);
        }
    }
    kept
}

/// The markup, in the order of the source.
fn find_markup(source: &str) -> Vec<Markup<'_>> {
    let strings = Strings::of(source);
    let mut found = Vec::new();
    // For each open link or strong text, whether it is markup.
    let mut open = Vec::new();
    let mut previous = Event::Rule;
    let mut previous_range = 0..0;
    let mut in_code = false;
    for (event, range) in Parser::new(source).into_offset_iter() {
        let Range { start, end } = range;
        let (before, written) = (&source[..start], &source[start..end]);
        let quoted = strings.contain(start);
        let mut add = |range, shows, doubtful| {
            found.push(Markup {
                range,
                shows,
                doubtful,
            })
        };
        match &event {
            Event::Start(Tag::HtmlBlock) => {
                // Tags right below a typed `Input:` are its value.
                let above = &source[previous_range.clone()];
                let is_data = previous == Event::End(TagEnd::Paragraph)
                    && previous_range.end >= start
                    && has_bare_label(above)
                    && !above.contains("</")
                    && !written.starts_with("</");
                let mut tags = written.match_indices('<');
                if !is_data && tags.any(|(at, _)| starts_with_tag(&written[at..])) {
                    add(range.clone(), Shows::Html, false);
                }
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                in_code = true;
                // HTML goes on after a blank line, however it is indented.
                if *kind == CodeBlockKind::Indented
                    && previous == Event::End(TagEnd::HtmlBlock)
                    && starts_with_tag(written.trim_start())
                {
                    let line_start = before.trim_end_matches([' ', '\t']).len();
                    add(line_start..end, Shows::Html, false);
                }
            }
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::InlineHtml(_) if !quoted && starts_with_tag(written) => {
                add(range.clone(), Shows::Html, false)
            }
            Event::Start(Tag::Image { .. }) if !quoted => add(range.clone(), Shows::Nothing, false),
            Event::Start(tag @ (Tag::Strong | Tag::Link { .. })) => {
                let opener = opener_length(tag, before, written).filter(|_| !quoted);
                open.push(opener.is_some());
                if let Some(length) = opener {
                    add(start..start + length, Shows::Nothing, false);
                }
            }
            Event::End(tag @ (TagEnd::Strong | TagEnd::Link)) => {
                let closer = if *tag == TagEnd::Strong {
                    end - 2
                } else {
                    previous_range.end.min(end - 1)
                };
                if open.pop() == Some(true) {
                    add(closer..end, Shows::Nothing, false);
                }
            }
            Event::Text(text) if !in_code => {
                // The parser leaves the backslash of an escape between two pieces of text.
                let is_passed = matches!(previous, Event::Text(_)) && previous_range.end == start;
                let in_string = start > 0 && strings.contain(start - 1);
                if before.ends_with('\\')
                    && !is_passed
                    && !(in_string && written.starts_with(['"', '\'']))
                {
                    add(start - 1..start, Shows::Nothing, in_string);
                } else if written.starts_with('&') && written != &**text {
                    add(range.clone(), Shows::Text(text.clone()), quoted);
                }
            }
            Event::HardBreak if written.starts_with('\\') => {
                add(start..start + 1, Shows::Nothing, true)
            }
            _ => {}
        }
        (previous, previous_range) = (event, range);
    }
    found
}

/// The length of what opens strong text or a link, unless it is data like `2**3 + 3**2` or `[1](2)`.
fn opener_length(tag: &Tag, before: &str, written: &str) -> Option<usize> {
    if let Tag::Link { dest_url, .. } = tag {
        let is_inline = written.starts_with('[') && written.ends_with(')');
        return (is_inline && dest_url.contains(['/', '#'])).then_some(1);
    }
    let is_in_word = before.ends_with(char::is_alphanumeric);
    (written.starts_with('*') && !is_in_word && written.contains(char::is_alphanumeric))
        .then_some(2)
}

/// Whether the text has a label with no markup, and so an example that was typed as it is.
fn has_bare_label(text: &str) -> bool {
    let is_example = |(role, rest): (Role, &str)| {
        matches!(role, Role::Input | Role::Output) && rest.starts_with(COLONS)
    };
    (text.lines()).any(|line| label::at_start(line.trim_start()).is_some_and(is_example))
}
