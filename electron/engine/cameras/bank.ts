import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { createStore } from "zustand/vanilla";
import { messageOf, UserError } from "../../../core/errors.ts";
import type { Camera } from "../../../core/perception/camera.ts";
import type { Clock } from "../../../core/time.ts";
import { bandwidthWarnings } from "../../../drivers/cameras/bandwidth.ts";
import type { CameraRequest } from "../../../drivers/cameras/config.ts";
import { discoverCameras, type FoundCamera, v4l2Cameras } from "../../../drivers/cameras/discovery.ts";
import { FfmpegCamera } from "../../../drivers/cameras/ffmpeg-camera.ts";
import { readCameras, type SavedCameras, writeCameras } from "../../../drivers/cameras/saved.ts";
import { isDevice, parseSource, publicAddress, type Source } from "../../../drivers/cameras/source.ts";
import { completeConfig } from "./complete.ts";
import { type CameraHealth, HEALTH_POLL_MS, WatchedCamera } from "./watched-camera.ts";

const MOST_CAMERAS = 6;
const MEASURING_MS = 2200;

export interface ListedCamera extends Pick<Camera, "name" | "width" | "height" | "fps"> {
  kind: Source["kind"] | "built-in";
  /** Without any password. */
  address?: string;
  depth: boolean;
  on: boolean;
  health: CameraHealth;
  /** Such as that its exposure could not be locked. */
  notice?: string;
}

export interface BankState {
  cameras: ListedCamera[];
  /** About the cameras together, such as USB bandwidth. */
  warnings: string[];
}

export interface BankOptions {
  /** The folder of Reins's settings. */
  home: string;
  clock: Clock;
  /** The rig's own, such as the simulator's. An added camera takes the place of one with its name. */
  builtIn?: Camera[];
}

interface Entry {
  camera: WatchedCamera;
  added?: FfmpegCamera;
  health: CameraHealth;
}

const entryOf = (camera: Camera): Entry => ({
  camera: new WatchedCamera(camera),
  added: camera instanceof FfmpegCamera ? camera : undefined,
  health: { status: "resting", fps: 0 },
});

const sameName = (a: string, b: string) => a.toLowerCase() === b.trim().toLowerCase();

/** Every camera of a rig: its own, and those that the user has added. A camera opens when it is first listened to. */
export class CameraBank {
  readonly store = createStore<BankState>(() => ({ cameras: [], warnings: [] }));
  private readonly path: string;
  private readonly builtIn: Entry[];
  private entries: Entry[] = [];
  private off: string[] = [];
  private closed = false;
  private readonly inTurn = pLimit(1);
  private readonly timer = setInterval(() => this.poll(), HEALTH_POLL_MS).unref();

  /** If the saved cameras cannot be read, that is a warning, and the file is never written over. */
  constructor(private readonly options: BankOptions) {
    this.path = join(options.home, "cameras.json");
    this.builtIn = (options.builtIn ?? []).map(entryOf);
    this.entries = this.builtIn;
    this.publish();
    const loading = this.load();
    void this.inTurn(() => loading);
  }

  /** Those that are switched on. Each stays the same object until it is removed. */
  cameras(): Camera[] {
    return this.entries.map(({ camera }) => camera).filter(({ name }) => !this.off.includes(name));
  }

  async list(): Promise<BankState> {
    return this.inTurn(() => this.store.getState());
  }

  /** Opens the added cameras for long enough to know their health. */
  async test(): Promise<BankState> {
    const tested = this.entries.filter(({ added }) => added && !this.off.includes(added.name));
    const subscriptions = tested.map(({ camera }) => camera.onFrame(() => {}));
    const unknown = ({ health }: Entry) => health.status === "resting" || health.status === "connecting";
    while (!this.closed && tested.some((entry) => this.entries.includes(entry) && unknown(entry)))
      await sleep(HEALTH_POLL_MS);
    if (tested.length > 0) await sleep(MEASURING_MS);
    const state = await this.list();
    for (const unsubscribe of subscriptions) unsubscribe();
    return state;
  }

  async discover(): Promise<(FoundCamera & { addedAs?: string })[]> {
    const nameAt = (address: string) => this.added.find(({ config }) => config.address === address)?.name;
    return (await discoverCameras()).map((found) => ({ ...found, addedAs: nameAt(found.address) }));
  }

