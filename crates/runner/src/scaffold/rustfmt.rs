//! The layout of the code that we write.

use std::process::Command;
use std::time::{Duration, Instant};

use supervise::Child;

/// Lays Rust code out with the user's rustfmt. Without one, the code stays as it is.
pub fn formatted(code: String) -> String {
    let format = || {
        let mut rustfmt = Child::spawn(Command::new("rustfmt").args(["--edition", "2024"])).ok()?;
        rustfmt.send(code.as_bytes());
        let status = rustfmt
            .finish(usize::MAX, Instant::now() + Duration::from_secs(60))
            .ok()?;
        String::from_utf8(rustfmt.take_output())
            .ok()
            .filter(|text| status.success() && !text.is_empty())
    };
    format().unwrap_or(code)
}
