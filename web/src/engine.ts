export { builtInNames, builtInScene, fontFamily, inks, Player, Progress } from "bindings/carom";

let load: () => Promise<unknown> = () => Promise.resolve();
let loading: Promise<unknown> | undefined;

/** Says how the engine is started. A script that imports an engine which is running already need not call this. */
export function setEngineLoader(loader: () => Promise<unknown>): void {
  load = loader;
}

/** Starts the WebAssembly module, once for the whole page. Nothing else here works until it has. */
export function loadEngine(): Promise<unknown> {
  loading ??= load();
  return loading;
}
