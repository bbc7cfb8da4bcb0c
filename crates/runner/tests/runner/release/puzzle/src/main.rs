//! Prints the answer for the input on the command line.

fn main() -> std::process::ExitCode {
    puzzle_kit::main(&pwc_900_1_row_means::puzzle())
}
