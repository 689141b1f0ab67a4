import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import typescript from 'typescript';

test('no source files import each other in a cycle, even for a type', () => {
  const files = readdirSync('src', { recursive: true })
    .filter((path) => /\.tsx?$/.test(path) && !path.includes('generated/'))
    .map((path) => join('src', path));
  const stem = (path) => path.replace(/\.\w+$/, '');
  const importsOf = new Map(
    files.map((file) => [
      stem(file),
      typescript
        .preProcessFile(readFileSync(file, 'utf8'))
        .importedFiles.map(({ fileName }) => stem(join(dirname(file), fileName))),
    ]),
  );
  expect(importsOf.get('src/api/schema')).toContain('src/api/analysisQuery');
  // A file that imports none of the remaining ones is in no cycle, and leads to none.
  for (let size = Infinity; importsOf.size < size;) {
    size = importsOf.size;
    for (const [file, imports] of importsOf) if (!imports.some((other) => importsOf.has(other))) importsOf.delete(file);
  }
  expect([...importsOf.keys()]).toEqual([]);
});
