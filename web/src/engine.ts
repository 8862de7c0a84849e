import instantiate from "bindings/carom";
import packedModule from "module.xz.txt";
import { XzReadableStream } from "xz-decompress";

export { builtInNames, builtInScene, fontFamily, inks, Player, Progress } from "bindings/carom";

let loading: Promise<unknown> | undefined;

/** Starts the WebAssembly module, once for the whole page. Nothing else here works until it has. */
export function loadEngine(): Promise<unknown> {
  loading ??= unpack().then((module) => instantiate({ module_or_path: module }));
  return loading;
}

async function unpack(): Promise<ArrayBuffer> {
  const packed = Uint8Array.from(atob(packedModule), (letter) => letter.charCodeAt(0));
  return new Response(new XzReadableStream(new Blob([packed]).stream())).arrayBuffer();
}
