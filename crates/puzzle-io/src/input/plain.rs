//! The fast path through a list: plainly written numbers with one separator.
//!
//! When short numbers are read [`one_by_one`], the processor often mispredicts where each ends. So
//! they are read [`by_block`], with no branch.

use super::block::{BLOCK, by_block};

/// How many bytes are read one by one before the first try at blocks. It doubles after each try,
/// so that failed tries cost little.
const STRETCH: usize = 2 * BLOCK;

/// Takes numbers from the start of `text` for as long as each is plainly written and followed by
/// `separator`. Returns how many bytes that was.
#[inline]
pub(super) fn plain_numbers(text: &[u8], separator: &[u8], batch: &mut Vec<i64>) -> usize {
    let mut rest = text;
    let mut stretch = STRETCH;
    loop {
        let taken = one_by_one(&rest[..rest.len().min(stretch)], separator, batch);
        rest = &rest[taken..];
        if taken < stretch / 2 {
            return text.len() - rest.len();
        }
        while let Some(taken) = by_block(rest, separator, batch) {
            rest = &rest[taken..];
        }
        stretch *= 2;
    }
}

/// The same as [`plain_numbers`], a byte at a time.
#[inline(never)] // On its own, its variables all stay in registers.
fn one_by_one(text: &[u8], separator: &[u8], batch: &mut Vec<i64>) -> usize {
    /// Any number with this many digits fits in 64 bits.
    const SAFE_DIGITS: usize = 18;
    let mut rest = text;
    loop {
        let (sign, mut tail) = match rest {
            [b'-', unsigned @ ..] => (-1, unsigned),
            unsigned => (1, unsigned),
        };
        let mut value = 0_i64;
        let mut digits = 0;
        while let [byte @ b'0'..=b'9', more @ ..] = tail {
            value = value.wrapping_mul(10).wrapping_add(i64::from(byte - b'0'));
            digits += 1;
            tail = more;
        }
        let separated = match *separator {
            [only] => tail.starts_with(&[only]),
            [first, second] => tail.starts_with(&[first, second]),
            _ => tail.starts_with(separator),
        };
        let like_thousands = (digits == 3) & (value < 100);
        if !separated || like_thousands || !(1..=SAFE_DIGITS).contains(&digits) {
            return text.len() - rest.len();
        }
        batch.push(sign * value);
        rest = &tail[separator.len()..];
    }
}

#[test]
fn blocks_read_what_is_read_one_by_one() {
    let mut random = oorandom::Rand32::new(1);
    let mut below = |bound: usize| random.rand_range(0..bound as u32) as usize;
    let separators = [" ", ",", "\n", ", ", "  ", "\u{85}", " , "];
    let odd = ["", "-", "0", "00", "1234", " ", ",", "/", ":", "é"];
    let mut blocks = 0;
    for round in 0..4000 {
        let separator = separators[round % separators.len()];
        let mut text = String::new();
        while text.len() < STRETCH + 3 * BLOCK {
            let digits = 1 + below(1 + round % super::block::SHORT) as u32;
            text += &(below(10_usize.pow(digits)).to_string() + separator);
        }
        let spoilt = below(text.len());
        if text.is_char_boundary(spoilt) && text.is_char_boundary(spoilt + round / 4 % 2) {
            text.replace_range(spoilt..spoilt + round / 4 % 2, odd[below(odd.len())]);
        }
        let (text, separator) = (text.as_bytes(), separator.as_bytes());
        let (mut fast, mut plain) = (Vec::new(), Vec::new());
        let taken = plain_numbers(text, separator, &mut fast);
        assert_eq!(taken, one_by_one(text, separator, &mut plain), "{round}");
        assert_eq!(fast, plain, "{round}");
        blocks += usize::from(by_block(text, separator, &mut fast).is_some());
    }
    assert!((2000..3400).contains(&blocks), "{blocks} is too one-sided");
}
