//! Every instruction set that this machine has, against a plain search and against each other.

use tron_rules::plain::{distances, random_board, territories};
use tron_rules::{Bitboard, Board, Side};

use crate::adjudication::walled_apart;
use crate::evaluation::inputs::inputs;
use crate::evaluation::network::Network;
use crate::evaluation::survey::Surveyor;
use crate::position::Position;
use crate::vector::{Instructions, Kernel, Lanes, Packed, first_reach};

struct Territories<'a>(&'a Position);

impl Kernel for Territories<'_> {
    type Output = [Packed; 2];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [Packed; 2] {
        let [mine, theirs] = first_reach::<L>(self.0.free.convert(), self.0.heads).first;
        [mine.convert(), theirs.convert()]
    }
}

#[test]
fn territories_match_a_plain_search() {
    for seed in 0..300 {
        let board = random_board(seed, 64);
        let reach = [Side::Me, Side::Opponent].map(|side| distances(&board, side));
        let expected = territories(&board);
        let apart = !reach[0].keys().any(|cell| reach[1].contains_key(cell));
        assert_eq!(walled_apart(&board), apart, "seed {seed}");
        let position = Position::from(&board);
        for set in Instructions::available() {
            let found = set
                .run(Territories(&position))
                .each_ref()
                .map(Bitboard::from);
            assert_eq!(found, expected, "{set}, seed {seed}");
            let survey = set.run(Surveyor(&position));
            assert_eq!(survey.apart, apart, "{set}, seed {seed}");
            for ((holding, zones), cells) in survey.sides.iter().zip(survey.zones).zip(&expected) {
                let edges = cells
                    .cells()
                    .map(|cell| cells.exits(cell).count())
                    .sum::<usize>()
                    / 2;
                let zones: u32 = zones.as_flattened().iter().sum();
                assert_eq!(
                    [holding.cells, zones, holding.edges],
                    [cells.len(), cells.len(), edges].map(|count| count as u32),
                    "{set}, seed {seed}"
                );
            }
        }
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    for seed in 0..300 {
        let position = Position::from(&random_board(seed, 64));
        let evaluate = |set: Instructions| {
            let survey = set.run(Surveyor(&position));
            (
                survey,
                Network::sound()
                    .value(&inputs(&position, &survey), set)
                    .to_bits(),
            )
        };
        for set in Instructions::available() {
            assert_eq!(
                evaluate(set),
                evaluate(Instructions::Portable),
                "{set}, seed {seed}"
            );
        }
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
    let holding = Instructions::fastest()
        .run(Surveyor(&Position::from(&board)))
        .sides[0];
    assert_eq!(holding.necks, 3);
    assert_eq!(
        holding
            .chambers
            .map(|chamber| (chamber.cells, chamber.at_hand)),
        [(10, true), (8, false)]
    );
}

#[test]
fn two_trails_from_the_walls_part_the_board_into_wings() {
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
    let survey = Instructions::fastest().run(Surveyor(&Position::from(&board)));
    assert_eq!(
        survey
            .wings
            .map(|wing| (wing.held, wing.tied, wing.at_hand)),
        [([8, 8], 4, [true; 2]), ([4, 4], 2, [true; 2])]
    );
}
