//! A Cody function as a bot: `driver.m` calls it in GNU Octave, one process a game.

use std::fs;
use std::path::{self, Path};
use std::process::Command;
use std::time::Duration;

use puzzle_io::text::printable;
use tron_rules::{Board, Cell, Direction};

use super::program::{Limits, NoMove, Program};

/// The answers go out on descriptor 3 and all that is printed goes to standard error, so nothing
/// that the function prints, or has another program print, can pass for a move.
const LAUNCH: &str = r#"
command -v octave-cli >/dev/null || { echo "fatal GNU Octave is not installed: there is no octave-cli on the PATH"; exit; }
exec octave-cli --quiet --norc --no-history --eval "$1" 3>&1 1>&2"#;

const TIME_TO_START: Duration = Duration::from_secs(60);

/// Starts Octave, and waits until it has loaded the function in `file`.
pub fn start(file: &Path, seed: u64, mut limits: Limits) -> Result<Program, NoMove> {
    // Octave finds a function by its file's name. If that name will not do, as with `my-bot.m`, the
    // driver loads this copy. The copy is needed only until then.
    let spare = tempfile::tempdir().map_err(NoMove::fatal)?;
    fs::copy(file, spare.path().join("tron_entrant.m")).map_err(NoMove::fatal)?;
    let mut command = Command::new("/bin/sh");
    command.args(["-c", LAUNCH, "sh", include_str!("driver.m")]);
    command.env("TRON_FILE", path::absolute(file).map_err(NoMove::fatal)?);
    command.env("TRON_SPARE", spare.path());
    command.env("TRON_SEED", (seed as u32).to_string());
    let mut program = Program::start(command)?;
    limits.wait = TIME_TO_START;
    exchange(&mut program, &[], limits)?;
    Ok(program)
}

/// Sends the size and then Cody's numbers, a byte each and column by column.
pub fn ask(program: &mut Program, board: &Board, limits: Limits) -> Result<Direction, NoMove> {
    let mut question = vec![board.height() as u8, board.width() as u8];
    for column in 0..board.width() {
        let cells = (0..board.height()).filter_map(|row| Cell::new(row, column));
        question.extend(cells.map(|cell| board.square(cell).number() as u8));
    }
    let answer = exchange(program, &question, limits)?;
    let direction = answer.parse().ok().and_then(Direction::from_letter);
    direction.ok_or_else(|| program.forfeit(format!("returned {answer}, not 'N', 'E', 'S' or 'W'")))
}

fn exchange(program: &mut Program, question: &[u8], limits: Limits) -> Result<String, NoMove> {
    let answer = program.ask(question, limits)?;
    match answer.split_once(' ') {
        Some(("fatal", error)) => Err(NoMove::Fatal(printable(error))),
        Some(("error", error)) => Err(program.forfeit(format!("raised an error: {error}"))),
        _ => Ok(answer),
    }
}
