//! Finds what the prose says of the input: `You are given an array of positive integers`.

use regex::regex;

use super::forms::{self, Claim};
use super::list::Item;
use super::notation;
use crate::label::{self, Role};
use crate::line::{self, Line};
use crate::task::Field;
use puzzle_fixture::shape::Shape as Type;

/// What a sentence may say of an input that rules some inputs out. The words of a group mean the same.
const PROPERTIES: &[&str] = &[
    "sorted|increasing|decreasing|ascending|descending",
    "distinct|unique|different|no duplicate|no repeated",
    "permutation",
    "non-overlapping|disjoint",
    "tree|acyclic",
    "connected",
    "valid|balanced|well-formed",
    "palindrom",
    "prime",
    "rotated",
    "separated",
    "that ends|that starts|that was",
    "exactly once|exactly one|exactly two|except for one",
];

/// The sentences that limit the input, beyond what the `listed` constraints do.
pub(super) fn claims(lines: &[Line], fields: &[Field], listed: &[Item]) -> Vec<Claim> {
    let item_names = regex!(r"([A-Za-z]\w*(?:\[i\])?) ==? (\[[A-Za-z]\w*(?:, ?[A-Za-z]\w*)+\])");
    let promise = regex!(
        r"(?i)\b(guarantee[ds]|(may|can|you) (safely )?assume|^assume that|(cases|tests|inputs?) (are|is) generated|(is|will) always (be )?(valid|possible|exist))"
    );
    let mut claims = Vec::new();
    for (line, text) in line::sentences(&outside_examples(lines, listed)) {
        let sentence = notation::plain(&text);
        let mut facts = Vec::new();
        for (_, [list, items]) in item_names
            .captures_iter(&sentence)
            .map(|found| found.extract())
        {
            let is_field = |name: &str| fields.iter().any(|field| field.name == name.trim());
            if is_field(list.trim_end_matches("[i]")) && !items.split(['[', ',', ']']).any(is_field)
            {
                facts.push(format!("{list} is {items}"));
            }
        }
        let mut is_unread = promise.is_match(&sentence);
        let phrases = phrases(&sentence, fields);
        for (index, phrase) in phrases.iter().enumerate() {
            let (head, clause) = phrase.split_at(
                regex!(r",? (where|which|that|such that|representing|denoting|in which)\b|$")
                    .find(phrase)
                    .map_or(0, |found| found.start()),
            );
            let subjects = subjects(head, fields, index, phrases.len());
            let (read, rest) = forms::of_phrase(head, &subjects);
            let rest = if subjects.is_empty() { head } else { &rest };
            is_unread |= has_unlisted_property(&format!("{rest} {clause}"), listed);
            facts.extend(read);
        }
        if !facts.is_empty() {
            let (text, facts) = (text.clone(), Some(facts));
            claims.push(Claim { line, text, facts });
        }
        if is_unread {
            let facts = None;
            claims.push(Claim { line, text, facts });
        }
    }
    claims
}

/// The lines above the examples, and the notes below them, apart from the listed constraints.
fn outside_examples(lines: &[Line], listed: &[Item]) -> Vec<Line> {
    let list = listed.first().zip(listed.last());
    let is_listed = |line: &Line| {
        list.is_some_and(|(first, last)| (first.line..=last.line).contains(&line.number))
    };
    let starts_example = |line: &Line| {
        label::opening(&line.text) == Some(Role::Input) || regex!(r"^\s*0\)").is_match(&line.text)
    };
    let first = lines.iter().position(starts_example).unwrap_or(lines.len());
    let notes = (lines[first..].iter()).filter(|line| line.text.starts_with("Note"));
    let prose = lines[..first].iter().chain(notes);
    prose.filter(|line| !is_listed(line)).cloned().collect()
}

/// What a sentence introduces: `a string s` and `an integer k` in `Given a string s and an integer
/// k, return …`.
fn phrases<'a>(sentence: &'a str, fields: &[Field]) -> Vec<&'a str> {
    let opening = regex!(r"(\bGiven|\bYou('re| are| will be)( also)? given?|^There (is|exists)) ");
    let goes_on =
        regex!(r"^(an?|and|two|three|where|each|of|with|which|both|all|sorted|\w+ing)\b|^[^a-z]");
    let Some(opening) = opening.find(sentence) else {
        return Vec::new();
    };
    // What it says would have to be shared out among its subjects.
    if sentence.contains("respectively") {
        return Vec::new();
    }
    let given = &sentence[opening.end()..];
    let asks = |&(at, _): &(usize, &str)| {
        let next = &given[at + 2..];
        !goes_on.is_match(next)
            && !fields
                .iter()
                .any(|field| words(next).next() == Some(&field.name))
    };
    let end = given.match_indices(", ").find(asks);
    let mut rest = &given[..end.map_or(given.len(), |(at, _)| at)];
    let mut phrases = Vec::new();
    while let Some(found) = regex!(r"(?:,? and|,) ((?:an?|two|three|another) \w)").captures(rest) {
        phrases.push(&rest[..found.get_match().start()]);
        rest = &rest[found.get(1).map_or(rest.len(), |next| next.start())..];
    }
    phrases.push(rest);
    phrases
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// The fields that the phrase at `index` of `count` is about: those that it names, or else those in
/// its place. In `an array nums of length n`, the number only describes the list.
fn subjects<'a>(phrase: &str, fields: &'a [Field], index: usize, count: usize) -> Vec<&'a str> {
    let is_named = |field: &&Field| words(phrase).skip(1).any(|word| word == field.name);
    let is_number = |field: &Field| matches!(field.ty, Type::Int | Type::WideInt | Type::Float);
    let mut named: Vec<&Field> = fields.iter().filter(is_named).collect();
    if regex!(r"\b(array|list|string|matrix|grid|graph|tree|board)").is_match(phrase) {
        named.retain(|field| !is_number(field));
    }
    let all = matches!(
        (words(phrase).next(), fields.len()),
        (Some("two"), 2) | (Some("three"), 3)
    );
    match named[..] {
        [] if count == 1 && all => named.extend(fields),
        [] if count == fields.len() => named.push(&fields[index]),
        _ => {}
    }
    named.iter().map(|field| field.name.as_str()).collect()
}

fn has_unlisted_property(text: &str, listed: &[Item]) -> bool {
    let says = |text: &str, group: &str| {
        let text = format!(" {}", text.to_lowercase());
        group
            .split('|')
            .any(|word| text.contains(&format!(" {word}")))
    };
    let is_listed = |group| listed.iter().any(|item| says(&item.text, group));
    PROPERTIES
        .iter()
        .any(|group| says(text, group) && !is_listed(group))
}
