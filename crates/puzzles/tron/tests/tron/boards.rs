//! Boards as people save them, through `tron move` and `tron serve`.

use std::fs::File;

use tron::{Board, Cell, Side, Square};

use crate::scratch::{LOPSIDED, Scratch, succeeded};

const MATRIX: [[i8; 6]; 4] = [
    [-3, -3, -3, -3, -3, -3],
    [-3, -1, 1, 0, 0, -3],
    [-3, -2, -2, 2, 0, -3],
    [-3, -3, -3, -3, -3, -3],
];

fn written(
    columns: std::ops::Range<usize>,
    number: fn(i8) -> String,
    comma: &str,
    row_end: &str,
) -> String {
    let row = |row: [i8; 6]| row.map(number)[columns.clone()].join(comma);
    MATRIX.map(row).join(row_end)
}

fn plain(comma: &str, row_end: &str) -> String {
    written(0..6, |number| number.to_string(), comma, row_end)
}

fn block(columns: std::ops::Range<usize>) -> String {
    written(columns, |number| format!("{number:4}"), "", "\n")
}

/// The matrix as Octave saves integers.
fn saved_integers() -> String {
    let numbers = (0..6).flat_map(|column| MATRIX.map(|row| format!("  {}\n", row[column])));
    let numbers: String = numbers.collect();
    format!("# Created by Octave\n# name: b\n# type: int8 matrix\n# ndims: 2\n 4 6\n{numbers}\n\n")
}

#[test]
fn every_notation_gives_the_same_board() {
    let board: Board = plain(" ", "\n").parse().unwrap();
    assert_eq!(board.to_string(), "######\n##1  #\n###2 #\n######\n");
    assert_eq!(
        board.square(Cell::new(2, 1).unwrap()),
        Square::Trail(Side::Opponent)
    );
    let (left, middle, right) = (block(0..3), block(3..5), block(5..6));
    for text in [
        format!("board =\n\n{}\n\n", block(0..6)),
        format!(
            "b =\n\n Columns 1 through 3:\n\n{left}\n\n Columns 4 and 5:\n\n{middle}\n\n Column 6:\n\n{right}\n"
        ),
        format!(
            "  Columns 1 through 3\n{left}\n  Columns 4 through 6\n{}",
            block(3..6)
        ),
        format!("[{}]", plain(" ", ";")),
        format!("ans = int8([{}]); % saved", plain(", ", ";\n ")),
        format!("[{}]", plain(" ...\n", "\n")).replacen(" ...\n", " ", 3),
        format!(
            "# Created by Octave\n# name: b\n# rows: 4\n{}\n\n",
            plain(" ", "\n")
        ),
        written(
            0..6,
            |number| format!(" {:.8e}", -f64::from(-number)),
            "",
            "\n",
        ),
        written(
            0..6,
            |number| format!("\"{number}\"").replace('-', "\u{2212}"),
            ",",
            "\r\n",
        ),
        saved_integers(),
        saved_integers().replace('\n', "\r\n\r\n"),
        format!(
            ">> board\n\nboard =\n\n  4×6 int8 matrix\n\n{}\n\n>> ",
            block(0..6)
        ),
        format!(
            "K>> b = f(1, 2);\nK>>b\nb = 4x6\n{}\nK>> size(b)",
            block(0..6)
        ),
        format!(
            "ans =\n  4×6 single matrix\n  Columns 1 through 3\n{left}\n  Columns 4 through 6\n{}",
            block(3..6)
        ),
        format!("octave:12> disp(b)\n{}\noctave:13> ", block(0..6)),
        format!(">> b = [{}];\n>>", plain(" ", "\n")),
        format!(
            ">>> b\narray([[{}]], dtype=int8)",
            plain(", ", "],\n       [")
        ),
        plain(",", ",\n"),
        plain(";", "\n"),
        plain("\t", "\n\n"),
        serde_json::json!({"board": MATRIX}).to_string(),
        serde_json::to_string_pretty(&MATRIX).unwrap(),
        serde_json::to_string_pretty(&serde_json::json!({"board": MATRIX})).unwrap(),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&board), "{text}");
    }
}

#[test]
fn blanks_outside_the_wall_are_wall() {
    let scratch = Scratch::new();
    for (drawn, walled) in [
        (
            "#######\n#1  2##\n# ###  \n# #    \n###    \n",
            "#######\n#1  2##\n# #####\n# #####\n#######\n",
        ),
        (
            "   ####\n ###2 #\n#1    #\n ##### \n",
            "#######\n####2 #\n#1    #\n#######\n",
        ),
        (
            "### ###\n#1# #2#\n# ### #\n#     #\n#######\n",
            "#######\n#1###2#\n# ### #\n#     #\n#######\n",
        ),
    ] {
        let board: Board = walled.parse().unwrap();
        let header = format!("7 {}\n", board.height());
        let each_row = |change: fn(&str) -> String| drawn.lines().map(change).collect::<String>();
        let trimmed = each_row(|row| format!("{}\n", row.trim_end()));
        let framed = format!(
            "9 {}\n\n{}\n",
            board.height() + 2,
            each_row(|row| format!(" {row} \n"))
        );
        for text in [
            drawn,
            &trimmed,
            &drawn.replace(' ', "."),
            &each_row(|row| format!("\t{row}\r\n")),
            &framed,
        ] {
            assert_eq!(text.parse().as_ref(), Ok(&board), "{text}");
        }
        scratch.write("walled", walled);
        let letter = scratch.stdout("move walled");
        for text in [header.clone() + drawn, header + &trimmed, framed] {
            assert_eq!(scratch.write("map", text).stdout("move map"), letter);
            let map = File::open(scratch.path("map")).unwrap();
            let digit = succeeded(scratch.command("serve").stdin(map).output().unwrap());
            assert_eq!(
                digit,
                format!("{}\n", "NESW".find(letter.trim()).unwrap() + 1)
            );
            let play =
                |map| scratch.summary(&format!("match random straight --pairs 2 --map {map}"));
            assert_eq!(play("map"), play("walled"));
        }
    }
    // Its rows are equally long, so only the stated size shows that their indentation counts.
    let slanted: Board = "6 4\n#####\n#1  #\n # 2##\n #####".parse().unwrap();
    assert_eq!(slanted.head(Side::Opponent), Cell::new(2, 3).unwrap());
    scratch.write("leaky", "#####\n#    \n#####").refuses(
        "match --map leaky",
        "leaky:2:5: row 2, column 5 is on the border",
    );
}

