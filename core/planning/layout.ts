import { findObject, type SceneGraph, type SceneObject } from "../scene/graph.ts";

/** What carries what, indexed for search. */
export class Layout {
  readonly objects: Map<string, SceneObject>;
  /** Where things go when they only have to be out of the way. */
  readonly table: SceneObject | undefined;
  private readonly carriers = new Map<string, string>();
  private readonly loads = new Map<string, string[]>();

  constructor(readonly scene: SceneGraph) {
    this.objects = new Map(scene.objects.map((object) => [object.id, object]));
    for (const { subject, relation, object } of scene.relations) {
      if (relation === "on" || !this.carriers.has(subject)) this.carriers.set(subject, object);
    }
    for (const [id, carrier] of this.carriers) this.loads.set(carrier, [...this.loadOf(carrier), id]);
    const surfaces = scene.objects.filter(({ fixed }) => fixed);
    this.table = surfaces.toSorted((a, b) => this.loadOf(b.id).length - this.loadOf(a.id).length)[0];
  }

  /** The thing that it rests on, or the container on whose floor it lies. */
  carrierOf(id: string): string | undefined {
    return this.carriers.get(id);
  }

  /** The things that it carries directly. */
  loadOf(id: string): string[] {
    return this.loads.get(id) ?? [];
  }

  /** Everything that it carries, directly or not. */
  above(id: string): string[] {
    const found = new Set(this.loadOf(id));
    for (const other of found) for (const next of this.loadOf(other)) found.add(next);
    return [...found];
  }

  containerOf(id: string): SceneObject | undefined {
    const relation = this.scene.relations.find((r) => r.subject === id && r.relation === "in");
    return relation && findObject(this.scene, relation.object);
  }
}
