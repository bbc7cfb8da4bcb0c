//! The plot, its marks, and the turns that the remarks name.

use serde_json::json;

use super::{LOST_GAME, Tab, page_of};
use crate::scratch::Scratch;

/// The turns of a game's separation and of the engine's opinion, as the command line gives them.
fn marked_turns(scratch: &Scratch, game: u64) -> [u64; 2] {
    let summary = scratch.summary(&format!("{LOST_GAME} --game {game}"));
    ["separation", "opinion"].map(|mark| summary[mark]["turn"].as_u64().unwrap())
}

#[test]
#[ignore = "needs chromium"]
fn most_of_the_width_goes_to_the_turns_before_the_separation() {
    let scratch = page_of(LOST_GAME);
    let [apart, _] = marked_turns(&scratch, 2);
    let mut tab = Tab::open(&scratch, "#game=2");
    let (_, last) = tab.position();
    assert!(last > 5 * apart, "{apart} of {last}");
    let turns = ["1", "width * 0.7", "width * 0.8", "width - 1"].map(|offset| {
        tab.click_at("#plot", offset);
        tab.position().1
    });
    assert_eq!([turns[0], turns[3]], [0, last]);
    assert!(
        (apart / 2..=apart).contains(&turns[1]) && turns[2] > apart,
        "{turns:?}"
    );
}

#[test]
#[ignore = "needs chromium"]
fn marks_and_named_turns_go_to_exactly_their_turn() {
    let scratch = page_of(LOST_GAME);
    let [apart, held] = marked_turns(&scratch, 2);
    let mut tab = Tab::open(&scratch, "#game=2");
    for width in [1280, 320] {
        tab.resize(width, 800);
        for (turn, button, remark, key) in [(apart, "#apart", 1, "w"), (held, "#held", 2, "h")] {
            for target in [button, &format!("#remarks p:nth-child({remark}) button")] {
                tab.load("#game=2");
                tab.click(target);
                assert_eq!(tab.position().1, turn, "{target}");
                tab.load("#game=2");
                tab.focus(target);
                tab.press(&["Enter"]);
                assert_eq!(tab.position().1, turn, "{target}");
            }
            tab.load("#game=2");
            tab.press(&[key]);
            assert_eq!(tab.position().1, turn, "{key}");
            tab.load("#game=2");
            tab.click_at(
                "#plot",
                &format!("new Plot(new Replay(field, games[1])).xOf({turn}) + 1"),
            );
            assert_eq!(tab.position().1, turn, "the line at {width}");
        }
    }
}

/// How many pixels are painted under the text of each mark's button.
const PAINT_UNDER_LABELS: &str = "
    const plot = find('#plot'), origin = plot.getBoundingClientRect();
    all('#chart button').map((button) => {
        const range = new Range();
        range.selectNodeContents(button);
        const { x, y, width, height } = range.getBoundingClientRect();
        const { data } = plot.getContext('2d').getImageData(x - origin.x, y - origin.y, width, height);
        return data.filter((value, index) => index % 4 === 3 && value > 0).length;
    })";

#[test]
#[ignore = "needs chromium"]
fn no_line_crosses_a_label() {
    let scratch = page_of(LOST_GAME);
    let mut tab = Tab::open(&scratch, "");
    for width in [1280, 320] {
        tab.resize(width, 800);
        for turn in marked_turns(&scratch, 2) {
            tab.load(&format!("#game=2&turn={turn}"));
            assert_eq!(tab.eval(PAINT_UNDER_LABELS), json!([0, 0]), "{width}");
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn after_a_click_on_the_plot_space_and_home_belong_to_the_game() {
    let scratch = page_of(LOST_GAME);
    let mut tab = Tab::open(&scratch, "#game=2");
    tab.click("#plot");
    tab.press(&["Home"]);
    assert_eq!(tab.position(), (2, 0));
    tab.press(&[" "]);
    assert_eq!(
        tab.eval("[find('#play').ariaLabel, scrollY]"),
        json!(["Pause", 0])
    );
}
