// Each side's territory over time, with a mark on the turn of the separation and on the turn that was last held.
//
// The turns after the separation are two straight lines, so those before it get most of the width.
// Every label lies outside the box in which the lines are drawn.
const CONTEST_SHARE = 0.75;
const PLOT_MARGIN = { side: 6, top: 24, bottom: 18 };
// A click this many pixels from a mark goes to exactly its turn.
const SNAP = 4;

class Plot {
  constructor(replay) {
    this.replay = replay;
    this.lastTurn = Math.max(1, replay.turns);
    this.contestTurns = replay.marks.apart || this.lastTurn;
    this.isSqueezed = this.contestTurns < CONTEST_SHARE * this.lastTurn;
  }

  // How far along the plot a turn lies, from 0 to 1.
  shareOf(turn) {
    if (!this.isSqueezed) return turn / this.lastTurn;
    if (turn <= this.contestTurns) return (CONTEST_SHARE * turn) / this.contestTurns;
    return CONTEST_SHARE + ((1 - CONTEST_SHARE) * (turn - this.contestTurns)) / (this.lastTurn - this.contestTurns);
  }

  xOf(turn) {
    return PLOT_MARGIN.side + ($("plot").clientWidth - 2 * PLOT_MARGIN.side) * this.shareOf(turn);
  }

  turnAt(x) {
    const distance = (turn) => Math.abs(this.xOf(turn) - x);
    const nearest = (turns) => turns.sort((a, b) => distance(a) - distance(b))[0];
    const marks = Object.values(this.replay.marks).filter((turn) => distance(turn) <= SNAP);
    return nearest(marks) ?? nearest([...this.replay.shares.keys()]);
  }

  draw(turn) {
    const { shares, turns, marks } = this.replay;
    const pen = sharpen($("plot"));
    const { sides, line, text, quiet } = palette();
    pen.scale(devicePixelRatio, devicePixelRatio);
    const [left, right] = [this.xOf(0), this.xOf(this.lastTurn)];
    const [top, base] = [PLOT_MARGIN.top, $("plot").clientHeight - PLOT_MARGIN.bottom];
    const most = Math.ceil(Math.max(1, ...shares.flat()));
    const yOf = (cells) => base - ((base - top) * cells) / most;
    const upright = (turn, colour) => strokeThrough(pen, [[this.xOf(turn), top], [this.xOf(turn), base]], colour, 1);
    const label = (words, textAlign, y) => Object.assign(pen, { textAlign }).fillText(words, textAlign === "left" ? left : right, y);

    for (const cells of [0, most / 2, most]) strokeThrough(pen, [[left, yOf(cells)], [right, yOf(cells)]], line, 1);
    Object.assign(pen, { fillStyle: quiet, font: "11px system-ui, sans-serif" });
    // The separation's button is in the same row, and is on the left only at turn 0.
    label(count(most, "cell"), marks.apart === 0 ? "right" : "left", top - 9);
    label("turn 0", "left", base + 15);
    label(turns, "right", base + 15);

    upright(turn, `${text}80`);
    pen.setLineDash([1, 3]);
    for (const mark of Object.values(marks)) upright(mark, text);
    for (const side of [0, 1]) {
      const points = shares.map((sizes, turn) => [this.xOf(turn), yOf(sizes[side])]);
      pen.setLineDash(side === 0 ? [] : [4, 4]);
      strokeThrough(pen, points, sides[side], 1.75);
      pen.lineTo(this.xOf(turns), base);
      pen.lineTo(left, base);
      Object.assign(pen, { fillStyle: `${sides[side]}12` }).fill();
      pen.beginPath();
      pen.roundRect(points[turn][0] - 4, points[turn][1] - 4, 8, 8, side === 0 ? 4 : 0);
      Object.assign(pen, { fillStyle: sides[side] }).fill();
    }
  }
}

