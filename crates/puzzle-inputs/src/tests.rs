use super::*;

/// Each field's name, two examples, and a value that breaks some of its rules.
const FIELDS: [[&str; 4]; 14] = [
    ["order", "[2, 1, 3]", "[1, 2, 4, 3]", "[0, 0, -1, 7, 7]"],
    [
        "rising",
        "[-1.5, 2.0, 2.0]",
        "[1.0, 3.0, 4.0, 5.0]",
        "[2.0, 1.0]",
    ],
    ["k", "3", "1", "9"],
    [
        "bits",
        "[[0, 1], [1, 1]]",
        "[[0, 1], [0, 0]]",
        "[[2], [], [1]]",
    ],
    [
        "pairs",
        "[[5, -1]]",
        "[[1, 0], [4, 4], [3, 3]]",
        "[[1, 2, 3]]",
    ],
    ["falling", "[5, 5, -1, -1, -3, -4]", "[0]", "[1, 2]"],
    ["month", r#""2024-01""#, r#""1999-12""#, r#""x""#],
    ["words", r#""it's on""#, r#""a""#, r#"" É\\""#],
    ["ages", r#"[["Al", 3]]"#, r#"[["Bo", 4]]"#, r#"[["", 0]]"#],
    ["limit", "7", "1", "-2"],
    [
        "from",
        r#""2024-02-29""#,
        r#""1999-12-31""#,
        r#""2023-02-29""#,
    ],
    [
        "to",
        r#""2025-01-01""#,
        r#""1999-12-31""#,
        r#""2000-02-29""#,
    ],
    ["alarm", r#""23:59""#, r#""00:00""#, r#""24:00""#],
    ["letter", r#""x""#, r#""y""#, r#""xy""#],
];

fn input(column: usize) -> Value {
    Value::object(FIELDS.map(|field| (field[0], field[column].parse().unwrap())))
}

fn domain() -> Model {
    let shape = Shape::Struct(FIELDS.map(|field| (field[0].into(), Shape::Any)).into());
    Model::infer(&shape, &[input(1), input(2)])
}

fn stated(example: &str, schema: &str) -> Model {
    let mut domain = Model::infer(&Shape::Any, &[example.parse().unwrap()]);
    domain.read_schema(schema).unwrap();
    domain
}

fn samples(domain: &Model) -> Vec<Value> {
    let mut random = Random::new(1);
    let growths = [Growth::None, Growth::Length(50), Growth::Bits(30)].repeat(100);
    let sample = |growth| Sampler::new(domain, &Rules::new(), growth, &mut random).sample(domain);
    growths.into_iter().filter_map(sample).collect()
}

#[test]
fn what_the_examples_share_is_inferred() {
    let domain = domain();
    let broken = domain.sentences(&domain.broken(&input(3)));
    for wanted in [
        "each item of order must be at least 0",
        "each item of order must be other than 0",
        "order must be without repeats",
        "order must be a permutation of the numbers from 1 up",
        "rising must be in ascending order",
        "falling must be in descending order",
        "rising must be as long as order",
        "k must be at most the length of order",
        "k must be at most limit",
        "bits must be square",
        "each item of each item of bits must be at most 1",
        "each item of pairs must be no longer than 2",
        "month must be like ^[0-9]{4}\\-[0-9]{2}$",
        "words must be words of [a-z'] with single spaces",
        "part 2 of each item of ages must be other than 0",
        "from must be a valid date",
        "from must be at most to",
        "alarm must be a time of day",
        "letter must be no longer than 1",
    ] {
        assert!(
            broken.iter().any(|rule| rule == wanted),
            "no {wanted:?} in {broken:#?}"
        );
    }
}

#[test]
fn most_draws_succeed_and_each_keeps_every_rule() {
    let domain = domain();
    let samples = samples(&domain);
    assert!(samples.len() > 200, "{}", samples.len());
    for sample in samples {
        assert_eq!(
            domain.sentences(&domain.broken(&sample)),
            [""; 0],
            "{sample}"
        );
    }
}

#[test]
fn the_schema_of_inferred_rules_states_just_those() {
    let mut domain = domain();
    let before = domain.sentences(&domain.broken(&input(3)));
    let all = Rules::from_iter(domain.guesses().iter().map(|rule| rule.id));
    domain
        .read_schema(&domain.schema(&all).to_string())
        .unwrap();
    assert!(domain.guesses().is_empty());
    assert_eq!(domain.sentences(&domain.broken(&input(3))), before);
}

#[test]
fn samples_reach_stated_limits_and_stay_inside_them() {
    let schema = r#"{"minItems": 2, "maxItems": 5.0, "sorted": false, "items": {"minimum": -7, "maximum": 1000}}"#;
    let domain = stated("[1, 2, 3]", schema);
    assert_eq!(
        domain.describe(),
        ["input: 2 to 5 integers, at least -7, at most 1000; without repeats"]
    );
    let samples = samples(&domain);
    let lengths = BTreeSet::from_iter(samples.iter().filter_map(values::length));
    let numbers = BTreeSet::from_iter(samples.iter().flat_map(Value::children).map(values::whole));
    assert_eq!(lengths, (2..=5).collect());
    assert_eq!((numbers.first(), numbers.last()), (Some(&-7), Some(&1000)));
    assert!(
        samples
            .iter()
            .any(|list| !list.children().map(values::whole).is_sorted())
    );
}

#[test]
fn texts_are_drawn_from_any_pattern() {
    let domain = stated(
        r#""a+1""#,
        r#"{"pattern": "^(a|bb)[-+*]\\d{1,3}( [^ a-z])*$"}"#,
    );
    let texts = BTreeSet::from_iter(samples(&domain).iter().map(Value::to_word));
    assert!(
        texts.len() > 100 && texts.iter().any(|text| text.starts_with("bb*")),
        "{texts:?}"
    );
}
