import { create } from "./dom";
import type { Player } from "./engine";
import { speaker } from "./words";

/** The most balls that the list offers. Any other can be chosen by a press on it. */
const MOST_LISTED = 32;

/** The list that chooses whose forces the free-body diagram and Explain show. */
export function ballChooser(player: Player, onChange: () => void) {
  const say = speaker(player.language());
  const list = create("select");
  const element = create("label", { class: "chooser" }, say("page.chosen_ball"), list);
  let shown = "";
  list.addEventListener("change", (event) => {
    event.stopPropagation();
    player.chooseBall(list.value === "" ? undefined : Number(list.value));
    onChange();
  });

  /** Updates the list. It is hidden unless it `isWanted` and there is a choice. */
  function show(isWanted: boolean): void {
    const [count, chosen] = [player.ballCount(), player.chosenBall()];
    const balls = Array.from(player.firstBalls(MOST_LISTED));
    if (chosen !== undefined && !balls.includes(chosen)) balls.push(chosen);
    const choices = [["", say("page.any_ball")], ...balls.map((ball) => [String(ball), player.name(ball)])];
    if (JSON.stringify(choices) !== shown) {
      shown = JSON.stringify(choices);
      list.replaceChildren(...choices.map(([value = "", name = ""]) => create("option", { value }, name)));
    }
    const value = String(chosen ?? "");
    if (list.value !== value) list.value = value;
    element.hidden = !isWanted || count < 2;
  }
  return { element, show };
}
