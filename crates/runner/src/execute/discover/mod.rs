//! Finds how to call a script, by trying its functions on the examples.
//!
//! The solution is the outermost function that the script uses and that gives answers, right or
//! wrong. The search is made once. Every case is then called in the way that was chosen, so no later
//! search can turn a wrong answer into a pass.

mod fit;
mod roles;

use std::cmp::Reverse;
use std::time::Duration;

use puzzle_fixture::case::Case;
use puzzle_io::cli;
use puzzle_io::text::{printable, unknown};

use super::examiner::{Examiner, Limits};
use super::script::{Call, Contents, Function, Language, SIGILS, Script};
use crate::load::Suite;
use crate::notice::{Notice, Notify};
use fit::{Fit, Fitter};
use roles::{Roles, short_name};

const MAX_EXAMPLES: usize = 20;

/// The time for a try, unless `--timeout` says otherwise. A call in the wrong way may never end.
const TIME: Duration = Duration::from_secs(1);

/// The way to call `script`, through the function that is `named` or the one that is its solution.
pub fn discover(
    script: &Script,
    named: Option<&str>,
    suite: &Suite,
    limits: Limits,
    notify: Notify,
) -> cli::Result<Call> {
    let path = &script.path;
    let mut driver = script.driver(limits.megabytes());
    let contents: Contents =
        (driver.start()).map_err(|error| lines(&format!("{path} does not load: {error}")))?;
    let as_program = as_program(script);
    if contents.functions.is_empty() {
        return Err(printable(&format!("{path} defines no function; {as_program}")).into());
    }
    if let Some(trouble) = contents.trouble.lines().next() {
        notify(Notice::Note(format!(
            "the top level of {path} did not all run, so it may have left variables unset: {trouble}"
        )));
    }
    let mut fitter = Fitter {
        script,
        examples: examples(suite)?,
        driver,
        examiner: Examiner::new(&suite.puzzle, limits),
        time: limits.timeout.unwrap_or(TIME),
    };
    let (fit, remarks) = match named {
        Some(name) => (fitter.fit(find(&contents, name, path)?)?, Vec::new()),
        None => choose(&mut fitter, &contents)?,
    };

    let (written, puzzle) = (&fit.written, &suite.puzzle.name);
    if named.is_none() && !fit.is_solution() {
        let mut message = vec![
            format!("no call to {path} gives the answers of {puzzle}"),
            format!("the nearest was {written}"),
        ];
        message.extend(fit.miss.into_iter().chain(remarks));
        if reads_command_line(&contents) {
            message.push(format!("it reads its command line; {as_program}"));
        }
        return Err(lines(&message.join("\n")).into());
    }
    let taking = fit.call.answer.describe();
    let choice = format!("calling {written} in {path}, and taking {taking}");
    let (passed, count) = (fit.passed, fitter.examples.len());
    notify(match fit.is_right() {
        true => Notice::Note(choice),
        false => Notice::Warning(format!(
            "{choice}, which is right for only {passed} of {count} examples"
        )),
    });
    remarks.into_iter().map(Notice::Warning).for_each(notify);
    Ok(fit.call)
}

/// The solution or the nearest to one, and whatever casts doubt on that choice.
fn choose(fitter: &mut Fitter, contents: &Contents) -> cli::Result<(Fit, Vec<String>)> {
    let (roles, mut fits) = (Roles::of(contents), Vec::<Fit>::new());
    for candidate in &roles.candidates {
        let mut callers = fits
            .iter()
            .filter(|fit| candidate.callers.contains(&&*fit.call.function));
        if !callers.any(Fit::answers) {
            fits.push(fitter.fit(candidate.function)?);
        }
    }
    if !fits.iter().any(Fit::answers) {
        for function in &roles.harness {
            fits.push(fitter.fit(function)?);
        }
    }
    fits.sort_by_key(|fit| Reverse(fit.merit()));
    let (best, others) = fits.split_first().ok_or("there is nothing to call")?;

    let (path, chosen) = (&fitter.script.path, &best.call.function);
    let naming = |name: &str| format!("use --call {path}:{}", name.trim_start_matches(SIGILS));
    let mut remarks = Vec::new();
    if best.is_right() {
        let candidate = roles.candidates.iter().find(|c| c.function.name == *chosen);
        for other in others.iter().filter(|other| !other.is_right()) {
            let (name, miss) = (
                &other.call.function,
                other.miss.as_deref().unwrap_or_default(),
            );
            let doubt = match candidate.is_some_and(|c| c.callers.contains(&name.as_str())) {
                true => format!("{name}, which calls {chosen}, is not checked"),
                false if other.is_solution() => format!("{name} may be the solution instead"),
                false => continue,
            };
            remarks.push(format!("{doubt}: {miss}; to check it, {}", naming(name)));
        }
    } else {
        let is_untried = |f: &&Function| fits.iter().all(|fit| fit.call.function != f.name);
        for function in contents.functions.iter().filter(is_untried) {
            if !function.parameters.is_empty() && fitter.fit(function)?.is_right() {
                let (name, how) = (&function.name, naming(&function.name));
                remarks.push(format!(
                    "{name} is right on the examples; if it is the solution, {how}"
                ));
            }
        }
        let names = Vec::from_iter(contents.functions.iter().map(|function| &*function.name));
        if remarks.is_empty() && names.len() > 1 {
            let (how, names) = (naming("FUNCTION"), names.join(", "));
            remarks.push(format!("to name the function, {how} with one of {names}"));
        }
    }
    Ok((fits.swap_remove(0), remarks))
}

fn find<'a>(contents: &'a Contents, name: &str, path: &str) -> cli::Result<&'a Function> {
    let all = || contents.functions.iter();
    let is_short = |function: &&Function| short_name(function).trim_start_matches(SIGILS) == name;
    let found = (all().find(|function| function.name == name)).or_else(|| all().find(is_short));
    found.ok_or_else(|| {
        let cause = unknown("function", name, all().map(|function| &*function.name));
        format!("{}: {cause}", printable(path)).into()
    })
}

fn reads_command_line(contents: &Contents) -> bool {
    let in_functions = contents.functions.iter().flat_map(|f| &f.mentions);
    let mut mentions = contents.mentions.iter().chain(in_functions);
    mentions.any(|name| ["ARGV", "argv", "argparse"].contains(&name.trim_start_matches(SIGILS)))
}

fn as_program(script: &Script) -> String {
    let interpreter = match script.language {
        Language::Perl => "perl",
        Language::Python => "python3",
    };
    format!(
        "to run it as a program, use --cmd '{interpreter} {}'",
        script.path
    )
}

/// Anybody's text as the indented lines of an error.
fn lines(text: &str) -> String {
    Vec::from_iter(text.lines().map(printable)).join("\n  ")
}

/// The statement's own examples if there are any, or else the first cases with an answer.
fn examples(suite: &Suite) -> cli::Result<Vec<&Case>> {
    let published = suite
        .files
        .iter()
        .filter(|file| file.name() == "examples.json");
    let has_answer = |case: &&Case| !case.expectation.answers().is_empty();
    let mut cases = Vec::from_iter(published.flat_map(|file| &file.cases).filter(has_answer));
    if cases.is_empty() {
        cases.extend(suite.cases().filter(has_answer));
    }
    cases.truncate(MAX_EXAMPLES);
    match cases.is_empty() {
        true => Err("--call needs a case with an answer to try".into()),
        false => Ok(cases),
    }
}
