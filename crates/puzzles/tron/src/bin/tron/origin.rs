//! The commands that a replay page gives for the games that it lacks. Each is in two parts, between
//! which the page puts its own options.

use std::path::Path;

/// The options that choose games or outputs.
const CHOICES: [&str; 8] = [
    "--html", "--svg", "--format", "--shard", "--game", "--turn", "--seat", "--as",
];

/// The running command without its [`CHOICES`]. The second part is `--` and what follows it, since
/// no option can stand there.
pub fn this_command() -> [String; 2] {
    let words = std::env::args_os().skip(1);
    let mut words = words
        .map(|word| word.to_string_lossy().into_owned())
        .peekable();
    let mut kept = vec!["tron".to_owned()];
    while let Some(word) = words.next_if(|word| word != "--") {
        match word.split_once('=') {
            Some((name, _)) if CHOICES.contains(&name) => {}
            None if CHOICES.contains(&&*word) => {
                words.next_if(|value| value == "-" || !value.starts_with('-'));
            }
            _ => kept.push(word),
        }
    }
    [for_a_shell(&kept), for_a_shell(&words.collect::<Vec<_>>())]
}

/// The command that reads the games from this log.
pub fn report_command(log: &Path) -> [String; 2] {
    // With `./` before it, a name that starts with `-` is no option.
    let log = Path::new(".").join(log).to_string_lossy().into_owned();
    [
        format!("tron report {}", for_a_shell(&[log])),
        String::new(),
    ]
}

fn for_a_shell(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).expect("an argument holds no NUL")
}
