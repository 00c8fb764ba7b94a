import type { Segment } from "../../client";
import { hash, hashText, pick } from "../scene/noise";
import type { Prop } from "./props";

export interface Growth {
  prop: Prop;
  /** How many stand on a hectare of open ground, and on one of woodland. */
  open: number;
  wooded: number;
  colours: readonly number[];
}

export interface Biome {
  /** The styles that ask for it. */
  styles: RegExp;
  /** The ground shades between these two. */
  ground: readonly [number, number];
  fields: readonly number[];
  cliff: number;
  tufts: readonly number[];
  growths: readonly Growth[];
}

const grows = (prop: Prop, open: number, wooded: number, ...colours: number[]): Growth => ({
  prop,
  open,
  wooded,
  colours: colours.length > 0 ? colours : [0xffffff],
});

const STONE = [0x9a9a9c, 0x87898f, 0xaaa59b];
const LEAF = [0x5f9e3c, 0x7db343, 0x4b8c42, 0x9cbf45];
const NEEDLE = [0x2f7550, 0x3b8553, 0x28664f];
const FALL = [0xe5852a, 0xd2552c, 0xf0b530, 0xb8402f];
const SANDSTONE = [0xcf7d4e, 0xc06c45, 0xdb9560];

export const MEADOW: Biome = {
  styles: /meadow|farm|field|grass|plain|country/i,
  ground: [0x579648, 0x93b050],
  fields: [0xe0bd56, 0xc9c456, 0x9c86c4, 0x5d9845],
  cliff: 0x8f9070,
  tufts: [0x6fa63f, 0x86b548, 0x5d9840, 0xa9c452, 0xf6dc5a, 0xf7f1e3],
  growths: [
    grows("oak", 3, 38, ...LEAF),
    grows("poplar", 2, 12, ...LEAF),
    grows("bush", 9, 14, ...LEAF),
    grows("rock", 2, 2, ...STONE),
    grows("bale", 3, 0),
    grows("barn", 0.14, 0),
    grows("cottage", 0.22, 0),
  ],
};

const FOREST: Biome = {
  styles: /forest|wood|pine|hill|mountain/i,
  ground: [0x4c8a48, 0x7fa84e],
  fields: [],
  cliff: 0x7f8486,
  tufts: [0x4f9145, 0x6ba548, 0x87b04f, 0xb48ad6],
  growths: [
    grows("pine", 18, 90, ...NEEDLE),
    grows("poplar", 3, 2, ...LEAF),
    grows("bush", 8, 6, ...NEEDLE),
    grows("rock", 7, 4, ...STONE),
    grows("cottage", 0.15, 0),
  ],
};

const AUTUMN: Biome = {
  styles: /autumn|fall/i,
  ground: [0x93a046, 0xc9b052],
  fields: [0xd9a548, 0xa8764a],
  cliff: 0x96805f,
  tufts: [0xb9a846, 0xd1ac4e, 0x93993f, 0xdb7a30],
  growths: [
    grows("oak", 7, 42, ...FALL),
    grows("poplar", 5, 18, 0xf3c435, 0xeaa32e),
    grows("pine", 1, 8, ...NEEDLE),
    grows("bush", 9, 10, ...FALL),
    grows("bale", 2, 0),
    grows("barn", 0.14, 0),
  ],
};

const DESERT: Biome = {
  styles: /desert|canyon|sand|dune|mesa/i,
  ground: [0xd9a566, 0xeac98a],
  fields: [],
  cliff: 0xc2744a,
  tufts: [0xb7a35a, 0x9a9c56, 0xc99458],
  growths: [
    grows("cactus", 7, 14),
    grows("bush", 5, 12, 0x939b58, 0xaaa05c),
    grows("rock", 8, 16, ...SANDSTONE),
    grows("butte", 0.12, 0.3, ...SANDSTONE),
  ],
};

const SNOW: Biome = {
  styles: /snow|winter|alp|ice|tundra/i,
  ground: [0xb4c6de, 0xd0dbea],
  fields: [],
  cliff: 0x8b93a1,
  tufts: [0xb9b193, 0xdfe6ee],
  growths: [
    grows("pine", 9, 70, 0x3d7565, 0x6f9a92, 0xb9d0d2),
    grows("rock", 7, 4, ...STONE),
    grows("cottage", 0.2, 0),
  ],
};

const BIOMES = [MEADOW, FOREST, AUTUMN, DESERT, SNOW];
/** A road without styles passes through these in turn, for a few segments each. */
const JOURNEY = [MEADOW, AUTUMN, FOREST, MEADOW, DESERT, AUTUMN, FOREST, SNOW, FOREST];
const SEGMENTS_PER_STAGE = 9;

export function biomeOf({ id, style }: Pick<Segment, "id" | "style">): Biome {
  if (style) {
    return BIOMES.find(({ styles }) => styles.test(style)) ?? pick(BIOMES, hashText(style));
  }
  const stage = Math.floor((Number(id) + 1) / SEGMENTS_PER_STAGE);
  return JOURNEY[stage] ?? pick(JOURNEY, hash(stage, 0));
}
