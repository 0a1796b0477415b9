const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((each) => [each.id, each]));
const GAP = 8, LARGEST_TILE = 84, READABLE_TILE = 17, DEEPEST_INDENT = 24;
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** The other half of `patches.py`. What does not change is shared with the old value. */
function patched(old, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const value = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, part] of Object.entries(patch)) {
    if (part === null) delete value[key];
    else value[key] = patched(value[key], part);
  }
  return value;
}

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A fact's label was padded for a terminal, where a Hangul syllable takes two columns. */
function lineUp({ firstChild: label, children }) {
  if (children.length > 1) label.style.minWidth = `${label.textContent.replace(/[가-힣]/g, "..").length}ch`;
}

/** Scrolls a list, and not the page, to one of its rows. */
function reveal(list, row) {
  if (!row) return;
  const top = row.offsetTop - list.scrollTop;
  const margin = list.clientHeight / 4;
  if (top < 0 || top + row.offsetHeight > list.clientHeight - margin) {
    list.scrollTop = row.offsetTop - margin;
  }
}

class Player {
  playing = false;
  zoom = 1;
  link = 0;
  boards = [];

  constructor(data) {
    let frame = {};
    this.data = data;
    this.frames = data.patches.map((patch) => (frame = patched(frame, patch)));
    this.last = data.first + this.frames.length - 1;
    this.chain = data.chain ?? [];
    this.setUp();
    this.listen();
    this.seek(data.opening);
  }

  /** What is the same in every frame. */
  setUp() {
    const { data, last } = this;
    document.body.className = "";
    document.title = `${data.title} · ${data.name} · gridviz`;
    for (const id of ["title", "name", "file", "counterpart", "cause", "edit"]) ui[id].textContent = data[id] ?? "";
    ui.listing.hidden = !data.source;
    ui.items.classList.toggle("packed", Boolean(data.source));
    ui.trail.hidden = !data.cause;
    ui.spoiler.hidden = !data.edit;
    ui.more.hidden = !data.texts;
    ui.more.open = !this.frames[0].boards.length;
    data.source?.forEach((text, index) => {
      const isLinked = this.chain.some((link) => link.line === index + 1);
      const [, indent, code] = text.match(/^( *)(.*)$/);
      const row = ui.source.appendChild(element("div", isLinked ? "linked" : "", element("span", "", indent), code));
      row.dataset.line = index + 1;
      row.style.setProperty("--indent", `${Math.min(indent.length, DEEPEST_INDENT)}ch`);
    });
    this.chain.forEach(({ line, text }, index) => {
      const place = element("span", "accent", data.words.line.replace("#", line));
      const button = element("button", "", place, text || data.source[line - 1].trim());
      ui.chain.appendChild(button).onclick = () => this.toLink(index);
    });
    for (const { text, step, isFault } of data.notes ?? []) {
      const note = ui.notes.appendChild(element(step == null ? "p" : "button", isFault ? "bad" : "", text));
      if (step != null) note.onclick = () => this.seek(step);
    }
    for (const [title, text] of data.texts ?? []) {
      ui.texts.append(element("div", "", element("h2", "", title), element("pre", "", text)));
    }
    for (const cells of data.keys) ui.keys.append(element("tr", "", ...cells.map((text) => element("td", "", text))));
    for (const speed of [...new Set([...data.speeds, data.speed])].sort((a, b) => a - b)) {
      ui.speed.add(new Option(`${speed}/s`, speed, false, speed === data.speed));
    }
    Object.assign(ui.slider, { min: data.first, max: last });
    ui.last.textContent = ` / ${last}`;
    ui.step.style.width = `${String(last).length + 1}ch`;
  }

