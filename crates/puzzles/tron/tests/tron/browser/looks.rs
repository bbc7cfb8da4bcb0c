//! The layout and the colours.

use serde_json::json;

use super::{Tab, page_of};
use crate::scratch::Scratch;

const LONG_BOT: &str = "'cmd:sh quitter a_long_name_with_no_place_at_which_a_line_may_break'";

/// Those of the board, the plot, the controls and the turn that are not wholly on the screen.
const OUT_OF_VIEW: &str = "
    all('#board, #plot, #go, #turn, #game, #player button, #scrub, #speed').filter((node) => {
        const { left, top, right, bottom, width } = node.getBoundingClientRect();
        return !width || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    }).map((node) => node.id)";

#[test]
#[ignore = "needs chromium"]
fn the_board_its_controls_and_the_turn_are_in_view_together() {
    for command in [
        format!("match {LONG_BOT} straight --pairs 9"),
        format!("tournament {LONG_BOT} straight random fixed-ccw --size 12x64 --pairs 2"),
    ] {
        let scratch = page_of(&command);
        let mut tab = Tab::open(&scratch, "");
        for (width, height) in [
            (320, 568),
            (390, 664),
            (667, 340),
            (844, 390),
            (820, 1100),
            (1180, 700),
            (1366, 650),
        ] {
            tab.resize(width, height);
            tab.load("");
            assert_eq!(tab.eval(OUT_OF_VIEW), json!([]), "{width}: {command}");
            let sideways = tab.eval(
                "all('html, body *').filter((node) => getComputedStyle(node).overflowX === 'auto')
                    .concat(find('html')).filter((node) => node.scrollWidth > node.clientWidth)
                    .map((node) => node.id || node.tagName)",
            );
            assert!(width > 390 || sideways == json!([]), "{sideways}");
            assert_eq!(tab.eval("innerWidth"), width);
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn on_a_phone_targets_fit_a_thumb_and_a_chosen_game_comes_into_view() {
    let scratch = page_of("tournament straight random fixed-ccw --pairs 2");
    let mut tab = Tab::open(&scratch, "");
    tab.resize(390, 664);
    let least = tab.eval(
        "Math.min(...all('button, select, label:not([hidden]), #scrub, #go, #games > *')
            .flatMap((node) => [node.offsetWidth, node.offsetHeight]))",
    );
    assert_eq!(least, 44);
    tab.click("#game-5");
    assert_eq!(tab.position().0, 5);
    assert_eq!(tab.eval(OUT_OF_VIEW), json!([]));
}

/// Those of the player's texts and controls that are cut off, or that lie over another.
const CUT_OR_COVERED: &str = "
    const nodes = all('#transport > *, #choice > *, #copied-link > *');
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
    const isCut = (node) => node.id !== 'link' && node.scrollWidth > node.clientWidth;
    const covers = (node) => nodes.some((other) =>
        other !== node && overlap(node.getBoundingClientRect(), other.getBoundingClientRect()));
    nodes.filter((node) => isCut(node) || covers(node)).map((node) => node.id || node.textContent)";

#[test]
#[ignore = "needs chromium"]
fn on_the_narrowest_phone_nothing_is_cut_off_or_covered() {
    let scratch =
        page_of("match fixed:WSEN fixed:ENWS --starts symmetric --pairs 9000 --game 17999");
    let mut tab = Tab::open(&scratch, "");
    tab.resize(320, 568);
    assert!(tab.position().1 >= 1000);
    tab.click("#copy-link");
    tab.wait_for("find('#link-copied').textContent !== ''");
    assert_eq!(tab.eval(CUT_OR_COVERED), json!([]));
}

/// The least contrast of the inner wall with any pixel of three free cells: one that is
/// nobody's, and one of each side's territory.
const LEAST_CONTRAST: &str = "
    const board = find('#board'), size = board.width / 13;
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const luminances = (column) => {
        const area = [column + 0.1, 2.1, 0.8, 0.8].map((cells) => cells * size);
        const { data } = board.getContext('2d').getImageData(...area);
        return Array.from({ length: data.length / 4 }, (_, pixel) => [0.2126, 0.7152, 0.0722]
            .reduce((sum, weight, part) => sum + weight * linear(data[4 * pixel + part] / 255), 0.05));
    };
    const [wall] = luminances(5);
    Math.min(...[4, 6, 8].flatMap(luminances).map((free) => Math.max(free / wall, wall / free)))";

#[test]
#[ignore = "needs chromium"]
fn inner_walls_have_a_contrast_of_three_to_one() {
    let scratch = Scratch::new();
    let rows = [
        "#############",
        "#1         2#",
        "#    #      #",
        "#############",
    ];
    scratch.write("map", rows.join("\n"));
    scratch.stdout("match straight straight --map map --pairs 1 --html page.html");
    let mut tab = Tab::open(&scratch, "");
    let [light, dark] = ["light", "dark"].map(|scheme| {
        tab.prefer(scheme);
        tab.load("#game=1&turn=0");
        tab.eval(LEAST_CONTRAST).as_f64().unwrap()
    });
    assert!(light >= 3.0 && dark >= 3.0, "{light} {dark}");
    assert_ne!(light, dark);
}
