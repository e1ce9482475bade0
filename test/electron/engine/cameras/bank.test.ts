import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { takeFolder } from "../../../../drivers/storage/collection.ts";
import { readTakeLog } from "../../../../drivers/storage/take-folder.ts";
import { camerasRouter } from "../../../../electron/api/routers/cameras.ts";
import { CameraBank } from "../../../../electron/engine/cameras/bank.ts";
import { systemClock as clock } from "../../../../electron/engine/clock.ts";
import { Collector } from "../../../../electron/engine/collecting/collector.ts";
import { jpegsOf, mjpegCamera, rtspCamera } from "../../../support/camera-servers.ts";
import { NumberedRig } from "../../../support/numbered-rig.ts";
import { collecting, numbersIn, range, scratchFolder } from "../../../support/recording.ts";

const patiently = { timeout: 30_000 };
const size = { width: 128, height: 96 };
const password = "hunter2 #1";
const login = `admin:${encodeURIComponent(password)}@`;

/** A video whose 20 pictures are numbered from 0. */
async function numberedVideo() {
  const { folder, record } = collecting({ cameras: ["clip"] });
  return join(takeFolder(folder, (await record(20)).take), "clip.mp4");
}

function bankIn(home = scratchFolder(), builtIn = []) {
  const bank = new CameraBank({ home, clock, builtIn });
  onTestFinished(() => bank.close());
  const health = () => bank.store.getState().cameras[0].health;
  return { bank, home, health, api: camerasRouter(bank).createCaller({ role: "operator" }) };
}

async function served(starting) {
  const camera = await starting;
  onTestFinished(camera.close);
  return camera;
}

function collectorOn(bank) {
  const onSample = (listener) => {
    const timer = setInterval(() => listener({ time: clock.now(), position: [0], asked: [0], sent: [0] }), 5);
    return () => clearInterval(timer);
  };
  const robot = { ...new NumberedRig({ joints: ["gripper"] }).robot, onSample };
  const collector = new Collector({ rig: { robot, cameras: bank.cameras() }, clock, folder: scratchFolder() });
  onTestFinished(() => collector.close());
  return collector;
}

test("RTSP, MJPEG and a looped file are recorded together, and no password is stored or shown", async () => {
  const video = await numberedVideo();
  const rtsp = await served(rtspCamera(video, { password }));
  const mjpeg = await served(mjpegCamera(jpegsOf(video), { password }));
  const { bank, api, home } = bankIn();
  const awkward = join(home, "-i clip:1,[a].mp4");
  copyFileSync(video, awkward);
  await api.add({ name: "rtsp", address: `RTSP://${login}${rtsp.host}/live`, ...size });
  await api.add({ name: "mjpeg", address: ` http://${login}${mjpeg.host}/video?pwd=hunter2\n`, ...size });
  await api.add({ name: "file", address: `"${awkward}"`, ...size });
  const tested = await api.test();
  expect(tested.cameras.filter(({ health }) => health.status === "error")).toEqual([]);

  const collector = collectorOn(bank);
  const { take, saved } = await collector.start({ task: "Watch", frames: 45 });
  await saved;
  const path = takeFolder(collector.store.getState().folder, take);
  const { rows } = await readTakeLog(path);
  for (const name of ["rtsp", "mjpeg", "file"]) {
    const numbers = numbersIn(join(path, `${name}.mp4`));
    const repeats = numbers.map((number, i) => number === numbers[i - 1]);
    expect(Math.max(...numbers)).toBeLessThan(20);
    expect(new Set(numbers).size).toBeGreaterThan(5);
    expect(rows.map(({ repeated }) => repeated.includes(`camera/${name}`))).toEqual(repeats);
  }
  const arrivals = rows.map(({ captured }) => Math.round(captured["camera/mjpeg"] * 1000));
  expect(new Set(arrivals.map((milliseconds) => milliseconds % 40)).size).toBeGreaterThan(5);
  expect(mjpeg.sockets.size).toBe(1);
  const stored = readdirSync(path).map((name) => readFileSync(join(path, name), "latin1"));
  expect(JSON.stringify([stored, tested, await api.list()])).not.toContain("hunter2");
  expect(statSync(join(home, "cameras.json")).mode & 0o077).toBe(0);
});

