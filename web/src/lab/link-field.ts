import { create } from "../dom";
import type { LabContext } from "./context";
import { labelled, localHint } from "./widgets";
import { type Key, say } from "./words";

/** Copies a field's text to the clipboard. If the browser refuses, it selects the text instead. */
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
export function linkField(context: LabContext, label: Key, hintIfLocal: Key) {
  const input = create("input", { type: "text", readonly: "" });
  const element = create("div", { hidden: "" }, labelled(say(label), input), localHint(hintIfLocal));
  const show = (address: string): void => {
    [input.value, element.hidden] = [address, address === ""];
  };

  /** Shows and copies the link with the fragment that `make` returns, or else tells why there is none. */
  function makeAndCopy(make: () => string): void {
    if (context.attempt(() => show(new URL(make(), location.href).href))) copy(context, input);
  }
  return { element, makeAndCopy, clear: () => show("") };
}
