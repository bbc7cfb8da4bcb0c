//! What the network is shown of a position.
//!
//! The board is first turned and mirrored so that the opponent lies *ahead*, and no further to the
//! *side* than ahead. Positions that differ only by a symmetry then look alike, and the network has
//! an eighth as much to learn. Counts are scaled to be around 1, most of them by a square root,
//! since ten cells matter more in a small place than in a large one.

use tron_rules::Cell;
use tron_rules::Direction::{self, East, North, South, West};

use super::survey::{SideRegion, Survey, Territory};
use super::zones::ZoneCounts;
use crate::position::Position;

/// How many bits of an input, or of a unit's value, are its fraction.
pub(crate) const ACTIVATION_BITS: u32 = 10;

/// The inputs, or the values of a layer's units.
#[derive(Clone)]
#[repr(align(32))]
pub(crate) struct Activations<const N: usize>(pub(crate) [i16; N]);

/// Counts and flags, and then leads.
pub(crate) const INPUTS: usize = COUNTS + LEADS;
const COUNTS: usize = 112;
const LEADS: usize = 28;

/// Heads that are less than this far apart each way have an input for their exact offset.
const CLOSE: usize = 5;

/// The inputs before they are scaled, which is done for all at once in vector code.
pub(crate) struct Features {
    values: [i32; INPUTS],
    /// For a count, one over its typical value. For a lead, the value that is scaled to 1.
    scales: [f32; INPUTS],
    counts_written: usize,
    leads_written: usize,
}

pub(crate) fn features(position: &Position, survey: &Survey) -> Features {
    let frame = Frame::of(position.heads);
    let mut features = Features {
        values: [0; INPUTS],
        scales: [1.0; INPUTS],
        counts_written: 0,
        leads_written: 0,
    };
    features.side(position, survey, 0, &frame);
    features.side(position, survey, 1, &frame);
    features.balance(&survey.sides);
    features.counts(frame.turn(&survey.tied_zones), 100);
    features.counts(frame.turn(&survey.border_zones), 30);
    features.side_regions(survey.side_regions, &frame);
    features.gap(frame.gap);
    features
}

/// The directions in which the opponent lies.
struct Frame {
    ahead: Direction,
    side: Direction,
    /// How far the opponent is in each.
    gap: [usize; 2],
}

impl Frame {
    fn of([me, opponent]: [Cell; 2]) -> Self {
        let down = opponent.row() as isize - me.row() as isize;
        let right = opponent.column() as isize - me.column() as isize;
        let mut ahead = if down < 0 { North } else { South };
        let mut side = if right < 0 { West } else { East };
        let mut gap = [down, right].map(isize::unsigned_abs);
        if gap[0] < gap[1] {
            std::mem::swap(&mut ahead, &mut side);
            gap.reverse();
        }
        Self { ahead, side, gap }
    }

    /// The zones' counts in this frame's order.
    #[inline(always)]
    fn turn(&self, counts: &ZoneCounts) -> [u32; 9] {
        // How far each direction moves through the zones in reading order.
        let stride = |direction| [-3, 1, 3, -1][direction as usize];
        let mut turned = [0; 9];
        for (zone, count) in (0_i32..).zip(&mut turned) {
            let offset = (zone / 3 - 1) * stride(self.ahead) + (zone % 3 - 1) * stride(self.side);
            *count = counts.as_flattened()[(4 + offset) as usize];
        }
        turned
    }
}

impl Features {
    #[inline(always)]
    pub(crate) fn inputs(&self) -> Activations<INPUTS> {
        /// Adding this leaves a float's nearest whole number in its low bits.
        const ROUNDER: f32 = (3 << 22) as f32;

        let fixed = |input: f32| (input * (1 << ACTIVATION_BITS) as f32 + ROUNDER).to_bits() as i16;
        let mut inputs = [0; INPUTS];
        for (at, input) in inputs[..COUNTS].iter_mut().enumerate() {
            *input = fixed((self.values[at] as f32 * self.scales[at]).sqrt());
        }
        for (at, input) in inputs[COUNTS..].iter_mut().enumerate() {
            let lead = self.values[COUNTS + at] as f32;
            *input = fixed(2.0 * lead / (lead.abs() + self.scales[COUNTS + at]));
        }
        Activations(inputs)
    }

