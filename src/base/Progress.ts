/** Reports how far some work is, from 0 to 1, and optionally what it is doing now. */
export type Progress = (fraction: number, step?: string) => void;

/** Starts a part of the work, which takes the stretch from `from` to `to`, and returns that part's own progress. */
export function startPart(progress: Progress, from: number, to: number, step?: string): Progress {
  progress(from, step);
  return (fraction, innerStep) => progress(from + fraction * (to - from), step ?? innerStep);
}
