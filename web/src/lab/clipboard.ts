import type { LabContext } from "./context";
import { say } from "./words";

/** Copies what a field holds, or where the browser will not, selects it. */
export async function copy(
  context: LabContext,
  source: HTMLInputElement | HTMLTextAreaElement,
): Promise<void> {
  try {
    await navigator.clipboard.writeText(source.value);
    context.notify(say("share.copied"));
  } catch {
    source.select();
    context.notify(say("share.copy_yourself"));
  }
}
