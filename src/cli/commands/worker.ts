import type { Command } from 'commander';

export function addWorkerCommand(program: Command): void {
  void program;
}
