//! What the page says of the bots and their games.

use serde_json::json;
use tron::{Board, Side};

use super::{MATCH, QUITTER, Tab, page_of};
use crate::replays::MARKUP_BOT;
use crate::scratch::Scratch;

#[test]
#[ignore = "needs chromium"]
fn the_matrices_and_the_territories_are_those_of_the_position() {
    let scratch = page_of(MATCH);
    let mut tab = Tab::open(&scratch, "#game=2&turn=7");
    let [board, other]: [Board; 2] = ["#copy", "#copy-other"].map(|button| {
        tab.click(button);
        tab.text("#matrix").parse().unwrap()
    });
    assert_eq!(board.swapped(), other);
    assert_eq!((board.width(), board.height()), (40, 30));
    assert_eq!(board.to_string().matches(' ').count(), 38 * 28 - 2 * 8);
    assert_ne!(board.head(Side::Me), other.head(Side::Me));
    assert_eq!(
        tab.eval("all('#sides b').map((size) => Number(size.textContent))"),
        json!(board.territories().map(|cells| cells.len()))
    );
    assert!(tab.text("h2:has(+ #sides)").starts_with("TERRITORY"));
}

#[test]
#[ignore = "needs chromium"]
fn markup_in_a_tournament_is_shown_as_text() {
    let scratch = page_of(&format!(
        "tournament {MARKUP_BOT} random straight --pairs 1"
    ));
    let mut tab = Tab::open(&scratch, "");
    let markup = "</script><img src=x onerror=alert(1)>&";
    assert_eq!(tab.text("#forfeits pre").trim(), markup);
    assert!(tab.text("#names").contains(markup));
    assert_eq!(tab.eval("document.images.length"), 0);
    assert_eq!(tab.eval("all('#summary table').length"), 3);
    tab.filter("losses");
    assert_eq!(tab.listed().len(), 4);
}

#[test]
#[ignore = "needs chromium"]
fn the_page_gives_no_verdict_on_a_bot_that_never_moved() {
    let scratch = page_of("match straight cmd:true --pairs 1");
    let header = Tab::open(&scratch, "").text("header");
    assert!(
        header.starts_with("B (cmd:true) never made a move") && !header.contains("passed"),
        "{header}"
    );
}

#[test]
#[ignore = "needs chromium"]
fn long_names_are_told_apart_by_their_letters() {
    let [new, old] = ["new", "old"].map(|name| {
        format!("'cmd:sh quitter projects/tron/bots/{name}.py --depth 12 --quiet --no-book'")
    });
    let scratch = page_of(&format!("tournament {new} {old} --size 9 --pairs 1"));
    let mut tab = Tab::open(&scratch, "");
    for place in ["#figures", "#sides", "#summary table"] {
        let text = tab.text(place);
        assert!(
            text.contains("A · cmd:") && text.contains("B · cmd:"),
            "{text}"
        );
    }
    let names = tab.text("#names");
    assert!(
        names.contains("new.py") && names.contains("old.py"),
        "{names}"
    );
}

#[test]
#[ignore = "needs chromium"]
fn a_forfeit_shows_the_summarys_turn_and_the_end_of_standard_error() {
    let scratch = Scratch::new();
    scratch.write("map", "#######\n#1    #\n#######\n#2    #\n#######");
    scratch.write("quitter", QUITTER);
    let summary = scratch.stdout(
        "match 'cmd:sh quitter' straight --map map --pairs 1 --move-limit 60000 --html page.html",
    );
    assert!(summary.contains("game 2 on turn 2:"), "{summary}");
    let mut tab = Tab::open(&scratch, "#game=9");
    tab.click("#game-2");
    assert_eq!(tab.position(), (2, 2));
    assert!(tab.text("#game-2").ends_with("forfeit, turn 2"));
    assert!(tab.text("#forfeits").contains("game 2 on turn 2:"));
    let details = tab.text("#details");
    assert!(details.find("on turn 2:") < details.find("Walled apart"));
    assert!(!details.contains("opinion"), "{details}");
    let is_at_end = "const { scrollTop, scrollHeight, clientHeight } = find('#forfeits pre');
        scrollTop > 0 && scrollHeight - scrollTop - clientHeight < 1";
    assert_eq!(tab.eval(is_at_end), true);
}

#[test]
#[ignore = "needs chromium"]
fn one_turn_is_singular_and_an_empty_filter_says_so() {
    let scratch = Scratch::new();
    scratch.write("map", "#####\n#1 2#\n#####");
    scratch.stdout("match random random --map map --pairs 1 --html page.html");
    let mut tab = Tab::open(&scratch, "");
    assert!(tab.text("#game-1").ends_with("1 turn"));
    tab.filter("wins");
    for place in ["#no-games", "#notice"] {
        assert_eq!(tab.text(place), "No games to show: A has no wins.");
    }
    tab.filter("ties");
    assert_eq!((tab.text("#no-games"), tab.position()), ("".into(), (1, 1)));
}

#[test]
#[ignore = "needs chromium"]
fn a_start_is_unwinnable_only_for_the_bot_that_cannot_win_it() {
    let scratch = Scratch::new();
    scratch.write("map", "#######\n#1 ####\n#######\n#2    #\n#######");
    scratch.stdout("tournament random straight --map map --pairs 1 --html page.html");
    let mut tab = Tab::open(&scratch, "#game=1");
    assert!(tab.text("#game-1").contains("unwinnable"));
    assert!(!tab.text("#game-2").contains("unwinnable"));
    tab.load("#game=1&bot=B");
    assert!(!tab.text("#game-1").contains("unwinnable"));
    assert_eq!(tab.text("#unwinnable"), "This start is unwinnable for A.");
}

