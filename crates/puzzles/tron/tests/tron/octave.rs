//! Cody functions as bots, and our bot as a Cody function, in real GNU Octave.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::scratch::{BOTS, LOPSIDED, Scratch, TRON, succeeded, wait_until};

/// `fixed-ccw` as a Cody player would write it, with bad habits.
const HOST: &str = "function move = host(board)
  here = find(board == 1)
  disp('N'); system('echo N'); fclose('all');
  move = first_free(board(here + [-rows(board), 1, rows(board), -1]));
function move = first_free(cells)
  letters = 'WSENW';
  move = letters(find([cells == 0, true], 1));
";

fn moves(scratch: &Scratch, bot: &str, options: &str) -> Vec<Value> {
    let mut command = scratch
        .write("log", "")
        .command(&format!("match {bot} straight {options} --log log"));
    succeeded(
        command
            .env("TRON", TRON)
            .env("OCTAVE_PATH", BOTS)
            .output()
            .unwrap(),
    );
    scratch
        .games(&["log"])
        .iter()
        .map(|game| game["moves"].clone())
        .collect()
}

fn evaluate(scratch: &Scratch, code: &str) -> String {
    let mut octave = Command::new("octave-cli");
    octave.args([
        "--quiet",
        "--norc",
        "--no-history",
        "--path",
        BOTS,
        "--eval",
        code,
    ]);
    succeeded(
        octave
            .env("TRON", TRON)
            .current_dir(scratch.path(""))
            .output()
            .expect("octave-cli is needed"),
    )
}

#[test]
#[ignore = "needs octave-cli"]
fn a_function_plays_whatever_it_prints_and_however_its_file_is_named() {
    let scratch = Scratch::new();
    scratch.write("map", LOPSIDED);
    for file in ["host.m", "my-bot.m", "max.m", "it's.txt"] {
        // Each of these makes Octave look for the function's file again.
        scratch.write(
            file,
            HOST.replace("disp('N');", "disp('N'); cd('.'); rehash(); clear('-f');"),
        );
        let bot = format!("\"octave:{file}\"");
        assert_eq!(
            moves(&scratch, &bot, "--map map --pairs 1"),
            [json!(["EE", "NN"]), json!(["NW", "EE"])]
        );
        assert_eq!(
            moves(&scratch, &bot, "--pairs 1"),
            moves(&scratch, "fixed-ccw", "--pairs 1")
        );
        std::fs::remove_file(scratch.path(file)).unwrap();
    }
}

#[test]
#[ignore = "needs octave-cli"]
fn random_functions_follow_the_seed() {
    let scratch = Scratch::new();
    scratch.write(
        "chance.m",
        HOST.replace(
            "find([cells == 0, true], 1)",
            "nthargout(2, @max, (cells == 0) + rand(1, 4))",
        ),
    );
    let play = || moves(&scratch, "octave:chance.m", "--pairs 2");
    assert_eq!(play(), play());
}

#[test]
#[ignore = "needs octave-cli"]
fn errors_forfeit_but_what_octave_lacks_stops_the_match() {
    let scratch = Scratch::new();
    let write = |body| scratch.write("bot.m", format!("function move = bot(board)\n{body}\nend"));
    for (body, reason) in [
        ("move = board(0);", "raised an error: board(0): subscripts"),
        ("move = 'north';", "returned 'north'"),
        ("move = 78;", "returned a 1x1 double"),
        ("disp('N');", "raised an error"),
        (
            "if false, [a, b] = size(board); end, move = a;",
            "'a' undefined",
        ),
        ("while true, end", "ran out of time"),
    ] {
        let summary = write(body).summary("match octave:bot.m --game 1 --move-limit 3000");
        let forfeit = &summary["first_forfeits"][0];
        assert!(
            forfeit["reason"].as_str().unwrap().contains(reason),
            "{forfeit}"
        );
    }
    write("move = bwdist(board);").refuses("match octave:bot.m", "bwdist");
    write("move = (;").refuses("match octave:bot.m", "parse error");
    assert!(!scratch.path("octave-workspace").exists());
}

#[test]
#[ignore = "needs octave-cli"]
fn tron_m_plays_as_the_engine() {
    let scratch = Scratch::new();
    scratch.write(
        "ours.m",
        "function move = ours(board)\n  move = tron(board, '--nodes', '100');\nend",
    );
    let options = "--size 15x9 --pairs 2";
    assert_eq!(
        moves(&scratch, "octave:ours.m", options),
        moves(&scratch, "engine:nodes=100", options)
    );
    let two_games = "b = -3 * ones(4, 6); b(2, 2:3) = [1 0]; b(2:3, 5) = [0; 2];
        disp(tron(b)); b([6 19]) = [2 1]; disp(tron(b)); tron();";
    assert_eq!(evaluate(&scratch, two_games), "E\nN\n");
}

