//! Reduces a saved web page to the Markdown it could have come from.
//!
//! Headings get their `#`s back and `<pre>` blocks their indent. Each line keeps
//! the number it has in the file, so that a warning points at the right place.

use regex::regex;

use crate::line::Line;

/// Markdown may hold tags too, in its examples above all, so this asks for more than a tag.
pub(crate) fn is_html(text: &str) -> bool {
    let document =
        regex!(r"(?is)\A\s*(<(!--.*?--|\?xml[^>]*)>\s*)*<(!doctype|html|head|body)[\s>]");
    let fragment = regex!(r"(?im)^\s*<(pre|p|div|h[1-6]|table|section|article|main|meta)[\s>]");
    let markdown = regex!(r"(?im)^(#{2,6} |```|\s*Input:.*\n\s*<)");
    document.is_match(text) || fragment.is_match(text) && !markdown.is_match(text)
}

pub(crate) fn lines(html: &str) -> Vec<Line> {
    let markup = regex!(
        r#"(?isx) <!--.*?(?:-->|\z) | <[!?][^<>]*>
        | <script[\s>].*?(?:</script\s*>|\z) | <style[\s>].*?(?:</style\s*>|\z)
        | <(/?)([a-z][a-z0-9-]*) (?:[\s/] (?:[^<>"']|"[^"<]*"|'[^'<]*')* )? >"#
    );
    let mut page = Page {
        number: 1,
        ..Page::default()
    };
    let mut at = 0;
    for found in markup.captures_iter(html) {
        let whole = found.get_match();
        page.text(&html[at..whole.start()]);
        if let Some(name) = found.get(2) {
            page.tag(&name.as_str().to_ascii_lowercase(), found[1].is_empty());
        }
        page.number += whole.as_str().matches('\n').count();
        at = whole.end();
    }
    page.text(&html[at..]);
    page.end_line();
    page.lines
}

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    /// The line being gathered, if it has begun.
    open: Option<Line>,
    /// The line of the file that is being read.
    number: usize,
    /// What the next line starts with: a heading's marks.
    marks: String,
    preformatted: bool,
}

impl Page {
    fn text(&mut self, source: &str) {
        for (index, piece) in source.split('\n').enumerate() {
            if index > 0 {
                // A browser joins the lines of a paragraph, but an example is better kept apart.
                if self.preformatted {
                    self.end_line();
                } else if self.marks.is_empty() {
                    self.end_open_line();
                } else {
                    self.push(" ");
                }
                self.number += 1;
            }
            for (index, text) in html_escape::decode_html_entities(piece)
                .split('\n')
                .enumerate()
            {
                if index > 0 {
                    self.end_line();
                }
                self.push(text);
            }
        }
    }

    fn push(&mut self, text: &str) {
        if let Some(line) = &mut self.open {
            line.text.push_str(text);
        } else if self.preformatted && !text.is_empty() {
            self.open = Some(Line {
                number: self.number,
                text: format!("    {text}"),
            });
        } else if !text.trim_ascii().is_empty() {
            let text = format!("{}{}", self.marks, text.trim_ascii_start());
            self.open = Some(Line {
                number: self.number,
                text,
            });
        }
    }

    fn tag(&mut self, name: &str, opens: bool) {
        match name {
            "br" if self.preformatted => self.end_line(),
            "br" | "div" | "tr" | "td" | "th" | "li" | "dt" | "dd" => self.end_open_line(),
            "sup" if opens => self.push("^"),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "p" | "pre" | "hr" | "ul" | "ol"
            | "table" | "title" | "blockquote" | "section" | "article" | "nav" | "footer" => {
                self.end_open_line();
                self.end_line();
                let level = name.strip_prefix('h').and_then(|level| level.parse().ok());
                self.marks = level
                    .filter(|_| opens)
                    .map_or_else(String::new, |n| "#".repeat(n) + " ");
                self.preformatted = name == "pre" && opens;
            }
            _ => {}
        }
    }

    fn end_open_line(&mut self) {
        self.lines.extend(self.open.take());
    }

    fn end_line(&mut self) {
        let blank = Line {
            number: self.number,
            text: String::new(),
        };
        self.lines.push(self.open.take().unwrap_or(blank));
    }
}
