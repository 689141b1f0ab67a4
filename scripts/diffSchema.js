// Prints the SQL that the migrations lack of the Prisma schema, and fails if there is any. It uses Prisma's schema
// engine as WebAssembly, because the native one is a download that may fail. An argument names another schema folder.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { joinCluster } from '../dist/store/cluster/joinCluster.js';
import { migrate } from '../dist/store/migrate.js';
import { Store } from '../dist/store/Store.js';

const CHAR_TYPE = 18;
const TEXT_TYPE = 25;

async function loadEngine(store, files) {
  const wasm = readFileSync('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm');
  const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  // The engine reads catalogue columns of type "char", which the adapter refuses.
  const query = store.pool.query.bind(store.pool);
  store.pool.query = async (...args) => {
    const result = await query(...args);
    for (const field of result.fields ?? []) if (field.dataTypeID === CHAR_TYPE) field.dataTypeID = TEXT_TYPE;
    return result;
  };
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(store.pool));
  return bindings.SchemaEngine.new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => {},
    adapter,
  );
}

const schemaFolder = process.argv[2] ?? 'prisma/schema';
const files = readdirSync(schemaFolder).map((path) => ({
  path,
  content: readFileSync(join(schemaFolder, path), 'utf8'),
}));
const folder = mkdtempSync(join(tmpdir(), 'ontomics-diff-'));
const cluster = await joinCluster(folder);
const store = new Store(cluster.url);
try {
  await migrate(store.pool);
  const engine = await loadEngine(store, files);
  const { stdout, exitCode } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  if (exitCode === 0) console.error('The migrations match the Prisma schema.');
  else process.stdout.write(stdout);
  process.exitCode = exitCode;
} finally {
  await store.close();
  await cluster.leave();
  rmSync(folder, { recursive: true });
}
