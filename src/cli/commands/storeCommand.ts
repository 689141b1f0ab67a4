import type { Command } from 'commander';
import { dataDirOption } from '../storeLocation.js';

/** A subcommand that acts on a store. */
export function storeCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).addOption(dataDirOption());
}
