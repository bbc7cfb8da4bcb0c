//! Gathers from a match's games what its reports need, and no more.

use std::collections::BTreeMap;

use tron_rules::Field;

use crate::cause::Cause;
use crate::error::Error;
use crate::record::Game;
use crate::replay::{self, Account, Notation, Origin, PageGames};
use crate::settings::Settings;
use crate::summary::Summary;
use crate::totals::Totals;

/// The games so far.
pub struct Results {
    pub(crate) only: Option<u64>,
    pub(crate) numbers: GameSet,
    totals: Totals,
    /// There once a game is.
    field: Option<Field>,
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
            field: None,
            first: None,
            for_page: wants_page.then(PageGames::default),
        }
    }

    /// Counts a game, unless it is already counted or another was asked for.
    pub fn add(&mut self, settings: &Settings, game: Game) {
        if self.only.is_some_and(|only| only != game.number) || !self.numbers.insert(game.number) {
            return;
        }
        let field =
            (self.field).get_or_insert_with(|| settings.field().expect("a game was played on it"));
        let (cause, separation) = Cause::of(&game, field);
        self.totals
            .add(&game, cause, separation.map(|separation| separation.turn));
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
    pub fn page(&self, settings: &Settings, origin: &Origin) -> Option<String> {
        let (field, games) = self.field.as_ref().zip(self.for_page.as_ref())?;
        Some(replay::page(settings, field, &self.totals, games, origin))
    }

    /// The first game as SVG.
    pub fn drawing(&self, settings: &Settings) -> Option<String> {
        Some(replay::drawing(
            settings,
            self.field.as_ref()?,
            self.first()?,
        ))
    }

    /// The game that was asked for, as text.
    pub fn only_game(&self, settings: &Settings) -> Option<String> {
        Some(replay::text(
            settings,
            self.field.as_ref()?,
            self.only.and(self.first())?,
        ))
    }

    /// Why that game ended as it did.
    pub fn account(&self) -> Option<Account> {
        Some(Account::of(
            self.only.and(self.first())?,
            self.field.as_ref()?,
            true,
        ))
    }

    /// A position of that game: its turn, the letter of the bot that sees it, and its notation.
    pub fn position(
        &self,
        settings: &Settings,
        view: (usize, Option<char>, Option<Notation>),
    ) -> Result<Option<String>, Error> {
        self.first()
            .map(|game| replay::position(settings, game, view))
            .transpose()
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
