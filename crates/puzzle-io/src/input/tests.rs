//! Every input is read twice: in one piece, and a byte at a time.

use std::fmt::Debug;
use std::io::{self, Read};

use super::*;

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn both_ways<T: Debug + PartialEq>(
    bytes: &[u8],
    read: impl Fn(Reader) -> Result<T, Error>,
) -> Result<T, String> {
    let whole = read(Reader::new("f", bytes, MB));
    assert_eq!(whole, read(Reader::new("f", Trickle(bytes), MB)));
    whole.map_err(|error| error.to_string())
}

fn text(bytes: &[u8]) -> Result<String, String> {
    both_ways(bytes, |reader| reader.into_text())
}

fn lines(text: &str) -> Result<Vec<String>, String> {
    both_ways(text.as_bytes(), |reader| {
        let mut lines = Lines::new(reader, 4);
        let mut all = Vec::new();
        while let Some(line) = lines.next_line()? {
            all.push(format!("{}={}", line.number, line.text));
        }
        Ok(all)
    })
}

fn numbers(text: &str) -> Result<Vec<i64>, String> {
    both_ways(text.as_bytes(), |reader| {
        let mut numbers = Numbers::new(reader);
        let mut all = Vec::new();
        while let Some(batch) = numbers.next_batch()? {
            all.extend(batch);
        }
        Ok(all)
    })
}

#[track_caller]
fn assert_fails<T: Debug>(result: Result<T, String>, start: &str) {
    let error = result.unwrap_err();
    assert!(error.starts_with(start), "{error}");
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let clean = "café\n\n東京🐢\u{fffd}\n";
    for mark in ["", "\u{feff}"] {
        for line_end in ["\n", "\r\n", "\r"] {
            let saved = mark.to_owned() + &clean.replace('\n', line_end);
            let marked = format!("\u{feff}{}", saved.trim_start_matches(mark));
            let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
            let utf8 = saved.as_bytes().to_vec();
            for bytes in [utf8, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
                assert_eq!(text(&bytes).unwrap(), clean);
            }
        }
    }
    assert_eq!(text(b"").unwrap(), "");
    assert_eq!(text(b"a").unwrap(), "a");
    assert_eq!(text(b"\xFF\xFE").unwrap(), "");
}

#[test]
fn what_is_not_text_is_refused_at_its_place() {
    assert_fails(text(b"tea\r\ncaf\xE9s"), "f:2:4: these bytes are not UTF-8");
    assert_fails(text(b"caf\xC3"), "f:1:4: these bytes are not UTF-8");
    assert_fails(text(b"\xFF\xFEa\0b"), "f:1:2: these bytes are not UTF-16");
    assert_fails(
        text(b"\xFF\xFE\0\xD8a\0b\0"),
        "f:1:1: these bytes are not UTF-16",
    );
    assert_fails(text(b"\xFF\xFE\0\0a\0\0\0"), "f:1:1: a zero byte");
    assert_fails(
        text(b"a\0b\0"),
        "f:1:2: a zero byte: this is not UTF-8, nor UTF-16 with a byte-order mark",
    );
}

#[test]
fn limits_are_exact_and_stop_endless_input() {
    let read = |size| Reader::new("f", io::repeat(b'a').take(size), MB).into_text();
    assert_eq!(read(MB).unwrap().len() as u64, MB);
    for size in [MB + 1, u64::MAX] {
        let error = read(size).unwrap_err().to_string();
        assert_eq!(error, "f: larger than the limit of 1 MB");
    }
    assert_fails(lines("abcd\nabcde"), "f:2:1: this line is longer");
    assert_fails(numbers(&"0".repeat(2000)), "f:1:1: \"000");
}

#[test]
fn the_last_line_needs_no_line_end() {
    for text in ["a\n\nbc", "a\r\n\r\nbc\r\n"] {
        assert_eq!(lines(text).unwrap(), ["1=a", "2=", "3=bc"]);
    }
    assert!(lines("").unwrap().is_empty());
}