#[test]
#[ignore = "needs chromium"]
fn a_full_page_has_losses_of_each_bot_and_says_how_to_get_the_rest() {
    let scratch = Scratch::new();
    let tournament = "tournament straight random spiral-ccw fixed-ccw --size 9 --pairs 1500";
    scratch.stdout(&format!("{tournament} --log log --html page.html"));
    let mut tab = Tab::open(&scratch, "");
    let (held, note) = (tab.listed(), tab.text("#left-out"));
    assert!(note.contains("holds 5,000 of the 18,000 games"), "{note}");
    for bot in ["A", "B", "C", "D"] {
        tab.load(&format!("#filter=losses&bot={bot}"));
        assert_eq!(tab.listed().len(), 1250);
        assert!(note.contains(&format!("losses of {bot}")), "{note}");
    }

    let follow = |advice: String, page: &str| {
        scratch.stdout(advice.strip_prefix("tron ").unwrap());
        scratch.write("page.html", scratch.read(page));
    };
    let shard = tab.text("#left-out code:last-of-type").replace('K', "1");
    for command in [
        &format!("{tournament} --shard=2/2 --svg drawing --html page.html"),
        "report log --html page.html",
        "report --html page.html -- log",
    ] {
        scratch.stdout(command);
        let game = (1..)
            .find(|game| !held.contains(game) && (game - 1) / 2 % 2 == 0)
            .unwrap();
        tab.load(&format!("#game={game}"));
        follow(tab.text("#notice code"), &format!("game-{game}.html"));
        tab.load("");
        assert_eq!(tab.position().0, game);
    }

    follow(shard, "page-1.html");
    tab.load("");
    assert_eq!(
        (tab.listed().len(), tab.text("#left-out")),
        (4500, "".into())
    );
}

#[test]
#[ignore = "needs chromium"]
fn causes_are_filters_and_a_game_can_be_had_by_its_number() {
    let scratch = page_of(MATCH);
    let mut tab = Tab::open(&scratch, "#game=3&turn=9999");
    assert!(tab.text("#problem").contains("no turn 9999"));
    let causes = &scratch.summary(MATCH)["causes"][0];
    tab.filter("smaller_room");
    assert_eq!(tab.listed().len(), causes["losses"]["smaller_room"]);
    assert!(tab.text("#remarks").contains("Walled apart at turn"));
    assert_eq!(tab.text("#problem"), "");
    tab.focus("#go");
    tab.eval("find('#go').value = 77; find('#go').dispatchEvent(new Event('change'))");
    assert_eq!(tab.position().0, 77);

    let scratch = page_of("tournament straight random 'cmd:sh quitter' --pairs 1");
    let mut tab = Tab::open(&scratch, "#filter=forfeit");
    assert_eq!(tab.listed(), [3, 4]);
}

#[test]
#[ignore = "needs chromium"]
fn the_plot_counts_every_cell_and_a_test_has_no_game_past_its_end() {
    let scratch = page_of("match straight spiral-ccw --size 21 --starts symmetric --pairs 1");
    let sum = "const { shares } = new Replay(field, games[0]); shares[0][0] + shares[0][1]";
    assert_eq!(Tab::open(&scratch, "").eval(sum), 19 * 19 - 2);

    let scratch = page_of("match straight random --size 10 --sprt -100,100");
    let mut tab = Tab::open(&scratch, "#game=9000");
    let last = format!("numbered from 1 to {}.", tab.listed().len());
    assert!(tab.text("#notice").ends_with(&last));
}

#[test]
#[ignore = "needs chromium"]
fn a_page_of_one_game_has_no_verdict_and_says_if_the_game_is_new() {
    let clocked = "match engine:time=0.1 random --size 10 --pairs 2";
    let scratch = page_of(&format!("{clocked} --shard 1/2"));
    let mut tab = Tab::open(&scratch, "#game=3");
    assert!(tab.text("#notice").contains("anew from the same start"));
    tab.run_advice(&scratch, "#notice code");
    scratch.write("page.html", scratch.read("game-3.html"));
    tab.load("");
    let page = tab.text("body");
    assert!(
        page.contains("new game from the same start") && page.contains("no verdict"),
        "{page}"
    );
    for verdict in ["Points", "%", "passed", "failed", "Elo"] {
        assert!(!page.contains(verdict), "{verdict} in {page}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_missing_game_is_taken_from_the_log_even_after_its_bot_is_gone() {
    let command = "match 'cmd:sh quitter' random --size 10 --pairs 2 --log=-log";
    let scratch = page_of(command);
    scratch.stdout(&format!(
        "{command} --move-limit 60000 --game 1 --html page.html"
    ));
    std::fs::remove_file(scratch.path("quitter")).unwrap();
    let mut tab = Tab::open(&scratch, "#game=3");
    assert!(!tab.text("body").contains("same start"));
    let shown = tab.run_advice(&scratch, "#notice code");
    assert_eq!(shown, scratch.stdout("report ./-log --game 3"));
}

#[test]
#[ignore = "needs chromium"]
fn a_loss_without_the_engines_opinion_gives_the_command_for_it() {
    let scratch = page_of("match random straight --size 10 --pairs 20");
    let mut tab = Tab::open(&scratch, "#filter=losses");
    let losses = tab.listed();
    assert!(tab.text("#remarks").contains("In the engine's opinion"));
    tab.load(&format!("#game={}", losses[20]));
    assert!(
        tab.text("#remarks")
            .contains("For the engine's opinion of this game, run")
    );
    let shown = tab.run_advice(&scratch, "#remarks code");
    assert!(shown.contains("In the engine's opinion"), "{shown}");
}
