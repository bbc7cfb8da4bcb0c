//! What a stranger's script needs of its interpreter's installation, and a sandbox with just that.

use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use supervise::{Child, Confinement, Stop};

/// The user's variables that a script sees, besides those that start with `LC_`.
const VARIABLES: [&str; 6] = [
    "LANG",
    "TZ",
    "LD_LIBRARY_PATH",
    "PYTHONHOME",
    "RAKUDO_HOME",
    "NQP_HOME",
];

/// Where an interpreter in `PREFIX/bin` keeps its own files, below `PREFIX`.
const OWN_FILES: [&str; 5] = ["lib", "lib64", "pyvenv.cfg", "share/perl6", "share/nqp"];

/// How to run one language's interpreter in a sandbox.
pub struct Interpreter {
    /// Arguments that make it print its own path, and then a line for each folder of modules.
    question: [&'static str; 2],
    /// The variable that tells it of those folders.
    search_variable: &'static str,
    separator: &'static str,
    /// What else it needs in a sandbox.
    prepare: fn(&mut Sandbox) -> io::Result<()>,
    installation: OnceLock<io::Result<Installation>>,
}

pub static PERL: Interpreter = Interpreter {
    question: ["-le", "print for $^X, grep !ref, @INC"],
    search_variable: "PERL5LIB",
    separator: ":",
    prepare: |_| Ok(()),
    installation: OnceLock::new(),
};

pub static PYTHON: Interpreter = Interpreter {
    question: [
        "-c",
        r"import sys; print(sys.executable, *sys.path, sep='\n')",
    ],
    search_variable: "PYTHONPATH",
    separator: ":",
    prepare: prepare_python,
    installation: OnceLock::new(),
};

pub static RAKU: Interpreter = Interpreter {
    // A repository with a name, such as `site`, is one that Rakudo finds by itself.
    question: [
        "-e",
        "put $*EXECUTABLE.absolute;
         put .?name ?? 'standard' !! .short-id, '#', .prefix.absolute
             for $*REPO.repo-chain.grep(CompUnit::Repository::Locally)",
    ],
    search_variable: "RAKULIB",
    separator: ",",
    prepare: prepare_raku,
    installation: OnceLock::new(),
};

/// Where an interpreter and its modules are.
struct Installation {
    /// The interpreter itself. The one on the `PATH` may be a wrapper, as pyenv's is.
    program: PathBuf,
    /// The entries of its search variable.
    search_path: Vec<OsString>,
    readable: Vec<PathBuf>,
}

impl Installation {
    fn ask(name: &str, question: [&str; 2]) -> io::Result<Self> {
        let mut child = Child::spawn(Command::new(name).args(question))?;
        let ending = child.finish(1 << 20, Instant::now() + Duration::from_secs(120));
        if !ending.is_ok_and(|status| status.success()) {
            let stop = ending.map_or_else(|stop| stop, Stop::Exited);
            let errors = child.take_errors();
            return Err(io::Error::other(format!("`{name}` {stop}\n{errors}")));
        }
        let answer = String::from_utf8_lossy(&child.take_output()).into_owned();
        let mut lines = answer.lines();
        let program = std::path::absolute(lines.next().unwrap_or_default())?;

        let mut readable = vec![program.clone()];
        // A virtual environment's program is a link to that of another installation.
        for path in [&program, &program.canonicalize()?] {
            let prefix = path.ancestors().nth(2).unwrap_or(path);
            readable.extend(OWN_FILES.map(|name| prefix.join(name)));
        }
        let libraries = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        readable.extend(env::split_paths(&libraries).filter_map(|path| shareable(&path)));

        let mut search_path = Vec::new();
        for line in lines {
            let kind = ["standard#", "inst#", "file#"]
                .into_iter()
                .find(|kind| line.starts_with(kind))
                .unwrap_or_default();
            let Some(folder) = shareable(Path::new(&line[kind.len()..])) else {
                continue;
            };
            if kind != "standard#" {
                search_path.push(format!("{kind}{}", folder.display()).into());
            }
            readable.push(folder);
        }
        Ok(Self {
            program,
            search_path,
            readable,
        })
    }
}

/// The full path of a folder of modules, unless it is missing or holds the home folder or the
/// current one. `PERL5LIB=.` must not open those to strangers.
fn shareable(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let mut private = [env::home_dir(), env::current_dir().ok()]
        .into_iter()
        .filter_map(|path| path?.canonicalize().ok());
    if private.any(|path| path.starts_with(&folder)) {
        return None;
    }
    Some(folder)
}

/// Where one stranger's script runs.
pub struct Sandbox {
    confinement: Confinement,
    interpreter: &'static Interpreter,
    program: &'static Path,
    arguments: Vec<OsString>,
    search_path: Vec<OsString>,
    working_folder: PathBuf,
}

impl Sandbox {
    /// A sandbox for `script`, which can read the folders `club` and `driver` too. The error's kind
    /// is `NotFound` if no interpreter of this `name` is installed.
    pub fn new(
        name: &str,
        interpreter: &'static Interpreter,
        script: &Path,
        club: &Path,
        driver: &Path,
    ) -> io::Result<Self> {
        let installation = interpreter
            .installation
            .get_or_init(|| Installation::ask(name, interpreter.question))
            .as_ref()
            .map_err(|error| io::Error::new(error.kind(), error.to_string()))?;
        let readable = [&installation.readable[..], &[club.into(), driver.into()]].concat();
        let confinement = Confinement::strict(readable)?;
        let mut sandbox = Self {
            working_folder: mirror(script, club, &confinement.folder().join("member"))?,
            confinement,
            interpreter,
            program: &installation.program,
            arguments: Vec::new(),
            search_path: installation.search_path.clone(),
        };
        (interpreter.prepare)(&mut sandbox)?;
        Ok(sandbox)
    }

