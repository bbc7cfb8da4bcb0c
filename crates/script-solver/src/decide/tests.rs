use puzzle_fixture::json::Value;

use super::Doubt::*;
use super::*;
use crate::layout::ArgumentLayout;
use crate::program_layout::ProgramInput;
use crate::running::Entry;
use crate::script::Intent;
use crate::trial::Evidence::*;
use crate::trial::{Mark, Subject};

/// A trial called `name`, with a letter for each example: right, wrong, unreadable or failed.
fn trial(name: &str, marks: &str, layout: Evidence) -> Trial {
    let mark = |(example, letter): (usize, char)| {
        let answer: Value = example.to_string().parse().unwrap();
        let outcome = match letter {
            'r' => Outcome::Right(answer),
            'w' => Outcome::Wrong(answer),
            'u' => Outcome::Unreadable,
            _ => Outcome::Failed,
        };
        let account = String::new();
        Mark {
            example,
            outcome,
            account,
        }
    };
    let entry = Entry {
        function: name.into(),
        like: 0,
        wants_list: false,
        intent: Intent::AsWritten,
        input: ProgramInput::default(),
    };
    Trial {
        subject: Subject::Function(entry, ArgumentLayout::default()),
        source: AnswerSource::Returned,
        written: name.into(),
        marks: marks.chars().enumerate().map(mark).collect(),
        layout,
        showing: Showing::Alone,
        hidden: Vec::new(),
        has_rival: false,
    }
}

fn script(marks: &str, layout: Evidence) -> Facts {
    let script = vec![trial("script", marks, layout)];
    Facts {
        script,
        ..Facts::default()
    }
}

fn called(functions: &[(&str, &str)]) -> Facts {
    let trials = functions
        .iter()
        .map(|(name, marks)| trial(name, marks, Settled));
    Facts {
        called: trials.collect(),
        ..Facts::default()
    }
}

fn changed(mut facts: Facts, change: impl FnOnce(&mut Facts)) -> Facts {
    change(&mut facts);
    facts
}

#[track_caller]
fn check<const N: usize>(table: [(Facts, Result<&str, Doubt>); N]) {
    for (row, (facts, expected)) in table.into_iter().enumerate() {
        let names = |trials: &[Trial]| trials.iter().map(|one| &*one.written).collect::<String>();
        let decided = decide(&facts).map(names).map_err(|(doubt, _)| doubt);
        assert_eq!(decided, expected.map(String::from), "row {row}");
    }
}

#[test]
fn what_is_judged_follows_from_the_kind_of_script_and_not_from_what_is_right() {
    let uncalled = |names: &[&str]| Facts {
        uncalled: names
            .iter()
            .map(|name| vec![trial(name, "rrr", Settled)])
            .collect(),
        ..Facts::default()
    };
    let with_function = |facts: &mut Facts| facts.called = called(&[("f", "rrr")]).called;
    let with_name = |facts: &mut Facts| facts.named = vec![trial("n", "www", Settled)];
    let with_spare = |facts: &mut Facts| facts.uncalled = uncalled(&["spare"]).uncalled;
    check([
        (changed(script("rrr", Settled), with_name), Ok("n")),
        (changed(script("www", Settled), with_function), Ok("script")),
        (changed(called(&[("f", "www")]), with_spare), Ok("f")),
        (called(&[("f", "rrr"), ("g", "rwr")]), Ok("fg")),
        (uncalled(&["f"]), Ok("f")),
        (uncalled(&["f", "g"]), Err(SeveralUncalled)),
        (uncalled(&[]), Err(InputWrittenIn)),
        (
            changed(uncalled(&[]), |facts| facts.may_take_input = true),
            Err(NothingToRun),
        ),
    ]);
}

#[test]
fn a_function_stands_for_its_script_only_if_the_two_agree() {
    let differs = |facts: &mut Facts| facts.difference = Some(String::new());
    let fails = |facts: &mut Facts| facts.failure = Some(String::new());
    let hides_second = |facts: &mut Facts| facts.called[0].hidden = vec![1];
    let returns_text = |showing| {
        changed(called(&[("f", "rrr")]), |facts| {
            facts.called[0].source = AnswerSource::ReturnedText;
            facts.called[0].showing = showing;
        })
    };
    check([
        (changed(called(&[("f", "rrr")]), differs), Err(Differs)),
        (changed(called(&[("f", "www")]), differs), Err(Differs)),
        (changed(called(&[("f", "rrr")]), fails), Err(FailsByItself)),
        (changed(called(&[("f", "rwr")]), fails), Ok("f")),
        (changed(called(&[("f", "fff")]), fails), Ok("f")),
        (
            changed(called(&[("f", "rwr")]), hides_second),
            Err(AcceptedByScript),
        ),
        (changed(called(&[("f", "rrw")]), hides_second), Ok("f")),
        (returns_text(Showing::Alone), Ok("f")),
        (returns_text(Showing::Hidden), Err(TextForValue)),
    ]);
}

#[test]
fn a_miss_is_blamed_on_a_script_only_if_it_cannot_be_ours() {
    let among_text = |facts: &mut Facts| facts.called[0].showing = Showing::AmongText;
    check([
        (script("rrr", Guessed), Ok("script")),
        (
            changed(script("rrr", Settled), |facts| {
                facts.script[0].has_rival = true
            }),
            Err(TwoAnswers),
        ),
        (script("rrw", Guessed), Err(Layout)),
        (script("rrw", Likely), Ok("script")),
        (script("rww", Likely), Err(Layout)),
        (script("rff", Settled), Ok("script")),
        (script("fff", Settled), Err(NoAnswer)),
        (script("uuu", Settled), Err(NoAnswer)),
        (called(&[("f", "rrr"), ("g", "www")]), Err(MayBeNoSolution)),
        (
            changed(called(&[("f", "www")]), among_text),
            Err(MayBeMisread),
        ),
        (changed(called(&[("f", "rww")]), among_text), Ok("f")),
    ]);
}
