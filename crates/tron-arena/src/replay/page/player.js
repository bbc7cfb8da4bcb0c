// One game at one turn: the board, its controls, and the details beside it.
const MARKS = { apart: "Walled apart", held: "Last held" };

class Player {
  game = null;
  turn = 0;
  #replay = null;
  #plot = null;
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
    for (const mark of Object.keys(MARKS)) $(mark).onclick = () => this.jumpToMark(mark);
    const jumpToPointer = ({ offsetX }) => {
      this.jump(this.#plot.turnAt(offsetX));
      focusOn("board");
    };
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
    $("both").textContent = `They reach ${count(this.#replay.sizes[turn][2], "cell")} at the same time. The plot gives each half of those.`;
    $("matrix").hidden = true;
    $("copied").textContent = "";
    this.#draw();
  }

  // Says why there is no game to show.
  explain(reason) {
    this.stopClock();
    this.game = null;
    $("player").classList.add("empty");
    $("notice").replaceChildren(...reason);
    $("game").textContent = "No game";
    $("details").hidden = $("territory").hidden = true;
  }

  jump(turn) {
    this.stopClock();
    if (this.game) this.onTurn(turn);
  }

  jumpToMark(mark) {
    this.jump(this.#replay?.marks[mark] ?? this.turn);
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
    if (!this.game) return;
    const name = `${bots[this.game.players[viewer]].letter}'s view`;
    copy(this.#replay.matrix(this.turn, viewer), name, $("matrix"), $("copied"));
  }

  #setTimer(timer) {
    this.#timer = timer;
    $("play").ariaLabel = this.isPlaying ? "Pause" : "Play";
  }

  #load(game) {
    this.stopClock();
    this.game = game;
    this.#replay = new Replay(field, game);
    this.#plot = new Plot(this.#replay);
    const players = game.players.map((bot) => bots[bot]);
    $("game").textContent = `Game ${game.number}`;
    $("scrub").max = game.turns;
    $("verdict").textContent = game.verdict;
    this.#showMarks();
    $("remarks").replaceChildren(...game.remarks.map((remark) => this.#withLinks(remark)));
    if (game.lacksOpinion) $("remarks").append(element("p", "", "For the engine's opinion of this game, ", ...howToRun(`--game ${game.number}`)));
    $("unwinnable").textContent = game.winnable === false ? `This start is unwinnable for ${players[0].letter}.` : "";
    const side = ({ label }, side) => element("div", SIDES[side], element("span", "", label), element("b", ""));
    $("sides").replaceChildren(...players.map(side));
    [$("copy").textContent, $("copy-other").textContent] = players.map(({ letter }) => `Copy for ${letter}`);

    const output = (text) => Object.assign(element("pre", "", text), { tabIndex: 0, role: "group", ariaLabel: "Standard error" });
    const forfeit = ([note, stderr]) => [element("p", "", note), ...(stderr ? [output(stderr)] : [])];
    $("forfeits").replaceChildren(...game.forfeits.flatMap(forfeit));
    // The error is at the end.
    for (const stderr of $("forfeits").querySelectorAll("pre")) stderr.scrollTop = stderr.scrollHeight;
  }

  #showMarks() {
    for (const [mark, label] of Object.entries(MARKS)) {
      const turn = this.#replay.marks[mark];
      Object.assign($(mark), { hidden: turn === undefined, textContent: `${label}, ${turn}` });
      $(mark).style.setProperty("--at", `${100 * this.#plot.shareOf(turn ?? 0)}%`);
    }
    $("squeezed").textContent = this.#plot.isSqueezed ? `The turns after ${this.#plot.contestTurns} are drawn closer together.` : "";
  }

  // A remark in which each "turn 12" goes to that turn.
  #withLinks(remark) {
    const link = (words) => Object.assign(element("button", "link", words), { onclick: () => this.jump(Number(words.slice(5))) });
    return element("p", "", ...remark.split(/(turn \d+)/).map((part, index) => (index % 2 ? link(part) : part)));
  }

  #draw() {
    if (!this.game) return;
    drawBoard($("board"), this.#replay, this.turn, $("overlay").checked);
    this.#plot.draw(this.turn);
  }
}