  async add(request: CameraRequest): Promise<void> {
    const config = await completeConfig(request);
    await this.change(({ cameras, off }) => {
      if (cameras.some(({ name }) => sameName(name, config.name))) {
        throw new UserError(`There is already a camera named ${config.name}. Remove it first, or choose another name.`);
      }
      const twin = isDevice(parseSource(config.address)) && cameras.find(({ address }) => address === config.address);
      if (twin) throw new UserError(`That camera has already been added, as ${twin.name}.`);
      return { cameras: [...cameras, config], off: off.filter((name) => name !== config.name) };
    });
  }

  remove(wanted: string): Promise<void> {
    return this.change(({ cameras, off }) => {
      const { camera, added } = this.find(wanted);
      if (!added)
        throw new UserError(`The ${camera.name} camera is built in. It can be switched off, but not removed.`);
      return {
        cameras: cameras.filter(({ name }) => name !== camera.name),
        off: off.filter((name) => name !== camera.name),
      };
    });
  }

  switch(wanted: string, on: boolean): Promise<void> {
    return this.change(({ cameras, off }) => {
      const { name } = this.find(wanted).camera;
      return { cameras, off: [...off.filter((other) => other !== name), ...(on ? [] : [name])] };
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    await this.inTurn(() => Promise.all(this.added.map((camera) => camera.close())));
  }

  private get added(): FfmpegCamera[] {
    return this.entries.flatMap(({ added }) => added ?? []);
  }

  private builtInBeside(added: SavedCameras["cameras"]): Entry[] {
    return this.builtIn.filter(({ camera }) => !added.some(({ name }) => sameName(name, camera.name)));
  }

  private find(name: string): Entry {
    const entry = this.entries.find(({ camera }) => sameName(camera.name, name));
    if (entry) return entry;
    const names = this.entries.map(({ camera }) => camera.name).join(", ") || "none";
    throw new UserError(`There is no camera named ${name}. The cameras are: ${names}.`);
  }

  /** The cameras are there as soon as it returns. Only the warnings come later. */
  private async load(): Promise<void> {
    try {
      await this.adopt(readCameras(this.path));
    } catch (error) {
      this.store.setState({ warnings: [messageOf(error)] });
    }
  }

  /** Starts from the file, which another Reins may have changed. */
  private change(decide: (saved: SavedCameras) => SavedCameras): Promise<void> {
    return this.inTurn(async () => {
      const before = readCameras(this.path);
      await this.adopt(before);
      const saved = decide(before);
      const countOn = ({ cameras, off }: SavedCameras) =>
        [...cameras, ...this.builtInBeside(cameras).map(({ camera }) => camera)].filter(
          ({ name }) => !off.includes(name),
        ).length;
      if (countOn(saved) > Math.max(MOST_CAMERAS, countOn(before))) {
        throw new UserError(`${MOST_CAMERAS} cameras can be on at once. Switch one off or remove one first.`);
      }
      await writeCameras(this.path, saved);
      await this.adopt(saved);
    });
  }

  private async adopt({ cameras, off }: SavedCameras): Promise<void> {
    const before = this.added;
    const kept = cameras.map(
      (config) =>
        this.entries.find(({ added }) => JSON.stringify(added?.config) === JSON.stringify(config)) ??
        entryOf(new FfmpegCamera(config, this.options.clock)),
    );
    this.entries = [...this.builtInBeside(cameras), ...kept];
    this.off = off;
    this.publish();
    await Promise.all(before.filter((camera) => !this.added.includes(camera)).map((camera) => camera.close()));
    this.store.setState({ warnings: await this.checkBandwidth() });
  }

  private async checkBandwidth(): Promise<string[]> {
    const plugged = this.added.filter(({ name, source }) => source.kind === "v4l2" && !this.off.includes(name));
    const found = plugged.length > 0 ? await v4l2Cameras() : [];
    const usbAt = (address: string) => found.find((camera) => camera.address === address)?.usb;
    return bandwidthWarnings(plugged.map(({ config }) => ({ ...config, usb: usbAt(config.address) })));
  }

  private poll(): void {
    for (const entry of this.entries) entry.health = entry.camera.poll();
    this.publish();
  }

  private publish(): void {
    const cameras = this.entries.map(({ camera: { name, width, height, fps, depth }, added, health }): ListedCamera => {
      const about = added && {
        kind: added.source.kind,
        address: publicAddress(added.source),
        notice: added.locking.notice,
      };
      return {
        name,
        kind: "built-in",
        ...about,
        width,
        height,
        fps,
        depth: !!depth,
        on: !this.off.includes(name),
        health,
      };
    });
    if (!isDeepStrictEqual(cameras, this.store.getState().cameras)) this.store.setState({ cameras });
  }
}
