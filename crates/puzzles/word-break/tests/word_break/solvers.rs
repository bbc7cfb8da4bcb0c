//! The three solvers and the splits, against trying each word at each place.

use std::collections::BTreeSet;

use oorandom::Rand32;
use word_break::{Dictionary, TooLarge, dp, regex};

/// For each position, in how many ways the text before it can be cut.
fn count_ways(text: &str, words: &[String]) -> Vec<usize> {
    let words: BTreeSet<_> = words.iter().filter(|word| !word.is_empty()).collect();
    let mut ways = vec![0_usize; text.len() + 1];
    ways[0] = 1;
    for (start, _) in text.char_indices() {
        for word in words
            .iter()
            .filter(|w| text[start..].starts_with(w.as_str()))
        {
            ways[start + word.len()] = ways[start + word.len()].saturating_add(ways[start]);
        }
    }
    ways[0] = 0;
    ways
}

struct Cases(Rand32);

impl Cases {
    fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u32) as usize
    }

    /// Words of the given lengths in characters.
    fn words(&mut self, count: usize, letters: &str, lengths: &[usize]) -> Vec<String> {
        let letters: Vec<char> = letters.chars().collect();
        let word = |_| {
            let length = lengths[self.below(lengths.len())];
            (0..length)
                .map(|_| letters[self.below(letters.len())])
                .collect::<String>()
        };
        (0..count).map(word).collect()
    }

    /// About `bytes` of `words`, half the time with one character dropped.
    fn text(&mut self, words: &[String], bytes: usize) -> String {
        let mut text = String::new();
        for _ in 0..bytes {
            if text.len() < bytes {
                text += &words[self.below(words.len())];
            }
        }
        let spoilt = self.below(2 * text.len() + 1);
        if spoilt < text.len() && text.is_char_boundary(spoilt) {
            text.remove(spoilt);
        }
        text
    }
}

/// Checks everything that the automaton says, and returns the right answer.
fn check_automaton(text: &str, words: &[String]) -> bool {
    const LISTED: usize = 20;
    let ways = count_ways(text, words);
    let count = ways[text.len()];
    let dictionary = Dictionary::new(words).unwrap();
    assert_eq!(dictionary.can_split(text), count > 0, "{text} {words:?}");

    let splits = dictionary.splits(text);
    let furthest = ways.iter().rposition(|&ways| ways > 0).unwrap_or(0);
    assert_eq!(splits.longest_prefix(), &text[..furthest]);
    let listed: Vec<Vec<_>> = splits.take(LISTED).map(|s| s.words().collect()).collect();
    assert_eq!(listed.len(), count.min(LISTED));
    assert_eq!(listed.iter().collect::<BTreeSet<_>>().len(), listed.len());
    let known: BTreeSet<_> = words.iter().map(String::as_str).collect();
    for split in listed {
        assert_eq!(split.concat(), text);
        assert!(split.iter().all(|word| known.contains(word)));
    }
    count > 0
}

#[test]
fn all_solvers_agree_on_small_cases() {
    let mut cases = Cases(Rand32::new(1));
    for round in 0..600 {
        let letters = ["ab", "abc", "a.|\\(\n\0", "aéè東🐢"][round % 4];
        let words = cases.words(1 + round % 7, letters, &[0, 1, 2, 2, 3, 3, 4]);
        let text = cases.text(&words, round % 41);
        let expected = check_automaton(&text, &words);
        let by_dp = dp::Dictionary::new(&words).unwrap().can_split(&text);
        let by_regex = regex::Dictionary::new(&words).unwrap().can_split(&text);
        assert_eq!((by_dp, by_regex), (expected, expected), "{text} {words:?}");
    }
}

/// Words that overlap a lot make the first choice of word wrong, and each start of a text is asked.
#[test]
fn short_texts_of_every_length_cross_the_edge_of_the_trie() {
    let mut cases = Cases(Rand32::new(6));
    for round in 0..600 {
        let letters = ["a", "ab", "aaaab", "a\0\x01"][round % 4];
        let lengths: &[_] = [&[2, 3, 4, 5][..], &[3, 7, 11, 30], &[2, 61, 62, 63, 64]][round % 3];
        let words = cases.words(1 + round % 13, letters, lengths);
        let text = cases.text(&words, 70);
        let dictionary = Dictionary::new(&words).unwrap();
        for (end, ways) in count_ways(&text, &words).into_iter().enumerate() {
            let text = &text[..end];
            assert_eq!(dictionary.can_split(text), ways > 0, "{text} {words:?}");
        }
    }
}

