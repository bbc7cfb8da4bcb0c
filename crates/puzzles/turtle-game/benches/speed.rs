//! The binary against `wc -w`, on the same file.

use std::process::Command;

use oorandom::Rand32;
use puzzle_io::cli;
use puzzle_io::stopwatch::best_times;
use puzzle_io::table::Table;

fn main() -> cli::Result {
    let mut table =
        Table::new(["board", "`wc -w`, ms", "`turtle-game`, ms", "ratio"]).right_from(1);
    for (rows, columns) in [(1000, 10_000), (10_000, 10_000)] {
        let (file, board) = (tempfile::NamedTempFile::new()?, board(rows, columns));
        std::fs::write(&file, &board)?;
        let prints = |program, flag, answer: &str| {
            let output = Command::new(program).arg(flag).arg(file.path()).output();
            output.is_ok_and(|output| output.stdout.trim_ascii().starts_with(answer.as_bytes()))
        };
        let spare = board.matches('.').count() - (rows + columns - 1);
        let count = || prints("wc", "-w", &format!("{rows} "));
        let solve = || {
            prints(
                env!("CARGO_BIN_EXE_turtle-game"),
                "--file",
                ["Lose", "Win"][spare % 2],
            )
        };
        let [count, solve] = best_times(&true, [&count, &solve]).map(|seconds| seconds * 1e3);
        table.row([
            format!("{rows} × {columns}"),
            format!("{count:.0}"),
            format!("{solve:.0}"),
            format!("{:.2}", solve / count),
        ]);
    }
    print!("{}", table.markdown());
    Ok(())
}

/// A board that lacks a tenth of its cells, but none along the left or the bottom.
fn board(rows: usize, columns: usize) -> String {
    let mut random = Rand32::new(1);
    let mut text = String::new();
    for row in 1..=rows {
        text.extend((1..=columns).map(|column| {
            let missing = column > 1 && row < rows && random.rand_range(0..10) == 0;
            if missing { '#' } else { '.' }
        }));
        text.push('\n');
    }
    text
}
