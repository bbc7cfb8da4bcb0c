//! What the prose says about judging: a free order, a tolerance, several right answers.

use puzzle_fixture::json::Value;
use puzzle_notation::excerpt;
use regex::regex;

use crate::line::{self, Line};
use crate::task::{Task, WarningKind};
use puzzle_fixture::shape::Shape as Type;

/// Allows for arithmetic done in another order, and no more.
const ROUNDING_ERROR: f64 = 1e-9;

/// Sets the task's `any_order` and `tolerance` from its text, and warns of several answers.
pub(crate) fn apply(task: &mut Task, lines: &[Line]) {
    let mut sentences = line::sentences(lines);
    for (_, sentence) in &mut sentences {
        *sentence = sentence.to_lowercase();
    }
    let find = |pattern: &regex::Regex| sentences.iter().find(|(_, text)| pattern.is_match(text));
    order(task, &sentences);

    if let Some((line, _)) = find(regex!(r"\bin-place\b|\b(modify|change|do\b).*\bin place\b"))
        && matches!(task.output, Type::List(_))
    {
        let message = "the statement works in place, but here `solve` returns the changed list";
        task.warn(*line, WarningKind::Interpreted, message.into());
    }

    if let Some(line) = several_answers(task, &sentences) {
        task.several_answers = true;
        let message = "set `several_answers`, as the statement allows more than one; it takes a \
                       judge to tell whether an answer unlike an example's is right";
        task.warn(line, WarningKind::SeveralAnswers, message.into());
    }

    if task.output.contains(&Type::Float) {
        let stated = regex!(
            r"(?:(?:answer|result|value|output|right|correct)s?(?: \w+){0,4} within|error|tolerance|precision|accura)\D{0,60}?(?:(?:1e|10\^|10\*\*|10)[({]?[-−]([0-9]{1,2})|(0\.0+[1-9]))"
        );
        let stated = find(stated)
            .and_then(|(_, text)| stated.captures(text))
            .and_then(|found| {
                let power = found.get(1).map(|power| format!("1e-{}", power.as_str()));
                power.unwrap_or_else(|| found[2].into()).parse().ok()
            });
        task.tolerance = stated.or(task.tolerance);
        if task.tolerance.is_none() {
            infer_tolerance(task, lines.first().map_or(1, |line| line.number));
        }
    }
}

/// The line that allows answers which differ by more than `any_order` and `tolerance` cover.
fn several_answers(task: &Task, sentences: &[(usize, String)]) -> Option<usize> {
    let asks_for_any = regex!(
        r"(?x) \b(return|print|output|report|give)\ (back\ )?(the\ \w+\ (of|to)\ )?(any|either)(one)?\b
        | \b(return|print|output)\ (just\ |only\ )?one\ of\ (them|those|these)\W*$
        | \b(multiple|several|many|more\ than\ one)\b.*\b(answer|solution)s?\b.*\b(find|pick|choose|accept)\w*\ any\b
        | \b(any|either|all)\b.*\b(be|is|are)\ (also\ )?(accepted|acceptable|considered\ correct|judged\ as\ correct)
        | \b(construct|find)\ any\ (one|such|valid)\b | \breturn\ an\ arbitrary\b
        | \bother\ (answers|solutions|outputs)\ (are\ (also\ )?(possible|valid|correct)|exist)
        | \b(any|either)\ (\w+\ ){0,3}(will\ do|is\ fine)\b
        | \b(answer|solution|output)\ (is|may)\ not\ (be\ )?unique
        | \b(multiple|several|more\ than\ one)\ (valid|correct|possible)\ (answer|solution|output)s?\W*$"
    );
    let is_otherwise = regex!(
        r"\b(error|precision|within 1\S*-)|\b(not|never|don.t) (return|print|output)\b|\bany (\w+ )?order\b[^,]*$|\beither\b.*\bor\b"
    );
    // An explanation may say this of another order, or of what is counted and not returned.
    let names_another = regex!(
        r"(?x) \b(is|be|are)\ also\ (correct|accepted|acceptable|a\ (valid|correct)\ (answer|solution|output))
        | \b(many|several|multiple)\b.*\bone\ of\ (them|these|which)\ is\b
        | \balso\ be\ (correct|accepted) | \b(choose|pick)\ any\ (one|such|valid)\b
        | (\b(other|another|also\ an?)|(^|:\ )one)\ (valid|correct|possible|acceptable)\ (answer|solution|output|return)"
    );
    let is_built = !task.any_order && (is_list(&task.output) || task.output == Type::Text);
    // `any_order` frees neither the letters of a string nor the items within each group.
    let says = |pattern: &regex::Regex| sentences.iter().any(|(_, text)| pattern.is_match(text));
    let frees_inner_order = match &task.output {
        Type::List(group) if task.any_order && is_list(group) => says(regex!(
            r"\b(group|combination|subset|triplet|quadruplet)s?\b"
        )),
        ty => *ty == Type::Text,
    };
    let frees_order = regex!(r"\b(return|print|output)\b.*\bin any order|\border\b.*not matter");
    let allows = |text: &str| {
        asks_for_any.is_match(text) && !is_otherwise.is_match(text)
            || is_built && names_another.is_match(text)
            || frees_inner_order && frees_order.is_match(text)
    };
    let (line, _) = sentences.iter().find(|(_, text)| allows(text))?;
    Some(*line)
}

