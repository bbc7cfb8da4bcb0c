//! One regular expression.
//!
//! **Idea.** Match the text against `^(?:word|word|…)+$`.
//!
//! **Why it is right.** The pattern is the puzzle's statement, given that the
//! words are taken literally and that empty ones are left out. Written plainly:
//!
//! ```
//! # let (words, text) = (["raku", "perl"], "perlrakuperl");
//! let pattern = format!("^(?:{})+$", words.map(regex::escape).join("|"));
//! assert!(regex::Regex::new(&pattern)?.is_match(text));
//! # Ok::<(), regex::Error>(())
//! ```
//!
//! **Cost.** Linear in the text. The engine is the `regex` crate's lazy DFA, which builds its
//! automaton while matching: quick for a few words and slow for many.
//!
//! A large pattern spends most of its time and memory on being parsed, and on a second automaton
//! that runs backwards to find where a match starts. Neither is needed here, so the pattern goes
//! straight to the engine as a tree. There, the words share their prefixes.

use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::pool::Pool;
use regex_automata::{Anchored, Input};
use regex_syntax::hir::{Capture, Hir, Look, Repetition};

use crate::limit::{TooLarge, usable};

const MOST_MEGABYTES: usize = 4;

/// Room for the automaton. With the default, matching slows past 1,000 words.
const CACHE_BYTES: usize = 128 << 20;

/// The engine finds the shared prefixes of a group with a bulky trie, which this keeps small.
const WORDS_A_GROUP: usize = 30_000;

/// A compiled list of words.
#[derive(Debug)]
pub struct Dictionary {
    engine: Box<DFA>,
    /// As much of the automaton as each thread has built.
    caches: Pool<Option<Cache>>,
}

/// `(word|word|…)`
fn group(words: &[&str]) -> Hir {
    let words = words.iter().map(|word| Hir::literal(word.as_bytes()));
    Hir::capture(Capture {
        sub: Box::new(Hir::alternation(words.collect())),
        index: 1,
        name: None,
    })
}

/// `^(?:group|group|…)+$`
fn pattern(words: &[&str]) -> Hir {
    let groups = words.chunks(WORDS_A_GROUP).map(group);
    let one_or_more_words = Hir::repetition(Repetition {
        sub: Box::new(Hir::alternation(groups.collect())),
        min: 1,
        max: None,
        greedy: true,
    });
    Hir::concat(vec![
        Hir::look(Look::Start),
        one_or_more_words,
        Hir::look(Look::End),
    ])
}

impl Dictionary {
    /// Takes up to 4 MB of words.
    pub fn new(words: &[impl AsRef<str>]) -> Result<Self, TooLarge> {
        let mut words: Vec<_> = usable(words, "regex", MOST_MEGABYTES)?.collect();
        // The engine prefers earlier words, so it shares no prefix across a word that is that
        // prefix. Backwards, each word comes after all those that it starts.
        words.sort_unstable_by(|a, b| b.cmp(a));
        words.dedup();
        let nfa = thompson::Compiler::new()
            .configure(thompson::Config::new().which_captures(WhichCaptures::None))
            .build_from_hir(&pattern(&words))
            .map_err(|_| TooLarge::Pattern)?;
        let room = DFA::config()
            .cache_capacity(CACHE_BYTES)
            .skip_cache_capacity_check(true);
        let engine = DFA::builder().configure(room).build_from_nfa(nfa);
        Ok(Self {
            engine: Box::new(engine.map_err(|_| TooLarge::Pattern)?),
            caches: Pool::new(Option::default),
        })
    }

    /// Whether `text` can be cut into one or more of the words.
    pub fn can_split(&self, text: &str) -> bool {
        let mut cache = self.caches.get();
        let cache = cache.get_or_insert_with(|| self.engine.create_cache());
        let text = Input::new(text).anchored(Anchored::Yes);
        let found = self.engine.try_search_fwd(cache, &text);
        found.expect("the engine is set never to give up").is_some()
    }
}
