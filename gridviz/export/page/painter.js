const ARROWS = "▸▾◂▴";
const FONT = getComputedStyle(document.documentElement).getPropertyValue("--mono");
const SMALLEST_TEXT = Math.max(6.5, 4.5 * devicePixelRatio); // In device pixels.
const SMALLEST_DETAILED_TILE = 7; // In CSS pixels. In a smaller one, a sprite is a spot of colour.
const SMALLEST_CHEQUERED_TILE = 12, LARGEST_BADGE = 17, READABLE_TEXT = 10.5; // In CSS pixels.

/** Draws tiles on a canvas: a board's cells and a legend's swatches alike. */
class Painter {
  constructor(data, canvas) {
    this.data = data;
    this.pen = canvas.getContext("2d");
  }

  /** `side` is in device pixels. `unsure` is true if the whole cell is filled in, and false if a part is. */
  tile(x, y, side, { ground, isOdd, label, labelSize, sprite, isMarked, unsure }) {
    const { pen, data: { inks, sprites, spots, textures } } = this;
    pen.setTransform(1, 0, 0, 1, x, y);
    const isSpot = side < SMALLEST_DETAILED_TILE * devicePixelRatio;
    pen.fillStyle = this.ground = inks[(isSpot && spots[sprite]) || (isOdd && side >= SMALLEST_CHEQUERED_TILE * devicePixelRatio ? `${ground}-2` : ground)];
    pen.fillRect(0, 0, side, side);
    const frame = isSpot ? side / 2 : clamp(Math.round(side / 12), 2, 5 * devicePixelRatio);
    if (!isSpot) {
      this.shapes(textures[ground] ?? [], side);
      if (sprite != null) this.sprite(sprites[sprite], side, isMarked ? frame : 0);
      else if (label) {
        const isNothing = ground === "floor" && ["0", "."].includes(label);
        this.text(isNothing ? "on-floor" : `text-${ground}`, side / 2, side / 2, labelSize * side, label, false, side);
      }
    }
    if (unsure) {
      pen.fillStyle = `${inks.floor}99`;
      pen.fillRect(0, 0, side, side);
    }
    const badge = Math.min(0.38 * side, Math.max(side / 4, 10 * devicePixelRatio), LARGEST_BADGE * devicePixelRatio) / side;
    const stamp = (ink, x, y, sign) =>
      this.shapes([["box", ink, x, y, badge, badge, 0], ["text", "light", x, y, 0.92 * badge, sign, true]], side);
    if (unsure != null) stamp("frame", badge / 2, 1 - badge / 2, "?");
    if (isMarked) {
      Object.assign(pen, { strokeStyle: inks.marked, lineWidth: frame });
      pen.strokeRect(frame / 2, frame / 2, side - frame, side - frame);
      stamp("marked", 1 - badge / 2, badge / 2, "!");
    }
  }

  /** Kept inside its tile, since the neighbours are not drawn again when it goes. `margin` is for a frame. */
  sprite(shapes, side, margin = 0) {
    const { pen } = this;
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, side, side);
    pen.clip();
    pen.translate(margin, margin);
    this.shapes(shapes, side - 2 * margin);
    pen.restore();
  }

  /** As `shapes.py` makes them. */
  shapes(shapes, side) {
    const { pen } = this;
    for (const [kind, ink, x, y, ...rest] of shapes) {
      if (kind === "text") {
        const [size, text, bold, halo] = rest;
        if (halo) this.haloed(ink, x * side, y * side, size * side, text, halo, side);
        else this.text(ink, x * side, y * side, size * side, text, bold, side);
        continue;
      }
      // A clearing is as high as the text that it is made for, and is not made for one too small to be drawn.
      if (kind === "clearing" && rest[1] * side < SMALLEST_TEXT) continue;
      pen.fillStyle = ink ? this.data.inks[ink] : this.ground;
      pen.beginPath();
      if (kind === "polygon") {
        const points = [x, y, ...rest];
        for (let at = 0; at < points.length; at += 2) pen.lineTo(points[at] * side, points[at + 1] * side);
      } else if (kind === "oval") pen.ellipse(x * side, y * side, (rest[0] * side) / 2, (rest[1] * side) / 2, 0, 0, 2 * Math.PI);
      if (kind === "polygon" || kind === "oval") {
        pen.fill();
        continue;
      }
      // Edges fall on whole pixels, so that neighbouring boxes leave no seam.
      const [width, height, radius] = rest;
      const [left, right, top, bottom] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2]
        .map((edge) => Math.round(Math.round(edge * 240) / 240 * side));
      const [across, down] = [right - left || 1, bottom - top || 1]; // A thin line is still a line.
      pen.roundRect(Math.min(left, side - across), Math.min(top, side - down), across, down, radius * side);
      pen.fill();
    }
  }

  /** A figure's number. Where it would be too small to read, it grows, on a patch of the figure's colour. */
  haloed(ink, x, y, size, text, halo, side) {
    const readable = Math.min(READABLE_TEXT * devicePixelRatio, 0.7 * side, (1.45 * side) / text.length);
    if (size < readable && readable >= SMALLEST_TEXT) {
      const width = (0.62 * text.length + 0.16) * (size = readable);
      [x, y] = [clamp(x, width / 2, side - width / 2), clamp(y, size / 2, side - size / 2)];
      this.shapes([["box", halo, x / side, y / side, width / side, size / side, (0.4 * size) / side]], side);
    }
    this.text(ink, x, y, size, text, true, side);
  }

  /** Arrows are drawn, since fonts make them small or lack them. */
  text(ink, x, y, size, text, bold, widest) {
    if (size < SMALLEST_TEXT) return;
    const { pen } = this;
    const heading = text ? ARROWS.indexOf(text.at(-1)) : -1;
    const letters = heading < 0 ? text : text.slice(0, -1);
    Object.assign(pen, { fillStyle: this.data.inks[ink], textAlign: "center", textBaseline: "alphabetic" });
    pen.font = `${bold ? 700 : 400} ${size}px ${FONT}`;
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
