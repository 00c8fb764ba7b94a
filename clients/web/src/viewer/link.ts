import { Client, type ClientOptions, type OpenRequest } from "../client";
import { MODES, type Settings } from "./settings";

type Listeners = Omit<ClientOptions, "dial" | "open">;

function connect(open: OpenRequest, listeners: Listeners): Client {
  const url = new URL("play", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  return new Client({
    dial: () => new WebSocket(url),
    open: { ...open, meshes: true },
    ...listeners,
  });
}

export const watch = (world: string, listeners: Listeners): Client =>
  connect({ world, role: { case: "spectate", value: {} } }, listeners);

/**
 * Takes a seat, or gets back the one that this tab had before it was reloaded. The seat's token is
 * stored only while the page is away, so that a duplicated tab gets a car of its own.
 */
export function join(world: string, settings: Settings, listeners: Listeners): Client {
  const key = `seat in ${world}`;
  const kept = sessionStorage.getItem(key)?.split(" ");
  sessionStorage.removeItem(key);
  const { name, vehicleClass, colour } = settings;
  const properties = [{ name: "colour", value: colour }];
  const client = connect(
    {
      world,
      role: { case: "join", value: { name, vehicleClass, mode: MODES[settings.mode], properties } },
      resume: kept && { epoch: BigInt(kept[0]), seatToken: kept[1] },
    },
    listeners,
  );
  addEventListener("pagehide", () => {
    const { welcome, state } = client;
    const seat = welcome ? [welcome.epoch, welcome.seatToken] : kept;
    if (seat && state.is !== "ended") sessionStorage.setItem(key, seat.join(" "));
  });
  addEventListener("pageshow", () => sessionStorage.removeItem(key));
  return client;
}