  listen() {
    const { data } = this;
    const by = (steps) => () => this.seek(this.step + steps);
    const page = (direction) => () => {
      const turns = Math[direction > 0 ? "floor" : "ceil"](this.step / data.stride) + direction;
      this.seek(data.stride ? turns * data.stride : this.step + 10 * direction);
    };
    const tenth = (tenths) => () => this.seek(data.first + Math.floor(((this.last - data.first) * tenths) / 10));
    const faster = (by) => () => (ui.speed.selectedIndex = clamp(ui.speed.selectedIndex + by, 0, ui.speed.length - 1));
    const pan = (x, y) => () => this.boards.forEach((board) => board.window.scrollBy(80 * x, 80 * y));
    const scroll = (y) => () => (ui.more.open ? ui.texts.querySelectorAll("pre") : [ui.source]).forEach((each) => each.scrollBy(0, 64 * y));
    const toggle = (details) => () => (details.open = !details.open) && details.scrollIntoView({ block: "nearest" });
    const table = {
      "Space": () => this.play(!this.playing),
      "ArrowRight . l": by(1),
      "ArrowLeft , h": by(-1),
      "PageDown ArrowDown": page(1),
      "PageUp ArrowUp": page(-1),
      "]": () => this.seek(data.marks.find((mark) => mark > this.step) ?? this.last),
      "[": () => this.seek(data.marks.findLast((mark) => mark < this.step) ?? data.first),
      "Home g": tenth(0),
      "End G": tenth(10),
      ...Object.fromEntries([..."0123456789"].map((digit) => [digit, tenth(digit)])),
      ":": () => ui.step.focus(),
      "+ =": faster(1),
      "- _": faster(-1),
      "z": () => this.zoomTo(this.zoom * 1.5),
      "x": () => this.zoomTo(this.zoom / 1.5),
      "w": pan(0, -1), "a": pan(-1, 0), "s": pan(0, 1), "d": pan(1, 0),
      "j": scroll(1), "k": scroll(-1),
      "Enter e": () => data.departure != null && this.toLink(0, data.departure),
      ">": () => this.toLink(this.link + 1),
      "<": () => this.toLink(this.link - 1),
      "v": toggle(ui.spoiler),
      "t": toggle(ui.more),
      "?": () => ui.dialog.showModal(),
    };
    const actions = new Map(Object.entries(table).flatMap(([keys, action]) => keys.split(" ").map((key) => [key, action])));
    const buttons = { play: "Space", back: "h", forward: "l", previous: "[", next: "]", departure: "e", help: "?" };
    for (const [id, key] of Object.entries(buttons)) ui[id].onclick = actions.get(key);
    ui.zoom.onclick = () => this.zoomTo(this.zoom * 2, 1);
    ui.slider.oninput = () => this.seek(Number(ui.slider.value));
    ui.step.onfocus = () => {
      this.play(false);
      ui.step.select();
    };
    ui.step.onblur = () => this.seek(/^\d+$/.test(ui.step.value.trim()) ? Number(ui.step.value) : this.step);
    ui.dialog.onclick = () => ui.dialog.close();
    onresize = () => this.draw();
    // After a click, Space and Enter are the player's again. After Tab, they are the control's.
    onclick = (event) => event.detail && event.target.closest("button, summary")?.blur();
    onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
      if (event.target === ui.step) {
        if (event.key === "Escape") ui.step.value = "";
        if (["Enter", "Escape"].includes(event.key)) ui.step.blur();
        return;
      }
      if ([" ", "Enter"].includes(event.key) && event.target.matches("button, summary")) return;
      // With a Korean layout, a letter's key is known only by its place.
      const place = event.code.replace("Key", "");
      const names = [event.key.replace(" ", "Space"), event.shiftKey ? place : "", place.toLowerCase()];
      const action = ui.dialog.open ? () => ui.dialog.close() : names.map((name) => actions.get(name)).find(Boolean);
      if (!action) return;
      event.preventDefault();
      action();
    };
  }

  seek(step) {
    this.play(false);
    this.step = clamp(step, this.data.first, this.last);
    this.draw();
  }

  toLink(index, step) {
    this.link = clamp(index, 0, this.chain.length - 1);
    this.seek(step ?? this.chain[this.link]?.step ?? this.step);
  }

  /** Past the largest size, it goes to `otherwise`. */
  zoomTo(zoom, otherwise = this.zoom) {
    this.zoom = zoom > this.zoom && this.side * this.zoom >= LARGEST_TILE ? otherwise : Math.max(1, zoom);
    this.draw();
  }

  play(playing) {
    cancelAnimationFrame(this.clock);
    ui.play.classList.toggle("playing", (this.playing = playing));
    if (!playing) return;
    if (this.step === this.last) this.step = this.data.first;
    let owed = 0, before;
    const tick = (now) => {
      owed += (Math.min(now - (before ?? now), 250) / 1000) * ui.speed.value;
      before = now;
      const step = this.step + Math.floor(owed);
      const stop = this.data.stops.find((each) => each > this.step) ?? this.last;
      if (step >= stop) return this.seek(stop);
      if (step > this.step) {
        [this.step, owed] = [step, owed % 1];
        this.draw();
      }
      this.clock = requestAnimationFrame(tick);
    };
    this.draw();
    this.clock = requestAnimationFrame(tick);
  }

  spans(row = []) {
    return row.map(([text, tone]) => {
      const span = element("span", tone, text), inks = this.data.tones[tone];
      if (inks) [span.style.color, span.style.background] = inks.map((ink) => this.data.inks[ink]);
      span.classList.toggle("chip", Boolean(inks));
      return span;
    });
  }

  draw() {
    const { data, step } = this, frame = this.frames[step - data.first];
    ui.slider.value = ui.step.value = step;
    for (const id of ["status", "verdict", "aside", "heading"]) ui[id].textContent = frame[id] ?? "";
    ui.sentence.replaceChildren(...this.spans(frame.sentence));
    ui.finding.hidden = !frame.verdict;
    ui.finding.classList.toggle("here", step === data.departure);
    ui.departure.hidden = data.departure == null || step === data.departure;
    ui.table.hidden = !frame.values?.length;
    ui.values.replaceChildren(...(frame.values ?? []).map(([label, expected, actual, differs]) =>
      element("tr", "", ...[[label, "plain"], [expected, "plain"], [actual, differs ? "marked" : "plain"]]
        .map((span) => element("td", "", ...this.spans([span]))))));
    const lists = ["facts", "items", "legend"];
    ui.panel.hidden = !lists.some((id) => frame[id]?.length);
    for (const id of lists) ui[id].replaceChildren(...(frame[id] ?? []).map((row) => element("div", "", ...this.spans(row))));
    [...ui.facts.children].forEach(lineUp);
    if (!data.source) reveal(ui.items, ui.items.children[frame.current]);
    const line = frame.line ?? this.chain[this.link]?.line ?? data.line;
    for (const [list, index] of [[ui.source, line - 1], [ui.chain, this.link]]) {
      list.querySelector(".current")?.classList.remove("current");
      list.children[index]?.classList.add("current");
    }
    ui.source.classList.toggle("fault", frame.atFault ?? true);
    reveal(ui.source, ui.source.children[line - 1]);
    this.drawBoards(frame.boards);
    this.drawMarks();
  }

  /** As many abreast as can still be read. */
  drawBoards(boards) {
    while (this.boards.length < boards.length) this.boards.push(new Board(this.data));
    if (ui.boards.children.length !== boards.length) {
      ui.boards.replaceChildren(...boards.map((_, index) => this.boards[index].figure));
    }
    const layouts = boards.map((_, fewer) => {
      const abreast = boards.length - fewer;
      const tall = document.querySelector("main").clientHeight * (this.data.chain ? 0.56 : 0.82);
      const room = { width: (ui.stage.clientWidth + GAP) / abreast - GAP - 1, height: Math.max(240, tall) };
      const sides = boards.flatMap((board) => [
        (room.width - 2 * Board.wall(board)) / board.ground[0].length,
        (room.height - 2 * Board.wall(board)) / board.ground.length,
      ]);
      return { room, side: Math.min(LARGEST_TILE, ...sides) };
    });
    const wanted = Math.min(READABLE_TILE, 0.7 * layouts.at(-1)?.side);
    const { room, side } = layouts.find((layout) => layout.side >= wanted) ?? {};
    this.side = side;
    boards.forEach((board, index) => {
      this.boards[index].draw(board, side * this.zoom, room);
      this.boards[index].legend.replaceChildren(...this.spans(board.legend));
    });
  }

  drawMarks() {
    const { first, marks, departure, inks } = this.data, width = ui.marks.clientWidth;
    if (ui.marks.width === width && ui.marks.height === 1) return;
    const pen = Object.assign(ui.marks, { width, height: 1 }).getContext("2d");
    const tick = (step, ink, thickness) => {
      pen.fillStyle = inks[ink];
      pen.fillRect(Math.round(((step - first) / (this.last - first || 1)) * (width - thickness)), 0, thickness, 1);
    };
    for (const step of marks) tick(step, "on-floor", 2);
    if (departure != null) tick(departure, "bad", 5);
  }
}

unpacked(ui.data.textContent).then((data) => (window.player = new Player(data)));
