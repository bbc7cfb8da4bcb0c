// The view in the address, as in #game=7&turn=120&filter=losses&bot=B. Each game is a step of the history.
//
// Browsers ignore or refuse a page that rewrites its address more than 100 times in ten seconds. So each
// write adds to a debt of time, and the next waits while that debt is above a limit. The limit is lower for
// playback, so that the user's own steps are still written at once.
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

  // The view that the address asks for, and a sentence for each part of it that makes no sense.
  // Its game is as it was typed, unless that is a number.
  read() {
    const parts = new URLSearchParams(location.hash.slice(1));
    const problems = [];
    const part = (key, parse, usual) => {
      const text = parts.get(key)?.trim();
      const value = text ? parse(text) : usual;
      if (value === undefined) problems.push(`There is no ${key} ${text}.`);
      return value ?? usual;
    };
    const view = {
      turn: part("turn", (text) => (/^\d+$/.test(text) ? Number(text) : undefined), Infinity),
      filter: part("filter", (text) => Object.keys(FILTERS).find((name) => name === text.toLowerCase()), "all"),
      bot: part("bot", (text) => [...bots.keys()].find((bot) => bots[bot].letter === text.toUpperCase()), 0),
    };
    this.#game = part("game", (text) => Number(text) || text, (gamesOf(view)[0] ?? games[0]).number);
    this.#waiting = null;
    return { wanted: { ...view, game: this.#game }, problems };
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