#[test]
fn lists_may_be_punctuated_in_many_ways() {
    for list in [
        "2 30 100 -1 4",
        "2,30,100,-1,4",
        "\n [ 2, 30,  100 , -1, +4, ]\n\n",
        "(2;30;100;-1;4);",
        "{2\t30\t100\t-1\t4}",
        "2\r\n30\r\n100\r\n-1\r\n4",
        "2,30,100\n-1,4\n",
        "2,30, 100, -1,4",
        "2, 30; 100\t-1\n4",
        "002 030 100 -01 004",
        "2,30,100,-1,4\n,,,,\n,,,,\n",
        "2.0,30.0,100.0,-1.0,4.0",
        "2.00\n30.00\n\"100.00\"\n-1.00\n4.0000",
        r#""2","30","100","−1",'4'"#,
        "2.000000000000000000e+00\n3.0e+01\n1e2\n-1.000E+00\n400e-2",
        "2.0e+00,3.0e+01\n1.0e+02,-1.0e+00\n4E+00",
        "[  2.  30. 100.\n  -1.   4.]",
        "[\n\t\t2,\t\t30,\n\t\t100, -1, 4\t\t\n]",
        "\t2 30 100 -1 4",
        "002 030\n100\n-01\n004",
        "2 30 100\n-1\n4",
        "2\n30  100\n-1\n4",
        "2 30 100 \u{2212}1 4",
        "2,30,100,\u{2013}1,4",
        "2\u{a0}30\u{a0}100\u{a0}\u{2011}1\u{a0}4\u{a0}",
        "2\u{202f}30,\u{a0}100\u{3000}\u{ff0d}1\u{2028}4",
        "\u{200b}2 \u{200b}30\n\u{feff}100\u{a0} -1\u{2009}4\u{200b}",
    ] {
        assert_eq!(numbers(list), Ok(vec![2, 30, 100, -1, 4]), "{list}");
    }
    assert_eq!(numbers("100,200,300").unwrap(), [100, 200, 300]);
    for (list, count) in [
        ("1 500", 2),
        ("1 500\n2 3", 4),
        ("0 500\n2", 3),
        ("1000 500\n2", 3),
        ("100 200\n300 400\n", 4),
        ("1 200 300 400 500 600 700 800\n9", 9),
    ] {
        assert_eq!(numbers(list).map(|all| all.len()), Ok(count), "{list}");
    }
    assert_eq!(numbers("[]").unwrap(), [0; 0]);
    let extremes = [i64::MIN, i64::MAX, 999_999_999_999_999_999];
    assert_eq!(numbers(&format!("{extremes:?}")).unwrap(), extremes);
}

/// A byte at a time never takes the fast path, so this holds it against the plain one.
#[test]
fn any_list_reads_the_same_in_one_piece_as_in_many() {
    let odd = [
        "-",
        "-0",
        "\u{2212}7",
        "+5",
        "007",
        "2.5",
        "500.0",
        "",
        "]",
        "9223372036854775808",
    ];
    let usual = [
        "0",
        "7",
        "42",
        "500",
        "-3",
        "1234567",
        "-98765432",
        "908070605",
        "999999999999999999",
    ];
    let separators = [" ", ",", ", ", "\n", ",\n", ";", "  ", "\u{a0}"];
    let mut random = oorandom::Rand32::new(1);
    let mut below = |bound: usize| random.rand_range(0..bound as u32) as usize;
    let mut accepted = 0;
    for separator in separators.repeat(175) {
        let mut list = String::new();
        for _ in 0..below(20) {
            list += odd.get(below(200)).unwrap_or(&usual[below(usual.len())]);
            list += separators.get(below(50)).unwrap_or(&separator);
        }
        accepted += usize::from(numbers(&list).is_ok());
    }
    assert!(
        (500..1300).contains(&accepted),
        "{accepted} is too one-sided"
    );
}

