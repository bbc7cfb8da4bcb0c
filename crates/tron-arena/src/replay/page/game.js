// A logged game, unfolded so that any turn can be looked at. Cells are numbered in reading order.
class Replay {
  constructor(field, game) {
    this.width = field[0].length;
    this.height = field.length;
    this.walls = [...field.join("")].map((symbol) => symbol === "#");
    this.turns = game.turns;
    const steps = { N: -this.width, E: 1, S: this.width, W: -1 };
    this.steps = Object.values(steps);
    this.paths = game.starts.map(([row, column], side) => {
      const path = [(row - 1) * this.width + column - 1];
      for (const move of game.moves[side]) path.push(path.at(-1) + steps[move]);
      return path;
    });
    // A fatal turn, with a crash or a forfeit, leaves the board as it stood.
    const isFatal = game.ending !== "adjudicated";
    this.lastSafeTurn = this.turns - isFatal;
    this.crashed = [0, 1].map((side) => isFatal && game.loser !== 1 - side);
    this.sizes = Array.from({ length: this.turns + 1 }, (_, turn) => this.territory(turn).sizes);
    // Half of what both reach at once counts for each, or the plot would jump as that comes and goes.
    this.shares = this.sizes.map(([first, second, both]) => [first + both / 2, second + both / 2]);
    const { separation, opinion } = game.account;
    // The turns of the plot's marks, under the ids of their buttons.
    this.marks = {};
    if (separation) this.marks.apart = separation.turn;
    if (opinion) this.marks.held = opinion.turn;
  }

  // The cells that a side has been on, its head last.
  trail(side, turn) {
    return this.paths[side].slice(0, Math.min(turn, this.lastSafeTurn) + 1);
  }

  // Cody's numbers, with side `viewer` as player 1.
  numbers(turn, viewer) {
    const numbers = new Int8Array(this.walls.length).map((_, cell) => (this.walls[cell] ? -3 : 0));
    for (const side of [0, 1]) {
      const [trail, number] = [this.trail(side, turn), side === viewer ? 1 : 2];
      for (const cell of trail) numbers[cell] = -number;
      numbers[trail.at(-1)] = number;
    }
    return numbers;
  }

  matrix(turn, viewer) {
    const numbers = [...this.numbers(turn, viewer)].map((number) => String(number).padStart(2));
    const row = (_, index) => numbers.slice(index * this.width, (index + 1) * this.width).join(" ");
    return `[${Array.from({ length: this.height }, row).join(";\n ")}]`;
  }

  // Who reaches each cell first: 1 or 2 for one side, 3 for both at once, 0 for neither.
  territory(turn) {
    const numbers = this.numbers(turn, 0);
    const owners = new Uint8Array(numbers.length);
    const distances = new Uint16Array(numbers.length);
    const queue = [0, 1].map((side) => this.trail(side, turn).at(-1));
    queue.forEach((head, side) => (owners[head] = side + 1));
    for (const cell of queue) {
      for (const step of this.steps) {
        const next = cell + step;
        if (numbers[next] !== 0) continue;
        if (owners[next] === 0) {
          distances[next] = distances[cell] + 1;
          queue.push(next);
        }
        if (distances[next] === distances[cell] + 1) owners[next] |= owners[cell];
      }
    }
    const sizes = [1, 2, 3].map((owner) => queue.slice(2).filter((cell) => owners[cell] === owner).length);
    return { owners, sizes };
  }
}

