//! What MATLAB, Octave and NumPy write around a matrix: prompts, names, sizes, types and comments.

/// What one line of a matrix's text holds.
pub(super) enum Line<'a> {
    /// The numbers, if any, start at this byte of this first part of the line.
    Numbers(&'a str, usize),
    /// `Columns 21 through 40:`, `Columns 21 and 22` or `Column 21:`, by its first column.
    Columns(usize),
    /// `4×5 int8 matrix`: the rows and the columns.
    Size(usize, usize),
    /// `# name: board`, with which Octave's `save` opens each variable.
    Variable,
    /// `# ndims: 2`, after which Octave gives the size and then one column after another.
    Dimensions,
}

impl<'a> Line<'a> {
    /// A name may stand before the numbers if they are the first.
    pub(super) fn read(line: &'a str, is_first: bool) -> Self {
        match line.trim_start() {
            comment if comment.starts_with("# name:") => return Self::Variable,
            comment if comment.starts_with("# ndims:") => return Self::Dimensions,
            _ => {}
        }
        let line = without_comment(line);
        let line = line
            .split_once("dtype=")
            .map_or(line, |(numbers, _)| numbers);
        // What was typed at a prompt is a command, unless it writes the matrix out.
        if has_prompt(line) && !(is_first && line.contains('[')) {
            return Self::Numbers("", 0);
        }
        let name = if is_first { name_length(line) } else { 0 };
        if let Some(first) = first_column(line) {
            Self::Columns(first)
        } else if let Some((rows, columns)) = size(line).or_else(|| size(&line[name..]))
            && is_first
        {
            Self::Size(rows, columns)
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

fn size(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_whitespace().next()?.split_once(['×', 'x'])?;
    Some((rows.parse().ok()?, columns.parse().ok()?))
}

/// A `#` opens a comment only as a word of its own: a spreadsheet's `#N/A` is a bad cell.
fn without_comment(line: &str) -> &str {
    let opens = |&(index, mark): &(usize, &str)| {
        mark == "%"
            || line[index + 1..]
                .chars()
                .next()
                .is_none_or(char::is_whitespace)
    };
    let comment = line.match_indices(['%', '#']).find(opens);
    comment.map_or(line, |(index, _)| &line[..index])
}

/// The bytes of `board =`, `int8(` or `{"board": `: up to the first bracket, or else with the `=`.
fn name_length(line: &str) -> usize {
    line.find('[')
        .or_else(|| Some(line.find('=')? + 1))
        .unwrap_or(0)
}

fn first_column(line: &str) -> Option<usize> {
    let mut words = line.split_whitespace();
    words
        .next()
        .filter(|word| ["Column", "Columns"].contains(word))?;
    words.next()?.trim_end_matches(':').parse().ok()
}