#[test]
fn files_from_any_system_give_the_same_move() {
    let scratch = Scratch::new();
    let utf16 = |text: String| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    for text in [
        plain(",", "\n"),
        LOPSIDED.to_owned(),
        format!("8 5\n{}", LOPSIDED.replace(' ', ".")),
    ] {
        for bytes in [
            format!("\n\n{text}\n\n").into_bytes(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            format!("```text\n{}\n```", text.replace('1', "1\u{200b}")).into_bytes(),
            text.replace('\n', " \t\r  ").into_bytes(),
            utf16(format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        ] {
            assert_eq!(
                scratch
                    .write("board", bytes)
                    .stdout("move board --nodes 50"),
                "E\n"
            );
        }
    }
}

#[test]
fn a_bad_board_is_refused_with_its_place() {
    let scratch = Scratch::new();
    let csv = plain(",", "\n");
    for (text, cause) in [
        (String::new(), "b: there is no board"),
        (csv.replace(",2,", ",2.5,"), "b:3:10: \"2.5\" is not a cell"),
        (
            csv.replace(",2,0", ",2"),
            "b:3:1: this row has 5 cells, but the first has 6",
        ),
        (
            csv.replace(",2,", ",1,"),
            "b:3:10: player 1 has a second head",
        ),
        (
            csv.replace(",2,", ",,"),
            "b:3:11: the field before this one is empty",
        ),
        (
            csv.replace(",2,", ",#N/A,"),
            "b:3:10: \"#N/A\" is not a cell",
        ),
        (csv.replace(",2,", ",0,"), "player 2 has no head"),
        (
            format!(
                "Columns 1 through 3:\n{}\nColumn 6:\n{}",
                block(0..3),
                block(5..6)
            ),
            "b:6:1: column 4",
        ),
        (
            "## ##\n#1 2#\n#####".to_owned(),
            "b:1:3: row 1, column 3 is on the border",
        ),
        (
            "#####\n#1\t2#\n#####".to_owned(),
            "b:2:3: '\\t' is not a cell",
        ),
        (
            format!("5 8\n{LOPSIDED}"),
            "b:1:1: this line promises 5 columns and 8 rows",
        ),
        (format!("{}\n", "#".repeat(65)).repeat(3), "from 3 to 64"),
        (
            "#######\n#1   2\n#     \n#######".to_owned(),
            "b:2:7: row 2, column 7 is on the border",
        ),
        (
            format!("8 6\n{LOPSIDED}"),
            "b:1:1: this line promises 8 columns and 6 rows",
        ),
        (
            format!("4×7 int8 matrix\n{csv}"),
            "b:1:1: this line promises 7 columns and 4 rows",
        ),
        (
            saved_integers().replace("  0\n", ""),
            "b:5:1: this line promises 6 columns and 4 rows, but the board has 21",
        ),
        (
            saved_integers().replace(" 4 6", " 4 3 2"),
            "b:5:1: after `# ndims: 2`",
        ),
        (saved_integers().repeat(2), "b:33:1: a second variable"),
        ("#".repeat(1 << 18) + &"\n#".repeat(1 << 18), "from 3 to 64"),
        ("0 ".repeat(1 << 20), "larger than the limit"),
    ] {
        scratch.write("b", text).refuses("move b", cause);
    }
}

#[test]
fn arbitrary_text_never_panics() {
    let pieces = [
        "-3",
        "1",
        "2",
        "0",
        "#",
        "##",
        " ",
        "\n",
        ";",
        "[",
        "]",
        "=",
        "é",
        "...",
        "Column 1:",
        "Column 2",
        "# ndims: 2\n",
        "0×0",
        ">>",
    ];
    let mut rng = oorandom::Rand32::new(1);
    for _ in 0..20_000 {
        let text: String = (0..rng.rand_range(0..14))
            .map(|_| pieces[rng.rand_range(0..pieces.len() as u32) as usize])
            .collect();
        assert!(text.parse::<Board>().is_err(), "{text}");
    }
}

#[test]
fn serve_answers_each_board_until_its_input_ends() {
    let scratch = Scratch::new();
    let serve = |input: String| {
        let input = File::open(scratch.write("input", input).path("input")).unwrap();
        scratch
            .command("serve --time 0.5")
            .stdin(input)
            .output()
            .unwrap()
    };
    let swapped = LOPSIDED.parse::<Board>().unwrap().swapped();
    assert_eq!(
        succeeded(serve(format!("8 5\n{LOPSIDED}8 5\r\n{swapped}"))),
        "2\n1\n"
    );
    assert_eq!(succeeded(serve(String::new())), "");
    let cut = serve(format!("8 5\n{LOPSIDED}8 6\n{LOPSIDED}"));
    assert!(String::from_utf8_lossy(&cut.stderr).contains(":7:1: the input ends after 5"));
    assert_eq!(cut.status.code(), Some(2));
}
