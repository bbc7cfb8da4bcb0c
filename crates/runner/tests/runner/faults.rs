//! A solver may fail in any way: only its case fails, and nothing is left running.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::scratch::{BROKEN, Ran, Scratch, case};

fn act(act: &str) -> Value {
    case(act, json!({"act": act}), json!(1))
}

#[test]
fn each_fault_gets_its_verdict_and_the_run_goes_on() {
    let faults = [
        (
            "panic",
            "crash",
            "panicked: on purpose\nat crates/runner/tests/runner/broken/faults.rs",
        ),
        ("recurse", "crash", "stack overflow"),
        ("exit", "crash", "exited with status 0"),
        ("abort", "crash", "SIGABRT"),
        ("loop", "timeout", "0.2 s"),
        ("flood", "timeout", "0.2 s"),
        ("grow", "memory", "64 MB"),
        ("gulp", "memory", "64 MB"),
        ("todo", "unsolved", "todo!()"),
        ("print", "pass", ""),
        ("read", "pass", ""),
    ];
    let mut cases = Vec::new();
    for (name, verdict, _) in faults {
        let mut fault = act(name);
        fault["timeout"] = json!(if verdict == "timeout" { 0.2 } else { 60.0 });
        cases.extend([fault, act(&format!("after-{name}"))]);
    }
    let scratch = Scratch::with("faults", &cases);
    for jobs in ["1", "3"] {
        let ran = scratch.run(&[
            "check", "faults", "--memory", "64", "--jobs", jobs, "--format", "json",
        ]);
        let (verdicts, messages) = (ran.shows(1, &[]).each("verdict"), ran.each("message"));
        assert_eq!(
            verdicts,
            faults.map(|(_, verdict, _)| [verdict, "pass"]).concat()
        );
        for (message, (_, _, wanted)) in messages.iter().step_by(2).zip(faults) {
            assert!(message.contains(wanted), "{message}");
        }
        assert!(ran.out.len() < 50_000, "the flood is cut short");
    }
}

#[test]
fn a_leak_is_not_held_against_a_later_case() {
    let cases = ["a", "b", "c"].map(|name| case(name, json!({"act": "leak"}), json!(1)));
    Scratch::with("faults", &cases)
        .run(&["check", "faults", "--memory", "64", "--jobs", "1"])
        .shows(0, &["3 passed"]);
}

#[test]
fn what_a_solver_prints_is_shown_as_text_with_its_own_failure() {
    let cases = [
        act("print"),
        case("quiet", json!({"act": "-"}), json!(2)),
        case("loud", json!({"act": "print"}), json!(2)),
    ];
    let scratch = Scratch::with("faults", &cases);
    let ran = scratch.run(&["check", "faults", "--jobs", "1"]);
    ran.shows(1, &["1 passed, 2 failed", "with no line end"]);
    assert_eq!(ran.details("printed"), [r"to stderr \u{1b}[2J\0<&>"]);

    let xml = scratch.run(&["check", "faults", "--format", "junit"]).out;
    scratch.write("report.xml", xml);
    let script = "import xml.etree.ElementTree as T; r = T.parse('report.xml'); print(r.getroot().attrib, r.findall('.//failure')[1].text)";
    Ran::of(&mut scratch.command("python3", &["-c", script]))
        .shows(0, &["'tests': '3', 'failures': '2'", "<&>"]);
}

#[test]
fn the_flag_overrides_the_case_which_overrides_the_file() {
    let scratch = Scratch::new();
    let own = json!({"name": "own", "input": {"act": "loop"}, "expected": 1, "timeout": 0.2});
    scratch.write(
        "fixtures/faults/slow.json",
        json!({"timeout": 0.1, "cases": [act("loop"), own]}).to_string(),
    );
    let limits = |flags: &[&str]| {
        scratch
            .run(&[&["check", "faults", "--format", "json"], flags].concat())
            .each("message")
    };
    assert_eq!(
        limits(&[]),
        ["no answer within 0.1 s", "no answer within 0.2 s"]
    );
    assert_eq!(
        limits(&["--timeout", "0.05"]),
        ["no answer within 0.05 s"; 2]
    );
}

