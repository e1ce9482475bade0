import { Button, Code, Modal } from "@mantine/core";
import { useState } from "react";
import { api } from "../engine/api.ts";
import { attempt } from "../engine/attempt.ts";
import { useMay } from "../engine/session.ts";
import { useRuns } from "../engine/state.ts";

export function Bddl({ onClosed }: { onClosed(): void }) {
  const [scene, setScene] = useState<string>();
  const run = useRuns(({ runs }) => runs.findLast(({ goals }) => goals.length > 0));
  return (
    <>
      <Button
        size="compact-sm"
        color="gray"
        variant="subtle"
        disabled={!useMay("agent")}
        onClick={() => attempt(async () => setScene(await api.scene.bddl.query()))}
      >
        BDDL
      </Button>
      <Modal
        title="The goal and the scene, as BDDL"
        size="xl"
        returnFocus={false}
        onExitTransitionEnd={onClosed}
        opened={scene !== undefined}
        onClose={() => setScene(undefined)}
      >
        <p className="caption">Goal</p>
        <Code block>{run ? [`; ${run.text}`, ...run.goals].join("\n") : "; No command has set a goal yet."}</Code>
        <p className="caption">Scene</p>
        <Code block>{scene}</Code>
      </Modal>
    </>
  );
}
