import { Center, Stack, Text, ThemeIcon } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { ReactNode } from "react";

/** Fills a view that has nothing to show, and says what to do next. */
export function Notice({ icon: Glyph, title, children }: { icon: Icon; title: string; children?: ReactNode }) {
  return (
    <Center h="100%" p="md">
      <Stack align="center" gap={6} maw="32rem" ta="center">
        <ThemeIcon size={48} radius="xl" variant="default">
          <Glyph size="55%" />
        </ThemeIcon>
        <Text size="lg" fw={650}>
          {title}
        </Text>
        <Text component="div" c="dimmed" size="sm">
          {children}
        </Text>
      </Stack>
    </Center>
  );
}
