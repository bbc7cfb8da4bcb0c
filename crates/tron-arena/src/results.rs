//! Gathers from a match's games what its reports need, and no more.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::record::Game;
use crate::replay::{self, PageGames};
use crate::settings::Settings;
use crate::summary::Summary;
use crate::totals::Totals;

/// The games so far.
pub struct Results {
    pub(crate) only: Option<u64>,
    pub(crate) numbers: GameSet,
    totals: Totals,
    first: Option<Game>,
    for_page: Option<PageGames>,
}

impl Results {
    /// Results that will take every game, or `only` one, and may keep games for a page.
    pub fn new(only: Option<u64>, wants_page: bool) -> Self {
        Self {
            only,
            numbers: GameSet::default(),
            totals: Totals::default(),
            first: None,
            for_page: wants_page.then(PageGames::default),
        }
    }

    /// Counts a game, unless it is already counted or another was asked for.
    pub fn add(&mut self, settings: &Settings, game: Game) {
        if self.only.is_some_and(|only| only != game.number) || !self.numbers.insert(game.number) {
            return;
        }
        self.totals.add(&game);
        if self.first().is_none_or(|first| game.number < first.number) {
            self.first = Some(game.clone());
        }
        if let Some(games) = &mut self.for_page {
            games.add(settings, game);
        }
    }

    /// The running counts.
    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// The game with the lowest number.
    pub fn first(&self) -> Option<&Game> {
        self.first.as_ref()
    }

    /// The match's figures.
    pub fn summary<'a>(&'a self, settings: &'a Settings) -> Summary<'a> {
        Summary::new(settings, &self.totals)
    }

    /// The replay page, if one was wanted and there is a game for it.
    pub fn page(&self, settings: &Settings) -> Result<Option<String>, Error> {
        let field = settings.field()?;
        let page = |games| replay::page(settings, &field, &self.totals, games);
        Ok(self.first().and(self.for_page.as_ref()).map(page))
    }

    /// The first game as SVG.
    pub fn drawing(&self, settings: &Settings) -> Result<Option<String>, Error> {
        let field = settings.field()?;
        Ok((self.first()).map(|game| replay::drawing(settings, &field, game)))
    }

    /// The game that was asked for, as text.
    pub fn only_game(&self, settings: &Settings) -> Result<Option<String>, Error> {
        let field = settings.field()?;
        Ok((self.only.and(self.first())).map(|game| replay::text(settings, &field, game)))
    }
}

/// A set of game numbers, at about a bit each, so that long matches stay small.
#[derive(Clone, Default)]
pub(crate) struct GameSet(BTreeMap<u64, u64>);

impl GameSet {
    pub fn contains(&self, game: u64) -> bool {
        self.0
            .get(&(game / 64))
            .is_some_and(|bits| bits >> (game % 64) & 1 == 1)
    }

    /// Adds a game, and says whether it is new.
    fn insert(&mut self, game: u64) -> bool {
        let is_new = !self.contains(game);
        *self.0.entry(game / 64).or_default() |= 1 << (game % 64);
        is_new
    }
}
