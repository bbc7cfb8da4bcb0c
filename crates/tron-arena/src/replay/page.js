// The page's state, and what the controls and the keys do to it.
const $ = (id) => document.getElementById(id);
const { summary, alert: notice, heading, tables, field, games } = JSON.parse($("data").textContent);
const { bots, tournament } = summary.settings;
const letter = (bot) => String.fromCharCode(65 + bot);
const SIDES = ["first", "second"];
const state = { filter: "All", listed: [], game: null, replay: null, turn: 0, frame: null };

// Strings become text nodes, never markup.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function showSummary() {
  document.title = tournament ? "TRON tournament" : bots.join(" vs ");
  const [first, second] = SIDES.map((side, bot) => element("span", side, bots[bot]));
  $("title").append(...(tournament ? [document.title] : [first, element("span", "quiet", "vs"), second]));
  $("heading").textContent = heading;
  if (notice) $("title").before(element("p", "alert", notice));
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const standing = ({ bot, points }, rank) => [`${rank + 1}. ${bot.slice(0, 20)}`, percent(points)];
  const figures = tournament
    ? summary.standings.slice(0, 3).map(standing)
    : [
        ["Wins", summary.wins],
        ["Ties", summary.ties],
        ["Losses", summary.losses],
        ["Points", percent(summary.points)],
        [summary.cody_passed ? "Cody: passed" : "Cody: failed", Math.round(100 * summary.cody_score) / 100],
      ];
  for (const [label, value] of notice ? [] : figures) {
    $("figures").append(element("div", "", element("dt", "", label), element("dd", "", value)));
  }
  for (const rows of tables) {
    const isHeading = (row, column) => (tournament && rows.length > 1 ? row : column) === 0;
    const line = (cells, row) => cells.map((text, column) => element(isHeading(row, column) ? "th" : "td", "", text));
    $("summary").append(element("table", "", ...rows.map((cells, row) => element("tr", "", ...line(cells, row)))));
  }
  $("focus").append(...bots.map((name, bot) => new Option(`${letter(bot)}  ${name}`, bot)));
  $("focus").hidden = !tournament;
}

// W, T or L for the bot in focus, or a dot if it did not play.
function result(game) {
  const side = game.players.indexOf(Number($("focus").value));
  if (side < 0) return "·";
  return game.loser === null ? "T" : game.loser === side ? "L" : "W";
}

const FILTERS = {
  All: () => true,
  Losses: (game) => result(game) === "L",
  Ties: (game) => result(game) === "T",
  Wins: (game) => result(game) === "W",
};

function list(filter, wanted = state.game) {
  Object.assign(state, { filter, listed: games.filter(FILTERS[filter]) });
  for (const button of $("filters").children) button.ariaPressed = button.textContent === filter;
  const row = (game) => {
    const note = game.ending === "forfeit" ? "forfeit" : game.winnable === false ? "unwinnable" : `${game.moves[0].length} turns`;
    const players = tournament ? `${game.players.map(letter).join("–")} · ` : "";
    const badge = element("span", `badge ${result(game)}`, result(game));
    const button = element("button", "", badge, `Game ${game.number}`, element("span", "quiet", players + note));
    return Object.assign(button, { title: game.verdict, onclick: () => select(game) });
  };
  $("games").replaceChildren(...state.listed.map(row));
  if (!state.listed.length) $("games").append(element("p", "quiet", "No such games"));
  const kept = games.length < summary.games ? " kept" : "";
  $("count").textContent = `${state.listed.length} of ${games.length}${kept}`;
  const game = state.listed.includes(wanted) ? wanted : state.listed[0];
  if (game) select(game);
}

function select(game) {
  state.listed.forEach((each, index) => ($("games").children[index].ariaCurrent = each === game));
  const [row, box] = [$("games").children[state.listed.indexOf(game)], $("games")].map((node) => node.getBoundingClientRect());
  $("games").scrollTop += Math.min(0, row.top - box.top) + Math.max(0, row.bottom - box.bottom);
  if (game === state.game) return;
  pause();
  Object.assign(state, { game, replay: new Replay(field, game) });
  $("game").textContent = `Game ${game.number}${game.winnable === false ? " · unwinnable start" : ""}`;
  $("verdict").textContent = game.verdict;
  const side = (bot, side) => element("div", SIDES[side], element("span", "", `${letter(bot)} · ${bots[bot]}`), element("b", ""));
  $("sides").replaceChildren(...game.players.map(side));
  const forfeit = ([note, stderr]) => [element("p", "", note), ...(stderr ? [element("pre", "", stderr)] : [])];
  $("forfeits").replaceChildren(...game.forfeits.flatMap(forfeit));
  [$("copy").textContent, $("copy-other").textContent] = game.players.map((bot) => `Copy for ${letter(bot)}`);
  $("scrub").max = state.replay.turns;
  seek(state.replay.turns);
}

