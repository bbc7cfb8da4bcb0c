// The view, which is a game's number, a turn, a filter and the bot that it filters by; and all that changes it.
let view;
const address = new Address();
const list = new GameList({ onFilter: refilter, onChoose: chooseAndReveal });
const player = new Player({ onTurn: (turn) => change({ turn }) });

function show(wanted) {
  const game = games.find(({ number }) => number === wanted.game);
  view = game ? { ...wanted, turn: clamp(Math.round(wanted.turn), 0, game.turns) } : wanted;
  if (!game) player.explain(whyMissing(view.game));
  else if (!gamesOf(view).length) player.explain(whyEmpty(view));
  else player.show(game, view.turn);
  list.show(view);
  $("link").hidden = true;
  $("link-copied").textContent = $("problem").textContent = "";
}

function change(part) {
  show({ ...view, ...part });
  address.write(view, player.isPlaying ? "playback" : "user");
}

function choose(game) {
  if (game && game.number !== view.game) change({ game: game.number, turn: Infinity });
}

// On a narrow screen the list is below the player, which may be out of view.
function chooseAndReveal(game) {
  choose(game);
  if ($("stage").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

// The game stays if it passes the new filter.
function refilter(part) {
  const listed = gamesOf({ ...view, ...part });
  const stays = !listed.length || listed.some(({ number }) => number === view.game);
  change(stays ? part : { ...part, game: listed[0].number, turn: Infinity });
}

// Moves along the list, also from a game that is not in it.
function moveBy(rows) {
  const ahead = list.games.filter(({ number }) => (rows > 0 ? number > view.game : number < view.game));
  if (rows < 0) ahead.reverse();
  choose(ahead.slice(0, Math.abs(rows)).at(-1) ?? (player.game ? null : list.games[0]));
}

function followAddress() {
  player.stopClock();
  const { wanted, problems } = address.read();
  show(wanted);
  const last = player.game?.turns;
  if (wanted.turn > last && wanted.turn !== Infinity) problems.push(`There is no turn ${wanted.turn}.`);
  if (problems.length && player.game) $("problem").textContent = `${problems.join(" ")} This is turn ${view.turn} of ${last}.`;
}

$("previous").onclick = () => moveBy(-1);
$("next").onclick = () => moveBy(1);
$("go").onchange = () => {
  const text = $("go").value.trim();
  const game = Number(text) || text;
  $("go").value = "";
  const isListed = gamesOf(view).some(({ number }) => number === game);
  if (text) change({ game, turn: game === view.game ? view.turn : Infinity, filter: isListed ? view.filter : "all" });
  focusOn(player.game ? "board" : "notice");
};
$("copy-link").onclick = () => {
  player.pause();
  copy(Address.of(view), "the link", $("link"), $("link-copied"));
};
// The keys that scroll a page act only inside the list and the player.
connectKeys({
  "#games": {
    arrowup: () => moveBy(-1),
    arrowdown: () => moveBy(1),
    pageup: () => moveBy(-10),
    pagedown: () => moveBy(10),
    home: () => choose(list.games[0]),
    end: () => choose(list.games.at(-1)),
    " ": () => player.playOrPause(),
  },
  "#player": {
    home: () => player.jump(0),
    end: () => player.jump(Infinity),
    " ": () => player.playOrPause(),
  },
  body: {
    arrowleft: ({ shiftKey }) => player.step(shiftKey ? -10 : -1),
    arrowright: ({ shiftKey }) => player.step(shiftKey ? 10 : 1),
    p: () => moveBy(-1),
    n: () => moveBy(1),
    w: () => player.jumpToMark("apart"),
    h: () => player.jumpToMark("held"),
    t: () => $("overlay").click(),
    l: () => refilter({ filter: view.filter === "losses" ? "all" : "losses" }),
    c: () => player.copyMatrix(Math.max(0, player.game?.players.indexOf(view.bot) ?? 0)),
  },
});
window.onhashchange = followAddress;

showHeader();
showTables();
showLeftOut();
followAddress();
focusOn("board");
