import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readLines } from '../../src/formats/text/readLines.js';
import { fileOf, refusal } from './files.js';

async function linesOf(file) {
  const lines = [];
  for await (const batch of readLines(file, 'a delimited table')) lines.push(...batch.map((l) => [l.number, l.text]));
  return lines;
}

test('splits as a regular expression does, wherever the chunks end', async () => {
  const pieces = fc.array(fc.constantFrom('a', 'é', '漢', '\n', '\r', '\r\n', ' ', 'x'.repeat(300)), {
    size: 'medium',
  });
  await fc.assert(
    fc.asyncProperty(pieces, fc.integer({ min: 1, max: 40 }), fc.boolean(), async (parts, chunkSize, packed) => {
      const text = `start${parts.join('')}`;
      const expected = text
        .split(/\r\n|\r|\n/)
        .map((line, index) => [index + 1, line])
        .filter(([, line]) => line.trim());
      expect(await linesOf(fileOf(packed ? gzipSync(text) : text, chunkSize))).toEqual(expected);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('reads every member of a concatenated gzip, as bgzip writes', async () => {
  expect(await linesOf(fileOf(Buffer.concat([gzipSync('a\nb'), gzipSync('c\n')])))).toEqual([
    [1, 'a'],
    [2, 'bc'],
  ]);
});

const packed = gzipSync('gene\ta\ng1\t1\n');
test.each([
  ['', 'data.txt: The file is empty. Check that it was saved or downloaded in full.'],
  [gzipSync(' \n\n'), 'The file is empty.'],
  [
    packed.subarray(0, -6),
    'data.txt: The gzip data ends early, so the file was cut short. Download or copy the file again.',
  ],
  [Buffer.concat([packed.subarray(0, -8), Buffer.alloc(8)]), 'The gzip data is damaged.'],
  [gzipSync(packed), 'The file is gzipped twice'],
  ['\n<!DOCTYPE html>\n<html>', 'The file is a web page (HTML). A download may have saved a page'],
  ['PK\x03\x04....[Content_Types].xml', 'The file is an Excel workbook (xlsx), not text.'],
  ['PK\x03\x04....counts.tsv', 'The file is a zip archive'],
  [
    gzipSync('X\n\0\0\0\x03'),
    'The file is an R data file (RDS or RData), not text. Load it in R and save the matrix with write.csv()',
  ],
  ['a\nb\0c\n', 'data.txt, line 2: The line holds a NUL byte'],
  [
    Buffer.from('a\nGüte\n', 'latin1'),
    'data.txt, line 2: The line is not UTF-8 text. Save the file with the UTF-8 encoding',
  ],
  [Buffer.from('\ufeffgene\n', 'utf16le'), 'line 1: The line is not UTF-8 text.'],
  ['format-version: 1.2\n', 'The file is an OBO ontology, not a delimited table. Give a delimited table in its place.'],
  ['%%MatrixMarket matrix\n', 'The file is a MatrixMarket file'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'an old (xls) or locked Excel workbook, not text. Save it as xlsx'],
  [Buffer.from('4000000004000000c802', 'hex'), 'a raw Affymetrix scan (CEL), not text. Normalise the arrays in R'],
  ['[CEL]\nVersion=3\n', 'a raw Affymetrix scan (CEL). Normalise the arrays in R'],
  [gzipSync('BAM\x01\x00'), 'an alignment (BAM or CRAM), not text. Count its reads'],
  ['@SRR001.1 length=4\nACGT\n+\nIIII\n', 'raw reads (FASTQ). Count its reads'],
])('refuses a bad file and closes it (%#)', async (content, message) => {
  const file = fileOf(content);
  const error = await refusal(linesOf(file));
  expect(error.message).toContain(message);
  expect([error.code, file.openCount]).toEqual(['BAD_FILE', 0]);
});

test('refuses an endless line', async () => {
  const chunk = Buffer.alloc(2 ** 20, 'x');
  const file = {
    name: 'endless',
    async *open() {
      for (;;) yield chunk;
    },
  };
  const error = await refusal(linesOf(file));
  expect(error).toMatchObject({ code: 'TOO_LARGE', line: 1 });
  expect(error.message).toContain('longer than the limit of 16 MiB');
});

test.each([false, true])("passes on the source's own failure (gzipped: %s)", async (isPacked) => {
  const failure = new Error('disk failed');
  const bytes = isPacked ? gzipSync('a\n'.repeat(900), { level: 0 }) : Buffer.from('a\n'.repeat(900));
  const file = {
    name: 'failing',
    async *open() {
      yield bytes.subarray(0, 1000);
      throw failure;
    },
  };
  await expect(linesOf(file)).rejects.toBe(failure);
});
