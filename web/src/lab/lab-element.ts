import type { Impact, State } from "../data";
import { create } from "../dom";
import { builtInScene, loadEngine } from "../engine";
import { documentParsed, sceneText } from "../source";
import figureStyle from "../style.css";
import { causeOf } from "../words";
import { LabPlayer } from "./player";
import { Store } from "./store";
import controls from "./styles/controls.css";
import frame from "./styles/frame.css";
import panels from "./styles/panels.css";
import sizes from "./styles/sizes.css";
import { say, setLanguage } from "./words";
import { Workbench } from "./workbench";

const sheet = new CSSStyleSheet();
sheet.replaceSync([figureStyle, controls, frame, panels, sizes].join(""));

/** `<carom-lab>`: the whole workbench. docs/teachers.md describes it. */
export class LabElement extends HTMLElement {
  static readonly observedAttributes = ["scene", "src", "lang"];

  readonly #root = this.attachShadow({ mode: "open" });
  #workbench: Workbench | undefined;
  #starting: Promise<boolean> | undefined;
  /** Counts starts and stops, so that a start can tell that it has been overtaken. */
  #turn = 0;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
  }

  connectedCallback(): void {
    this.#starting ??= this.#start();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then, and runs on.
    queueMicrotask(() => this.isConnected || this.#stop());
  }

  attributeChangedCallback(_name: string, before: string | null, after: string | null): void {
    if (before !== after && this.#starting) this.#restart();
  }

  /** Whether the lab has started, once that is known. */
  get ready(): Promise<boolean> {
    return this.#starting ?? Promise.resolve(false);
  }

  /** What `carom run --json` prints, or null until the lab has started. */
  get state(): State | null {
    return this.#workbench?.state ?? null;
  }

  play(): void {
    this.ready.then(() => this.#workbench?.play());
  }

  pause(): void {
    this.ready.then(() => this.#workbench?.pause());
  }

  reset(): void {
    this.ready.then(() => this.#workbench?.reset());
  }

  #restart(store?: Store): void {
    this.#stop();
    this.#starting = this.#start(store);
  }

  /** `handedOn` is the store of a workbench that has just made way for one in another language. */
  async #start(handedOn?: Store): Promise<boolean> {
    const turn = ++this.#turn;
    const language = this.closest("[lang]")?.getAttribute("lang") ?? navigator.language;
    setLanguage(language);
    try {
      await Promise.all([loadEngine(), documentParsed()]).catch(() => {
        throw new Error(say("page.cannot_start"));
      });
      const namesScene = this.matches("[scene], [src]") || this.querySelector("script");
      const text = namesScene ? (await sceneText(this)).trimStart() : (builtInScene("two-balls") ?? "");
      if (turn !== this.#turn) return false;
      const store = handedOn ?? new Store(this.id, text);
      setLanguage(store.kept.language ?? language);
      const host = {
        isPage: this.hasAttribute("page"),
        isResumed: !!handedOn,
        onImpact: (detail: Impact) => this.dispatchEvent(new CustomEvent("impact", { detail })),
        restart: () => this.#restart(store),
      };
      this.#workbench = new Workbench(new LabPlayer(text), store, this.#root, host);
      return true;
    } catch (error) {
      const problem = create("p", { class: "problem", part: "problem", role: "alert" }, causeOf(error));
      if (turn === this.#turn) this.#root.replaceChildren(problem, create("slot"));
      return false;
    }
  }

  #stop(): void {
    this.#turn++;
    this.#workbench?.dispose();
    this.#workbench = this.#starting = undefined;
    this.#root.replaceChildren();
  }
}
