import { createInterface } from 'node:readline/promises';

export function hasTerminal(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

export async function askYesOrNo(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^y/i.test(answer.trim());
}
