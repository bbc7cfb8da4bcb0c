// What the page says of the games that it does not have. Each message is a list of texts and elements.
const NEW_GAMES = " That plays anew from the same start, so the game may go otherwise. To keep games, play with --log.";

function howToRun(options, after = "") {
  const command = [origin.command[0], options, origin.command[1]].join(" ").trim();
  return ["run ", element("code", "", command), `${after}.`, origin.source === "new_games" ? NEW_GAMES : ""];
}

const howToGet = (number) => howToRun(`--game ${number} --html game-${number}.html`);

function whyMissing(number) {
  const lacks = `This page does not hold game ${number}`;
  // A sequential test takes its games in order.
  const last = summary.settings.sprt && summary.complete ? summary.games : lastGame;
  if (!Number.isInteger(number) || number < 1 || number > last) return [`${lacks}: the games of this ${CONTEST} are numbered from 1 to ${last}.`];
  const isSure = summary.complete || origin.source !== "logs";
  return [`${lacks}. ${isSure ? "To see it" : "If the log has it"}, `, ...howToGet(number)];
}

function whyEmpty({ filter, bot }) {
  const { letter } = bots[bot];
  const kind = isCause(filter) ? `games under “${FILTERS[filter]}”` : filter;
  if (totalOf({ filter, bot }) === 0) return [`No games to show: ${letter} has no ${kind}.`];
  return [`The ${kind} of ${letter} did not fit on this page. To see game N, `, ...howToGet("N")];
}

function showLeftOut() {
  if (games.length === summary.games) return;
  const leftOut = (filter, bot) => totalOf({ filter, bot }) - gamesOf({ filter, bot }).length;
  const kinds = bots.map(({ letter }, bot) => [leftOut("losses", bot), `loss of ${letter}`, `losses of ${letter}`]);
  // Each tie is in the score of two bots.
  kinds.push([bots.reduce((sum, _, bot) => sum + leftOut("ties", bot), 0) / 2, "tie"]);
  const missing = kinds.filter(([number]) => number > 0).map((kind) => count(...kind));
  const forfeits = bots.reduce((sum, bot) => sum + bot.forfeits, 0) - games.flatMap((game) => game.forfeits).length;
  $("left-out").append(
    `This page holds ${figure(games.length)} of the ${figure(summary.games)} games. `,
    `It leaves out ${new Intl.ListFormat("en-GB").format(missing)}${forfeits ? `, with ${count(forfeits, "forfeit")} among them` : ""}. `,
    "To see game N, ",
    ...howToGet("N"),
  );
  // A sequential test cannot be sharded, and new games would not be the missing ones.
  if (summary.settings.sprt || origin.source === "new_games") return;
  const pages = Math.ceil(lastGame / games.length);
  $("left-out").append(" For all of them, ", ...howToRun(`--shard K/${pages} --html page-K.html`, ` with each K from 1 to ${pages}`));
}

