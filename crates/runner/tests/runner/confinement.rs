//! What the club's scripts can and cannot do. `supervise` tests the kernel's part rule by rule.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::raku::has_raku;
use crate::scratch::{BROKEN, Ran, Scratch, case};

const CHECK: [&str; 5] = ["check", "300", "--club", "club", "--timeout=60"];
const PERL: &str = "sub double { 2 * $_[0] }";
const PYTHON: &str = "def double(n):\n    return 2 * n\n";

/// A task to double a number, these files in its week, and an empty home and temporary folder.
fn week(files: &[(&str, &str)]) -> Scratch {
    let example = |n: i32| case(&n.to_string(), json!({"n": n}), json!(2 * n));
    let scratch = Scratch::with("pwc-300-1-double", &[3, 7, 20].map(example));
    for (name, text) in files {
        scratch.write(&format!("club/challenge-300/{name}"), text);
    }
    for folder in ["home", "tmp"] {
        fs::create_dir(scratch.path(folder)).unwrap();
    }
    scratch
}

fn command(scratch: &Scratch, program: &str, arguments: &[&str]) -> Command {
    let mut command = scratch.command(program, arguments);
    command
        .arg("--trust-club")
        .env("HOME", scratch.path("home"))
        .env("TMPDIR", scratch.path("tmp"))
        .env("PATH", "/usr/bin:/bin");
    command
}

#[test]
fn a_script_reads_the_club_and_nothing_of_the_users_or_is_not_run() {
    let scratch = week(&[("beta/notes.txt", "shared")]);
    scratch.write("home/secret", "mine");
    scratch.write("secret", "mine");
    let script = format!(
        "for (qw(home/secret secret)) {{ open my $file, '<', '{top}' . $_ and die 'read ', $_ }}
        die 'saw a variable' if $ENV{{TOKEN}};
        open my $notes, '<', '{top}club/challenge-300/beta/notes.txt' or die;
        open my $own, '>', 'own.txt' or die;
        {PERL}",
        top = scratch.path("").display()
    );
    scratch.write("club/challenge-300/alpha/perl/ch-1.pl", script);
    let mut runner = scratch.command(BROKEN, &CHECK);
    runner
        .env("HOME", scratch.path("home"))
        .env("TOKEN", "mine")
        .env("PERL5LIB", format!(".:{}", scratch.path("home").display()));
    if supervise::Confinement::is_enforced() {
        Ran::of(&mut runner).shows(0, &["1 of 1 solver pass"]);
    } else {
        Ran::of(&mut runner).shows(2, &["--trust-club"]);
    }
    assert!(
        !scratch
            .path("club/challenge-300/alpha/perl/own.txt")
            .exists()
    );
}