#[test]
fn word_lengths_cross_the_edges_of_masks() {
    let mut cases = Cases(Rand32::new(2));
    let lengths = [2, 31, 32, 33, 34, 63, 64, 65, 66, 96, 97, 128, 129];
    for round in 0..1500 {
        let letters = ["a", "aaaaaaaaaaaaaaaaaaaaaaab", "ab"][round % 3];
        let words = cases.words(1 + round % 8, letters, &lengths);
        check_automaton(&cases.text(&words, round % 500), &words);
    }
}

#[test]
fn long_texts_cross_the_edges_of_lanes_and_blocks() {
    let mut cases = Cases(Rand32::new(3));
    let mut answers = BTreeSet::new();
    for round in 0..240 {
        let lengths: &[_] = [&[2, 3][..], &[5, 8, 20], &[3, 40, 70], &[6, 499]][round % 4];
        let letters = ["ab", "aaaaaaaab", "abcdé"][round % 3];
        let words = cases.words(5, letters, lengths);
        let bytes = [300, 5000, 31_990, 32_000, 64_000][round % 5] + cases.below(round + 1);
        let text = cases.text(&words, bytes);
        let expected = dp::Dictionary::new(&words).unwrap().can_split(&text);
        let actual = Dictionary::new(&words).unwrap().can_split(&text);
        assert_eq!(actual, expected, "round {round}");
        answers.insert(expected);
    }
    assert_eq!(answers.len(), 2);
}

#[test]
fn crowded_dictionaries_keep_their_rows_apart() {
    let mut cases = Cases(Rand32::new(4));
    let letters: String = ('\0'..'ſ').collect();
    for letters in [&letters, "abcdefgh"] {
        let words = cases.words(3000, letters, &[2, 3, 4, 6]);
        let known: BTreeSet<_> = words.iter().collect();
        let dictionary = Dictionary::new(&words).unwrap();
        assert!(dictionary.can_split(&words.concat()));
        for text in cases.words(3000, letters, &[1, 2, 3]) {
            assert_eq!(dictionary.can_split(&text), known.contains(&text));
            let splits = dictionary.splits(&text);
            assert_eq!(splits.count(), usize::from(known.contains(&text)));
        }
    }
}

#[test]
fn regex_takes_a_hundred_thousand_words() {
    let words = Cases(Rand32::new(5)).words(100_000, "abcdefghijklmnopqrstuvwxyz", &[5]);
    let dictionary = regex::Dictionary::new(&words).unwrap();
    let text = words[99_990..].concat();
    assert!(dictionary.can_split(&text));
    assert!(!dictionary.can_split(&text[1..]));
    let plain = dp::Dictionary::new(&words).unwrap();
    assert!(words.iter().all(|word| dictionary.can_split(word)));
    for text in Cases(Rand32::new(7)).words(2000, "abcmnxyz", &[5]) {
        assert_eq!(
            dictionary.can_split(&text),
            plain.can_split(&text),
            "{text}"
        );
    }
}

#[test]
fn too_many_words_are_declined() {
    let megabyte = "a".repeat(1 << 20);
    let words = [&megabyte; 65];
    assert!(matches!(
        Dictionary::new(&words),
        Err(TooLarge::Words { .. })
    ));
    assert!(regex::Dictionary::new(&words[..5]).is_err());
}

#[test]
fn many_long_words_that_end_together_are_all_matched() {
    let words: Vec<_> = (40..300).map(|pairs| "aa".repeat(pairs)).collect();
    let dictionary = Dictionary::new(&words).unwrap();
    for length in 0..700 {
        let splits = length >= 80 && length % 2 == 0;
        assert_eq!(
            dictionary.can_split(&"a".repeat(length)),
            splits,
            "{length}"
        );
    }
}
