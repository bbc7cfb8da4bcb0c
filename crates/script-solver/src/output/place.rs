//! Where in a script's output its answer is.

use std::cmp::Reverse;

use puzzle_fixture::json::Value;

use super::frame::Frame;
use super::label::{Labelled, labelled};
use super::parser::OutputParser;

/// What a script printed for an input with these fields.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    pub text: &'a str,
    pub fields: &'a [&'a Value],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    /// After one of `count` labels.
    Label { index: usize, count: usize },
    /// What varies from one example to the next.
    Inside(Frame),
}

impl Place {
    /// The place of each answer in these outputs, of which there is at least one.
    pub fn find(outputs: &[Output], parser: &OutputParser) -> Vec<Self> {
        let labels = outputs.iter().map(|output| labelled(output.text).len());
        if let Some(count) = labels.filter(|&count| count > 0).min()
            && !parser.keeps_label()
        {
            return (0..count)
                .map(|index| Self::Label { index, count })
                .collect();
        }
        let samples: Vec<_> = outputs.iter().map(|one| (one.text, one.fields)).collect();
        let readable = |place: &Self| {
            let readable = outputs.iter().filter_map(|one| place.read(*one, parser));
            readable.count()
        };
        let places = Frame::candidates(&samples).into_iter().map(Self::Inside);
        let reads_all = places.clone().find(|one| readable(one) == outputs.len());
        let best = reads_all.or_else(|| places.min_by_key(|place| Reverse(readable(place))));
        best.into_iter().collect()
    }

    /// The text in this place, if it reads as one value of the answers' type.
    pub fn text<'a>(&self, output: Output<'a>, parser: &OutputParser) -> Option<&'a str> {
        match self {
            Self::Label { index, count } => {
                let labels = labelled(output.text);
                let label = labels.get(*index).filter(|_| labels.len() == *count)?;
                label.value_text(output.fields, parser)
            }
            Self::Inside(frame) => {
                let text = frame.inside(output.text, output.fields)?;
                parser.read_one(text, output.fields).map(|_| text)
            }
        }
    }

    pub fn read(&self, output: Output, parser: &OutputParser) -> Option<Value> {
        Some(parser.read(self.text(output, parser)?))
    }

    /// Whether the script itself marks the answer, by a label or by printing nothing else.
    pub fn is_marked(&self) -> bool {
        matches!(self, Self::Label { .. }) || *self == Self::Inside(Frame::default())
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Label { count: 1, .. } => "what it prints after `Output:`".into(),
            Self::Label { index, count } => {
                format!("what it prints after `Output:` {} of {count}", index + 1)
            }
            Self::Inside(_) if self.is_marked() => "what it prints".into(),
            Self::Inside(_) => "what varies in its output".into(),
        }
    }
}

impl<'a> Labelled<'a> {
    /// Its block or else its line, if that reads as one value.
    pub(crate) fn value_text(&self, fields: &[&Value], parser: &OutputParser) -> Option<&'a str> {
        let mut texts = [self.block, self.line].into_iter();
        texts.find(|text| parser.read_one(text, fields).is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answers that are found in two outputs, for the inputs `[1, 2]` and `[1, 5, 3]`.
    fn found(texts: [&str; 2], answers_like: &str) -> String {
        let inputs: [Value; 2] = ["[1, 2]", "[1, 5, 3]"].map(|text| text.parse().unwrap());
        let parser = OutputParser::new(&[&answers_like.parse().unwrap()], &[]);
        let fields = [[&inputs[0]], [&inputs[1]]];
        let outputs = [0, 1].map(|at| Output {
            text: texts[at],
            fields: &fields[at],
        });
        let places = Place::find(&outputs, &parser);
        let values = places
            .iter()
            .flat_map(|place| outputs.map(|output| place.read(output, &parser)));
        let words = values.map(|value| value.map_or("?".into(), |value| value.to_string()));
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_answer_is_what_follows_each_label_or_else_what_varies() {
        for (texts, answers_like, answers) in [
            (["7\n", "8\n"], "0", "7 8"),
            (["Top 2: 7 items\n", "Top 2: 8 items\n"], "0", "7 8"),
            (["(1, 2) -> 2\n", "(1, 5, 3) -> 3\n"], "0", "2 3"),
            (["2 for [1 2]\n", "3 for [1 5 3]\n"], "0", "2 3"),
            (["-7\n", "-8\n"], "0", "-7 -8"),
            (["1 2\n2 1\n", "1 5 3\n3 5 1\n"], "[0]", "[2, 1] [3, 5, 1]"),
            (["(0, 7)\n", "(0, 8)\n"], "[0]", "[0, 7] [0, 8]"),
            (["Got 1 2\n", "Got 1 5 3\n"], "[0]", "[1, 2] [1, 5, 3]"),
            (
                ["Words?\nr=a b\n", "Words?\nr=a c\n"],
                r#""x y""#,
                r#""a b" "a c""#,
            ),
            (["Output: 7\nsince 9", "x 4\nOutput: 8"], "0", "7 8"),
            (
                ["Output: 1\nOutput: 2", "Output: 3\nOutput: 4"],
                "0",
                "1 3 2 4",
            ),
            (
                ["Output: [1]\n  [2]\nSo 3", "Output:\n4\n5"],
                "[[0]]",
                "[[1], [2]] [[4], [5]]",
            ),
        ] {
            assert_eq!(found(texts, answers_like), answers, "{texts:?}");
        }
    }

    #[test]
    fn what_is_not_one_value_is_no_answer() {
        for (texts, answers_like) in [
            (["4\n7\n", "5\n8\n"], "0"),
            (["Top 2: 7\n", "Top 2: 7\n"], "0"),
            (["ARRAY(0x1a)\n", "ARRAY(0x2b)\n"], "[0]"),
            (["Output: 7 or 8\n", "Output: 8 or 9\n"], "0"),
            (["Output: a (1 left)\n", "Output: b (2 left)\n"], r#""x""#),
        ] {
            assert_eq!(found(texts, answers_like), "? ?", "{texts:?}");
        }
    }
}
