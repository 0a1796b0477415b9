"use strict";

const ARROWS = "▸▾◂▴";
const SMALLEST_TEXT = 5;
const SMALLEST_DETAILED_TILE = 7; // In CSS pixels. In a smaller one, a sprite is a spot of colour.
const LARGEST_CANVAS = 4000; // In device pixels. Phones refuse more.

function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** The whole tile, in the colour of the largest box. */
function spot(shapes) {
  const area = ([, , , , width, height]) => width * height;
  const boxes = shapes.filter(([kind]) => kind === "box" || kind === "oval").sort((a, b) => area(b) - area(a));
  return boxes.slice(0, 1).map(([, ink]) => ["box", ink, 0.5, 0.5, 1, 1, 0]);
}

/** One board inside its numbered walls. Only the cells that change are drawn again. */
class Board {
  constructor(data) {
    this.data = data;
    this.canvas = element("canvas");
    this.pen = this.canvas.getContext("2d");
    this.caption = element("figcaption");
    this.rulers = ["top", "left", "corner"].map(() => element("canvas", "ruler"));
    this.window = element("div", "window", this.canvas, ...this.rulers);
    this.legend = element("p");
    this.figure = element("figure", "", this.caption, this.window, this.legend);
    this.font = getComputedStyle(document.documentElement).getPropertyValue("--mono");
  }

  /** The thickness of the walls, in CSS pixels. */
  static wall({ ground, origin }) {
    return 6 + 7 * Math.max(1.3, String(origin[0] + ground.length - 1).length);
  }

  /** `side` is a tile's, and `room` the most that the board may take, in CSS pixels. */
  draw(board, side, room) {
    const rows = board.ground.length, columns = board.ground[0].length;
    const ratio = devicePixelRatio;
    const tile = Math.max(1, Math.floor(Math.min(side * ratio, LARGEST_CANVAS / Math.max(rows, columns))));
    const wall = Math.round(Board.wall(board) * ratio);
    const layout = [rows, columns, tile, wall].join();
    if (layout !== this.layout) {
      Object.assign(this, { layout, tile, wall, drawn: [] });
      this.canvas.width = columns * tile + 2 * wall;
      this.canvas.height = rows * tile + 2 * wall;
      this.canvas.style.width = `${this.canvas.width / ratio}px`;
    }
    this.window.style.maxWidth = `${room.width + 1}px`;
    this.window.style.maxHeight = `${room.height + 1}px`;
    this.caption.textContent = board.title;
    this.drawWalls(board, rows, columns);
    this.copyRulers();
    board.ground.forEach((grounds, r) => grounds.forEach((ground, c) => {
      const key = `${r + 1},${c + 1}`;
      const cell = [ground, board.labels[r]?.[c], board.sprites[key], board.marked[key], board.unsure[key]];
      const look = cell.join();
      if (this.drawn[r * columns + c] !== look) this.drawCell(r, c, board.labelSize, ...cell);
      this.drawn[r * columns + c] = look;
    }));
    this.follow(board.focus.map((place) => (wall + (place - 0.5) * tile) / ratio));
  }

