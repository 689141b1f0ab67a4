import { readFile } from 'node:fs/promises';
import { isIPv4, type Socket } from 'node:net';
import { endianness } from 'node:os';
import DataLoader from 'dataloader';

/** The kernel gives its tables a page at a time, and may skip a row while other connections come and go. */
const READINGS = 3;
const COLUMNS = { uid: 7, inode: 9 };

/** Connections that arrive together share one reading. Other systems than Linux have no such tables. */
const tables = new DataLoader(
  async (sockets: readonly Socket[]) => {
    const read = (name: string): Promise<string> => readFile(`/proc/net/${name}`, 'latin1').catch(() => '');
    const text = (await Promise.all(['tcp', 'tcp6'].map(read))).join('');
    return sockets.map(() => text);
  },
  { cache: false },
);
const accounts = new WeakMap<Socket, Promise<number | null>>();

/** The ways in which proc_net(5) may write an end of a loopback connection. An IPv6 socket can reach an IPv4 address. */
function spellings(address = '', port = 0): string[] {
  const zeros = (count: number): number[] => Array<number>(count).fill(0);
  const four = address.split('.').map(Number);
  const forms = isIPv4(address)
    ? [four, [...zeros(10), 255, 255, ...four]]
    : address === '::1'
      ? [[...zeros(15), 1]]
      : [];
  return forms.map((bytes) => {
    const words = endianness() === 'LE' ? Buffer.from(bytes).swap32() : Buffer.from(bytes);
    return `${words.toString('hex')}:${port.toString(16).padStart(4, '0')}`.toUpperCase();
  });
}

function findAccount(table: string, ends: string): number | undefined {
  const found = table.indexOf(`: ${ends} `);
  if (found < 0) return undefined;
  const cells = table.slice(found, table.indexOf('\n', found)).split(/ +/);
  // A socket that its program has closed has no inode, and is listed as root's.
  return cells[COLUMNS.inode] === '0' ? undefined : Number(cells[COLUMNS.uid]);
}

async function lookUp(socket: Socket): Promise<number | null> {
  const ours = spellings(socket.localAddress, socket.localPort);
  const pairs = spellings(socket.remoteAddress, socket.remotePort).map((theirs, form) => `${theirs} ${ours[form]}`);
  for (let reading = 0; reading < READINGS; reading++) {
    const table = await tables.load(socket);
    // Once a connection has ended, its ports may be another's.
    if (socket.destroyed) return null;
    const account = pairs.map((ends) => findAccount(table, ends)).find((uid) => uid !== undefined);
    if (account !== undefined) return account;
  }
  return null;
}

/** The id of the account that opened the other end of a loopback connection; null where the system does not tell. */
export function peerAccount(socket: Socket): Promise<number | null> {
  if (!accounts.has(socket)) accounts.set(socket, lookUp(socket));
  return accounts.get(socket)!;
}
