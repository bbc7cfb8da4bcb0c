//! Has Cargo build the binaries of a checkout's puzzles.

use std::collections::HashMap;
use std::env;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use super::checkout::PUZZLES;
use crate::notice::{Notice, Notify};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    name: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    #[serde(default, rename = "required-features")]
    required_features: Vec<String>,
}

/// A line of `--message-format json`.
#[derive(Deserialize)]
struct Message {
    package_id: Option<String>,
    target: Option<Target>,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

/// What came of a build.
#[derive(Default)]
struct Build {
    /// The path of each binary, by its package and its name.
    binaries: HashMap<(String, String), PathBuf>,
    /// The compiler's errors, by package.
    errors: HashMap<String, String>,
    /// Every error, and all else that Cargo said.
    log: String,
}

/// For each of the puzzles, its binary or why there is none.
pub fn build(root: &Path, puzzles: &[&str], notify: Notify) -> Vec<Result<PathBuf, String>> {
    if puzzles.is_empty() {
        return Vec::new();
    }
    try_build(root, puzzles, notify)
        .unwrap_or_else(|error| vec![Err(format!("cargo failed: {error}")); puzzles.len()])
}

fn try_build(
    root: &Path,
    puzzles: &[&str],
    notify: Notify,
) -> io::Result<Vec<Result<PathBuf, String>>> {
    let packages = packages(root)?;
    let binary_of = |name: &&str| {
        let manifest = Path::new(PUZZLES).join(name).join("Cargo.toml");
        let is_in_folder = |package: &&Package| package.manifest_path.ends_with(&manifest);
        let package = packages.iter().find(is_in_folder)?;
        let binaries = package.targets.iter().filter(|it| it.kind == ["bin"]);
        let main = binaries
            .min_by_key(|target| (target.name != package.name, target.required_features.len()))?;
        Some((package, main))
    };
    let binaries: Vec<_> = puzzles.iter().map(binary_of).collect();

    let mut command = cargo(root, "build");
    command.args(["--keep-going", "--message-format=json", "--color=never"]);
    // In the runner's own profile, or `bench` would time debug code.
    if !cfg!(debug_assertions) {
        command.arg("--release");
    }
    // The runner shows no backtrace, and the link is quicker without the means for one.
    command.env("CARGO_PROFILE_DEV_DEBUG", "false");
    for (package, binary) in binaries.iter().flatten() {
        command.args(["--package", &package.id, "--bin", &binary.name]);
        for feature in &binary.required_features {
            command.arg(format!("--features={}/{feature}", package.name));
        }
    }
    let mut build = Build::default();
    if binaries.iter().any(Option::is_some) {
        build = run(command, notify)?;
    }
    let result = |binary: Option<(&Package, &Target)>| {
        let (package, binary) =
            binary.ok_or("it has no binary; its src/main.rs must call `puzzle_kit::main`")?;
        let binary = (package.id.clone(), binary.name.clone());
        let errors = || build.errors.get(&package.id).unwrap_or(&build.log).clone();
        build.binaries.get(&binary).cloned().ok_or_else(errors)
    };
    Ok(binaries.into_iter().map(result).collect())
}

/// Adds new puzzles to `Cargo.lock`, with no change to the versions in it.
pub fn update_lock(root: &Path) -> bool {
    let update = cargo(root, "update")
        .args(["--workspace", "--offline"])
        .output();
    update.is_ok_and(|output| output.status.success())
}

fn packages(root: &Path) -> io::Result<Vec<Package>> {
    let mut metadata = cargo(root, "metadata");
    let output = metadata
        .args(["--no-deps", "--format-version=1"])
        .output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
    }
    Ok(serde_json::from_slice::<Metadata>(&output.stdout)?.packages)
}

fn run(mut command: Command, notify: Notify) -> io::Result<Build> {
    const PROGRESS: [&str; 4] = ["Compiling ", "Blocking ", "Downloading ", "Updating "];

    let mut messages = tempfile::tempfile()?;
    command.stdout(messages.try_clone()?).stderr(Stdio::piped());
    let mut cargo = command.spawn()?;
    let mut build = Build::default();
    for line in BufReader::new(cargo.stderr.take().expect("it is piped")).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let text = line.trim_start();
        if PROGRESS.iter().any(|verb| text.starts_with(verb)) {
            notify(Notice::Build(line));
        } else {
            build.log.extend([&line, "\n"]);
        }
    }
    cargo.wait()?;
    messages.rewind()?;
    // A macro may print lines of its own among Cargo's messages.
    for line in BufReader::new(messages).split(b'\n') {
        if let Ok(message) = serde_json::from_slice(&line?) {
            build.note(message, notify);
        }
    }
    Ok(build)
}

impl Build {
    fn note(&mut self, message: Message, notify: Notify) {
        let package = message.package_id.unwrap_or_default();
        match (message.target.zip(message.executable), message.message) {
            (Some((target, path)), _) => _ = self.binaries.insert((package, target.name), path),
            (_, Some(Diagnostic { level, rendered })) if level == "warning" => {
                notify(Notice::Build(rendered));
            }
            (_, Some(Diagnostic { level, rendered })) if level.starts_with("error") => {
                self.log += &rendered;
                *self.errors.entry(package).or_default() += &rendered;
            }
            _ => {}
        }
    }
}

fn cargo(root: &Path, subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.arg(subcommand).stdin(Stdio::null());
    cargo.env("CARGO_TERM_PROGRESS_WHEN", "never");
    cargo.arg("--manifest-path").arg(root.join("Cargo.toml"));
    cargo
}
