// What the page says of the games that it does not have.
function howToGet(number) {
  return `run \`${origin.command} --game ${number} --html game-${number}.html\``;
}

function whyMissing(number) {
  const lacks = `This page does not hold game ${number}`;
  // A sequential test takes its games in order.
  const last = summary.settings.sprt && summary.complete ? summary.games : lastGame;
  if (!Number.isInteger(number) || number < 1 || number > last) return `${lacks}: the games of this ${CONTEST} are numbered from 1 to ${last}.`;
  if (origin.plays || summary.complete) return `${lacks}. To see it, ${howToGet(number)}.`;
  return `${lacks}, and its logs hold only a part of the ${CONTEST}. If they hold that game, ${howToGet(number)}.`;
}

function whyEmpty({ filter, bot }) {
  const { letter } = bots[bot];
  const kind = isCause(filter) ? `games under “${FILTERS[filter]}”` : filter;
  if (totalOf({ filter, bot }) === 0) return `No games to show: ${letter} has no ${kind}.`;
  return `The ${kind} of ${letter} did not fit on this page. To see game N, ${howToGet("N")}.`;
}

function showLeftOut() {
  if (games.length === summary.games) return;
  const leftOut = (filter, bot) => totalOf({ filter, bot }) - gamesOf({ filter, bot }).length;
  const kinds = bots.map(({ letter }, bot) =>
    tournament || bot === 0 ? [leftOut("losses", bot), `loss of ${letter}`, `losses of ${letter}`] : [leftOut("wins", 0), "win of A", "wins of A"],
  );
  // Each tie is in the score of two bots.
  kinds.push([bots.reduce((sum, _, bot) => sum + leftOut("ties", bot), 0) / 2, "tie"]);
  const missing = kinds.filter(([number]) => number > 0).map((kind) => count(...kind));
  const forfeits = bots.reduce((sum, bot) => sum + bot.forfeits, 0) - games.flatMap((game) => game.forfeits).length;
  const note =
    `This page holds ${figure(games.length)} of the ${figure(summary.games)} games. ` +
    `It leaves out ${new Intl.ListFormat("en-GB").format(missing)}${forfeits ? `, with ${count(forfeits, "forfeit")} among them` : ""}. ` +
    `To see game N, ${howToGet("N")}.`;
  const pages = Math.ceil(lastGame / games.length);
  const sharding = ` For all of them, run \`${origin.command} --shard K/${pages} --html page-K.html\` with each K from 1 to ${pages}.`;
  $("left-out").append(...withCode(origin.plays && !summary.settings.sprt ? note + sharding : note));
}

