import { create } from "@bufbuild/protobuf";
import { Vector3 } from "three";
import type { Segment } from "../../src/client";
import { SegmentSchema } from "../../src/gen/everroad/v1/road_pb";

export interface Lanes {
  forward: number;
  oncoming: number;
  medianM?: number;
  shoulderM?: number;
  vergeM?: number;
}

/** The point and the heading at a distance along a road. */
export type Course = (alongM: number) => { x: number; y: number; z: number; heading: number };

export const circle =
  (radiusM: number, grade = 0): Course =>
  (alongM) => {
    const heading = alongM / radiusM;
    return {
      x: radiusM * (1 - Math.cos(heading)),
      y: grade * alongM,
      z: radiusM * Math.sin(heading),
      heading,
    };
  };

export const SEGMENT_M = 100;

/** With 3.5 m lanes, and traffic on the right. */
export function segmentOn(course: Course, id: number, section: Lanes): Segment {
  const { forward, oncoming, medianM = 0, shoulderM = 0, vergeM = 12 } = section;
  const anchorM = course(id * SEGMENT_M);
  const waypoint = (
    step: number,
  ): Record<"positionM" | "direction", Record<"x" | "y" | "z", number>> => {
    const { x, y, z, heading } = course((id + step / 10) * SEGMENT_M);
    const positionM = { x: x - anchorM.x, y: y - anchorM.y, z: z - anchorM.z };
    const grade = (course((id + step / 10) * SEGMENT_M + 0.01).y - y) / 0.01;
    return {
      positionM,
      direction: new Vector3(Math.sin(heading), grade, Math.cos(heading)).normalize(),
    };
  };
  const rightM = -((forward + oncoming) * 3.5 + medianM) / 2;
  return create(SegmentSchema, {
    ...{ id: BigInt(id), anchorM, lengthM: SEGMENT_M, medianM, shoulderM, vergeM },
    startM: id * SEGMENT_M,
    start: { headingRad: anchorM.heading },
    end: { headingRad: course((id + 1) * SEGMENT_M).heading },
    centreLine: Array.from({ length: 11 }, (_, step) => waypoint(step)),
    lanes: Array.from({ length: forward + oncoming }, (_, index) => ({
      direction: index < forward ? 1 : 2,
      offsetM: rightM + (index + 0.5) * 3.5 + (index < forward ? 0 : medianM),
      widthM: 3.5,
    })),
  });
}
