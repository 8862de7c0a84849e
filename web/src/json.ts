/** The JSON of a scene or of a value. Typed arrays become lists. A number that is not finite throws a `RangeError`. */
export function toJson(data: unknown): string {
  return JSON.stringify(data ?? null, (key, value) => {
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new RangeError(`\`${key || "value"}\` is ${value}; a number must be finite`);
    }
    return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  });
}
