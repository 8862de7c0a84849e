// Rewrites a built script so that it carries its own code as a string, for the pages that the lab saves.
// A function's `toString` would give whatever a user's bundler has made of it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

const path = process.argv[2];
const [, stamp, built] = readFileSync(path, "utf8").match(/^(.*?)\n(.*)$/s);
// The gzipped WebAssembly, in base64, is most of the script, and is carried only once.
const [quoted, ...others] = built.match(/"H4sI[\w+/=]*"/g);
assert.equal(others.length, 0, "the script has more than one gzipped string");
const code = built.replace(quoted, "caromModule");
writeFileSync(path, `${stamp}\n((caromCode,caromModule)=>{${code}})(${JSON.stringify(code)},${quoted});\n`);
