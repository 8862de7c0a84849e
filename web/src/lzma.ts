// A decoder for LZMA, which packs the engine a sixth smaller than gzip does. No browser has one of its own.
// The names are those of the format's specification. It reads only what `cargo xtask web` writes.

const HEADER = 13;
/** A probability has 11 bits, and moves by a 32nd of the way with each bit that it sees. */
const CERTAIN = 2048;
const ADAPTATION = 5;
/** The states from this one on follow a match, and not a literal. */
const AFTER_MATCH = 7;
const STATES = 12;
/** Distances from this slot on have bits that are not modelled. */
const FIRST_DIRECT_SLOT = 14;

const model = (size: number): Uint16Array => new Uint16Array(size).fill(CERTAIN / 2);

/** The bits of a stream, each read with the probability that the bits before it have taught. */
class RangeDecoder {
  readonly #bytes: Uint8Array;
  #at = HEADER + 5;
  #range = 0xffffffff;
  #code: number;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#code = new DataView(bytes.buffer, bytes.byteOffset).getUint32(HEADER + 1);
  }

  bit(probabilities: Uint16Array, index: number): number {
    const ofZero = probabilities[index] ?? 0;
    const bound = (this.#range >>> 11) * ofZero;
    const isOne = this.#code >= bound;
    probabilities[index] = isOne ? ofZero - (ofZero >> ADAPTATION) : ofZero + ((CERTAIN - ofZero) >> ADAPTATION);
    return this.#narrow(isOne, bound, isOne ? this.#range - bound : bound);
  }

  /** A number of `count` bits that are as likely 0 as 1. */
  direct(count: number): number {
    let number = 0;
    for (let bit = 0; bit < count; bit++) {
      const half = this.#range >>> 1;
      number = 2 * number + this.#narrow(this.#code >= half, half, half);
    }
    return number;
  }

  /** A number of `count` bits, the highest first, each with a probability for the bits before it. */
  tree(probabilities: Uint16Array, start: number, count: number): number {
    let node = 1;
    while (node < 1 << count) node = 2 * node + this.bit(probabilities, start + node);
    return node - (1 << count);
  }

  /** The same, with the lowest bit first. */
  reverseTree(probabilities: Uint16Array, start: number, count: number): number {
    const reversed = this.tree(probabilities, start, count);
    let number = 0;
    for (let bit = 0; bit < count; bit++) number = 2 * number + ((reversed >> bit) & 1);
    return number;
  }

  /** The length of a match, less 2: one of 8 short ones, 8 middle ones, or 256 long ones. */
  length(probabilities: Uint16Array): number {
    if (!this.bit(probabilities, 0)) return this.tree(probabilities, 8, 3);
    return this.bit(probabilities, 1) ? 16 + this.tree(probabilities, 24, 8) : 8 + this.tree(probabilities, 16, 3);
  }

  #narrow(isOne: boolean, bound: number, range: number): number {
    if (isOne) this.#code -= bound;
    this.#range = range;
    if (range < 1 << 24) {
      this.#range *= 256;
      this.#code = this.#code * 256 + (this.#bytes[this.#at++] ?? 0);
    }
    return isOne ? 1 : 0;
  }
}

/** Unpacks a `.lzma` file whose header has its size, and whose model takes no account of position (lp = pb = 0). */
export function unpackLzma(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const header = new DataView(packed.buffer, packed.byteOffset);
  const [contextBits, out, bits] = [header.getUint8(0), new Uint8Array(header.getUint32(5, true)), new RangeDecoder(packed)];
  const [literals, kinds, slots, special, align] = [model(0x300 << contextBits), model(6 * STATES), model(256), model(128), model(16)];
  const [matchLengths, repeatLengths] = [model(280), model(280)];
  /** The last four distances, less 1, with the latest first. */
  const distances = [0, 0, 0, 0];
  let [at, state] = [0, 0];

  /** The answer to one of the six questions that tell what comes next. */
  const answer = (question: number): number => bits.bit(kinds, question * STATES + state);
  const earlier = (): number => out[at - 1 - (distances[0] ?? 0)] ?? 0;
  const literal = (): number => {
    const start = 0x300 * ((out[at - 1] ?? 0) >> (8 - contextBits));
    // After a match, the byte that would have continued it guides the bits for as long as they agree.
    let [node, guide, isGuided] = [1, earlier(), state >= AFTER_MATCH];
    for (; node < 256; guide <<= 1) {
      const expected = (guide >> 7) & 1;
      const bit = bits.bit(literals, start + node + (isGuided ? 256 << expected : 0));
      node = 2 * node + bit;
      isGuided &&= bit === expected;
    }
    return node - 256;
  };
  const distance = (length: number): number => {
    const slot = bits.tree(slots, 64 * Math.min(length, 3), 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << count;
    if (slot < FIRST_DIRECT_SLOT) return base + bits.reverseTree(special, base - slot, count);
    return base + 16 * bits.direct(count - 4) + bits.reverseTree(align, 0, 4);
  };
  /** Reads a match, puts its distance first, and returns its length. */
  const match = (): number => {
    const followsMatch = state >= AFTER_MATCH;
    if (!answer(1)) {
      const length = bits.length(matchLengths);
      distances.copyWithin(1, 0)[0] = distance(length);
      state = followsMatch ? 10 : 7;
      return length + 2;
    }
    const repeated = answer(2) && (answer(3) ? 2 + answer(4) : 1);
    const isOneByte = repeated === 0 && !answer(5);
    const chosen = distances[repeated] ?? 0;
    distances.copyWithin(1, 0, repeated)[0] = chosen;
    state = followsMatch ? 11 : isOneByte ? 9 : 8;
    return isOneByte ? 1 : bits.length(repeatLengths) + 2;
  };

  while (at < out.length) {
    if (answer(0)) {
      for (const end = at + match(); at < end; at++) out[at] = earlier();
    } else {
      out[at] = literal();
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
    }
  }
  return out;
}
