//! Pages, drawings and logs cost the user no other file.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::scratch::{LOPSIDED, Scratch, TRON, succeeded};

const MATCH: &str = "match random straight --pairs 2 --size 12";

fn files(scratch: &Scratch) -> usize {
    scratch.path("").read_dir().unwrap().count()
}

#[test]
fn an_output_replaces_only_an_empty_file_or_its_own_kind() {
    let scratch = Scratch::new();
    scratch
        .write("page", "")
        .write("drawing", "")
        .write("log", "");
    scratch.stdout(&format!("{MATCH} --html page --svg drawing --log log"));
    scratch
        .write("mine.py", "print(1)\n")
        .write("room.txt", LOPSIDED);
    scratch.write("mine.html", "<!doctype html><title>Mine</title>");
    scratch.write("mine.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>");
    for (option, own) in [("--html", "page"), ("--svg", "drawing"), ("--log", "log")] {
        for file in [
            "page",
            "drawing",
            "log",
            "mine.py",
            "room.txt",
            "mine.html",
            "mine.svg",
        ] {
            let before = scratch.read(file);
            if file != own {
                scratch.refuses(&format!("{MATCH} {option} {file}"), file);
                assert_eq!(scratch.read(file), before);
            }
        }
    }
    let before = ["page", "drawing"].map(|file| scratch.read(file));
    scratch.stdout(&format!("{MATCH} --seed 2 --html page --svg drawing"));
    assert!(scratch.read("page") != before[0] && scratch.read("drawing") != before[1]);
    assert_eq!(files(&scratch), 7);
}

#[test]
fn two_outputs_with_one_path_are_refused_however_it_is_spelt() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("sub")).unwrap();
    symlink("out", scratch.path("link")).unwrap();
    let refuses = |names: &[&str]| {
        for name in names {
            for [one, other] in [["--html", "--svg"], ["--log", "--html"], ["--svg", "--log"]] {
                scratch.refuses(
                    &format!("{MATCH} {one} out {other} {name}"),
                    "each need a file",
                );
            }
        }
    };
    refuses(&["out", "./out", "sub/../out", "link"]);
    assert_eq!(files(&scratch), 2);
    fs::hard_link(scratch.write("out", "").path("out"), scratch.path("hard")).unwrap();
    refuses(&["link", "hard"]);
    for options in [
        "--html - --svg",
        "--html /dev/stdout --svg",
        "--log /dev/stdout --svg",
    ] {
        scratch.refuses(&format!("{MATCH} {options}"), "each need a file");
    }
    for option in ["--html", "--log"] {
        let mut command = scratch.command(&format!("{MATCH} {option} out"));
        let output = command
            .stdout(File::create(scratch.path("out")).unwrap())
            .output();
        assert_eq!(output.unwrap().status.code(), Some(2));
    }
    assert_eq!(scratch.read("out"), "");
}

#[test]
fn the_svg_option_does_not_take_a_bot_for_its_file() {
    let scratch = Scratch::new();
    for bot in ["engine", "straight", "cmd:true"] {
        scratch.refuses(&format!("match --svg {bot} random"), "put --svg last");
    }
    assert_eq!(files(&scratch), 0);
}

#[test]
fn devices_and_pipes_take_any_output() {
    let scratch = Scratch::new();
    let drawing = scratch.stdout(&format!("{MATCH} --html /dev/null --log log --svg"));
    assert!(drawing.starts_with("<svg ") && drawing.ends_with("</svg>\n"));
    assert_eq!(scratch.stderr("report log --svg /dev/stderr"), drawing);
    assert_eq!(scratch.stdout("report log --svg /dev/stdout"), drawing);
    let log = File::open(scratch.path("log")).unwrap();
    assert_eq!(
        succeeded(
            scratch
                .command("report - --svg")
                .stdin(log)
                .output()
                .unwrap()
        ),
        drawing
    );

    succeeded(
        Command::new("mkfifo")
            .arg(scratch.path("pipe"))
            .output()
            .unwrap(),
    );
    let pipe = scratch.path("pipe");
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    scratch.stdout("report log --svg pipe");
    assert_eq!(reader.join().unwrap(), drawing);
}

#[test]
fn a_failed_write_keeps_the_old_page_and_the_summary() {
    let scratch = Scratch::new();
    scratch.stdout(&format!("{MATCH} --html page"));
    let old = scratch.read("page");
    let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {MATCH} --seed 2 --html page");
    let mut limited = Command::new("sh");
    let output = limited
        .args(["-c", &script, TRON])
        .current_dir(scratch.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stdout).contains("Result for A"));
    assert_eq!((scratch.read("page"), files(&scratch)), (old, 1));
}
