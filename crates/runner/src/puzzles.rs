//! The one place where the runner names puzzles.

/// Every puzzle, one a line. `runner new` adds its line here, and one to Cargo.toml.
#[rustfmt::skip]
pub fn all() -> Vec<puzzle_kit::Puzzle> {
    vec![
        jump_game::puzzle(),
        tron::puzzle(),
        turtle_game::puzzle(),
        word_break::puzzle(),
    ]
}
