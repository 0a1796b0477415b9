const words = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/);
const n = +words.shift();
const apples = new Set();
for (let k = +words.shift(); k > 0; k--) apples.add(`${words.shift() - 1},${words.shift() - 1}`);
const turns = {};
for (let k = +words.shift(); k > 0; k--) turns[words.shift()] = words.shift() === "D" ? 1 : 3;
const body = [[0, 0]];
let dir = 0;
let t = 0;
while (true) {
  // each step
  t++;
  const r = body[0][0] + [0, 1, 0, -1][dir];
  const c = body[0][1] + [1, 0, -1, 0][dir];
  if (r < 0 || c < 0 || r >= n || c >= n || body.some(([y, x]) => y === r && x === c)) break;
  body.unshift([r, c]);
  if (!apples.delete(`${r},${c}`)) body.pop();
  dir = (dir + (turns[t] || 0)) % 4;
}
console.log(t);