#[test]
#[ignore = "needs octave-cli"]
fn matrices_are_read_as_octave_writes_them() {
    let scratch = Scratch::new();
    let code = "b = -3 * ones(50); b(2:49, 2:49) = -0; b(2, 2:4) = [-1 1 0]; b(3, 3) = -2; b(49, 41) = 2;
        save -ascii ascii b; save text b; csvwrite('csv', b);
        for type = {'int8', 'int32', 'single'}, c = cast(b, type{1}); save(type{1}, 'c'); end
        for each = {'disp', 'shown', 'mat2str', 'json'; disp(b), evalc('b'), mat2str(b), jsonencode(b)}
          file = fopen(each{1}, 'w'); fputs(file, each{2}); fclose(file);
        end";
    evaluate(&scratch, code);
    let board: tron::Board = scratch.read("csv").parse().unwrap();
    assert_eq!(
        board.head(tron::Side::Opponent).to_string(),
        "row 49, column 41"
    );
    for file in [
        "ascii", "text", "disp", "shown", "mat2str", "json", "int8", "int32", "single",
    ] {
        assert_eq!(scratch.read(file).parse().as_ref(), Ok(&board), "{file}");
        assert_eq!(scratch.stdout(&format!("move {file}")), "E\n");
    }
}

#[test]
#[ignore = "needs octave-cli"]
fn no_signal_leaves_the_temporary_folder_behind() {
    for signal in ["INT", "TERM", "HUP", "KILL"] {
        let scratch = Scratch::new();
        let bot = "function move = bot(board)\n  mkdir('playing'); pause(600);\nend";
        std::fs::create_dir(scratch.write("my-bot.m", bot).path("temp")).unwrap();
        // Under `nohup`, `tron` would inherit the order to ignore a hang-up.
        let mut command = Command::new("perl");
        command.args([
            "-e",
            "$SIG{HUP} = 'DEFAULT'; exec @ARGV",
            crate::scratch::TRON,
        ]);
        command.args("match octave:my-bot.m --jobs 1 --move-limit 600000".split(' '));
        command.current_dir(scratch.path(""));
        command.env("TMPDIR", scratch.path("temp")).process_group(0);
        let mut tron = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| scratch.path("playing").exists());
        let is_clean = || scratch.path("temp").read_dir().unwrap().next().is_none();
        let kill = format!("kill -s {signal} -- -{}", tron.id());
        succeeded(Command::new("sh").args(["-c", &kill]).output().unwrap());
        tron.wait().unwrap();
        assert!(is_clean(), "{signal}");
    }
}

#[test]
#[ignore = "needs octave-cli"]
fn a_function_has_the_first_moves_extra_time_and_its_helpers_are_watched() {
    let scratch = Scratch::new();
    scratch.write(
        "bot.m",
        "function move = bot(board)\n  move = ponder();\nend",
    );
    scratch.write("ponder.m", "function move = ponder()\n  pause(600);\nend");
    let command = "match octave:bot.m --game 1 --move-limit 50 --log log";
    let text = scratch.stdout(command);
    assert!(text.contains("no move in 2050 ms"), "{text}");
    scratch.write("ponder.m", "function move = ponder()\n  move = 'N';\nend");
    scratch.refuses(command, "ponder.m changed");
}

#[test]
#[ignore = "needs octave-cli"]
fn tron_m_sends_matlab_the_trails() {
    let scratch = Scratch::new();
    let source = std::fs::read_to_string(format!("{BOTS}/tron.m")).unwrap();
    let in_matlab = source.replace("OCTAVE_VERSION", "NOT_IN_MATLAB");
    scratch.write("ours.m", in_matlab.replacen("= tron(", "= ours(", 1));
    let options = "--size 16 --pairs 2";
    let played = moves(&scratch, "octave:ours.m", options);
    assert_eq!(played, moves(&scratch, "engine:forgetful", options));
    let code = "setenv('TRON', './spy'); b = -3 * ones(4, 6); b(2, 2:4) = [-1 1 0]; b(3, 4:5) = [2 -2]; disp(ours(int8(b)))";
    scratch.write("spy", "#!/bin/sh\ncat \"$2\"");
    std::fs::set_permissions(
        scratch.path("spy"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    assert!(evaluate(&scratch, code).contains(";-3 -1 1 0 -3 -3;-3 -3 -3 2 -2 -3;"));
}
