import type { ComponentType, ReactNode } from 'react';
import type { GroupsInput } from '../generated/operations.js';
import { useCatalog, usualAnnotations } from '../start/useCatalog.js';
import { useStartingPoint } from './startingPoints.js';

export interface Start {
  groups?: GroupsInput;
  annotations?: string;
}

function FromDataset({ Form }: { Form: ComponentType<Start> }): ReactNode {
  return <Form {...useStartingPoint()} />;
}

/** Starts a form that can do without a dataset, since lists of genes and imported results need none. */
export function WithStart({ Form }: { Form: ComponentType<Start> }): ReactNode {
  const catalog = useCatalog();
  return catalog.datasets.length > 0 ? <FromDataset Form={Form} /> : <Form annotations={usualAnnotations(catalog)} />;
}
