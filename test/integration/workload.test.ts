import { Workload } from '../../src/worker/Workload.js';

const MEGABYTE = 2 ** 20;
const run = (expectedSeconds, more = {}) => ({
  kind: 'RUN',
  expectedSeconds,
  expectedBytes: 0,
  isSuspect: false,
  ...more,
});

/** Whether a worker that started these attempts at time 0 takes a job with the flag. */
function takes(flag, attempts, { slots = 1, after = 0 } = {}) {
  const workload = new Workload({ slots, megabytes: 4096 });
  for (const attempt of attempts) workload.add(attempt, 0);
  return !workload.forbiddenFlags(after * 1000).includes(flag);
}

test('a free slot takes a run of any length', () => {
  expect(takes('seconds-16777216', [run(1)], { slots: 2 })).toBe(true);
});

test('full slots are passed only by a run four times shorter than each in them', () => {
  const taken = (attempts, options?) => [1, 8, 16].map((seconds) => takes(`seconds-${seconds}`, attempts, options));
  expect(taken([run(40)])).toEqual([true, true, false]);
  expect(taken([run(40), run(3)], { slots: 2 })).toEqual([false, false, false]);
  expect(taken([run(0.1)], { after: 120 })).toEqual([true, true, false]);
  expect(taken([run(4000), run(40)])).toEqual([true, true, false]);
  expect(taken([run(40_000), run(4000), run(40)])).toEqual([false, false, false]);
});

test('runs share the memory, but a lone or a small one is always taken', () => {
  const beside = (megabytes) => [run(1, { expectedBytes: megabytes * MEGABYTE })];
  const taken = (attempts) => [256, 1024, 8192].map((size) => takes(`megabytes-${size}`, attempts, { slots: 4 }));
  expect(taken([])).toEqual([true, true, true]);
  expect(taken(beside(3000))).toEqual([true, true, false]);
  expect(taken(beside(4096))).toEqual([true, false, false]);
});

test('imports have two slots of their own', () => {
  const anImport = () => run(0, { kind: 'IMPORT' });
  expect(takes('IMPORT', [run(1), anImport()])).toBe(true);
  expect(takes('IMPORT', [anImport(), anImport()])).toBe(false);
  expect(takes('seconds-64', [anImport(), anImport()])).toBe(true);
});
