import type { Command } from "commander";
import type { Run } from "../../../core/commands/run.ts";
import type { SimulationOptions, TruePose } from "../../../drivers/sim/simulation.ts";
import { connect } from "../../api/client.ts";
import { findStation } from "../../api/station.ts";
import { Engine } from "../../engine/engine.ts";
import { LockstepRig } from "../../engine/rig/lockstep.ts";
import { simulationOf, withSimulationOptions } from "../options.ts";
import { jsonOption, type OutputOptions, print } from "../output.ts";

interface Witnessed {
  run: Run;
  before: TruePose[];
  after: TruePose[];
}

async function inPrivateSimulation(text: string, options: SimulationOptions): Promise<Witnessed> {
  // MuJoCo is loaded only by the commands that need it in this process.
  const { Simulation } = await import("../../../drivers/sim/simulation.ts");
  const engine = new Engine(new LockstepRig(await Simulation.load(options)));
  try {
    await engine.rig.clock.sleep(0.1);
    await engine.sight.look();
    const before = await engine.rig.truth();
    const run = await engine.commander.say(text);
    return { run, before, after: await engine.rig.truth() };
  } finally {
    await engine.close();
  }
}

async function onRunningEngine(text: string, url: string): Promise<Witnessed> {
  const { api, close } = connect(url);
  const cancel = () => api.commands.cancel.mutate();
  try {
    const before = await api.scene.truth.query();
    // Until here Ctrl+C simply ends this program. From here it must end the motion too.
    process.once("SIGINT", cancel).once("SIGTERM", cancel);
    const run = await api.commands.say.mutate({ text });
    return { run, before, after: await api.scene.truth.query() };
  } finally {
    await close();
  }
}

const MARKS = { waiting: " ", active: "…", done: "✓", failed: "✗" };

export function doCommand(program: Command): void {
  withSimulationOptions(program.command("do"))
    .description("tell the robot what to do: in a fresh simulation with --scene, or else the running engine's robot")
    .argument("<text...>", 'as in "put the red block in the green bowl"')
    .addOption(jsonOption())
    .action(async (words: string[], options: OutputOptions & Partial<SimulationOptions>, command: Command) => {
      const text = words.join(" ");
      const isPrivate = [options.scene, options.seed, options.robot].some((value) => value !== undefined);
      const station = isPrivate ? undefined : await findStation();
      if (!isPrivate && !station)
        command.error("error: no engine is running. Start one, or simulate with --scene blocks.");
      const { run, before, after } = await (station
        ? onRunningEngine(text, station.url)
        : inPrivateSimulation(text, simulationOf(options)));
      const { status, reply, steps, choices, goals, objects } = run;
      const lines = [...steps.map((step) => `${MARKS[step.status]} ${step.text}`), `${status}: ${reply}`];
      print(options, { status, reply, steps, choices, goals, objects, before, after }, lines.join("\n"));
      if (status !== "done" && status !== "answered") process.exitCode = 1;
    });
}
