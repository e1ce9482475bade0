/** Where a view gets its joint positions from. A zustand store of `{ position }` is one. */
export interface JointSource {
  getState(): { position: number[] };
  subscribe(listener: () => void): () => void;
}
