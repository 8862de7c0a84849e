import { create, setText } from "../../../dom";
import type { LabContext } from "../../context";
import type { Opener } from "../../opener";
import { read, write } from "../../storage/items";
import { button, fileButton, hint, labelled, row, stack } from "../../widgets";
import { say } from "../../words";

/** The key in storage for the name of the student who was last at work in this tab. */
const LAST_STUDENT = "carom-lab 3 student";
/** After this many milliseconds without a key press or touch, the student is asked for their name again. */
const LONGEST_PAUSE = 20 * 60_000;
const PAUSE_CHECK = 5000;

/** Asks for the student's name. A lesson never resumes by itself, since another student may have sat down. */
export function entrance(opener: Opener, begin: (name: string) => void) {
  const lastStudent = (): string => read("sessionStorage", LAST_STUDENT) ?? "";
  const name = create("input", { type: "text", autocomplete: "off" });
  name.addEventListener("keydown", ({ key }) => key === "Enter" && begin(name.value));
  const same = button(undefined, () => begin(lastStudent()));
  const start = button("lesson.begin", () => begin(name.value), "primary");
  const openWork = row(...fileButton("lesson.open_work", (file) => opener.openFile(file)));
  const element = stack(labelled(say("lesson.name"), name), hint("lesson.intro"), row(start, same), openWork);

  /** Sets the student to offer after a reload or a long pause. An empty name offers none. */
  function remember(student: string): void {
    name.value = "";
    write("sessionStorage", LAST_STUDENT, student);
  }

  /** Updates the form. `student` is the current student's name, or empty if there is none. */
  function show(student: string): void {
    if (student) remember(student);
    setText(same, student ? "" : say("lesson.same_student", { name: lastStudent() }));
    same.hidden = lastStudent() === "";
  }
  return { element, show, remember, focus: () => name.focus() };
}

/** Signs the student out after a long pause. It compares clock times, since timers stop while the computer sleeps. */
export function leaveAfterPause(context: LabContext): void {
  const { lab, signal } = context;
  let lastUse = Date.now();
  const check = (): void => {
    const isLeftAlone = Date.now() - lastUse >= LONGEST_PAUSE;
    if (isLeftAlone && lab.student.save().length > 0) context.change(() => lab.student.leave());
  };
  const use = (): void => {
    check();
    lastUse = Date.now();
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, use, { capture: true, signal });
  const timer = setInterval(check, PAUSE_CHECK);
  signal.addEventListener("abort", () => clearInterval(timer));
}
