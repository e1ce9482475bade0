#!/usr/bin/env node
import { Console } from "node:console";
import { runCli } from "./program.ts";

// Standard output is for results alone, whatever a library may log.
globalThis.console = new Console(process.stderr);

void runCli(process.argv);
