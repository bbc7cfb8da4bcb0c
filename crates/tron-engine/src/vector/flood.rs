//! Floods: breadth-first searches that advance a whole wave of cells at a time.

use tron_rules::Cell;

use super::cells::{Cells, Half};
use super::packed::Packed;
use super::words::{MAX_WORDS, Words};

/// The free cells, split by which player can get to each first.
#[derive(Clone, Copy)]
pub(crate) struct Reach<W> {
    /// The cells that each player reaches strictly sooner than the other: its territory.
    pub(crate) first: [Cells<W>; 2],
    /// The cells that both reach in the same turn.
    pub(crate) tied: Cells<W>,
}

/// Floods from both heads at once.
#[inline(always)]
pub(crate) fn first_reach<W: Words>(free: &Packed, heads: [Cell; 2]) -> Reach<W> {
    let mut race = Race {
        free: Cells::of(free),
        reached: [Cells::only(heads[0], free), Cells::only(heads[1], free)],
    };
    // Each arm has its colours as constants, so that the loop can stay in registers. A step from
    // the wrong colours at the start does nothing.
    if heads[0].colour() == heads[1].colour() {
        race.run([0, 0], [1, 1]);
    } else {
        race.run([0, 1], [1, 0]);
    }
    let [mine, theirs] = race.reached;
    Reach {
        first: [(mine - theirs) & race.free, (theirs - mine) & race.free],
        tied: mine & theirs,
    }
}

/// Two floods in progress. Only what each has reached is written, since writing takes the longest.
struct Race<W> {
    free: Cells<W>,
    reached: [Cells<W>; 2],
}

impl<W: Words> Race<W> {
    #[inline(always)]
    fn run(&mut self, colours: [usize; 2], other_colours: [usize; 2]) {
        loop {
            self.advance(colours);
            if self.advance(other_colours).is_empty() {
                return;
            }
        }
    }

    /// Moves both floods one step, from these colours to the others, and returns the new cells.
    #[inline(always)]
    fn advance(&mut self, from: [usize; 2]) -> Half<W> {
        if W::REGISTERS == 4 {
            // These sets just overflow the registers. They are better changed in memory than copied
            // about the stack on each step, as the compiler would do.
            std::hint::black_box(&mut *self);
        }
        let to = [1 - from[0], 1 - from[1]];
        let [mine, theirs] = &mut self.reached;
        let open = [
            self.free.0[to[0]] - (mine.0[to[0]] | theirs.0[to[0]]),
            self.free.0[to[1]] - (mine.0[to[1]] | theirs.0[to[1]]),
        ];
        let my_wave = mine.0[from[0]].adjacent(from[0]) & open[0];
        let their_wave = theirs.0[from[1]].adjacent(from[1]) & open[1];
        mine.0[to[0]] = mine.0[to[0]] | my_wave;
        theirs.0[to[1]] = theirs.0[to[1]] | their_wave;
        my_wave | their_wave
    }
}

/// One connected part of `region`, each of whose parts has a cell of colour 0.
#[inline(always)]
pub(crate) fn some_part<W: Words>(region: Cells<W>) -> Cells<W> {
    let [Half([a, b]), Half([c, d])] = region.0;
    let blocks = a.and(b).and(c).and(d);
    let none = W::splat(0);
    let seeds = if !blocks.is_zero() {
        [fill_blocks(blocks); 2]
    } else if !a.is_zero() {
        [first_bit(a), none]
    } else {
        [none, first_bit(b)]
    };
    fill(region, Half(seeds))
}

#[inline(always)]
fn first_bit<W: Words>(bits: W) -> W {
    let mut words = [0; MAX_WORDS];
    bits.store(&mut words);
    let mut is_first = true;
    for word in &mut words[..W::COUNT] {
        let lowest = *word & word.wrapping_neg();
        *word = if is_first { lowest } else { 0 };
        is_first &= lowest == 0;
    }
    W::load(&words)
}

/// The whole 2×2 `blocks` that are connected to the first of them. That is most of an open room, at
/// an eighth of the cost of flooding its cells.
#[inline(always)]
fn fill_blocks<W: Words>(blocks: W) -> W {
    let row = Half::<W>::ROW_BITS;
    let mut filled = first_bit(blocks);
    loop {
        // A carry runs east along a whole stretch of blocks.
        let east = blocks.without(blocks.add(filled));
        let across = filled.or(east).or(filled.bits_down().and(blocks));
        let grown = across.or(across.rows_up(row).or(across.rows_down(row)).and(blocks));
        if grown.without(filled).is_zero() {
            return filled;
        }
        filled = grown;
    }
}

/// The cells of `region` that are connected to `even`, which lie in it and have colour 0.
#[inline(always)]
fn fill<W: Words>(region: Cells<W>, mut even: Half<W>) -> Cells<W> {
    let [even_cells, odd_cells] = region.0;
    loop {
        let odd = even.adjacent(0) & odd_cells;
        let grown = odd.adjacent(1) & even_cells;
        if (grown - even).is_empty() {
            return Cells([even, odd]);
        }
        even = even | grown;
    }
}
