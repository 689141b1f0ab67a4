import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Analysis } from '../generated/operations.js';
import { ANALYSES } from '../runs/analyses.js';

type Stroke = [tone: 'guide' | 'first' | 'second' | 'third', width: number, path: string];

/** Round strokes of no length are dots. */
const dots = (places: string): string => places.replace(/\S+/g, 'M$&h0');

/** A sketch of each analysis's best-known figure, on a field of 80 by 60. */
const EMBLEMS: Record<Analysis, Stroke[]> = {
  QUALITY: [
    ['guide', 1, 'M16 12v36M28 10v38M40 13v36M52 11v37M64 7v34'],
    ['first', 6, 'M16 25v11M28 24v11M40 26v11M52 24v12'],
    ['second', 6, 'M64 16v11'],
  ],
  DIFFERENTIAL_EXPRESSION: [
    ['guide', 4, dots('40,50 35,46 45,46 32,41 48,41 38,42 43,40')],
    ['first', 4, dots('28,34 22,29 29,26 20,20 14,13')],
    ['second', 4, dots('52,34 57,28 51,25 61,21 58,15 67,10')],
  ],
  ENRICHMENT: [
    ['guide', 2.5, 'M10 13h22M16 24h16M12 35h20M20 46h12'],
    ['first', 10, dots('65,13')],
    ['first', 8, dots('55,24')],
    ['third', 7, dots('58,35')],
    ['second', 5, dots('45,46')],
  ],
  PRECLUSTERING: [
    ['guide', 1, 'M8 32h64M34 8v44'],
    ['first', 4, dots('30,30 37,35 27,37 39,27 22,28 31,22 44,33')],
    ['second', 5, dots('58,17 66,22 63,11 14,46')],
  ],
  BICLUSTERING: [
    ['first', 1.8, 'M10 30l12-16 12 12 12-15 12 17 12-10M10 38l12-15 12 11 12-14 12 16 12-9'],
    ['second', 1.8, 'M10 48l12-16 12 12 12-15 12 17 12-10'],
  ],
  CLASSIFICATION: [
    ['guide', 1.5, 'M40 11 25 29 16 47M25 29l9 18M40 11l15 18-9 18M55 29l9 18'],
    ['guide', 6, dots('40,11 25,29 55,29')],
    ['first', 8, dots('16,47 46,47')],
    ['second', 8, dots('34,47 64,47')],
  ],
  GENE_SELECTION: [
    ['first', 2, 'M18 24a14 14 0 1 0 28 0 14 14 0 1 0-28 0'],
    ['second', 2, 'M34 24a14 14 0 1 0 28 0 14 14 0 1 0-28 0'],
    ['third', 2, 'M26 37a14 14 0 1 0 28 0 14 14 0 1 0-28 0'],
  ],
  PREDICTION: [
    ['second', 7, 'M16 14v2M28 14v5M40 14v9M52 14v22M64 14v26'],
    ['first', 7, 'M16 25v21M28 28v18M40 32v14M52 45v1'],
  ],
  COMPARISON: [
    ['guide', 1, 'M14 52 66 8'],
    ['guide', 4, dots('36,28 44,33 39,36 42,25 33,33 47,28')],
    ['second', 4.5, dots('54,15 58,20 64,12')],
    ['first', 4.5, dots('24,40 26,47 17,46')],
  ],
  REPLICATION: [
    ['guide', 5, 'M14 14h12M14 25h9M14 36h14M14 47h11'],
    ['first', 7, dots('64,14 55,25 48,36')],
    ['second', 7, dots('20,47')],
  ],
  MATCHING: [
    ['guide', 1.5, 'M20 14 60 30M20 30 60 14M20 46h40'],
    ['first', 9, dots('20,14 20,30 20,46')],
    ['second', 9, dots('60,14 60,30 60,46')],
  ],
  RELEASE_COMPARISON: [
    ['guide', 1.5, 'M20 9v42M60 9v42M20 16l40-2M20 34l40 2'],
    ['first', 2.5, 'M20 23 60 46'],
    ['second', 2.5, 'M20 45 60 23'],
  ],
};

export function AnalysisTile({
  analysis,
  to,
  children,
}: {
  analysis: Analysis;
  to: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Link className="tile" to={to}>
      <svg className="emblem" viewBox="0 0 80 60" aria-hidden>
        {EMBLEMS[analysis].map(([tone, width, path]) => (
          <path key={path} className={tone} strokeWidth={width} d={path} />
        ))}
      </svg>
      <div>
        <strong>{ANALYSES[analysis].name}</strong>
        <p>{children}</p>
      </div>
    </Link>
  );
}
