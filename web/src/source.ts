import { builtInNames, builtInScene, loadEngine } from "./engine";
import { causeOf, type Say } from "./words";

/** The text of the scene that an element names or holds. It is a promise only if it has to be downloaded. */
export function sceneText(element: Element, say: Say): string | Promise<string> {
  const [name, address] = [element.getAttribute("scene"), element.getAttribute("src")];
  if (name !== null) return namedOrWritten(name, say);
  if (address !== null) return download(address, say);
  const text = inlineText(element);
  if (text === undefined) throw new Error(say("page.no_scene"));
  return text;
}

/** The text of the built-in scene with this name, or `scene` itself if it is the text of a scene. */
export function namedOrWritten(scene: string, say: Say): string {
  // TOML has an equals sign and JSON a brace, and no name has either.
  const text = /[={]/.test(scene) ? scene : builtInScene(scene);
  if (text !== undefined) return text;
  throw new Error(say("page.unknown_scene", { name: scene, names: builtInNames().join(", ") }));
}

/** The text of the element's child script, if it has one. */
export function inlineText(element: Element): string | undefined {
  return element.querySelector('script[type="application/toml" i], script[type="application/json" i]')
    ?.textContent;
}

async function download(address: string, say: Say): Promise<string> {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await response.text();
  } catch (error) {
    throw new Error(say("page.unread", { address, cause: causeOf(error) }));
  }
}

/** Waits for the engine, and for the document: an element is connected before the parser has reached its children. */
export async function readyToStart(say: Say): Promise<void> {
  await loadEngine().catch(() => {
    throw new Error(say("page.cannot_start"));
  });
  await documentParsed();
}

export async function documentParsed(): Promise<void> {
  if (document.readyState === "loading")
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
}