/// The same for every short list in which spaces may mark thousands.
#[test]
fn the_fast_path_passes_over_no_evidence() {
    let pieces = ["7 ", "7\n", "500 ", "500\n", "500\u{a0}"];
    let list = |code: usize| (0..5).map(move |at| pieces[code / 5_usize.pow(at) % 5]);
    let accepted =
        (0..5_usize.pow(5)).filter(|&code| numbers(&list(code).collect::<String>()).is_ok());
    assert!((500..2500).contains(&accepted.count()));
}

#[test]
fn doubtful_lists_are_never_guessed_at() {
    for (list, error) in [
        ("2 1,000 3", "f:1:5: these digits look like the thousands"),
        ("1,000", "f:1:3: these digits look like the thousands"),
        ("2 1 000", "f:1:5: these digits look like the thousands"),
        ("1,500 3", "f:1:3: the comma before"),
        ("2, 1,500, 3", "f:1:6: the comma before"),
        ("2\n1,500,250\n3", "f:2:3: the comma before"),
        ("1;2,5;3", "f:1:5: the comma before"),
        ("1\n2,5\n3", "f:2:3: the comma before"),
        ("1\n 2.5 3", "f:2:2: \"2.5\" is not a whole number"),
        ("1 2-3", "f:1:3: \"2-3\" is not a whole number"),
        ("1 500\n2\n3\n", "f:1:3: the space before"),
        ("2\n3\n4\n5\n-1 500 250", "f:5:4: the space before"),
        ("1 500\n2 300", "f:1:3: the space before"),
        ("100 200\n3\n400 500\n", "f:1:5: the space before"),
        ("100 200\n300", "f:1:5: the space before"),
        ("[2, 1 500, 3]", "f:1:7: the space before"),
        ("120 500;340 250", "f:1:5: the space before"),
        ("2\t1 500\t3", "f:1:5: the space before"),
        ("1\u{a0}500", "f:1:3: the space before"),
        ("2 1\u{202f}500 3", "f:1:5: the space before"),
        ("2\u{a0}3 1\u{a0}500", "f:1:7: the space before"),
        ("1\u{2009}500\n2\n3", "f:1:3: the space before"),
        ("2\u{a0}1\u{a0}000", "f:1:5: these digits look like"),
        ("2\u{a0}1,500\u{a0}3", "f:1:5: the comma before"),
        ("1\u{200b}2 3", "f:1:3: only an invisible character"),
        ("1\u{2013}3", "f:1:1: \"1–3\" is not a whole number"),
        ("1 \u{2212} 3", "f:1:3: \"−\" is not a whole number"),
        (
            "9223372036854775808 ",
            "f:1:1: \"9223372036854775808\" does",
        ),
        (r#""2","1,500""#, r#"f:1:5: "\"1" is not a whole number"#),
        ("1,,2", "f:1:4: a number is missing"),
        ("1\t\t1", "f:1:4: a number is missing"),
        ("1\t2\t3\t4\t \t5", "f:1:11: a number is missing"),
        ("\t1\t2", "f:1:2: a number is missing"),
        ("2.55e+01", "f:1:1: \"2.55e+01\" is not a whole number"),
        ("1e19", "f:1:1: \"1e19\" does not fit"),
        ("1 2. 3", "f:1:3: \"2.\" is not a whole number"),
        (",1", "f:1:2: a number is missing"),
        ("1 2 3,4,,5,,6", "f:1:10: a number is missing"),
        ("2 1.000", "f:1:3: \"1.000\" is not a whole number"),
        ("1. 5\n2. 7", "f:1:1: \"1.\" is not a whole number"),
        ("2.0 .0", "f:1:5: \".0\" is not a whole number"),
        ("1,000.0", "f:1:3: these digits look like the thousands"),
        ("2.00\n1,500.00", "f:2:3: the comma before"),
        ("[1 2", "f:1:5: the list ends without its closing ']'"),
        ("[1 2)", "f:1:5: unexpected bracket"),
        ("[[1], [2]]", "f:1:2: unexpected bracket"),
        ("[1] 2", "f:1:5: there is more after"),
    ] {
        assert_fails(numbers(list), error);
    }
}