    /// The one folder that the script can write in.
    pub fn folder(&self) -> &Path {
        self.confinement.folder()
    }

    /// The interpreter, with its variables and its working folder.
    pub fn command(&self) -> Command {
        let passed = env::vars_os().filter(|(name, _)| {
            let name = name.to_string_lossy();
            name.starts_with("LC_") || VARIABLES.contains(&&*name)
        });
        let mut programs = OsString::from(self.program.with_file_name(""));
        programs.push(":/usr/local/bin:/usr/bin:/bin");
        let modules = self.search_path.join(self.interpreter.separator.as_ref());
        let mut command = Command::new(self.program);
        command
            .args(&self.arguments)
            .envs(passed)
            .env("PATH", programs)
            .env(self.interpreter.search_variable, modules)
            .current_dir(&self.working_folder);
        command
    }

    pub fn spawn(&self, command: Command) -> io::Result<Child> {
        self.confinement.spawn(command)
    }
}

/// Makes a folder below `top` that stands in for the script's own, and returns it. It has a link to
/// each file beside the script, and `top` to each file a level up. So `use lib "."` and `../input`
/// work as they did for the author, and new files can be written too.
fn mirror(script: &Path, club: &Path, top: &Path) -> io::Result<PathBuf> {
    let beside = script.parent().unwrap_or(script);
    let working_folder = top.join(beside.file_name().unwrap_or_default());
    fs::create_dir_all(&working_folder)?;
    let levels = beside.ancestors().zip([&working_folder, top]);
    for (original, copy) in levels.filter(|(original, _)| original.starts_with(club)) {
        for entry in fs::read_dir(original)? {
            let name = entry?.file_name();
            // Raku must be able to make a `.precomp` of its own.
            if name != ".precomp" && !copy.join(&name).exists() {
                symlink(original.join(&name), copy.join(&name))?;
            }
        }
    }
    Ok(working_folder)
}

/// Python's `multiprocessing` keeps locks and shared values in `/dev/shm`, where other programs have
/// theirs. This module is found first, and gives the real one unnamed memory, which forks share.
const MULTIPROCESSING: &str = r#"
import _multiprocessing, ctypes, mmap, os, sys

class SemLock(_multiprocessing.SemLock):
    def __new__(cls, kind: int, value: int, maximum: int, *_: object) -> "SemLock":
        memory = (ctypes.c_char * 64).from_buffer(mmap.mmap(-1, 64))
        ctypes.CDLL(None).sem_init(memory, 1, value)
        lock = cls._rebuild(ctypes.addressof(memory), kind, maximum, None)
        lock.memory = memory
        return lock

_multiprocessing.SemLock = SemLock
sys.path.remove(os.path.dirname(__file__))
del sys.modules["multiprocessing"]
from multiprocessing import context, heap
heap.Arena._dir_candidates = []
fork = context._default_context._default_context = context._concrete_contexts["fork"]
context._concrete_contexts.update(spawn=fork, forkserver=fork)
"#;

fn prepare_python(sandbox: &mut Sandbox) -> io::Result<()> {
    if Confinement::is_enforced() {
        let modules = sandbox.folder().join("modules");
        fs::create_dir(&modules)?;
        fs::write(modules.join("multiprocessing.py"), MULTIPROCESSING)?;
        sandbox.search_path.insert(0, modules.into());
    }
    Ok(())
}

fn prepare_raku(sandbox: &mut Sandbox) -> io::Result<()> {
    // Rakudo reads compiled modules from every repository, but must be able to write to the first.
    // No two scripts share that one, or one script could plant code for another.
    let cache = sandbox.folder().join("compiled");
    fs::create_dir(&cache)?;
    sandbox.arguments.extend(["-I".into(), cache.into()]);
    // zef installs for one user in `~/.raku`.
    match env::home_dir().map(|home| home.join(".raku")) {
        Some(modules) if modules.is_dir() => symlink(modules, sandbox.folder().join(".raku")),
        _ => Ok(()),
    }
}
