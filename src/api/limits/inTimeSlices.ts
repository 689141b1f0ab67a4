const SLICE_MS = 10;

/** What has run since the event loop last had its turn. */
let slice: { startedAt: number; ended: Promise<void> } | null = null;

function beginSlice(): NonNullable<typeof slice> {
  const ended = new Promise<void>((resolve) =>
    setImmediate(() => {
      slice = null;
      resolve();
    }),
  );
  return { startedAt: performance.now(), ended };
}

/** Does the work now, or after other requests have had their turn if such work has already taken a while. */
export function inTimeSlices<Result>(work: () => Result): Result | Promise<Result> {
  slice ??= beginSlice();
  return performance.now() - slice.startedAt < SLICE_MS ? work() : slice.ended.then(() => inTimeSlices(work));
}
