//! Every instruction set that this machine has, against a plain search and against each other.

use tron_rules::plain::{distances, random_board, territories};
use tron_rules::{Bitboard, Board, Cell, Side};

use crate::endgame::is_neck;
use crate::evaluation::inputs::{ACTIVATION_BITS, Features, features};
use crate::evaluation::network::{BASE, Forward, Network};
use crate::evaluation::survey::{Detail, Survey, Surveyor};
use crate::position::Position;
use crate::training::weights::{Weights, dot};
use crate::value::CERTAIN;
use crate::vector::{BoardKernel, Cells, Instructions, Size, Words, first_reach};

struct Territories<'a>(&'a Position);

impl BoardKernel for Territories<'_> {
    type Output = [Bitboard; 2];

    fn size(&self) -> Size {
        self.0.packed().size
    }

    #[inline(always)]
    fn run<W: Words>(self) -> [Bitboard; 2] {
        let packed = self.0.packed();
        first_reach::<W>(packed, self.0.heads).first.map(|set| {
            let is_in_set = |&cell: &Cell| !(set & Cells::only(cell, packed)).is_empty();
            self.0.free().cells().filter(is_in_set).collect()
        })
    }
}

/// Boards of each layout, up to the largest that it holds.
fn boards() -> impl Iterator<Item = (u64, Board)> {
    (0..600).map(|seed| (seed, random_board(seed, [16, 32, 64][seed as usize % 3])))
}

fn survey(position: &Position, set: Instructions) -> Survey {
    set.run(Surveyor(position, Detail::Full))
}

/// The sizes of the two largest parts of a region that are more than a cell.
fn largest_parts(mut region: Bitboard) -> [u32; 2] {
    let mut sizes = vec![0, 0];
    while let Some(cell) = { region.cells().next() } {
        let part = region.reachable_from(cell);
        sizes.push(part.len() as u32);
        region = region - part;
        region.remove(cell);
    }
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    [sizes[0], sizes[1]]
}

#[test]
fn territories_match_a_plain_search() {
    for (seed, board) in boards() {
        let reach = [Side::Me, Side::Opponent].map(|side| distances(&board, side));
        let expected = territories(&board);
        let separated = !reach[0].keys().any(|cell| reach[1].contains_key(cell));
        assert_eq!(board.is_separated(), separated, "seed {seed}");
        let position = Position::from(&board);
        for set in Instructions::available() {
            let found = set.run(Territories(&position));
            assert_eq!(found, expected, "{set}, seed {seed}");
            let survey = survey(&position, set);
            assert_eq!(survey.separated, separated, "{set}, seed {seed}");
            for ((territory, zones), cells) in survey.sides.iter().zip(survey.zones).zip(&expected)
            {
                let edges = cells
                    .cells()
                    .map(|cell| cells.exits(cell).count())
                    .sum::<usize>()
                    / 2;
                let cores = cells
                    .cells()
                    .filter(|&cell| !is_neck(cells, cell))
                    .collect();
                assert_eq!(
                    [territory.cells, territory.edges],
                    [cells.len() as u32, edges as u32]
                );
                assert_eq!(
                    territory.chambers.map(|chamber| chamber.cells),
                    largest_parts(cores)
                );
                let mut plain = [[0; 3]; 3];
                for cell in cells.cells().filter(|_| !separated) {
                    let [row, column] = [Cell::row, Cell::column].map(|line| {
                        let [a, b] = board.heads().map(line);
                        usize::from(line(cell) >= a.min(b)) + usize::from(line(cell) > a.max(b))
                    });
                    plain[row][column] += 1;
                }
                assert_eq!(zones, plain, "{set}, seed {seed}");
            }
        }
    }
}

/// The network's value in floats.
fn plain_value(weights: &Weights, features: &Features) -> f32 {
    let inputs =
        (features.inputs().0).map(|input| f32::from(input) / (1 << ACTIVATION_BITS) as f32);
    dot(
        &weights.second.apply(&weights.first.apply(&inputs)),
        &weights.output,
    )
}

#[test]
fn every_instruction_set_gives_the_same_bits_which_are_close_to_the_floats() {
    let weights = Weights::from_file(BASE);
    assert!(weights.file() == BASE);
    for (seed, board) in boards() {
        let position = Position::from(&board);
        let portable = survey(&position, Instructions::Portable);
        let features = features(&position, &portable);
        let value = |set: Instructions| set.run(Forward(Network::base(), &features));
        for set in Instructions::available() {
            assert_eq!(survey(&position, set), portable, "{set}, seed {seed}");
            assert_eq!(
                value(set),
                value(Instructions::Portable),
                "{set}, seed {seed}"
            );
        }
        let gap = value(Instructions::Portable) as f32 / CERTAIN as f32
            - plain_value(&weights, &features);
        assert!(gap.abs() < 0.01, "{gap}, seed {seed}");
    }
}

#[test]
fn doors_divide_a_territory_into_chambers() {
    let rows = [
        "###########",
        "#1   #   ##",
        "#        ##",
        "#    #   ##",
        "###########",
        "#2#########",
        "###########",
    ];
    let board: Board = rows.join("\n").parse().unwrap();
    let territory = survey(&Position::from(&board), Instructions::fastest()).sides[0];
    assert_eq!(territory.necks, 3);
    assert_eq!(
        territory
            .chambers
            .map(|chamber| (chamber.cells, chamber.touches_head)),
        [(10, true), (8, false)]
    );
}

#[test]
fn two_trails_from_the_walls_part_the_board_into_side_regions() {
    let rows = [
        "#########",
        "#  #    #",
        "#  1    #",
        "#       #",
        "#  2    #",
        "#  #    #",
        "#########",
    ];
    let board: Board = rows.join("\n").parse().unwrap();
    let survey = survey(&Position::from(&board), Instructions::fastest());
    assert_eq!(
        survey
            .side_regions
            .map(|region| (region.held, region.tied, region.touches_head)),
        [([8, 8], 4, [true; 2]), ([4, 4], 2, [true; 2])]
    );
}
