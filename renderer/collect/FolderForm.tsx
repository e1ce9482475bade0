import { TextInput } from "@mantine/core";
import { CallForm } from "../controls/CallForm.tsx";
import { api } from "../engine/api.ts";

export function FolderForm({ folder, onDone }: { folder: string; onDone(): void }) {
  return (
    <CallForm action="Record here" call={({ folder }) => api.collect.open.mutate({ folder: folder! }).then(onDone)}>
      <TextInput
        name="folder"
        label="Folder"
        description="On the computer that runs the engine. A new folder is made with its first take."
        defaultValue={folder}
        required
        data-autofocus
      />
    </CallForm>
  );
}
