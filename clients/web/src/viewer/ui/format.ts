export const kmh = (speedMps: number): string => (speedMps * 3.6).toFixed(0);

export const distance = (metres: number): string =>
  Math.abs(metres) < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(1)} km`;

export function duration(seconds: number, decimals: number): string {
  const rounded = Number(Math.max(seconds, 0).toFixed(decimals));
  const rest = rounded % 60;
  return `${Math.floor(rounded / 60)}:${rest < 10 ? "0" : ""}${rest.toFixed(decimals)}`;
}

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

export const ordinal = (place: number): string =>
  `${place}${ENDINGS[ORDINALS.select(place)] ?? "th"}`;

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export const sentence = (words: string): string =>
  words.replace(/^./, (first) => first.toUpperCase()).replace(/([^.?!])$/, "$1.");
