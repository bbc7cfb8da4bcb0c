//! The page and the drawing, as files. `browser` tests what the page does.

use crate::scratch::Scratch;

/// A bot whose name and standard error are markup.
pub const MARKUP_BOT: &str =
    r#""cmd:sh -c 'echo $0 >&2' '</script><img src=x onerror=alert(1)>&'""#;

#[test]
fn a_page_of_100_long_games_is_small_and_stands_alone() {
    let scratch = Scratch::new();
    scratch.stdout("match fixed:WSEN fixed:ENWS --starts symmetric --html page");
    let page = scratch.read("page");
    assert_eq!(page.matches("\"verdict\":").count(), 100);
    assert!(page.len() < 500_000);
    assert!(
        !["src=", "href=", "url(", "http:", "https:"]
            .iter()
            .any(|link| page.contains(link))
    );
}

#[test]
fn names_and_output_stay_text() {
    let scratch = Scratch::new();
    scratch.stdout(&format!("match {MARKUP_BOT} random --pairs 1 --html page"));
    assert!(scratch.read("page").contains(r"\u003cimg") && !scratch.read("page").contains("<img"));
    let drawing = scratch.stdout("match 'cmd:true </text>&' random --pairs 1 --svg");
    assert!(drawing.contains("cmd:true &lt;/text&gt;&amp;"), "{drawing}");
    let summary = scratch.stdout(r#"match "cmd:sh -c 'printf \"\033[2J\" >&2'" random --pairs 1"#);
    assert!(
        summary.contains(r"| \u{1b}[2J") && !summary.contains('\x1b'),
        "{summary}"
    );
}

#[test]
fn the_drawing_follows_the_trail() {
    let scratch = Scratch::new();
    scratch.write("map", "######\n#1  ##\n### ##\n######\n#2   #\n######");
    scratch.stdout("match straight straight --map map --log log");
    scratch.stdout("report log --game 2 --svg drawing");
    let drawing = scratch.read("drawing");
    assert!(drawing.contains(r#"points="1 1 3 1 3 2""#), "{drawing}");
    assert!(drawing.contains("<title>Game 2, 4 turns. Tie: they ran out of room together</title>"));
}
