const LARGEST_CANVAS = 4000; // In device pixels. Phones refuse more.

/** One board inside its numbered walls, in a window that scrolls. Only the cells that change are drawn again. */
class Board {
  constructor(data) {
    this.data = data;
    this.canvas = element("canvas");
    this.painter = new Painter(data, this.canvas);
    this.caption = element("figcaption");
    this.rulers = ["top", "left", "corner"].map(() => element("canvas", "ruler"));
    this.ring = element("i", "ring");
    this.window = element("div", "window", this.canvas, this.ring, ...this.rulers);
    this.figure = element("figure", "", this.caption, this.window);
  }

  /** The thickness of the walls, in CSS pixels. */
  static wall({ ground, origin }) {
    return Math.round(8 + 6.5 * Math.max(1.6, ...[0, ground.length - 1].map((row) => String(origin[0] + row).length)));
  }

  /** `side` is a tile's, and `room` the most that the window may take, in CSS pixels. */
  draw(board, side, room) {
    const rows = board.ground.length, columns = board.ground[0].length;
    const ratio = devicePixelRatio;
    const tile = Math.max(1, Math.floor(Math.min(side * ratio, LARGEST_CANVAS / Math.max(rows, columns))));
    const wall = Math.round(Board.wall(board) * ratio);
    const layout = [rows, columns, tile, wall, board.labelSize].join();
    this.board = board;
    if (layout !== this.layout) {
      Object.assign(this, { layout, tile, wall, drawn: [] });
      this.canvas.width = columns * tile + 2 * wall;
      this.canvas.height = rows * tile + 2 * wall;
      this.canvas.style.width = `${this.canvas.width / ratio}px`;
    }
    this.window.style.maxWidth = `${room.width + 1}px`;
    this.window.style.maxHeight = `${room.height + 1}px`;
    this.caption.textContent = this.caption.title = board.title;
    this.drawWalls(board, rows, columns);
    this.copyRulers();
    board.ground.forEach((grounds, r) => grounds.forEach((ground, c) => {
      const key = `${r + 1},${c + 1}`;
      const cell = [ground, board.labels[r]?.[c], board.sprites[key], board.marked[key], board.unsure[key]];
      const look = cell.join();
      if (this.drawn[r * columns + c] === look) return;
      this.drawn[r * columns + c] = look;
      const [, label, sprite, isMarked, unsure] = cell, { labelSize } = board, isOdd = (r + c) % 2;
      this.painter.tile(wall + c * tile, wall + r * tile, tile, { ground, isOdd, label, labelSize, sprite, isMarked, unsure });
    }));
  }

  /** In CSS pixels from the canvas's edge, where a row or a column begins. They count from 0. */
  edge(index) {
    return (this.wall + index * this.tile) / devicePixelRatio;
  }

  /** The row and column, with their fractions, that are under a point of the screen. */
  placeAt(x, y) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [y - top, x - left].map((far) => (far * devicePixelRatio - this.wall) / this.tile);
  }

  /** Scrolls that place to under that point. */
  bring([row, column], x, y) {
    const { left, top } = this.window.getBoundingClientRect();
    this.window.scrollTo(this.edge(column) - (x - left), this.edge(row) - (y - top));
  }

  /** Stays put until the action nears an edge of the window. */
  follow() {
    const [y, x] = this.board.focus.map((place) => this.edge(place - 0.5));
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    const start = (at, from, length) => (Math.abs(at - from - length / 2) > length / 3 ? at - length / 2 : from);
    this.window.scrollTo(start(x, scrollLeft, clientWidth), start(y, scrollTop, clientHeight));
  }

  /** The row and column, from 0, of a cell in the program's own indices, if the board has it. */
  static placeOf({ ground, origin }, cell) {
    const [row, column] = cell.map((index, axis) => index - origin[axis]);
    return ground[row]?.[column] ? [row, column] : undefined;
  }

  /** Puts the ring round a cell, or else away. */
  circle(cell) {
    const place = cell && Board.placeOf(this.board, cell), side = `${this.tile / devicePixelRatio}px`;
    this.ring.hidden = !place;
    if (place) Object.assign(this.ring.style, { top: `${this.edge(place[0])}px`, left: `${this.edge(place[1])}px`, width: side, height: side });
  }

  drawWalls(board, rows, columns) {
    const { painter, painter: { pen }, tile, wall, canvas: { width, height } } = this;
    pen.resetTransform();
    pen.fillStyle = this.data.inks.frame;
    for (const y of [0, height - wall]) pen.fillRect(0, y, width, wall);
    for (const x of [0, width - wall]) pen.fillRect(x, 0, wall, height);
    const size = 10.5 * devicePixelRatio;
    [rows, columns].forEach((count, axis) => {
      const first = board.origin[axis], focus = board.focus[axis] - 1;
      const needed = size * (axis ? 0.6 * String(first + count - 1).length + 0.4 : 1.1);
      const every = [1, 2, 5, 10, 20, 50, 100].find((n) => n * tile >= needed) ?? 500;
      for (let index = axis ? 0 : board.shore; index < count; index++) {
        const isClear = (first + index) % every === 0 && Math.abs(index - focus) * tile >= needed;
        if (index !== focus && !isClear) continue;
        const place = [wall / 2, wall + (index + 0.5) * tile];
        if (axis) place.reverse();
        painter.text(index === focus ? "light" : "on-frame", ...place, size, String(first + index), index === focus);
      }
    });
    for (const [key, sprite] of Object.entries(board.sprites)) {
      const [row, column] = key.split(",").map(Number);
      if (row >= 1 && row <= rows && column >= 1 && column <= columns) continue;
      const middle = (place, count) =>
        place < 1 ? wall / 2 : place > count ? 1.5 * wall + count * tile : wall + (place - 0.5) * tile;
      pen.setTransform(1, 0, 0, 1, Math.round(middle(column, columns) - wall / 2), Math.round(middle(row, rows) - wall / 2));
      painter.sprite(this.data.sprites[sprite], wall);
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
}
