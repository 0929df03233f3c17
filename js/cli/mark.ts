import { Command } from "commander";

export function markCommand(): Command {
  return new Command("mark");
}
