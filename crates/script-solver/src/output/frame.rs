//! The text around an answer that has no label: what every example's output shares, and echoes of
//! the input. In `(1, 2) has length 2`, that is `(`, the input, `)`, `has` and `length`.

use puzzle_fixture::json::Value;

use super::mention::{mention_at, mentions};

/// How many pieces next to the answer may turn out to be a part of it, as the bracket and the first
/// items that some lists share are.
const REACH: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Frame {
    /// Each side runs from the edge of the output towards the answer.
    before: Vec<Piece>,
    after: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    /// A word or a mark.
    Shared(String),
    /// The input's field of this index.
    Echo(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Start,
    End,
}

/// What is left of an output, and the fields of its input.
type Sample<'a> = (&'a str, &'a [&'a Value]);

impl Frame {
    /// The frames that fit all of `samples`, those that leave the most first. Only the last few
    /// leave an echo in, for an answer that equals the input.
    pub fn candidates(samples: &[Sample]) -> Vec<Self> {
        let mut frames = Vec::new();
        for field_count in [samples[0].1.len(), 0] {
            let mut rests = samples.to_vec();
            let before = shared(&mut rests, Side::Start, field_count);
            let after = shared(&mut rests, Side::End, field_count);
            // With nothing that varies, nothing tells the answer from the text around it.
            if rests.iter().all(|(rest, _)| rest.trim().is_empty()) {
                continue;
            }
            let first = frames.len();
            for before in cuts(&before) {
                frames.extend(cuts(&after).map(|after| Self {
                    before: before.to_vec(),
                    after: after.to_vec(),
                }));
            }
            frames[first..].sort_by_key(|frame| frame.before.len() + frame.after.len());
        }
        frames.push(Self::default());
        frames
    }

    /// The text that every output has before the answer, and after it.
    pub fn shared_text(&self) -> [String; 2] {
        let word = |piece: &Piece| match piece {
            Piece::Shared(word) => format!("{word} "),
            Piece::Echo(_) => "… ".to_owned(),
        };
        [
            self.before.iter().map(word).collect(),
            self.after.iter().rev().map(word).collect(),
        ]
    }

    /// What stands inside the frame, if `output` has it.
    pub fn inside<'a>(&self, mut output: &'a str, fields: &[&Value]) -> Option<&'a str> {
        for piece in &self.before {
            output = piece.strip(output, fields, Side::Start)?;
        }
        for piece in &self.after {
            output = piece.strip(output, fields, Side::End)?;
        }
        if self.before.is_empty() {
            return Some(output);
        }
        Some(output.strip_prefix([' ', '\n']).unwrap_or(output))
    }
}

/// Takes from one side of each sample all that they share, with echoes of the first few fields.
fn shared(samples: &mut [Sample], side: Side, field_count: usize) -> Vec<Piece> {
    let mut pieces = Vec::new();
    loop {
        let word = outer_word(samples[0].0, side).map(|word| Piece::Shared(word.to_owned()));
        let fits = |piece: &Piece| {
            let rests = samples
                .iter()
                .map(|(text, fields)| piece.strip(text, fields, side));
            let rests: Vec<_> = rests.collect::<Option<_>>()?;
            let mut pairs = rests.iter().zip(&*samples);
            let takes_some = pairs.any(|(rest, (text, _))| rest.trim().len() < text.trim().len());
            takes_some.then_some(rests)
        };
        let mut choices = (0..field_count).map(Piece::Echo).chain(word);
        let Some((rests, piece)) = choices.find_map(|piece| Some((fits(&piece)?, piece))) else {
            return pieces;
        };
        for (sample, rest) in samples.iter_mut().zip(rests) {
            sample.0 = rest;
        }
        pieces.push(piece);
    }
}

/// The first so many of `pieces`, for each count that keeps the echoes.
fn cuts(pieces: &[Piece]) -> impl Iterator<Item = &[Piece]> {
    let last_echo = pieces
        .iter()
        .rposition(|piece| matches!(piece, Piece::Echo(_)));
    let fewest = last_echo.map_or(0, |index| index + 1);
    (fewest.max(pieces.len().saturating_sub(REACH))..=pieces.len()).map(|count| &pieces[..count])
}

/// The word or the mark at one side of `text`.
fn outer_word(text: &str, side: Side) -> Option<&str> {
    let text = text.trim();
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    let mut marks = text.split_inclusive(|_| true);
    let (word, mark) = match side {
        Side::Start => (words.next(), marks.next()),
        Side::End => (words.next_back(), marks.next_back()),
    };
    word.filter(|word| !word.is_empty()).or(mark)
}

impl Piece {
    /// `text` without this piece, if that stands at its `side`.
    fn strip<'a>(&self, text: &'a str, fields: &[&Value], side: Side) -> Option<&'a str> {
        match (self, side) {
            (Self::Shared(word), _) if outer_word(text, side) != Some(word) => None,
            (Self::Shared(word), Side::Start) => text.trim_start().strip_prefix(word),
            (Self::Shared(word), Side::End) => Some(text.trim_end().strip_suffix(word)?.trim_end()),
            (Self::Echo(field), Side::Start) => Some(&text[mention_at(text, 0, fields[*field])?..]),
            (Self::Echo(field), Side::End) => {
                let mut echoes = mentions(text, fields[*field]);
                let echo = echoes.find(|echo| echo.end == text.trim_end().len())?;
                Some(text[..echo.start].trim_end())
            }
        }
    }
}
