//! From the facts about a script to what is judged in it. No process runs here.
//!
//! | the script | what is judged |
//! |---|---|
//! | Has a function that the user named | That function |
//! | Takes input | The whole script |
//! | Calls functions on an example | Each of those, if it agrees with the script |
//! | Only defines functions | The one that no other calls |
//!
//! What misses an example is judged only if the miss can be nobody's fault but its own. Anything else
//! is a [`Doubt`].

use crate::agreement::Showing;
use crate::source::AnswerSource;
use crate::trial::{Evidence, Facts, Outcome, Trial};

/// Why a script cannot be judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    NothingToRun,
    InputWrittenIn,
    FailsByItself,
    Differs,
    SeveralUncalled,
    NoFit,
    NoAnswer,
    Layout,
    MayBeNoSolution,
    MayBeMisread,
    TwoAnswers,
    AcceptedByScript,
    TextForValue,
}

impl Doubt {
    /// What follows "cannot be judged:".
    pub fn sentence(self) -> &'static str {
        match self {
            Self::NothingToRun => {
                "it answers none of the usual arguments or typed lines, and calls no function on an example"
            }
            Self::InputWrittenIn => {
                "its input is written into it, and it calls no function on an example"
            }
            Self::FailsByItself => "it fails when it is run by itself",
            Self::Differs => "what it prints is not what its function gives",
            Self::SeveralUncalled => "it defines several functions that no other calls",
            Self::NoFit => "the parameters of its function do not fit the puzzle's input",
            Self::NoAnswer => "no example gets an answer that reads as one value",
            Self::Layout => "it is wrong, or it takes its input in a way that was not found",
            Self::MayBeNoSolution => {
                "it has several answers, and one is wrong or is not meant as an answer"
            }
            Self::MayBeMisread => {
                "it is wrong on every example, or its answer is misread among the text around it"
            }
            Self::TwoAnswers => {
                "beside what varies, it always prints a value that could be its answer"
            }
            Self::AcceptedByScript => {
                "its function misses an example, but the script takes that value without complaint, and may make more of it"
            }
            Self::TextForValue => {
                "its function returns text, where the answer is in another type, and the script does not print that text"
            }
        }
    }
}

/// A doubt, and the trial that raised it.
pub(crate) type Doubted<'a> = (Doubt, Option<&'a Trial>);

/// The trials to judge from now on.
pub(crate) fn decide(facts: &Facts) -> Result<&[Trial], Doubted<'_>> {
    let trials = if !facts.named.is_empty() {
        &facts.named
    } else if !facts.script.is_empty() {
        &facts.script
    } else if !facts.called.is_empty() {
        stand_for_script(facts)?;
        &facts.called
    } else {
        match &facts.uncalled[..] {
            [] if facts.may_take_input => return Err((Doubt::NothingToRun, None)),
            [] if facts.failure.is_some() => return Err((Doubt::FailsByItself, None)),
            [] => return Err((Doubt::InputWrittenIn, None)),
            [only] if only.is_empty() => return Err((Doubt::NoFit, None)),
            [only] => only,
            _ => return Err((Doubt::SeveralUncalled, None)),
        }
    };
    for trial in trials {
        if trial.source == AnswerSource::ReturnedText && trial.showing == Showing::Hidden {
            return Err((Doubt::TextForValue, Some(trial)));
        }
        if trial.has_rival && trial.answers().next().is_some() {
            return Err((Doubt::TwoAnswers, Some(trial)));
        }
        if !trial.is_right() {
            own_fault(trial, trials.len(), facts).map_err(|doubt| (doubt, Some(trial)))?;
        }
    }
    Ok(trials)
}

/// A function stands for its script only if the two agree.
fn stand_for_script(facts: &Facts) -> Result<(), Doubted<'_>> {
    if facts.difference.is_some() {
        return Err((Doubt::Differs, None));
    }
    // If a function is wrong too, the two agree on that.
    let is_shown_wrong = |trial: &Trial| !trial.is_right() && trial.layout == Evidence::Settled;
    if facts.failure.is_some() && !facts.called.iter().any(is_shown_wrong) {
        return Err((Doubt::FailsByItself, None));
    }
    for trial in &facts.called {
        let mut misses = trial.misses();
        if facts.failure.is_none() && misses.any(|miss| trial.hidden.contains(&miss.example)) {
            return Err((Doubt::AcceptedByScript, Some(trial)));
        }
    }
    Ok(())
}

/// Whether the misses of a trial, which is one of `count`, are its own fault and not ours.
fn own_fault(trial: &Trial, count: usize, facts: &Facts) -> Result<(), Doubt> {
    let crashes_for_its_author = !facts.called.is_empty()
        && facts.failure.is_some()
        && trial
            .marks
            .iter()
            .all(|mark| mark.outcome == Outcome::Failed);
    let is_layout_sure = match trial.layout {
        Evidence::Settled => true,
        Evidence::Likely => trial.is_mostly_right(),
        Evidence::Guessed => false,
    };
    let stands_among_text = match &trial.source {
        AnswerSource::Printed(place) => !place.is_marked(),
        _ => trial.showing == Showing::AmongText,
    };
    if trial.answers().next().is_none() && !crashes_for_its_author {
        Err(Doubt::NoAnswer)
    } else if !is_layout_sure {
        Err(Doubt::Layout)
    } else if count > 1 && !trial.is_mostly_right() {
        Err(Doubt::MayBeNoSolution)
    } else if trial.right_answers().is_empty() && stands_among_text && !facts.has_simple_answers {
        Err(Doubt::MayBeMisread)
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests;
