import type { Command } from 'commander';

export function addCompareCommands(program: Command): void {
  void program;
}
