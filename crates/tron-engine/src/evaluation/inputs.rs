//! What the network is shown of a position.
//!
//! The board is first turned and mirrored so that the opponent lies *ahead*, and no further to the
//! *side* than ahead. Positions that differ only by a symmetry then look alike, and the network has
//! an eighth as much to learn. Counts are scaled to be around 1, most of them by a square root,
//! since ten cells matter more in a small place than in a large one.

use tron_rules::Cell;
use tron_rules::Direction::{self, East, North, South, West};

use super::survey::{Holding, Survey, Wing};
use super::zones::ZoneCounts;
use crate::position::Position;

pub(crate) const INPUTS: usize = 144;

pub(crate) type Inputs = [f32; INPUTS];

/// Heads that are less than this far apart each way have an input for their exact offset.
const CLOSE: usize = 5;

pub(crate) fn inputs(position: &Position, survey: &Survey) -> Inputs {
    let frame = Frame::of(position.heads);
    let mut inputs = Writer {
        inputs: [0.0; INPUTS],
        written: 0,
    };
    for side in 0..2 {
        inputs.holding(&survey.sides[side]);
        inputs.roots(frame.turn(survey.zones[side]), 200);
        inputs.surroundings(position, position.heads[side], &frame);
    }
    inputs.balance(&survey.sides);
    inputs.roots(frame.turn(survey.tied_zones), 100);
    inputs.roots(frame.turn(survey.border_zones), 30);
    inputs.wings(survey.wings, &frame);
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

    /// Differences, each at several magnifications, since a lead of two cells can decide a game
    /// between territories of a thousand.
    fn leads<const N: usize>(&mut self, leads: [i32; N], scales: &[f32]) {
        for scale in scales {
            self.write(leads.map(|lead| 2.0 * lead as f32 / (lead.abs() as f32 + scale)));
        }
    }

    fn balance(&mut self, [mine, theirs]: &[Holding; 2]) {
        let lead = |measure: fn(&Holding) -> u32| measure(mine) as i32 - measure(theirs) as i32;
        let leads = [
            lead(|side| side.cells),
            lead(|side| side.chambers[0].fillable),
            lead(|side| side.chambers[0].fillable + side.chambers[1].fillable + side.necks),
            10 * lead(Holding::outline),
        ];
        self.leads(leads, &[8.0, 60.0, 400.0]);
    }

    /// The wings, the one towards the side last, and who would lead after each choice between them.
    fn wings(&mut self, mut wings: [Wing; 2], frame: &Frame) {
        if wings[1] == Wing::default() {
            // A board in one piece has no wings.
            wings[0] = Wing::default();
        }
        let sideways = wings.map(|wing| {
            let zones = frame.turn(wing.zones).map(|count| count as i32);
            zones[2] + zones[5] + zones[8] - zones[0] - zones[3] - zones[6]
        });
        if sideways[0] > sideways[1] {
            wings.reverse();
        }
        for wing in wings {
            self.roots(wing.held, 500);
            self.roots([wing.tied, wing.border], 50);
            self.write(wing.at_hand.map(f32::from));
        }
        let [mine, theirs] = [0, 1].map(|side| wings.map(|wing| wing.held[side] as i32));
        let size = |wing: usize| mine[wing] + theirs[wing] + wings[wing].tied as i32;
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
