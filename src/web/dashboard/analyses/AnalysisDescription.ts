import { type ComponentType, createContext, use } from 'react';
import type { Analysis } from '../generated/operations.js';

type Stroke = [tone: 'guide' | 'first' | 'second' | 'third', width: number, path: string];

/** Round strokes of no length are dots. */
export const dots = (places: string): string => places.replace(/\S+/g, 'M$&h0');

export interface AnalysisDescription {
  name: string;
  topic: 'Compare groups' | 'Look for patterns' | 'Classify samples' | 'Look across studies';
  question: string;
  /** What the store must hold before its form is shown. */
  needs: ('datasets' | 'annotationSets')[];
  /** Whether its form is offered for a set of genes, and whether its own sets can be replicated and matched. */
  takesGenes?: boolean;
  findsSets?: boolean;
  Form: ComponentType;
  View: ComponentType;
  /** A sketch of its best-known figure, on a field of 80 by 60. */
  emblem: Stroke[];
}

export type Analyses = Record<Analysis, AnalysisDescription>;

/** Forms and views name other analyses, so they cannot import the list that holds them. */
export const KnownAnalyses = createContext<Analyses | null>(null);

export const useAnalyses = (): Analyses => use(KnownAnalyses)!;

export const kindsOf = (analyses: Analyses): Analysis[] => Object.keys(analyses) as Analysis[];
