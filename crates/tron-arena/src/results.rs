//! Gathers from a match's games what its reports need, and no more.

use std::collections::BTreeMap;

use tron_rules::Field;

use crate::part::Part;
use crate::record::Game;
use crate::replay::{self, Origin, PageGames, Replay};
use crate::settings::Settings;
use crate::summary::Summary;
use crate::totals::Totals;

/// The games so far.
pub struct Results {
    pub(crate) part: Part,
    pub(crate) numbers: GameSet,
    /// The running counts.
    pub totals: Totals,
    /// The field of the games, and the game with the lowest number.
    first: Option<(Field, Game)>,
    for_page: Option<PageGames>,
}

impl Results {
    /// Results that will take this part of a match, and may keep games for a page.
    pub fn new(part: Part, wants_page: bool) -> Self {
        Self {
            part,
            numbers: GameSet::default(),
            totals: Totals::default(),
            first: None,
            for_page: wants_page.then(PageGames::default),
        }
    }

    /// Counts a game, unless it is already counted or is not in the part.
    pub fn add(&mut self, settings: &Settings, game: Game) {
        if !self.part.holds(game.number) || !self.numbers.insert(game.number) {
            return;
        }
        let field = || settings.field().expect("a game was played on it");
        let (field, first) = self.first.get_or_insert_with(|| (field(), game.clone()));
        if game.number < first.number {
            *first = game.clone();
        }
        self.totals.add(&game, field);
        if let Some(games) = &mut self.for_page {
            games.add(settings, game);
        }
    }

    /// The game with the lowest number, if there is a game.
    pub fn first<'a>(&'a self, settings: &'a Settings) -> Option<Replay<'a>> {
        let (field, game) = self.first.as_ref()?;
        Some(Replay::new(settings, field, game))
    }

    /// The replay page, if one was wanted and there is a game for it.
    pub fn page(&self, summary: &Summary, origin: &Origin) -> Option<String> {
        let ((field, _), games) = self.first.as_ref().zip(self.for_page.as_ref())?;
        Some(replay::page(summary, field, games, origin))
    }
}

/// A set of game numbers, at about a bit each, so that long matches stay small.
#[derive(Clone, Default)]
pub(crate) struct GameSet(BTreeMap<u64, u64>);

impl GameSet {
    pub fn contains(&self, game: u64) -> bool {
        let bits = self.0.get(&(game / 64));
        bits.is_some_and(|bits| bits >> (game % 64) & 1 == 1)
    }

    /// Adds a game, and says whether it is new.
    fn insert(&mut self, game: u64) -> bool {
        let is_new = !self.contains(game);
        *self.0.entry(game / 64).or_default() |= 1 << (game % 64);
        is_new
    }
}
