// What tron wrote into the page, and what follows from it.
const { summary, alert: warning, heading, tables, field, bots, causes, origin, lastGame, games } = JSON.parse(document.getElementById("data").textContent);
const { tournament, gauntlet } = summary.settings;
const CONTEST = gauntlet ? "gauntlet" : tournament ? "tournament" : "match";
// The class that gives each side its colour.
const SIDES = ["first", "second"];

// Each filter's label. It is "all", the name of a figure in a bot's score, or a cause.
const FILTERS = { all: "All", losses: "Losses", ties: "Ties", wins: "Wins", ...Object.fromEntries(causes) };
const RESULTS = { losses: ["L"], ties: ["T"], wins: ["W"], forfeit: ["L", "T", "W"] };
const isCause = (filter) => causes.some(([cause]) => cause === filter);

// W, T or L for a bot, or a dot if it did not play.
function result(game, bot) {
  const side = game.players.indexOf(bot);
  if (side < 0) return "·";
  return game.loser === null ? "T" : game.loser === side ? "L" : "W";
}

// A cause lists the bot's losses and ties. Forfeits are listed whoever made them.
function gamesOf({ filter, bot }) {
  const passes = (game) => (RESULTS[filter] ?? ["L", "T"]).includes(result(game, bot)) && (!isCause(filter) || game.account.cause === filter);
  return filter === "all" ? games : games.filter(passes);
}

// How many games would pass a filter, if the page held them all.
function totalOf({ filter, bot }) {
  const { score, causes, winsByForfeit } = bots[bot];
  if (!isCause(filter)) return filter === "all" ? summary.games : score[filter];
  return causes.losses[filter] + causes.ties[filter] + (filter === "forfeit" ? winsByForfeit : 0);
}

