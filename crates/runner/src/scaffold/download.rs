//! Fetches a week's page with `curl`, which costs no build time and knows the user's proxies.

use std::io::ErrorKind;
use std::process::Command;
use std::time::{Duration, Instant};

use puzzle_io::cli;
use puzzle_io::input::Reader;
use puzzle_io::text::printable;
use puzzle_statement::MAX_BYTES;
use supervise::{Child, Stop};

use super::statement::Statement;

/// Where The Weekly Challenge's repository is served raw.
pub const BASE_URL: &str = "https://raw.githubusercontent.com/manwar/theweeklychallenge/HEAD/";

pub fn week(base_url: &str, week: u32, timeout: Duration) -> cli::Result<Statement> {
    let name = format!("perl-weekly-challenge-{week:03}.md");
    let url = format!("{}/content/blog/{name}", base_url.trim_end_matches('/'));
    let page = fetch(&url, timeout).map_err(|cause| {
        let remedy = format!("save the page and run `runner new --week {week} --from FILE`");
        format!(
            "{}\nOr {remedy}.",
            printable(&format!("cannot download {url}: {cause}."))
        )
    })?;
    let text = Reader::new(&name, &page[..], MAX_BYTES as u64).into_text()?;
    Statement::parse(name, &text)
}

fn fetch(url: &str, timeout: Duration) -> Result<Vec<u8>, String> {
    let mut curl = Command::new("curl");
    curl.args([
        // Only as the first argument does this keep the user's .curlrc unread.
        "--disable",
        "--silent",
        "--show-error",
        "--fail",
        "--location",
        "--globoff",
        "--url",
        url,
    ]);
    let mut curl = Child::spawn(&mut curl).map_err(|error| match error.kind() {
        ErrorKind::NotFound => "`curl` is not on the PATH; install it".into(),
        _ => format!("`curl` does not start: {error}"),
    })?;
    match curl.finish(MAX_BYTES, Instant::now() + timeout) {
        Ok(status) if status.success() => Ok(curl.take_output()),
        Ok(status) => Err(match curl.take_errors().lines().next() {
            Some(error) if error.contains("error: 404") => {
                "not found (404); check that the week is out".into()
            }
            Some(error) => error.trim_end_matches('.').into(),
            None => format!("curl ended with {status}"),
        }),
        Err(Stop::Timeout) => Err(format!(
            "timed out after {timeout:?}; try again, or raise --timeout"
        )),
        Err(Stop::Flood) => Err(format!("the page is larger than {} MB", MAX_BYTES >> 20)),
        Err(stop) => Err(format!("curl {stop}")),
    }
}
