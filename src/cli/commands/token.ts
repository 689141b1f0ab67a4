import type { Command } from 'commander';

export function addTokenCommands(program: Command): void {
  void program;
}
