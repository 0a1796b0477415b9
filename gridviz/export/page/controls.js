const THUMB = 14, PAN = 80, SCROLL = 64; // In CSS pixels.
const ZOOM = 1.5, NOTICE_MILLISECONDS = 3000;

/** The bar at the foot of the page, and the keys. */
class Controls {
  constructor(player) {
    const { data } = player;
    Object.assign(this, { player, data });
    this.speeds = [...new Set([...data.speeds, data.speed])].sort((a, b) => a - b);
    ui.speeds.append(...this.speeds.map((speed) => button(() => this.setSpeed(speed), worded(data.words.pace, speed))));
    this.setSpeed(data.speed);
    for (const [groups, meaning] of data.help) {
      const keys = groups.map((group) => element("span", "", ...group.map((key) => element("kbd", "", key))));
      ui.keys.append(element("tr", "", element("td", "", ...keys), element("td", "", meaning)));
    }
    Object.assign(ui.slider, { min: data.first, max: data.last });
    ui.last.textContent = ` / ${data.last}`;
    ui.step.style.width = `${String(data.last).length + 1}ch`;
    ui.previous.hidden = ui.next.hidden = !data.marks.length;
    this.actions = new Map(Object.entries(this.table()).flatMap(([keys, action]) => keys.split(" ").map((key) => [key, action])));
    this.listen();
  }

  table() {
    const { player, player: { stage }, data: { first, last, marks, stride, departure } } = this;
    const by = (steps) => () => player.seek(player.step + steps);
    const page = (direction) => () => {
      const turns = Math[direction > 0 ? "floor" : "ceil"](player.step / stride) + direction;
      player.seek(stride ? turns * stride : player.step + 10 * direction);
    };
    const tenth = (tenths) => () => player.seek(first + Math.floor(((last - first) * tenths) / 10));
    const faster = (by) => () => this.setSpeed(this.speeds[this.speeds.indexOf(player.speed) + by] ?? player.speed);
    const pan = (x, y) => () => stage.panBy(PAN * x, PAN * y);
    const scroll = (y) => () => (ui.more.open ? ui.texts.querySelectorAll("pre") : [ui.source]).forEach((each) => each.scrollBy(0, SCROLL * y));
    const toggle = (details) => () => (details.open = !details.open) && details.scrollIntoView({ block: "nearest" });
    const zoom = (factor) => () => stage.zoomBy(factor);
    return {
      "Space": () => player.play(!player.playing),
      "ArrowRight . l": by(1),
      "ArrowLeft , h": by(-1),
      "PageDown ArrowDown": page(1),
      "PageUp ArrowUp": page(-1),
      "]": () => player.seek(marks.find((mark) => mark > player.step) ?? last),
      "[": () => player.seek(marks.findLast((mark) => mark < player.step) ?? first),
      "Home g": tenth(0),
      "End G": tenth(10),
      ...Object.fromEntries([..."0123456789"].map((digit) => [digit, tenth(digit)])),
      ":": () => ui.step.focus(),
      "+ =": faster(1),
      "- _": faster(-1),
      "z": zoom(ZOOM),
      "x": zoom(1 / ZOOM),
      "w": pan(0, -1), "a": pan(-1, 0), "s": pan(0, 1), "d": pan(1, 0),
      "f": () => stage.follow(),
      "j": scroll(1), "k": scroll(-1),
      "Enter e": () => departure != null && player.goTo(departure),
      ">": () => player.toLink(player.link + 1),
      "<": () => player.toLink(player.link - 1),
      "v": toggle(ui.spoiler),
      "t": toggle(ui.more),
      "Escape": () => (ui.menu.open ? (ui.menu.open = false) : player.history.pick()),
      "?": () => ui.dialog.showModal(),
    };
  }

