// How often a study of disease has a shifted term when its labels mean nothing, beside GSEA on the same shuffles.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { program } from 'commander';
import { Random } from '../dist/methods/Random.js';
import { measure } from './measure.js';
import { readDisease, readHumanGenes, shiftsOf, withTypedArrays } from './shiftInputs.js';

const STUDIES = [
  'GSE1145',
  'GSE1297',
  'GSE14924_CD4',
  'GSE16759',
  'GSE19420',
  'GSE22780',
  'GSE24739_G0',
  'GSE38666_stroma',
  'GSE6956C',
];
const SHUFFLES = 20;

const { peerShuffles } = program
  .option('--peer-shuffles <count>', 'how many of each study blitzgsea gets too', Number, 2)
  .parse()
  .opts();

/** Paired labels change places within a patient. */
function shuffled({ groupOf, patientOf }, random) {
  if (!patientOf) return random.shuffle([...groupOf]);
  const swapped = patientOf.map(() => random.integer(2));
  return groupOf.map((group, sample) => group ^ swapped[patientOf[sample]]);
}

const countOf = ({ shifts }) => shifts.filter(({ shifted }) => shifted).length;
const [human, folder] = [await readHumanGenes(), await mkdtemp(join(tmpdir(), 'ontomics-shuffles-'))];
console.log('| Study | Shifted terms | Shuffles with any | Terms in the first shuffles | The same by blitzgsea |');
for (const name of STUDIES) {
  const plain = await readDisease(name, human);
  const study = withTypedArrays(plain);
  const tries = Array.from({ length: SHUFFLES }, (_, seed) =>
    shiftsOf({ ...study, groupOf: shuffled(study, new Random(seed + 1)) }),
  );
  const [first, input] = [tries.slice(0, peerShuffles), join(folder, 'scores.json')];
  await writeFile(
    input,
    JSON.stringify({ families: plain.families, shuffles: first.map(({ scores }) => [...scores]) }),
  );
  const { counts } =
    peerShuffles > 0
      ? await measure(new URL('peers/gsea.py', import.meta.url), [input], { needs: ['blitzgsea'] })
      : { counts: [] };
  const cells = [
    name,
    countOf(shiftsOf(study)),
    `${tries.filter(countOf).length} of ${SHUFFLES}`,
    first.map(countOf).join(', '),
    counts.join(', '),
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
await rm(folder, { recursive: true });
