const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const [n, k] = numbers.splice(0, 2);
const colour = Array.from({ length: n }, () => numbers.splice(0, n));
const stacks = colour.map((row) => row.map(() => []));
const dir = [];
const at = [];
for (let p = 0; p < k; p++) {
  const [r, c, d] = numbers.splice(0, 3);
  stacks[r - 1][c - 1].push(p);
  at.push([r - 1, c - 1]);
  dir.push(d - 1);
}
const ahead = (p) => [at[p][0] + [0, 0, -1, 1][dir[p]], at[p][1] + [1, -1, 0, 0][dir[p]]];
const closed = ([r, c]) => (colour[r]?.[c] ?? 2) === 2;

function play() {
  for (let step = 0; step < 1000 * k; step++) {
    // each step
    const p = step % k;
    if (closed(ahead(p))) dir[p] ^= 1;
    if (closed(ahead(p))) continue;
    const [r, c] = ahead(p);
    const here = stacks[at[p][0]][at[p][1]];
    const group = here.splice(here.indexOf(p));
    if (colour[r][c] === 1) group.reverse();
    for (const q of group) at[q] = [r, c];
    if (stacks[r][c].push(...group) >= 4) return Math.floor(step / k) + 1;
  }
  return -1;
}
console.log(play());
