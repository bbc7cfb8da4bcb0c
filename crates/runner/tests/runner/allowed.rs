//! From a statement to a verdict: `stress` keeps to the inputs that it allows, and reaches the bug.

use serde_json::{Value, json};

use crate::scratch::{RUNNER, Ran, Scratch};
use crate::stress::found;

const CLIMB: &str = "Return the length of the longest strictly rising run of @ints.

Input: @ints = (1, 2, 3, 1)
Output: 3

Input: @ints = (5, 4, 3)
Output: 1

Input: @ints = (1, 3, 2, 4, 6, 8, 7)
Output: 4
";

const CENTS: &str = "Turn a price into a whole number of cents.

Input: $price = 2.25
Output: 225

Input: $price = 10.4
Output: 1040

Input: $price = 0.07
Output: 7
";

const LATIN: &str = "You are given an n x n matrix of integers from 1 to n. \
Does each row and each column hold all of them?

Input: @matrix = ([1, 2, 3, 4], [2, 3, 4, 1], [3, 4, 1, 2], [4, 1, 2, 3])
Output: true

Input: @matrix = ([1])
Output: true

Input: @matrix = ([3, 1, 2], [2, 3, 1], [2, 1, 3])
Output: false
";

const DIE_FACES: &str = "Count the different die faces in the list.

Example 1:
Input: faces = [3,1,3]
Output: 2

Example 2:
Input: faces = [6,2,5,1]
Output: 4

Constraints:
- 1 <= faces.length <= 2000
- 1 <= faces[i] <= 6
";

const COLOUR: &str = r##"You are given a 6-digit hex color. Round each channel to a multiple of 51.

Input: $color = "#F4B2D1"
Output: "#FF99CC"

Input: $color = "#15E6E5"
Output: "#00FFCC"

Input: $color = "#191A65"
Output: "#003366"
"##;

/// A puzzle that was added from its statement, and two scripts for it.
struct Pair {
    scratch: Scratch,
    scripts: [&'static str; 2],
}

impl Pair {
    /// Each script is a file's name and its text.
    fn new(statement: &str, scripts: [(&'static str, &str); 2]) -> Self {
        let scratch = Scratch::new();
        scratch.write("statement.txt", statement);
        for (name, text) in scripts {
            scratch.write(name, text);
        }
        let mut new = scratch.command(RUNNER, &["new", "task", "--from", "statement.txt"]);
        Ran::of(&mut new).shows(0, &[]);
        let scripts = scripts.map(|(name, _)| name);
        Self { scratch, scripts }
    }

    /// The second script comes after `flags`, which end in `--call` or `--reference`.
    fn stress(&self, flags: &str, seed: u32, runs: u32) -> Ran {
        let [first, second] = self.scripts;
        let line = format!(
            "stress task --call {first} {flags} {second} --seed {seed} --runs {runs} --timeout 60"
        );
        let arguments: Vec<&str> = line.split(' ').collect();
        Ran::of(&mut self.scratch.command(RUNNER, &arguments))
    }
}

#[test]
fn the_answers_lead_to_a_rising_run_of_ten() {
    let wrong = "sub climb { my ($best, $run) = (1, 1); for my $i (1..$#_) {
        $run = $_[$i] > $_[$i-1] ? $run + 1 : 1; $best = $run if $run gt $best } $best }";
    let right = "def climb(ints):
    runs = [1]
    for a, b in zip(ints, ints[1:]):
        runs.append(runs[-1] + 1 if b > a else 1)
    return max(runs)";
    let pair = Pair::new(CLIMB, [("as-text.pl", wrong), ("right.py", right)]);
    let ten: Vec<u32> = (1..=10).collect();
    let ran = pair.stress("--reference", 1, 5000);
    assert_eq!(found(&ran), json!({"ints": ten}));
}

#[test]
fn fractions_have_as_many_decimals_as_the_examples() {
    let scripts = [
        ("truncates.py", "def cents(price): return int(price * 100)"),
        ("rounds.py", "def cents(price): return round(price * 100)"),
    ];
    let ran = Pair::new(CENTS, scripts).stress("--reference", 1, 5000);
    assert_eq!(found(&ran), json!({"price": 0.29}));
}

#[test]
fn a_square_with_the_right_sums_is_found_on_every_seed() {
    let checker = |test: &str| {
        format!(
            "def latin(matrix):
    wanted = list(range(1, len(matrix) + 1))
    return all({test} for line in [*matrix, *zip(*matrix)])"
        )
    };
    let [sums, right] = ["sum(line) == sum(wanted)", "sorted(line) == wanted"].map(checker);
    let pair = Pair::new(LATIN, [("sums.py", &sums), ("right.py", &right)]);
    for seed in 1..=5 {
        let input = found(&pair.stress("--reference", seed, 1000));
        let rows: Vec<Vec<usize>> = serde_json::from_value(input["matrix"].clone()).unwrap();
        let is_allowed = |n: &usize| (1..=rows.len()).contains(n);
        assert!(rows.concat().iter().all(is_allowed), "{input}");
    }
}

const BY_SET: (&str, &str) = ("set.py", "def kinds(faces): return len(set(faces))");

#[test]
fn a_script_may_rely_on_the_constraints() {
    let table = "def kinds(faces):
    seen = [0] * 7
    for face in faces: seen[face] = 1
    return sum(seen)";
    let pair = Pair::new(DIE_FACES, [("table.py", table), BY_SET]);
    pair.stress("--call", 1, 300).shows(0, &["up to 2000"]);
}

#[test]
fn a_bug_at_the_stated_length_is_reached() {
    let buffer = "def kinds(faces): return len(set(faces)) if len(faces) < 2000 else 0";
    let pair = Pair::new(DIE_FACES, [("buffer.py", buffer), BY_SET]);
    let report = pair
        .stress("--format json --reference", 1, 300)
        .shows(1, &[])
        .json();
    let faces = &report["results"][0]["findings"][0]["input"]["faces"];
    assert_eq!(faces.as_array().map(Vec::len), Some(2000));
}

#[test]
fn an_input_outside_the_form_of_the_examples_is_only_a_question() {
    let strict = r##"import re
def nearest(color):
    parts = re.fullmatch("#(..)(..)(..)", color).groups()
    return "#" + "".join("%02X" % ((int(part, 16) + 25) // 51 * 51) for part in parts)"##;
    let lax = "sub nearest { '#' . join '',
        map { sprintf '%02X', int((hex($_) + 25) / 51) * 51 } unpack 'x(A2)3', shift }";
    let pair = Pair::new(COLOUR, [("strict.py", strict), ("lax.pl", lax)]);
    let ran = pair.stress("--call", 1, 300);
    ran.shows(2, &[r##"color must be like "#F4B2D1""##]);

    // The offered schema settles it.
    let offer = ran.out.lines().find(|line| line.contains("properties"));
    let schema: Value = serde_json::from_str(offer.unwrap()).unwrap();
    (pair.scratch).write("fixtures/task/input.schema.json", schema.to_string());
    pair.stress("--call", 1, 300).shows(0, &[]);
}
