//! Measures a position: who gets where first, and how much of that each could really fill.

use tron_rules::Cell;
use tron_rules::Direction::{East, North, South, West};

use super::zones::{ZoneCounts, Zones};
use crate::endgame::parity_limit;
use crate::position::Position;
use crate::vector::{Cells, Kernel, Lanes, fill, first_reach};

/// What one side holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Holding {
    /// Its territory: the cells that it reaches first.
    pub(crate) cells: u32,
    /// The pairs of neighbours in the territory. Open ground has more than ragged ground.
    pub(crate) edges: u32,
    /// The cells of the territory that touch a free cell outside it: the contested border.
    pub(crate) border: u32,
    /// The cells of the territory that are one cell wide: corridors and doors.
    pub(crate) necks: u32,
    /// The two largest chambers that the necks divide the territory into.
    pub(crate) chambers: [Chamber; 2],
    /// How the territory is spread over the zones.
    pub(crate) zones: ZoneCounts,
}

impl Holding {
    /// Half the length of the territory's outline.
    pub(crate) fn outline(&self) -> u32 {
        2 * self.cells - self.edges
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chamber {
    pub(crate) cells: u32,
    /// How many of them one path could cover, by parity.
    pub(crate) fillable: u32,
    /// How many of them are on the contested border.
    pub(crate) border: u32,
    /// Whether the head is next to it.
    pub(crate) at_hand: bool,
}

/// The measurements of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Survey {
    pub(crate) sides: [Holding; 2],
    /// The cells that both reach in the same turn.
    pub(crate) tied: u32,
    /// How the tied cells are spread over the zones.
    pub(crate) tied_zones: ZoneCounts,
    /// How the two contested borders are spread over the zones.
    pub(crate) border_zones: ZoneCounts,
    /// Whether no free cell can be reached by both.
    pub(crate) apart: bool,
}

/// The kernel that takes a [`Survey`].
pub(crate) struct Surveyor<'a>(pub(crate) &'a Position);

impl Kernel for Surveyor<'_> {
    type Output = Survey;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Survey {
        let (free, heads) = (self.0.free.convert::<L>(), self.0.heads);
        let reach = first_reach(free, heads);
        let tied = reach.tied.len();
        let mut sides = [Holding::default(); 2];
        let mut apart = tied == 0;
        let zones = Zones::around(heads);
        let mut borders = Cells::empty();
        for side in 0..2 {
            let (territory, head) = (reach.first[side], heads[side]);
            let outside = free - territory;
            let doorstep = Cells::only(head).adjacent();
            let border = territory & outside.adjacent();
            sides[side] = measure(territory, border, doorstep, head);
            apart &= sides[side].border == 0 && (doorstep & reach.first[1 - side]).is_empty();
            sides[side].zones = zones.count(territory);
            borders = borders | border;
        }
        Survey {
            sides,
            tied,
            tied_zones: if tied == 0 {
                [[0; 3]; 3]
            } else {
                zones.count(reach.tied)
            },
            border_zones: zones.count(borders),
            apart,
        }
    }
}

#[inline(always)]
fn measure<L: Lanes>(
    territory: Cells<L>,
    border: Cells<L>,
    doorstep: Cells<L>,
    head: Cell,
) -> Holding {
    let necks = necks(territory);
    let mut holding = Holding {
        cells: territory.len(),
        edges: territory.edges(),
        border: border.len(),
        necks: necks.len(),
        ..Holding::default()
    };
    let open = territory - necks;
    // A lone cell is no chamber, and every other has a cell of each colour.
    let mut rest = open & open.adjacent();
    let mut cells_left = rest.len();
    while cells_left > holding.chambers[1].cells {
        let Some(seed) = rest.any_even_cell() else {
            break;
        };
        let core = fill(rest, Cells::only(seed));
        rest = rest - core;
        let colours = core.colours();
        let cells = colours[0] + colours[1];
        cells_left -= cells;
        if cells > holding.chambers[1].cells {
            holding.chambers[1] = Chamber {
                cells,
                fillable: parity_limit(colours, head.colour()),
                border: (core & border).len(),
                at_hand: !(core & doorstep).is_empty(),
            };
            if cells > holding.chambers[0].cells {
                holding.chambers.swap(0, 1);
            }
        }
    }
    holding
}

/// The cells of `region` whose neighbours in it fall into two or more groups that are not joined
/// through the eight cells around.
#[inline(always)]
fn necks<L: Lanes>(region: Cells<L>) -> Cells<L> {
    // `north` holds the cells that have the region to their north, and so on.
    let (north, east) = (region.moved(South), region.moved(West));
    let (south, west) = (region.moved(North), region.moved(East));
    // Going clockwise, a neighbour starts a group unless it is joined to the one before.
    let a = north - (west & west.moved(South));
    let b = east - (north & east.moved(South));
    let c = south - (east & east.moved(North));
    let d = west - (south & west.moved(North));
    region & (a & b | c & d | (a | b) & (c | d))
}
