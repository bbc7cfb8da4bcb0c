//! `runner review`, on a made-up club.

use serde_json::{Value, json};

use crate::club::{RISE, RISE_IN_PYTHON, club, counts_ties, run};
use crate::faults::interrupted;
use crate::scratch::{Ran, Scratch, case};
use crate::stress::found;

fn week() -> Scratch {
    let scratch = club(
        3,
        &[
            ("alpha", &counts_ties()),
            ("beta", "sub rise { $_[0] == 4 ? 3 : 1 }"),
            ("gamma", "use No::Such; sub f { 1 }"),
        ],
    );
    scratch.write("club/challenge-300/alpha/python/ch-1.py", RISE_IN_PYTHON);
    scratch.write("club/challenge-300/delta/ruby/ch-1.rb", "");
    scratch
}

#[test]
fn every_member_has_a_row_and_every_bug_its_command() {
    let scratch = week();
    let ran = run(&scratch, "review 300 --club club --format markdown");
    ran.shows(
        1,
        &[
            "| member | 1 perl | 1 python | 1 other |",
            "| `alpha` | wrong | right |  |",
            "| `beta` | wrong |  |  |",
            "| `delta` |  |  | not run |",
            "| `gamma` | cannot tell |  |  |",
            "| `right0` | right |  |  |",
            "On `{\"ints\": [1, 1]}`, 3 members answer `1`:\n\n- `2` from `alpha/perl`\n",
            "the example's answer is `2`:\n\n- `1` from `beta/perl`\n",
            "not run: 1 solution in other languages (`ruby` 1)",
            "cpan No::Such",
        ],
    );
    let commands = ran.out.lines().filter(|line| line.starts_with("    "));
    let repeat = |line| Ran::of(&mut scratch.command("sh", &["-c", line]));
    let repeated: Vec<Ran> = commands.map(repeat).collect();
    assert_eq!(repeated.len(), 2);
    assert_eq!(found(&repeated[0]), json!({"ints": [1, 1]}));
    repeated[1].shows(1, &["wrong beta/perl"]);
}

#[test]
fn only_right_scripts_are_timed_and_each_language_apart() {
    let report = run(&week(), "review 300-1 --club club --format json").json();
    let task = &report["results"][0];
    let each = |list: &Value, key: &str| -> Vec<Value> {
        let items = list.as_array().unwrap().iter();
        items.map(|item| item[key].clone()).collect()
    };
    assert_eq!(
        each(&task["solutions"], "verdict")[..5],
        ["wrong", "right", "wrong", "not run", "cannot tell"]
    );
    assert_eq!(each(&task["speeds"], "language"), ["perl", "python"]);
    let perl = &task["speeds"][0];
    assert_eq!(perl["sizes"], json!([10, 100, 1000]));
    let mut timed = each(&perl["solvers"], "solver");
    timed.sort_by_key(Value::to_string);
    assert_eq!(timed, ["right0/perl", "right1/perl", "right2/perl"]);
}

#[test]
fn what_comes_from_the_club_stays_text_in_markdown() {
    let dies = RISE.replace(
        "{ my",
        r#"{ die "``<img src=x> [a](b) \e[2J\n" if @_ == 1; my"#,
    );
    let scratch = club(3, &[("a|b`<i>\n# www.example.org", &dies)]);
    run(&scratch, "review 300 --club club --format markdown").shows(
        1,
        &[
            r"| `` a\|b`<i>\n# www.example.org `` | wrong |",
            r"- ``` crash: ``<img src=x> [a](b) \u{1b}[2J",
        ],
    );
}

#[test]
fn ctrl_c_prints_the_tasks_so_far() {
    let scratch = club(2, &[]);
    scratch.cases("pwc-300-2-same", &[case("one", json!({"n": 1}), json!(1))]);
    scratch.write(
        "club/challenge-300/alpha/perl/ch-2.pl",
        "sub f { 2 * $_[0] }",
    );
    scratch.write("judge.sh", "touch pids; sleep 600");
    let review = "review 300 --club club --trust-club --runs 50 --timeout 600 --judge";
    let mut arguments: Vec<&str> = review.split(' ').collect();
    arguments.push("sh judge.sh");
    interrupted(&scratch, &arguments).shows(130, &["right0  right", "interrupted"]);
}

#[test]
fn a_float_that_has_lost_digits_outvotes_no_exact_answer() {
    let power = |n: u64| case(&n.to_string(), json!({"n": n}), json!(n.pow(7)));
    let scratch = Scratch::with("pwc-300-1-power", &[2, 3].map(power));
    let limits = json!({"properties": {"n": {"minimum": 1, "maximum": 5000}}});
    scratch.write(
        "fixtures/pwc-300-1-power/input.schema.json",
        limits.to_string(),
    );
    for member in ["alpha", "beta", "gamma"] {
        scratch.write(
            &format!("club/challenge-300/{member}/perl/ch-1.pl"),
            "sub f { $_[0] ** 7 }",
        );
    }
    scratch.write(
        "club/challenge-300/delta/python/ch-1.py",
        "def f(n): return n ** 7",
    );
    run(&scratch, "review 300 --club club").shows(0, &["4 right, 0 wrong, 0 cannot tell"]);
}
