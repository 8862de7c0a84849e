import { create, setText } from "../../../dom";
import type { Opener } from "../../opener";
import { read, write } from "../../storage/items";
import { button, fileButton, hint, labelled, row, stack } from "../../widgets";
import { say } from "../../words";

/** The name of the student who was last at work in this tab. */
const LAST_STUDENT = "carom-lab 3 student";

/** Asks who is there. A lesson never goes on by itself, since the next student may have sat down. */
export class Entrance {
  readonly element: HTMLElement;
  readonly #name = create("input", { type: "text", autocomplete: "off" });
  readonly #same: HTMLButtonElement;

  constructor(opener: Opener, begin: (name: string) => void) {
    this.#name.addEventListener("keydown", ({ key }) => key === "Enter" && begin(this.#name.value));
    this.#same = button(undefined, () => begin(read("sessionStorage", LAST_STUDENT) ?? ""));
    this.element = stack(
      labelled(say("lesson.name"), this.#name),
      hint("lesson.intro"),
      row(
        button("lesson.begin", () => begin(this.#name.value), "primary"),
        this.#same,
      ),
      row(...fileButton("lesson.open_work", (file) => opener.openFile(file))),
    );
  }

  /** `student` is the one at work, if there is one. */
  show(student: string): void {
    if (student) this.remember(student);
    const name = read<string>("sessionStorage", LAST_STUDENT) ?? "";
    setText(this.#same, student ? "" : say("lesson.same_student", { name }));
    this.#same.hidden = name === "";
  }

  /** The student to offer after a reload or a long pause. An empty name offers none. */
  remember(student: string): void {
    this.#name.value = "";
    write("sessionStorage", LAST_STUDENT, student);
  }

  focus(): void {
    this.#name.focus();
  }
}
