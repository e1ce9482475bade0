import { useEffect } from "react";
import { TeleopPanel } from "../teleop/TeleopPanel.tsx";
import classes from "./collect.module.css";
import { Monitors } from "./Monitors.tsx";
import { Progress } from "./Progress.tsx";
import { Setup } from "./Setup.tsx";
import { playCues } from "./sounds.ts";
import { loadPreferences, useLoop, usePreferences } from "./state.ts";
import { Takes } from "./Takes.tsx";

export default function Collect() {
  const loop = useLoop();
  const isLoaded = usePreferences(({ isLoaded }) => isLoaded);
  useEffect(() => void loadPreferences(), []);
  useEffect(playCues, []);
  const run = loop?.run?.phase.kind === "ended" ? null : loop?.run;
  return (
    <div className="driving-layout">
      <Monitors />
      <TeleopPanel />
      <aside className={classes.side}>
        {loop && (run ? <Progress run={run} now={loop.now} /> : isLoaded && <Setup />)}
        <Takes />
      </aside>
    </div>
  );
}
