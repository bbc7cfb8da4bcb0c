//! What the network is shown of a position.
//!
//! The board is first turned and mirrored so that the opponent lies *ahead*, and no further to the
//! *side* than ahead. Positions that differ only by a symmetry then look alike, and the network has
//! an eighth as much to learn. Counts are scaled to be around 1, most of them by a square root,
//! since ten cells matter more in a small place than in a large one.

use tron_rules::Cell;
use tron_rules::Direction::{self, East, North, South, West};

use super::survey::{Holding, Survey};
use super::zones::ZoneCounts;
use crate::position::Position;

pub(crate) const INPUTS: usize = 128;

pub(crate) type Inputs = [f32; INPUTS];

/// Heads that are less than this far apart each way have an input for their exact offset.
const CLOSE: usize = 5;

pub(crate) fn inputs(position: &Position, survey: &Survey) -> Inputs {
    let frame = Frame::of(position.heads);
    let mut inputs = Writer {
        inputs: [0.0; INPUTS],
        written: 0,
    };
    for (holding, head) in survey.sides.iter().zip(position.heads) {
        inputs.holding(holding);
        inputs.roots(frame.turn(holding.zones), 200);
        inputs.surroundings(position, head, &frame);
    }
    inputs.leads(&survey.sides);
    inputs.roots(frame.turn(survey.tied_zones), 100);
    inputs.roots(frame.turn(survey.border_zones), 30);
    inputs.gap(frame.gap);
    inputs.inputs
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
        let down = (
            me.row().abs_diff(opponent.row()),
            if opponent.row() < me.row() {
                North
            } else {
                South
            },
        );
        let across = (
            me.column().abs_diff(opponent.column()),
            if opponent.column() < me.column() {
                West
            } else {
                East
            },
        );
        let (ahead, side) = if down.0 >= across.0 {
            (down, across)
        } else {
            (across, down)
        };
        Self {
            ahead: ahead.1,
            side: side.1,
            gap: [ahead.0, side.0],
        }
    }

    /// The zones' counts in this frame's order.
    fn turn(&self, counts: ZoneCounts) -> [u32; 9] {
        // How far each direction moves through the zones in reading order.
        let stride = |direction| [-3, 1, 3, -1][direction as usize];
        let (ahead, side): (i32, i32) = (stride(self.ahead), stride(self.side));
        std::array::from_fn(|zone| {
            let offset = (zone as i32 / 3 - 1) * ahead + (zone as i32 % 3 - 1) * side;
            counts.as_flattened()[(4 + offset) as usize]
        })
    }
}

struct Writer {
    inputs: Inputs,
    written: usize,
}

impl Writer {
    fn write<const N: usize>(&mut self, values: [f32; N]) {
        self.inputs[self.written..][..N].copy_from_slice(&values);
        self.written += N;
    }

    fn roots<const N: usize>(&mut self, counts: [u32; N], typical: u32) {
        self.write(counts.map(|count| (count as i32 as f32 * (1.0 / typical as f32)).sqrt()));
    }

    fn holding(&mut self, side: &Holding) {
        let [main, second] = side.chambers;
        let scraps = side.cells - side.necks - main.cells - second.cells;
        self.roots([side.cells, main.fillable], 1000);
        self.roots([second.fillable, side.outline()], 100);
        self.roots(
            [
                side.border,
                main.border,
                second.border,
                side.necks,
                scraps,
                main.cells - main.fillable,
            ],
            30,
        );
        self.write([main.at_hand, second.at_hand].map(f32::from));
    }

    /// How far the head could run each way, and which cells around it are free.
    fn surroundings(&mut self, position: &Position, head: Cell, frame: &Frame) {
        let ways = [
            frame.ahead,
            frame.side,
            frame.ahead.back(),
            frame.side.back(),
        ];
        let runs = ways.map(|way| position.run(head, way));
        self.roots(runs, 20);
        self.write(runs.map(|run| f32::from(run == 0)));
        self.write([0, 1, 2, 3].map(|i| {
            f32::from(
                !position
                    .free
                    .contains(head.step(ways[i]).step(ways[(i + 1) % 4])),
            )
        }));
    }

    /// The differences between the sides, each at three magnifications, since a lead of two cells
    /// can decide a game between territories of a thousand.
    fn leads(&mut self, [mine, theirs]: &[Holding; 2]) {
        let lead =
            |measure: fn(&Holding) -> u32| (measure(mine) as i32 - measure(theirs) as i32) as f32;
        for lead in [
            lead(|side| side.cells),
            lead(|side| side.chambers[0].fillable),
            lead(|side| side.chambers[0].fillable + side.chambers[1].fillable + side.necks),
            10.0 * lead(Holding::outline),
        ] {
            self.write([8.0, 60.0, 400.0].map(|scale| 2.0 * lead / (lead.abs() + scale)));
        }
    }

    fn gap(&mut self, [ahead, side]: [usize; 2]) {
        self.roots([ahead, side, ahead - side].map(|cells| cells as u32), 15);
        self.write(
            [
                (ahead + side) % 2 == 0,
                ahead == side,
                ahead == side + 1,
                ahead == side + 2,
                side == 0,
                side == 1,
                ahead % 2 == 0,
            ]
            .map(f32::from),
        );
        if ahead < CLOSE {
            self.inputs[self.written + ahead * (ahead + 1) / 2 + side - 1] = 1.0;
        }
    }
}
