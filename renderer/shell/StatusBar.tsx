import { Text, Tooltip } from "@mantine/core";
import { type Icon, IconDatabase, IconFlask, IconPlugConnected, IconRobot, IconVideo } from "@tabler/icons-react";
import { takeNumber } from "../controls/take-name.ts";
import { useLink } from "../engine/api.ts";
import { useControl } from "../engine/control.ts";
import { useMay, useSession } from "../engine/session.ts";
import { useCameras, useCollector, useRig } from "../engine/state.ts";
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
    if (obstruction) return ["poor", "held back"];
    return fault ? ["poor", "fault"] : ["good", "ready"];
  };
  const [level, text] = condition();
  return (
    <Health
      icon={IconRobot}
      level={level}
      text={`${name}: ${text}`}
      more={outage ?? stopReason ?? obstruction ?? fault}
    />
  );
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

function CameraHealth() {
  const { cameras = [], warnings = [] } = useCameras() ?? {};
  const used = cameras.filter(({ on }) => on);
  const ailing = used.filter(({ health }) => health.problem !== undefined);
  const troubles = [...ailing.map(({ health }) => health.problem), ...warnings];
  const isLost = ailing.some(({ health }) => health.status === "error" || health.status === "frozen");
  const text = ailing.map(({ name, health }) => `${name}: ${health.status}`).join(", ") || `Cameras: ${used.length} on`;
  const level = isLost ? "bad" : troubles.length > 0 ? "poor" : "good";
  return <Health icon={IconVideo} level={level} text={text} more={troubles.join(" ")} />;
}

function Recording() {
  const take = useCollector(({ phase }) => phase.kind === "recording" && phase.take);
  return take && <div className={classes.recording}>● Recording take {takeNumber(take)}</div>;
}

export function StatusBar() {
  const mayWatch = useMay("agent");
  return (
    <footer className={classes.status}>
      <LinkHealth />
      <RobotHealth />
      {mayWatch && (
        <>
          <CameraHealth />
          <DiskHealth />
          <Recording />
        </>
      )}
      <div className={classes.simulated}>
        <IconFlask size="1.25em" />
        <Text span inherit truncate>
          Simulated scene: the simulator's masks stand in for a detector
        </Text>
      </div>
    </footer>
  );
}
