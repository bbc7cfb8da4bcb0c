//! The binary against `wc -w`, on the same file.

use std::process::Command;

use oorandom::Rand32;
use puzzle_io::{cli, race};

fn main() -> cli::Result {
    println!("| board | wc -w, ms | turtle-game, ms | ratio |");
    println!("|---|--:|--:|--:|");
    for (rows, columns) in [(1000, 10_000), (10_000, 10_000)] {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, board(rows, columns))?;
        let succeeds = |program, flag| {
            let output = Command::new(program).arg(flag).arg(file.path()).output();
            output.is_ok_and(|output| output.status.success())
        };
        let count = || succeeds("wc", "-w");
        let solve = || succeeds(env!("CARGO_BIN_EXE_turtle-game"), "--file");
        let [count, solve] = race::best_times(2, true, [&count, &solve]).map(|time| time * 1e3);
        let ratio = solve / count;
        println!("| {rows} × {columns} | {count:.0} | {solve:.0} | {ratio:.2} |");
    }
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
