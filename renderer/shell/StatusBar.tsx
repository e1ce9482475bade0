import { Text, Tooltip } from "@mantine/core";
import { type Icon, IconDatabase, IconFlask, IconPlugConnected, IconRobot } from "@tabler/icons-react";
import { useLink } from "../engine/api.ts";
import { useControl } from "../engine/control.ts";
import { useMay, useSession } from "../engine/session.ts";
import { useCollector, useRig } from "../engine/state.ts";
import classes from "./shell.module.css";

type Level = "good" | "poor" | "bad";

function Health({ icon: Glyph, level, text, more }: { icon: Icon; level: Level; text: string; more?: string }) {
  return (
    <Tooltip label={more} disabled={!more}>
      <div className={classes.health} data-level={level}>
        <Glyph size="1.25em" />
        <Text span inherit truncate>
          {text}
        </Text>
      </div>
    </Tooltip>
  );
}

function LinkHealth() {
  const isUp = useLink((link) => link === "up");
  const { role, isSilent } = useSession();
  const text = !isUp ? "Connecting to the engine…" : isSilent ? "Engine not answering" : `Connected as ${role ?? "…"}`;
  return <Health icon={IconPlugConnected} level={isUp && !isSilent ? "good" : "bad"} text={text} />;
}

function RobotHealth() {
  const name = useSession(({ robot }) => robot?.name ?? "Robot");
  const { isOpen, stopReason, fault, obstruction } = useControl();
  const outage = useRig(({ outage }) => outage);
  const condition = (): [Level, string] => {
    if (!isOpen || outage) return ["bad", "no link"];
    if (stopReason) return ["bad", "stopped"];
    if (obstruction) return ["poor", obstruction];
    return fault ? ["poor", "fault"] : ["good", "ready"];
  };
  const [level, text] = condition();
  return <Health icon={IconRobot} level={level} text={`${name}: ${text}`} more={outage ?? stopReason ?? fault} />;
}

function DiskHealth() {
  const hours = useCollector(({ hoursLeft }) => hoursLeft);
  const folder = useCollector(({ folder }) => folder);
  if (typeof hours !== "number") return null;
  const left = hours < 1 ? `${Math.floor(hours * 60)} min` : `${Math.floor(hours).toLocaleString("en")} h`;
  const level = hours < 0.25 ? "bad" : hours < 2 ? "poor" : "good";
  const advice = level === "good" ? "" : ". Free some space, or choose a folder on another disk.";
  return (
    <Health icon={IconDatabase} level={level} text={`Disk: ${left} left`} more={`Recording into ${folder}${advice}`} />
  );
}

export function StatusBar() {
  const mayWatch = useMay("agent");
  return (
    <footer className={classes.status}>
      <LinkHealth />
      <RobotHealth />
      {mayWatch && <DiskHealth />}
      <div className={classes.simulated}>
        <IconFlask size="1.25em" />
        Simulated scene: the simulator's masks stand in for a detector
      </div>
    </footer>
  );
}
