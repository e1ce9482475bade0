import { ActionIcon, Button, Group, Modal, Tooltip } from "@mantine/core";
import { IconFileExport, IconFolder, IconShoe, IconVideo } from "@tabler/icons-react";
import { useState } from "react";
import { counted } from "../../core/datasets/edits.ts";
import { CameraSettings } from "../cameras/CameraSettings.tsx";
import { useMay } from "../engine/session.ts";
import { useCollector } from "../engine/state.ts";
import classes from "./collect.module.css";
import { ExportForm } from "./ExportForm.tsx";
import { FolderForm } from "./FolderForm.tsx";
import { Pedals } from "./Pedals.tsx";

const ICONS = { Cameras: IconVideo, "Pedals and sound": IconShoe, Export: IconFileExport };

/** The head of the list of takes, with the dialogs that set collecting up. */
export function Tools({ takes }: { takes: number }) {
  const folder = useCollector(({ folder }) => folder) ?? "";
  const may = useMay("operator");
  const [dialog, setDialog] = useState<string>();
  const close = () => setDialog(undefined);
  return (
    <Group gap={6} wrap="nowrap" className={classes.tools}>
      <Tooltip label={`Recording into ${folder}. Click to change.`}>
        <Button
          aria-label="Collection folder"
          size="xs"
          variant="default"
          leftSection={<IconFolder size="1.3em" />}
          disabled={!may}
          onClick={() => setDialog("Collection folder")}
        >
          {folder.split(/[/\\]/).at(-1)}
        </Button>
      </Tooltip>
      <span className="caption">{counted(takes)}</span>
      {Object.entries(ICONS).map(([name, Glyph]) => (
        <Tooltip key={name} label={name}>
          <ActionIcon
            aria-label={name}
            size="input-xs"
            variant="default"
            disabled={!may}
            onClick={() => setDialog(name)}
          >
            <Glyph size="65%" />
          </ActionIcon>
        </Tooltip>
      ))}
      <Modal
        title={dialog}
        size="lg"
        opened={dialog !== undefined}
        onClose={close}
        closeButtonProps={{ "aria-label": "Close" }}
      >
        {dialog === "Collection folder" && <FolderForm folder={folder} onDone={close} />}
        {dialog === "Cameras" && <CameraSettings />}
        {dialog === "Pedals and sound" && <Pedals />}
        {dialog === "Export" && <ExportForm folder={folder} />}
      </Modal>
    </Group>
  );
}
