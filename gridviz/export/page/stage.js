const GAP = 12, CAPTION = 32, LARGEST_TILE = 112, READABLE_TILE = 17, SHORTEST_DRAG = 5; // In CSS pixels.
const SHARE_OF_A_PHONE = 0.66; // Of its height, for a board that has the words under it.

/** The boards: how large they are, and which part of them is in view. */
class Stage {
  boards = [];
  shown = [];
  zoom = 1;
  isFollowing = true;

  /** `onPick` is given a board's index and the cell that was clicked, in the board's own numbers. */
  constructor(data, onPick, onDrawn) {
    Object.assign(this, { data, onPick, onDrawn });
  }

  draw(boards = this.shown.map(({ board }) => board)) {
    this.noticePanning();
    while (this.boards.length < boards.length) this.boards.push(this.newBoard(this.boards.length));
    if (this.shown.length !== boards.length) {
      this.shown = this.boards.slice(0, boards.length);
      ui.boards.replaceChildren(...this.shown.map(({ figure }) => figure));
    }
    const { room, side, abreast } = this.fit(boards) ?? {};
    this.side = side;
    ui.boards.style.setProperty("--abreast", abreast);
    ui.boards.classList.toggle("zoomed", this.zoom > 1);
    boards.forEach((board, index) => this.shown[index].draw(board, side * this.zoom, room));
    this.settle();
    ui.shrink.disabled = this.zoom === 1;
    ui.enlarge.disabled = !this.canEnlarge;
    this.onDrawn();
  }

  get canEnlarge() {
    const longest = Math.max(...this.shown.map(({ board: { ground } }) => Math.max(ground.length, ground[0].length)));
    return this.side * this.zoom < Math.min(LARGEST_TILE, LARGEST_CANVAS / devicePixelRatio / longest);
  }

  /** How many boards stand abreast, the room of each, and the side of a tile. `page.css` names the layout. */
  fit(boards) {
    const style = getComputedStyle(ui.main), layout = style.getPropertyValue("--layout").trim();
    const inner = ui.main.clientHeight - 2 * parseFloat(style.paddingTop);
    const height = { tall: SHARE_OF_A_PHONE * inner, wide: inner - ui.words.offsetHeight, low: inner }[layout];
    const caption = boards.some(({ title }) => title) ? CAPTION : 0;
    const choices = boards.map((_, fewer) => {
      const abreast = boards.length - fewer, tiers = layout === "tall" ? 1 : Math.ceil(boards.length / abreast);
      const share = (length, count) => (length + GAP) / count - GAP - 1;
      const room = { width: share(ui.boards.clientWidth, abreast), height: Math.max(80, share(height, tiers) - caption) };
      const sides = boards.flatMap((board) => [
        (room.width - 2 * Board.wall(board)) / board.ground[0].length,
        (room.height - 2 * Board.wall(board)) / board.ground.length,
      ]);
      return { abreast, room, side: Math.min(LARGEST_TILE, ...sides) };
    });
    // Boards are best compared abreast, and on a phone the others would have to be scrolled to.
    const enough = 0.8 * Math.max(...choices.map(({ side }) => side));
    return choices.find(({ side }) => side >= (layout === "tall" ? Math.min(READABLE_TILE, enough) : enough));
  }

  /** Keeps a point of the screen where it is: the given one, or else the middle of each window. */
  zoomBy(factor, point) {
    if (factor > 1 && !this.canEnlarge) return;
    this.noticePanning();
    const spot = ({ window }) => {
      const { x, y, width, height } = window.getBoundingClientRect();
      return point ?? [x + width / 2, y + height / 2];
    };
    const places = this.shown.map((board) => board.placeAt(...spot(board)));
    this.zoom = this.zoom * factor < 1.01 ? 1 : this.zoom * factor;
    this.isFollowing = this.zoom === 1 || (this.isFollowing && !point);
    this.draw();
    this.shown.forEach((board, index) => board.bring(places[index], ...spot(board)));
    this.settle();
  }

  follow() {
    this.isFollowing = true;
    this.settle();
  }

  panBy(x, y) {
    this.shown[0]?.window.scrollBy(x, y);
    this.noticePanning();
  }

  /** A window that is not where it was left has been panned by the reader. The others go with it. */
  noticePanning() {
    const moved = this.shown.find(({ window, leftAt }) => leftAt && leftAt !== `${window.scrollLeft},${window.scrollTop}`);
    if (!moved || this.zoom === 1) return;
    this.isFollowing = false;
    for (const { window } of this.shown) {
      if (window !== moved.window) window.scrollTo(moved.window.scrollLeft, moved.window.scrollTop);
    }
    this.settle();
  }

  settle() {
    for (const board of this.shown) {
      if (this.isFollowing) board.follow();
      board.leftAt = `${board.window.scrollLeft},${board.window.scrollTop}`;
    }
    ui.follow.hidden = this.isFollowing;
  }

  newBoard(index) {
    const board = new Board(this.data), { window } = board;
    let dragged = 0, before;
    window.onscroll = () => this.noticePanning();
    window.onpointerdown = (event) => ([dragged, before] = [0, event]);
    window.onpointermove = (event) => {
      if (event.pointerType !== "mouse" || !event.buttons || !before || before.target === window) return;
      const x = before.clientX - event.clientX, y = before.clientY - event.clientY;
      window.scrollBy(x, y);
      [dragged, before] = [dragged + Math.hypot(x, y), event];
    };
    window.onpointerleave = () => (before = undefined);
    board.canvas.onclick = ({ clientX, clientY }) => {
      const cell = board.placeAt(clientX, clientY).map((place, axis) => Math.floor(place) + board.board.origin[axis]);
      if (dragged < SHORTEST_DRAG && Board.placeOf(board.board, cell)) this.onPick(index, cell);
    };
    // A pinch on a touchpad arrives as Ctrl and the wheel.
    window.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-clamp(event.deltaY, -25, 25) / 100), [event.clientX, event.clientY]);
    }, { passive: false });
    return board;
  }
}