    #[inline(always)]
    fn counts<T: Into<u32>, const N: usize>(&mut self, counts: [T; N], typical: u32) {
        for count in counts {
            self.values[self.counts_written] = count.into() as i32;
            self.scales[self.counts_written] = 1.0 / typical as f32;
            self.counts_written += 1;
        }
    }

    #[inline(always)]
    fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.counts(flags, 1);
    }

    #[inline(always)]
    fn side(&mut self, position: &Position, survey: &Survey, side: usize, frame: &Frame) {
        self.territory(&survey.sides[side]);
        self.counts(frame.turn(&survey.zones[side]), 200);
        self.surroundings(position, position.heads[side], frame);
    }

    #[inline(always)]
    fn territory(&mut self, side: &Territory) {
        let [main, second] = side.chambers;
        let scraps = side.cells - side.necks - main.cells - second.cells;
        self.counts([side.cells, main.fillable], 1000);
        self.counts([second.fillable, side.outline()], 100);
        self.counts([side.border, main.border, second.border], 30);
        self.counts([side.necks, scraps, main.cells - main.fillable], 30);
        self.flags([main.touches_head, second.touches_head]);
    }

    /// How far the head could run each way, and which cells around it are free.
    #[inline(always)]
    fn surroundings(&mut self, position: &Position, head: Cell, frame: &Frame) {
        let Frame { ahead, side, .. } = *frame;
        let ways = [ahead, side, ahead.back(), side.back()];
        let all_runs = position.runs(head);
        let mut runs = [0; 4];
        let mut corners = [false; 4];
        for (at, way) in ways.into_iter().enumerate() {
            runs[at] = all_runs[way as usize];
            let corner = head.step(way).step(ways[(at + 1) % 4]);
            corners[at] = !position.free().contains(corner);
        }
        self.counts(runs, 20);
        self.flags(corners);
    }

    /// Differences, each at several magnifications, since a lead of two cells can decide a game
    /// between territories of a thousand.
    #[inline(always)]
    fn leads<const N: usize>(&mut self, leads: [i32; N], scales: &[f32]) {
        for &scale in scales {
            let at = COUNTS + self.leads_written;
            self.values[at..][..N].copy_from_slice(&leads);
            self.scales[at..][..N].fill(scale);
            self.leads_written += N;
        }
    }

    #[inline(always)]
    fn balance(&mut self, [mine, theirs]: &[Territory; 2]) {
        let lead = |measure: fn(&Territory) -> u32| measure(mine) as i32 - measure(theirs) as i32;
        let leads = [
            lead(|side| side.cells),
            lead(|side| side.chambers[0].fillable),
            lead(|side| side.chambers[0].fillable + side.chambers[1].fillable + side.necks),
            10 * lead(Territory::outline),
        ];
        self.leads(leads, &[2.0, 8.0, 60.0, 400.0]);
    }

    /// The two side regions, of which the one in the frame's `side` direction comes last, and who
    /// would lead after each choice between them.
    #[inline(always)]
    fn side_regions(&mut self, mut regions: [SideRegion; 2], frame: &Frame) {
        let is_reversed = match frame.side {
            South | East => regions[0].lean > regions[1].lean,
            North | West => regions[0].lean < regions[1].lean,
        };
        if is_reversed {
            regions.reverse();
        }
        for region in regions {
            self.counts(region.held, 500);
            self.counts([region.tied, region.border], 50);
            self.flags(region.touches_head);
        }
        let [mine, theirs] = [0, 1].map(|side| regions.map(|region| region.held[side] as i32));
        let size = |index: usize| mine[index] + theirs[index] + regions[index].tied as i32;
        let leads = [
            mine[0] - theirs[0],
            mine[0] - theirs[1],
            mine[1] - theirs[0],
            mine[1] - theirs[1],
            mine[0].max(mine[1]) - theirs[0].max(theirs[1]),
            size(0) - size(1),
        ];
        self.leads(leads, &[10.0, 120.0]);
    }

    #[inline(always)]
    fn gap(&mut self, [ahead, side]: [usize; 2]) {
        self.counts([ahead as u32, side as u32, (ahead - side) as u32], 15);
        self.flags([(ahead + side) % 2 == 0]);
        self.flags([ahead == side, ahead == side + 1, ahead == side + 2]);
        self.flags([side == 0, side == 1, ahead % 2 == 0]);
        if ahead < CLOSE {
            self.values[self.counts_written + ahead * (ahead + 1) / 2 + side - 1] = 1;
        }
    }
}
