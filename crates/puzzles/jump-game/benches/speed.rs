//! `bfs` against summing the same list, and the binary's speed on a file.

use std::hint::black_box;
use std::io::{BufWriter, Write};

use assert_cmd::cargo::cargo_bin_cmd;
use jump_game::bfs;
use oorandom::Rand32;
use puzzle_io::{cli, race};

const LENGTH: usize = 10_000_000;

fn main() -> cli::Result {
    println!("| jumps | sum, ns each | bfs, ns each | bfs ÷ sum | --file, MB/s |");
    println!("|---|--:|--:|--:|--:|");
    for longest in [1, 3, 30, 100, 1000] {
        let mut random = Rand32::new(1);
        let jump = |_| i64::from(random.rand_range(1..longest + 1));
        let ints: Vec<i64> = (0..LENGTH).map(jump).collect();
        let sum = || black_box(ints.iter().sum::<i64>()) > 0;
        let search = || bfs::solve(&ints).is_some();
        let times = race::best_times(8, true, [&sum, &search]);
        let [sum, search] = times.map(|seconds| seconds * 1e9 / LENGTH as f64);
        let (ratio, file) = (search / sum, file_speed(&ints)?);
        println!("| 1 to {longest} | {sum:.2} | {search:.2} | {ratio:.1} | {file:.0} |");
    }
    Ok(())
}

fn file_speed(ints: &[i64]) -> cli::Result<f64> {
    let file = tempfile::NamedTempFile::new()?;
    let mut writer = BufWriter::new(&file);
    cli::write_spaced(&mut writer, ints)?;
    writer.flush()?;
    let run = || {
        let output = cargo_bin_cmd!().arg("--file").arg(file.path()).unwrap();
        output.stdout
    };
    let expected = format!("{}\n", jump_game::answer(bfs::solve(ints)));
    let [seconds] = race::best_times(3, expected.into_bytes(), [&run]);
    Ok(file.as_file().metadata()?.len() as f64 / 1e6 / seconds)
}
