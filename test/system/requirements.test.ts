import { readFileSync } from 'node:fs';
import semver from 'semver';

const read = (path) => JSON.parse(readFileSync(path, 'utf8'));

test('every version of Node that the package admits is one that its dependencies and Prisma admit', () => {
  const { engines, dependencies } = read('package.json');
  const { packages } = read('package-lock.json');
  const stricter = [...Object.keys(dependencies), 'prisma'].filter(
    (name) => !semver.subset(engines.node, packages[`node_modules/${name}`].engines?.node ?? '*'),
  );
  expect(stricter).toEqual([]);
});

test('in the compose file, the folder in which large imports are turned is a volume on disk', () => {
  const [shared] = readFileSync('docker/compose.yaml', 'utf8').split('\nservices:');
  expect(shared).toMatch(/^ {2}volumes: \[\/tmp\]$/m);
  expect(shared).not.toMatch('tmpfs');
});
