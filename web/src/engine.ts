import instantiate from "bindings/carom";
import gzippedModule from "module.wasm.gz";

export { builtInNames, builtInScene, fontFamily, inks, Player, Progress } from "bindings/carom";

let loading: Promise<unknown> | undefined;

/** Starts the WebAssembly module, once for the whole page. Nothing else here works until it has. */
export function loadEngine(): Promise<unknown> {
  loading ??= instantiate({ module_or_path: decompress(gzippedModule) });
  return loading;
}

function decompress(gzipped: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