fn is_list(ty: &Type) -> bool {
    matches!(ty, Type::List(_))
}

fn order(task: &mut Task, sentences: &[(usize, String)]) {
    let has_list_form = matches!(&task.output, Type::OneOf(forms) if forms.iter().any(is_list));
    if !is_list(&task.output) && !has_list_form {
        return;
    }
    let free = regex!(
        r"(?x) \bin\ (any|arbitrary|no\ particular|whatever)\ order | \bregardless\ of\ (the\ )?order
        | \border(ing)?\b.{0,60}\b((does\ ?n.?t|does\ not|do\ not)\ matter|(is\ not|isn.t|not)\ (important|significant)|irrelevant|unimportant)"
    );
    // "Remove the items in any order and return what is left" frees the moves, not the answer.
    let of_answer = regex!(
        r"(?x) \b(return|print|output|answer|result|list\ (them|all)|listed|find|generate)\w*\b.*\border
        | (^|[,;:(]|note|that)\W*(the\ )?order | \border\w*\ (of|in)\ (the\ )?(\w+\ )?(output|answer|result|return)"
    );
    let of_other = regex!(
        r"(?x) \b(given|come|arrive)\ in\ \w+\ order | \b(can\ be\ (formed|made)|using|moves?|operations?|steps?)\b[^,]*\border
        | \border\w*\ of\ (the\ )?(input|given|moves|operations|steps|letters|characters|digits)
        | \bnot\ in\ any\ order | \b(return|print|output)\ (the|them|a)\ sorted\b"
    );
    let mut free = (sentences.iter().filter(|(_, text)| free.is_match(text))).peekable();
    let Some(&first) = free.peek() else { return };
    let certain = free.find(|(_, text)| of_answer.is_match(text) && !of_other.is_match(text));
    task.any_order = certain.is_some();
    let (line, text) = certain.unwrap_or(first);
    let message = if task.any_order {
        "set `any_order`, as the statement leaves the order free".into()
    } else {
        excerpt(text) + " frees some order; if it is the answer's, set `any_order`"
    };
    task.warn(*line, WarningKind::Interpreted, message);
}

/// An answer such as 0.33333 was rounded to be printed, so its last digit cannot be demanded.
fn infer_tolerance(task: &mut Task, line: usize) {
    fn decimals(value: &Value) -> usize {
        match value {
            Value::Number(n) => n.to_f64().to_string().split('.').nth(1).map_or(0, str::len),
            Value::List(items) => items.iter().map(decimals).max().unwrap_or(0),
            _ => 0,
        }
    }
    let answers = task.examples.iter().flat_map(|example| &example.answers);
    let decimals = answers.map(decimals).max().unwrap_or(0);
    task.tolerance = Some(ROUNDING_ERROR);
    if (4..9).contains(&decimals) {
        task.tolerance = format!("1e-{decimals}").parse().ok();
        let message = format!("set `tolerance` to 1e-{decimals}, as the answers look rounded");
        task.warn(line, WarningKind::Interpreted, message);
    }
}
