//! Shell scripts as children, and this program as one that Ctrl-C is sent to.

#![cfg(unix)]

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::raise;
use supervise::{Child, Stop};

fn shell(script: &str) -> Child {
    Child::spawn(Command::new("sh").args(["-c", script])).unwrap()
}

fn in_time() -> Instant {
    Instant::now() + Duration::from_secs(30)
}

#[test]
fn more_than_a_pipe_holds_passes_both_ways() {
    let mut child = shell("echo note >&2; cat");
    let line = vec![b'a'; 1 << 20];
    child.send(&line);
    child.send(b"\n");
    assert!(child.read_line(line.len(), in_time()) == Ok(line));
    assert!(child.finish(0, in_time()).unwrap().success());
    assert_eq!(child.take_errors(), "note\n");
}

#[test]
fn a_wait_says_why_it_ended() {
    let stop = |script, deadline| shell(script).read_line(10, deadline).unwrap_err();
    assert_eq!(stop("sleep 60", Instant::now()), Stop::Timeout);
    assert_eq!(stop("cat /dev/zero", in_time()), Stop::Flood);
    let killed = stop("kill -s TERM $$", in_time());
    assert_eq!(killed.to_string(), "was killed by SIGTERM");

    let mut child = shell("sleep 60");
    child.limit_memory(1);
    assert_eq!(child.read_line(10, in_time()), Err(Stop::Memory));
}

#[test]
fn an_interrupt_ends_waits_and_only_a_later_one_ends_the_program() {
    const IN_CHILD: &str = "SUPERVISE_TEST_CHILD";
    if std::env::var_os(IN_CHILD).is_some() {
        supervise::catch_interrupts();
        raise(SIGINT).unwrap();
        raise(SIGTERM).unwrap();
        println!("{:?}", shell("sleep 60").read_line(10, in_time()));
        for _ in 0..100 {
            sleep(Duration::from_millis(100));
            raise(SIGINT).unwrap();
        }
        return;
    }
    let mut this_test = Command::new(std::env::current_exe().unwrap());
    this_test.args(["an_interrupt", "--nocapture"]);
    let run = this_test.env(IN_CHILD, "1").output().unwrap();
    assert!(String::from_utf8_lossy(&run.stdout).contains("Err(Interrupted)"));
    assert_eq!(run.status.code(), Some(supervise::INTERRUPTED.into()));
}
