//! Chooses the games that a page holds, when there are too many for it.
//!
//! Each game goes on a pile, by its interest and its loser. When the page is full, the tallest of the
//! least interesting piles gives up its last game.
//! So the bots share the room evenly, what one does not need goes to the others, and the choice
//! does not depend on the order in which the games come.

use std::collections::BTreeMap;

use tron_rules::Ending;

use crate::record::Game;
use crate::settings::Settings;

const MOST_GAMES: usize = 5_000;

/// Why a game might be looked at, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    ForfeitOrLoss,
    Tie,
    /// Of the first bot of a match or a gauntlet. In a tournament, each win is a loss of a bot that matters as much.
    Win,
}

/// Games with the forfeits first, and otherwise in their order.
type Pile = BTreeMap<(bool, u64), Game>;

/// The games for a page.
#[derive(Default)]
pub struct PageGames(BTreeMap<(Interest, usize), Pile>);

impl PageGames {
    pub fn add(&mut self, settings: &Settings, game: Game) {
        let is_forfeit = game.ending == Ending::Forfeit;
        // A tie is either bot's, by turns.
        let side = game.loser().unwrap_or(game.number as usize % 2);
        let interest = match game.loser() {
            _ if is_forfeit => Interest::ForfeitOrLoss,
            None => Interest::Tie,
            Some(1) if !settings.tournament || settings.gauntlet => Interest::Win,
            Some(_) => Interest::ForfeitOrLoss,
        };
        let pile = self.0.entry((interest, game.players[side])).or_default();
        pile.insert((!is_forfeit, game.number), game);
        if self.0.values().map(Pile::len).sum::<usize>() > MOST_GAMES {
            let piles = self.0.iter_mut().filter(|(_, pile)| !pile.is_empty());
            let dullest = piles.max_by_key(|((interest, _), pile)| (*interest, pile.len()));
            dullest.and_then(|(_, pile)| pile.pop_last());
        }
    }

    pub fn in_order(&self) -> Vec<&Game> {
        let mut games: Vec<_> = self.0.values().flat_map(Pile::values).collect();
        games.sort_by_key(|game| game.number);
        games
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tron_rules::Outcome::{self, Loss, Tie, Win};

    use super::*;

    /// So many games of two bots, with this result for the first, and this ending.
    type Batch = (usize, [usize; 2], Outcome, Ending);

    /// How many games of each batch are kept, which must be the same games in any order.
    fn kept<const N: usize>(tournament: bool, batches: [Batch; N]) -> [usize; N] {
        let settings = json!({"bots": [], "tournament": tournament, "pairs": 1, "seed": 1,
            "starts": "cody", "size": [9, 9], "adjudicate": false, "move_limit": 1});
        let settings = serde_json::from_value(settings).unwrap();
        let each = batches.iter().flat_map(|&batch| vec![batch; batch.0]);
        let game = |((_, players, result, ending), number)| Game {
            number,
            players,
            starts: Default::default(),
            moves: Default::default(),
            result,
            ending,
            winnable: None,
            forfeits: Default::default(),
            time: Default::default(),
        };
        let mut games: Vec<_> = each.zip(1..).map(game).collect();
        let choose = |games: &[Game]| {
            let mut page = PageGames::default();
            for game in games {
                page.add(&settings, game.clone());
            }
            let numbers = page.in_order().into_iter().map(|game| game.number);
            numbers.collect::<Vec<_>>()
        };
        let numbers = choose(&games);
        let mut random = oorandom::Rand32::new(1);
        games.sort_by_cached_key(|_| random.rand_u32());
        assert_eq!(choose(&games), numbers);
        let mut end = 0;
        batches.map(|(size, ..)| {
            end += size as u64;
            let batch = end - size as u64 + 1..=end;
            numbers.iter().filter(|game| batch.contains(game)).count()
        })
    }

    #[test]
    fn bots_share_the_room_and_each_keeps_its_forfeits_first() {
        let batches = [
            (100, [0, 1], Tie, Ending::HeadOn),
            (6_000, [0, 1], Loss, Ending::Forfeit),
            (3_000, [0, 2], Win, Ending::Crash),
            (50, [1, 2], Win, Ending::Forfeit),
            (200, [2, 3], Win, Ending::Blunder),
        ];
        assert_eq!(kept(true, batches), [0, 2_400, 2_350, 50, 200]);
    }

    #[test]
    fn a_match_gives_up_the_first_bots_wins_and_then_its_ties() {
        let with_losses = |losses| {
            let batches = [
                (3_000, [0, 1], Win, Ending::Crash),
                (1_000, [0, 1], Tie, Ending::HeadOn),
                (losses, [0, 1], Loss, Ending::Crash),
                (10, [0, 1], Win, Ending::Forfeit),
            ];
            kept(false, batches)
        };
        assert_eq!(with_losses(3_000), [990, 1_000, 3_000, 10]);
        assert_eq!(with_losses(4_500), [0, 490, 4_500, 10]);
    }
}
