import { builtInNames, builtInScene, loadEngine } from "./engine";
import { causeOf, say } from "./words";

/** The text of the scene that an element names or holds. */
export async function sceneText(element: Element): Promise<string> {
  const [name, address] = [element.getAttribute("scene"), element.getAttribute("src")];
  if (name !== null) {
    const text = builtInScene(name);
    if (text !== undefined) return text;
    throw new Error(say("page.unknown_scene", { name, names: builtInNames().join(", ") }));
  }
  if (address !== null) return download(address);
  const script = element.querySelector(
    'script[type="application/toml" i], script[type="application/json" i]',
  );
  if (script === null) throw new Error(say("page.no_scene"));
  return script.textContent;
}

async function download(address: string): Promise<string> {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await response.text();
  } catch (error) {
    throw new Error(say("page.unread", { address, cause: causeOf(error) }));
  }
}

/** Waits for the engine, and for the document: an element is connected before the parser has reached its children. */
export async function readyToStart(): Promise<void> {
  await loadEngine().catch(() => {
    throw new Error(say("page.cannot_start"));
  });
  if (document.readyState === "loading")
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
}
