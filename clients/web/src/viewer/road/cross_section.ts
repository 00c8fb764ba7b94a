import type { Lane, Segment } from "../../client";

/** What is painted along an edge. The two lanes that share an edge each paint their half. */
export const Line = { none: 0, edge: 1, dashed: 2, centreDashed: 3, centreDouble: 4 } as const;
export const Paving = { lane: 0, shoulder: 1, gravel: 2, grass: 3, bare: 4 } as const;

/** A strip along the road. Offsets are from the centre line, and positive to the left. */
export interface Band {
  rightM: number;
  leftM: number;
  paving: number;
  rightLine: number;
  leftLine: number;
  /** Below the road's level, so as to pass under another part of it. */
  sunkM: number;
}

const GRAVEL_M = 0.9;
const NARROWEST_GRASS_M = 2;

export const strip = (rightM: number, leftM: number, paving: number): Band => ({
  rightM,
  leftM,
  paving,
  rightLine: Line.none,
  leftLine: Line.none,
  sunkM: 0,
});

function lineBetween(lane: Lane, neighbour: Lane | undefined, segment: Segment): number {
  if (!neighbour) return Line.edge;
  if (neighbour.direction === lane.direction) return Line.dashed;
  if (segment.medianM > 0) return Line.edge;
  // Overtaking through an oncoming lane is for roads that have no other way to pass.
  return segment.lanes.length === 2 ? Line.centreDashed : Line.centreDouble;
}

/** The bands of a segment from right to left, out to the gravel at the start of each verge. */
export function bandsOf(segment: Segment): Band[] {
  const lanes = [...segment.lanes].sort((a, b) => a.offsetM - b.offsetM);
  const { pavedM, gravelM } = edgesOf(segment);
  const bands = [strip(-gravelM, -pavedM, Paving.gravel)];
  let reachedM = -pavedM;
  lanes.forEach((lane, index) => {
    const rightM = lane.offsetM - lane.widthM / 2;
    if (rightM - reachedM > 0.001) {
      const grassy = index > 0 && segment.medianM >= NARROWEST_GRASS_M;
      bands.push(strip(reachedM, rightM, grassy ? Paving.grass : Paving.shoulder));
      reachedM = rightM;
    }
    const band = strip(reachedM, rightM + lane.widthM, Paving.lane);
    band.rightLine = lineBetween(lane, lanes[index - 1], segment);
    band.leftLine = lineBetween(lane, lanes[index + 1], segment);
    bands.push(band);
    reachedM = band.leftM;
  });
  if (segment.shoulderM > 0) bands.push(strip(reachedM, pavedM, Paving.shoulder));
  bands.push(strip(pavedM, gravelM, Paving.gravel));
  return bands;
}

/** From the centre line to the edge of the asphalt. The carriageway is centred on that line. */
export function pavedMOf({ lanes, medianM, shoulderM }: Segment): number {
  let widthM = medianM;
  for (const lane of lanes) widthM += lane.widthM;
  return widthM / 2 + shoulderM;
}

/** How far from the centre line the asphalt, the gravel and the verge end. */
export function edgesOf(segment: Segment): { pavedM: number; gravelM: number; fenceM: number } {
  const pavedM = pavedMOf(segment);
  return {
    pavedM,
    gravelM: pavedM + Math.min(GRAVEL_M, segment.vergeM),
    fenceM: pavedM + segment.vergeM,
  };
}
