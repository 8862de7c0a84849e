// The npm package, installed into empty projects as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { carom, examples, folder, inBrowsers, PACKAGE, ROOT } from "./browser.js";

const DIGEST = JSON.parse(carom("run", "two-balls", "--json")).digest;
const SCHEMA = JSON.parse(carom("schema"));
const TWO_BALLS = 'import { World } from "carom"; console.log((await new World("two-balls").run()).digest);';

const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8" }).trim();

function project(name, source) {
  const path = join(folder, name);
  mkdirSync(path);
  writeFileSync(join(path, "package.json"), '{ "type": "module" }');
  run(path, "npm", "install", "--offline", "--no-audit", "--no-fund", "--silent", source);
  return path;
}

const tarball = run(PACKAGE, "npm", "pack", "--silent", "--pack-destination", folder);
const packed = project("packed", join(folder, tarball));
const { World, loadScene, builtInScenes, sceneFromArrays } = await import(
  pathToFileURL(join(packed, "node_modules/carom/web/dist/world.js"))
);
const node = (cwd, program) => run(cwd, process.execPath, "--input-type=module", "--eval", program);

/** Throws unless each TypeScript program passes the type checker, against the installed package. */
function checkTypes(programs) {
  const files = programs.map((program, index) => {
    writeFileSync(join(packed, `${index}.ts`), program);
    return `${index}.ts`;
  });
  const options = "--noEmit --strict --target es2022 --module nodenext".split(" ");
  run(packed, join(ROOT, "web/node_modules/.bin/tsc"), ...options, ...files);
}

test("from a tarball and from a git URL, two-balls ends on the command line's digest", () => {
  // A repository of the files as they are now, committed or not.
  const repository = join(folder, "repository");
  for (const file of ["package.json", "web/package.json", "web/dist"]) {
    cpSync(join(PACKAGE, file), join(repository, file), { recursive: true });
  }
  const identity = [
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.org",
    "-c",
    "commit.gpgsign=false",
  ];
  for (const words of ["init --quiet", "add .", "commit --quiet --message=package"]) {
    run(repository, "git", ...identity, ...words.split(" "));
  }
  for (const path of [packed, project("cloned", `git+${pathToFileURL(repository)}`)]) {
    assert.equal(node(path, TWO_BALLS), DIGEST);
  }
});

test("the manual's examples pass the type checker, and print what their comments say", () => {
  const programs = [...examples("README.md", "js"), ...examples("docs/javascript.md", "js")];
  const listener = `import "carom/elements";
    document.querySelector("carom-scene")?.addEventListener("impact", (event) => event.detail.time.toFixed());
    // @ts-expect-error: a ball needs a radius.
    new (await import("carom")).World({ ball: [{ position: [0, 0] }] });`;
  checkTypes([...programs, listener]);
  for (const program of programs) {
    const claims = [...program.matchAll(/console\.log.*; \/\/ (.*)/g)].map((match) => match[1]);
    assert.deepEqual(node(packed, program).split("\n"), claims);
  }
});

test("the elements are typed for JSX, with their props and their events", () => {
  symlinkSync(join(ROOT, "web/node_modules/@types"), join(packed, "node_modules/@types"));
  const page = `import "carom/react";
    export const page = <p>
      <carom-slider for="fig" of="A.mass" range="1 5" /> <carom-value for="fig" of="B.speed" when={1.5} />
      <carom-scene id="fig" scene={{ gravity: [0, -1] }} bare onchange={(event) => event.detail.key.trim()}
        ref={(figure) => figure?.set("A.mass", 3)} />
      {/* @ts-expect-error: there is no such renderer. */}
      <carom-scene renderer="webgl" />
    </p>;`;
  writeFileSync(join(packed, "page.tsx"), page);
  const options = "--noEmit --strict --target es2022 --module nodenext --jsx react-jsx".split(" ");
  run(packed, join(ROOT, "web/node_modules/.bin/tsc"), ...options, "page.tsx");
});

test("every key of the schema is in the types, which also take typed arrays and constants", () => {
  const lines = ['import type * as carom from "carom";'];
  for (const [name, { properties = {} }] of Object.entries({ Scene: SCHEMA, ...SCHEMA.definitions })) {
    const keys = Object.keys(properties).filter((key) => key !== "$schema");
    lines.push(...keys.map((key) => `"${key}" satisfies keyof carom.${name};`));
  }
  assert.ok(lines.includes('"radius" satisfies keyof carom.Ball;'));
  const scene = "{ gravity: [0, -1] as const, fill: [{ columns: { x: new Float32Array(1), y: [0] } }] }";
  checkTypes([[...lines, `(${scene}) satisfies carom.Scene;`].join("\n")]);
});

