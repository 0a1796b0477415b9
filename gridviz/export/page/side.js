const DEEPEST_INDENT = 24;

/** What stands beside the boards: the cause, the source, the chain, the facts and the notes. */
class Side {
  constructor(player) {
    const { data } = player, chain = data.chain ?? [];
    this.data = data;
    for (const id of ["file", "counterpart", "cause", "advice", "edit"]) ui[id].textContent = data[id] ?? "";
    ui.listing.hidden = !data.source;
    ui.items.classList.toggle("packed", Boolean(data.source));
    ui.finds.hidden = !data.cause;
    ui.trail.hidden = !chain.some(({ text }) => text);
    ui.spoiler.hidden = !data.edit;
    ui.more.hidden = !data.texts;
    ui.more.open = !player.frames[0].boards.length;
    data.source?.forEach((text, index) => {
      const isLinked = chain.some((link) => link.line === index + 1);
      const [, indent, code] = text.match(/^( *)(.*)$/);
      const row = ui.source.appendChild(element("div", isLinked ? "linked" : "", element("span", "", indent), code));
      row.dataset.line = index + 1;
      row.style.setProperty("--indent", `${Math.min(indent.length, DEEPEST_INDENT)}ch`);
    });
    chain.forEach(({ line, text }, index) => {
      const place = element("span", "accent", worded(data.words.line, line));
      ui.chain.append(button(() => player.toLink(index), place, text || data.source[line - 1].trim()));
    });
    for (const { text, step, isFault } of data.notes ?? []) {
      const note = ui.notes.appendChild(step == null ? element("p", "", text) : button(() => player.goTo(step), text));
      note.classList.toggle("bad", Boolean(isFault));
    }
    for (const [title, text] of data.texts ?? []) {
      ui.texts.append(element("div", "", element("h2", "", title), element("pre", "", text)));
    }
  }

  /** `link` is the chain's that the reader is on. */
  draw(frame, link) {
    const { data } = this, lists = ["facts", "items", "footnotes"];
    ui.heading.textContent = frame.heading ?? "";
    ui.panel.hidden = !lists.some((id) => frame[id]?.length);
    for (const id of lists) ui[id].replaceChildren(...(frame[id] ?? []).map((row) => element("div", "", ...spans(data, row))));
    // A fact's label was padded for a terminal, where a Hangul syllable takes two columns.
    for (const { firstChild: label, children } of ui.facts.children) {
      if (children.length > 1) label.style.minWidth = `${label.textContent.replace(/[가-힣]/g, "..").length}ch`;
    }
    if (!data.source) return reveal(ui.items, ui.items.children[frame.current]);
    [...ui.chain.children].forEach((each, index) => each.classList.toggle("current", index === link));
    const line = frame.line ?? data.chain?.[link]?.line ?? data.line, isFault = frame.atFault ?? true;
    this.mark(line, !isFault && frame.wrote?.length ? frame.wrote : [line], isFault);
  }

  /** `line` is where the step is, such as a loop's head, and `lines` are those that matter in it. */
  mark(line, lines, isFault) {
    for (const row of ui.source.querySelectorAll(".current, .at")) row.classList.remove("current", "at");
    ui.source.children[line - 1]?.classList.add("at");
    const rows = lines.map((line) => ui.source.children[line - 1]).filter(Boolean);
    for (const row of rows) row.classList.add("current");
    ui.source.classList.toggle("fault", isFault);
    reveal(ui.source, rows[0], rows.at(-1));
  }
}

/** The values that a picked cell has had, each a link to its step. */
class CellHistory {
  constructor(player) {
    this.player = player;
    ui.unpick.onclick = () => this.pick();
  }

  /** With no cell, or the one that is picked already, it closes. */
  pick(index, cell) {
    const { player } = this, { words } = player.data, title = cell && player.frame.boards[index].title;
    this.picked = cell && `${title},${cell}` !== this.picked?.name ? { name: `${title},${cell}`, title, cell } : undefined;
    ui.history.hidden = !this.picked;
    if (this.picked) {
      this.entries = this.changes(title, cell);
      ui.cell.textContent = player.frame.boards[index].grids.map(({ name }) => `${name}[${cell.join("][")}]`).join(", ");
      ui.past.replaceChildren(...this.entries.map(({ step, value, line }) => {
        const texts = [["accent", worded(words.numbered, step)], ["strong", value], ["dim", line ? worded(words.line, line) : ""]];
        const onclick = (event) => (event.preventDefault(), player.seek(step));
        return Object.assign(element("a", "", ...texts.map((each) => element("span", ...each))), { href: `#step=${step}`, onclick });
      }));
      ui.history.scrollIntoView({ block: "nearest" });
    }
    player.draw();
  }

  changes(title, cell) {
    const { frames, data } = this.player, entries = [];
    frames.forEach(({ boards }, index) => {
      const board = boards.find((each) => each.title === title), place = board && Board.placeOf(board, cell);
      const held = ({ origin: [top, left], rows }) => rows[cell[0] - top]?.[cell[1] - left] || "–";
      const value = board?.grids.map(held).join(", ") ?? "–";
      if (value === entries.at(-1)?.value) return;
      const number = place && place[0] * board.ground[0].length + place[1];
      const reaches = (gaps, at = 0) => gaps.some((gap) => (at += gap) === number);
      const line = Object.keys(board?.writers ?? {}).find((line) => reaches(board.writers[line]));
      entries.push({ step: data.first + index, value, line });
    });
    return entries;
  }

  draw() {
    const { picked, player: { stage, step } } = this;
    for (const each of stage.shown) each.circle(each.board.title === picked?.title ? picked.cell : undefined);
    if (!picked) return;
    const row = ui.past.children[this.entries.findLastIndex((entry) => entry.step <= step)];
    ui.past.querySelector(".current")?.classList.remove("current");
    row.classList.add("current");
    reveal(ui.past, row);
  }
}
