// Replaces `module.wasm.gz` in the lab's script, which holds its WebAssembly as a string. See `ownScript` in files.ts.

/** The gzipped WebAssembly, in base64. */
declare const caromModule: string;

const characters = atob(caromModule);
const bytes = new Uint8Array(characters.length);
for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);

export default bytes;