  listen() {
    const { player } = this;
    const buttons = { play: "Space", back: "h", forward: "l", previous: "[", next: "]", departure: "e", enlarge: "z", shrink: "x", follow: "f", help: "?" };
    for (const [id, key] of Object.entries(buttons)) ui[id].onclick = this.actions.get(key);
    ui.share.onclick = () => this.share();
    ui.slider.oninput = () => player.seek(Number(ui.slider.value));
    ui.track.onpointermove = (event) => this.preview(event);
    ui.step.onfocus = () => {
      player.play(false);
      ui.step.select();
    };
    ui.step.onblur = () => player.seek(/^\d+$/.test(ui.step.value.trim()) ? Number(ui.step.value) : player.step);
    ui.dialog.onclick = () => ui.dialog.close();
    onclick = (event) => {
      if (!ui.menu.contains(event.target)) ui.menu.open = false;
      // After a click, Space and Enter are the player's again. After Tab, they are the control's.
      if (event.detail) event.target.closest("button, summary, a, #slider")?.blur();
    };
    onkeydown = (event) => this.onKey(event);
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    if (event.target === ui.step) {
      if (event.key === "Escape") ui.step.value = "";
      if (["Enter", "Escape"].includes(event.key)) ui.step.blur();
      return;
    }
    if ([" ", "Enter"].includes(event.key) && event.target.matches("button, summary, a")) return;
    // With a Korean layout, a letter's key is known only by its place.
    const place = event.code.replace("Key", "");
    const names = [event.key.replace(" ", "Space"), event.shiftKey ? place : "", place.toLowerCase()];
    const action = ui.dialog.open ? () => ui.dialog.close() : names.map((name) => this.actions.get(name)).find(Boolean);
    if (!action) return;
    event.preventDefault();
    action();
  }

  setSpeed(speed) {
    this.player.speed = speed;
    ui.speed.textContent = worded(this.data.words.pace, speed);
    [...ui.speeds.children].forEach((each, index) => each.classList.toggle("current", this.speeds[index] === speed));
    if (ui.menu.contains(document.activeElement)) document.activeElement.blur();
    ui.menu.open = false;
  }

  async share() {
    const { player, data: { words } } = this;
    player.play(false);
    player.writeAddress();
    try {
      await navigator.clipboard.writeText(location.href);
      this.tell(worded(words.copied, player.step));
    } catch {
      this.tell(worded(words.uncopied, player.step));
    }
  }

  tell(text) {
    clearTimeout(this.noticeClock);
    ui.notice.textContent = text;
    this.noticeClock = setTimeout(() => (ui.notice.textContent = ""), NOTICE_MILLISECONDS);
  }

  /** Says what happens on the step under the pointer. */
  preview({ clientX }) {
    const { data, data: { first, last } } = this, { left, width } = ui.track.getBoundingClientRect();
    const index = Math.round(clamp((clientX - left - THUMB / 2) / (width - THUMB), 0, 1) * (last - first));
    const sentence = (this.player.frames[index].sentence ?? []).map(([text]) => text).join("");
    ui.preview.replaceChildren(element("b", "", worded(data.words.numbered, first + index)), " ", sentence);
    const { offsetWidth } = ui.preview;
    ui.preview.style.left = `${clamp(clientX - left - offsetWidth / 2, 0, width - offsetWidth)}px`;
  }

  draw() {
    const { player: { step, playing }, data: { first, last } } = this;
    ui.slider.value = ui.step.value = step;
    ui.track.style.setProperty("--played", (step - first) / (last - first || 1));
    ui.play.dataset.shows = playing ? "pause" : step === last ? "again" : "start";
    ui.back.disabled = ui.previous.disabled = step === first;
    ui.forward.disabled = ui.next.disabled = step === last;
  }

  /** A diamond for each event, as on the buttons that go to them. They shrink as they crowd. */
  drawMarks() {
    const { first, last, marks, departure } = this.data, ratio = devicePixelRatio;
    const { clientWidth: width, clientHeight: height } = ui.marks, style = getComputedStyle(ui.marks);
    const pen = Object.assign(ui.marks, { width: width * ratio, height: height * ratio }).getContext("2d");
    pen.scale(ratio, ratio);
    const diamond = (step, colour, size) => {
      const x = THUMB / 2 + ((step - first) / (last - first || 1)) * (width - THUMB);
      pen.fillStyle = style.getPropertyValue(colour);
      pen.beginPath();
      for (const [right, down] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + right * size, height / 2 + down * size);
      pen.fill();
    };
    for (const step of marks) diamond(step, "--event", clamp(width / marks.length / 4, 1.5, 3.5));
    if (departure != null && departure >= first && departure <= last) diamond(departure, "--bad", height / 2);
  }
}
