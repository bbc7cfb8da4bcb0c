//! The one table of the words that mark the parts of an example.

/// What a label opens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Example,
    Input,
    Output,
    Explanation,
    /// TopCoder's, whose examples have no labelled input.
    Signature,
}

/// How surely a word is a label.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Usage {
    /// It is one in upper or lower case, and with five ASCII letters or more, despite one slip of
    /// the finger. An input's ends the task's prose wherever it stands, even with no colon.
    Proper,
    /// It is an everyday word too. So it counts only as spelt here, and is read with a warning.
    Loose,
}

const LABELS: &[(&str, Role, Usage)] = &[
    ("Example", Role::Example, Usage::Proper),
    ("Input", Role::Input, Usage::Proper),
    ("In", Role::Input, Usage::Loose),
    ("Output", Role::Output, Usage::Proper),
    ("Out", Role::Output, Usage::Loose),
    ("Result", Role::Output, Usage::Loose),
    ("Answer", Role::Output, Usage::Loose),
    ("Expected", Role::Output, Usage::Loose),
    ("Explanation", Role::Explanation, Usage::Proper),
    ("Note", Role::Explanation, Usage::Proper),
    ("Method signature", Role::Signature, Usage::Proper),
    // Chinese, simplified and traditional.
    ("示例", Role::Example, Usage::Proper),
    ("样例", Role::Example, Usage::Proper),
    ("範例", Role::Example, Usage::Proper),
    ("输入", Role::Input, Usage::Proper),
    ("輸入", Role::Input, Usage::Proper),
    ("输出", Role::Output, Usage::Proper),
    ("輸出", Role::Output, Usage::Proper),
    ("解释", Role::Explanation, Usage::Proper),
    ("解釋", Role::Explanation, Usage::Proper),
    // Japanese.
    ("例", Role::Example, Usage::Proper),
    ("入力", Role::Input, Usage::Proper),
    ("出力", Role::Output, Usage::Proper),
    ("説明", Role::Explanation, Usage::Proper),
    // Spanish.
    ("Ejemplo", Role::Example, Usage::Proper),
    ("Entrada", Role::Input, Usage::Proper),
    ("Salida", Role::Output, Usage::Proper),
    ("Explicación", Role::Explanation, Usage::Proper),
];

pub(crate) const COLONS: [char; 2] = [':', '：'];

/// What a word is the label of, if it is one.
pub(crate) fn of_word(word: &str) -> Option<(Role, Usage)> {
    let lower = word.to_lowercase();
    let is_meant = |&&(meant, _, usage): &&(&str, Role, Usage)| match usage {
        Usage::Proper if meant.is_ascii() && meant.len() > 4 => {
            meant.len().abs_diff(lower.len()) < 4
                && strsim::osa_distance(&lower, &meant.to_lowercase()) <= 1
        }
        Usage::Proper => lower == meant.to_lowercase(),
        Usage::Loose => word == meant,
    };
    let &(_, role, usage) = LABELS.iter().find(is_meant)?;
    Some((role, usage))
}

/// The proper label that a text starts with, rightly spelt, and the text after it.
pub(crate) fn at_start(text: &str) -> Option<(Role, &str)> {
    LABELS.iter().find_map(|&(meant, role, usage)| {
        let (word, rest) = text.split_at_checked(meant.len())?;
        let is_meant = usage == Usage::Proper && lower(word).eq(lower(meant));
        (is_meant && !rest.starts_with(char::is_alphabetic)).then_some((role, rest))
    })
}

fn lower(word: &str) -> impl Iterator<Item = char> {
    word.chars().flat_map(char::to_lowercase)
}

/// The proper label and colon that open a line, in whatever marks.
pub(crate) fn opening(line: &str) -> Option<Role> {
    let (role, rest) = at_start(line.trim_start_matches(|c: char| !c.is_alphanumeric()))?;
    let rest = rest.trim_start_matches(['*', '_', '`']);
    rest.starts_with(COLONS).then_some(role)
}

/// The part of a text that comes before its first input.
pub(crate) fn above_examples(text: &str) -> &str {
    let inputs = LABELS
        .iter()
        .filter(|row| (row.1, row.2) == (Role::Input, Usage::Proper));
    let end = inputs.filter_map(|(word, ..)| text.find(word)).min();
    &text[..end.unwrap_or(text.len())]
}
