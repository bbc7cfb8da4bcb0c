//! The replay page, used in headless Chromium as a person would.

mod address;
mod chromium;
mod keyboard;
mod looks;
mod plot;
mod reading;

use crate::scratch::Scratch;
use chromium::Tab;

/// 100 games, with wins, ties and losses.
const MATCH: &str = "match spiral-ccw straight --size 40x30 --starts symmetric";
/// Six games of hundreds of turns.
const LONG_GAMES: &str = "match fixed:WSEN fixed:ENWS --starts symmetric --pairs 3";

/// Two games of over a thousand turns. In game 2 the two are walled apart early, and A loses.
const LOST_GAME: &str = "match engine:nodes=5 engine:nodes=100 --starts fair --pairs 1";

/// A bot that moves east once, writes long lines of standard error, and quits on turn 2.
const QUITTER: &str = "read size; echo 2; seq -s _ 200 >&2; seq 90 >&2; grep -q '^[0-9]'";

/// A scratch folder with the page of this command, which may use the bot `cmd:sh quitter`.
fn page_of(command: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("quitter", QUITTER);
    scratch.stdout(&format!("{command} --move-limit 60000 --html page.html"));
    scratch
}

impl Tab {
    /// The game and the turn on show.
    fn position(&mut self) -> (u64, u64) {
        let [game, turn] = ["#game", "#turn"].map(|selector| {
            let text = self.text(selector);
            let number = text.split(' ').find_map(|word| word.parse().ok());
            number.unwrap_or_else(|| panic!("{selector} says {text:?}"))
        });
        (game, turn)
    }

    /// The numbers of the games in the list.
    fn listed(&mut self) -> Vec<u64> {
        let rows = self.eval("all('#games > *').map((row) => Number(row.id.slice(5)))");
        serde_json::from_value(rows).unwrap()
    }

    /// Runs the command that this element shows, and returns what it prints.
    fn run_advice(&mut self, scratch: &Scratch, selector: &str) -> String {
        scratch.stdout(self.text(selector).strip_prefix("tron ").unwrap())
    }

    fn filter(&mut self, name: &str) {
        self.click(&format!("#filters [value={name}]"));
    }
}
