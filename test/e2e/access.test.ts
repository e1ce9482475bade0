import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer, get } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { WebSocket } from "ws";
import { linksOf } from "../../core/links.ts";
import { connect } from "../../electron/api/client.ts";
import { launchBrowser } from "../support/browser.ts";
import { controlLine, withToken } from "../support/control-line.ts";
import { serve } from "../support/served.ts";

let engine;
let controlPort;
beforeAll(async () => {
  engine = await serve();
  ({ controlPort } = await engine.api.access.hello.query());
});
afterAll(() => engine.close());

function socketsOf(url) {
  const links = linksOf(new URL(url));
  return [links.api, links.control(controlPort), links.preview("overhead")];
}

async function opens(address, options = {}) {
  const socket = new WebSocket(address, options);
  const opened = await once(socket, "open").then(
    () => true,
    () => false,
  );
  socket.terminate();
  return opened;
}

const whichOpen = (url, options = {}) => Promise.all(socketsOf(url).map((address) => opens(address, options)));

test("every socket opens with the token, and none without it", async () => {
  expect(await whichOpen(engine.url)).toEqual([true, true, true]);
  for (const token of ["", "wrong"])
    expect(await whichOpen(withToken(engine.url, token))).toEqual([false, false, false]);
});

test("a page from another origin opens no socket, even with the token", async () => {
  const stranger = createServer((_, response) => response.end("<title>Another site</title>"));
  await once(stranger.listen(0, "127.0.0.1"), "listening");
  const browser = await launchBrowser();
  const triedFrom = async (pageUrl) => {
    const page = await browser.newPage();
    await page.goto(pageUrl);
    const attempt = (address) =>
      new Promise((resolve) =>
        Object.assign(new globalThis.WebSocket(address), {
          onopen: () => resolve(true),
          onerror: () => resolve(false),
        }),
      );
    return Promise.all(socketsOf(engine.url).map((address) => page.evaluate(attempt, address)));
  };
  try {
    expect(await triedFrom(`http://127.0.0.1:${stranger.address().port}/`)).toEqual([false, false, false]);
    expect(await triedFrom(withToken(engine.url, ""))).toEqual([true, true, true]);
  } finally {
    await browser.close();
    stranger.close();
  }
  expect(await whichOpen(engine.url, { origin: "null" })).toEqual([false, false, false]);
});

test("a request under another host name is turned away, and the page forbids framing and foreign scripts", async () => {
  const headers = { host: `console.example:${new URL(engine.url).port}` };
  expect(await whichOpen(engine.url, { headers })).toEqual([false, false, false]);
  const [response] = await once(get(engine.url, { headers }), "response");
  expect(response.resume().statusCode).toBe(403);
  expect((await fetch(engine.url)).headers.get("content-security-policy")).toMatch(
    /^default-src 'self';.*frame-ancestors 'none'/,
  );
});

test("only its owner can read the file that holds the token", () => {
  expect(statSync(join(engine.home, "run", "engine.json")).mode & 0o077).toBe(0);
});

test("each role may do only what it is for, and anyone may stop", async () => {
  const calls = {
    watch: (api) => api.scene.get.query(),
    command: (api) => api.commands.say.mutate({ text: "how many blocks are there?" }),
    record: (api) => api.commands.say.mutate({ text: "how many blocks are there?", record: true }),
    truth: (api) => api.scene.truth.query(),
    stop: (api) => api.robot.stop.mutate(),
    clear: (api) => api.robot.clearStop.mutate(),
    issue: (api) => api.access.issueToken.mutate({ role: "operator" }),
  };
  const allowed = {};
  for (const role of ["visitor", "agent", "operator"]) {
    const { api, close } = connect(withToken(engine.url, await engine.api.access.issueToken.mutate({ role })));
    allowed[role] = [];
    for (const [name, call] of Object.entries(calls)) {
      await call(api).then(
        () => allowed[role].push(name),
        (error) => expect(error.data.code).toBe("FORBIDDEN"),
      );
    }
    await close();
  }
  expect(allowed).toEqual({
    visitor: ["watch", "stop"],
    agent: ["watch", "command", "stop"],
    operator: Object.keys(calls),
  });
});

test("on the control socket a visitor can stop but not move, and garbage is answered", async () => {
  const line = await controlLine(
    withToken(engine.url, await engine.api.access.issueToken.mutate({ role: "visitor" })),
    controlPort,
  );
  line.send({ type: "move", source: "tablet", input: { mode: "joints", rates: [1, 0, 0, 0, 0, 0] } });
  line.socket.send("{not json");
  await line.stop();
  expect(line.refusals).toEqual([expect.stringMatching(/visitor may stop/), expect.stringMatching(/Invalid input/)]);
  await vi.waitUntil(() => line.state.status.stop?.reason === "Stopped by a visitor.");
  expect(line.state.sent).toEqual(line.states[0].sent);
  line.close();
});
