import { Random } from '../Random.js';

/** The class and the subject of each matrix column. Independent samples each have their own subject. */
export interface Design {
  readonly classOf: ArrayLike<number>;
  readonly subjectOf: ArrayLike<number>;
}

interface Subject {
  readonly samples: number[];
  /** Its number of samples in each of its classes. */
  readonly classSizes: Map<number, number>;
}

interface Cohort {
  readonly subjects: Subject[];
  readonly sampleCount: number;
  readonly classSizes: Map<number, number>;
}

/** Subjects with several classes can block each other, which a new order undoes; some designs have no solution. */
const ATTEMPTS = 50;
/** So small that the parts' total sizes only decide between equally well stratified choices. */
const SIZE_WEIGHT = 1e-6;
const ROUNDING_ERROR = 1e-12;

/**
 * Deals whole subjects into parts, so that each part has about its share of every class and no class of several
 * subjects is confined to one part. Returns each part's samples, ascending.
 */
export function partitionSubjects(
  design: Design,
  samples: readonly number[],
  { shares, seed }: { shares: readonly number[]; seed: number },
): number[][] {
  const cohort = gatherCohort(design, samples);
  const random = new Random(seed);
  let best = deal(cohort, shares, random);
  for (let attempt = 1; attempt < ATTEMPTS && best.confinedClasses > 0; attempt++) {
    const next = deal(cohort, shares, random);
    if (next.confinedClasses < best.confinedClasses) best = next;
  }
  return best.parts;
}

function gatherCohort({ classOf, subjectOf }: Design, samples: readonly number[]): Cohort {
  const subjects = new Map<number, Subject>();
  const classSizes = new Map<number, number>();
  for (const sample of samples) {
    const subject: Subject = subjects.get(subjectOf[sample]) ?? { samples: [], classSizes: new Map() };
    subjects.set(subjectOf[sample], subject);
    subject.samples.push(sample);
    increase(subject.classSizes, classOf[sample], 1);
    increase(classSizes, classOf[sample], 1);
  }
  return { subjects: [...subjects.values()], sampleCount: samples.length, classSizes };
}

/** Moves subjects, in random order, to their cheapest part until none wants to move. */
function deal(
  cohort: Cohort,
  shares: readonly number[],
  random: Random,
): { parts: number[][]; confinedClasses: number } {
  const parts = shares.map((share) => new Part(cohort, share));
  const subjects = random.shuffle([...cohort.subjects]);
  const partOf = new Map<Subject, Part>();
  for (let moved = true; moved;) {
    moved = false;
    for (const subject of subjects) {
      const current = partOf.get(subject);
      current?.count(subject, -1);
      let cheapest = current ?? parts[0];
      for (const part of parts) {
        if (part.costOfAdding(subject) < cheapest.costOfAdding(subject) - ROUNDING_ERROR) cheapest = part;
      }
      cheapest.count(subject, 1);
      partOf.set(subject, cheapest);
      moved ||= cheapest !== current;
    }
  }

  const confined = new Set<number>();
  for (const [subject, part] of partOf) {
    for (const [label, size] of subject.classSizes) {
      if (part.sizeOf(label) > size && part.sizeOf(label) === cohort.classSizes.get(label)) confined.add(label);
    }
  }
  const samplesIn = (part: Part): number[] =>
    subjects.flatMap((subject) => (partOf.get(subject) === part ? subject.samples : [])).sort((a, b) => a - b);
  return { parts: parts.map(samplesIn), confinedClasses: confined.size };
}

class Part {
  private size = 0;
  private readonly classSizes = new Map<number, number>();

  constructor(
    private readonly cohort: Cohort,
    private readonly share: number,
  ) {}

  sizeOf(label: number): number {
    return this.classSizes.get(label) ?? 0;
  }

  count(subject: Subject, sign: 1 | -1): void {
    this.size += sign * subject.samples.length;
    for (const [label, size] of subject.classSizes) increase(this.classSizes, label, sign * size);
  }

  costOfAdding(subject: Subject): number {
    const { sampleCount, classSizes } = this.cohort;
    let cost = SIZE_WEIGHT * this.growthInError(this.size, subject.samples.length, sampleCount);
    for (const [label, added] of subject.classSizes) {
      const held = this.sizeOf(label);
      const total = classSizes.get(label)!;
      cost += this.growthInError(held, added, total);
      // Confining a class costs more than any imbalance can.
      if (held > 0 && held + added === total) cost += 5 * sampleCount;
    }
    return cost;
  }

  /** The change in (held − share × total)² / total. */
  private growthInError(held: number, added: number, total: number): number {
    return (added * (2 * (held - this.share * total) + added)) / total;
  }
}

function increase(counts: Map<number, number>, key: number, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}
