//! Logs and summaries that version 0.1.0 saved. Its files in `data/release` are never edited.

use std::fs;

use serde_json::Value;

use crate::scratch::Scratch;

/// The name of each log, and the command that wrote it and its summary.
const SAVED: [(&str, &str); 5] = [
    (
        "match",
        "match random fixed:SENW --size 12x9 --starts fair --seed 7 --pairs 3",
    ),
    (
        "tournament",
        "tournament straight spiral-ccw wall-hugger --size 9 --starts symmetric --pairs 1",
    ),
    (
        "map",
        "match fixed-ccw random --map room.txt --adjudicate --pairs 2",
    ),
    (
        "forfeits",
        "match straight 'cmd:sh lost.sh' --size 8 --pairs 2 --move-limit 60000",
    ),
    ("sprt", "match straight random --size 10 --sprt -100,100"),
];

fn saved_files() -> Scratch {
    let scratch = Scratch::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tron/data/release");
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name();
        scratch.write(name.to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    scratch
}

/// Checks that `now` has all that `then` had. It may have more keys.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let place = format!("{place}.{key}");
                assert_keeps(now.get(key).expect(&place), then, &place);
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (now, then) in now.iter().zip(then) {
                assert_keeps(now, then, place);
            }
        }
        // The last digit of a logarithm depends on the system's library.
        (Value::Number(now), Value::Number(then)) if now.is_f64() && then.is_f64() => {
            let gap = now.as_f64().unwrap() - then.as_f64().unwrap();
            assert!(gap.abs() < 1e-6, "{place}: {now} was {then}");
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn each_log_reports_what_it_did() {
    let scratch = saved_files();
    for (name, _) in SAVED {
        let now = scratch.stdout(&format!("report {name}.jsonl --format json"));
        let [now, then] = [now, scratch.read(&format!("{name}.json"))]
            .map(|text| serde_json::from_str(&text).unwrap());
        assert_keeps(&now, &then, name);
    }
}

#[test]
fn each_log_resumes_to_the_games_that_it_had() {
    let scratch = saved_files();
    for (name, command) in SAVED {
        let whole = format!("{name}.jsonl");
        let begun: String = scratch.read(&whole).split_inclusive('\n').take(3).collect();
        scratch.write("log", &begun);
        scratch.stdout(&format!("{command} --log log"));
        assert!(scratch.read("log").starts_with(&begun), "{name}");
        let [now, then] = ["log", &whole].map(|log| scratch.games(&[log]).into());
        assert_keeps(&now, &then, name);
        assert_eq!(
            scratch.summary(&format!("report log {whole}"))["complete"],
            true
        );
    }
}
