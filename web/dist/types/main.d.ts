import "./own-engine.js";
import "./elements.js";
import * as world from "./world.js";
declare global {
    var Carom: {
        /** Starts the engine that the page's figures use, and gives all that the module `carom` exports. */
        load(): Promise<typeof world>;
    };
}
