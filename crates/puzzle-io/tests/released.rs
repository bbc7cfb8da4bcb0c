//! Everything that release 0.1.0 made public in `puzzle_kit::input`, as a user's program calls it.

use std::path::PathBuf;

use puzzle_io::input::{self, Error, Line, Lines, MB, Numbers, Position, Reader};

#[test]
fn files_are_read_whole() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let folder = tempfile::tempdir()?;
    let path: PathBuf = folder.path().join("words");
    std::fs::write(&path, "\u{feff} tea\r\n")?;

    let text: String = input::read_text(&path, MB)?;
    assert_eq!((&*text, input::trim(&text)), (" tea\n", "tea"));
    let reader: Reader<'static> = Reader::open(path.as_path(), 1_u64 << 20)?;
    assert_eq!(reader.name(), input::name(&path));
    assert_eq!(reader.into_text()?, text);
    assert!(input::read_text(&path, 3).is_err());
    assert_eq!((input::name("-"), MB), ("standard input".into(), 1 << 20));
    Ok(())
}

#[test]
fn borrowed_sources_are_streamed() -> Result<(), Error> {
    let text = String::from("1, 2\n3");
    let mut lines: Lines<'_> = Lines::new(Reader::new("list", text.as_bytes(), MB), 80);
    let first: Line<'_> = lines.next_line()?.unwrap();
    let Line {
        number, text: line, ..
    } = first;
    assert_eq!((number, line), (1_usize, "1, 2"));
    assert!(format!("{first:?}").contains("1, 2"));

    let mut numbers: Numbers<'_> = Numbers::new(Reader::new(text.clone(), text.as_bytes(), MB));
    let mut all: Vec<i64> = Vec::new();
    while let Some(batch) = numbers.next_batch()? {
        all.extend_from_slice(batch);
    }
    assert_eq!(all, [1, 2, 3]);
    Ok(())
}

#[test]
fn errors_are_built_with_a_place() {
    const SECOND: Position = Position::line_start(2);
    assert_eq!(Position::START.after("tea\n"), SECOND);
    let place = Position { line: 2, column: 3 };
    assert_eq!(SECOND.after("é!"), place);

    let error = Error::new("words", 'x');
    assert_eq!(error.to_string(), "words: x");
    assert_ne!(error.clone().at(place), error);
    assert_eq!(error.at(place).to_string(), "words:2:3: x");
}
