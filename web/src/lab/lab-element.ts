import { CaromElement } from "../carom-element.js";
import type { Impact, State } from "../data.js";
import { builtInScene } from "../engine";
import { readyToStart, sceneText } from "../source";
import figureStyle from "../style.css";

import { freeLab, openLab, sceneWithoutFormat } from "./parts";
import { Logbook } from "./storage/logbook";
import { Namespace } from "./storage/namespace";
import { Store } from "./storage/store";
import controls from "./styles/controls.css";
import frame from "./styles/frame.css";
import lessonStyle from "./styles/lesson.css";
import panels from "./styles/panels.css";
import sizes from "./styles/sizes.css";
import { catalogue, say, setLanguage } from "./words";
import { type Handover, type Session, Workbench } from "./workbench";

/** A page that holds its own scene, as the first release wrote it. */
const PAGE_WITHOUT_FORMAT = "[page]:not([data-format], [scene], [src])";

const STYLE = [figureStyle, controls, frame, panels, lessonStyle, sizes].join("");

/** `<carom-lab>`: the whole workbench. docs/lab.md describes it. */
export class LabElement extends CaromElement {
  static readonly observedAttributes = ["scene", "src", "lang"];

  #workbench: Workbench | undefined;
  #session: Session | undefined;

  constructor() {
    super(STYLE);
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

  protected async start(isOvertaken: () => boolean): Promise<void> {
    setLanguage(this.#pageLanguage());
    await readyToStart(say);
    const namesScene = this.matches("[scene], [src]") || this.querySelector("script");
    const text = namesScene ? (await sceneText(this, say)).trimStart() : (builtInScene("two-balls") ?? "");
    if (isOvertaken()) return;
    const namespace = new Namespace(this.id, text);
    setLanguage(namespace.language ?? this.#pageLanguage());
    const lab = openLab(this.matches(PAGE_WITHOUT_FORMAT) ? sceneWithoutFormat(text) : text);
    const store = new Store(namespace, lab);
    this.#session = { lab, store, logbook: new Logbook(lab, store) };
    this.#build();
  }

  protected stop(): void {
    this.#workbench?.dispose();
    if (this.#session) freeLab(this.#session.lab);
    this.#workbench = this.#session = undefined;
  }

  protected adaptTo(attribute: string): boolean {
    if (attribute !== "lang" || !this.#session) return false;
    this.#switchLanguage(this.#session.store.namespace.language ?? this.#pageLanguage());
    return true;
  }

  /** Makes the controls around the scene and its run. */
  #build(handover?: Handover): void {
    if (!this.#session) return;
    const { store } = this.#session;
    const host = {
      isPage: this.hasAttribute("page"),
      onImpact: (impact: Impact) => this.emit("impact", impact),
      chooseLanguage: (code: string) => {
        store.namespace.language = code;
        this.#switchLanguage(code);
      },
    };
    this.#workbench = new Workbench(this.#session, this.root, host, handover);
  }

  #switchLanguage(tag: string): void {
    const handover = this.#workbench?.dispose();
    setLanguage(tag);
    this.#session?.lab.work.setWords(...catalogue());
    this.#build(handover);
  }
}