test("health follows a camera that slows, darkens, sticks, freezes and hangs up, and it comes back", async () => {
  const video = await numberedVideo();
  const [jpegs, [black]] = [jpegsOf(video), jpegsOf(video, "lutyuv=y=16")];
  const server = await served(mjpegCamera(jpegs));
  const { bank, health } = bankIn();
  await bank.add({ name: "wrist", address: `http://${server.host}/`, ...size });
  expect(health().status).toBe("resting");
  bank.cameras()[0].onFrame(() => {});
  const well = server.pick;
  for (const [pick, problem] of [
    [(frame) => frame % 3 !== 0 && well(frame), /wrist camera gives (19|20|21) frames a second, not 30/],
    [() => black, "is dark"],
    [() => jpegs[3], "keeps sending the same picture"],
    [() => undefined, "has frozen"],
  ]) {
    server.pick = pick;
    await expect.poll(() => health().problem ?? "", patiently).toMatch(problem);
  }
  server.hangUp();
  await expect.poll(() => health().status, patiently).toBe("error");
  server.pick = well;
  await expect.poll(() => health().status, patiently).toBe("live");
  await bank.remove("WRIST");
  await expect.poll(() => server.sockets.size, patiently).toBe(0);
});

test("a wrong password, and a playlist posing as a video, are named as the cause", async () => {
  const video = await numberedVideo();
  const server = await served(mjpegCamera(jpegsOf(video), { password: "other" }));
  const { api, home } = bankIn();
  copyFileSync(video, join(home, "real.mp4"));
  writeFileSync(join(home, "list.mp4"), "ffconcat version 1.0\nfile real.mp4\n");
  await api.add({ name: "door", address: `http://${login}${server.host}/` });
  await api.add({ name: "list", address: join(home, "list.mp4") });
  expect((await api.test()).cameras.map(({ health }) => health.problem)).toEqual([
    "The door camera is not connected. It refused the user name or password.",
    "The list camera is not connected. It sends no video that Reins can read.",
  ]);
});

test("depth from a 16-bit source arrives unchanged", async () => {
  const { bank, home } = bankIn();
  const depths = Uint16Array.from({ length: 128 * 96 }, (_, i) => i * 5);
  const depthAddress = join(home, "depth.mkv");
  const args = "-v error -f rawvideo -pix_fmt gray16le -s 128x96 -r 30 -i - -vf loop=9:1 -c:v ffv1".split(" ");
  execFileSync("ffmpeg", [...args, depthAddress], { input: depths });
  await bank.add({ name: "wrist", address: await numberedVideo(), depthAddress, ...size });
  const { millimetres } = await new Promise((resolve) => bank.cameras()[0].depth.onFrame(resolve));
  expect(millimetres).toEqual(depths);
});

test("six cameras can be on, built-in ones give way, and all is there after a restart", async () => {
  const address = await numberedVideo();
  const { cameras: builtIn } = new NumberedRig();
  const { api, home } = bankIn(undefined, builtIn);
  for (const i of range(0, 4)) await api.add({ name: `cam${i}`, address });
  await expect(api.add({ name: "side", address })).rejects.toThrow("6 cameras can be on at once");
  await expect(api.add({ name: "CAM0", address })).rejects.toThrow("already a camera named");
  await expect(api.remove({ name: "overhead" })).rejects.toThrow("built in");
  await api.switch({ name: "overhead", on: false });
  await api.add({ name: "side", address });
  await api.add({ name: "wrist", address });
  await expect(api.switch({ name: "overhead", on: true })).rejects.toThrow("6 cameras");
  const again = bankIn(home, builtIn).bank.cameras();
  expect(again.map(({ name }) => name)).toEqual(["cam0", "cam1", "cam2", "cam3", "side", "wrist"]);
  expect(again[5].settings.kind).toBe("file");
});

test("settings from a newer Reins are named and left alone, and only an operator changes cameras", async () => {
  const home = scratchFolder();
  writeFileSync(join(home, "cameras.json"), '{"version":2}');
  const { api, bank } = bankIn(home, new NumberedRig().cameras);
  expect(await api.list()).toMatchObject({
    cameras: { length: 2 },
    warnings: [expect.stringContaining("newer Reins")],
  });
  await expect(api.switch({ name: "wrist", on: false })).rejects.toThrow("newer Reins");
  expect(readFileSync(join(home, "cameras.json"), "utf8")).toBe('{"version":2}');
  const agent = camerasRouter(bank).createCaller({ role: "agent" });
  for (const call of [agent.add, agent.remove, agent.switch, agent.discover, agent.test]) {
    await expect(call()).rejects.toThrow("needs the operator role");
  }
});
