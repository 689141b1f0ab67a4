import { type Command, Option } from 'commander';
import { requireInput } from '../../base/requireInput.js';
import { askYesOrNo, hasTerminal } from '../../base/terminal.js';
import { counted, inWords } from '../../base/wording.js';
import type { Token } from '../../generated/graphql.js';
import { asEnum, asNumber } from '../../terminal/argumentTypes.js';
import { print, printable, printJson, table } from '../../terminal/output.js';
import { connect } from '../connect.js';
import type { StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

type ListedToken = Pick<Token, 'name' | 'role' | 'active'> &
  Record<'createdAt' | 'expiresAt' | 'revokedAt', string | null>;

async function create(
  name: string,
  { role, days, ...options }: StoreOptions & { role: string; days?: number },
): Promise<void> {
  const { client } = await connect(options);
  const { createToken } = await client.request<{ createToken: { secret: string } }>(
    'mutation ($name: String!, $role: Role!, $days: Float) { createToken(name: $name, role: $role, days: $days) { secret } }',
    { name, role: asEnum(role), days },
  );
  console.error(
    printable(`Created the ${role} token "${name}". It is shown only once. Servers on this store need a token.`),
  );
  print(createToken.secret);
}

async function list({ json, ...options }: StoreOptions & { json?: boolean }): Promise<void> {
  const { client } = await connect(options);
  const { tokens } = await client.request<{ tokens: ListedToken[] }>(
    '{ tokens { name role active createdAt expiresAt revokedAt } }',
  );
  if (json) return printJson(tokens);
  const rows = tokens.map(({ name, role, active, createdAt, expiresAt, revokedAt }) => ({
    name,
    role: inWords(role),
    state: active ? 'active' : revokedAt ? 'revoked' : 'expired',
    created: createdAt?.slice(0, 10),
    ends: (revokedAt ?? expiresAt)?.slice(0, 10),
  }));
  print(table(rows) ?? 'There are no tokens.');
}

async function revoke(name: string, options: StoreOptions): Promise<void> {
  const { client } = await connect(options);
  await client.request('mutation ($name: String!) { revokeToken(name: $name) { name } }', { name });
  print(`Revoked the token "${name}".`);
}

async function clear({ yes, ...options }: StoreOptions & { yes?: boolean }): Promise<void> {
  const { client } = await connect(options);
  if (!yes) {
    print('This deletes all tokens. A server on loopback then lets in only the account that runs it.');
    requireInput(hasTerminal(), 'Nothing was deleted. Add --yes to go ahead.');
    requireInput(await askYesOrNo('Go ahead?'), 'Nothing was deleted.');
  }
  const { count } = await client.request<{ count: number }>('mutation { count: deleteAllTokens }');
  print(`Deleted ${counted(count, 'token')}. A server on loopback needs none from its own account.`);
}

export function addTokenCommands(program: Command): void {
  const parent = program.command('token').description('create, list and revoke the tokens that give access');
  storeCommand(parent, 'create <name>', 'create a token and print it')
    .addOption(new Option('--role <role>', 'what it may do').choices(['reader', 'analyst', 'admin']).default('reader'))
    .option('--days <days>', 'how long it lasts (default: until it is revoked)', asNumber)
    .action(create);
  storeCommand(parent, 'list', 'list the tokens, without their secrets').option('--json', 'print JSON').action(list);
  storeCommand(parent, 'revoke <name>', 'stop a token at once').action(revoke);
  storeCommand(parent, 'clear', 'delete all tokens, so that a server on loopback lets in its own account again')
    .option('--yes', 'do not ask')
    .action(clear);
}
