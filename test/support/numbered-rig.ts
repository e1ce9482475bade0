import { createNanoEvents } from "nanoevents";

const JOINTS = ["shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper"];
const EPOCH = 1000;

/** Sixteen bars across the top give the number in binary, lowest bit first. Below is a colour that drifts with it. */
function numberedPicture(number, width, height) {
  const area = width * height;
  const i420 = new Uint8Array(area * 1.5).fill(128);
  const bars = Uint8Array.from({ length: width }, (_, x) => ((number >> Math.floor((16 * x) / width)) & 1 ? 235 : 16));
  for (let row = 0; row < height / 2; row++) i420.set(bars, row * width);
  i420.fill(90 + (number % 60), area / 2, area);
  i420.fill(100, area * 1.125, area * 1.25);
  i420.fill(170, area * 1.375);
  return i420;
}

/**
 * A robot at 200 Hz and cameras at 30 fps, on a clock that moves only in `advance`. At picture number n the first joint
 * stands at n degrees, n + 1 was sent and n + 2 was asked. The gripper is a quarter open.
 */
export class NumberedRig {
  /** The number of the next picture. */
  frame = 0;
  /** The names of streams whose data is lost: "robot", or a camera's. */
  silent = new Set();
  events = createNanoEvents();
  clock = { now: () => EPOCH + this.frame / 30, sleep: async () => {} };

  constructor({ name = "so101", joints = JOINTS, cameras = ["overhead", "wrist"], width = 128, height = 96 } = {}) {
    const last = joints.length - 1;
    this.robot = {
      name,
      axes: joints.map((name) => ({ name, unit: "rad", min: -0.2, max: 1.8, maxSpeed: 3, maxAcceleration: 20 })),
      groups: [
        { name: "arm", kind: "arm", axes: [...joints.keys()].slice(0, last) },
        { name: "gripper", kind: "gripper", axes: [last] },
      ],
      onSample: (listener) => this.events.on("robot", listener),
    };
    this.cameras = cameras.map((name) => {
      return { name, width, height, fps: 30, onFrame: (listener) => this.events.on(name, listener) };
    });
  }

  /** Makes the data of the next frames, and returns it as [stream, datum] without handing it over. */
  capture(frames) {
    const data = [];
    for (const end = this.frame + frames; this.frame < end; this.frame++) {
      for (const [i, { name, width, height }] of this.cameras.entries()) {
        data.push([name, { time: this.clock.now(), i420: numberedPicture(this.frame + 10_000 * i, width, height) }]);
      }
      for (let tick = Math.ceil((this.frame * 20) / 3); tick < ((this.frame + 1) * 20) / 3; tick++) {
        const pose = (ahead) =>
          this.robot.axes.map((_, axis, { length }) => {
            if (axis === length - 1) return 0.3;
            return axis === 0 ? ((tick * 0.15 + ahead) * Math.PI) / 180 : Math.sin(tick / 50 + axis + ahead);
          });
        data.push(["robot", { time: EPOCH + tick / 200, position: pose(0), sent: pose(1), asked: pose(2) }]);
      }
    }
    return data;
  }

  deliver(data) {
    for (const [stream, datum] of data) if (!this.silent.has(stream)) this.events.emit(stream, datum);
  }

  advance(frames) {
    for (let i = 0; i < frames; i++) this.deliver(this.capture(1));
  }

  /** Runs at about real time, until the returned function is called. */
  play() {
    const timer = setInterval(() => this.advance(1), 1000 / 30);
    return () => clearInterval(timer);
  }
}
