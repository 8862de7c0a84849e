// A step of `cargo xtask web`: writes the streams of the module in the first file to the second.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";

const source = readFileSync(new URL("src/streams.ts", import.meta.url), "utf8");
const { code } = transformSync(source, { loader: "ts" });
const { join, split } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const module = readFileSync(process.argv[2]);
const streams = split(module);
assert.ok(module.equals(join(streams.buffer)), "the streams do not give the module back");
writeFileSync(process.argv[3], streams);
