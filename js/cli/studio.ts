import { Command } from "commander";

export function studioCommand(): Command {
  return new Command("studio");
}
