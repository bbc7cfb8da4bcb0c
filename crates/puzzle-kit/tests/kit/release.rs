//! A program written against release 0.1.0, which must keep compiling and passing unchanged.

use std::process::ExitCode;

use puzzle_kit::input::{self, Error, MB, Reader};
use puzzle_kit::{Builder, Puzzle};

#[derive(serde::Deserialize)]
struct Input {
    n: u32,
}

#[test]
fn a_puzzle_is_built_with_every_step() {
    let builder: Builder<Input, u32> = Puzzle::builder::<Input, u32>("half");
    let puzzle: Puzzle = builder
        .check(|input| if input.n % 2 == 0 { Ok(()) } else { Err("odd") })
        .solver("shift", |input| input.n >> 1)
        .partial_solver("count", |input| u8::try_from(input.n / 2).map(u32::from))
        .reference("count")
        .judge(|_: &Input, expected: &u32, actual: &u32| {
            (expected == actual).then_some(()).ok_or("another number")
        })
        .without_stress_and_bench()
        .build();
    let copy = puzzle.clone();
    let name: &'static str = std::thread::spawn(move || copy.name()).join().unwrap();
    let solvers: &[&'static str] = puzzle.solvers();
    assert_eq!((name, solvers), ("half", &["shift", "count"][..]));
    let _: fn(&Puzzle) -> ExitCode = puzzle_kit::main;
}

#[test]
fn the_input_reader_is_still_in_the_kit() {
    let text: Result<String, Error> = Reader::new("list", " a\r\n".as_bytes(), MB).into_text();
    assert_eq!(input::trim(&text.unwrap()), "a");
}
