//! `bfs` against its plain form and against summing the same list, and the binary against `wc -w`.

use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::process::Command;

use jump_game::bfs;
use oorandom::Rand32;
use puzzle_io::cli;
use puzzle_io::stopwatch::best_times;
use puzzle_io::table::Table;

const LENGTH: usize = 10_000_000;

fn main() -> cli::Result {
    let headings = [
        "jumps",
        "summing, ns each",
        "`bfs::plain`",
        "`bfs::solve`",
        "÷ summing",
        "`--file`, MB/s",
        "÷ `wc -w`",
    ];
    let mut table = Table::new(headings).right_from(1);
    for longest in [1, 3, 30, 100, 1000] {
        let mut random = Rand32::new(1);
        let jump = |_| i64::from(random.rand_range(1..longest + 1));
        let ints: Vec<i64> = (0..LENGTH).map(jump).collect();
        let jumps = bfs::plain(&ints);
        let sum = || jumps.filter(|_| black_box(ints.iter().sum::<i64>()) > 0);
        let times = best_times(&jumps, [&sum, &|| bfs::plain(&ints), &|| bfs::solve(&ints)]);
        let [sum, plain, fast] = times.map(|seconds| seconds * 1e9 / LENGTH as f64);
        let (speed, ratio) = file_speed(&ints)?;
        table.row([
            format!("1 to {longest}"),
            format!("{sum:.2}"),
            format!("{plain:.2}"),
            format!("{fast:.2}"),
            format!("{:.1}", fast / sum),
            format!("{speed:.0}"),
            format!("{ratio:.2}"),
        ]);
    }
    print!("{}", table.markdown());
    Ok(())
}

/// The binary's MB/s on a file of `ints`, and its time as a share of that of `wc -w`.
fn file_speed(ints: &[i64]) -> cli::Result<(f64, f64)> {
    let file = tempfile::NamedTempFile::new()?;
    let mut writer = BufWriter::new(&file);
    cli::write_spaced(&mut writer, ints)?;
    writer.flush()?;
    let prints = |program, flag, answer: &str| {
        let output = Command::new(program).arg(flag).arg(file.path()).output();
        output.is_ok_and(|output| {
            output
                .stdout
                .trim_ascii_start()
                .starts_with(answer.as_bytes())
        })
    };
    let answer = format!("{}\n", jump_game::answer(bfs::solve(ints)));
    let solve = || prints(env!("CARGO_BIN_EXE_jump-game"), "--file", &answer);
    let count = || prints("wc", "-w", &format!("{} ", ints.len()));
    let [solve, count] = best_times(&true, [&solve, &count]);
    let megabytes = file.as_file().metadata()?.len() as f64 / 1e6;
    Ok((megabytes / solve, solve / count))
}
