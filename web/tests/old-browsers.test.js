// Checks the scripts against MDN's tables for the oldest browsers that Carom supports. The build does the same for
// their syntax and their WebAssembly.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { parse, walk } from "css-tree";
import { ROOT, SCRIPTS } from "./browser.js";

const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { chrome: 110, safari: 16.4, safari_ios: 16.4 };

function isSupported({ __compat: { support } }) {
  const isOldEnough = (oldest) => (entry) =>
    !entry.flags &&
    !entry.prefix &&
    !entry.alternative_name &&
    !(Number(entry.version_removed) <= oldest) &&
    Number(String(entry.version_added).replace("≤", "")) <= oldest;
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [support[browser]].flat().some(isOldEnough(oldest)),
  );
}

/** The names under `roots`, to any depth, that stand for nothing that all those browsers have. */
function missingNames(...roots) {
  const isKnown = new Map();
  const visit = (node) => {
    for (const [key, child] of Object.entries(node).filter(([key]) => key !== "__compat")) {
      const name = key.replace(/_(static|event)$/, "");
      if (child.__compat) isKnown.set(name, isKnown.get(name) || isSupported(child));
      visit(child);
    }
  };
  for (const root of roots) visit(root);
  return new Set([...isKnown.keys()].filter((name) => !isKnown.get(name)));
}

function sources(folder, extension) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(extension));
  return names.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
}

const NEW_FUNCTIONS = missingNames(tables.css.types);

function newInStyles(sheet) {
  const found = new Set();
  const check = (name, feature) => feature?.__compat && !isSupported(feature) && found.add(name);
  walk(parse(sheet, { parseCustomProperty: true }), function ({ type, name, property, unit }) {
    if (type === "Declaration" && !sheet.includes(`-webkit-${property}:`))
      check(property, tables.css.properties[property]);
    if (type === "Identifier")
      check(
        `${this.declaration?.property}: ${name}`,
        tables.css.properties[this.declaration?.property]?.[name],
      );
    if (type === "Function" && NEW_FUNCTIONS.has(name)) found.add(name);
    if (type === "Dimension") check(unit, tables.css.types.length[unit]);
    if (type === "Atrule") check(name, tables.css["at-rules"][name]);
    if (type.startsWith("Pseudo") && !name.startsWith("-")) check(name, tables.css.selectors[name]);
    if (type === "NestingSelector") check("&", tables.css.selectors.nesting);
  });
  return [...found];
}

/** The browser's classes and members that `code` names, leaving out the names that `own` declares. */
function newInScript(code, own) {
  const missing = missingNames(tables.api, tables.javascript.builtins);
  const bare = code.replace(/\/\*.*?\*\/|\/\/[^\n]*|"[^"\n]*"|`[^`$\n]*/gs, "");
  const used = new Set([...bare.matchAll(/(?:[\w)\]?]\.|new )(\w+)/g)].map((match) => match[1]));
  const isOwn = (name) => new RegExp(`(?<![.\\w])${name}\\??[(:]|(class|readonly|get) ${name}\\b`).test(own);
  const asProperty = (name) => tables.css.properties[name.replace(/[A-Z]/g, "-$&").toLowerCase()];
  const isOldProperty = (name) => asProperty(name) && isSupported(asProperty(name));
  const inStrings = [...NEW_FUNCTIONS].filter(
    (name) => name.includes("-") && code.replace(/\/\*.*?\*\//gs, "").includes(`${name}(`),
  );
  return [
    ...[...used].filter((name) => missing.has(name) && !isOwn(name) && !isOldProperty(name)),
    ...inStrings,
  ];
}

test("the check finds features that are too new", () => {
  const sheet =
    "a:popover-open { color: light-dark(red, blue); --x: color-mix(in srgb, red, blue); text-wrap: balance }";
  assert.deepEqual(newInStyles(sheet), [
    "popover-open",
    "light-dark",
    "color-mix",
    "text-wrap",
    "text-wrap: balance",
  ]);
  assert.deepEqual(newInScript("a.checkVisibility(); Object.groupBy(b); `light-dark(`", ""), [
    "checkVisibility",
    "groupBy",
    "light-dark",
  ]);
});

test("Safari 16.4 and Chrome 110 have every feature that the styles and scripts use", () => {
  // An iPad has no use for the shape of a cursor, or for a handle that resizes a field.
  assert.deepEqual(
    newInStyles(sources(join(ROOT, "web/src"), ".css")).filter((name) => !/^(cursor|resize)\b/.test(name)),
    [],
  );
  const code = sources(join(ROOT, "web/src"), ".ts");
  assert.deepEqual(newInScript(code, code + sources(join(SCRIPTS, "bindings"), ".d.ts")), []);
});
