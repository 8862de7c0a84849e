// WebAssembly packs a tenth tighter with its opcodes and each kind of operand in a stream of their own.
//
// One walk through the module serves both directions, and what it does depends only on the bytes so far. So
// an instruction that it does not know costs a few bytes, and still comes back whole.

const [OTHER, OPCODES, READS, WRITES, CALLS, BRANCHES, OFFSETS, INTEGERS, CONSTANTS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8,
];
const STREAMS = 9;
const PREAMBLE = 8;
const CODE_SECTION = 10;

/** Each stream's length as 32 bits, and then the streams. */
export function split(module: Uint8Array): Uint8Array {
  const streams = Array.from({ length: STREAMS }, (): number[] => []);
  walk(module.length, (stream, at) => {
    const byte = module[at] ?? 0;
    streams[stream]?.push(byte);
    return byte;
  });
  const lengths = new Uint8Array(Uint32Array.from(streams, (stream) => stream.length).buffer);
  return Uint8Array.from([...lengths, ...streams.flat()]);
}

/** Undoes `split`. */
export function join(packed: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(packed, 4 * STREAMS);
  const module = new Uint8Array(bytes.length);
  let end = 0;
  const cursors = new Uint32Array(packed, 0, STREAMS).map((length) => {
    end += length;
    return end - length;
  });
  walk(module.length, (stream, at) => {
    const cursor = cursors[stream] ?? 0;
    cursors[stream] = cursor + 1;
    module[at] = bytes[cursor] ?? 0;
    return module[at];
  });
  return module;
}

/** Calls `move` for each byte of a module in turn, with its stream. `move` returns the byte. */
function walk(length: number, move: (stream: number, at: number) => number): void {
  let at = 0;
  const byte = (stream: number): number => (at < length ? move(stream, at++) : 0);
  const bytes = (stream: number, count: number): void => {
    for (const end = Math.min(at + count, length); at < end; ) byte(stream);
  };
  /** LEB128: seven bits in each byte, the lowest first. */
  const number = (stream: number): number => {
    const low = byte(stream);
    return low < 128 ? low : low - 128 + 128 * number(stream);
  };
  const address = (): void => {
    number(OPCODES);
    number(OFFSETS);
  };
  const instruction = (): void => {
    const opcode = byte(OPCODES);
    if (opcode === 0x20) number(READS);
    else if (opcode === 0x21 || opcode === 0x22) number(WRITES);
    else if (opcode === 0x41) number(INTEGERS);
    else if (opcode >= 0x28 && opcode <= 0x3e) address();
    else if (opcode === 0x10) number(CALLS);
    else if (opcode === 0x0c || opcode === 0x0d) number(BRANCHES);
    else if (opcode === 0x0e) bytes(BRANCHES, number(BRANCHES) + 1);
    else if (opcode === 0x42) number(CONSTANTS);
    else if (opcode === 0x43 || opcode === 0x44) bytes(CONSTANTS, opcode === 0x43 ? 4 : 8);
    else if (opcode === 0xfc) bytes(OPCODES, number(OPCODES) === 0x0a ? 2 : 0);
    else if (opcode === 0xfd) {
      const vectorOpcode = number(OPCODES);
      if (vectorOpcode <= 0x0b || (vectorOpcode >= 0x54 && vectorOpcode <= 0x5d)) address();
      else if (vectorOpcode <= 0x0d) bytes(CONSTANTS, 16);
    }
  };

  bytes(OTHER, PREAMBLE);
  while (at < length && byte(OTHER) !== CODE_SECTION) bytes(OTHER, number(OTHER));
  number(OTHER);
  for (let functions = number(OTHER); functions > 0 && at < length; functions--) {
    const end = Math.min(number(OTHER) + at, length);
    for (let locals = 2 * number(OTHER); locals > 0 && at < end; locals--) number(OTHER);
    while (at < end) instruction();
  }
  bytes(OTHER, length);
}
