import { deriveSeed, Random } from '../dist/methods/Random.js';

/** The share of GENCODE's 60,660 genes that reach 1 CPM in 2% of the samples of a large study. */
const EXPRESSED_SHARE = 25_700 / 60_660;
const MEDIAN_LIBRARY_MILLIONS = 5;
const MODULE_GENES = 40;
const DIFFERENTIAL_MODULE_SHARE = 0.15;
const CLASS_EFFECT = 0.55;
const SHARED_FACTORS = 8;
/** Drawing from a table of normal deviates is several times as fast as making each afresh. */
const NORMAL_TABLE_SIZE = 8191;

/**
 * Seeded RNA-seq counts, Poisson around log-normal means. Runs of 40 neighbouring genes form a module that varies
 * together, and some modules differ between the classes. Classes are uneven, and each sample is part way to a second
 * class. `rows` gives a fresh array for each gene, and the same ones each time it is iterated.
 */
export function simulateStudy({ samples, genes, classes, seed, expressedOnly = false }) {
  const cohort = drawCohort(samples, classes, new Random(deriveSeed(seed, 'samples')));
  const rows = {
    *[Symbol.iterator]() {
      const random = new Random(deriveSeed(seed, 'genes'));
      const normals = Float64Array.from({ length: NORMAL_TABLE_SIZE }, () => random.normal());
      let activity;
      for (let gene = 0; gene < genes; gene++) {
        if (gene % MODULE_GENES === 0) activity = drawActivity(cohort, gene / MODULE_GENES, random);
        const isExpressed = expressedOnly || random.uniform() < EXPRESSED_SHARE;
        yield drawCounts(cohort, { activity, isExpressed, normals, random });
      }
    },
  };
  return { classOf: cohort.classOf, rows };
}

function drawCohort(samples, classes, random) {
  // The largest of 14 classes is about eight times the smallest.
  const shares = Array.from({ length: classes }, (_, label) => 1 / (label + 2));
  const total = shares.reduce((sum, share) => sum + share);
  const classOf = new Int32Array(samples);
  let start = 0;
  shares.forEach((share, label) => {
    classOf.fill(label, Math.round(start));
    start += (samples * share) / total;
  });
  random.shuffle(classOf);
  const perSample = (draw) => Float64Array.from(classOf, draw);
  return {
    classes,
    classOf,
    secondClassOf: classOf.map((label) => (label + 1 + random.integer(2)) % classes),
    admixture: perSample(() => 0.6 * random.uniform() ** 2),
    logLibrary: perSample(() => Math.log(MEDIAN_LIBRARY_MILLIONS) + 0.35 * random.normal()),
    factors: Array.from({ length: SHARED_FACTORS }, () => perSample(() => random.normal())),
  };
}

/** A module's log fold change in each sample. Differential modules are evenly spread, starting with the first. */
function drawActivity({ classes, classOf, secondClassOf, admixture, factors }, module, random) {
  const isDifferential = (module * DIFFERENTIAL_MODULE_SHARE) % 1 < DIFFERENTIAL_MODULE_SHARE;
  const shifts = Array.from({ length: classes }, () => (isDifferential ? CLASS_EFFECT * random.normal() : 0));
  const factor = factors[random.integer(factors.length)];
  return admixture.map(
    (share, sample) =>
      (1 - share) * shifts[classOf[sample]] +
      share * shifts[secondClassOf[sample]] +
      0.25 * factor[sample] +
      0.35 * random.normal(),
  );
}

function drawCounts({ logLibrary }, { activity, isExpressed, normals, random }) {
  const logCpm = isExpressed ? Math.max(-0.3, 1.9 + 1.7 * random.normal()) : Math.min(-3.5, -5 + random.normal());
  const loading = (random.uniform() < 0.3 ? -1 : 1) * (0.4 + 0.8 * random.uniform());
  // Weakly expressed genes are the more dispersed.
  const spread = 0.3 + 0.3 * random.uniform() + 0.6 / (1 + Math.exp(logCpm - 1));
  const counts = new Float64Array(activity.length);
  for (let sample = 0; sample < counts.length; sample++) {
    const noise = spread * normals[random.integer(normals.length)];
    const mean = Math.exp(logCpm + logLibrary[sample] + loading * activity[sample] + noise);
    counts[sample] = drawPoisson(mean, normals, random);
  }
  return counts;
}

/** By inversion for small means, and by the normal approximation for large ones. */
function drawPoisson(mean, normals, random) {
  if (mean > 12) return Math.max(0, Math.round(mean + Math.sqrt(mean) * normals[random.integer(normals.length)]));
  let remaining = random.uniform();
  if (remaining < 1 - mean) return 0;
  let count = 0;
  for (let chance = Math.exp(-mean); remaining > chance; chance *= mean / ++count) remaining -= chance;
  return count;
}
