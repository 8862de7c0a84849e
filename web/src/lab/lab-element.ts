import type { Impact, State } from "../data.js";
import { create } from "../dom";
import { builtInScene, loadEngine } from "../engine";
import { documentParsed, sceneText } from "../source";
import figureStyle from "../style.css";
import { catalogue, causeOf } from "../words";
import { freeLab, openLab, sceneWithoutFormat } from "./parts";
import { Logbook } from "./storage/logbook";
import { Namespace } from "./storage/namespace";
import { Store } from "./storage/store";
import controls from "./styles/controls.css";
import frame from "./styles/frame.css";
import lessonStyle from "./styles/lesson.css";
import panels from "./styles/panels.css";
import sizes from "./styles/sizes.css";
import { say, setLanguage } from "./words";
import { type Handover, type Session, Workbench } from "./workbench";

/** A page that holds its own scene, as the first release wrote it. */
const PAGE_WITHOUT_FORMAT = "[page]:not([data-format], [scene], [src])";

const sheet = new CSSStyleSheet();
sheet.replaceSync([figureStyle, controls, frame, panels, lessonStyle, sizes].join(""));

/** `<carom-lab>`: the whole workbench. docs/lab.md describes it. */
export class LabElement extends HTMLElement {
  static readonly observedAttributes = ["scene", "src", "lang"];

  readonly #root = this.attachShadow({ mode: "open" });
  #workbench: Workbench | undefined;
  #starting: Promise<boolean> | undefined;
  /** Counts starts and stops, so that a start can tell that it has been overtaken. */
  #generation = 0;
  #session: Session | undefined;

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

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after || !this.#starting) return;
    if (name === "lang" && this.#session) {
      this.#switchLanguage(this.#session.store.namespace.language ?? this.#pageLanguage());
    } else {
      this.#stop();
      this.#starting = this.#start();
    }
  }

  override addEventListener(
    type: "impact",
    listener: (event: CustomEvent<Impact>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
  override addEventListener(...parameters: unknown[]): void {
    Reflect.apply(EventTarget.prototype.addEventListener, this, parameters);
  }

  /** Whether the lab has started, once that is known. */
  get ready(): Promise<boolean> {
    return this.#starting ?? Promise.resolve(false);
  }

  /** What `carom run --json` prints, or null until the lab has started and while a lesson hides a value. */
  get state(): State | null {
    const workbench = this.#workbench;
    return !workbench || workbench.status.hidesValues ? null : JSON.parse(workbench.lab.player.state());
  }

  play(): void {
    this.ready.then(() => this.#workbench?.run.play());
  }

  pause(): void {
    this.ready.then(() => this.#workbench?.run.pause());
  }

  reset(): void {
    this.ready.then(() => this.#workbench?.run.reset());
  }

  #pageLanguage(): string {
    return this.closest("[lang]")?.getAttribute("lang") ?? navigator.language;
  }

  async #start(): Promise<boolean> {
    const generation = ++this.#generation;
    setLanguage(this.#pageLanguage());
    try {
      await Promise.all([loadEngine(), documentParsed()]).catch(() => {
        throw new Error(say("page.cannot_start"));
      });
      const namesScene = this.matches("[scene], [src]") || this.querySelector("script");
      const text = namesScene ? (await sceneText(this)).trimStart() : (builtInScene("two-balls") ?? "");
      if (generation !== this.#generation) return false;
      const namespace = new Namespace(this.id, text);
      setLanguage(namespace.language ?? this.#pageLanguage());
      const lab = openLab(this.matches(PAGE_WITHOUT_FORMAT) ? sceneWithoutFormat(text) : text);
      const store = new Store(namespace, lab);
      this.#session = { lab, store, logbook: new Logbook(lab, store) };
      this.#build();
      return true;
    } catch (error) {
      const problem = create("p", { class: "problem", part: "problem", role: "alert" }, causeOf(error));
      if (generation === this.#generation) this.#root.replaceChildren(problem, create("slot"));
      return false;
    }
  }

  /** Makes the controls around the scene and its run. */
  #build(handover?: Handover): void {
    if (!this.#session) return;
    const { store } = this.#session;
    const host = {
      isPage: this.hasAttribute("page"),
      onImpact: (detail: Impact) => this.dispatchEvent(new CustomEvent("impact", { detail })),
      chooseLanguage: (code: string) => {
        store.namespace.language = code;
        this.#switchLanguage(code);
      },
    };
    this.#workbench = new Workbench(this.#session, this.#root, host, handover);
  }

  #switchLanguage(tag: string): void {
    const handover = this.#workbench?.dispose();
    setLanguage(tag);
    this.#session?.lab.work.setWords(...catalogue);
    this.#build(handover);
  }

  #stop(): void {
    this.#generation++;
    this.#workbench?.dispose();
    if (this.#session) freeLab(this.#session.lab);
    this.#workbench = this.#starting = this.#session = undefined;
    this.#root.replaceChildren();
  }
}
