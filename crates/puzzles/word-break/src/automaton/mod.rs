//! An Aho-Corasick automaton with length masks.
//!
//! **Idea.** Call a position *reachable* if the text before it can be cut into
//! words. After each byte, the automaton knows the lengths of all the words that
//! end there, as a bit mask. Keep the last 32 positions in another mask, with a
//! bit for each reachable one, and a single AND says whether some word ending
//! here starts at a reachable position, however many words there are.
//!
//! **Why it is right.** This is the recurrence of [`dp`](crate::dp), with the
//! automaton in place of the hash set and the AND in place of the loop.
//!
//! **Cost.** Building sorts the words, then takes linear time and about 20 bytes
//! for each distinct prefix. Matching takes at most two probes and one AND for
//! each byte, and a bit of memory. Where words of over 32 bytes end, it takes up
//! to one more AND for each 32 bytes of the longest.
//!
//! In the source, read `lengths` and `reach` for the masks, `machine` and `build`
//! for the automaton, and `lanes` for what makes long texts fast.

mod bits;
mod build;
mod lanes;
mod lengths;
mod machine;
mod reach;
mod splits;

use machine::Machine;
use reach::Reach;
pub use splits::{Split, Splits};

use crate::{TooLarge, usable};

/// Few enough that states fit in 32 bits, and indices of long words in 24.
const MOST_MEGABYTES: usize = 64;

/// A list of words, built once to answer many strings.
#[derive(Clone, Debug)]
pub struct Dictionary(Machine);

impl Dictionary {
    /// Takes up to 64 MB of words.
    pub fn new(list: &[impl AsRef<str>]) -> Result<Self, TooLarge> {
        let mut words = Vec::new();
        words.try_reserve_exact(list.len())?;
        words.extend(usable(list, "automaton", MOST_MEGABYTES)?.map(str::as_bytes));
        build::machine(words).map(Self)
    }

    /// Whether `text` can be cut into one or more of the words.
    pub fn can_split(&self, text: &str) -> bool {
        let (machine, text) = (&self.0, text.as_bytes());
        let mut reach = Reach::new(machine, text.len());
        if lanes::suit(machine, text) {
            let mut endings = Vec::new();
            for start in (0..text.len()).step_by(lanes::BLOCK) {
                let block = lanes::walk(machine, text, start, &mut endings);
                if !reach.extend(block.iter().copied()) {
                    return false;
                }
            }
        } else if !reach.extend(machine.walk(text).map(|state| machine.ending(state))) {
            return false;
        }
        !text.is_empty() && reach.contains(text.len())
    }

    /// The ways to cut `text` into words, each found only when it is asked for.
    ///
    /// ```
    /// let dictionary = word_break::Dictionary::new(&["a", "an", "nice", "ice"])?;
    /// let splits = dictionary.splits("anice")?;
    /// let splits: Vec<Vec<&str>> = splits.map(|split| split.words().collect()).collect();
    /// assert_eq!(splits, [["a", "nice"], ["an", "ice"]]);
    /// # Ok::<(), word_break::TooLarge>(())
    /// ```
    pub fn splits<'a>(&'a self, text: &'a str) -> Result<Splits<'a>, TooLarge> {
        Splits::new(&self.0, text)
    }
}
