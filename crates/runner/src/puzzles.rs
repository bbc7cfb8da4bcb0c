//! The puzzles that are linked into the runner, so that it can check them outside a checkout.

/// The shipped puzzles. Any other is found by its folder, and needs no line here.
#[rustfmt::skip]
pub fn all() -> Vec<puzzle_kit::Puzzle> {
    vec![
        jump_game::puzzle(),
        tron::puzzle(),
        turtle_game::puzzle(),
        word_break::puzzle(),
    ]
}
