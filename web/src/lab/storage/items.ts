// The browser's storage, as JSON. A sandboxed frame has none, and any storage may be full.

export type StorageName = "sessionStorage" | "localStorage";

export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function keys(storage: StorageName): string[] {
  return attempt(() => Object.keys(window[storage])) ?? [];
}

export function read<Item>(storage: StorageName, key: string): Item | undefined {
  return attempt(() => JSON.parse(window[storage].getItem(key) ?? "null")) ?? undefined;
}

/** Stores `item` as JSON. Returns false if the browser refuses. */
export function write(storage: StorageName, key: string, item: unknown): boolean {
  const written = attempt(() => {
    window[storage].setItem(key, JSON.stringify(item));
    return true;
  });
  return written ?? false;
}

export function remove(storage: StorageName, key: string): void {
  attempt(() => window[storage].removeItem(key));
}

/** Whether the page is in a frame of another site. Safari discards such a page's storage when it closes. */
export function isInForeignFrame(): boolean {
  return window.top !== window && attempt(() => window.top?.location.origin) !== location.origin;
}
