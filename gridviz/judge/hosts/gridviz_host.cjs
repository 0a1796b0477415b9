// Loaded before a JavaScript solution. Whatever file that reads is input.txt in the current
// folder, and whatever it writes is output.txt. /dev/stdin works on every system.
"use strict";
const fs = require("fs");
const path = require("path");
const [stdin, input, output] = ["stdin", "input.txt", "output.txt"].map((n) => path.resolve(n));

function redirected(file, isWriting) {
  if (file === "/dev/stdin" || file === stdin) return stdin;
  const isName = typeof file === "string" || file instanceof URL;
  if (!isName || /^\/dev\/|\.([cm]?js|json|node)$/.test(String(file))) return file;
  return isWriting ? output : input;
}

function wrap(owner, name, isWriting) {
  const real = owner[name];
  owner[name] = (file, ...rest) => real(redirected(file, isWriting(...rest)), ...rest);
}

for (const owner of [fs, fs.promises]) {
  for (const name of Object.keys(owner)) {
    if (/^(readFile|createReadStream)/.test(name)) wrap(owner, name, () => false);
    if (/^(writeFile|appendFile|createWriteStream)/.test(name)) wrap(owner, name, () => true);
    if (/^open(Sync)?$/.test(name)) wrap(owner, name, (flags) => /^[wa]/.test(flags));
  }
}
require("module").syncBuiltinESMExports();
