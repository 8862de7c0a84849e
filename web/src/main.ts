// The classic script `carom.js`: the elements, and the JavaScript package under the global name `Carom`.

import "./own-engine.js";
import "./elements.js";
import { loadEngine } from "./engine";
import * as world from "./world.js";

declare global {
  var Carom: {
    /** Starts the engine that the page's figures use, and gives all that the module `carom` exports. */
    load(): Promise<typeof world>;
  };
}

// A page may include the script once for each figure.
if (typeof globalThis.Carom?.load !== "function")
  globalThis.Carom = { load: () => loadEngine().then(() => ({ ...world })) };
