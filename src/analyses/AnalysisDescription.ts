import type { Download } from '../downloads/Download.js';
import type { RunFacts } from '../downloads/runRecords.js';
import type { Resolvers } from '../generated/graphql.js';
import type { Run } from '../generated/prisma/client.js';
import type { Analysis, DividedAnalysis } from '../runs/Analysis.js';
import type { Database } from '../store/Store.js';
import type { AnalysisCommand } from '../terminal/AnalysisCommand.js';
import type { RecipeOf } from './common/MatrixRecipe.js';

export interface AnalysisDownloads {
  /** The main table comes first. */
  downloads: (run: Run, facts: RunFacts) => Download[];
  /** Tables of its stages that belong in its workbook too. */
  stageSheets?: (db: Database, run: Run) => Promise<Download[]>;
  /** Present if it reads one matrix, which can then be downloaded too. */
  matrixRecipe?: RecipeOf<never>;
  /** Present if it finds gene sets. */
  geneSetDownloads?: (set: never) => Download[];
}

/** All that the rest of the program knows of an analysis. Each process loads only the parts that it needs. */
export interface AnalysisDescription {
  command: AnalysisCommand;
  method(): Promise<Analysis<never, unknown> | DividedAnalysis<never, unknown>>;
  resolvers(): Promise<{ resolvers: Resolvers | Resolvers[] }>;
  downloads(): Promise<AnalysisDownloads>;
}
