// Paints the board.

// The style sheet's colours, which follow the light or dark scheme. Each is #rrggbb, and can take an opacity.
function palette() {
  const style = getComputedStyle(document.documentElement);
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();
  const names = ["floor", "wall", "line", "text", "quiet"];
  return { sides: SIDES.map(colour), ...Object.fromEntries(names.map((name) => [name, colour(name)])) };
}

// Gives a canvas one pixel for each of the screen's, clears it, and returns its context.
function sharpen(canvas) {
  canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  return Object.assign(canvas.getContext("2d"), { lineJoin: "round", lineCap: "round" });
}

function strokeThrough(pen, points, colour, width) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}

function hatching(pen, colour) {
  const side = Math.round(7 * devicePixelRatio);
  const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const ink = Object.assign(tile.getContext("2d"), { fillStyle: `${colour}14` });
  ink.fillRect(0, 0, side, side);
  for (const shift of [-side, 0, side]) {
    strokeThrough(ink, [[shift, side], [shift + side, 0]], `${colour}40`, devicePixelRatio);
  }
  return pen.createPattern(tile, "repeat");
}

function drawBoard(canvas, replay, turn, showsTerritory) {
  canvas.style.setProperty("--aspect", replay.width / replay.height);
  const pen = sharpen(canvas);
  const { sides, floor, wall, line, text } = palette();
  const size = canvas.width / replay.width;
  const place = (cell) => [cell % replay.width, Math.floor(cell / replay.width)];
  const centre = (cell) => place(cell).map((n) => (n + 0.5) * size);
  const fill = (style, isPainted, inset = 0) => {
    pen.fillStyle = style;
    replay.walls.forEach((_, cell) => {
      if (!isPainted(cell)) return;
      const [left, top] = place(cell).map((n) => Math.round(n * size + inset));
      const [right, bottom] = place(cell).map((n) => Math.round((n + 1) * size - inset));
      pen.fillRect(left, top, right - left, bottom - top);
    });
  };
  fill(floor, () => true);
  fill(line, () => true, size / 2 - devicePixelRatio);
  fill(wall, (cell) => replay.walls[cell]);
  if (showsTerritory) {
    const { owners } = replay.territory(turn);
    fill(`${sides[0]}26`, (cell) => owners[cell] === 1);
    fill(hatching(pen, sides[1]), (cell) => owners[cell] === 2);
  }

  const mark = (side, cell, radius, colour) => {
    const [x, y] = centre(cell);
    pen.beginPath();
    pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, side === 0 ? radius : 0);
    Object.assign(pen, { fillStyle: colour, strokeStyle: sides[side], lineWidth: size * 0.16 }).fill();
    pen.stroke();
  };
  for (const side of [0, 1]) {
    const trail = replay.trail(side, turn);
    const points = trail.map(centre);
    strokeThrough(pen, points, `${sides[side]}1f`, size * 0.9);
    strokeThrough(pen, points, `${sides[side]}c8`, size * 0.34);
    Object.assign(pen, { shadowColor: sides[side], shadowBlur: size });
    for (const length of [24, 12]) strokeThrough(pen, points.slice(-length), sides[side], size * 0.34);
    mark(side, trail[0], size * 0.3, floor);
    mark(side, trail.at(-1), size * 0.42, text);
    pen.shadowBlur = 0;
  }
  for (const side of [0, 1].filter((side) => turn === replay.turns && replay.crashed[side])) {
    const [x, y] = centre(replay.paths[side].at(-1));
    for (const [colour, width] of [[floor, 0.45], [text, 0.18]]) {
      for (const arm of [size * 0.34, -size * 0.34]) {
        strokeThrough(pen, [[x - size * 0.34, y - arm], [x + size * 0.34, y + arm]], colour, size * width);
      }
    }
  }
}

