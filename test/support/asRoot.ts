import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

export const NOBODY = 65534;

export function requireRoot() {
  if (process.getuid() !== 0) throw new Error('This test acts as other accounts or machines, so it needs root.');
}

/** Runs a script that loads its modules as root, and then becomes an account. Gives the first line that it prints. */
export async function startAs(uid, script) {
  requireRoot();
  const prelude = `const net = require('node:net'); process.setgid(${uid}); process.setuid(${uid});`;
  const child = spawn(process.execPath, ['--eval', prelude + script], { stdio: ['ignore', 'pipe', 'inherit'] });
  return { child, line: String(await once(child.stdout, 'data')).trim() };
}

/** A port that an account forwards to a server, as its SSH tunnel would. */
export async function startTunnel(uid, serverUrl, host = '127.0.0.1') {
  const { child, line } = await startAs(
    uid,
    `const tunnel = net.createServer((near) => {
       const far = net.connect(${new URL(serverUrl).port}, '${host}');
       near.on('error', () => far.destroy()).pipe(far).on('error', () => near.destroy()).pipe(near);
     });
     tunnel.listen(0, '127.0.0.1', () => console.log(String(tunnel.address().port)));`,
  );
  return { url: `http://127.0.0.1:${line}`, close: () => child.kill() };
}

/** Mounts a file system in memory, and returns what takes it away. */
export function mountSmallDisk(folder, megabytes) {
  requireRoot();
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m,mode=700`, 'tmpfs', folder]);
  return () => execFileSync('umount', ['--lazy', folder]);
}
