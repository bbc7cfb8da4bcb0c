//! The page by keyboard.

use serde_json::json;

use super::{LONG_GAMES, MATCH, Tab, page_of};

#[test]
#[ignore = "needs chromium"]
fn the_list_is_one_stop_with_arrows_inside_it() {
    let scratch = page_of(MATCH);
    let mut tab = Tab::open(&scratch, "");
    tab.click("h1");
    let stops = [(); 6].map(|()| {
        tab.press(&["Tab"]);
        tab.eval("document.activeElement.id || document.activeElement.name")
    });
    assert_eq!(stops, ["bot", "filter", "games", "board", "back", "play"]);

    tab.focus("#games");
    for (key, game) in [
        ("ArrowDown", 2),
        ("PageDown", 12),
        ("End", 100),
        ("ArrowUp", 99),
        ("Home", 1),
    ] {
        tab.press(&[key]);
        assert_eq!(tab.position().0, game, "{key}");
        let row = tab.eval(
            "const list = find('#games'), row = find('[aria-selected=true]');
            const [outer, inner] = [list, row].map((node) => node.getBoundingClientRect());
            [row.id, list.getAttribute('aria-activedescendant'),
                inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1]",
        );
        let id = format!("game-{game}");
        assert_eq!(row, json!([id, id, true]));
    }
}

#[test]
#[ignore = "needs chromium"]
fn shortcuts_step_play_shade_and_filter() {
    let scratch = page_of(MATCH);
    let mut tab = Tab::open(&scratch, "");
    tab.press(&["Home", "ArrowRight", "Shift+ArrowRight", "ArrowLeft"]);
    assert_eq!(tab.position(), (1, 10));

    let shaded = tab.eval("find('#board').toDataURL()");
    tab.press(&["t"]);
    assert_ne!(tab.eval("find('#board').toDataURL()"), shaded);

    tab.press(&[" "]);
    tab.wait_for("find('#play').ariaLabel === 'Play'");
    let played_out = tab.position();
    tab.press(&["Home", "End"]);
    assert_eq!(tab.position(), played_out);

    let summary = scratch.summary(MATCH);
    tab.press(&["l", "n", "n", "p"]);
    assert_eq!(tab.listed().len(), summary["losses"]);
    assert_eq!(tab.position().0, summary["first_losses"][1]);
}

#[test]
#[ignore = "needs chromium"]
fn shortcuts_leave_the_keys_of_controls_and_of_the_browser() {
    let scratch = page_of(LONG_GAMES);
    let mut tab = Tab::open(&scratch, "#game=3&turn=5");
    tab.eval(
        "window.taken = [];
        addEventListener('keydown', (event) => event.defaultPrevented && taken.push(event.key))",
    );
    tab.press(&["Ctrl+c", "Meta+l", "Alt+t", "Ctrl+ArrowRight", "Shift+ "]);

    tab.focus("#forward");
    tab.press(&[" "]);
    tab.focus("#scrub");
    tab.press(&["ArrowUp", "ArrowRight"]);
    tab.focus("#overlay");
    tab.press(&[" "]);
    tab.focus("#speed");
    tab.press(&["ArrowDown", "n"]);
    tab.click("#copy");
    tab.focus("#matrix");
    tab.press(&["Home", "ArrowRight", "ArrowDown", "l"]);
    assert_eq!(tab.position(), (3, 8));
    let controls = tab.eval("[find('#overlay').checked, find('#speed').value]");
    assert_eq!(controls, json!([false, "240"]));

    tab.focus("#filters :checked");
    tab.press(&["ArrowRight"]);
    assert_eq!(tab.eval("find('#filters :checked').value"), "losses");

    tab.click("h1");
    tab.press(&["ArrowDown", "PageDown", " ", "Home", "End"]);
    tab.wait_for("scrollY > 0");
    assert_eq!(tab.eval("taken"), json!([]));
}

/// The page notes a click in a timer, and timers fire in order.
const AFTER_THE_CLICK: &str = "new Promise((wake) => setTimeout(wake))";

#[test]
#[ignore = "needs chromium"]
fn a_control_that_was_clicked_leaves_the_arrows_and_space_to_the_game() {
    let scratch = page_of(MATCH);
    let mut tab = Tab::open(&scratch, "");
    for control in [
        "#filters [value=losses]",
        "#scrub",
        "#next",
        "#overlay",
        "#speed",
    ] {
        tab.click(control);
        if control == "#speed" {
            tab.press(&["Escape"]);
        }
        tab.eval(AFTER_THE_CLICK);
        let (game, turn) = tab.position();
        tab.press(&["ArrowLeft"]);
        assert_eq!(tab.position(), (game, turn - 1), "{control}");
    }
    tab.eval("find('#speed').value = 10");
    tab.click("#next");
    tab.eval(AFTER_THE_CLICK);
    let (game, _) = tab.position();
    tab.press(&[" "]);
    assert_eq!(
        (tab.eval("find('#play').ariaLabel"), tab.position().0),
        (json!("Pause"), game)
    );
}

#[test]
#[ignore = "needs chromium"]
fn c_copies_the_view_of_the_chosen_bot() {
    let scratch = page_of("tournament straight spiral-ccw --pairs 1");
    let mut tab = Tab::open(&scratch, "#game=1&turn=3&bot=B");
    tab.press(&["c"]);
    let copied = tab.text("#matrix");
    tab.click("#copy-other");
    assert_eq!(tab.text("#matrix"), copied);
}

#[test]
#[ignore = "needs chromium"]
fn go_to_waits_for_enter_keeps_the_turn_and_gives_the_keys_back() {
    let scratch = page_of(MATCH);
    let mut tab = Tab::open(&scratch, "#game=7&turn=5");
    tab.click("#go");
    tab.press(&["ArrowUp", "7"]);
    assert_eq!(tab.position(), (7, 5));
    tab.press(&["Enter", "ArrowRight"]);
    assert_eq!(tab.position(), (7, 6));

    tab.click("#go");
    tab.press(&["9", "9", "9", "Enter"]);
    assert!(tab.text("#notice").contains("not hold game 999"));
    tab.press(&["p"]);
    assert_eq!((tab.position().0, tab.text("#go")), (100, String::new()));
}
