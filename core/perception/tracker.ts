import { bottomOf, coversPoint, fromBoxFrame, topOf, type UprightBox } from "../geometry/box.ts";
import { boxAtYaw, fitUprightBox } from "../geometry/fit-box.ts";
import { distance, length, type Vec3 } from "../geometry/vector.ts";
import type { SceneObject } from "../scene/graph.ts";
import type { View } from "./camera.ts";
import { lift, type Sighting, seesPast } from "./lift.ts";
import { completeBox, explains, floorThicknessOf, SURFACE_TOLERANCE, showsAll, standOn } from "./shape.ts";

interface Track {
  object: SceneObject;
  /** Its size at rest. It can only grow, and only until the thing first moves, since a tilted thing looks larger. */
  size: Vec3;
  hasMoved: boolean;
  /** Its place has been seen empty. It is kept so that it has its old id when it turns up again. */
  lost: boolean;
}

const SURFACE_LABEL = "table";
const TABLE_THICKNESS = 0.03;
/** A thing whose lowest visible point is within this of a surface stands on it, with its foot hidden. */
const HIDDEN_FOOT = 0.02;

const centerOf = (points: Vec3[]): Vec3 => boxAtYaw(points, 0).center;

/** Fuses what several cameras see, look after look, into things that keep their identity. */
export class Tracker {
  private readonly tracks: Track[] = [];
  private readonly counts = new Map<string, number>();

  get objects(): SceneObject[] {
    return this.tracks.filter((track) => !track.lost).map((track) => track.object);
  }

  sizeOf(id: string): Vec3 {
    return this.tracks.find(({ object }) => object.id === id)!.size;
  }

  /** Says where a thing has probably gone. The next look corrects or confirms it; until then it counts as hidden. */
  expect(id: string, box: UprightBox): void {
    const track = this.tracks.find(({ object }) => object.id === id);
    if (track) Object.assign(track, { object: { ...track.object, box, visible: false }, hasMoved: true, lost: false });
  }

  /** Takes views of one moment. */
  observe(views: View[]): void {
    const known = new Set(this.tracks);
    const seen = new Map<Track, Sighting[]>();
    for (const view of views) this.associate(lift(view), seen);
    for (const [track, sightings] of seen) this.update(track, sightings, !known.has(track));
    for (const track of known) {
      if (seen.has(track)) continue;
      track.object = { ...track.object, visible: false };
      track.lost ||= !track.object.fixed && views.some((view) => isSeenEmpty(track.object.box, view));
    }
    for (const [track, sightings] of seen) {
      if (!track.hasMoved && !track.object.fixed) this.learn(track, sightings);
    }
  }

  /** Pairs one view's sightings with tracks of the same kind, nearest first. What is left over is new. */
  private associate(sightings: Sighting[], seen: Map<Track, Sighting[]>): void {
    const pairs = sightings.flatMap((sighting) => {
      const center = centerOf(sighting.points);
      return this.tracks.flatMap((track) => {
        const { label, color, fixed, box } = track.object;
        if (label !== sighting.label || (color !== sighting.color && !fixed)) return [];
        const earlier = seen.get(track)?.[0];
        const apart = distance(center, earlier ? centerOf(earlier.points) : box.center);
        // Another camera has just seen this one elsewhere, so the sighting is of its twin.
        return earlier && !fixed && apart > Math.max(length(track.size), length(boxAtYaw(sighting.points, 0).size))
          ? []
          : [{ sighting, track, apart }];
      });
    });
    const matched = new Set<Sighting | Track>();
    for (const { sighting, track } of pairs.sort((a, b) => a.apart - b.apart)) {
      if (matched.has(sighting) || matched.has(track)) continue;
      matched.add(sighting).add(track);
      seen.set(track, [...(seen.get(track) ?? []), sighting]);
    }
    for (const sighting of sightings) if (!matched.has(sighting)) seen.set(this.begin(sighting), [sighting]);
  }

  private begin({ label, color, points }: Sighting): Track {
    const number = (this.counts.get(label) ?? 0) + 1;
    this.counts.set(label, number);
    const box = boxAtYaw(points, 0);
    const object = {
      id: `${label}_${number}`,
      label,
      color,
      box,
      visible: true,
      ...(label === SURFACE_LABEL && { fixed: true }),
    };
    const track = { object, size: box.size, hasMoved: false, lost: false };
    this.tracks.push(track);
    return track;
  }

  private update(track: Track, sightings: Sighting[], isNew: boolean): void {
    const points = sightings.flatMap((sighting) => sighting.points);
    const before = track.object.box;
    let box = before;
    if (track.object.fixed) {
      const surface = boxAtYaw(points, 0);
      if (isNew) box = standOn(surface, topOf(surface) - TABLE_THICKNESS);
    } else {
      const seen = fitUprightBox(points);
      const isMoreOfIt =
        !track.hasMoved && length(seen.size) > length(before.size) && explains(seen, probesIn(before, 0.9));
      if (isNew || isMoreOfIt) {
        box = seen;
        track.size = seen.size;
      } else if (showsAll(seen, track.size) || !explains(before, points)) {
        box = completeBox(seen, track.size, before.center, sightings[0]!.eye);
        track.hasMoved ||= distance(box.center, before.center) > 2 * SURFACE_TOLERANCE;
      }
    }
    track.lost = false;
    track.object = { ...track.object, box, visible: true };
  }

  /** Finds the hidden foot of a thing that has never moved, and whether it is open at the top. */
  private learn(track: Track, sightings: Sighting[]): void {
    let { box } = track.object;
    const levels = this.objects
      .filter((other) => other !== track.object && coversPoint(other.box, box.center))
      .map((other) =>
        other.floorThickness === undefined ? topOf(other.box) : bottomOf(other.box) + other.floorThickness,
      )
      .filter((level) => level < box.center[2] + SURFACE_TOLERANCE && level > bottomOf(box) - HIDDEN_FOOT);
    if (levels.length > 0 && topOf(box) > Math.max(...levels)) box = standOn(box, Math.max(...levels));
    track.size = box.size;
    const floorThickness =
      floorThicknessOf(
        box,
        sightings.flatMap((sighting) => sighting.points),
      ) ?? track.object.floorThickness;
    track.object = { ...track.object, box, ...(floorThickness !== undefined && { floorThickness }) };
  }
}

/** The middles of the faces of a box scaled by `share`. They lie inside a round thing too, as corners would not. */
function probesIn(box: UprightBox, share: number): Vec3[] {
  return [0, 1, 2].flatMap((k) =>
    [-share, share].map((side) => fromBoxFrame(box, [0, 0, 0].with(k, (side * box.size[k]!) / 2) as Vec3)),
  );
}

function isSeenEmpty(box: UprightBox, { frame }: View): boolean {
  return probesIn(box, 0.5).filter((point) => seesPast(frame, point)).length >= 4;
}
