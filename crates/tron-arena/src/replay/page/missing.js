// What the page says of the games that it does not have.
function howToGet(number) {
  return `run the same command, or \`tron report\` on its log, with \`--game ${number} --html game.html\``;
}

function whyMissing(number) {
  if (Number.isInteger(number) && number >= 1 && number <= lastGame) {
    return `This page does not hold game ${number}. To see it, ${howToGet(number)}.`;
  }
  return `This page does not hold game ${number}: the games of this ${CONTEST} are numbered from 1 to ${lastGame}.`;
}

function whyEmpty({ filter, bot }) {
  const { letter } = bots[bot];
  if (totalOf({ filter, bot }) === 0) return `No games to show: ${letter} has no ${filter}.`;
  return `The ${filter} of ${letter} did not fit on this page. To see game N, ${howToGet("N")}.`;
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
  const sharding = ` For all of them, on ${pages} pages, run the ${CONTEST} with \`--shard 1/${pages}\` to \`--shard ${pages}/${pages}\`.`;
  $("left-out").append(...withCode(summary.settings.sprt ? note : note + sharding));
}

