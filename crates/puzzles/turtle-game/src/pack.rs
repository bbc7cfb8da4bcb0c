//! Packs 64 cells into a word, which is most of the work of reading a board.
//!
//! Every x86-64 processor can gather a bit from each of 16 bytes in one instruction, which the
//! compiler does not find by itself.

/// How many cells a word holds.
pub(crate) const WORD: usize = 64;

/// Has a bit for each `.` of `cells`, which are all `.` or `#`, with the first lowest.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline]
pub(crate) fn pack_word(cells: &[u8; WORD]) -> u64 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};

    cells.as_chunks::<16>().0.iter().rfold(0, |word, sixteen| {
        // SAFETY: SSE2 is part of x86-64, and the load, which may be unaligned, is of these 16 bytes.
        let present = unsafe {
            let cells = _mm_loadu_si128(sixteen.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(cells, _mm_set1_epi8(b'.' as i8)))
        };
        word << 16 | present as u64
    })
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable as pack_word;

#[cfg(any(test, not(target_arch = "x86_64")))]
pub(crate) fn portable(cells: &[u8; WORD]) -> u64 {
    // Bit 2 is set in `.` and clear in `#`. The product gathers that bit of
    // eight bytes into the top byte.
    u64::from_le_bytes(std::array::from_fn(|group| {
        let eight = u64::from_le_bytes(cells.as_chunks().0[group]);
        let flags = eight >> 2 & 0x0101_0101_0101_0101;
        (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }))
}

#[test]
fn both_versions_give_each_cell_its_bit() {
    let mut random = oorandom::Rand64::new(1);
    for word in (0..1000).map(|_| random.rand_u64()).chain([0, u64::MAX]) {
        let cells = std::array::from_fn(|bit| b"#."[(word >> bit & 1) as usize]);
        assert_eq!((pack_word(&cells), portable(&cells)), (word, word));
    }
}