  /** Stays put until the action nears an edge of the window. */
  follow([y, x]) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    const start = (at, from, length) => (Math.abs(at - from - length / 2) > length / 3 ? at - length / 2 : from);
    this.window.scrollTo(start(x, scrollLeft, clientWidth), start(y, scrollTop, clientHeight));
  }

  drawWalls(board, rows, columns) {
    const { pen, tile, wall, canvas: { width, height } } = this;
    pen.resetTransform();
    pen.fillStyle = this.data.inks.frame;
    for (const y of [0, height - wall]) pen.fillRect(0, y, width, wall);
    for (const x of [0, width - wall]) pen.fillRect(x, 0, wall, height);
    const size = 10.5 * devicePixelRatio;
    [rows, columns].forEach((count, axis) => {
      const first = board.origin[axis], focus = board.focus[axis] - 1;
      const needed = size * (axis ? 0.6 * String(first + count - 1).length + 0.4 : 1.1);
      const every = [1, 2, 5, 10, 20, 50, 100].find((n) => n * tile >= needed) ?? 500;
      for (let index = axis ? 0 : Number(board.shore); index < count; index++) {
        const isClear = (first + index) % every === 0 && Math.abs(index - focus) * tile >= needed;
        if (index !== focus && !isClear) continue;
        const place = [wall / 2, wall + (index + 0.5) * tile];
        if (axis) place.reverse();
        this.text(index === focus ? "light" : "on-frame", ...place, size, String(first + index), index === focus);
      }
    });
    for (const [key, sprite] of Object.entries(board.sprites)) {
      const [row, column] = key.split(",").map(Number);
      if (row >= 1 && row <= rows && column >= 1 && column <= columns) continue;
      const middle = (place, count) =>
        place < 1 ? wall / 2 : place > count ? 1.5 * wall + count * tile : wall + (place - 0.5) * tile;
      pen.setTransform(1, 0, 0, 1, Math.round(middle(column, columns) - wall / 2), Math.round(middle(row, rows) - wall / 2));
      this.shapes(this.data.sprites[sprite], wall);
    }
  }

  /** Copies of the numbered walls, which stay in view when a zoomed board is scrolled. */
  copyRulers() {
    const { canvas, wall } = this;
    [[canvas.width, wall], [wall, canvas.height], [wall, wall]].forEach(([width, height], index) => {
      const ruler = Object.assign(this.rulers[index], { width, height });
      ruler.style.width = `${width / devicePixelRatio}px`;
      ruler.getContext("2d").drawImage(canvas, 0, 0, width, height, 0, 0, width, height);
    });
  }

  drawCell(r, c, labelSize, ground, label, sprite, isMarked, unsure) {
    const { pen, tile, wall, data: { inks, sprites } } = this;
    pen.setTransform(1, 0, 0, 1, wall + c * tile, wall + r * tile);
    const shapes = [["box", (r + c) % 2 ? `${ground}-2` : ground, 0.5, 0.5, 1, 1, 0]];
    const isSpot = tile < SMALLEST_DETAILED_TILE * devicePixelRatio;
    if (!isSpot) shapes.push(...(this.data.textures[ground] ?? []));
    if (sprite !== undefined) shapes.push(...(isSpot ? spot(sprites[sprite]) : sprites[sprite]));
    else if (label) {
      const isNothing = ground === "floor" && ["0", "."].includes(label);
      shapes.push(["text", isNothing ? "on-floor" : `text-${ground}`, 0.5, 0.5, labelSize, label, false]);
    }
    this.shapes(shapes, tile);
    if (unsure) {
      pen.fillStyle = `${inks.floor}99`;
      pen.fillRect(0, 0, tile, tile);
    }
    if (unsure !== undefined) this.shapes([["box", "frame", 0.14, 0.84, 0.24, 0.28, 0.06], ["text", "light", 0.14, 0.84, 0.24, "?", true]], tile);
    if (isMarked) {
      const width = isSpot ? tile / 2 : Math.max(2, Math.round(tile / 11));
      Object.assign(pen, { strokeStyle: inks.marked, lineWidth: width });
      pen.strokeRect(width / 2, width / 2, tile - width, tile - width);
      this.shapes([["box", "marked", 0.87, 0.15, 0.26, 0.3, 0], ["text", "light", 0.87, 0.16, 0.26, "!", true]], tile);
    }
  }

  /** As `shapes.py` makes them. */
  shapes(shapes, side) {
    const { pen } = this;
    for (const [kind, ink, x, y, ...rest] of shapes) {
      if (kind === "text") {
        const [size, text, bold] = rest;
        this.text(ink, x * side, y * side, size * side, text, bold, side);
        continue;
      }
      pen.fillStyle = this.data.inks[ink];
      pen.beginPath();
      if (kind === "polygon") {
        const points = [x, y, ...rest];
        for (let at = 0; at < points.length; at += 2) pen.lineTo(points[at] * side, points[at + 1] * side);
      } else if (kind === "oval") pen.ellipse(x * side, y * side, (rest[0] * side) / 2, (rest[1] * side) / 2, 0, 0, 2 * Math.PI);
      if (kind !== "box") {
        pen.fill();
        continue;
      }
      // Edges fall on whole pixels, so that neighbouring boxes leave no seam.
      const [width, height, radius] = rest;
      const [left, right, top, bottom] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2]
        .map((edge) => Math.round(Math.round(edge * 240) / 240 * side));
      pen.roundRect(left, top, right - left, bottom - top, radius * side);
      pen.fill();
    }
  }

  /** Arrows are drawn, since fonts make them small or lack them. */
  text(ink, x, y, size, text, bold, widest) {
    if (size < SMALLEST_TEXT) return;
    const { pen } = this;
    const heading = text ? ARROWS.indexOf(text.at(-1)) : -1;
    const letters = heading < 0 ? text : text.slice(0, -1);
    Object.assign(pen, { fillStyle: this.data.inks[ink], textAlign: "center", textBaseline: "alphabetic" });
    pen.font = `${bold ? 700 : 400} ${size}px ${this.font}`;
    pen.fillText(letters, x - (heading < 0 ? 0 : 0.36 * size), y + 0.36 * size, widest);
    if (heading < 0) return;
    pen.save();
    pen.translate(x + 0.33 * size * letters.length, y);
    pen.rotate((heading * Math.PI) / 2);
    pen.beginPath();
    for (const [along, across] of [[0.3, 0], [-0.24, 0.3], [-0.24, -0.3]]) pen.lineTo(along * size, across * size);
    pen.fill();
    pen.restore();
  }
}

