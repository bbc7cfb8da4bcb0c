//! Lays out HTML as lines of text, much as a browser would.
//!
//! Headings get Markdown's `#`s, `<pre>` blocks an indent and ordered lists their numbers. Each
//! line keeps the number that it has in the file, so that a warning points at the right place.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use regex::regex;

use crate::label::{self, COLONS, Role};
use crate::line::Line;

/// The elements that stand apart like paragraphs, beside headings.
const PARAGRAPHS: &str =
    "p pre hr ul ol dl table title blockquote section article main nav header footer details";
/// The elements that have lines of their own.
const LINES: &str = "br div tr td th li dt dd summary center figure";
/// The elements whose text is not shown.
const HIDDEN: &str = "script style noscript iframe template svg";
/// The elements that have no end tag, and those that the next of their kind ends.
const VOID: &str = "area base br col embed hr img input link meta source track wbr";
const ENDED_BY_NEXT: &str = "p li dt dd tr td th option";
/// Elements that lie deeper are not kept track of.
const MAX_DEPTH: usize = 256;
/// The other elements that statements use.
const INLINE: &str = "a b i u s em strong code span sup sub img font small big mark kbd var tt ins del meta link tbody thead";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn attribute<'a>(tag: &'a StartTag<usize>, name: &str) -> Option<&'a str> {
    str::from_utf8(tag.attributes.get(name.as_bytes())?).ok()
}

fn heading_level(name: &str) -> Option<usize> {
    let level = name.strip_prefix('h')?.parse().ok()?;
    (1..=6).contains(&level).then_some(level)
}

/// Whether the text starts with a comment or a usual tag, unlike `<string>` or `<b and c>`.
pub(super) fn starts_with_tag(text: &str) -> bool {
    let Some(tag) = text.strip_prefix('<') else {
        return false;
    };
    let tag = tag.strip_prefix('/').unwrap_or(tag);
    let rest = tag.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let name = tag[..tag.len() - rest.len()].to_ascii_lowercase();
    let kinds = [PARAGRAPHS, LINES, HIDDEN, INLINE];
    let is_usual = heading_level(&name).is_some() || kinds.iter().any(|all| is_among(all, &name));
    tag.starts_with("!--")
        || is_usual && regex!(r"\A(\s*/?>|\s+(open|hidden|[a-zA-Z0-9-]+=))").is_match(rest)
}

/// The lines so far of a file that is given in order, a piece at a time.
#[derive(Default)]
pub(super) struct Page {
    lines: Vec<Line>,
    /// The line being gathered, if it has begun.
    open: Option<Line>,
    /// How many lines of the file have been passed.
    passed: usize,
    /// The level of the heading that is open, or 0.
    heading: usize,
    /// For each open list, its next number if it is ordered.
    lists: Vec<Option<u32>>,
    /// The number of a list's item, until a line starts with it.
    item: Option<u32>,
    /// Whether the open line has an odd number of double quotes.
    in_string: bool,
    preformatted: bool,
    /// The open elements, the innermost last.
    elements: Vec<Element>,
}

struct Element {
    name: String,
    is_hidden: bool,
}

impl Page {
    /// Adds a piece that is not HTML, with its layout as it is.
    pub fn verbatim(&mut self, text: &str) {
        for (index, piece) in text.split('\n').enumerate() {
            if index > 0 {
                // A `<br>` may have ended this line of the file already.
                let is_ended = |last: &Line| last.number > self.passed;
                if self.open.is_some() || !self.lines.last().is_some_and(is_ended) {
                    self.end_line();
                }
                self.passed += 1;
            }
            if !piece.is_empty() {
                self.open_line().push_str(piece);
            }
        }
    }

    /// Passes a piece that shows as `text`.
    pub fn replace(&mut self, source: &str, text: &str) {
        self.open_line().push_str(text);
        self.passed += source.matches('\n').count();
    }

    /// Adds a piece of HTML.
    pub fn html(&mut self, source: &str) {
        // People leave the `<` of `"a<b"` unescaped, where a browser would hide the text after it.
        let source =
            regex!(r"<([A-Za-z][A-Za-z0-9]*[^A-Za-z0-9\s/>:-])").replace_all(source, "&lt;$1");
        // The tokenizer would take all that follows `<title/>` for the title.
        let source =
            regex!(r"(?i)<(?:title|style|script)(\s[^<>]*)?/>").replace_all(&source, "<wbr$1>");
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(true);
        let first = self.passed;
        let line_ends: Vec<_> = source.match_indices('\n').map(|(at, _)| at).collect();
        let passed_at = |offset| first + line_ends.partition_point(|&end| end < offset);
        for Ok(token) in Tokenizer::new_with_emitter(&*source, emitter) {
            match token {
                Token::StartTag(tag) => {
                    let name = String::from_utf8_lossy(&tag.name);
                    if self.enter(&name, &tag) {
                        self.tag(&name, Some(&tag));
                    }
                }
                Token::EndTag(tag) => {
                    let name = String::from_utf8_lossy(&tag.name);
                    if self.leave(&name) {
                        self.tag(&name, None);
                    }
                }
                Token::String(text) if !self.is_hidden() => {
                    self.passed = passed_at(text.span.start);
                    self.text(&String::from_utf8_lossy(&text), passed_at(text.span.end));
                }
                _ => {}
            }
        }
        self.passed = passed_at(source.len());
    }

