// The list of games and its filters. It is one stop for Tab, and its chosen row is its active descendant.
class GameList {
  games = [];
  #shown = {};

  // `onFilter` gets a change of the filter or of the bot, and `onChoose` a game.
  constructor({ onFilter, onChoose }) {
    this.onChoose = onChoose;
    for (const [filter, label] of Object.entries(FILTERS)) {
      const radio = Object.assign(element("input", ""), { type: "radio", name: "filter", value: filter });
      radio.onchange = () => onFilter({ filter });
      $("filters").append(element("label", isCause(filter) ? "cause" : "", radio, label, element("b", "")));
    }
    $("bot").append(...bots.map(({ label }) => new Option(label)));
    $("bot").onchange = () => onFilter({ bot: $("bot").selectedIndex });
  }

  show({ filter, bot, game }) {
    const isRefiltered = filter !== this.#shown.filter || bot !== this.#shown.bot;
    if (isRefiltered) this.#fill({ filter, bot });
    if (isRefiltered || game !== this.#shown.game) this.#select(game);
    this.#shown = { filter, bot, game };
  }

  #select(number) {
    $("games").querySelector("[aria-selected=true]")?.setAttribute("aria-selected", false);
    const row = $(`game-${number}`);
    $("games").setAttribute("aria-activedescendant", row?.id ?? "");
    if (!row) return;
    row.ariaSelected = true;
    // Only the list scrolls, and not the page with it.
    const [inner, outer] = [row, $("games")].map((node) => node.getBoundingClientRect());
    $("games").scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
  }

  #fill(filtering) {
    this.games = gamesOf(filtering);
    $("filters").querySelector(`[value=${filtering.filter}]`).checked = true;
    for (const label of $("filters").querySelectorAll(".cause")) {
      const total = totalOf({ ...filtering, filter: label.control.value });
      label.hidden = !total && !label.control.checked;
      label.lastChild.textContent = figure(total);
    }
    $("bot").selectedIndex = filtering.bot;
    $("count").textContent = `${figure(this.games.length)} of ${figure(totalOf(filtering))}`;
    $("games").replaceChildren(...this.games.map((game) => this.#row(game, filtering.bot)));
    $("games").hidden = !this.games.length;
    $("no-games").replaceChildren(...(this.games.length ? [] : whyEmpty(filtering)));
  }

  #row(game, bot) {
    // Whether a start can be won is known only for the first side.
    const isUnwinnable = game.winnable === false && game.players[0] === bot;
    const note = game.ending === "forfeit" ? `forfeit, turn ${game.turns}` : isUnwinnable ? "unwinnable" : count(game.turns, "turn");
    const players = tournament ? `${game.players.map((player) => bots[player].letter).join("–")} · ` : "";
    const badge = element("span", `badge ${result(game, bot)}`, result(game, bot));
    const row = element("div", "", badge, `Game ${game.number}`, element("span", "quiet", players + note));
    const onclick = () => this.onChoose(game);
    return Object.assign(row, { id: `game-${game.number}`, role: "option", ariaSelected: false, title: game.verdict, onclick });
  }
}

