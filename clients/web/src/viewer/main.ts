import { Game } from "./game";
import { Lobby } from "./lobby";
import { readSettings } from "./settings";
import { makeRenderer } from "./stage";
import { byId } from "./ui/dom";
import { messageOf } from "./ui/format";
import { showFailure } from "./ui/notices";

declare global {
  interface Window {
    /** For the browser's console, and for tests. */
    everroad: Game;
  }
}

byId("retry").addEventListener("click", () => location.reload());

try {
  const settings = readSettings();
  const renderer = makeRenderer(settings.quality);
  if (settings.world === undefined) new Lobby(renderer, settings);
  else window.everroad = new Game(renderer, settings.world, settings);
} catch (error) {
  showFailure("The viewer cannot start", messageOf(error));
}
