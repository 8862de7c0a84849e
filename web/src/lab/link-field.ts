import { create } from "../dom";
import type { LabContext } from "./context";
import { labelled, localHint } from "./widgets";
import { type Key, say } from "./words";

/** Copies what a field holds, or where the browser will not, selects it. */
export async function copy(
  { notice }: LabContext,
  source: HTMLInputElement | HTMLTextAreaElement,
): Promise<void> {
  try {
    await navigator.clipboard.writeText(source.value);
    notice.inform(say("share.copied"));
  } catch {
    source.select();
    notice.inform(say("share.copy_yourself"));
  }
}

/** Shows a link once it has been made. */
export class LinkField {
  readonly element: HTMLElement;
  readonly #input = create("input", { type: "text", readonly: "" });

  constructor(label: Key, hintIfLocal: Key) {
    this.element = create("div", { hidden: "" }, labelled(say(label), this.#input), localHint(hintIfLocal));
  }

  /** Shows and copies the link with the fragment that `make` returns, or else tells why there is none. */
  makeAndCopy(context: LabContext, make: () => string): void {
    const show = (): void => {
      this.#input.value = new URL(make(), location.href).href;
      this.element.hidden = false;
    };
    if (context.attempt(show)) copy(context, this.#input);
  }

  /** Call this when the link is out of date, or is another person's. */
  clear(): void {
    [this.#input.value, this.element.hidden] = ["", true];
  }
}
