//! Measures a position: which cells each side reaches first, and how many of them it could really fill.

use tron_rules::Cell;
use tron_rules::Direction::{East, North, South, West};

use super::zones::{ZoneCounts, Zones};
use crate::endgame::parity_limit;
use crate::position::Position;
use crate::vector::{BoardKernel, Cells, Packed, Reach, Size, Words, first_reach, some_part};

/// The measurements of one side's territory: the cells that it reaches first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Territory {
    pub(crate) cells: u32,
    /// The pairs of neighbours in the territory. Open ground has more than ragged ground.
    pub(crate) edges: u32,
    /// The cells of the territory that touch a free cell outside it: the contested border.
    pub(crate) border: u32,
    /// The cells of the territory that are one cell wide: corridors and doors.
    pub(crate) necks: u32,
    /// The two largest chambers that the necks divide the territory into.
    pub(crate) chambers: [Chamber; 2],
}

impl Territory {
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
    pub(crate) touches_head: bool,
}

/// The ground on one side of the two trails. When the heads meet, each may have to turn into one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SideRegion {
    /// How much of it is in each side's territory.
    pub(crate) held: [u32; 2],
    /// How much of it both reach in the same turn.
    pub(crate) tied: u32,
    /// How much of it is on a contested border.
    pub(crate) border: u32,
    /// Whether each head is next to it.
    pub(crate) touches_head: [bool; 2],
    /// How many more of its cells lie past the heads than before them, across the line between them.
    pub(crate) lean: i32,
}

/// The measurements of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Survey {
    pub(crate) sides: [Territory; 2],
    /// How each territory is spread over the zones.
    pub(crate) zones: [ZoneCounts; 2],
    /// How the cells that both reach in the same turn are spread over the zones.
    pub(crate) tied_zones: ZoneCounts,
    /// How the two contested borders are spread over the zones.
    pub(crate) border_zones: ZoneCounts,
    /// The two largest parts that the board falls into without the middle zone.
    pub(crate) side_regions: [SideRegion; 2],
    /// Whether no free cell can be reached by both. Only the sides are then measured.
    pub(crate) separated: bool,
}

/// How much of a [`Survey`] to fill in.
#[derive(PartialEq)]
pub(crate) enum Detail {
    TerritoriesOnly,
    Full,
}

/// The kernel that takes a [`Survey`].
pub(crate) struct Surveyor<'a>(pub(crate) &'a Position, pub(crate) Detail);

impl BoardKernel for Surveyor<'_> {
    type Output = Survey;

    fn size(&self) -> Size {
        self.0.packed().size
    }

    #[inline(always)]
    fn run<W: Words>(self) -> Survey {
        let Self(position, detail) = self;
        let free = position.packed();
        let heads = &position.heads;
        let Reach { first, tied } = first_reach::<W>(free, *heads);
        let beside_heads = [neighbours(heads[0], free), neighbours(heads[1], free)];
        let borders = border(first[0], Cells::of(free)) | border(first[1], Cells::of(free));
        let contact = tied | borders | beside_heads[0] & first[1] | beside_heads[1] & first[0];
        let mut survey = Survey {
            separated: contact.is_empty(),
            ..Survey::default()
        };
        for side in 0..2 {
            let colour = heads[side].colour();
            survey.sides[side] = measure(&first[side], &borders, &beside_heads[side], colour);
        }
        if survey.separated || detail == Detail::TerritoriesOnly {
            return survey;
        }
        let zones = Zones::around(*heads);
        let [mine, theirs] = &mut survey.zones;
        for (counts, cells) in [
            (mine, &first[0]),
            (theirs, &first[1]),
            (&mut survey.tied_zones, &tied),
            (&mut survey.border_zones, &borders),
        ] {
            if !cells.is_empty() {
                *counts = zones.count(*cells);
            }
        }
        let side_regions = largest_two((first[0] | first[1] | tied) - zones.middle());
        // A board in one piece has no side regions.
        if side_regions[1].is_empty() {
            return survey;
        }
        let [a, b] = heads;
        let are_abreast = a.row().abs_diff(b.row()) < a.column().abs_diff(b.column());
        for (region, &cells) in survey.side_regions.iter_mut().zip(&side_regions) {
            for side in 0..2 {
                region.held[side] = (cells & first[side]).len();
                region.touches_head[side] = !(cells & beside_heads[side]).is_empty();
            }
            if !tied.is_empty() {
                region.tied = (cells & tied).len();
            }
            region.border = (cells & borders).len();
            region.lean = zones.lean(cells, are_abreast);
        }
        survey
    }
}

#[inline(always)]
fn neighbours<W: Words>(head: Cell, board: &Packed) -> Cells<W> {
    Cells::only(head, board).adjacent()
}

#[inline(always)]
fn border<W: Words>(territory: Cells<W>, free: Cells<W>) -> Cells<W> {
    territory & (free - territory).adjacent()
}

/// Measures the territory of a head that has these `neighbours` and stands on this `colour`.
#[inline(always)]
fn measure<W: Words>(
    territory: &Cells<W>,
    borders: &Cells<W>,
    neighbours: &Cells<W>,
    colour: usize,
) -> Territory {
    let necks = necks(*territory);
    let mut measured = Territory {
        cells: territory.len(),
        edges: territory.edges(),
        border: (*territory & *borders).len(),
        necks: necks.len(),
        ..Territory::default()
    };
    let cores = largest_two(*territory - necks);
    for (chamber, core) in measured.chambers.iter_mut().zip(&cores) {
        if core.is_empty() {
            break;
        }
        let colours = core.colours();
        *chamber = Chamber {
            cells: colours[0] + colours[1],
            fillable: parity_limit(colours, colour),
            border: (*core & *borders).len(),
            touches_head: !(*core & *neighbours).is_empty(),
        };
    }
    measured
}

/// The two largest connected parts of `region`, leaving out lone cells.
#[inline(always)]
fn largest_two<W: Words>(region: Cells<W>) -> [Cells<W>; 2] {
    let mut parts = [Cells::empty(); 2];
    let mut sizes = [0; 2];
    // Every part that is more than a lone cell has a cell of each colour.
    let mut rest = region & region.adjacent();
    let mut cells_left = rest.len();
    while cells_left > sizes[1] {
        let part = some_part(rest);
        let size = part.len();
        rest = rest - part;
        cells_left -= size;
        if size > sizes[0] {
            (parts, sizes) = ([part, parts[0]], [size, sizes[0]]);
        } else if size > sizes[1] {
            (parts[1], sizes[1]) = (part, size);
        }
    }
    parts
}

/// The cells of `region` whose neighbours in it fall into two or more groups that are not joined
/// through the eight cells around.
#[inline(always)]
fn necks<W: Words>(region: Cells<W>) -> Cells<W> {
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
