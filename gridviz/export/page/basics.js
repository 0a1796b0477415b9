"use strict";

const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((each) => [each.id, each]));
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** Children that are strings become text, and never markup. */
function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function button(onclick, ...children) {
  return Object.assign(element("button", "", ...children), { onclick });
}

/** One of `words.py`'s sentences, with a value in place of its "#". */
const worded = (sentence, value) => sentence.replace("#", value);

/** Scrolls a list, and not the page, to its rows from `first` to `last`, or to as many as fit. */
function reveal(list, first, last = first) {
  if (!first) return;
  const top = first.offsetTop, bottom = last.offsetTop + last.offsetHeight;
  const spare = Math.max(0, list.clientHeight - (bottom - top)), margin = Math.min(24, spare / 2);
  if (top - margin < list.scrollTop || bottom + margin > list.scrollTop + list.clientHeight) {
    list.scrollTop = top - spare / 2;
  }
}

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

/** The other half of `packing.py`. */
function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A text in parts: no line breaks inside the likes of `dist[2][5]`, and arrows, which fonts make tiny, are enlarged. */
function typeset(text) {
  const special = (part) => element("span", part.length > 1 ? "whole" : "arrow", part);
  return text.split(/(\S*\]\[\S*|[▸▾◂▴])/).map((part, index) => (index % 2 ? special(part) : part));
}

/** A row of texts in their tones, as elements. */
function spans({ tones, inks }, row = []) {
  return row.map(([text, tone]) => {
    const span = element("span", tone, ...typeset(text));
    if (tones[tone]) [span.style.color, span.style.background] = tones[tone].map((ink) => inks[ink]);
    span.classList.toggle("chip", tone in tones);
    return span;
  });
}