fn eventually<T>(what: &str, look: impl Fn() -> Option<T>) -> T {
    let patiently = |_| look().or_else(|| (thread::sleep(Duration::from_millis(20)), None).1);
    (0..3000)
        .find_map(patiently)
        .unwrap_or_else(|| panic!("waited in vain for {what}"))
}

/// Waits for each process whose number is in `pids` to be gone, or a zombie.
pub fn assert_ended(pids: &str) {
    for pid in pids.split_whitespace() {
        eventually("a process to end", || {
            let state = Ran::of(Command::new("ps").args(["-o", "stat=", "-p", pid])).out;
            (state.trim().is_empty() || state.contains('Z')).then_some(())
        });
    }
}

#[test]
fn no_process_outlives_the_runner_however_it_ends() {
    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let scratch = Scratch::with(
            "faults",
            &[case(
                "spawn",
                json!({"act": "spawn", "file": "pids"}),
                json!(1),
            )],
        );
        let mut runner = scratch
            .command(BROKEN, &["check", "faults", "--timeout", "600"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let pids = eventually("the grandchild", || {
            fs::read_to_string(scratch.path("pids")).ok()
        });
        Ran::of(Command::new("sh").args(["-c", &format!("kill -s {signal} {}", runner.id())]))
            .shows(0, &[]);
        assert_eq!(runner.wait().unwrap().code(), status);
        assert_ended(&pids);
    }
}

/// Runs the runner until a file called `pids` appears, and then sends it Ctrl-C.
pub fn interrupted(scratch: &Scratch, arguments: &[&str]) -> Ran {
    let mut runner = scratch.command(BROKEN, arguments);
    let runner = runner
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually("the solver to hang", || {
        scratch.path("pids").exists().then_some(())
    });
    Ran::of(Command::new("sh").args(["-c", &format!("kill -s INT {}", runner.id())])).shows(0, &[]);
    runner.wait_with_output().unwrap().into()
}

#[test]
fn ctrl_c_reports_the_results_so_far() {
    let hang = case("hang", json!({"act": "spawn", "file": "pids"}), json!(1));
    for (format, shown) in [
        ("human", "1 passed, 1 failed"),
        ("json", r#""passed": 1, "failed": 1"#),
        ("junit", r#"type="unchecked""#),
    ] {
        let scratch = Scratch::with(
            "faults",
            &[act("fine"), act("panic"), hang.clone(), act("late")],
        );
        let check = [
            "check",
            "faults",
            "--jobs",
            "1",
            "--timeout",
            "600",
            "--format",
            format,
        ];
        interrupted(&scratch, &check)
            .shows(130, &[shown, "on purpose", "interrupted after 2 of 4"]);
    }
}

#[test]
fn ctrl_z_stops_the_solvers_until_the_runner_goes_on() {
    let scratch = crate::stress::jumps("no-bug");
    scratch.write(
        "slow.sh",
        "mkfifo go; echo $$ > part; mv part pid; read answer < go; echo $answer",
    );
    let check = [
        "check",
        "no-bug",
        "--case",
        "far",
        "--timeout",
        "600",
        "--cmd",
        "sh slow.sh",
    ];
    let runner = scratch
        .command(BROKEN, &check)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let signal = |name| {
        Command::new("sh")
            .args(["-c", &format!("kill -s {name} {}", runner.id())])
            .status()
    };
    let pid = eventually("the solver to start", || {
        std::fs::read_to_string(scratch.path("pid")).ok()
    });
    signal("TSTP").unwrap();
    eventually("the solver to stop", || {
        let state = Ran::of(Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]));
        state.out.starts_with(['T', 'D']).then_some(())
    });
    signal("CONT").unwrap();
    scratch.write("go", "2\n");
    Ran::from(runner.wait_with_output().unwrap()).shows(0, &["1 passed"]);
}
