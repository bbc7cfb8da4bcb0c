//! `Output:` labels, and what follows them.

/// The text after one label.
pub(crate) struct Labelled<'a> {
    /// The rest of the label's line, or the next line if that is blank.
    pub line: &'a str,
    /// That line with the rows below it, which are indented or start with a bracket.
    pub block: &'a str,
}

/// What follows each `Output:` in `text`. `Expected output:` is no label.
pub(crate) fn labelled(text: &str) -> Vec<Labelled<'_>> {
    let lower = text.to_ascii_lowercase();
    let labels = lower.match_indices("output").filter_map(|(start, word)| {
        let rest = text[start + word.len()..].trim_start_matches(' ');
        let end = text.len() - rest.strip_prefix(':')?.len();
        let before = &lower[..start];
        let is_other = before.ends_with(char::is_alphanumeric) || before.ends_with("expected ");
        (!is_other).then_some(start..end)
    });
    let labels: Vec<_> = labels.collect();
    let next_starts = labels.iter().skip(1).map(|next| next.start);
    let sections = labels.iter().zip(next_starts.chain([text.len()]));
    sections
        .map(|(label, next)| after_label(&text[label.end..next]))
        .collect()
}

fn after_label(section: &str) -> Labelled<'_> {
    let section = section.strip_prefix(' ').unwrap_or(section);
    let is_blank = |line: &str| line.trim().is_empty();
    let (text, starts_below) = match section.split_once('\n') {
        Some((first, below)) if is_blank(first) => (below, true),
        _ => (section, false),
    };
    let is_row = |line: &&str| {
        !is_blank(line) && (starts_below || line.starts_with([' ', '\t', '[', '(', ']', ')']))
    };
    let mut lines = text.split_inclusive('\n');
    let line = lines.next().unwrap_or_default();
    let rows = lines.take_while(|row| !is_blank(line) && is_row(row));
    let end = line.len() + rows.map(str::len).sum::<usize>();
    Labelled {
        line,
        block: &text[..end],
    }
}
