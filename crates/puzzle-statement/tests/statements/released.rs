//! A program written against release 0.1.0, which uses all that it made public.

use puzzle_statement::{
    Error, Example, Field, MAX_BYTES, Task, Type, Value, Warning, WarningKind, read,
};

const STATEMENT: &str = "\
The Weekly Challenge 901

## Task 2: Halves {#TASK2}

Return the halves in any order.

    Input: @sizes = (1, 4), $unit = 'cm'
    Output: (0.5, 2)

    Input: @sizes = (1..3), $unit = 'm'
    Output: (0.5, 1, 1.5)
";

#[test]
fn a_task_shows_all_its_fields() {
    let tasks: Result<Vec<Task>, Error> = read(STATEMENT);
    let Task {
        number,
        title,
        source,
        text,
        fields,
        output,
        examples,
        any_order,
        tolerance,
        warnings,
        ..
    } = tasks.unwrap().remove(0);
    let list = |item| Type::List(Box::new(item));
    assert_eq!((number, title), (Some(2_u32), Some("Halves".to_owned())));
    assert_eq!(source, "The Weekly Challenge 901, task 2");
    assert!(text.contains("Return the halves in any order.\n"));
    assert_eq!((any_order, tolerance), (true, Some(1e-9_f64)));
    assert_eq!(output, list(Type::Float));

    let field = |Field { name, ty, .. }| (name, ty);
    assert_eq!(
        fields.into_iter().map(field).collect::<Vec<(String, _)>>(),
        [
            ("sizes".into(), list(Type::Int)),
            ("unit".into(), Type::Text)
        ]
    );

    let example = |Example {
                       number,
                       input,
                       answers,
                       ..
                   }| (number, input, answers);
    let sizes = Value::List(vec![Value::Int(1_i128), Value::Int(4)]);
    let halves = Value::List(vec![Value::Float(0.5_f64), Value::Int(2)]);
    assert_eq!(
        examples.into_iter().map(example).collect::<Vec<_>>(),
        [(1_usize, vec![sizes, Value::Text("cm".into())], vec![halves])]
    );

    let warning = |Warning {
                       line,
                       kind,
                       message,
                       ..
                   }| (line, kind, String::is_empty(&message));
    assert_eq!(
        warnings.into_iter().map(warning).collect::<Vec<_>>(),
        [
            (5_usize, WarningKind::Interpreted, false),
            (10, WarningKind::Skipped, false)
        ]
    );
    let several = read("Return any of them.\nInput: $n = 1\nOutput: 1").unwrap();
    assert_eq!(several[0].warnings[0].kind, WarningKind::SeveralAnswers);
}

#[test]
fn values_can_be_matched_whole_and_display_as_json() {
    fn count(value: &Value) -> usize {
        match value {
            Value::Null | Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Text(_) => 1,
            Value::List(items) => items.iter().map(count).sum(),
            Value::Map(entries) => entries.iter().map(|(_, value)| count(value)).sum(),
        }
    }
    let items = vec![
        Value::Null,
        Value::Bool(true),
        Value::Float(2.0),
        Value::Text("\"".into()),
    ];
    let value = Value::Map(vec![("a".to_owned(), Value::List(items))]);
    assert_eq!(count(&value), 4);
    assert_eq!(value.to_string(), r#"{"a": [null, true, 2.0, "\""]}"#);
}

#[test]
fn types_can_be_built_and_searched() {
    let row = Type::Tuple(vec![Type::Bool, Type::WideInt, Type::Char, Type::Any]);
    let rows = Type::Map(Box::new(Type::Optional(Box::new(row))));
    let ty = Type::OneOf(vec![rows, Type::default()]);
    assert!(ty.contains(&Type::Char) && ty.contains(&Type::Int) && !ty.contains(&Type::Text));

    let mut task = Task::default();
    task.output.clone_from(&ty);
    assert_eq!((task.output, task.examples.len()), (ty, 0));
}

#[test]
fn errors_can_be_matched_and_shown() {
    assert_eq!(MAX_BYTES, 4_usize << 20);
    assert_eq!(read(&" ".repeat(MAX_BYTES + 1)), Err(Error::TooLarge));
    assert_eq!(read("%PDF-1.7"), Err(Error::Format("a PDF")));
    let error = read("\nMethod signature: Widget f(int n)").unwrap_err();
    let Error::Signature { line: 2, reason } = error.clone() else {
        panic!("{error}");
    };
    let error: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert!(reason.contains("Widget") && error.to_string().contains(&reason));
}

#[test]
fn the_types_keep_their_traits() {
    fn data<T: Clone + std::fmt::Debug + PartialEq + Send + Sync + 'static>() {}
    fn exact<T: Eq>() {}
    fn small<T: Copy>() {}
    data::<(
        Task,
        Field,
        Example,
        Value,
        Type,
        Warning,
        WarningKind,
        Error,
    )>();
    exact::<(Type, Warning, WarningKind, Error)>();
    small::<WarningKind>();
    assert_eq!(Task::default().clone(), Task::default());
}
