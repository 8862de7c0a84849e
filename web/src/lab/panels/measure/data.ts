import type { DataPage } from "bindings/page";
import { create, setText } from "../../../dom";
import { causeOf } from "../../../words";
import type { LabContext } from "../../context";
import { tableInput } from "../../table-input";
import { button, labelled, row, select, setOptions, stack } from "../../widgets";
import { say } from "../../words";
import { columnChoices } from "./columns";
import type { Tool } from "./tool";

/** Creates the tool that shows positions from a real experiment on top of the run and its graph. */
export function dataTool(context: LabContext): Tool {
  const { data, editor } = context.lab;
  let page: DataPage | null = null;
  /** The message from the last fit, whether it failed, and the scene's text after it. */
  let fitted: { text: string; scene: string; isRefused: boolean } | undefined;
  const [summary, result] = [create("p", { role: "status" }), create("p", { role: "status" })];
  const ball = select([], (index) => change(() => data.assign(Number(index))));
  const ballField = labelled(say("data.ball"), ball, "inline");
  const fitter = button("data.fit", () => context.attempt(fit), "primary");
  const remover = button("data.remove", () => {
    change(() => data.replace());
    input.querySelector("textarea")?.focus();
  });
  const actions = stack(ballField, row(fitter, remover), result);
  const columns = columnChoices(context.lab, change);
  const input = tableInput(context, "data.paste", "data.show", (table) => {
    data.replace(table);
    fitted = undefined;
  });

  function change(action: () => void): void {
    fitted = undefined;
    context.attempt(action);
  }

  function fit(): void {
    try {
      fitted = { text: data.fit(), scene: editor.text(), isRefused: false };
    } catch (error) {
      fitted = { text: causeOf(error), scene: editor.text(), isRefused: true };
    }
  }

  function show(): void {
    page = JSON.parse(data.page());
    setText(summary, page?.summary ?? "");
    setText(result, fitted?.scene === editor.text() ? fitted.text : "");
    result.className = fitted?.isRefused ? "problem" : "verdict";
    columns.show(page?.columns ?? [], page?.reversed ?? []);
    const balls = (page?.balls ?? []).map((name, index): [string, string] => [String(index), name]);
    setOptions(ball, balls, String(page?.ball));
    ballField.hidden = balls.length < 2;
    actions.hidden = columns.element.hidden = page === null;
  }
  return {
    above: stack(summary, actions),
    below: stack(columns.element, input),
    subject: () => (page ? { kind: "graph", quantity: page.quantity, against: "", window: null } : undefined),
    show,
  };
}
