//! A row of cells as bits, 64 to a word, with the leftmost cell in the lowest bit.

pub(crate) use crate::pack::WORD;
use crate::pack::pack_word;

/// Whether `row` has the cell in `column`.
pub(crate) fn has(row: &[u64], column: usize) -> bool {
    row[column / WORD] >> (column % WORD) & 1 == 1
}

/// The cells that `text` starts with, and the rest of it.
pub(crate) fn split_cells(text: &str) -> (&str, &str) {
    let is_cell = |byte: &u8| (*byte == b'.') | (*byte == b'#');
    // With no early exit inside a block, the compiler checks it with vectors.
    let all_cells = |block: &&[u8; WORD]| block.iter().fold(true, |all, byte| all & is_cell(byte));
    let bytes = text.as_bytes();
    let checked = WORD * bytes.as_chunks().0.iter().take_while(all_cells).count();
    text.split_at(checked + bytes[checked..].iter().take_while(|b| is_cell(b)).count())
}

/// The present cells of `text`, which holds only `.` and `#`.
pub(crate) fn pack(text: &str) -> impl Iterator<Item = u64> {
    let (whole, rest) = text.as_bytes().as_chunks();
    let last = (!rest.is_empty()).then(|| {
        let mut padded = [b'#'; WORD];
        padded[..rest.len()].copy_from_slice(rest);
        pack_word(&padded)
    });
    whole.iter().map(pack_word).chain(last)
}

/// Moves `reached`, the cells that a turtle can get to, down to the row `present`.
///
/// The turtle steps down, then right as far as it likes. Adding the cells where
/// it enters to the row does the second part: each carry runs along a stretch of
/// present cells, and flips them, until a missing cell stops it.
pub(crate) fn descend(reached: &mut [u64], present: &[u64]) {
    let mut carry = 0;
    for (reached, &present) in reached.iter_mut().zip(present) {
        let entered = (*reached | carry) & present;
        *reached = (present.wrapping_add(entered) ^ present | entered) & present;
        carry = *reached >> (WORD - 1);
    }
}
