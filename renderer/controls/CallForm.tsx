import { Button, Stack } from "@mantine/core";
import { type FormEvent, type ReactNode, useState } from "react";
import { attempt } from "../engine/attempt.ts";

interface CallFormProps {
  action: string;
  /** Is given the fields' values by their names. An empty field is an empty text. */
  call(fields: Record<string, string>): Promise<unknown>;
  children: ReactNode;
}

/** A form whose button makes one call to the engine, and waits for it. */
export function CallForm({ action, call, children }: CallFormProps) {
  const [isBusy, setBusy] = useState(false);
  const submit = async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    setBusy(true);
    await attempt(() => call(fields));
    setBusy(false);
  };
  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        {children}
        <Button type="submit" loading={isBusy} ml="auto">
          {action}
        </Button>
      </Stack>
    </form>
  );
}
