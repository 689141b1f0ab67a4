import type { InputOption } from './inputOptions.js';

export type Lines = (string | false | null | undefined)[];

/** What to ask of a result, and how to show the answer. */
export interface ResultView<Result> {
  fields: string;
  describe(result: Result): Lines;
}

export interface AnalysisCommand {
  description: string;
  options: InputOption[];
  view: ResultView<never>;
}
