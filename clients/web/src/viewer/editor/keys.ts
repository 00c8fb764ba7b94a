const KEYS = {
  drive: ["b"],
  undo: ["ctrl+z"],
  redo: ["ctrl+shift+z", "ctrl+y"],
  download: ["ctrl+s"],
  flip: ["l"],
  mesh: ["m"],
  frame: ["f"],
  zoomIn: ["+", "="],
  zoomOut: ["-"],
  previous: [","],
  next: ["."],
  deselect: ["escape"],
  add: ["insert", "n"],
  remove: ["delete", "backspace"],
  raise: ["pageup", "e"],
  lower: ["pagedown", "q"],
  automatic: ["1"],
  mirrored: ["2"],
  broken: ["3"],
  curved: ["c"],
  straight: ["s"],
  open: [],
  closed: [],
  loop: ["o"],
  showFault: [],
} satisfies Record<string, string[]>;

export type Command = keyof typeof KEYS;
export const COMMANDS = Object.keys(KEYS) as Command[];

/** These go on while their key is held. */
const REPEATING: readonly Command[] = [
  "undo",
  "redo",
  "raise",
  "lower",
  "zoomIn",
  "zoomOut",
  "previous",
  "next",
];

/** In a field, plain keys are for typing. */
export function commandFor(event: KeyboardEvent): Command | undefined {
  const chord = event.ctrlKey || event.metaKey;
  if (event.altKey || (!chord && event.target instanceof HTMLInputElement)) return undefined;
  const name = (chord ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "") + event.key.toLowerCase();
  const command = COMMANDS.find((each) => (KEYS[each] as string[]).includes(name));
  return command && (!event.repeat || REPEATING.includes(command)) ? command : undefined;
}
