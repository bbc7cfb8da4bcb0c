//! Every instruction set that this machine has, against a plain search and against each other.

use crate::engine::evaluation::{Network, Surveyor, inputs};
use crate::engine::position::Position;
use crate::engine::referee::{Territories, walled_apart};
use crate::engine::vector::Instructions;
use crate::rules::plain::{distances, random_board};
use crate::rules::{Bitboard, Board, Side};

#[test]
fn territories_match_a_plain_search() {
    for seed in 0..300 {
        let board = random_board(seed, 64);
        let reach = [Side::Me, Side::Opponent].map(|side| distances(&board, side));
        let expected = [0, 1].map(|side| {
            let is_first = |(cell, distance): &(_, &u32)| {
                reach[1 - side]
                    .get(*cell)
                    .is_none_or(|other| *distance < other)
            };
            reach[side]
                .iter()
                .filter(is_first)
                .map(|(&cell, _)| cell)
                .collect::<Bitboard>()
        });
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
            for (holding, cells) in survey.sides.iter().zip(&expected) {
                let edges = cells
                    .cells()
                    .map(|cell| cells.exits(cell).count())
                    .sum::<usize>()
                    / 2;
                let zones: u32 = holding.zones.as_flattened().iter().sum();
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
                Network::trained()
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
