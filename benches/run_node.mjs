// `node run_node.mjs ENGINE JOB` runs one job of bench.py, and prints what it measured as JSON.

import { readFileSync, writeFileSync } from "node:fs";

const [name, file] = process.argv.slice(2);
const job = JSON.parse(readFileSync(file, "utf8"));

/** Carom's JavaScript package. */
async function carom() {
  const { World } = await import("../web/dist/world.js");
  const world = new World(job.scene);
  return {
    run: (seconds) => world.advanceTo(world.time + seconds),
    impacts: () => Object.values(world.impactCounts).reduce((sum, count) => sum + count),
    balls: () =>
      world.summary().balls.map((ball) => [...ball.position, ...ball.velocity, ball.radius, ball.mass]),
  };
}

async function matter() {
  const { Bodies, Body, Composite, Engine, Resolver } = (await import("matter-js")).default;
  // Matter's constants are meant for pixels, and its unit of time is 1/60 s.
  const pixels = 200;
  const speed = pixels / 60;
  const numbers = new Float64Array(Uint8Array.from(readFileSync(job.start)).buffer);
  const balls = Array.from({ length: numbers.length / 6 }, (_, ball) =>
    numbers.subarray(6 * ball, 6 * ball + 6),
  );
  const [x, y] = job.scene.gravity.map((g) => g * pixels);
  const engine = Engine.create({ gravity: { x, y, scale: 1e-6 } });
  // Slower impacts than this would not bounce.
  Resolver._restingThresh = 0.001;
  const smooth = { restitution: job.scene.restitution, friction: 0, frictionAir: 0, frictionStatic: 0 };
  const slabs = job.slabs.map(([x, y, halfWidth, halfHeight]) =>
    Bodies.rectangle(...[x, y, 2 * halfWidth, 2 * halfHeight].map((length) => length * pixels), {
      isStatic: true,
    }),
  );
  const bodies = balls.map(([x, y, vx, vy, radius, mass]) => {
    const body = Bodies.circle(x * pixels, y * pixels, radius * pixels, { ...smooth, mass });
    Body.setInertia(body, Infinity);
    Body.setVelocity(body, { x: vx * speed, y: vy * speed });
    return body;
  });
  Composite.add(engine.world, [...slabs, ...bodies]);
  return {
    run(seconds) {
      for (let step = Math.round(seconds * job.steps_per_second); step > 0; step--) {
        Engine.update(engine, 1000 / job.steps_per_second);
      }
    },
    impacts: () => 0,
    balls: () =>
      bodies.map((body, ball) => {
        const [{ x, y }, velocity] = [body.position, Body.getVelocity(body)];
        return [x / pixels, y / pixels, velocity.x / speed, velocity.y / speed, ...balls[ball].subarray(4)];
      }),
  };
}

const engine = await { carom, matter }[name]();
engine.run(job.warm_up);
const earlier = engine.impacts();
const start = performance.now();
engine.run(job.duration);
const seconds = (performance.now() - start) / 1000;
writeFileSync(job.end, Float64Array.from(engine.balls().flat()));
console.log(JSON.stringify({ seconds, impacts: engine.impacts() - earlier }));
