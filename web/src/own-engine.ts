// Makes a classic script start the engine that it holds, when that is first needed.

import instantiate from "bindings/carom";
import gzippedModule from "module.wasm.gz";
import { setEngineLoader } from "./engine";

setEngineLoader(() => {
  const stream = new Blob([gzippedModule]).stream().pipeThrough(new DecompressionStream("gzip"));
  return instantiate({ module_or_path: new Response(stream).arrayBuffer() });
});
