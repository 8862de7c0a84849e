import instantiate from "bindings/carom";
import packedModule from "module.wasm.packed";
import { unpackLzma } from "./lzma";

export { builtInNames, builtInScene, fontFamily, inks, Player, Progress } from "bindings/carom";

const GZIP_MARK = 0x1f;

let loading: Promise<unknown> | undefined;

/** Starts the WebAssembly module, once for the whole page. Nothing else here works until it has. */
export function loadEngine(): Promise<unknown> {
  loading ??= instantiate({ module_or_path: unpack(packedModule) });
  return loading;
}

/** A script whose size matters has LZMA. The others have gzip, which is quicker to unpack. */
async function unpack(packed: Uint8Array<ArrayBuffer>): Promise<BufferSource> {
  if (packed[0] !== GZIP_MARK) return unpackLzma(packed);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
