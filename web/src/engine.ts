import instantiate from "bindings/carom";
import packedModule from "module.xz.txt";
import { XzReadableStream } from "xz-decompress";
import { join } from "./streams";

export { builtInNames, builtInScene, fontFamily, inks, Player, Progress } from "bindings/carom";

let loading: Promise<unknown> | undefined;

/** Starts the WebAssembly module, once for the whole page. Nothing else here works until it has. */
export function loadEngine(): Promise<unknown> {
  loading ??= unpack().then((streams) => instantiate({ module_or_path: join(streams) }));
  return loading;
}

async function unpack(): Promise<ArrayBuffer> {
  const packed = Uint8Array.from(atob(packedModule), (letter) => letter.charCodeAt(0));
  return new Response(new XzReadableStream(new Blob([packed]).stream())).arrayBuffer();
}
