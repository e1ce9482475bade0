import { Button, Tooltip } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import { KeyHint } from "../../controls/KeyHint.tsx";
import classes from "./review.module.css";

interface WordedProps {
  icon: Icon;
  words: string;
  /** Its key, shown on it. */
  hint?: string;
  tip?: string;
  /** For a button that stays in, and its colour then. */
  isOn?: boolean;
  color?: string;
  onClick(): unknown;
}

/** A button whose words give way in a narrow window. */
export function Worded({ icon: Glyph, words, hint, tip, isOn, color, onClick }: WordedProps) {
  return (
    <Tooltip label={tip ?? words} openDelay={tip ? 300 : 1000}>
      <Button
        variant={isOn ? "filled" : "default"}
        aria-pressed={isOn}
        color={color}
        px="0.55rem"
        flex="none"
        rightSection={hint && <KeyHint>{hint}</KeyHint>}
        onClick={() => onClick()}
      >
        <Glyph size="1.15em" />
        <span className={classes.words}>{words}</span>
      </Button>
    </Tooltip>
  );
}
