// The main process of the recording benchmark: the engine and the real control process, with cameras that play from
// memory or come over HTTP. The arm itself is hardware, which the benchmark plays from outside.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createNanoEvents } from "nanoevents";
import { createStore } from "zustand/vanilla";
import { prepareToWander } from "../../core/skills/wander.ts";
import { systemClock as clock } from "../../electron/engine/clock.ts";
import { Engine } from "../../electron/engine/engine.ts";
import { startChild } from "../../electron/engine/rig/ipc.ts";
import { programSource } from "../../electron/engine/rig/rig.ts";

const [WIDTH, HEIGHT, FPS] = [640, 480, 30];
const PICTURE = WIDTH * HEIGHT * 1.5;

/** As the peer's do, they play the clip forwards then backwards, each from another place. */
function camerasFromMemory(bytes, count) {
  const forwards = Array.from({ length: bytes.length / PICTURE }, (_, i) =>
    bytes.subarray(i * PICTURE, (i + 1) * PICTURE),
  );
  const clip = [...forwards, ...forwards.slice(1, -1).reverse()];
  const events = createNanoEvents();
  const started = clock.now();
  const play = (frame) => {
    const time = clock.now();
    for (let i = 0; i < count; i++) events.emit(`cam${i}`, { time, i420: clip[(frame + 70 * i) % clip.length] });
    // A frame whose moment has passed is lost, as it is to the peer.
    const next = Math.max(frame + 1, Math.floor((clock.now() - started) * FPS));
    setTimeout(play, (started + next / FPS - clock.now()) * 1000, next);
  };
  if (count > 0) play(0);
  const camera = (name) => ({
    name,
    width: WIDTH,
    height: HEIGHT,
    fps: FPS,
    onFrame: (listener) => events.on(name, listener),
  });
  return Array.from({ length: count }, (_, i) => camera(`cam${i}`));
}

async function rigOn(robot, address, cameras) {
  const events = createNanoEvents();
  const rig = { robot, clock, cameras, status: createStore(() => ({})) };
  const { remote } = startChild("control", {
    report(samples) {
      for (const sample of samples) {
        if (sample.time !== rig.sample?.time) events.emit("sample", sample);
        rig.sample = sample;
      }
    },
  });
  await remote.start({ robot, address });
  const claim = (name) => {
    const source = programSource(name);
    setInterval(() => remote.claim(source), 200);
    return {
      refusal: remote.claim(source),
      follow: (trajectory) => remote.follow(source.id, trajectory),
      release() {},
    };
  };
  return Object.assign(rig, { claim, onSample: (listener) => events.on("sample", listener) });
}

async function main() {
  const [{ robot, address, folder, clip, fromMemory, urls, seconds, takes }] = await once(process, "message");
  const rig = await rigOn(robot, address, fromMemory ? camerasFromMemory(readFileSync(clip), fromMemory) : []);
  const engine = new Engine(rig, { folder, userCameras: true });
  for (const [i, address] of urls.entries()) await engine.cameras.add({ name: `cam${i}`, address });
  await engine.cameras.test();
  let isMoving = false;
  const wander = async (hands) => {
    const loop = await prepareToWander(hands);
    for (isMoving = true; ; ) await hands.body.follow(loop);
  };
  void engine.commander.lend("Move about", wander).then(({ reply }) => {
    throw new Error(`The arm stopped moving: ${reply}`);
  });
  do await clock.sleep(0.5);
  while (!isMoving);

  process.send("recording");
  const waits = [];
  for (let take = 0; take < takes; take++) {
    await engine.collector.start({ task: "Move the box" });
    await clock.sleep(seconds);
    const ended = clock.now();
    await engine.collector.finish();
    waits.push(clock.now() - ended);
  }
  process.send({ waits, takes: engine.collector.store.getState().takes });
}

process.on("disconnect", () => process.exit());
void main();
