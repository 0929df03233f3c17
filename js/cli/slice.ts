import { Command } from "commander";

export function sliceCommand(): Command {
  return new Command("slice");
}
