//! The part that each function plays in its script, as far as names show who calls whom.

use std::collections::BTreeSet;

use crate::execute::script::{Contents, Function, SIGILS};

/// A function that may be the solution.
pub struct Candidate<'a> {
    pub function: &'a Function,
    /// The names of the other candidates that it works for, directly or not.
    pub callers: Vec<&'a str>,
}

pub struct Roles<'a> {
    /// The functions that the script uses and that take an input, each after its callers.
    pub candidates: Vec<Candidate<'a>>,
    /// Tests, `main` and whatever else has no parameter for an input.
    pub harness: Vec<&'a Function>,
}

impl<'a> Roles<'a> {
    pub fn of(script: &'a Contents) -> Self {
        let all = &script.functions;
        let roots = all.iter().filter(|f| is_test_or_main(f)).map(short_name);
        let called = reached(all, words(&script.mentions).chain(roots));
        let (harness, mut used): (Vec<_>, Vec<_>) = all.iter().partition(|f| is_harness(f));
        // A script that calls nothing offers whatever it has not marked as private.
        let is_called = |function: &&Function| called.contains(&*function.name);
        let is_public = |function: &&Function| !short_name(function).starts_with('_');
        let offered = [&is_called as &dyn Fn(&&Function) -> bool, &is_public];
        if let Some(is_offered) = offered.into_iter().find(|test| used.iter().any(test)) {
            let mentions = used.iter().copied().filter(is_offered);
            let helpers = reached(all, mentions.flat_map(|f| words(&f.mentions)));
            used.retain(|function| is_offered(function) || helpers.contains(&*function.name));
        }

        let below = Vec::from_iter(used.iter().map(|f| reached(all, words(&f.mentions))));
        let candidate = |(&function, own): (&&'a Function, &BTreeSet<&str>)| {
            let callers = used.iter().zip(&below).filter(|(other, theirs)| {
                theirs.contains(&*function.name) && !own.contains(&*other.name)
            });
            let callers = callers.map(|(other, _)| &*other.name).collect();
            Candidate { function, callers }
        };
        let mut candidates = Vec::from_iter(used.iter().zip(&below).map(candidate));
        candidates.sort_by_key(|candidate| candidate.callers.len());
        Self {
            candidates,
            harness,
        }
    }
}

/// Its name without its class or package.
pub fn short_name(function: &Function) -> &str {
    function.name.rsplit(['.', ':']).next().unwrap_or_default()
}

/// The names of the functions that these mentions lead to, directly or not.
fn reached<'a>(all: &'a [Function], mentions: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let (mut open, mut found) = (Vec::from_iter(mentions), BTreeSet::new());
    while let Some(mention) = open.pop() {
        for function in all.iter().filter(|f| short_name(f) == mention) {
            if found.insert(&*function.name) {
                open.extend(words(&function.mentions));
            }
        }
    }
    found
}

fn words(mentions: &[String]) -> impl Iterator<Item = &str> {
    mentions.iter().map(String::as_str)
}

fn is_harness(function: &Function) -> bool {
    const COMMAND_LINE: [&str; 3] = ["argv", "args", "_"];
    const EXPECTATIONS: [&str; 3] = ["expected", "expect", "want"];
    const PERL_TESTS: [&str; 5] = ["is", "ok", "is_deeply", "cmp_ok", "cmp_deeply"];

    let parameters = || words(&function.parameters).map(|name| name.trim_start_matches(SIGILS));
    let takes_an_input = match short_name(function) {
        "main" | "MAIN" => parameters().any(|name| !COMMAND_LINE.contains(&name)),
        _ => !function.parameters.is_empty() && !is_test_or_main(function),
    };
    !takes_an_input
        || parameters().any(|name| EXPECTATIONS.contains(&name))
        || words(&function.mentions).any(|name| PERL_TESTS.contains(&name))
}

fn is_test_or_main(function: &Function) -> bool {
    let name = short_name(function).to_ascii_lowercase();
    let first_word = name.trim_start_matches("run_").split('_').next();
    matches!(first_word, Some("main" | "test" | "tests"))
}
