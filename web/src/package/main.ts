// The script `world.js`, which is the module `carom`. It starts the engine as it is imported.

import { initSync } from "bindings/carom";
import { gunzipSync } from "fflate/browser";
import gzippedModule from "module.wasm.gz";

// The platform's own DecompressionStream would need a top-level await, which not every bundler takes.
initSync({ module: gunzipSync(gzippedModule) });

// `elements.js` imports these, so that a page with figures and worlds has one engine. They are not for users.
export { builtInNames, builtInScene, fontFamily, inks, Player, Progress } from "bindings/carom";
export * from "../world.js";
