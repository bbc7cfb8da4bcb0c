// The parts of the page that never change: the header and the tables.
function showHeader() {
  document.title = tournament ? `TRON ${CONTEST}` : bots.map((bot) => bot.label).join(" vs ");
  const [first, second] = SIDES.map((side, bot) => element("span", side, bots[bot].label));
  $("title").append(...(tournament ? [document.title] : [first, element("span", "quiet", " vs "), second]));
  $("heading").textContent = heading;
  $("title").before(...[warning, origin.note].map((text) => element("p", "alert", text ?? "")));
  if (warning) return;

  const leaders = [...bots].sort((a, b) => a.place - b.place).slice(0, 3);
  const figures = tournament && !gauntlet
    ? leaders.map(({ place, label, points }) => [`${place}. ${label}`, points])
    : [
        ["Wins of A", bots[0].score.wins],
        ["Ties", bots[0].score.ties],
        ["Losses", bots[0].score.losses],
        ["Points", bots[0].points],
      ];
  if (!tournament) figures.push([summary.cody_passed ? "Cody: passed" : "Cody: failed", Math.round(100 * summary.cody_score) / 100]);
  for (const [label, value] of figures) {
    $("figures").append(element("div", "", element("dt", "", label), element("dd", "", value)));
  }
}

// Each cell knows its column's heading, which a narrow screen shows beside it.
function table(rows, hasHeadings) {
  const cell = (text, row, column) => {
    const node = element(column === 0 || (hasHeadings && row === 0) ? "th" : "td", "", text);
    if (hasHeadings) node.dataset.heading = rows[0][column];
    return node;
  };
  const line = (cells, row) => element("tr", "", ...cells.map((text, column) => cell(text, row, column)));
  return element("table", hasHeadings ? "columns" : "", ...rows.map(line));
}

function showTables() {
  $("names").append(...bots.flatMap((bot) => [element("dt", "quiet", bot.letter), element("dd", "", bot.name)]));
  $("summary").append(...tables.map((rows) => table(rows, tournament && rows.length > 1)));
}

