// Compiles each assembly/<name>/index.ts to WebAssembly, and embeds it in src/generated/assembly/<name>.ts.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

async function compile(name) {
  let binary;
  const flags = ['--outFile', 'module.wasm', '-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd'];
  const { error } = await asc.main([`assembly/${name}/index.ts`, ...flags, '--use', 'abort='], {
    stderr: process.stderr,
    writeFile: (_, contents) => (binary = contents),
  });
  if (error) throw error;
  return binary;
}

mkdirSync('src/generated/assembly', { recursive: true });
for (const name of readdirSync('assembly').filter((entry) => !entry.endsWith('.ts'))) {
  const source = `declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: unknown };
};

const bytes = new Uint8Array([${(await compile(name)).join()}]);

let compiled: object | undefined;

export function instantiate(): unknown {
  return new WebAssembly.Instance((compiled ??= new WebAssembly.Module(bytes))).exports;
}
`;
  writeFileSync(`src/generated/assembly/${name}.ts`, source);
}
