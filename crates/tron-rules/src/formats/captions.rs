//! What MATLAB, Octave and NumPy write around a matrix: prompts, names, sizes, types and comments.

/// What one line of a matrix's text holds.
pub(super) enum Line<'a> {
    /// The numbers, if any, start at this byte of this first part of the line.
    Numbers(&'a str, usize),
    /// `Columns 21 through 40:`, `Columns 21 and 22` or `Column 21:`, by its first column.
    Columns(usize),
    /// `4×5 int8 matrix`: the width and the height, here 5 and 4.
    Size([usize; 2]),
    /// `# name: board`, with which Octave's `save` opens each variable.
    Variable,
    /// `# ndims: 2`, after which Octave gives the size and then one column after another.
    Dimensions,
}

impl<'a> Line<'a> {
    /// A name may stand before the numbers if they are the first.
    pub(super) fn read(line: &'a str, is_first: bool) -> Self {
        if line.trim_start().starts_with("# name:") {
            return Self::Variable;
        }
        if line.trim_start().starts_with("# ndims:") {
            return Self::Dimensions;
        }
        let line = without_comment(line);
        let line = &line[..line.find("dtype=").unwrap_or(line.len())];
        // What was typed at a prompt is a command, unless it writes the matrix out.
        if has_prompt(line) && !(is_first && line.contains('[')) {
            return Self::Numbers("", 0);
        }
        let name = if is_first { name_length(line) } else { 0 };
        if let Some(first) = first_column(line) {
            Self::Columns(first)
        } else if is_first && let Some(size) = size(line).or_else(|| size(&line[name..])) {
            Self::Size(size)
        } else {
            Self::Numbers(line, name)
        }
    }
}

/// Whether the line opens with `>>`, `K>>`, `>>>` or `octave:1>`.
fn has_prompt(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    word.contains(">>") || word.starts_with("octave") && word.contains('>')
}

fn size(text: &str) -> Option<[usize; 2]> {
    let (rows, columns) = text.split_whitespace().next()?.split_once(['×', 'x'])?;
    Some([columns.parse().ok()?, rows.parse().ok()?])
}

/// A `#` opens a comment only as a word of its own: a spreadsheet's `#N/A` is a bad cell.
fn without_comment(line: &str) -> &str {
    let opens = |&(index, mark): &(usize, &str)| {
        let next = line[index + 1..].chars().next();
        mark == "%" || next.is_none_or(char::is_whitespace)
    };
    let comment = line.match_indices(['%', '#']).find(opens);
    comment.map_or(line, |(index, _)| &line[..index])
}

/// The bytes of `board =`, `int8(` or `{"board": `: up to the first bracket, or else with the `=`.
fn name_length(line: &str) -> usize {
    let after_equals = line.find('=').map_or(0, |at| at + 1);
    line.find('[').unwrap_or(after_equals)
}

fn first_column(line: &str) -> Option<usize> {
    let mut words = line.split_whitespace();
    match (words.next()?, words.next()?) {
        ("Column" | "Columns", number) => number.trim_end_matches(':').parse().ok(),
        _ => None,
    }
}
