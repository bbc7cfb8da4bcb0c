// What tron wrote into the page, and what follows from it.
const { summary, alert: warning, heading, tables, field, bots, lastGame, games } = JSON.parse(document.getElementById("data").textContent);
const { tournament } = summary.settings;
const CONTEST = tournament ? "tournament" : "match";
// The class that gives each side its colour.
const SIDES = ["first", "second"];

// Each filter but "all" has the name of a figure in a bot's score.
const FILTERS = { all: null, losses: "L", ties: "T", wins: "W" };

// W, T or L for a bot, or a dot if it did not play.
function result(game, bot) {
  const side = game.players.indexOf(bot);
  if (side < 0) return "·";
  return game.loser === null ? "T" : game.loser === side ? "L" : "W";
}

function gamesOf({ filter, bot }) {
  return filter === "all" ? games : games.filter((game) => result(game, bot) === FILTERS[filter]);
}

// How many games would pass a filter, if the page held them all.
function totalOf({ filter, bot }) {
  return filter === "all" ? summary.games : bots[bot].score[filter];
}

