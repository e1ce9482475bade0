import { Option } from "commander";

export interface OutputOptions {
  json?: boolean;
}

export const jsonOption = () => new Option("--json", "print one JSON object a line");

/** Prints one result: the object with `--json`, else the words. Progress and errors belong on standard error. */
export function print(options: OutputOptions, result: object, words: string): void {
  process.stdout.write(`${options.json ? JSON.stringify(result) : words}\n`);
}
