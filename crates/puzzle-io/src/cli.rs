//! What the binaries share, so that they all fail in the same way.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::{ExitCode, Termination};

use anstream::AutoStream;
use anstream::stream::{AsLockedWrite, RawStream};
use anstyle::{AnsiColor, Style};

/// The result of a binary's `run` function.
pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The exit status for bad usage or bad input.
pub(crate) const BAD_INPUT: u8 = 2;

/// Turns the result of a run into its exit status.
///
/// An error is written to `errors` as `error: …` and gives status 2, unless it
/// comes from a closed pipe, which ends the program quietly.
///
/// ```
/// use puzzle_io::cli;
///
/// fn run() -> cli::Result {
///     Ok(())
/// }
///
/// fn main() -> std::process::ExitCode {
///     cli::finish(run(), std::io::stderr())
/// }
/// ```
pub fn finish(
    result: std::result::Result<impl Termination, impl Into<Box<dyn Error>>>,
    errors: impl RawStream + AsLockedWrite,
) -> ExitCode {
    match result.map_err(Into::into) {
        Ok(status) => status.report(),
        Err(error) if is_closed_pipe(&*error) => ExitCode::SUCCESS,
        Err(error) => {
            fail(error, errors);
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    let kind = match error.downcast_ref::<serde_json::Error>() {
        Some(error) => error.io_error_kind(),
        None => error.downcast_ref().map(io::Error::kind),
    };
    kind == Some(io::ErrorKind::BrokenPipe) || error.source().is_some_and(is_closed_pipe)
}

/// Writes `error: …` to `errors`.
pub fn fail(error: impl Display, errors: impl RawStream + AsLockedWrite) {
    announce("error", AnsiColor::Red.on_default(), error, errors);
}

/// Writes `warning: …` to `errors`.
pub fn warn(warning: impl Display, errors: impl RawStream + AsLockedWrite) {
    announce("warning", AnsiColor::Yellow.on_default(), warning, errors);
}

/// The label is coloured as the terminal and `NO_COLOR` say. What cannot be written is dropped.
fn announce(
    label: &str,
    colour: Style,
    message: impl Display,
    errors: impl RawStream + AsLockedWrite,
) {
    let style = colour.bold();
    _ = writeln!(
        AutoStream::auto(errors),
        "{style}{label}:{style:#} {message}"
    );
}

/// Writes `items` as one line, with a space between them.
pub fn write_spaced(
    out: &mut impl Write,
    items: impl IntoIterator<Item = impl Display>,
) -> io::Result<()> {
    let mut space = "";
    for item in items {
        write!(out, "{space}{item}")?;
        space = " ";
    }
    writeln!(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finished(result: io::Result<ExitCode>) -> (ExitCode, String) {
        let mut errors = Vec::new();
        let status = finish(result, &mut errors);
        (status, String::from_utf8(errors).unwrap())
    }

    #[test]
    fn only_real_errors_are_reported() {
        let closed = io::ErrorKind::BrokenPipe.into();
        assert_eq!(finished(Ok(1.into())), (1.into(), String::new()));
        assert_eq!(finished(Err(closed)), (0.into(), String::new()));
        assert_eq!(
            finished(Err(io::Error::other("no luck"))),
            (2.into(), "error: no luck\n".into())
        );
    }
}