function seek(turn) {
  const { replay } = state;
  state.turn = Math.max(0, Math.min(replay.turns, Math.round(turn)));
  $("scrub").value = state.turn;
  $("turn").textContent = `${state.turn} / ${replay.turns}`;
  $("sides").querySelectorAll("b").forEach((size, side) => (size.textContent = replay.sizes[state.turn][side]));
  $("matrix").hidden = true;
  $("copied").textContent = "";
  draw();
}

function draw() {
  drawBoard($("board"), state.replay, state.turn, $("overlay").checked);
  drawPlot($("plot"), state.replay, state.turn);
}

function pause() {
  clearInterval(state.frame);
  state.frame = null;
  Object.assign($("play"), { ariaPressed: false, ariaLabel: "Play" });
}

function jump(turn) {
  pause();
  seek(turn);
}

function playOrPause() {
  if (state.frame !== null) return pause();
  let [turn, then] = [state.turn === state.replay.turns ? 0 : state.turn, performance.now()];
  Object.assign($("play"), { ariaPressed: true, ariaLabel: "Pause" });
  seek(turn);
  state.frame = setInterval(() => {
    const now = performance.now();
    [turn, then] = [turn + ((now - then) / 1000) * $("speed").value, now];
    seek(turn);
    if (state.turn === state.replay.turns) pause();
  }, 16);
}

// The text is shown and selected too, since a browser may refuse the clipboard.
async function copy(viewer) {
  pause();
  Object.assign($("matrix"), { hidden: false, value: state.replay.matrix(state.turn, viewer) }).select();
  try {
    await navigator.clipboard.writeText($("matrix").value);
    $("copied").textContent = "Copied";
  } catch {
    $("copied").textContent = "Copy from below";
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.tagName === "SELECT") return;
  const stride = event.shiftKey ? 10 : 1;
  const neighbour = (offset) => {
    const game = state.listed[state.listed.indexOf(state.game) + offset];
    if (game) select(game);
  };
  const action = {
    " ": playOrPause,
    arrowleft: () => jump(state.turn - stride),
    arrowright: () => jump(state.turn + stride),
    home: () => jump(0),
    end: () => jump(Infinity),
    arrowup: () => neighbour(-1),
    arrowdown: () => neighbour(1),
    t: () => $("overlay").click(),
    l: () => list(state.filter === "Losses" ? "All" : "Losses"),
    c: () => copy(0),
  }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

function connectControls() {
  for (const filter of Object.keys(FILTERS)) {
    $("filters").append(Object.assign(element("button", "", filter), { onclick: () => list(filter) }));
  }
  $("focus").onchange = () => list(state.filter);
  $("play").onclick = playOrPause;
  $("back").onclick = () => jump(state.turn - 1);
  $("forward").onclick = () => jump(state.turn + 1);
  $("scrub").oninput = () => jump($("scrub").valueAsNumber);
  $("overlay").onchange = draw;
  $("copy").onclick = () => copy(0);
  $("copy-other").onclick = () => copy(1);
  $("plot").onpointerdown = $("plot").onpointermove = ({ buttons, offsetX, target }) => {
    if (buttons === 1) jump((state.replay.turns * (offsetX - PLOT_MARGIN)) / (target.clientWidth - 2 * PLOT_MARGIN));
  };
  document.onkeydown = onKey;
  const observer = new ResizeObserver(draw);
  for (const canvas of ["board", "plot"]) observer.observe($(canvas));
}

// The address may end in #game=7&turn=120.
function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  list("All", games.find((game) => game.number === Number(address.get("game"))));
  if (Number(address.get("turn") ?? NaN) >= 0) jump(Number(address.get("turn")));
}

showSummary();
connectControls();
followAddress();
window.onhashchange = followAddress;