#[test]
fn without_landlock_the_club_runs_only_if_it_is_trusted() {
    // Runs its arguments under a filter that answers "no such call" to Landlock's first call.
    const WITHOUT_LANDLOCK: &str = "
import ctypes, errno, os, struct, sys
LOAD, IF_EQUAL, RETURN, FAIL, ALLOW, CREATE_RULESET = 0x20, 0x15, 6, 0x50000, 0x7fff0000, 444
NO_NEW_PRIVILEGES, SECCOMP, FILTER = 38, 22, 2
steps = [(LOAD, 0, 0, 0), (IF_EQUAL, 0, 1, CREATE_RULESET),
         (RETURN, 0, 0, FAIL | errno.ENOSYS), (RETURN, 0, 0, ALLOW)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
prctl = ctypes.CDLL(None).prctl
assert prctl(NO_NEW_PRIVILEGES, 1, 0, 0, 0) == 0
assert prctl(SECCOMP, FILTER, struct.pack('HP', len(steps), ctypes.addressof(code))) == 0
os.execv(sys.argv[1], sys.argv[1:])";
    let scratch = week(&[("alpha/perl/ch-1.pl", PERL)]);
    let line = [&["-c", WITHOUT_LANDLOCK, BROKEN], &CHECK[..]].concat();
    let mut runner = scratch.command("python3", &line);
    Ran::of(&mut runner).shows(2, &["--trust-club"]);
    Ran::of(runner.arg("--trust-club")).shows(0, &["1 of 1 solver pass"]);
}

#[test]
fn a_link_is_followed_only_within_the_club() {
    let scratch = week(&[("alpha/perl/ch-1.pl", PERL), ("beta/perl/README", "")]);
    scratch.write("home/perl/ch-1.pl", "use Hidden::Word;");
    let link = |original: &str, link: &str| {
        let link = scratch.path("club/challenge-300").join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        symlink(scratch.path(original), link).unwrap();
    };
    link("club/challenge-300/alpha/perl/ch-1.pl", "beta/perl/ch-1.pl");
    link("home/perl/ch-1.pl", "gamma/perl/ch-1.pl");
    link("home", "delta");
    let ran = Ran::of(&mut command(&scratch, BROKEN, &CHECK));
    ran.shows(0, &["2 of 2 solvers pass"]);
    assert!(!format!("{ran:?}").contains("Hidden"));
}

#[test]
fn modules_are_found_beside_the_script_and_wherever_the_user_keeps_them() {
    let using = |line: &str| format!("{line}\nsub double {{ Twice::of($_[0]) }}");
    let module = "package Twice; sub of { 2 * $_[0] } 1";
    let scratch = week(&[
        ("alpha/perl/ch-1.pl", &using("use lib '.'; use Beside;")),
        ("alpha/perl/Beside.pm", module),
        ("beta/perl/ch-1.pl", &using("use lib '../lib'; use Above;")),
        ("beta/lib/Above.pm", module),
        ("gamma/perl/ch-1.pl", &using("use Installed;")),
        (
            "delta/python/ch-1.py",
            "import twice\ndef double(n):\n    return twice.double(n)",
        ),
    ]);
    scratch.write("home/perl5/Installed.pm", module);
    let venv = ["-m", "venv", "--without-pip", "home/venv"];
    Ran::of(&mut scratch.command("python3", &venv)).shows(0, &[]);
    let mut versions = fs::read_dir(scratch.path("home/venv/lib")).unwrap();
    let library = versions.next().unwrap().unwrap().path();
    fs::write(library.join("site-packages/twice.py"), PYTHON).unwrap();
    let programs = format!("{}:/usr/bin:/bin", scratch.path("home/venv/bin").display());
    let mut runner = command(&scratch, BROKEN, &CHECK);
    runner.env("PERL5LIB", "home/perl5").env("PATH", programs);
    Ran::of(&mut runner).shows(0, &["4 of 4 solvers pass"]);
}

#[test]
fn raku_loads_modules_on_its_first_use() {
    if !has_raku("modules in the sandbox") {
        return;
    }
    let using = |line: &str| format!("{line}\nsub double($n) {{ twice($n) }}\nsay double(3);");
    let module = "sub twice($n) is export { 2 * $n }";
    let scratch = week(&[
        (
            "alpha/raku/ch-1.raku",
            "use Test; sub double($n) { 2 * $n }\nis double(3), 6; done-testing;",
        ),
        ("beta/raku/ch-1.raku", &using("use lib '.'; use Beside;")),
        ("beta/raku/Beside.rakumod", module),
        (
            "gamma/raku/ch-1.raku",
            &using("use lib $?FILE.IO.parent(2).add('lib'); use Above; use Test;"),
        ),
        ("gamma/lib/Above.rakumod", module),
        ("delta/raku/ch-1.raku", &using("use Installed;")),
    ]);
    scratch.write("package/Installed.rakumod", module);
    let meta = json!({"name": "Installed", "version": "1", "provides": {"Installed": "Installed.rakumod"}});
    scratch.write("package/META6.json", meta.to_string());
    let install = "CompUnit::RepositoryRegistry.repository-for-name('home')
        .install(Distribution::Path.new('package'.IO))";
    let mut raku = scratch.command("raku", &["-e", install]);
    Ran::of(raku.env("HOME", scratch.path("home"))).shows(0, &[]);
    Ran::of(&mut command(&scratch, BROKEN, &CHECK)).shows(0, &["4 of 4 solvers pass"]);
}

#[test]
fn python_can_use_a_pool_of_processes() {
    let script = "import multiprocessing
def double(n):
    total = multiprocessing.Value('i', 0)
    with multiprocessing.Pool(2) as pool, total.get_lock():
        total.value = sum(pool.map(abs, [n, n]))
    return total.value
if __name__ == '__main__':
    print(double(3))";
    let scratch = week(&[("alpha/python/ch-1.py", script)]);
    Ran::of(&mut command(&scratch, BROKEN, &CHECK)).shows(0, &["1 of 1 solver pass"]);
}

#[test]
fn every_member_takes_part_under_a_low_limit_on_open_files() {
    let scratch = week(&[]);
    for member in 0..90 {
        let path = format!("club/challenge-300/member{member}/perl/ch-1.pl");
        scratch.write(&path, format!("{PERL} # {member}"));
    }
    scratch.write("mine.py", PYTHON);
    let line =
        r#"ulimit -n 256; "$0" stress 300 --call mine.py --club club --runs 5 --seed 1 "$@""#;
    let ran = Ran::of(&mut command(&scratch, "sh", &["-c", line, BROKEN]));
    ran.shows(0, &["90 members pass the fixtures, and so vote"]);
}

#[test]
fn a_closed_terminal_leaves_no_scratch_folder() {
    let script = format!("open my $file, '>', qq($ENV{{TMPDIR}}/started); sleep 600; {PERL}");
    let scratch = week(&[("alpha/perl/ch-1.pl", &script)]);
    let has_scratch_folder = || {
        let mut folders = fs::read_dir(scratch.path("tmp")).unwrap().flatten();
        folders.any(|folder| folder.path().join("started").exists())
    };
    let line = [&["--default-signal=HUP", BROKEN], &CHECK[..]].concat();
    let mut runner = command(&scratch, "env", &line);
    let mut runner = runner.stdout(Stdio::null()).spawn().unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    while !has_scratch_folder() {
        assert!(Instant::now() < deadline);
        sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&runner), Signal::HUP).unwrap();
    assert_eq!(runner.wait().unwrap().code(), Some(130));
    assert!(!has_scratch_folder());
}
