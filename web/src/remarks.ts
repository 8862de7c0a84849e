import { create, setText } from "./dom";
import type { Player } from "./engine";
import { say } from "./words";

/** Says why a side has stopped, a door is still open, or the clock hardly moves. */
export class Remarks {
  readonly element = create("p", { class: "remarks", part: "remarks", role: "status" });

  show(player: Player, isCrawling: boolean): void {
    setText(this.element, [...player.remarks(), ...(isCrawling ? [say("run.crawls")] : [])].join("\n"));
  }
}
