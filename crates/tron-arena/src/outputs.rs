//! The files that a match writes. Writing one must never destroy a file of the user's, or another output.
//!
//! A page or a drawing replaces only an empty file or an earlier one of ours. A log is only added to,
//! once it has been read. A device or a pipe takes anything, and `-` is standard output.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};

use puzzle_io::file;
use puzzle_io::input::{self, Error};

use crate::log::OPENING;
use crate::replay::{is_drawing, is_page};

/// What a file is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The games, a line each.
    Log,
    /// The replay page.
    Page,
    /// One game as SVG.
    Drawing,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Log => "a log",
            Self::Page => "a replay page",
            Self::Drawing => "a drawing",
        }
    }

    /// The kind of a file of ours that begins with this text.
    fn of(start: &str) -> Option<Self> {
        let start = start.trim_start_matches('\u{feff}');
        if is_page(start) {
            Some(Self::Page)
        } else if is_drawing(start) {
            Some(Self::Drawing)
        } else {
            start.starts_with(OPENING).then_some(Self::Log)
        }
    }
}

/// A file that a command writes, or a log that it reads.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    /// What it is for.
    pub kind: Kind,
    /// Where it is.
    pub path: &'a Path,
}

/// Makes sure that each page and drawing can be written, and that no two outputs share a file.
pub fn check_outputs(outputs: &[Output]) -> Result<(), Error> {
    // Only the file system knows all the ways to spell one path, so the files that do not exist are
    // made, for as long as it takes to compare them.
    let mut made = Vec::new();
    let checked = outputs
        .iter()
        .try_for_each(|output| output.check(outputs, &mut made));
    for path in made {
        _ = fs::remove_file(path);
    }
    checked
}

impl Output<'_> {
    /// Writes a page or a drawing to its file, whole or not at all.
    pub fn write(&self, text: &str) -> Result<(), Error> {
        // The match may have been long enough for another file to take this name.
        self.check_contents().map_err(|cause| self.error(cause))?;
        file::replace(self.path, text.as_bytes()).map_err(|cause| self.error(cause))
    }

    /// Whether this names standard output, and not merely the file that it goes to.
    pub fn is_stdout(&self) -> bool {
        matches!(self.path.to_str(), Some("-" | "/dev/stdout" | "/dev/fd/1"))
    }

    fn check(&self, all: &[Self], made: &mut Vec<PathBuf>) -> Result<(), Error> {
        if self.kind != Kind::Log {
            self.try_out(made).map_err(|cause| self.error(cause))?;
        }
        let clashes = |other: &&Self| other.kind != self.kind && self.is_same_file(other);
        let mut other = all.iter().find(clashes).map(|other| other.kind.name());
        if !self.is_stdout() && self.path.is_file() && self.identity() == stdout_identity() {
            other = Some("standard output");
        }
        let Some(other) = other else { return Ok(()) };
        let own = self.kind.name();
        Err(self.error(format!("{own} and {other} each need a file of their own")))
    }

    /// The device and the inode. A terminal and the like have none, since they can be shared.
    fn identity(&self) -> Option<(u64, u64)> {
        if self.is_stdout() {
            return stdout_identity();
        }
        identity(self.path.metadata().ok()?)
    }

    fn is_same_file(&self, other: &Self) -> bool {
        let reads_stdin = |file: &Self| file.kind == Kind::Log && input::is_stdin(file.path);
        let same_inode = self.identity().is_some() && self.identity() == other.identity();
        (self.path == other.path || same_inode) && !reads_stdin(self) && !reads_stdin(other)
    }

    /// Checks that the file could be written, without changing it. A file that had to be made goes into `made`.
    fn try_out(&self, made: &mut Vec<PathBuf>) -> io::Result<()> {
        // A device or a pipe is not tried, since opening one can be seen at its other end.
        let is_new = !self.path.exists();
        if self.is_stdout() || !(is_new || self.path.is_file() || self.path.is_dir()) {
            return Ok(());
        }
        File::options().append(true).create(true).open(self.path)?;
        let real = self.path.canonicalize()?;
        if is_new {
            made.push(real);
            return Ok(());
        }
        self.check_contents()?;
        tempfile::tempfile_in(real.parent().unwrap_or(&real)).map(drop)
    }

    fn check_contents(&self) -> io::Result<()> {
        let mut start = Vec::new();
        if self.path.is_file() {
            File::open(self.path)?.take(1024).read_to_end(&mut start)?;
        }
        let found = match Kind::of(&String::from_utf8_lossy(&start)) {
            kind if start.is_empty() || kind == Some(self.kind) => return Ok(()),
            Some(kind) => kind.name().to_owned(),
            None => format!("not {} that tron wrote", self.kind.name()),
        };
        let cause = format!("this is {found}, and will not be overwritten");
        Err(io::Error::other(cause))
    }

    fn error(&self, cause: impl std::fmt::Display) -> Error {
        if self.is_stdout() {
            return Error::new("standard output", cause);
        }
        Error::new(input::name(self.path), cause)
    }
}

fn identity(file: Metadata) -> Option<(u64, u64)> {
    (!file.file_type().is_char_device()).then(|| (file.dev(), file.ino()))
}

fn stdout_identity() -> Option<(u64, u64)> {
    let stdout = File::from(io::stdout().as_fd().try_clone_to_owned().ok()?);
    identity(stdout.metadata().ok()?)
}
