import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { FormatError } from '../../src/formats/FormatError.js';
import { readAnnotations } from '../../src/formats/readAnnotations.js';
import { readGeneInfo } from '../../src/formats/readGeneInfo.js';
import { readObo } from '../../src/formats/readObo.js';
import { readProbeMap } from '../../src/formats/readProbeMap.js';
import { readSampleSheet } from '../../src/formats/readSampleSheet.js';
import { fileOf, readWhole, refusal } from './files.js';

const MATRIX = '# c\n"","gene","a","b"\n"1","g1",1.5,NA\n"2","g2",-3,4e2\n';
const OBO = '[Term]\nid: GO:1\nname: a\nnamespace: biological_process\ndef: "d" []\nis_a: GO:2\n[Term]\nid: GO:2\n';
const READERS = [
  ['a matrix', MATRIX, readWhole],
  ['a matrix without names', ' 1 -2\n-3  4\n', readWhole],
  ['samples in rows', MATRIX, (file) => readWhole(file, { samplesInRows: true })],
  ['a sample sheet', 'sample;dose\ns1;0,5\n"s2";NA\n', (file) => readSampleSheet(file, ['s1', 's2'])],
  ['a probe map', 'probe\tentrez\np1\t780 /// 7\np2\t---\n', readProbeMap],
  ['an ontology', OBO, readObo],
  ['a GAF', readFileSync('test/fixtures/formats/yeast.gaf', 'utf8').slice(0, 700), readAnnotations],
  ['gene2go', '9606\t1\tGO:0000001\tIEA\t-\tn\t-\tProcess\n'.repeat(2), readAnnotations],
  ['gene_info', '9606\t1\tA\t-\tB|C\tHGNC:HGNC:5\t1\t-\tn\tt\n', (file) => readGeneInfo(file, { taxon: 9606 })],
];
const edit = fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom('', ...'\t\n\r ,;|"#!\\:[-.0x\0é'));

describe.each(READERS)('%s', (_, text, read) => {
  test('when damaged, is read or refused with a FormatError, and is closed', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { maxLength: 5 }), fc.option(fc.nat(), { freq: 2 }), async (edits, cut) => {
        const bytes = [...Buffer.from(text)];
        for (const [at, removed, added] of edits) bytes.splice(at % bytes.length, removed, ...Buffer.from(added));
        const file = fileOf(cut === null ? bytes : bytes.slice(0, cut % (bytes.length + 1)));
        await read(file).catch((error) => {
          if (!(error instanceof FormatError)) throw error;
        });
        expect(file.openCount).toBe(0);
      }),
      { seed: 6, numRuns: 150 },
    );
  });

  test('when its gzip is cut, is refused', async () => {
    const packed = gzipSync(text);
    for (let length = 2; length < packed.length; length += 17) {
      expect((await refusal(read(fileOf(packed.subarray(0, length))))).message).toContain('cut short');
    }
  });
});
