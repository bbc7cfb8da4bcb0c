//! The table of the forms in which statements give their limits.
//!
//! A row is a regular expression and its meaning: [facts](super::fact), parted by `;`. Both may
//! hold these, and the facts are stated once for each subject in `{X}`:
//!
//! | | matches |
//! |---|---|
//! | `{X}` | The subjects, such as `s`, or `a.length and b[i]` |
//! | `{A}`, `{B}` | A number or a name, or a sum such as `n - 1` |
//! | `{LIST}` | Any text |
//!
//! A meaning may also have `{FIRST}` for the first subject, `{X}[*]` for the scalars of a subject at
//! any depth, and `{X}[_]` for a text's characters. `uniqueScalars` is `uniqueItems`, but is left
//! unread for a list of lists. [`SYNONYMS`] are replaced before any row is tried, and a new row goes
//! above the last ones, which match almost anything.

use std::sync::LazyLock;

use regex::{Captures, Regex, regex};

/// Whole lines of a list of constraints. The first row that matches is taken.
#[rustfmt::skip]
const LINES: &[(&str, &str)] = &[
    (r"{X} ==? \[(?<LIST>[A-Za-z]\w*(, ?[A-Za-z]\w*)+)\]", "{X} is [{LIST}]"),
    (r"(?<LIST>[^'\x22]*[<>=].*)", "{LIST}"),
    (r"{X} is (an integer )?(between {A} and {B})", "{A} <= {X} <= {B}"),
    (r"{X} is (an integer )?in (the )?range \[{A}, ?{B}\]", "{A} <= {X} <= {B}"),
    (r"{X} is (at most|less than or equal to|no more than) {A}", "{X} <= {A}"),
    (r"{X} is (at least|greater than or equal to) {A}", "{X} >= {A}"),
    (r"{X} is (strictly )?less than {A}", "{X} < {A}"),
    (r"{X} is (strictly )?greater than {A}", "{X} > {A}"),
    (r"{X}\.length is (?<A>[mn])", "{X}.length == {A}"),
    (r"{X} is (a )?positive( integers?)?", "{X} > 0"),
    (r"{X} has between {A} and {B} (elements|characters)", "{A} <= {X}.length <= {B}"),
    (r"{X} has (exactly )?{A} (elements|characters)", "{X}.length == {A}"),
    (r"{X} has at most {A} (elements|characters)", "{X}.length <= {A}"),
    (r"{X} has the same (number of (elements|characters)|length) as {A}", "{X}.length == {A}.length"),
    (r"{X}\[i\] has the same (number of (elements|characters)|length)", r#"{X} has {"rectangular": true}"#),
    (r"(all (the )?\w+ (of|in) ){X} (has|is of) the same (number of (elements|characters)|length)", r#"{X} has {"rectangular": true}"#),
    (r"{X} has the same (number of (elements|characters)|length)", "{X}.length == {FIRST}.length"),
    (r"{X} has an even number of (elements|characters)", r#"{X} has {"evenLength": true}"#),
    (r"{X} is even", r#"{X} has {"multipleOf": 2}"#),
    (r"{X} is (a multiple of|divisible by) (?<A>\d+)", r#"{X} has {"multipleOf": {A}}"#),
    (r"{X} (both )?is (sorted )?(in )?(a )?strictly (increasing|ascending)( order)?", r#"{X} has {"sorted": "ascending", "uniqueItems": true}"#),
    (r"{X} (both )?is (sorted )?in (a )?(non-?decreasing|non-?descending|ascending) order", r#"{X} has {"sorted": "ascending"}"#),
    (r"{X} (both )?is (sorted )?in (a )?(non-?increasing|descending) order", r#"{X} has {"sorted": "descending"}"#),
    (r"(all )?(the )?(values|integers|numbers) (of|in) {X} is (pairwise )?(unique|distinct)", r#"{X} has {"uniqueScalars": true}"#),
    (r"(all )?(the )?(elements|strings|words|characters|letters|pairs) (of|in) {X} is (pairwise )?(unique|distinct)", r#"{X} has {"uniqueItems": true}"#),
    (r"all (the )?(pairs |strings |values )?{X}\[i\] is (pairwise )?(unique|distinct)", r#"{X} has {"uniqueItems": true}"#),
    (r"all (the )?(given )?(?<X>points|positions|queries|words) is (pairwise )?(unique|distinct)", r#"{X} has {"uniqueItems": true}"#),
    (r"{X} (consists of|has) (pairwise )?(unique|distinct) (values|integers|elements)", r#"{X} has {"uniqueScalars": true}"#),
    (r"(all the (values|elements) of )?{X} (is unique and|has distinct values) sorted in ascending order", r#"{X} has {"sorted": "ascending", "uniqueItems": true}"#),
    (r"{X} has no (duplicates|(duplicate|repeated) (elements|values|characters))", r#"{X} has {"uniqueItems": true}"#),
    (r"{X} is a permutation of (all )?(the )?((integers|numbers) )?(from |in the range )?\[?1( to |, (2, )?(\.\.\., )?){A}\]?", r#"{X} has {"permutationFrom": 1}; {X}.length == {A}"#),
    (r"{X} is a permutation of (all )?(the )?((integers|numbers) )?(from |in the range )?\[?0( to |, (1, )?(2, )?(\.\.\., )?){A} ?- ?1\]?", r#"{X} has {"permutationFrom": 0}; {X}.length == {A}"#),
    (r"{X} (only )?(consists( only)? of|has only|is (made up|composed)( only)? of) {LIST}", "{X} consists of {LIST}"),
    (r"{X} only has {LIST}", "{X} consists of {LIST}"),
    (r"{X} has (?<LIST>(lower|upper|English|printable).*)", "{X} consists of {LIST}"),
    (r"{X} is (either |one of )?{LIST}", "{X} is one of {LIST}"),
];

/// Words within a phrase that introduces an input, such as `an array of positive integers`. The
/// subjects are that phrase's fields. Every row that matches is taken.
#[rustfmt::skip]
const PHRASES: &[(&str, &str)] = &[
    (r"(^|\b(an?|of|two|three|distinct|unique|n) )positive (integer|number)", "{X}[*] > 0"),
    (r"(^|\b(an?|of|two|three|distinct|unique|n) )non-?negative (integer|number)", "{X}[*] >= 0"),
    (r"\bof non-?zero (integer|number)", "{X}[*] != 0"),
    (r"\b(integers|numbers) (from|between) {A} (to|and) {B}($|,)", "{A} <= {X}[*] <= {B}"),
    (r"\b(?<A>[2-9])[ -]digits? (positive )?(integer|number)", "10^{A}/10 <= {X}[*] < 10^{A}"),
    (r"^[^<>]*(?<LIST>[<>]=? ?-?\d[\d^]*)\)?$", "{X} {LIST}"),
    (r"(?<LIST>-?\d[\d^]* ?<=? ?\w+ ?<=? ?\d[\d^]*)\)?$", "{LIST}"),
    (r"^an? non-?empty (\w+ )?(array|list|string)", "{X}.length > 0"),
    (r"\bof (length|size) (?<A>([a-z]|\d+)( ?[-+] ?\d+)?)($|,| [a-z]{2})", "{X}.length == {A}"),
    (r"\b(array|list)( \w+)? of (?<A>[mn]) [a-z]{2}", "{X}.length == {A}"),
    (r"(strings|arrays|lists),?( \w+ and \w+)?,? (both |each )?of (the same|equal) (length|size)$", "{X}.length == {FIRST}.length"),
    (r"\bof (\w+ )?strings( \w+)?, all of the same length$", r#"{X} has {"rectangular": true}"#),
    (r"^an? alphanumeric string(, \w+)?$", "{X} consists of alphanumeric characters"),
    (r"\b(of even length|(having|with) (an )?even (number of )?(elements|items))", r#"{X} has {"evenLength": true}"#),
    (r"(^|\b(an?|the) )(?<A>\w+) ?[x*] ?(?<B>[a-z]|\d+) (\S+ ){0,3}(matrix|grid|board|array|image)", "{X}.length == {A}; {X}[i].length == {B}"),
    (r"\b(size|dimensions) (?<A>\w+) [x*] (?<B>\w+)($|,| [a-z]{2})", "{X}.length == {A}; {X}[i].length == {B}"),
    (r"\bsquare matrix\b", r#"{X} has {"square": true}"#),
    (r"\bbinary (string|array|list|matrix|grid)", "{X} consists of 0, 1"),
    (r"\bof (distinct|unique) (positive )?(integers|numbers|strings|words)", r#"{X} has {"uniqueScalars": true}"#),
    (r"^an? strictly increasing (\w+ )?(array|list)", r#"{X} has {"sorted": "ascending", "uniqueItems": true}"#),
    (r"\bsorted in (non-?decreasing|ascending) order", r#"{X} has {"sorted": "ascending"}"#),
    (r"\bsorted in (non-?increasing|descending) order", r#"{X} has {"sorted": "descending"}"#),
    (r"\bdates?\b.* YYYY-MM-DD\b", r#"{X}[*] has {"format": "date"}"#),
    (r"\b((consisting|made up|composed)( only)? of|formed by|containing|contains|strings?( \w+)? of) (?<LIST>(only|lower|upper|English|digits|').*|.* only)$", "{X} consists of {LIST}"),
];

/// Words that are replaced in a line first, so that one row serves for `is`, `are` and `will be`.
#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    (r"^(Both|It is guaranteed that) ", ""),
    (r"(in the range \[|between )('.')(, ?| and )('.')\]?", "$2-$4"),
    (r" (is guaranteed to be|are|will (each |all |both )?be) ", " is "),
    (r" (will )?(each |all |both )?(only )?(contains?|have) ", " ${3}has "),
    (r" (will )?(each |all |both )?(only )?consist ", " consists "),
    (r"\b[Ee](ach|very) (character|letter) (of|in) (each element of )?(\w+)", "$5[*][_]"),
    (r"\b[Ee](ach|very) (element|value|integer|string) (of|in) (\w+)", "$4[i]"),
    (r"\b[Tt]he (length of|number of (elements|characters) in) ([\w\[\]]+)", "$3.length"),
    (r"^The number of (the )?nodes in the (given |linked )?list ", "head.length "),
    (r"^The list ", "head "),
    (r"\bNode\.val\b", "head[i]"),
    (r"^All (the )?\w+ (of|in) (\w+) (is between|consists) ", "$3[i] $4 "),
];

/// A line or a sentence about the input.
pub(super) struct Claim {
    pub text: String,
    /// What it says, if it has a known form.
    pub facts: Option<Vec<String>>,
}

/// The facts that a line of the constraints states.
pub(super) fn of_line(line: &str) -> Option<Vec<String>> {
    static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| compile(LINES, "^(?i:", ")$"));
    static PLAINER: LazyLock<Vec<Form>> = LazyLock::new(|| compile(SYNONYMS, "", ""));

    let mut line = line.to_owned();
    for form in PLAINER.iter() {
        line = form.pattern.replace_all(&line, form.meaning).into_owned();
    }
    FORMS.iter().find_map(|form| {
        let found = form.pattern.captures(&line)?;
        let subjects = regex!(",? and |, ?").split(part(&found, "X"));
        Some(form.facts(&found, &subjects.collect::<Vec<_>>()))
    })
}

/// The facts that a phrase states about its `subjects`, and the words of it that are left unread.
pub(super) fn of_phrase(phrase: &str, subjects: &[&str]) -> (Vec<String>, String) {
    static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| compile(PHRASES, "", ""));

    let mut facts = Vec::new();
    let mut rest = phrase.to_owned();
    for form in FORMS.iter() {
        if form.pattern.find_iter(phrase).count() > 1 {
            // As in `a of length m and b of length n`. The phrase is no fact, so it stays text.
            facts.push(phrase.into());
        } else if let Some(found) = form.pattern.captures(phrase) {
            facts.extend(form.facts(&found, subjects));
            rest.replace_range(found.get_match().range(), &" ".repeat(found[0].len()));
        }
    }
    (facts, rest)
}

struct Form {
    pattern: Regex,
    meaning: &'static str,
}

impl Form {
    fn facts(&self, found: &Captures, subjects: &[&str]) -> Vec<String> {
        let fill = |fact: &str, subject: &str| {
            let fact = fact.replace("{X}", subject).replace("{FIRST}", subjects[0]);
            ["A", "B", "LIST"].iter().fold(fact, |fact, name| {
                fact.replace(&format!("{{{name}}}"), part(found, name))
            })
        };
        let facts = |subject| {
            self.meaning
                .split("; ")
                .map(move |fact| fill(fact, subject))
        };
        subjects.iter().copied().flat_map(facts).collect()
    }
}

fn part<'a>(found: &Captures<'a>, name: &str) -> &'a str {
    found.name(name).map_or("", |part| part.as_str())
}

fn compile(rows: &[(&str, &'static str)], start: &str, end: &str) -> Vec<Form> {
    const SUBJECT: &str = r"[A-Za-z]\w*(\[[\w*]\])*(\.length)?";
    const SUM: &str = r"-?\w[\w.^]*( ?[-+*] ?\d[\d^]*)*";

    let form = |&(pattern, meaning): &(&str, &'static str)| {
        let pattern = pattern
            .replace("{X}", &format!("(?<X>{SUBJECT}((,? and |, ?){SUBJECT})*)"))
            .replace("{A}", &format!("(?<A>{SUM})"))
            .replace("{B}", &format!("(?<B>{SUM})"))
            .replace("{LIST}", "(?<LIST>.+)")
            // ASCII classes compile many times faster.
            .replace(r"\w", "[0-9A-Z_a-z]")
            .replace(r"\d", "[0-9]");
        let pattern = Regex::new(&format!("{start}{pattern}{end}")).expect("a row is a pattern");
        Form { pattern, meaning }
    };
    rows.iter().map(form).collect()
}
