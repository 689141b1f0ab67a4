import type { Command } from 'commander';

export function addFetchCommands(program: Command): void {
  void program;
}
