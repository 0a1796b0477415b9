const ADDRESS_MILLISECONDS = 250; // Browsers refuse an address that changes as fast as a held key.

/** Which step is shown, and the passing of time. */
class Player {
  playing = false;

  constructor(data) {
    let frame = {};
    this.data = data;
    this.frames = data.patches.map((patch) => (frame = patched(frame, patch)));
    this.step = clamp(this.addressed ?? data.opening, data.first, data.last);
    this.link = (data.chain?.length ?? 0) - 1; // The chain ends on the cause.
    document.body.className = data.isBare ? "bare" : data.hasHistory ? "pickable" : "";
    document.title = `${data.title} · ${data.name} · gridviz`;
    for (const id of ["title", "name"]) ui[id].textContent = data[id];
    this.history = new CellHistory(this);
    this.stage = new Stage(data, (index, cell) => data.hasHistory && this.history.pick(index, cell), () => this.history.draw());
    this.captions = new Captions(data);
    this.side = new Side(this);
    this.controls = new Controls(this);
    this.layOut();
    onresize = () => this.layOut();
    onhashchange = () => this.addressed != null && this.goTo(this.addressed);
    if (this.addressed != null) this.goTo(this.addressed);
  }

  get frame() {
    return this.frames[this.step - this.data.first];
  }

  /** The step that the page's address names, if it names one. */
  get addressed() {
    const found = location.hash.match(/^#step=(\d+)$/);
    return found ? Number(found[1]) : undefined;
  }

  writeAddress() {
    try {
      history.replaceState(null, "", `#step=${this.step}`);
    } catch {
      // A preview in a mail or chat program may have no address of its own.
    }
  }

  seek(step) {
    this.step = clamp(step, this.data.first, this.data.last);
    this.play(false);
  }

  /** To exactly this step, or else it says why not. */
  goTo(step) {
    const isOnPage = step >= this.data.first && step <= this.data.last;
    if (!isOnPage) this.controls.tell(worded(this.data.words.beyond, step));
    this.seek(isOnPage ? step : this.step);
  }

  toLink(index) {
    const { chain } = this.data;
    if (!chain?.length) return;
    this.link = clamp(index, 0, chain.length - 1);
    this.goTo(chain[this.link].step);
  }

  play(playing) {
    const { first, last, stops } = this.data;
    cancelAnimationFrame(this.clock);
    clearTimeout(this.addressClock);
    this.playing = playing;
    if (playing && this.step === last) this.step = first;
    this.draw();
    let owed = 0, before;
    const tick = (now) => {
      owed += (Math.min(now - (before ?? now), 250) / 1000) * this.speed;
      before = now;
      const step = this.step + Math.floor(owed), stop = stops.find((each) => each > this.step) ?? last;
      if (step >= stop) return this.seek(stop);
      if (step > this.step) {
        [this.step, owed] = [step, owed % 1];
        this.draw();
      }
      this.clock = requestAnimationFrame(tick);
    };
    if (playing) this.clock = requestAnimationFrame(tick);
    else this.addressClock = setTimeout(() => this.writeAddress(), ADDRESS_MILLISECONDS);
  }

  layOut() {
    this.side.draw(this.frame, this.link); // The captions' width depends on whether there is a side.
    this.captions.reserve(this.frames);
    this.draw();
    this.controls.drawMarks();
  }

  draw() {
    const { frame } = this;
    this.controls.draw();
    this.captions.draw(frame, this.step);
    this.side.draw(frame, this.link);
    this.stage.draw(frame.boards);
  }
}

unpacked(ui.data.textContent).then((data) => (window.player = new Player(data)));