    /// The open element, if any, whose contents must be read as HTML.
    pub fn unfinished_element(&self) -> Option<&str> {
        let hidden = self.elements.iter().find(|open| open.is_hidden);
        (hidden.map(|open| &*open.name)).or(self.preformatted.then_some("pre"))
    }

    pub fn close_all(&mut self) {
        self.elements.clear();
        self.preformatted = false;
    }

    fn is_hidden(&self) -> bool {
        self.elements.last().is_some_and(|open| open.is_hidden)
    }

    /// Opens an element, and says whether it is shown.
    fn enter(&mut self, name: &str, tag: &StartTag<usize>) -> bool {
        (self.elements).pop_if(|open| open.name == name && is_among(ENDED_BY_NEXT, name));
        let hides = regex!(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden");
        let is_hidden = self.is_hidden()
            || is_among(HIDDEN, name)
            || attribute(tag, "hidden").is_some()
            || attribute(tag, "style").is_some_and(|style| hides.is_match(style));
        if !tag.self_closing && !is_among(VOID, name) && self.elements.len() < MAX_DEPTH {
            let name = name.into();
            self.elements.push(Element { name, is_hidden });
        }
        !is_hidden
    }

    /// Closes an element and all that is open in it, and says whether it was shown.
    fn leave(&mut self, name: &str) -> bool {
        match self.elements.iter().rposition(|open| open.name == name) {
            Some(at) => !self.elements.split_off(at)[0].is_hidden,
            None => !self.is_hidden(),
        }
    }

    pub fn finish(mut self) -> Vec<Line> {
        self.end_open_line();
        self.lines
    }

    /// Adds decoded text, after which `passed` lines of the file have been passed.
    fn text(&mut self, text: &str, passed: usize) {
        // Only its tags may part a label from the value before it.
        let is_joined = self.open.as_ref().is_some_and(|line| {
            line.text
                .ends_with(|c: char| c.is_alphanumeric() || "]\"".contains(c))
        });
        let is_label = label::at_start(text).is_some_and(|(role, rest)| {
            matches!(role, Role::Output | Role::Explanation)
                && rest.trim_end().strip_prefix(COLONS) == Some("")
        });
        if is_joined && !self.in_string && is_label {
            self.end_open_line();
        }
        for (index, mut piece) in text.split('\n').enumerate() {
            if index > 0 {
                // A browser joins the lines of a paragraph, but an example is better kept apart.
                if self.preformatted {
                    self.end_line();
                } else if self.heading > 0 || self.in_string {
                    self.push(" ");
                    piece = piece.trim_ascii_start();
                } else {
                    self.end_open_line();
                }
                // `&#10;` ends a line of the text, but none of the file.
                self.passed = passed.min(self.passed + 1);
            }
            self.push(piece);
        }
    }

    fn push(&mut self, mut text: &str) {
        if self.open.is_none() {
            if !self.preformatted {
                text = text.trim_ascii_start();
            }
            if text.is_empty() {
                return;
            }
            *self.open_line() = match (self.heading, self.item.take()) {
                (1.., _) => "#".repeat(self.heading) + " ",
                (_, Some(number)) => format!("{number}. "),
                _ if self.preformatted => "    ".into(),
                _ => String::new(),
            };
        }
        self.in_string ^= (text.matches('"').count() - text.matches("\\\"").count()) % 2 == 1;
        self.open_line().push_str(text);
    }

    /// Acts on a start tag, or else on an end tag.
    fn tag(&mut self, name: &str, start: Option<&StartTag<usize>>) {
        let level = heading_level(name);
        if name == "br" && self.preformatted {
            self.end_line();
        } else if is_among(LINES, name) {
            self.end_open_line();
        } else if level.is_some() || is_among(PARAGRAPHS, name) {
            self.end_open_line();
            self.end_line();
            self.heading = level.filter(|_| start.is_some()).unwrap_or(0);
        }
        match (name, start) {
            ("pre", _) => self.preformatted = start.is_some(),
            ("sup", Some(_)) => self.push("^"),
            ("ul", Some(_)) => self.lists.push(None),
            ("ol", Some(tag)) => {
                let first = attribute(tag, "start").and_then(|first| first.parse().ok());
                self.lists.push(first.or(Some(1)));
            }
            ("ul" | "ol", None) => _ = self.lists.pop(),
            ("li", Some(_)) => {
                if let Some(Some(next)) = self.lists.last_mut() {
                    self.item = Some(std::mem::replace(next, next.saturating_add(1)));
                }
            }
            ("li", None) => self.item = None,
            _ => {}
        }
    }

    fn open_line(&mut self) -> &mut String {
        let blank = Line {
            number: self.passed + 1,
            text: String::new(),
        };
        &mut self.open.get_or_insert(blank).text
    }

    fn end_open_line(&mut self) {
        self.lines.extend(self.open.take());
        self.in_string = false;
    }

    fn end_line(&mut self) {
        self.open_line();
        self.end_open_line();
    }
}
