const SWATCH = 28; // In CSS pixels.
const FOOT = 0.3; // Of a tile.

/** What stands under the boards: the legend, the step's sentence, and how two sides stand. */
class Captions {
  constructor(data) {
    this.data = data;
  }

  /** Takes the room of the wordiest frames, so that the boards keep their size and place. */
  reserve(frames) {
    const { keys } = this.data, sum = (list, size) => (list ?? []).reduce((total, each) => total + size(each), 0);
    const sizes = [
      ({ sentence }) => sum(sentence, ([text]) => text.length),
      ({ legend }) => sum(legend, (number) => keys[number].meaning.length + 4 * keys[number].swatches.length),
      ({ verdict, values, aside }) => (verdict?.length ?? 0) + (aside?.length ?? 0) + 80 * (values?.length ?? 0),
    ];
    this.wordiest ??= sizes.map((size) => frames.map(size)).map((all) => all.indexOf(Math.max(...all)));
    const parts = [ui.legend, ui.sentence, ui.words];
    for (const part of parts) part.style.minHeight = "";
    this.legend = undefined;
    for (const part of parts) {
      const heights = this.wordiest.map((index) => (this.draw(frames[index], this.data.first + index), part.offsetHeight));
      part.style.minHeight = `${Math.max(...heights)}px`;
    }
  }

  draw(frame, step) {
    const { data } = this, { departure } = data, isOnPage = departure >= data.first && departure <= data.last;
    for (const id of ["status", "aside"]) ui[id].textContent = frame[id] ?? "";
    ui.verdict.replaceChildren(...typeset(frame.verdict ?? ""));
    ui.sentence.replaceChildren(...spans(data, frame.sentence));
    ui.finding.hidden = !frame.verdict;
    ui.finding.classList.toggle("here", step === departure);
    ui.departure.hidden = departure == null || step === departure || !isOnPage;
    ui.beyond.hidden = departure == null || isOnPage;
    ui.beyond.textContent = worded(data.words.beyond, departure);
    ui.table.hidden = !frame.values?.length;
    ui.values.replaceChildren(...(frame.values ?? []).map(([label, expected, actual, differs]) =>
      element("tr", "", ...[[label, "plain"], [expected, "plain"], [actual, differs ? "marked" : "plain"]]
        .map((span) => element("td", "", ...spans(data, [span]))))));
    if (frame.legend === this.legend) return;
    this.legend = frame.legend;
    ui.legend.replaceChildren(...(frame.legend ?? []).map((number) => this.key(data.keys[number])));
  }

  /** A scale shows a slice of each tile. What lies along a tile's foot is shown large, without the rest. */
  key({ meaning, swatches }) {
    const height = Math.round(SWATCH * devicePixelRatio), [{ isFoot }] = swatches;
    const side = isFoot ? Math.round(height / FOOT) : height;
    const isScale = swatches.length > 1 && swatches.every(({ sprite }) => sprite == null);
    const stride = isScale ? Math.round(side / Math.max(2, swatches.length / 2.5)) : side;
    const canvas = Object.assign(element("canvas"), { width: stride * swatches.length, height });
    canvas.style.height = `${SWATCH}px`;
    const painter = new Painter(this.data, canvas);
    swatches.forEach((swatch, index) => painter.tile(index * stride, height - side, side, swatch));
    return element("span", "key", canvas, meaning);
  }
}
