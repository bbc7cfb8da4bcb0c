// The view in the address, as in #game=7&turn=120&filter=losses&bot=B. Each game is a step of the history.
//
// Browsers ignore or refuse a page that rewrites its address more than 100 times in ten seconds. So each
// write puts us in debt for a while, and with too much debt it waits. Playback leaves some credit for the user.
const WRITE_COST_MS = 200;
const CREDIT_MS = { playback: 1000, user: 8000 };

class Address {
  #game = null;
  #waiting = null;
  #timer = null;
  #paidAt = 0;

  static of({ game, turn, filter, bot }) {
    const parts = new URLSearchParams({ game });
    if (turn !== Infinity) parts.set("turn", turn);
    if (filter !== "all") parts.set("filter", filter);
    if (bot !== 0) parts.set("bot", bots[bot].letter);
    return `${location.href.split("#")[0]}#${parts}`;
  }

  // The view that the address asks for. Its game is as it was typed, unless that is a number.
  read() {
    const parts = new URLSearchParams(location.hash.slice(1));
    const [game, turn, filter, letter] = ["game", "turn", "filter", "bot"].map((key) => parts.get(key)?.trim() ?? "");
    const view = {
      turn: Number(turn || NaN) >= 0 ? Number(turn) : Infinity,
      filter: Object.keys(FILTERS).find((name) => name === filter.toLowerCase()) ?? "all",
      bot: tournament ? Math.max(0, bots.findIndex((bot) => bot.letter === letter.toUpperCase())) : 0,
    };
    this.#game = Number(game) || game || (gamesOf(view)[0] ?? games[0]).number;
    this.#waiting = null;
    return { ...view, game: this.#game };
  }

  // `cause` is "playback" or "user".
  write(view, cause) {
    // Back must return to the turn at which a game was left.
    if (this.#waiting?.game === this.#game && view.game !== this.#game) this.#flush();
    this.#waiting = view;
    clearTimeout(this.#timer);
    const wait = this.#paidAt - performance.now() - CREDIT_MS[cause];
    if (wait > 0) this.#timer = setTimeout(() => this.#flush(), wait);
    else this.#flush();
  }

  #flush() {
    const view = this.#waiting;
    if (!view) return;
    const method = view.game === this.#game ? "replaceState" : "pushState";
    [this.#game, this.#waiting] = [view.game, null];
    this.#paidAt = Math.max(this.#paidAt, performance.now()) + WRITE_COST_MS;
    history[method](null, "", Address.of(view));
  }
}

