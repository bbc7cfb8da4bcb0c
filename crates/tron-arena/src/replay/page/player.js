// One game at one turn: the board, its controls, and the details beside it.
class Player {
  game = null;
  turn = 0;
  #replay = null;
  #timer = null;

  // `onTurn` gets each turn that a control or the clock asks for.
  constructor({ onTurn }) {
    this.onTurn = onTurn;
    $("play").onclick = () => this.playOrPause();
    $("back").onclick = () => this.step(-1);
    $("forward").onclick = () => this.step(1);
    $("scrub").oninput = () => this.jump($("scrub").valueAsNumber);
    $("copy").onclick = () => this.copyMatrix(0);
    $("copy-other").onclick = () => this.copyMatrix(1);
    const jumpToPointer = ({ offsetX }) => this.jump(turnOnPlot($("plot"), this.#replay, offsetX));
    $("plot").onclick = jumpToPointer;
    $("plot").onpointermove = (event) => event.buttons === 1 && jumpToPointer(event);

    const draw = () => this.#draw();
    $("overlay").onchange = matchMedia("(prefers-color-scheme: dark)").onchange = draw;
    const observer = new ResizeObserver(draw);
    for (const canvas of ["board", "plot"]) observer.observe($(canvas));
  }

  get isPlaying() {
    return this.#timer !== null;
  }

  show(game, turn) {
    $("player").classList.remove("empty");
    $("notice").textContent = "";
    $("details").hidden = $("territory").hidden = false;
    if (game !== this.game) this.#load(game);
    this.turn = $("scrub").value = turn;
    $("turn").textContent = `${turn} / ${game.turns}`;
    $("sides").querySelectorAll("b").forEach((size, side) => (size.textContent = this.#replay.sizes[turn][side]));
    $("both").textContent = `Both at once: ${this.#replay.sizes[turn][2]}, plotted as half for each.`;
    $("matrix").hidden = true;
    $("copied").textContent = "";
    this.#draw();
  }

  // Says why there is no game to show.
  explain(reason) {
    this.stopClock();
    this.game = null;
    $("player").classList.add("empty");
    $("notice").replaceChildren(...withCode(reason));
    $("game").textContent = "No game";
    $("details").hidden = $("territory").hidden = true;
  }

  jump(turn) {
    this.stopClock();
    if (this.game) this.onTurn(turn);
  }

  step(turns) {
    this.jump(this.turn + turns);
  }

  // Ends playback, and reports the turn at which it ended.
  pause() {
    this.step(0);
  }

  stopClock() {
    clearInterval(this.#timer);
    this.#setTimer(null);
  }

  playOrPause() {
    if (this.isPlaying || !this.game) return this.pause();
    let [turn, then] = [this.turn === this.game.turns ? 0 : this.turn, performance.now()];
    const tick = () => {
      const now = performance.now();
      [turn, then] = [turn + ((now - then) / 1000) * $("speed").value, now];
      if (turn < this.game.turns) this.onTurn(turn);
      else this.jump(turn);
    };
    this.#setTimer(setInterval(tick, 16));
    tick();
  }

  copyMatrix(viewer) {
    this.pause();
    if (this.game) copy(this.#replay.matrix(this.turn, viewer), $("matrix"), $("copied"));
  }

  #setTimer(timer) {
    this.#timer = timer;
    $("play").ariaLabel = this.isPlaying ? "Pause" : "Play";
  }

  #load(game) {
    this.stopClock();
    this.game = game;
    this.#replay = new Replay(field, game);
    const players = game.players.map((bot) => bots[bot]);
    $("game").textContent = `Game ${game.number}`;
    $("scrub").max = game.turns;
    $("verdict").textContent = game.verdict;
    $("remarks").replaceChildren(...game.remarks.map((remark) => element("p", "", remark)));
    $("unwinnable").textContent = game.winnable === false ? `This start is unwinnable for ${players[0].letter}.` : "";
    const side = ({ letter, short }, side) => element("div", SIDES[side], element("span", "", `${letter} · ${short}`), element("b", ""));
    $("sides").replaceChildren(...players.map(side));
    [$("copy").textContent, $("copy-other").textContent] = players.map(({ letter }) => `Copy for ${letter}`);

    const output = (text) => Object.assign(element("pre", "", text), { tabIndex: 0, role: "group", ariaLabel: "Standard error" });
    const forfeit = ([note, stderr]) => [element("p", "", note), ...(stderr ? [output(stderr)] : [])];
    $("forfeits").replaceChildren(...game.forfeits.flatMap(forfeit));
    // The error is at the end.
    for (const stderr of $("forfeits").querySelectorAll("pre")) stderr.scrollTop = stderr.scrollHeight;
  }

  #draw() {
    if (!this.game) return;
    drawBoard($("board"), this.#replay, this.turn, $("overlay").checked);
    drawPlot($("plot"), this.#replay, this.turn);
  }
}

