//! Reads a block of short numbers with no branch, in vector instructions.
//!
//! Each byte is judged by itself and the few before it, so the compiler vectorises the plain loops.
//! On x86-64 they are compiled again for AVX2, which is chosen at run time.

/// How many bytes are read at once.
pub(super) const BLOCK: usize = 256;

/// The most digits of a number in a block.
pub(super) const SHORT: usize = 4;

/// Stands for two digits where no number ends.
const NO_NUMBER: u8 = 0xFF;

/// For each byte, the number that ends just before it, in binary-coded decimal.
struct Digits {
    last_two: [u8; BLOCK],
    first_two: [u8; BLOCK],
}

/// Takes the numbers of the first block of `text`, except the last, which may go on past it. Returns
/// how many bytes that was. Takes nothing unless `separator` is one or two bytes and separates them all,
/// and each is short, has no sign and does not look like thousands.
#[allow(unsafe_code)]
pub(super) fn by_block(text: &[u8], separator: &[u8], batch: &mut Vec<i64>) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, as just checked.
        return unsafe { avx2(text, separator, batch) };
    }
    portable(text, separator, batch)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn avx2(text: &[u8], separator: &[u8], batch: &mut Vec<i64>) -> Option<usize> {
    portable(text, separator, batch)
}

#[inline(always)]
fn portable(text: &[u8], separator: &[u8], batch: &mut Vec<i64>) -> Option<usize> {
    let block = text.first_chunk()?;
    let mut digits = Digits {
        last_two: [0; BLOCK],
        first_two: [0; BLOCK],
    };
    let is_plain = match *separator {
        [first, ref more @ ..] if more.len() <= 1 => {
            digits.read(block, first, more.first().copied())
        }
        _ => false,
    };
    if !is_plain {
        return None;
    }
    let last_digit = block.iter().rposition(u8::is_ascii_digit)?;
    let last_start = 1 + block[..last_digit]
        .iter()
        .rposition(|byte| !byte.is_ascii_digit())?;
    digits.push_numbers(batch);
    if last_digit < BLOCK - 1 {
        batch.pop();
    }
    Some(last_start)
}

impl Digits {
    /// Returns whether `block` is as it should be, with the separator of `first` and `second`.
    #[inline(always)]
    fn read(&mut self, block: &[u8; BLOCK], first: u8, second: Option<u8>) -> bool {
        let mut padded = [0; SHORT + BLOCK];
        padded[SHORT..].copy_from_slice(block);
        let mut is_plain = true;
        for (at, &byte) in block.iter().enumerate() {
            let digit = |back: usize| padded[SHORT + at - back].wrapping_sub(b'0');
            let is_digit = |back| digit(back) < 10;
            let ends = is_digit(1) & !is_digit(0);
            let has_two = is_digit(1) & is_digit(2);
            let has_three = has_two & is_digit(3);
            let has_four = has_three & is_digit(4);
            let digit_if = |is_held, back| if is_held { digit(back) } else { 0 };
            let last_two = digit_if(has_two, 2) << 4 | digit(1);
            let first_two = digit_if(has_four, 4) << 4 | digit_if(has_three, 3);
            self.last_two[at] = if ends { last_two } else { NO_NUMBER };
            self.first_two[at] = if ends { first_two } else { NO_NUMBER };

            let like_thousands = has_three & !has_four & (first_two == 0);
            let is_second = second.is_some() & is_digit(2) & !is_digit(1);
            is_plain &= (ends & (byte == first) & !like_thousands)
                | (is_second & (byte == second.unwrap_or(0)))
                | (!is_second & is_digit(0) & !has_four);
        }
        is_plain
    }

    #[inline(always)]
    fn push_numbers(&self, batch: &mut Vec<i64>) {
        // No two numbers end at neighbouring bytes, so each pair of bytes holds one at most.
        let (mut values, mut counts) = ([0; BLOCK / 2], [0; BLOCK / 2]);
        for pair in 0..BLOCK / 2 {
            let either = |digits: &[u8; BLOCK]| {
                let both = u16::from_le_bytes(digits.as_chunks().0[pair]);
                both & both >> 8
            };
            let binary = |decimal: u16| decimal.wrapping_sub(6 * (decimal >> 4));
            let (first_two, last_two) = (either(&self.first_two), either(&self.last_two));
            values[pair] = binary(first_two)
                .wrapping_mul(100)
                .wrapping_add(binary(last_two));
            counts[pair] = u16::from(last_two != u16::from(NO_NUMBER));
        }
        // Every value is written, and written over unless it is a number.
        let mut numbers = [0; 1 << u8::BITS];
        let mut count = 0_u8;
        for (&value, &more) in values.iter().zip(&counts) {
            numbers[usize::from(count)] = value;
            count += more as u8;
        }
        batch.extend(numbers[..count.into()].iter().copied().map(i64::from));
    }
}

#[test]
fn every_version_that_the_machine_has_reads_every_short_number() {
    let all: Vec<i64> = (0..10_000).chain([0; BLOCK]).collect();
    let text: String = all.iter().map(|number| format!("{number}, ")).collect();
    for version in [by_block, portable] {
        let mut rest = text.as_bytes();
        let mut batch = Vec::new();
        while let Some(taken) = version(rest, b", ", &mut batch) {
            rest = &rest[taken..];
        }
        assert!(rest.len() < BLOCK && batch.len() > 10_000);
        assert_eq!(batch, all[..batch.len()]);
    }
}
