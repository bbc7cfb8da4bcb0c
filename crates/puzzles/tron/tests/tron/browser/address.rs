//! The address is the state.

use super::{LONG_GAMES, MATCH, Tab, page_of};

fn fragment(tab: &mut Tab) -> String {
    tab.eval("location.hash").as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs chromium"]
fn a_copied_link_shows_the_same_game_turn_and_filter() {
    let scratch = page_of("tournament spiral-ccw straight fixed-ccw --starts symmetric --pairs 9");
    let mut tab = Tab::open(&scratch, "#game=3&turn=20");
    tab.press(&["ArrowRight"]);
    assert_eq!(fragment(&mut tab), "#game=3&turn=21");

    tab.focus("#bot");
    tab.press(&["ArrowDown"]);
    tab.filter("ties");
    tab.click("#next");
    tab.click("#back");
    let (position, listed) = (tab.position(), tab.listed());
    let (game, turn) = position;
    let address = format!("#game={game}&turn={turn}&filter=ties&bot=B");
    assert_eq!(fragment(&mut tab), address);

    tab.click("#copy-link");
    tab.wait_for("find('#link-copied').textContent === 'Copied the link'");
    let link = tab.eval("navigator.clipboard.readText()");
    assert_eq!(link, tab.eval("location.href"));
    tab.load(&address);
    assert_eq!((tab.position(), tab.listed()), (position, listed));
}

#[test]
#[ignore = "needs chromium"]
fn a_link_that_the_clipboard_refuses_is_left_selected() {
    let scratch = page_of(MATCH);
    let mut tab = Tab::open(&scratch, "#game=3&turn=2");
    tab.eval("navigator.clipboard.writeText = () => Promise.reject()");
    tab.click("#copy-link");
    let selected = tab.eval("getSelection().toString()");
    assert_eq!(selected, tab.eval("location.href"));
}

#[test]
#[ignore = "needs chromium"]
fn back_returns_to_the_game_before_at_the_turn_where_it_was_left() {
    let scratch = page_of(LONG_GAMES);
    let mut tab = Tab::open(&scratch, "#game=3&turn=20");
    // More steps than a browser lets a page write to its address in a row.
    tab.eval("for (let step = 0; step < 300; step++) find('#forward').click()");
    tab.press(&["n", "Home", "ArrowRight"]);
    tab.wait_for("location.hash === '#game=4&turn=1'");
    tab.eval("history.back()");
    tab.wait_for("find('#game').textContent === 'Game 3'");
    assert_eq!(tab.position(), (3, 320));
    tab.eval("history.forward()");
    tab.wait_for("find('#game').textContent === 'Game 4'");
    assert_eq!(tab.position(), (4, 1));
}

#[test]
#[ignore = "needs chromium"]
fn the_address_follows_playback_and_is_exact_at_a_pause() {
    let scratch = page_of(LONG_GAMES);
    let mut tab = Tab::open(&scratch, "#game=1&turn=0");
    tab.eval("find('#speed').value = 10");
    tab.press(&[" "]);
    tab.wait_for("Number(location.hash.split('turn=')[1]) > 15");
    tab.press(&[" "]);
    let (_, turn) = tab.position();
    // Timers fire in order, so a clock that still ticked every 16 ms would come before this one.
    tab.eval("find('#speed').value = 240; new Promise((wake) => setTimeout(wake, 20))");
    assert_eq!(tab.position(), (1, turn));
    assert_eq!(fragment(&mut tab), format!("#game=1&turn={turn}"));
}

#[test]
#[ignore = "needs chromium"]
fn a_game_that_the_page_does_not_hold_is_said_to_be_missing() {
    let scratch = page_of(MATCH);
    let mut tab = Tab::open(&scratch, "");
    for game in ["7777", "0", "-1", "<img>"] {
        tab.load(&format!("#game={game}"));
        let notice = tab.text("#notice");
        assert!(
            notice.contains(&format!("not hold game {game}:")),
            "{notice}"
        );
        assert_eq!([tab.text("#turn"), tab.text("#verdict")], ["", ""]);
        tab.click("#next");
        assert_eq!((tab.position().0, tab.text("#notice")), (1, String::new()));
    }
    tab.load("#game=2&turn=soon&filter=constructor&bot=Z");
    assert_eq!((tab.position().0, tab.listed().len()), (2, 100));
}

#[test]
#[ignore = "needs chromium"]
fn what_the_address_asks_for_in_vain_is_said() {
    let scratch = page_of(MATCH);
    let mut tab = Tab::open(&scratch, "#game=2&turn=5");
    assert_eq!(tab.text("#problem"), "");
    for part in [
        "turn=-5",
        "turn=abc",
        "turn=2.5",
        "turn=9999",
        "bot=Z",
        "filter=best",
    ] {
        tab.load(&format!("#game=2&{part}"));
        let (problem, last) = (tab.text("#problem"), tab.position().1);
        let part = part.replace('=', " ");
        assert_eq!(
            problem,
            format!("There is no {part}. This is turn {last} of {last}.")
        );
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_match_can_be_seen_from_its_second_bot() {
    let scratch = page_of(MATCH);
    let mut tab = Tab::open(&scratch, "#filter=losses&bot=B");
    assert_eq!(tab.listed().len(), scratch.summary(MATCH)["wins"]);
    tab.press(&["c"]);
    tab.wait_for(r#"find('#copied').textContent === "Copied B's view""#);
    tab.click("#copy");
    tab.wait_for(r#"find('#copied').textContent === "Copied A's view""#);
}