test("addBall takes every key of a ball", () => {
  const values = { number: 0.5, array: [0.5, 2], string: "red", boolean: false };
  const keys = Object.entries(SCHEMA.definitions.Ball.properties);
  const ball = Object.fromEntries(keys.map(([key, { type }]) => [key, values[[type].flat()[0]]]));
  Object.assign(ball, { turns: true, look: "planet" });
  assert.ok(!Object.values(ball).includes(undefined));
  const [added, listed] = [new World({}), new World({ ball: [ball] })];
  added.addBall(ball);
  for (const world of [added, listed]) world.advanceTo(1);
  assert.deepEqual(added.summary().balls, listed.summary().balls);
});

test("a built-in scene as an object is the same scene", () => {
  for (const name of builtInScenes()) {
    const start = JSON.parse(carom("run", name, "--json", "--until", "0"));
    assert.deepEqual(new World(loadScene(name)).summary().balls, start.balls);
  }
});

test("snapshots pass to and from the command line", async () => {
  const file = join(folder, "snapshot.json");
  carom("run", "two-balls", "--until", "0.7", "--save", file);
  const world = World.fromText(readFileSync(file, "utf8"));
  assert.equal((await world.clone().run()).digest, DIGEST);
  world.advanceTo(1.5);
  writeFileSync(file, world.snapshot());
  assert.equal(JSON.parse(carom("run", file, "--json")).digest, DIGEST);
});

test("a running world takes new balls, pushes and removals", () => {
  const world = new World({ ball: [{ name: "A", position: new Float64Array([0, 0]), radius: 0.5 }] });
  world.advanceTo(1);
  assert.equal(world.addBall({ position: [2, 0], radius: 0.25 }), 1);
  world.push("A", [1.25, 0]);
  world.advanceTo(3);
  assert.deepEqual([...world.positions(), ...world.velocities()], [1.25, 0, 3.25, 0, 0, 0, 1.25, 0]);
  world.removeBall("A");
  assert.deepEqual(
    [world.ballAt([1.25, 0]), world.ballAt([3.25, 0]), ...world.radii()],
    [undefined, 0, 0.25],
  );
});

test("arrays start a world and change it, and tables come back", () => {
  const world = new World(sceneFromArrays([0, 0, 9, 0], 0.5, { mass: [1, 1], box: { left: -5 } }));
  world.setPositions([0, 0, 4, 0]);
  world.setVelocities(new Float32Array([0, 0, -3, 0]));
  const { time, impulse, b } = world.impacts(3);
  assert.deepEqual(
    [[...time], [...impulse], b],
    [
      [1, 2.5],
      [3, 6],
      ["1", "left"],
    ],
  );
  assert.deepEqual([...world.balls().x, world.work, world.heat, world.temperature], [-3, 1, 4.5, 0, 2.25]);
  assert.deepEqual([...new World(world.scene).positions()], [0, 0, 9, 0]);
});

test("a stack's contacts and stresses follow its masses, and a push off centre turns a ball", () => {
  const world = new World(
    sceneFromArrays([9, 0.5, 0, 0.5, 0, 1.5], 0.5, { gravity: [0, -10], box: { floor: 0 } }),
  );
  world.removeBall(0);
  world.setMasses([1, 3]);
  const rounded = (numbers) => Array.from(numbers, (number) => Number(number.toFixed(9)));
  const { a, b, force } = world.contacts();
  assert.deepEqual([...world.ids(), ...world.masses()], [1, 2, 1, 3]);
  assert.deepEqual([...a, ...b, ...rounded(force)], [1, 1, 2, -1, 30, 40]);
  assert.deepEqual(rounded([world.stresses()[7] * Math.PI, world.packing(2).contact_number]), [60, 2]);
  world.setSpins([0, 1]);
  world.push(1, [3, 0], [0, 1.7]);
  assert.deepEqual(rounded(world.spins()), [0, -1]);
  assert.throws(() => world.contacts(-1), { name: "RangeError", message: /gap/ });
});

test("a fill reads the bytes of a GSD file beside a text", () => {
  const file = join(folder, "two.gsd");
  carom("run", "two-balls", "--until", "0", "--trajectory", file);
  const files = { "é.csv": "x,y,radius,name\n9,9,0.1,é", "two.gsd": readFileSync(file) };
  const world = new World({ fill: [{ file: "two.gsd" }, { file: "é.csv" }] }, { files });
  const expected = [...new World("two-balls").positions(), 9, 9];
  assert.ok(expected.every((number, index) => Math.abs(world.positions()[index] - number) < 1e-6));
});

test("a measure gives the command line's table", () => {
  const file = join(folder, "msd.csv");
  carom("run", "gas", "--until", "1", "--every", "0.25", "--lags", "3", "--msd", file);
  const [headings, ...rows] = readFileSync(file, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const world = new World("gas");
  const msd = world.measure("msd", { lags: 3 });
  for (const time of [0, 0.25, 0.5, 0.75, 1]) {
    world.advanceTo(time);
    msd.sample();
  }
  const column = (index) => Float64Array.from(rows, (row) => Number.parseFloat(row[index]));
  assert.deepEqual(msd.table(), Object.fromEntries(headings.map((name, index) => [name, column(index)])));
  assert.equal(world.hexaticOrder().length, world.unwrappedPositions().length);
  assert.throws(() => world.measure("mds"), { name: "RangeError", message: /msd/ });
});

test("a fill reads a file that it is given, and a dragged ball stops at a rail and slides", () => {
  const scene = {
    view: [
      [0, 0],
      [4, 3],
    ],
    fill: [{ file: "a.txt" }],
    rail: [
      {
        points: [
          [2, 0],
          [2, 3],
        ],
      },
    ],
  };
  assert.throws(() => new World(scene), /`files`/);
  const world = new World(scene, { files: { "a.txt": "# x  y  diameter\n  1  1  0.5" } });
  world.grab(0);
  assert.deepEqual(
    world.dragHeld(0, [3, 2]).map((x) => x.toFixed(9)),
    ["1.750000000", "2.000000000"],
  );
});

test("a weld, a jerk and a burst follow their formulas, and have the command line's bits", () => {
  const near = (found, expected) =>
    assert.ok(
      expected.every((number, index) => Math.abs(found[index] - number) < 1e-12),
      `${found}, not ${expected}`,
    );
  // 2 kg at 3 m/s picks up 1 kg at t = 1. At t = 2 the string stops both, and at t = 3 they part with 3 J.
  const scene = {
    ...sceneFromArrays([-4, 1, 0, 1], 0.5, { velocities: [3, 0, 0, 0], mass: [2, 1], sticky: true }),
    string: [{ ball: 0, to: [-5, 1], length: 6 }],
    burst: [{ time: 3, balls: [0, "1"], energy: 3 }],
  };
  const world = new World(scene);
  assert.equal(world.nextImpact(9).contacts[0].welds, true);
  near([...world.velocities(), world.angularMomentum], [2, 0, 2, 0, -6]);
  assert.deepEqual(
    world.joints().map(({ kind, between }) => `${kind}: ${between}`),
    ["string: 0,string 0", "weld: 0,1"],
  );
  const { time, contacts } = world.nextImpact(9);
  const jerk = contacts.find(({ kind }) => kind === "joint");
  near([time, jerk.impulse, world.impactCounts.joint], [2, -6, 1]);
  assert.deepEqual([jerk.joint, world.atRest], ["string 0", false]);
  assert.deepEqual(world.impacts(4).kind, ["burst", "burst"]);
  near([...world.velocities(), world.work, world.joints().length], [-1, 0, 2, 0, 3, 1]);

  const file = join(folder, "joints.json");
  writeFileSync(file, JSON.stringify(world.scene));
  assert.equal(JSON.parse(carom("run", file, "--until", "4", "--json")).digest, world.digest);
});

test("a ball on a spring follows its formula, and its forces add up to m a", () => {
  const world = new World({
    gravity: [0, -10],
    ball: [{ name: "A", position: [0, -1], radius: 0.1, mass: 2 }],
    spring: [{ ball: "A", to: [0, 0], stiffness: 50 }],
  });
  // It swings at 5 rad/s about a point 0.4 m lower. Half a period later it is 0.8 m lower, and still.
  world.advanceTo(Math.PI / 5);
  const { forces, acceleration } = world.freeBody("A");
  assert.deepEqual(
    forces.map(({ kind, vector }) => `${kind} ${vector[1].toFixed(9)}`),
    ["weight -20.000000000", "spring 40.000000000"],
  );
  const found = [world.positions()[1], acceleration[1], world.accelerations()[1], world.energies.spring];
  assert.deepEqual(
    found.map((number) => number.toFixed(9)),
    ["-1.800000000", "10.000000000", "10.000000000", "16.000000000"],
  );
  assert.throws(() => world.set("spring.0.stiffness", -1), RangeError);
  assert.throws(() => world.freeBody("B"), RangeError);
});

test("a side is driven while the world runs, and heat has the command line's bits", () => {
  const world = new World({
    box: { right: 4 },
    ball: [{ position: [0.5, 0], velocity: [2, 0], radius: 0.5 }],
  });
  assert.throws(() => world.set({ "side.right.velocity": 3, "side.right.force": 1 }), /`mass`/);
  world.set("side.right.velocity", world.get("side.right.velocity") - 1);
  world.advanceTo(2);
  assert.deepEqual(world.sides(), {
    right: { position: 2, velocity: -1, impulse: 6, tangential_impulse: 0, work: 6, heat: 0 },
  });
  const engine = new World("heat-engine");
  engine.advanceTo(7);
  assert.deepEqual(engine.summary(), JSON.parse(carom("run", "heat-engine", "--until", "7", "--json")));
});

test("bad input is a RangeError that names the cause and changes nothing", () => {
  const world = new World("two-balls");
  const before = world.snapshot();
  const refusals = [
    [() => new World("two-bals"), /two-balls/],
    [() => new World({ gravty: [0, 1] }), /did you mean `gravity`/],
    [() => new World({ box: { floor: Number.NaN } }), /`floor` is NaN/],
    [() => new World({ ...world.scene, rod: [{ ball: "A", to: "b" }] }), /did you mean "B"/],
    [() => World.fromText("\nrestitution = 2"), /line 2/],
    [() => World.fromText(before.slice(0, -9)), /snapshot/],
    [() => world.addBall({ position: [2, 0.3], radius: 0.2 }), /overlap/],
    [() => world.addBall({ position: [1, 1] }), /radius/],
    [() => world.removeBall(0.5), /no ball 0.5/],
    [() => world.push("C", [1, 0]), /no ball C/],
    [() => world.push("B", [1]), /finite/],
    [() => world.setVelocities([0, 0, 1]), /3 values/],
    [() => world.setPositions([1, 1, Number.NaN, 1]), /finite/],
    [() => sceneFromArrays([0, 0, 1], 1), /3 values/],
    [() => world.advanceTo(-1), /cannot run to/],
  ];
  for (const [action, message] of refusals) assert.throws(action, { name: "RangeError", message });
  assert.equal(world.snapshot(), before);
});

test("absurd work shows progress and can be stopped", async () => {
  const ball = [{ position: [0, 0], velocity: [1e12, 0], radius: 0.1 }];
  const [world, stop] = [new World({ box: { left: -1, right: 1 }, ball }), new AbortController()];
  await assert.rejects(world.run({ signal: stop.signal, onProgress: () => stop.abort() }), {
    name: "AbortError",
  });
  assert.ok(world.time > 0 && !world.advanceTo(1, 100));
});

inBrowsers(["chromium"], (open) => {
  test("a bundle runs World beside the element", async (t) => {
    const contents = `import "carom/elements"; import { World } from "carom";
      window.ending = new World("two-balls").run().then((world) => world.digest);`;
    const outfile = join(packed, "bundle.js");
    buildSync({ stdin: { contents, resolveDir: packed }, bundle: true, outfile });
    const page = await open(t, '<carom-scene scene="two-balls"></carom-scene>', { script: outfile });
    assert.deepEqual(await page.evaluate(async () => [await ending, scene.state.balls.length]), [DIGEST, 2]);
  });
});

test("a world runs until a sink fires, and reports its machines", () => {
  const world = new World({
    source: [{ position: [0, 0], velocity: [1, 0], radius: 0.1, rate: 2, count: 3 }],
    gate: [
      {
        points: [
          [1.25, -1],
          [1.25, 1],
        ],
      },
    ],
    sink: [{ position: [4, 0], radius: 1 }],
    peg: [{ position: [0, 5], radius: 1, spin: 2 }],
  });
  assert.equal(world.nextPassage(10, "sink").time, 3);
  assert.deepEqual([world.sinks()[0].count, world.gates()[0].forward, world.sources()[0].count], [1, 3, 3]);
  assert.deepEqual([world.obstacles()[0].angle, world.slide], [6, 0]);
  assert.deepEqual([...world.passages(10).time], [3.5, 4]);
  assert.throws(() => world.nextPassage(20, "pocket"), RangeError);
});
